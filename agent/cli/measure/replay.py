"""`shopclerk replay`: a saved conversation, or benchmark sessions, turn by turn."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer
from rich.rule import Rule
from rich.text import Text

from agent import Agent
from agent.cli.common import (
    CatalogOption,
    ShopOption,
    check_outputs,
    load_settings,
    one_line,
    open_clerk,
    out,
    progress_bar,
)
from agent.cli.measure.evaluate import DRAWN_SESSIONS
from agent.cli.replies import render_shopper
from agent.cli.rerun import rerun
from agent.cli.tracing import TraceHtmlOption, TraceOption, Tracer, WhyOption, tracing
from agent.recording import load_recording
from graph.trace import trace_of
from graph.turn import TurnRecord
from tools.catalog.catalog import Catalog
from tools.catalog.demo import DEMO_CATALOG
from tools.errors import UserError

if TYPE_CHECKING:
    from evaluator.runner import SessionResult, Turn
    from evaluator.sessions import Session


def replay(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="A conversation saved with --save.", show_default=False),
    ] = None,
    catalog: CatalogOption = None,
    shop: ShopOption = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Do not use FILE's recorded Gemini answers.")
    ] = False,
    dataset: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Sessions to play. Default: those that eval draws.")
    ] = None,
    session: Annotated[
        str | None, typer.Option(metavar="ID", help="The sample id to play. Default: the first.")
    ] = None,
    misses: Annotated[bool, typer.Option("--misses", help="Play every session and show the misses.")] = False,
    trace: TraceOption = False,
    trace_html: TraceHtmlOption = None,
    why: WhyOption = None,
) -> None:
    """Run a saved conversation again, or watch a benchmark session turn by turn."""
    if file and (dataset or session or misses):
        raise UserError("--dataset, --session and --misses are for benchmark sessions, so they take no FILE.")
    if fresh and not file:
        raise UserError("--fresh is for a saved conversation: shopclerk replay FILE --fresh.")
    check_outputs(trace_html, inputs=[file, catalog, shop, dataset])
    with tracing(trace, trace_html, why) as tracer:
        if file:
            rerun(load_recording(file), catalog, shop, tracer, fresh=fresh)
        else:
            _play(catalog, shop, dataset, session, tracer, misses=misses)


def _play(
    catalog: Path | None,
    shop: Path | None,
    dataset: Path | None,
    sample_id: str | None,
    tracer: Tracer,
    *,
    misses: bool,
) -> None:
    from evaluator.agents import OURS, environment
    from evaluator.catalog import load_facts
    from evaluator.evaluation import prepare_agent
    from evaluator.runner import run_session
    from evaluator.sessions import check_targets, draw_sessions, load_sessions

    settings = load_settings(shop, use_llm=False)
    open_clerk(catalog, settings=settings)
    path = catalog or DEMO_CATALOG
    with environment({"AGENT_SHOP": str(settings.shop or "")}), progress_bar("Building vectors") as advance:
        facts = load_facts(path)
        known = load_sessions(dataset) if dataset else draw_sessions(facts, DRAWN_SESSIONS)
        sessions = _chosen(known, sample_id, all_of_them=misses)
        check_targets(sessions, facts)
        agent, _ = prepare_agent(OURS, path, sessions, progress=lambda _, done, total: advance(done, total))

    clerk = cast(Agent, agent).clerk
    records: list[TurnRecord] = []
    clerk.observers.append(records.append)
    to_show = []
    with progress_bar("Playing sessions") as advance:
        for done, played in enumerate(sessions, 1):
            result = run_session(agent, played, facts)
            if not (misses and result.hit):
                to_show.append((result, records.copy()))
            records.clear()
            advance(done, len(sessions))
    for result, its_records in to_show:
        _show_session(result, its_records, clerk.catalog, tracer)
    if misses:
        out.print(f"Missed {len(to_show):,} of {len(sessions):,} sessions.", style="bold")


def _chosen(sessions: list["Session"], sample_id: str | None, *, all_of_them: bool) -> list["Session"]:
    if sample_id is None:
        return sessions if all_of_them else sessions[:1]
    if named := [session for session in sessions if session.sample_id == sample_id]:
        return named
    raise UserError(f"There is no session {sample_id!r}. The first id is {sessions[0].sample_id}.")


def _show_session(
    result: "SessionResult", records: list[TurnRecord], catalog: Catalog, tracer: Tracer
) -> None:
    session = result.session
    out.print(Rule(Text(one_line(f"{session.sample_id} ({session.scenario_type})"), "bold")))
    out.print(f"Target: {_named(session.target, catalog)}", style="yellow")
    waiting = records.copy()
    for turn in result.turns:
        out.print(render_shopper(turn.message))
        # A turn that failed left no record.
        if waiting and turn.message.startswith(waiting[0].state["message"]):
            record = waiting.pop(0)
            tracer.add(record, catalog, session.target)
            out.print(_target_path(record, catalog, session.target), style="yellow")
        _show_turn(turn, session.target, catalog)
    outcome = f"Hit on turn {result.hit_turn} at rank {result.rank}" if result.hit else "Missed"
    out.print(f"\n{outcome}: score {result.score:.2f}.", style="bold green" if result.hit else "bold red")


def _target_path(record: TurnRecord, catalog: Catalog, target: str) -> str:
    """Names only the nodes that moved it."""
    moves: list[tuple[str, str]] = []
    for node in trace_of(record, catalog, target).nodes:
        if node.target and (not moves or node.target != moves[-1][1]):
            moves.append((node.node, node.target))
    return "Target: " + (" → ".join(f"{standing} ({node})" for node, standing in moves) or "not searched for")


def _show_turn(turn: "Turn", target: str, catalog: Catalog) -> None:
    for place, product_id in enumerate(turn.shown, 1):
        style = "green" if product_id == target else None
        out.print(
            f"{place:>3}. {_named(product_id, catalog)}", style=style, no_wrap=True, overflow="ellipsis"
        )
    if target in turn.shown and not turn.counts:
        out.print("A hit does not count before the customer's change of mind.", style="dim")
    out.print(one_line(turn.error or f"{turn.response['message']} [asks: {turn.asked or 'nothing'}]"))


def _named(product_id: str, catalog: Catalog) -> str:
    product = catalog.product(product_id)
    return one_line(f"{product_id} {product.title if product else ''}")
