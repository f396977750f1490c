"""Splitting text into words the way the FTS5 index does."""

import re
import threading
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import Stemmer

_WORD = re.compile(r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*")
# The accent comes before the look back at its letter, which makes the search ten times faster.
_ACCENTS = re.compile("[\u0300-\u036f](?<=[a-z].)[\u0300-\u036f]*")
_ASCII_SEPARATORS = bytes(byte if chr(byte).isalnum() else 32 for byte in range(256))
_STEMMER = Stemmer.Stemmer("english", 0)
_STEMMER_LOCK = threading.Lock()
# "Ie" and "y" share a form, since "hoodies" and "batteries" do not tell which they end in.
_PLURAL_ENDINGS = (
    ("ies", "y"), ("ie", "y"), ("lves", "lf"), ("rves", "rf"), ("aves", "af"), ("ives", "ife"),
    ("ive", "ife"), ("ave", "af"), ("lve", "lf"), ("rve", "rf"), ("sses", "ss"), ("ches", "ch"),
    ("che", "ch"), ("shes", "sh"), ("xes", "x"), ("toes", "to"), ("goes", "go"), ("nses", "ns"), ("s", ""),
)  # fmt: skip
_IRREGULAR = {"mice": "mouse", "feet": "foot", "teeth": "tooth"}
_SAME_IN_THE_PLURAL = frozenset({"glasses", "shorts", "tights", "lens", "flats"})


class Token(NamedTuple):
    word: str
    start: int
    end: int


def fold(text: str) -> str:
    """Lower case, and no accents on Latin letters. FTS5 leaves those of other scripts, so we do too."""
    if text.isascii():
        return text.lower()
    decomposed = unicodedata.normalize("NFD", text.lower().replace("ς", "σ"))
    return unicodedata.normalize("NFC", _ACCENTS.sub("", decomposed))


def words(text: str) -> list[str]:
    if text.isascii():  # Several times faster than the pattern, and indexing is mostly this.
        return text.lower().encode().translate(_ASCII_SEPARATORS).decode().split()
    return _WORD.findall(fold(text))


def tokens(text: str) -> list[Token]:
    """The words, each with its place in `text`."""
    return list(_tokens(text))


@lru_cache(maxsize=16)
def _tokens(text: str) -> tuple[Token, ...]:
    return tuple(Token(fold(found[0]), *found.span()) for found in _WORD.finditer(text))


def phrase(text: str) -> str:
    """The form in which phrases are compared: "T-Shirt" becomes "t shirt"."""
    return " ".join(words(text))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    with _STEMMER_LOCK:  # The C stemmer keeps state between calls.
        return str(_STEMMER.stemWord(word))


@lru_cache(maxsize=50_000)
def singular(word: str) -> str:
    """A key that a noun's singular and plural share. A stem would not do: it takes bedding for a bed."""
    if word in _SAME_IN_THE_PLURAL or len(word) < 4 or (word.endswith(("ss", "us", "is")) and word != "skis"):
        return _IRREGULAR.get(word, word)
    for ending, instead in _PLURAL_ENDINGS:
        if word.endswith(ending) and (word[1:] != "ies" or ending == "s"):  # "Pies" must meet "pie".
            return word.removesuffix(ending) + instead
    return _IRREGULAR.get(word, word)
