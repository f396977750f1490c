"""A request that points back at the shopper's story: "which other ones?", "one that is right for that"."""

import re

from graph.commands import Avoid, Command, Want
from graph.reading.parser.clauses import Clause
from graph.reading.parser.cues import pattern
from graph.reading.parser.grounding.refused_words import labelled_word_in
from graph.reading.parser.grounding.sought_kinds import Kinds
from graph.reading.parser.grounding.stretches import Stretch, story_in
from graph.reading.parser.requests import NamedThing
from tools import thresholds

_SOMETHING_ELSE = pattern(
    "(?:what|which|any) other|what else|(?:in|from|of) something (?:else|different)|does that leave"
    "|(?:those|they) are out|not (?:one of those|that) again|keep (?:those|them) out"
)
_FIT_FOR_THAT = pattern(
    "(?:(?:ok|okay|suitable|right|safe|good|copes?|deals?|helps?|works?) (?:with|for)|suits?)"
    " (?:that|this|me|us){END}"
    "|(?:thats|is|be) suitable{END}"
)
_MOST_CLAUSES = 3


def told_of_before(
    commands: list[Command], clauses: list[Clause], things: list[NamedThing], kinds: Kinds
) -> Command | None:
    wishes = [each for each in commands if isinstance(each, Want | Avoid)]
    has_refused = any(isinstance(each, Avoid) and each.firm for each in wishes)
    if (
        things
        and not has_refused
        and (refusal := _had_enough_of(_before(_SOMETHING_ELSE, clauses, kinds), kinds))
    ):
        return refusal
    is_described = any(isinstance(each, Want) and (each.described or each.amount) for each in wishes)
    # What would suit a shopper who has told of an allergy is said by the refusal.
    if is_described or has_refused:
        return None
    return _to_be_suited(_before(_FIT_FOR_THAT, clauses, kinds), kinds)


def _before(cue: re.Pattern[str], clauses: list[Clause], kinds: Kinds) -> list[Stretch]:
    start = next((words.start for words, _ in kinds.message.find(cue)), 0)
    earlier = (story_in(clause, kinds) for clause in clauses if clause.words.stop <= start)
    return list(filter(None, earlier))[-_MOST_CLAUSES:]


def _had_enough_of(stories: list[Stretch], kinds: Kinds) -> Avoid | None:
    for story in stories:
        if word := labelled_word_in(story.telling, kinds):
            return Avoid(slot="feature", value=word, span=story.span)
    return None


def _to_be_suited(stories: list[Stretch], kinds: Kinds) -> Want | None:
    spans = {kinds.message.value(story.telling): story.span for story in stories}
    value = max(spans, key=kinds.best_chance, default=None)
    if value is None or kinds.best_chance(value) < thresholds.MEETS_THE_REQUIREMENT:
        return None
    return Want(slot="feature", value=value, firm=False, hedged=True, described=True, span=spans[value])
