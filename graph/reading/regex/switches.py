"""Telling a request for another kind of product from a narrower name for the same one."""

import numpy as np

from graph.commands import Aside, Command, Reject, Retract, StartOver, Want
from graph.mentions import root, roots
from graph.reading.regex.cues import Cue
from graph.reading.regex.reading import Reading
from graph.reading.regex.word_lists import is_product_noun
from tools.language.lexicon import related
from tools.search.kinds import products_called

# Two names are for one thing when this share of the rarer one's products also go by the other.
_SHARED = 0.3
_SAME_PERSON = Cue("he|she|him|her|his|hes|shes|hed|shed")
_ONESELF = Cue("for (?:me|myself)|start(?:ing)? (?:over|again|afresh)|new search")
_SAME_WISHES = Cue("make (?:it|that|them)|same|i meant?")


def read_switch(reading: Reading) -> None:
    if not reading.has("start_over") and _is_a_switch(reading):
        reading.add(StartOver())
    if reading.has("start_over"):
        reading.commands.sort(key=lambda command: not isinstance(command, StartOver))
        reading.commands[:] = map(_after_starting_over, reading.commands)
        _mute_story(reading)
        _keep_recipient(reading)
    elif wanted := reading.wants("category"):
        _rename(reading, wanted[0])


def _is_a_switch(reading: Reading) -> bool:
    wanted, standing = reading.wants("category"), reading.standing("category")
    if reading.dropped_category:
        return True
    if not wanted or not standing or _SAME_WISHES.within(reading.said(reading.everything)):
        return False
    if not reading.changed_mind and not any(_names_a_product(reading, wish.value) for wish in standing):
        # What was asked for so loosely is only now being named.
        return False
    if not (reading.changed_mind or reading.asked_outright or any(wish.firm for wish in standing)):
        return False
    return not any(_is_same_thing(reading, wanted[0].value, wish.value) for wish in standing)


def _names_a_product(reading: Reading, name: str) -> bool:
    head = name.rpartition(" ")[2]
    return reading.vocabulary.is_kind(head) or is_product_noun(head) or not reading.vocabulary.count(head)


def _rename(reading: Reading, want: Want) -> None:
    standing = [wish.value for wish in reading.standing("category")]
    if any(old.endswith(f" {want.value}") for old in standing):
        # "The jacket" says less than the "rain jacket" that stands.
        reading.commands.remove(want)
    elif standing and (reading.changed_mind or reading.replacing) and want.value not in standing:
        reading.commands[reading.commands.index(want)] = want.model_copy(update={"replaces": True})


def _is_same_thing(reading: Reading, new: str, old: str) -> bool:
    new_heads, old_heads = _heads(reading, new), _heads(reading, old)
    if new_heads & (old_heads | _hinted(old)) or old_heads & _hinted(new):
        return True
    ours, theirs = (products_called(reading.catalog, name.rpartition(" ")[2]) for name in (new, old))
    if len(ours) and _is_shelved_under(reading, int(ours[0]), old_heads) and not reading.asked_outright:
        return True
    return len(np.intersect1d(ours, theirs)) > _SHARED * min(len(ours), len(theirs))


def _is_shelved_under(reading: Reading, number: int, heads: set[str]) -> bool:
    """Parkas are under "Jackets & Coats". The widest category is left out, since it holds everything."""
    return not heads.isdisjoint(roots(" ".join(reading.catalog.at(number).categories[1:][-2:])))


def _heads(reading: Reading, name: str) -> set[str]:
    """The head nouns of all the names that a thing goes by."""
    synonyms = reading.vocabulary.synonyms
    names = (name, *synonyms(name), *synonyms(name.rpartition(" ")[2]))
    return {root(other.rpartition(" ")[2]) for other in names}


def _hinted(name: str) -> set[str]:
    """The heads of looser names: jeans are pants, and a parka is a coat."""
    hints = (*related(name), *related(name.rpartition(" ")[2]))
    return {root(hint.rpartition(" ")[2]) for hint in hints}


def _after_starting_over(command: Command) -> Command:
    """There is nothing left to take back, to replace or to turn down."""
    if isinstance(command, Retract | Reject):
        return Aside(span=command.span)
    return command.model_copy(update={"replaces": False}) if isinstance(command, Want) else command


def _mute_story(reading: Reading) -> None:
    """What comes before the new request, and wishes for nothing, tells why the old one was dropped."""
    for clause in reading.clauses():
        if reading.request and clause.stop <= reading.request.start and reading.is_free(clause):
            reading.mute(clause)


def _keep_recipient(reading: Reading) -> None:
    """The next thing is probably for the same person, and surely so if they are mentioned."""
    said = reading.said(reading.everything)
    if reading.request and not reading.wants("gender") and not _ONESELF.within(said):
        for wish in reading.standing("gender"):
            reading.add(Want(slot="gender", value=wish.value, firm=wish.firm and _SAME_PERSON.within(said)))
