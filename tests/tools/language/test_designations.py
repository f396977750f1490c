import pytest

from tools.language.designations import model_in, shape_of, spellings_of


def test_letters_may_join_either_figure():
    assert set(spellings_of("5w-30")) == {"5w30", "5w 30", "5 w30", "5 w 30"}


def test_designations_of_one_system_have_one_shape():
    assert shape_of("205/55 r16") == shape_of("225/45r17") != shape_of("5w30")
    assert shape_of("waterproof") == ""


@pytest.mark.parametrize(
    ("name", "model"), [("phone 15 pro max", "15 pro max"), ("galaxy s24", "s24"), ("6 drawers", "")]
)
def test_a_model_is_a_number_with_its_tiers(name, model):
    assert model_in(name) == model
