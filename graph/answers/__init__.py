"""Replies that leave the search as it is: questions about shown products, comparisons and small talk."""

from collections.abc import Sequence

from graph.answers.answer import Answer
from graph.answers.comparison import compare
from graph.answers.questions import answer_question
from graph.answers.small_talk import small_talk
from graph.answers.subjects import in_color_named, subjects_of
from graph.commands import AskAbout, Command, Compare, SmallTalk
from graph.dialogue import Dialogue
from tools.catalog.catalog import Catalog

__all__ = ["Answer", "answer_to"]


def answer_to(commands: Sequence[Command], dialogue: Dialogue, catalog: Catalog) -> Answer:
    """Every fact comes from a listing. Commands of other kinds are passed over."""
    answers = [
        _about_products(command, dialogue, catalog)
        for command in commands
        if isinstance(command, AskAbout | Compare)
    ]
    topics = [command.topic for command in commands if isinstance(command, SmallTalk)]
    if not answers:
        return Answer(kind="chat", message=small_talk(topics, dialogue, catalog))
    # A greeting beside a question needs no reply, but a question about an order does.
    service = [small_talk(["service"], dialogue, catalog)] if "service" in topics else []
    comparison = next((answer.comparison for answer in answers if answer.comparison), None)
    return Answer(
        kind="comparison" if comparison else "answer",
        message="\n".join(dict.fromkeys([*(answer.message for answer in answers), *service])),
        products=list({shown.id: shown for answer in answers for shown in answer.products}.values()),
        comparison=comparison,
    )


def _about_products(command: AskAbout | Compare, dialogue: Dialogue, catalog: Catalog) -> Answer:
    listed = len(dialogue.latest_list())
    if not listed:
        return Answer(message="I haven't shown you anything yet. What are you looking for?")
    subjects = [in_color_named(s, dialogue) for s in subjects_of(command.product_ids, dialogue, catalog)]
    if not subjects and any(catalog.product(product_id) is None for product_id in command.product_ids):
        return Answer(message="That product is no longer in the catalog.")
    if isinstance(command, AskAbout):
        if subjects:
            return answer_question(command.topic, subjects)
        numbers = (
            "There is only #1 on the list." if listed == 1 else f"Give me its number, from 1 to {listed}."
        )
        return Answer(message=f"I'm not sure which one you mean. {numbers}")
    if len(subjects) > 1:
        return compare(subjects)
    if listed == 1:
        return Answer(message="There is only one product on the list, so I have nothing to compare it with.")
    return Answer(message=f'Which ones shall I compare? Pick from 1 to {listed}, as in "compare 1 and 2".')
