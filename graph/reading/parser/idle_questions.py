"""With one product in focus, a question is about it unless it asks for something that can be searched."""

from graph.commands import Aside, AskAbout, Avoid, Command, Retract, Want
from graph.reading.parser.clauses import Clause
from graph.reading.parser.cues import pattern
from graph.reading.parser.message import Message
from graph.reading.parser.topic import topic_of

_ASKS_FOR_OTHERS = pattern(
    "something|anything|ideas?|suggest{W}|recommend|show me|(?:what|how) about|you (?:have|got|sell|stock)"
)
_ANOTHER_ONE = pattern(
    "(?:anything|something) (?:a (?:bit|little) )?{W}er{END}"
    "|(?:have|got|about) an? {W}er (?:one|version)|there an?(?: {W}){1,2} (?:one|version|option)"
    "|(?:is there|you (?:have|got)) one (?:with|without|that)|(?:what|how) about an? {W} one"
    "|you (?:have|got) (?:it|them) {W} instead"
)
_TO_GO_WITH_IT = pattern(
    "{START}{W} (?:(?:that|to) (?:fits?|match|go(?:es)? with)|for) (?:it|that|them){END}"
)
_MERE_NAME = 5
"""Words, with the break at each end. "Lawn mowers?" asks whether they are sold."""


def asks_for_another(message: Message) -> bool:
    """As "anything warmer?" and "bindings that fit it?" do, during a search."""
    if not message.dialogue.kinds:
        return False
    is_a_companion = any(message.find(_TO_GO_WITH_IT)) and message.is_sold_as(1) and not message.was_said(1)
    return is_a_companion or any(message.find(_ANOTHER_ONE))


def read_idle_question(message: Message, clauses: list[Clause], as_a_search: list[Command]) -> list[Command]:
    focus = tuple(product.id for product in message.dialogue.focus())
    if len(focus) != 1 or not any(clause.is_question for clause in clauses):
        return []
    is_for_others = any(message.find(_ASKS_FOR_OTHERS)) or asks_for_another(message)
    if is_for_others or not all(_is_idle(message, clauses, command) for command in as_a_search):
        return []
    return [AskAbout(product_ids=focus, topic=topic_of(message, clauses, []), span=(0, len(message.written)))]


def _is_idle(message: Message, clauses: list[Clause], command: Command) -> bool:
    has_a_search = bool(message.dialogue.wishes or message.question)
    match command:
        case Want(slot="category"):
            is_requested = any(clause.has("request", "moving_on") for clause in clauses)
            is_unsold = not is_requested and not len(message.members(command.value))
            return message.is_surely("ask_product") or (is_unsold and len(message.words) > _MERE_NAME)
        case Want():
            return not command.budget and not (has_a_search and (command.firm or command.hedged))
        case Avoid():
            return not has_a_search
    return isinstance(command, Aside) or command == Retract()
