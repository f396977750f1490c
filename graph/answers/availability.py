"""Answers on colors, sizes and stock. One variant must have all that was asked for."""

from graph.answers.facts import detail_of, option_values, price_of
from graph.answers.subjects import Subject, offers_named
from graph.answers.topics import QuestionTopic
from graph.phrasing import listed, quoted
from graph.reply import Gap
from tools.attributes.standard import STANDARD, ListingTexts
from tools.catalog.product import Product, Variant


def in_stock(product: Product) -> str:
    if not product.available:
        return "It is sold out."
    gone = [
        variant_label(variant) for variant in product.variants if not variant.available and variant.options
    ]
    return f"It is in stock, except in {listed(gone)}." if gone else "It is in stock."


def range_of(subject: Subject, slot: str) -> str:
    """Its colors or its sizes, in the size or color that the shopper has chosen."""
    product, limits = subject.product, subject.search.limits
    others = limits.without([v for v in limits.verdicts if v.slot == slot or v.slot not in ("color", "size")])
    offers = subject.variants(others.offers) or product.variants
    values = option_values(offers, slot)
    if not values:
        if detail := detail_of(product, slot):
            return f"The listing gives its {slot} as {quoted([detail])}."
        if named := STANDARD[slot].of_listing(ListingTexts(product)):
            return f"It is listed only in {listed(sorted(named - ({'gray'} if 'grey' in named else set())))}."
        return f"The listing doesn't say what {slot}s it comes in."
    buyable = option_values([offer for offer in offers if offer.available], slot)
    gone = [value for value in values if value not in buyable]
    if not buyable:
        return f"It comes in {listed(gone)}, but is sold out."
    return f"It comes in {listed(buyable)}." + (f" Sold out: {listed(gone)}." if gone else "")


def about_variant(topic: QuestionTopic, subject: Subject) -> str:
    """For a question that names a color, a size or both."""
    product = subject.product
    asked = [slot for slot, values in (("color", topic.colors), ("size", topic.sizes)) if values]
    varying = [slot for slot in asked if option_values(product.variants, slot)]
    fixed = [range_of(subject, slot) for slot in asked if slot not in varying]
    if not varying:
        return " ".join([*fixed, in_stock(product)])
    none: frozenset[str] = frozenset()
    fitting = subject.variants(
        offers_named(
            subject.search,
            topic.colors if "color" in varying else none,
            topic.sizes if "size" in varying else none,
        )
    )
    if not fitting:
        wanted = " in ".join(
            filter(None, (" or ".join(sorted(names)) for names in (topic.colors, topic.sizes)))
        )
        return " ".join(
            [f"No, it isn't available in {wanted}.", *(range_of(subject, slot) for slot in asked)]
        )
    buyable = [variant for variant in fitting if variant.available]
    if not buyable:
        others = [variant_label(variant) for variant in product.variants if variant.available]
        instead = [f"In stock: {listed(others)}."] if others else []
        return " ".join([f"It is sold out in {listed([*map(variant_label, fitting)])}.", *instead, *fixed])
    price = price_of(buyable, subject.shown.currency)
    stocked = f"It is in stock in {listed([*map(variant_label, buyable)])}" + (
        f", at {price}." if price else "."
    )
    return " ".join([stocked, *fixed])


def stock_gap(topic: QuestionTopic, subject: Subject) -> Gap | None:
    """For a question on stock, or on a color or size that is an option of this product."""
    variants, none = subject.product.variants, frozenset[str]()
    colors = topic.colors if option_values(variants, "color") else none
    sizes = topic.sizes if option_values(variants, "size") else none
    if not colors and not sizes:
        return "sold_out" if "stock" in topic.aspects and not subject.product.available else None
    named = subject.variants(offers_named(subject.search, colors, sizes))
    return "none_fit" if not named else None if any(variant.available for variant in named) else "sold_out"


def variant_label(variant: Variant) -> str:
    return " / ".join(variant.options.values())
