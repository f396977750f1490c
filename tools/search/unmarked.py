"""Whom the products are for that name no department. What a shop leaves unsaid is what it usually sells."""

import numpy as np

from tools.arrays import Mask, Numbers, contains
from tools.attributes.judges import Verdict, finding
from tools.catalog.catalog import Catalog
from tools.search.limits import by_product

_OTHER = {"men": "women", "women": "men"}
_HARDLY_ANY = 0.05
_MOSTLY = 0.6
_OFTEN = 0.2
_OF_CHILDREN = ("baby", "infant", "newborn", "birth", "toddler", "nursery", "child", "children", "kids")


def with_the_unmarked(catalog: Catalog, verdict: Verdict, among: Numbers) -> Verdict:
    """`among` are the products of the kind asked for."""
    if verdict.slot != "gender" or not verdict.wanted:
        return verdict
    unmarked = ~verdict.met & ~verdict.broken

    def share(offers: Mask, products: Numbers = among) -> float:
        return float(by_product(catalog.columns, offers)[products].mean())

    def marked(department: str) -> Mask:
        return finding(catalog, "gender", department).has

    wish = verdict.wishes[0]
    if wish.value in _OTHER:
        own, other = (
            share(verdict.met & ~marked(_OTHER[wish.value])),
            share(marked(_OTHER[wish.value]) & ~verdict.met),
        )
        # Where the women's are marked, the rest are men's. A cheesecake is for anyone.
        is_the_default = wish.value == "men" and 0 < other < _MOSTLY
        fits = is_the_default or (
            own <= max(other, _HARDLY_ANY * wish.personal) and own < share(unmarked) and other < _MOSTLY
        )
    elif wish.value == "adults":
        fits = True
    else:
        everything = np.arange(catalog.size)
        is_a_childrens_shop = share(marked("kids"), everything) > max(
            0.15, 3 * share(marked("adults"), everything)
        )
        is_a_childrens_shop = is_a_childrens_shop or (
            _speaks_of_children(catalog) and share(marked("adults"), everything) <= _HARDLY_ANY
        )
        is_undivided = max(share(marked("kids")), share(marked("adults"))) <= _HARDLY_ANY
        is_sized = share(finding(catalog, "size", "").lacks) > 0.5
        # With no kind named, whatever is not for others may be an idea.
        is_open = is_undivided or len(among) == catalog.size
        is_a_childrens_kind = is_undivided and _is_for_children(catalog, among)
        fits = is_a_childrens_shop or is_a_childrens_kind or (wish.personal and is_open and not is_sized)
    return verdict._replace(met_each=tuple(met | unmarked for met in verdict.met_each)) if fits else verdict


def _speaks_of_children(catalog: Catalog) -> bool:
    """A nursery shop seldom writes "baby" in a title, but its listings keep coming back to it."""
    return len(catalog.fulltext.holding_any(_OF_CHILDREN)) >= _OFTEN * catalog.size


def _is_for_children(catalog: Catalog, kind: Numbers) -> bool:
    return bool(contains(catalog.fulltext.holding_any(_OF_CHILDREN), kind).mean() >= _MOSTLY)
