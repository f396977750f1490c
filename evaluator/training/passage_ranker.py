"""Fitting the ranker of passages: which part of a listing answers a question, if any does."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np
from pydantic import BaseModel

from evaluator.cases.files import CaseFile
from evaluator.chatting import Shopclerk
from evaluator.judged import ANSWERS, QUESTION_SET, is_quoted, load_judged
from evaluator.tables import Cell, FigureTable
from evaluator.training.conditional_logit import Choice, cross_validated, fitted
from graph.answers.passage_ranker import PASSAGE_WEIGHTS, Candidate, PassageWeights, candidates_for
from graph.answers.subjects import own_names_of, without_boilerplate
from graph.commands import AskAbout
from tools import thresholds
from tools.arrays import Scores, sigmoid
from tools.catalog.catalog import Catalog
from tools.catalog.product import Product
from tools.meaning.encoder import Encoder

_QUESTIONS = Path(__file__).with_name("questions")
_ASKED = Path(__file__).with_name("asked")

_ADMISSION = "The listing doesn't say."
_WORTH_OF_A_CASE = 15.0
_WORTH_OF_A_REAL_LISTINGS = 4.0
_WORTH_OF_A_CUSTOMERS = {True: 6.0, False: 3.0}
"""Beside a model-written question, by whether it has an answer. Only a third of the customers' have."""


class QuestionedListing(BaseModel):
    title: str
    passages: list[str]
    questions: list[tuple[str, list[int]]]
    """Each with the places of the passages that answer it. That of the title is -1."""


class LabelledQuestion(BaseModel):
    id: str
    question: str
    answers: list[str]
    """Patterns of the passages that answer it."""


def _choice(
    product: Product, question: str, answers: list[str], encoder: Encoder, own_names: frozenset[str]
) -> Choice:
    """Having no answer is the first option."""
    found = candidates_for(question, product, encoder, own_names)
    is_right = [any(is_quoted(answer, each.passage.text) for answer in answers) for each in found]
    return Choice(product.id, [{}, *(each.evidence for each in found)], np.array([not answers, *is_right]))


def written_choices(encoder: Encoder) -> Iterator[Choice]:
    for path in sorted(_QUESTIONS.glob("*.jsonl")):
        for listing in map(QuestionedListing.model_validate_json, path.read_bytes().splitlines()):
            product = Product(id=listing.title, title=listing.title, bullets=listing.passages)
            for question, places in listing.questions:
                answers = [[*listing.passages, listing.title][place] for place in places]
                yield _choice(product, question, answers, encoder, frozenset())


def customers_choices(encoder: Encoder) -> Iterator[Choice]:
    path, items = load_judged(QUESTION_SET)
    catalog = Shopclerk(path, vectors=False).catalog
    for item in items[::2]:  # The odd lines are left for scoring the answers.
        number = catalog.number_of(item["product"])
        assert number is not None
        answers = [passage for passage, label in item["passages"] if label == ANSWERS]
        choice = _choice(
            catalog.at(number), item["question"], answers, encoder, own_names_of(catalog, number)
        )
        yield choice._replace(worth=_WORTH_OF_A_CUSTOMERS[bool(answers)])


def choices_asked_of(file: CaseFile, encoder: Encoder) -> Iterator[Choice]:
    """From the questions that are labelled for the listings of the file's shop."""
    path = _ASKED / f"{file.name}.jsonl"
    if not path.is_file():
        return
    catalog = Shopclerk(file.catalog, file.shop, vectors=False).catalog
    for each in map(LabelledQuestion.model_validate_json, path.read_bytes().splitlines()):
        found = _candidates(catalog, each.id, each.question, encoder)
        is_right = [
            any(re.search(answer, one.passage.text, re.I) for answer in each.answers) for one in found
        ]
        evidence = [{}, *(one.evidence for one in found)]
        yield Choice(each.id, evidence, np.array([not each.answers, *is_right]), _WORTH_OF_A_REAL_LISTINGS)


def _candidates(catalog: Catalog, product_id: str, question: str, encoder: Encoder) -> list[Candidate]:
    number = catalog.number_of(product_id)
    assert number is not None
    return candidates_for(
        question, without_boilerplate(catalog, number), encoder, own_names_of(catalog, number)
    )


def choices_of_cases(file: CaseFile, encoder: Encoder) -> Iterator[Choice]:
    """A passage answers the question if it says what the reply is expected to."""
    shop = Shopclerk(file.catalog, file.shop, vectors=False)
    for case in (each for each in file.cases if each.kind == "question"):
        session_id = None
        for turn in case.turns:
            session_id = shop.chat(turn.say, session_id)["session_id"]
            for asked in shop.record.state.get("commands", ()) if turn.says else ():
                if isinstance(asked, AskAbout) and len(asked.product_ids) == 1:
                    yield from _as_expected(shop.catalog, asked, turn.says or [], encoder)


def _as_expected(
    catalog: Catalog, asked: AskAbout, patterns: list[str], encoder: Encoder
) -> Iterator[Choice]:
    found = _candidates(catalog, asked.product_ids[0], asked.topic, encoder)
    replies = [_ADMISSION, *(each.passage.text for each in found)]
    is_right = np.array([all(re.search(each, reply, re.I) for each in patterns) for reply in replies])
    if is_right.any():
        yield Choice(
            asked.product_ids[0], [{}, *(each.evidence for each in found)], is_right, _WORTH_OF_A_CASE
        )


def labelled_questions(files: list[CaseFile], encoder: Encoder) -> dict[str, list[Choice]]:
    """By their origin."""
    return {
        "on invented listings": list(written_choices(encoder)),
        "on real shops' listings": [choice for file in files for choice in choices_asked_of(file, encoder)],
        "of the cases": [choice for file in files for choice in choices_of_cases(file, encoder)],
        f"the open half of {QUESTION_SET}": list(customers_choices(encoder)),
    }


def fit_passages(by_origin: dict[str, list[Choice]], output: Path = PASSAGE_WEIGHTS) -> FigureTable:
    choices = list(chain(*by_origin.values()))
    output.write_text(
        PassageWeights(weights=fitted(choices)).model_dump_json(indent=1) + "\n", encoding="utf-8"
    )
    scores = iter(cross_validated(choices))
    rows: list[list[Cell]] = []
    for origin, own in by_origin.items():
        is_right = np.array([each.is_right[_picked(next(scores))] for each in own])
        has_none = np.array([each.is_right[0] for each in own])
        rows.append([origin, len(own), *(f"{is_right[part].mean():.3f}" for part in (~has_none, has_none))])
    return FigureTable(
        title="Which passage answers a question",
        note="Each product is scored by weights fitted without it. The questions on invented listings are "
        "hard: most avoid their answer's words, and half of those with no answer come close to one.",
        columns=["questions", "number", "answer found", "lack of one admitted"],
        rows=rows,
    )


def _picked(scores: Scores) -> int:
    is_answered = sigmoid(scores[1:]).max(initial=0) >= thresholds.ANSWERS_FROM
    return 1 + int(scores[1:].argmax()) if is_answered else 0
