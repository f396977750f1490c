"""What a message asks for. The rules propose, and with the embedding model a small ranker has the last word.

The ranker chooses among every thing that the message names, and none of them. `make train` fits it.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from pydantic import BaseModel

from graph.mentions import roots
from graph.reading.parser import changes
from graph.reading.parser.clauses import NEGATIVE, Clause, PhraseRole
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message
from graph.reading.parser.refusals import gives_up_the_thing
from graph.reading.parser.requests import (
    ANY_OF_THAT,
    NamedThing,
    each_with_a_budget,
    is_pointed_out,
    requests_in,
    side_by_side,
    things_in,
)
from graph.reading.parser.switching import Relation, is_a_variety, relation_of, wanted_instead
from graph.reading.parser.thing_evidence import about_no_thing, about_the_thing
from tools import thresholds

THING_WEIGHTS = Path(__file__).with_name("things.json")

_IS_FOR = pattern("(?:be|is|are|its|theyre) for(?: {W})?$")
_BEFORE_A_VERB = pattern("(?:i|we|he|she|they) (?:can|could)$|(?!, ){W} (?:will|would|might|should)$")
_MUST = pattern("(?:really |just |will |would )?(?:(?:has|have|needs?) to|must)")
_MOST_OPTIONS = 7
_LONGEST_SHORTENED = 7
_CLEAR_LEAD = math.log(2)
_AS_LIKELY = math.log(5)


@dataclass
class Sought:
    things: list[NamedThing] = field(default_factory=list)
    relation: Relation | None = None
    """Of the first, to the thing wanted until now."""
    gave_up: bool = False


class Option(NamedTuple):
    thing: NamedThing | None
    evidence: dict[str, float]


class ThingWeights(BaseModel):
    """A conditional logit, for a message that opens a search and for a later one."""

    version: Literal[1] = 1
    opening: dict[str, float]
    later: dict[str, float]


def sought_in(message: Message, clauses: list[Clause], *, for_range: bool) -> Sought:
    proposed = by_rules(message, clauses, for_range=for_range)
    options = [] if for_range else options_in(message, clauses, proposed)
    if priced := [] if for_range else each_with_a_budget(message, clauses):
        return Sought(priced, Relation.ANOTHER if message.dialogue.kinds else None)
    if len(options) < 2:
        return replace(proposed, things=_without_the_keywords(message, proposed.things))
    weights = _shipped().later if message.dialogue.kinds else _shipped().opening
    scores = [sum(weights[name] * value for name, value in each.evidence.items()) for each in options]
    if not message.dialogue.kinds:
        ruled_out = _out_of_the_question(message, options)
        scores = [-math.inf if out else score for out, score in zip(ruled_out, scores, strict=True)]
    best = options[scores.index(max(scores))].thing
    if best in proposed.things or (best and not _may_overrule(best, max(scores) - scores[0])):
        return proposed
    if (
        best
        and not best.is_asked_outright
        and (_is_plainly_asked_for(proposed, best) or _is_the_use(proposed, best))
    ):
        return proposed
    if best is None:
        return _with_no_thing(message, proposed)
    floor = max(scores[0], max(scores) - _AS_LIKELY)
    likely = [each.thing for each, score in zip(options, scores, strict=True) if each.thing and score > floor]
    listed = side_by_side(message, likely, is_changing=False)
    things = listed if best in listed else [best]
    for thing in things:
        thing.phrase.role = PhraseRole.REQUEST
    if not message.dialogue.kinds:
        return Sought(things, gave_up=proposed.gave_up)
    relation = relation_of(message, things[0], clauses, proposed.gave_up)
    return Sought(things, Relation.ANOTHER if relation is Relation.DESCRIBING else relation, proposed.gave_up)


def _without_the_keywords(message: Message, things: list[NamedThing]) -> list[NamedThing]:
    """With only commas between them, "loose leaf, no bags, green tea" is one thing and two wishes."""
    if len(things) < 2 or "and" in message.text(message.everything).split():
        return things
    named = [
        thing
        for thing in things
        if thing.phrase.role is not PhraseRole.REFUSED
        and (
            message.is_sold_as(thing.head)
            or message.stance(thing.phrase.words).wish < thresholds.SURE_OF_STANCE
        )
    ]
    return named or things


def _with_no_thing(message: Message, proposed: Sought) -> Sought:
    """The ranker sees none. One that the shopper sets a condition for stays: "the pump must have a gauge"."""
    stays = (
        any(is_pointed_out(message, each) and message.is_sold(each.head) for each in proposed.things)
        or (not message.dialogue.exchanges and any(map(_is_asked_for_by_title, proposed.things)))
        or (not message.dialogue.exchanges and any(map(_opens_keywords, proposed.things)))
        or proposed.relation in (Relation.SAME, Relation.RENAMED)
    )
    return proposed if stays else Sought(gave_up=proposed.gave_up and not proposed.things)


def _out_of_the_question(message: Message, options: list[Option]) -> list[bool]:
    """ "The shelf has to be pine" asks for a shelf, and "got any of those?" for something that was named."""
    things = [each.thing for each in options]
    named = list(filter(None, things))
    required = [each for each in named if _has_a_requirement(message, each)]
    if required and not any(each.is_asked_outright for each in named):
        return [not each or (each not in required and each.clause is required[0].clause) for each in things]
    refers_back = any(message.find(ANY_OF_THAT)) and any(message.is_sold_as(each.head) for each in named)
    return [not each and refers_back for each in things]


def _has_a_requirement(message: Message, thing: NamedThing) -> bool:
    words = thing.phrase.words
    is_the_subject = message.at(words.start - 1) == "the" and _MUST.match(message.after(words.stop, 3))
    return bool(is_the_subject) and message.vocabulary.count(thing.noun) > 0


def _is_plainly_asked_for(proposed: Sought, rival: NamedThing) -> bool:
    """As the case of "I need a case for a tablet" is."""
    return any(
        each.is_asked_outright
        and each.head < rival.head
        and (each.clause.message.is_sold(each.head) or (each.is_a_product and each.clause is rival.clause))
        for each in proposed.things
        if each.phrase is not rival.phrase
    )


def _is_asked_for_by_title(thing: NamedThing) -> bool:
    message = thing.clause.message
    return thing.is_asked_outright and thing.clause.is_last and message.named_so(thing.name) > 0


def _opens_keywords(thing: NamedThing) -> bool:
    """As the coffee of "coffee without caffeine" does."""
    clause, message = thing.clause, thing.clause.message
    is_terse = clause.number == 0 and clause.is_last and clause.is_bare and thing.phrase.words.start == 1
    return is_terse and any(map(message.is_sold_as, thing.name))


def _is_the_use(proposed: Sought, rival: NamedThing) -> bool:
    """As the painting of "brushes for painting" is, and the lamp of "desk with lamp"."""
    return rival.phrase.role in (PhraseRole.PURPOSE, PhraseRole.HAVING) and any(
        each.phrase.words.start == 1 and each.clause is rival.clause and each.is_a_product
        for each in proposed.things
    )


def _may_overrule(thing: NamedThing, lead: float) -> bool:
    """A wrong switch loses the whole search, so against the rules it takes more than a narrow lead."""
    message = thing.clause.message
    if not message.dialogue.kinds:
        return thing.is_a_product or message.named_so(thing.name) > 0 or lead > _CLEAR_LEAD
    is_what_it_is_for = _IS_FOR.search(message.before(thing.phrase.words.start, 3))
    describes = is_what_it_is_for or message.is_surely("refine")
    describes = describes or (message.is_surely("correct") and is_a_variety(message, thing))
    return thing.is_a_product and lead > _CLEAR_LEAD and not describes


def options_in(message: Message, clauses: list[Clause], proposed: Sought) -> list[Option]:
    """No thing at all comes first. Empty where the rules are to stand alone."""
    is_bare = all(clause.is_bare and len(clause.phrases) == 1 for clause in clauses)
    if (
        (is_bare and (len(clauses) == 1 or len(proposed.things) > 1))
        or not message.acts
        or (message.earlier_roots and not message.dialogue.kinds)
    ):
        return []

    def likeliest(things: Iterable[NamedThing]) -> list[NamedThing]:
        return sorted(things, key=lambda each: (each not in proposed.things, not each.is_a_product))

    whole = likeliest(filter(_may_be_wanted, things_in(message, clauses)))[: 2 * _MOST_OPTIONS]
    named = likeliest(each for thing in whole for each in (thing, *_shortened(thing)))
    named = [each for each in named if each.noun not in message.earlier_heads][:_MOST_OPTIONS]
    named.sort(key=lambda thing: thing.head)
    is_proposed = any(thing in proposed.things for thing in named)
    return [
        Option(None, about_no_thing(message, clauses, is_proposed=not is_proposed)),
        *(Option(each, about_the_thing(each, named, is_proposed=each in proposed.things)) for each in named),
    ]


def _may_be_wanted(thing: NamedThing) -> bool:
    """In "we have no tea set", what seems refused is what is missing."""
    message = thing.clause.message
    if _BEFORE_A_VERB.search(message.before(thing.phrase.words.start, 2)):
        return False
    if thing.phrase.role is not PhraseRole.REFUSED:
        return thing.phrase.role not in NEGATIVE
    is_a_story = len(thing.clause.words) > len(thing.phrase.with_cue) + 2 and not thing.clause.has("request")
    is_a_story = is_a_story and not thing.clause.is_bare
    cue = thing.phrase.cue
    is_lacked = cue is None or message.at(cue.words[-1]) in ("no", "without", "have", "not")
    return (
        is_a_story and is_lacked and thing.is_a_product and thing.stance.refused < thresholds.DOUBTFUL_STANCE
    )


def _shortened(thing: NamedThing) -> Iterator[NamedThing]:
    """Verbs that no list has run into a name: "I lose tent pegs faster"."""
    message, name = thing.clause.message, thing.name
    if not 2 <= len(name) <= _LONGEST_SHORTENED or name != sorted(name) or message.named_so(name):
        return
    runs = (name[start:stop] for stop in range(1, len(name) + 1) for start in range(stop))
    known = [
        run
        for run in runs
        if message.is_a_product(run[-1])
        and (len(run) == 1 or message.named_so(run) or message.vocabulary.synonyms(message.value(run)))
    ]
    best = max(
        known,
        key=lambda run: (len(run), message.is_sold(run[-1]), message.is_sold_as(run[-1]) * run[-1]),
        default=name,
    )
    is_named_on = message.stance(range(name[-1], name[-1] + 1)).thing >= thresholds.OVERRULES
    if best[-1] != name[-1] and (is_named_on or message.is_coined(name[-1])):
        return  # A camera strap is no camera, and a word that English lacks is no verb.
    # "Hockey helmet" is not cut to "helmet": that the shop has none is what the shopper must be told.
    cut_off = [index for index in name if index < best[0]]
    if best[-1] != name[-1] or (cut_off and not _classifies(message, cut_off[-1])):
        yield thing._replace(name=best)


def _classifies(message: Message, index: int) -> bool:
    """Whether a word can open a name, as one that follows a subject or owns the thing cannot."""
    is_an_owner = "'" in message.as_written(range(index, index + 1)).replace("’", "'")
    return not (
        is_an_owner
        or message.at(index - 1) in WORDS["subject"] - {"my", "his", "her", "our", "their"} | {"just", "to"}
    )


def by_rules(message: Message, clauses: list[Clause], *, for_range: bool = False) -> Sought:
    is_later = bool(message.earlier_roots)
    gave_up = is_later and any(map(_gives_up, clauses))
    changed_mind = is_later and changes.has_changed_mind(clauses)
    requests = requests_in(message, clauses, anywhere=for_range)
    if is_later and not for_range and (instead := wanted_instead(message, clauses, changed_mind)):
        requests, gave_up = [instead], True
    if not (things := side_by_side(message, requests, is_changing=changed_mind)):
        return Sought(gave_up=gave_up)
    first = things[0]
    if not message.dialogue.kinds or any(clause.has("start_over") for clause in clauses):
        is_described = bool(roots(" ".join(message.dialogue.searched_texts().values())))
        is_in_passing = is_described and not first.is_a_product and not first.is_asked_outright
        return Sought([] if is_in_passing else things, gave_up=gave_up)
    is_instead = any(clause.has("give_up") for clause in clauses) and (
        first.is_asked_outright or first.clause.has("liked") or (first.clause.is_bare and first.is_a_product)
    )
    relation = relation_of(message, first, clauses, gave_up or for_range or is_instead)
    if relation is Relation.DESCRIBING:
        things = []
    elif relation is not Relation.ANOTHER and not first.is_asked_outright:
        things = [first]
    return Sought(things, relation, gave_up)


def _gives_up(clause: Clause) -> bool:
    message = clause.message
    by_pronoun = clause.has("give_up") and message.at(clause.words[-1]) in ("those", "these", "them")
    return by_pronoun or any(gives_up_the_thing(message, phrase) for phrase in clause.phrases)


@cache
def _shipped() -> ThingWeights:
    return ThingWeights.model_validate_json(THING_WEIGHTS.read_bytes())
