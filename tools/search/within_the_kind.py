"""Verdicts that depend on what the other products of the kind say."""

from tools import thresholds
from tools.arrays import Mask, Numbers, contains, union
from tools.attributes.claims import declared_free_of, unprotected
from tools.attributes.judges import Verdict, offers_of, stating
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import CATEGORIES
from tools.language.words import phrase
from tools.meaning.meaning import Meaning
from tools.search.limits import by_product
from tools.search.requirement_classifier import tested_for
from tools.wishes import is_an_age

_MOSTLY = 0.6


def as_described(
    catalog: Catalog, meaning: Meaning | None, verdict: Verdict, kinds: tuple[str, ...]
) -> Verdict:
    """A listing may bear out the shopper's requirement in words of its own."""
    wish = verdict.wishes[0]
    if not wish.described:
        return verdict
    tested = tested_for(catalog, meaning, kinds, wish.value)
    meeting = tested.from_chance(thresholds.MEETS_THE_REQUIREMENT)
    has = offers_of(catalog, meeting) & ~offers_of(catalog, unprotected(catalog, phrase(wish.value)))
    if wish.wanted:
        return verdict._replace(met_each=(verdict.met | has,), broken=verdict.broken & ~has)
    return verdict._replace(met_each=(verdict.met & ~has,), broken=verdict.broken | has)


def as_the_kind_is_called(catalog: Catalog, verdict: Verdict, heads: tuple[str, ...]) -> Verdict:
    """A "red table wine" is red, though no column says so, and "woodscrews" are wood screws."""
    if verdict.slot not in ("color", "material") or not verdict.wanted:
        return verdict
    fulltext = catalog.fulltext

    def called(value: str) -> Mask:
        in_one_word = offers_of(catalog, fulltext.holding_any(tuple(value + head for head in heads)))
        if verdict.slot == "material":
            return in_one_word
        described = (fulltext.holding_together(f"{value} {head}") for head in heads)
        products = union(*described, fulltext.holding(value, CATEGORIES))
        return in_one_word | (offers_of(catalog, products) & ~stating(catalog, "color"))

    each = zip(verdict.met_each, verdict.wishes, strict=True)
    return verdict._replace(met_each=tuple(met | called(wish.value) for met, wish in each))


def with_the_ageless(catalog: Catalog, verdict: Verdict, among: Numbers) -> Verdict:
    """A listing that gives no age passes for a child of any age, unless most of the kind give one."""
    if not is_an_age(verdict.wishes[0]):
        return verdict
    is_usual = by_product(catalog.columns, verdict.met | verdict.broken)[among].mean() >= _MOSTLY
    return verdict if is_usual else verdict._replace(met_each=(~verdict.broken,))


def with_the_usual_part(catalog: Catalog, verdict: Verdict, among: Numbers) -> Verdict:
    """Where one microwave boasts of having no turntable and none mentions having one, the rest have one."""
    wish = verdict.wishes[0]
    if wish.wanted or wish.slot != "feature" or by_product(catalog.columns, verdict.broken)[among].any():
        return verdict
    declared = declared_free_of(catalog, phrase(wish.value))
    if not contains(declared, among).any():
        return verdict
    return verdict._replace(met_each=(verdict.met & offers_of(catalog, declared),))
