"""Qualities, looks and uses. They are searched anyway; as wishes the shopper can see them and drop them."""

from graph.commands import Want
from graph.reading.regex.cues import START, WORD, Cue, word_set
from graph.reading.regex.hedges import is_hedged
from graph.reading.regex.noun_phrases import noun_phrase
from graph.reading.regex.reading import Reading
from graph.reading.regex.terms import FEATURE_TERMS, MATERIAL_TERMS, STYLE_TERMS, Terms
from graph.reading.regex.word_lists import ASPECTS, BODY, FEATURES, FITTINGS, PARTS, VAGUE_NOUNS, is_adjective
from tools.language.lexicon import RECIPIENTS, USE_CASES

_USE_TERMS = Terms(USE_CASES)
_LEAD_IN = rf"{START}(?:(?:actually|oh|also|ok|hm+|maybe|plus|and) ){{0,3}}"
# After these any noun is a feature. Elsewhere only a known fitting, such as a hood, is one.
_HAVING = Cue(
    "(?<!go )(?<!goes )(?<!wear )(?<!help )(?<!works )(?<!use )(?<!compatible )(?<!up )(?<!in )"
    "(?<!them )(?<!it )(?<!done )(?<!stay )with",
    "(?:that|which|it|they) (?:has|have|needs?)|(?:must|should|to) (?:have|include)",
)
_WELCOME = Cue(
    rf"{_LEAD_IN}(?P<first>{WORD})(?: {WORD}){{0,3}}? (?:(?:is|are) (?:a must|essential|important)"
    r"|would (?:also )?be (?:really )?(?:nice|good|great|handy|ideal|lovely|useful|a (?:plus|bonus)))"
)
_MENTIONING = Cue(rf"(?:{_LEAD_IN}|(?:and|needs?|wants?|like|love) )(?P<first>{WORD})")
_NO_FEATURE = ASPECTS | BODY | VAGUE_NOUNS | RECIPIENTS.keys()
_BEFORE_A_VERB = word_set("i to will would should could might must can it they that keep also")
_LONGEST = 3


def read_features(reading: Reading) -> None:
    for term in FEATURE_TERMS.free_in(reading):
        # "Vegan leather" is one material, while the steel of "steel toe" is none.
        material = MATERIAL_TERMS.at(reading, term.words.start)
        if material is None or len(material.words) <= len(term.words):
            _want(reading, term.words, term.name)


def read_styles(reading: Reading) -> None:
    """Listings word these in too many ways for one to rule a product out."""
    for term in STYLE_TERMS.free_in(reading):
        reading.add(Want(slot="style", value=term.name, firm=False), term.words)


def read_uses(reading: Reading) -> None:
    for term in _USE_TERMS.free_in(reading):
        before, after = reading.at(term.words.start - 1), reading.at(term.words.stop)
        is_a_verb = before in _BEFORE_A_VERB or after in ("for", "out", "errands")
        # In "running shoes" the use is part of the product's name.
        in_name = term.words.stop in reading.request[-1:]
        if not is_a_verb and not in_name and before != "old":
            reading.add(Want(slot="use_case", value=term.name, firm=False), term.words)


def read_parts(reading: Reading) -> None:
    """Reads "with a hood" and "pockets would be nice too"."""
    for found in reading.find(_WELCOME):
        _read_phrase(reading, found.group("first").start, any_noun=True)
    for found in reading.find(_HAVING):
        _read_phrase(reading, found.words.stop, any_noun=True)
    for found in reading.find(_MENTIONING):
        _read_phrase(reading, found.group("first").start, any_noun=False)


def _read_phrase(reading: Reading, start: int, *, any_noun: bool) -> None:
    words = noun_phrase(reading, start)
    if not words or len(words) > _LONGEST or not reading.is_free(words):
        return
    head = reading.spelt(words[-1])
    # Every shoe has a sole, so only a described one is a wish.
    is_telling = head not in _NO_FEATURE and not is_adjective(head) and (head not in PARTS or len(words) > 1)
    if head in FITTINGS or (any_noun and is_telling and reading.vocabulary.count(head)):
        _want(reading, words, reading.value(words))


def _want(reading: Reading, words: range, value: str) -> None:
    in_passing = reading.is_chatty and words.start not in reading.request
    firm = (value in FEATURES or value in FITTINGS) and not in_passing and not is_hedged(reading, words)
    reading.add(Want(slot="feature", value=value, firm=firm), words)
