"""The products that a question or a comparison is about."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from graph.answers.passages import sentences_of
from graph.answers.topics import read_topic
from graph.cards import card_of
from graph.dialogue import Dialogue
from graph.reply import ShownProduct
from tools.arrays import Mask
from tools.attributes.amounts import stated_for
from tools.attributes.judges import finding
from tools.catalog.catalog import Catalog
from tools.catalog.naming import name_of
from tools.catalog.product import Product, Variant
from tools.language.words import singular, words
from tools.search.search import Search
from tools.wishes import Amount

_TITLE_LENGTH = 60
_FEWEST_FOR_BOILERPLATE = 20


class Subject(NamedTuple):
    shown: ShownProduct
    """Made afresh: price and stock may have changed since the product was listed."""
    product: Product
    number: int
    """Its number in the catalog."""
    place: int | None
    """On the latest list, from 1."""
    search: Search

    @property
    def name(self) -> str:
        title = self.search.catalog.name_at(self.number)
        short = textwrap.shorten(title, _TITLE_LENGTH, placeholder="…")
        title = title[:_TITLE_LENGTH] + short if short == "…" else short
        return f"#{self.place} {title}" if self.place else title

    @property
    def short_name(self) -> str:
        return f"#{self.place}" if self.place else self.name

    @property
    def own_names(self) -> frozenset[str]:
        return own_names_of(self.search.catalog, self.number)

    @property
    def own_listing(self) -> Product:
        return without_boilerplate(self.search.catalog, self.number)

    def figures(self, amount: Amount) -> tuple[set[float], list[str]]:
        """What its listing states for the amount: in the amount's unit, and as it is written."""
        stated = stated_for(self.search.catalog, amount)
        own = np.flatnonzero(self.search.catalog.columns.offer_product[stated.offers] == self.number)
        values = np.r_[stated.low[own], stated.high[own]].round(6)
        return set(values.tolist()), list(dict.fromkeys(stated.written[place] for place in own))

    def variants(self, among: Mask) -> list[Variant]:
        first = int(self.search.catalog.columns.first_offer[self.number])
        return [variant for place, variant in enumerate(self.product.variants, first) if among[place]]


def without_boilerplate(catalog: Catalog, number: int) -> Product:
    """What most listings of the shop say tells nothing about this one."""
    product = catalog.at(number)
    if catalog.size < _FEWEST_FOR_BOILERPLATE:
        return product
    others = (catalog.at((number + step * catalog.size // 5) % catalog.size) for step in range(1, 5))
    common = Counter(sentence for other in others for sentence in set(sentences_of(other)))
    own = [sentence for sentence in sentences_of(product) if common[sentence] < 3]
    return product.model_copy(
        update={"bullets": own, "description": product.description * (name_of(product) != product.title)}
    )


def own_names_of(catalog: Catalog, number: int) -> frozenset[str]:
    """The words that only point at the product."""
    names = [singular(catalog.kind_at(number)), *words(catalog.at(number).brand or "")]
    return frozenset(form for name in names for form in (name, f"{name}s", f"{name}es"))


def subjects_of(product_ids: Sequence[str], dialogue: Dialogue, search: Search) -> list[Subject]:
    """Less what is hidden or has left the catalog. "The black one in 54" is shown in that colour and size."""
    catalog, places = (
        search.catalog,
        {product.id: place for place, product in enumerate(dialogue.latest_list(), 1)},
    )
    named = read_topic(dialogue.exchanges[-1].message, frozenset(), loosely=True)
    preferred = offers_named(search, named.colors, named.sizes) if named.colors or named.sizes else None
    return [
        Subject(
            card_of(search, number, preferred=preferred),
            catalog.at(number),
            number,
            places.get(product_id),
            search,
        )
        for product_id in dict.fromkeys(product_ids)
        if (number := catalog.number_of(product_id)) is not None and number not in search.hidden
    ]


def offers_named(search: Search, colors: frozenset[str], sizes: frozenset[str]) -> Mask:
    offers = np.ones(len(search.catalog.columns.offer_product), bool)
    for slot, values in (("color", colors), ("size", sizes)):
        if values:
            offers &= np.any([finding(search.catalog, slot, value).has for value in values], axis=0)
    return offers
