"""Turning a turn's record into its trace, with one account for each node."""

import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple, cast

from graph.state import TurnState
from graph.trace import searching, understanding
from graph.trace.lookup import MOST_EXPLAINED, products_named
from graph.trace.model import NodeTrace, Section, TurnTrace
from graph.trace.moment import Moment, product_name, standing
from graph.trace.why import Explainer
from graph.turn import Step, TurnRecord
from tools.arrays import without
from tools.catalog.catalog import Catalog

SectionsOf = Callable[[Moment], Iterable[Section]]
_OF_ONE_SEARCH = ("evidence", "belief", "selection", "plan")
_FRAMES_SHOWN = 3


class Account(NamedTuple):
    summary: str
    received: list[Section]
    produced: list[Section]


def trace_of(
    record: TurnRecord, catalog: Catalog, target_id: str | None = None, asked_about: Sequence[str] = ()
) -> TurnTrace:
    """`asked_about` are names or ids of products to show beside the top ones."""
    # The index may have been rebuilt since, and product numbers hold only within one.
    catalog = record.state["search"].catalog if "search" in record.state else catalog
    target = None if target_id is None else catalog.number_of(target_id)
    named = tuple(number for name in asked_about for number in products_named(catalog, name)[:MOST_EXPLAINED])
    states, nodes = _states(record), []
    for place, step in enumerate(record.steps):
        ahead = zip(record.steps[place:], states[place + 1 :], strict=True)
        final = next((state for later, state in ahead if later.node == "plan"), record.state)
        before, after = (Moment(state, final, catalog, target, named) for state in states[place : place + 2])
        nodes.append(
            NodeTrace(
                node=step.node,
                milliseconds=step.seconds * 1000,
                failures=tuple(_failures_in(step, record)),
                target=standing(after),
                **ACCOUNTS[step.node](before, after)._asdict(),
            )
        )
    reply, ended = record.state["reply"], zip(record.steps, states[1:], strict=True)
    return TurnTrace(
        turn=reply.turn,
        message=record.state["message"] + record.state.get("label", ""),
        reply=f"{reply.message} {reply.question.text}" if reply.question else reply.message,
        nodes=tuple(nodes),
        target=None if target is None else product_name(catalog, target),
        target_id=target_id,
        catalog=catalog,
        explainers=tuple(Explainer(state, record.state) for step, state in ended if step.node == "plan"),
    )


def _states(record: TurnRecord) -> list[TurnState]:
    """Before the first step, and after each."""
    message, label = record.state["message"], record.state.get("label", "")
    states: list[TurnState] = [{"message": message, "label": label, "dialogue": record.before}]
    for step in record.steps:
        state = states[-1]
        if step.node == "retrieve":  # What was worked out for an earlier thing is not about these candidates.
            state = cast(TurnState, {key: value for key, value in state.items() if key not in _OF_ONE_SEARCH})
        states.append(state | step.update)
    return states


def _failures_in(step: Step, record: TurnRecord) -> Iterator[Section]:
    """What failed in the node without ending the turn."""
    for source, error in step.update.get("errors", {}).items():
        lines = traceback.format_exception(error, limit=-_FRAMES_SHOWN, chain=False)
        yield Section(
            title=f"{source} failed with {type(error).__name__}, and the turn went on without it",
            text="".join(lines).rstrip(),
        )
    if reason := _why_without_the_model(step, record):
        yield Section(title="Gemini gave no usable answer, and the turn went on without it", text=reason)


def _why_without_the_model(step: Step, record: TurnRecord) -> str | None:
    """A call that failed and succeeded on a retry is not reported here, only beside its raw answer."""
    reading, listings = step.update.get("reading"), step.update.get("listings")
    if reading and reading.router == "regex" and record.is_gemini_on and record.state["message"].strip():
        return reading.reason
    if listings and (not listings.calls or listings.calls[-1].failure):
        return listings.reason
    return None


def _sections(moment: Moment, *makers: SectionsOf) -> list[Section]:
    return [section for make in makers for section in make(moment)]


def _read(node: str, before: Moment, after: Moment) -> Account:
    reading, earlier = after.state["reading"], before.state.get("reading")
    rulings = [ruling for ruling in reading.rulings if not earlier or ruling not in earlier.rulings]
    # Both prompts go out at once. Each is shown at its own node, unless a fallback ends the reading here.
    calls = [call for call in reading.calls if call.node == node or reading.router == "regex"]
    return Account(
        f"Intent: {reading.intent}. {reading.reason}{understanding.tally(rulings)}",
        _sections(before, understanding.message, understanding.dialogue),
        [
            *understanding.rulings(rulings),
            *understanding.reading(after),
            *understanding.model_calls(calls),
        ],
    )


def _update_dialogue(before: Moment, after: Moment) -> Account:
    old, new = ({wish.id for wish in moment.state["dialogue"].wishes} for moment in (before, after))
    return Account(
        f"Wishes: {len(new - old)} added, {len(old - new)} dropped, {len(new)} standing.",
        _sections(before, understanding.reading, understanding.dialogue),
        _sections(after, understanding.applied_commands, understanding.dialogue),
    )


def _answer(before: Moment, after: Moment) -> Account:
    return Account(
        "Answered without searching.",
        _sections(before, understanding.reading),
        _sections(after, understanding.answer),
    )


def _retrieve(before: Moment, after: Moment) -> Account:
    route = vars(after.state["search"]).get("route")
    return Account(
        f"{_candidates(after)} of {after.catalog.size:,} products." + (f" Route: {route}." if route else ""),
        _sections(before, understanding.message, understanding.dialogue),
        _sections(after, searching.search, searching.candidates),
    )


def _invert(before: Moment, after: Moment) -> Account:
    exact, owners, rest = searching.tier_sizes(after)
    return Account(
        f"{_candidates(after)}. Tier 1 (would have said exactly this): {exact:,}. "
        f"Tier 2 (owns a quoted value): {owners:,}. Tier 3 (the rest): {rest:,}.",
        _sections(before, understanding.message, searching.candidates),
        _sections(after, searching.evidence),
    )


def _match(before: Moment, after: Moment) -> Account:
    added = list(searching.evidence(after, before.state["evidence"]))
    return Account(
        f"{_candidates(after)}. "
        + ("Measured against what was said." if added else "It had nothing to add."),
        _sections(before, searching.search, understanding.dialogue),
        added,
    )


def _rerank(before: Moment, after: Moment) -> Account:
    return Account(
        f"{_candidates(after)}, ranked by evidence and prior. Weights: {after.state['search'].voice}.",
        _sections(before, searching.candidates, searching.evidence),
        _sections(after, searching.belief),
    )


def _select(before: Moment, after: Moment) -> Account:
    selection = after.state["selection"]
    alternatives = len(without(selection.numbers, selection.fitting))
    return Account(
        f"Outcome: {selection.outcome}. Matches: {selection.total:,}. Alternatives: {alternatives:,}.",
        _sections(before, understanding.dialogue),
        _sections(after, searching.counts, searching.rules, searching.selection),
    )


def _plan(before: Moment, after: Moment) -> Account:
    plan = after.state["plan"]
    question = f"ask for {plan.attribute}" if plan.attribute else "ask nothing"
    return Account(
        f"Show up to {plan.length} and {question}. {plan.reason}",
        _sections(before, searching.selection),
        _sections(after, searching.plan),
    )


def _next_thing(before: Moment, after: Moment) -> Account:
    return Account(
        f"On to the next thing asked for: {', '.join(after.state['dialogue'].kinds)}.",
        _sections(before, searching.selection),
        _sections(after, understanding.dialogue),
    )


def _reply(before: Moment, after: Moment) -> Account:
    reply = after.state["reply"]
    sources = (understanding.answer,) if "answer" in before.state else (searching.selection, searching.plan)
    return Account(
        f"Kind: {reply.kind}. Tokens: {reply.usage.prompt_tokens} + {reply.usage.completion_tokens}.",
        _sections(before, *sources),
        _sections(after, understanding.reply),
    )


def _read_listings(before: Moment, after: Moment) -> Account:
    listings, reply = after.state["listings"], (understanding.wording, understanding.reply)
    received, sent = _sections(before, *reply), _sections(after, *reply)
    return Account(
        listings.reason + understanding.tally(listings.rulings),
        received,
        [
            *understanding.rulings(listings.rulings),
            *(section for section in sent if section not in received),
            *understanding.model_calls(listings.calls),
        ],
    )


def _candidates(moment: Moment) -> str:
    return f"Candidates: {len(moment.state['candidates'].numbers):,}"


ACCOUNTS: dict[str, Callable[[Moment, Moment], Account]] = {
    "classify_intent": partial(_read, "classify_intent"),
    "extract_slots": partial(_read, "extract_slots"),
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
    "read_listings": _read_listings,
}
