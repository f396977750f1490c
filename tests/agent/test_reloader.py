import gc
import weakref

import pytest

from agent import Agent, Settings
from agent.clerk import Clerk
from agent.reloader import Reloader
from agent.stock import Stock
from tests.shops import agent_for, row, shown, write_catalog
from tools.catalog import export
from tools.errors import CatalogError

pytestmark = pytest.mark.slow

MUGS = [row(f"M{n}", f"Stoneware Mug {n}", "Mugs", 10 + n) for n in range(3)]
NEW_MUG = row("NEW", "Enamel Mug", "Mugs", 8)


@pytest.fixture
def agent(tmp_path):
    return agent_for(tmp_path, MUGS)


@pytest.fixture
def reindex(tmp_path):
    return lambda rows, **settings: Reloader(
        write_catalog(tmp_path, rows), Settings(home=tmp_path / "home", **settings), None
    ).publish()


@pytest.fixture
def start_worker(tmp_path):
    return lambda: Clerk(tmp_path / "catalog.jsonl", Settings(home=tmp_path / "home"), as_published=True)


def test_a_running_agent_takes_up_a_new_index_and_keeps_the_conversation(agent, reindex):
    agent.chat("a mug", "s")
    reindex([row("T", "Tin Tray", "Trays", 5), NEW_MUG, *MUGS[1:]])
    reply = agent.chat("under $11.50", "s")
    assert (reply["turn"], sorted(shown(reply))) == (2, ["M1", "NEW"])


def test_it_follows_a_catalog_that_is_changed_back(agent, reindex):
    for rows in ([NEW_MUG], MUGS, [NEW_MUG]):
        reindex(rows)
        assert agent.chat("a mug")["total"] == len(rows)


def test_what_was_rejected_stays_rejected_when_the_rows_move(agent, reindex):
    agent.chat("a mug", "s")
    agent.chat("none of these", "s")
    reindex([NEW_MUG, *MUGS])
    assert shown(agent.chat("under $50", "s")) == ["NEW"]


@pytest.mark.parametrize(
    "message", ["how much is the first one?", "compare 1 and 2", "more like #1", "cheaper than #2", "more"]
)
def test_a_product_that_is_gone_is_not_offered_again(agent, reindex, message):
    agent.chat("a mug", "s")
    reindex([NEW_MUG])
    assert set(shown(agent.chat(message, "s"))) <= {"NEW"}
    assert not agent.clerk.failures


def test_a_failed_import_or_a_deleted_file_does_not_stop_a_running_agent(agent, reindex, tmp_path):
    with pytest.raises(CatalogError):
        reindex([])
    assert agent.chat("a mug")["total"] == 3
    (tmp_path / "catalog.jsonl").unlink()
    assert agent.chat("a stoneware mug")["total"] == 3


def test_a_new_index_is_taken_up_although_the_next_export_is_already_being_written(agent, reindex, tmp_path):
    reindex([NEW_MUG])
    export = tmp_path / "catalog.jsonl"
    whole = export.read_bytes()
    export.write_bytes(whole[:20])
    assert shown(agent.chat("a mug")) == ["NEW"]


def test_a_change_to_the_shop_file_alone_is_followed(agent, reindex, tmp_path):
    (tmp_path / "shop.toml").write_text('version = 1\n[look]\ngreeting = "Hello from the pottery"\n')
    reindex(MUGS)
    assert agent.clerk.catalog.shop.look.greeting == "Hello from the pottery"


def test_an_edition_with_another_shop_file_is_not_followed(agent, reindex, start_worker, tmp_path):
    reindex(MUGS)
    (tmp_path / "other.toml").write_text('name = "Other"')
    reindex([NEW_MUG], shop=tmp_path / "other.toml")
    assert (agent.clerk.catalog.size, start_worker().catalog.size) == (3, 3)


def test_trying_an_export_does_not_switch_the_shop_to_it(reindex, start_worker, tmp_path):
    reindex(MUGS)
    running = start_worker()
    trial = Agent(write_catalog(tmp_path, [NEW_MUG]), settings=Settings(home=tmp_path / "home"))
    assert [clerk.catalog.size for clerk in (trial.clerk, running, start_worker())] == [1, 3, 3]


@pytest.mark.parametrize("mishap", ["unlink", "overwrite"])
def test_a_worker_restarts_on_the_published_edition(reindex, start_worker, tmp_path, mishap):
    (tmp_path / "shop.toml").write_text('name = "Loam"\n[look]\ngreeting = "Hello"\n')
    reindex(MUGS)
    for file in (tmp_path / "catalog.jsonl", tmp_path / "shop.toml"):
        file.unlink() if mishap == "unlink" else file.write_text("title\nTin Tray\n")
    worker = start_worker()
    assert worker.chat("a mug").total == 3
    assert (worker.catalog.shop.name, worker.catalog.shop.look.greeting) == ("Loam", "Hello")


@pytest.mark.parametrize("fault", ["record", "index", "version"])
def test_with_no_usable_edition_a_worker_reads_the_export_and_says_so(
    reindex, start_worker, tmp_path, monkeypatch, caplog, fault
):
    reindex(MUGS)
    if fault == "version":
        monkeypatch.setattr(export, "INDEX_VERSION", export.INDEX_VERSION + 1)
    else:
        [file] = (tmp_path / "home").rglob("*.published" if fault == "record" else "*.sqlite")
        file.write_text("damaged")
    write_catalog(tmp_path, [NEW_MUG])
    assert start_worker().catalog.size == 1
    assert "record" in caplog.text or "Passing over the published edition" in caplog.text


def test_an_old_edition_is_freed_with_its_files(agent, reindex, tmp_path):
    editions = []
    gc.disable()
    try:
        for price in range(20, 24):
            for message in ("a stoneware mug under $15 with no handle", "a 12 oz blue mug, dishwasher safe"):
                agent.chat(message)
            editions.append(weakref.ref(agent.clerk.catalog))
            reindex([*MUGS, NEW_MUG | {"price": price}])
        agent.chat("a mug")
        assert [edition() for edition in editions] == [None] * 4
    finally:
        gc.enable()
    assert len(list((tmp_path / "home").rglob("*.sqlite"))) == 1


def test_the_released_name_still_opens_a_catalog(tmp_path):
    assert Stock(write_catalog(tmp_path, MUGS), Settings(), None).current().catalog.size == 3
