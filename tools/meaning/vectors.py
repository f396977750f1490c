"""One catalog's vectors, and the search of them."""

from collections import defaultdict
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tools.arrays import Mask, Numbers, Scores, best, union
from tools.catalog.catalog import Catalog
from tools.language.lexicon import FILLER
from tools.language.words import stem
from tools.meaning.pack import Arrays, map_arrays, save_arrays
from tools.meaning.texts import MOST_PASSAGES, texts_of

PACK_VERSION = 7
_MOST_WORDS = 6000
_NEIGHBOURS = 6
_ROWS_AT_ONCE = 200
_SAMPLED_FOR_AVERAGE = 5000
_SCANNED_UP_TO = 60_000
"""Products. A larger catalog is searched through a shortlist."""
_SHORTLIST = 10_000


def lay_out(catalog: Catalog, *, titles_only: bool = False) -> tuple[list[str], Arrays]:
    """The distinct texts that need a vector, and the arrays that say whose each is.

    With `titles_only`, each title stands in for its listing and its passages.
    """
    rows: defaultdict[str, int] = defaultdict(count().__next__)
    table = np.empty((catalog.size, 3 + MOST_PASSAGES), np.int32)
    for number, product in enumerate(catalog.products()):
        title, shelf, listing, passages = texts_of(product)
        own = [title, shelf] if titles_only else [title, shelf, listing, *passages]
        table[number] = [rows[text] for text in own] + [rows[title]] * (table.shape[1] - len(own))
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
    near_words: Numbers
    """For each word, the places of the nearest ones."""
    scale: Scores
    """One over each row's length."""
    products: Scores
    """One vector a product, for searching the whole catalog."""
    typicality: Scores
    """How near each listing is to the average one. A typical listing is fairly near to any message."""
    signs: Numbers
    """The binary quantization of `products`, with a column for each product."""

    @classmethod
    def of(cls, rows: Numbers, layout: Arrays) -> Self:
        scale = 1 / np.sqrt(np.einsum("ij,ij->i", rows, rows, dtype=np.float32))

        def unit(places: Numbers) -> Scores:
            vectors: Scores = rows[places] * scale[places, None]
            return vectors

        vocabulary, products = unit(layout["word_rows"]), unit(layout["listing"])
        typicality = products @ products[:: len(products) // _SAMPLED_FOR_AVERAGE + 1].mean(axis=0)
        products += unit(layout["title"])
        near_words = np.concatenate(
            [nearest_rows(vocabulary, some) for some in np.array_split(vocabulary, 12)]
        )
        signs = _as_bits(products > products.mean(axis=0)).T
        return cls(
            rows,
            **layout,
            near_words=near_words,
            scale=scale,
            products=products,
            typicality=typicality,
            signs=signs,
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**map_arrays(path))

    def save(self, path: Path) -> None:
        save_arrays(path, {field.name: getattr(self, field.name) for field in fields(self)})

    def nearest(self, query: Scores, count: int, fitting: Mask | None = None, more: int = 0) -> Numbers:
        """The `count` nearest products, with the `more` nearest of those that fit. In ascending order."""
        numbers: Numbers
        if len(self.products) <= _SCANNED_UP_TO:
            numbers, cosines = np.arange(len(self.products)), self.products @ query
        else:
            numbers = self._shortlist(query, fitting)
            pieces = np.array_split(numbers, len(numbers) // _ROWS_AT_ONCE + 1)
            cosines = np.concatenate([self.products[piece] @ query for piece in pieces])
        places = best(cosines, count)
        if fitting is not None:
            places = union(places, best(cosines - 9 * ~fitting[numbers], more))
        return union(numbers[places])

    def _shortlist(self, query: Scores, fitting: Mask | None) -> Numbers:
        """The nearest by Hamming distance, which reads a thirty-second of what the exact scan does."""
        distances = np.zeros(len(self.products), np.int32)
        for signs, own in zip(self.signs, _as_bits(query > 0), strict=True):
            distances += np.bitwise_count(signs ^ own)
        nearest = best(-distances, _SHORTLIST)
        if fitting is None or fitting.all():
            return union(nearest)
        allowed = np.flatnonzero(fitting)
        return union(nearest, allowed[best(-distances[allowed], _SHORTLIST)])

    def similarity(self, rows: Numbers, queries: Scores) -> Scores:
        """Cosines, with one more axis than `rows`: the queries."""
        distinct, places = np.unique(rows, return_inverse=True)
        # In pieces that stay in the processor's cache once they are turned into floats.
        pieces = np.array_split(distinct, len(distinct) // _ROWS_AT_ONCE + 1)
        products = np.concatenate([self.rows[piece].astype(np.float32) @ queries.T for piece in pieces])
        cosines: Scores = products * self.scale[distinct, None]
        return cosines[places.reshape(rows.shape)]

    def unit(self, rows: Numbers) -> Scores:
        vectors: Scores = self.rows[rows] * self.scale[rows, None]
        return vectors

    @cached_property
    def centre(self) -> Scores:
        """The direction of the average product."""
        mean = self.products[:: len(self.products) // _SAMPLED_FOR_AVERAGE + 1].mean(axis=0)
        centre: Scores = mean / np.linalg.norm(mean)
        return centre

    @cached_property
    def vocabulary(self) -> Scores:
        return self.unit(self.word_rows)


def _as_bits(signs: Mask) -> Numbers:
    """The last axis as 64-bit words."""
    padding = [(0, 0)] * (signs.ndim - 1) + [(0, -signs.shape[-1] % 64)]
    return np.packbits(np.pad(signs, padding), axis=-1).view(np.uint64)
