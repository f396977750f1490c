"""`--trace` and `--trace-html`: each turn in the terminal, or all of them on a page."""

from collections.abc import Iterator, Sequence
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
from graph.trace.lookup import explained
from graph.trace.model import NodeTrace, Section, TurnTrace
from graph.trace.trace_page import render_page
from graph.turn import TurnRecord
from tools.catalog.catalog import Catalog

_WIDEST_KEY = 25
"""A first column up to this width is never folded."""

TraceOption = Annotated[bool, typer.Option("--trace", help="Show what each node of the graph did.")]
TraceHtmlOption = Annotated[
    Path | None,
    typer.Option("--trace-html", metavar="FILE", help="Write the turns to a page, drawn on the graph."),
]
WhyOption = Annotated[
    list[str] | None,
    typer.Option(
        "--why", metavar="PRODUCT", help="Say why this product, by name or id, is or is not on each page."
    ),
]


@dataclass
class Tracer:
    console: Console
    shows_nodes: bool
    for_page: list[TurnTrace] | None
    asked_about: Sequence[str]

    def add(self, record: TurnRecord, catalog: Catalog, target_id: str | None = None) -> None:
        if not self.shows_nodes and self.for_page is None and not self.asked_about:
            return
        trace = trace_of(record, catalog, target_id, self.asked_about)
        if self.for_page is not None:
            self.for_page.append(trace)
        if self.shows_nodes:
            self.console.print(render_trace(trace))
        for name in self.asked_about:
            self.console.print(render_why(trace, name))


@contextmanager
def tracing(
    shown: bool, page: Path | None, asked_about: Sequence[str] | None, console: Console = out
) -> Iterator[Tracer]:
    """The page is written even after an error, unless there was no turn: an older page is then left alone."""
    tracer = Tracer(console, shown, [] if page else None, asked_about or ())
    try:
        yield tracer
    finally:
        if page and tracer.for_page:
            _write(page, render_page(tracer.for_page, tracer.asked_about))
            note(f"Wrote the trace to {page}.")
    if page and not tracer.for_page:
        _write(page, render_page([]))
        note(f"There was no turn to trace, so {page} is now an empty trace.")


def _write(page: Path, html: str) -> None:
    page.write_text(html, encoding="utf-8", errors="replace")


def render_trace(trace: TurnTrace) -> Panel:
    """What went into a node came out of an earlier one, so only the page shows both."""
    path = Text(" → ", "dim").join(Text(node.node, "red" if node.failures else "dim") for node in trace.nodes)
    parts = [part for node in trace.nodes for part in _node(node)]
    title = f"Turn {trace.turn}: {trace.milliseconds:.1f} ms"
    if trace.failed_nodes:
        title += f", failed in {', '.join(trace.failed_nodes)}"
    return _panel(title, [path, *parts], "red" if trace.failed_nodes else "dim")


def render_why(trace: TurnTrace, name: str) -> Panel:
    return _panel(f"Why, on turn {trace.turn}", list(map(_section, explained(trace, name))), "dim")


def _panel(title: str, parts: list[RenderableType], style: str) -> Panel:
    return Panel(Group(*parts), title=title, title_align="left", border_style=style)


def _node(node: NodeTrace) -> Iterator[RenderableType]:
    target = f"  target: {node.target}" if node.target else ""
    name = (f"\n{node.node}  FAILED", "bold red") if node.failures else (f"\n{node.node}", "bold cyan")
    yield Text.assemble(name, (f"  {node.milliseconds:.1f} ms", "dim"), (target, "yellow"))
    yield Padding.indent(Text(one_line(node.summary)), 2)
    for section in node.failures:
        yield Padding.indent(_section(section, "bold red"), 2)
    for section in node.produced:
        yield Padding.indent(_section(section), 2)


def _section(section: Section, style: str = "bold") -> RenderableType:
    parts: list[RenderableType] = [Text(one_line(section.title), style)]
    if section.text:
        parts.append(Text(printable(section.text), "" if section.rows else "dim"))
    if section.rows:
        table = Table(box=None, pad_edge=False, header_style="dim", show_header=bool(section.headings))
        for place, cells in enumerate(zip(*section.rows, strict=True)):
            heading = one_line(section.headings[place]) if section.headings else ""
            is_a_key = place == 0 and max(map(len, cells)) <= _WIDEST_KEY
            table.add_column(Text(heading), overflow="fold", no_wrap=is_a_key)
        for row in section.rows:
            table.add_row(*(Text(printable(cell)) for cell in row))
        parts.append(table)
    return Group(*parts)
