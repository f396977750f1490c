"""Fitting the classifier of acts, on model-written clauses and on questions that people asked."""

import json
import re
from collections import Counter
from pathlib import Path

import numpy as np

from evaluator.benchmarks import CustomerKind, all_benchmarks, data_folder
from evaluator.tables import FigureTable
from tools.meaning.acts import ACT_WEIGHTS, ACTS_VERSION, grams_of
from tools.meaning.encoder import Encoder

CLAUSES = Path(__file__).with_name("acts")

_LEAST_COUNT = 3
_GRAM_SCALE = 0.35
_STRENGTH = 12.0
_FOLDS = 5
_NEGATIVE = re.compile(r"\b(?:no|not|nothing|without|but|never|hate|avoid)\b|n't|nt\b", re.IGNORECASE)


def labelled_clauses() -> list[tuple[str, str]]:
    clauses = [
        (line, path.stem)
        for path in sorted(CLAUSES.glob("*.txt"))
        for line in path.read_text(encoding="utf-8").splitlines()
    ]
    # The odd lines are left for scoring the answers.
    questions = (data_folder() / "judged" / "epqa-a.jsonl").read_text(encoding="utf-8").splitlines()[::2]
    clauses += [(json.loads(line)["question"], "ask_product") for line in questions]
    # Descriptions are most of what shoppers say, and the classifier must know them from changes of mind.
    open_sets = [
        each for each in all_benchmarks().values() if each.voice is CustomerKind.FREE and not each.held_out
    ]
    facts = [fact for each in open_sets for session in each.sessions() for _, fact in session.facts]
    return clauses + [(fact, "refine") for fact in facts[::3] if not _NEGATIVE.search(fact)]


def fit_acts(encoder: Encoder, output: Path = ACT_WEIGHTS) -> FigureTable:
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import precision_recall_fscore_support
    from sklearn.model_selection import StratifiedKFold, cross_val_predict

    texts, labels = zip(*labelled_clauses(), strict=True)
    held = [grams_of(text) for text in texts]
    grams = sorted(
        gram for gram, count in Counter(g for own in held for g in own).items() if count >= _LEAST_COUNT
    )
    vectors = encoder.encode([text.lower() for text in texts])
    matrix = np.hstack(
        [vectors, _GRAM_SCALE * np.array([[gram in own for gram in grams] for own in held], np.float32)]
    )
    learner = LogisticRegression(C=_STRENGTH, max_iter=500)
    guessed = cross_val_predict(
        learner, matrix, labels, cv=StratifiedKFold(_FOLDS, shuffle=True, random_state=0)
    )
    learner.fit(matrix, labels)
    weights, width = learner.coef_.T, vectors.shape[1]
    np.savez_compressed(
        output,
        version=ACTS_VERSION,
        model=encoder.name,
        acts=learner.classes_,
        bias=learner.intercept_.astype(np.float32),
        of_vector=weights[:width].astype(np.float16),
        grams=grams,
        of_grams=(_GRAM_SCALE * weights[width:]).astype(np.float16),
    )
    precision, recall, _, counts = precision_recall_fscore_support(labels, guessed)
    return FigureTable(
        title="The classifier of acts, by itself",
        note=f"{_FOLDS}-fold cross-validation on its training clauses.",
        columns=["act", "clauses", "precision", "recall"],
        rows=[
            [str(act), int(count), f"{right:.2f}", f"{found:.2f}"]
            for act, count, right, found in zip(learner.classes_, counts, precision, recall, strict=True)
        ],
    )
