"""Qualities, looks and uses. They are searched anyway; as wishes the shopper can see them and drop them."""

from graph.commands import Want
from graph.reading.regex.hedges import is_hedged
from graph.reading.regex.noun_phrases import noun_phrase
from graph.reading.regex.reading import START, WORD, Cue, Reading
from graph.reading.regex.terms import free_terms
from graph.reading.regex.word_lists import ASPECTS, BODY, FEATURES, OPINIONS, PARTS, VAGUE_NOUNS
from tools.language.lexicon import RECIPIENTS, STYLES, USE_CASES

_HAVING = Cue(
    r"(?<!go )(?<!goes )(?<!wear )(?<!help )(?<!works )(?<!use )(?<!compatible )(?<!up )with|(?:that|which|it|they) (?:has|have|needs?)"
    r"|(?:must|should|to) (?:have|include)|needs?|wants?|(?:id|would) (?:also )?(?:like|love)"
)
_WELCOME = Cue(
    rf"{START}(?:(?:actually|oh|and|also|ok|hm+|maybe) ){{0,3}}(?P<first>{WORD})(?: {WORD}){{0,3}}? "
    r"(?:(?:would|d) (?:also )?be (?:really )?(?:nice|good|great|handy|ideal|lovely|useful|a (?:plus|bonus))|(?:is|are) (?:a must|essential|important))"
)
_OPENER = Cue(rf"{START}(?:(?:actually|oh|and|also|ok|hm+|maybe|plus) ){{0,3}}(?P<first>{WORD})")
_NO_FEATURE = ASPECTS | BODY | OPINIONS | VAGUE_NOUNS | RECIPIENTS.keys()
_LONGEST = 3


def read_features(reading: Reading) -> None:
    for term in free_terms(reading, FEATURES):
        _want(reading, term.words, term.name)


def read_styles(reading: Reading) -> None:
    """Listings word these in too many ways for one to rule a product out."""
    for term in free_terms(reading, STYLES):
        reading.add(Want(slot="style", value=term.name, firm=False), term.words)


def read_uses(reading: Reading) -> None:
    for term in free_terms(reading, USE_CASES):
        is_a_verb = (
            term.name == "work"
            and reading.at(term.words.start - 1) not in ("for", "at", ",")
            and term.words.start not in reading.request
        )
        # In "running shoes" the use is part of the product's name.
        if not is_a_verb and term.words.stop not in reading.request[-1:]:
            reading.add(Want(slot="use_case", value=term.name, firm=False), term.words)


def read_parts(reading: Reading) -> None:
    """ "With a hood", "pockets would be nice too"."""
    for found in reading.find(_WELCOME):
        _read_phrase(reading, found.group("first").start, any_noun=True)
    for found in reading.find(_HAVING):
        _read_phrase(
            reading,
            found.words.stop,
            any_noun=found[0] == "with" or found[0].endswith(("have", "has", "include")),
        )
    for found in reading.find(_OPENER):
        _read_phrase(reading, found.group("first").start, any_noun=False)


def _read_phrase(reading: Reading, start: int, *, any_noun: bool) -> None:
    words = noun_phrase(reading, start)
    while words and words[0] in reading.named:
        words = words[1:]
    if not words or len(words) > _LONGEST or not reading.is_free(words):
        return
    head = reading.spelt(words[-1])
    if head in PARTS or (any_noun and head not in _NO_FEATURE and reading.vocabulary.count(head)):
        _want(reading, words, reading.value(words))
        if reading.at(words.stop) == "and":
            _read_phrase(
                reading, words.stop + 1, any_noun=False
            ) if words.stop < start + _LONGEST and start < 200 else None


def _want(reading: Reading, words: range, value: str) -> None:
    plain = (value in FEATURES or len(words) == 1 and value in PARTS) and (
        not reading.is_chatty or words.start in reading.request
    )
    reading.add(Want(slot="feature", value=value, firm=plain and not is_hedged(reading, words)), words)
