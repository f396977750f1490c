"""The words, brands and codes that this shop uses."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from tools.catalog.database import Database
from tools.catalog.shop import Shop
from tools.language import lexicon
from tools.language.spelling import Speller
from tools.language.words import phrase, stem, words

_SHORTEST_CODE = 4
_MOST_UNITS = 12


class Entry(NamedTuple):
    """All forms of one word. `products` is a lower bound; the other counts are sums over the forms."""

    forms: tuple[str, ...]
    products: int
    titles: int
    kinds: int


def code_of(text: str) -> str:
    """The form in which SKUs are compared, or nothing if `text` is too plain to be one."""
    code = "".join(words(text))
    is_coded = not code.isalpha() or not text.isalpha()
    return code if len(code) >= _SHORTEST_CODE and is_coded else ""


class Vocabulary:
    def __init__(self, database: Database, names: dict[str, list[str]], shop: Shop) -> None:
        self._database = database
        self._names = names
        self._shop_synonyms: dict[str, tuple[str, ...]] = {}
        for name, others in shop.synonyms.items():
            group = tuple(map(phrase, [name, *others]))
            self._shop_synonyms |= dict.fromkeys(map(_stems, group), group)
        self.has_own_synonyms = bool(shop.synonyms)
        self.entry = lru_cache(maxsize=20_000)(self._entry)
        self.synonyms = lru_cache(maxsize=20_000)(self._synonyms)
        self.measures = lru_cache(maxsize=1024)(self._measures)
        self.correct = lru_cache(maxsize=4096)(self._correct)

    def forms(self, word: str) -> tuple[str, ...]:
        """The forms of a word that occur here, commonest first: striped, stripes, stripe."""
        return self.entry(word).forms

    def count(self, word: str) -> int:
        return self.entry(word).products

    def title_count(self, word: str) -> int:
        return self.entry(word).titles

    def _synonyms(self, text: str) -> tuple[str, ...]:
        """Other names for the same thing: the shop's own, then those of general English."""
        own = self._shop_synonyms.get(_stems(text), ()) if self._shop_synonyms else ()
        return (*(name for name in own if name != text), *lexicon.synonyms(text))

    def is_kind(self, word: str) -> bool:
        """Whether the word, or another name for it, is a kind of product sold here."""
        names = [name.split() for name in (word, *self.synonyms(word))]
        return any(
            name and self.entry(name[-1]).kinds and all(map(self.title_count, name[:-1])) for name in names
        )

    def brand(self, text: str) -> str | None:
        return self._brands.get("".join(words(text)))

    def has_size(self, size: str) -> bool:
        return size in self._names["size"]

    def has_code(self, text: str) -> bool:
        return bool(self.coded(text))

    def coded(self, text: str) -> list[int]:
        """The products whose id or SKU this is."""
        code = code_of(text)
        rows = self._database.rows("SELECT number FROM codes WHERE code = ? LIMIT 50", code) if code else []
        return [number for (number,) in rows]

    def commonest(self, limit: int) -> list[tuple[str, int]]:
        """Words of letters, each with its number of products."""
        return self._database.rows(
            "SELECT word, products FROM words WHERE length(word) > 2 AND word NOT GLOB '*[^a-z]*' "
            "ORDER BY products + titles DESC, word LIMIT ?",
            limit,
        )

    def _measures(self, number: str) -> tuple[str, ...]:
        """The number as listings join it to a unit, commonest first: 24v, 24oz."""
        rows = self._database.rows(
            "SELECT word FROM words WHERE stem BETWEEN ? AND ? ORDER BY products DESC, word LIMIT ?",
            *(f"{number}a", f"{number}zzzz", _MOST_UNITS),
        )
        return tuple(word for (word,) in rows if word.removeprefix(number).isalpha())

    def _entry(self, word: str) -> Entry:
        rows = self._database.rows(
            "SELECT word, products, titles, kinds FROM words WHERE stem = ? ORDER BY products DESC, word",
            stem(phrase(word)),
        )
        if not rows:
            return Entry((), 0, 0, 0)
        forms, products, titles, kinds = zip(*rows, strict=True)
        return Entry(forms, max(products), sum(titles), sum(kinds))

    def _correct(self, word: str) -> str:
        """The word that was meant. Numbers, codes and real words are left alone."""
        if not word.isalpha() or word in lexicon.FILLER or word in self.forms(word) or self.synonyms(word):
            return word
        return self._speller.correct(word)

    @cached_property
    def _speller(self) -> Speller:
        return Speller(dict(self.commonest(50_000)))

    @cached_property
    def _brands(self) -> dict[str, str]:
        return {key: name for name in reversed(self._names["brand"]) if (key := "".join(words(name)))}


def _stems(text: str) -> str:
    return " ".join(map(stem, text.split()))
