"""Messages that neither search nor ask about a product: manners, complaints, and what is not understood."""

from typing import Literal

from graph.commands import Command, SmallTalk
from graph.mentions import root, roots
from graph.reading.parser.clauses import Clause, PhraseRole
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message
from tools import thresholds
from tools.language.dictionary import is_english
from tools.language.lexicon import FILLER

_Topic = Literal["greeting", "thanks", "goodbye", "help", "service", "other", "complaint", "unclear", "nod"]

# These take their whole clause: the boots of "where are the boots I ordered" are not being shopped for.
OFF_TOPIC: dict[str, _Topic] = {
    "service": "service",
    "basket": "service",
    "help": "help",
    "other": "other",
    "complaint": "complaint",
}
_MANNERS: dict[str, _Topic] = {
    "goodbye": "goodbye",
    "thanks": "thanks",
    "plea": "help",
    "greeting": "greeting",
    "exclamation": "nod",
}
_IDLE = {*_MANNERS, "function", "hesitation"}
_INSISTS = pattern(
    "i (?:{W}ly )?(?:just |did |already )?(?:said|say|asked for|wrote)"
    "|you (?:keep |are )?ignor(?:ed|ing)(?: the)?"
    "|(?:these|those) (?:arent|are not|not)(?: even)?"
)
_TURNS = pattern("but|know|though|earlier|before")
_TERSE = 2
_MURMUR = pattern("hm+|eh|ugh")
_CLASSIFIED: dict[str, _Topic] = {"ask_shop": "service", "complain": "complaint", "chat": "other"}


def read_remark(message: Message, clauses: list[Clause]) -> list[Command]:
    topic = _cued(clauses) or _repeated(message, clauses) or _classified(message, clauses)
    topic = topic or ("unclear" if _is_foreign(message) else None)
    return [SmallTalk(topic=topic, span=(0, len(message.written)))] if topic else []


def _cued(clauses: list[Clause]) -> _Topic | None:
    labels = {piece.label for clause in clauses for piece in clause.pieces}
    rest = [clause for clause in clauses if not clause.has(*OFF_TOPIC)]
    if off_topic := next((topic for label, topic in OFF_TOPIC.items() if label in labels), None):
        is_reordering = "code" in labels and any(c.has("request") or c.is_question for c in rest)
        return None if is_reordering or any(map(_shops, rest)) else off_topic
    if labels == {"hesitation"} and all(
        _MURMUR.fullmatch(clause.message.text(clause.words)) for clause in clauses
    ):
        return "unclear"
    # "No preference, thanks" answers a question, while "that's all, bye" does not.
    idle = _IDLE | ({"indifferent"} if "goodbye" in labels else set())
    return (
        next((topic for label, topic in _MANNERS.items() if label in labels), None)
        if labels <= idle
        else None
    )


def _repeated(message: Message, clauses: list[Clause]) -> _Topic | None:
    """ "I said wool" and "these aren't wool" complain of a wish that stands, and must not take it back."""
    if any(message.find(_TURNS)) or any(c.has("change", "replace", "hesitation", "drop") for c in clauses):
        return None
    wished = roots(" ".join(wish.value for wish in message.dialogue.wishes if wish.wanted))
    for words, _ in message.find(_INSISTS):
        if message.is_content(words.stop) and root(message.spelt(words.stop)) in wished:
            return "complaint"
    return None


def certain_topic(message: Message) -> _Topic | None:
    """So sure is the tagger that the products and values in the message are only spoken of."""
    if message.acts.get("ask_shop", 0) >= thresholds.BEYOND_DOUBT:
        return "service"
    return (
        "complaint"
        if message.acts.get("complain", 0) >= thresholds.BEYOND_DOUBT and message.dialogue.wishes
        else None
    )


def _shops(clause: Clause) -> bool:
    asked = (phrase for phrase in clause.phrases if phrase.role in (PhraseRole.REQUEST, PhraseRole.OPENING))
    return clause.has("value", "more", "cheaper") or any(
        clause.message.is_a_product(phrase.words[-1]) for phrase in asked
    )


def _classified(message: Message, clauses: list[Clause]) -> _Topic | None:
    """Only for a message in which the rules find nothing to shop for."""
    if any(clause.has("cheaper", "dearer") for clause in clauses):
        return None
    is_asked_for = any(clause.has("code") or (clause.has("request") and _shops(clause)) for clause in clauses)
    is_new = any(
        p.want and not message.was_said(p.words[-1]) and p.want.budget for c in clauses for p in c.pieces
    )
    if not (is_asked_for or is_new) and (topic := certain_topic(message)):
        return topic
    if not clauses or any(
        clause.has("value", "code", "pointer", "indifferent", "dislike", "more", "on_sale")
        or clause.lifts_a_wish
        for clause in clauses
    ):
        return None
    said = [index for index in message.everything if message.is_content(index)]
    if any(message.at(index) in WORDS["degree"] for index in said) and len(said) <= _TERSE:
        return None  # "Nice and long".
    likely = (topic for act, topic in _CLASSIFIED.items() if message.acts.get(act, 0) >= thresholds.OVERRULES)
    whole = next(likely, None)
    if whole and message.dialogue.exchanges and not any(map(_shops, clauses)):
        return whole
    is_a_name_asked_for = any(clause.has("request") for clause in clauses) and any(
        map(message.is_capitalised, said)
    )
    if is_a_name_asked_for or any(message.is_a_product(index) for index in said):
        return None
    longest = max(clauses, key=lambda clause: len(clause.words))
    sure = (topic for act, topic in _CLASSIFIED.items() if longest.is_surely(act) or message.is_surely(act))
    topic = next(sure, None)
    # A need is told as a story too, and its words are in the listings.
    is_listed = any(message.vocabulary.title_count(message.spelt(index)) for index in said)
    is_listed = is_listed or any(message.at(index) in WORDS["body"] for index in said)
    is_too_early = topic == "complaint" and not message.dialogue.exchanges
    return None if is_too_early or (topic != "service" and is_listed) else topic


def _is_foreign(message: Message) -> bool:
    """Most of its words are neither English nor this shop's. One such word may name what is not sold."""
    said = [word.text for word in message.words if word.text.isalpha()]
    known = message.vocabulary.count
    strange = [word for word in said if word not in FILLER and not known(word) and not is_english(word)]
    if strange and len(strange) == len(said) and not any(map(str.isascii, strange)):
        return True
    unmended = [word for word in strange if message.vocabulary.correct(word) == word]
    grammar = sum(word in FILLER and len(word) > 2 for word in said)
    unlisted = [word for word in said if word not in FILLER and not message.vocabulary.title_count(word)]
    return (
        bool(unmended)
        and len(strange) > 1
        and len(said) > 2
        and not grammar
        and len(unlisted) >= 0.7 * len(said)
        and 3 * len(strange) >= len(said)
    )
