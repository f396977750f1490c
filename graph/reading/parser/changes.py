"""Changes of mind: which new wishes take an old one's place, and which words only tell why."""

from collections.abc import Iterator

from graph.commands import Aside, Avoid, Command, Decline, GoBack, Retract, Want
from graph.history import THE_FIRST, place_in_history
from graph.mentions import root, roots
from graph.reading.parser.clauses import NEGATIVE, Clause, PhraseRole
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message
from graph.reading.parser.refusals import SLOT_NOUNS
from tools.attributes.shop_schema import IN_STOCK, ON_SALE, PRICE
from tools.language.designations import shape_of
from tools.language.words import singular
from tools.wishes import Constraint, Span

_ONE_AT_A_TIME = ("color", "size", "brand")
_CHANGING_ACTS = ("switch", "correct", "lift")
_OTHER_NOUNS = SLOT_NOUNS | {"designer": "brand"}
_BESIDE_GOING_BACK = ("word", "function", "request", "back", "exclamation", "hesitation", "thanks")
_RECALLS = pattern(
    "again|earlier|(?:from|of) before|resume|revisit|reopen|rewind"
    "|left off|(?:minute|moment) ago|were looking"
)
_THE_FIRST_LIST = pattern("(?:to|see|me) the (?:very )?(?:first|original) (?:list|results|search){END}")
_ORDINARY = frozenset({"regular", "normal", "ordinary"})
_LEAST_DOUBT = 0.3
_PADDING = (
    WORDS["vague"]
    | WORDS["opinion"]
    | WORDS["aspect"]
    | SLOT_NOUNS.keys()
    | {
        "show",
        "list",
        "page",
        "results",
        "top",
        "head",
        "honest",
        "point",
        "far",
        "front",
        "bring",
        "pull",
        "up",
    }
)


def has_changed_mind(clauses: list[Clause]) -> bool:
    labels = {piece.label for clause in clauses for piece in clause.pieces}
    says_more = any(clause.phrases for clause in clauses)
    hesitates = "hesitation" in labels and says_more and not labels & {"also", "indifferent", "dislike"}
    # "Leather would get ruined. Rubber is what I need."
    turns = any(
        c.is_negative and any(p.want and c.message.was_said(p.words[-1]) for p in c.pieces)
        for c in clauses[:-1]
    )
    return (
        hesitates
        or turns
        or bool(labels & {"change", "give_up", "replace"})
        or any(c.phrases and not c.is_bare and c.is_surely(*_CHANGING_ACTS) for c in clauses)
        or (says_more and clauses[0].message.is_surely("correct"))
    )


def may_have_changed_mind(clauses: list[Clause]) -> bool:
    """This takes nothing back. It only lets the products shown so far come up again."""
    return any(
        clause.phrases and sum(clause.acts.get(act, 0) for act in _CHANGING_ACTS) >= _LEAST_DOUBT
        for clause in clauses
    )


def read_going_back(message: Message, clauses: list[Clause]) -> GoBack | None:
    pointing = [clause for clause in clauses if clause.has("pointer")]
    if pointing and (message.is_surely("reject") or any(c.has("refuse") and c.has("back") for c in pointing)):
        return None  # "Don't show me the third again".
    if message.dialogue.history and any(message.find(_THE_FIRST_LIST)) and not pointing:
        return GoBack(to=THE_FIRST, span=(0, len(message.written)))
    for clause in clauses if message.dialogue.history else ():
        span = message.span(clause.words)
        is_undoing = clause.has("undo") or (
            clause.has("give_up")
            and len(clauses) == 1
            and not clause.phrases
            and message.at(clause.words[-1]) == "that"
        )
        named = [
            index
            for phrase in clause.phrases
            if phrase.role in (PhraseRole.REQUEST, PhraseRole.OPENING, PhraseRole.STORY)
            for index in phrase.words
            if message.at(index) not in _PADDING
        ]
        if is_undoing and not named:
            return GoBack(undoes=True, span=span)
        if clause.has("back", "start_with") or (
            not clause.has("request", "value", "start_over")
            and clause.is_surely("back")
            and not any(map(message.is_a_product, range(clause.words.stop, len(message.words))))
        ):
            back = GoBack(to=message.value(named) if named else "", span=span)
            if place_in_history(back, message.dialogue) is not None and (
                named or clause.has("back") or not clause.phrases
            ):
                return back
    return _naming_an_earlier_thing(message, clauses) or _classified_going_back(message, clauses)


def _naming_an_earlier_thing(message: Message, clauses: list[Clause]) -> GoBack | None:
    """As "those pies once more" does, after another search. It may wish for nothing else."""
    listed = (name for search in message.dialogue.history if search.listed for name in search.kinds)
    earlier = {singular(name.rpartition(" ")[2]) for name in listed} - message.earlier_heads
    sold = (index for index in message.everything if message.is_sold(index))
    products = [index for index in sold if singular(message.spelt(index)) not in message.earlier_heads]
    if len(products) != 1 or singular(message.spelt(products[0])) not in earlier:
        return None
    is_recalled = any(message.find(_RECALLS)) or message.acts.get("back", 0) >= _LEAST_DOUBT
    others = (index for index in message.everything if message.is_content(index) and index != products[0])
    is_plain = (
        message.at(products[0] - 1) in ("the", "those", "these")
        and all(piece.label in _BESIDE_GOING_BACK for clause in clauses for piece in clause.pieces)
        and all(message.at(index) in _PADDING | {"back", "once"} for index in others)
    )
    back = GoBack(to=message.value(products), span=(0, len(message.written)))
    is_refused = any(
        products[0] in each.words for c in clauses for each in c.phrases if each.role in NEGATIVE
    )
    wishes_more = any(clause.has("value", "cheaper", "dearer", "on_sale") for clause in clauses)
    return back if is_plain or (is_recalled and not (wishes_more or is_refused)) else None


def _classified_going_back(message: Message, clauses: list[Clause]) -> GoBack | None:
    if not message.dialogue.history or not message.is_surely("back") or any(c.has("value") for c in clauses):
        return None
    span = (0, len(message.written))
    named = [GoBack(to=message.value([i]), span=span) for i in message.everything if message.is_sold(i)]
    found = (back for back in reversed(named) if place_in_history(back, message.dialogue) is not None)
    return next(found, None) if named else GoBack(span=span)


def read_indifference(message: Message, clauses: list[Clause]) -> Iterator[Command]:
    """A clause declines only when it holds nothing else: "either black or blue" is a wish."""
    for clause in clauses:
        span: Span | None = message.span(clause.words)
        said = [message.at(index) for phrase in clause.phrases for index in phrase.words]
        slots = [SLOT_NOUNS[noun] for noun in map(singular, said) if noun in SLOT_NOUNS]
        is_idle = all(word in _PADDING or singular(word) in SLOT_NOUNS for word in said)
        is_a_no = (
            len(clauses) == 1
            and message.question is not None
            and not said
            and message.at(clause.words[-1]) in ("no", "nope", "nah", "none", "neither", "nothing")
        )
        is_classified = (
            not clause.has("value", "more", "dislike", "pointer", "request")
            and not clause.is_bare
            and clause.is_surely("decline", "lift")
            and (
                bool(slots)
                or (
                    clause.is_surely("decline")
                    and not any(message.vocabulary.title_count(word) for word in said)
                )
            )
        )
        if (
            clause.has("welcome") and len(said) == 1 and said[0] in _ORDINARY
        ):  # "Regular is fine", after decaf.
            yield from (Retract(wish_id=wish.id, span=span) for wish in message.standing("feature")[-1:])
        if clause.has("lift_all"):
            slots = [
                wish.slot
                for wish in message.dialogue.wishes
                if wish.slot != "category" and not (wish.personal and not wish.wanted)
            ]
        elif clause.has("any_price", "any_brand"):
            slots = [PRICE if clause.has("any_price") else "brand"]
        elif not ((clause.has("indifferent") and is_idle) or is_a_no or is_classified):
            continue
        span = span if is_idle or is_classified else None
        for slot in dict.fromkeys(slots):
            if any(wish.slot == slot for wish in message.dialogue.wishes):
                yield Retract(slot=slot, span=span)
            yield Decline(attribute=slot, span=span)
        if not slots:
            yield Decline(span=span) if message.dialogue.exchanges else Aside(span=span)


def read_story(message: Message, clauses: list[Clause], commands: list[Command]) -> Iterator[Command]:
    """After a change of mind, what was wanted is often named once more, to say what is wrong with it."""
    spoken = [clause for clause in clauses if clause.phrases]
    for clause in spoken:
        old = [
            piece
            for phrase in clause.phrases
            if phrase.role not in (PhraseRole.REQUEST, PhraseRole.HAVING)
            for piece in phrase.pieces
            if message.was_said(piece.words[-1]) and not (piece.want and piece.want.slot == "gender")
        ]
        is_a_story = (
            not clause.is_bare
            and not clause.has("request", "liked", "welcome", "replace")
            and not {"still", "keep", "same"} & set(message.text(clause.words).split())
        )
        if is_a_story and (clause is not spoken[-1] or (old and clause.is_negative)):
            span = message.span(clause.words)
            described = [
                piece
                for piece in old
                if singular(message.spelt(piece.words[-1])) not in message.earlier_heads
            ]
            if old or not any(
                isinstance(c, Want) and c.firm and c.span and span[0] <= c.span[0] < span[1] for c in commands
            ):
                yield Aside(span=span)
                yield from (
                    Retract(value=piece.want.value if piece.want else message.value(piece.words), span=span)
                    for piece in described
                )
    yield from _outdone(message, commands)


def _outdone(message: Message, commands: list[Command]) -> Iterator[Command]:
    """A new "long sleeve" takes back the "short" of "short sleeve"."""
    for want in commands:
        if isinstance(want, Want) and " " in want.value and want.slot in ("style", "feature"):
            noun = root(want.value.rpartition(" ")[2])
            for old in message.dialogue.wishes:
                if (
                    old.wanted
                    and old.slot in ("style", "feature")
                    and root(old.value.rpartition(" ")[2]) == noun
                    and roots(old.value) != roots(want.value)
                ):
                    yield Retract(value=old.value.rpartition(" ")[0] or old.value)


def with_replacements(
    message: Message, clauses: list[Clause], commands: list[Command], is_changing: bool
) -> list[Command]:
    """A new colour or size takes the old one's place, unless it is offered beside it."""
    if any(clause.has("also") for clause in clauses) and not any(
        clause.has("moving_on") for clause in clauses
    ):
        return commands
    standing = {(wish.slot, wish.value) for wish in message.dialogue.wishes if wish.wanted}
    wants = [command for command in commands if isinstance(command, Want)]
    # In "red or green", red is wanted again and green joins it.
    repeated = {
        want.slot
        for want in wants
        if (want.slot, want.value) in standing and "or" in message.text(message.everything).split()
    }
    is_alone = sum(len(clause.phrases) for clause in clauses) == 1

    is_hedged = any(clause.has("hedge", "welcome") for clause in clauses)

    def replaces(want: Want) -> bool:
        rivals = [wish for wish in message.standing(want.slot) if wish.value != want.value]
        if not rivals or want.slot in ("category", "feature", *repeated):
            return False
        if want.slot in ("style", "use_case"):
            return is_changing and is_alone
        is_exclusive = want.slot in _ONE_AT_A_TIME or (
            (want.slot != "material" or is_alone) and not want.range
        )
        is_meant = want.firm or (want.hedged and not is_hedged)
        return is_changing or (is_exclusive and is_meant and any(wish.firm or wish.hedged for wish in rivals))

    def replacing(want: Want) -> Want:
        """However it is brought up, a value that takes a firm one's place is as firm."""
        inherits = (
            (want.slot in _ONE_AT_A_TIME or want.amount is not None)
            and not is_hedged
            and any(w.firm for w in message.standing(want.slot))
        )
        return want.model_copy(update={"replaces": True, "firm": want.firm or inherits})

    shapes = {shape_of(want.value) for want in wants if want.slot == "feature"} - {""}
    outdone = [old for old in message.standing("feature") if shape_of(old.value) in shapes]
    if is_changing and is_alone and any(map(_is_a_flag, wants)):  # After "oily skin", "I meant dry".
        flags = [old for old in message.dialogue.wishes if old.wanted and _is_a_flag(old)]
        outdone += flags * (len(flags) == 1)
    return [
        *(Retract(wish_id=old.id) for old in outdone),
        *(replacing(c) if isinstance(c, Want) and replaces(c) else c for c in commands),
    ]


def _is_a_flag(wish: Constraint) -> bool:
    """Whether it is about one of the shop's own yes/no columns."""
    return wish.slot == wish.value and wish.slot not in (ON_SALE, IN_STOCK)


def read_otherness(message: Message, clauses: list[Clause]) -> Iterator[Command]:
    """After "a different brand", the one that was wanted or named is refused."""
    for piece in (piece for clause in clauses for piece in clause.pieces if piece.label == "other_value"):
        span, slot = message.span(piece.words), _OTHER_NOUNS[singular(message.at(piece.words[-1]))]
        for wish in message.standing(slot):
            yield Retract(wish_id=wish.id, span=span)
            yield Avoid(slot=slot, value=wish.value, span=span)
        for named in (
            each for clause in clauses for each in clause.pieces if each.words.stop < piece.words.start
        ):
            if named.want and named.want.slot == slot:
                yield Avoid(slot=slot, value=named.want.value, span=message.span(named.words))
