"""From the whole catalog to the matches, one step at a time.

Selection keeps no such record, so that a turn that nobody watches pays nothing for it. The steps are worked
out afterwards from the same verdicts, and the last one always leaves exactly the selection's matches.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from graph.phrasing import verdict_label
from tools.arrays import NO_PRODUCTS, Mask, Numbers, contains
from tools.attributes.judges import Verdict
from tools.search.limits import Limits, by_product
from tools.search.search import Search
from tools.selection.select import Selection


class Filter(NamedTuple):
    label: str
    """What the products that pass have in common."""
    fault: str
    """What is wrong with one that does not, as a clause."""
    passing: Mask
    verdict: Verdict | None = None


class Stage(NamedTuple):
    filter: Filter
    left: Mask
    removed: Mask


def funnel_of(search: Search, selection: Selection) -> list[Stage]:
    """Every product that is no match is removed at exactly one stage."""
    is_a_match, left = _mask(search, selection.fitting), np.ones(search.catalog.size, bool)
    stages = []
    for each in _filters(search, selection):
        # Not every policy uses every filter, and a product found by its code passes them all.
        removed = left & ~each.passing & ~is_a_match
        left = left & ~removed
        if removed.any() or (each.verdict and each.verdict.is_firm):
            stages.append(Stage(each, left, removed))
    return stages


def _filters(search: Search, selection: Selection) -> Iterator[Filter]:
    columns, request, firm = search.catalog.columns, search.request, list(search.limits.verdicts)
    yield Filter("not hidden by the owner", "a rule of the owner's hides it", ~_mask(search, search.hidden))
    yield Filter(*_about_the_pool(search, selection), _mask(search, selection.pool))
    for count, verdict in enumerate(firm, 1):
        yield _wish_filter(verdict, Limits(columns, firm[:count]).fits)
    rejected = search.numbers_of(request.rejected)
    yield Filter("not rejected", "the shopper rejected it", ~_mask(search, rejected))
    if request.like is not None:
        fault = "it is the one that the others should be like"
        yield Filter("other than the one picked", fault, ~_mask(search, np.array([request.like])))
    if not selection.total:
        return
    for verdict in search.verdicts:
        if not verdict.is_firm and verdict.wishes[0].hedged:
            meets = Limits(columns, [*firm, verdict]).in_stock
            if meets[selection.fitting].all():
                firm.append(verdict)
                yield _wish_filter(verdict, meets)
    if search.voice not in ("scripted", "quoting"):  # These two never load the attributes.
        originals = search.catalog.attributes.originals
        is_a_copy = np.isin(originals, originals[selection.fitting])
        yield Filter("identical listings once", "an identical listing is a match in its place", ~is_a_copy)
    yield Filter(
        "kept by select", "select dropped it at a step that is not traced", _mask(search, NO_PRODUCTS)
    )


def _wish_filter(verdict: Verdict, passing: Mask) -> Filter:
    return Filter(wish_name(verdict), f"it fails {wish_name(verdict)}", passing, verdict)


def wish_name(verdict: Verdict) -> str:
    if verdict.is_firm:
        strength = ""
    elif verdict.wishes[0].hedged:
        strength = ", if possible"
    else:
        strength = ", soft"
    return f"“{verdict_label(verdict)}” ({verdict.slot}{strength})"


def _about_the_pool(search: Search, selection: Selection) -> tuple[str, str]:
    if search.voice == "scripted":
        return "would have said exactly this", "its customer would have said something else"
    if len(search.coded) and contains(search.coded, selection.pool).all():
        return "has the code typed, so no wish filters", "the message gives another product's code"
    if search.voice != "quoting" and search.firm_kind:
        name = search.firm_kind.name
        return f"is the kind “{name}”", f"it is not taken to be the kind “{name}”"
    return "is a likely idea (no kind was named)", "it is not among the likeliest ideas (no kind was named)"


def wish_masks(search: Search, verdict: Verdict) -> tuple[Mask, Mask]:
    """The products with an offer that meets the wish, and those whose every offer breaks it."""
    columns = search.catalog.columns
    return by_product(columns, verdict.met), ~by_product(columns, ~verdict.broken | verdict.met)


def _mask(search: Search, numbers: Numbers) -> Mask:
    mask = np.zeros(search.catalog.size, bool)
    mask[numbers] = True
    return mask
