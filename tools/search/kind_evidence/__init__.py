"""What speaks for and against a product being the kind of thing that a shopper names.

In "rocking chair", "chair" is the head noun and "rocking" a modifier. A shelf is a narrowest category.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tools.arrays import NO_PRODUCTS, Numbers, union
from tools.attributes.roles import Role
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import DETAILS, LABELS
from tools.language.thesaurus import hyponyms
from tools.language.words import singular
from tools.meaning.meaning import Meaning
from tools.search.kind_evidence.head import about_the_head, about_the_text
from tools.search.kind_evidence.likeness import beside_the_clear_ones, beyond_the_head, by_meaning
from tools.search.kind_evidence.modifiers import about_the_modifiers
from tools.search.kind_evidence.other_nouns import about_its_own_noun, about_the_rest_of_the_title
from tools.search.kind_evidence.trial import Signs, Trial, named_any
from tools.search.wordings import Wording, called

_NEAREST_BY_MEANING = 100


class KindEvidence(NamedTuple):
    head: Signs
    """That the product is a chair."""
    modifiers: Signs
    """That it rocks."""


def worth_testing(catalog: Catalog, meaning: Meaning | None, name: str, wordings: list[Wording]) -> Numbers:
    own, holding = wordings[0], catalog.fulltext.holding
    heads = [group for each in wordings for group in catalog.attributes.roles(singular(each.head)).values()]
    narrower = named_any(catalog, hyponyms(own.head) + hyponyms(own.text))
    mentions = holding(" ".join([*own.modifiers[-1:], own.head]))
    shortened = called(catalog, own.modifiers[-1]) if own.modifiers else NO_PRODUCTS
    near = NO_PRODUCTS
    if meaning:
        near = meaning.vectors.nearest(meaning.encoder.vector(name), _NEAREST_BY_MEANING)
    labelled = (holding(own.head, DETAILS), holding(own.head, LABELS))
    return union(*heads, narrower, shortened, mentions, *labelled, near)


def kind_evidence(
    catalog: Catalog, meaning: Meaning | None, name: str, wordings: list[Wording], numbers: Numbers
) -> Iterator[KindEvidence]:
    """Under each wording in turn."""
    nearness = by_meaning(meaning, name, numbers) if meaning else {}
    own = wordings[0]
    added = beyond_the_head(meaning, name, own.head, numbers) if meaning and own.modifiers else None
    constant = {"constant": np.ones(len(numbers))}
    for wording in wordings:
        trial = Trial(catalog, meaning, wording, numbers)
        is_plain = trial.playing(wording.head, Role.HEAD, Role.LATER_HEAD, Role.SHELF, Role.ABOVE_SHELF)
        modifiers = about_the_modifiers(trial, is_plain)
        lacks_a_modifier = modifiers["absent"] + modifiers["in_text"] > 0
        head = about_the_head(trial) | beside_the_clear_ones(trial, is_plain & ~lacks_a_modifier)
        head |= about_its_own_noun(trial, head, lacks_a_modifier) | about_the_rest_of_the_title(trial, head)
        head |= about_the_text(trial, (head["head"] == 0) | (modifiers["in_text"] > 0))
        # A model's name says nothing, and makes the listing's vector unlike those of its kind.
        is_told = trial.is_bare & (trial.head_as[Role.INTRODUCED] | trial.head_as[Role.IN_OPENING])
        modifiers["told_after_a_bare_name"] = is_told * modifiers.get("in_the_opening", 0)
        if nearness:
            head["bare_and_behind"] = is_told * nearness["listing_meaning_behind"]
            head["bare_and_unlike_them"] = is_told * head.get("unlike_them", 0)
            head["opening_after_a_bare_name"] = trial.is_bare * nearness["opening_beyond_the_title"]
            head |= nearness | {"meaning_alone": nearness["title_meaning"].clip(0) * head["unplaced"]}
            modifiers["lacking_and_behind"] = nearness["listing_meaning_behind"] * lacks_a_modifier
        if added and wording.modifiers:
            modifiers |= {"adds_little": added[0] * lacks_a_modifier, "nearer_to_the_whole_name": added[1]}
        yield KindEvidence(head | constant, modifiers | constant)
