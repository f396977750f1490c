import pytest

from agent import Agent
from agent.llm import make_router
from agent.settings import Settings
from graph.dialogue import Dialogue
from graph.reading.fallback import Utterance
from graph.reading.gemini.breaker import Breaker
from tests.gemini_server import GeminiServer
from tools.catalog.demo import DEMO_CATALOG
from tools.catalog.index import open_catalog

PATIENT = {"llm_deadline_seconds": 30}
"""So that a busy machine is never taken for a slow server."""


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def catalog(home):
    return open_catalog(DEMO_CATALOG, home)


@pytest.fixture
def server(monkeypatch):
    with GeminiServer() as running:
        for name, value in running.environment.items():
            monkeypatch.setenv(name, value)
        yield running


@pytest.fixture
def new_router(server, clock):
    def build(**settings):
        router = make_router(Settings(**PATIENT | settings))
        router.caller.breaker = Breaker(clock)
        return router

    return build


@pytest.fixture
def new_agent(server, clock):
    def build(catalog_path=None, **settings):
        agent = Agent(catalog_path, settings=Settings(**PATIENT | settings))
        if agent.clerk.router:
            agent.clerk.router.caller.breaker = Breaker(clock)
        return agent

    return build


@pytest.fixture
def read(catalog):
    """Has a router read the first message of a conversation."""
    return lambda router, message: router.read(Utterance(message, Dialogue(session_id="s"), catalog))
