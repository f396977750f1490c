"""What speaks for and against a product being the kind of thing that a shopper names."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from tools.arrays import NO_PRODUCTS, Mask, Numbers, Scores, best, contains, union
from tools.attributes.claims import claims_about
from tools.attributes.roles import Role
from tools.catalog.catalog import Catalog
from tools.catalog.fulltext import CATEGORIES, DETAILS, HEADLINE, LABELS, TITLE
from tools.catalog.kinds import is_product_noun
from tools.language import tables
from tools.language.common import is_english
from tools.language.lexicon import USE_CASES, related
from tools.language.words import singular, words
from tools.meaning.meaning import Meaning
from tools.ranking.belief import Evidence
from tools.search.wordings import Wording, called

_IN_NAME = (
    Role.HEAD,
    Role.LATER_HEAD,
    Role.JOINED,
    Role.BEFORE_FORM,
    Role.INSIDE,
    Role.DESCRIBING,
    Role.WITH,
    Role.FOR,
)
_SHELVES = (Role.SHELF, Role.SHARED_SHELF, Role.ABOVE_SHELF)
_ACCESSORIES = sorted(tables.phrases("accessories.txt"))
_GENERAL = sorted(tables.phrases("general-nouns.txt"))
_LONG_NAME = 6
_NAMES_SAMPLED = 100
_EXTRAS = ("accessory", "part", "spare")
_NEAREST_BY_MEANING = 60


def worth_testing(catalog: Catalog, meaning: Meaning | None, name: str, wordings: list[Wording]) -> Numbers:
    heads = (group for each in wordings for group in catalog.attributes.roles(singular(each.head)).values())
    own = wordings[0]
    mentions = catalog.fulltext.holding(" ".join([*own.modifiers[-1:], own.head]))
    labelled = catalog.fulltext.holding(own.head, DETAILS), catalog.fulltext.holding(own.head, LABELS)
    near = (
        best(meaning.vectors.products @ meaning.encoder.vector(name), _NEAREST_BY_MEANING)
        if meaning
        else NO_PRODUCTS
    )
    shortened = called(catalog, own.modifiers[-1]) if own.modifiers else NO_PRODUCTS
    return union(*heads, shortened, mentions, *labelled, near)


def kind_evidence(
    catalog: Catalog, meaning: Meaning | None, name: str, wording: Wording, numbers: Numbers
) -> Evidence:
    evidence = _about_the_head(catalog, wording, numbers)
    plain = (evidence["head"] + evidence["shelf"] + evidence["later_head"]) > 0
    evidence |= _about_the_modifiers(catalog, meaning, wording, numbers, plain)
    clear = plain & (evidence["modifier_absent"] + evidence["modifier_in_text"] == 0)
    evidence |= _beside_the_clear_ones(catalog, meaning, numbers, clear)
    evidence |= _about_its_own_noun(catalog, meaning, wording, numbers, evidence)
    evidence |= _about_the_next_word(catalog, meaning, wording, numbers, evidence)
    evidence |= _about_the_text(catalog, wording, numbers, evidence)
    if meaning:
        vectors, said = meaning.vectors, meaning.encoder.vector(name)[None]
        by_name, by_shelf, by_listing = (
            vectors.similarity(rows[numbers], said)[:, 0]
            for rows in (vectors.title, vectors.shelf, vectors.listing)
        )
        unnamed = evidence["head_absent"] + evidence["head_in_text"] + evidence["head_in_labels"] > 0
        evidence |= {
            "name_meaning": by_name - 0.5,
            "name_meaning_behind": by_name - by_name.max(),
            "listing_meaning_behind": by_listing - by_listing.max(),
            "shelf_meaning": by_shelf - 0.5,
            "meaning_alone": unnamed * (np.maximum(by_name, by_shelf) - 0.55).clip(0),
        }
    constant = np.ones(len(numbers))
    return {name: values.astype(float) for name, values in evidence.items()} | {
        "constant": constant,
        "loose_wording": constant * wording.is_loose,
        "synonym_in_text": evidence["modifier_in_text"] * (not wording.is_own),
        "compound_in_pieces": (evidence["modifier_in_text"] + evidence["modifier_absent"] > 0)
        * float(bool(wording.modifiers and catalog.vocabulary.synonyms(wording.text))),
        "loose_beside_exact": constant * (wording.is_loose and len(called(catalog, words(name)[-1])) > 0),
    }


def _about_the_head(catalog: Catalog, wording: Wording, numbers: Numbers) -> Evidence:
    roles, holding = catalog.attributes.roles(singular(wording.head)), catalog.fulltext.holding
    has = {role: contains(roles.get(role, NO_PRODUCTS), numbers) for role in Role}
    evidence: Evidence = {}
    for group in (_IN_NAME, _SHELVES):
        counted = np.zeros(len(numbers), bool)
        for role in group:
            evidence[role.name.lower()] = (has[role] & ~counted).astype(float)
            counted |= has[role]
    in_name = np.any([has[role] for role in _IN_NAME[:6]], axis=0)
    shelved = np.any([has[role] for role in _SHELVES], axis=0)
    unplaced = ~shelved & ~in_name & ~has[Role.WITH] & ~has[Role.FOR]
    in_labels = contains(union(holding(wording.head, DETAILS), holding(wording.head, LABELS)), numbers)
    in_text = contains(holding(wording.head), numbers)
    is_unsold = not len(called(catalog, wording.head))
    text = " ".join([*wording.modifiers, wording.head]) if wording.head.isalpha() else wording.head
    serves = catalog.fulltext.holding_any(
        tuple(
            f"{link} {name}"
            for link in ("for", "for the")
            for name in (text, f"{wording.head} {' '.join(wording.modifiers)}")
        )
    )
    extras = union(
        *(catalog.attributes.roles(word).get(role, NO_PRODUCTS) for word in _EXTRAS for role in _SHELVES[:2])
    )
    said = {singular(word) for word in (*wording.modifiers, wording.head)}
    accessories = tuple(word for word in _ACCESSORIES if singular(word) not in said)
    included = union(
        *(catalog.attributes.roles(singular(word)).get(Role.WITH, NO_PRODUCTS) for word in accessories)
    )
    is_another = np.array(
        [is_product_noun(kind) and singular(kind) not in said for kind in map(catalog.kind_at, numbers)], bool
    )
    on_its_shelf = has[Role.SHELF] | has[Role.ABOVE_SHELF]
    return evidence | {
        "head_in_labels": unplaced & in_labels,
        "head_in_text": unplaced & in_text & ~in_labels,
        "head_absent": unplaced & ~in_text,
        "named_and_shelved": in_name & shelved & ~has[Role.HEAD],
        "head_and_shelf": has[Role.HEAD] & on_its_shelf,
        # On a shelf of beds that are all called so, what is called otherwise is a mattress.
        "odd_one_on_the_shelf": (shelved & ~in_name) * _share(in_name, shelved),
        "shelved_elsewhere": (in_name & ~shelved) * _share(shelved, has[Role.HEAD] | on_its_shelf),
        "a_name_and_no_kind": in_name * (is_unsold and not is_product_noun(wording.head)),
        "a_coined_name": in_name * (not has[Role.HEAD].any() and not is_english(wording.head)),
        "only_in_labels": (unplaced & in_labels) * is_unsold,
        "made_for_it": contains(serves, numbers) & ~has[Role.HEAD] & ~shelved,
        "names_an_accessory": contains(catalog.fulltext.holding_any(accessories, TITLE), numbers)
        & ~contains(included, numbers),
        "describes_its_shelf": contains(holding(wording.head, CATEGORIES), numbers) & ~shelved & ~in_name,
        "first_named_otherwise": in_name & ~has[Role.HEAD] & ~has[Role.BEFORE_FORM] & is_another,
        "an_extra": contains(extras, numbers) & ~has[Role.HEAD],
    }


def _about_its_own_noun(
    catalog: Catalog, meaning: Meaning | None, wording: Wording, numbers: Numbers, known: Evidence
) -> Evidence:
    """Where the name has another noun: a bench may be a stand, while a bag is no saddle."""
    kinds, places = np.unique(catalog.columns.kind[numbers], return_inverse=True)
    nouns = [catalog.names["kind"][kind] for kind in kinds]
    said = {singular(word) for word in (*wording.modifiers, wording.head)}
    is_unnamed = known["head"] + known["later_head"] + known["before_form"] == 0
    is_other = np.array([singular(noun) not in said for noun in nouns])[places] & is_unnamed
    is_a_product = np.array([is_product_noun(noun) and singular(noun) not in said for noun in nouns])[places]
    has_a_shelf = [Role.SHELF in catalog.attributes.roles(singular(noun)) for noun in nouns]
    is_akin = [
        singular(wording.head) in map(singular, related(noun)) or noun in related(wording.head)
        for noun in nouns
    ]
    has_the_rest = bool(wording.modifiers) * (known["modifier_absent"] + known["modifier_in_text"] == 0)
    near = known.get("off_their_shelves", np.ones(len(numbers))) < 0.2
    last = catalog.attributes.roles(singular(wording.modifiers[-1])) if wording.modifiers else {}
    is_shortened = (
        is_unnamed
        * has_the_rest
        * contains(last.get(Role.HEAD, NO_PRODUCTS), numbers)
        * ((Role.SHELF not in last) | (known["above_shelf"] > 0))
    )
    evidence: Evidence = {
        "another_noun": is_unnamed & is_a_product,
        # In "Cookies, Chocolate Chip" it is a flavour.
        "after_another_noun": known["later_head"] * is_a_product,
        "describes_another_noun": known["describing"] * is_a_product,
        "another_shelfs_noun": is_other & np.array(has_a_shelf)[places],
        "a_related_noun": is_other & np.array(is_akin)[places],
        "all_but_the_head": is_unnamed * has_the_rest,
        "all_but_the_head_nearby": is_unnamed * has_the_rest * near,
        # A trench is a trench coat, while a ski is no ski pole.
        "shortened_name": is_shortened
        * np.maximum(near, known["shelf"] + known["shared_shelf"] + known["above_shelf"]).clip(0, 1),
        "unnamed_on_its_shelf": is_unnamed * ~is_other * known["shelf"],
    }
    if meaning:
        likeness = (meaning.likeness(wording.head, nouns)[places] - 0.35).clip(0, 0.35)
        evidence |= {
            "noun_meaning": is_other * likeness,
            "noun_meaning_with_the_rest": is_unnamed * has_the_rest * likeness,
        }
    return evidence


def _about_the_next_word(
    catalog: Catalog, meaning: Meaning | None, wording: Wording, numbers: Numbers, known: Evidence
) -> Evidence:
    """Long names pile nouns up: a "Microscope Toy" is a microscope, and a "Cardigan Sweater" a cardigan."""
    head, holding = wording.head, catalog.fulltext.holding_any
    is_inside = known["inside"] + known["describing"] + known["joined"] > 0
    alike = (
        *catalog.vocabulary.synonyms(head),
        *related(head),
        *(word for word, _ in (meaning.neighbours(head) if meaning else ())),
    )

    def before(following: Sequence[str]) -> Mask:
        phrases = tuple(f"{head} {word}" for word in following) if is_inside.any() else ()
        return is_inside & contains(holding(phrases, TITLE), numbers)

    wordiness = _share_of_long_names(catalog)
    is_hosting = before(_ACCESSORIES)
    return {
        "before_a_general_noun": before(_GENERAL),
        "before_its_like": before([word for word in alike if word not in _ACCESSORIES]),
        "before_an_accessory": is_hosting,
        "accessory_in_a_short_name": known["names_an_accessory"] * (1 - wordiness),
        "inside_a_long_name": (is_inside & ~is_hosting) * wordiness,
        # What has no shelf of its own is seldom something that other things are made for.
        "inside_with_no_shelf": (is_inside & ~is_hosting)
        * wordiness
        * (Role.SHELF not in catalog.attributes.roles(singular(head))),
    }


@lru_cache(maxsize=4)
def _share_of_long_names(catalog: Catalog) -> float:
    sample = range(0, catalog.size, catalog.size // _NAMES_SAMPLED + 1)
    return float(np.mean([catalog.name_at(number).count(" ") >= _LONG_NAME for number in sample]))


def _about_the_text(catalog: Catalog, wording: Wording, numbers: Numbers, known: Evidence) -> Evidence:
    """A listing often says what it is: "this night cream", or "Style: Leggings"."""
    fulltext, name = catalog.fulltext, " ".join([*wording.modifiers[-1:], wording.head])
    is_unclear = (known["head"] == 0) | (known["modifier_in_text"] > 0)
    in_a_column = catalog.attributes.having_value(wording.head, catalog.columns.offer_product)
    return {
        "calls_itself_so": is_unclear
        & contains(fulltext.holding_near((name,), ("this", "these"), 3), numbers),
        "described_as_one": is_unclear & contains(fulltext.holding_near((name,), ("a", "an"), 3), numbers),
        "phrase_in_text": is_unclear & contains(fulltext.holding(name), numbers) & bool(wording.modifiers),
        "a_column_says_so": is_unclear & contains(in_a_column, numbers),
    }


def _about_the_modifiers(
    catalog: Catalog, meaning: Meaning | None, wording: Wording, numbers: Numbers, plain: Mask
) -> Evidence:
    """Each is a count over the describing words, and is zero where the name holds them all."""
    vocabulary, holding = catalog.vocabulary, catalog.fulltext.holding_any
    evidence: Evidence = defaultdict(lambda: np.zeros(len(numbers)))
    for name in ("modifier_absent", "modifier_in_text"):
        evidence[name] += 0
    said = [*wording.modifiers, wording.head]
    is_wordy = catalog.relative_length[numbers].clip(0, 1)
    for word, following in zip(wording.modifiers, said[1:], strict=True):
        names = (
            word,
            *vocabulary.synonyms(word),
            *vocabulary.derived(word),
            *vocabulary.compounds(f"{word} {following}"),
        )
        names += vocabulary.ending_in(word) + vocabulary.measures(word) if word.isdigit() else ()
        in_labels = contains(union(holding(names, LABELS), holding(names, CATEGORIES)), numbers)
        in_details = ~in_labels & contains(holding(names, DETAILS), numbers)
        in_text = ~in_labels & contains(claims_about(catalog, names).affirmed, numbers)
        side_by_side = in_text & contains(holding((f"{word} {following}",)), numbers)
        stand_ins = (
            *related(word),
            *(near for near, _ in (meaning.neighbours(word) if meaning and word.isalpha() else ())),
        )
        absent = ~in_labels & ~in_text
        has_own_shelf = contains(holding((f"{word} {following}",), CATEGORIES), numbers).any()
        evidence["modifier_in_text"] += in_text
        evidence["modifier_in_long_text"] += (in_text & ~side_by_side) * is_wordy
        evidence["modifier_in_details"] += in_details & in_text
        evidence["modifier_side_by_side"] += side_by_side
        # Where names say it whenever it is so, a mention in the text is about something else.
        evidence["modifier_usually_named"] += in_text * _share(in_labels, plain & ~absent)
        evidence["modifier_has_own_shelf"] += ~in_labels * has_own_shelf
        evidence["modifier_absent"] += absent
        evidence["modifier_is_a_use"] += ~in_labels * (word in USE_CASES or singular(word) in USE_CASES)
        evidence["modifier_hinted"] += absent & contains(holding(stand_ins, HEADLINE), numbers)
        # In a bike shop a lock is a bike lock.
        evidence["modifier_is_the_trade"] += (
            ~in_labels * min(len(holding(names)) / catalog.size / 0.3, 1) ** 2 * (not has_own_shelf)
        )
    if wording.modifiers:
        together = contains(holding((" ".join(said[-2:]), " ".join(said[:-3:-1])), TITLE), numbers)
        nearby = contains(catalog.fulltext.holding_together(" ".join(said[-2:]), TITLE), numbers)
        evidence["apart_in_name"] += (
            ~nearby
            & contains(holding((said[-2],), TITLE), numbers)
            & contains(holding((said[-1],), TITLE), numbers)
        )
        evidence["phrase_in_name"] += together
        evidence["phrase_missing"] += ~together * _share(together, plain & (evidence["modifier_absent"] == 0))
    return dict(evidence)


def _beside_the_clear_ones(
    catalog: Catalog, meaning: Meaning | None, numbers: Numbers, clear: Mask
) -> Evidence:
    """The products that are plainly the kind show where it is shelved, what it costs and what it is like."""
    if not clear.any():
        return {"none_clear": np.ones(len(numbers))}
    shelves, prices = catalog.columns.shelf[numbers], np.log(catalog.columns.price[numbers] + 1)
    trust = clear.sum() / (clear.sum() + 2)
    on_shelf = np.bincount(shelves[clear], minlength=shelves.max() + 1)
    known = prices[clear & ~np.isnan(prices)]
    below = (
        np.nan_to_num(np.median(known) - prices).clip(0.7, 2.7) - 0.7
        if len(known)
        else np.zeros(len(numbers))
    )
    evidence: Evidence = {
        "off_their_shelves": trust * (1 - np.sqrt(on_shelf[shelves] / on_shelf.max())),
        "far_cheaper": trust * below,
    }
    if meaning:
        products = meaning.vectors.products
        centre = products[numbers[clear]].mean(axis=0)
        likeness: Scores = (
            products[numbers] @ centre / (np.linalg.norm(products[numbers], axis=1) * np.linalg.norm(centre))
        )
        evidence["unlike_them"] = trust * (np.median(likeness[clear]) - likeness).clip(0)
    return evidence


def _share(some: Mask, among: Mask) -> float:
    return float(some[among].mean()) if among.any() else 0.0
