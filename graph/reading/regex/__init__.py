"""Reads a shopper's message into commands, with patterns and word lists and no model.

Each phenomenon has a module, and a function in `_STEPS`. To read a new slot, write a function that calls
`reading.add(Want(...), words)` and put it among the slots there.
"""

from collections.abc import Callable

from graph.commands import Command
from graph.dialogue import Dialogue
from graph.reading.regex.brands import read_brands
from graph.reading.regex.categories import find_request, read_category
from graph.reading.regex.colors_and_materials import read_colors, read_materials
from graph.reading.regex.comparisons import read_comparison
from graph.reading.regex.corrections import read_corrections, read_doubt, read_replacements
from graph.reading.regex.declines import read_declines
from graph.reading.regex.features import read_features, read_parts, read_styles, read_uses
from graph.reading.regex.intent import intent_of
from graph.reading.regex.likes import read_dislikes, read_likes
from graph.reading.regex.negation import read_negation
from graph.reading.regex.paging import read_count, read_paging
from graph.reading.regex.prices import read_budget
from graph.reading.regex.promises import read_denied_verbs, read_promises
from graph.reading.regex.questions import read_bare_reference, read_priced_reference, read_questions
from graph.reading.regex.reading import Reading
from graph.reading.regex.recipients import read_recipient
from graph.reading.regex.relative_prices import read_relative_price
from graph.reading.regex.scripted import read_scripted
from graph.reading.regex.short_answers import read_chosen_option
from graph.reading.regex.sizes import read_size_beside_product, read_sizes
from graph.reading.regex.small_talk import read_off_topic, read_pleasantries, settle_small_talk
from graph.reading.regex.sorting import read_sorting
from graph.reading.regex.switches import read_switch
from tools.catalog.catalog import Catalog

__all__ = ["intent_of", "parse"]

# The order matters: words that one step takes are gone for the rest.
_STEPS: tuple[Callable[[Reading], None], ...] = (
    read_chosen_option,
    # About the conversation and the list.
    read_off_topic,
    read_declines,
    read_pleasantries,
    read_comparison,
    read_likes,
    read_dislikes,
    read_questions,
    read_priced_reference,
    read_budget,
    read_relative_price,
    read_count,
    read_paging,
    read_sorting,
    read_bare_reference,
    # What is not wanted, or no longer.
    read_corrections,
    read_promises,
    read_negation,
    read_denied_verbs,
    # The slots.
    read_recipient,
    read_sizes,
    find_request,
    read_brands,
    read_features,
    read_materials,
    read_colors,
    read_styles,
    read_uses,
    read_category,
    read_size_beside_product,
    read_parts,
    # How the new wishes stand to the old.
    read_replacements,
    read_switch,
    read_doubt,
    settle_small_talk,
)


def parse(message: str, dialogue: Dialogue, catalog: Catalog) -> list[Command]:
    """`dialogue` is the one before `message`."""
    if (scripted := read_scripted(message, dialogue, catalog)) is not None:
        return scripted
    if any(map(str.isdigit, message)) and " " not in message.strip() and catalog.vocabulary.has_code(message):
        return []
    reading = Reading(message, dialogue, catalog)
    for step in _STEPS:
        step(reading)
    if reading.has("decline", "reject") and not reading.content() and not reading.named:
        reading.mute(reading.everything)
    return reading.commands
