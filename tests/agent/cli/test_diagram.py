from pathlib import Path

from graph.wiring import build_graph
from tests.agent.cli.running import run

PAGE = Path(__file__).parents[3] / "docs" / "debugging.md"


def test_the_diagram_in_the_docs_is_current():
    diagram = f"```mermaid\n{run('graph', '--mermaid').stdout}```"
    assert diagram in PAGE.read_text(encoding="utf-8"), "Paste in the output of `shopclerk graph --mermaid`."


def test_the_terminal_drawing_has_every_node():
    drawing = run("graph").stdout
    assert all(f"| {name} |" in drawing for name in build_graph().nodes)
