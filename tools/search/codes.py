"""Finding the products whose SKU or id a shopper typed."""

import re

import numpy as np

from tools.arrays import Numbers, union
from tools.catalog.vocabulary import Vocabulary
from tools.language.lexicon import FILLER
from tools.language.words import words

# "64GB", "1920s" and "3-pack" may be some product's code, but in a sentence they are not meant as one.
_MEASURE = re.compile(r"\W*\d{1,4}(?:[.,/x-]\d{1,4})?[ -]?[a-z]*\W*", re.IGNORECASE)
TURNING_DOWN = re.compile(r"\b(?:not|except|anything but|other than)(?: the)? $", re.IGNORECASE)
_TURNED_DOWN = re.compile(TURNING_DOWN.pattern.replace("$", r"\S+"), re.IGNORECASE)


def coded_products(vocabulary: Vocabulary, message: str) -> Numbers:
    pieces = [piece for piece in _TURNED_DOWN.sub("", message).split() if not FILLER.issuperset(words(piece))]
    codes = [piece for piece in pieces if any(map(str.isdigit, piece)) and not _MEASURE.fullmatch(piece)]
    if len(message.split()) == 1 or codes:
        codes.append(message)
    return union(*(np.array(vocabulary.coded(code), np.int64) for code in codes[:20]))
