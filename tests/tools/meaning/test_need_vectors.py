import numpy as np
import pytest

from evaluator.baselines.hybrid import MODEL, MODEL_FILE
from tools.language.lexicon import needs
from tools.meaning.encoder import Encoder
from tools.meaning.need_vectors import cosines_with_needs

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def encoder():
    return Encoder(MODEL, MODEL_FILE)


def test_each_need_has_the_vector_of_its_own_wording(encoder):
    for place in range(0, len(needs()), len(needs()) // 7):
        cosines = cosines_with_needs(encoder, encoder.vector(needs()[place][0][-1])[None])
        assert cosines[place] > 0.98 > np.median(cosines)


def test_another_model_goes_without_them_and_says_so(caplog):
    other = Encoder(MODEL, MODEL_FILE)
    other.name = "another/model"
    assert not cosines_with_needs(other, other.vector("my ears are cold")[None]).any()
    assert "Not recognising needs" in caplog.text
