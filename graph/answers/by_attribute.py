"""Answers that the shop's schema settles: a yes/no column, an ingredient, a measure, a named column."""

import re

import numpy as np

from graph.answers.passages import excerpt
from graph.answers.subjects import Subject
from graph.phrasing import listed, quoted
from tools.attributes import claims
from tools.attributes.amounts import usual_unit
from tools.attributes.grades import graded_column
from tools.language.denials import is_denied_at
from tools.language.lexicon import FILLER
from tools.language.measures import measures_in
from tools.language.units import ASPECTS, SIDES
from tools.language.words import fold, phrase, singular, words
from tools.wishes import Amount

_SPACES = frozenset({"space", "gap", "alcove", "recess"})
_POINTING = frozenset({"it", "this", "that", "they", "these", "those", "one"})
_A_GRADE = re.compile(r"\b[a-g] rated\b|\b(?:rated|class|grade) [a-g]$")
_HOW_BIG = re.compile("big|large|dimensions|measurements")
_WHAT_IS_IN_IT = re.compile("(?:what s|whats|what is)(?: [a-z]+ly)? in(?: it| this| that| them| the)?")


def by_attribute(question: str, subject: Subject) -> str | None:
    said = words(question)
    answers = (
        settle(said, subject)
        for settle in (_flag, _grade, _named_so, _who, _ingredient, _size, _measure, _pack)
    )
    return next(filter(None, answers), None)


def measure_of(subject: Subject, aspect: str) -> tuple[float, str] | None:
    """The figure, in a unit that is the same for every product, and as the listing writes it."""
    catalog = subject.search.catalog
    if not (unit := usual_unit(catalog, aspect, np.array([subject.number]))):
        return None
    values, written = subject.figures(Amount(unit=unit, labels=(aspect,)))
    return max(values), listed(written, "or")


def _flag(said: list[str], subject: Subject) -> str | None:
    flags = subject.product.flags
    asked = next((label for label in flags if f" {phrase(label)} " in f" {' '.join(said)} "), None)
    if asked is None:
        return None
    marked = [label for label, flag in flags.items() if flag]
    others = f" It is marked {quoted(marked)}." if marked else ""
    return (
        f"Yes, it is marked {quoted([asked])}."
        if flags[asked]
        else f"No, the listing says {quoted([f'{asked}: no'])}.{others}"
    )


def _grade(said: list[str], subject: Subject) -> str | None:
    """ "Is it A rated?" does not ask for stars."""
    if not _A_GRADE.search(text := " ".join(said)) or not (
        column := graded_column(subject.search.catalog, text)
    ):
        return None
    details = subject.product.details.items()
    return next((f"Its {column} is {value}." for name, value in details if phrase(name) == column), None)


def _named_so(said: list[str], subject: Subject) -> str | None:
    """For "is it oil free?", asked of an Oil Free Moisturizer."""
    asked, title = " ".join(word for word in said[1:] if word not in _POINTING), subject.product.title
    is_named_so = said[:1] in (["is"], ["are"]) and asked and f" {asked} " in f" {phrase(title)} "
    is_denied = is_named_so and is_denied_at(text := phrase(title), at := text.index(asked), at + len(asked))
    return f"Its name says so: {quoted([excerpt(title)])}." if is_named_so and not is_denied else None


def _who(said: list[str], subject: Subject) -> str | None:
    """ "Who designed it?" is answered by a column called "Designer"."""
    verb = said[1].removesuffix("ed") if said[:1] == ["who"] and said[1:] else None
    details = subject.product.details.items()
    named = ((name, value) for name, value in details if phrase(name) in (f"{verb}er", f"{verb}or"))
    return next((f"Its {name.lower()} is {value}." for name, value in named), None)


def _ingredient(said: list[str], subject: Subject) -> str | None:
    ingredients = claims.ingredients_of(subject.product)
    if ingredients and _WHAT_IS_IN_IT.fullmatch(" ".join(said)):
        return f"Its ingredients are {quoted([excerpt(ingredients.strip(' .'))])}."
    asked = [word for word in said if claims.is_substance(word)]
    if not asked and {"contain", "contains", "have", "has", "there"} & set(said):
        asked = [
            word
            for word in said
            if word not in FILLER
            and word not in subject.own_names
            and len(word) > 3
            and word not in ("contain", "contains")
        ][-1:]
    if not ingredients or not asked or {"how", "much", "many"} & set(said):
        return None
    thing = singular(asked[0])
    names = [thing, asked[0], *claims.ALLERGENS.get(thing, ())]
    found = [
        part.strip(" .")
        for part in ingredients.split(",")
        if any(
            name in words(part) or f"{name}s" in words(part) or (len(name) > 5 and name in part.lower())
            for name in names
        )
    ]
    if found:
        return f"Its ingredients include {quoted([excerpt(part) for part in found[:3]])}."
    return (
        f"Its list of ingredients has no {asked[0]}. For an allergy, please check the label too."
        if claims.is_substance(thing)
        else None
    )


def _measure(said: list[str], subject: Subject) -> str | None:
    """Only where a column or the name gives it. A figure in the prose is better quoted in its sentence."""
    aspects = list(
        dict.fromkeys(ASPECTS[word] for word in said if ASPECTS.get(word) in SIDES - {"size", "length"})
    )
    columns = {phrase(name) for name in subject.product.details}
    columns |= SIDES if columns & {"size", "dimensions"} else set()
    found = [
        (aspect, measure[1])
        for aspect in aspects
        if aspect in columns and (measure := measure_of(subject, aspect))
    ]
    return " ".join(f"Its {aspect} is {written}." for aspect, written in found) or None


def _size(said: list[str], subject: Subject) -> str | None:
    """ "How big is it?" asks for every side, or failing that for the measure in its name."""
    if "fit" in said and not _SPACES.isdisjoint(said):
        return _measure(["width", "depth", "height"], subject)
    telling = [word for word in said if word not in FILLER | subject.own_names]
    if not _HOW_BIG.fullmatch(" ".join(telling)) or (telling[0] in ("big", "large") and "how" not in said):
        return None
    name = fold(subject.search.catalog.name_at(subject.number))
    named = [name[row[0].start : row[-1].end] for row in measures_in(name) if row[-1].unit]
    sides = _measure(["width", "depth", "height"], subject)
    is_a_row = any("x" in each for each in named)
    by_name = f"Its name says {quoted(named)}." if named and (is_a_row or not sides) else None
    return " ".join(filter(None, (by_name, sides))) or None


def _pack(said: list[str], subject: Subject) -> str | None:
    if "many" not in said or not (FILLER | {"pack", "packet", "box", "one"}).issuperset(said):
        return None
    _, counts = subject.figures(Amount(unit="pack"))
    return f"The listing says {quoted(counts)}." if counts else "The listing doesn't say how many."
