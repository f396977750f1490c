"""A product's standard facts in words. None means that the listing does not say."""

from collections.abc import Sequence

from graph.answers.passages import excerpt, sentences_of
from graph.answers.subjects import Subject
from tools.attributes.standard import materials_in, slot_of
from tools.catalog.product import Product, Variant
from tools.language.money import format_money
from tools.language.words import words


def price_of(offers: Sequence[Variant], currency: str | None) -> str | None:
    """Of what can be bought, if anything can: "$30", "$30 to $45", "$24 (down from $30)"."""
    priced = [offer for offer in offers if offer.price is not None]
    priced = [offer for offer in priced if offer.available] or priced
    prices = sorted({offer.price for offer in priced if offer.price is not None})
    if not prices:
        return None
    if len(prices) > 1:
        return f"{format_money(prices[0], currency)} to {format_money(prices[-1], currency)}"
    regular = min(offer.regular_price or 0 for offer in priced)
    sale = f" (down from {format_money(regular, currency)})" if regular > prices[0] else ""
    return format_money(prices[0], currency) + sale


def shown_offers(subject: Subject) -> list[Variant]:
    """The variant that was shown, or all of them if none was."""
    shown, offers = subject.shown.variant, subject.product.offers()
    return [offer for offer in offers if shown and offer.options == shown.options] or offers


def rating_of(product: Product) -> str | None:
    if product.rating is None:
        return None
    count = product.rating_count
    return f"{product.rating:g} stars" + (f" from {count:,} rating{'s' * (count != 1)}" if count else "")


def material_of(product: Product) -> str | None:
    """In the listing's own words."""
    naming = (excerpt(text) for text in (*sentences_of(product), product.title))
    return detail_of(product, "material") or next(
        (text for text in naming if materials_in(words(text))), None
    )


def detail_of(product: Product, slot: str) -> str | None:
    values = [value for name, value in product.details.items() if slot_of(name) == slot]
    return excerpt(", ".join(dict.fromkeys(values))) or None


def option_values(offers: Sequence[Variant], slot: str) -> list[str]:
    return list(
        dict.fromkeys(
            value for offer in offers for name, value in offer.options.items() if slot_of(name) == slot
        )
    )
