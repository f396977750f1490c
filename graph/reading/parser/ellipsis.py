"""A wish that leaves out what was just asked: "is it waterproof?", and then "show me one that is"."""

import re

from graph.reading.parser.asked import Asked
from graph.reading.parser.clauses import clauses_of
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


def spelt_out(message: Message) -> str | None:
    """The message with the earlier question's words put in."""
    found = next((match for _, match in message.find(_ELLIPTICAL)), None)
    last = message.dialogue.exchanges[-1] if found and message.dialogue.exchanges else None
    if not (found and last and last.reply and last.reply.kind == "answer"):
        return None
    earlier = Message(last.message, message.dialogue, message.catalog, message.meaning)
    topic = Asked(earlier, clauses_of(earlier, pieces_of(earlier))).topic.lower()
    if topic.startswith(("wh", "how")) or not (question := _YES_OR_NO.search(topic)):
        return None
    is_a_quality = question["verb"] in ("is", "are")
    if found["denied"]:
        lead = "not" if is_a_quality else "without" if question["having"] else "one that doesn't"
    else:
        lead = "it has to be" if is_a_quality else "it has to have" if question["having"] else "it has to"
    return f"{lead} {question['rest']}"
