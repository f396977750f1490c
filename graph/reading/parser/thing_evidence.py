"""What speaks for a phrase being the thing that a message asks for, and what speaks for there being none."""

import math

from graph.reading.parser.clauses import Clause, PhraseRole
from graph.reading.parser.cues import WORDS
from graph.reading.parser.message import Message
from graph.reading.parser.requests import ANY_OF_THAT, WANTS_IDEAS, NamedThing
from tools.arrays import contains, union
from tools.catalog.fulltext import CATEGORIES, TITLE
from tools.catalog.kinds import is_product_noun

_ROLES = (
    PhraseRole.REQUEST,
    PhraseRole.OPENING,
    PhraseRole.HAVING,
    PhraseRole.PURPOSE,
    PhraseRole.OWNED,
    PhraseRole.REFUSED,
)
_USUAL_COSINE = 0.5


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
        "none_and_a_need": 0 if message.dialogue.kinds else _nearest_need(message),
        **{f"none_and_{act}": _log(message.acts[act]) for act in ("search", "switch", "refine", "correct")},
    }
    return {name: float(value) for name, value in evidence.items()}


def _log(probability: float) -> float:
    return math.log(probability + 0.01)


def _nearest_title(message: Message, name: str) -> float:
    assert message.meaning
    vectors, said = message.meaning.vectors, message.meaning.encoder.vector(name)
    nearest = vectors.title[vectors.nearest(said, 5)]
    return float(vectors.similarity(nearest, said[None]).max()) - _USUAL_COSINE


def _nearest_need(message: Message) -> float:
    assert message.meaning
    vectors, said = message.meaning.vectors, message.meaning.encoder.vector(message.written.strip().lower())
    return float(vectors.similarity(vectors.needs, said[None]).max()) - _USUAL_COSINE
