"""What the commands share: options, consoles, progress bars and opening a catalog."""

import logging
import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from pydantic import ValidationError
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from agent.clerk import Clerk
from agent.cli.readiness import advice_for
from agent.conversations import Conversations
from agent.settings import Settings
from tools.errors import UserError
from tools.notices import warn_once

if TYPE_CHECKING:
    from tools.catalog.feed import Feed

DEMO_NOTICE = "Using the demo catalog: its products are invented. Name your own with --catalog FILE."
VECTORS_WORTH_WAITING_FOR = 5000
"""A few seconds' work."""

CATALOG_HELP = "A shop's export: a file, or an http(s) address. Default: the invented demo catalog."
CATALOG_VARIABLE = "SHOPCLERK_CATALOG"
"""Keeps an address with a token off the command line, which other users and the system's log can see."""

# Any scheme, so that a mistyped one is not taken for a file and printed whole.
_ADDRESS = re.compile(r"\s*[a-z][a-z0-9+.-]+://", re.IGNORECASE)


def feed_at(catalog: str | None, settings: Settings) -> "Feed | None":
    """None if `catalog` names a file."""
    if not (catalog and _ADDRESS.match(catalog)):
        return None
    from tools.catalog.feed import Feed

    return Feed(catalog.strip(), settings.home)


def catalog_file(catalog: str) -> Path:
    """The file itself, or a fresh download of the address."""
    feed = feed_at(catalog, load_settings())
    if feed is None:
        return Path(catalog)
    feed.fetch()
    return feed.file


CatalogOption = Annotated[
    Path | None, typer.Option("--catalog", metavar="FILE", parser=catalog_file, help=CATALOG_HELP)
]
ShopOption = Annotated[
    Path | None,
    typer.Option(
        "--shop", metavar="FILE", help="The shop's settings. Default: a shop.toml beside the catalog."
    ),
]

# Markup and emoji codes are off because listings and shoppers write [brackets] and :colons: too.
out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)

_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Without the characters that would command a terminal or reorder its line. Line breaks stay."""
    return _UNPRINTABLE.sub(" ", text)


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def note(message: str, style: str = "dim") -> None:
    """One line on standard error, which keeps standard output fit for scripts."""
    err.print(one_line(message), style=style, soft_wrap=True)


class WarningLines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(f"{record.levelname.capitalize()}: {record.getMessage()}", "yellow")


@contextmanager
def progress_bar(task: str) -> Iterator[Callable[..., None]]:
    """Yields `advance(done, total=None)`. The bar appears at the first call, and only on a terminal."""
    label = TextColumn("{task.description}", markup=False)
    columns = label, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(*columns, console=err, transient=True, disable=not err.is_terminal) as bars:
        bar = bars.add_task(task, total=None, visible=False)
        yield lambda done, total=None: bars.update(bar, completed=done, total=total, visible=True)


def load_settings(shop: Path | None = None, **overrides: Any) -> Settings:
    if shop:
        overrides["shop"] = shop
    try:
        return Settings(**overrides)
    except ValidationError as error:
        problems = (f"AGENT_{str(problem['loc'][0]).upper()}: {problem['msg']}" for problem in error.errors())
        raise UserError(f"Bad setting {'; '.join(problems)}.") from None
    except UnicodeDecodeError:
        raise UserError("The .env file is not UTF-8 text. Save it again as UTF-8.") from None


def load_clerk(
    catalog: Path | None,
    settings: Settings,
    conversations: Conversations | None = None,
    *,
    as_published: bool = False,
) -> Clerk:
    with progress_bar("Indexing products") as advance:
        return Clerk(
            catalog, settings, conversations=conversations, progress=advance, as_published=as_published
        )


def open_clerk(
    catalog: Path | None,
    shop: Path | None = None,
    *,
    settings: Settings | None = None,
    conversations: Conversations | None = None,
    as_published: bool = False,
) -> Clerk:
    """Indexes the catalog if need be, and says what it left out. `settings`, if given, name the shop file."""
    clerk = load_clerk(catalog, settings or load_settings(shop), conversations, as_published=as_published)
    report, schema = clerk.catalog.report, clerk.catalog.attributes.schema
    if catalog is None:
        note(DEMO_NOTICE)
    for warning in (*report.warnings, *schema.warnings):
        note(f"Warning: {warning}", "yellow")
    if report.skipped:
        first = report.skipped[0]
        note(
            f"Warning: skipped {len(report.skipped):,} of the rows in {catalog}, first line {first.line}: "
            f"{first.reason.rstrip('.')}. `shopclerk index` lists them all.",
            "yellow",
        )
    return clerk


def advice_lines(clerk: Clerk, feed: "Feed | None") -> list[str]:
    lines = advice_for(clerk.catalog)
    if lines and feed and not clerk.settings.shop:
        lines.append("A feed has no shop.toml beside it, so name yours with --shop FILE.")
    return lines


def show_advice(lines: Sequence[str], console: Console) -> None:
    for line in lines:
        # The lines for shop.toml keep their indent.
        console.print(printable(line).replace("\n", " "), style="cyan", soft_wrap=True)


def build_vectors(clerk: Clerk) -> bool:
    """Whether the catalog now has all its vectors."""
    if not clerk.settings.use_vectors:
        return False
    if not err.is_terminal and (missing := clerk.missing_vectors()) > VECTORS_WORTH_WAITING_FOR:
        note(f"Building {missing:,} vectors, once. This may take minutes.")
    with progress_bar("Building vectors") as advance:
        return clerk.build_vectors(advance)


def build_vectors_meanwhile(clerk: Clerk) -> None:
    """Builds a few at once, and many in the background while the catalog is searched by words."""
    if not clerk.settings.use_vectors:
        return
    if clerk.missing_vectors() <= VECTORS_WORTH_WAITING_FOR:
        build_vectors(clerk)
        return
    note("Building vectors in the background. Until the titles have theirs, search goes by words alone.")
    threading.Thread(target=_build_unattended, args=[clerk], name="vectors", daemon=True).start()


def _build_unattended(clerk: Clerk) -> None:
    try:
        clerk.build_vectors()
    except Exception as error:
        # An exiting Python refuses the encoder new work. The next run resumes from what was saved.
        if "interpreter shutdown" not in str(error):
            warn_once(f"Building vectors stopped, so search goes by words alone: {error}")


def check_outputs(*outputs: Path | None, inputs: Sequence[Path | None]) -> None:
    """Refuses an output that cannot be written, or is also an input, before any time or tokens are spent."""
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise UserError(f"Will not write to {path}: this command already uses that file. Name another.")
        taken.add(path.resolve())
        existed = path.exists()
        path.open("a").close()
        if not existed:
            path.unlink()
