"""The schema can say all that the table of cases expects, and the checks let a right answer through."""

import pytest

from graph.commands import (
    Advise,
    AskAbout,
    AskRange,
    Avoid,
    Buy,
    Compare,
    GoBack,
    MoreLike,
    Reject,
    SmallTalk,
    Sort,
    Thing,
    Want,
)
from graph.reading.checking import judge
from graph.reading.intent import intent_of
from graph.reading.parser import parse
from graph.references import resolve
from prompts.cases import load_cases
from tests.gemini_server import item
from tests.graph.reading.gemini.answers import commands_for
from tools.language.numbers import numbers_in
from tools.language.words import tokens

pytestmark = pytest.mark.slow

CASES = load_cases()


def rightly(message, dialogue, catalog):
    """A model that reads as the regex parser does, and so as the cases expect."""
    turn, items, thing = (message, dialogue, catalog), [], None
    commands = parse(*turn)
    for command in commands:
        if isinstance(command, Thing):
            thing = (thing or 0) + 1
        else:
            items.append(
                as_an_answer(command, *turn) | ({"thing": thing} if isinstance(command, Want | Avoid) else {})
            )
    return commands_for(message, items, dialogue, catalog, intent=intent_of(commands, dialogue))


def as_an_answer(command, message, dialogue, catalog):  # noqa: C901
    def words_for(*product_ids):
        said = tokens(message)
        runs = sorted((message[a.start : b.end] for a in said for b in said if a.start <= b.start), key=len)
        return [run for run in runs if resolve(run, dialogue, catalog) == tuple(filter(None, product_ids))][
            :1
        ]

    quote = message[slice(*command.span)] if command.span else message
    fields = command.model_dump(include={"slot", "value", "firm", "replaces", "attribute", "order", "count"})
    match command:
        case Want(budget=budget) if budget and is_relative(budget, quote):
            amount = budget.high or budget.low
            beaten = [shown.id for shown in dialogue.latest_list() if abs(shown.price - amount) < 0.02]
            fields["relative"] = "cheaper" if budget.high else "dearer"
            fields["reference"] = next(iter(words_for(*beaten)), None) if beaten else None
        case Want(budget=budget) if budget:
            fields |= budget.model_dump()
        case Want(amount=amount) if amount:
            fields |= amount.model_dump(include={"low", "high", "unit"})
        case GoBack():
            fields["value"] = command.to
        case AskRange():
            fields["attribute"] = fields.pop("slot")
        case Sort():
            fields["attribute"] = command.by
        case SmallTalk():
            fields["kind"] = "other" if command.topic in ("unclear", "nod") else command.topic
        case MoreLike():
            fields["references"] = words_for(command.product_id)
        case AskAbout() | Advise() | Buy() | Compare() | Reject(product_ids=(_, *_)):
            fields["references"] = words_for(*command.product_ids)
    return item(command.type, quote, **fields)


def is_relative(budget, quote):
    amount = budget.high or budget.low or budget.around
    return amount % 1 > 0 and amount not in [number.value for number in numbers_in(quote)]


@pytest.mark.parametrize("kind", sorted({case.kind for case in CASES}))
def test_a_model_that_reads_each_case_rightly_passes_it(catalog, kind):
    cases = [case for case in CASES if case.kind == kind]
    assert {case.name: found for case in cases if (found := judge(case, rightly, catalog))} == {}
