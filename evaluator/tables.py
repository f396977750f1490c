"""A table of figures, the same in a terminal, a JSON file and a page of the docs."""

from pydantic import BaseModel
from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

Cell = str | int | float | None


class FigureTable(BaseModel):
    title: str
    note: str = ""
    columns: list[str]
    rows: list[list[Cell]]

    def show(self, console: Console) -> None:
        grid = RichTable(box=box.SIMPLE_HEAD, show_edge=False)
        for column in self.columns:
            grid.add_column(Text(cell_text(column)), overflow="fold")
        for row in self.rows:
            grid.add_row(*(Text(cell_text(cell)) for cell in row))
        console.print(Text(f"\n{cell_text(self.title)}", style="bold"), grid)
        if self.note:
            console.print(Text(cell_text(self.note), style="dim"))

    def markdown(self) -> str:
        def line(cells: list[Cell]) -> str:
            return "| " + " | ".join(cell_text(cell).replace("|", r"\|") for cell in cells) + " |"

        grid = "\n".join([line([*self.columns]), "|" + "---|" * len(self.columns), *map(line, self.rows)])
        return "\n\n".join(filter(None, [f"### {self.title}", self.note, grid]))


def cell_text(cell: Cell) -> str:
    """On one line and free of escape codes: ids and errors come from files and other people's agents."""
    if cell is None:
        return ""
    text = f"{cell:,}" if isinstance(cell, int) else str(cell)
    return "".join(character if character.isprintable() else " " for character in text)


# As named in release 0.1.
Table = FigureTable
