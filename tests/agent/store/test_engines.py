import sys
import traceback

import pytest

from agent.settings import Settings
from agent.store.engines import database_url, open_engine
from tools.errors import UserError


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg", "postgresql+psycopg2"])
def test_every_spelling_of_postgresql_uses_psycopg_and_keeps_its_options(scheme):
    url = database_url(Settings(database_url=f"{scheme}://me:p%40ss@127.0.0.1/shop?connect_timeout=9"))
    assert (url.drivername, url.password, url.query["connect_timeout"]) == ("postgresql+psycopg", "p@ss", "9")


@pytest.mark.parametrize(
    "url",
    [
        "hunter2",
        "postgresql://me:hunter2/shop",
        "postgresql://me:a@hunter2@127.0.0.1/shop",
        "postgresql://me:a@hunter2/b@127.0.0.1/shop",
        "mysql://me:hunter2@127.0.0.1/shop",
        "sqlite://",
    ],
)
def test_a_bad_url_is_refused_without_its_password(url):
    with pytest.raises(UserError, match="AGENT_DATABASE_URL") as caught:
        database_url(Settings(database_url=url))
    assert "hunter2" not in "".join(traceback.format_exception(caught.value))


def test_a_missing_driver_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(UserError, match=r"shopclerk\[postgres\]"):
        open_engine(database_url(Settings(database_url="postgresql://127.0.0.1/shop")), 1)
