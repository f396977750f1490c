"""Pages, wishes and questions as a reply shows them."""

from typing import NamedTuple

from graph.cards import card_of
from graph.dialogue import Dialogue, SearchState
from graph.reply import Gap, Question, ShownProduct, Understood
from tools.attributes.standard import slot_of
from tools.catalog.catalog import Catalog
from tools.language.words import phrase
from tools.planner.plan import Plan
from tools.search.search import Search
from tools.selection.select import Selection
from tools.wishes import TOPICS, Topic, released_slot

_QUESTIONS = {
    "category": "What kind of thing did you have in mind?",
    "color": "Any colour in mind?",
    "material": "Do you prefer a material?",
    "size": "Which size do you need?",
    "gender": "Who is it for?",
    "style": "Is there a style you're after?",
    "brand": "Do you have a brand in mind?",
    "budget": "How much would you like to spend?",
    "use_case": "What will it be used for?",
    "feature": "Is there a feature it must have?",
    "other": "What else matters to you?",
}
_TOPICS: dict[str, Topic] = {topic: topic for topic in TOPICS}


class Page(NamedTuple):
    state: SearchState
    search: Search
    selection: Selection
    products: list[ShownProduct]

    @property
    def gap(self) -> Gap | None:
        if (outcome := self.selection.outcome) == "not_sold" or outcome == "none_fit":
            return outcome
        matches = [product for product in self.products if product.meets_all]
        return "sold_out" if matches and not any(product.available for product in matches) else None


def page_of(state: SearchState, search: Search, selection: Selection, length: int) -> Page:
    numbers = map(int, selection.numbers[:length])
    return Page(
        state, search, selection, [card_of(search, n, is_a_match=n in selection.fitting) for n in numbers]
    )


def understood(searches: list[SearchState]) -> list[Understood]:
    wishes = {
        (wish.slot, wish.value, wish.wanted): wish for search in reversed(searches) for wish in search.wishes
    }
    return [
        Understood(
            id=wish.id,
            slot=released_slot(wish.slot),
            value=wish.value,
            wanted=wish.wanted,
            filters=wish.firm and not (wish.range and wish.range.low is wish.range.high is None),
            inferred=wish.origin == "inferred",
            name=wish.slot,
        )
        for wish in sorted(wishes.values(), key=lambda wish: int(wish.id[1:]))
    ]


def question_of(plan: Plan, catalog: Catalog) -> Question | None:
    if plan.attribute is None:
        return None
    text = (
        _QUESTIONS.get(plan.attribute)
        or f"Which {catalog.attributes.schema.attributes[plan.attribute].label.lower()} would you like?"
    )
    return Question(
        attribute=_TOPICS.get(plan.attribute, "feature"), text=text, options=plan.options, name=plan.attribute
    )


def option_question(name: str, values: list[str]) -> Question:
    """Asks for one option of a product that is being bought."""
    slot = slot_of(name) or phrase(name)
    text = f"Which {'colour' if slot == 'color' else name.lower()} would you like?"
    return Question(
        attribute=_TOPICS[slot if slot in ("color", "size") else "feature"],
        text=text,
        options=values,
        name=slot,
    )


def settled(dialogue: Dialogue) -> set[str]:
    """What is not worth asking: it is known, it was declined, or it was asked and passed over."""
    questions = (reply.question for reply in dialogue.replies(dialogue.search_start) if reply.question)
    asked = {question.name or question.attribute for question in questions}
    return set(dialogue.declined) | (asked | {wish.slot for wish in dialogue.wishes if wish.wanted}) - {
        "other",
        "feature",
    }
