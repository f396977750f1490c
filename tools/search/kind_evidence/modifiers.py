"""Whether a listing bears out the words before the head noun."""

from collections import defaultdict

import numpy as np

from tools.arrays import Mask
from tools.attributes.claims import affirming
from tools.attributes.roles import Role
from tools.catalog.fulltext import CATEGORIES, DETAILS, HEADLINE, LABELS, TITLE
from tools.language import tables
from tools.language.lexicon import COLOR_FAMILIES, USE_CASES, related
from tools.language.words import singular
from tools.search.kind_evidence.trial import Signs, Trial, share

_RIVALS = [*tables.groups("rivals.txt"), COLOR_FAMILIES]
_SEVERAL = 3
_UNRELATED = 0.15
"""A cosine."""
_OF_THE_TRADE = 0.3
"""A word that this share of the listings hold goes without saying."""


def about_the_modifiers(trial: Trial, is_plain: Mask) -> Signs:
    """Each is a count over the modifiers. `is_plain` marks what is named or shelved by the head noun."""
    said, nothing = [*trial.wording.modifiers, trial.wording.head], np.zeros(len(trial.numbers))
    evidence: Signs = defaultdict(lambda: nothing, modifier_absent=nothing, modifier_in_text=nothing)
    for word, following in zip(trial.wording.modifiers, said[1:], strict=True):
        for name, values in _about_one(trial, word, following, is_plain).items():
            evidence[name] = evidence[name] + values
    if trial.wording.modifiers:
        last, head = said[-2:]
        together = trial.saying([f"{last} {head}", f"{head} {last}"], TITLE)
        nearby = trial.among(trial.catalog.fulltext.holding_together(f"{last} {head}", TITLE))
        evidence["apart_in_name"] = ~nearby & trial.saying([last], TITLE) & trial.saying([head], TITLE)
        evidence["phrase_in_name"] = together
        evidence["phrase_missing"] = ~together * share(
            together, is_plain & (evidence["modifier_absent"] == 0)
        )
    return dict(evidence)


def _about_one(trial: Trial, word: str, following: str, is_plain: Mask) -> Signs:
    catalog, pair = trial.catalog, f"{word} {following}"
    names = _names_of(trial, word, pair)
    in_labels = trial.saying(names, LABELS) | trial.saying(names, CATEGORIES)
    in_text = trial.among(affirming(catalog, names, trial.numbers[~in_labels]))
    is_absent = ~in_labels & ~in_text
    side_by_side = in_text & trial.saying([pair])
    has_own_shelf = trial.saying([pair], CATEGORIES).any()
    rivals = {other for group in _RIVALS if word in group for other in group} - set(names)
    neighbours = trial.meaning.neighbours(word) if trial.meaning and word.isalpha() and len(word) > 2 else []
    stand_ins = [
        other for other in (*related(word), *(near for near, _ in neighbours)) if other not in rivals
    ]
    commonness = min(len(catalog.fulltext.holding_any(names)) / catalog.size / _OF_THE_TRADE, 1)
    is_hinted = is_absent & trial.saying(stand_ins, HEADLINE)
    return _implied(trial, word, ~in_labels) | {
        "modifier_in_text": in_text,
        "modifier_in_the_opening": in_text & trial.playing(word, Role.IN_OPENING, Role.INTRODUCED),
        "modifier_in_long_text": (in_text & ~side_by_side)
        * catalog.relative_length[trial.numbers].clip(0, 1),
        "modifier_in_details": in_text & trial.saying(names, DETAILS),
        "modifier_side_by_side": side_by_side,
        "modifier_after_a_bare_name": in_text & trial.is_bare,
        # Where names say it whenever it is so, a mention in the text is about something else.
        "modifier_usually_named": in_text * share(in_labels, is_plain & ~is_absent),
        "modifier_has_own_shelf": ~in_labels & has_own_shelf,
        "modifier_absent": is_absent,
        # Where another has the "A4" or the "45", one that lacks it is another size or model.
        "number_is_anothers": is_absent & (not word.isalpha()) & (in_labels & is_plain).any(),
        # Not every cleaner under "Wheels and Glass" is a wheel cleaner.
        "modifier_on_a_shared_shelf": trial.playing(word, Role.SHARED_SHELF) & ~trial.saying(names, TITLE),
        "modifier_is_a_use": ~in_labels & (word in USE_CASES or singular(word) in USE_CASES),
        "modifier_hinted": is_hinted,
        # Where several say "puppy" outright, "dog" does not stand for it.
        "hinted_beside_named": is_hinted * min((in_labels & is_plain).sum() / _SEVERAL, 1),
        "modifier_has_a_rival": ~in_labels & trial.saying(sorted(rivals), HEADLINE),
        # In a bike shop a lock is a bike lock.
        "modifier_is_the_trade": ~in_labels * commonness**2 * (not has_own_shelf),
    }


def _implied(trial: Trial, word: str, is_unlabelled: Mask) -> Signs:
    """A carrier for cats is a pet carrier, though its listing never says "pet"."""
    if not trial.meaning:
        return {}
    vectors, said = trial.meaning.vectors, trial.meaning.encoder.vector(word)
    nearness = vectors.similarity(vectors.listing[trial.numbers], said[None])[:, 0]
    return {"modifier_meaning": is_unlabelled * (nearness - _UNRELATED)}


def _names_of(trial: Trial, word: str, pair: str) -> tuple[str, ...]:
    vocabulary = trial.catalog.vocabulary
    names = (word, *vocabulary.synonyms(word), *vocabulary.derived(word), *vocabulary.compounds(pair))
    return names + vocabulary.ending_in(word) + vocabulary.measures(word) if word.isdigit() else names
