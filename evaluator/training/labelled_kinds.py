"""Shoppers' names for kinds of product, each with the products that are that kind and those that are not."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import BaseModel

from evaluator.cases.files import CaseFile, CaseTurn
from evaluator.chatting import Shopclerk
from tools.arrays import Numbers, without
from tools.search.search import Search

_NAMES = Path(__file__).with_name("kinds")


class LabelledName(BaseModel):
    name: str
    are: list[str]
    are_not: list[str]


class LabelledKind(NamedTuple):
    shop: str
    search: Search
    """Any search of that shop."""
    name: str
    judged: Numbers
    good: Numbers


def shop_of(file: CaseFile) -> str:
    """Several files of cases may share one."""
    return file.catalog.name if file.catalog else "demo"


def labelled_kinds_in(file: CaseFile) -> Iterator[LabelledKind]:
    """From the turns of the file's cases, and from the names that are labelled for its shop."""
    shop, searches = Shopclerk(file.catalog, file.shop), []
    for case in file.cases:
        session_id = None
        for turn in case.turns:
            session_id = shop.chat(turn.say, session_id)["session_id"]
            if search := shop.record.state.get("search"):
                searches.append(search)
                # Where nothing is good in a shop that sells the kind, some other wish is what fails.
                if turn.good or (turn.good is not None and case.kind == "absent"):
                    yield from _of_a_turn(shop_of(file), search, turn)
    yield from named_for(file, searches[0])


def named_for(file: CaseFile, search: Search) -> Iterator[LabelledKind]:
    path = _NAMES / f"{file.name}.jsonl"
    for line in path.read_bytes().splitlines() if path.is_file() else ():
        each = LabelledName.model_validate_json(line)
        judged, good = search.numbers_of(each.are + each.are_not), search.numbers_of(each.are)
        yield LabelledKind(shop_of(file), search, each.name, judged, good)


def _of_a_turn(shop: str, search: Search, turn: CaseTurn) -> Iterator[LabelledKind]:
    """Only the products that meet every other wish tell anything about the kind."""
    if search.firm_kind and len(search.named_kinds) == 1 and not len(search.coded):
        unjudged = search.numbers_of([*turn.okay, *(turn.never or ()), *search.request.rejected])
        judged = without(np.flatnonzero(search.limits.in_stock), unjudged)
        yield LabelledKind(shop, search, search.firm_kind.name, judged, search.numbers_of(turn.good or ()))
