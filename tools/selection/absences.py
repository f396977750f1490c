"""To ask for "unscented" or "lead free" is to refuse the scent or the lead, in an alternative too."""

import re

from tools.arrays import Numbers, union, without
from tools.attributes.claims import having
from tools.language.lexicon import MATERIALS
from tools.search.search import Search

_ABSENCE = re.compile(r"\b(?:([a-z]+) free|([a-z]{3,})less|un([a-z]{4,}ed))\b")


def against_an_absence(search: Search) -> Numbers:
    """The products that have what a wish, or the kind's name, says must be absent."""
    catalog = search.catalog
    said = (wish.value for wish in search.wishes if wish.wanted and wish.firm and wish.slot != "brand")
    absences = (found for value in said if value not in MATERIALS for found in _ABSENCE.finditer(value))
    return union(
        *(
            without(having(catalog, found[found.lastindex or 0]), catalog.fulltext.holding(found[0]))
            for found in absences
        )
    )
