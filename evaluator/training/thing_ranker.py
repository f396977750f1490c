"""Fitting the parser's ranker of things: which phrase of a message names the product that is asked for."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from evaluator.benchmarks import open_dialogues
from evaluator.cases.files import CaseFile
from evaluator.chatting import Shopclerk
from evaluator.tables import Cell, FigureTable
from evaluator.training.conditional_logit import Choice, cross_validated, fitted
from graph.dialogue import Dialogue
from graph.reading.parser.clauses import clauses_of
from graph.reading.parser.message import Message
from graph.reading.parser.spans import pieces_of
from graph.reading.parser.things import THING_WEIGHTS, Option, ThingWeights, by_rules, options_in
from tools.arrays import Mask, Numbers, contains
from tools.language.words import singular

MESSAGES = Path(__file__).with_name("things")

_MARK = re.compile(r"\{([^{}]+)\}")
_MOST_SESSIONS = 120

Labeller = Callable[[Message, list[Option]], Mask]


class ThingChoice(NamedTuple):
    is_later: bool
    choice: Choice


class _Reader:
    """Reads messages in one shop, as far as the ranker's options."""

    def __init__(self, file: CaseFile) -> None:
        self.name, self.shop = str(file.catalog), Shopclerk(file.catalog, file.shop)
        self.shop.chat("the cheapest thing", None)
        self.search = self.shop.record.state["search"]

    def choice(self, earlier: Sequence[str], text: str, label: Labeller) -> Iterator[ThingChoice]:
        session_id = None
        for each in earlier:
            session_id = self.shop.chat(each, session_id)["session_id"]
        dialogue = self.shop.record.state["dialogue"] if earlier else Dialogue(session_id="")
        message = Message(text, dialogue, self.search.catalog, self.search.meaning)
        clauses = clauses_of(message, pieces_of(message))
        if len(options := options_in(message, clauses, by_rules(message, clauses))) > 1:
            evidence = [each.evidence for each in options]
            yield ThingChoice(bool(dialogue.kinds), Choice(self.name, evidence, label(message, options)))


def choices_in(file: CaseFile) -> Iterator[ThingChoice]:
    """From the messages marked for the file's shop, from its cases, and from its dialogues."""
    reader, path = _Reader(file), MESSAGES / f"{file.name}.txt"
    for line in path.read_text(encoding="utf-8").splitlines() if path.is_file() else ():
        *earlier, marked = line.split(" | ")
        earlier = [_MARK.sub(r"\1", each) for each in earlier]
        yield from reader.choice(earlier, _MARK.sub(r"\1", marked), partial(_by_marks, marked))
    for case in file.cases:
        for number, turn in enumerate(case.turns):
            if turn.good or case.kind == "need":
                good = reader.search.numbers_of(turn.good or ())
                earlier = [each.say for each in case.turns[:number]]
                found = reader.choice(earlier, turn.say, partial(_by_good_products, good))
                yield from (each for each in found if each.choice.is_right.any())
    # Several files of cases may share a shop, and its dialogues count once.
    for benchmark in open_dialogues() if path.is_file() else ():
        for session in benchmark.sessions()[:_MOST_SESSIONS] if benchmark.catalog == file.catalog else ():
            for _, fact in session.facts[:2] if session.twist is None else ():
                yield from reader.choice([session.opener or ""], fact, partial(_by_marks, fact))


def _by_marks(marked: str, message: Message, options: list[Option]) -> Mask:
    # Each mark before a place has added two braces.
    spans = [(mark.start() - 2 * n, mark.end() - 2 * n - 2) for n, mark in enumerate(_MARK.finditer(marked))]

    def is_marked(index: int) -> bool:
        return any(start <= message.words[index].start < end for start, end in spans)

    right = np.array([each.thing is not None and is_marked(each.thing.head) for each in options])
    is_renamed = any(
        is_marked(i) and singular(message.at(i)) in message.earlier_heads for i in message.everything
    )
    right[0] = not spans or (is_renamed and not right.any())
    return right


def _by_good_products(good: Numbers, message: Message, options: list[Option]) -> Mask:
    def finds_them(name: str) -> bool:
        return bool(len(good) and contains(message.members(name), good).mean() > 0.5)

    stays = not len(good) or any(map(finds_them, message.dialogue.kinds))
    named = (each.thing and not stays and finds_them(message.value(each.thing.name)) for each in options[1:])
    return np.array([stays, *map(bool, named)])


def fit_things(found: Sequence[ThingChoice], output: Path = THING_WEIGHTS) -> FigureTable:
    shops, weights = {each.choice.source for each in found}, {}
    rows: list[list[Cell]] = []
    for name, is_later in (("opening", False), ("later", True)):
        choices = [each.choice for each in found if each.is_later == is_later]
        weights[name] = fitted(choices)
        left_out = zip(choices, cross_validated(choices), strict=True)
        shares = (
            [each.is_right[each.scores({"proposed": 1, "none_proposed": 1}).argmax()] for each in choices],
            [each.is_right[scores.argmax()] for each, scores in left_out],
            [each.is_right.any() for each in choices],
        )
        rows.append([name, len(choices), *(f"{np.mean(each):.3f}" for each in shares)])
    output.write_text(ThingWeights(**weights).model_dump_json(indent=1) + "\n", encoding="utf-8")
    return FigureTable(
        title="Which thing a message asks for",
        note=f"Model-written and model-labelled messages for {len(shops)} shops, most in roundabout words. "
        "Each shop is scored by weights fitted without it.",
        columns=["message", "messages", "right by the rules", "right by the ranker", "among its options"],
        rows=rows,
    )
