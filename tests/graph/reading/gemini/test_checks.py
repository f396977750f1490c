"""What becomes of each thing that the model may say, rightly or wrongly."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graph.apply import apply
from graph.reading.checking import dialogue_before
from graph.reading.gemini.schema import ModelAction, ModelStatement
from prompts.cases import ReadingCase
from tests.gemini_server import item, want
from tests.graph.reading.gemini.answers import commands_for, settled

DRESSES = ("a red dress with pockets under 70, no wool",)
STANDING = {"red", "dress", "pockets", "under $70", "-wool"}


@pytest.fixture(scope="module")
def after(catalog):
    """The dialogue after some messages, each answered with five products whose ids are their places."""
    return cache(lambda *earlier: dialogue_before(ReadingCase(kind="", after=earlier, say=""), catalog))


@pytest.fixture(scope="module")
def wishes(catalog, after):
    """Such as "-wool" for an avoided value, "warm?" for a soft one and "(belt)" for an inferred one."""

    def written(wish):
        text = ("" if wish.wanted else "-") + wish.value + ("" if wish.firm else "?")
        return f"({text})" if wish.origin == "inferred" else text

    def standing(message, items, earlier=(), **answer):
        commands = commands_for(message, items, after(*earlier), catalog, **answer)
        return set(map(written, apply(after(*earlier), message, commands).wishes))

    return standing


def avoid(slot, value, quote):
    return item("avoid", quote, slot=slot, value=value)


def budget(quote, **fields):
    return item("want", quote, slot="budget", **fields)


@pytest.mark.parametrize(
    ("message", "items", "expected"),
    [
        (
            "Navy SNAEKERS",
            [want("color", "Navy"), want("category", "sneakers", "snaekers")],
            {"navy", "sneakers"},
        ),
        ("a lawn mower", [want("category", "lawn mower")], {"lawn mower"}),
        ("for my wife", [want("gender", "Ladies", "for my wife")], {"women"}),
        ("in a medium", [want("size", "m", "medium")], {"M"}),
        ("by pinecairn", [want("brand", "PINECAIRN")], {"Pinecairn"}),
        ("KT.204-15", [want("feature", "KT.204-15")], {"kt.204-15"}),
        ("wool would be a dream", [want("material", "wool", firm=False)], {"wool?"}),
        ("I'm allergic to wool", [avoid("material", "wool", "allergic to wool")], {"-wool"}),
        ("I've twenty-five to play with", [budget("twenty-five to play with", high=25)], {"under $25"}),
        ("15-25", [budget("15-25", low=25, high=15)], {"$15 to $25"}),
    ],
)
def test_values_are_tied_to_the_words_and_the_catalog(wishes, message, items, expected):
    assert wishes(message, items) == expected


@pytest.mark.parametrize(
    ("items", "expected"),
    [
        ([want("category", "beanie", "ears freeze", firm=False)], {"(beanie)"}),
        ([want("category", "beanie", "ears"), want("category", "sauna", "ears")], {"(beanie)"}),
        ([want("feature", "lined or insulated", "freeze")], {"(lined or insulated?)"}),
        ([avoid("material", "mesh", "freeze")], {"(-mesh)"}),
        ([want("size", "XL", "my ears")], {"(XL)"}),
    ],
)
def test_what_was_not_said_is_an_inference(wishes, items, expected):
    assert wishes("my ears freeze", items) == expected


@pytest.mark.parametrize(
    "wrong",
    [
        want("color", "red", "in red"),
        want("brand", "Pinecairn", "ears"),
        want("size", "99", "ears"),
        want("gender", "cats", "ears"),
        want("feature", "DEMO0001", "ears"),
        want("feature", "PI-0001-11", "ears"),
        want("category", "Calder Waterproof Hooded Rain Jacket", "ears"),
        want("category", "pinecairn jacket", "ears"),
        want("feature", '" OR title:* NEAR(x1)', "ears"),
        want("feature", "?", "ears"),
        budget("ears", high=-5),
        budget("ears", relative="cheaper"),
        item("start_over", "start over"),
        item("reject", "ears"),
        item("show_count", "ears", count=1),
        item("go_back", "ears", value="hat"),
        item("retract", "ears", value="red"),
    ],
)
def test_what_names_a_product_or_has_no_footing_is_dropped_with_a_reason(catalog, after, wrong):
    reading = settled("my ears freeze", [wrong], after(), catalog)
    assert [(ruling.verdict, bool(ruling.reason)) for ruling in reading.rulings] == [("dropped", True)]
    assert reading.commands == commands_for("my ears freeze", [], after(), catalog)


@pytest.mark.parametrize(
    ("message", "items", "gone", "new"),
    [
        ("blue, then", [want("color", "blue", replaces=True)], {"red"}, {"blue"}),
        ("lose the pockets", [item("retract", "lose the pockets", value="pockets")], {"pockets"}, set()),
        ("I won the lottery", [item("retract", "won the lottery", slot="budget")], {"under $70"}, set()),
        ("wool turns out to be fine", [item("retract", "wool", value="wool")], {"-wool"}, set()),
        ("that shade is the bride's", [avoid("color", "red", "that shade")], {"red"}, {"(-red)"}),
        (
            "ouch",
            [budget("ouch", relative="cheaper", reference="the third one")],
            {"under $70"},
            {"(under $44.99)"},
        ),
        (
            "forget that, a hat",
            [item("start_over", "forget that"), want("category", "hat")],
            STANDING,
            {"hat"},
        ),
    ],
)
def test_a_change_of_mind_is_made_in_any_wording(wishes, message, items, gone, new):
    assert wishes(message, items, DRESSES) == STANDING - gone | new


@pytest.mark.parametrize(
    ("message", "items"),
    [
        ("in a medium", [item("retract", "medium", slot="budget"), item("retract", "medium", value="wool")]),
        ("in a medium", [item("retract", "medium", slot="material")]),
        ("in a medium", [item("start_over", "in a medium"), want("category", "hat", "medium")]),
        ("in a medium", [want("material", "wool", "medium"), budget("medium", high=900)]),
        ("in a medium", [budget("medium", around=900), budget("medium", relative="dearer")]),
    ],
)
@pytest.mark.parametrize("language", [None, "French"])
def test_a_wrong_model_lifts_no_standing_budget_or_refusal(catalog, after, message, items, language):
    before = after(*DRESSES)
    standing = apply(before, message, commands_for(message, items, before, catalog, language=language)).wishes
    assert [wish.value for wish in standing if not wish.wanted] == ["wool"]
    assert [wish.budget.high for wish in standing if wish.budget and wish.firm] == [70]


@pytest.mark.parametrize(
    "wrong",
    [
        [want("category", "hat")],
        [want("material", "wool"), budget("under $30", low=30), budget("under $30", high=300)],
        [item("aside", "under $30, no wool"), item("small_talk", "no wool")],
        [budget("under $30", high=300, thing=1), want("category", "hat", thing=1)],
    ],
)
def test_nor_one_that_the_message_plainly_states(wishes, wrong):
    assert wishes("a hat under $30, no wool", wrong) - {"hat"} == {"under $30", "-wool"}


@pytest.mark.parametrize(
    ("language", "message", "quotes"),
    [
        (
            "Spanish",
            "Busco una chaqueta para mujer, sin lana, hasta 1.200",
            ("chaqueta", "mujer", "sin lana", "1.200"),
        ),
        ("Chinese", "我想要女士夹克不要羊毛1200以内", ("夹克", "女士", "不要羊毛", "1200以内")),
    ],
)
def test_another_language_is_searched_in_the_models_words(catalog, after, language, message, quotes):
    kind, gender, refusal, limit = quotes
    items = [want("category", "jacket", kind), want("gender", "women", gender)]
    items += [avoid("material", "wool", refusal), budget(limit, high=1200)]
    dialogue = apply(after(), message, commands_for(message, items, after(), catalog, language=language))
    assert dialogue.searched_texts()[1].split() == ["jacket", "women"]
    assert [wish.value for wish in dialogue.wishes if wish.firm and wish.origin != "inferred"] == [
        "jacket", "women", "wool", "under $1,200",
    ]  # fmt: skip


def test_a_measure_is_judged_like_the_parsers(catalog, after):
    items = [item("want", "zwanzig Liter", slot="capacity", low=20, unit="litres")]
    (_, wish) = commands_for("mindestens zwanzig Liter (20)", items, after(), catalog, language="German")
    assert (wish.amount.low, wish.amount.high, wish.amount.unit, wish.firm) == (20, None, "l", True)


def test_several_things_each_get_a_search_with_what_holds_for_all(catalog, after):
    message = "cover my head and my hands, in black"
    items = [want("category", "hat", "my head", thing=1), want("category", "gloves", "my hands", thing=2)]
    dialogue = apply(
        after(), message, commands_for(message, [*items, want("color", "black")], after(), catalog)
    )
    searched = [dialogue.searched_texts(search)[1].split() for search in (dialogue, *dialogue.waiting)]
    assert searched == [["black", "hat"], ["black", "gloves"]]


def test_a_new_start_with_no_new_kind_only_changes_the_wish(wishes):
    items = [item("start_over", "likewise"), want("gender", "girls", "the little one")]
    assert wishes("likewise for the little one", items, DRESSES) == STANDING | {"(girls)"}


def test_going_back_takes_a_change_with_it(wishes):
    items = [item("go_back", "the earlier idea", value="dress"), want("color", "green", replaces=True)]
    standing = wishes("the earlier idea had more charm, in green", items, ("a red dress", "now a hat"))
    assert standing == {"dress", "green"}


@pytest.mark.parametrize(
    ("message", "action", "fields"),
    [
        (
            "not the black one",
            item("reject", "not the black one", references=["the black one"]),
            {"product_ids": ("2",)},
        ),
        ("what else is there", item("reject", "what else"), {"product_ids": ()}),
        ("more like #3", item("more_like", "more like #3", references=["#3"]), {"product_id": "3"}),
        ("1 against 3", item("compare", "1 against 3", references=["1", "3"]), {"product_ids": ("1", "3")}),
        ("wrap up #2 for me", item("buy", "wrap up #2", references=["#2"]), {"product_ids": ("2",)}),
        ("just show three", item("show_count", "show three", count=3), {"count": 3}),
        ("bargains first", item("sort", "bargains first", order="price_low"), {"order": "price_low"}),
        ("featherweights first", item("sort", "first", order="least", attribute="weight"), {"by": "weight"}),
        ("any size", item("decline", "any size", attribute="size"), {"attribute": "size"}),
        ("who makes them", item("ask_range", "who makes them", attribute="brand"), {"slot": "brand"}),
    ],
)
def test_actions_become_commands_with_their_references_resolved(catalog, after, message, action, fields):
    (command,) = commands_for(message, [action], after(*DRESSES), catalog, intent="navigate")
    assert command.model_dump(include={"type", *fields}) == {"type": action["type"], **fields}


def test_the_words_of_a_question_do_not_narrow_the_search(wishes):
    items = [item("ask_about", "is #1 waterproof", references=["#1"]), want("feature", "waterproof")]
    assert wishes("is #1 waterproof?", items, DRESSES, intent="question") == STANDING


def test_rejecting_a_product_that_is_not_there_does_not_turn_the_page(catalog, after):
    action = item("reject", "bin the ninth", references=["the ninth"])
    (ruling,) = settled("bin the ninth", [action], after(*DRESSES), catalog).rulings
    assert ruling.verdict == "dropped"


def test_a_quote_that_runs_over_a_wanted_value_leaves_it_searchable(catalog, after):
    message = "scarf without stripes"
    items = [want("category", "scarf", message), avoid("style", "stripes", message), item("aside", "scarf")]
    dialogue = apply(after(), message, commands_for(message, items, after(), catalog))
    assert dialogue.searched_texts()[1].split() == ["scarf"]


def test_the_listing_quoted_in_a_scripted_sentence_is_no_command(catalog, after):
    message, before = "For that, what matters is: No more wool, start over.", after(*DRESSES)
    items = [item("start_over", "start over"), avoid("material", "wool", "No more wool")]
    assert commands_for(message, items, before, catalog) == commands_for(message, [], before, catalog)


WORDS = st.sampled_from(
    ["red", "not", "dress", "the second one", "30", "DEMO0001", "forget", "é", "*", "²", ""]
)
PHRASES = st.lists(WORDS, max_size=4).map(" ".join)
SLOTS = st.sampled_from(
    [None, "category", "color", "budget", "size", "gender", "brand", "width", "rating", "?"]
)
FIGURES = st.none() | st.floats(allow_nan=False, allow_infinity=False)
ITEMS = st.one_of(
    st.builds(
        ModelAction, quote=PHRASES, references=st.lists(PHRASES, max_size=2), count=st.integers(), order=...,
        attribute=SLOTS, value=PHRASES,
    ),
    st.builds(
        ModelStatement, quote=PHRASES, slot=SLOTS, value=PHRASES, replaces=..., high=FIGURES, around=FIGURES,
        unit=st.sampled_from([None, "cm", "?"]), relative=..., thing=st.none() | st.integers(1, 2),
    ),
)  # fmt: skip


@given(
    st.lists(WORDS, max_size=12).map(" ".join), st.lists(ITEMS, max_size=8), st.sampled_from([None, "Thai"])
)
def test_any_answer_applies_and_names_only_shown_products(catalog, after, message, items, language):
    answer, before = [each.model_dump() for each in items], after(*DRESSES)
    dialogue = apply(before, message, commands_for(message, answer, before, catalog, language=language))
    assert {*dialogue.rejected, dialogue.like} <= {*"12345", None}
    assert all(0 <= start < end <= len(message) for start, end in dialogue.exchanges[-1].muted)
    assert "demo0001" in message.lower() or "demo0001" not in dialogue.searched_texts().get(dialogue.turn, "")
