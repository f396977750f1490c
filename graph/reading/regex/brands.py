"""Brands, where the word is really used as one."""

import numpy as np

from graph.commands import Want
from graph.reading.regex.hedges import is_hedged
from graph.reading.regex.reading import Cue, Reading
from graph.reading.regex.terms import Term
from tools.language.common import is_english
from tools.language.lexicon import COLORS, DEPARTMENT_WORDS, FILLER, MATERIALS, STYLES, USE_CASES

_LONGEST = 4
# A word of ordinary English is a brand when this share of the listings that hold it are that brand's.
_OWN_SHARE = 0.6
_NAMED_AS_BRAND = Cue(r"(?:by|from|brand|brand is|brand ,|make is)$")
_OWNED = Cue(
    r"(?:my|his|her|our|their|fits?|fitting|with|for|like|its|is|have|has|got|own|says)(?: (?:a|an|the|my|old|new|little|small|big)){0,3}$"
)
_SHOPPING = Cue(
    r"(?:(?:look|looking|searching|shopping|go) for|(?:id|would|i) like|you (?:have|got)|go with)(?: \w+){0,2}$"
)
_FOR_A_DEVICE = Cue(
    r"cases?|covers?|chargers?|cables?|adapters?|batter(?:y|ies)|straps?|bands?|protectors?|mounts?|remotes?|compatible|replacement"
)


def read_brands(reading: Reading) -> None:
    done = 0
    for start in reading.everything:
        if start < done or not (brand := brand_at(reading, start)) or not reading.is_free(brand.words):
            continue
        done = brand.words.stop
        before = reading.before(start, 5)
        if _OWNED.within(before) and not _SHOPPING.within(before) and not _NAMED_AS_BRAND.within(before):
            continue
        clause = reading.clause(brand.words)
        doubtful = _FOR_A_DEVICE.within(reading.text(clause)) or (
            reading.is_chatty and start not in reading.request
        )
        firm = not is_hedged(reading, brand.words) and (not doubtful or _NAMED_AS_BRAND.within(before))
        reading.add(Want(slot="brand", value=brand.name, firm=firm), brand.words)


def brand_at(reading: Reading, start: int) -> Term | None:
    if not reading.at(start)[0].isalnum():
        return None
    for stop in range(start + _LONGEST, start, -1):
        words = range(start, stop)
        if "," in map(reading.at, words):
            continue
        text = reading.text(words)
        spellings = (
            text,
            reading.written(words),
            text.replace(" and ", " "),
            reading.spelt(start) if stop == start + 1 else "",
        )
        name = next(filter(None, map(reading.vocabulary.brand, filter(None, spellings))), None)
        if name is None and stop == start + 1 and text.endswith("s") and not is_english(text):
            name = reading.vocabulary.brand(text[:-1])
        if name and _is_used_as_brand(reading, words, name):
            return Term(words, name)
    return None


def _is_used_as_brand(reading: Reading, words: range, name: str) -> bool:
    text = reading.text(words)
    if not reading.content(words) and not reading.asked("brand") or text.replace(" ", "").isdigit():
        return False
    if (
        reading.asked("brand")
        and len(reading.content(reading.everything)) <= len(words) + 1
        and text not in FILLER
    ):
        return True
    if reading.at(words.stop) == "brand" or reading.before(words.start, 1) in ("by", "brand"):
        return True
    if any(text in known for known in (COLORS, MATERIALS, STYLES, USE_CASES, DEPARTMENT_WORDS)):
        return False
    holding = reading.catalog.fulltext.holding(name)
    own = np.count_nonzero(
        reading.catalog.columns.brand[holding] == reading.catalog.names["brand"].index(name)
    )
    if not all(is_english(word) or not word.isalpha() for word in text.split()):
        return True
    capitalised = (
        words.start > 1 and reading.written(words)[0].isupper() and reading.at(words.start - 1) != ","
    )
    return capitalised or (
        own >= _OWN_SHARE * len(holding)
        and own > 2
        and not reading.is_kind(words[-1])
        or own > 2
        and len(words) > 1
        and own >= _OWN_SHARE * len(holding)
    )
