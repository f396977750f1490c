"""The passages of a listing, which are what a reply may quote."""

import re
from collections.abc import Iterator

from tools.attributes.choices import options_of
from tools.catalog.naming import name_of
from tools.catalog.product import Product
from tools.language.lost_breaks import lines_in
from tools.language.words import words

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])|(?<=[a-z]{2}[.!])(?=[A-Z][a-z])|\n|\s{3,}")
_SAYS_NOTHING = re.compile(
    r"\W*+(?:(?:product |key )?(?:description|details|features|specifications)|from the manufacturer"
    r"|about this item)?\W*",
    re.IGNORECASE,
)
"""A section's heading, or punctuation."""
_CONTEXT = 110


def passages_of(product: Product) -> Iterator[str]:
    """The likeliest to be exact come first."""
    yield from (f"{name}: {value}" for name, value in product.details.items() if not is_bookkeeping(name))
    yield from sentences_of(product)
    yield from (f"{name}: {', '.join(values)}" for name, values in options_of(product.variants).items())
    yield from (f"Tag: {tag.strip()}" for tag in product.details.get("Tags", "").split(",") if tag.strip())
    yield name_of(product)


def sentences_of(product: Product) -> Iterator[str]:
    for text in (*product.bullets, product.description):
        sentences = (part for sentence in _SENTENCE_END.split(text) for part in lines_in(sentence))
        trimmed = (sentence.strip().rstrip(".") for sentence in sentences)
        yield from (sentence for sentence in trimmed if not _SAYS_NOTHING.fullmatch(sentence))


def is_bookkeeping(detail_name: str) -> bool:
    """Such details tell a shopper nothing about the product."""
    return detail_name == "Also in" or not {
        "rank",
        "asin",
        "date",
        "discontinued",
        "tags",
        "gtin",
        "upc",
        "barcode",
    }.isdisjoint(words(detail_name))


def excerpt(passage: str, start: int = 0, end: int = 0) -> str:
    """Whole words, with enough on each side of the span to keep a "not" with what it denies."""
    if len(passage) <= 2 * _CONTEXT:
        return passage
    left = passage.find(" ", start - _CONTEXT, start) + 1 if start > _CONTEXT else 0
    left = left or max(start - _CONTEXT, 0)
    reach = max(end + _CONTEXT, left + 2 * _CONTEXT)
    right = len(passage) if reach >= len(passage) else max(passage.rfind(" ", end, reach), end) or reach
    return "…" * (left > 0) + passage[left:right] + "…" * (right < len(passage))
