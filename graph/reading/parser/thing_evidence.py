"""What speaks for a phrase being the thing that a message asks for, and what speaks for there being none."""

import math

from graph.reading.parser.clauses import REFUSING, Clause, PhraseRole
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message
from graph.reading.parser.requests import ANY_OF_THAT, WANTS_IDEAS, NamedThing, is_pointed_out, sets_the_scene
from tools.arrays import contains, union
from tools.catalog.fulltext import CATEGORIES, TITLE
from tools.catalog.kinds import is_product_noun
from tools.meaning.need_vectors import cosines_with_needs

_ROLES = (
    PhraseRole.REQUEST,
    PhraseRole.OPENING,
    PhraseRole.HAVING,
    PhraseRole.PURPOSE,
    PhraseRole.OWNED,
    PhraseRole.REFUSED,
)
_STEERING = ("price_low", "price_high", "rating", "on_sale", "in_stock")
_ASKS_FOR_HELP = pattern("help|what (?:should|can|would|do i)|where (?:do|should)|how (?:do|can) i")
_USUAL_COSINE = 0.5
_LONGEST_LINK = 5
_SHORT = 8
"""These two are in words."""


def about_the_thing(thing: NamedThing, others: list[NamedThing], *, is_proposed: bool) -> dict[str, float]:
    message, head = thing.clause.message, thing.head
    stance = thing.stance
    word, lead = message.spelt(head), message.at(thing.phrase.words.start - 1)
    holding = message.catalog.fulltext.holding
    is_titled = message.named_so(thing.name[-2:]) > 0
    evidence = {
        "proposed": is_proposed,
        "proposed_product": is_proposed and thing.is_a_product,
        **{f"role_{role.name.lower()}": thing.phrase.role is role for role in _ROLES},
        "stance_thing": _log(stance.thing),
        "stance_wish": _log(stance.wish),
        "stance_mentioned": _log(stance.mentioned),
        "stance_against": _log(stance.refused + stance.dropped),
        "product_noun": is_product_noun(word),
        "sold": message.is_sold(head),
        "has_a_shelf": message.is_sold_as(head),
        "in_titles": is_titled,
        "compound_in_titles": is_titled and len(thing.name) > 1,
        "compound": len(thing.name) > 1,
        "has_synonyms": bool(message.vocabulary.synonyms(message.value(thing.name[-2:]))),
        "unknown_word": not message.vocabulary.count(word),
        "a_part": word in WORDS["part"] | WORDS["fitting"],
        "a_portion": thing.noun in WORDS["portion"],
        "a_verb_form": word.endswith(("ing", "ed")),
        "with_a_value": any(piece.want for piece in thing.phrase.pieces),
        "indefinite": lead in ("a", "an", "some", "any", "your"),
        "last_named": thing is others[-1],
        "last_product": thing in [each for each in others if each.is_a_product][-1:],
        "one_of_many_products": thing.is_a_product and sum(each.is_a_product for each in others) > 2,
        "has_a_shorter_name": any(
            each.phrase is thing.phrase and len(each.name) < len(thing.name) for each in others
        ),
        "in_a_question": thing.clause.is_question,
        "its_clause_is_bare": thing.clause.is_bare,
        "surely_a_thing": stance.thing,
        "likeliest_thing": stance.thing == max(each.stance.thing for each in others),
        "only_one_sold": {each.noun for each in others if message.is_sold(each.head)} == {thing.noun},
        "first_sold": thing in [each for each in others if message.is_sold(each.head)][:1],
        "title_word": message.vocabulary.title_count(word) > 0,
        "capitalised": any(map(message.is_capitalised, thing.name)),
        "plural": word.endswith("s") and thing.noun != word,
        "definite": lead in ("the", "this", "that"),
        "sets_the_scene": sets_the_scene(message, thing),
        "pointed_out": is_pointed_out(message, thing),
        "attached_to_a_product": any(_is_attached(thing, each) for each in others),
        "has_an_attachment": any(_is_attached(each, thing) for each in others),
        "per_unit": lead == "a" and _follows_a_limit(thing),
        "ends_its_clause": message.at(thing.phrase.words.stop) in (",", "please", "too", "though"),
        "clause_has_a_value": any(piece.want and piece.want.range for piece in thing.clause.pieces),
        "clause_is_last": thing.clause.is_last,
        "clause_is_negative": thing.clause.is_negative,
        "like_a_title": _nearest_title(message, message.value(thing.name)),
    }
    if message.dialogue.kinds:
        old = union(*map(message.members, message.dialogue.kinds))
        evidence["in_the_old_listings"] = contains(holding(word), old).mean() if len(old) else 0
        evidence["in_the_old_names"] = any(
            contains(holding(word, each), old).any() for each in (TITLE, CATEGORIES)
        )
    return {name: float(value) for name, value in evidence.items()}


def about_no_thing(message: Message, clauses: list[Clause], *, is_proposed: bool) -> dict[str, float]:
    text = message.text(message.everything)
    wants = [piece.want for clause in clauses for piece in clause.pieces if piece.want]
    evidence = {
        "none": True,
        "none_proposed": is_proposed,
        "none_and_wants_ideas": bool(WANTS_IDEAS.search(text)),
        "none_and_refers_back": bool(ANY_OF_THAT.search(text)),
        "none_and_a_limit": any(want.range or want.slot == "size" for want in wants),
        "none_and_a_refusal": any(each.role in REFUSING for clause in clauses for each in clause.phrases),
        "none_and_a_value": any(want.slot not in ("gender", "use_case") for want in wants),
        "none_and_steering": any(clause.has(*_STEERING) for clause in clauses),
        "none_and_one_more": any(clause.has("also", "moving_on") for clause in clauses),
        "none_and_a_change": any(clause.has("change", "replace", "give_up") for clause in clauses),
        "none_and_asks_for_help": bool(_ASKS_FOR_HELP.search(text)),
        "none_and_a_trouble": any(clause.is_negative for clause in clauses),
        "none_and_short": len(message.words) <= _SHORT,
        "none_and_a_need": 0 if message.dialogue.kinds else _nearest_need(message),
        **{f"none_and_{act}": _log(message.acts[act]) for act in ("search", "switch", "refine", "correct")},
    }
    return {name: float(value) for name, value in evidence.items()}


def _is_attached(thing: NamedThing, to: NamedThing) -> bool:
    """As the chaise of "a sofa with a chaise" and the cat of "food for a cat" are."""
    is_linked = thing.phrase.role in (PhraseRole.HAVING, PhraseRole.PURPOSE, PhraseRole.REFUSED)
    is_near = 0 < thing.phrase.words.start - to.phrase.words.stop <= _LONGEST_LINK
    return is_linked and is_near and to.is_a_product and to.phrase.role is not PhraseRole.OWNED


def _follows_a_limit(thing: NamedThing) -> bool:
    """As in "ten dollars a box"."""
    limits = (piece for piece in thing.clause.pieces if piece.want and piece.want.range)
    return any(piece.words.stop + 1 == thing.phrase.words.start for piece in limits)


def _log(probability: float) -> float:
    return math.log(probability + 0.01)


def _nearest_title(message: Message, name: str) -> float:
    assert message.meaning
    vectors, said = message.meaning.vectors, message.meaning.encoder.vector(name)
    nearest = vectors.title[vectors.nearest(said, 5)]
    return float(vectors.similarity(nearest, said[None]).max()) - _USUAL_COSINE


def _nearest_need(message: Message) -> float:
    assert message.meaning
    encoder = message.meaning.encoder
    said = encoder.vector(message.written.strip().lower())
    return float(cosines_with_needs(encoder, said[None]).max()) - _USUAL_COSINE
