"""Splitting text into words the way the FTS5 index does."""

import re
import threading
import unicodedata
from functools import lru_cache
from typing import NamedTuple

import Stemmer

_WORD = re.compile(r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*")
_ACCENTS = re.compile("(?<=[a-z])[\u0300-\u036f]+")
_ASCII_SEPARATORS = bytes(byte if chr(byte).isalnum() else 32 for byte in range(256))
_STEMMER = Stemmer.Stemmer("english", 0)
_STEMMER_LOCK = threading.Lock()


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
    return [Token(fold(found[0]), *found.span()) for found in _WORD.finditer(text)]


def phrase(text: str) -> str:
    """The form in which phrases are compared: "T-Shirt" becomes "t shirt"."""
    return " ".join(words(text))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    with _STEMMER_LOCK:  # The C stemmer keeps state between calls.
        return str(_STEMMER.stemWord(word))
