"""The shop systems whose exports are understood."""

from tools.catalog.readers.formats import (
    amazon,
    bigcommerce,
    etsy,
    generic,
    google,
    magento,
    odoo,
    prestashop,
    shopify,
    shopify_json,
    shopware,
    square,
    squarespace,
    wix,
    woocommerce,
)
from tools.catalog.readers.table import key_of
from tools.catalog.shop import Shop

# The first to recognise a table reads it, and the last takes any.
FORMATS = (
    amazon.FORMAT,
    shopify_json.FORMAT,
    shopify.FORMAT,
    woocommerce.FORMAT,
    magento.FORMAT,
    squarespace.FORMAT,
    wix.FORMAT,
    bigcommerce.FORMAT,
    square.FORMAT,
    etsy.FORMAT,
    prestashop.FORMAT,
    shopware.FORMAT,
    odoo.FORMAT,
    google.FORMAT,
    generic.FORMAT,
)


def known_keys(shop: Shop) -> frozenset[str]:
    """Every heading that means something to a format or to the shop file."""
    mappings = [*(known.columns.values() for known in FORMATS), shop.columns.values()]
    return frozenset(key_of(name) for mapping in mappings for names in mapping for name in names)
