from inspect import signature

import pytest
from langchain_core.utils.function_calling import convert_to_openai_tool
from pydantic import ValidationError

from agent import Agent
from tests.shops import recorded, talk
from tools.policy import Policy
from tools.toolkit import fts5_retrieval, inversion_tiers, popularity_rerank


@pytest.fixture(scope="module")
def search():
    agent = Agent()
    records = recorded(agent)
    talk(agent, "boots")
    return records[0].state["search"]


@pytest.mark.parametrize("tool", [fts5_retrieval, inversion_tiers, popularity_rerank], ids=lambda t: t.name)
def test_a_schema_names_and_describes_each_argument(tool):
    schema = convert_to_openai_tool(tool)["function"]["parameters"]
    assert schema["required"] == list(signature(tool.func).parameters)
    assert all(argument["description"] for argument in schema["properties"].values())


def test_arguments_arrive_as_they_are(search, monkeypatch):
    """A copy of the search would work out again all that it has cached."""
    monkeypatch.setattr(fts5_retrieval, "func", lambda policy, search: search)
    assert fts5_retrieval.invoke({"policy": Policy(), "search": search}) is search


@pytest.mark.parametrize("wrong", [{"policy": {}}, {"search": "boots"}, {"depth": 3}], ids=str)
def test_a_wrong_argument_is_named(search, wrong):
    with pytest.raises(ValidationError) as refusal:
        fts5_retrieval.invoke({"policy": Policy(), "search": search} | wrong)
    assert [error["loc"] for error in refusal.value.errors()] == [tuple(wrong)]
