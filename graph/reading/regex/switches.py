"""Telling a request for another kind of product from a narrower name for the same one."""

import numpy as np

from graph.commands import Aside, Command, Reject, Retract, StartOver, Want
from graph.mentions import root
from graph.reading.regex.reading import Cue, Reading, word_set
from tools.catalog.fulltext import HEADLINE
from tools.language.words import words

# Two names are for one thing when this share of the rarer one's products also go by the other.
_SHARED = 0.3
_SAME_PERSON = word_set("he she him her his hes shes hed shed")
_ONESELF = Cue(r"for (?:me|myself)|start(?:ing)? (?:over|again|afresh)|new search")
_SAME_WISHES = Cue(r"make (?:it|that|them)|same|i meant?")


def read_switch(reading: Reading) -> None:
    wanted = [
        command for command in reading.commands if isinstance(command, Want) and command.slot == "category"
    ]
    standing = [wish.value for wish in reading.standing("category")]
    if wanted and standing and not reading.has("start_over"):
        if (
            any(_is_same_thing(reading, wanted[0].value, old) for old in standing)
            and not reading.dropped_category
        ):
            if reading.changed_mind and not any(_head(wanted[0].value) == _head(old) for old in standing):
                _replace(reading, wanted[0])
            elif any(old.endswith(f" {wanted[0].value}") for old in standing):
                # "The jacket" says less than the "rain jacket" that stands.
                reading.commands.remove(wanted[0])
        elif _SAME_WISHES.within(reading.said(reading.everything)):
            _replace(reading, wanted[0])
        else:
            reading.add(StartOver(), range(0))
    elif reading.dropped_category and not reading.has("start_over"):
        reading.add(StartOver(), range(0))
    if reading.has("start_over"):
        reading.commands.sort(key=lambda command: not isinstance(command, StartOver))
        reading.commands[:] = map(_after_starting_over, reading.commands)
        _mute_story(reading)
        _keep_recipient(reading)


def _head(name: str) -> str:
    return root(words(name)[-1]) if words(name) else ""


def _is_same_thing(reading: Reading, new: str, old: str) -> bool:
    vocabulary = reading.vocabulary
    if not _head(new) or not _head(old) or _head(new) in reading.earlier or _head(new) == _head(old):
        return True
    new_names, old_names = ([name, *vocabulary.synonyms(name)] for name in (words(new)[-1], words(old)[-1]))
    if {*map(_head, [*new_names, *vocabulary.synonyms(new)])} & {
        *map(_head, [*old_names, *vocabulary.synonyms(old)])
    }:
        return True
    holding = reading.catalog.fulltext.holding
    ours, theirs = (
        np.unique(np.concatenate([holding(name, HEADLINE) for name in names]))
        for names in (new_names, old_names)
    )
    return len(np.intersect1d(ours, theirs)) > _SHARED * min(len(ours), len(theirs))


def _replace(reading: Reading, want: Want) -> None:
    reading.commands[reading.commands.index(want)] = want.model_copy(update={"replaces": True})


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
    named = any(isinstance(command, Want) and command.slot == "gender" for command in reading.commands)
    if reading.request and not named and not _ONESELF.within(said):
        mentioned = bool(_SAME_PERSON & set(said.split()))
        for wish in reading.standing("gender"):
            reading.add(Want(slot="gender", value=wish.value, firm=wish.firm and mentioned), range(0))
