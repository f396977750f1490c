"""Programs are written against all of this. A release may add to it, and never take away."""

import asyncio
from contextlib import closing
from inspect import signature

import pytest
from starlette.testclient import TestClient
from typer.main import get_command

import agent
from agent import Agent, Settings
from agent.cli.main import app
from agent.mcp_server import create_server
from agent.store.sql import SqlConversations
from agent.web.app import create_app
from evaluator import local_evaluator

COMMANDS = {
    "chat": "--catalog --shop --save --trace --trace-html --why",
    "ask": "messages --catalog --shop --json --save --trace --trace-html --why",
    "index": "file --shop --json --no-vectors",
    "serve": "--catalog --shop --host --port --workers --debug --refresh",
    "mcp": "--catalog --shop",
    "check": "files --catalog --shop --gemini --prompts --record --replay --json",
    "insights": "--json --html --top --case",
    "eval": "--catalog --shop --dataset --sessions --seed --uniform --agent --starve --no-vectors --output "
    "--compare",
    "fetch": "",
    "replay": "file --catalog --shop --fresh --dataset --session --misses --trace --trace-html --why",
    "graph": "--mermaid",
    "prompts show": "messages --catalog --shop",
    "prompts check": "kinds --cases --catalog --shop",
}
SETTINGS = """home shop list_policy use_vectors embedding_model embedding_file ranker_file use_profile
switch_off use_llm gemini_api_key llm_model llm_api_version llm_thinking_level llm_deadline_seconds
llm_input_price llm_output_price llm_run_token_cap llm_daily_token_cap prompts_dir database_url
conversation_ttl_hours max_turns rate_limit_per_minute allowed_origins trusted_proxies llm_sees_listings"""
REPLY = """session_id turn kind message router total products comparison question understood usage groups
link purchase gap"""
PRODUCT = """id title brand price currency categories rating rating_count url image available variant
meets_all why product_kind regular_price attributes options lacks not_stated cart_url"""


@pytest.fixture(scope="module")
def demo():
    return Agent()


def parameters(function):
    bare = [
        parameter.replace(annotation=parameter.empty) for parameter in signature(function).parameters.values()
    ]
    return str(signature(lambda: None).replace(parameters=bare))


def test_python(demo):
    assert agent.__all__ == ["Agent", "Settings"]
    assert parameters(Agent) == "(catalog_path=None, *, settings=None)"
    assert {name: parameters(getattr(demo, name)) for name in vars(Agent) if not name.startswith("_")} == {
        "reset": "(session_id, user_profile)",
        "respond": "(session_id, user_message, turn, top_k)",
        "chat": "(message, session_id=None)",
    }
    assert set(Settings.model_fields) == set(SETTINGS.split())


def test_the_reply(demo):
    reply = demo.chat("a jacket")
    assert list(reply) == REPLY.split()
    assert list(reply["products"][0]) == PRODUCT.split()
    assert list(reply["products"][0]["variant"]) == ["sku", "options", "id"]
    assert list(reply["question"]) == ["attribute", "text", "options", "name"]
    assert list(reply["understood"][0]) == ["id", "slot", "value", "wanted", "filters", "inferred", "name"]
    assert list(reply["usage"]) == ["prompt_tokens", "completion_tokens"]
    comparison = demo.chat("compare 1 and 2", reply["session_id"])["comparison"]
    assert (list(comparison), list(comparison["rows"][0])) == (
        ["product_ids", "rows"],
        ["attribute", "values"],
    )


def test_commands():
    def leaves(group, prefix=""):
        for name, command in group.commands.items():
            if hasattr(command, "commands"):
                yield from leaves(command, f"{name} ")
            else:
                yield prefix + name, " ".join(option for each in command.params for option in each.opts)

    assert dict(leaves(get_command(app))) == COMMANDS


def test_the_evaluators_flags(capsys):
    with pytest.raises(SystemExit):
        local_evaluator.main(["--help"])
    assert {"--catalog", "--dataset", "--output", "--agent"} <= set(capsys.readouterr().out.split())


def test_routes(demo):
    with closing(SqlConversations(demo.clerk.settings)) as store:
        paths = TestClient(create_app(demo.clerk, store)).get("/openapi.json").json()["paths"]
    assert {(method, path) for path, methods in paths.items() for method in methods} == {
        ("post", "/api/chat"),
        ("get", "/api/conversations/{session_id}"),
        ("delete", "/api/conversations/{session_id}"),
        ("post", "/api/conversations/{session_id}/events"),
        ("get", "/api/products/{product_id}"),
        ("get", "/healthz"),
    }


def test_mcp_tools(demo):
    tools = asyncio.run(create_server(demo.clerk).list_tools())
    assert {tool.name: list(tool.input_schema["properties"]) for tool in tools} == {
        "chat": ["message", "session_id"],
        "get_product": ["product_id"],
    }
