"""A request that points back at the shopper's story: "which other ones?", "one that is right for that"."""

from graph.commands import Avoid, Command, Want
from graph.reading.parser.clauses import Clause
from graph.reading.parser.cues import pattern
from graph.reading.parser.refused_words import labelled_word_in
from graph.reading.parser.requests import NamedThing
from graph.reading.parser.sought_kinds import Kinds
from graph.reading.parser.stretches import Stretch, story_in
from tools import thresholds

_SOMETHING_ELSE = pattern(
    "(?:what|which|any) other|what else|(?:in|from|of) something (?:else|different)|does that leave"
    "|(?:those|they) are out|not (?:one of those|that) again|keep (?:those|them) out"
)
_FIT_FOR_THAT = pattern(
    "(?:(?:ok|okay|suitable|right|safe|good|copes?|deals?|helps?|works?) (?:with|for)|suits?) (?:that|this|me|us){END}"
    "|(?:thats|is|be) suitable{END}"
)
_MOST_CLAUSES = 3


def told_of_before(
    clauses: list[Clause], things: list[NamedThing], commands: list[Command], kinds: Kinds
) -> Command | None:
    message = kinds.message

    def stories(words: range) -> list[Stretch]:
        earlier = (story_in(each, list(kinds.names)) for each in clauses if each.words.stop <= words.start)
        return list(filter(None, earlier))[-_MOST_CLAUSES:]

    has_refused = any(isinstance(each, Avoid) and each.firm for each in commands)
    for words, _ in message.find(_SOMETHING_ELSE) if things and not has_refused else ():
        for story in stories(words):
            if word := labelled_word_in(message, story.telling, kinds):
                return Avoid(slot="feature", value=word, span=message.span(story.words))
    is_described = any(isinstance(each, Want) and (each.described or each.amount) for each in commands)
    for words, _ in message.find(_FIT_FOR_THAT) if not is_described else ():
        told = {message.value(story.telling): story for story in stories(words)}
        if (
            told
            and kinds.best_chance(value := max(told, key=kinds.best_chance))
            >= thresholds.MEETS_THE_REQUIREMENT
        ):
            span = message.span(told[value].words)
            return Want(slot="feature", value=value, firm=False, hedged=True, described=True, span=span)
    return None
