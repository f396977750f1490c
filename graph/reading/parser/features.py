"""Wishes that no list of values knows, and that only a listing's own words can bear out."""

from collections.abc import Iterator

from graph.commands import Command, Want
from graph.reading.parser.clauses import NEGATIVE, REFUSING, Clause, Phrase, PhraseRole
from graph.reading.parser.cues import PARTICLES, SAYS_NOTHING, WORDS, pattern
from graph.reading.parser.message import Message
from graph.reading.parser.noun_phrases import is_adjective
from graph.reading.parser.praise import plain_form
from tools.arrays import Numbers, contains
from tools.attributes.judges import finding
from tools.attributes.roles import Role
from tools.catalog.fulltext import ANYWHERE, CATEGORIES, DETAILS, HEADLINE, NAMED_OR_FILED, OPTIONS, TITLE
from tools.language.designations import model_in
from tools.language.dictionary import is_english
from tools.language.lexicon import RECIPIENTS
from tools.language.words import singular
from tools.search.limits import by_product
from tools.wishes import Span

_SHAPES = frozenset({"round"})
NO_FEATURE = SAYS_NOTHING | RECIPIENTS.keys() | (PARTICLES - _SHAPES) | {"up", "age", "ages"}

_FILED = "{categories details}"
_CODE = pattern("[a-z]{1,3}[0-9]{2,5}[a-z]{0,3}")
_YEAR = pattern("(?:19|20)[0-9]{2}")
_COMPATIBLE = pattern("(?:works?|compatible) with")
_WITH_SOMEBODY = pattern("(?:checked|spoke|talked|agreed|chatted|argued) with (?:the|my|our)$")
_LONGEST_FEATURE = 3
_MOST_BESIDE = 5
_DESCRIBING = frozenset({"color", "material", "style", "feature"})
_STATED_OUTRIGHT = ("able", "ible", "proof", "less")
_BOUGHT_BY = frozenset({"bottle", "bag", "tin", "jar", "pair", "tub", "packet"})
"""In "6 bottles", these only say how many are wanted."""
_SORTS = frozenset({"grade", "range", "line", "series", "edition"})
_FITS = frozenset({"wide", "narrow", "tall", "short", "long"})
_GROWN = {"puppy": "dog", "kitten": "cat", "pony": "horse", "parrot": "bird", "budgie": "bird"}


def hoped_for(value: str, span: Span) -> Want:
    """It filters as far as any product meets it."""
    return Want(slot="feature", value=value, firm=False, hedged=True, span=span)


def beside_the_name(message: Message, places: list[int], members: Numbers) -> Iterator[Want]:
    """The other words of the thing's own phrase. "Wide" is a matter of degree, unless it is a size."""
    if 1 < len(places) <= _LONGEST_FEATURE and not any(_degree(message, index) for index in places):
        value, span = message.value(places), message.span(range(places[0], places[-1] + 1))
        if _some_but_not_all(members, message.catalog.fulltext.holding_together(value)):
            yield hoped_for(value, span)
            return
    for index in places[-_MOST_BESIDE:]:
        word, span = message.spelt(index), message.span(range(index, index + 1))
        if degree := _degree(message, index):
            is_sold_so = degree in _FITS and len(message.catalog.fulltext.holding(degree, OPTIONS)) > 0
            is_shelved_so = _some_but_not_all(members, message.catalog.fulltext.holding(word, _FILED))
            yield Want(slot="feature", value=degree, firm=is_sold_so, hedged=is_shelved_so, span=span)
        elif singular(word) == "set" and message.at(index + 1) != "of":
            if _some_but_not_all(members, message.catalog.fulltext.holding("set", TITLE)):
                yield hoped_for("set", span)
        elif _may_be_a_feature(message, index) and not _is_how_many(message, index):
            value, holding = message.value([index]), message.catalog.fulltext.holding
            in_text = word.endswith(_STATED_OUTRIGHT) and _some_but_not_all(members, holding(value))
            if in_text or (not is_adjective(message, index) and _divides(message, value, members)):
                yield hoped_for(value, span)


def _is_how_many(message: Message, index: int) -> bool:
    following = message.at(index + 1)
    return (
        message.words[index].number is not None and following.endswith("s") and message.is_sold_as(index + 1)
    )


def _degree(message: Message, index: int) -> str | None:
    word = message.spelt(index) if message.is_a_product(index) else plain_form(message.spelt(index))
    return word if word in WORDS["degree"] else None


def purposes_in(message: Message, phrase: Phrase, members: Numbers) -> list[Want]:
    """What a product is for filters where the shop's own labels divide the kind by it: "food for a cat"."""

    def divides(word: str, *fields: str) -> bool:
        holding = (contains(message.catalog.fulltext.holding(word, field), members) for field in fields)
        return (
            any(each.any() for each in holding)
            and not contains(message.catalog.fulltext.holding(word, ANYWHERE), members).all()
        )

    said = {singular(message.spelt(index)): index for index in phrase.plain}
    is_a_purpose = message.at(phrase.words.start - 1) == "for" or message.at(phrase.words.start - 2) == "for"
    has_an_animal = not WORDS["animal"].isdisjoint(said)
    if phrase.role is PhraseRole.DENIED or not (has_an_animal or is_a_purpose):
        return []
    model = message.value(phrase.words)
    if is_a_purpose and phrase.plain[1:] and any(map(str.isdigit, model)) and divides(model, TITLE):
        return [Want(slot="feature", value=model, span=message.span(phrase.words))]  # "For a Pixel 7".
    fields = (HEADLINE, DETAILS) if has_an_animal else (CATEGORIES,)
    wants = []
    for word, index in said.items():
        # "Our puppy needs a lead" asks for a dog's, and "a lead for a puppy" for a puppy's if there is one.
        names = [word, _GROWN.get(word, word)] if is_a_purpose else [_GROWN.get(word, word)]
        is_telling = word in WORDS["animal"] or (is_a_purpose and word not in NO_FEATURE | WORDS["degree"])
        if is_telling and (name := next((name for name in names if divides(name, *fields)), None)):
            wants.append(Want(slot="feature", value=name, span=message.span(range(index, index + 1))))
    return wants


def device_in(message: Message, phrase: Phrase, members: Numbers) -> Want | None:
    """A name that some of the kind say they are for, wherever it stands: "a case for my Pixel"."""
    catalog, words = message.catalog, phrase.words

    def is_their_purpose(index: int) -> bool:
        is_numbered = index + 1 in words and bool(model_in(message.at(index + 1)))
        is_a_name = message.is_capitalised(index) or message.is_coined(index) or is_numbered
        made_for = catalog.attributes.roles(singular(message.spelt(index))).get(Role.FOR)
        is_a_name = is_a_name and message.at(index) not in NO_FEATURE
        return is_a_name and made_for is not None and bool(contains(made_for, members).any())

    if (start := next(filter(is_their_purpose, words), None)) is None:
        return _device_of_others(message, phrase, members)
    for stop in range(min(words.stop, start + _LONGEST_FEATURE), start, -1):
        name = range(start, stop)
        if _some_but_not_all(members, catalog.fulltext.holding(value := message.value(name), TITLE)):
            return hoped_for(value, message.span(name))
    return None


def _device_of_others(message: Message, phrase: Phrase, members: Numbers) -> Want | None:
    """None of the kind names the model that it is for, so none is known to fit."""
    last, name = phrase.words[-1], message.value(phrase.words)
    is_its_purpose = "for" in message.before(phrase.words.start, 2).split()
    is_dated = len(phrase.words) > 1 and _YEAR.fullmatch(message.at(phrase.words.start))  # "A 2016 Fiesta".
    if not (
        is_its_purpose and len(members) and message.is_grounded and (is_dated or message.is_coined(last))
    ):
        return None
    is_served = Role.FOR in message.catalog.attributes.roles(singular(message.spelt(last)))
    if contains(message.catalog.fulltext.holding(message.spelt(last)), members).any():
        return None
    # Where other products do say what they fit, silence counts against these.
    want = Want(slot="feature", value=name, firm=is_served and not is_dated, span=message.span(phrase.words))
    return want if is_served or is_dated else None


def model_to_fit(message: Message, phrase: Phrase, members: Numbers) -> Want | None:
    """ "Toner for my L240w". Listings mostly name what a part fits in their prose, and without its maker."""
    words = phrase.words
    is_had = phrase.role in (PhraseRole.PURPOSE, PhraseRole.OWNED) or message.at(words.start - 1) in (
        "my",
        "our",
    )
    numbered = (i for i in phrase.plain if model_in(message.at(i)) or _CODE.fullmatch(message.at(i)))
    if not is_had or (last := next(numbered, None)) is None:
        return None
    holding = message.catalog.fulltext.holding
    if _some_but_not_all(members, holding(message.value(words), TITLE)):
        return None  # The titles settle it, and they have all of the name.
    name = range(last - (not _CODE.fullmatch(message.at(last))), last + 1)
    is_a_name = name.start in words and (
        len(name) == 1 or message.is_capitalised(name.start) or message.is_coined(name.start)
    )
    value = message.value(name)
    return (
        hoped_for(value, message.span(name))
        if is_a_name and _some_but_not_all(members, holding(value))
        else None
    )


def compatibility_in(message: Message, phrase: Phrase, members: Numbers) -> Want | None:
    """As in "that works with Alexa", where some listings of the kind say so and others do not."""
    if not (phrase.cue and _COMPATIBLE.search(message.text(phrase.cue.words))):
        return None
    value = message.value(phrase.words)
    divides = _some_but_not_all(members, message.catalog.fulltext.holding(value))
    return hoped_for(value, message.span(phrase.words)) if divides else None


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
    return Want(
        slot="feature",
        value=as_listed(message, telling, message.value(telling)),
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
    is_of_a_part = singular(message.spelt(places[1])) in WORDS["part"] | _SORTS and not _degree(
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
    places = [index for index in phrase.plain if is_an_item or _may_divide(message, index)]
    if (
        not (is_an_item or is_of_it or is_a_size)
        or clause.is_negative
        or not 0 < len(places) <= _LONGEST_FEATURE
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
    places = [index for phrase in phrases for index in phrase.plain if _may_divide(message, index)]
    is_plain = len(clauses) == 1 and not clauses[0].is_negative and message.is_surely("refine")
    if not is_plain or len(places) > _LONGEST_FEATURE or any(each.role in NEGATIVE for each in phrases):
        return None
    # After "that" comes a verb: "those that play DVDs".
    telling = [
        i for i in places if not _degree(message, i) and (message.at(i - 1) != "that" or i == places[-1])
    ]
    for fields in (NAMED_OR_FILED, ANYWHERE):
        for index in telling:
            word = message.value([index])
            roots = (word[:-1], f"{word[:-1]}e") if word.endswith("y") else ()  # "Curly" hair has curls.
            for value in (word, *filter(is_english, roots)):
                if _some_but_not_all(members, message.catalog.fulltext.holding(value, fields)):
                    return hoped_for(value, message.span(range(index, index + 1)))
    return None


def either_of_the_words(message: Message, clauses: list[Clause], members: Numbers) -> Want | None:
    """A whole message such as "vanilla or mint", where some of the kind have one of them."""
    phrases = [phrase for clause in clauses for phrase in clause.phrases]
    links = {message.at(phrase.words.start - 1) for phrase in phrases[1:]}
    are_plain = all(len(each.plain) == len(each.words) <= 2 and each.role not in NEGATIVE for each in phrases)
    if len(clauses) != 1 or not clauses[0].is_bare or links != {"or"} or not are_plain:
        return None
    names, heads = [message.value(each.words) for each in phrases], [each.words[-1] for each in phrases]
    if not all(_may_divide(message, head) and not _degree(message, head) for head in heads):
        return None
    are_titled = (contains(message.catalog.fulltext.holding(name, TITLE), members).any() for name in names)
    if any(map(message.is_sold_as, heads)) or (any(map(message.is_a_product, heads)) and not all(are_titled)):
        return None  # They are other things to buy.
    value, words = " or ".join(names), range(phrases[0].words.start, phrases[-1].words.stop)
    has = by_product(message.catalog.columns, finding(message.catalog, "feature", value).has)
    return Want(slot="feature", value=value, span=message.span(words)) if has[members].any() else None


def with_alternatives_joined(message: Message, commands: list[Command]) -> list[Command]:
    """ "White or oak" is one wish. Two colours need no joining, since one slot's values are alternatives."""
    joined: list[Command] = []
    for command in commands:
        last = joined[-1] if joined else None
        if (
            isinstance(last, Want)
            and isinstance(command, Want)
            and (either := _either(message, last, command))
        ):
            joined[-1] = either
        else:
            joined.append(command)
    return joined


def _either(message: Message, one: Want, other: Want) -> Want | None:
    slots = {one.slot, other.slot}
    if not (one.span and other.span and one.firm and other.firm) or not slots <= _DESCRIBING:
        return None
    is_of_one_choice = slots in ({"color"}, {"material"})
    if is_of_one_choice or message.written[one.span[1] : other.span[0]].strip().lower() not in ("or", "or a"):
        return None
    return Want(slot="feature", value=f"{one.value} or {other.value}", span=(one.span[0], other.span[1]))


def _divides(message: Message, value: str, members: Numbers) -> bool:
    """An option divides the variants, even where every product has it."""
    holding = message.catalog.fulltext.holding
    return _some_but_not_all(members, holding(value, NAMED_OR_FILED)) or bool(
        contains(holding(value, OPTIONS), members).any()
    )


def _some_but_not_all(members: Numbers, holders: Numbers) -> bool:
    is_held = contains(holders, members)
    return bool(is_held.any() and not is_held.all())


def _may_divide(message: Message, index: int) -> bool:
    return _may_be_a_feature(message, index) and not message.was_said(index)


def _may_be_a_feature(message: Message, index: int) -> bool:
    word = message.spelt(index)
    return word not in NO_FEATURE and word != "of" and singular(word) not in message.earlier_heads


def _says_too_little(message: Message, phrase: Phrase, places: list[int]) -> bool:
    last, word = places[-1], message.spelt(places[-1])
    is_a_verb_form = word.endswith("ed") or (message.at(last - 1) == "to" and len(places) == 1)
    is_a_verb = is_a_verb_form and message.at(last + 1) in ("for", "to", "by", "at", "with", "in", "as", "on")
    return (
        len(phrase.plain) > _LONGEST_FEATURE
        or all(_degree(message, index) or message.words[index].number for index in places)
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
