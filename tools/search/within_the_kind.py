"""Verdicts that depend on what the other products of the kind say."""

from tools import thresholds
from tools.arrays import Numbers, contains
from tools.attributes.claims import declared_free_of
from tools.attributes.judges import Verdict, offers_of
from tools.catalog.catalog import Catalog
from tools.language.words import phrase
from tools.meaning.meaning import Meaning
from tools.search.limits import by_product
from tools.search.requirement_classifier import tested_for


def as_described(
    catalog: Catalog, meaning: Meaning | None, verdict: Verdict, kinds: tuple[str, ...]
) -> Verdict:
    """A listing may bear out the shopper's requirement in words of its own."""
    wish = verdict.wishes[0]
    if not wish.described:
        return verdict
    tested = tested_for(catalog, meaning, kinds, wish.value)
    has = offers_of(catalog, tested.from_chance(thresholds.MEETS_THE_REQUIREMENT))
    if wish.wanted:
        return verdict._replace(met_each=(verdict.met | has,), broken=verdict.broken & ~has)
    return verdict._replace(met_each=(verdict.met & ~has,), broken=verdict.broken | has)


def with_the_usual_part(catalog: Catalog, verdict: Verdict, among: Numbers) -> Verdict:
    """Where one microwave boasts of having no turntable and none mentions having one, the rest have one."""
    wish = verdict.wishes[0]
    if wish.wanted or wish.slot != "feature" or by_product(catalog.columns, verdict.broken)[among].any():
        return verdict
    declared = declared_free_of(catalog, phrase(wish.value))
    if not contains(declared, among).any():
        return verdict
    return verdict._replace(met_each=(verdict.met & offers_of(catalog, declared),))
