import pytest

from agent import Agent, Settings


@pytest.fixture(scope="module", params=[True, False], ids=["meaning", "words"])
def agent(request):
    """An agent on the test module's `CATALOG`, with the embedding model and without."""
    agent = Agent(request.module.CATALOG, settings=Settings(use_vectors=request.param))
    assert agent.clerk.build_vectors() == request.param
    return agent
