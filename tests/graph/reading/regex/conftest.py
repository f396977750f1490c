import pytest

from tools.catalog.demo import DEMO_CATALOG
from tools.catalog.index import open_catalog


@pytest.fixture(scope="session")
def demo_catalog(home):
    return open_catalog(DEMO_CATALOG, home)
