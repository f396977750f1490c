"""Smaller and larger catalogs made from one, in which the same sessions can be played."""

import gzip
import json
import random
from collections.abc import Collection, Iterator
from pathlib import Path

from evaluator.baselines.common import ChallengeRow, rows_in

# Each group comes from another product, so that a new row is no product's twin.
_SPLICED = (("title", "store"), ("features",), ("details",), ("description",), ("price",))


def resized(catalog: Path, size: int, targets: Collection[str], folder: Path) -> Path:
    path = folder / f"{catalog.name.split('.')[0]}-as-{size}.jsonl.gz"
    if not path.exists():
        partial = path.with_suffix(".partial")
        with gzip.open(partial, "wt", encoding="utf-8", compresslevel=1) as file:
            file.writelines(json.dumps(row) + "\n" for row in _rows(list(rows_in(catalog)), size, targets))
        partial.replace(path)
    return path


def _rows(rows: list[ChallengeRow], size: int, targets: Collection[str]) -> Iterator[ChallengeRow]:
    """Shelves grow with the catalog, which is the harder case: no new shelf takes part of the load."""
    chance = random.Random(0)
    chance.shuffle(rows)
    yield from sorted(rows, key=lambda row: row["parent_asin"] not in targets)[:size]
    for number in range(len(rows), size):
        row = {**chance.choice(rows), "parent_asin": f"SPLICED{number}"}
        for fields in _SPLICED:
            donor = chance.choice(rows)
            row.update({field: donor.get(field) for field in fields})
        yield row
