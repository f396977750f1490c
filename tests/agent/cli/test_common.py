import threading
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.clerk import Clerk
from agent.cli import common
from agent.llm import DAILY_TOKENS_FILE
from agent.settings import Settings
from tests.agent.cli.running import mug_shop, run
from tests.gemini_server import GeminiServer


@given(st.text(st.characters(max_codepoint=0xFF) | st.characters(exclude_categories=[])))
def test_no_text_can_command_a_terminal(text):
    assert not {unicodedata.category(character) for character in common.one_line(text)} & {"Cc", "Cs"}


@pytest.fixture
def clerk(tmp_path):
    return Clerk(mug_shop(tmp_path), Settings(use_vectors=True, embedding_model=str(tmp_path)))


def test_a_big_catalog_answers_while_its_vectors_are_built(clerk, monkeypatch, caplog):
    answered = threading.Event()

    def run_out_of_disk():
        answered.wait(30)
        raise OSError("No space left on device")

    monkeypatch.setattr(common, "VECTORS_WORTH_WAITING_FOR", 0)
    monkeypatch.setattr(clerk, "build_vectors", run_out_of_disk)
    common.build_vectors_meanwhile(clerk)
    [builder] = [thread for thread in threading.enumerate() if thread.name == "vectors"]
    assert clerk.chat("a green mug").products[0].id == "M1"
    answered.set()
    builder.join()
    assert "No space left on device" in caplog.text


def test_a_small_catalog_builds_before_it_answers(clerk, monkeypatch):
    builders = []
    monkeypatch.setattr(clerk, "build_vectors", lambda progress: builders.append(threading.current_thread()))
    common.build_vectors_meanwhile(clerk)
    assert builders == [threading.current_thread()]


def test_a_home_under_a_tilde_holds_the_daily_token_count(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    home = {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path), "AGENT_HOME": "~/shop"}
    with GeminiServer() as gemini:
        environment = {
            **gemini.environment,
            **home,
            "AGENT_USE_LLM": "1",
            "AGENT_LLM_DAILY_TOKEN_CAP": "99999",
        }
        run("ask", "a mug", "--catalog", mug_shop(tmp_path), **environment)
    assert (tmp_path / "shop" / DAILY_TOKENS_FILE).exists()
    assert not (tmp_path / "~").exists()
