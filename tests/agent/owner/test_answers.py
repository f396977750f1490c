import pytest

from graph.answers import shop_questions
from graph.answers.shop_questions import BY_MEANING, Bars, with_shop_questions
from graph.commands import AskShop, SmallTalk, Want
from graph.dialogue import Dialogue
from tests.agent.owner.bike_shop import open_shop
from tests.shops import shown, talk

pytestmark = pytest.mark.slow

ANSWERS = """
[[answers]]
questions = ["How much is delivery?"]
text = "DELIVERY"
url = "https://shop.example/delivery"
[[answers]]
questions = ["What is your returns policy?"]
text = "RETURNS"
[[answers]]
questions = ["Do you have a size guide?"]
text = "SIZING"
[[answers]]
questions = ["Is there a warranty?"]
text = "WARRANTY"
[[answers]]
questions = ["Can I test ride a bike?", "Do you sell gift cards?"]
text = "VISIT"
"""
TEXTS = ("DELIVERY", "RETURNS", "SIZING", "WARRANTY", "VISIT")
BY_WORDS_TOO = [
    ("what does shipping cost?", "DELIVERY"),
    ("refund policy", "RETURNS"),
    ("is there a size chart?", "SIZING"),
    ("Can I test ride a bike?", "VISIT"),
]
BY_MEANING_ONLY = [
    ("how many days until it gets to me", "DELIVERY"),
    ("what happens if the helmet doesn't fit?", "RETURNS"),
    ("help with sizing", "SIZING"),
    ("could I try a bike before buying?", "VISIT"),
]
SEARCHES = [
    "return flight bag",
    "delivery bike",
    "do you have size guides for sale",
    "do you sell gift cards?",
    "which bike has a warranty?",
    "how much is a bike?",
    "a helmet in size large",
    "size guide poster",
    "what sizes do your helmets come in?",
]


@pytest.fixture(scope="module")
def by_meaning(folder):
    return open_shop(folder, ANSWERS, use_vectors=True)


@pytest.fixture(scope="module")
def by_words(folder):
    return open_shop(folder, ANSWERS)


@pytest.fixture(params=["by_meaning", "by_words"])
def agent(request):
    return request.getfixturevalue(request.param)


def given(agent, *messages):
    return [text for text in TEXTS if text in talk(agent, *messages)[-1]["message"]]


@pytest.mark.parametrize(("message", "text"), BY_WORDS_TOO)
def test_an_answer_is_found_in_other_words(agent, message, text):
    assert given(agent, message) == [text]


@pytest.mark.parametrize(("message", "text"), BY_MEANING_ONLY)
def test_an_answer_is_found_by_meaning(by_meaning, message, text):
    assert given(by_meaning, message) == [text]


@pytest.mark.parametrize("message", SEARCHES)
def test_a_search_is_not_taken_over(agent, message):
    assert given(agent, message) == []


def test_the_bars_are_neither_too_low_nor_too_high(by_meaning, monkeypatch):
    def outcome(shift):
        monkeypatch.setattr(shop_questions, "BY_MEANING", Bars(*(bar + shift for bar in BY_MEANING)))
        found = all(given(by_meaning, message) for message, _ in BY_MEANING_ONLY)
        return found, any(given(by_meaning, message) for message in (*SEARCHES, "who owns this company?"))

    assert [outcome(shift) for shift in (-0.25, 0, 0.15)] == [(True, True), (True, False), (False, False)]


def test_the_reply_is_the_owners_text_and_link_and_the_search_stays(agent):
    listed, answer, narrowed = talk(agent, "helmets under $100", "what does shipping cost?", "by Kestrel")
    assert (answer["kind"], answer["message"], answer["gap"]) == ("answer", "DELIVERY", None)
    assert (answer["link"], answer["understood"]) == ("https://shop.example/delivery", listed["understood"])
    assert narrowed["products"] == talk(agent, "helmets under $100", "by Kestrel")[-1]["products"]


def test_a_listing_answers_first_and_the_owner_where_it_is_silent(agent):
    reply = talk(agent, "tell me about the Delta", "is there a warranty?")[-1]
    assert "five year warranty" in reply["message"]
    assert given(agent, "tell me about the Brass Bell", "is there a warranty?") == ["WARRANTY"]


def test_a_search_and_a_question_in_one_message_get_both(agent):
    (reply,) = talk(agent, "I need a helmet. What does shipping cost?")
    assert reply["message"].startswith("DELIVERY\nI found 6 matches")
    assert reply["link"]
    assert shown(reply) == shown(talk(agent, "I need a helmet.")[0])


def test_two_questions_get_two_answers(agent):
    assert given(agent, "What does shipping cost, and can I get a refund?") == ["DELIVERY", "RETURNS"]


def test_a_matter_without_an_answer_gets_no_other_and_counts_as_a_gap(agent):
    (reply,) = talk(agent, "can I pay with paypal?")
    assert (reply["kind"], reply["gap"]) == ("chat", "unanswered")


@pytest.mark.parametrize("read", [SmallTalk(topic="service"), Want(slot="feature", value="shipping"), None])
def test_it_does_not_matter_how_the_message_was_read(by_words, read):
    message, catalog = "what does shipping cost?", by_words.clerk.catalog
    commands = with_shop_questions(
        (read,) if read else (), message, Dialogue(session_id="s"), catalog, None, None
    )
    assert commands == (AskShop(answer=0, span=(0, len(message))),)


def test_the_scored_path_knows_no_answers(by_words):
    by_words.reset("s", {})
    by_words.respond("s", "a helmet", 1, 10)
    assert "RETURNS" not in by_words.respond("s", "What is your returns policy?", 2, 10)["message"]


@pytest.mark.parametrize(
    ("messages", "gap"),
    [
        (["tell me about the Brass Bell", "is it dishwasher safe?"], "unanswered"),
        (["helmets", "are any of them fireproof?"], "unanswered"),
        (["helmets", "which of these is best for snorkelling?"], "unanswered"),
        (["helmets", "how much is the ninth one?"], "not_understood"),
        (["これはいくらですか"], "not_understood"),
        (["which brands of violin do you have?"], "not_sold"),
        (["tell me about the Raider Helmet", "is it in stock in large and navy?"], "sold_out"),
        (["tell me about the Raider Helmet", "does it come in purple?"], "none_fit"),
        (["tell me about the Brass Bell", "how much is it?"], None),
        (["hello"], None),
    ],
)
def test_an_answer_says_why_it_fell_short(by_words, messages, gap):
    reply = talk(by_words, *messages)[-1]
    assert (reply["kind"] in ("answer", "comparison", "chat"), reply["gap"]) == (True, gap)
