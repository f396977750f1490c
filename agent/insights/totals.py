"""Adding the conversations up."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import UTC, date, datetime
from typing import Literal, get_args

from pydantic import BaseModel

from agent.insights.mentions import Mention, Subject, display_name, gap_of, mentions_in
from agent.settings import Settings
from agent.store.sql import StoredConversation
from graph.dialogue import Dialogue
from graph.reply import Gap, Usage
from graph.usage import total_usage
from tools.language.words import singular, words

CODE_LENGTH = 12
SUBJECTS: tuple[Subject, ...] = ("asked_for", "conditions", *get_args(Gap))


class RankingRow(BaseModel):
    text: str
    product_id: str | None
    product_title: str | None
    conversations: int
    example: str
    """The code of the latest of them, for `--case`."""


class Ranking(BaseModel):
    rows: list[RankingRow]
    more: int
    """Rows that were left off."""


class ProductRow(BaseModel):
    """Each figure counts conversations."""

    id: str
    title: str
    shown: int
    opened: int
    chosen: int


class Spending(Usage):
    estimated_cost_usd: float


class Insights(BaseModel):
    version: Literal[1] = 1
    made_at: datetime
    hours_kept: float
    conversations: int
    unreadable: int
    messages: int
    by_day: dict[date, int]
    """Conversations, by the day of their last activity in UTC."""
    gaps: dict[Gap, int]
    """Messages that did not get what they asked for, by the reason."""
    with_product_opened: int
    with_product_chosen: int
    rankings: dict[Subject, Ranking]
    products: list[ProductRow]
    more_products: int
    tokens: Spending


def insights_of(conversations: Iterable[StoredConversation], settings: Settings, top: int) -> Insights:
    """`conversations` come oldest first, and only their counts are held."""
    tally = _Tally()
    for key, updated_at, dialogue in conversations:
        if dialogue is None:
            tally.totals["unreadable"] += 1
        else:
            tally.add(dialogue, key[:CODE_LENGTH], datetime.fromtimestamp(updated_at, UTC).date())
    products, usage = tally.products(), tally.usage
    cost = (
        usage.prompt_tokens * settings.llm_input_price + usage.completion_tokens * settings.llm_output_price
    )
    return Insights(
        made_at=datetime.now(UTC).replace(microsecond=0),
        hours_kept=settings.conversation_ttl_hours,
        conversations=tally.by_day.total(),
        unreadable=tally.totals["unreadable"],
        messages=tally.totals["messages"],
        by_day=dict(sorted(tally.by_day.items())),
        gaps={gap: tally.gaps[gap] for gap in get_args(Gap)},
        with_product_opened=tally.totals["opened"],
        with_product_chosen=tally.totals["chosen"],
        rankings={subject: tally.ranking(subject, top) for subject in SUBJECTS},
        products=products[:top],
        more_products=len(products[top:]),
        tokens=Spending(**dict(usage), estimated_cost_usd=round(cost / 1e6, 6)),
    )


class _Tally:
    def __init__(self) -> None:
        self.totals: Counter[str] = Counter()
        self.by_day: Counter[date] = Counter()
        self.gaps: Counter[Gap | None] = Counter()
        self.usage = Usage()
        self._rows: defaultdict[Subject, dict[tuple[str, str | None], RankingRow]] = defaultdict(dict)
        self._events: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._titles: dict[str, str] = {}

    def add(self, dialogue: Dialogue, code: str, day: date) -> None:
        replies = dialogue.replies()
        self.by_day[day] += 1
        self.gaps.update(map(gap_of, replies))
        self.usage = total_usage([self.usage, *(reply.usage for reply in replies)])
        shown = {product.id: display_name(product) for reply in replies for product in reply.products}
        chosen = {*dialogue.chosen, *(reply.purchase.product_id for reply in replies if reply.purchase)}
        self.totals.update(messages=len(replies), opened=int(bool(dialogue.opened)), chosen=int(bool(chosen)))
        self._titles |= shown
        for event, products in {"shown": {*shown}, "opened": {*dialogue.opened}, "chosen": chosen}.items():
            self._events[event].update(products)
        # A wish stands for many turns, so a conversation counts once for each thing.
        distinct = {(each.subject, _grouping_key(each)): each for each in mentions_in(dialogue)}
        for (subject, key), mention in distinct.items():
            earlier = self._rows[subject].get(key)
            self._rows[subject][key] = RankingRow(
                text=earlier.text if earlier else mention.text,
                product_id=mention.product_id,
                product_title=mention.product_title,
                conversations=earlier.conversations + 1 if earlier else 1,
                example=code,
            )

    def ranking(self, subject: Subject, top: int) -> Ranking:
        """Among equals, the newest comes first."""
        rows = sorted(self._rows[subject].values(), key=lambda row: row.conversations)[::-1]
        return Ranking(rows=rows[:top], more=len(rows[top:]))

    def products(self) -> list[ProductRow]:
        shown, opened, chosen = (self._events[event] for event in ("shown", "opened", "chosen"))
        rows = (
            ProductRow(
                id=each,
                title=self._titles.get(each, each),
                shown=shown[each],
                opened=opened[each],
                chosen=chosen[each],
            )
            for each in opened | chosen
        )
        return sorted(rows, key=lambda row: (-row.chosen, -row.opened, row.title, row.id))


def _grouping_key(mention: Mention) -> tuple[str, str | None]:
    """The same for "Helmets" and "helmet", and for a question with its mark or without."""
    return " ".join(map(singular, words(mention.text))) or mention.text, mention.product_id
