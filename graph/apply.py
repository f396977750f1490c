"""What commands do to a dialogue. The regex parser, Gemini and the page's buttons all end here."""

from collections.abc import Callable, Sequence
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
from graph.mentions import mentions, merge_spans, root, roots
from tools.language.words import tokens, words
from tools.wishes import Span, Wish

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
    if draft.changed_search() or _adds_words(exchange, dialogue):
        draft.fields["page_start"] = dialogue.turn
        if any(isinstance(command, Reject) and not command.product_ids for command in commands):
            # The pages start again, so turning one would not keep these away.
            draft.reject([product.id for product in dialogue.latest_list()])
    return dialogue.model_copy(
        update={**draft.fields, "exchanges": (*draft.exchanges, exchange), "wishes": tuple(draft.wishes)}
    )


def _is_searched(command: Command) -> bool:
    return isinstance(command, Want) and command.slot != "budget"


def _adds_words(exchange: Exchange, dialogue: Dialogue) -> bool:
    new = roots(exchange.search_text())
    for earlier in reversed(dialogue.exchanges[dialogue.search_start :]):
        if not new:
            break
        new -= roots(earlier.search_text())
    return bool(new)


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
            case Want() | Avoid():
                self._wish(command)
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

    def _wish(self, command: Want | Avoid) -> None:
        wanted = isinstance(command, Want)
        value, budget = command.value, command.budget if isinstance(command, Want) else None
        if isinstance(command, Want):
            self._make_room(command)
            old = next((wish.budget for wish in self.wishes if wish.budget and wish.firm), None)
            if budget and old and command.firm and (merged := merge_budgets(old, budget)) != budget:
                value, budget = relabel(value, merged), merged
        elif any(wish.wanted and wish.turn < self.turn and _names(value, wish) for wish in self.wishes):
            self._change_mind()
            self._unsay(value)

        for wish in self.wishes:
            if (wish.slot, wish.wanted, wish.budget) == (command.slot, wanted, budget) and _same(value, wish):
                if command.firm and not wish.firm:
                    self.wishes[self.wishes.index(wish)] = wish.model_copy(update={"firm": True})
                return
        self._drop(
            lambda wish: bool(budget and wish.budget) or (wish.wanted != wanted and _same(value, wish))
        )
        self.fields["wishes_made"] = number = self._now("wishes_made") + 1
        self.wishes.append(
            Wish(
                id=f"w{number}",
                slot=command.slot,
                value=value,
                wanted=wanted,
                firm=command.firm,
                budget=budget,
                turn=self.turn,
                span=command.span,
            )
        )

    def _make_room(self, want: Want) -> None:
        def earlier(wish: Wish) -> bool:
            rival = wish.slot == want.slot and wish.wanted and wish.turn < self.turn
            return rival and not _same(want.value, wish)

        if want.replaces:
            self._change_mind()
            if want.slot != "budget":
                self._take_back(earlier)
        elif want.slot in _ONE_AT_A_TIME:
            self._drop(lambda wish: earlier(wish) and (want.firm or not wish.firm))

    def _drop(self, unwanted: Callable[[Wish], bool]) -> list[Wish]:
        dropped = [wish for wish in self.wishes if unwanted(wish)]
        self.wishes = [wish for wish in self.wishes if wish not in dropped]
        if any(wish.slot == "category" for wish in dropped):
            self.fields["like"] = None
        return dropped

    def _take_back(self, unwanted: Callable[[Wish], bool]) -> None:
        for wish in self._drop(unwanted):
            if wish.span and wish.turn < self.turn:
                self._mute(wish.turn - 1, [wish.span])
            if wish.wanted and not wish.budget:
                self._mute_everywhere(wish.value)

    def _unsay(self, value: str) -> None:
        """Takes back words, whether or not they became a wish. "V-neck" leaves the "tee" of "v-neck tee"."""
        self.wishes = [_without(value, wish) for wish in self.wishes]
        self._take_back(lambda wish: wish.turn < self.turn and _names(value, wish))
        self._mute_everywhere(value)

    def _mute_everywhere(self, value: str) -> None:
        kept = {
            words(wish.value)[-1] for wish in self.wishes if wish.slot == "category" and words(wish.value)
        }
        for index in range(self._now("search_start"), len(self.exchanges)):
            text = self.exchanges[index].search_text()
            self._mute(
                index, [span for span in mentions(value, text) if text[slice(*span)].lower() not in kept]
            )

    def _mute(self, index: int, spans: list[Span]) -> None:
        if spans:
            exchange = self.exchanges[index]
            muted = merge_spans([*exchange.muted, *spans])
            self.exchanges[index] = exchange.model_copy(update={"muted": muted})


def _same(value: str, wish: Wish) -> bool:
    return [root(word) for word in words(value)] == [root(word) for word in words(wish.value)]


def _names(value: str, wish: Wish) -> bool:
    """Whether to take back `value` is to take back `wish`."""
    named, held = roots(value), roots(wish.value)
    return _same(value, wish) or (
        bool(named and held) and not wish.budget and (named <= held or held <= named)
    )


def _without(value: str, wish: Wish) -> Wish:
    """A category less the describing words that `value` takes back."""
    said = tokens(wish.value)
    gone = {root(word) for word in words(value)}
    if wish.slot != "category" or not said or root(said[-1].word) in gone:
        return wish
    kept = [token.word for token in said if root(token.word) not in gone]
    return wish if len(kept) == len(said) else wish.model_copy(update={"value": " ".join(kept)})
