"""The stretches of a message that say what the thing must do or have, in words that no list knows."""

from collections.abc import Iterator
from typing import NamedTuple

from graph.reading.parser.clauses import Clause
from graph.reading.parser.cues import PARTICLES, WORDS, pattern
from graph.reading.parser.grounding.sought_kinds import Kinds
from graph.reading.parser.message import Message
from graph.reading.parser.requests import NamedThing
from tools.language.lexicon import DEPARTMENT_WORDS, FILLER, RECIPIENTS
from tools.language.words import singular, words
from tools.wishes import Span

_ADVERBS = "(?: (?:also|really|just|absolutely|definitely|still|all|would|will|do|does))*"
_MUST = "(?:must|should|gotta|(?:has|have|needs?|got|ought) to|needs?(?= (?:an?|some) ))"
_NOT = "(?:doesnt|dont|wont|cant|mustnt|shouldnt|isnt|arent|never|not|no|nothing|without)"
_RELATIVE = (
    "(?:that|which|thats|thatll|where|whose|with|without|including|made (?:of|from|with|for)"
    "|can(?! (?:you|i|we) )"
    "|(?:i|we|you|he|she|they|(?:my|the|an?) {W}) (?:can|could|cant|will|dont|never|wont))"
)
_SO_LONG_AS = "(?:as long as|so long as|provided) (?:it|they)"
_DEMAND = pattern(_MUST)
_PROVISO = pattern(_SO_LONG_AS)
_AFTER_THE_THING = pattern(rf"{_RELATIVE}|(?:{{W}} ){{0,5}}?{_MUST}")
_OF_THE_THING = pattern(
    rf"(?:(?:it|its|itd|they|theyd|theyve){_ADVERBS} |^(?:and |also )?){_MUST}"
    rf"|(?:one|ones|something|anything|any)(?= {_RELATIVE} )"
    r"|^(?:and |also )?(?=(?:with|that) )|^which(?: ones?)? (?:will|would|can)"
    rf"|{_SO_LONG_AS}|(?:it|they)(?= (?:mustnt|shouldnt) )|^able to"
    r"|(?=nothing (?:that|which) |not (?:one|ones|the (?:kind|sort|type)) )"
)
_OF_A_PART = pattern(rf"the(?= {{W}} {_MUST} )")
_NEGATION = pattern(_NOT)
_WAIVED = pattern("(?:it|they|that|which) (?:doesnt|dont) (?:have|need) to")
_IN_A_DESCRIPTION = (
    "word", "function", "value", "having", "denied", "owned", "request", "refuse", "drop", "free",
    "also", "undo",
)  # fmt: skip
_OPENING_VERBS = frozenset({"go", "goes", "put", "use", "make", "makes", "get"})
_LEADING_UP = (FILLER - _OPENING_VERBS) | {"thatll"}
_TIES = frozenset({"and", "that", "thats", "which", "with", "where", "must", "has", "should", "can"})
_CLOSING = PARTICLES | {"in", "on", "up", "off", "itself", "themselves"}
_HELPING = frozenset(
    {"built", "one", "work", "used", "compatible", "meant", "least", "helps", "suit", "cope"}
)
_ONLY_VAGUE_AS_A_THING = frozenset({"rain", "snow", "sun", "weather", "night", "wear"})
_IDLE = frozenset().union(
    *(WORDS[name] for name in ("opinion", "degree", "aspect", "verb", "preposition", "pricing", "portion")),
    *(WORDS["vague"] - _ONLY_VAGUE_AS_A_THING, FILLER, RECIPIENTS, DEPARTMENT_WORDS, _CLOSING, _HELPING),
)
_LONGEST = 12
"""Words."""


class Stretch(NamedTuple):
    clause: Clause
    words: range
    telling: list[int]
    """Those of its words that could tell one product from another."""
    is_demanded: bool
    """Words such as "that" or "must" tie it to the thing. Otherwise it may be a part of the story."""
    is_negated: bool

    @property
    def span(self) -> Span:
        return self.clause.message.span(self.words)

    @property
    def holds_its_negation(self) -> bool:
        """As "won't leak" does. That of "I don't want one that leaks" comes before it."""
        return bool(_NEGATION.fullmatch(self.clause.message.at(self.words.start)))

    def as_said(self, start: int | None = None) -> str:
        written = self.clause.message.as_written(range(start or self.words.start, self.words.stop))
        return " ".join(written.lower().split())


def stretches_in(
    clauses: list[Clause], things: list[NamedThing], kinds: Kinds, taken: set[int]
) -> Iterator[Stretch]:
    """`taken` are the words that some other command has."""
    for clause in clauses:
        start, is_demanded = _start_of(clause, things, taken)
        # "I don't want one that whistles".
        refusing = (
            piece.words for piece in clause.pieces if piece.label == "refuse" and piece.words.stop <= start
        )
        is_refused = is_demanded and any(map(taken.isdisjoint, refusing))
        for run in _runs(clause, start, taken):
            is_tied = run.start <= start + 1 or clause.message.at(run.start) in _TIES
            found = _by_polarity(clause, run, kinds, is_demanded and is_tied)
            yield from (each._replace(is_negated=each.is_negated != is_refused) for each in found)


def story_in(clause: Clause, kinds: Kinds) -> Stretch | None:
    """All that a clause tells, whatever it is about."""
    if not (telling := [index for index in clause.words[-2 * _LONGEST :] if _is_telling(index, kinds)]):
        return None
    return Stretch(clause, range(telling[0], telling[-1] + 1)[-_LONGEST:], telling, False, False)


def _start_of(clause: Clause, things: list[NamedThing], taken: set[int]) -> tuple[int, bool]:
    message, stop = clause.message, clause.words.stop
    if names := [max(thing.name) for thing in things if thing.clause is clause]:
        return _after_the_thing(clause, max(names) + 1, taken)
    text = message.text(clause.words)
    has_a_subject = message.dialogue.kinds or any(thing.clause.number < clause.number for thing in things)
    link = _OF_THE_THING.search(text) or _OF_A_PART.search(text) if has_a_subject else None
    return (clause.words.start + len(text[: link.end()].split()), True) if link else (stop, False)


def _after_the_thing(clause: Clause, start: int, taken: set[int]) -> tuple[int, bool]:
    message, stop = clause.message, clause.words.stop
    past_the_values = next((index for index in range(start, stop) if index not in taken), stop)
    rest = message.text(range(past_the_values, stop))
    link = _AFTER_THE_THING.match(rest) or _PROVISO.search(rest)
    if link and link[0].endswith((" to", " it", " they")):
        return past_the_values + len(rest[: link.end()].split()), True
    is_asked_of_it = clause.is_question and rest.startswith(("have ", "has ", "come with "))
    is_of_the_old_one = not {"my", "our"}.isdisjoint(message.text(range(start - 3, start)).split())
    if is_of_the_old_one and not _DEMAND.search(rest):
        return stop, False
    return start, bool(link) or is_asked_of_it


def _runs(clause: Clause, start: int, taken: set[int]) -> Iterator[range]:
    is_free = [
        piece.label in _IN_A_DESCRIPTION and index not in taken
        for piece in clause.pieces
        for index in piece.words
    ]
    for index in range(start, clause.words.stop + 1):
        if index == clause.words.stop or not is_free[index - clause.words.start]:
            if start < index:
                yield range(start, index)[:_LONGEST]
            start = index + 1


def _by_polarity(clause: Clause, run: range, kinds: Kinds, is_demanded: bool) -> Iterator[Stretch]:
    message = clause.message
    if _WAIVED.search(message.text(range(run.start - 1, run.stop))):
        return
    cut = next((index for index in run if _NEGATION.fullmatch(message.at(index))), run.stop)
    for part, is_negated in ((range(run.start, cut), False), (range(cut, run.stop), True)):
        if telling := [index for index in part if _is_telling(index, kinds)]:
            yield Stretch(
                clause, _trimmed(message, part, telling, is_negated), telling, is_demanded, is_negated
            )


def _is_telling(index: int, kinds: Kinds) -> bool:
    message, word = kinds.message, kinds.message.spelt(index)
    is_a_contraction = FILLER.issuperset(words(message.as_written(range(index, index + 1))))
    return not (word in _IDLE or singular(word) in kinds.own_words or is_a_contraction) and any(
        map(str.isalpha, word)
    )


def _trimmed(message: Message, part: range, telling: list[int], is_negated: bool) -> range:
    """Without the words that lead up to it, and without manners at its end."""
    said = [index for index in part if message.at(index) not in _LEADING_UP]
    start = part.start if is_negated else min(said[0], telling[0])
    stop = max(said[-1], telling[-1]) + 1
    is_closed = stop in part and message.at(stop) in _CLOSING and message.at(stop + 1) not in ("it", "them")
    return range(start, stop + is_closed)
