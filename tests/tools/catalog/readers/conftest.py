import pytest

from tests.tools.catalog.readers.reading import read, refusal, saved


@pytest.fixture(scope="session")
def read_text(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    return lambda content, **shop: read(saved(folder, content), **shop)


@pytest.fixture
def refuse(tmp_path):
    return lambda content, **shop: refusal(saved(tmp_path, content), **shop)
