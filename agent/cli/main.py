"""The `shopclerk` command: its subcommands, and the one place where an error becomes a line of text."""

import io
import logging
import sys
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from agent.cli import prompts
from agent.cli.common import WarningLines, note
from agent.cli.diagram import graph
from agent.cli.index import index
from agent.cli.insights import insights
from agent.cli.measure.check import check
from agent.cli.measure.evaluate import evaluate
from agent.cli.measure.fetch import fetch
from agent.cli.measure.replay import replay
from agent.cli.serve import mcp, serve
from agent.cli.talk import ask, chat
from tools.errors import CatalogError, UserError
from tools.notices import logger

RUNNING, INSPECTING = "Run a shop", "Measure and debug"


class OneLineErrors(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        warnings = WarningLines(logging.WARNING)
        logger.addHandler(warnings)
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # `shopclerk ... | head` is no error, and typer ends it quietly.
        except (UserError, OSError) as error:
            # Only a message that shows what to write in a shop file has several lines.
            message = f"Error: {_cause(error)}"
            for line in message.splitlines() if isinstance(error, CatalogError) else [message]:
                note(line, "red")
            raise typer.Exit(1) from None
        finally:
            logger.removeHandler(warnings)


def _cause(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"shopclerk {version('shopclerk')}")
        raise typer.Exit


app = typer.Typer(
    cls=OneLineErrors,
    name="shopclerk",
    no_args_is_help=True,
    add_completion=False,
    # A traceback's locals would hold the API key.
    pretty_exceptions_enable=False,
)


@app.callback()
def shopclerk(
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    """Find products in any shop's catalog by saying what you want. Start with `shopclerk chat`."""


for command in (chat, ask, index, serve, mcp, insights):
    app.command(rich_help_panel=RUNNING)(command)
app.command(rich_help_panel=INSPECTING)(check)
app.command("eval", rich_help_panel=INSPECTING)(evaluate)
app.command(rich_help_panel=INSPECTING)(fetch)
app.command(rich_help_panel=INSPECTING)(replay)
app.command(rich_help_panel=INSPECTING)(graph)
app.add_typer(prompts.app, name="prompts", rich_help_panel=INSPECTING)


def main() -> None:
    # A listing may hold characters that this terminal's encoding lacks, and piped input any bytes at all.
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    app()
