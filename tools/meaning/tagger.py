"""What a message does (its act), and what the shopper makes of each of its words (their stance)."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tools import thresholds
from tools.arrays import Numbers, Scores, softmax
from tools.meaning.adapter import TunedModel, tuned_model
from tools.meaning.encoder import MOST_TOKENS, Encoder

TAGGER = Path(__file__).with_name("tagger.npz")

ACTS = (
    "advice", "ask_page", "ask_product", "ask_range", "ask_shop", "back", "buy", "chat", "compare",
    "complain", "correct", "decline", "lift", "more", "refine", "refuse", "reject", "search", "switch",
)  # fmt: skip
POINTING_ACTS = ("reject", "buy", "ask_product", "compare", "advice")

_WORD = re.compile(r"\w{1,40}|\S")
_MOST_WINDOWS = 4
_SAY_OF_GRAMMAR = 0.2
"""In a phrase, a word with no stance counts this much toward its being only mentioned."""


class Stance(NamedTuple):
    """Probabilities. All are zero without the model."""

    thing: float = 0.0
    """It names the product that is asked for."""
    wish: float = 0.0
    refused: float = 0.0
    dropped: float = 0.0
    mentioned: float = 0.0

    @property
    def is_sure_wish(self) -> bool:
        return self.wish + self.thing >= thresholds.SURE_OF_STANCE


TAGS = (*Stance._fields, "none")


class Window(NamedTuple):
    """As many words as the model reads at once."""

    tokens: list[int]
    first_tokens: list[int]
    """Where each word begins among the tokens."""
    spans: list[tuple[int, int]]
    """Where each word is in the text."""


class Tagging(NamedTuple):
    acts: dict[str, float]
    spans: Numbers
    tags: Scores
    """For each word, the probability of each of `TAGS`."""

    def stance(self, start: int, end: int) -> Stance:
        """To the phrase between these places of the text."""
        inside = self.tags[(self.spans[:, 0] < end) & (self.spans[:, 1] > start)]
        if not len(inside):
            return Stance()
        *stances, none = inside.sum(axis=0).tolist()
        stances[-1] += _SAY_OF_GRAMMAR * none
        return Stance(*(each / sum(stances) for each in stances))

    def phrases(self, tag: str, least: float) -> Iterator[tuple[int, int]]:
        """The places of the runs of words that have the tag, and somewhere with at least this probability."""
        chances = self.tags[:, TAGS.index(tag)]
        for has_it, run in groupby(range(len(chances)), lambda word: chances[word] >= 0.5):
            if has_it and chances[words := list(run)].max() >= least:
                yield int(self.spans[words[0], 0]), int(self.spans[words[-1], 1])


UNTAGGED = Tagging({}, np.empty((0, 2), int), np.empty((0, len(TAGS))))


def windows_of(text: str, encoder: Encoder) -> Iterator[Window]:
    start, end = encoder.tokens("")
    window = Window([start], [], [])
    for word in _WORD.finditer(text.replace("’", "'")):
        pieces = encoder.tokens(word[0])[1:-1]
        if window.spans and len(window.tokens) + len(pieces) >= MOST_TOKENS:
            yield window._replace(tokens=[*window.tokens, end])
            window = Window([start], [], [])
        if pieces:
            window.first_tokens.append(len(window.tokens))
            window.spans.append(word.span())
            window.tokens.extend(pieces)
    yield window._replace(tokens=[*window.tokens, end])


@lru_cache(maxsize=256)
def tagged(text: str, encoder: Encoder, most_windows: int = _MOST_WINDOWS) -> Tagging:
    """The acts are those of the first window."""
    model = tuned_model(encoder, TAGGER)
    return tagged_by(model, text, encoder, most_windows) if model else UNTAGGED


def tagged_by(model: TunedModel, text: str, encoder: Encoder, most_windows: int = _MOST_WINDOWS) -> Tagging:
    windows = list(islice(windows_of(text, encoder), most_windows))
    vectors = [model.by_token(window.tokens) for window in windows]
    acts = softmax(model.scores("text", vectors[0].mean(axis=0)))
    by_word = np.concatenate(
        [each[window.first_tokens] for each, window in zip(vectors, windows, strict=True)]
    )
    return Tagging(
        dict(zip(ACTS, acts.tolist(), strict=True)),
        np.array([span for window in windows for span in window.spans], int).reshape(-1, 2),
        np.array(list(map(softmax, model.scores("token", by_word)))).reshape(-1, len(TAGS)),
    )
