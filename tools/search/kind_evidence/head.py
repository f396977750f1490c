"""Where the head noun stands in a listing: in its name, its category, its columns or its text."""

import numpy as np

from tools.arrays import Mask
from tools.attributes.roles import Role
from tools.catalog.fulltext import CATEGORIES, DETAILS, LABELS, PROSE, TITLE
from tools.catalog.kinds import is_product_noun
from tools.language.dictionary import is_english
from tools.search.kind_evidence.trial import Signs, Trial, share
from tools.search.wordings import called

_NAMING = (Role.HEAD, Role.LATER_HEAD, Role.JOINED, Role.BEFORE_FORM, Role.INSIDE, Role.DESCRIBING)
_LINKED = (Role.WITH, Role.FOR)
_SHELVES = (Role.SHELF, Role.SHARED_SHELF, Role.ABOVE_SHELF)
_SPARES = ("accessory", "part", "spare", "refill")
_FITTING = ("fits", "use with", "used with", "compatible with", "attaches to", "suits")
_LEFT_OUT = ("not included", "is not included", "sold separately")
_NEAR = 3
"""Words apart."""


def about_the_head(trial: Trial) -> Signs:
    head, has = trial.wording.head, trial.head_as
    in_name, shelved = trial.playing(head, *_NAMING), trial.playing(head, *_SHELVES)
    unplaced = ~shelved & ~in_name & ~trial.playing(head, *_LINKED)
    in_labels = trial.saying([head], DETAILS) | trial.saying([head], LABELS)
    in_prose = trial.saying([head], PROSE)
    is_introduced = has[Role.INTRODUCED] & ~in_name
    is_unsold = not len(called(trial.catalog, head))
    is_a_name = in_name & (is_unsold and not is_product_noun(head))
    is_a_spare = np.any([trial.playing(each, *_SHELVES[:2]) for each in _SPARES], 0)
    is_coined = not (has[Role.HEAD].any() or is_english(head) or is_product_noun(head))
    return (
        _best_role(trial, (*_NAMING, *_LINKED))
        | _best_role(trial, _SHELVES)
        | {
            "loose_wording": np.full(len(trial.numbers), trial.wording.is_loose),
            "unplaced": unplaced,
            "head_absent": unplaced & ~trial.saying([head]),
            "only_in_labels": unplaced & in_labels & is_unsold,
            "introduced": is_introduced,
            "introduced_after_a_bare_name": is_introduced & trial.is_bare,
            "in_the_opening_after_a_bare_name": has[Role.IN_OPENING] & ~has[Role.INTRODUCED] & trial.is_bare,
            "named_and_shelved": in_name & shelved & ~has[Role.HEAD],
            "head_and_shelf": has[Role.HEAD] & (has[Role.SHELF] | has[Role.ABOVE_SHELF]),
            # On a shelf of beds that are all called so, what is called otherwise is a mattress.
            "odd_one_on_the_shelf": (shelved & ~in_name) * share(in_name, shelved),
            "shelved_and_unsaid": (shelved & ~in_name & ~in_prose) * share(in_prose, shelved),
            "shelved_and_said": shelved & ~in_name & in_prose,
            "introduced_on_a_shared_shelf": is_introduced & has[Role.SHARED_SHELF],
            "describes_its_shelf": ~shelved & trial.saying([head], CATEGORIES) & is_unsold,
            "tagged": ~in_name & trial.saying([head], DETAILS),
            "among_spares": ~has[Role.HEAD] & is_a_spare,
            # A model's name asks for the model, and not for its spare parts.
            "a_name_among_spares": is_a_spare & is_a_name & (in_name & ~is_a_spare).any(),
            "for_and_shelved": shelved & has[Role.FOR] & ~in_name,
            "a_name_and_no_kind": is_a_name,
            "a_coined_name": in_name & is_coined,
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


def about_the_text(trial: Trial, is_unclear: Mask) -> Signs:
    """A listing often says what it is: "this night cream", or "Style: Leggings"."""
    catalog, wording = trial.catalog, trial.wording
    name = " ".join([*wording.modifiers[-1:], wording.head])
    says_it = is_unclear & trial.saying([name])
    fitting = catalog.fulltext.holding_near((name,) if says_it.any() else (), _FITTING, _NEAR)
    left_out = catalog.fulltext.holding_any(tuple(f"{wording.head} {each}" for each in _LEFT_OUT), PROSE)
    in_a_column = catalog.attributes.having_value(wording.head, catalog.columns.offer_product)
    return {
        "says_that_it_fits_one": is_unclear & trial.among(fitting),
        "says_that_one_is_not_included": trial.among(left_out),
        "phrase_in_text": says_it & ~trial.saying([name], TITLE) & bool(wording.modifiers),
        "a_column_says_so": is_unclear & trial.among(in_a_column),
    }
