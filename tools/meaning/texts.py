"""Which texts of a product get a vector."""

import re
from itertools import accumulate
from typing import NamedTuple

from tools.catalog.naming import name_of
from tools.catalog.product import Product

MOST_PASSAGES = 14
_PASSAGE_WORDS = 28
_WORDS_IN_PASSAGES = 50
"""No passage is added past so many words. Later ones cost a third of the build, and find little."""
_LISTING_WORDS = 48
_SENTENCE_END = re.compile(r"(?<=[a-z)][.!?;])\s+|(?<=[a-z][.!])(?=[A-Z])|\n")
_DIGIT = re.compile(r"\d")


class ProductTexts(NamedTuple):
    title: str
    shelf: str
    listing: str
    passages: list[str]
    """Single bullets, sentences and details. A wish usually echoes one of them, not the whole listing."""


def texts_of(product: Product) -> ProductTexts:
    name = name_of(product)
    shelf = ", ".join(product.categories[-2:]) or name
    bullets = [_SENTENCE_END.split(bullet) for bullet in product.bullets]
    openings = [sentences[0] for sentences in bullets]
    rest = [sentence for sentences in bullets for sentence in sentences[1:]]
    # Details with digits are dimensions, ranks and dates, which a vector says nothing useful about.
    details = [f"{name}: {value}" for name, value in product.details.items() if not _DIGIT.search(value)]
    ordered = [*openings, *_SENTENCE_END.split(product.description)[:4], *details[:3], *rest]
    passages = dict.fromkeys(_first_words(text, _PASSAGE_WORDS) for text in ordered if text.strip())
    listing = ". ".join([name, *product.categories[-2:], *(openings or [product.description])])
    return ProductTexts(name, shelf, _first_words(listing, _LISTING_WORDS), _within_budget(list(passages)))


def _within_budget(passages: list[str]) -> list[str]:
    words_before = accumulate((len(passage.split()) for passage in passages), initial=0)
    return passages[: min(sum(count < _WORDS_IN_PASSAGES for count in words_before), MOST_PASSAGES)]


def _first_words(text: str, limit: int) -> str:
    return " ".join(text.split(maxsplit=limit)[:limit])
