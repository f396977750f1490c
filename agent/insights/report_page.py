"""The report as one page that needs no network, no script and no other file."""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from html import escape
from pathlib import Path

from agent.insights.headings import HEADINGS, PRODUCTS, Heading, figures, scope
from agent.insights.totals import Insights, Ranking, RankingRow
from graph.trace.standalone import standalone_page

_STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
_DAYS_DRAWN = 14
_BODY = """<header><h1>What shoppers asked</h1><p>{scope}</p><dl>{figures}</dl></header>
<main><div class="pairs">{sections}</div>{products}</main>
<footer><p>Each example is the code of one conversation. <code>shopclerk insights --case CODE</code> prints it
as a case. This file quotes shoppers and does not expire, so delete it once it is read.</p></footer>"""


def render_page(insights: Insights) -> str:
    # Empty lists go last, where they leave no hole beside a long one.
    subjects = sorted(HEADINGS, key=lambda subject: not insights.rankings[subject].rows)
    rankings = (_ranking(HEADINGS[subject], insights.rankings[subject]) for subject in subjects)
    sections = [_days(insights), _gaps(insights), *rankings]
    body = _BODY.format(
        scope=escape(scope(insights)),
        figures="".join(
            f"<div><dt>{escape(name)}</dt><dd>{escape(value)}</dd></div>"
            for name, value in figures(insights).items()
        ),
        sections="\n".join(sections),
        products=_products(insights),
    )
    return standalone_page("What shoppers asked", body, _STYLE)


def _days(insights: Insights) -> str:
    days = (insights.made_at.date() - timedelta(days=back) for back in reversed(range(_DAYS_DRAWN)))
    first = min(insights.by_day, default=None)
    counts = {f"{day:%a %d %b}": insights.by_day.get(day, 0) for day in days if first and day >= first}
    heading = Heading("Conversations by day", f"By their last activity, in UTC. At most {_DAYS_DRAWN} days.")
    return _chart(heading, ["Day", "Conversations"], counts)


def _gaps(insights: Insights) -> str:
    worst_first = sorted(insights.gaps.items(), key=lambda pair: -pair[1])
    counts = {HEADINGS[gap].title: count for gap, count in worst_first if count}
    heading = Heading("Messages not satisfied", "Why a shopper did not get what they asked for.")
    return _chart(heading, ["Reason", "Messages"], counts)


def _chart(heading: Heading, columns: list[str], counts: Mapping[str, int]) -> str:
    most = max(counts.values(), default=0)
    return _section(heading, columns, [[escape(name), _bar(count, most)] for name, count in counts.items()])


def _ranking(heading: Heading, ranking: Ranking) -> str:
    rows = [
        [_label(row), _bar(row.conversations, ranking.rows[0].conversations), f"<code>{row.example}</code>"]
        for row in ranking.rows
    ]
    return _section(heading, ["What", "Conversations", "Example"], rows, ranking.more)


def _products(insights: Insights) -> str:
    most = max((max(each.shown, each.opened, each.chosen) for each in insights.products), default=0)
    rows = [
        [_isolated(each.title), *(_bar(count, most) for count in (each.shown, each.opened, each.chosen))]
        for each in insights.products
    ]
    return _section(PRODUCTS, ["Product", "Shown", "Opened", "Chosen"], rows, insights.more_products)


def _label(row: RankingRow) -> str:
    about = f"<small>{_isolated(row.product_title)}</small>" if row.product_title else ""
    return _isolated(row.text) + about


def _isolated(text: str) -> str:
    """A shopper's or a shop's words, whose direction of writing does not spread to their neighbours."""
    return f"<bdi>{escape(text)}</bdi>"


def _bar(count: int, most: int) -> str:
    bar = f'<rect width="{100 * count / max(most, 1):.1f}%" height="100%" rx="2"/>'
    return f'<span class="bar"><b>{count:,}</b><svg aria-hidden="true">{bar}</svg></span>'


def _section(heading: Heading, columns: list[str], rows: list[list[str]], more: int = 0) -> str:
    """The cells are HTML."""
    body = "".join(_row("td", cells) for cells in rows)
    table = f"<table><thead>{_row('th', columns)}</thead><tbody>{body}</tbody></table>"
    return (
        f"<section><h2>{escape(heading.title)}</h2><p>{escape(heading.hint)}</p>"
        + (table if rows else "<p>None.</p>")
        + (f"<p>And {more:,} more.</p>" if more else "")
        + "</section>"
    )


def _row(tag: str, cells: Iterable[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{cell}</{tag}>' for cell in cells)}</tr>"
