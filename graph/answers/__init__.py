"""Replies in place of a list: about products, the page or the range, and small talk."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from graph.answers.advice import advise
from graph.answers.answer import Answer
from graph.answers.buying import buy
from graph.answers.comparison import compare
from graph.answers.questions import answer_question
from graph.answers.shop_range import about_the_range
from graph.answers.small_talk import small_talk
from graph.answers.subjects import subjects_of
from graph.commands import Advise, AskAbout, Asking, AskRange, AskShop, Buy, Command, Compare, SmallTalk
from graph.dialogue import Dialogue
from graph.shortfalls import none_fit, not_sold
from tools.arrays import without
from tools.catalog.catalog import Catalog
from tools.search.search import Search

__all__ = ["Answer", "answer_to", "owners_answers"]

_T = TypeVar("_T")


def answer_to(commands: Sequence[Command], dialogue: Dialogue, search: Search) -> Answer:
    """Every fact comes from a listing or from the owner. Commands of other kinds are passed over."""
    answers = [
        _about_the_range(command, search)
        if isinstance(command, AskRange)
        else _about_products(command, dialogue, search)
        for command in commands
        if isinstance(command, Asking)
    ]
    answers += owners_answers(commands, search.catalog)
    topics = [command.topic for command in commands if isinstance(command, SmallTalk)]
    if not answers:
        return small_talk(topics, dialogue, search)
    # A greeting beside a question needs no reply, but a question about an order does.
    if "service" in topics:
        answers.append(small_talk(["service"], dialogue, search))
    comparison = _first(answer.comparison for answer in answers)
    return Answer(
        kind="comparison" if comparison else "answer",
        message="\n".join(dict.fromkeys(answer.message for answer in answers)),
        products=list({shown.id: shown for answer in answers for shown in answer.products}.values()),
        comparison=comparison,
        total=answers[0].total,
        link=_first(answer.link for answer in answers),
        purchase=_first(answer.purchase for answer in answers),
        gap=_first(answer.gap for answer in answers),
        question=_first(answer.question for answer in answers),
    )


def owners_answers(commands: Sequence[Command], catalog: Catalog) -> list[Answer]:
    asked = dict.fromkeys(command.answer for command in commands if isinstance(command, AskShop))
    written = (catalog.shop.answers[place] for place in asked)
    return [Answer(message=answer.text, link=answer.url) for answer in written]


def _first(values: Iterable[_T | None]) -> _T | None:
    return next(filter(None, values), None)


def _about_the_range(command: AskRange, search: Search) -> Answer:
    pool = without(search.kind.members if search.kind else np.arange(search.catalog.size), search.hidden)
    fitting = pool[search.limits.fits[pool]]
    if len(fitting):
        return about_the_range(command.slot, search, fitting)
    if len(pool):
        message = none_fit(search, pool)
        if search.kind and command.slot not in {verdict.slot for verdict in search.limits.verdicts}:
            of_the_kind = replace(search, request=replace(search.request, wishes=tuple(search.named_kinds)))
            message += f" That aside: {about_the_range(command.slot, of_the_kind, pool).message}"
        return Answer(message=message, total=0, gap="none_fit")
    return Answer(message=not_sold(search), total=0, gap="not_sold")


def _about_products(command: AskAbout | Compare | Advise | Buy, dialogue: Dialogue, search: Search) -> Answer:
    listed, subjects = len(dialogue.latest_list()), subjects_of(command.product_ids, dialogue, search)
    if command.product_ids and not subjects:
        return Answer(message="That product is no longer in the catalog.", gap="not_sold")
    if not listed and not subjects:
        return Answer(
            message="I haven't shown you anything yet. What are you looking for?", gap="not_understood"
        )
    if isinstance(command, Compare) and len(subjects) < 2:
        alone = "There is only one product on the list, so I have nothing to compare it with."
        return Answer(
            message=alone
            if listed < 2
            else f'Which ones shall I compare? Pick from 1 to {listed}, as in "compare 1 and 2".'
        )
    if not subjects:
        numbers = (
            "There is only #1 on the list." if listed == 1 else f"Give me its number, from 1 to {listed}."
        )
        return Answer(message=f"I'm not sure which one you mean. {numbers}", gap="not_understood")
    match command:
        case Compare():
            return compare(subjects)
        case Advise() if len(subjects) > 1:
            return advise(command.topic, subjects)
        case Buy():
            return buy(command.topic, subjects, dialogue)
    return answer_question(command.topic, subjects)
