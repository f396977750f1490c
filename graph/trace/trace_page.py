"""Turns as one page that needs no network and no other file."""

import json
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from graph.trace.drawing import draw_turn
from graph.trace.lookup import lookup_data
from graph.trace.model import NodeTrace, Section, TurnTrace
from graph.trace.standalone import content_security_policy, standalone_page

_SCRIPT = Path(__file__).with_name("page.js").read_text(encoding="utf-8")
_STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
CONTENT_SECURITY_POLICY = content_security_policy(_STYLE, _SCRIPT)

_BODY = """<nav aria-label="Turns"><h1>Shopclerk trace</h1>{buttons}</nav>
<main>{turns}
<div id="why" role="search" hidden>
<label>Why is a product on this page, or not?
<input type="search" value="{asked}" placeholder="Its name or id" autocomplete="off"></label>
<div aria-live="polite"></div>
</div>
</main>
<script type="application/json" id="explanations">{explanations}</script>"""


def render_page(
    traces: Sequence[TurnTrace], asked_about: Sequence[str] = (), opened_at: int | None = None
) -> str:
    """`asked_about` are names or ids of products, and `opened_at` is the turn to show first."""
    explanations = json.dumps(lookup_data(traces, asked_about), ensure_ascii=False, separators=(",", ":"))
    body = _BODY.format(
        buttons="".join(_button(trace, is_open=trace.turn == opened_at) for trace in traces),
        asked=escape(asked_about[0] if asked_about else ""),
        explanations=explanations.replace("<", "\\u003c"),  # A title must not be able to end the script.
        turns="".join(map(_turn, traces)) or "<p>There was no turn to trace.</p>",
    )
    return standalone_page("Shopclerk trace", body, _STYLE, _SCRIPT)


def _button(trace: TurnTrace, *, is_open: bool) -> str:
    heading = _tag("h2", f"Target: {trace.target}") if trace.target and trace.turn == 1 else ""
    failed = "<em>failed</em> " if trace.failed_nodes else ""
    label = f"{_tag('b', str(trace.turn))} {failed}{_tag('span', trace.message)}"
    return f'{heading}<button aria-current="{str(is_open).lower()}">{label}</button>'


def _turn(trace: TurnTrace) -> str:
    failed = ", ".join(trace.failed_nodes) or None
    facts = {"Shopper": trace.message, "Shopclerk": trace.reply, "Target": trace.target, "Failed": failed}
    said = "".join(_tag("dt", name) + _tag("dd", text) for name, text in facts.items() if text is not None)
    return (
        f"<article hidden>{_tag('h2', f'Turn {trace.turn} · {trace.milliseconds:.1f} ms')}<dl>{said}</dl>"
        f'<div class="inspector">{draw_turn(trace)}<div>{"".join(map(_panel, trace.nodes))}</div></div>'
        "</article>"
    )


def _panel(node: NodeTrace) -> str:
    sides = {"Out": node.produced, "In": node.received}
    body = "".join(_tag("h4", side) + "".join(map(_section, shown)) for side, shown in sides.items() if shown)
    summary = node.summary + (f" Target: {node.target}." if node.target else "")
    head = _tag("h3", node.node) + _tag("p", summary)
    if node.failures:
        head += f'<div class="failures">{"".join(map(_section, node.failures))}</div>'
    return f'<section hidden data-node="{escape(node.node)}">{head}{body}</section>'


def _section(section: Section) -> str:
    head = _tag("h5", section.title) + (_tag("pre", section.text) if section.text else "")
    if not section.rows:
        return head
    rows = _row("th", section.headings) + "".join(_row("td", row) for row in section.rows)
    return f'{head}<div class="scrolls"><table>{rows}</table></div>'


def _row(cell: str, texts: Iterable[str]) -> str:
    return f"<tr>{''.join(_tag(cell, text) for text in texts)}</tr>"


def _tag(name: str, text: str) -> str:
    return f"<{name}>{escape(text)}</{name}>"
