"""Where a name has another noun than the one asked for: a bench may be a stand, while a bag is no saddle."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from tools.arrays import Mask
from tools.attributes.roles import Role
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import TITLE
from tools.catalog.kinds import is_product_noun
from tools.language import tables
from tools.language.lexicon import related
from tools.language.words import singular
from tools.search.kind_evidence.head import ACCESSORIES
from tools.search.kind_evidence.trial import Signs, Trial

_GENERAL = sorted(tables.phrases("general-nouns.txt"))
_LONG_NAME = 6
_NAMES_SAMPLED = 100
_UNRELATED, _ALIKE = 0.35, 0.7
"""Cosines of two nouns."""


def about_its_own_noun(trial: Trial, known: Signs) -> Signs:
    catalog, wording, head = trial.catalog, trial.wording, singular(trial.wording.head)
    is_unnamed = known["head"] + known["later_head"] + known["before_form"] == 0
    is_unsaid = trial.whose_noun(lambda noun: singular(noun) not in trial.said) & ~trial.is_bare
    is_other, is_a_product = is_unsaid & is_unnamed, is_unsaid & trial.whose_noun(is_product_noun)
    is_specific = is_a_product & trial.whose_noun(lambda noun: singular(noun) not in _GENERAL)
    is_akin = trial.whose_noun(lambda noun: _is_akin(catalog, wording.head, noun))
    has_a_shelf = trial.whose_noun(lambda noun: Role.SHELF in catalog.attributes.roles(singular(noun)))
    is_a_known_name = trial.whose_noun(lambda noun: bool(catalog.vocabulary.synonyms(f"{head} {noun}")))
    has_the_rest = (known["modifier_absent"] + known["modifier_in_text"] == 0) & bool(wording.modifiers)
    is_shelved = known["shelf"] + known["shared_shelf"] + known["above_shelf"] > 0
    is_nearby = known.get("off_their_shelves", np.ones(len(trial.numbers))) < 0.2
    lacks_only_the_head = is_unnamed & has_the_rest
    evidence: Signs = {
        "its_own_noun": is_unnamed & trial.whose_noun(lambda noun: singular(noun) == head) & ~is_shelved,
        "another_noun": is_unnamed & is_a_product,
        # In "Cookies, Chocolate Chip" it is a flavour.
        "after_another_noun": known["later_head"] * is_a_product,
        "inside_another_name": (known["inside"] + known["joined"]) * (is_specific & ~is_akin),
        "describes_another_noun": known["describing"] * (is_specific & ~is_akin),
        "half_of_another_name": known["describing"] * (is_a_known_name & ~is_akin),
        "another_shelfs_noun": is_other & has_a_shelf & ~is_akin,
        "a_related_noun": is_other & is_akin,
        "a_related_noun_on_its_shelf": is_other & is_akin & is_shelved,
        "an_accessory_on_its_shelf": is_other & is_shelved & trial.whose_noun(_is_an_accessory),
        "all_but_the_head": lacks_only_the_head,
        "all_but_the_head_of_another": lacks_only_the_head & is_specific & ~is_akin,
        "another_noun_beside_named": is_specific & ~is_akin & (known["head"] == 0) & known["head"].any(),
        "all_but_the_head_nearby": lacks_only_the_head & is_nearby,
        "shortened_name": lacks_only_the_head & _is_shortened(trial, known) & (is_nearby | is_shelved),
        "unnamed_on_its_shelf": known["shelf"] * (is_unnamed & ~is_other),
    }
    if trial.meaning:
        nouns, places = trial.nouns
        likeness = trial.meaning.likeness(wording.head, nouns)[places].clip(_UNRELATED, _ALIKE) - _UNRELATED
        evidence["noun_meaning"] = is_other * likeness
        evidence["noun_meaning_with_the_rest"] = lacks_only_the_head * likeness
    return evidence


def _is_an_accessory(noun: str) -> bool:
    return singular(noun) in ACCESSORIES


def _is_akin(catalog: Catalog, head: str, noun: str) -> bool:
    """By the thesaurus, a tote is a bag and a capri is "capri pants"."""
    return bool(noun) and (singular(head) in _kin(catalog, noun) or singular(noun) in _kin(catalog, head))


@lru_cache(maxsize=8192)
def _kin(catalog: Catalog, word: str) -> frozenset[str]:
    others = (*related(word), *catalog.vocabulary.synonyms(word))
    return frozenset(singular(each.rpartition(" ")[2]) for each in others)


def _is_shortened(trial: Trial, known: Signs) -> Mask:
    """A trench is a trench coat, while a ski is no ski pole."""
    last = next(reversed(trial.wording.modifiers), trial.wording.head)
    is_a_kind_itself = Role.SHELF in trial.catalog.attributes.roles(singular(last))
    return trial.playing(last, Role.HEAD) & ((known["above_shelf"] > 0) | (not is_a_kind_itself))


def about_the_next_word(trial: Trial, known: Signs) -> Signs:
    """Long names pile nouns up: a "Microscope Toy" is a microscope, and a "Cardigan Sweater" a cardigan."""
    catalog, head = trial.catalog, trial.wording.head
    is_inside = known["inside"] + known["describing"] + known["joined"] > 0
    neighbours = [word for word, _ in trial.meaning.neighbours(head)] if trial.meaning else []
    alike = (*catalog.vocabulary.synonyms(head), *related(head), *neighbours)

    inside = np.zeros(catalog.size, bool)
    inside[trial.numbers[is_inside]] = True

    def before(following: Iterable[str]) -> Mask:
        # Most of these words share no title with the head noun, and each phrase costs a search.
        titled = catalog.fulltext.holding_any
        phrases = (
            [f"{head} {word}" for word in following if inside[titled((word,), TITLE)].any()]
            if is_inside.any()
            else []
        )
        comes_before: Mask = is_inside & trial.saying(phrases, TITLE)
        return comes_before

    wordiness, is_hosting = _share_of_long_names(catalog), before(ACCESSORIES)
    in_a_long_name = (is_inside & ~is_hosting) * wordiness
    return {
        "before_a_general_noun": before(_GENERAL),
        "before_its_like": before(word for word in alike if word not in ACCESSORIES),
        "before_an_accessory": is_hosting,
        "accessory_in_a_short_name": known["names_an_accessory"] * (1 - wordiness),
        "inside_a_long_name": in_a_long_name,
        # What has no shelf of its own is seldom something that other things are made for.
        "inside_with_no_shelf": in_a_long_name * (Role.SHELF not in catalog.attributes.roles(singular(head))),
    }


@lru_cache(maxsize=4)
def _share_of_long_names(catalog: Catalog) -> float:
    sample = range(0, catalog.size, catalog.size // _NAMES_SAMPLED + 1)
    return float(np.mean([catalog.name_at(number).count(" ") >= _LONG_NAME for number in sample]))
