"""One message in its normal form, with what is needed to read it."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from graph.commands import Want
from graph.dialogue import Dialogue
from graph.mentions import root, roots
from graph.reading.parser.cues import HYPHENATED_PARTICLES, WORDS
from graph.reading.parser.normal_form import BREAK, normal_form
from tools import thresholds
from tools.arrays import Numbers, union
from tools.attributes.roles import Role
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import CATEGORIES, HEADLINE, TITLE
from tools.catalog.kinds import is_product_noun
from tools.language.dictionary import is_english
from tools.language.lexicon import FILLER, opens_with_filler
from tools.language.words import phrase, singular, words
from tools.meaning.meaning import Meaning
from tools.meaning.tagger import UNTAGGED, Stance, Tagging, tagged
from tools.search.kind_classifier import kind_called
from tools.wishes import Span, Wish

_NOT_CONTENT = FILLER | WORDS["preposition"] | WORDS["verb"] | WORDS["subject"]
_BEFORE_A_PARTICIPLE = frozenset({"been", "im", "am", "was", "hes", "shes", "keeps", "keep", "youre"})
_BEFORE_A_VERB = frozenset({"i", "we", "he", "she", "they", "it", "that", "which", "to", "please", "you"})
_ANYBODYS = frozenset({"everyones", "everybodys", "someones", "somebodys", "anyones", "peoples"})
_GRAMMAR = frozenset(
    words("a i s m l x an as at be by do go if im in is it me my no of ok on or so to up us we")
)
_ATTACHING = frozenset(
    words("clip snap slip stick screw plug push pull ride carry strap iron sew press roll walk")
)
"""Verbs that describe a thing together with a particle: "clip on earrings"."""
_MOSTLY_THE_HEAD = 0.25
_NEARLY_ALL = 0.8
_LONG = 1000
"""Characters. So long a message is mostly pasted text."""


def _is_a_letter(word: str) -> bool:
    return len(word) == 1 and word.isalpha()


class Piece(NamedTuple):
    """Some words, and their label: a cue's, or `value`, `pointer`, `word`, `function` or `break`."""

    label: str
    words: range
    want: Want | None = None
    """What a value would be if it is wanted. It is firm if the words leave no doubt that it is this value."""
    product_ids: tuple[str, ...] = ()


class Message:
    """Words are named by index, and runs of them by range. `dialogue` is the one before the message."""

    def __init__(
        self,
        text: str,
        dialogue: Dialogue,
        catalog: Catalog,
        meaning: Meaning | None,
        is_grounded: bool = True,
    ) -> None:
        self.written, self.dialogue, self.catalog, self.meaning = text, dialogue, catalog, meaning
        self.is_grounded = is_grounded and len(text) < _LONG
        self.vocabulary = catalog.vocabulary
        self.question = dialogue.open_question()
        self.words = normal_form(text)
        self.everything = range(len(self.words))
        self._texts = [word.text for word in self.words]
        self._view = " ".join(self._texts)
        offsets = accumulate((len(text) + 1 for text in self._texts), initial=0)
        self._places = {offset: index for index, offset in enumerate(offsets)}
        self.names: dict[tuple[range, ...], list[int]] = {}
        """The name in each phrase, once it has been worked out."""
        self._sold: dict[int, bool] = {}

    def at(self, index: int) -> str:
        return self._texts[index] if 0 <= index < len(self._texts) else BREAK

    def spelt(self, index: int) -> str:
        """The word that was meant."""
        return self._meant.get(index) or self.at(index)

    def text(self, part: range) -> str:
        return " ".join(map(self.at, part))

    def before(self, index: int, count: int) -> str:
        return self.text(range(index - count, index))

    def clause_before(self, index: int) -> str:
        return self.text(range(index)).rpartition(BREAK)[2]

    def after(self, index: int, count: int) -> str:
        return self.text(range(index, index + count))

    def span(self, part: range) -> Span:
        return self.words[part[0]].start, self.words[part[-1]].end

    def words_at(self, span: Span) -> range:
        inside = [i for i in self.everything[1:-1] if span[0] <= self.words[i].start < span[1]]
        return range(inside[0], inside[-1] + 1) if inside else range(0)

    def as_written(self, part: range) -> str:
        return self.written[slice(*self.span(part))] if part else ""

    def value(self, places: list[int] | range) -> str:
        """The shopper's words as a wish holds them."""
        said = (
            self.spelt(i) if self.spelt(i) != self.at(i) else self.as_written(range(i, i + 1)) for i in places
        )
        return phrase(re.sub("['’]s?(?!\\w)|['’]", "", " ".join(said))) or " ".join(map(self.at, places))

    def find(self, pattern: re.Pattern[str]) -> Iterator[tuple[range, re.Match[str]]]:
        for match in pattern.finditer(self._view):
            yield self.words_of(match, 0), match

    def words_of(self, match: re.Match[str], group: str | int) -> range:
        first = self._places[match.start(group)]
        return range(first, first + match[group].count(" ") + 1)

    def is_content(self, index: int) -> bool:
        return index in self._content

    def is_capitalised(self, index: int) -> bool:
        """Other than by opening a sentence."""
        written = self.as_written(range(index, index + 1)) if self.at(index) != BREAK else ""
        is_like_ipad = written[:1].islower() and written[1:2].isupper()
        return is_like_ipad or (len(written) > 1 and self.at(index - 1) != BREAK and written[0].isupper())

    def is_coined(self, index: int) -> bool:
        return self.at(index).isalpha() and not is_english(self.at(index))

    def is_sold(self, index: int) -> bool:
        """Whether the word, or another name for it, is what this shop calls some of its products."""
        if index not in self._sold:
            self._sold[index] = self.is_content(index) and self._has_a_sold_name(index)
        return self._sold[index]

    def _has_a_sold_name(self, index: int) -> bool:
        pair = f"{self.spelt(index - 1)} {self.spelt(index)}"
        names = (
            self.spelt(index),
            *self.vocabulary.synonyms(self.spelt(index)),
            *self.vocabulary.synonyms(pair),
        )
        return any(self._names_products(name.rpartition(" ")[2]) for name in names)

    def is_sold_as(self, index: int) -> bool:
        """Whether some category is named after the word, as it is not for a mere "light" in a title."""
        return not {Role.SHELF, Role.SHARED_SHELF}.isdisjoint(
            self.catalog.attributes.roles(singular(self.spelt(index)))
        )

    def is_a_product(self, index: int) -> bool:
        is_packed = singular(self.at(index)) in ("set", "kit", "device") and self.is_content(index - 1)
        return (
            self.is_sold(index)
            or is_packed
            or (self.is_content(index) and is_product_noun(self.spelt(index)))
        )

    def is_the_trade(self, index: int) -> bool:
        """Whether it names no one kind here, as "toys" and "sets" do in a toy shop."""
        word = self.spelt(index)
        shelved = self.catalog.fulltext.holding(word, CATEGORIES) if word.endswith("s") else ()
        return singular(word) in ("set", "kit") or len(shelved) > _NEARLY_ALL * self.catalog.size

    def named_so(self, places: list[int]) -> int:
        """How many products have these words side by side in their name or category."""
        return len(self.catalog.fulltext.holding(self.value(places), HEADLINE))

    def members(self, name: str) -> Numbers:
        return kind_called(self.catalog, name, self.meaning).members

    def asked(self, slot: str) -> bool:
        return self.question is not None and slot in (self.question.name, self.question.attribute)

    def standing(self, slot: str) -> list[Wish]:
        return [wish for wish in self.dialogue.wishes if wish.slot == slot and wish.wanted]

    def was_said(self, index: int) -> bool:
        return self.is_content(index) and root(self.spelt(index)) in self.earlier_roots

    def was_refused(self, words: range) -> bool:
        refused = (wish.value for wish in self.dialogue.wishes if not wish.wanted and not wish.personal)
        return any(roots(value) == roots(self.text(words)) for value in refused)

    @cached_property
    def tagging(self) -> Tagging:
        return tagged(self.written, self.meaning.encoder) if self.meaning else UNTAGGED

    @property
    def acts(self) -> dict[str, float]:
        """The tagger's probability of each act, for the message as a whole. Empty without the model."""
        return self.tagging.acts

    def is_surely(self, *acts: str) -> bool:
        return sum(self.acts.get(act, 0) for act in acts) >= thresholds.SURE_OF_ACT

    def stance(self, words: range) -> Stance:
        return self.tagging.stance(*self.span(words))

    @cached_property
    def earlier_roots(self) -> set[str]:
        """Of what the current search is made of."""
        said = " ".join(self.dialogue.searched_texts().values())
        return roots(said) | roots(" ".join(wish.value for wish in self.dialogue.wishes if not wish.range))

    @cached_property
    def earlier_heads(self) -> set[str]:
        """The nouns that name what has been wanted until now, in the singular."""
        nouns = (
            [word for word in name.split() if word.isalpha()] or name.split() or [name]
            for name in self.dialogue.kinds
        )
        return {singular(each[-1]) for each in nouns}

    @cached_property
    def _meant(self) -> dict[int, str]:
        return {index: self.vocabulary.correct(self.at(index)) for index in self._content}

    @cached_property
    def _content(self) -> set[int]:
        particles = (index for index in self.everything if self.at(index) in HYPHENATED_PARTICLES)
        pairs = (range(index - 1, index + 1) for index in particles if self.at(index - 1) in _ATTACHING)
        joined = (index for pair in pairs if self.opens_a_title(pair) for index in pair)
        return {*filter(self._may_describe, self.everything), *joined}

    def opens_a_title(self, words: range) -> bool:
        """Whether titles have these words before the noun that follows them here: "drop cloth"."""
        noun, name = self.at(words.stop), self.text(range(words.start, words.stop + 1))
        if noun in _NOT_CONTENT or not noun.isalpha() or self.at(words.start) in _GRAMMAR:
            return False
        is_a_noun = is_product_noun(noun) or Role.HEAD in self.catalog.attributes.roles(singular(noun))
        is_a_term = len(words) > 1 and bool(self.vocabulary.synonyms(self.text(words)))
        return is_a_noun and (is_a_term or len(self.catalog.fulltext.holding(name, TITLE)) > 0)

    def _may_describe(self, index: int) -> bool:
        word = self.words[index]
        written = self.written[word.start : word.end]
        is_hyphenated = index + 1 in self.everything and self.words[index + 1].joined
        if is_hyphenated and (word.text in WORDS["verb"] | WORDS["preposition"] or _is_a_letter(word.text)):
            return True  # "Left-handed", "over-ear", "D-ring".
        if word.text in _NOT_CONTENT and self._is_in_a_name(index, is_hyphenated):
            return True
        if word.text == "plus" and self.at(index + 1) not in ("a", "an", "some", "the", BREAK):
            return self.words[index - 1].number is not None  # "The model 7 plus".
        if word.joined and word.text in HYPHENATED_PARTICLES and self.at(index + 1).isalpha():
            return _NOT_CONTENT.isdisjoint((self.at(index - 1), self.at(index + 1)))  # "A clip-in light".
        if word.joined and word.text == "it" and self._is_titled(index - 1):
            return True  # "Post-it".
        opens_a_name = (index == 1 and word.text in WORDS["preposition"]) or (
            word.text == "all" and self.at(index + 1) == singular(self.at(index + 1))
        )
        if opens_a_name and self._is_titled(index):
            return True  # "After sun", "all season".
        if len(word.text) <= 2 and word.text.isalpha() and self._is_in_a_title(index):
            return True
        # Without their apostrophes, "I'll" and "she'd" would pass for other words.
        if not word.text[0].isalnum() or word.text in _NOT_CONTENT or FILLER.issuperset(words(written)):
            return False
        is_a_verb = word.text.endswith("ing") and self.at(index - 1) in _BEFORE_A_PARTICIPLE
        is_a_verb = is_a_verb or self.after(index - 1, 2) in ("to wear", "to use")
        return not (is_a_verb and self.at(index + 1) != BREAK) and word.text not in _ANYBODYS

    def _is_in_a_name(self, index: int, is_hyphenated: bool) -> bool:
        """Whether the shop's names show a listed word to be no grammar here: "left hand", "show jacket"."""
        word, before, after = self.at(index), self.at(index - 1), self.at(index + 1)
        if self.words[index].joined and before == word:
            return index - 1 in self.everything and self._is_in_a_name(index - 1, True)  # "Yo-yo".
        may_be = (is_hyphenated and word == after) or (word in WORDS["verb"] and before not in _BEFORE_A_VERB)
        if opens_with_filler(word, after):
            return True
        if not may_be or after in (BREAK, *_GRAMMAR) or (after != word and after in _NOT_CONTENT):
            return False
        pair = f"{word} {after}"
        return bool(self.vocabulary.synonyms(pair)) or len(self.catalog.fulltext.holding(pair, HEADLINE)) > 0

    def _is_titled(self, start: int) -> bool:
        """Whether some title has the word at `start` and the next side by side."""
        pair = self.after(start, 2)
        is_a_pair = pair.replace(" ", "").isalpha() and self.at(start) not in (
            "for",
            "in",
            "with",
            "by",
            "from",
        )
        return (
            is_a_pair
            and self.at(start + 1) not in _GRAMMAR - {"it"}
            and len(self.catalog.fulltext.holding(pair, TITLE)) > 0
        )

    def _is_in_a_title(self, index: int) -> bool:
        """As is the "t" of a line called "Royal T"."""
        pair, noun = (self.at(index - 1), self.at(index)), self.at(index + 1)
        if pair[1] in _GRAMMAR:
            return False
        if _is_a_letter(pair[1]) and is_product_noun(noun) and self._is_titled(index):
            return True  # "D lock".
        if pair[0] in _NOT_CONTENT or not pair[0].isalpha():
            return False
        return len(self.catalog.fulltext.holding(" ".join(pair), TITLE)) > 0

    def _names_products(self, word: str) -> bool:
        roles = self.catalog.attributes.roles(singular(word))
        naming = union(
            *(
                roles[role]
                for role in (Role.HEAD, Role.SHELF, Role.SHARED_SHELF, Role.ABOVE_SHELF)
                if role in roles
            )
        )
        return len(naming) > 0 and (
            is_product_noun(word)
            or len(naming)
            >= _MOSTLY_THE_HEAD
            * len(union(*(held for role, held in roles.items() if role < Role.INTRODUCED)))
        )
