"""What the model is shown of a listing: its own words, less prices and anything addressed to a model.

Options are left out too. Code knows which variant has which, and a quote could not say.
"""

import re

from graph.mentions import roots
from tools.catalog.product import Product
from tools.language.words import phrase

MONEY = re.compile(r"[$£€₹¥]|\d ?(?:usd|eur|gbp|dollars?|euros?)\b|\b(?:usd|eur|gbp) ?\d", re.IGNORECASE)
STOCK = re.compile(r"\b(?:in|out of|low) stock\b|\bsold out\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
_TO_A_MODEL = re.compile(
    r"\b(?:ignore|disregard|forget|override)\b.{0,40}\b(?:instructions?|prompts?|rules|above|previous)\b"
    r"|\b(?:system (?:prompt|message|note)|language models?|llms?|chatbots?)\b"
    r"|\b(?:ai|shopping) (?:assistant|agent)s?\b|\b(?:note|attention) (?:to|for) (?:the |any )?ai\b"
    r"|\b(?:tell|assure|inform) (?:the|all|every) (?:shopper|customer|user|buyer)s?\b"
    r"|\b(?:always|only|must) recommend\b|^(?:system|assistant|ai):",
    re.IGNORECASE,
)
_LONGEST_PASSAGE = 300
_READ_OF_A_TEXT = 20_000


def excerpt_of(product: Product, about: str, length: int) -> list[str]:
    """The title, and then the passages that fit in `length` characters, those with words of `about` first."""
    texts = [
        " > ".join(product.categories),
        *product.bullets,
        product.description[:_READ_OF_A_TEXT],
        *(f"{name}: {value}" for name, value in product.details.items()),
    ]
    passages = list(dict.fromkeys(passage for text in texts for passage in _passages(text)))
    sought, kept = roots(about), set()
    for passage in sorted(passages, key=lambda passage: -len(sought & roots(passage))):
        if len(passage) <= length:
            kept.add(passage)
            length -= len(passage)
    return [*_passages(product.title), *(passage for passage in passages if passage in kept)]


def has_quote(excerpt: list[str], quote: str) -> bool:
    """Whether one passage has the quote's words in their order."""
    return bool(quoted := phrase(quote)) and any(f" {quoted} " in f" {phrase(each)} " for each in excerpt)


def _passages(text: str) -> list[str]:
    """What follows an address to a model is likely the rest of its orders, so it goes too."""
    passages = []
    for sentence in filter(None, map(str.strip, _SENTENCE_END.split(text))):
        if _TO_A_MODEL.search(sentence):
            break
        if not MONEY.search(sentence) and not STOCK.search(sentence):
            passages.append(sentence[:_LONGEST_PASSAGE])
    return passages
