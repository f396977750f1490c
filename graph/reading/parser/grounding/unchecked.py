"""What was plainly wished for and became no condition. It only ranks, and the reply says so."""

from collections.abc import Iterator

from graph.commands import Command, Sort, Want
from graph.reading.parser.clauses import Clause, PhraseRole
from graph.reading.parser.features import LONGEST_FEATURE, NO_FEATURE, some_but_not_all
from graph.reading.parser.grounding.sought_kinds import Kinds
from graph.reading.parser.grounding.tagged_phrases import is_left_open
from graph.reading.parser.requests import NamedThing
from tools import thresholds
from tools.language.words import singular

_LONGEST_WISH = 5


def unchecked_wishes(
    commands: list[Command], clauses: list[Clause], things: list[NamedThing], kinds: Kinds
) -> Iterator[Want]:
    message = kinds.message
    taken = {index for each in commands if each.span for index in message.words_at(each.span)}
    taken.update(index for clause in clauses if clause.has("indifferent") for index in clause.words)
    for words in (*_heard(things, kinds), *_purposes(things, kinds)):
        is_a_label = message.at(words.stop) == "of" and words.stop + 1 in taken  # "A refresh rate of 165 Hz".
        is_free = taken.isdisjoint(words) and not is_a_label and not is_left_open(message, words)
        is_a_limit = len(words) > 1 and message.words[words[-1]].number is not None  # "Down to -5".
        if is_free and (is_a_limit or any(_is_telling(index, kinds) for index in words)):
            taken.update(words)
            value = message.as_written(words).lower().removeprefix("to ")
            yield Want(slot="feature", value=value, firm=False, span=message.span(words))


def without_the_checked(commands: list[Command]) -> list[Command]:
    """The "classic" of "classic fit" does not also stand by itself, as a wish that could not be checked."""
    wants = [each for each in commands if isinstance(each, Want) and each.slot in ("feature", "style")]
    checked = [each.span for each in wants if each.span and (each.firm or each.hedged)]
    checked += [each.span for each in commands if isinstance(each, Sort) and each.span]
    inside = [
        each
        for each in wants
        if each.span and not (each.firm or each.hedged)
        if any(start <= each.span[0] and each.span[1] <= end for start, end in checked)
    ]
    return [each for each in commands if each not in inside]


def _heard(things: list[NamedThing], kinds: Kinds) -> Iterator[range]:
    """By the tagger. What comes before the thing is mostly story, and one word that no listing has is too."""
    message = kinds.message
    for words in map(message.words_at, message.tagging.phrases("wish", thresholds.BEYOND_DOUBT)):
        is_known = len(words) > 1 or any(message.vocabulary.count(message.spelt(index)) for index in words)
        is_of_it = words and (not things or words.start >= things[0].clause.words.start)
        if is_known and is_of_it and len(words) <= _LONGEST_WISH:
            yield words


def _purposes(things: list[NamedThing], kinds: Kinds) -> Iterator[range]:
    """As in "a light for a bathroom", where some of the kind speak of it. "For the den" is only talk."""
    message = kinds.message
    for thing in things:
        after = (each for each in thing.clause.phrases if each.words.start > thing.head)
        phrase = next(after, None)
        if phrase and phrase.role is PhraseRole.PURPOSE and len(phrase.words) <= LONGEST_FEATURE:
            holders = message.catalog.fulltext.holding(message.value(phrase.words))
            if some_but_not_all(kinds.members, holders):
                yield phrase.words


def _is_telling(index: int, kinds: Kinds) -> bool:
    word = kinds.message.spelt(index)
    is_its_own = singular(word) in kinds.own_words
    return kinds.message.is_content(index) and word.isalpha() and word not in NO_FEATURE and not is_its_own
