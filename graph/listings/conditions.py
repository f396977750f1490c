"""Conditions that code could not settle for the products on a page, and what a model's judgments do to it."""

from collections.abc import Sequence
from typing import NamedTuple

from graph.listings.excerpts import has_quote
from graph.phrasing import wish_label
from graph.presenting import Page
from graph.reading.gemini.schema import Judgment
from graph.reading.outcome import Ruling
from graph.reply import ShownProduct
from tools.attributes.shop_schema import IN_STOCK, ON_SALE, PRICE, RATING, REVIEWS
from tools.wishes import Wish

SURELY_THE_KIND = 0.65
"""A match whose chance of being the kind asked for is below this is worth a second opinion."""
MOST_CONDITIONS = 5
_FROM_THE_CATALOG_ALONE = (PRICE, RATING, REVIEWS, ON_SALE, IN_STOCK, "size", "color")


class Condition(NamedTuple):
    label: str
    """As in a shown product's `why`, `lacks` and `not_stated`."""
    wish: Wish

    @property
    def text(self) -> str:
        is_the_kind = self.wish.slot == "category" and self.wish.wanted
        return f"the product itself is: {self.label}" if is_the_kind else self.label


def open_conditions(page: Page) -> list[Condition]:
    conditions = [
        Condition(wish_label(wish), wish)
        for wish in page.search.wishes
        if wish.slot not in _FROM_THE_CATALOG_ALONE and _is_open(wish, page.products)
    ]
    if (kind := page.search.firm_kind) and page.search.named_kinds and _doubts_the_kind(page):
        conditions.insert(0, Condition(kind.name, page.search.named_kinds[-1]))
    return conditions[:MOST_CONDITIONS]


def _is_open(wish: Wish, products: list[ShownProduct]) -> bool:
    label, matches = wish_label(wish), [product for product in products if product.meets_all]
    if not wish.wanted:
        return wish.origin == "inferred" and bool(matches)
    if wish.slot == "category":
        return False
    if wish.firm:
        may_fit = (label in product.not_stated and not product.lacks for product in products)
        return not matches and any(may_fit)
    if wish.hedged and any(product.not_stated == [label] and not product.lacks for product in products):
        return True  # A listing may say it in other words than the model's.
    is_a_condition = wish.hedged or wish.slot not in ("use_case", "gender")
    return is_a_condition and any(label not in product.why for product in matches or products)


def _doubts_the_kind(page: Page) -> bool:
    kind, search = page.search.firm_kind, page.search
    if kind is None or len(search.coded) or search.request.like is not None:
        return False
    matches = search.numbers_of(product.id for product in page.products if product.meets_all)
    lack_only_it = any(product.lacks == [kind.name] and not product.not_stated for product in page.products)
    return (lack_only_it and not len(matches)) or bool((kind.chance_of(matches) < SURELY_THE_KIND).any())


def checked_judgments(
    judgments: Sequence[Judgment],
    conditions: list[Condition],
    excerpts: list[list[str]],
    rulings: list[Ruling],
) -> dict[tuple[int, int], bool]:
    """Whether each condition is met, by the places of product and condition, as far as quotes show it."""
    verdicts = {}
    for judgment in judgments[: len(conditions) * len(excerpts)]:
        product, condition = judgment.product - 1, judgment.condition - 1
        exists = 0 <= product < len(excerpts) and 0 <= condition < len(conditions)
        about = conditions[condition].label if exists else f"condition {judgment.condition}"
        said = f"#{judgment.product} has {judgment.verdict} “{about}”, from “{judgment.quote}”"
        if not exists or not has_quote(excerpts[product], judgment.quote):
            rulings.append(Ruling(said=said, verdict="dropped", reason="its quote is not in that listing"))
        elif judgment.verdict == "met" and not conditions[condition].wish.wanted:
            rulings.append(Ruling(said=said, verdict="dropped", reason="only code may clear a refusal"))
        else:
            verdicts[product, condition] = judgment.verdict == "met"
            rulings.append(Ruling(said=said, verdict="kept", reason="its quote is in the listing"))
    return verdicts


def judged_products(
    page: Page, conditions: list[Condition], verdicts: dict[tuple[int, int], bool]
) -> list[ShownProduct]:
    """Matches come first. A product that has what was refused leaves the page."""
    ruled_on = {conditions[number] for _, number in verdicts}
    products = []
    for place, product in enumerate(page.products):
        own = {condition: verdicts.get((place, number)) for number, condition in enumerate(conditions)}
        if not any(is_met is False and not condition.wish.wanted for condition, is_met in own.items()):
            for condition, is_met in own.items():
                product = _with_judgment(product, condition, is_met) if condition in ruled_on else product
            products.append(product)
    kind = page.search.firm_kind
    wishes = [] if page.search.request.sort else [c.label for c in conditions if c.wish.slot != "category"]

    def order(product: ShownProduct) -> tuple[int, ...]:
        is_another_kind = kind is not None and kind.name in product.lacks
        met = sum(label in product.why for label in wishes)
        return not product.meets_all, is_another_kind, not product.available, len(product.lacks), -met

    return sorted(products, key=order)


def _with_judgment(product: ShownProduct, condition: Condition, is_met: bool | None) -> ShownProduct:
    label, wish = condition
    if label in product.lacks and wish.slot != "category":
        return product  # Code has the last word on a broken wish, but only estimates the kind.
    if is_met is not None:
        return _with_verdict(product, label, is_met)
    if wish.hedged and label not in (*product.why, *product.not_stated):
        return product.model_copy(update={"not_stated": [*product.not_stated, label], "meets_all": False})
    return product


def _with_verdict(product: ShownProduct, label: str, is_met: bool) -> ShownProduct:
    others = {
        name: [each for each in getattr(product, name) if each != label]
        for name in ("why", "lacks", "not_stated")
    }
    was_short_of_it = label in (*product.lacks, *product.not_stated)
    others["why" if is_met else "lacks"].append(label)
    fits = (product.meets_all or was_short_of_it) and not others["lacks"] and not others["not_stated"]
    stock = "in stock" if product.available else "sold out"
    return product.model_copy(update=others | {"why": others["why"] or [stock], "meets_all": fits})
