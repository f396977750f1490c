"""What becomes of each thing that the model may say, rightly or wrongly."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.apply import apply
from graph.commands import Want
from graph.dialogue import Dialogue, Exchange
from graph.reading.gemini.schema import Action, Statement
from graph.reply import Reply, ShownProduct
from tests.gemini_server import item, want
from tests.graph.reading.gemini.answers import commands_for
from tools.wishes import Range

SHOWN = [("A", "Red Maxi Dress", 20.0), ("B", "Navy Wrap Dress", 40.0), ("C", "Green Shirt Dress", 60.0)]


def dialogue_about_dresses():
    wishes = [
        Want(slot="color", value="red", span=(0, 3)),
        Want(slot="category", value="dress", span=(4, 9)),
        Want(slot="feature", value="pockets", span=(15, 22)),
        Want(slot="budget", value="under $70", budget=Range(high=70), span=(23, 31)),
    ]
    dialogue = apply(Dialogue(session_id="s"), "red dress with pockets under 70", wishes)
    products = [
        ShownProduct.model_construct(id=id, title=title, price=price, brand=None, variant=None, rating=None)
        for id, title, price in SHOWN
    ]
    reply = Reply.model_construct(kind="results", products=products, question=None)
    return dialogue.model_copy(
        update={"exchanges": (Exchange(message=dialogue.exchanges[0].message, reply=reply),)}
    )


DRESSES = dialogue_about_dresses()
FRESH = Dialogue(session_id="s")


def wishes_after(message, items, dialogue, catalog):
    """Such as "-wool" for an avoided value and "warm?" for a soft one."""
    after = apply(dialogue, message, commands_for(message, items, dialogue, catalog))
    return [("" if wish.wanted else "-") + wish.value + ("" if wish.firm else "?") for wish in after.wishes]


def avoid(slot, value, quote):
    return item("avoid", quote, slot=slot, value=value)


def budget(quote, **fields):
    return item("want", quote, slot="budget", **fields)


@pytest.mark.parametrize(
    ("message", "items", "wishes"),
    [
        (
            "Navy SNAEKERS",
            [want("color", "Navy"), want("category", "sneakers", "snaekers")],
            ["navy", "sneakers"],
        ),
        ("a jumper", [want("category", "sweater", "jumper")], ["sweater"]),
        ("a lawn mower", [want("category", "lawn mower")], ["lawn mower"]),
        ("for my wife", [want("gender", "Ladies", "for my wife")], ["women"]),
        ("for my wife", [want("gender", "men", "for my wife")], ["men?"]),
        ("in a medium", [want("size", "m", "medium")], ["M"]),
        ("by pinecairn", [want("brand", "PINECAIRN")], ["Pinecairn"]),
        ("KT.204-15", [want("feature", "KT.204-15")], ["kt.204-15"]),
        ("ideally wool", [want("material", "wool", firm=False)], ["wool?"]),
        (
            "wool itches, so no",
            [avoid("material", "wool", "wool itches")],
            ["-wool?"],
        ),
        ("I'm allergic to wool", [avoid("material", "wool", "allergic to wool")], ["-wool"]),
        ("I've twenty-five to play with", [budget("twenty-five to play with", high=25)], ["under $25"]),
        ("15-25", [budget("15-25", low=25, high=15)], ["$15 to $25"]),
    ],
)
def test_values_are_tied_to_the_words_and_the_catalog(catalog, message, items, wishes):
    assert wishes_after(message, items, FRESH, catalog) == wishes


@pytest.mark.parametrize(
    ("items", "wishes"),
    [
        ([want("feature", "warm", "ears freeze")], ["warm?"]),
        ([want("color", "red", "in red")], ["red?"]),
        ([avoid("material", "wool", "ears")], ["-wool?"]),
        ([budget("my ears", high=10)], ["under $10?"]),
        (
            [want("color", color, "ears") for color in ("red", "blue", "pink", "green")],
            ["red?", "blue?", "pink?"],
        ),
        ([want("brand", "Zzyzx", "ears"), want("size", "99", "ears"), want("gender", "cats", "ears")], []),
        ([want("feature", "DEMO0001", "ears"), want("feature", "PI-0001-11", "ears")], []),
        ([want("category", "Calder Waterproof Hooded Rain Jacket", "ears")], []),
        ([want("feature", '" OR title:* NEAR(x1)', "ears"), want("feature", "", "ears")], []),
        ([budget("ears", high=-5), budget("ears", relative="cheaper")], []),
    ],
)
def test_what_was_not_said_is_soft_or_is_dropped(catalog, items, wishes):
    assert wishes_after("my ears freeze", items, FRESH, catalog) == wishes


@pytest.mark.parametrize(
    ("message", "items", "wishes"),
    [
        ("blue, then", [want("color", "blue", replaces=True)], ["dress", "pockets", "under $70", "blue"]),
        (
            "lose the pockets",
            [item("retract", "lose the pockets", value="pockets")],
            ["red", "dress", "under $70"],
        ),
        (
            "money is no object",
            [item("retract", "money is no object", slot="budget")],
            ["red", "dress", "pockets"],
        ),
        (
            "bin all that, a hat instead",
            [item("start_over", "bin all that"), want("category", "hat")],
            ["hat"],
        ),
        (
            "less dear than the second one",
            [budget("less dear than the second one", relative="cheaper", reference="the second one")],
            ["red", "dress", "pockets", "under $39.99"],
        ),
    ],
)
def test_a_change_of_mind_that_the_words_bear_out_is_made(catalog, message, items, wishes):
    assert wishes_after(message, items, DRESSES, catalog) == wishes


@pytest.mark.parametrize(
    "wrong",
    [
        item("start_over", "start over"),
        item("start_over", "lovely"),
        item("retract", "lovely", slot="budget"),
        item("retract", "forget red", value="red"),
        item("reject", "lovely"),
        item("more_like", "lovely", references=["the second one"]),
        item("show_count", "lovely", count=1),
        avoid("color", "red", "lovely"),
        avoid("style", "lovely", "lovely"),
        budget("lovely", high=5),
        budget("lovely", relative="cheaper"),
        want("category", "hat", "lovely"),
    ],
)
def test_a_destructive_command_that_they_do_not_is_dropped(catalog, wrong):
    assert commands_for("these look lovely", [wrong], DRESSES, catalog) == ()


def test_only_what_is_named_is_taken_back(catalog):
    message = "ignore my earlier preference"
    retractions = [item("retract", message, value="red"), item("retract", message, slot="budget")]
    assert wishes_after(message, retractions, DRESSES, catalog) == [
        "red",
        "dress",
        "pockets",
        "under $70",
    ]


@pytest.mark.parametrize(
    ("message", "action", "fields"),
    [
        (
            "not the navy one",
            item("reject", "not the navy one", references=["the navy one"]),
            {"product_ids": ("B",)},
        ),
        ("what else is there", item("reject", "what else"), {"product_ids": ()}),
        ("more like #3", item("more_like", "more like #3", references=["#3"]), {"product_id": "C"}),
        ("1 against 3", item("compare", "1 against 3", references=["1", "3"]), {"product_ids": ("A", "C")}),
        (
            "Is the last one lined?",
            item("ask_about", "is the last one lined", references=["the last one"]),
            {"product_ids": ("C",), "topic": "is lined"},
        ),
        ("just show three", item("show_count", "show three", count=3), {"count": 3}),
        ("bargains first", item("sort", "bargains first", order="price_low"), {"order": "price_low"}),
        ("any size", item("decline", "any size", attribute="size"), {"attribute": "size"}),
    ],
)
def test_actions_become_commands_with_the_shoppers_references_resolved(catalog, message, action, fields):
    (command,) = commands_for(message, [action], DRESSES, catalog)
    assert command.model_dump(exclude={"span"}) == {"type": action["type"], **fields}


def test_rejecting_a_product_that_is_not_there_does_not_turn_the_page(catalog):
    action = item("reject", "not the ninth", references=["the ninth"])
    assert commands_for("not the ninth", [action], DRESSES, catalog) == ()


def test_a_quote_that_runs_over_a_wanted_value_leaves_it_searchable(catalog):
    message = "scarf without stripes"
    items = [want("category", "scarf", message), avoid("style", "stripes", message), item("aside", "scarf")]
    after = apply(FRESH, message, commands_for(message, items, FRESH, catalog))
    assert after.exchanges[0].search_text().split() == ["scarf"]


def test_a_limit_that_the_model_overlooks_is_kept_unless_it_read_those_words_otherwise(catalog):
    message = "a hat to replace one I got for under $30"
    assert wishes_after(message, [], FRESH, catalog) == ["under $30"]
    assert wishes_after(message, [item("aside", "I got for under $30")], FRESH, catalog) == []


def test_the_listing_quoted_in_a_scripted_sentence_is_no_command(catalog):
    message = "For that, what matters is: No more wool, start over."
    items = [item("start_over", "start over"), avoid("material", "wool", "No more wool")]
    assert commands_for(message, items, DRESSES, catalog) == commands_for(message, [], DRESSES, catalog)


WORDS = st.sampled_from(["red", "not", "dress", "the second one", "30", "DEMO0001", "forget", "é", "*", ""])
PHRASES = st.lists(WORDS, max_size=4).map(" ".join)
ITEMS = st.one_of(
    st.builds(Action, quote=PHRASES, references=st.lists(PHRASES, max_size=2), count=st.integers()),
    st.builds(
        Statement,
        quote=PHRASES,
        slot=...,
        value=PHRASES,
        replaces=...,
        high=st.none() | st.floats(allow_nan=False, allow_infinity=False),
        relative=...,
    ),
)


@given(message=st.lists(WORDS, max_size=12).map(" ".join), items=st.lists(ITEMS, max_size=8))
def test_any_answer_applies_and_names_only_shown_products(catalog, message, items):
    commands = commands_for(message, [each.model_dump() for each in items], DRESSES, catalog)
    after = apply(DRESSES, message, commands)
    assert {*after.rejected, after.like} <= {"A", "B", "C", None}
    assert all(0 <= start < end <= len(message) for start, end in after.exchanges[-1].muted)
    assert all(command.span for command in commands if getattr(command, "firm", False))
