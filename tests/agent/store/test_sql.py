import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import Engine, event, text
from sqlalchemy.exc import OperationalError

from agent.settings import Settings
from agent.store import locks, sql
from agent.store.engines import database_url, open_engine
from agent.store.errors import ConversationBusy, DatabaseDown, UnreadableConversation
from agent.store.rows import conversations, exchanges
from agent.store.sql import CONNECTIONS, SqlConversations
from graph.dialogue import Dialogue, Exchange
from tests.agent.web.calls import wait_until
from tests.databases import PASSWORD

pytestmark = pytest.mark.slow

ANY_TEXT = st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from("\x00\ud800'%/"))


@pytest.fixture
def open_store():
    with ExitStack() as stack:
        yield lambda url, **more: stack.enter_context(
            closing(SqlConversations(Settings(database_url=url, **more)))
        )


@pytest.fixture
def store(open_store, database):
    return open_store(database)


def say(message):
    def change(stored):
        earlier = stored.exchanges if stored else ()
        return Dialogue(session_id="s", exchanges=(*earlier, Exchange(message=message)))

    return change


def messages(store, session_id="s"):
    return [exchange.message for exchange in store.load(session_id).exchanges]


def execute(url, statement):
    engine = open_engine(database_url(Settings(database_url=url)), 1)
    with engine.connect() as connection:
        result = connection.execute(statement)
        rows = result.all() if result.returns_rows else None
    engine.dispose()
    return rows


@contextmanager
def slow_turn(store, session_id="s"):
    """Yields the future of a turn that is under way until the block ends."""
    started, finish = threading.Event(), threading.Event()

    def change(stored):
        started.set()
        finish.wait()
        return say("slow")(stored)

    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(store.update, session_id, change)
        try:
            assert started.wait(20)
            yield future
        finally:
            finish.set()


def test_a_conversation_outlasts_its_store(open_store, database):
    saved = open_store(database).update("s", say("hello"))
    assert open_store(database).load("s") == saved
    assert open_store(database).load("another") is None


def test_the_default_is_a_private_file_in_a_new_home(tmp_path):
    with closing(SqlConversations(Settings(home=tmp_path / "new"))) as store:
        store.update("s", say("hello"))
    if sys.platform == "win32":
        return  # It has no such modes, and keeps a lock's file while that is open.
    assert (tmp_path / "new" / "conversations.db").stat().st_mode & 0o077 == 0
    assert list((tmp_path / "new" / "conversations.db-locks").iterdir()) == []


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=25)
@given(session_id=ANY_TEXT, message=ANY_TEXT)
def test_any_text_comes_back_as_it_went_in(store, session_id, message):
    store.update(session_id, say(message))
    assert messages(store, session_id) == [message]
    assert store.delete(session_id)
    assert not store.delete(session_id)


def test_a_failed_turn_stores_nothing_and_frees_the_conversation(store):
    store.update("s", say("first"))
    with pytest.raises(ZeroDivisionError):
        store.update("s", lambda _: 1 / 0)
    store.update("s", say("second"))
    assert messages(store) == ["first", "second"]


def test_turns_at_once_from_several_new_stores_are_each_taken_once(open_store, database):
    stores = [open_store(database) for _ in range(3)]
    taken = []

    def take(number):
        stores[number % 3].update("s", lambda stored: taken.append(str(number)) or say(str(number))(stored))

    with ThreadPoolExecutor(12) as pool:
        list(pool.map(take, range(48)))
    assert messages(stores[0]) == taken
    assert sorted(map(int, taken)) == list(range(48))


def test_slow_turns_hold_up_no_other_conversation(store):
    with ExitStack() as stack:
        for number in range(3 * CONNECTIONS):
            stack.enter_context(slow_turn(store, f"slow-{number}"))
        store.update("s", say("quick"))
        assert messages(store) == ["quick"]


def test_waiting_for_a_turn_has_an_end(store, open_store, database, monkeypatch):
    with slow_turn(store):
        monkeypatch.setattr(locks, "PATIENCE_SECONDS", 0.05)
        for waiter in (store, open_store(database)):
            with pytest.raises(ConversationBusy):
                waiter.update("s", say("impatient"))
    assert messages(store) == ["slow"]


def test_a_process_killed_in_a_turn_leaves_no_lock(store, database, monkeypatch):
    store.update("s", say("before"))
    script = (
        "import os, sys; from agent.settings import Settings; from agent.store.sql import SqlConversations;"
        "SqlConversations(Settings(database_url=sys.argv[1])).update('s', lambda _: os._exit(9))"
    )
    assert subprocess.run([sys.executable, "-c", script, database]).returncode == 9
    monkeypatch.setattr(locks, "PATIENCE_SECONDS", 1)
    store.update("s", say("after"))
    assert messages(store) == ["before", "after"]


def test_expired_conversations_are_unknown_and_then_deleted(open_store, database):
    store = open_store(database, conversation_ttl_hours=1)
    for session_id in ("old", "reused"):
        store.update(session_id, say("long ago"))
    execute(database, conversations.update().values(updated_at=conversations.c.updated_at - 3601))
    assert store.load("old") is None
    assert not store.delete("old")
    store.update("reused", say("afresh"))
    assert store.delete_expired() == 1
    assert messages(store, "reused") == ["afresh"]
    assert "long ago" not in str(execute(database, exchanges.select()))


@pytest.mark.parametrize(
    ("stored", "cause"),
    [(json.dumps({"version": 3, "turns": []}), "format version 3"), ("{", "damaged"), ("[]", "damaged")],
)
def test_an_unreadable_conversation_is_named_and_left_alone(store, database, stored, cause):
    store.update("s", say("hello"))
    execute(database, conversations.update().values(dialogue=stored))
    before = execute(database, conversations.select())
    with pytest.raises(UnreadableConversation, match=cause):
        store.update("s", say("again"))
    assert execute(database, conversations.select()) == before


def test_the_first_turn_after_a_restart_succeeds(open_store, postgres):
    store = open_store(postgres.new_database())
    store.update("s", say("before"))
    with postgres.stopped():
        pass
    store.update("s", say("after"))
    assert messages(store) == ["before", "after"]


def test_a_turn_whose_lock_was_lost_erases_no_other(open_store, postgres):
    url = postgres.new_database()
    store = open_store(url)
    store.update("s", say("before"))
    with slow_turn(store) as overtaken:
        with postgres.stopped(), pytest.raises(DatabaseDown):
            store.check()
        open_store(url).update("s", say("meanwhile"))
    assert isinstance(overtaken.exception(), ConversationBusy)
    assert messages(store) == ["before", "meanwhile"]


def test_a_wrong_password_is_named_but_not_shown(open_store, postgres):
    store = open_store(postgres.new_database().replace(PASSWORD, "hunter2"))
    with pytest.raises(DatabaseDown, match="password authentication failed") as caught:
        store.check()
    assert "hunter2" not in str(caught.value)


def test_a_file_that_is_no_database_is_named_and_left_alone(open_store, tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("Remember the milk. " * 50)
    with pytest.raises(DatabaseDown, match="not a database"):
        open_store(f"sqlite:///{path}").check()
    assert path.read_text() == "Remember the milk. " * 50


@contextmanager
def before_each_statement(listener):
    def call(_connection, _cursor, statement, parameters, *_):
        listener(statement, parameters)

    event.listen(Engine, "before_cursor_execute", call)
    try:
        yield
    finally:
        event.remove(Engine, "before_cursor_execute", call)


def test_a_late_turn_writes_and_parses_no_more_than_an_early_one(open_store, database, monkeypatch):
    workers, parsed, written = [open_store(database), open_store(database)], [], []
    joined = sql.joined
    monkeypatch.setattr(sql, "joined", lambda *parts: parsed.append(len(parts[2])) or joined(*parts))
    for turn in range(40):
        sizes = []
        with before_each_statement(lambda _, values, sizes=sizes: sizes.append(len(str(values)))):
            workers[turn % 2].update("s", say("x" * 1000))
        written.append(sum(sizes))
    assert (max(parsed), len(messages(open_store(database)))) == (1, 40)
    assert 1000 < written[-1] < 1.1 * written[4]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 1), st.sampled_from(["say", "say", "undo", "edit", "delete"]))))
def test_two_workers_agree_whatever_is_done_to_a_conversation(store, database, steps):
    with closing(SqlConversations(Settings(database_url=database))) as other:
        workers, said = [store, other], []
        store.delete("s")
        for number, (worker, step) in enumerate(steps):
            new = str(number)
            said = {"say": [*said, new], "undo": said[:-1], "edit": [new, *said[1:]], "delete": []}[step]
            if step == "delete":
                workers[worker].delete("s")
            dialogue = Dialogue(session_id="s", exchanges=[Exchange(message=each) for each in said])
            workers[worker].update("s", lambda _, dialogue=dialogue: dialogue)
            assert [messages(each) for each in workers] == [said, said]


def test_a_turn_is_stored_whole_or_not_at_all(store, open_store, database):
    def fail(statement, _):
        if statement.startswith("INSERT INTO shopclerk_exchanges"):
            raise KeyboardInterrupt

    store.update("s", say("first"))
    with before_each_statement(fail), pytest.raises(KeyboardInterrupt):
        store.update("s", say("lost"))
    store.update("s", say("second"))
    assert messages(open_store(database)) == ["first", "second"]


def test_a_missing_exchange_is_damage_unless_the_conversation_was_just_deleted(store, open_store, database):
    for session_id in ("deleted", "s"):
        store.update(session_id, say("hello"))
    with before_each_statement(
        lambda sent, _: "FROM shopclerk_exchanges" in sent and store.delete("deleted")
    ):
        assert open_store(database).load("deleted") is None
    execute(database, exchanges.delete())
    with pytest.raises(UnreadableConversation, match="damaged"):
        open_store(database).load("s")


def test_lock_files_of_dead_processes_are_swept_and_live_ones_kept(open_store, tmp_path):
    store, folder = open_store(f"sqlite:///{tmp_path / 'c.db'}"), tmp_path / "c.db-locks"
    with slow_turn(store):
        live = set(folder.iterdir())
        (folder / ("f" * 64)).touch()
        store.delete_expired()
        assert set(folder.iterdir()) == live != set()


def test_a_full_disk_fails_the_health_check_until_there_is_room(open_store, tmp_path):
    store = open_store(f"sqlite:///{tmp_path / 'c.db'}")
    store.update("s", say("before"))
    store.check()

    def limit_pages(connection, *_):
        connection.execute(f"PRAGMA max_page_count = {most_pages}")

    most_pages = 1  # As many as it has.
    event.listen(store._engine, "checkout", limit_pages)
    with pytest.raises(DatabaseDown, match="disk is full"):
        for number in range(99):
            store.update(str(number), say("x" * 9000))
    store.update("s", lambda stored: stored)
    with pytest.raises(DatabaseDown, match="disk is full"):
        store.check()
    most_pages = 10**6
    store.check()
    assert (messages(store), store.delete_expired()) == (["before"], 0)


def test_a_database_that_takes_no_writes_is_unhealthy_before_any_turn_fails(open_store, postgres):
    url = postgres.new_database()
    open_store(url).check()
    with pytest.raises(DatabaseDown, match="read-only"):
        open_store(f"{url}%20-cdefault_transaction_read_only%3Don").check()


HELD_LOCKS = text("SELECT * FROM pg_locks WHERE locktype = 'advisory'")


def test_an_unlock_that_fails_leaks_no_lock_of_another_turn(open_store, postgres):
    """A restart's race, step by step: one turn's unlock fails while the next takes its lock."""
    url = postgres.new_database()
    store, armed = open_store(url), [True]
    store.check()
    call = store._locks._call

    def fail_once_overtaken(function, key):
        if function == "pg_advisory_unlock" and armed and armed.pop():
            call(function, key)
            stack.enter_context(slow_turn(store, "next"))
            stack.enter_context(store._locks._engine.connect())
            raise OperationalError("unlock", None, Exception("the server is restarting"))
        return call(function, key)

    store._locks._call = fail_once_overtaken
    with ExitStack() as stack:
        store.update("s", say("hello"))
    assert execute(url, HELD_LOCKS) == []


def test_a_restart_under_load_leaks_no_lock(open_store, postgres):
    url = postgres.new_database()
    store, stop, turns = open_store(url), threading.Event(), []

    def keep_talking(session_id):
        while not stop.is_set():
            with suppress(DatabaseDown, ConversationBusy):
                turns.append(store.update(session_id, say("hello")).turn)

    def await_turns():
        enough = len(turns) + 24
        wait_until(lambda: len(turns) >= enough)

    with ThreadPoolExecutor(12) as pool:
        talking = pool.map(keep_talking, "abcdefghijkl")
        try:
            await_turns()
            with postgres.stopped():
                pass
            await_turns()
        finally:
            stop.set()
        list(talking)
    assert execute(url, HELD_LOCKS) == []
