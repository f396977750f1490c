"""The compiled graph as SVG, with one turn's path lit."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from graphlib import TopologicalSorter
from html import escape
from itertools import pairwise
from typing import NamedTuple

from langgraph.graph import END, START

from graph.trace.model import NodeTrace, TurnTrace
from graph.wiring import build_graph

WIDTH, HEIGHT = 184, 40
LANE, ROW = 204, 58
MARGIN = 32
_LOOPS_BACK = "next_thing"

Edge = tuple[str, str]


class GridPosition(NamedTuple):
    lane: int
    row: int

    @property
    def x(self) -> int:
        return MARGIN + self.lane * LANE

    @property
    def y(self) -> int:
        return 4 + self.row * ROW


def draw_turn(trace: TurnTrace) -> str:
    edges, places = _layout()
    taken = set(pairwise([START, *(node.node for node in trace.nodes), END]))
    width = max(place.x for place in places.values()) + WIDTH + 4
    height = max(place.y for place in places.values()) + HEIGHT + 4
    # Lit edges come last, so that they lie on top where two share a stretch.
    lines = (
        _edge(places[source], places[target], lit=(source, target) in taken)
        for source, target in sorted(edges, key=taken.__contains__)
    )
    boxes = (_box(name, place, [n for n in trace.nodes if n.node == name]) for name, place in places.items())
    return (
        f'<svg viewBox="0 0 {width} {height}" width="{width}" role="group" aria-label="The graph">'
        f"{''.join(lines)}{''.join(boxes)}</svg>"
    )


@cache
def _layout() -> tuple[list[Edge], dict[str, GridPosition]]:
    """The longest path runs down the first lane, and shorter branches stand beside it."""
    edges = [(edge.source, edge.target) for edge in build_graph().get_graph().edges if edge.target != END]
    edges = [edge for edge in edges if edge[0] != START]
    forward = [edge for edge in edges if edge[0] != _LOOPS_BACK]
    depth = _longest_paths(forward)
    height = _longest_paths((target, source) for source, target in forward)
    rows: defaultdict[int, list[str]] = defaultdict(list)
    for name in sorted(depth, key=lambda name: (depth[name], -height[name], name)):
        rows[depth[name]].append(name)
    places = {name: GridPosition(lane, row) for row, names in rows.items() for lane, name in enumerate(names)}
    return edges, places


def _longest_paths(edges: Iterable[Edge]) -> dict[str, int]:
    sources = defaultdict(list)
    for source, target in edges:
        sources[target].append(source)
    lengths: dict[str, int] = {}
    for name in TopologicalSorter(sources).static_order():
        lengths[name] = max((lengths[source] + 1 for source in sources[name]), default=0)
    return lengths


def _edge(source: GridPosition, target: GridPosition, *, lit: bool) -> str:
    half_width, half_height = WIDTH // 2, HEIGHT // 2
    into_top = f"V{target.y} m-4 -6 l4 6 l4 -6"
    if source.lane < target.lane:
        route = f"M{source.x + WIDTH} {source.y + half_height} H{target.x + half_width} {into_top}"
    elif source.lane > target.lane:
        leaving = source.y + HEIGHT * (target.row > source.row)
        into_right = f"H{target.x + WIDTH} m6 -4 l-6 4 l6 4"
        route = f"M{source.x + half_width} {leaving} V{target.y + half_height} {into_right}"
    elif target.row == source.row + 1:
        route = f"M{source.x + half_width} {source.y + HEIGHT} {into_top}"
    else:
        into_left = f"H{target.x} m-6 -4 l6 4 l-6 4"
        route = f"M{source.x} {source.y + half_height} h-18 V{target.y + half_height} {into_left}"
    return f'<path class="{"edge lit" if lit else "edge"}" d="{route}"/>'


def _box(name: str, place: GridPosition, runs: list[NodeTrace]) -> str:
    """A node runs once for each thing asked for."""
    shape = f'<rect width="{WIDTH}" height="{HEIGHT}" rx="7"/><text x="10" y="17">{escape(name)}</text>'
    note = f"{sum(run.milliseconds for run in runs):.1f} ms" if runs else "not taken"
    shape += f'<text class="note" x="10" y="32">{note}</text>'
    at = f'transform="translate({place.x} {place.y})"'
    if not runs:
        return f'<g class="node" {at}>{shape}</g>'
    if has_failed := any(run.failures for run in runs):
        shape += f'<text class="note failure" x="{WIDTH - 8}" y="17">failed</text>'
    if target := runs[-1].target:
        shape += f'<text class="note target" x="{WIDTH - 8}" y="32">{escape(target)}</text>'
    classes = "node lit failed" if has_failed else "node lit"
    return f'<g class="{classes}" {at} role="button" tabindex="0" data-node="{escape(name)}">{shape}</g>'
