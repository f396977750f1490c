"""The record of what the owner's rules did to a page, for traces."""

from dataclasses import dataclass

from tools.owner.owner_file import Effect


@dataclass(frozen=True)
class Unmoved:
    product_id: str
    reason: str
    """It follows the id, as in "raider is sold out"."""


@dataclass(frozen=True)
class AppliedRule:
    """One effect of one rule. A rule that pins and buries leaves two of these."""

    number: int
    """Its place among the [[rules]] of shop.toml, from 1."""
    effect: Effect
    moved: tuple[str, ...] = ()
    """The ids of the products that it moved, or hid."""
    unmoved: tuple[Unmoved, ...] = ()
