"""What the evaluator's own commands share: a console, a progress bar and one-line errors."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.markup import escape
from rich.progress import MofNCompleteColumn, TaskID
from rich.progress import Progress as Bars

from evaluator.evaluation import Progress
from evaluator.tables import cell_text
from tools.errors import UserError

# Standard output is kept for what a script may want to parse.
console = Console(stderr=True, markup=False, highlight=False)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    columns = (*Bars.get_default_columns(), MofNCompleteColumn())
    with Bars(*columns, console=console, transient=True, disable=not console.is_terminal) as bars:
        tasks: dict[str, TaskID] = {}

        def advance(task: str, done: int, total: int) -> None:
            if task not in tasks:
                tasks[task] = bars.add_task(escape(task))
            bars.update(tasks[task], completed=done, total=total)

        yield advance


def run_command(command: Callable[[], None]) -> None:
    try:
        command()
    except UserError as error:
        sys.exit(f"Error: {cell_text(str(error))}")
