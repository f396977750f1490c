"""The variables of the prompts. The two that read a message are told nothing of any one listing."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from graph.dialogue import Dialogue
from graph.reading.gemini.schema import IntentAnswer, ListingsAnswer, ModelAnswer, SlotsAnswer
from prompts.loader import Prompt, render, unknown_files
from tools.catalog.catalog import Catalog
from tools.notices import warn_once

CLASSIFY_INTENT = "classify_intent"
EXTRACT_SLOTS = "extract_slots"
READ_LISTINGS = "read_listings"
READING_NODES = (CLASSIFY_INTENT, EXTRACT_SLOTS)
SCHEMAS: dict[str, type[ModelAnswer]] = {
    CLASSIFY_INTENT: IntentAnswer,
    EXTRACT_SLOTS: SlotsAnswer,
    READ_LISTINGS: ListingsAnswer,
}

# These stop a long conversation or a large shop from making a turn dearer. Lengths are in characters.
MESSAGES_RECALLED = 10
WISHES_RECALLED = 40
RECALLED_LENGTH = 400
KINDS_LENGTH = 600
ATTRIBUTES_LENGTH = 400
_VALUES_OF_AN_ATTRIBUTE = 5
_SHELVES_READ = 200
_KNOWN_TO_THE_PROMPT = ("gender", "color", "material", "style", "brand", "use_case", "budget")
# The controls, line breaks and direction marks that JSON lets through.
_ESCAPES = {
    code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
}


class ListingsVariables(NamedTuple):
    """What `read_listings.md` may use. Conditions and listings are keyed by their numbers, from 1."""

    message: str
    history: list[str]
    question: bool
    conditions: dict[str, str]
    listings: dict[str, list[str]]
    language: str | None
    sentences: list[str]


LISTINGS_VARIABLES = ListingsVariables._fields


def prompt_for(
    node: str, message: str, dialogue: Dialogue, catalog: Catalog, folder: Path | None = None
) -> Prompt:
    question = dialogue.open_question()
    variables = {
        "message": message,
        "history": recalled([earlier.message for earlier in dialogue.exchanges]),
        "wishes": [
            f"{'want' if wish.wanted else 'avoid'} {wish.slot}: {wish.value[:RECALLED_LENGTH]}"
            for wish in dialogue.wishes[-WISHES_RECALLED:]
        ],
        "searches": list(dict.fromkeys(search.kinds[0] for search in dialogue.history if search.kinds)),
        "shown": len(dialogue.latest_list()),
        "question": question.model_dump(exclude={"name"}) if question else None,
        "profile": ", ".join(dialogue.profile)[:RECALLED_LENGTH],
        "shop": _shop_summary(catalog),
    }
    return render_data(node, variables, folder)


def report_unknown_prompts(folder: Path | None) -> None:
    for path in unknown_files(folder):
        known = ", ".join(f"{node}.md" for node in SCHEMAS)
        warn_once(f"{path} is not used: the prompts are called {known}.")


def recalled(messages: Sequence[str]) -> list[str]:
    return [message[:RECALLED_LENGTH] for message in messages[-MESSAGES_RECALLED:]]


def render_data(node: str, variables: Mapping[str, object], folder: Path | None) -> Prompt:
    return render(node, {name: as_data(value) for name, value in variables.items()}, folder)


def as_data(value: object) -> str:
    """One line of JSON, so that no text can pass for a part of the prompt. Lone surrogates become "?"."""
    return json.dumps(value, ensure_ascii=False).translate(_ESCAPES).encode(errors="replace").decode()


@lru_cache(maxsize=4)
def _shop_summary(catalog: Catalog) -> dict[str, str]:
    return {
        "sells": _joined_within(KINDS_LENGTH, _kinds(catalog), ", "),
        "attributes": _joined_within(ATTRIBUTES_LENGTH, _attributes(catalog), "; "),
    }


def _kinds(catalog: Catalog) -> list[str]:
    """The narrowest categories and the commonest nouns of titles. Either alone is poor in some shops."""
    _, firsts, counts = np.unique(catalog.columns.shelf, return_index=True, return_counts=True)
    categories: Counter[str] = Counter()
    for place in np.argsort(-counts, kind="stable")[:_SHELVES_READ]:
        for name in catalog.at(int(firsts[place])).categories[-1:]:
            categories[name.lower()] += int(counts[place])
    named = [name for name, _ in categories.most_common()]
    return list(dict.fromkeys([*named, *catalog.departments_on_sale(KINDS_LENGTH // 10)]))


def _attributes(catalog: Catalog) -> Iterator[str]:
    for attribute in sorted(catalog.attributes.schema.attributes.values(), key=lambda each: -each.products):
        if attribute.name not in _KNOWN_TO_THE_PROMPT and attribute.type != "text":
            told = attribute.unit or "/".join(attribute.values[:_VALUES_OF_AN_ATTRIBUTE])
            yield f"{attribute.name} ({told})" if told else attribute.name


def _joined_within(length: int, parts: Iterable[str], separator: str) -> str:
    kept: list[str] = []
    for part in parts:
        if (cost := len(part) + len(separator)) <= length:
            kept.append(part)
            length -= cost
    return separator.join(kept)
