"""Which further columns a shopper may search and see, and which are the shop's own business."""

import re
from functools import lru_cache
from typing import Any

from tools.catalog.full_width import narrowed
from tools.catalog.readers.markup import plain
from tools.catalog.readers.table import key_of
from tools.catalog.readers.values import NO, YES, as_list, structure_of, text_of

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_PRIVATE_WORDS = frozenset(
    """cost costs cogs margin markup profit wholesale supplier suppliers dealer commission revenue sales
    internal private admin staff secret password token email turnover earnings earned income takings gmv
    payout royalty royalties ek einkaufspreis umsatz marge lieferant achat fournisseur coste costo custo
    proveedor fornitore fornecedor inkoop inkoopprijs leverancier""".split()  # noqa: SIM905
)
_BOOKKEEPING_WORDS = frozenset(
    """id ids uuid guid sku skus barcode barcodes gtin ean upc hs price prices discount tax taxable vat
    created updated modified deleted published timestamp date position sort seo meta url urls link href
    thumbnail images qty inventory stock warehouse bin reorder shipping fulfillment featured flag unnamed
    """.split()  # noqa: SIM905
)
# Matched against the key, which has no spaces.
_INTERNAL_KEY = re.compile(
    r"^(?:notes?|comments?|remarks?|memo|index|x\d|sequence|row|no|nr|new|sale|onsale|sold|unitssold|location|"
    r"purchase.*|buying.*|is(?:new|active|visible)|(?:unit|item|avg|landed)?cost(?:per\w+)?|\d*)$"
    r"|(?:price|images?\d*|createdat|updatedat)$|revenue|(?:units|qty|quantity|total|times|number)sold|^(?:supplier|wholesale|internal|image(?:alt|src|link))"
)
_SHOWN_ALL_THE_SAME = re.compile("(?:pack|box)qty|qtyper(?:pack|box)|stock(?:code|no|number|ref)")
_PRICE = re.compile(
    r"price(?!d|less)|preis|prix|precio(?!us)|prezzo|preço|prijs|\btarif\b|\bцена\b", re.IGNORECASE
)
NOTHING = frozenset({"none", "null", "nan", "n/a", "#n/a", "-", "—"})


def is_private(heading: str) -> bool:
    return heading.startswith("_") or not _PRIVATE_WORDS.isdisjoint(_words(heading))


def is_price(heading: str) -> bool:
    return bool(_PRICE.search(heading))


@lru_cache(maxsize=4096)
def is_internal(heading: str) -> bool:
    if _SHOWN_ALL_THE_SAME.fullmatch(key_of(heading)):
        return False
    bookkeeping = is_price(heading) or not _BOOKKEEPING_WORDS.isdisjoint(_words(heading))
    return bookkeeping or is_private(heading) or bool(_INTERNAL_KEY.search(key_of(heading)))


def details_of(heading: str, value: Any) -> dict[str, str]:
    """One detail, or one for each public field of an object."""
    value = structure_of(value)
    items = as_list(value)
    if items and all(map(_is_named_value, items)):
        value = {text_of(item["name"]): item.get("value") or item.get("options") for item in items}
    if isinstance(value, dict):
        parts = (details_of(name, item) for name, item in value.items() if not is_internal(narrowed(name)))
        return {name: text for part in parts for name, text in part.items()}
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        value = [item.get("name") if isinstance(item, dict) else item for item in value]
    text = plain(text_of(value))
    word = text.casefold()
    # "Waterproof: no" would be found by a search for waterproof.
    if (
        not text
        or word in NOTHING
        or (word in NO and word != "n")
        or word.startswith(("http://", "https://", "gid://"))
    ):
        return {}
    return {label_of(heading): "yes" if word in YES and word != "y" else text}


@lru_cache(maxsize=4096)
def label_of(heading: str) -> str:
    """`PrimaryColor`, `primary_color` and `PRIMARY COLOR` all read `Primary color`."""
    # What is in brackets is mostly a unit, such as "dB" or "mAh".
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])(?![^(]*\))|_", " ", narrowed(heading).removeprefix("g:"))
    return " ".join(spaced.split()).capitalize()


def _words(heading: str) -> list[str]:
    return [word.casefold() for word in _WORD.findall(heading)]


def _is_named_value(item: Any) -> bool:
    return isinstance(item, dict) and "name" in item and ("value" in item or "options" in item)
