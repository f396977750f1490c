"""The keywords baseline, ranked by the meaning of the whole conversation plus a little BM25."""

import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from platformdirs import user_data_path

from evaluator.baselines.common import ChallengeRow, rows_in, text_of
from evaluator.baselines.keywords import Keywords
from tools.arrays import best
from tools.errors import UserError
from tools.meaning.encoder import Encoder
from tools.meaning.store import VectorStore

MODEL = "Xenova/all-MiniLM-L6-v2"
MODEL_FILE = "onnx/model_quantized.onnx"
BM25_WEIGHT = 0.25
BM25_DEPTH = 200
"""Only so many of the best word matches are added in, as in a search engine's hybrid query."""


class Hybrid(Keywords):
    def __init__(self, catalog_path: str | Path) -> None:
        super().__init__(catalog_path)
        try:
            self._encoder = Encoder(MODEL, MODEL_FILE)
        except Exception as error:  # The hub, the tokenizer and ONNX share no error class.
            raise UserError(f"The hybrid baseline needs the model {MODEL}: {error}") from error
        listings = {str(row["parent_asin"]): _listing(row) for row in rows_in(Path(catalog_path))}
        self._ids = list(listings)
        self._places = {product_id: place for place, product_id in enumerate(self._ids)}

        home = Path(os.environ.get("AGENT_HOME") or user_data_path("shopclerk", appauthor=False))
        store = VectorStore(home.expanduser() / "baselines" / "hybrid.sqlite")
        texts = list(listings.values())
        store.fill(texts, self._encoder.encode, None)
        self._vectors = store.read(texts).astype(np.float32)
        self._vectors /= np.linalg.norm(self._vectors, axis=1, keepdims=True)

    def rank(self, conversation: str, depth: int) -> Iterable[str]:
        scores = self._vectors @ self._encoder.vector(conversation)
        if matches := self._index.search(conversation, BM25_DEPTH):
            bm25 = np.array(list(matches.values()))
            scores[[self._places[product_id] for product_id in matches]] += BM25_WEIGHT * bm25 / bm25.max()
        top = best(scores, depth)
        return [self._ids[place] for place in top[np.lexsort((top, -scores[top]))]]


def _listing(row: ChallengeRow) -> str:
    categories = (row.get("categories") or [])[-2:]
    return ". ".join(map(text_of, [row.get("title"), categories, row.get("features")]))
