from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.apply import MAX_WISHES, apply
from graph.commands import Avoid, Decline, MoreLike, Reject, Retract, ShowCount, Sort, StartOver, Want
from graph.dialogue import Dialogue
from tests.graph.dialogues import EMPTY, after, said, searched, values
from tools.wishes import Range, Slot

RED_FLEECE = (
    "red fleece",
    Want(slot="color", value="red", span=(0, 3)),
    Want(slot="category", value="fleece", span=(4, 10)),
)


def budget(label, **limits):
    return label, Want(slot="budget", value=label, budget=Range(**limits), span=(0, len(label)))


def test_a_replaced_value_leaves_the_rest_of_its_message():
    dialogue = said(RED_FLEECE, ("black", Want(slot="color", value="black", replaces=True, span=(0, 5))))
    assert values(dialogue) == ["fleece", "black"]
    assert searched(dialogue) == ["fleece", "black"]
    assert (dialogue.search_start, dialogue.last_override, dialogue.page_start) == (0, 1, 1)


def test_words_that_never_became_a_wish_can_be_taken_back():
    assert searched(said(("a sparkly, striped top",), ("", Retract(value="stripes")))) == [
        "a",
        "sparkly,",
        "top",
    ]


def test_taking_back_a_describing_word_keeps_the_category():
    opening = ("short gym shorts", Want(slot="category", value="gym shorts", span=(6, 16)))
    dialogue = said(opening, ("", Retract(value="short"), Retract(value="gym")))
    assert values(dialogue) == searched(dialogue) == ["shorts"]


def test_a_bare_retraction_marks_the_turn_and_takes_nothing():
    dialogue = said(RED_FLEECE, ("", Retract()))
    assert (values(dialogue), dialogue.last_override) == (["red", "fleece"], 1)


def test_a_dropped_wish_is_no_longer_searched_and_its_id_is_not_reused():
    dialogue = said(RED_FLEECE, ("", Retract(wish_id="w1")), ("", Want(slot="color", value="blue")))
    assert [wish.id for wish in dialogue.wishes] == ["w2", "w3"]
    assert searched(dialogue) == ["fleece"]


def test_avoiding_what_was_wanted_is_a_change_of_mind():
    dialogue = said(RED_FLEECE, ("not red", Avoid(slot="color", value="red", span=(0, 7))))
    assert (values(dialogue), searched(dialogue), dialogue.last_override) == (
        ["fleece", "not red"],
        ["fleece"],
        1,
    )


def test_avoiding_something_new_is_not():
    dialogue = said(RED_FLEECE, ("", Avoid(slot="feature", value="thick fleece")))
    assert (values(dialogue), dialogue.last_override) == (["red", "fleece", "not thick fleece"], 0)


def test_the_same_wish_twice_is_one_wish_and_turns_the_page():
    dialogue = said(RED_FLEECE, ("red", Want(slot="color", value="red", span=(0, 3))))
    assert (values(dialogue), dialogue.page_start) == (["red", "fleece"], 0)


@pytest.mark.parametrize(
    ("first", "second", "standing"),
    [
        (budget("under £50", high=50), budget("under £80", high=80), "under £80"),
        (budget("under £50", high=50), budget("at least £20", low=20), "£20 to £50"),
        (budget("under 900 HUF", high=900), budget("at least 5 HUF", low=5), "5 HUF to 900 HUF"),
        (budget("under $50", high=50), budget("at least $60", low=60), "at least $60"),
        (budget("under $50", high=50), budget("around $70", around=70), "around $70"),
    ],
)
def test_a_new_budget_replaces_the_bound_that_it_names(first, second, standing):
    dialogue = said(first, second)
    assert (values(dialogue), searched(dialogue)) == ([standing], [])


def test_starting_over_resets_the_search_but_keeps_its_own_wishes():
    steering = (
        "",
        Sort(order="rating"),
        ShowCount(count=3),
        Reject(product_ids=("a",)),
        Decline(attribute="size"),
    )
    dialogue = said(RED_FLEECE, steering, ("hat", Want(slot="category", value="hat"), StartOver()))
    assert (values(dialogue), searched(dialogue)) == (["hat"], ["hat"])
    assert (dialogue.sort, dialogue.page_size, dialogue.rejected, dialogue.declined) == (None, None, (), ())


def test_sorting_and_more_like_take_each_others_place():
    liking = said(("", Sort(order="rating")), ("", MoreLike(product_id="a")))
    assert (liking.like, liking.sort) == ("a", None)
    sorting = apply(liking, "", [Sort(order="price_low")])
    assert (sorting.like, sorting.sort, sorting.page_start) == (None, "price_low", 2)


def test_a_decline_answers_the_open_question(home):
    assert apply(after(home, "coat", asked="color"), "", [Decline()]).declined == ("color",)


def test_turning_the_page_rules_nothing_out_unless_the_search_changes_too(home):
    before = after(home, "coat")
    assert apply(before, "", [Reject()]).rejected == ()
    assert apply(before, "", [Reject(), Want(slot="color", value="red")]).rejected == (
        "1",
        "2",
        "3",
        "4",
        "5",
    )


def test_the_wishes_are_limited_and_soft_ones_give_way():
    many = [Want(slot="feature", value=f"x{number}", firm=False) for number in range(2 * MAX_WISHES)]
    dialogue = said(RED_FLEECE, ("", *many))
    assert len(dialogue.wishes) == MAX_WISHES
    assert values(dialogue)[:2] == ["red", "fleece"]


MESSAGE = "red wool hat"
_slots = st.sampled_from([slot for slot in get_args(Slot) if slot != "budget"])
_values = st.sampled_from(["red", "wool", "wool hat", "hats", "", "?"])
_spans = st.none() | st.tuples(st.integers(0, 12), st.integers(0, 12)).map(lambda pair: tuple(sorted(pair)))
_limits = st.none() | st.integers(1, 99)
_commands = st.one_of(
    st.builds(Want, slot=_slots, value=_values, firm=st.booleans(), replaces=st.booleans(), span=_spans),
    st.builds(Want, slot=st.just("budget"), value=st.just("$5"), budget=st.builds(Range, high=_limits)),
    st.builds(Avoid, slot=_slots, value=_values, span=_spans),
    st.builds(Retract, value=st.none() | _values, slot=st.none() | _slots, span=_spans),
    st.sampled_from([StartOver(), Reject(), Decline(), Retract(wish_id="w1"), MoreLike(product_id="a")]),
)


@given(st.lists(st.lists(_commands, max_size=5), max_size=6))
def test_any_commands_leave_a_sound_dialogue(turns):
    dialogue = EMPTY
    for commands in turns:
        before, stored = dialogue, dialogue.model_dump_json()
        dialogue = apply(before, MESSAGE, commands)

        assert before.model_dump_json() == stored
        assert Dialogue.model_validate_json(dialogue.model_dump_json()) == dialogue
        assert dialogue.search_start <= dialogue.last_override <= dialogue.page_start < dialogue.turn
        assert len({wish.id for wish in dialogue.wishes}) == len(dialogue.wishes) <= dialogue.wishes_made
        assert len({(wish.slot, wish.value, wish.wanted) for wish in dialogue.wishes}) == len(dialogue.wishes)
        assert sum(wish.slot == "budget" for wish in dialogue.wishes) <= 1
        for old, new in zip(before.exchanges, dialogue.exchanges, strict=False):
            assert all(
                kept in (was, " ") for was, kept in zip(old.search_text(), new.search_text(), strict=True)
            )
