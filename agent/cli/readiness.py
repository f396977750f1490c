"""What a shop still lacks before it goes in front of customers, and the lines of shop.toml that supply it."""

from collections.abc import Iterator
from itertools import islice

from graph.phrasing import counted
from tools.catalog.catalog import Catalog
from tools.catalog.product import Product
from tools.owner.cart import missing_fields
from tools.owner.rules import corrections_of

_PRODUCTS_READ = 2000
"""Only a sample is read, since a server waits for the advice as it starts."""
_SITE = "https://example.com"
_PRODUCT_PATHS = {"Shopify": "/products/{slug}", "Magento": "/{slug}.html", "WooCommerce": "/product/{slug}"}
_CART_PATHS = {"Shopify": "/cart/add?id={variant_id}", "WooCommerce": "/?add-to-cart={variant_id}"}


def advice_for(catalog: Catalog) -> list[str]:
    """Lines to print, none if nothing is lacking. Those for shop.toml are indented, and can be pasted."""
    products = list(islice(catalog.products(), _PRODUCTS_READ))
    return [
        *_currency(catalog),
        *_product_links(catalog, products),
        *_basket_link(catalog, products),
        *(
            f"In shop.toml, {problem}. Correct it, or remove it."
            for correction in corrections_of(catalog)
            for problem in correction.problems
        ),
    ]


def _currency(catalog: Catalog) -> Iterator[str]:
    if catalog.currency is None and catalog.report.with_price:
        yield "Prices are shown with no currency. Add yours at the top of shop.toml:"
        yield '    currency = "USD"'


def _product_links(catalog: Catalog, products: list[Product]) -> Iterator[str]:
    if not (unlinked := [product for product in products if not product.url]):
        return
    lacking = f"{_share(unlinked, products, catalog)} a link, so shoppers cannot open them on your site."
    if catalog.shop.url_template:
        yield f"{lacking} The export lacks a value that url_template needs, as for {unlinked[0].id!r}."
        return
    yield f"{lacking} Add this at the top of shop.toml, with your own address:"
    yield f'    url_template = "{_SITE}{_PRODUCT_PATHS.get(_system(catalog), "/products/{id}")}"'


def _basket_link(catalog: Catalog, products: list[Product]) -> Iterator[str]:
    if template := catalog.shop.cart_url_template:
        if unfilled := _unfilled(template, products):
            yield (
                f"{_share(unfilled, products, catalog)} a value that cart_url_template needs "
                f"({_needed(template, unfilled[0])} for {unfilled[0].id!r}), so those get no basket link. "
                "Add it to the export. If it is there under another heading, name that in shop.toml:"
            )
            yield "    [columns]"
            yield f'    {_needed(template, unfilled[0])} = "The heading"'
        return
    usable = ("/cart/add?id={variant_id}", "/cart/add?sku={sku}")
    path = _CART_PATHS.get(_system(catalog)) or next(
        (each for each in usable if not _unfilled(each, products)), "/cart/add?id={id}"
    )
    advice = "There is no basket link, so a shopper who has chosen must find the product and choose again."
    if len(_unfilled(path, products)) == len(products):
        advice += " Add a column Variant ID to the export, with your shop system's id of each variant."
    yield f"{advice} Add this at the top of shop.toml, with the address that your basket takes:"
    yield f'    cart_url_template = "{_SITE}{path}"'


def _unfilled(template: str, products: list[Product]) -> list[Product]:
    return [product for product in products if _needed(template, product)]


def _needed(template: str, product: Product) -> str | None:
    """The first field of the template that some variant has no value for."""
    return next((name for each in product.offers() for name in missing_fields(template, product, each)), None)


def _share(lacking: list[Product], read: list[Product], catalog: Catalog) -> str:
    among = counted(len(read), "product")
    if len(read) < catalog.size:
        among = f"the first {among}"
    return f"{len(lacking):,} of {among} {'lacks' if len(lacking) == 1 else 'lack'}"


def _system(catalog: Catalog) -> str:
    """The report names the shop system, and then the type of file."""
    return catalog.report.format.partition(" ")[0]
