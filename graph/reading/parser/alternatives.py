"""Two values of which either will do: "white or oak"."""

from graph.commands import Command, Want
from graph.reading.parser.clauses import NEGATIVE, Clause
from graph.reading.parser.features import degree_of, may_divide
from graph.reading.parser.grounding import Kinds
from graph.reading.parser.message import Message
from tools.arrays import contains
from tools.catalog.fulltext import TITLE

_DESCRIBING = frozenset({"color", "material", "style", "feature"})


def either_of_the_words(message: Message, clauses: list[Clause]) -> Want | None:
    """A whole message such as "vanilla or mint", where some of the kind have one of them."""
    phrases = [phrase for clause in clauses for phrase in clause.phrases]
    links = {message.at(phrase.words.start - 1) for phrase in phrases[1:]}
    are_plain = all(len(each.plain) == len(each.words) <= 2 and each.role not in NEGATIVE for each in phrases)
    if len(clauses) != 1 or not clauses[0].is_bare or links != {"or"} or not are_plain:
        return None
    names, heads = [message.value(each.words) for each in phrases], [each.words[-1] for each in phrases]
    if not all(may_divide(message, head) and not degree_of(message, head) for head in heads):
        return None
    kinds = Kinds(message, tuple(message.dialogue.kinds[:1]))
    holding = message.catalog.fulltext.holding
    are_titled = (contains(holding(name, TITLE), kinds.members).any() for name in names)
    if any(map(message.is_sold_as, heads)) or (any(map(message.is_a_product, heads)) and not all(are_titled)):
        return None  # They are other things to buy.
    value, words = " or ".join(names), range(phrases[0].words.start, phrases[-1].words.stop)
    either = Want(slot="feature", value=value, span=message.span(words))
    return either if kinds.some_have(either) else None


def with_alternatives_joined(message: Message, commands: list[Command]) -> list[Command]:
    """ "White or oak" is one wish. Two colours need no joining, since one slot's values are alternatives."""
    joined: list[Command] = []
    for command in commands:
        last = joined[-1] if joined else None
        if (
            isinstance(last, Want)
            and isinstance(command, Want)
            and (either := _either(message, last, command))
        ):
            joined[-1] = either
        else:
            joined.append(command)
    return joined


def _either(message: Message, one: Want, other: Want) -> Want | None:
    slots = {one.slot, other.slot}
    if not (one.span and other.span and one.firm and other.firm) or not slots <= _DESCRIBING:
        return None
    is_of_one_choice = slots in ({"color"}, {"material"})
    if is_of_one_choice or message.written[one.span[1] : other.span[0]].strip().lower() not in ("or", "or a"):
        return None
    return Want(slot="feature", value=f"{one.value} or {other.value}", span=(one.span[0], other.span[1]))
