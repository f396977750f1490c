"""Fitting weights by which one of several options is chosen."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from evaluator.training.folds import fitted_without_each
from tools.arrays import Mask, Scores

_PULL = 0.3


class Choice(NamedTuple):
    source: str
    """Choices from one source are left out together."""
    evidence: list[dict[str, float]]
    """For each option."""
    is_right: Mask
    """All false where the right option is not among them."""
    worth: float = 1.0

    def scores(self, weights: dict[str, float]) -> Scores:
        return np.array(
            [sum(weights.get(name, 0) * value for name, value in each.items()) for each in self.evidence]
        )


def fitted(choices: Sequence[Choice]) -> dict[str, float]:
    from scipy.optimize import minimize

    names = sorted({name for choice in choices for evidence in choice.evidence for name in evidence})
    known = [choice for choice in choices if choice.is_right.any()]
    rows = np.array([[each.get(name, 0) for name in names] for choice in known for each in choice.evidence])
    right = np.concatenate([choice.is_right for choice in known])
    worth = np.array([choice.worth for choice in known])
    group = np.repeat(np.arange(len(known)), [len(choice.evidence) for choice in known])

    def loss(weights: Scores) -> tuple[float, Scores]:
        odds = np.exp((rows @ weights).clip(-40, 40))
        total, good = np.bincount(group, odds), np.bincount(group, odds * right)
        slope = worth[group] * (odds / total[group] - odds * right / good[group])
        surprise = worth @ np.log(total / good)
        return float(surprise + _PULL * weights @ weights), slope @ rows + 2 * _PULL * weights

    found = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return dict(zip(names, found.round(3).tolist(), strict=True))


def cross_validated(choices: Sequence[Choice]) -> list[Scores]:
    """The scores of each choice's options, by weights that were fitted without its source."""
    weights = fitted_without_each(choices, lambda choice: choice.source, fitted)
    return [choice.scores(weights[choice.source]) for choice in choices]
