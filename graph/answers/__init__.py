"""Replies in place of a list: about products, the page or the range, and small talk."""

from collections.abc import Sequence

import numpy as np

from graph.answers.advice import advise
from graph.answers.answer import Answer
from graph.answers.comparison import compare
from graph.answers.questions import answer_question
from graph.answers.shop_range import about_the_range
from graph.answers.small_talk import small_talk
from graph.answers.stock import to_buy
from graph.answers.subjects import subjects_of
from graph.answers.topics import read_topic
from graph.commands import Advise, AskAbout, Asking, AskRange, Buy, Command, Compare, SmallTalk
from graph.dialogue import Dialogue
from graph.shortfalls import none_fit, not_sold
from tools.search.search import Search

__all__ = ["Answer", "answer_to"]


def answer_to(commands: Sequence[Command], dialogue: Dialogue, search: Search) -> Answer:
    """Every fact comes from a listing. Commands of other kinds are passed over."""
    answers = [
        _about_the_range(command, search)
        if isinstance(command, AskRange)
        else _about_products(command, dialogue, search)
        for command in commands
        if isinstance(command, Asking)
    ]
    topics = [command.topic for command in commands if isinstance(command, SmallTalk)]
    if not answers:
        return Answer(kind="chat", message=small_talk(topics, dialogue, search.catalog))
    # A greeting beside a question needs no reply, but a question about an order does.
    service = [small_talk(["service"], dialogue, search.catalog)] if "service" in topics else []
    comparison = next((answer.comparison for answer in answers if answer.comparison), None)
    return Answer(
        kind="comparison" if comparison else "answer",
        message="\n".join(dict.fromkeys([*(answer.message for answer in answers), *service])),
        products=list({shown.id: shown for answer in answers for shown in answer.products}.values()),
        comparison=comparison,
        total=answers[0].total,
    )


def _about_the_range(command: AskRange, search: Search) -> Answer:
    pool = search.kind.members if search.kind else np.arange(search.catalog.size)
    fitting = pool[search.limits.fits[pool]]
    if len(fitting):
        return about_the_range(command.slot, search, fitting)
    return Answer(message=none_fit(search, pool) if len(pool) else not_sold(search), total=0)


def _about_products(command: AskAbout | Compare | Advise | Buy, dialogue: Dialogue, search: Search) -> Answer:
    listed, subjects = len(dialogue.latest_list()), subjects_of(command.product_ids, dialogue, search)
    if command.product_ids and not subjects:
        return Answer(message="That product is no longer in the catalog.")
    if not listed and not subjects:
        return Answer(message="I haven't shown you anything yet. What are you looking for?")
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
        return Answer(message=f"I'm not sure which one you mean. {numbers}")
    match command:
        case Compare():
            return compare(subjects)
        case Advise() if len(subjects) > 1:
            return advise(command.topic, subjects)
        case Buy():
            topic = read_topic(command.topic, frozenset(), loosely=True)
            lines = [f"{subject.name}: {to_buy(topic, subject)}" for subject in subjects]
            return Answer(message="\n".join(lines), products=[subject.shown for subject in subjects])
    return answer_question(command.topic, subjects)
