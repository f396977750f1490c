"""Cross-validation by source, such as a shop, so that no example is scored by weights that saw its like."""

from collections.abc import Callable, Sequence
from typing import TypeVar

_FOLDS = 5

Example = TypeVar("Example")
Weights = TypeVar("Weights")


def fitted_without_each(
    examples: Sequence[Example], source_of: Callable[[Example], str], fit: Callable[[list[Example]], Weights]
) -> dict[str, Weights]:
    """For each source, weights that were fitted without its examples."""
    sources = sorted(set(map(source_of, examples)))
    weights: dict[str, Weights] = {}
    for fold in (set(sources[first::_FOLDS]) for first in range(_FOLDS)):
        weights |= dict.fromkeys(fold, fit([each for each in examples if source_of(each) not in fold]))
    return weights
