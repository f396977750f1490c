import pytest

from tests.shops import agent_for, row, shown, write_catalog
from tools.catalog.index import open_catalog
from tools.errors import CatalogError

MUGS = [row(f"M{n}", f"Stoneware Mug {n}", "Mugs", 10 + n) for n in range(3)]
NEW_MUG = row("NEW", "Enamel Mug", "Mugs", 8)


@pytest.fixture
def agent(tmp_path):
    return agent_for(tmp_path, MUGS)


@pytest.fixture
def reindex(tmp_path):
    return lambda rows: open_catalog(write_catalog(tmp_path, rows), tmp_path / "home")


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
    assert agent.chat("a mug")["kind"] == "results"
    reindex([NEW_MUG])
    assert shown(agent.chat("a mug")) == ["NEW"]
