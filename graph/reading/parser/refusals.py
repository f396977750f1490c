"""What is not wanted, or no longer."""

from collections.abc import Iterator

from graph.commands import Aside, Avoid, Command, Decline, Retract, Want
from graph.mentions import root
from graph.reading.parser.clauses import REFUSING, Clause, Phrase, Role
from graph.reading.parser.cues import WORDS
from graph.reading.parser.message import Message
from graph.reading.parser.requests import is_adjective
from graph.reading.parser.terms import brands
from tools.attributes.claims import is_substance
from tools.attributes.schema import PRICE
from tools.language.words import singular

SLOT_NOUNS = {
    "price": PRICE,
    "budget": PRICE,
    "cost": PRICE,
    "money": PRICE,
    "limit": PRICE,
    "make": "brand",
    "maker": "brand",
    "fabric": "material",
    "shade": "color",
} | {name: name for name in ("color", "size", "brand", "material", "style", "rating")}
_SAYS_NOTHING = WORDS["opinion"] | WORDS["aspect"] | WORDS["vague"] | WORDS["body"]
# Listings mostly name these to say that none is needed, so a mention does not rule a product out.
_OFTEN_DENIED = frozenset({"battery", "driver", "tool", "label", "tag", "wire", "assembly"})
_NOT_SOUGHT = ("needed", "required", "necessary")
_DOUBTFUL = 0.3


def suspect_refusals(message: Message, clauses: list[Clause], wanted: list[Phrase]) -> None:
    """Where no cue tells, the classifier may: "velvet is a nightmare with cats"."""
    for clause in clauses:
        unplaced = [
            p
            for p in clause.phrases
            if p.role in (Role.OPENING, Role.STORY, Role.DETAIL, Role.HAVING, Role.OWNED) and p not in wanted
        ]
        is_told = clause.has(
            "refuse",
            "refused",
            "allergy",
            "allergy_after",
            "free",
            "free_of",
            "not_too",
            "drop",
            "dropped",
            "denied",
            "liked",
            "welcome",
            "indifferent",
            "request",
            "pointer",
        )
        if not unplaced or is_told or clause.is_bare or not (message.dialogue.exchanges or wanted):
            continue
        has_value = [
            p
            for p in unplaced
            if any(
                piece.want
                and not piece.want.range
                and piece.want.slot not in ("gender", "use_case", "size")
                and not piece.want.value.startswith("non ")
                for piece in p.pieces
            )
        ]
        known = [
            p
            for p in unplaced
            if p.plain
            and message.vocabulary.count(message.spelt(p.plain[-1]))
            and message.spelt(p.plain[-1]) not in _SAYS_NOTHING
            and not is_adjective(message, p.plain[-1])
            and p.role is not Role.OWNED
        ]
        substances = [p for p in known if is_substance(message.spelt(p.plain[-1]))]
        if (has_value or known) and clause.is_surely("refuse"):
            (has_value or substances or known)[0].role = Role.REFUSED
        elif has_value and (
            clause.is_negative
            or clause.acts.get("refuse", 0) >= _DOUBTFUL
            or (not clause.acts and _is_remarked_on(message, has_value[0]))
        ):
            for phrase in has_value:
                phrase.role = Role.NOT_TOO  # Neither wanted nor refused.


def _is_remarked_on(message: Message, phrase: Phrase) -> bool:
    return phrase.role is Role.STORY or (
        phrase.role is Role.OPENING
        and message.at(phrase.words.stop)
        not in (",", "for", "with", "in", "on", "and", "or", "please", "that", "to", "if", "at", "all")
    )


def read_refusal(message: Message, clause: Clause, phrase: Phrase, thing_follows: bool) -> Iterator[Command]:
    """`thing_follows` when the phrase ends in the product that is wanted: "non-leather boots"."""
    span, firm = message.span(phrase.with_cue), not clause.has("hedge")
    is_allergy = phrase.role is Role.ALLERGEN
    plain = [
        i
        for i in phrase.plain
        if message.spelt(i) not in _SAYS_NOTHING and singular(message.spelt(i)) not in message.earlier_heads
    ]
    values = [piece.want for piece in phrase.pieces if piece.want and not piece.want.range]
    is_a_claim = phrase.role is Role.FREE_OF and phrase.cue is not None and phrase.cue.label == "free"
    if message.at(phrase.words.stop) in _NOT_SOUGHT:
        return
    if values and (not plain or thing_follows or values[-1].slot == "brand" or phrase.pieces[-1].want):
        for want in values:
            yield Avoid(
                slot=want.slot,
                value=want.value,
                firm=firm and want.slot != "use_case",
                personal=is_allergy,
                span=span,
            )
        return
    name = message.value(
        [index for piece in phrase.pieces for index in piece.words if piece.want or index in plain][-3:]
    )
    if not plain:
        yield Aside(span=span)
    elif (
        is_allergy
        or is_substance(message.spelt(plain[-1]))
        or (is_a_claim and _is_an_ingredient(message, name))
    ):
        thing = (
            name
            if is_substance(name) or not is_substance(message.spelt(plain[-1]))
            else message.value(plain[-1:])
        )
        thing = thing[:-1] if thing.endswith("ed") and is_substance(thing[:-1]) else thing  # "Perfumed".
        is_declarable = is_substance(thing) or _is_an_ingredient(message, thing)
        # The words of "gluten free" are searched, so that what declares it comes first.
        yield Avoid(
            slot="feature",
            value=thing,
            firm=firm,
            personal=is_allergy,
            free_from=is_declarable,
            span=None if is_a_claim else span,
        )
    elif is_a_claim:
        yield Want(slot="feature", value=f"{name} free", firm=firm, span=span)  # "Hands free", "tangle free".
    else:
        word = message.spelt(plain[-1])
        is_a_quality = (is_adjective(message, plain[-1]) and not word.endswith("ed")) or (
            word.endswith("ing") and not message.is_a_product(plain[-1]) and word not in WORDS["fitting"]
        )
        is_named = (
            message.vocabulary.title_count(word) > 0
            or word in WORDS["fitting"] | WORDS["part"]
            or word == "down"
        )
        is_sure = (
            is_named and not is_a_quality and singular(word) not in _OFTEN_DENIED and phrase.cue is not None
        )
        yield Avoid(
            slot="feature",
            value=name,
            firm=firm
            and (
                is_sure
                or (
                    is_named
                    and not is_a_quality
                    and len(clause.words) < 9
                    and singular(word) not in _OFTEN_DENIED
                )
            ),
            span=span,
        )


def _is_an_ingredient(message: Message, name: str) -> bool:
    holding = message.catalog.fulltext.holding_near
    return bool(len(holding((name,), ("ingredients", "contains"))))


def read_dropped(message: Message, phrase: Phrase) -> Iterator[Command]:
    """Takes back what the phrase names: a whole slot, a value, or words that were said before."""
    span = message.span(phrase.with_cue)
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
            if message.was_said(index) or (piece.want and root(piece.want.value) in message.earlier_roots)
        ]
        if said and singular(message.spelt(said[-1])) not in message.earlier_heads:
            yield Retract(value=piece.want.value if piece.want else message.value(piece.words), span=span)
    yield (
        Retract(span=span)
        if phrase.role is Role.DROPPED and any(map(message.was_said, phrase.words))
        else Aside(span=span)
    )


def gives_up_the_thing(message: Message, phrase: Phrase) -> bool:
    """As "forget the boots" and "not sandals" do."""
    if phrase.role not in (Role.DROPPED, *REFUSING) or not phrase.plain:
        return False
    head = phrase.plain[-1]
    is_the_thing = singular(message.spelt(head)) in message.earlier_heads and not is_adjective(message, head)
    if (
        phrase.role is Role.DROPPED
        and len(phrase.words) == 1
        and message.is_sold_as(head)
        and not message.was_said(head)
        and message.at(head) not in WORDS["fitting"] | WORDS["aspect"]
    ):
        return bool(message.dialogue.kinds)  # "Never mind shoes", after boots.
    # "No red dresses" still wants a dress.
    return is_the_thing and (phrase.role is Role.DROPPED or all(map(message.was_said, phrase.words)))
