"""A product's card, made from the catalog and the standing wishes. Each reason is a condition met."""

import numpy as np

from graph.phrasing import verdict_label, wish_label
from graph.reply import ShownProduct, ShownVariant
from tools.arrays import Mask
from tools.attributes.amounts import stated_for
from tools.attributes.choices import options_of
from tools.attributes.shop_schema import RATING
from tools.owner.cart import cart_url
from tools.search.search import Search
from tools.selection.best_offer import Offer, best_offer
from tools.wishes import is_an_age


def card_of(
    search: Search, number: int, *, is_a_match: bool | None = None, preferred: Mask | None = None
) -> ShownProduct:
    """Without `is_a_match`, the kind and the wishes decide. `preferred` are the offers named."""
    catalog, kind = search.catalog, search.firm_kind
    product, offer = catalog.at(number), best_offer(search, number, preferred)
    is_coded = number in search.coded
    is_the_kind = kind is None or is_coded or number in kind.members
    lacks = [*([] if is_the_kind or kind is None else [kind.name]), *map(verdict_label, offer.broken)]
    not_stated = [verdict_label(verdict) for verdict in offer.unstated]
    if is_a_match is False and not lacks and not not_stated:  # Others meet an "if possible" that it does not.
        missed = [v for v in search.verdicts if v.wishes[0].hedged and not v.met[offer.number]]
        lacks = [verdict_label(verdict) for verdict in missed if verdict.broken[offer.number]]
        not_stated = [verdict_label(verdict) for verdict in missed if not verdict.broken[offer.number]]
    meets_all = not lacks and not not_stated and is_a_match is not False
    regular = offer.variant.regular_price
    to_choose = {name: values for name, values in options_of(offer.equals).items() if len(values) > 1}
    can_be_bought = offer.variant.available and not to_choose
    return ShownProduct(
        id=product.id,
        title=product.title,
        brand=product.brand,
        price=offer.price,
        currency=product.currency or catalog.currency,
        categories=product.categories,
        rating=product.rating,
        rating_count=product.rating_count,
        url=product.url,
        image=offer.variant.image or product.image,
        available=offer.variant.available,
        variant=ShownVariant(sku=offer.variant.sku, options=offer.variant.options, id=offer.variant.id)
        if product.variants
        else None,
        meets_all=meets_all,
        why=_reasons(search, number, offer, is_the_kind),
        product_kind=_kind_of(search, number),
        regular_price=regular if regular and offer.price is not None and regular > offer.price else None,
        attributes=_asked_about(search, number, offer),
        options=to_choose,
        lacks=lacks,
        not_stated=not_stated,
        cart_url=cart_url(catalog.shop, product, offer.variant) if can_be_bought else None,
    )


def _kind_of(search: Search, number: int) -> str | None:
    """The caption of a bare name says it best, and else the narrowest category."""
    product = search.catalog.at(number)
    caption = search.catalog.name_at(number).removeprefix(product.title).partition(",")[0].strip()
    return caption or next(reversed(product.categories), None) or search.catalog.kind_at(number) or None


def _reasons(search: Search, number: int, offer: Offer, is_the_kind: bool) -> list[str]:
    if number in search.coded:
        reasons = ["has that code"]
    elif search.request.like is not None:
        reasons = ["like the one you picked"]
    else:
        reasons = [search.firm_kind.name] if search.firm_kind and is_the_kind else []
    reasons += [
        wish_label(wish) for wish in offer.met if (wish.wanted and not is_an_age(wish)) or wish.free_from
    ]
    if offer.price is None and any(wish.budget for wish in search.wishes):
        reasons.append("price not listed")
    # Programs rely on there being a reason.
    return list(
        dict.fromkeys((reasons or ["in stock"]) if offer.variant.available else [*reasons, "sold out"])
    )


def _asked_about(search: Search, number: int, offer: Offer) -> dict[str, str]:
    product, schema = (
        search.catalog.at(number),
        search.catalog.attributes.schema.attributes if search.wishes else {},
    )
    amounts = [
        (wish.slot, wish.amount)
        for wish in search.wishes
        if wish.amount and wish.slot != RATING and not wish.amount.sides
    ]
    stated = {}
    for slot, amount in [
        *amounts,
        *([(search.request.sort_by or "", search.sort_amount)] if search.sort_amount else []),
    ]:
        figures = stated_for(search.catalog, amount)
        written = dict.fromkeys(
            figures.written[place] for place in np.flatnonzero(figures.offers == offer.number)
        )
        stated[slot.capitalize()] = ", ".join(list(written)[:3])
    for wish in search.wishes:
        if (attribute := schema.get(wish.slot)) and attribute.source == "column" and not wish.amount:
            stated[attribute.label] = product.details.get(attribute.label) or "no" * (
                attribute.label in product.flags
            )
    return {name: text for name, text in stated.items() if text}
