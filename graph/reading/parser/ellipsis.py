"""A message that leaves out what was just said: "is it waterproof?", and then "show me one that is"."""

import re

from graph.commands import AskAbout, Command
from graph.reading.parser.asked import Asked
from graph.reading.parser.clauses import Clause, clauses_of
from graph.reading.parser.cues import pattern
from graph.reading.parser.message import Message
from graph.reading.parser.spans import pieces_of

_ELLIPTICAL = pattern(
    "(?:(?:ones?|any|some|something|anything|those|others|another)(?: (?:ones?|else))? (?:that|which)"
    "|which(?: ones?| of (?:them|these|those))?|(?:are|do|does|is|can) any(?: of (?:them|these|those))?)"
    "(?: (?:actually|definitely|really))?"
    " (?:(?P<denied>isnt|arent|doesnt|dont|hasnt|(?:is|are|does|do) not)|is|are|does|do|can|will|has|have)"
    "(?: (?:one|it|that|them))?(?: ,)?(?: (?:please|then|though|instead))? ,$"
)
_YES_OR_NO = re.compile(
    r"\b(?P<verb>is|are|does|do|can|will)(?: (?:it|they|this|that|these|those|the)(?: ones?)?)?"
    r" (?P<having>(?:have|has|come with|include|contain) )?(?P<rest>[^?]+?)\W*$"
)
_SHORT = 6
"""Words, with the break at each end."""
_NOT_THEM = pattern(
    ", (?:(?:anyone|anybody|any brand|anything) (?:but|except|other than)|not)"
    " (?:them|that brand)(?: please)? ,$"
)


def spelt_out(message: Message) -> str | None:
    """The wish with the earlier words put in."""
    return _as_asked(message) or _as_refused(message)


def asked_again(message: Message, clauses: list[Clause]) -> list[Command]:
    """After "is the second one in stock?", "and the third?" asks the same."""
    pieces = [piece for clause in clauses for piece in clause.pieces]
    is_elliptical = [piece.label for piece in pieces[1:]] == ["pointer"] and message.at(1) == "and"
    earlier = _last_question(message) if is_elliptical and pieces[1].product_ids else None
    if not (earlier and earlier.questions and earlier.pointers):
        return []
    return [AskAbout(product_ids=pieces[1].product_ids, topic=earlier.topic, span=(0, len(message.written)))]


def _last_question(message: Message) -> Asked | None:
    last = message.dialogue.exchanges[-1] if message.dialogue.exchanges else None
    if not (last and last.reply and last.reply.kind == "answer") or last.reply.purchase:
        return None
    earlier = Message(last.message, message.dialogue, message.catalog, message.meaning)
    return Asked(earlier, clauses_of(earlier, pieces_of(earlier)))


def _as_refused(message: Message) -> str | None:
    """As "or round ones" is after "no square ones", and "anyone but them" after a brand."""
    wishes, brands = message.dialogue.wishes, message.standing("brand")
    latest = [wish for wish in wishes if wish.turn == message.dialogue.turn]
    goes_on = message.at(1) in ("or", "nor") and len(message.words) <= _SHORT and "?" not in message.written
    goes_on = goes_on and message.at(2) not in ("a", "an", "some", "maybe", "just", "perhaps")
    if goes_on and latest and not any(wish.wanted for wish in latest):
        return f"not {message.as_written(message.everything[2:-1])}"
    is_of_the_brand = len(brands) == 1 and brands[0] in latest
    return f"not {brands[0].value}" if is_of_the_brand and any(message.find(_NOT_THEM)) else None


def _as_asked(message: Message) -> str | None:
    found = next((match for _, match in message.find(_ELLIPTICAL)), None)
    if not (found and (earlier := _last_question(message))):
        return None
    topic = earlier.topic.lower()
    if topic.startswith(("wh", "how")) or not (question := _YES_OR_NO.search(topic)):
        return None
    is_a_quality = question["verb"] in ("is", "are")
    if found["denied"]:
        lead = "not" if is_a_quality else "without" if question["having"] else "one that doesn't"
    else:
        lead = "it has to be" if is_a_quality else "it has to have" if question["having"] else "it has to"
    return f"{lead} {question['rest']}"
