"""One message while it is being read: its words, which of them are spoken for, and the commands so far."""

import re
from collections.abc import Container, Iterator
from functools import cached_property
from itertools import accumulate, pairwise

from graph.commands import Aside, Command, Want
from graph.dialogue import Dialogue
from graph.mentions import root, roots
from graph.reading.regex.cues import Cue, word_set
from graph.reading.regex.normal_form import BREAK, Word, normal_form
from tools.catalog.catalog import Catalog
from tools.language.lexicon import FILLER
from tools.language.words import phrase, words
from tools.wishes import Slot, Wish

# No look round a word goes further, which keeps the work linear in the message's length.
REACH = 24
_TERSE = 7
_DIVIDERS = word_set(", but because although though so cos cuz")


def only(index: int) -> range:
    return range(index, index + 1)


def _is_contraction(message: str, word: Word) -> bool:
    """Without their apostrophes, "I'll" and "she'd" would pass for other words."""
    return FILLER.issuperset(words(message[word.start : word.end]))


class Found:
    """Where a cue matched. Indexing gives a group's text, and `group` its words."""

    def __init__(self, match: re.Match[str], places: dict[int, int]) -> None:
        self._match, self._places = match, places
        self.words = self.group(0)

    def __getitem__(self, name: str | int) -> str:
        return self._match[name] or ""

    def group(self, name: str | int) -> range:
        first = self._places[self._match.start(name)]
        return range(first, first + self._match[name].count(" ") + 1)


class Reading:
    """Words are named by index, and runs of them by range. A muted word reads as a break between clauses."""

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
        self._spelt = [text if text in FILLER else self.vocabulary.correct(text) for text in self._texts]
        self._telling = {
            index
            for index, word in enumerate(self.words)
            if word.text[0].isalnum() and word.text not in FILLER and not _is_contraction(message, word)
        }
        self._view: tuple[str, dict[int, int]] | None = None
        self._content: list[int] | None = None

    def at(self, index: int) -> str:
        return self._texts[index] if 0 <= index < len(self._texts) else BREAK

    def places_of(self, known: Container[str]) -> list[int]:
        """Where the message has one of these words, as typed or as it was meant."""
        pairs = enumerate(zip(self._texts, self._spelt, strict=True))
        return [index for index, (text, spelt) in pairs if text in known or spelt in known]

    def text(self, part: range) -> str:
        return " ".join(map(self.at, part))

    def before(self, index: int, count: int = 3) -> str:
        return self.text(range(index - count, index))

    def after(self, index: int, count: int = 3) -> str:
        return self.text(range(index, index + count))

    def said(self, part: range) -> str:
        """The normal form of these words, muted or not."""
        return " ".join(word.text for word in self.words[max(part.start, 0) : max(part.stop, 0)])

    def written(self, part: range) -> str:
        return self.message[self.words[part[0]].start : self.words[part[-1]].end] if part else ""

    def spelt(self, index: int) -> str:
        """The word that was meant."""
        return BREAK if self.at(index) == BREAK else self._spelt[index]

    def value(self, part: range) -> str:
        """The shopper's words as a wish holds them."""
        said = (self.spelt(i) if self.spelt(i) != self.at(i) else self.written(only(i)) for i in part)
        return phrase(re.sub("['’]", "", " ".join(said))) or self.text(part)

    def find(self, cue: Cue) -> Iterator[Found]:
        if self._view is None:
            offsets = accumulate((len(text) + 1 for text in self._texts), initial=0)
            self._view = " ".join(self._texts), {offset: index for index, offset in enumerate(offsets)}
        view, places = self._view
        for match in cue.compiled.finditer(view):
            found = Found(match, places)
            if self.text(found.words) == match[0]:
                yield found

    def first(self, cue: Cue) -> Found | None:
        return next(self.find(cue), None)

    def add(self, command: Command, part: range = range(0)) -> None:
        """Adds the command that the words of `part` say, and mutes them unless they are to be searched."""
        span = (self.words[part[0]].start, self.words[part[-1]].end) if part else None
        self.commands.append(command.model_copy(update={"span": span}))
        if isinstance(command, Want) and command.slot != "budget":
            self.named.update(dict.fromkeys(part, command.slot))
        elif part:
            self._texts[part.start : part.stop] = [BREAK] * len(part)
            self._telling.difference_update(part)
            self._view = self._content = None

    def mute(self, part: range) -> None:
        if part:
            self.add(Aside(), part)

    def is_free(self, part: range) -> bool:
        return all(self.at(index) != BREAK and index not in self.named for index in part)

    def clause(self, part: range) -> range:
        start, stop = part.start, part.stop
        while part.start - start < REACH and self.at(start - 1) not in _DIVIDERS:
            start -= 1
        while stop - part.stop < REACH and self.at(stop) not in _DIVIDERS:
            stop += 1
        return range(start, stop)

    def clauses(self) -> list[range]:
        breaks = [index for index, text in enumerate(self._texts) if text in _DIVIDERS]
        return [range(left + 1, right) for left, right in pairwise(breaks) if right > left + 1]

    def content(self, part: range | None = None) -> list[int]:
        """The words that are neither muted nor filler, in `part` or in the whole message."""
        if part is not None:
            return [index for index in part if index in self._telling]
        if self._content is None:
            self._content = self.content(self.everything)
        return self._content

    def says_only(self, part: range) -> bool:
        return len(self._telling) <= len(part) and all(index in part for index in self._telling)

    @property
    def is_chatty(self) -> bool:
        """In a long description, a word is too often about something else to rule products out."""
        return len(self._telling) > _TERSE

    def is_kind(self, index: int) -> bool:
        text = self.at(index)
        return text.isalpha() and text not in FILLER and self.vocabulary.is_kind(self.spelt(index))

    def asked(self, attribute: str) -> bool:
        return self.question is not None and self.question.attribute == attribute

    def has(self, *types: str) -> bool:
        return any(command.type in types for command in self.commands)

    def wants(self, slot: Slot) -> list[Want]:
        return [command for command in self.commands if isinstance(command, Want) and command.slot == slot]

    def standing(self, slot: Slot) -> list[Wish]:
        return [wish for wish in self.dialogue.wishes if wish.slot == slot and wish.wanted]

    @cached_property
    def earlier_text(self) -> str:
        """What the current search is made of."""
        exchanges = self.dialogue.exchanges[self.dialogue.search_start :]
        return " , ".join(exchange.search_text() for exchange in exchanges)

    @cached_property
    def earlier_roots(self) -> set[str]:
        return roots(self.earlier_text)

    @cached_property
    def earlier_heads(self) -> set[str]:
        """The roots of the nouns that name what has been wanted until now."""
        return {root(wish.value.rpartition(" ")[2]) for wish in self.standing("category")}

    def was_said(self, index: int) -> bool:
        if not self.content(only(index)):
            return False
        return any(root(form) in self.earlier_roots for form in (self.at(index), self.value(only(index))))
