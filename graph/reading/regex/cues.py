"""Patterns over the normal form, and the pieces that they share."""

import re
from functools import cached_property

START = "(?<=, )"
END = "(?= ,)"
NUMBER = r"\d+(?:\.\d+)?"
WORD = "[^ ,]+"


class Cue:
    """Matches any of its patterns, on whole words. It is compiled on first use, to keep start-up short."""

    def __init__(self, *patterns: str) -> None:
        self._pattern = "|".join(patterns)

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(rf"(?<![^ ])(?=[^ ])(?:{self._pattern})(?![^ ])")

    def within(self, text: str) -> bool:
        return self.compiled.search(text) is not None

    def is_all_of(self, text: str) -> bool:
        return self.compiled.fullmatch(text) is not None

    def opens(self, text: str) -> int:
        """How many words at the start of `text` match."""
        return match[0].count(" ") + 1 if (match := self.compiled.match(text)) else 0


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def phrase_set(text: str) -> frozenset[str]:
    return frozenset(text.split(", "))
