import pytest

from tests.graph.dialogues import after, searched


@pytest.mark.parametrize(
    ("message", "kept"),
    [("my mistake, it's 13 inch", False), ("make it thirteen inches", False), ("with a 30 inch strap", True)],
)
def test_a_corrected_measure_takes_back_the_old_one(message, kept, home):
    assert ("17" in searched(after(home, "a backpack for a 17 inch laptop", message))) is kept


@pytest.mark.parametrize(("message", "kept"), [("hang on, long sleeves", False), ("with a long hem", True)])
def test_a_corrected_part_takes_back_its_old_description(message, kept, home):
    assert ("short" in searched(after(home, "a short sleeve shirt", message))) is kept
