"""Everything that compares the shopper's own words with a listing. A new piece of evidence starts here."""

from collections.abc import Callable

from tools.arrays import Numbers
from tools.evidence.closeness import meaning_evidence
from tools.evidence.shared_words import word_evidence
from tools.evidence.slots import slot_evidence
from tools.parts import Part
from tools.ranking.belief import Evidence
from tools.search.search import Search

MATCHERS: dict[Part, Callable[[Search, Numbers], Evidence]] = {
    Part.WORDS: word_evidence,
    Part.SLOTS: slot_evidence,
    Part.MEANING: meaning_evidence,
}
