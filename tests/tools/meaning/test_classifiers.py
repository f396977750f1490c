"""What ships beside the embedding model: the classifiers, and the vectors of the needs."""

import numpy as np
import pytest

from evaluator.baselines.hybrid import MODEL, MODEL_FILE
from tools.language.lexicon import needs
from tools.meaning.acts import acts_of
from tools.meaning.encoder import Encoder
from tools.meaning.need_vectors import cosines_with_needs
from tools.meaning.stances import Stance, stance_between

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def encoder():
    return Encoder(MODEL, MODEL_FILE)


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("I'm hunting for a ", " for the shed", "thing"),
        ("I would love it in ", "", "wish"),
        ("please keep ", " well away from me", "refused"),
        ("it no longer has to be ", "", "dropped"),
    ],
)
def test_a_stance_is_told_from_the_words_around_a_phrase(encoder, before, after, expected):
    stance = stance_between(before, after, encoder)._asdict()
    assert max(stance, key=stance.get) == expected


def test_each_need_has_the_vector_of_its_own_wording(encoder):
    for place in range(0, len(needs()), len(needs()) // 7):
        cosines = cosines_with_needs(encoder, encoder.vector(needs()[place][0][-1])[None])
        assert cosines[place] > 0.98 > np.median(cosines)


def test_another_model_goes_without_them_and_says_so(caplog):
    other = Encoder(MODEL, MODEL_FILE)
    other.name = "another/model"
    assert (acts_of("no wool", other), stance_between("no ", "", other)) == ({}, Stance())
    assert not cosines_with_needs(other, other.vector("my ears are cold")[None]).any()
    assert "Reading by rules alone" in caplog.text
    assert "Not recognising needs" in caplog.text
