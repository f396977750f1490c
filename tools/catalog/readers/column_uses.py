"""Saying how each column was used, in words for the shop's owner."""

import re

from tools.catalog.report import ColumnUse

_SHOWN_AS = {
    "id": "id", "sku": "SKU", "barcode": "barcode", "title": "title", "description": "description",
    "bullets": "bullets", "brand": "brand", "category": "category", "subcategory": "category",
    "kind": "category", "price": "price", "sale_price": "sale price", "regular_price": "price before a sale",
    "currency": "currency", "options": "options", "attributes": "options and details", "variants": "variants",
    "url": "link", "slug": "link", "image": "image", "variant_image": "image", "rating": "rating",
    "rating_count": "number of ratings", "details": "detail",
}  # fmt: skip
_NOT_SHOWN = {
    "ignored, as the shop file says": "ignore",
    "whether it is listed": "published hidden enabled expiry",
    "whether it is in stock": "stock sold_out orderable oversell tracked tracker locations",
    "which rows belong together": "group row_type members store_view",
    "working out the price": "on_sale sale_start sale_end sale_period discount_percent discount_amount "
    "discount_mode discount surcharge show_price local_prices",
    "the link to the basket": "variant_id",
    "choosing the image": "image_position",
}
_PURPOSES = {role: use for use, roles in _NOT_SHOWN.items() for role in roles.split()}
_NUMBERED_OPTION = re.compile(r"option\d+_.*")
# In these roles a row's first filled cell counts, and the other columns only stand in.
_SINGLE = frozenset({"id", "sku", "title", "brand", "price", "sale_price", "regular_price", "stock"})


def use_in_roles(heading: str, leaders: dict[str, str]) -> ColumnUse:
    """`leaders` gives, for each role that the column plays, the heading that comes first in that role."""
    uses, shown = [], False
    for role, leader in leaders.items():
        public = _SHOWN_AS.get(_NUMBERED_OPTION.sub("options", role))
        use = public or _PURPOSES[role]
        uses.append(f'{use}, where "{leader}" is blank' if role in _SINGLE and leader != heading else use)
        shown = shown or bool(public)
    return ColumnUse(heading=heading, use="; ".join(dict.fromkeys(uses)), shown=shown)
