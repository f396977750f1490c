import pytest

from graph.dialogue import Exchange
from graph.references import resolve
from tests.graph.dialogues import EMPTY, after, demo_catalog


@pytest.mark.parametrize(
    ("words", "places"),
    [
        ("the second one", "2"),
        ("#3", "3"),
        ("number four", "4"),
        ("one", "1"),
        ("the last one", "5"),
        ("second to last", "4"),
        ("the first two", "12"),
        ("3 and 1", "31"),
        ("the black one", "2"),
        ("the blue one", "1"),
        ("the Fellgate", "3"),
        ("the flece jacket", "3"),
        ("the $60 one", "4"),
        ("the cheapest one", "3"),
        ("the most expensive", "5"),
        ("it", "1"),
        ("these", "12345"),
        ("the ninth one", ""),
        ("the purple one", ""),
    ],
)
def test_words_point_at_the_latest_list(words, places, home):
    assert resolve(words, after(home, "jacket"), demo_catalog(home)) == tuple(places)


def followed_by(dialogue, kind, products):
    reply = dialogue.replies()[-1].model_copy(update={"kind": kind, "products": products})
    return dialogue.model_copy(update={"exchanges": (*dialogue.exchanges, Exchange(message="", reply=reply))})


def test_it_is_the_product_last_talked_about_while_places_still_count_the_list(home):
    listed = after(home, "jacket")
    dialogue = followed_by(listed, "answer", listed.latest_list()[3:4])
    assert resolve("it", dialogue, demo_catalog(home)) == ("4",)
    assert resolve("the first one", dialogue, demo_catalog(home)) == ("1",)


def test_a_description_falls_back_on_an_earlier_list(home):
    listed = after(home, "jacket")
    dialogue = followed_by(listed, "results", listed.latest_list()[3:])
    assert resolve("the jacket", dialogue, demo_catalog(home)) == ("4",)
    assert resolve("the red one", dialogue, demo_catalog(home)) == ("3",)


@pytest.mark.parametrize("words", ["it", "the first one", "the cheapest", "the red one", ""])
def test_nothing_is_pointed_at_before_a_list(words, home):
    assert resolve(words, EMPTY, demo_catalog(home)) == ()
