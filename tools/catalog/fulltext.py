"""The FTS5 table: what goes into it, and the only code that writes MATCH expressions."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice, product

import numpy as np

from tools.arrays import NO_PRODUCTS, Numbers
from tools.catalog.attributes import Attributes
from tools.catalog.database import Database
from tools.catalog.kinds import is_titled
from tools.catalog.product import Product
from tools.catalog.vocabulary import Vocabulary
from tools.language.words import words

FIELD_WEIGHTS = {
    "title": 6.0,
    "categories": 4.0,
    "kinds": 2.0,
    "brand": 2.0,
    "options": 2.5,
    "details": 2.0,
    "bullets": 2.5,
    "description": 1.0,
}
ANYWHERE = ""
HEADLINE = "{title categories}"
CATEGORIES = "{categories}"
KINDS = "{kinds}"
NAME = "{title brand}"
OWN_TEXT = "{title details bullets description}"

# Words are stored unstemmed: spelling correction and word vectors need them as written.
SCHEMA = f"""
CREATE VIRTUAL TABLE listings USING fts5(
    {", ".join(FIELD_WEIGHTS)}, content='', tokenize='unicode61 remove_diacritics 2'
);
INSERT INTO listings(listings, rank) VALUES ('hashsize', 33554432);
"""
_BM25 = f"bm25(listings, {', '.join(map(str, FIELD_WEIGHTS.values()))})"
_MOST_SPELLINGS = 12
_EXTRAS = frozenset({"accessories", "parts", "spares"})
_CONJUNCTION = re.compile(r"[,&/]|\band\b")


def fields_of(listed: Product, attributes: Attributes) -> tuple[str, ...]:
    """The text of each field in FIELD_WEIGHTS."""
    options = dict.fromkeys(value for variant in listed.variants for value in variant.options.values())
    return (
        listed.title,
        " ".join(listed.categories),
        " ".join(_kinds(listed, attributes)),
        listed.brand or "",
        " ".join(options),
        " ".join([f"{name} {value}" for name, value in listed.details.items()]),
        " ".join(listed.bullets),
        listed.description,
    )


def _kinds(listed: Product, attributes: Attributes) -> list[str]:
    """The nouns that say what the product is."""
    sure, either = _category_nouns(tuple(listed.categories))
    title = listed.title.lower()
    # In "Handbags & Wallets", only the title can tell which of the two this is.
    named = [noun for noun in either if noun.removesuffix("s") in title and is_titled(title, noun, either)]
    return list(dict.fromkeys([attributes.kind or "", *sure, *named]))


@lru_cache(maxsize=4096)
def _category_nouns(categories: tuple[str, ...]) -> tuple[list[str], list[str]]:
    sure: list[str] = []
    either: list[str] = []
    for depth, category in enumerate(categories):
        nouns = [part[-1] for part in map(words, _CONJUNCTION.split(category)) if part]
        if nouns and _EXTRAS.issuperset(nouns):  # What is under "Cameras > Accessories" is no camera.
            sure, either = [], []
        if len(nouns) == 1:
            sure += nouns
        elif depth or len(categories) == 1:
            either += nouns
    return sure, either


def any_phrase(texts: Iterable[str]) -> str:
    """Makes any text safe for MATCH: only its words remain, in quotes. Empty if there are none."""
    phrases = [f'"{" ".join(found)}"' for found in map(words, texts) if found]
    return f"({' OR '.join(phrases)})" if phrases else ""


class FullText:
    def __init__(self, database: Database, vocabulary: Vocabulary) -> None:
        self._database = database
        self._vocabulary = vocabulary
        self.holding_any = lru_cache(maxsize=8192)(self._holding_any)

    def expression(self, phrases: Iterable[str]) -> str:
        """Matches any of the phrases, in any form of their words. Empty if the catalog has none."""
        spellings = (
            " ".join(forms)
            for text in phrases
            for forms in islice(product(*map(self._vocabulary.forms, words(text))), _MOST_SPELLINGS)
        )
        return any_phrase(dict.fromkeys(spellings))

    def ranked(self, expression: str, depth: int, shelves: Sequence[int] = ()) -> Numbers:
        """The best matches by field-weighted BM25, held to `shelves` if there are any."""
        if not expression:
            return NO_PRODUCTS
        # The plus keeps SQLite from running the match once for each product of the shelf.
        held = f"AND +rowid IN (SELECT number FROM products WHERE shelf IN ({', '.join('?' * len(shelves))}))"
        rows = self._database.rows(
            f"SELECT rowid FROM listings WHERE listings MATCH ? {held if shelves else ''} "
            f"ORDER BY {_BM25}, rowid LIMIT ?",
            *(expression, *shelves, depth),
        )
        return np.array(rows, np.int64).ravel()

    def holding(self, text: str, fields: str = ANYWHERE) -> Numbers:
        return self.holding_any((text,), fields)

    def _holding_any(self, phrases: tuple[str, ...], fields: str = ANYWHERE) -> Numbers:
        """Every product that has one of the phrases, in ascending order."""
        expression = self.expression(phrases)
        if not expression:
            return NO_PRODUCTS
        # One string is several times faster to fetch than a row for each product.
        joined = self._database.value(
            "SELECT group_concat(rowid) FROM listings WHERE listings MATCH ?",
            f"{fields}: {expression}" if fields else expression,
        )
        return np.fromstring(joined, np.int32, sep=",") if joined else NO_PRODUCTS
