"""Columns that grade a product by a letter, as an energy label does."""

from tools.catalog.catalog import Catalog
from tools.language.words import words

GRADES = "abcdefg"
"""The best comes first."""
_ANY_GRADE = frozenset({"rating", "class", "grade"})


def grades_in(value: str, column: str) -> set[str]:
    """Those of a wish such as "energy rating A or B". Empty if it is for anything else."""
    letters = set(value.lower().removeprefix(f"{column} ").split(" or "))
    return letters if letters <= set(GRADES) else set()


def graded_column(catalog: Catalog, text: str) -> str | None:
    """The one that the text names, or else the shop's only one."""
    attributes = catalog.attributes
    columns = (each.name for each in attributes.schema.of_type("choice") if each.source == "column")
    graded = [name for name in columns if (values := attributes.choices(name)) and set(values) <= set(GRADES)]
    named = [name for name in graded if (set(name.split()) - _ANY_GRADE) & set(words(text))]
    return next(iter(named), graded[0] if len(graded) == 1 else None)
