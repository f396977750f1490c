"""Ways to turn examples into a scorer. All give log-probabilities, which is what the planner needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from lightgbm import LGBMRanker
from scipy.optimize import minimize, minimize_scalar
from sklearn.svm import LinearSVC

from evaluator.training.examples import RIVALS, Example, evidence_names, matrix_of
from tools.arrays import Numbers, Scores, best
from tools.ranking.belief import Evidence
from tools.ranking.ranker import FIXED_WEIGHTS, HAND_SET_WEIGHTS, LinearRanker, Ranker
from tools.search.search import Voice

_PULL_TO_HAND_SET = 30.0
"""Keeps rare evidence, such as a brand, near its hand-set weight until the data says otherwise."""
_LEAST_SPREAD = 0.2
_PAIRS_PER_EXAMPLE = 30


class Learner(Protocol):
    def __call__(self, examples: Sequence[Example], voice: Voice, /) -> Ranker: ...


@dataclass(frozen=True)
class _Lists:
    """All examples' candidates in one matrix."""

    names: list[str]
    rows: Scores
    sizes: Numbers
    starts: Numbers
    targets: Numbers

    @property
    def spread(self) -> Scores:
        spread: Scores = self.rows.std(axis=0).clip(_LEAST_SPREAD)
        return spread

    def surprise(self, scores: Scores) -> tuple[float, Scores]:
        """Minus the log-probability of the targets, and its slope at each score."""
        shifted = scores - np.maximum.reduceat(scores, self.starts).repeat(self.sizes)
        odds = np.exp(np.maximum(shifted, -50))
        totals = np.add.reduceat(odds, self.starts)
        slope = odds / totals.repeat(self.sizes)
        slope[self.targets] -= 1
        return float((np.log(totals) - shifted[self.targets]).sum(dtype=np.float64)), slope

    def calibration(self, scores: Scores) -> float:
        """The factor that makes these scores the best log-probabilities."""
        return float(minimize_scalar(lambda factor: self.surprise(factor * scores)[0], bounds=(0.01, 50)).x)


def _lists(examples: Sequence[Example]) -> _Lists:
    names = evidence_names(examples)
    matrices = [example.matrix(names) for example in examples]
    sizes = np.array(list(map(len, matrices)))
    starts = sizes.cumsum() - sizes
    return _Lists(names, np.concatenate(matrices), sizes, starts, starts + [e.target for e in examples])


def hand_set(examples: Sequence[Example] = (), voice: Voice = "meaning") -> LinearRanker:
    return LinearRanker.load(HAND_SET_WEIGHTS)


def listwise(examples: Sequence[Example], voice: Voice) -> LinearRanker:
    """Softmax regression over each turn's candidates."""
    lists = _lists(examples)
    rows = lists.rows.astype(np.float64) / lists.spread
    usual = np.array([getattr(hand_set(), voice).get(name, 0) for name in lists.names]) * lists.spread

    def loss(weights: Scores) -> tuple[float, Scores]:
        surprise, slope = lists.surprise(rows @ weights)
        pull = _PULL_TO_HAND_SET * (weights - usual)
        return surprise + float(pull @ (weights - usual)) / 2, slope @ rows + pull

    # Signs stay as set by hand: shoppers who avoid a listing's words would teach that sharing one is bad.
    bounds = [(None if weight <= 0 else 0, None if weight >= 0 else 0) for weight in usual]
    fitted = minimize(loss, usual, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-7}).x
    return _linear(lists.names, fitted / lists.spread, voice)


def rank_svm(examples: Sequence[Example], voice: Voice) -> LinearRanker:
    """A margin between the target and rivals drawn from its list."""
    lists = _lists(examples)
    drawn = np.random.default_rng(0).random((len(examples), _PAIRS_PER_EXAMPLE))
    rivals = lists.starts[:, None] + (drawn * lists.sizes[:, None]).astype(int)
    differences = (lists.rows[lists.targets, None] - lists.rows[rivals]).reshape(-1, len(lists.names))
    signs = np.resize([1, -1], len(differences))
    machine = LinearSVC(C=0.01, fit_intercept=False, dual=False)
    weights = machine.fit(differences / lists.spread * signs[:, None], signs).coef_[0] / lists.spread
    return _linear(lists.names, weights * lists.calibration(lists.rows @ weights), voice)


def lambda_rank(examples: Sequence[Example], voice: Voice) -> Ranker:
    """Boosted trees."""
    lists = _lists(examples)
    labels = np.zeros(len(lists.rows), int)
    labels[lists.targets] = 1
    model = LGBMRanker(
        n_estimators=250, learning_rate=0.05, num_leaves=8, min_child_samples=100, random_state=0, n_jobs=1,
        verbose=-1,
    )  # fmt: skip
    trees = model.fit(lists.rows, labels, group=lists.sizes).booster_
    factor = lists.calibration(np.asarray(trees.predict(lists.rows)))
    return _TreeRanker(lists.names, lambda rows: factor * np.asarray(trees.predict(rows, num_threads=1)))


@dataclass(frozen=True)
class _TreeRanker:
    names: list[str]
    predict: Callable[[Scores], Scores]

    def weigh(self, evidence: Evidence, voice: Voice) -> Evidence:
        terms = hand_set().weigh(evidence, voice)
        if voice not in ("meaning", "words"):
            return terms
        # The trees learned from lists centred on the likeliest candidates, so this one is centred alike.
        rows = matrix_of(evidence, self.names)
        rows -= rows[best(sum(terms.values(), np.zeros(len(rows))), RIVALS)].mean(axis=0)
        return {name: terms[name] for name in terms.keys() & FIXED_WEIGHTS} | {"trees": self.predict(rows)}


def _linear(names: Sequence[str], weights: Scores, voice: Voice) -> LinearRanker:
    fitted = {name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)}
    return hand_set().model_copy(update={voice: getattr(hand_set(), voice) | fitted})


LEARNERS: dict[str, Learner] = {
    "hand-set": hand_set,
    "listwise linear": listwise,
    "RankSVM": rank_svm,
    "LambdaRank": lambda_rank,
}
