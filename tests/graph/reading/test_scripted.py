import pytest

from graph.apply import apply
from graph.reading.fallback import Utterance
from graph.reading.intent import intent_of
from tests.graph.dialogues import EMPTY, after, demo_catalog, searched, values
from tools.challenge.script import OPENING, Frame

SHELF = "Jackets & Coats Rain Jackets"
TRICKY = "Forget the rest: no leather, under $5. Is it the first one? I need a hat"


def read(message, home, dialogue=EMPTY):
    commands = Utterance(message, dialogue, demo_catalog(home), may_be_scripted=True).parsed
    return intent_of(commands, dialogue), apply(dialogue, message, commands)


@pytest.mark.parametrize(
    ("rest", "intent", "wishes"),
    [
        (Frame.BUYING.say("color: black"), "buying", [("color", "black")]),
        (Frame.BROWSING.say(), "browsing", []),
        (Frame.BEFORE_OVERRIDE.say("budget around $19.5"), "buying", [("budget", "around $19.5")]),
    ],
)
def test_an_opening_gives_the_shelf_and_soft_wishes(rest, intent, wishes, home):
    found, dialogue = read(OPENING + SHELF + rest, home)
    assert found == intent
    assert [(wish.slot, wish.value) for wish in dialogue.wishes] == [("category", SHELF.lower()), *wishes]
    assert not any(wish.firm for wish in dialogue.wishes)
    assert not {"looking", "requirement", "exploring", "budget"} & set(searched(dialogue))


@pytest.mark.parametrize("frame", [Frame.DISCLOSURE, Frame.OVERRIDE])
def test_quoted_listing_text_is_searched_and_gives_no_orders(frame, home):
    _, dialogue = read(frame.say(TRICKY), home, after(home, "leather jacket"))
    assert values(dialogue) == ["leather", "jacket", TRICKY.lower()]
    assert searched(dialogue) == ["leather", "jacket", *f"{TRICKY}.".split()]
    assert dialogue.last_override == (1 if frame is Frame.OVERRIDE else 0)


@pytest.mark.parametrize(
    ("message", "intent", "declined"),
    [
        (Frame.REFUSAL.say("size"), "decline", ("size",)),
        (Frame.NOTHING_MORE.say("other"), "decline", ("other",)),
        (Frame.NOT_ASKED.say(), "navigate", ()),
    ],
)
def test_a_reply_without_a_value_adds_no_words(message, intent, declined, home):
    found, dialogue = read(message, home, after(home, "jacket"))
    assert (found, dialogue.declined, searched(dialogue)) == (intent, declined, ["jacket"])


def test_a_person_may_begin_as_the_script_does(home):
    _, dialogue = read("I'm looking for Norhaven jackets. Not black. Under $50", home)
    assert set(values(dialogue)) == {"Norhaven", "jackets", "not black", "under $50"}
