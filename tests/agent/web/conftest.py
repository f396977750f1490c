from contextlib import ExitStack

import pytest
from fastapi.testclient import TestClient

from agent.clerk import Clerk
from agent.settings import Settings
from agent.store.sql import SqlConversations
from agent.web.app import create_app
from evaluator.server_process import ServerProcess
from tests.databases import database, postgres  # noqa: F401


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def open_app(stack, tmp_path):
    """Makes a client of the app in this process, on a new database and by default the demo catalog."""

    def open_app(*, catalog=None, debug=False, peer="127.0.0.1", **overrides):
        settings = Settings(**{"database_url": f"sqlite:///{tmp_path / 'app.db'}", **overrides})
        store = SqlConversations(settings)
        app = create_app(Clerk(catalog, settings, conversations=store), store, debug=debug)
        return stack.enter_context(TestClient(app, raise_server_exceptions=False, client=(peer, 1)))

    return open_app


@pytest.fixture
def api(open_app):
    return open_app()


@pytest.fixture
def serve(stack):
    """Starts a real server, which is stopped after the test."""
    return lambda *arguments, port=0, **environment: stack.enter_context(
        ServerProcess(arguments, environment, port)
    )


@pytest.fixture(scope="session")
def demo_server(home):
    with ServerProcess([], {"AGENT_RATE_LIMIT_PER_MINUTE": "0"}) as server:
        yield server
