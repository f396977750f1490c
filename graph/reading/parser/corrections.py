"""A correction of one word: after "almond milk", "I meant oat" asks for oat milk."""

from itertools import product
from operator import ne

from graph.commands import Command, Retract, Want
from graph.reading.parser.clauses import NEGATIVE, Clause
from graph.reading.parser.features import NO_FEATURE
from graph.reading.parser.message import Message
from tools.arrays import Numbers, contains
from tools.catalog.fulltext import HEADLINE, LABELS
from tools.language.designations import model_in
from tools.language.thesaurus import rivals_of
from tools.language.words import singular

_NOT_IN_NAMES = ("color", "size", "material", "gender", "brand", "use_case", "style")
_SELDOM_TOGETHER = 0.2


def with_a_correction(message: Message, clauses: list[Clause], commands: list[Command]) -> list[Command]:
    """The new word takes the place of the earlier one that it rules out, in the name or among the wishes."""
    is_corrected = any(isinstance(c, Want) and c.replaces and c.slot == "brand" for c in commands)
    if len(message.dialogue.kinds) != 1 or is_corrected:
        return commands
    name = message.dialogue.kinds[0].split()
    wished = [wish.value for wish in (*message.standing("feature"), *message.standing("brand"))]
    phrases = (phrase for clause in clauses for phrase in clause.phrases if phrase.role not in NEGATIVE)
    pieces = (piece for phrase in phrases for piece in phrase.pieces if piece.label in ("word", "value"))
    plain = (p.words for p in pieces if not p.want or not (p.want.range or p.want.slot in _NOT_IN_NAMES))
    for words in reversed(list(plain)):
        new, span = message.value(words), message.span(words)
        if any(map(message.was_said, words)) or new in NO_FEATURE:
            continue
        if old := _ruled_out_by(message, new, [*name[:-1], *wished], name[-1]):
            kept = [each for each in commands if not (isinstance(each, Want) and new in each.value.split())]
            if old[0] in wished:
                return [*kept, Retract(value=old[0]), Want(slot="feature", value=new, span=span)]
            corrected = " ".join(dict.fromkeys(new if word in old else word for word in name))
            return [*kept, Want(slot="category", value=corrected, replaces=True, span=span)]
    return commands


def _ruled_out_by(message: Message, new: str, earlier: list[str], head: str) -> list[str]:
    """The lists say so of "queen" and "king", and a shop's names do of words that they keep apart."""
    if rivals := [old for old in earlier if singular(old.lower()) in rivals_of(singular(new))]:
        return rivals

    def called_so(word: str, fields: str) -> Numbers:
        holders = message.catalog.fulltext.holding(word, fields)
        return holders[contains(message.members(head), holders)]

    if not earlier or not len(named := called_so(new, HEADLINE)):
        return []
    others = {old: called_so(old, LABELS) for old in earlier}
    return [old for old, own in others.items() if len(own) and contains(own, named).mean() < _SELDOM_TOGETHER]


def reworded_wish(message: Message, clauses: list[Clause]) -> list[Command]:
    """After "cold press", "make that hot press" changes one word of a wish. So with "vitamin D" after C."""
    phrases = [phrase for clause in clauses for phrase in clause.phrases if phrase.role not in NEGATIVE]
    if len(phrases) == 1 and (other := _another_model(message, phrases[0].words)):
        return other
    lettered = [wish for wish in message.standing("category") if len(wish.value.rpartition(" ")[2]) == 1]
    for phrase, wish in product(phrases, [*message.standing("feature"), *lettered]):
        new, old = message.value(phrase.words).split(), wish.value.split()
        if not 1 < len(new) <= len(old) or sum(map(ne, reversed(new), reversed(old))) != 1:
            continue
        value, span = " ".join([*old[: -len(new)], *new]), message.span(phrase.words)
        if len(message.catalog.fulltext.holding(" ".join(new))):
            return [Retract(wish_id=wish.id), Want(slot=wish.slot, value=value, span=span)]
    return []


def _another_model(message: Message, words: range) -> list[Command]:
    """After a case for a Pixel 7, "the 8" is the Pixel 8 and "the Pro" is the Pixel 7 Pro."""
    said = message.value(words)
    for wish in message.standing("feature"):
        line = wish.value.removesuffix(old := model_in(wish.value)).strip()
        new = said if model_in(said) else f"{old.partition(' ')[0]} {said}"
        if old and line and model_in(new) == new:
            return [
                Retract(wish_id=wish.id),
                Want(slot="feature", value=f"{line} {new}", span=message.span(words)),
            ]
    return []
