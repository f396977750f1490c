"""Where the head noun stands in a listing: in its name, its category, its columns or its text."""

from functools import lru_cache

import numpy as np

from tools.arrays import Mask
from tools.attributes.roles import Role
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import CATEGORIES, DETAILS, LABELS, TITLE
from tools.catalog.kinds import is_product_noun
from tools.language import tables
from tools.language.common import is_english
from tools.language.words import singular
from tools.search.kind_evidence.trial import Signs, Trial, share
from tools.search.wordings import called

ACCESSORIES = sorted(tables.phrases("accessories.txt"))

_NAMING = (Role.HEAD, Role.LATER_HEAD, Role.JOINED, Role.BEFORE_FORM, Role.INSIDE, Role.DESCRIBING)
_LINKED = (Role.WITH, Role.FOR)
_SHELVES = (Role.SHELF, Role.SHARED_SHELF, Role.ABOVE_SHELF)
_EXTRAS = ("accessory", "part", "spare")
_FITTING = ("fits", "use with", "used with", "compatible with", "attaches to", "suits")
_OF_THE_TRADE = 0.4
_NEAR = 3
"""Words apart."""


def about_the_head(trial: Trial) -> Signs:
    head, has = trial.wording.head, trial.head_as
    in_name, shelved = trial.playing(head, *_NAMING), trial.playing(head, *_SHELVES)
    on_its_shelf = has[Role.SHELF] | has[Role.ABOVE_SHELF]
    unplaced = ~shelved & ~in_name & ~trial.playing(head, *_LINKED)
    in_labels, in_text = trial.saying([head], DETAILS) | trial.saying([head], LABELS), trial.saying([head])
    is_unsold = not len(called(trial.catalog, head))
    is_another = trial.whose_noun(lambda noun: is_product_noun(noun) and singular(noun) not in trial.said)
    is_introduced = has[Role.INTRODUCED] & ~in_name
    return (
        _best_role(trial, (*_NAMING, *_LINKED))
        | _best_role(trial, _SHELVES)
        | {
            "head_in_labels": unplaced & in_labels,
            "head_in_text": unplaced & in_text & ~in_labels,
            "head_absent": unplaced & ~in_text,
            "only_in_labels": unplaced & in_labels & is_unsold,
            "introduced": is_introduced,
            "in_the_opening_of_a_bare_name": has[Role.IN_OPENING] & trial.is_bare & ~in_name,
            "introduced_after_a_bare_name": is_introduced & trial.is_bare,
            # Where the bare names on its shelf open their text with it, one that does not is something else.
            "not_introduced_like_the_rest": (shelved & ~has[Role.HEAD] & ~has[Role.INTRODUCED])
            * share(has[Role.INTRODUCED], shelved & trial.is_bare),
            "named_and_shelved": in_name & shelved & ~has[Role.HEAD],
            "head_and_shelf": has[Role.HEAD] & on_its_shelf,
            # On a shelf of beds that are all called so, what is called otherwise is a mattress.
            "odd_one_on_the_shelf": (shelved & ~in_name) * share(in_name, shelved),
            "shelved_elsewhere": (in_name & ~shelved & trial.is_shelved)
            * share(shelved, has[Role.HEAD] | on_its_shelf),
            "describes_its_shelf": trial.saying([head], CATEGORIES) & ~shelved & ~in_name,
            "a_name_and_no_kind": in_name & (is_unsold and not is_product_noun(head)),
            "a_coined_name": in_name
            & (not (has[Role.HEAD].any() or is_english(head) or is_product_noun(head))),
            "first_named_otherwise": in_name & ~has[Role.HEAD] & ~has[Role.BEFORE_FORM] & is_another,
        }
    )


def _best_role(trial: Trial, roles: tuple[Role, ...]) -> Signs:
    """Each product counts under the first of the roles that the head noun plays in it."""
    evidence: Signs = {}
    counted = np.zeros(len(trial.numbers), bool)
    for role in roles:
        evidence[role.name.lower()] = (trial.head_as[role] & ~counted).astype(float)
        counted |= trial.head_as[role]
    return evidence


def about_accessories(trial: Trial) -> Signs:
    wording, is_head = trial.wording, trial.head_as[Role.HEAD]
    orders = (wording.text, " ".join([wording.head, *wording.modifiers]))
    may_serve = ~is_head & ~trial.playing(wording.head, *_SHELVES)
    # Phrases with a word as common as "for" are slow to find, so only those that can matter are tried.
    names = [name for name in dict.fromkeys(orders) if (may_serve & trial.saying([name])).any()]
    serves = trial.saying(f"{link} {name}" for link in ("for", "for the") for name in names)
    accessories = [word for word in _accessories_in(trial.catalog) if singular(word) not in trial.said]
    is_included = trial.any_playing(accessories, Role.WITH)
    ends_a_name = trial.any_playing(accessories, *_NAMING[:3])
    # A long-sleeve top is no sleeve, and a filter coffee maker no filter.
    only_describes = trial.playing(wording.head, Role.HEAD, Role.BEFORE_FORM) & ~ends_a_name
    among_extras = trial.any_playing(_EXTRAS, *_SHELVES[:2])
    return {
        "made_for_it": serves & may_serve,
        "names_an_accessory": trial.saying(accessories, TITLE) & ~is_included & ~only_describes,
        "an_extra": among_extras & ~is_head,
    }


@lru_cache(maxsize=4)
def _accessories_in(catalog: Catalog) -> list[str]:
    """A skin is one in a phone shop, but not where most listings speak of skin."""
    most = max(_OF_THE_TRADE * catalog.size, 20)
    return [word for word in ACCESSORIES if len(catalog.fulltext.holding(word)) < most]


def about_the_text(trial: Trial, known: Signs) -> Signs:
    """A listing often says what it is: "this night cream", or "Style: Leggings"."""
    catalog, wording = trial.catalog, trial.wording
    name = " ".join([*wording.modifiers[-1:], wording.head])
    is_unclear = (known["head"] == 0) | (known["modifier_in_text"] > 0)

    says_it = is_unclear & trial.saying([name])

    def near(*others: str) -> Mask:
        return trial.among(catalog.fulltext.holding_near((name,) if says_it.any() else (), others, _NEAR))

    in_a_column = catalog.attributes.having_value(wording.head, catalog.columns.offer_product)
    return {
        "calls_itself_so": is_unclear & near("this", "these"),
        "says_that_it_fits_one": is_unclear & near(*_FITTING),
        "described_as_one": is_unclear & near("a", "an"),
        "phrase_in_text": says_it & bool(wording.modifiers),
        "a_column_says_so": is_unclear & trial.among(in_a_column),
    }
