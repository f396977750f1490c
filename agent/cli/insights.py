"""`shopclerk insights`: what shoppers asked, and what they did not get."""

import json
from collections.abc import Sequence
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table
from rich.text import Text

from agent.cli.common import check_outputs, load_settings, note, one_line, out
from tools.errors import UserError

if TYPE_CHECKING:
    from agent.insights.headings import Heading
    from agent.insights.totals import Insights
    from agent.store.sql import SqlConversations


def insights(
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the report as one page, with charts.")
    ] = None,
    top: Annotated[int, typer.Option(min=1, metavar="N", help="The most rows in each list.")] = 15,
    case: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="Print that conversation as a case for `shopclerk check`."),
    ] = None,
) -> None:
    """Report what shoppers asked the server, and what they did not get."""
    from agent.insights.report_page import render_page
    from agent.insights.totals import insights_of
    from agent.store.engines import database_url, sqlite_file
    from agent.store.sql import SqlConversations

    if case is not None and html:
        raise UserError("--case prints one conversation, so it takes no --html.")
    settings = load_settings()
    check_outputs(html, inputs=[sqlite_file(database_url(settings))])
    with closing(SqlConversations(settings)) as store:
        if case is not None:
            _print_case(store, case)
            return
        report = insights_of(store.unexpired(), settings, top)
    if not report.conversations:
        note("There are no conversations. Are AGENT_HOME and AGENT_DATABASE_URL those of the server?")
    if html:
        html.write_text(render_page(report), encoding="utf-8")
        note(f"Wrote {html}.")
    if as_json:
        print(json.dumps(report.model_dump(mode="json")))
    elif not html:
        _show(report)


def _print_case(store: "SqlConversations", code: str) -> None:
    from agent.insights.case import case_of
    from agent.insights.totals import CODE_LENGTH

    found = list(islice(store.unexpired(code.lower()), 2)) if code.isascii() and code.isalnum() else []
    if not found:
        raise UserError(f"No conversation has the code {code!r:.80}. It may have expired.")
    if len(found) > 1:
        raise UserError(f"Several conversations have a code that starts with {code}. Give all of it.")
    [(key, _, dialogue)] = found
    if dialogue is None:
        raise UserError(f"The conversation {code} is damaged, or was stored by another version.")
    print(json.dumps(case_of(dialogue, key[:CODE_LENGTH])))


def _show(report: "Insights") -> None:
    from agent.insights.headings import HEADINGS, PRODUCTS, figures, scope

    out.print(scope(report), style="dim")
    totals = Table.grid(padding=(0, 2))
    for name, value in figures(report).items():
        totals.add_row(Text(name, "bold"), value)
    out.print(totals)
    for subject, heading in HEADINGS.items():
        ranking = report.rankings[subject]
        rows = [
            (
                f"{row.text} ({row.product_title})" if row.product_title else row.text,
                f"{row.conversations:,}",
                row.example,
            )
            for row in ranking.rows
        ]
        _show_list(heading, ("conversations", "example"), rows, ranking.more)
    products = [(p.title, f"{p.shown:,}", f"{p.opened:,}", f"{p.chosen:,}") for p in report.products]
    _show_list(PRODUCTS, ("shown", "opened", "chosen"), products, report.more_products)


def _show_list(heading: "Heading", columns: Sequence[str], rows: Sequence[Sequence[str]], more: int) -> None:
    if not rows:
        return
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column(overflow="fold")
    for column in columns:
        table.add_column(column, justify="right", no_wrap=True)
    for row in rows:
        table.add_row(*(Text(one_line(cell)) for cell in row))
    out.print(Text.assemble("\n", (f"{heading.title}. ", "bold"), (heading.hint, "dim")))
    out.print(table)
    if more:
        out.print(f"And {more:,} more.", style="dim")
