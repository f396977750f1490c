"""What was plainly wished for and became no condition. It only ranks, and the reply says so."""

from collections.abc import Iterator

from graph.commands import Command, Want
from graph.reading.parser.clauses import PhraseRole
from graph.reading.parser.features import LONGEST_FEATURE, NO_FEATURE
from graph.reading.parser.grounding.sought_kinds import Kinds
from graph.reading.parser.grounding.tagged_phrases import is_left_open
from graph.reading.parser.requests import NamedThing
from tools import thresholds
from tools.language.words import singular

_LONGEST_WISH = 5


def unchecked_wishes(commands: list[Command], things: list[NamedThing], kinds: Kinds) -> Iterator[Want]:
    message = kinds.message
    taken = {index for each in commands if each.span for index in message.words_at(each.span)}
    tagged = map(message.words_at, message.tagging.phrases("wish", thresholds.BEYOND_DOUBT))
    for words in (*tagged, *_purposes(things)):
        telling = [
            index
            for index in words
            if message.is_content(index)
            and message.spelt(index) not in NO_FEATURE
            and singular(message.spelt(index)) not in kinds.own_words
        ]
        if (
            telling
            and taken.isdisjoint(words)
            and len(words) <= _LONGEST_WISH
            and not is_left_open(message, words)
        ):
            taken.update(words)
            yield Want(
                slot="feature", value=message.as_written(words).lower(), firm=False, span=message.span(words)
            )


def without_the_checked(commands: list[Command]) -> list[Command]:
    """The "classic" of "classic fit" does not also stand by itself, as a wish that could not be checked."""
    wants = [each for each in commands if isinstance(each, Want) and each.slot in ("feature", "style")]
    checked = [each.span for each in wants if each.span and (each.firm or each.hedged)]
    inside = [
        each
        for each in wants
        if each.span and not (each.firm or each.hedged)
        if any(start <= each.span[0] and each.span[1] <= end for start, end in checked)
    ]
    return [each for each in commands if each not in inside]


def _purposes(things: list[NamedThing]) -> Iterator[range]:
    """As in "a light for a bathroom"."""
    for thing in things:
        phrases = thing.clause.phrases
        for phrase in phrases[phrases.index(thing.phrase) + 1 :][:1] if thing.phrase in phrases else ():
            if (
                phrase.role is PhraseRole.PURPOSE
                and len(phrase.plain) == len(phrase.words) <= LONGEST_FEATURE
            ):
                yield phrase.words
