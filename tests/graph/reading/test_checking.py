import pytest

from graph.commands import AskAbout, Avoid, Sort, Want
from graph.reading.checking import judge
from prompts.cases import ReadingCase, load_cases
from tests.graph.dialogues import demo_catalog
from tools.wishes import Range

READ = [
    Want(slot="color", value="red", span=(0, 3)),
    Want(slot="material", value="wool", firm=False),
    Want(slot="budget", value="under $30", budget=Range(high=30), span=(9, 17)),
    Avoid(slot="style", value="stripes"),
    Sort(order="rating"),
    AskAbout(product_ids=("2",)),
]


@pytest.mark.parametrize(
    ("expectation", "miss"),
    [
        ({"intent": "chat"}, "the intent is question, not chat"),
        ({"wishes": ["color: blue"]}, 'no wish "color: blue"'),
        ({"wishes": ["budget: up to 40"]}, 'no wish "budget: up to 40"'),
        ({"wishes": ["style: stripes"]}, 'no wish "style: stripes"'),
        ({"firm": ["material"]}, 'no firm wish "material"'),
        ({"never_firm": ["color: red"]}, '"color: red" is firm'),
        ({"gone": ["not"]}, 'unwanted wish "not style: stripes"'),
        ({"commands": ["sort: price_low"]}, "no command sort: price_low"),
        ({"no_commands": ["sort"]}, "unwanted command sort"),
        ({"points_at": [1]}, "points at [2], not [1]"),
        ({"searched": ["30"]}, '"30" is not searched'),
        ({"unsearched": ["red"]}, '"red" is still searched'),
        ({"same_search": True}, "the search changed"),
    ],
)
def test_each_kind_of_expectation_can_be_missed(expectation, miss, home):
    case = ReadingCase(kind="test", after=["coat"], say="red coat under 30", **expectation)
    assert judge(case, lambda *_: READ, demo_catalog(home)) == [miss]


def test_the_table_is_large_and_has_no_case_twice():
    cases = load_cases()
    assert len({(case.name, case.asked) for case in cases}) == len(cases) >= 150


def test_every_case_expects_something():
    setting = {"kind", "after", "asked", "options", "say"}
    assert [case.name for case in load_cases() if case.model_fields_set <= setting] == []


def test_a_slot_that_begins_with_not_is_no_refusal(home):
    case = ReadingCase(kind="test", say="vanilla", wishes=["notes: vanilla"], gone=["not notes"])
    assert judge(case, lambda *_: [Want(slot="notes", value="vanilla")], demo_catalog(home)) == []
