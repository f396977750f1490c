"""Answers on colors, sizes and stock. One and the same variant must have all that was asked for."""

from graph.answers.facts import detail_of, option_values, price_of
from graph.answers.topics import Topic
from graph.answers.wording import listed, quoted
from tools.catalog.attributes import FieldRole, colors_named, describe, describe_variant, option_of
from tools.catalog.product import Product, Variant
from tools.language.lexicon import COLOR_FAMILIES, SHADES, synonyms
from tools.language.words import phrase


def in_stock(product: Product) -> str:
    if not product.available:
        return "It is sold out."
    gone = [_label(variant) for variant in product.variants if not variant.available and variant.options]
    return f"It is in stock, except in {listed(gone)}." if gone else "It is in stock."


def range_of(product: Product, role: FieldRole) -> str:
    """Its colors or its sizes."""
    offers = product.variants
    values = option_values(offers, role)
    if not values:
        if detail := detail_of(product, role):
            return f"The listing gives its {role} as {quoted([detail])}."
        if role == "color" and describe(product).colors:
            return f"The listing gives a color only in its title: {quoted([product.title])}."
        return f"The listing doesn't say what {role}s it comes in."
    buyable = option_values([offer for offer in offers if offer.available], role)
    gone = [value for value in values if value not in buyable]
    if not buyable:
        return f"It comes in {listed(gone)}, but is sold out."
    return f"It comes in {listed(buyable)}." + (f" Sold out: {listed(gone)}." if gone else "")


def about_variant(topic: Topic, product: Product) -> str:
    """For a question that names a color, a size or both."""
    asked: list[FieldRole] = ["color"] if topic.colors else []
    asked += ["size"] if topic.sizes else []
    varying = [role for role in asked if option_values(product.variants, role)]
    fixed = [range_of(product, role) for role in asked if role not in varying]
    if not varying:
        return " ".join([*fixed, in_stock(product)])
    fitting = [variant for variant in product.variants if all(_has(variant, role, topic) for role in varying)]
    if not fitting:
        wanted = " in ".join(
            filter(None, (" or ".join(sorted(names)) for names in (topic.colors, topic.sizes)))
        )
        return " ".join([f"It isn't listed in {wanted}.", *(range_of(product, role) for role in asked)])
    buyable = [variant for variant in fitting if variant.available]
    if not buyable:
        others = [_label(variant) for variant in product.variants if variant.available]
        instead = [f"In stock: {listed(others)}."] if others else []
        return " ".join([f"It is sold out in {listed([*map(_label, fitting)])}.", *instead, *fixed])
    price = price_of(buyable, product.currency)
    stocked = f"It is in stock in {listed([*map(_label, buyable)])}" + (f", at {price}." if price else ".")
    return " ".join([stocked, *fixed])


def _has(variant: Variant, role: FieldRole, topic: Topic) -> bool:
    if role == "size":
        return describe_variant(variant).size in topic.sizes
    value = option_of(variant, "color") or ""
    return any(_is_color(value, name) for name in topic.colors)


def _is_color(value: str, name: str) -> bool:
    """Teal answers for blue, but not for navy."""
    names = (name, *synonyms(name))
    if any(other in COLOR_FAMILIES for other in names):
        return SHADES[name] in colors_named(value)
    return any(f" {other} " in f" {phrase(value)} " for other in names)


def _label(variant: Variant) -> str:
    return " / ".join(variant.options.values())
