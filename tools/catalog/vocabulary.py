"""The words, brands and codes that this shop uses."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from tools.catalog.database import Database
from tools.catalog.shop import Shop
from tools.language import lexicon
from tools.language.dictionary import is_english
from tools.language.spelling import Speller
from tools.language.units import ASPECTS
from tools.language.words import phrase, singular, stem, words

_SHORTEST_CODE = 4
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ß": "ss", "æ": "ae", "œ": "oe", "đ": "d", "ð": "d", "ł": "l", "þ": "th"}
)
_SHORTEST_STEM = 5
_MOST_BRANDS_SHORTENED = 300
_LONGEST_WORD = 20
_MOST_UNITS = 12


class WordCounts(NamedTuple):
    """All forms of one word. `products` is a lower bound; the other counts are sums over the forms."""

    forms: tuple[str, ...]
    products: int
    titles: int
    kinds: int


def code_of(text: str) -> str:
    """The form in which SKUs are compared, or nothing if `text` is too plain to be one."""
    code = "".join(words(text))
    is_coded = not code.isalpha() or not text.isalpha()
    is_long_enough = len(code) + (code[:1].isalpha() and code[-1:].isdigit()) >= _SHORTEST_CODE  # "J18".
    return code if is_long_enough and is_coded else ""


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
        self.ending_in = lru_cache(maxsize=256)(self._ending_in)
        self.derived = lru_cache(maxsize=4096)(self._derived)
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

    def has_code(self, text: str) -> bool:
        return bool(self.coded(text))

    def coded(self, text: str) -> list[int]:
        """The products whose id, SKU or barcode this is."""
        code = code_of(text)
        if not code:
            return []
        # Spreadsheets drop the zeros in front of a number, and a stem stands for its whole family.
        rows = self._database.rows(
            "SELECT number FROM codes WHERE code IN (?, ?) LIMIT 50", code, code.lstrip("0")
        )
        if not rows and len(code) >= _SHORTEST_STEM and not code.isdigit() and not code.isalpha():
            query = "SELECT DISTINCT number FROM codes WHERE code > ? AND code < ? LIMIT 50"
            rows = self._database.rows(query, f"{code}9~", f"{code}~")
        return [number for (number,) in rows]

    def _ending_in(self, ending: str) -> tuple[str, ...]:
        """The shop's longer words that end so: "methylparaben", "x4700"."""
        query = "SELECT word FROM words WHERE word LIKE ? OR word LIKE ? ORDER BY products DESC LIMIT 20"
        rows = self._database.rows(query, f"_%{ending}", f"_%{ending}s")
        return tuple(word for (word,) in rows if not (ending.isdigit() and word[-len(ending) - 1].isdigit()))

    def _derived(self, text: str) -> tuple[str, ...]:
        """Forms that the stemmer does not join: "hoodie" for "hood", "wooden" for "wood"."""
        longer = (singular(text) + ending for ending in ("ie", "y", "en")) if text.isalpha() else ()
        return (*(word for word in longer if word in self.forms(word)), *self.compounds(text))

    def compounds(self, text: str) -> tuple[str, ...]:
        """The same letters as one word or as two, where the shop writes them so: "highchair", "gore tex"."""
        if " " in text:
            joined = text.replace(" ", "")
            return (joined,) if self.count(joined) and not joined.isdigit() else ()  # "3/4" is not 34.
        splits = ((text[:cut], text[cut:]) for cut in range(3, min(len(text), _LONGEST_WORD) - 2))
        return tuple(
            f"{one} {other}" for one, other in splits if one in self.forms(one) and self.count(other)
        )

    def figures_before(self, letters: str) -> list[int]:
        """In ascending order, those that listings join to these letters: the 2700 of "2700K"."""
        query = "SELECT word FROM words WHERE word >= '0' AND word < ':' AND word GLOB ?"
        figures = (word.removesuffix(letters) for (word,) in self._database.rows(query, f"*[0-9]{letters}"))
        return sorted({int(each) for each in figures if each.isdecimal() and len(each) < _LONGEST_WORD})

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

    def _entry(self, word: str) -> WordCounts:
        rows = self._database.rows(
            "SELECT word, products, titles, kinds FROM words WHERE stem = ? ORDER BY products DESC, word",
            stem(phrase(word)),
        )
        if word.endswith("ed") and word[:-2] in ASPECTS:  # Whatever has a weight is not "weighted".
            rows = [row for row in rows if row[0] == word]
        elif word.endswith("able"):  # Nor is all that mentions a dishwasher "dishwashable".
            rows = [row for row in rows if not row[0].endswith(("er", "ers"))]
        if not rows:
            return WordCounts((), 0, 0, 0)
        forms, products, titles, kinds = zip(*rows, strict=True)
        return WordCounts(forms, max(products), sum(titles), sum(kinds))

    def look_alikes(self, word: str) -> list[str]:
        """What a real word that no listing has may be a slip for: "googles" in a ski shop."""
        return self._speller.near(word) if word.isalpha() and len(word) > 5 and not self.count(word) else []

    def sound_alikes(self, word: str) -> list[str]:
        """What it may be a misspelling of, if the words beside it bear that out: "matt" for "mat"."""
        is_in_doubt = word.isalpha() and len(word) > 3 and len(set(word)) > 1 and not self.title_count(word)
        return self._speller.sounding_like(word) if is_in_doubt else []

    def _correct(self, word: str) -> str:
        """The word that was meant. Numbers, codes and real words are left alone."""
        if not word.isalpha() or word in lexicon.FILLER or word in self.forms(word) or self.synonyms(word):
            return word
        if len(set(word)) == 1:  # An AAAA battery is no AAA.
            return word
        return self._plainly_spelt.get(word) or self._speller.correct(word)

    @cached_property
    def _plainly_spelt(self) -> dict[str, str]:
        """Words by how they are typed without the letters that no accent can be taken off: ø, ß, æ."""
        rows = self._database.rows("SELECT word FROM words WHERE word GLOB '*[øßæœđðłþ]*' ORDER BY products")
        return {word.translate(_PLAIN_LETTERS): word for (word,) in rows}

    @cached_property
    def _speller(self) -> Speller:
        return Speller(dict(self.commonest(50_000)))

    @cached_property
    def _brands(self) -> dict[str, str]:
        """By the whole name, and by a coined first word: "kiehls" for Kiehl's Since 1851."""
        names = list(reversed(self._names["brand"]))
        firsts = {"".join(words(name.partition(" ")[0])): name for name in names}
        coined = (
            {
                key: name
                for key, name in firsts.items()
                if len(key) > 3 and key.isalpha() and not is_english(key)
            }
            if len(names) < _MOST_BRANDS_SHORTENED
            else {}
        )
        return coined | {key: name for name in names if (key := "".join(words(name)))}


def _stems(text: str) -> str:
    return " ".join(map(stem, text.split()))
