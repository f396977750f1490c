"""What the tagger hears and the rules do not, and the other way round. The kind's listings decide."""

from collections.abc import Iterator
from itertools import islice

from graph.commands import Aside, Avoid, Command, Retract, Want
from graph.reading.parser.grounding.refused_words import refusal_in
from graph.reading.parser.grounding.sought_kinds import Kinds
from graph.reading.parser.message import Message
from tools import thresholds
from tools.attributes.shop_schema import AGE
from tools.language.words import singular
from tools.wishes import Span

_CHOICES = ("color", "material", "size", "brand")
_MOST_TRIED = 2
_SHORT = 9
"""Words. A message this short tells no story."""


def without_the_story(command: Command, message: Message) -> Command:
    """Whoever lives in a flat "with no lift" refuses no lift."""
    if not isinstance(command, Avoid) or command.slot != "feature" or command.free_from or not command.span:
        return command
    said = set(command.value.split())
    own = [index for index in message.words_at(command.span) if message.value([index]) in said]
    mentioned = (message.stance(range(index, index + 1)).mentioned for index in own)
    is_of_the_story = len(message.words) > _SHORT and min(mentioned, default=0) >= thresholds.BEYOND_DOUBT
    return Aside(span=command.span) if is_of_the_story else command


def only_sets_the_scene(command: Command, message: Message) -> bool:
    """Whoever tells of dog hair on a black coat is not helped by black ideas."""
    if not isinstance(command, Want) or command.slot != "color" or _acts(command) or not command.span:
        return False
    return not message.tagging.stance(*command.span).is_sure_wish and bool(message.acts)


def without_the_old_values(commands: list[Command], message: Message) -> list[Command]:
    """In "we are moving up from a double, so a king", the two sizes are no alternatives."""
    values = [each for each in commands if isinstance(each, Want) and each.firm and each.slot in _CHOICES]
    stances = {each: message.tagging.stance(*each.span) for each in values if each.span}
    wished = {each.slot for each, stance in stances.items() if stance.wish >= thresholds.OVERRULES}
    old = [
        each
        for each, stance in stances.items()
        if each.slot in wished and stance.mentioned + stance.dropped >= thresholds.OVERRULES
    ]
    return [Aside(span=each.span) if each in old else each for each in commands]


def missed_by_the_rules(commands: list[Command], kinds: Kinds) -> Iterator[Command]:
    message = kinds.message
    for words in _unread("refused", commands, kinds):
        if value := refusal_in(words, kinds):
            yield Avoid(slot="feature", value=value, span=message.span(range(words[0], words[-1] + 1)))
    for words in _unread("wish", commands, kinds):
        whole = range(words[0], words[-1] + 1)
        if not is_left_open(message, whole) and kinds.plainly_meet(value := message.value(whole)):
            yield Want(
                slot="feature", value=value, firm=False, hedged=True, described=True, span=message.span(whole)
            )


def is_left_open(message: Message, words: range) -> bool:
    return message.after(words.stop, 2) in ("or not", "or otherwise")


def _unread(tag: str, commands: list[Command], kinds: Kinds) -> Iterator[list[int]]:
    """The telling words of the phrases with this tag that no command has acted on."""
    message = kinds.message
    acted_on = [each.span for each in commands if each.span and _acts(each)]

    def is_free(span: Span) -> bool:
        return not any(start < span[1] and span[0] < end for start, end in acted_on)

    def is_telling(index: int) -> bool:
        word = singular(message.spelt(index))
        return message.is_content(index) and word not in kinds.own_words and word != AGE

    spans = filter(is_free, message.tagging.phrases(tag, thresholds.BEYOND_DOUBT))
    phrases = (list(filter(is_telling, message.words_at(span))) for span in spans)
    return islice(filter(None, phrases), _MOST_TRIED)


def _acts(command: Command) -> bool:
    if isinstance(command, Want | Avoid):
        return command.firm or command.hedged or command.slot == "gender" or command.range is not None
    return not isinstance(command, Aside) and command != Retract()
