"""`--trace` and `--trace-html`: each turn in the terminal, or all of them on a page."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from agent.cli.common import note, one_line, out, printable
from graph.trace import trace_of
from graph.trace.model import NodeTrace, Section, TurnTrace
from graph.trace.page import render_page
from graph.turn import TurnRecord
from tools.catalog.catalog import Catalog

TraceOption = Annotated[bool, typer.Option("--trace", help="Show what each node of the graph did.")]
TraceHtmlOption = Annotated[
    Path | None,
    typer.Option("--trace-html", metavar="FILE", help="Write the turns to a page, drawn on the graph."),
]


@dataclass
class Tracer:
    console: Console | None
    for_page: list[TurnTrace] | None

    def add(self, record: TurnRecord, catalog: Catalog, target_id: str | None = None) -> None:
        if self.console is None and self.for_page is None:
            return
        trace = trace_of(record, catalog, target_id)
        if self.for_page is not None:
            self.for_page.append(trace)
        if self.console is not None:
            self.console.print(render_trace(trace))


@contextmanager
def tracing(shown: bool, page: Path | None, console: Console = out) -> Iterator[Tracer]:
    """The page is written however the conversation ends."""
    tracer = Tracer(console if shown else None, [] if page else None)
    try:
        yield tracer
    finally:
        if page and tracer.for_page:
            page.write_text(render_page(tracer.for_page), encoding="utf-8", errors="replace")
            note(f"Wrote the trace to {page}.")


def render_trace(trace: TurnTrace) -> Panel:
    """What went into a node came out of an earlier one, so only the page shows both."""
    path = Text(" → ".join(node.node for node in trace.nodes), "dim")
    parts = [part for node in trace.nodes for part in _node(node)]
    title = f"Turn {trace.turn}: {trace.milliseconds:.1f} ms"
    return Panel(Group(path, *parts), title=title, title_align="left", border_style="dim")


def _node(node: NodeTrace) -> Iterator[RenderableType]:
    target = f"  target: {node.target}" if node.target else ""
    yield Text.assemble(
        (f"\n{node.node}", "bold cyan"), (f"  {node.milliseconds:.1f} ms", "dim"), (target, "yellow")
    )
    yield Padding.indent(Text(one_line(node.summary)), 2)
    for section in node.produced:
        yield Padding.indent(Group(Text(one_line(section.title), "bold"), _body(section)), 2)


def _body(section: Section) -> RenderableType:
    if not section.rows:
        return Text(printable(section.text), "dim")
    table = Table(box=None, pad_edge=False, header_style="dim")
    for heading in section.headings:
        table.add_column(Text(one_line(heading)), overflow="fold")
    for row in section.rows:
        table.add_row(*(Text(printable(cell)) for cell in row))
    return table
