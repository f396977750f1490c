import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings as hypothesis_settings

from tools.notices import warn_once

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=60
)
hypothesis_settings.load_profile("seeded")


def pytest_ignore_collect(collection_path, config):
    """A quick run need not import the slow modules, and all that they import, to deselect them."""
    is_quick = config.getoption("markexpr") == "not slow" and collection_path.suffix == ".py"
    return (
        is_quick and "\npytestmark = pytest.mark.slow\n" in collection_path.read_text(encoding="utf-8")
    ) or None


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported lives to the end, and each search of it for garbage would take half a second."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """A private AGENT_HOME, with no vectors and none of the developer's own settings or keys."""
    path = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            ours = name.startswith("AGENT_") and not name.startswith(("AGENT_BENCH_", "AGENT_TEST_"))
            if ours or name in ("GEMINI_API_KEY", "GOOGLE_API_KEY", "SHOPCLERK_CATALOG"):
                patch.delenv(name)
        patch.setenv("AGENT_HOME", str(path))
        patch.setenv("AGENT_USE_VECTORS", "0")
        # Away from the checkout, so that its .env is not read.
        patch.chdir(path)
        yield path


@pytest.fixture(autouse=True)
def fresh_notices():
    warn_once.cache_clear()


@pytest.fixture(scope="session")
def bench_data():
    folder = os.environ.get("AGENT_BENCH_DATA")
    if not folder:
        pytest.skip("AGENT_BENCH_DATA is not set: the benchmark's listings are not ours to ship")
    return Path(folder)
