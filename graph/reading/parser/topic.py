"""What a question asks, apart from the products that it asks it of."""

from graph.reading.parser.clauses import Clause
from graph.reading.parser.cues import pattern
from graph.reading.parser.message import Message, Piece
from graph.reading.parser.pointers import pointers

_GOING_ON = pattern("(?:ok )?(?:and|(?:and )?(?:what|how) about)(?: for)?")
_MOST_REPEATS = 10


def topic_of(message: Message, clauses: list[Clause], pointing: list[Piece]) -> str:
    places = {index for piece in pointing for index in piece.words}
    if places and _GOING_ON.fullmatch(_without(message, places)) and (earlier := _question_before(message)):
        return earlier
    kept = [clause for clause in clauses if clause.is_question] or clauses
    # "I have a 2005 Silverado. Will it fit?" needs its first sentence.
    if not places and sum(message.is_content(index) for clause in kept for index in clause.words) < 2:
        kept = clauses
    # So does "Will it fit? I need its width."
    kept += [
        clause
        for clause in clauses
        if clause not in kept and "its" in message.as_written(clause.words).lower().split()
    ]
    said = message.written
    for index in places:
        start, end = message.span(range(index, index + 1))
        said = said[:start] + " " * (end - start) + said[end:]
    return " ".join(", ".join(said[slice(*message.span(clause.words))] for clause in kept).split())


def _question_before(message: Message) -> str:
    """In "and the third?", the question is the one before."""
    for exchange in reversed(message.dialogue.exchanges[-_MOST_REPEATS:]):
        if not exchange.reply or exchange.reply.kind != "answer":
            break
        earlier = Message(exchange.message, message.dialogue, message.catalog, None)
        rest = _without(earlier, {index for piece in pointers(earlier) for index in piece.words})
        if not _GOING_ON.fullmatch(rest):
            return rest
    return ""


def _without(message: Message, places: set[int]) -> str:
    return " ".join(message.at(index) for index in message.everything[1:-1] if index not in places)
