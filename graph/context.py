"""What a turn depends on, apart from the conversation itself."""

from collections import Counter
from dataclasses import dataclass, field

from graph.reading.gemini import GeminiRouter
from tools.catalog.catalog import Catalog
from tools.meaning.meaning import MeaningSource
from tools.parts import Part
from tools.policy import Policy
from tools.ranking.ranker import Ranker


@dataclass(frozen=True, repr=False)
class Context:
    catalog: Catalog
    ranker: Ranker
    meaning: MeaningSource | None = None
    router: GeminiRouter | None = None
    policy: Policy = field(default_factory=Policy)
    page_size: int = 10
    switched_off: frozenset[Part] = frozenset()
    failures: Counter[str] = field(default_factory=Counter)
    """By node, over the life of the agent."""
