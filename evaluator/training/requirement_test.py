"""Fitting the test of whether a listing bears out a described requirement."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from evaluator.cases.files import CaseFile
from evaluator.chatting import Shopclerk
from evaluator.tables import Cell, FigureTable
from evaluator.training.folds import fitted_without_each
from tools import thresholds
from tools.arrays import Mask, contains
from tools.search.kind_evidence.trial import Signs
from tools.search.requirement_classifier import REQUIREMENT_TEST, RequirementTest, chances_from
from tools.search.requirement_evidence import requirement_evidence

REQUIREMENTS = Path(__file__).with_name("requirements")

_LOOSENESS = 20
"""The inverse of the penalty on large weights."""
_VOICES = {"meaning": "with", "words": "without"}


class LabelledRequirement(BaseModel):
    kind: str
    requirement: str
    met_by: list[str]
    not_met_by: list[str]


@dataclass(frozen=True)
class Example:
    shop: str
    voice: str
    evidence: Signs
    labels: Mask


def examples_in(file: CaseFile) -> Iterator[Example]:
    """From the requirements that are labelled for the file's shop."""
    if not (path := REQUIREMENTS / f"{file.name}.jsonl").is_file():
        return
    labelled = [LabelledRequirement.model_validate_json(line) for line in path.read_bytes().splitlines()]
    shop = Shopclerk(file.catalog, file.shop)
    shop.chat(labelled[0].kind, None)
    search = shop.record.state["search"]
    for each in labelled:
        numbers = search.numbers_of(each.met_by + each.not_met_by)
        labels = contains(search.numbers_of(each.met_by), numbers)
        for voice, meaning in (("meaning", search.meaning), ("words", None)):
            evidence = requirement_evidence(search.catalog, meaning, each.kind, each.requirement, numbers)
            yield Example(file.name, voice, evidence, labels)


def fitted(examples: Sequence[Example]) -> dict[str, float]:
    from sklearn.linear_model import LogisticRegression

    names = list(examples[0].evidence)
    rows = np.concatenate([np.column_stack([each.evidence[name] for name in names]) for each in examples])
    # A kind with thirty products must not drown one with three.
    shares = np.concatenate([np.full(len(each.labels), len(each.labels) ** -0.5) for each in examples])
    model = LogisticRegression(C=_LOOSENESS, fit_intercept=False, max_iter=2000)
    model.fit(rows, np.concatenate([each.labels for each in examples]), shares)
    return dict(zip(names, model.coef_[0].round(3).tolist(), strict=True))


def fit_requirement_test(found: Sequence[Example], output: Path = REQUIREMENT_TEST) -> FigureTable:
    shops, weights = sorted({each.shop for each in found}), {}
    rows: list[list[Cell]] = []
    for voice, label in _VOICES.items():
        examples = [each for each in found if each.voice == voice]
        weights[voice] = fitted(examples)
        left_out = fitted_without_each(examples, lambda each: each.shop, fitted)
        rows.append([label, *_quality(examples, left_out)])
    origin = f"Fitted on {len(found) // len(_VOICES):,} model-labelled requirements in {len(shops)} shops."
    test = RequirementTest(origin=origin, **weights)
    output.write_text(test.model_dump_json(indent=1) + "\n", encoding="utf-8")
    return FigureTable(
        title="The test of requirements",
        note=f"{origin} Half of those that some listing meets share no key word with it. Each shop is scored "
        "by weights fitted without it. The figures are means over requirements. The last column is the share "
        "of those that no listing meets for which some product was passed all the same.",
        columns=["vectors", "precision", "recall", "false alarms"],
        rows=rows,
    )


def _quality(examples: Sequence[Example], weights: dict[str, dict[str, float]]) -> list[str]:
    called = [
        (chances_from(each.evidence, weights[each.shop]) >= thresholds.MEETS_THE_REQUIREMENT, each.labels)
        for each in examples
    ]
    met = [(said, labels) for said, labels in called if labels.any()]
    precision = np.mean([labels[said].mean() for said, labels in met if said.any()])
    recall = np.mean([said[labels].mean() for said, labels in met])
    false_alarms = np.mean([said.any() for said, labels in called if not labels.any()])
    return [f"{share:.3f}" for share in (precision, recall, false_alarms)]
