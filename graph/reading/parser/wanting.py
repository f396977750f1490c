"""The wishes in a phrase, and how firmly each is meant. One that is in doubt only ranks."""

from collections.abc import Iterator

import numpy as np

from graph.commands import Command, Want
from graph.reading.parser.clauses import Clause, Phrase, Role
from graph.reading.parser.cues import WORDS
from graph.reading.parser.message import Message, Piece
from graph.reading.parser.requests import is_adjective
from tools.arrays import NO_PRODUCTS
from tools.attributes.amounts import figures_by_product
from tools.attributes.standard import STANDARD
from tools.catalog.fulltext import OPTIONS
from tools.language.lexicon import RECIPIENTS
from tools.language.words import singular
from tools.wishes import Amount

_NO_FEATURE = WORDS["aspect"] | WORDS["body"] | WORDS["vague"] | WORDS["opinion"] | RECIPIENTS.keys()
_LONGEST_FEATURE = 3
_TERSE = 5
"""Content words. In a longer description, a word is too often about something else to rule products out."""


def read_wishes(
    message: Message, clause: Clause, phrase: Phrase, name: list[int], kinds: list[str]
) -> Iterator[Command]:
    """`name` is the part of the phrase that names the thing wanted, and `kinds` what is being searched for."""
    rest = [index for index in phrase.plain if index not in name]
    head = next((index for index in reversed(phrase.plain) if message.at(index).isalpha()), None)
    is_of_the_thing = (
        bool(name)
        or head is None
        or singular(message.spelt(head)) in message.earlier_heads
        or message.spelt(head) in _NO_FEATURE - WORDS["body"]
        or is_adjective(message, head)
        or message.is_the_trade(head)
    )
    is_of_another = (
        not is_of_the_thing
        and head is not None
        and message.is_sold(head)
        and phrase.role in (Role.STORY, Role.PURPOSE)
    )
    is_meant = bool(name) or _is_meant(clause, phrase)
    for piece in phrase.pieces:
        if (
            piece.want
            and not set(piece.words) <= set(name)
            and (
                want := _value(
                    message, clause, phrase, piece, kinds, is_meant and is_of_the_thing, is_of_another
                )
            )
        ):
            if name and want.slot == "brand" and not clause.has("hedge"):
                want = want.model_copy(update={"firm": True})
            # In "LEGO Minecraft" the second name narrows the first, and is no alternative to it.
            narrows = want.slot == "brand" and any(
                p.want and p.want.slot == "brand" and p.words.stop == piece.words.start for p in phrase.pieces
            )
            yield want.model_copy(update={"slot": "feature"}) if narrows else want
    if name:
        # "Wide" is a matter of degree, unless the variants are sold so.
        sold_so = [
            i
            for i in rest
            if message.spelt(i) in WORDS["degree"]
            and message.spelt(i) in ("wide", "narrow", "tall", "short", "long")
            and len(message.catalog.fulltext.holding(message.spelt(i), OPTIONS))
        ]
        degrees = [index for index in rest if message.spelt(index) in WORDS["degree"]]
        yield from (
            Want(
                slot="feature", value=message.spelt(i), firm=i in sold_so, span=message.span(range(i, i + 1))
            )
            for i in degrees
        )
    elif phrase.role in (Role.HAVING, Role.OPENING, Role.REQUEST, Role.DETAIL) and (
        feature := _feature(message, clause, phrase, rest)
    ):
        yield feature


def _is_meant(clause: Clause, phrase: Phrase) -> bool:
    is_terse = sum(len(each.words) for each in clause.phrases) <= _TERSE
    if phrase.role is Role.OPENING:
        return clause.is_bare or clause.has("liked") or (is_terse and not clause.is_negative)
    return phrase.role in (Role.REQUEST, Role.HAVING, Role.DETAIL) and (
        is_terse or clause.has("request") or phrase.role is Role.REQUEST
    )


def _value(
    message: Message,
    clause: Clause,
    phrase: Phrase,
    piece: Piece,
    kinds: list[str],
    is_meant: bool,
    is_of_another: bool,
) -> Want | None:
    assert piece.want
    want, is_hedged = piece.want, _is_hedged(clause, piece)
    if want.slot == "gender" or want.budget or want.slot == "rating":
        firm = want.firm and not (is_hedged and clause.has("hedge") and want.budget)
    elif want.amount:
        if (
            want.amount.unit is None
            and not want.amount.sides
            and phrase.role is not Role.HAVING
            and not _is_stated(message, kinds, want.amount)
        ):
            return None  # "Three wishes" counts nothing that a kite has.
        is_a_limit = (
            want.amount.low is None
            or want.amount.high is None
            or (want.amount.low < want.amount.high and want.slot != "time")
        )
        firm = not is_hedged and (
            is_a_limit
            or want.replaces
            or (is_meant and phrase.role is not Role.OWNED)
            or (
                phrase.role not in (Role.STORY, Role.OWNED, Role.PURPOSE, Role.DENIED)
                and (
                    clause.is_bare
                    or clause.has("request", "having")
                    or is_meant
                    or not message.dialogue.exchanges
                )
            )
        )
    elif (
        phrase.role in (Role.OWNED, Role.DENIED) and not (want.slot == "size" and want.firm)
    ) or is_of_another:
        return None
    elif want.slot == "size":
        if not want.firm and not _is_sold_in(message, kinds, want.value):
            return None
        firm = not clause.has("hedge") and (
            want.firm or is_meant or len(piece.words) > 1 or phrase.role is Role.DETAIL
        )
    elif want.slot not in (*STANDARD, "style", "feature", "use_case"):
        firm = not is_hedged and (is_meant or phrase.role is Role.PURPOSE)
    elif want.slot == "brand" and phrase.role is Role.PURPOSE:
        return None  # "A case for Canon" is about something that the shopper has already.
    else:
        is_placed = message.at(phrase.words.stop) in ("on", "at", "inside", "underneath") and want.slot in (
            "color",
            "material",
        )
        firm = want.firm and is_meant and not is_hedged and not clause.has("welcome") and not is_placed
    return want.model_copy(update={"firm": bool(firm), "span": message.span(piece.words)})


def _is_hedged(clause: Clause, piece: Piece) -> bool:
    """The hedge may stand in a clause of its own: "green, if possible"."""
    message = clause.message
    following = message.after(clause.words.stop + 1, 3)
    return (
        clause.has("hedge")
        or following.startswith(("if poss", "ideally ,", "preferably ,", "i think ,", "maybe ,"))
        or (bool(piece.want and not piece.want.range) and clause.has("welcome") and not clause.has("also"))
    )


def _is_stated(message: Message, kinds: list[str], amount: Amount) -> bool:
    members = message.members(kinds[0]) if kinds else NO_PRODUCTS
    is_exact = amount.low == amount.high
    return (
        not is_exact
        or not len(members)
        or bool(np.isfinite(figures_by_product(message.catalog, amount)[members]).any())
    )


def _is_sold_in(message: Message, kinds: list[str], size: str) -> bool:
    offers = message.catalog.attributes.choices("size").get(size)
    if offers is None or not kinds:
        return offers is not None and message.catalog.columns.has_variants.any().item()
    members, columns = message.members(kinds[0]), message.catalog.columns
    return bool(np.isin(members[columns.has_variants[members]], columns.offer_product[offers]).any())


def _feature(message: Message, clause: Clause, phrase: Phrase, rest: list[int]) -> Want | None:
    """Such as "with a hood" and "crunchy only": a few words that a listing would have if they were true of it."""
    words = [
        i
        for i in rest
        if message.spelt(i) not in _NO_FEATURE
        and singular(message.spelt(i)) not in message.earlier_heads
        and message.at(i) != "of"
    ]
    if (
        not words
        or len(rest) > _LONGEST_FEATURE
        or all(
            message.spelt(i) in WORDS["degree"] or (message.at(i)[0].isdigit() and message.words[i].number)
            for i in words
        )
    ):
        return None
    word = message.spelt(words[-1])
    if (word.endswith("ly") and not message.is_a_product(words[-1])) or (
        word.endswith("ed") and message.at(words[-1] + 1) in ("for", "to", "by", "at", "with", "in")
    ):
        return None
    # Every shoe has a sole, and what colour it is the colour itself says.
    if (word in WORDS["part"] and len(words) == 1) or any(
        piece.want and piece.want.amount for piece in phrase.pieces
    ):
        return None
    is_a_follow_up = (
        bool(message.dialogue.wishes)
        and (clause.is_bare or clause.has("liked", "welcome", "request", "replace"))
        and phrase is clause.phrases[0]
    )
    if not (
        phrase.role is Role.HAVING
        or is_a_follow_up
        or (
            phrase.role is Role.REQUEST
            and not message.dialogue.kinds
            and all(is_adjective(message, i) for i in words)
        )
    ):
        return None
    is_known = all(
        message.vocabulary.count(message.spelt(index)) or message.vocabulary.synonyms(message.spelt(index))
        for index in words
    )
    is_alone = (
        len(clause.phrases) == 1
        or clause.has("liked")
        or (phrase.role is Role.HAVING and len(clause.phrases) <= 4)
    )
    if not is_known and not (is_alone and len(words) == 1 and phrase.role is Role.HAVING):
        return None
    telling = [
        i
        for i in words
        if message.spelt(i) not in WORDS["degree"]
        or len(message.catalog.fulltext.holding(message.value([i, i + 1]))) > 0
    ]
    firm = (
        is_alone
        and len(telling) == len(words)
        and not clause.has("hedge", "welcome")
        and not any(
            piece.want for piece in phrase.pieces if piece.want and piece.want.slot in ("color", "material")
        )
    )
    return Want(
        slot="feature",
        value=message.value(telling),
        firm=firm,
        span=message.span(range(words[0], words[-1] + 1)),
    )
