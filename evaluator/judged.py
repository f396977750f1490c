"""Scoring queries and questions that people wrote and judged. docs/checking.md has the method."""

import json
import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from evaluator.benchmarks import data_folder
from evaluator.cases.playing import Chat

SEARCH_SETS = ("esci", "webshop")
QUESTION_SET = "epqa-a"

_NDCG_DEPTH = 10
_QUOTE_WORDS = 5
"""A passage counts as quoted when a message has this many of its words in a row."""
ANSWERS, _IRRELEVANT = 2, 0
_ADMISSION = re.compile(
    r"(?:doesn.t|does not) (?:say|mention|state|list)|not (?:stated|listed|mentioned)"
    r"|can.t (?:tell|find|confirm)",
    re.IGNORECASE,
)

Item = dict[str, Any]


class JudgedSet(NamedTuple):
    catalog: Path
    items: list[Item]


class AnswerRates(NamedTuple):
    """Shares of the questions."""

    searched: float
    answered: float
    admitted: float

    @property
    def balanced(self) -> float:
        return (self.answered + self.admitted) / 2


def load_judged(name: str) -> JudgedSet:
    folder = data_folder() / "judged"
    lines = (folder / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return JudgedSet(folder / f"{name}.catalog.jsonl.gz", [json.loads(line) for line in lines])


def ndcg(shown: Iterable[str], gains: dict[str, float]) -> float:
    def dcg(values: list[float]) -> float:
        return sum(gain / math.log2(rank + 1) for rank, gain in enumerate(values[:_NDCG_DEPTH], 1))

    return dcg([gains.get(found, 0) for found in shown]) / dcg(sorted(gains.values(), reverse=True))


def score_queries(chat: Chat, queries: Sequence[Item]) -> float:
    pages = (chat(item["query"], None)["products"] for item in queries)
    return mean(
        ndcg((product["id"] for product in page), item["gains"])
        for page, item in zip(pages, queries, strict=True)
    )


def score_questions(chat: Chat, questions: Sequence[Item]) -> AnswerRates:
    searched, answered, admitted = [], [], []
    for item in questions:
        opening = chat(item["product"], None)
        reply = chat(item["question"], opening["session_id"])
        # The title is a passage too, and every answer names its product.
        message = reply["message"].replace(opening["products"][0]["title"], "")
        is_a_search, admits = reply["kind"] in ("results", "no_match"), bool(_ADMISSION.search(message))
        quoted = [label for passage, label in item["passages"] if is_quoted(passage, message)]
        searched.append(is_a_search)
        if any(label == ANSWERS for _, label in item["passages"]):
            is_right = ANSWERS in quoted and quoted.count(_IRRELEVANT) <= 1 and not admits
            answered.append(is_right and not is_a_search)
        else:
            admitted.append(admits and not is_a_search)
    return AnswerRates(mean(searched), mean(answered), mean(admitted))


def is_quoted(passage: str, message: str) -> bool:
    name, _, value = passage.partition(": ")
    own, said = _words(value if value and len(name) < 40 else passage), _words(message)
    run = min(_QUOTE_WORDS, len(own))
    runs = {tuple(said[start : start + run]) for start in range(len(said))}
    return any(tuple(own[start : start + run]) in runs for start in range(len(own) - run + 1))


def _words(text: str) -> list[str]:
    return re.findall("[a-z0-9]+", text.lower())
