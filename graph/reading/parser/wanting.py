"""The wishes in a phrase, and how firmly each is meant. One that is in doubt only ranks."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graph.commands import Want
from graph.reading.parser.clauses import Clause, Phrase, PhraseRole
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.features import (
    NO_FEATURE,
    beside_the_name,
    dividing_feature,
    feature_in,
)
from graph.reading.parser.message import Message, Piece
from graph.reading.parser.noun_phrases import is_adjective
from graph.reading.parser.purposes import compatibility_in, device_in, model_to_fit, purposes_in
from graph.reading.parser.value_spans import is_for_safety
from tools import thresholds
from tools.arrays import NO_PRODUCTS, Numbers
from tools.attributes.amounts import figures_by_product
from tools.attributes.judges import finding, stating
from tools.attributes.standard import STANDARD, is_own_size
from tools.language.designations import spellings_of
from tools.language.units import SUITS
from tools.language.words import singular
from tools.search.limits import by_product
from tools.wishes import Amount, is_an_age

_TERSE = 5
"""Content words. In a longer description, a word is too often about something else to rule products out."""
_TRAILING_HEDGE = pattern("if poss{W}|if poss|(?:ideally|preferably|i think|maybe) ,")
_TIE = pattern(
    "(?:(?:that|which)(?: (?:comes?|will|can|are|is|takes?|holds?|fits?))?(?: (?:as|in))?|in|have|has"
    "|(?:are )?made (?:from|of|with))"
    "(?: an?)?$"
)
_MANY = 0.25
_OF_A_PERSON = pattern("(?:im|i am|hes|shes|(?:i|he|she) weighs?)(?: an? {W})?(?: of| and)?$")
_THEIR_OWN_IS = pattern("(?:my|our|his|her) {W} (?:is|are)$")
_LONGEST_TIE = 4
_OFTEN_IDLE = ("feature", "style", "time")
_NOT_OF_THE_THING = (PhraseRole.STORY, PhraseRole.OWNED, PhraseRole.PURPOSE, PhraseRole.DENIED)


@dataclass
class Wishes:
    clause: Clause
    phrase: Phrase
    name: list[int]
    """The part of the phrase that names the thing wanted."""
    kinds: list[str]
    """What is being searched for."""
    is_beside_the_thing: bool
    """Whether its clause names the thing."""

    @property
    def message(self) -> Message:
        return self.clause.message

    def read(self) -> Iterator[Want]:
        return (want for want in self._proposed() if not self._is_a_misreading(want))

    def _is_a_misreading(self, want: Want) -> bool:
        """A wish that would leave nothing, and that the tagger takes for a part of the story."""
        if spellings_of(want.value):
            return False
        if not want.firm or want.slot not in _OFTEN_IDLE or self.clause.is_bare or not self.message.acts:
            return False
        catalog = self.message.catalog
        having = by_product(catalog.columns, finding(catalog, want.slot, want.value, want.range).has)
        if (having[self._members] if self.kinds else having).any():
            return False
        return self.message.stance(self.phrase.words).mentioned >= thresholds.SURE_OF_STANCE

    def _proposed(self) -> Iterator[Want]:
        for piece in self.phrase.pieces:
            if piece.want and not set(piece.words) <= set(self.name):
                yield from self._value(piece, piece.want)
        rest = [index for index in self.phrase.plain if index not in self.name]
        if self.name:
            yield from beside_the_name(self.message, rest, self._members)
        elif model := model_to_fit(self.message, self.phrase, self._members):
            yield model
        elif purposes := purposes_in(self.message, self.phrase, self._members):
            yield from purposes
        elif feature := (
            compatibility_in(self.message, self.phrase, self._members)
            or self._feature()
            or device_in(self.message, self.phrase, self._members)
        ):
            yield feature

    def _feature(self) -> Want | None:
        clause, phrase = self.clause, self.phrase
        found = feature_in(clause, phrase, has_a_kind=bool(self.kinds))
        found = None if self._is_required_of_another else found
        is_a_liking = phrase.cue is not None and self.message.at(phrase.cue.words[-1]) in (
            "about",
            "on",
            "of",
        )
        if found and is_a_liking and self._is_told_in_passing:
            found = found.model_copy(update={"firm": False})
        is_unheard_of = (
            found and " " in found.value and not len(self.message.catalog.fulltext.holding(found.value))
        )
        is_of_a_value = any(piece.want for piece in phrase.pieces) and found and " " in found.value
        if not self.kinds or (found and not is_unheard_of) or (is_of_a_value and found and not found.firm):
            return found
        is_of_it = self.is_beside_the_thing or bool(self.message.dialogue.kinds)
        is_of_it = is_of_it and phrase.role not in (PhraseRole.OWNED, PhraseRole.DENIED)
        return (
            dividing_feature(
                clause, phrase, self._members, is_of_it=is_of_it, describes_it=self._is_tied_to_the_thing
            )
            or found
        )

    def _value(self, piece: Piece, want: Want) -> Iterator[Want]:
        if (is_firm := self._firmness(piece, want)) is None:
            return
        is_hedged = self._is_hedged(want)
        # In "LEGO Minecraft" the second name narrows the first, and is no alternative to it.
        brands = (each.words for each in self.phrase.pieces if each.want and each.want.slot == "brand")
        narrows = want.slot == "brand" and any(words.stop == piece.words.start for words in brands)
        yield want.model_copy(
            update={
                "slot": "feature" if narrows else want.slot,
                "firm": is_firm and not is_hedged,
                "hedged": (is_hedged and want.firm and not self.clause.has("welcome"))
                or (not is_firm and not is_hedged and self._is_surely_wished(piece, want)),
                "personal": want.personal
                or (want.slot == want.value and self._is_of_the_shoppers_body(piece)),
                "span": self.message.span(piece.words),
            }
        )

    def _is_surely_wished(self, piece: Piece, want: Want) -> bool:
        """Where only the tagger is sure of a wish, it holds as far as any product meets it."""
        if want.slot in ("gender", "rating", "style") or want.budget or self.clause.is_negative:
            return False
        if want.slot in ("use_case", "feature") and not (
            self.is_beside_the_thing or self.message.dialogue.kinds
        ):
            return False
        has_a_subject = self.kinds or want.slot == "brand"
        return bool(has_a_subject) and self.message.stance(piece.words).is_sure_wish

    def _firmness(self, piece: Piece, want: Want) -> bool | None:
        """None where the value is no wish at all."""
        role = self.phrase.role
        if want.slot in ("gender", "rating") or want.budget:
            return want.firm and not self._is_a_bystander(piece, want)
        if want.slot == want.value and self._is_of_the_shoppers_body(piece):
            return not self.clause.is_negative or None
        if (spellings_of(want.value) and want.slot == "feature") or is_for_safety(want):
            return role is not PhraseRole.DENIED or None
        if want.amount:
            return (
                None
                if self._counts_in_a_story(piece, want.amount)
                else self._firmness_of_amount(want, want.amount)
            )
        is_a_stated_size = want.slot == "size" and want.firm
        is_of_the_story = self._is_of_another_product or self._is_said_of_what_they_have(piece, want)
        if is_of_the_story or (role in (PhraseRole.OWNED, PhraseRole.DENIED) and not is_a_stated_size):
            return None
        if want.slot == "size" and self._names_another_product and not self._is_sold_in(want.value):
            return None  # "I wear size 13 boots", when a snowboard is wanted.
        if want.slot == "size":
            is_plain = want.firm or self._is_meant or len(piece.words) > 1 or role is PhraseRole.DETAIL
            return (
                is_plain if want.firm or self._is_sold_in(want.value) or self._is_all_that_is_said else None
            )
        if want.slot not in (*STANDARD, "style", "feature", "use_case"):  # One of the shop's own columns.
            is_stated = want.slot == want.value and self.kinds and not self.clause.is_negative
            return self._is_meant or role is PhraseRole.PURPOSE or bool(is_stated)
        if want.slot == "brand" and role is PhraseRole.PURPOSE:
            return None  # "A case for Canon" is about something that the shopper has already.
        is_placed = self.message.at(self.phrase.words.stop) in ("on", "at", "inside", "underneath")
        is_of_a_part = is_placed and want.slot in ("color", "material")
        return want.firm and self._is_meant and not is_of_a_part

    def _counts_in_a_story(self, piece: Piece, amount: Amount) -> bool:
        """As in "I only bake three cakes a year"."""
        numbers = [index for index in piece.words if self.message.words[index].number is not None]
        is_a_count = amount.unit is None and amount.low and amount.high and SUITS not in amount.labels
        if not (is_a_count and numbers) or self.clause.is_bare or self.is_beside_the_thing:
            return False
        return self.message.stance(range(numbers[0], numbers[0] + 1)).mentioned >= thresholds.BEYOND_DOUBT

    def _is_a_bystander(self, piece: Piece, want: Want) -> bool:
        """As the children of "with two toddlers about, I need a sturdy lamp" are."""
        is_apart = want.slot == "gender" and not (want.personal or self.is_beside_the_thing)
        return is_apart and self.message.stance(piece.words).mentioned >= thresholds.BEYOND_DOUBT

    def _is_said_of_what_they_have(self, piece: Piece, want: Want) -> bool:
        """As in "my coat is wool and I need a scarf"."""
        found = _THEIR_OWN_IS.search(self.message.before(piece.words.start, 3))
        is_a_thing = found is not None and self.message.is_a_product(piece.words.start - 2)
        is_a_look = want.slot in ("color", "material", "brand")
        return is_a_thing and is_a_look and self.phrase.role is not PhraseRole.REQUEST

    def _is_of_the_shoppers_body(self, piece: Piece) -> bool:
        """Where the shop has a column for it, "I have oily skin" and "my skin is oily" are wishes."""
        message, words = self.message, piece.words
        is_said_of_it = (
            message.at(words.start - 1) in ("is", "are") and message.at(words.start - 2) in WORDS["body"]
        )
        return is_said_of_it or (len(words) > 1 and message.at(words[-1]) in WORDS["body"])

    def _firmness_of_amount(self, want: Want, amount: Amount) -> bool | None:
        role, clause = self.phrase.role, self.clause
        if is_an_age(want):
            return True
        if (
            amount.unit is None
            and not amount.sides
            and role is not PhraseRole.HAVING
            and not self._is_stated(amount)
        ):
            return None  # "Three wishes" counts nothing that a kite has.
        if want.slot == "servings" and not self._states(amount):
            return None  # "There are four of us" sets no limit on a kettle.
        if not want.firm:
            return False
        is_of_the_wearer = _OF_A_PERSON.search(self.message.clause_before(self.phrase.words.start).strip())
        is_of_the_wearer = is_of_the_wearer or _OF_A_PERSON.search(
            self.message.after(self.phrase.words.start - 1, 2)
        )
        if want.slot == "weight" and is_of_the_wearer and not self.name:
            return False
        is_a_limit = (
            amount.low is None or amount.high is None or (amount.low < amount.high and want.slot != "time")
        )
        is_a_content = (
            want.slot == "share" and bool(amount.labels) and role not in (PhraseRole.OWNED, PhraseRole.DENIED)
        )
        is_plain = clause.is_bare or clause.has("request", "having") or not self.message.dialogue.exchanges
        is_wished = (
            (self._is_meant and role is not PhraseRole.OWNED)
            or self._is_tied_to_the_thing
            or (is_plain and role not in _NOT_OF_THE_THING)
        )
        is_its_capacity = want.slot == "servings" and (
            (role is PhraseRole.PURPOSE and self.is_beside_the_thing) or "player" in want.value
        )
        return is_a_limit or is_a_content or is_its_capacity or want.replaces or is_wished

    def _is_hedged(self, want: Want) -> bool:
        """The hedge may stand in a clause of its own: "green, if possible"."""
        clause = self.clause
        if want.slot in ("gender", "rating"):
            return False
        if clause.has("hedge") or want.budget or want.slot == "size":
            return clause.has("hedge")
        is_welcomed = clause.has("welcome") and not want.range and not self._opens_the_search
        return is_welcomed or bool(_TRAILING_HEDGE.match(self.message.after(clause.words.stop + 1, 3)))

    @property
    def _opens_the_search(self) -> bool:
        """In "a maxi dress would be great", all of the name is what is asked for."""
        return bool(self.name) and not self.message.dialogue.kinds

    @cached_property
    def _head(self) -> int | None:
        return next(
            (index for index in reversed(self.phrase.plain) if self.message.at(index).isalpha()), None
        )

    @cached_property
    def _is_of_the_thing(self) -> bool:
        """As "a red one" is, and "red laces" is not."""
        message, head = self.message, self._head
        if self.name or head is None:
            return True
        word = message.spelt(head)
        names_nothing = word in NO_FEATURE - WORDS["body"] or is_adjective(message, head)
        return names_nothing or singular(word) in message.earlier_heads or message.is_the_trade(head)

    @property
    def _is_of_another_product(self) -> bool:
        return self.phrase.role in (PhraseRole.STORY, PhraseRole.PURPOSE) and self._names_another_product

    @property
    def _names_another_product(self) -> bool:
        return not self._is_of_the_thing and self._head is not None and self.message.is_sold(self._head)

    @property
    def _is_tied_to_the_thing(self) -> bool:
        """As in "a lamp that dims", "a soft one" and "a tap in brushed nickel"."""
        message, start = self.message, self.phrase.words.start
        is_a_variety = "one" in (
            singular(message.at(i)) for i in (self.phrase.words[-1], self.phrase.words.stop)
        )
        if is_a_variety and self.phrase.role is PhraseRole.OPENING and self.clause.is_bare:
            return True
        link = _TIE.search(message.before(start, _LONGEST_TIE))
        if link is None or self.phrase.role in (PhraseRole.OWNED, PhraseRole.DENIED):
            return False
        tied_to = singular(message.spelt(start - link[0].count(" ") - 2))
        heads = {singular(kind.rpartition(" ")[2]) for kind in self.kinds}
        return tied_to == "one" or tied_to in heads

    @property
    def _is_told_in_passing(self) -> bool:
        """Its clause comes before the one that first names the thing."""
        is_opening = bool(self.kinds) and not self.message.dialogue.kinds and not self.is_beside_the_thing
        has_a_subject = self.phrase is not self.clause.phrases[0] and not self.clause.has("request")
        return is_opening and has_a_subject and not self.clause.is_last

    @property
    def _is_required_of_another(self) -> bool:
        """As in "my bike has to live outside", when a lock is wanted."""
        cue = self.phrase.cue
        if cue and self.message.text(cue.words) == "with" and self._is_told_in_passing:
            return True  # "We're off to the coast with a tent, so I need a roof box."
        subject = cue.words.start - 1 if cue and self.message.at(cue.words.start) in ("has", "must") else None
        if subject is None or self.is_beside_the_thing or not self.message.is_content(subject):
            return False
        return singular(self.message.spelt(subject)) not in self.message.earlier_heads

    @cached_property
    def _is_meant(self) -> bool:
        clause, role = self.clause, self.phrase.role
        if self.name or not self._is_of_the_thing:
            return bool(self.name)
        is_terse = sum(len(each.words) for each in clause.phrases) <= _TERSE
        if role is PhraseRole.OPENING:
            return clause.is_bare or clause.has("liked") or (is_terse and not clause.is_negative)
        if role is PhraseRole.STORY:  # "Are any of your hats waterproof?"
            return self.is_beside_the_thing and clause.is_question and not clause.is_negative
        is_detail = role in (PhraseRole.HAVING, PhraseRole.DETAIL) and (is_terse or clause.has("request"))
        return is_detail or role is PhraseRole.REQUEST

    @cached_property
    def _members(self) -> Numbers:
        return self.message.members(self.kinds[0]) if self.kinds else NO_PRODUCTS

    def _is_stated(self, amount: Amount) -> bool:
        return amount.low != amount.high or self._states(amount)

    def _states(self, amount: Amount) -> bool:
        """Whether the kind states such a figure, or no kind is known. For a story's, it takes many."""
        is_stated = np.isfinite(figures_by_product(self.message.catalog, amount)[self._members])
        is_a_story = not (self.is_beside_the_thing or self.message.dialogue.kinds)
        return not len(is_stated) or bool(is_stated.mean() > _MANY * is_a_story)

    @property
    def _is_all_that_is_said(self) -> bool:
        """Of a kind that comes in sizes. The shopper must be told that theirs is not among them."""
        is_sized = by_product(self.message.catalog.columns, stating(self.message.catalog, "size"))[
            self._members
        ]
        return len(self.message.words) - 2 == len(self.phrase.words) and 2 * is_sized.sum() > len(is_sized)

    def _is_sold_in(self, size: str) -> bool:
        columns, offers = (
            self.message.catalog.columns,
            self.message.catalog.attributes.choices("size").get(size),
        )
        if offers is None or not self.kinds:
            return offers is not None and bool(columns.has_variants.any())
        varied = self._members[columns.has_variants[self._members] | is_own_size(size)]
        return bool(np.isin(varied, columns.offer_product[offers]).any())
