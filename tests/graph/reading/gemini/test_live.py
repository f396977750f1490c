"""The one test that talks to Google. It costs a few thousand tokens, and runs only when asked to."""

import os

import pytest

from agent.llm import make_router
from agent.settings import Settings

pytestmark = pytest.mark.skipif(
    not os.environ.get("AGENT_TEST_LIVE_KEY"), reason="AGENT_TEST_LIVE_KEY holds no Gemini key"
)


@pytest.fixture
def router(monkeypatch):
    monkeypatch.delenv("GOOGLE_GEMINI_BASE_URL", raising=False)
    monkeypatch.setenv("GEMINI_API_KEY", os.environ["AGENT_TEST_LIVE_KEY"])
    return make_router(Settings(use_llm=True, llm_deadline_seconds=60))


def test_the_live_service_accepts_both_requests_and_reads_a_message(router, read):
    reading = read(router, "a navy scarf without stripes, twenty-five bucks tops")
    assert reading.router == "gemini", reading.reason
    values = {(command.type, getattr(command, "value", None)) for command in reading.commands}
    assert values >= {("want", "navy"), ("want", "scarf"), ("avoid", "stripes"), ("want", "under $25")}
    assert [call.prompt_tokens > 0 and call.completion_tokens > 0 for call in reading.calls] == [True, True]
