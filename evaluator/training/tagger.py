"""Fitting the parser's tagger, on model-written messages and on questions that people asked."""

import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.metrics import precision_recall_fscore_support

from evaluator.benchmarks import data_folder, open_dialogues
from evaluator.tables import FigureTable
from evaluator.training.fine_tuning import UNLABELLED, LabelledText, Schedule, fine_tuned
from tools.arrays import Scores
from tools.language.lexicon import COLORS, MATERIALS, needs
from tools.meaning.adapter import Adapter, TunedModel
from tools.meaning.encoder import Encoder
from tools.meaning.tagger import ACTS, TAGGER, TAGS, Stance, tagged_by, windows_of

_DATA = Path(__file__).parent

_MARK = re.compile(r"\{([*+~=-])([^{}]+)\}")
_SIGNS = {"*": "thing", "+": "wish", "-": "refused", "~": "dropped", "=": "mentioned"}
_NEGATIVE = re.compile(r"\b(?:no|not|nothing|without|but|never|hate|avoid)\b|n't|nt\b", re.IGNORECASE)
_PLAIN_ACTS = {"refused": "refuse", "wish": "refine"}
_SCHEDULE = Schedule(epochs=6, learning_rate=2e-3, tokens_a_batch=800)
_HELD_BACK = 14
"""One pair of lines in so many. Neighbouring lines may be one sentence with two stances."""
_NEEDS_APART = 5
_SWAPPED = 0.25
_UNPUNCTUATED = 0.15


class Line(NamedTuple):
    marked: str
    """Such as "{-velvet} is a nightmare with {=cats}"."""
    act: str | None
    is_fully_marked: bool

    @property
    def text(self) -> str:
        return _MARK.sub(r"\2", self.marked)

    def phrases(self) -> Iterator[tuple[int, int, str]]:
        """Where each marked phrase is in `text`, and its stance."""
        for count, mark in enumerate(_MARK.finditer(self.marked)):
            start = mark.start() - 3 * count
            yield start, start + len(mark[2]), _SIGNS[mark[1]]


def labelled_lines() -> Iterator[Line]:
    for path in sorted(_DATA.glob("acts/*.txt")):
        yield from (Line(line, path.stem, False) for line in _lines(path))
    for path in sorted(_DATA.glob("stances/*.txt")):
        yield from (Line(line, _act_by_marks(line), True) for line in _lines(path))
    for path in sorted(_DATA.glob("messages/*.tsv")):
        yield from (Line(line, act, True) for act, line in (each.split("\t") for each in _lines(path)))
    yield from (Line(wordings[0], "search", False) for wordings, _ in needs()[::_NEEDS_APART])
    # The odd lines are left for scoring the answers.
    for line in _lines(data_folder() / "judged" / "epqa-a.jsonl")[::2]:
        yield Line(json.loads(line)["question"], "ask_product", False)
    # Descriptions are most of what shoppers say, and must be known from refusals and changes of mind.
    facts = (fact for each in open_dialogues() for session in each.sessions() for _, fact in session.facts)
    for fact in [fact for fact in facts if not _NEGATIVE.search(fact)][::2]:
        yield Line(re.sub(r"\w+", _marked_if_a_value, fact), "refine", False)


def _act_by_marks(line: str) -> str | None:
    """A message that only refuses, or only wishes, is an example of that act too."""
    return _PLAIN_ACTS.get(" ".join({_SIGNS[sign] for sign, _ in _MARK.findall(line)} - {"mentioned"}))


def _marked_if_a_value(word: re.Match[str]) -> str:
    return f"{{+{word[0]}}}" if word[0] in COLORS or word[0] in MATERIALS else word[0]


def _varied(line: Line, values: list[str], things: list[str], chance: Random) -> Line:
    """With other phrases in its marks, so that what is learned is the sentence, and holds in any trade."""

    def swapped(mark: re.Match[str]) -> str:
        if mark[1] in "=~" or chance.random() > _SWAPPED:
            return mark[0]
        return f"{{{mark[1]}{chance.choice(things if mark[1] == '*' else values)}}}"

    marked = _MARK.sub(swapped, line.marked)
    if chance.random() < _UNPUNCTUATED:
        marked = re.sub(r"[,.?!;](?!\d)|['’]", "", marked)
    return line._replace(marked=marked)


def _example(line: Line, encoder: Encoder) -> LabelledText:
    window, phrases = next(windows_of(line.text, encoder)), list(line.phrases())
    labels = [UNLABELLED] * len(window.tokens)
    for place, (start, _) in zip(window.first_tokens, window.spans, strict=True):
        tag = next((tag for low, high, tag in phrases if low <= start < high), None)
        if tag or line.is_fully_marked:
            labels[place] = TAGS.index(tag or "none")
    return LabelledText(window.tokens, [], ACTS.index(line.act) if line.act else UNLABELLED, labels)


def fit_tagger(
    encoder: Encoder, lines: Sequence[Line], output: Path = TAGGER, schedule: Schedule = _SCHEDULE
) -> list[FigureTable]:
    held_back = [line for number, line in enumerate(lines) if number // 2 % _HELD_BACK == 0]
    training = [line for number, line in enumerate(lines) if number // 2 % _HELD_BACK]
    marks = [mark for line in training for mark in _MARK.findall(line.marked)]
    values, things = ([phrase for sign, phrase in marks if sign == wanted] for wanted in "-*")

    def draw(chance: Random) -> list[LabelledText]:
        return [_example(_varied(line, values, things, chance), encoder) for line in training]

    adapter = fine_tuned(encoder, {"text": len(ACTS), "token": len(TAGS)}, draw, schedule)
    _calibrate(adapter, encoder, held_back)
    adapter.save(output)
    return tagger_quality(TunedModel(encoder, Adapter.load(output)), encoder, held_back)


def _calibrate(adapter: Adapter, encoder: Encoder, lines: list[Line]) -> None:
    """Fine-tuning leaves a model too sure of itself, so each head's scores are scaled down to fit."""
    model, examples = TunedModel(encoder, adapter), [_example(line, encoder) for line in lines]
    vectors = [model.by_token(each.first) for each in examples]
    heads = {
        "text": (np.stack([each.mean(axis=0) for each in vectors]), [each.text for each in examples]),
        "token": (np.concatenate(vectors), [label for each in examples for label in each.tokens]),
    }
    for head, (rows, labels) in heads.items():
        is_labelled = np.array(labels) != UNLABELLED
        scale = _best_scale(model.scores(head, rows[is_labelled]), np.array(labels)[is_labelled].tolist())
        adapter.arrays[f"{head}.weight"] *= scale
        adapter.arrays[f"{head}.bias"] *= scale


def _best_scale(scores: Scores, labels: list[int]) -> float:
    def surprise(scale: float) -> float:
        return float(-log_softmax(scale * scores, axis=1)[np.arange(len(labels)), labels].sum())

    return float(minimize_scalar(surprise, bounds=(0.2, 1)).x)


def tagger_quality(model: TunedModel, encoder: Encoder, lines: list[Line]) -> list[FigureTable]:
    read = [(line, tagged_by(model, line.text, encoder)) for line in lines]
    acts = [(line.act, max(ACTS, key=tagging.acts.__getitem__)) for line, tagging in read if line.act]
    stances = [
        (stance, Stance._fields[int(np.argmax(tagging.stance(start, end)))])
        for line, tagging in read
        for start, end, stance in line.phrases()
    ]
    return [_table("act", acts), _table("stance", stances)]


def _table(name: str, pairs: Sequence[tuple[str, str]]) -> FigureTable:
    labels = sorted({label for label, _ in pairs})
    precision, recall, _, examples = precision_recall_fscore_support(
        *zip(*pairs, strict=True), labels=labels, zero_division=0
    )
    return FigureTable(
        title=f"The tagger's {name}s, by themselves",
        note=f"On the one line in {_HELD_BACK} of its model-written data that it was not fitted on.",
        columns=[name, "examples", "precision", "recall"],
        rows=[
            [label, int(count), f"{right:.2f}", f"{found:.2f}"]
            for label, count, right, found in zip(labels, examples, precision, recall, strict=True)
        ],
    )


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()
