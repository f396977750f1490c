"""Fitting the parser's two classifiers, on model-written messages and on questions that people asked."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from evaluator.benchmarks import data_folder, open_dialogues
from evaluator.tables import FigureTable
from tools.language.lexicon import COLORS, FILLER, MATERIALS
from tools.language.words import Token, tokens
from tools.meaning.acts import ACT_WEIGHTS, act_features
from tools.meaning.classifier import CLASSIFIER_VERSION, Features
from tools.meaning.encoder import Encoder
from tools.meaning.stances import STANCE_WEIGHTS, stance_features

ACTS = Path(__file__).with_name("acts")
STANCES = Path(__file__).with_name("stances")

_MARK = re.compile(r"\{([*+~=-])([^{}]+)\}")
_SIGNS = {"*": "thing", "+": "wish", "-": "refused", "~": "dropped", "=": "mentioned"}
_NEGATIVE = re.compile(r"\b(?:no|not|nothing|without|but|never|hate|avoid)\b|n't|nt\b", re.IGNORECASE)
_LEAST_COUNT = 4
_GRAM_SCALE = 0.33
_STRENGTH = 5.0
_FOLDS = 4


class MarkedPhrase(NamedTuple):
    before: str
    after: str
    stance: str


def marked_phrases(line: str) -> Iterator[MarkedPhrase]:
    """Of a line such as "{-velvet} is a nightmare with {=cats}"."""
    for mark in _MARK.finditer(line):
        before, after = (_MARK.sub(r"\2", part) for part in (line[: mark.start()], line[mark.end() :]))
        yield MarkedPhrase(before, after, _SIGNS[mark[1]])


def labelled_messages() -> list[tuple[str, str]]:
    messages = [(line, path.stem) for path in sorted(ACTS.glob("*.txt")) for line in _lines(path)]
    # The odd lines are left for scoring the answers.
    questions = _lines(data_folder() / "judged" / "epqa-a.jsonl")[::2]
    messages += [(json.loads(line)["question"], "ask_product") for line in questions]
    messages += [(text, "refine") for text in _descriptions()[::2]]
    return messages + list(_acts_of_the_marked())


def _descriptions() -> list[str]:
    """They are most of what shoppers say, and must be known from refusals and changes of mind."""
    facts = (fact for each in open_dialogues() for session in each.sessions() for _, fact in session.facts)
    return [fact for fact in facts if not _NEGATIVE.search(fact)]


def labelled_phrases() -> Iterator[tuple[int, MarkedPhrase]]:
    """Each with the number of its group. Neighbouring lines may be one sentence with two stances."""
    chance = Random(0)
    for number, line in enumerate(_marked_lines()):
        yield from ((number // 2, phrase) for phrase in marked_phrases(line))
        # The parser asks about words that nobody would mark, too.
        unmarked = _telling_words(_MARK.sub(lambda mark: " " * len(mark[0]), line))
        if len(unmarked) > 2:
            word = chance.choice(unmarked)
            before, after = (_MARK.sub(r"\2", part) for part in (line[: word.start], line[word.end :]))
            yield number // 2, MarkedPhrase(before, after, "mentioned")
    for number, text in enumerate(_descriptions()):
        if found := [each for each in _telling_words(text) if each.word in COLORS or each.word in MATERIALS]:
            yield number, MarkedPhrase(text[: found[0].start], text[found[0].end :], "wish")


def _telling_words(text: str) -> list[Token]:
    return [token for token in tokens(text) if token.word not in FILLER]


def _acts_of_the_marked() -> Iterator[tuple[str, str]]:
    """A message that only refuses, or only wishes, is an example of that act too."""
    for line in _marked_lines()[::2]:
        stances = {phrase.stance for phrase in marked_phrases(line)} - {"mentioned"}
        if act := {"refused": "refuse", "wish": "refine"}.get(" ".join(stances)):
            yield _MARK.sub(r"\2", line), act


def fit_acts(encoder: Encoder, output: Path = ACT_WEIGHTS) -> FigureTable:
    texts, acts = zip(*labelled_messages(), strict=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        features = list(pool.map(lambda text: act_features(text, encoder), texts))
    return _fit("act", features, acts, range(len(acts)), encoder, output)


def fit_stances(encoder: Encoder, output: Path = STANCE_WEIGHTS) -> FigureTable:
    groups, phrases = zip(*labelled_phrases(), strict=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        features = list(pool.map(lambda each: stance_features(each.before, each.after, encoder), phrases))
    return _fit("stance", features, [phrase.stance for phrase in phrases], groups, encoder, output)


def _fit(
    name: str,
    features: list[Features],
    labels: Sequence[str],
    groups: Sequence[int],
    encoder: Encoder,
    output: Path,
) -> FigureTable:
    from scipy.sparse import hstack
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import precision_recall_fscore_support
    from sklearn.model_selection import PredefinedSplit, cross_val_predict
    from sklearn.preprocessing import MultiLabelBinarizer

    counts = Counter(gram for each in features for gram in each.grams)
    grams = {gram for gram, count in counts.items() if count >= _LEAST_COUNT}
    held = MultiLabelBinarizer(classes=sorted(grams), sparse_output=True)
    vectors = np.stack([each.vector for each in features])
    matrix = hstack(
        [vectors, _GRAM_SCALE * held.fit_transform(each.grams & grams for each in features)],
        "csr",
        np.float32,
    )
    learner = LogisticRegression(C=_STRENGTH, max_iter=300)
    guessed = cross_val_predict(learner, matrix, labels, cv=PredefinedSplit(np.array(groups) % _FOLDS))
    weights, width = learner.fit(matrix, labels).coef_.T, vectors.shape[1]
    np.savez_compressed(
        output,
        version=CLASSIFIER_VERSION,
        model=encoder.name,
        labels=learner.classes_,
        bias=learner.intercept_.astype(np.float32),
        of_vector=weights[:width].astype(np.float16),
        grams="\n".join(held.classes_),
        of_grams=(_GRAM_SCALE * weights[width:]).round(2).astype(np.float16),
    )
    precision, recall, _, examples = precision_recall_fscore_support(labels, guessed)
    return FigureTable(
        title=f"The classifier of {name}s, by itself",
        note=f"{_FOLDS}-fold cross-validation on its model-written training data.",
        columns=[name, "examples", "precision", "recall"],
        rows=[
            [str(label), int(count), f"{right:.2f}", f"{found:.2f}"]
            for label, count, right, found in zip(learner.classes_, examples, precision, recall, strict=True)
        ],
    )


def _marked_lines() -> list[str]:
    return [line for path in sorted(STANCES.glob("*.txt")) for line in _lines(path)]


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()
