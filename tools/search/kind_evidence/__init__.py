"""What speaks for and against a product being the kind of thing that a shopper names.

In "rocking chair", "chair" is the head noun and "rocking" a modifier. A shelf is a narrowest category.
"""

import numpy as np

from tools.arrays import NO_PRODUCTS, Numbers, union
from tools.attributes.roles import Role
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import DETAILS, LABELS
from tools.language.words import singular, words
from tools.meaning.meaning import Meaning
from tools.ranking.belief import Evidence
from tools.search.kind_evidence.head import about_accessories, about_the_head, about_the_text
from tools.search.kind_evidence.likeness import beside_the_clear_ones, by_meaning
from tools.search.kind_evidence.modifiers import about_the_modifiers
from tools.search.kind_evidence.other_nouns import about_its_own_noun, about_the_next_word
from tools.search.kind_evidence.trial import Trial
from tools.search.wordings import Wording, called

_NEAREST_BY_MEANING = 100


def worth_testing(catalog: Catalog, meaning: Meaning | None, name: str, wordings: list[Wording]) -> Numbers:
    own, holding = wordings[0], catalog.fulltext.holding
    heads = [group for each in wordings for group in catalog.attributes.roles(singular(each.head)).values()]
    mentions = holding(" ".join([*own.modifiers[-1:], own.head]))
    shortened = called(catalog, own.modifiers[-1]) if own.modifiers else NO_PRODUCTS
    near = NO_PRODUCTS
    if meaning:
        near = meaning.vectors.nearest(meaning.encoder.vector(name), _NEAREST_BY_MEANING)
    return union(*heads, shortened, mentions, holding(own.head, DETAILS), holding(own.head, LABELS), near)


def kind_evidence(
    catalog: Catalog, meaning: Meaning | None, name: str, wording: Wording, numbers: Numbers
) -> Evidence:
    trial = Trial(catalog, meaning, wording, numbers)
    is_plain = trial.playing(wording.head, Role.HEAD, Role.LATER_HEAD, Role.SHELF, Role.ABOVE_SHELF)
    evidence = about_the_head(trial) | about_accessories(trial) | about_the_modifiers(trial, is_plain)
    lacks_a_modifier = evidence["modifier_absent"] + evidence["modifier_in_text"] > 0
    evidence |= beside_the_clear_ones(trial, is_plain & ~lacks_a_modifier)
    for more in (about_its_own_noun, about_the_next_word, about_the_text):
        evidence |= more(trial, evidence)
    constant = np.ones(len(numbers))
    is_a_compound = bool(wording.modifiers and catalog.vocabulary.synonyms(wording.text))
    evidence |= by_meaning(trial, name, evidence) | {
        "constant": constant,
        "loose_wording": constant * wording.is_loose,
        "loose_beside_exact": constant * (wording.is_loose and len(called(catalog, words(name)[-1])) > 0),
        "synonym_in_text": evidence["modifier_in_text"] * (not wording.is_own),
        "compound_in_pieces": lacks_a_modifier & is_a_compound,
    }
    return {name: values.astype(float) for name, values in evidence.items()}
