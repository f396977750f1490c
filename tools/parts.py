"""The parts that an ablation can switch off."""

from enum import StrEnum


class Part(StrEnum):
    CATEGORY = "category"
    FTS5 = "fts5"
    TIER_EXACT = "tier_exact"
    TIER_VALUES = "tier_values"
    PHRASES = "phrases"
    """The third inversion tier: rare phrases quoted in part."""
    WORDS = "words"
    SLOTS = "slots"
    POPULARITY = "popularity"
    ELIMINATION = "elimination"
    SHORT_LISTS = "short_lists"
    QUESTION_CHOICE = "question_choice"
    MEANING = "meaning"
    LEARNED_RANKER = "learned_ranker"
    INTENT_ROUTING = "intent_routing"
    PROFILE = "profile"
