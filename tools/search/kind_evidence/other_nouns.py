"""Where a name has another noun than the one asked for: a tote is a bag, while a bag is no saddle."""

from functools import lru_cache

from tools.arrays import NO_PRODUCTS, Mask, Numbers, union
from tools.attributes.roles import Role
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import TITLE
from tools.catalog.kinds import is_product_noun
from tools.language import word_lists
from tools.language.thesaurus import hypernyms, hyponyms, related
from tools.language.words import singular
from tools.search.kind_evidence.trial import Signs, Trial, named_any

_ACCESSORIES = word_lists.phrases("accessories.txt")
_PARTS = word_lists.phrases("parts-and-care.txt")
_CUTS = word_lists.phrases("cuts.txt")
_GENERAL = word_lists.phrases("general-nouns.txt")
_SEVERAL = 2
_SPARE = ("spare", "replacement")
_UNRELATED, _ALIKE = 0.35, 0.7
"""Cosines of two nouns."""
_MUCH_THE_SAME = 0.75
"""The cosine of a name and its modifier."""


def about_its_own_noun(trial: Trial, known: Signs, lacks_a_modifier: Mask) -> Signs:
    catalog, wording = trial.catalog, trial.wording
    is_unnamed = known["head"] + known["later_head"] + known["before_form"] == 0
    is_unsaid = trial.whose_noun(lambda noun: singular(noun) not in trial.said) & ~trial.is_bare
    is_other, is_a_product = is_unsaid & is_unnamed, is_unsaid & trial.whose_noun(is_product_noun)
    is_akin = trial.whose_noun(lambda noun: _is_akin(catalog, wording.head, noun))
    is_a_stranger = is_a_product & trial.whose_noun(lambda noun: singular(noun) not in _GENERAL) & ~is_akin
    is_shelved = known["shelf"] + known["shared_shelf"] + known["above_shelf"] > 0
    is_an_accessory = trial.whose_noun(lambda noun: singular(noun) in _ACCESSORIES)
    is_a_kind = is_product_noun(wording.head) or bool(is_shelved.any())  # A maker's name has no parts.
    is_a_part = is_other & ~is_akin & trial.whose_noun(lambda noun: is_a_kind and singular(noun) in _PARTS)
    is_in_its_name = known["inside"] + known["describing"]
    named_on_it = min(known["head"][is_shelved].sum() / _SEVERAL, 1)
    evidence: Signs = {
        "a_narrower_kind": is_unnamed & trial.among(named_any(catalog, hyponyms(wording.head))),
        "a_broader_kind": is_unnamed & trial.among(named_any(catalog, hypernyms(wording.text))),
        "another_noun": is_unnamed & is_a_product,
        # In "Cookies, Chocolate Chip" it is a flavour.
        "after_another_noun": known["later_head"] * is_a_product,
        "describes_another_noun": known["describing"] * is_a_stranger,
        "inside_the_name_of_another": known["inside"] * is_a_stranger,
        "an_accessory_named_after_it": (known["inside"] + known["describing"]) * is_an_accessory,
        # Where the saddles are called so, a "Saddle Bag" on their shelf is no saddle.
        "filed_with_them": (known["inside"] + known["describing"]) * is_a_stranger * is_shelved * named_on_it,
        "a_part_named_after_it": is_in_its_name * is_a_part,
        "a_part_on_its_shelf": is_shelved & is_a_part,
        "a_cut_of_it": is_in_its_name * trial.whose_noun(lambda noun: singular(noun) in _CUTS),
        "a_related_noun": is_other & is_akin,
        "an_accessory_on_its_shelf": is_other & is_shelved & is_an_accessory,
        "unnamed_on_its_shelf": known["shelf"] * (is_unnamed & ~is_other),
    }
    is_narrower = evidence["a_narrower_kind"] | is_akin
    evidence |= _filed_as_another(trial, known["shelf"] + known["shared_shelf"] == 0, is_other & ~is_narrower)
    if wording.modifiers:
        last = wording.modifiers[-1]
        is_named_by_it = is_unnamed & trial.playing(last, Role.HEAD)
        # A trench is a trench coat, while a desk is no desk lamp.
        is_a_kind_itself = Role.SHELF in catalog.attributes.roles(singular(last))
        evidence["named_by_the_modifier"] = is_named_by_it & ~is_shelved
        evidence["shortened_name"] = is_named_by_it & ((known["above_shelf"] > 0) | (not is_a_kind_itself))
        is_shelved_by_it = is_unnamed & ~is_shelved & trial.playing(last, Role.SHELF, Role.SHARED_SHELF)
        evidence["shelved_by_the_modifier"] = is_shelved_by_it
        if trial.meaning and (goes_by_it := is_shelved_by_it | is_named_by_it).any():
            # A pendant light is much the same as a pendant, and a camera strap is far from a camera.
            likeness = trial.meaning.encoder.vector(wording.text) @ trial.meaning.word_vector(last)
            evidence["its_last_word_adds_little"] = goes_by_it * (likeness - _MUCH_THE_SAME)
        evidence["all_but_the_head"] = is_unnamed & ~lacks_a_modifier & ~trial.saying([wording.head], TITLE)
        is_narrower = trial.among(named_any(catalog, hyponyms(wording.text)))
        evidence["a_narrower_kind"] = evidence["a_narrower_kind"] | (is_unnamed & is_narrower)
    if trial.meaning:
        nouns, places = trial.nouns
        likeness = trial.meaning.likeness(wording.head, nouns)[places].clip(_UNRELATED, _ALIKE) - _UNRELATED
        evidence["noun_meaning"] = is_other * likeness
    return evidence


def _filed_as_another(trial: Trial, is_unshelved: Mask, has_another_noun: Mask) -> Signs:
    head = singular(trial.wording.head)
    is_described = trial.head_as[Role.DESCRIBING] | trial.head_as[Role.BEFORE_FORM]
    is_filed_with_extras = trial.whose_shelf(lambda own: own[-2:-1] == [head] and own[-1] in _ACCESSORIES)
    return {
        # What is filed under "Duvet Covers" is no duvet, whatever it is called.
        "its_shelf_is_for_it": is_unshelved & is_filed_with_extras,
        # Nor is a "Toilet Seat" under "Toilets > Seats" a toilet.
        "on_a_shelf_below_for_it": is_unshelved
        & trial.head_as[Role.ABOVE_SHELF]
        & is_described
        & has_another_noun,
    }


def _is_akin(catalog: Catalog, head: str, noun: str) -> bool:
    """By the thesaurus, a capri is "capri pants"."""
    return bool(noun) and (singular(head) in _kin(catalog, noun) or singular(noun) in _kin(catalog, head))


@lru_cache(maxsize=8192)
def _kin(catalog: Catalog, word: str) -> frozenset[str]:
    others = (*related(word), *catalog.vocabulary.synonyms(word))
    return frozenset(singular(each.rpartition(" ")[2]) for each in others)


def about_the_rest_of_the_title(trial: Trial, known: Signs) -> Signs:
    is_inside = known["inside"] + known["describing"] + known["joined"] > 0
    # Each phrase costs a search, and most of these nouns share no title with the head noun.
    general = (
        word for word in sorted(_GENERAL) if is_inside.any() and trial.saying([word], TITLE)[is_inside].any()
    )
    phrases = [f"{trial.wording.head} {word}" for word in general]
    return {
        # A "Microscope Toy" is a microscope.
        "before_a_general_noun": is_inside & trial.saying(phrases, TITLE),
        "called_a_spare": (known["head"] == 0) & trial.saying(_SPARE, TITLE),
        # A "Hammer Handle" is filed with the hammers, which makes it one by its noun.
        "ends_in_a_companion": is_inside
        & trial.among(_ending_in_a_companion(trial) if is_inside.any() else NO_PRODUCTS),
        # "Cover sofa-bed" ends in the noun, and only its price gives it away.
        "a_cheap_accessory": known.get("far_cheaper", 0) * trial.among(_naming_an_accessory(trial.catalog)),
    }


def _ending_in_a_companion(trial: Trial) -> Numbers:
    catalog, head = trial.catalog, trial.wording.head
    ending = _companions_in(catalog).items()
    return union(
        *(own for noun, own in ending if noun not in trial.said and not _is_akin(catalog, head, noun))
    )


@lru_cache(maxsize=4)
def _companions_in(catalog: Catalog) -> dict[str, Numbers]:
    """The products whose name ends in each word for an accessory or a part."""
    roles = {noun: catalog.attributes.roles(noun) for noun in map(singular, sorted(_ACCESSORIES | _PARTS))}
    return {noun: own[Role.HEAD] for noun, own in roles.items() if Role.HEAD in own}


@lru_cache(maxsize=4)
def _naming_an_accessory(catalog: Catalog) -> Numbers:
    return catalog.fulltext.holding_any(tuple(sorted(_ACCESSORIES)), TITLE)
