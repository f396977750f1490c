"""Words that only rate a thing. In "a snazzy helmet" they name no kind, as "a hockey helmet" does."""

from functools import lru_cache

from graph.reading.parser.cues import WORDS
from graph.reading.parser.message import Message
from tools.arrays import Scores
from tools.catalog.fulltext import OPTIONS
from tools.language.dictionary import is_english
from tools.meaning.encoder import Encoder

# The difference between the two groups' mean vectors points from words that classify to words that rate.
_RATING = """good excellent lovely decent cheap fancy reliable sturdy stylish ordinary popular wonderful
sensible elegant tough modern superb awful suitable impressive"""
_CLASSIFYING = """motorcycle kitchen dog electric leather camping wireless baby garden football steel computer
ceiling chocolate welding bathroom fishing inflatable magnetic vegan"""
_SURELY_RATES = 0.065
_SHORTEST_SUPERLATIVE = 6


def plain_form(word: str) -> str:
    """Of a word of taste or degree: "warmest" and "warmish" are "warm". Any other word stays as it is."""
    known = WORDS["degree"] | WORDS["opinion"]
    if word in known:
        return word
    stems = (word.removesuffix(ending) for ending in ("est", "er", "ish") if word.endswith(ending))
    forms = (form for stem in stems for form in (stem, f"{stem}e", stem[:-1], f"{stem[:-1]}y"))
    return next((form for form in forms if form in known), word)


def only_rates(message: Message, index: int) -> bool:
    """A word that the shop has in a title or an option is taken to tell its products apart."""
    word = message.spelt(index)
    if not word.isalpha() or message.vocabulary.title_count(word) or message.is_a_product(index):
        return False
    if len(message.catalog.fulltext.holding(word, OPTIONS)):
        return False
    is_a_superlative = len(word) >= _SHORTEST_SUPERLATIVE and word.endswith("iest")
    if is_a_superlative or (plain_form(word) != word and not word.endswith("er")):
        return True
    if message.meaning is None or message.is_capitalised(index) or not is_english(word):
        return False
    encoder = message.meaning.encoder
    return float(encoder.vector(word) @ _toward_rating(encoder)) >= _SURELY_RATES


@lru_cache(maxsize=4)
def _toward_rating(encoder: Encoder) -> Scores:
    rating, classifying = (encoder.encode(group.split()).mean(axis=0) for group in (_RATING, _CLASSIFYING))
    direction: Scores = rating - classifying
    return direction
