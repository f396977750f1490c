"""One catalog's vectors, packed into a single file that loads at once."""

from collections import defaultdict
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from tools.arrays import NO_PRODUCTS, Numbers, Scores
from tools.catalog.catalog import Catalog
from tools.language.lexicon import FILLER, needs
from tools.language.words import stem
from tools.meaning.texts import MOST_PASSAGES, texts_of

PACK_VERSION = 3
_MOST_WORDS = 6000
_NEIGHBOURS = 6
_ROWS_AT_ONCE = 200
_SAMPLED_FOR_AVERAGE = 5000


def lay_out(catalog: Catalog) -> tuple[list[str], dict[str, NDArray[Any]]]:
    """The distinct texts that need a vector, and the arrays that say whose each is."""
    rows: defaultdict[str, int] = defaultdict(count().__next__)
    table = np.empty((catalog.size, 3 + MOST_PASSAGES), np.int32)
    for number, product in enumerate(catalog.products()):
        title, shelf, listing, passages = texts_of(product)
        padding = [title] * (MOST_PASSAGES - len(passages))
        table[number] = [rows[text] for text in (title, shelf, listing, *passages, *padding)]
    by_stem: dict[str, str] = {}
    for word, _ in catalog.vocabulary.commonest(2 * _MOST_WORDS):
        if word not in FILLER:
            by_stem.setdefault(stem(word), word)
    words = list(by_stem.values())[:_MOST_WORDS]
    layout = {
        "title": table[:, 0],
        "shelf": table[:, 1],
        "listing": table[:, 2],
        "passages": table[:, 3:],
        "words": np.array(words, str),
        "word_rows": np.array([rows[word] for word in words], np.int32),
        "needs": np.array([[rows[said[0]], rows[said[-1]]] for said, _ in needs()], np.int32),
    }
    return list(rows), layout


def nearest_rows(matrix: Scores, queries: Scores) -> Numbers:
    """For each query, the rows of `matrix` with the highest cosines."""
    count = min(_NEIGHBOURS, len(matrix))
    return np.argpartition(-(queries @ matrix.T), max(count - 1, 0), axis=1)[:, :count]


@dataclass(frozen=True, repr=False)
class Vectors:
    """`title`, `shelf`, `listing` and `passages` hold each product's row numbers in `rows`."""

    rows: Numbers
    title: Numbers
    shelf: Numbers
    listing: Numbers
    passages: Numbers
    words: NDArray[np.str_]
    word_rows: Numbers
    needs: Numbers
    """Two wordings for each line of english/needs.txt. A change there needs a new PACK_VERSION."""
    near_words: Numbers
    """For each word, the places of the nearest ones."""

    @classmethod
    def of(cls, rows: Numbers, layout: dict[str, NDArray[Any]]) -> Self:
        vectors = cls(rows, **layout, near_words=NO_PRODUCTS)
        batches = np.array_split(vectors.vocabulary, 12)
        return replace(
            vectors, near_words=np.concatenate([nearest_rows(vectors.vocabulary, b) for b in batches])
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(**arrays)

    def save(self, path: Path) -> None:
        partial = path.with_suffix(".partial")
        with partial.open("wb") as file:
            np.savez(file, **{field.name: getattr(self, field.name) for field in fields(self)})
        partial.replace(path)

    def similarity(self, rows: Numbers, queries: Scores) -> Scores:
        """Cosines, with one more axis than `rows`: the queries."""
        distinct, places = np.unique(rows, return_inverse=True)
        # In pieces that stay in the processor's cache once they are turned into floats.
        pieces = np.array_split(distinct, len(distinct) // _ROWS_AT_ONCE + 1)
        products = np.concatenate([self.rows[piece].astype(np.float32) @ queries.T for piece in pieces])
        cosines: Scores = products * self._scale[distinct, None]
        return cosines[places.reshape(rows.shape)]

    def unit(self, rows: Numbers) -> Scores:
        vectors: Scores = self.rows[rows] * self._scale[rows, None]
        return vectors

    @cached_property
    def products(self) -> Scores:
        """One vector a product, for searching the whole catalog."""
        vectors = self.unit(self.listing)
        vectors += self.unit(self.title)
        return vectors

    @cached_property
    def typicality(self) -> Scores:
        """How near each listing is to the average one. A typical listing is fairly near to any message."""
        sample = self.listing[:: len(self.listing) // _SAMPLED_FOR_AVERAGE + 1]
        return self.similarity(self.listing, self.unit(sample).mean(axis=0, keepdims=True))[:, 0]

    @cached_property
    def vocabulary(self) -> Scores:
        return self.unit(self.word_rows)

    @cached_property
    def _scale(self) -> Scores:
        scale: Scores = 1 / np.sqrt(np.einsum("ij,ij->i", self.rows, self.rows, dtype=np.float32))
        return scale
