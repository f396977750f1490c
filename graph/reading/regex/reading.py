"""One message while it is being read: its words, which of them are spoken for, and the commands so far."""

import re
from collections.abc import Iterator
from functools import cached_property

from graph.commands import Aside, Command, Want
from graph.dialogue import Dialogue
from graph.mentions import root, roots
from graph.reading.regex.normal_form import BREAK, normal_form
from tools.catalog.catalog import Catalog
from tools.language.lexicon import FILLER
from tools.language.words import phrase
from tools.wishes import Slot, Wish

# No look round a word goes further, which keeps the work linear in the message's length.
REACH = 24
_TERSE = 7
_JOINTS = frozenset({"but", "because", "although", "though", "so", "cos", "cuz"})


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


class Cue:
    """A pattern over whole words of the normal form. It is compiled on first use, to keep start-up short."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        return re.compile(rf"(?<![^ ])(?:{self.pattern})(?![^ ])")

    def within(self, text: str) -> bool:
        return self.compiled.search(text) is not None

    def is_all_of(self, text: str) -> bool:
        return self.compiled.fullmatch(text) is not None


START = "(?<=, )"
END = "(?= ,)"
NUMBER = r"\d+(?:\.\d+)?"
WORD = "[^ ,]+"


class Found:
    """Where a cue matched, in words."""

    def __init__(self, match: re.Match[str], places: dict[int, int]) -> None:
        self._match, self._places = match, places
        self.words = self.group(0)

    def __getitem__(self, name: str | int) -> str:
        return self._match[name] or ""

    def group(self, name: str | int) -> range:
        first = self._places[self._match.start(name)]
        return range(first, first + self._match[name].count(" ") + 1)


class Reading:
    """Phenomena read in turn. Words that one has muted are a break between clauses to those after it."""

    def __init__(self, message: str, dialogue: Dialogue, catalog: Catalog) -> None:
        self.message, self.dialogue, self.catalog = message, dialogue, catalog
        self.vocabulary = catalog.vocabulary
        self.question = dialogue.open_question()
        self.words = normal_form(message)
        self.everything = range(len(self.words))
        self.commands: list[Command] = []
        self.named: dict[int, Slot] = {}
        """The words that are part of a wish, or that must not become one."""
        self.request = range(0)
        """The noun phrase that says what is wanted, head noun last."""
        self.asked_outright = False
        """The request came after words such as "I need" or "do you sell"."""
        self.changed_mind = False
        self.replacing = False
        """Words such as "make it" put a new value in the place of an old one, if there is one."""
        self.dropped_category = False
        """The shopper gave up the kind of product, as in "forget the boots"."""
        self._texts = [word.text for word in self.words]
        self._view: tuple[str, dict[int, int]] | None = None

    def at(self, index: int) -> str:
        return self._texts[index] if 0 <= index < len(self._texts) else BREAK

    def text(self, part: range) -> str:
        return " ".join(map(self.at, part))

    def said(self, part: range) -> str:
        """The normal form of these words, muted or not."""
        return " ".join(self.words[index].text for index in part if index in self.everything)

    def written(self, part: range) -> str:
        return self.message[self.words[part[0]].start : self.words[part[-1]].end] if part else ""

    def spelt(self, index: int) -> str:
        text = self.at(index)
        return self.vocabulary.correct(text) if text.isalpha() and text not in FILLER else text

    def value(self, part: range) -> str:
        """The shopper's words as a wish holds them."""
        return " ".join(
            self.spelt(index)
            if self.spelt(index) != self.at(index)
            else phrase(self.written(range(index, index + 1)))
            for index in part
        ).strip()

    def find(self, cue: Cue) -> Iterator[Found]:
        if self._view is None:
            places, offset = {}, 0
            for index, text in enumerate(self._texts):
                places[offset] = index
                offset += len(text) + 1
            self._view = " ".join(self._texts), places
        view, places = self._view
        for match in cue.compiled.finditer(view):
            found = Found(match, places)
            if self.text(found.words) == match[0]:
                yield found

    def first(self, cue: Cue) -> Found | None:
        return next(self.find(cue), None)

    def add(self, command: Command, part: range) -> None:
        """Adds the command that the words of `part` say."""
        span = (self.words[part[0]].start, self.words[part[-1]].end) if part else None
        self.commands.append(command.model_copy(update={"span": span}))
        if isinstance(command, Want) and command.slot != "budget":
            self.named.update(dict.fromkeys(part, command.slot))
        elif part:
            self._texts[part.start : part.stop] = [BREAK] * len(part)
            self._view = None

    def mute(self, part: range) -> None:
        if part:
            self.add(Aside(), part)

    def is_free(self, part: range) -> bool:
        return all(self.at(index) != BREAK and index not in self.named for index in part)

    def clause(self, part: range) -> range:
        start, stop = part.start, part.stop
        while part.start - start < REACH and not self._divides(start - 1):
            start -= 1
        while stop - part.stop < REACH and not self._divides(stop):
            stop += 1
        return range(start, stop)

    def clauses(self) -> list[range]:
        breaks = [index for index in self.everything if self._divides(index)]
        return [
            range(left + 1, right)
            for left, right in zip(breaks, breaks[1:], strict=False)
            if right > left + 1
        ]

    def _divides(self, index: int) -> bool:
        return self.at(index) == BREAK or self.at(index) in _JOINTS

    def before(self, index: int, count: int = 3) -> str:
        return self.text(range(index - count, index))

    def after(self, index: int, count: int = 3) -> str:
        return self.text(range(index, index + count))

    def content(self, part: range) -> list[int]:
        """The words that are neither muted nor filler."""
        return [index for index in part if self.at(index)[0].isalnum() and self.at(index) not in FILLER]

    def is_kind(self, index: int) -> bool:
        text = self.at(index)
        return text.isalpha() and text not in FILLER and self.vocabulary.is_kind(self.spelt(index))

    def asked(self, attribute: str) -> bool:
        return self.question is not None and self.question.attribute == attribute

    def has(self, *types: str) -> bool:
        return any(command.type in types for command in self.commands)

    def standing(self, slot: Slot) -> list[Wish]:
        return [wish for wish in self.dialogue.wishes if wish.slot == slot and wish.wanted]

    @cached_property
    def earlier(self) -> set[str]:
        """The roots of the words that the current search is made of."""
        exchanges = self.dialogue.exchanges[self.dialogue.search_start :]
        return roots(" ".join(exchange.search_text() for exchange in exchanges))

    @cached_property
    def earlier_heads(self) -> set[str]:
        """The roots of the nouns that name what has been wanted until now."""
        return {root(phrase(wish.value).rpartition(" ")[2]) for wish in self.standing("category")}

    def was_said(self, index: int) -> bool:
        return self.at(index) not in FILLER and root(self.at(index)) in self.earlier

    @cached_property
    def is_chatty(self) -> bool:
        """In a long description, a word is too often about something else to rule products out."""
        return len(self.content(self.everything)) > _TERSE
