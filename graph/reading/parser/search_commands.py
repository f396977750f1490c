"""A message that begins a search or goes on with one."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from graph.commands import Aside, Avoid, Command, GoBack, Reject, Retract, StartOver, Thing, Want
from graph.history import place_in_history
from graph.mentions import mentions, roots
from graph.reading.parser import changes
from graph.reading.parser.alternatives import either_of_the_words, with_alternatives_joined
from graph.reading.parser.clauses import REFUSING, Clause, Phrase, PhraseRole
from graph.reading.parser.corrections import reworded_wish, with_a_correction
from graph.reading.parser.cues import pattern
from graph.reading.parser.features import narrowing_word
from graph.reading.parser.grounding import Kinds, grounded
from graph.reading.parser.message import Message
from graph.reading.parser.open_roles import settle_roles
from graph.reading.parser.overruling import overruled
from graph.reading.parser.refusals import (
    SLOT_NOUNS,
    gives_up_the_thing,
    read_dropped,
    read_refusal,
    read_refused_codes,
)
from graph.reading.parser.remarks import OFF_TOPIC
from graph.reading.parser.requests import NamedThing
from graph.reading.parser.steering import read_steering
from graph.reading.parser.switching import (
    Relation,
    broader_kind,
    carried_over,
    in_context,
    with_the_old_modifiers,
)
from graph.reading.parser.things import sought_in
from graph.reading.parser.wanting import Wishes
from tools.attributes.shop_schema import AGE, IN_STOCK, ON_SALE, PRICE

_GIFT = pattern("gifts?|presents?|birthday|christmas|anniversary")
_THE_SHOPPER = pattern("(?:i['’]?m|i am) an?")
_IN_ITS_PLACE = pattern("same(?: (?:thing|one|again))?(?: ,)?(?: but)? (?:in|with|for)|(?:what|how) about")
_OF_EVERYTHING = pattern(
    "(?:[a-z]+est|expensive|rated|popular) (?:thing|item|product)s?(?! (?:for|to|with) )"
)
_FOR_ME_INSTEAD = pattern(
    "(?:ok|okay|no|actually|now)(?: ,)?(?: {W}){0,3} for (?:me|myself)(?: then| instead)? ,$"
)
_FOR_THEM_ALL = pattern("altogether|together|total|combined|for both|for the lot|each")
_SO_THOSE = pattern("so (?:(?:none|not any) of )?(?:those|them)")
_ALLOWS = pattern("fine|ok|okay|alright|happy|include|allow|too|as well|dont mind")
_OF_ANY_MODEL = ("category", "color", "size", "gender", IN_STOCK, ON_SALE)
_SEARCHED = ("word", "function", "value", "code", "free", "denied", "owned", "having", "welcome", "praise")


def read_search(message: Message, clauses: list[Clause], *, for_range: bool = False) -> list[Command]:
    """With `for_range`, the message asks about the range, and this reads only which part of it."""
    asides = [Aside(span=message.span(clause.words)) for clause in clauses if clause.has(*OFF_TOPIC)]
    clauses = [clause for clause in clauses if not clause.has(*OFF_TOPIC)]
    asides += [
        Aside(span=message.span(p.words))
        for clause in clauses
        for p in clause.pieces
        if p.label not in _SEARCHED
    ]
    if back := changes.read_going_back(message, clauses):
        others = [
            clause for clause in clauses if message.span(clause.words) != back.span and clause.has("value")
        ]
        return [
            back,
            *_Reading(message, others).wishes(),
            *(Aside(span=message.span(c.words)) for c in clauses if c not in others),
        ]
    is_one_change = not any(clause.has("value") for clause in clauses) and changes.has_changed_mind(clauses)
    if is_one_change and (reworded := reworded_wish(message, clauses)):
        return [Retract(), *reworded, *asides]
    reading = _Reading(message, clauses)
    reading.find_things(for_range)
    steering = [] if for_range else list(read_steering(message, clauses))
    commands = _settled(
        message,
        [
            *reading.changes(),
            *steering,
            *read_refused_codes(message, clauses),
            *changes.read_indifference(message, clauses),
            *changes.read_otherness(message, clauses),
            *reading.wishes(),
        ],
    )
    if reading.is_changing and not reading.starts_over:
        commands = _settled(message, [*commands, *changes.read_story(message, clauses, commands)])
    if not reading.starts_over:
        commands = changes.with_replacements(message, clauses, commands, reading.is_changing)
    may_correct = reading.is_changing or any(message.find(_IN_ITS_PLACE))
    if may_correct and not (reading.names_another or reading.compares_with_one):
        commands = with_a_correction(message, clauses, commands)
    if message.dialogue.kinds and not for_range:
        commands = _with_plain_words(message, clauses, commands)
    if not (for_range or reading.starts_over):
        commands = overruled(message, clauses, commands)
    commands = with_alternatives_joined(message, commands)
    if for_range:
        return reading.by_thing(_as_a_part_of_the_range(message, commands))
    commands = grounded(commands, clauses, reading.things, reading.kinds(commands))
    if not reading.things and any(message.find(_OF_EVERYTHING)):
        asides += [Aside(span=message.span(p.words)) for c in clauses for p in c.pieces if p.label == "word"]
    return reading.by_thing([*commands, *asides])


def _with_plain_words(message: Message, clauses: list[Clause], commands: list[Command]) -> list[Command]:
    """A short follow-up narrows by words that no list knows, if the kind's listings have them."""
    if message.is_grounded and (either := either_of_the_words(message, clauses)):
        return [either]
    if all(isinstance(each, Aside) for each in commands):
        members = message.members(message.dialogue.kinds[0])
        return [*commands, *filter(None, [narrowing_word(message, clauses, members)])]
    return commands


def _as_a_part_of_the_range(message: Message, commands: list[Command]) -> list[Command]:
    """The message's other words are the question's, and describe no product."""
    commands = [
        each.model_copy(update={"firm": each.slot not in ("feature", "use_case")})
        if isinstance(each, Want)
        else each
        for each in commands
    ]
    kept = [command.span for command in commands if isinstance(command, Want) and command.span]
    others = (
        i for i in message.everything[1:-1] if not any(a <= message.words[i].start < b for a, b in kept)
    )
    return [*commands, *(Aside(span=message.span(range(index, index + 1))) for index in others)]


@dataclass
class _Reading:
    message: Message
    clauses: list[Clause]
    things: list[NamedThing] = field(default_factory=list)
    relation: Relation | None = None
    starts_over: bool = False
    is_changing: bool = False

    def has(self, *labels: str) -> bool:
        return any(clause.has(*labels) for clause in self.clauses)

    def find_things(self, for_range: bool) -> None:
        message, clauses = self.message, self.clauses
        for clause in clauses:
            _free_the_thing(message, clause)
        sought, is_later = sought_in(message, clauses, for_range=for_range), bool(message.earlier_roots)
        self.things, self.relation, gave_up = sought.things, sought.relation, sought.gave_up
        self.is_changing = gave_up or (is_later and changes.has_changed_mind(clauses))
        self.starts_over = bool(message.dialogue.exchanges) and (
            self.has("start_over")
            or self.relation is Relation.ANOTHER
            or (gave_up and self.relation is None and not self.has("replace"))
            or (self.is_several and is_later)
            or (not self.things and self._moves_on_from_the_unsold())
            or (bool(self.things) and not message.dialogue.kinds and self._leaves_the_vague_search())
        )
        settle_roles(message, clauses, [thing.phrase for thing in self.things])

    def _leaves_the_vague_search(self) -> bool:
        """It says so, or it turns from a brand to a thing that the brand does not make."""
        if self.has("give_up", "moving_on"):
            return True
        message, brands = self.message, self.message.standing("brand")
        kinds = Kinds(message, (message.value(self.things[0].name),))
        return bool(brands) and message.is_surely("switch") and not any(map(kinds.some_have, brands))

    def _moves_on_from_the_unsold(self) -> bool:
        """Nothing can narrow a search for what isn't sold, so a request in new words is a new search."""
        message, replies = self.message, self.message.dialogue.replies()
        asked_for = (p for c in self.clauses for p in c.phrases if p.role is PhraseRole.REQUEST and p.plain)
        return replies[-1].gap == "not_sold" and any(not message.was_said(p.plain[-1]) for p in asked_for)

    @property
    def names_another(self) -> bool:
        """One word may only correct the name, though it could be a product by itself: "make that mango"."""
        is_one_word = len(self.things) == 1 == len(self.things[0].name)
        is_a_shelf = is_one_word and self.message.is_sold_as(self.things[0].head)
        return self.starts_over or (bool(self.things) and (is_a_shelf or not is_one_word))

    @property
    def is_several(self) -> bool:
        """With "or" between them, they are alternatives in one search."""
        between = (
            range(self.things[0].phrase.words.stop, self.things[-1].phrase.words.start)
            if self.things
            else range(0)
        )
        return len(self.things) > 1 and "or" not in self.message.text(between).split()

    def kinds(self, commands: list[Command]) -> Kinds:
        """None for several things, since each has kinds of its own."""
        if self.is_several:
            return Kinds(self.message, ())
        named = [each.value for each in commands if isinstance(each, Want) and each.slot == "category"]
        return Kinds(self.message, tuple(named or ([] if self.starts_over else self.message.dialogue.kinds)))

    def changes(self) -> Iterator[Command]:
        message = self.message
        if self.starts_over:
            pending = GoBack(to=message.value(self.things[0].name)) if len(self.things) == 1 else None
            place = place_in_history(pending, message.dialogue) if pending else None
            if pending and place is not None and not message.dialogue.history[place].listed:
                yield pending  # One of several things asked for before.
                return
            is_announced = self.is_changing or self.has("start_over", "moving_on", "give_up", "hesitation")
            yield StartOver(for_someone_else=self.has("myself", "start_over"), is_implied=not is_announced)
            # What comes before the new request, and wishes for nothing, tells why the old one was dropped.
            told = (
                c
                for c in self.clauses
                if self.things
                and c.number < self.things[0].clause.number
                and not c.has("allergy", "allergy_after")
                and not any(p.want and p.want.budget for p in c.pieces)
            )
            yield from (Aside(span=message.span(clause.words)) for clause in told)
            for clause in self.clauses:
                for piece in clause.pieces:
                    slot = SLOT_NOUNS.get(message.at(piece.words.stop)) if piece.label == "same" else None
                    slot = "brand" if piece.label == "same_maker" else slot
                    yield from (
                        Want(slot=w.slot, value=w.value, budget=w.budget)
                        for w in message.standing(slot or "")
                    )
            if len(self.things) == 1 and not self.has("start_over", "give_up"):
                yield from carried_over(message, self.things[0])
        elif self.is_changing or (message.earlier_roots and changes.may_have_changed_mind(self.clauses)):
            yield Retract()
        if (
            self.has("myself")
            and not self.starts_over
            and _FOR_ME_INSTEAD.search(message.text(message.everything))
        ):
            recipient = (*message.standing("gender"), *message.standing(AGE))
            yield from (Retract(wish_id=wish.id) for wish in recipient)

    def wishes(self) -> Iterator[Command]:
        names = self._names()
        yield from self._past_the_one()
        kinds = list(names.values()) or self.message.dialogue.kinds
        for clause in self.clauses:
            if clause.has("coeliac"):
                yield Avoid(slot="feature", value="gluten", personal=True, free_from=True)
            if clause.has("vegan") and not any(
                each.role in REFUSING for c in self.clauses for each in c.phrases
            ):
                yield Want(slot="feature", value="vegan", firm=False, hedged=True, personal=True)
            if clause.has("vegetarian"):
                yield from (Avoid(slot="feature", value=food, personal=True) for food in ("meat", "fish"))
            for phrase in clause.phrases:
                read = self._read(clause, phrase, names, kinds)
                for command in sorted(read, key=lambda each: (each.span or (0, 0))[1]):
                    lasts = isinstance(command, Want) and command.budget and self._is_for_someone()
                    yield command.model_copy(update={"personal": True}) if lasts else command

    def _past_the_one(self) -> Iterator[Command]:
        """After one model, "anything cheaper?" is about the others of its kind."""
        message, kinds = self.message, self.message.dialogue.kinds
        focus = message.dialogue.focus()
        if len(focus) == 1 and not (kinds or self.things or self.starts_over or message.dialogue.lists()):
            if self.has("cheaper", "dearer") and (kind := focus[0].product_kind):
                yield Want(slot="category", value=kind)
            return
        if len(kinds) > 1 or not self.compares_with_one or self.starts_over:
            return
        if self.things:
            said = roots(message.written)
            for wish in message.dialogue.wishes:
                is_of_the_model = wish.wanted and not (
                    wish.range or wish.personal or wish.slot in _OF_ANY_MODEL
                )
                if is_of_the_model and not roots(wish.value) <= said:
                    yield Retract(wish_id=wish.id)
        elif kinds and len(message.members(kinds[0])) == 1 and (broader := broader_kind(message, kinds[0])):
            yield Want(slot="category", value=broader, replaces=True)

    @property
    def compares_with_one(self) -> bool:
        """Whether it asks for another price than the only one on show."""
        prices = {product.price for product in self.message.dialogue.latest_list() if product.meets_all}
        return self.has("cheaper", "dearer") and len(prices) == 1

    def _is_for_someone(self) -> bool:
        """A present's budget holds for the next idea too."""
        message = self.message
        said = " ".join([message.text(message.everything), *message.dialogue.searched_texts().values()])
        people = [
            piece.want
            for c in self.clauses
            for piece in c.pieces
            if piece.want and piece.want.slot == "gender"
        ]
        has_a_recipient = any(w.personal for w in (*people, *message.standing("gender")))
        return bool(_GIFT.search(said.lower()) or (has_a_recipient and not _THE_SHOPPER.search(said.lower())))

    def _names(self) -> dict[Phrase, str]:
        said = [self.message.value(_as_said(self.message, thing.name)) for thing in self.things]
        if (
            self.relation is Relation.RENAMED
            and self.is_changing
            and len(said) == 1
            and not self.compares_with_one
        ):
            said = [with_the_old_modifiers(self.message, said[0])]
        context = (
            [*said[:1], *self.message.dialogue.kinds]
            if self.is_several or self.starts_over or self.is_changing
            else []
        )
        return {
            thing.phrase: in_context(self.message, name, context)
            for thing, name in zip(self.things, said, strict=True)
        }

    def _read(
        self, clause: Clause, phrase: Phrase, names: dict[Phrase, str], kinds: list[str]
    ) -> Iterator[Command]:
        message = self.message
        thing = next((thing for thing in self.things if thing.phrase is phrase), None)
        if phrase.role in REFUSING and not gives_up_the_thing(message, phrase):
            yield from read_refusal(message, clause, phrase)
        elif phrase.role in (PhraseRole.DROPPED, *REFUSING) or (
            phrase.role is PhraseRole.NOT_TOO and self.is_changing
        ):
            yield from read_dropped(message, phrase)
        elif phrase.role is PhraseRole.NOT_TOO:
            yield Aside(span=message.span(phrase.with_cue))
        else:
            if thing and (self.relation is not Relation.SAME or self._looks_past_the_one(thing)):
                is_firm = not (clause.has("hedge") and message.dialogue.exchanges) and (
                    message.is_a_product(thing.head)
                    or thing.is_asked_outright
                    or not message.dialogue.exchanges
                )
                span = message.span(range(min(thing.name), max(thing.name) + 1))
                yield Want(
                    slot="category",
                    value=names[phrase],
                    firm=is_firm,
                    replaces=self.relation is Relation.SAME
                    or (self.relation is Relation.RENAMED and self.is_changing),
                    span=span,
                )
            is_beside = any(each.clause is clause for each in self.things)
            yield from Wishes(clause, phrase, thing.name if thing else [], kinds, is_beside).read()

    def _looks_past_the_one(self, thing: NamedThing) -> bool:
        """After one model, or one that isn't sold, "any cheaper blenders?" is about all blenders."""
        is_shorter = all(len(thing.name) < len(kind.split()) for kind in self.message.dialogue.kinds)
        is_any = "any" in self.message.before(thing.phrase.words.start, 2).split()
        is_any = is_any and self.has("cheaper", "dearer")
        is_unsold = not any(len(self.message.members(kind)) for kind in self.message.dialogue.kinds)
        return is_shorter and (is_any or is_unsold or self.compares_with_one)

    def by_thing(self, commands: list[Command]) -> list[Command]:
        """Each thing takes the wishes from its own name up to the next one's. One person is for all.

        So is a total: none of them may cost more than that.
        """
        if not self.is_several:
            return commands
        message = self.message
        starts = [message.span(thing.phrase.words)[0] for thing in self.things]
        ends = [*starts[1:], message.span(self.things[-1].clause.words)[1]]

        slots = [each.slot for each in commands if isinstance(each, Want)]
        shared = {"gender", PRICE} if any(message.find(_FOR_THEM_ALL)) else {"gender"}

        def owner(command: Command) -> int | None:
            if not isinstance(command, Want | Avoid) or not (span := command.span):
                return None
            if command.slot in shared and slots.count(command.slot) == 1:
                return None
            return next(
                (n for n, (a, b) in enumerate(zip(starts, ends, strict=True)) if a <= span[0] < b), None
            )

        ordered = [command for command in commands if owner(command) is None]
        for number, span in enumerate(zip(starts, ends, strict=True)):
            ordered += [Thing(span=span), *(command for command in commands if owner(command) == number)]
        return ordered


def _as_said(message: Message, name: list[int]) -> list[int]:
    """A model's number stays after its name: "Ranger 2"."""
    is_a_model = not any(message.at(index).isalpha() for index in name if index > name[-1])
    return sorted(name) if is_a_model else name


def _free_the_thing(message: Message, clause: Clause) -> None:
    """In "non-leather boots" and "no red dresses", with nothing else named, the product itself is wanted."""
    for place, phrase in enumerate(clause.phrases):
        is_first = place == 0 and clause.number == 0 and not message.dialogue.kinds
        is_prefix = phrase.cue is not None and message.at(phrase.cue.words.start) == "non"
        if (
            phrase.role is PhraseRole.REFUSED
            and (is_first or is_prefix)
            and len(phrase.pieces) > 1
            and message.is_a_product(phrase.words[-1])
        ):
            clause.phrases.insert(place + 1, Phrase(phrase.pieces[1:], PhraseRole.REQUEST))
            del phrase.pieces[1:]


def _as_allowed(message: Message, command: Command) -> Command:
    """After "no wool", "wool is fine" lifts the refusal and asks for no wool."""
    if not isinstance(command, Want) or command.slot == "category" or not any(message.find(_ALLOWS)):
        return command
    refusals = (wish for wish in message.dialogue.wishes if not wish.wanted and not wish.personal)
    lifted = next(
        (wish for wish in refusals if roots(wish.value) and roots(wish.value) <= roots(command.value)), None
    )
    return Retract(wish_id=lifted.id, span=command.span) if lifted else command


def _settled(message: Message, commands: list[Command]) -> list[Command]:
    """A refusal beats a mention, and words that a command has taken wish for nothing."""
    refused = dict.fromkeys(each.value for each in commands if isinstance(each, Avoid) and each.span)
    taken = [c.span for c in commands if c.span and not isinstance(c, Want | Avoid | Retract)]

    def stands(want: Want) -> bool:
        is_taken = (
            want.span
            and not want.range
            and not (want.slot == "gender" and want.firm)
            and any(a <= want.span[0] and want.span[1] <= b for a, b in taken)
        )
        return not is_taken and (
            want.slot == "category" or not any(roots(want.value) == roots(value) for value in refused)
        )

    kept = [_as_allowed(message, each) for each in commands if not isinstance(each, Want) or stands(each)]
    if refused and any(message.find(_SO_THOSE)):
        # In "I'm allergic to down, so those are out", the list is not what is turned down.
        kept = [command for command in kept if not isinstance(command, Reject)]
    # To refuse the very thing that is asked for would leave nothing.
    nouns = [
        roots(word) for c in kept if isinstance(c, Want) and c.slot == "category" for word in c.value.split()
    ]
    kept = [c for c in kept if not (isinstance(c, Avoid) and not c.free_from and roots(c.value) in nouns)]
    heads = {word for c in kept if isinstance(c, Want) and c.slot == "category" for word in c.value.split()}
    echoes = [
        Aside(span=span)
        for value in refused
        if " " not in value
        for span in mentions(value, message.written, heads)
    ]
    return list(dict.fromkeys([*kept, *echoes]))
