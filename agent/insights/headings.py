"""The report's words, the same in the terminal and on the page."""

from typing import NamedTuple

from agent.insights.mentions import Subject
from agent.insights.totals import Insights
from graph.phrasing import counted


class Heading(NamedTuple):
    title: str
    hint: str


HEADINGS: dict[Subject, Heading] = {
    "asked_for": Heading("Asked for most", "The kinds of product that shoppers named."),
    "conditions": Heading("Conditions set most", "Budgets, sizes, colours, brands and the rest."),
    "not_sold": Heading("Not sold", "If you sell it under another name, add a synonym to shop.toml."),
    "sold_out": Heading("Sold out", "What they wanted is listed, but not in stock."),
    "none_fit": Heading("Nothing fitted", "You sell the kind, but no listing met every condition."),
    "unanswered": Heading(
        "Questions with no answer", "Add the fact to the listing, or an answer of your own to shop.toml."
    ),
    "not_understood": Heading("Not understood", "Shopclerk could not tell what was meant."),
}
PRODUCTS = Heading(
    "Products opened and chosen", "Chosen is a press of buy, or saying so. It is not yet a sale."
)


def figures(insights: Insights) -> dict[str, str]:
    def share(count: int, whole: int) -> str:
        return f"{count:,} ({count / whole:.0%})" if whole else "0"

    tokens = insights.tokens
    cost = "under $0.01" if 0 < tokens.estimated_cost_usd < 0.01 else f"${tokens.estimated_cost_usd:,.2f}"
    return {
        "Conversations": f"{insights.conversations:,}",
        "Opened a product": share(insights.with_product_opened, insights.conversations),
        "Chose a product": share(insights.with_product_chosen, insights.conversations),
        "Messages": f"{insights.messages:,}",
        "Messages not satisfied": share(sum(insights.gaps.values()), insights.messages),
        "Gemini tokens in / out": f"{tokens.prompt_tokens:,} / {tokens.completion_tokens:,}",
        "Estimated cost": cost,
    }


def scope(insights: Insights) -> str:
    left_out = f" Left out as unreadable: {counted(insights.unreadable, 'conversation')}."
    return (
        f"Conversations of the {insights.hours_kept:g} hours up to {insights.made_at:%Y-%m-%d %H:%M} UTC. "
        f"E-mail addresses and phone numbers are masked.{left_out if insights.unreadable else ''}"
    )
