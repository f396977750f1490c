"""An export that strips a list's markup runs its items together: "Padded backZip closure"."""

import re

_JOIN = re.compile(r"(?:(?<=[a-z\d][a-z)%.])|(?<=\d [a-z]))(?=[A-Z][a-z]{2}|No\b)|(?<=[a-z]{3})(?=\d)")
_IN_A_PLAIN_WORD = re.compile(r"\b[a-z]{3,}[A-Z][a-z]")
_IN_A_CAPITALISED_WORD = re.compile(r"\b[A-Z][a-z]{2,}[A-Z][a-z]+\b(?![®™])")
_NAMES_AT_MOST = 3
"""A line may hold a few names such as "MacBook". More are items that begin and end with a capital."""


def lines_in(text: str) -> list[str]:
    """Only a text that plainly lost its breaks is split, since one join by itself may be a name."""
    is_run_together = _IN_A_PLAIN_WORD.search(text) or (
        len(set(_IN_A_CAPITALISED_WORD.findall(text))) > _NAMES_AT_MOST
    )
    return _JOIN.split(text) if is_run_together else [text]
