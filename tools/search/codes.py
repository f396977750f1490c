"""Finding the products whose SKU or id a shopper typed."""

import re

import numpy as np

from tools.arrays import NO_PRODUCTS, Numbers, union
from tools.catalog.catalog import Catalog
from tools.language.lexicon import FILLER
from tools.language.words import words

# "64GB", "1920s" and "3-pack" may be some product's code, but in a sentence they are not meant as one.
_MEASURE = re.compile(r"\W*\d{1,4}(?:[.,/x-]\d{1,4})?[ -]?[a-z]*\W*", re.IGNORECASE)
_PART_NUMBER = re.compile(r"(?=.*\d)[A-Z\d]{1,12}(?:-[A-Z\d]{1,12}){1,4}", re.IGNORECASE)
TURNING_DOWN = re.compile(r"\b(?:not|except|anything but|other than)(?: the)? $", re.IGNORECASE)
_TURNED_DOWN = re.compile(TURNING_DOWN.pattern.replace("$", r"\S+"), re.IGNORECASE)


def coded_products(catalog: Catalog, message: str) -> Numbers:
    pieces = [piece for piece in _TURNED_DOWN.sub("", message).split() if not FILLER.issuperset(words(piece))]
    codes = [piece for piece in pieces if any(map(str.isdigit, piece)) and not _MEASURE.fullmatch(piece)]
    if len(message.split()) == 1 or codes:
        codes.append(message)
    coded = union(*(np.array(catalog.vocabulary.coded(code), np.int64) for code in codes[:20]))
    return coded if len(coded) else _listing_the_part(catalog, message.strip())


def _listing_the_part(catalog: Catalog, message: str) -> Numbers:
    """A maker's number may stand in any column, or in the text."""
    is_a_code = _PART_NUMBER.fullmatch(message) and not _MEASURE.fullmatch(message)
    holders = catalog.fulltext.holding(message) if is_a_code else NO_PRODUCTS
    return holders if len(holders) == 1 else NO_PRODUCTS
