"""What one conversation adds to the report."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from agent.insights.masking import PrivateWords, masked
from graph.dialogue import Dialogue
from graph.reply import Gap, Reply, ShownProduct, Understood

Subject = Literal["asked_for", "conditions"] | Gap
_LONGEST_TEXT = 200


class Mention(NamedTuple):
    subject: Subject
    text: str
    product_id: str | None = None
    product_title: str | None = None


def mentions_in(dialogue: Dialogue) -> Iterator[Mention]:
    private = PrivateWords(exchange.message for exchange in dialogue.exchanges)
    for exchange in dialogue.exchanges:
        if reply := exchange.reply:
            wishes = [
                wish for wish in reply.understood if not (wish.inferred or private.appear_in(wish.value))
            ]
            for wish in wishes:
                yield Mention("asked_for" if _is_a_kind(wish) else "conditions", _short(_label(wish)))
            yield from _gaps_in(reply, _short(exchange.message), wishes, private)


def gap_of(reply: Reply) -> Gap | None:
    """Inferred where the reply has none: replies in groups, and those stored by release 0.1."""
    if reply.gap:
        return reply.gap
    if reply.kind != "no_match" and all(group.total for group in reply.groups):
        return None
    has_filters = any(wish.filters and not _is_a_kind(wish) for wish in reply.understood)
    return "none_fit" if has_filters else "not_sold"


def display_name(product: ShownProduct) -> str:
    """With its kind, since a title may be only a name."""
    kind = product.product_kind
    return (
        f"{product.title} · {kind}" if kind and kind.lower() not in product.title.lower() else product.title
    )


def _gaps_in(
    reply: Reply, message: str, wishes: list[Understood], private: PrivateWords
) -> Iterator[Mention]:
    gap = gap_of(reply)
    if gap is None:
        return
    if reply.groups:
        missing = (group.name for group in reply.groups if not group.total)
        yield from (Mention(gap, message if private.appear_in(name) else _short(name)) for name in missing)
    elif reply.kind in ("results", "no_match") and gap not in ("not_understood", "unanswered"):
        kinds = " or ".join(wish.value for wish in wishes if _is_a_kind(wish))
        limits = [_label(wish) for wish in wishes if wish.filters and not _is_a_kind(wish)]
        wanted = ", ".join([kinds] if gap == "not_sold" else [kinds, *limits])
        is_whole = kinds and not any(private.appear_in(wish.value) for wish in reply.understood)
        yield Mention(gap, _short(wanted) if is_whole else message)
    elif len(reply.products) == 1:
        yield Mention(gap, message, reply.products[0].id, display_name(reply.products[0]))
    else:
        yield Mention(gap, message)


def _is_a_kind(wish: Understood) -> bool:
    return wish.slot == "category" and wish.wanted


def _label(wish: Understood) -> str:
    value = f"size {wish.value}" if wish.slot == "size" else wish.value
    return value if wish.wanted else f"not {value}"


def _short(text: str) -> str:
    """Masked first, since half an address would no longer be recognised as one."""
    line = " ".join(masked(text).encode(errors="replace").decode().split())
    return line if len(line) <= _LONGEST_TEXT else f"{line[: _LONGEST_TEXT - 1]}…"
