import pytest

from tests.graph.answers.shop import open_shop, showing


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    return open_shop(tmp_path_factory.mktemp("shop"))


@pytest.fixture
def dialogue(catalog):
    return showing(catalog, "parka", "shell", "mug", "twin")
