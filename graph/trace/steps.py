"""Turning a turn's record into its trace, with one account for each node."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from graph.trace import searching, understanding
from graph.trace.model import NodeTrace, Section, TurnTrace
from graph.trace.moment import Moment
from graph.trace.target import standing
from graph.turn import TurnRecord
from tools.catalog.catalog import Catalog

Show = Callable[[Moment], Iterable[Section]]


class Account(NamedTuple):
    summary: str
    received: list[Section]
    produced: list[Section]


def trace_of(record: TurnRecord, catalog: Catalog, target_id: str | None = None) -> TurnTrace:
    # The index may have been rebuilt since, and product numbers hold only within one.
    catalog = record.state["search"].catalog if "search" in record.state else catalog
    target = None if target_id is None else catalog.number_of(target_id)
    message, label = record.state["message"], record.state.get("label", "")
    before = Moment(
        {"message": message, "label": label, "dialogue": record.before}, record.state, catalog, target
    )
    nodes = []
    for step in record.steps:
        after = replace(before, state=before.state | step.update)
        account = ACCOUNTS[step.node](before, after)._asdict()
        nodes.append(
            NodeTrace(node=step.node, milliseconds=step.seconds * 1000, target=standing(after), **account)
        )
        before = after
    reply = record.state["reply"]
    return TurnTrace(
        turn=reply.turn,
        message=message + label,
        reply=f"{reply.message} {reply.question.text}" if reply.question else reply.message,
        nodes=tuple(nodes),
        target=None if target is None else before.name(target),
    )


def _shown(moment: Moment, *shows: Show) -> list[Section]:
    return [section for show in shows for section in show(moment)]


def _read(before: Moment, after: Moment) -> Account:
    reading, earlier = after.state["reading"], before.state.get("reading")
    calls = reading.calls[len(earlier.calls) if earlier else 0 :]
    return Account(
        f"Intent: {reading.intent}. {reading.reason}",
        _shown(before, understanding.message, understanding.dialogue),
        [*understanding.model_calls(calls), *understanding.reading(after)],
    )


def _update_dialogue(before: Moment, after: Moment) -> Account:
    old, new = ({wish.id for wish in moment.state["dialogue"].wishes} for moment in (before, after))
    return Account(
        f"Wishes: {len(new - old)} added, {len(old - new)} dropped, {len(new)} standing.",
        _shown(before, understanding.reading, understanding.dialogue),
        _shown(after, understanding.applied_commands, understanding.dialogue),
    )


def _answer(before: Moment, after: Moment) -> Account:
    return Account(
        "Answered without searching.",
        _shown(before, understanding.reading),
        _shown(after, understanding.answer),
    )


def _retrieve(before: Moment, after: Moment) -> Account:
    route = vars(after.state["search"]).get("route")
    return Account(
        f"{_candidates(after)} of {after.catalog.size:,} products." + (f" Route: {route}." if route else ""),
        _shown(before, understanding.message, understanding.dialogue),
        _shown(after, searching.search, searching.candidates),
    )


def _invert(before: Moment, after: Moment) -> Account:
    exact, owners, rest = searching.tier_sizes(after)
    return Account(
        f"{_candidates(after)}. Tier 1 (would have said exactly this): {exact:,}. "
        f"Tier 2 (owns a quoted value): {owners:,}. Tier 3 (the rest): {rest:,}.",
        _shown(before, understanding.message, searching.candidates),
        _shown(after, searching.evidence),
    )


def _match(before: Moment, after: Moment) -> Account:
    added = list(searching.evidence(after, before.state["evidence"]))
    return Account(
        f"{_candidates(after)}. "
        + ("Measured against what was said." if added else "It had nothing to add."),
        _shown(before, searching.search, understanding.dialogue),
        added,
    )


def _rerank(before: Moment, after: Moment) -> Account:
    return Account(
        f"{_candidates(after)}, ranked by evidence and prior. Weights: {after.state['search'].voice}.",
        _shown(before, searching.candidates, searching.evidence),
        _shown(after, searching.belief),
    )


def _select(before: Moment, after: Moment) -> Account:
    selection = after.state["selection"]
    return Account(
        f"Outcome: {selection.outcome}. {selection.total:,} fit; {len(selection.numbers):,} may be shown.",
        _shown(before, searching.belief, understanding.dialogue),
        _shown(after, searching.selection),
    )


def _plan(before: Moment, after: Moment) -> Account:
    plan = after.state["plan"]
    question = f"ask for {plan.attribute}" if plan.attribute else "ask nothing"
    return Account(
        f"Show up to {plan.length} and {question}. {plan.reason}",
        _shown(before, searching.selection),
        _shown(after, searching.plan),
    )


def _next_thing(before: Moment, after: Moment) -> Account:
    return Account(
        f"On to the next thing asked for: {', '.join(after.state['dialogue'].kinds)}.",
        _shown(before, searching.selection),
        _shown(after, understanding.dialogue),
    )


def _reply(before: Moment, after: Moment) -> Account:
    reply = after.state["reply"]
    sources = (understanding.answer,) if "answer" in before.state else (searching.selection, searching.plan)
    return Account(
        f"Kind: {reply.kind}. Tokens: {reply.usage.prompt_tokens} + {reply.usage.completion_tokens}.",
        _shown(before, *sources),
        _shown(after, understanding.reply),
    )


def _candidates(moment: Moment) -> str:
    return f"Candidates: {len(moment.state['candidates'].numbers):,}"


ACCOUNTS: dict[str, Callable[[Moment, Moment], Account]] = {
    "classify_intent": _read,
    "extract_slots": _read,
    "update_dialogue": _update_dialogue,
    "answer": _answer,
    "retrieve": _retrieve,
    "invert": _invert,
    "match": _match,
    "rerank_popularity": _rerank,
    "select": _select,
    "plan": _plan,
    "next_thing": _next_thing,
    "reply": _reply,
}
