"""The few products that the import report shows as they were read."""

from tools.catalog.product import Product
from tools.catalog.report import Sample

_COUNT = 3
_MAX_LENGTH = 200
_MAX_DETAIL_LENGTH = 40


class Samples:
    """The first product, the first with options and the first on sale: the last two are easily misread."""

    def __init__(self) -> None:
        self._first: list[Product] = []
        self._easily_misread: dict[str, Product] = {}

    def consider(self, product: Product) -> None:
        if len(self._first) < _COUNT:
            self._first.append(product)
        if len(product.variants) > 1:
            self._easily_misread.setdefault("options", product)
        if product.variants and product.variants[0].regular_price:
            self._easily_misread.setdefault("sale", product)

    def chosen(self) -> list[Sample]:
        products = {
            product.id: product
            for product in [*self._first[:1], *self._easily_misread.values(), *self._first]
        }
        return [_sample(product) for product in list(products.values())[:_COUNT]]


def _sample(product: Product) -> Sample:
    facts = {
        "Price": _price(product),
        "Stock": _stock(product),
        "Brand": product.brand or "",
        "Category": "; ".join(map(" > ".join, [product.categories, *product.other_categories])),
        "Options": _options(product),
        "Rating": f"{product.rating:g} out of 5" if product.rating is not None else "",
        "Text": " ".join([product.description, *product.bullets]),
        "Details": "; ".join(
            f"{name}: {_cut(text, _MAX_DETAIL_LENGTH)}" for name, text in product.details.items()
        ),
    }
    filled = {name: _cut(text, _MAX_LENGTH) for name, text in facts.items() if text.strip()}
    return Sample(id=product.id, title=_cut(product.title, _MAX_LENGTH), facts=filled)


def _price(product: Product) -> str:
    offers = product.offers()
    now = _span([offer.price for offer in offers if offer.price is not None])
    before = _span([offer.regular_price for offer in offers if offer.regular_price])
    return " ".join(filter(None, [now, product.currency, before and f"(was {before})"])) if now else "none"


def _span(amounts: list[float]) -> str:
    return " to ".join(dict.fromkeys(f"{end(amounts):.2f}" for end in (min, max))) if amounts else ""


def _stock(product: Product) -> str:
    if len(product.variants) > 1:
        available = sum(offer.available for offer in product.variants)
        return f"{available} of {len(product.variants)} variants available"
    return "available" if product.available else "sold out"


def _options(product: Product) -> str:
    values: dict[str, dict[str, None]] = {}
    for variant in product.variants:
        for name, value in variant.options.items():
            values.setdefault(name, {})[value] = None
    return "; ".join(f"{name}: {', '.join(own)}" for name, own in values.items())


def _cut(text: str, length: int) -> str:
    words = " ".join(text[: 2 * length].split())
    return words if len(words) <= length else f"{words[:length]}…"
