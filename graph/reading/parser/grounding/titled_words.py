"""Words that look like a size, a price or a colour, and are part of a name: "Ranger 7", "strings 10-46"."""

from graph.commands import Command, Want
from graph.reading.parser.grounding.sought_kinds import Kinds
from tools.arrays import contains
from tools.catalog.fulltext import TITLE
from tools.catalog.kinds import is_product_noun

_JUDGED_BY_WORDS = ("category", "feature", "style", "use_case", "material", "brand", "gender")


def as_titled(command: Command, kinds: Kinds) -> Command:
    """A reading is wrong if it rules out every product whose title has those very words."""
    if (
        not isinstance(command, Want)
        or command.slot in _JUDGED_BY_WORDS
        or command.amount
        or not command.span
    ):
        return command
    message = kinds.message
    own = message.words_at(command.span)
    beside = [index for index in (own.start - 1, own.stop) if own and message.is_content(index)]
    for run in (range(min(index, own.start), max(index + 1, own.stop)) for index in beside):
        is_titled = contains(message.catalog.fulltext.holding(message.as_written(run), TITLE), kinds.members)
        is_a_bare_number = message.text(own).isdigit()
        is_a_model = is_a_bare_number and run.start < own.start and not is_product_noun(message.at(run.start))
        if is_titled.any() and (is_a_model or not kinds.meeting(command)[is_titled].any()):
            value = message.as_written(run if is_a_bare_number else own).lower()
            return Want(slot="feature", value=value, span=command.span)
    return command
