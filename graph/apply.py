"""What commands do to a dialogue. The regex parser, Gemini and the page's buttons all end here."""

from collections.abc import Callable, Sequence
from typing import Any

from graph.budgets import merge_budgets, relabel
from graph.commands import (
    Aside,
    Avoid,
    Command,
    Decline,
    GoBack,
    MoreLike,
    Reject,
    Retract,
    ShowCount,
    Sort,
    StartOver,
    Thing,
    Want,
)
from graph.dialogue import Dialogue, Exchange, SearchState
from graph.history import place_in_history
from graph.mentions import is_same, mentions, merge_spans, names, roots, without_words
from tools.attributes.shop_schema import IN_STOCK, ON_SALE, PRICE, RATING, REVIEWS
from tools.wishes import Amount, Constraint, Range, Wish

MAX_WISHES = 40
"""Past this, the oldest soft wish gives way. Its words are still searched."""
MOST_THINGS = 5

# A shopper looks for one kind of thing, for one person: a later value says it more exactly.
_ONE_AT_A_TIME = ("category", "gender")
_NEVER_WORDS = (PRICE, RATING, REVIEWS, ON_SALE, IN_STOCK)
_MOST_TURNS_SEARCHED = 24


def apply(dialogue: Dialogue, message: str, commands: Sequence[Command]) -> Dialogue:
    """The dialogue after `message`, which is its last exchange and has no reply yet."""
    muted = merge_spans(command.span for command in commands if command.span and not _is_searched(command))
    exchange = Exchange(message=message, muted=muted)
    shared, *things = _by_thing(commands)
    if not things and (groups := _groups_narrowed_by(commands, dialogue)):
        return _applied_to_each(dialogue, exchange, shared, groups)
    after = _applied(dialogue, exchange, [*shared, *(things[0] if things else ())], things[1:])
    waiting = []
    for thing in things[1:MOST_THINGS]:
        numbered = dialogue.model_copy(update={"wishes_made": after.wishes_made})
        other = _applied(
            numbered, exchange, [*shared, *thing], [each for each in things if each is not thing]
        )
        after = after.model_copy(update={"wishes_made": other.wishes_made})
        waiting.append(other.search)
    return after.model_copy(update={"waiting": tuple(waiting)})


def _groups_narrowed_by(commands: Sequence[Command], dialogue: Dialogue) -> list[SearchState]:
    """After "a pump and a lock", a wish that names neither is for both."""
    replies = dialogue.replies()
    groups = replies[-1].groups if replies else None
    acting = [each for each in commands if not isinstance(each, Aside)]
    only_narrows = all(isinstance(each, Want | Avoid) and each.slot != "category" for each in acting)
    return list(reversed(dialogue.history[-len(groups) :])) if groups and acting and only_narrows else []


def _applied_to_each(
    dialogue: Dialogue, exchange: Exchange, commands: list[Command], searches: list[SearchState]
) -> Dialogue:
    applied: list[Dialogue] = []
    for search in searches:
        numbered = dialogue.model_copy(update={"wishes_made": (applied or [dialogue])[-1].wishes_made})
        applied.append(_applied(numbered.searching(search), exchange, commands, []))
    waiting = tuple(each.search for each in applied[1:])
    return applied[0].model_copy(update={"wishes_made": applied[-1].wishes_made, "waiting": waiting})


def _by_thing(commands: Sequence[Command]) -> list[list[Command]]:
    """The commands that hold for everything, and then those of each thing."""
    groups: list[list[Command]] = [[]]
    for command in commands:
        if isinstance(command, Thing):
            groups.append([])
        groups[-1].append(command)
    return groups


def _applied(
    dialogue: Dialogue, exchange: Exchange, commands: list[Command], other_things: list[list[Command]]
) -> Dialogue:
    draft = _Draft(dialogue)
    # What is taken back goes first, so that it cannot take this message's own wishes with it.
    for command in sorted(
        commands, key=lambda each: (not isinstance(each, GoBack | StartOver), not isinstance(each, Retract))
    ):
        draft.take(command)
    draft.unsaid += [(draft.turn, thing[0].span) for thing in other_things if thing[0].span]
    changed = draft.changed_search() or draft.adds_words(exchange)
    if changed or draft.went_back:
        draft.fields["page_start"] = dialogue.turn
    if changed:
        draft.fields["listed"] = ()
        if any(isinstance(command, Reject) and not command.product_ids for command in commands):
            # The pages start again, so turning one would not keep these away.
            draft.reject([product.id for product in dialogue.latest_list()])
    turns = (*draft.now("turns"), draft.turn)
    turns = turns[:1] + turns[1:][-_MOST_TURNS_SEARCHED:]
    searched = {"turns": turns, "unsaid": tuple(each for each in draft.unsaid if each[0] in turns)}
    exchanges = (*dialogue.exchanges, exchange)
    return draft.before.model_copy(
        update=draft.fields | searched | {"exchanges": exchanges, "wishes": tuple(draft.wishes)}
    )


def _is_searched(command: Command) -> bool:
    return isinstance(command, Thing) or (isinstance(command, Want) and command.slot not in _NEVER_WORDS)


class _Draft:
    """The next dialogue, while the commands of one message are applied to it."""

    def __init__(self, before: Dialogue) -> None:
        self.before = before
        self.turn = before.turn + 1
        self.wishes = list(before.wishes)
        self.unsaid = list(before.unsaid)
        self.fields: dict[str, Any] = {}
        self.went_back = False

    def take(self, command: Command) -> None:
        match command:
            case Want():
                self._want(command)
            case Avoid():
                self._avoid(command)
            case Retract():
                self._retract(command)
            case StartOver():
                self._start_over(command)
            case GoBack():
                self._go_back(command)
            case Decline():
                self._decline(command)
            case _:
                self._steer(command)

    def _steer(self, command: Command) -> None:
        match command:
            case Reject():
                self.reject(command.product_ids)
            case MoreLike(product_id=str(product_id)):
                self.fields.update(like=product_id, sort=None)
            case Sort():
                self.fields.update(sort=command.order, sort_by=command.by, like=None)
            case ShowCount():
                self.fields["page_size"] = command.count

    def reject(self, product_ids: Sequence[str]) -> None:
        if product_ids and {product.id for product in self.before.latest_list()} - set(product_ids):
            self.fields["page_start"] = self.before.turn  # The rest of the page stays.
        self.fields["rejected"] = tuple(dict.fromkeys((*self.now("rejected"), *product_ids)))
        if self.now("like") in product_ids:
            self.fields["like"] = None

    def changed_search(self) -> bool:
        steered = any(
            self.now(name) != getattr(self.before, name) for name in ("sort", "sort_by", "like", "page_size")
        )
        return steered or "last_override" in self.fields or tuple(self.wishes) != self.before.wishes

    def adds_words(self, exchange: Exchange) -> bool:
        new = roots(exchange.search_text())
        return bool(new and new - self.searched_before())

    def searched_before(self) -> set[str]:
        return roots(" ".join(self._texts().values()))

    def _texts(self) -> dict[int, str]:
        return self.before.searched_texts(
            SearchState.model_construct(turns=self.now("turns"), unsaid=tuple(self.unsaid))
        )

    def now(self, name: str) -> Any:
        return self.fields.get(name, getattr(self.before, name))

    def _change_mind(self) -> None:
        self.fields["last_override"] = self.before.turn

    def _start_over(self, command: StartOver) -> None:
        self._change_mind()
        lasting = (wish for wish in self.wishes if wish.personal or (wish.slot == "gender" and wish.wanted))
        self.wishes = [
            wish.model_copy(update={"personal": True, "span": None})
            for wish in lasting
            if not (command.for_someone_else and wish.wanted)
        ]
        fresh = SearchState(search_start=self.before.turn, last_override=self.before.turn)
        self.fields.update(fresh)

    def _go_back(self, command: GoBack) -> None:
        place = place_in_history(command, self.before)
        if place is None:
            return
        earlier = self.before.history[place]
        # An allergy mentioned since holds for the earlier search too, unless it is what is being undone.
        allergies = [w for w in self.wishes if w.personal and not w.wanted and w not in earlier.wishes]
        wishes = (*earlier.wishes, *([] if command.undoes else allergies))
        history = self.before.history[:place] if not command.to else self.before.history
        self.before = self.before.searching(earlier).model_copy(
            update={"wishes": wishes, "history": history, "last_override": self.before.turn}
        )
        self.wishes, self.unsaid, self.went_back = list(wishes), list(earlier.unsaid), True

    def _decline(self, command: Decline) -> None:
        question = self.before.open_question()
        attribute = command.attribute or (question and (question.name or question.attribute))
        if attribute and attribute not in self.now("declined"):
            self.fields["declined"] = (*self.now("declined"), attribute)

    def _retract(self, command: Retract) -> None:
        self._change_mind()
        if command.wish_id:
            self._take_back(lambda wish: wish.id == command.wish_id)
        elif command.value:
            self._unsay(command.value)
        elif command.slot:
            self._take_back(lambda wish: wish.slot == command.slot)
            if command.slot == "budget" and self.now("sort") in ("price_low", "price_high"):
                self.fields["sort"] = None

    def _want(self, want: Want) -> None:
        def is_rival(wish: Wish) -> bool:
            earlier = wish.slot == want.slot and wish.wanted and wish.turn < self.turn
            labels = {_part_measured(each.amount) for each in (want, wish) if each.amount}
            is_of_another_part = len(labels) > 1 and want.amount and _part_measured(want.amount)
            return earlier and not is_same(want.value, wish.value) and not is_of_another_part

        if want.replaces:
            self._change_mind()
        if want.budget:
            want = self._with_standing_budget(want, want.budget)
            want = want.model_copy(
                update={"personal": want.personal or any(w.budget and w.personal for w in self.wishes)}
            )
            stated = (want.budget, want.value)
            self._drop(lambda wish: wish.slot == "budget" and (wish.budget, wish.value) != stated)
        elif want.replaces or (want.amount and want.firm):
            self._take_back(is_rival)
        elif want.slot in _ONE_AT_A_TIME:
            self._drop(lambda wish: is_rival(wish) and (want.firm or not wish.firm))
        self._add(want)

    def _with_standing_budget(self, want: Want, budget: Range) -> Want:
        old = next((wish.budget for wish in self.wishes if wish.budget and wish.firm), None)
        is_relative = want.value.startswith(("cheaper", "more expensive"))
        if old is None or not want.firm or is_relative or (merged := merge_budgets(old, budget)) == budget:
            return want
        return want.model_copy(update={"value": relabel(want.value, merged), "budget": merged})

    def _avoid(self, avoid: Avoid) -> None:
        named = roots(avoid.value)
        if named and named <= self.searched_before():
            self._change_mind()
            # "No thick fleece" does not take back the wish for fleece.
            self._unsay(avoid.value, spare=lambda wish: not wish.wanted or roots(wish.value) < named)
        self._add(avoid)

    def _add(self, command: Want | Avoid) -> None:
        wanted = isinstance(command, Want)
        self._drop(lambda wish: wish.wanted != wanted and _contradicts(command, wish))
        for place, wish in enumerate(self.wishes):
            if (wish.slot, wish.wanted) == (command.slot, wanted) and is_same(command.value, wish.value):
                # "A child seat" says more than "I have a child" does.
                is_personal = wish.personal and (command.personal or wish.slot != "gender")
                firm = wish.firm or command.firm
                is_confirmed = wish.origin == "inferred" and command.origin != "inferred"
                origin = "reworded" if is_confirmed else wish.origin
                self.wishes[place] = wish.model_copy(
                    update={"firm": firm, "personal": is_personal, "origin": origin}
                )
                return
        self.fields["wishes_made"] = number = self.now("wishes_made") + 1
        said = {name: getattr(command, name) for name in (*Constraint.model_fields, "span")}
        self.wishes.append(Wish(id=f"w{number}", wanted=wanted, turn=self.turn, **said))
        if len(self.wishes) > MAX_WISHES:
            self.wishes.remove(min(self.wishes, key=lambda wish: (wish.slot == "category", wish.firm)))

    def _drop(self, unwanted: Callable[[Wish], bool]) -> list[Wish]:
        dropped = [wish for wish in self.wishes if unwanted(wish)]
        for wish in dropped:
            self.wishes.remove(wish)
            if wish.slot == "category":
                self.fields["like"] = None
        return dropped

    def _take_back(self, unwanted: Callable[[Wish], bool]) -> None:
        for wish in self._drop(unwanted):
            if wish.span and wish.turn < self.turn:
                self.unsaid.append((wish.turn, wish.span))
            if wish.wanted and not wish.budget:
                self._mute_everywhere(wish.value)

    def _unsay(self, value: str, spare: Callable[[Wish], bool] = lambda _: False) -> None:
        """Takes back words, whether or not they became a wish. "V-neck" leaves the "tee" of "v-neck tee"."""
        self.wishes = [without_words(value, wish) for wish in self.wishes]
        self._take_back(lambda wish: wish.turn < self.turn and names(value, wish) and not spare(wish))
        self._mute_everywhere(value)

    def _mute_everywhere(self, value: str) -> None:
        heads = {wish.value.rpartition(" ")[2] for wish in self.wishes if wish.slot == "category"}
        for turn, text in self._texts().items():
            self.unsaid += [(turn, span) for span in mentions(value, text, unless=heads)]


def _part_measured(amount: Amount) -> tuple[str, ...]:
    return tuple(label for label in amount.labels if label != "size")


def _contradicts(command: Want | Avoid, wish: Wish) -> bool:
    """Shorts are not the opposite of "nothing short"."""
    return names(command.value, wish) if wish.slot == "category" else is_same(command.value, wish.value)
