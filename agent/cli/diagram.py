"""`shopclerk graph`: the compiled graph, drawn offline."""

from typing import Annotated

import typer

from graph.wiring import build_graph


def graph(
    mermaid: Annotated[
        bool, typer.Option("--mermaid", help="Print Mermaid source, for docs and READMEs.")
    ] = False,
) -> None:
    """Draw the graph that every turn runs through."""
    drawable = build_graph().get_graph()
    print((drawable.draw_mermaid(with_styles=False) if mermaid else drawable.draw_ascii()).rstrip())
