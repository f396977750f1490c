"""The things that a question asks about, and which of them a passage has."""

from functools import cache
from typing import NamedTuple

from graph.answers.passages import excerpt
from tools.language import word_lists
from tools.language.lexicon import FILLER, LONGEST_PHRASE, related, synonyms
from tools.language.words import stem, tokens, words

_DENIALS = frozenset(
    {"not", "no", "non", "never", "without", "cannot", "isn", "aren", "doesn", "don", "avoid"}
)
_DENIAL_REACH = 5
_HINT_WORTH = 0.6
# Without these, "where is it made" and "where are they made" are one phrase.
_GRAMMAR = frozenset(
    {"is", "are", "was", "do", "does", "will", "can", "s", "it", "they", "this", "that", "the"}
)


class Passage(NamedTuple):
    text: str
    score: float
    is_denial: bool = False


class Term(NamedTuple):
    """One thing asked about. Each name is a run of stems."""

    names: list[list[str]]
    hints: list[list[str]]


def terms_of(question: str, own_names: frozenset[str]) -> list[Term]:
    """The longest phrases that have other names, and the remaining words that are not filler."""
    rest = [word for word in words(question) if word not in _GRAMMAR]
    terms = []
    while rest:
        phrases = (" ".join(rest[:length]) for length in range(LONGEST_PHRASE, 1, -1))
        said = next((text for text in phrases if _other_names(text) or related(text)), rest[0])
        del rest[: said.count(" ") + 1]
        if said not in FILLER and said not in own_names and said not in _asking_words():
            *lead, last = said.split()  # Of "work with touchscreens", the last word says nearly all.
            hints = [
                *related(said),
                *[last] * bool(lead and lead[0] in _asking_words() and last not in FILLER),
            ]
            terms.append(
                Term([stems_of(name) for name in (said, *_other_names(said))], [*map(stems_of, hints)])
            )
    return terms


def _other_names(said: str) -> list[str]:
    return [*synonyms(said), *_answering_words().get(" ".join(stems_of(said)), [])]


@cache
def _asking_words() -> frozenset[str]:
    return word_lists.phrases("asking-words.txt")


@cache
def _answering_words() -> dict[str, list[str]]:
    rules = word_lists.rules("question-words.txt")
    return {" ".join(stems_of(said)): answers for asked, answers in rules for said in asked}


def stems_of(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


def matched(passage: str, terms: list[Term]) -> Passage:
    """Its score is the share of the terms that the passage has."""
    found = tokens(passage)
    stems = [stem(token.word) for token in found]
    places = [(_place(term.names, stems), _place(term.hints, stems)) for term in terms]
    share = sum(
        1 if named is not None else _HINT_WORTH * (hinted is not None) for named, hinted in places
    ) / max(len(terms), 1)
    first = next((place for pair in zip(*places, strict=True) for place in pair if place is not None), None)
    if first is None:
        return Passage(excerpt(passage), 0.0)
    is_denial = any(token.word in _DENIALS for token in found[max(first - _DENIAL_REACH, 0) : first])
    return Passage(excerpt(passage, found[first].start, found[first].end), share, is_denial)


def _place(names: list[list[str]], stems: list[str]) -> int | None:
    places = (
        at
        for name in names
        if name and name[0] in stems
        for at in range(len(stems))
        if stems[at : at + len(name)] == name
    )
    return next(places, None)
