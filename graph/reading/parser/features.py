"""Wishes that no list of values knows, and that only a listing's own words can bear out."""

from collections.abc import Iterator

from graph.commands import Want
from graph.reading.parser.clauses import NEGATIVE, REFUSING, Clause, Phrase, PhraseRole
from graph.reading.parser.cues import PARTICLES, SAYS_NOTHING, WORDS, pattern
from graph.reading.parser.message import Message
from graph.reading.parser.noun_phrases import is_adjective
from graph.reading.parser.praise import plain_form
from tools.arrays import Numbers, contains
from tools.catalog.fulltext import ANYWHERE, NAMED_OR_FILED, OPTIONS, TITLE
from tools.language.dictionary import is_english
from tools.language.lexicon import RECIPIENTS
from tools.language.words import singular
from tools.wishes import Span

_SHAPES = frozenset({"round"})
NO_FEATURE = SAYS_NOTHING | RECIPIENTS.keys() | (PARTICLES - _SHAPES) | {"up", "age", "ages"}

_FILED = "{categories details}"
_WITH_SOMEBODY = pattern("(?:checked|spoke|talked|agreed|chatted|argued) with (?:the|my|our)$")
LONGEST_FEATURE = 3
_MOST_BESIDE = 5
_STATED_OUTRIGHT = ("able", "ible", "proof", "less")
_BOUGHT_BY = frozenset({"bottle", "bag", "tin", "jar", "pair", "tub", "packet"})
"""In "6 bottles", these only say how many are wanted."""
_SORTS = frozenset({"grade", "range", "line", "series", "edition"})
_FITS = frozenset({"wide", "narrow", "tall", "short", "long"})


def hoped_for(value: str, span: Span) -> Want:
    """It filters as far as any product meets it."""
    return Want(slot="feature", value=value, firm=False, hedged=True, span=span)


def beside_the_name(message: Message, places: list[int], members: Numbers) -> Iterator[Want]:
    """The other words of the thing's own phrase. "Wide" is a matter of degree, unless it is a size."""
    if 1 < len(places) <= LONGEST_FEATURE and not any(degree_of(message, index) for index in places):
        value, span = message.value(places), message.span(range(places[0], places[-1] + 1))
        if some_but_not_all(members, message.catalog.fulltext.holding_together(value)):
            yield hoped_for(value, span)
            return
    for index in places[-_MOST_BESIDE:]:
        word, span = message.spelt(index), message.span(range(index, index + 1))
        if degree := degree_of(message, index):
            is_sold_so = degree in _FITS and len(message.catalog.fulltext.holding(degree, OPTIONS)) > 0
            is_shelved_so = some_but_not_all(members, message.catalog.fulltext.holding(word, _FILED))
            yield Want(slot="feature", value=degree, firm=is_sold_so, hedged=is_shelved_so, span=span)
        elif singular(word) == "set" and message.at(index + 1) != "of":
            if some_but_not_all(members, message.catalog.fulltext.holding("set", TITLE)):
                yield hoped_for("set", span)
        elif _may_be_a_feature(message, index) and not _is_how_many(message, index):
            value, holding = message.value([index]), message.catalog.fulltext.holding
            in_text = word.endswith(_STATED_OUTRIGHT) and some_but_not_all(members, holding(value))
            if in_text or (not is_adjective(message, index) and _divides(message, value, members)):
                yield hoped_for(value, span)


def _is_how_many(message: Message, index: int) -> bool:
    following = message.at(index + 1)
    return (
        message.words[index].number is not None and following.endswith("s") and message.is_sold_as(index + 1)
    )


def degree_of(message: Message, index: int) -> str | None:
    word = message.spelt(index) if message.is_a_product(index) else plain_form(message.spelt(index))
    return word if word in WORDS["degree"] else None


def feature_in(clause: Clause, phrase: Phrase, *, has_a_kind: bool) -> Want | None:
    """Such as "with a hood" and "crunchy only": a few words that a listing would have if they were true."""
    message = clause.message
    places = [
        i for i in phrase.plain if _may_be_a_feature(message, i) or is_part_of_a_term(message, phrase, i)
    ]
    if places[1:] and message.after(places[-1], 2) in ("built in", "thrown in"):
        places.pop()
    if not places or _says_too_little(message, phrase, places) or not _is_wished(clause, phrase, places):
        return None
    vocabulary, is_had = message.vocabulary, phrase.role is PhraseRole.HAVING
    is_known = all(vocabulary.count(word) or vocabulary.synonyms(word) for word in map(message.spelt, places))
    is_named_outright = is_had and len(places) == 1 and len(clause.phrases) <= 4
    if not is_known and not (is_named_outright and has_a_kind):
        return None
    telling = [
        index
        for index in places
        if message.spelt(index) not in WORDS["degree"]
        or len(message.catalog.fulltext.holding(message.value([index, index + 1])))
    ]
    is_alone = sum(each.role not in (*REFUSING, PhraseRole.DROPPED) for each in clause.phrases) == 1
    is_alone = is_alone or clause.has("liked") or (is_had and len(clause.phrases) <= 4)
    is_a_colored_part = any(
        piece.want and piece.want.slot in ("color", "material") for piece in phrase.pieces
    )
    # "Something salty" is a matter of taste, which listings seldom put in that word.
    is_a_taste = message.at(places[0] - 1) == "something" and message.at(places[-1]).endswith("y")
    is_checkable = is_alone and telling == places and not is_a_colored_part
    is_hedged = clause.has("hedge", "welcome") or is_a_taste
    span = message.span(range(places[0], places[-1] + 1))
    value = as_listed(message, telling, message.value(telling))
    return Want(
        slot="feature",
        value=message.value(phrase.words) if is_a_colored_part else value,
        firm=is_checkable and not is_hedged,
        hedged=is_checkable and is_hedged,
        span=span,
    )


def is_part_of_a_term(message: Message, phrase: Phrase, index: int) -> bool:
    """By itself "back" says nothing, while listings speak of a "back zip"."""
    if message.spelt(index) not in WORDS["body"] | WORDS["aspect"] or index + 1 not in phrase.plain:
        return False
    return (
        _may_be_a_feature(message, index + 1)
        and len(message.catalog.fulltext.holding(message.after(index, 2))) > 0
    )


def as_listed(message: Message, places: list[int], said: str) -> str:
    """Listings may have other words for the part: an "OLED screen" is an OLED display."""
    fulltext, first = message.catalog.fulltext, message.value(places[:1])
    if len(places) != 2 or len(fulltext.holding(said)) or len(fulltext.holding_together(said)):
        return said
    is_a_code = any(map(str.isdigit, first)) and any(map(str.isalpha, first))
    is_of_a_part = singular(message.spelt(places[1])) in WORDS["part"] | _SORTS and not degree_of(
        message, places[0]
    )
    return first if (is_a_code or is_of_a_part) and len(fulltext.holding(first)) else said


def dividing_feature(
    clause: Clause, phrase: Phrase, members: Numbers, *, is_of_it: bool, describes_it: bool
) -> Want | None:
    """Words that some of the kind have in their name, and others lack: "coffee, whole bean".

    `is_of_it` says that the clause is about the thing, as a later message and the one that names it are.
    `describes_it` says that the phrase is tied to it, as in "a hoodie that zips".
    """
    message = clause.message
    is_an_item = clause.number > 0 and clause.words == phrase.words and phrase.role is PhraseRole.OPENING
    is_a_size = message.at(phrase.words[-1]) in ("size", "fit", "shaped")
    places = [index for index in phrase.plain if is_an_item or may_divide(message, index)]
    if (
        not (is_an_item or is_of_it or is_a_size)
        or clause.is_negative
        or not 0 < len(places) <= LONGEST_FEATURE
    ):
        return None
    for some in (places, *([index] for index in places if len(places) > 1 and not is_an_item)):
        value, words = message.value(some), range(some[0], some[-1] + 1)
        if _divides(message, value, members) and any(_may_be_a_feature(message, index) for index in some):
            is_plain = is_an_item or is_a_size or describes_it
            is_wished = is_plain or message.stance(range(places[0], places[-1] + 1)).is_sure_wish
            return hoped_for(value, message.span(words)) if is_wished else None
    return None


def narrowing_word(message: Message, clauses: list[Clause], members: Numbers) -> Want | None:
    """In a short message that plainly narrows and sets no condition, the word that tells the kind apart."""
    phrases = [phrase for clause in clauses for phrase in clause.phrases]
    places = [index for phrase in phrases for index in phrase.plain if may_divide(message, index)]
    is_plain = len(clauses) == 1 and not clauses[0].is_negative and message.is_surely("refine")
    if not is_plain or len(places) > LONGEST_FEATURE or any(each.role in NEGATIVE for each in phrases):
        return None
    # After "that" comes a verb: "those that play DVDs".
    telling = [
        i for i in places if not degree_of(message, i) and (message.at(i - 1) != "that" or i == places[-1])
    ]
    for fields in (NAMED_OR_FILED, ANYWHERE):
        for index in telling:
            word = message.value([index])
            roots = (word[:-1], f"{word[:-1]}e") if word.endswith("y") else ()  # "Curly" hair has curls.
            for value in (word, *filter(is_english, roots)):
                if some_but_not_all(members, message.catalog.fulltext.holding(value, fields)):
                    return hoped_for(value, message.span(range(index, index + 1)))
    return None


def _divides(message: Message, value: str, members: Numbers) -> bool:
    """An option divides the variants, even where every product has it."""
    holding = message.catalog.fulltext.holding
    return some_but_not_all(members, holding(value, NAMED_OR_FILED)) or bool(
        contains(holding(value, OPTIONS), members).any()
    )


def some_but_not_all(members: Numbers, holders: Numbers) -> bool:
    is_held = contains(holders, members)
    return bool(is_held.any() and not is_held.all())


def may_divide(message: Message, index: int) -> bool:
    return _may_be_a_feature(message, index) and not message.was_said(index)


def _may_be_a_feature(message: Message, index: int) -> bool:
    word = message.spelt(index)
    return word not in NO_FEATURE and word != "of" and singular(word) not in message.earlier_heads


def _says_too_little(message: Message, phrase: Phrase, places: list[int]) -> bool:
    last, word = places[-1], message.spelt(places[-1])
    is_a_verb_form = word.endswith("ed") or (message.at(last - 1) == "to" and len(places) == 1)
    is_a_verb = is_a_verb_form and message.at(last + 1) in ("for", "to", "by", "at", "with", "in", "as", "on")
    return (
        len(phrase.plain) > LONGEST_FEATURE
        or all(degree_of(message, index) or message.words[index].number for index in places)
        or (word.endswith("ly") and not message.is_a_product(last))
        or is_a_verb
        or (
            message.words[last - 1].number is not None
            and word.removesuffix("s") in _BOUGHT_BY
            and word != singular(word)
        )
        or (word in WORDS["part"] and len(places) == 1)  # Every shoe has a sole.
        or any(piece.want and piece.want.amount for piece in phrase.pieces)
    )


def _is_wished(clause: Clause, phrase: Phrase, places: list[int]) -> bool:
    message = clause.message
    if phrase.role not in (PhraseRole.OPENING, PhraseRole.REQUEST, PhraseRole.DETAIL):
        is_company = _WITH_SOMEBODY.search(message.before(phrase.words.start, 3))
        return phrase.role is PhraseRole.HAVING and not is_company
    is_offered = clause.is_bare or clause.has("liked", "welcome", "request", "replace")
    is_a_follow_up = bool(message.dialogue.wishes) and is_offered and phrase is clause.phrases[0]
    describes = phrase.role is PhraseRole.REQUEST and all(is_adjective(message, index) for index in places)
    return is_a_follow_up or (describes and not message.dialogue.kinds)
