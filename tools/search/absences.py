"""To ask for "unscented" or "lead free" is to refuse the scent or the lead, in an alternative too."""

import re
from collections.abc import Sequence

from tools.arrays import Mask, union, without
from tools.attributes.claims import having
from tools.attributes.judges import offers_of
from tools.catalog.catalog import Catalog
from tools.language.lexicon import MATERIALS
from tools.wishes import Wish

_ABSENCE = re.compile(r"\b(?:([a-z]+) free|([a-z]{3,})less|un([a-z]{4,}ed))\b")


def against_an_absence(catalog: Catalog, wishes: Sequence[Wish]) -> Mask:
    """The offers that have what a wish, or the kind's name, says must be absent."""
    said = (wish.value for wish in wishes if wish.wanted and wish.firm and wish.slot != "brand")
    absences = (found for value in said if value not in MATERIALS for found in _ABSENCE.finditer(value))
    having_it = (
        without(having(catalog, found[found.lastindex or 0]), catalog.fulltext.holding(found[0]))
        for found in absences
    )
    return offers_of(catalog, union(*having_it))
