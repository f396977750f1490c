"""`shopclerk index`: read a catalog, say what was found, and publish it to running servers."""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from agent.clerk import Clerk
from agent.cli.common import (
    CATALOG_VARIABLE,
    ShopOption,
    advice_lines,
    build_vectors,
    feed_at,
    load_clerk,
    load_settings,
    note,
    one_line,
    out,
    show_advice,
)
from agent.settings import Settings
from tools.attributes.shop_schema import Attribute, Schema
from tools.catalog.report import ColumnUse, ImportReport, Sample

_MAX_LABEL_WIDTH = 32
_UNIT_SOURCES = {
    "values": "as its values say",
    "heading": "as its heading says",
    "listings": "inferred from the same figures in the listings' text",
    "shop.toml": "as shop.toml says",
}
_NO_UNIT = "with no unit. If it has one, give it under [attributes] in shop.toml"


def index(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE",
            envvar=CATALOG_VARIABLE,
            help="A shop's export: a file, or an http(s) address.",
            show_default=False,
        ),
    ],
    shop: ShopOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
    no_vectors: Annotated[bool, typer.Option("--no-vectors", help="Build the word index only.")] = False,
) -> None:
    """Build or update a catalog's index, and report what was read."""
    settings = load_settings(shop)
    if feed := feed_at(file, settings):
        feed.fetch()
    clerk = _with_whole_index(feed.file if feed else Path(file), settings)
    report, schema = clerk.catalog.report, clerk.catalog.attributes.schema
    advice = advice_lines(clerk, feed)
    if not as_json:
        _show_report(report, schema)
        show_advice(advice, out)
    if loss := clerk.reloader.loss():
        note(f"Warning: {loss} If that is wrong, index a whole export again.", "yellow")
    has_vectors = not no_vectors and build_vectors(clerk)
    # Only now, so that a running server never goes without vectors.
    clerk.reloader.publish()
    for other in clerk.reloader.export.published_with_other_shop_files():
        note(f"A server whose shop file is {other.shop_file} keeps its own edition.")
    if as_json:
        more = {"schema": schema.model_dump(), "vectors": has_vectors, "advice": advice, "loss": loss}
        print(json.dumps(report.model_dump() | more))
    else:
        out.print("Ready to search by words and meaning." if has_vectors else "Ready to search by words.")


def _with_whole_index(path: Path, settings: Settings) -> Clerk:
    clerk = load_clerk(path, settings)
    if clerk.catalog.is_whole():
        return clerk
    note("Warning: the index was damaged, and is being built again.", "yellow")
    clerk.catalog.delete()
    return load_clerk(path, settings)


def _show_report(report: ImportReport, schema: Schema) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold")
    table.add_row("Format", report.format)
    table.add_row("Products", f"{report.products:,}")
    table.add_row("Variants", f"{report.variants:,}")
    shares = {"a price": report.with_price, "a category": report.with_category, "an image": report.with_image}
    for what, count in shares.items():
        # Rounded down, so that 100% means every product.
        table.add_row(f"With {what}", f"{100 * count // report.products}% ({count:,})")
    table.add_row("Skipped rows", f"{len(report.skipped):,}")
    out.print(table)
    _show_columns(report.columns)
    stated = (attribute for attribute in schema.attributes.values() if attribute.products)
    _show_facts("Attributes that shoppers can ask for", [(each.label, _described(each)) for each in stated])
    for sample in report.samples:
        _show_sample(sample)
    out.print()
    for row in report.skipped:
        out.print(one_line(f"Skipped line {row.line}: {row.reason}"), style="yellow", soft_wrap=True)
    for warning in (*report.warnings, *schema.warnings):
        # Its further lines are for the shop file, and are kept apart so that they can be pasted.
        for line in f"Warning: {warning}".split("\n"):
            out.print(one_line(line), style="yellow", soft_wrap=True)


def _show_columns(columns: list[ColumnUse]) -> None:
    for title, shown in (("Columns that shoppers see", True), ("Columns that shoppers do not see", False)):
        by_use: dict[str, list[str]] = {}
        for column in columns:
            if column.shown == shown:
                by_use.setdefault(column.use, []).append(column.heading)
        if by_use:
            _show_facts(title, [(use, ", ".join(headings)) for use, headings in by_use.items()])


def _described(attribute: Attribute) -> str:
    about = f"{attribute.type}, stated by {attribute.products:,}"
    if attribute.type == "quantity" and attribute.source in ("column", "option"):
        unit = (
            f"in {attribute.unit}, {_UNIT_SOURCES[attribute.unit_from]}" if attribute.unit_from else _NO_UNIT
        )
        return f"{about}; {unit}"
    more = ", …" if attribute.distinct > len(attribute.values) else ""
    return f"{about}: {', '.join(attribute.values)}{more}" if attribute.values else about


def _show_sample(sample: Sample) -> None:
    _show_facts(f"As read: {sample.title}", [("Id", sample.id), *sample.facts.items()])


def _show_facts(title: str, facts: list[tuple[str, str]]) -> None:
    out.print()
    out.print(one_line(title), style="bold")
    table = Table.grid(padding=(0, 2))
    table.add_column(max_width=_MAX_LABEL_WIDTH, overflow="fold")
    table.add_column(overflow="fold")
    for name, text in facts:
        table.add_row(Text(one_line(name)), Text(one_line(text)))
    out.print(Padding.indent(table, 2))
