"""A turn as text and tables, which the terminal and the page both show."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from graph.trace.why import Explainer
from tools.catalog.catalog import Catalog
from tools.wishes import Frozen


class Section(Frozen):
    """Holds `text`, a table of `rows` under `headings`, or both."""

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
    failures: tuple[Section, ...] = ()
    """What failed in the node. The turn went on without it."""
    target: str | None = None
    """Where a benchmark's target stands after this node, such as "rank 3"."""


@dataclass(frozen=True)
class TurnTrace:
    turn: int
    message: str
    reply: str
    nodes: tuple[NodeTrace, ...]
    """In the order they ran."""
    catalog: Catalog
    target: str | None = None
    """The id and title of the product that a benchmark's customer wants."""
    target_id: str | None = None
    explainers: tuple[Explainer, ...] = ()
    """One for each thing that was searched for."""

    @property
    def failed_nodes(self) -> list[str]:
        return list(dict.fromkeys(node.node for node in self.nodes if node.failures))

    @property
    def milliseconds(self) -> float:
        return sum(node.milliseconds for node in self.nodes)
