"""The kinds of product that a message is about, and what their listings say."""

from dataclasses import dataclass
from functools import cached_property

from graph.reading.parser.message import Message
from tools import thresholds
from tools.arrays import Mask, Numbers, contains, union
from tools.attributes.amounts import figures_by_product
from tools.attributes.claims import declared_free_of, having
from tools.attributes.judges import finding
from tools.catalog.fulltext import NAMED_OR_FILED
from tools.language.words import singular
from tools.search.limits import by_product
from tools.search.requirement_classifier import tested_for
from tools.wishes import Amount, Constraint


@dataclass(frozen=True, repr=False)
class Kinds:
    """Every mask has one place for each of `members`."""

    message: Message
    names: tuple[str, ...]

    @cached_property
    def members(self) -> Numbers:
        return union(*map(self.message.members, self.names))

    @cached_property
    def own_words(self) -> frozenset[str]:
        """Those of the names, in the singular."""
        return frozenset(singular(word) for name in self.names for word in name.split())

    @cached_property
    def heads(self) -> frozenset[str]:
        return frozenset(name.rpartition(" ")[2] for name in self.names)

    def state(self, amount: Amount) -> bool:
        """Whether any of them gives a figure for it, whatever that is."""
        return bool((figures_by_product(self.message.catalog, amount)[self.members] > 0).any())

    def meeting(self, wish: Constraint) -> Mask:
        catalog = self.message.catalog
        return by_product(catalog.columns, finding(catalog, wish.slot, wish.value, wish.range).has)[
            self.members
        ]

    def some_have(self, wish: Constraint) -> bool:
        return bool(self.meeting(wish).any())

    def having(self, thing: str) -> Mask:
        """Those that a refusal of the thing would rule out."""
        return contains(having(self.message.catalog, thing), self.members)

    def denying(self, thing: str) -> Mask:
        return contains(declared_free_of(self.message.catalog, thing), self.members)

    def some_are_labelled(self, text: str) -> bool:
        return bool(contains(self.message.catalog.fulltext.holding(text, NAMED_OR_FILED), self.members).any())

    def best_chance(self, requirement: str) -> float:
        """That any one of them meets a described requirement."""
        message = self.message
        return float(
            tested_for(message.catalog, message.meaning, self.names, requirement).chances.max(initial=0)
        )

    def plainly_meet(self, requirement: str) -> bool:
        return self.best_chance(requirement) >= thresholds.PLAINLY_STATED
