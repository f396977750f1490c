"""What is not wanted, or no longer."""

from collections.abc import Iterator

from graph.commands import Aside, Avoid, Command, Decline, Reject, Retract, Want
from graph.mentions import root
from graph.reading.parser.clauses import REFUSING, Clause, Phrase, PhraseRole
from graph.reading.parser.cues import SAYS_NOTHING, WORDS, pattern
from graph.reading.parser.features import as_listed, is_part_of_a_term
from graph.reading.parser.message import Message
from graph.reading.parser.noun_phrases import is_adjective
from graph.reading.parser.value_spans import brands
from tools.attributes.claims import is_an_ingredient, is_substance
from tools.attributes.shop_schema import PRICE, RATING, REVIEWS
from tools.language.lexicon import FILLER
from tools.language.thesaurus import signs_of
from tools.language.units import ASPECTS, label_of
from tools.language.words import singular
from tools.search.codes import TURNING_DOWN
from tools.wishes import Wish

SLOT_NOUNS = {
    "price": PRICE,
    "budget": PRICE,
    "cost": PRICE,
    "money": PRICE,
    "limit": PRICE,
    "make": "brand",
    "maker": "brand",
    "label": "brand",
    "fabric": "material",
    "shade": "color",
} | {name: name for name in ("color", "size", "brand", "material", "style", "rating")}
# Listings mostly name these to say that none is needed, so a mention does not rule a product out.
_OFTEN_DENIED = frozenset({"battery", "driver", "tool", "label", "tag", "wire", "assembly"})
_VARIETIES = frozenset({"kind", "sort", "type", "one", "ones", "flavor", "flavour", "variety", "version"})
_IDLE = SAYS_NOTHING | FILLER | {"out", "away"} | {word for word in ASPECTS if word.endswith("er")}
_NOT_SOUGHT = ("needed", "required", "necessary")
_DISLIKES = pattern("hates?|dislikes?|(?:dont|doesnt) (?:like|care for)|not (?:a fan of|keen on)")
_OF_HEALTH = pattern("allerg{W}|intoleran{W}|react{W}|sensitiv{W}|coeliac|celiac|skin|stomach|tummy|gut|body")
_OF_A_PERSON = pattern(
    "(?:i|we|he|she|(?:my|our) {W}) (?:avoids?|(?:has|have|needs?) to avoid"
    "|(?:cant|can not|mustnt|shouldnt|dont|doesnt) (?:have|eat|drink|do|touch|use))"
)
_STRIKES_OFF = pattern("forget|scratch|scrap|ditch|nix|skip|drop|lose|remove|get rid of|enough")


def read_refusal(message: Message, clause: Clause, phrase: Phrase) -> list[Command]:
    if message.at(phrase.words.stop) in _NOT_SOUGHT:
        return []
    span, firm = message.span(phrase.with_cue), not clause.has("hedge")
    if (want := phrase.pieces[0].want) and not phrase.pieces[1:] and _is_one_measure(message, want):
        return [Avoid(slot=want.slot, value=want.value, amount=want.amount, firm=firm, span=span)]
    is_allergy = phrase.role is PhraseRole.ALLERGEN
    plain = [i for i in phrase.plain if _says_something(message, i) or is_part_of_a_term(message, phrase, i)]
    values = [piece.want for piece in phrase.pieces if piece.want and not piece.want.range]
    if values and (is_allergy or phrase.role is PhraseRole.FREE_OF) and is_substance(values[-1].value):
        return [Avoid(slot="feature", value=values[-1].value, personal=is_allergy, free_from=True, span=span)]
    is_of_a_part = all(message.spelt(index) in WORDS["fitting"] | WORDS["part"] for index in plain)
    is_its_material = bool(values) and values[-1].slot == "material" and is_of_a_part
    if values and (not plain or is_its_material or values[-1].slot == "brand" or phrase.pieces[-1].want):
        return [
            Avoid(
                slot=want.slot,
                value=want.value,
                firm=firm and (want.slot != "use_case" or message.vocabulary.title_count(want.value) > 0),
                personal=is_allergy,
                span=span,
            )
            for want in values
        ]
    is_a_claim = phrase.role is PhraseRole.FREE_OF and phrase.cue is not None and phrase.cue.label == "free"
    if not plain:
        is_of_the_body = is_a_claim and message.at(phrase.words[-1]) in WORDS["body"]  # "Hands free".
        value = f"{message.value(phrase.words)} free"
        return [Want(slot="feature", value=value, span=span) if is_of_the_body else Aside(span=span)]
    if len(message.at(plain[-1])) == 1 and plain[-1] + 1 in phrase.words:
        plain.append(plain[-1] + 1)  # "A U-lock", when a lock is wanted.
    name, last = _name_refused(message, phrase, plain), message.value(plain[-1:])
    # "Not the hazelnut one" is a matter of taste, and needs no declaration.
    is_a_variety = message.at(phrase.words.start - 1) == "the" and message.at(plain[-1] + 1) in _VARIETIES
    is_a_variety = is_a_variety or (
        name != last and len(message.catalog.fulltext.holding(name)) > 0
    )  # "Raw milk".
    is_of_taste = is_a_variety or _is_only_disliked(message, clause)
    if (
        is_allergy
        or (is_substance(message.spelt(plain[-1])) and not is_of_taste)
        or (is_a_claim and is_an_ingredient(message.catalog, name))
    ):
        thing = _substance_in(name, last)
        is_declarable = is_substance(thing) or is_an_ingredient(message.catalog, thing)
        # The words of "gluten free" are searched, so that what declares it comes first.
        muted = None if is_a_claim else span
        return [
            Avoid(
                slot="feature",
                value=thing,
                firm=firm,
                personal=is_allergy or bool(_OF_A_PERSON.search(message.text(clause.words))),
                free_from=is_declarable,
                span=muted,
            )
        ]
    if is_a_claim:
        return [Want(slot="feature", value=f"{name} free", firm=firm, span=span)]  # "Frost free".
    is_plain = phrase.cue is not None or clause.has("owned") or len(clause.words) < 9
    return [
        Avoid(
            slot="feature",
            value=name,
            firm=firm and is_plain and _is_checkable(message, plain[-1]),
            span=span,
        )
    ]


def _is_one_measure(message: Message, want: Want) -> bool:
    """As in "not the 500 g". One that was wanted until now is only taken back."""
    amount = want.amount
    is_exact = amount is not None and amount.unit is not None and amount.low == amount.high is not None
    return is_exact and not message.standing(want.slot)


def read_refused_codes(message: Message, clauses: list[Clause]) -> Iterator[Reject]:
    for piece in (each for clause in clauses for each in clause.pieces if each.label == "code"):
        start, end = message.span(piece.words)
        if TURNING_DOWN.search(message.written, 0, start):
            numbers = message.vocabulary.coded(message.written[start:end])
            if ids := tuple(message.catalog.at(number).id for number in numbers):
                yield Reject(product_ids=ids, span=(start, end))


def _is_only_disliked(message: Message, clause: Clause) -> bool:
    """With no word of health anywhere, "she hates hazelnut" needs no declaration."""
    return bool(_DISLIKES.search(message.text(clause.words))) and not any(message.find(_OF_HEALTH))


def _name_refused(message: Message, phrase: Phrase, plain: list[int]) -> str:
    named = [i for piece in phrase.pieces for i in piece.words if piece.want or i in plain][-3:]
    if message.words[named[0]].joined and message.at(named[0] - 1) not in ("non", "no"):
        named.insert(0, named[0] - 1)  # "In-ear", "T-shirt".
    name, last = message.value(named), message.value(plain[-1:])
    if not len(message.catalog.fulltext.holding(name)) and is_an_ingredient(message.catalog, last):
        return last  # The words before it are the sentence's, and no listing has them.
    return as_listed(message, plain, name) if len(plain) > 1 else name


def _says_something(message: Message, index: int) -> bool:
    word = message.spelt(index)
    if signs_of(message.after(index - 1, 2)):
        return True  # By itself, the second word of "animal hair" is a part of the body.
    # "The fabric kind" picks out those that are called so.
    is_a_variety = word in WORDS["aspect"] and message.at(index + 1) in _VARIETIES
    is_idle = word in _IDLE and not (is_a_variety and message.vocabulary.title_count(word))
    return not is_idle and singular(word) not in message.earlier_heads


def _substance_in(name: str, last_word: str) -> str:
    thing = last_word if is_substance(last_word) and not is_substance(name) else name
    return thing[:-1] if thing.endswith("ed") and is_substance(thing[:-1]) else thing  # "Perfumed".


def _is_checkable(message: Message, index: int) -> bool:
    """Whether a listing that has the word has the thing. One that says "scratchy" is mostly denying it."""
    if message.at(index - 1) == "non":
        return True  # A matter of degree does not take that prefix.
    word, parts = message.spelt(index), WORDS["fitting"] | WORDS["part"]
    is_a_thing = message.is_a_product(index) or word in parts or message.is_capitalised(index)
    is_a_term = message.is_content(index - 1) and len(
        message.catalog.fulltext.holding(message.after(index - 1, 2))
    )
    is_an_effect = word.endswith("ing") and not is_a_thing and not is_a_term
    is_a_quality = is_an_effect or (is_adjective(message, index) and not word.endswith("ed"))
    if word.endswith(("less", "able", "ible", "proof")) and message.vocabulary.title_count(word):
        return True  # "Cordless" and "inflatable" are no matter of degree.
    is_qualified = message.is_content(index - 1)  # "Disposable batteries".
    return not is_a_quality and (singular(word) not in _OFTEN_DENIED or is_qualified)


def read_dropped(message: Message, phrase: Phrase) -> Iterator[Command]:
    """Takes back what the phrase names: a whole slot, a value, or words that were said before."""
    span = message.span(phrase.with_cue)
    if measures := _measures_named(message, phrase):
        yield from (Retract(wish_id=wish.id, span=span) for wish in measures)
        return
    slots = [
        SLOT_NOUNS[noun] for index in phrase.plain if (noun := singular(message.at(index))) in SLOT_NOUNS
    ]
    slots += [piece.want.slot for piece in phrase.pieces if piece.want and piece.want.range]
    if (
        slots == ["brand"]
        and message.at(phrase.words.start - 1) == "that"
        and (named := [p for p in brands(message) if p.words.start < phrase.words.start])
        and named[-1].want
    ):
        yield Avoid(slot="brand", value=named[-1].want.value, span=span)
        return
    for slot in dict.fromkeys(slots):
        if any(wish.slot == slot and wish.wanted for wish in message.dialogue.wishes):
            yield Retract(slot=slot, span=span)
        yield Decline(attribute=slot, span=span)
    if slots:
        return
    for piece in phrase.pieces:
        said = [
            index
            for index in piece.words
            if message.was_said(index)
            or message.was_refused(piece.words)
            or (piece.want and root(piece.want.value) in message.earlier_roots)
        ]
        if said and singular(message.spelt(said[-1])) not in message.earlier_heads:
            yield Retract(value=piece.want.value if piece.want else message.value(piece.words), span=span)
        elif not said and _is_struck_off(message, phrase):
            value = piece.want or Want(slot="feature", value=message.value(piece.words))
            yield Avoid(slot=value.slot, value=value.value, span=span)
    yield (
        Retract(span=span)
        if phrase.role is PhraseRole.DROPPED and any(map(message.was_said, phrase.words))
        else Aside(span=span)
    )


def _measures_named(message: Message, phrase: Phrase) -> list[Wish]:
    """The standing limits that "the weight" names. "The size" names any, if no size was asked for."""
    said = {label_of(message.spelt(index)) for index in phrase.plain}
    limits = [wish for wish in message.dialogue.wishes if wish.amount and wish.slot not in (RATING, REVIEWS)]
    named = [wish for wish in limits if wish.amount and said & {label_of(wish.slot), *wish.amount.labels}]
    is_any = ("size" in said and not message.standing("size")) or (
        said == {"limit"} and not message.standing(PRICE)
    )
    return named or limits * is_any


def _is_struck_off(message: Message, phrase: Phrase) -> bool:
    """To drop what was never wished for, but is on the list, is to refuse it."""
    if not (phrase.cue and _STRIKES_OFF.match(message.text(phrase.cue.words))) or len(phrase.pieces) > 1:
        return False
    want, last = phrase.pieces[0].want, phrase.words[-1]
    is_listed = _says_something(message, last) and message.vocabulary.title_count(message.spelt(last))
    is_refusable = want.slot in ("brand", "color", "material", "style") if want else is_listed
    return bool(is_refusable and (message.dialogue.latest_list() or not message.dialogue.exchanges))


def gives_up_the_thing(message: Message, phrase: Phrase) -> bool:
    """As "forget the boots" and "not sandals" do."""
    if phrase.role not in (PhraseRole.DROPPED, *REFUSING) or not phrase.plain:
        return False
    head = phrase.plain[-1]
    is_the_thing = singular(message.spelt(head)) in message.earlier_heads and not is_adjective(message, head)
    if (
        phrase.role is PhraseRole.DROPPED
        and len(phrase.words) == 1
        and message.is_sold_as(head)
        and not message.was_said(head)
        and "need" not in message.text(phrase.with_cue).split()
        and message.at(head) not in WORDS["fitting"] | WORDS["aspect"]
    ):
        return bool(message.dialogue.kinds)  # "Never mind shoes", after boots.
    # "No red dresses" still wants a dress.
    return is_the_thing and (phrase.role is PhraseRole.DROPPED or all(map(message.was_said, phrase.words)))
