"""The shown products that a question or a comparison is about."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from graph.dialogue import Dialogue
from graph.reply import ShownProduct, ShownVariant
from tools.catalog.attributes import colors_named, describe_variant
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


def in_color_named(subject: Subject, dialogue: Dialogue) -> Subject:
    """Shows "the black one" in black, in the size shown before if that can be bought."""
    colors = colors_named(dialogue.exchanges[-1].message) if dialogue.exchanges else frozenset()
    shown, variants = subject.shown, subject.product.variants
    old = next((v for v in variants if shown.variant and v.options == shown.variant.options), None)
    fitting = [variant for variant in variants if describe_variant(variant).colors & colors]
    if old is None or not fitting or old in fitting:
        return subject
    size = describe_variant(old).size
    new = max(fitting, key=lambda variant: (variant.available, describe_variant(variant).size == size))
    changed = {"color": True, "size": describe_variant(new).size != size, "budget": new.price != old.price}
    still_fits = new.available and not any(wish.firm and changed.get(wish.slot) for wish in dialogue.wishes)
    update = {
        "variant": ShownVariant(sku=new.sku, options=new.options),
        "price": new.price,
        "available": new.available,
        "image": new.image or subject.product.image,
        "meets_all": shown.meets_all and still_fits,
        "why": shown.why if still_fits else [],
    }
    return subject._replace(shown=shown.model_copy(update=update))


def subjects_of(product_ids: Sequence[str], dialogue: Dialogue, catalog: Catalog) -> list[Subject]:
    """Leaves out what was never shown or has left the catalog."""
    shown = {product.id: product for reply in dialogue.replies() for product in reply.products}
    numbers = {product.id: number for number, product in enumerate(dialogue.latest_list(), start=1)}
    return [
        Subject(shown[product_id], product, numbers.get(product_id))
        for product_id in dict.fromkeys(product_ids)
        if product_id in shown and (product := catalog.product(product_id))
    ]
