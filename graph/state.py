"""What the nodes hand to each other during one turn. Only the dialogue outlives it."""

from typing import TypedDict

from graph.answers import Answer
from graph.commands import Command
from graph.dialogue import Dialogue
from graph.listings.review import Review
from graph.presenting import Page
from graph.reading.fallback import Utterance
from graph.reading.outcome import ListingsReading, Reading
from graph.reply import Reply
from tools.planner.plan import Plan
from tools.ranking.belief import Belief, Evidence
from tools.search.retrieval import Candidates
from tools.search.search import Search
from tools.selection.select import Selection


class TurnState(TypedDict, total=False):
    message: str
    pressed: tuple[Command, ...]
    """From buttons. Their words follow the message in `label`, and no model sees them."""
    label: str
    dialogue: Dialogue
    before: Dialogue
    """The dialogue before this turn."""

    utterance: Utterance
    """With Gemini on. Both reading nodes use it, so that the regex parser runs at most once."""
    reading: Reading
    commands: tuple[Command, ...]
    answer: Answer

    search: Search
    candidates: Candidates
    evidence: Evidence
    belief: Belief
    selection: Selection
    plan: Plan
    pages: tuple[Page, ...]
    """One for each of several things, as far as they have been searched."""
    reply: Reply
    review: Review
    """Only if the model is to read the listings."""
    listings: ListingsReading

    errors: dict[str, Exception]
    """What failed in the latest node that survived a failure, by source. Only traces read it."""
