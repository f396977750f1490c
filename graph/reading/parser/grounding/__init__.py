"""The last step of reading a search: the listings of the kind settle what the words alone leave open."""

from graph.commands import Avoid, Command, Want
from graph.reading.parser.clauses import Clause
from graph.reading.parser.grounding.antecedents import told_of_before
from graph.reading.parser.grounding.own_measures import as_the_kind_measures, as_the_kind_takes
from graph.reading.parser.grounding.price_levels import price_level
from graph.reading.parser.grounding.refused_words import as_the_kind_says
from graph.reading.parser.grounding.requirements import in_other_words, with_a_shorter_name, with_requirements
from graph.reading.parser.grounding.sought_kinds import Kinds
from graph.reading.parser.grounding.tagged_phrases import (
    missed_by_the_rules,
    only_sets_the_scene,
    without_the_old_values,
    without_the_story,
)
from graph.reading.parser.grounding.titled_words import as_titled
from graph.reading.parser.grounding.two_colors import with_both_colors
from graph.reading.parser.grounding.unchecked import unchecked_wishes, without_the_checked
from graph.reading.parser.people import age_told
from graph.reading.parser.requests import NamedThing
from tools.attributes.shop_schema import AGE

__all__ = ["Kinds", "grounded"]

_MOST_WISHES = 12
"""Each costs several searches, and a message with more is a pasted list."""


def grounded(
    commands: list[Command], clauses: list[Clause], things: list[NamedThing], kinds: Kinds
) -> list[Command]:
    if (
        not kinds.message.is_grounded
        or sum(isinstance(each, Want | Avoid) for each in commands) > _MOST_WISHES
    ):
        return commands
    commands = without_the_old_values(commands, kinds.message)
    commands = [without_the_story(command, kinds.message) for command in commands]
    if not any(isinstance(each, Want) and each.slot == AGE for each in commands):
        commands += filter(None, [age_told(kinds.message)])
    if not kinds.names:
        return [each for each in commands if not only_sets_the_scene(each, kinds.message)]
    if not len(kinds.members):
        return with_a_shorter_name(commands, things, kinds.message)
    for settle in (as_titled, as_the_kind_says, as_the_kind_takes, as_the_kind_measures):
        commands = [settle(command, kinds) for command in commands]
    commands = with_requirements(commands, clauses, things, kinds)
    commands = [without_the_story(command, kinds.message) for command in commands]
    commands += list(missed_by_the_rules(commands, kinds))
    commands += filter(None, [told_of_before(commands, clauses, things, kinds)])
    commands += filter(None, [price_level(commands, clauses, kinds)])
    commands = [*commands, *unchecked_wishes(commands, clauses, things, kinds)]
    story_end = kinds.message.span(things[0].clause.words)[0] if things else 0
    commands = [
        each if each.span and each.span[0] < story_end else in_other_words(each, kinds) for each in commands
    ]
    return without_the_checked(with_both_colors(commands, kinds))
