"""What each trade has of its own: names for sizes, models to fit, designations and columns."""

from pathlib import Path

import pytest

from tests.shops import last_reply, matching, play, shown, talk

pytestmark = pytest.mark.slow

CATALOG = Path(__file__).with_name("many-trades.csv")


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        ("king size mattress", {"mat-king", "mat-soft"}),
        ("a super king mattress", {"mat-super"}),
        ("king mattress|make that a double", {"mat-double"}),
        ("mattresses|firm ones", {"mat-king", "mat-super"}),
        ("a king mattress|and a duvet to match it", {"duvet-king"}),
        ("a case for my Zephone 8", {"case-8"}),
        ("a case for my Zephone 8 Pro", {"case-8-pro"}),
        ("cases for Zephone 8|sorry, I meant Zephone 7", {"case-7"}),
        ("cases for Zephone 8|now a charger", {"charger-8"}),
        ("205/55R16 tyres", {"tyre-a", "tyre-b"}),
        ("tyres in 205/55 r16|sorry, it's 225/45 r17", {"tyre-c"}),
        ("tyres in 255/35 R19", set()),
        ("toner for my L240w", {"toner-a"}),
        ("screws in boxes of 1000", {"screw-box"}),
        ("have you got part number FIX-3337?", {"screw-bag"}),
        ("a full face helmet under 1400g", {"helmet-light"}),
        ("fantasy books", {"book-wyrm"}),
        ("anything by Ursula Vane?", set()),
        ("Comet helmet|anything cheaper?", {"helmet-heavy", "helmet-used"}),
    ],
)
def test_the_matches_are_those_that_the_trade_would_name(agent, messages, expected):
    assert matching(last_reply(agent, messages)) == expected


@pytest.mark.parametrize(
    ("messages", "kept", "refused"),
    [
        ("I don't want a blind with a cord", "blind-spring", "blind-cord"),
        ("a helmet, nothing second hand", "helmet-light", "helmet-used"),
        ("pizzas|we are both vegetarian", "pizza-plain", "pizza-meat"),
    ],
)
def test_what_is_refused_is_not_shown_and_the_reply_says_so(agent, messages, kept, refused):
    reply = last_reply(agent, messages)
    assert kept in shown(reply)
    assert refused not in shown(reply)
    assert "I ruled out" in reply["message"]


def test_a_refusal_that_changes_nothing_is_not_announced(agent):
    assert "ruled out" not in last_reply(agent, "pizzas, no anchovies")["message"]


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        ("Slatted Blind|who designed it?", "Its designer is Ada Quill."),
        ("mattresses|what sizes do you have?", "super king"),
        ("helmets|thanks, that's all", "Goodbye"),
        ("helmets|I'll take two", "which one you mean"),
        ("helmets|I'll take the first one|what's in my cart?", "baskets"),
    ],
)
def test_the_reply_is_to_what_was_said(agent, messages, expected):
    assert expected in last_reply(agent, messages)["message"]


def test_the_cheaper_one_and_the_other_one_are_of_the_two_compared(agent):
    *_, compared, cheaper, other = talk(
        agent, "mattresses", "compare 2 and 3", "tell me about the cheaper one", "and the other one?"
    )
    by_price = [each["id"] for each in sorted(compared["products"], key=lambda each: each["price"])]
    assert shown(cheaper) + shown(other) == by_price


def test_both_can_be_bought_or_turned_down(agent):
    _, compared, bought = talk(agent, "helmets", "compare 1 and 2", "I'll take both")
    assert (shown(bought), bool(bought["purchase"])) == (shown(compared), True)
    assert set(shown(compared)).isdisjoint(shown(last_reply(agent, "helmets|compare 1 and 2|neither")))


def test_the_first_list_can_be_gone_back_to(agent):
    first, *_, again = talk(agent, "helmets", "under 100", "under 50", "go back to the first list")
    assert shown(again) == shown(first)


def test_a_question_that_a_guess_cannot_answer_describes_another_product(agent):
    first, second = play(agent, "I need a toner", "would it work in an L240w or an L520dn?")
    assert set(first + second) == {"toner-a", "toner-b"}
