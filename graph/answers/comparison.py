"""Products side by side, where they differ."""

from itertools import islice

from graph.answers.answer import Answer
from graph.answers.facts import detail_of, material_of, price_of, rating_of, shown_offers
from graph.answers.passages import excerpt, is_bookkeeping, sentences_of
from graph.answers.subjects import Subject
from graph.phrasing import listed
from graph.reply import Comparison, ComparisonRow
from tools.attributes.choices import options_of
from tools.attributes.standard import slot_of
from tools.language.money import format_money
from tools.language.words import phrase

MOST_COMPARED = 5
_MOST_ROWS = 12
_HIGHLIGHTS = 2


def compare(subjects: list[Subject]) -> Answer:
    compared = subjects[:MOST_COMPARED]
    sheets = [_sheet(subject, compared) for subject in compared]
    names = dict.fromkeys(name for sheet in sheets for name in sheet)
    rows = [ComparisonRow(attribute=name, values=[sheet.get(name) for sheet in sheets]) for name in names]
    rows = [row for row in rows if len({(value or "").casefold() for value in row.values}) > 1]
    # What every listing states compares best, but a missing price is worth knowing too.
    rows.sort(key=lambda row: None in row.values and row.attribute != "Price")
    sentences = [
        f"I can compare {MOST_COMPARED} at a time." if len(subjects) > MOST_COMPARED else "",
        f"Here is where {listed([subject.name for subject in compared])} differ."
        if rows
        else f"The listings of {listed([subject.name for subject in compared])} show no difference.",
        _cheapest(compared) if len({subject.product.currency for subject in compared}) == 1 else "",
        _standout(
            compared, [subject.product.rating for subject in compared], "is rated higher", "is rated highest"
        ),
    ]
    return Answer(
        kind="comparison",
        message=" ".join(filter(None, sentences)),
        products=[subject.shown for subject in compared],
        comparison=Comparison(
            product_ids=[subject.product.id for subject in compared], rows=rows[:_MOST_ROWS]
        ),
    )


def _sheet(subject: Subject, compared: list[Subject]) -> dict[str, str | None]:
    product = subject.product
    sheet = {
        "Price": price_of(shown_offers(subject), subject.shown.currency),
        "Rating": rating_of(product),
        "Brand": product.brand,
        "Stock": "in stock" if product.available else "sold out",
        "Material": material_of(product),
        "Color": detail_of(product, "color"),
        "Size": detail_of(product, "size"),
    }
    buyable = [variant for variant in product.variants if variant.available]
    for name, values in options_of(buyable or product.variants).items():
        role = slot_of(name)
        sheet[(role if role in ("color", "size") else name).capitalize()] = listed(values)
    sheet["Highlights"] = _highlights(subject, compared)
    for name, value in product.details.items():
        if not is_bookkeeping(name) and slot_of(name) not in ("color", "size", "material"):
            column = subject.search.catalog.attributes.schema.attributes.get(phrase(name))
            unit = f" {column.unit}" if column and column.unit and value[-1].isdigit() else ""
            sheet.setdefault(name.capitalize(), excerpt(value) + unit)
    return sheet | {label.capitalize(): "no" for label, flag in product.flags.items() if not flag}


def _highlights(subject: Subject, compared: list[Subject]) -> str | None:
    """The first things that this listing says and the others do not."""
    others = (other.product for other in compared if other is not subject)
    said = {phrase(sentence) for other in others for sentence in sentences_of(other)}
    said.add(phrase(material_of(subject.product) or ""))
    own = (excerpt(sentence) for sentence in sentences_of(subject.product) if phrase(sentence) not in said)
    return "; ".join(islice(own, _HIGHLIGHTS)) or None


def _cheapest(compared: list[Subject]) -> str:
    scores = [_cheapness(subject) for subject in compared]
    said = _standout(compared, scores, "costs less", "costs the least")
    prices = sorted(-score for score in scores if score is not None)
    lowest, *others = (format_money(price, compared[0].shown.currency) for price in prices or [0])
    return said and f"{said[:-1]}: {lowest}, against {listed(others)}."


def _cheapness(subject: Subject) -> float | None:
    prices = [offer.price for offer in shown_offers(subject) if offer.price is not None]
    return -min(prices) if prices else None


def _standout(compared: list[Subject], scores: list[float | None], of_two: str, of_more: str) -> str:
    """Says nothing unless every score is known and one is highest."""
    known = [score for score in scores if score is not None]
    if len(known) < len(scores) or known.count(max(known)) > 1:
        return ""
    return f"{compared[known.index(max(known))].short_name} {of_two if len(known) == 2 else of_more}."
