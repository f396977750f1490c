from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.challenge.list_length import best_list_length


def worth_by_length(chances, turn):
    """The expected score of showing 1 to 10 now, found by trying every length on every later turn."""

    @cache
    def worth(passed, turn, length):
        hits = enumerate(chances[passed : passed + length], 1)
        now = sum(chance * (0.5 + 0.3 / rank + 0.02 * (11 - turn)) for rank, chance in hits)
        if turn == 10 or passed + length >= len(chances):
            return now
        return now + max(worth(passed + length, turn + 1, later) for later in range(1, 11))

    return {length: worth(0, turn, length) for length in range(1, 11)}


weights = st.lists(st.floats(0.001, 1), min_size=1, max_size=70) | st.integers(1, 110).map(lambda n: [1] * n)


@given(weights, st.integers(1, 10))
def test_no_other_length_is_worth_more(weights, turn):
    chances = np.sort(weights)[::-1] / sum(weights)
    worth = worth_by_length(chances.tolist(), turn)
    assert worth[best_list_length(chances, turn)] == pytest.approx(max(worth.values()), abs=1e-9)


@pytest.mark.parametrize("turn", [1, 10, 11, 500])
@pytest.mark.parametrize("count", [0, 1, 300])
def test_a_length_is_always_one_to_ten(count, turn):
    assert 1 <= best_list_length(np.ones(count) / max(count, 1), turn) <= 10
