"""The FTS5 table: what goes into it, and the only code that writes MATCH expressions."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice, product

import numpy as np

from tools.arrays import NO_PRODUCTS, Mask, Numbers
from tools.catalog.database import Database
from tools.catalog.kinds import category_nouns, is_titled
from tools.catalog.naming import link_words, name_of
from tools.catalog.product import Product
from tools.catalog.vocabulary import Vocabulary
from tools.language.lexicon import FILLER
from tools.language.words import words

FIELD_WEIGHTS = {
    "title": 6.0,
    "categories": 4.0,
    "kinds": 2.0,
    "brand": 2.0,
    "options": 2.5,
    "link": 1.0,
    "details": 2.0,
    "bullets": 2.5,
    "description": 1.0,
}
ANYWHERE = ""
HEADLINE = "{title categories}"
CATEGORIES = "{categories}"
KINDS = "{kinds}"
NAME = "{title brand}"
TITLE = "{title}"
BRAND = "{brand}"
OPTIONS = "{options}"
DETAILS = "{details}"
PROSE = "{bullets description}"
LABELS = "{title kinds brand options link}"
NAMED_OR_FILED = "{title categories options details}"
OWN_TEXT = "{title options link details bullets description}"

# Words are stored unstemmed: spelling correction and word vectors need them as written.
SCHEMA = f"""
CREATE VIRTUAL TABLE listings USING fts5(
    {", ".join(FIELD_WEIGHTS)}, content='', tokenize='unicode61 remove_diacritics 2'
);
INSERT INTO listings(listings, rank) VALUES ('hashsize', 33554432);
"""
_BM25 = f"bm25(listings, {', '.join(map(str, FIELD_WEIGHTS.values()))})"
_MOST_SPELLINGS = 12
_NEAR = 8
_TOGETHER = 2
_LETTERS = tuple(f" {letter}" for letter in "abcdefg")


def fields_of(listed: Product, kind: str | None) -> tuple[str, ...]:
    """The text of each field in FIELD_WEIGHTS."""
    options = dict.fromkeys(value for variant in listed.variants for value in variant.options.values())
    name = name_of(listed)
    return (
        name,
        " ".join([*listed.categories, *(category for path in listed.other_categories for category in path)]),
        " ".join(_kinds(name.lower(), tuple(listed.categories), kind)),
        listed.brand or "",
        " ".join(options),
        " ".join(link_words(listed)),
        " ".join([f"{name} {value}" for name, value in listed.details.items()]),
        " ".join(listed.bullets),
        listed.description,
    )


def _kinds(name: str, categories: tuple[str, ...], kind: str | None) -> list[str]:
    """The nouns that say what the product is."""
    found = [kind or ""]
    for nouns, _ in category_nouns(categories):
        # In "Handbags & Wallets", only the title can tell which of the two this is.
        found += [
            n for n in nouns if len(nouns) == 1 or (n.removesuffix("s") in name and is_titled(name, n, nouns))
        ]
    return list(dict.fromkeys(found))


def any_phrase(texts: Iterable[str]) -> str:
    """Makes any text safe for MATCH: only its words remain, in quotes. Empty if there are none."""
    phrases = [f'"{" ".join(found)}"' for found in map(words, texts) if found]
    return f"({' OR '.join(phrases)})" if phrases else ""


class FullText:
    def __init__(self, database: Database, vocabulary: Vocabulary, size: int) -> None:
        self._size = size
        self._database = database
        self._vocabulary = vocabulary
        self.holding_any = lru_cache(maxsize=8192)(self._holding_any)
        self.holding_near = lru_cache(maxsize=2048)(self._holding_near)
        self.holding_together = lru_cache(maxsize=2048)(self._holding_together)
        self._holding_as_spelt = lru_cache(maxsize=1024)(self._as_spelt)
        self._has_word = lru_cache(maxsize=32)(self._mask_of)

    def expression(self, phrases: Iterable[str]) -> str:
        """Matches any of the phrases, in any form of their words. Empty if the catalog has none."""
        return any_phrase(" ".join(forms) for forms in self._spellings(phrases))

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

    def _holding_together(self, text: str, fields: str = ANYWHERE) -> Numbers:
        """Every product with these words close together, in any order: "dark roast" for "Roast: Dark"."""
        telling = [word for word in words(text) if word not in FILLER]
        # NEAR would find both halves of "USB C to USB C" in one, and the "A" of "vitamin A" anywhere.
        may_move = 1 < len(telling) == len(set(telling)) and not text.lower().endswith(_LETTERS)
        spellings = self._spellings([" ".join(telling)]) if may_move else []
        return self._matching(" OR ".join(_near(forms, _TOGETHER) for forms in spellings), fields)

    def _holding_near(
        self, phrases: tuple[str, ...], others: tuple[str, ...], within: int = _NEAR
    ) -> Numbers:
        """Every product with one of the phrases a few words from one of the other words."""
        spellings = [" ".join(forms) for forms in self._spellings(phrases)][: 2 * _MOST_SPELLINGS]
        pairs = []
        for text in spellings:  # Each pair costs a search, and most share no listing at all.
            if len(holders := self._holding_as_spelt(text)):
                pairs += [(text, other) for other in others if self._has_word(other)[holders].any()]
        return self._matching(" OR ".join(_near(pair, within) for pair in pairs))

    def _as_spelt(self, text: str) -> Numbers:
        return self._matching(any_phrase([text]))

    def _mask_of(self, word: str) -> Mask:
        mask = np.zeros(self._size, bool)
        mask[self._as_spelt(word)] = True
        return mask

    def _holding_any(self, phrases: tuple[str, ...], fields: str = ANYWHERE) -> Numbers:
        """Every product that has one of the phrases, in ascending order."""
        return self._matching(self.expression(phrases), fields)

    def _spellings(self, phrases: Iterable[str]) -> list[tuple[str, ...]]:
        each = (
            islice(product(*map(self._vocabulary.forms, words(text))), _MOST_SPELLINGS) for text in phrases
        )
        return list(dict.fromkeys(forms for spellings in each for forms in spellings))

    def _matching(self, expression: str, fields: str = ANYWHERE) -> Numbers:
        if not expression:
            return NO_PRODUCTS
        # One string is several times faster to fetch than a row for each product.
        joined = self._database.value(
            "SELECT group_concat(rowid) FROM listings WHERE listings MATCH ?",
            f"{fields}: ({expression})" if fields else expression,
        )
        return np.fromstring(joined, np.int32, sep=",") if joined else NO_PRODUCTS


def _near(texts: Iterable[str], distance: int) -> str:
    phrases = " ".join(f'"{" ".join(words(text))}"' for text in texts)
    return f"NEAR({phrases}, {distance})"
