"""Fitting the cross-encoder that rechecks a kind's products, and its blend with the test of kinds."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from random import Random
from typing import NamedTuple
from zlib import crc32

import numpy as np
from pydantic import BaseModel
from sklearn.linear_model import LogisticRegression

from evaluator.cases.files import CaseFile
from evaluator.tables import Cell, FigureTable
from evaluator.training.fine_tuning import LabelledText, Schedule, fine_tuned
from evaluator.training.labelled_kinds import LabelledKind
from tools import thresholds
from tools.arrays import Mask, Scores, contains
from tools.meaning.adapter import Adapter, TunedModel
from tools.meaning.encoder import Encoder
from tools.search.kind_classifier import kind_called
from tools.search.kind_recheck import CROSS_ENCODER, listing_tokens, opinions, worth_reading
from tools.search.search import Search

_PRODUCTS = Path(__file__).with_name("products")

_SCHEDULE = Schedule(epochs=3, learning_rate=1e-3, tokens_a_batch=1600)
"""With twice the rate and half the batch, it collapses into giving every pair one score."""
_HELD_BACK = 3
"""One shop in so many, of those with no labelled products."""
_NEAR = 0.01
_HARD = (0.05, 0.9)
"""Above this, a product that a case does not count as good has mostly failed some other wish."""
_DRAWN = (3, 2, 1)
"""For each name and epoch: products that are the kind, hard ones that are not, and easy ones."""


class LabelledProduct(BaseModel):
    id: str
    is_a: list[str]
    is_not: list[str]


class Candidates(NamedTuple):
    """The products that the test of kinds weighed for one name. Texts are tokens."""

    shop: str
    name: list[int]
    listings: list[list[int]]
    chances: Scores
    is_judged: Mask
    labels: Mask


def candidates_of(labelled: LabelledKind) -> Candidates:
    catalog, meaning = labelled.search.catalog, labelled.search.meaning
    assert meaning
    kind = kind_called(catalog, labelled.name, meaning)
    kept = (kind.chances >= _NEAR) | contains(labelled.good, kind.numbers)
    numbers = kind.numbers[kept]
    return Candidates(
        labelled.shop,
        meaning.encoder.tokens(labelled.name),
        [listing_tokens(catalog.at(int(number)), meaning.encoder) for number in numbers],
        kind.chances[kept],
        contains(labelled.judged, numbers),
        contains(labelled.good, numbers),
    )


def pairs_in(file: CaseFile, search: Search) -> Iterator[LabelledText]:
    """From the products that are labelled for the file's shop."""
    path = _PRODUCTS / f"{file.name}.jsonl"
    for line in path.read_bytes().splitlines() if path.is_file() else ():
        each = LabelledProduct.model_validate_json(line)
        product = search.catalog.product(each.id)
        assert product and search.meaning
        encoder = search.meaning.encoder
        listing = listing_tokens(product, encoder)
        for label, names in enumerate((each.is_not, each.is_a)):
            yield from (LabelledText(encoder.tokens(name), listing, label, []) for name in names)


def _drawn(found: Candidates, chance: Random) -> Iterator[LabelledText]:
    is_wrong, (low, high) = found.is_judged & ~found.labels, _HARD
    is_hard = (found.chances > low) & (found.chances < high)
    groups = (found.labels, is_wrong & is_hard, is_wrong & (found.chances <= low))
    for group, most in zip(groups, _DRAWN, strict=True):
        for place in chance.sample(np.flatnonzero(group).tolist(), min(most, group.sum())):
            yield LabelledText(found.name, found.listings[place], int(found.labels[place]), [])


def fit_cross_encoder(
    encoder: Encoder,
    found: Sequence[Candidates],
    pairs: dict[str, list[LabelledText]],
    output: Path = CROSS_ENCODER,
    schedule: Schedule = _SCHEDULE,
) -> FigureTable:
    """`pairs` are by shop. The blend is fitted on shops that the cross-encoder has not seen."""
    shops = {each.shop for each in found if not pairs.get(each.shop)}
    held_back = {shop for shop in shops if crc32(shop.encode()) % _HELD_BACK == 0}

    def draw(chance: Random) -> list[LabelledText]:
        named = (_drawn(each, chance) for each in found if each.shop not in held_back)
        return list(chain(*pairs.values(), *named))

    adapter = fine_tuned(encoder, {"text": 2}, draw, schedule)
    adapter.save(output)
    return fit_blend(encoder, [each for each in found if each.shop in held_back], output)


def fit_blend(encoder: Encoder, found: Sequence[Candidates], path: Path) -> FigureTable:
    """Adds the weights that join the two opinions to the adapter at `path`."""
    adapter = Adapter.load(path)
    model = TunedModel(encoder, adapter)
    read = [(each, places) for each in found if each.is_judged[places := worth_reading(each.chances)].any()]
    rows = [
        opinions(model, each.name, [each.listings[place] for place in places], each.chances[places])
        for each, places in read
    ]
    # A name with sixteen products must not drown one with three.
    shares = [each.is_judged[places] * each.is_judged[places].sum() ** -0.7 for each, places in read]
    labels = [each.labels[places] for each, places in read]
    blend = LogisticRegression(C=10).fit(np.concatenate(rows), np.concatenate(labels), np.concatenate(shares))
    adapter.arrays.update({"blend.weight": blend.coef_[0], "blend.bias": blend.intercept_})
    adapter.save(path)
    rechecked = []
    for (each, places), opinion in zip(read, rows, strict=True):
        chances = each.chances.copy()
        chances[places] = blend.predict_proba(opinion)[:, 1]
        rechecked.append(each._replace(chances=chances))
    return FigureTable(
        title="The recheck of kinds",
        note=f"On {len(read):,} model-labelled names in {len({each.shop for each in found})} shops that the "
        "cross-encoder never saw. The test of kinds and the blend's four weights were fitted on them. A name "
        "is right if it gets no wrong product, and three of the right ones or all. Up to ten count for each.",
        columns=["", "names right", "wrong products", "products missed"],
        rows=[["the test alone", *_quality([each for each, _ in read])], ["rechecked", *_quality(rechecked)]],
    )


def _quality(found: list[Candidates]) -> list[Cell]:
    counts = []
    for each in found:
        passed, labels = each.chances[each.is_judged] >= thresholds.IS_THE_KIND, each.labels[each.is_judged]
        counts.append([(passed & labels).sum(), (passed & ~labels).sum(), (~passed & labels).sum()])
    right, wrong, missed = np.array(counts).T
    is_right = (wrong == 0) & ((missed == 0) | (right >= 3))
    return [f"{is_right.mean():.3f}", int(wrong.clip(max=10).sum()), int(missed.clip(max=10).sum())]
