"""What each listing says about a wish. A misread listing is a common cause of a wrong page."""

import re
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from tools.arrays import Numbers
from tools.attributes.amounts import stated_for
from tools.attributes.judges import Verdict, standard_figures
from tools.attributes.shop_schema import PRICE, RATING, REVIEWS
from tools.catalog.catalog import Catalog
from tools.language.words import words

_VALUES_NAMED = 6
_QUOTED_AROUND = 40
_MOST_QUOTED = 5000
"""A word in more listings is not quoted: each must be read, and so common a word explains little."""


def sources_of(catalog: Catalog, verdict: Verdict) -> dict[int, str]:
    """By product: the values that the index holds, or else the listing's words around the wish's."""
    wish = verdict.wishes[0]
    attribute = catalog.attributes.schema.attributes.get(wish.slot)
    if wish.range and wish.slot in (PRICE, RATING, REVIEWS):
        figures = standard_figures(catalog, wish.slot)
        known = np.flatnonzero(~np.isnan(figures))
        return _listed_as(catalog, known, [f"{figure:.10g}" for figure in figures[known]])
    if wish.amount:
        stated = stated_for(catalog, wish.amount)
        return _listed_as(catalog, stated.offers, stated.written)
    if attribute and attribute.type == "choice":
        values, held, offers = catalog.attributes.flat_choices(wish.slot)
        return _listed_as(catalog, offers, [values[place] for place in held])
    return _mentions(catalog, wish.value)


def _listed_as(catalog: Catalog, offers: Numbers, written: Sequence[str]) -> dict[int, str]:
    found: defaultdict[int, dict[str, None]] = defaultdict(dict)
    for number, text in zip(catalog.columns.offer_product[offers].tolist(), written, strict=True):
        found[number][text] = None
    return {number: f"listed as {first_few(list(texts), _VALUES_NAMED)}" for number, texts in found.items()}


def first_few(texts: Sequence[str], most: int) -> str:
    return ", ".join(texts[:most]) + (", …" if len(texts) > most else "")


def _mentions(catalog: Catalog, value: str) -> dict[int, str]:
    holders = catalog.fulltext.holding(value)
    if not 0 < len(holders) <= _MOST_QUOTED:
        return {}
    forms = ("|".join(map(re.escape, catalog.vocabulary.forms(word))) for word in words(value))
    mention = re.compile(r"\b" + r"\W+".join(f"(?:{each})" for each in forms) + r"\b", re.IGNORECASE)
    quotes = {}
    for number in holders.tolist():
        product = catalog.at(number)
        details = (f"{name}: {text}" for name, text in product.details.items())
        for text in (product.title, *details, *product.bullets, product.description):
            if found := mention.search(text):
                quotes[number] = f"first mentioned in “{_around(found)}”"
                break
    return quotes


def _around(found: re.Match[str]) -> str:
    text = found.string
    start = text.rfind(" ", 0, max(found.start() - _QUOTED_AROUND, 0)) + 1
    end = (text + " ").find(" ", min(found.end() + _QUOTED_AROUND, len(text)))
    return "…" * (start > 0) + " ".join(text[start:end].split()) + "…" * (end < len(text))
