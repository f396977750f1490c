"""Whether a listing bears out the words before the head noun."""

import re
from collections import defaultdict

import numpy as np

from tools.arrays import Mask
from tools.attributes.claims import affirming, of_longer_models
from tools.attributes.roles import Role
from tools.catalog.fulltext import CATEGORIES, DETAILS, HEADLINE, LABELS, OWN_TEXT, TITLE
from tools.catalog.kinds import is_product_noun
from tools.language.dictionary import is_english
from tools.language.lexicon import COLOR_FAMILIES, USE_CASES, related
from tools.language.thesaurus import is_the_usual_sort, rivals_of
from tools.language.words import singular
from tools.search.kind_evidence.trial import Signs, Trial, share

_NOT_COLUMNS = "{title categories brand link bullets description}"
_SEVERAL = 3
_LONGEST_CODE = 2
_UNRELATED = 0.15
"""A cosine."""
_OF_THE_TRADE = 0.3
"""A word that this share of the listings hold goes without saying."""
_OF_THE_PASTIME = 0.1
"""The same for an activity. A golf shop's listings seldom say "golf"."""


def about_the_modifiers(trial: Trial, is_plain: Mask) -> Signs:
    """Each is a count over the modifiers. `is_plain` marks what is named or shelved by the head noun."""
    wording, nothing = trial.wording, np.zeros(len(trial.numbers))
    said = [*wording.modifiers, wording.head]
    evidence: Signs = defaultdict(lambda: nothing, absent=nothing, in_text=nothing)
    for word, following in zip(wording.modifiers, said[1:], strict=True):
        for name, values in _about_one(trial, word, following, is_plain).items():
            evidence[name] = evidence[name] + values
    if wording.modifiers:
        together = trial.saying([" ".join(said[-2:]), " ".join(said[:-3:-1])], TITLE)
        is_a_compound = bool(trial.catalog.vocabulary.synonyms(wording.text))
        evidence["phrase_missing"] = ~together * share(together, is_plain & (evidence["absent"] == 0))
        evidence["of_a_longer_model"] = trial.among(
            of_longer_models(trial.catalog, " ".join(wording.modifiers))
        )
        evidence["synonym_in_text"] = evidence["in_text"] * (not wording.is_own)
        evidence["compound_in_pieces"] = (evidence["absent"] + evidence["in_text"] > 0) & is_a_compound
    return dict(evidence)


def _about_one(trial: Trial, word: str, following: str, is_plain: Mask) -> Signs:
    catalog, pair = trial.catalog, f"{word} {following}"
    names = _names_of(trial, word, pair)
    in_labels = trial.saying(names, LABELS) | trial.saying(names, CATEGORIES)
    has_own_shelf = trial.saying([pair], CATEGORIES).any()
    if not has_own_shelf:  # Beside a shelf of key safes, a safe whose lock is "Key" is none.
        in_labels |= trial.among(catalog.attributes.having_value(word, catalog.columns.offer_product))
    in_text = trial.among(affirming(catalog, names, trial.numbers[~in_labels]))
    is_absent = ~in_labels & ~in_text
    side_by_side = in_text & trial.saying([pair])
    rivals = {*rivals_of(word), *(COLOR_FAMILIES if word in COLOR_FAMILIES else ())} - set(names)
    # A brand's name is near in meaning to its rivals'.
    neighbours = (
        trial.meaning.neighbours(word) if trial.meaning and len(word) > 2 and is_english(word) else []
    )
    # That "lens" is near in meaning to a maker of lenses says nothing about who made this one.
    near = (other for other, _ in neighbours if singular(other) != singular(trial.wording.head))
    stand_ins = [other for other in (*related(word), *near) if other not in rivals]
    usual = _OF_THE_PASTIME if word in USE_CASES else _OF_THE_TRADE
    commonness = min(len(catalog.fulltext.holding_any(names, _NOT_COLUMNS)) / catalog.size / usual, 1)
    in_title = trial.saying(names, TITLE)
    others_are_named = min((in_title & is_plain).sum() / _SEVERAL, 1)
    only_shelved = (trial.playing(word, Role.SHARED_SHELF) | _second_of_two(trial, word)) & ~in_title
    is_hinted = is_absent & trial.saying(stand_ins, HEADLINE)
    is_the_trade = ~in_labels * commonness**2 * (word.isalpha() and not has_own_shelf)
    return _implied(trial, word, ~in_labels) | {
        "in_text": in_text,
        "in_the_opening": in_text & trial.playing(word, Role.IN_OPENING, Role.INTRODUCED),
        "side_by_side": side_by_side,
        "in_a_column": in_text & trial.saying(names, DETAILS),
        "an_absent_name": is_absent & (word.isalpha() and not is_english(word)),
        # A lens cap's listing names every maker of cameras.
        "another_makers": ~in_labels & _is_a_maker(trial, word),
        "a_name_only_in_text": in_text & (word.isalpha() and not is_english(word)),
        # A shop that calls some of its towels bath towels does not mean the others.
        "the_usual_sort": ~in_labels * is_the_usual_sort(pair) * (1 - others_are_named),
        "absent_where_others_say": is_absent * share(~is_absent, is_plain),
        "titled_as_a_rival": ~in_title & trial.saying(sorted(rivals), TITLE),
        "titled_without_the_head": in_title & ~trial.saying([trial.wording.head], TITLE),
        "on_another_sorts_shelf": _on_another_sorts_shelf(trial, word),
        "usually_named": in_text * share(in_labels, is_plain & ~is_absent),
        "has_own_shelf": ~in_labels & has_own_shelf,
        "absent": is_absent,
        # Where another has the "A4" or the "45", one that lacks it is another size or model.
        "number_is_anothers": is_absent & (not word.isalpha()) & (in_labels & is_plain).any(),
        # Not every cleaner under "Wheels and Glass" is a wheel cleaner.
        "on_a_shared_shelf": only_shelved,
        # Nor is every machine under "Arts, Crafts & Sewing" a sewing machine.
        "only_in_a_department": in_labels & ~trial.saying(names, OWN_TEXT) & ~_on_its_shelf(trial, word),
        "shelved_beside_named": only_shelved * others_are_named,
        # An AAA battery's listing speaks of AA ones too.
        "a_code_in_text": in_text & (len(word) <= _LONGEST_CODE) & (in_title & is_plain).any(),
        "hinted": is_hinted,
        # Where several say "puppy" outright, "dog" does not stand for it.
        "hinted_beside_named": is_hinted * min((in_labels & is_plain).sum() / _SEVERAL, 1),
        "has_a_rival": ~in_labels & trial.saying(sorted(rivals), HEADLINE),
        # In a bike shop a lock is a bike lock.
        "is_the_trade": is_the_trade,
        "the_trade_where_others_are_named": is_the_trade * share(in_title, is_plain),
    }


def _is_a_maker(trial: Trial, word: str) -> bool:
    made = trial.catalog.attributes.choices("brand").get(word, ())
    return len(made) > 1 and not is_product_noun(word)


def _on_another_sorts_shelf(trial: Trial, word: str) -> Mask:
    """What is filed under "Eye Cream" is seldom what is meant by "night cream"."""
    head = singular(trial.wording.head)
    return trial.whose_shelf(lambda own: own[-1:] == [head] and len(own) > 1 and singular(word) not in own)


def _second_of_two(trial: Trial, word: str) -> Mask:
    """As "cat" is in "Dog & Cat Food"."""
    shared = re.compile(rf"(?:^| )\w+[^s] (?:&|and) {re.escape(word)} \w+$", re.IGNORECASE)
    names = trial.catalog.names["shelf"]
    shelves = trial.catalog.columns.shelf[trial.numbers]
    return np.isin(shelves, [shelf for shelf in np.unique(shelves) if shared.search(names[shelf])])


def _on_its_shelf(trial: Trial, word: str) -> Mask:
    return trial.whose_shelf(lambda own: singular(word) in own)


def _implied(trial: Trial, word: str, is_unlabelled: Mask) -> Signs:
    """A carrier for cats is a pet carrier, though its listing never says "pet"."""
    if not trial.meaning:
        return {}
    vectors, said = trial.meaning.vectors, trial.meaning.word_vector(word)
    nearness = vectors.similarity(vectors.listing[trial.numbers], said[None])[:, 0]
    return {
        "implied": is_unlabelled * (nearness - _UNRELATED),
        # A golf shop's listings seldom say "golf", and are all near it in meaning.
        "near_the_whole_shop": is_unlabelled * max(float(vectors.centre @ said) - _UNRELATED, 0),
    }


def _names_of(trial: Trial, word: str, pair: str) -> tuple[str, ...]:
    vocabulary = trial.catalog.vocabulary
    names = (word, *vocabulary.synonyms(word), *vocabulary.derived(word), *vocabulary.compounds(pair))
    return names + vocabulary.ending_in(word) + vocabulary.measures(word) if word.isdigit() else names
