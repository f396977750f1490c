"""A search for a customer who may be following the script, or reading from a listing."""

from dataclasses import dataclass, field
from functools import cached_property

from tools.arrays import NO_PRODUCTS, Numbers
from tools.challenge.exact_replay import ScriptReplay, replay
from tools.challenge.quoting import Quoting, find_quoting
from tools.meaning.meaning import Meaning
from tools.parts import Part
from tools.search.search import Search, Voice
from tools.wishes import Wish


@dataclass(frozen=True, repr=False)
class ChallengeSearch(Search):
    hears_script: bool = True
    has_one_in_mind: bool = field(default=True, kw_only=True)

    @cached_property
    def replay(self) -> ScriptReplay | None:
        is_possible = self.hears_script and self.is_on(Part.TIER_EXACT)
        return replay(self.catalog, self.request.transcript) if is_possible else None

    @cached_property
    def quoting(self) -> Quoting:
        return find_quoting(self.catalog, self.request) if self.hears_script else Quoting()

    @cached_property
    def quotes(self) -> bool:
        """Exact evidence then decides alone, and neither the model nor the attributes are loaded."""
        return bool(self.replay) or self.quoting.is_sure

    @cached_property
    def meaning(self) -> Meaning | None:
        return None if self.quotes or not self.statements else super().meaning

    @property
    def voice(self) -> Voice:
        if self.replay:
            return "scripted"
        return "quoting" if self.quotes else super().voice

    @property
    def names_the_product(self) -> bool:
        return self.quotes or super().names_the_product

    @cached_property
    def texts(self) -> list[str]:
        return list(self.quoting.unquoted.values()) if self.quoting.is_sure else super().texts

    @cached_property
    def wishes(self) -> list[Wish]:
        """Exact evidence outweighs whatever was read into the same words."""
        return [] if self.replay else [wish for wish in super().wishes if not self.quoting.covers(wish)]

    @property
    def describes_further(self) -> bool:
        return not self.quotes and super().describes_further

    @cached_property
    def coded(self) -> Numbers:
        return NO_PRODUCTS if self.quotes else super().coded
