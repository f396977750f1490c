"""What commands do to a dialogue. The regex parser, Gemini and the page's buttons all end here."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from graph.budgets import merge_budgets, relabel
from graph.commands import (
    Avoid,
    Command,
    Decline,
    MoreLike,
    Reject,
    Retract,
    ShowCount,
    Sort,
    StartOver,
    Want,
)
from graph.dialogue import Dialogue, Exchange
from graph.mentions import is_same, mentions, merge_spans, names, roots, without_words
from tools.wishes import Budget, Span, Wish

MAX_WISHES = 40
"""Past this, the oldest soft wish gives way. Its words are still searched."""

# A shopper looks for one kind of thing, for one person: a later value says it more exactly.
_ONE_AT_A_TIME = ("category", "gender")


def apply(dialogue: Dialogue, message: str, commands: Sequence[Command]) -> Dialogue:
    """The dialogue after `message`, which is its last exchange and has no reply yet."""
    draft = _Draft(dialogue)
    # What is taken back goes first, so that it cannot take this message's own wishes with it.
    for command in sorted(commands, key=lambda command: not isinstance(command, StartOver | Retract)):
        draft.take(command)

    muted = merge_spans(command.span for command in commands if command.span and not _is_searched(command))
    exchange = Exchange(message=message, muted=muted)
    if draft.changed_search() or draft.adds_words(exchange):
        draft.fields["page_start"] = dialogue.turn
        if any(isinstance(command, Reject) and not command.product_ids for command in commands):
            # The pages start again, so turning one would not keep these away.
            draft.reject([product.id for product in dialogue.latest_list()])
    return dialogue.model_copy(
        update={**draft.fields, "exchanges": (*draft.exchanges, exchange), "wishes": tuple(draft.wishes)}
    )


def _is_searched(command: Command) -> bool:
    return isinstance(command, Want) and command.slot != "budget"


class _Draft:
    """The next dialogue, while the commands of one message are applied to it."""

    def __init__(self, before: Dialogue) -> None:
        self.before = before
        self.turn = before.turn + 1
        self.exchanges = list(before.exchanges)
        self.wishes = list(before.wishes)
        self.fields: dict[str, Any] = {}

    def take(self, command: Command) -> None:
        match command:
            case Want():
                self._want(command)
            case Avoid():
                self._avoid(command)
            case Retract():
                self._retract(command)
            case StartOver():
                self._start_over()
            case Decline():
                self._decline(command)
            case Reject():
                self.reject(command.product_ids)
            case MoreLike(product_id=str(product_id)):
                self.fields.update(like=product_id, sort=None)
            case Sort():
                self.fields.update(sort=command.order, like=None)
            case ShowCount():
                self.fields["page_size"] = command.count

    def reject(self, product_ids: Sequence[str]) -> None:
        self.fields["rejected"] = tuple(dict.fromkeys((*self._now("rejected"), *product_ids)))
        if self._now("like") in product_ids:
            self.fields["like"] = None

    def changed_search(self) -> bool:
        steered = any(self._now(name) != getattr(self.before, name) for name in ("sort", "like", "page_size"))
        return steered or "last_override" in self.fields or tuple(self.wishes) != self.before.wishes

    def adds_words(self, exchange: Exchange) -> bool:
        new = roots(exchange.search_text())
        return bool(new and new - self.searched_before)

    @cached_property
    def searched_before(self) -> set[str]:
        exchanges = self.before.exchanges[self._now("search_start") :]
        return roots(" ".join(exchange.search_text() for exchange in exchanges))

    def _now(self, name: str) -> Any:
        return self.fields.get(name, getattr(self.before, name))

    def _change_mind(self) -> None:
        self.fields["last_override"] = self.before.turn

    def _start_over(self) -> None:
        self._change_mind()
        self.wishes.clear()
        self.fields.update(
            search_start=self.before.turn, declined=(), rejected=(), like=None, sort=None, page_size=None
        )

    def _decline(self, command: Decline) -> None:
        question = self.before.open_question()
        attribute = command.attribute or (question.attribute if question else None)
        if attribute and attribute not in self._now("declined"):
            self.fields["declined"] = (*self._now("declined"), attribute)

    def _retract(self, command: Retract) -> None:
        self._change_mind()
        if command.wish_id:
            self._take_back(lambda wish: wish.id == command.wish_id)
        elif command.value:
            self._unsay(command.value)
        elif command.slot:
            self._take_back(lambda wish: wish.slot == command.slot)
            if command.slot == "budget" and self._now("sort") in ("price_low", "price_high"):
                self.fields["sort"] = None

    def _want(self, want: Want) -> None:
        def is_rival(wish: Wish) -> bool:
            earlier = wish.slot == want.slot and wish.wanted and wish.turn < self.turn
            return earlier and not is_same(want.value, wish.value)

        if want.replaces:
            self._change_mind()
        if want.budget:
            want = self._with_standing_budget(want, want.budget)
            stated = (want.budget, want.value)
            self._drop(lambda wish: wish.slot == "budget" and (wish.budget, wish.value) != stated)
        elif want.replaces:
            self._take_back(is_rival)
        elif want.slot in _ONE_AT_A_TIME:
            self._drop(lambda wish: is_rival(wish) and (want.firm or not wish.firm))
        self._add(want)

    def _with_standing_budget(self, want: Want, budget: Budget) -> Want:
        old = next((wish.budget for wish in self.wishes if wish.budget and wish.firm), None)
        if old is None or not want.firm or (merged := merge_budgets(old, budget)) == budget:
            return want
        return want.model_copy(update={"value": relabel(want.value, merged), "budget": merged})

    def _avoid(self, avoid: Avoid) -> None:
        named = roots(avoid.value)
        if named and named <= self.searched_before:
            self._change_mind()
            # "No thick fleece" does not take back the wish for fleece.
            self._unsay(avoid.value, spare=lambda wish: not wish.wanted or roots(wish.value) < named)
        self._add(avoid)

    def _add(self, command: Want | Avoid) -> None:
        wanted = isinstance(command, Want)
        self._drop(lambda wish: wish.wanted != wanted and _contradicts(command, wish))
        for place, wish in enumerate(self.wishes):
            if (wish.slot, wish.wanted) == (command.slot, wanted) and is_same(command.value, wish.value):
                self.wishes[place] = wish.model_copy(update={"firm": wish.firm or command.firm})
                return
        self.fields["wishes_made"] = number = self._now("wishes_made") + 1
        said = command.model_dump(include={"slot", "value", "firm", "budget", "span"})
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
                self._mute(wish.turn - 1, [wish.span])
            if wish.wanted and not wish.budget:
                self._mute_everywhere(wish.value)

    def _unsay(self, value: str, spare: Callable[[Wish], bool] = lambda _: False) -> None:
        """Takes back words, whether or not they became a wish. "V-neck" leaves the "tee" of "v-neck tee"."""
        self.wishes = [without_words(value, wish) for wish in self.wishes]
        self._take_back(lambda wish: wish.turn < self.turn and names(value, wish) and not spare(wish))
        self._mute_everywhere(value)

    def _mute_everywhere(self, value: str) -> None:
        heads = {wish.value.rpartition(" ")[2] for wish in self.wishes if wish.slot == "category"}
        for index in range(self._now("search_start"), len(self.exchanges)):
            self._mute(index, mentions(value, self.exchanges[index].search_text(), unless=heads))

    def _mute(self, index: int, spans: list[Span]) -> None:
        if spans:
            exchange = self.exchanges[index]
            muted = merge_spans([*exchange.muted, *spans])
            self.exchanges[index] = exchange.model_copy(update={"muted": muted})


def _contradicts(command: Want | Avoid, wish: Wish) -> bool:
    """Shorts are not the opposite of "nothing short"."""
    return names(command.value, wish) if wish.slot == "category" else is_same(command.value, wish.value)
