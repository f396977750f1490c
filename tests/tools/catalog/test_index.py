import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import PureWindowsPath

import pytest

from tests.agent.cli.running import run
from tests.shops import row, write_catalog
from tools.catalog import index
from tools.catalog.catalog import Catalog
from tools.catalog.database import read_only_uri
from tools.catalog.index import open_catalog
from tools.catalog.shop import Shop
from tools.errors import CatalogError

pytestmark = pytest.mark.slow

OLD = [row("A", "Stoneware Mug", "Mugs", 10), row("B", "Oak Tray", "Trays", 20)]
MANY = [row(f"N{n}", f"Enamel Jug {n}", "Jugs", 5) for n in range(1100)]

# It pauses in the middle of a build until a line arrives.
PAUSING_BUILD = """
import sys
from pathlib import Path
from tools.catalog.index import open_catalog
paused = []
def pause(_):
    if not paused:
        print("building", flush=True)
        paused.append(sys.stdin.readline())
print("opening", flush=True)
print(open_catalog(Path(sys.argv[1]), Path(sys.argv[2]), progress=pause).size)
"""


class Shelf:
    """A catalog file and a home, with a count of the builds."""

    def __init__(self, folder):
        self.folder, self.home = folder, folder / "home"
        self.path = write_catalog(folder, OLD)
        self.builds = 0

    def write(self, rows):
        write_catalog(self.folder, rows)

    def open(self, shop=None):
        reports = []
        catalog = open_catalog(self.path, self.home, shop, reports.append)
        self.builds += bool(reports)
        return catalog

    def files(self):
        """Every file but the locks. An index's attributes count as part of it."""
        found = (path for path in self.home.rglob("*") if path.is_file() and path.suffix != ".lock")
        return sorted(
            {path.with_suffix(".sqlite") if ".attributes-v" in path.name else path for path in found}
        )


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path)


@pytest.fixture
def start_build(shelf):
    with ExitStack() as stack:

        def start():
            command = [sys.executable, "-c", PAUSING_BUILD, shelf.path, shelf.home]
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            stack.enter_context(process)
            stack.callback(process.kill)
            assert process.stdout.readline() == "opening\n"
            return process

        yield start


def holders(catalog, word):
    return [catalog.at(int(number)).id for number in catalog.fulltext.holding(word)]


def assert_the_old_index_is_usable(shelf):
    shelf.write(OLD)
    assert holders(shelf.open(), "mug") == ["A"]
    assert shelf.builds == 1


def test_an_index_is_built_once_for_the_same_content(shelf, monkeypatch):
    built = shelf.open()
    shelf.write(OLD)
    monkeypatch.chdir(shelf.folder)
    shelf.path = shelf.path.relative_to(shelf.folder)
    assert list(shelf.open().products()) == list(built.products())
    assert (shelf.builds, shelf.files()) == (1, [built.index_path])


def test_every_product_comes_back_in_file_order(shelf):
    shelf.write(MANY)
    catalog = shelf.open()
    assert [product.id for product in catalog.products()] == [each["parent_asin"] for each in MANY]
    assert holders(catalog, "jug 1099") == ["N1099"]
    assert (catalog.product("N1050").title, catalog.product("n1050")) == ("Enamel Jug 1050", None)


def test_a_change_of_the_same_length_is_noticed_and_the_old_file_goes(shelf):
    old = shelf.open()
    shelf.write([OLD[0] | {"price": 11}, OLD[1]])
    new = shelf.open()
    assert (old.product("A").price, new.product("A").price) == (10, 11)
    assert shelf.files() == [new.index_path]


def test_another_shop_file_or_index_version_makes_it_stale(shelf, monkeypatch):
    shelf.open()
    assert shelf.open(Shop(currency="EUR")).currency == "EUR"
    monkeypatch.setattr(index, "INDEX_VERSION", index.INDEX_VERSION + 1)
    shelf.open(Shop(currency="EUR"))
    assert shelf.builds == 3


def test_two_catalogs_of_one_name_share_a_home(shelf, tmp_path):
    (tmp_path / "other").mkdir()
    shelf.open()
    assert open_catalog(write_catalog(tmp_path / "other", OLD[:1]), shelf.home).size == 1
    assert_the_old_index_is_usable(shelf)


def test_a_home_may_have_any_name(shelf):
    shelf.home = shelf.folder / "my shop #1 100% é"
    assert holders(shelf.open(), "tray") == ["B"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"",
        lambda _: b"not a database" * 99,
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:-16384],
    ],
    ids=["emptied", "overwritten", "halved", "last page lost"],
)
def test_a_damaged_index_is_built_again_with_one_warning(shelf, caplog, damage):
    path = shelf.open().index_path
    path.write_bytes(damage(path.read_bytes()))
    assert holders(shelf.open(), "mug") == ["A"]
    assert shelf.builds == 2
    assert caplog.text.count("is damaged") == 1


def test_indexing_again_mends_damage_that_opening_does_not_meet(shelf):
    path = shelf.open().index_path
    with closing(sqlite3.connect(path)) as database:
        [(page,)] = database.execute("SELECT rootpage FROM sqlite_schema WHERE name = 'products'")
        [(size,)] = database.execute("PRAGMA page_size")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    assert run("index", shelf.path, "--no-vectors", AGENT_HOME=str(shelf.home)).exit_code == 0
    assert holders(shelf.open(), "mug") == ["A"]


def test_an_interrupted_build_leaves_the_old_index_and_nothing_else(shelf):
    def interrupt(_):
        raise KeyboardInterrupt

    before = [shelf.open().index_path]
    shelf.write(MANY)
    with pytest.raises(KeyboardInterrupt):
        open_catalog(shelf.path, shelf.home, progress=interrupt)
    assert shelf.files() == before
    assert_the_old_index_is_usable(shelf)


@pytest.mark.parametrize("content", [b"", b"colour,weight\nred,5\n", b"\x1f\x8b\x08 cut short"])
def test_a_failed_import_leaves_the_old_index_and_nothing_else(shelf, content):
    before = [shelf.open().index_path]
    shelf.path.write_bytes(content)
    with pytest.raises(CatalogError):
        shelf.open()
    assert shelf.files() == before
    assert_the_old_index_is_usable(shelf)


def test_a_killed_build_leaves_the_old_index_and_holds_up_no_later_one(shelf, start_build):
    shelf.open()
    shelf.write(MANY)
    process = start_build()
    assert process.stdout.readline() == "building\n"
    process.kill()
    assert process.wait() != 0
    assert_the_old_index_is_usable(shelf)
    shelf.write(MANY)
    catalog = shelf.open()
    assert (catalog.size, shelf.files()) == (len(MANY), [catalog.index_path])


def test_two_processes_index_at_once_and_only_one_builds(shelf, start_build):
    shelf.write(MANY)
    first = start_build()
    assert first.stdout.readline() == "building\n"
    second = start_build()
    assert [process.communicate("\n")[0] for process in (first, second)] == [f"{len(MANY)}\n"] * 2
    assert len(shelf.files()) == 1


def test_a_file_that_changes_while_it_is_read_gets_no_index(shelf):
    with pytest.raises(index.StillBeingWritten):
        open_catalog(shelf.path, shelf.home, progress=lambda _: shelf.write(OLD[:1]))
    assert shelf.files() == []


def test_a_damaged_index_is_closed_before_it_is_replaced(shelf, monkeypatch):
    path, connections, connect = shelf.open().index_path, [], sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda *a, **k: connections.append(connect(*a, **k)) or connections[-1]
    )
    Catalog(path, Shop()).delete()
    path.write_text("not a database")
    with pytest.raises(sqlite3.DatabaseError) as _still_holding_its_frames:
        Catalog(path, Shop())
    assert len(connections) == 2
    for connection in connections:
        with pytest.raises(sqlite3.ProgrammingError, match="closed"):
            connection.cursor()


@pytest.mark.skipif(sys.platform == "win32", reason="It spells a POSIX path as a share")
def test_an_index_opens_on_a_windows_share(shelf):
    share = PureWindowsPath(f"/{shelf.open().index_path}")
    assert share.drive.startswith("\\\\")
    with closing(sqlite3.connect(read_only_uri(share), uri=True)) as database:
        assert database.execute("SELECT count(*) FROM products").fetchone() == (2,)
