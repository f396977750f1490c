"""A turn as text and tables, which the terminal and the page both show."""

from collections.abc import Iterable, Iterator

from tools.wishes import Frozen


class Section(Frozen):
    """Holds `text`, or a table of `rows` under `headings`."""

    title: str
    text: str = ""
    headings: tuple[str, ...] = ()
    rows: tuple[tuple[str, ...], ...] = ()


def table(title: str, headings: tuple[str, ...], rows: Iterable[Iterable[object]]) -> Iterator[Section]:
    """The section, or none if there are no rows."""
    if cells := tuple(tuple(map(str, row)) for row in rows):
        yield Section(title=title, headings=headings, rows=cells)


class NodeTrace(Frozen):
    node: str
    milliseconds: float
    summary: str
    received: tuple[Section, ...] = ()
    produced: tuple[Section, ...] = ()
    target: str | None = None
    """Where a benchmark's target stands after this node, such as "rank 3"."""


class TurnTrace(Frozen):
    turn: int
    message: str
    reply: str
    nodes: tuple[NodeTrace, ...]
    """In the order they ran."""
    target: str | None = None
    """The id and title of the product that a benchmark's customer wants."""

    @property
    def milliseconds(self) -> float:
        return sum(node.milliseconds for node in self.nodes)
