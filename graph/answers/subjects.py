"""The shown products that a question or a comparison is about."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from graph.dialogue import Dialogue
from graph.reply import ShownProduct
from tools.catalog.catalog import Catalog
from tools.catalog.product import Product

_TITLE_LENGTH = 60


class Subject(NamedTuple):
    shown: ShownProduct
    product: Product
    """As the catalog has it now: price and stock may have changed since it was shown."""
    number: int | None
    """Its place in the latest list, from 1. None if it was on an earlier one."""

    @property
    def name(self) -> str:
        title = self.product.title
        short = textwrap.shorten(title, _TITLE_LENGTH, placeholder="…")
        title = title[:_TITLE_LENGTH] + short if short == "…" else short
        return f"#{self.number} {title}" if self.number else title

    @property
    def short_name(self) -> str:
        return f"#{self.number}" if self.number else self.name


def subjects_of(product_ids: Sequence[str], dialogue: Dialogue, catalog: Catalog) -> list[Subject]:
    """Leaves out what was never shown or has left the catalog."""
    shown = {product.id: product for reply in dialogue.replies() for product in reply.products}
    numbers = {product.id: number for number, product in enumerate(dialogue.latest_list(), start=1)}
    return [
        Subject(shown[product_id], product, numbers.get(product_id))
        for product_id in dict.fromkeys(product_ids)
        if product_id in shown and (product := catalog.product(product_id))
    ]
