"""Running a saved conversation again, and showing where the outcome differs."""

from pathlib import Path

from rich import box
from rich.table import Table
from rich.text import Text

from agent.clerk import Clerk
from agent.cli.common import build_vectors, load_settings, note, open_clerk, out, printable
from agent.cli.replies import render_shopper
from agent.cli.talk import TerminalChat
from agent.cli.tracing import Tracer
from agent.recording import Difference, Recording, differences, recorded_router


def rerun(
    recording: Recording, catalog: Path | None, shop: Path | None, tracer: Tracer, *, fresh: bool
) -> None:
    clerk = _clerk_for(recording, catalog or recording.catalog, shop or recording.shop, fresh=fresh)
    conversation = TerminalChat(clerk, tracer)
    changed = 0
    for recorded in recording.turns:
        out.print(render_shopper(recorded.message))
        reply = conversation.say(recorded.message)
        found = list(differences(recorded.reply, reply))
        changed += bool(found)
        out.print(_table(found) if found else Text("Same outcome.", "green"))
    out.print(f"\n{changed} of {len(recording.turns)} turns differ.", style="bold")
    conversation.report_tokens()


def _clerk_for(recording: Recording, catalog: Path | None, shop: Path | None, *, fresh: bool) -> Clerk:
    settings = load_settings(shop) if fresh else load_settings(shop, use_llm=False)
    clerk = open_clerk(catalog, settings=settings)
    build_vectors(clerk)
    if not fresh:
        clerk.router = recorded_router(recording, settings)
    elif clerk.router is None:
        note("AGENT_USE_LLM is 0, so the regex parser reads every message.")
    return clerk


def _table(found: list[Difference]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for heading, style in (("Differs in", "bold"), ("Saved", "red"), ("Now", "green")):
        table.add_column(heading, style=style, overflow="fold")
    for difference in found:
        table.add_row(*(Text(printable(cell)) for cell in difference))
    return table
