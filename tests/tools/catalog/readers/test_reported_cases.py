"""Faults of kinds that people have reported about importers, each on a small invented catalog."""

import json

import pytest

from agent import Agent
from tests.tools.catalog.readers.reading import FIXTURES

FOLDER = FIXTURES / "reported"
CASES = [json.loads(line) for line in (FOLDER / "cases.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['id']} {case['kind']}")
def test_the_last_reply_is_as_expected(case):
    agent, expected = Agent(FOLDER / case["catalog"]), case["expect"]
    *_, reply = (agent.chat(message, "shopper") for message in case["messages"])
    prices = {product["id"]: product["price"] for product in reply["products"]}
    matches = {product["id"] for product in reply["products"] if product["meets_all"]}
    found = {
        "products": agent.clerk.catalog.report.products,
        "kind": reply["kind"],
        "first": next(iter(prices), None),
        "price": {key: prices.get(key) for key in expected.get("price", ())},
        "only": sorted(matches | set(expected.get("only", ()))),
        "excludes": [key for key in expected.get("excludes", ()) if key not in matches],
    }
    assert {key: found[key] for key in expected} == expected
