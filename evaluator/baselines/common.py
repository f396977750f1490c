"""What the baselines share: catalog rows, a response, and the organizer's word index."""

import gzip
import json
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from evaluator.catalog import products_in

ChallengeRow = dict[str, Any]

FIELD_WEIGHTS = {"title": 6, "categories": 4, "features": 2.5, "details": 2.5, "store": 1.5, "description": 1}
MAX_TERMS = 40
_WORD = re.compile(r"[a-z0-9]{2,}")
_STOP_WORDS = frozenset(
    {
        "a", "an", "and", "are", "as", "at", "be", "but", "by", "for", "from", "i", "in", "is", "it",
        "looking", "me", "my", "of", "on", "or", "please", "some", "that", "the", "this", "to", "want",
        "with", "would", "you",
    }
)  # fmt: skip


def rows_in(catalog: Path) -> Iterator[ChallengeRow]:
    """The challenge's own format is read directly, so that no baseline's load time includes our readers."""
    rows = _challenge_rows(catalog) if catalog.name.endswith((".jsonl", ".jsonl.gz")) else iter(())
    if first := next(rows, None):
        yield first
        yield from rows
    else:
        yield from (product.as_row() for product in products_in(catalog))


def _challenge_rows(catalog: Path) -> Iterator[ChallengeRow]:
    with (gzip.open if catalog.suffix == ".gz" else open)(catalog, "rb") as lines:
        for line in lines:
            # A broken row is in no session, and `shopclerk index` is the place that reports it.
            with suppress(ValueError):
                if isinstance(row := json.loads(line), dict) and "parent_asin" in row:
                    yield row


def text_of(field: Any) -> str:
    if isinstance(field, dict):
        return " ".join(f"{key} {value}" for key, value in field.items())
    if isinstance(field, list):
        return " ".join(map(str, field))
    return "" if field is None else str(field)


def response(product_ids: Iterable[str], ask: str | None) -> dict[str, Any]:
    return {
        "message": "What else matters to you?" if ask else "Here are the closest matches.",
        "ask_attribute": ask,
        "recommendations": [{"parent_asin": product_id} for product_id in product_ids],
        "usage": {"prompt_tokens": 0, "completion_tokens": 0},
    }


class WordIndex:
    """FTS5 in memory, built anew by each process."""

    def __init__(self, rows: Iterable[ChallengeRow], tokenizer: str) -> None:
        self._database = sqlite3.connect(":memory:")
        self._database.execute(
            f"CREATE VIRTUAL TABLE products USING fts5(id UNINDEXED, {', '.join(FIELD_WEIGHTS)}, "
            f"tokenize='{tokenizer}')"
        )
        with self._database:
            self._database.executemany(
                f"INSERT INTO products VALUES (?{', ?' * len(FIELD_WEIGHTS)})",
                ((str(row["parent_asin"]), *(text_of(row.get(f)) for f in FIELD_WEIGHTS)) for row in rows),
            )

    def search(self, text: str, limit: int) -> dict[str, float]:
        """BM25 by product id, best first, for any of the text's words."""
        words = dict.fromkeys(word for word in _WORD.findall(text.lower()) if word not in _STOP_WORDS)
        if not words:
            return {}
        query = " OR ".join(f'"{word}"' for word in list(words)[:MAX_TERMS])
        weights = ", ".join(map(str, FIELD_WEIGHTS.values()))
        found = self._database.execute(
            f"SELECT id, bm25(products, 0, {weights}) AS score FROM products WHERE products MATCH ? "
            "ORDER BY score LIMIT ?",
            (query, limit),
        )
        return {product_id: -score for product_id, score in found}


# As named in release 0.1.
Row = ChallengeRow
