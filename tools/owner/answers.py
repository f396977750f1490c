"""Finding the owner's answer that is nearest to a shopper's question, by meaning or else by words.

An owner writes a question or two, and shoppers have many more. So an answer also takes on the common wordings
of each matter that its questions are about. The matters that no answer is about still compete, or a
question on payment would get the answer on delivery for want of a better one.
"""

import math
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tools.arrays import Scores
from tools.language import word_lists
from tools.language.lexicon import FILLER
from tools.language.words import stem, words
from tools.meaning.encoder import Encoder
from tools.owner.owner_file import ShopAnswer

_SAME_MATTER = 0.55
_SAME_MATTER_BY_WORDS = 0.62
"""An owner's question is about a listed matter from this likeness on."""
_WEIGHT_OF_FILLER = 0.3
_WEIGHT_OF_THE_UNKNOWN = 0.5
_FILLER_STEMS = frozenset(map(stem, FILLER))
_GRAMMAR = frozenset(
    words(
        "a an the i im me my we our you your it its there is are am be do does can could will would to of "
        "s t d m ll ve"
    )
)


class Nearest(NamedTuple):
    answer: int | None
    """Its place in shop.toml. None for a matter that the owner has not written about."""
    likeness: float
    """A cosine."""
    own_stems: frozenset[str]
    """Of the answer's questions."""
    common_stems: frozenset[str]
    """Of the common wordings of its matters."""


class AnswerFinder:
    def __init__(self, answers: tuple[ShopAnswer, ...], encoder: Encoder | None) -> None:
        own = [(place, question) for place, answer in enumerate(answers) for question in answer.questions]
        common = [
            (matter, each)
            for (matter,), wordings in word_lists.rules("shop-matters.txt")
            for each in wordings
        ]
        self._answer_places = np.array([place for place, _ in own])
        self._matters = [matter for matter, _ in common]
        self._texts = [text for _, text in (*own, *common)]
        self._encoder = encoder
        self._stems = [stems_of(text) for text in self._texts]
        uses = {(each, matter) for matter, text in common for each in stems_of(text)}
        self._matters_using = Counter(each for each, _ in uses)
        self._known = set[str]().union(*self._stems)
        self._norms = np.array([self._norm(stems) for stems in self._stems])
        self._vectors = np.stack([encoder.vector(_plain(text)) for text in self._texts]) if encoder else None
        self._answers_by_matter = self._match_to_matters(own)

    def _match_to_matters(self, questions: list[tuple[int, str]]) -> dict[str, set[int]]:
        """For each matter, the answers that are about it."""
        by_similarity: dict[str, set[int]] = {}
        by_name: dict[str, set[int]] = {}
        for place, question in questions:
            likeness = self._similarities(question)[len(questions) :]
            matter = self._matters[int(likeness.argmax())]
            # By words alone, a question that names the matter beats those that only resemble it.
            if not self._encoder and stems_of(matter) <= stems_of(question):
                by_name.setdefault(matter, set()).add(place)
            elif likeness.max() >= (_SAME_MATTER if self._encoder else _SAME_MATTER_BY_WORDS):
                by_similarity.setdefault(matter, set()).add(place)
        return by_similarity | by_name

    def nearest(self, text: str) -> Nearest:
        likeness, own = self._similarities(text), len(self._answer_places)
        best = int(likeness.argmax())
        rivals = (
            {int(self._answer_places[best])}
            if best < own
            else self._answers_by_matter.get(self._matters[best - own])
        )
        if not rivals:
            return Nearest(
                None, float(likeness[best]), frozenset(), self._common_stems({self._matters[best - own]})
            )
        if len(rivals) > 1 and not self._encoder:  # Words cannot tell which of them is meant.
            return Nearest(None, 0.0, frozenset(), frozenset())
        answer = max(sorted(rivals), key=lambda place: likeness[:own][self._answer_places == place].max())
        own_stems = frozenset[str]().union(
            *(self._stems[n] for n in np.flatnonzero(self._answer_places == answer))
        )
        matters = {matter for matter, answers in self._answers_by_matter.items() if answer in answers}
        return Nearest(answer, float(likeness[best]), own_stems, self._common_stems(matters))

    def _common_stems(self, matters: set[str]) -> frozenset[str]:
        wordings = zip(self._matters, self._stems[len(self._answer_places) :], strict=True)
        return frozenset(each for matter, stems in wordings if matter in matters for each in stems)

    def _similarities(self, text: str) -> Scores:
        if self._encoder and self._vectors is not None:
            cosines: Scores = self._vectors @ self._encoder.vector(_plain(text))
            return cosines
        said = stems_of(text)
        shared = np.array([self._norm(said & stems) ** 2 for stems in self._stems])
        overlaps: Scores = shared / np.maximum(self._norms * self._norm(said), 1e-9)
        return overlaps

    def _norm(self, stems: frozenset[str]) -> float:
        return math.hypot(*map(self._weight, sorted(stems)))

    def _weight(self, word: str) -> float:
        """Like an inverse document frequency: the fewer matters use a word, the more it weighs."""
        if word in _FILLER_STEMS:
            return _WEIGHT_OF_FILLER
        return max(self._matters_using[word], 1) ** -0.25 if word in self._known else _WEIGHT_OF_THE_UNKNOWN


@lru_cache(maxsize=4)
def finder_of(answers: tuple[ShopAnswer, ...], encoder: Encoder | None) -> AnswerFinder:
    return AnswerFinder(answers, encoder)


def _plain(text: str) -> str:
    """A question mark would otherwise make any two questions a little alike."""
    return text.lower().strip(" ?!.")


def stems_of(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in words(text) if word not in _GRAMMAR)
