"""Kinds of fault that people have reported about other search products, on the benchmark's small catalogs."""

import json

from agent import Agent


def unmet(expected, reply):
    shown = [product["id"] for product in reply["products"]]
    matches = {product["id"] for product in reply["products"] if product["meets_all"]}
    prices = {product["id"]: product["price"] for product in reply["products"]}
    holds = {
        "first": lambda first: shown[:1] == [first],
        "includes": lambda ids: set(ids) <= set(shown),
        "only": lambda ids: matches <= set(ids),
        "excludes": matches.isdisjoint,
        "kind": lambda kind: reply["kind"] == kind,
        "price": lambda wanted: wanted.items() <= prices.items(),
    }
    return [name for name, value in expected.items() if name in holds and not holds[name](value)]


def test_no_reported_fault_of_searching_occurs(bench_data):
    folder = bench_data / "reports"
    cases = [json.loads(line) for line in (folder / "cases.jsonl").read_text("utf-8").splitlines()]
    faults = {}
    for case in (case for case in cases if case["id"].startswith("B")):
        agent = Agent(folder / case["catalog"])
        *_, reply = (agent.chat(message, "shopper") for message in case["messages"])
        faults[case["id"]] = unmet(case["expect"], reply)
    assert len(faults) > 10
    assert {name: each for name, each in faults.items() if each} == {}
