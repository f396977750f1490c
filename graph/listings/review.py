"""What one turn asks the model about its listings, and how the answer revises the reply."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from graph.commands import Advise, AskAbout, Command
from graph.dialogue import Dialogue
from graph.listings.conditions import Condition, checked_judgments, judged_products, open_conditions
from graph.listings.excerpts import MONEY, STOCK, excerpt_of
from graph.listings.sentences import Translator, checked_advice, checked_claims
from graph.presenting import Page
from graph.reading.gemini.prompting import READ_LISTINGS, ListingsVariables, recalled, render_data
from graph.reading.gemini.schema import ListingsAnswer
from graph.reading.outcome import Ruling
from graph.reply import Reply, ShownProduct
from graph.wording import page_message
from prompts.loader import Prompt
from tools.catalog.catalog import Catalog
from tools.language.money import format_money

MOST_LISTINGS = 10
LISTINGS_LENGTH = 8000
"""In characters, for all the listings together."""
KIND_ONLY_LENGTH = 2500
"""The same when only the kind of product is in doubt, which takes less text to settle."""
_SOME_FIT = "I read the listings on this page, and I count {} that fit."
_OTHERS = "The rest come close."
_NONE_FITS = "I read the listings on this page, and none fits all that you asked for."
_CLOSEST = "These come closest."
_SAYS = "The listing says:"
_GENERAL = "This is general advice, not from the shop's listings."


@dataclass(frozen=True, repr=False)
class Review:
    draft: Reply
    """The reply as code alone made it."""
    message: str
    commands: Sequence[Command]
    before: Dialogue
    catalog: Catalog
    page: Page | None = None
    """None for an answer, and for several things at once."""
    language: str | None = None

    @cached_property
    def conditions(self) -> list[Condition]:
        return open_conditions(self.page) if self.page else []

    @cached_property
    def is_a_question(self) -> bool:
        """A question about the price or the stock has its answer already."""
        prices = (format_money(each.price, each.currency) for each in self.draft.products if each.price)
        text = self.draft.message
        is_answered = MONEY.search(text) or STOCK.search(text) or any(price in text for price in prices)
        return self.draft.kind in ("answer", "comparison") and any(
            isinstance(each, Advise)
            or (isinstance(each, AskAbout) and each.topic and self.products and not is_answered)
            for each in self.commands
        )

    @property
    def needs(self) -> list[str]:
        """What the model is needed for. Empty if the turn is not worth a call."""
        reasons = {
            "judge conditions": self.conditions,
            "answer a question": self.is_a_question,
            "translate the reply": self.language,
        }
        return [reason for reason, holds in reasons.items() if holds]

    @cached_property
    def products(self) -> list[ShownProduct]:
        """Those whose listings the model may be shown."""
        if self.page:
            return self.page.products[:MOST_LISTINGS]
        asked = (each.product_ids for each in self.commands if isinstance(each, Advise | AskAbout))
        shown = {
            each.id: each for products in (*self.before.lists(), self.draft.products) for each in products
        }
        ids = dict.fromkeys(product_id for each in asked for product_id in each)
        return [shown[each] for each in ids if each in shown and self.catalog.product(each)][:MOST_LISTINGS]

    def prompt(self, folder: Path | None) -> Prompt:
        variables = ListingsVariables(
            message=self.message,
            history=recalled([exchange.message for exchange in self.before.exchanges]),
            question=self.is_a_question,
            conditions={str(place): each.text for place, each in enumerate(self.conditions, 1)},
            listings={str(place): excerpt for place, excerpt in enumerate(self._excerpts, 1)},
            language=self.language,
            sentences=self._sentences,
        )
        return render_data(READ_LISTINGS, variables._asdict(), folder)

    def revised(self, answer: ListingsAnswer, rulings: list[Ruling]) -> Reply:
        if self.language:
            self._translator.learn(self._sentences, answer.translation, rulings)
        translate, reply = self._translator.translate, self.draft
        if self.page and self.conditions:
            reply = self._judged(
                self.page, checked_judgments(answer.judgments, self.conditions, self._excerpts, rulings)
            )
        question = reply.question and reply.question.model_copy(
            update={"text": translate(reply.question.text)}
        )
        reply = reply.model_copy(update={"message": translate(reply.message), "question": question})
        return self._answered(reply, answer, rulings) if self.is_a_question else reply

    @cached_property
    def _excerpts(self) -> list[list[str]]:
        if not (self.conditions or self.is_a_question) or not self.products:
            return []
        wishes = [condition.wish for condition in self.conditions]
        is_kind_only = wishes and all(wish.slot == "category" for wish in wishes)
        length = (KIND_ONLY_LENGTH if is_kind_only else LISTINGS_LENGTH) // len(self.products)
        topics = (each.topic for each in self.commands if isinstance(each, Advise | AskAbout))
        about = " ".join([*topics, *(wish.value for wish in wishes)])
        products = (self.catalog.product(shown.id) for shown in self.products)
        return [excerpt_of(product, about, length) if product else [] for product in products]

    @cached_property
    def _translator(self) -> Translator:
        return Translator([product.title for product in (*self.draft.products, *self.products)])

    @cached_property
    def _sentences(self) -> list[str]:
        """All that the reply may come to say, since the one call both judges and translates."""
        if not self.language:
            return []
        texts = [self.draft.message, self.draft.question.text if self.draft.question else ""]
        if self.conditions:
            texts += [_SOME_FIT.format(0), _OTHERS, _NONE_FITS, _CLOSEST]
        if self.is_a_question:
            texts += [_SAYS, _GENERAL]
        return self._translator.sentences(texts)

    def _judged(self, page: Page, verdicts: dict[tuple[int, int], bool]) -> Reply:
        if not verdicts:
            return self.draft
        products = judged_products(page._replace(products=self.products), self.conditions, verdicts)
        products += page.products[MOST_LISTINGS:]
        were, are = ({each.id for each in shown if each.meets_all} for shown in (page.products, products))
        outcome = "" if are == were else _outcome(matches=len(are), shown=len(products))
        judged = [self.conditions[place].wish.value for _, place in verdicts]
        changes: dict[str, object] = {
            "products": products,
            "message": page_message(page._replace(products=products), self.before, outcome, judged),
        }
        if outcome and are:
            changes |= {"kind": "results", "gap": None, "total": self.draft.total + len(are) - len(were)}
        elif outcome:
            changes |= {"kind": "no_match", "gap": "none_fit", "total": 0}
        return self.draft.model_copy(update=changes)

    def _answered(self, reply: Reply, answer: ListingsAnswer, rulings: list[Ruling]) -> Reply:
        """With nothing that passes the checks, the answer that code gave stands."""
        translate, listed = self._translator.translate, [each.id for each in self.before.latest_list()]
        lines, spoken_of = [], {}
        for claim in checked_claims(answer.claims, self._excerpts, self.message, rulings):
            product = self.products[claim.product - 1]
            name = f"#{listed.index(product.id) + 1} " if product.id in listed else ""
            lines.append(f"{name}{product.title}: {claim.text} {translate(_SAYS)} “{claim.quote}”")
            spoken_of[product.id] = product
        if advice := checked_advice(answer.advice, self.products, rulings):
            lines.append(f"{advice} {translate(_GENERAL)}")
        if self.products and not spoken_of and reply.kind == "answer":
            # That the listings do not say is part of the answer.
            return reply.model_copy(update={"message": "\n".join([reply.message, *lines])})
        if not lines:
            return reply
        return reply.model_copy(
            update={
                "message": "\n".join(lines),
                "products": list(spoken_of.values()),
                "gap": None,
                "kind": "answer",
                "comparison": None,
            }
        )


def _outcome(*, matches: int, shown: int) -> str:
    count, rest = (_SOME_FIT.format(matches), _OTHERS) if matches else (_NONE_FITS, _CLOSEST)
    return f"{count} {rest}" if shown > matches else count
