"""Brands, where the word is really used as one."""

import numpy as np

from graph.commands import Want
from graph.reading.regex.cues import WORD, Cue
from graph.reading.regex.hedges import is_hedged
from graph.reading.regex.reading import Reading
from graph.reading.regex.terms import Term
from tools.language.common import is_english
from tools.language.lexicon import COLORS, DEPARTMENT_WORDS, FILLER, MATERIALS, STYLES, USE_CASES

_LONGEST = 4
# Ordinary English is a brand when this share of the listings that hold it, and this many, are that brand's.
_OWN_SHARE = 0.6
_SHARE_BEFORE_PRODUCT = 0.25
_OWN_LISTINGS = 3
_NAMED_AS_BRAND = Cue("(?:by|from|brand|brand is|brand ,|make is)$")
_OWNED = Cue(
    rf"(?:my|his|her|our|their|fits?|fitting|with|its|theyre|is|own|says|for an?|(?:for|on) the)"
    rf"(?: {WORD})?$",
    "(?:for|like|have|has|got)(?: an?| the)?$",
)
_SHOPPING = Cue(
    r"(?:(?:look|looking|searching|shopping|go) for|(?:id|would|i) like|you (?:have|got)|go with)"
    r"(?: \w+){0,2}$"
)
_FOR_A_DEVICE = Cue(
    "(?:case|cover|charger|cable|adapter|strap|band|protector|mount|remote)s?|batter(?:y|ies)",
    "compatible|replacement",
)


def read_brands(reading: Reading) -> None:
    done = 0
    for start in reading.everything:
        if start < done or start in reading.named:
            continue
        if (brand := brand_at(reading, start)) and reading.is_free(brand.words):
            done = brand.words.stop
            _read(reading, brand)


def brand_at(reading: Reading, start: int) -> Term | None:
    first = reading.at(start)
    if not first[0].isalnum() or (first in FILLER and first != "the" and not _is_capitalised(reading, start)):
        return None
    stop = next(
        index
        for index in range(start, start + _LONGEST + 1)
        if reading.at(index) == "," or index == start + _LONGEST
    )
    for words in (range(start, end) for end in range(stop, start, -1)):
        name = _catalog_spelling(reading, words)
        if name and _is_used_as_brand(reading, words, name):
            return Term(words, name)
    return None


def _read(reading: Reading, brand: Term) -> None:
    before = reading.before(brand.words.start, 5)
    named_as_brand = _NAMED_AS_BRAND.within(before)
    if _OWNED.within(before) and not _SHOPPING.within(before) and not named_as_brand:
        # "Fits my Canon" is about something that the shopper has already.
        return
    in_passing = reading.is_chatty and brand.words.start not in reading.request
    doubtful = in_passing or _FOR_A_DEVICE.within(reading.text(reading.clause(brand.words)))
    firm = (named_as_brand or not doubtful) and not is_hedged(reading, brand.words)
    reading.add(Want(slot="brand", value=brand.name, firm=firm), brand.words)


def _catalog_spelling(reading: Reading, words: range) -> str | None:
    brand, text = reading.vocabulary.brand, reading.text(words)
    if len(words) > 1:
        return brand(text) or (brand(text.replace(" and ", " ")) if " and " in text else None)
    if name := brand(text):
        return name
    # A slip or a plural ("nikes") is forgiven only in a name that is no ordinary word.
    name = brand(reading.spelt(words.start)) or brand(text.removesuffix("s"))
    return name if name and not is_english(text) and not reading.is_kind(words.start) else None


def _is_used_as_brand(reading: Reading, words: range, name: str) -> bool:
    text = reading.text(words)
    if not reading.content(words) or text.replace(" ", "").isdigit():
        return False
    if text.endswith("day") or text in ("tomorrow", "hand", "itself"):
        # "By Friday" names no maker.
        return False
    if reading.at(words.stop) == "brand" or reading.at(words.start - 1) in ("by", "brand"):
        return True
    if reading.asked("brand") and reading.says_only(words):
        return True
    if any(text in known for known in (COLORS, MATERIALS, STYLES, USE_CASES, DEPARTMENT_WORDS)):
        return False
    is_coined = any(word.isalpha() and not is_english(word) for word in map(reading.spelt, words))
    share = _SHARE_BEFORE_PRODUCT if words.stop in reading.request else _OWN_SHARE
    # "Star Wars" is a longer name, and no mention of a maker called Star.
    in_a_name = _is_capitalised(reading, words.stop) or _is_capitalised(reading, words.start - 1)
    is_a_name = _is_capitalised(reading, words.start) and not in_a_name
    return is_coined or is_a_name or _is_the_brands(reading, name, share)


def _is_capitalised(reading: Reading, index: int) -> bool:
    written = reading.written(range(index, index + 1))
    return len(written) > 1 and reading.at(index - 1) != "," and written.istitle()


def _is_the_brands(reading: Reading, name: str, share: float) -> bool:
    catalog = reading.catalog
    holding = catalog.fulltext.holding(name)
    own = int(np.count_nonzero(catalog.columns.brand[holding] == catalog.names["brand"].index(name)))
    return own >= share * len(holding) and (own >= _OWN_LISTINGS or len(reading.content()) <= _LONGEST)
