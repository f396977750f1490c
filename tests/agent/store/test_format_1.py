"""What release 0.1 stored must always open. Never regenerate the fixture."""

import hashlib
import json
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy import text

from agent import Settings
from agent.clerk import Clerk
from agent.store.engines import database_url, open_engine
from agent.store.sql import SqlConversations

STORED = Path(__file__).with_name("conversation-v1.json").read_text(encoding="utf-8")
SESSION = "stored-in-format-1"
TABLE = """CREATE TABLE shopclerk_conversations (
    id_digest VARCHAR(64) PRIMARY KEY, revision INTEGER NOT NULL, updated_at DOUBLE PRECISION NOT NULL,
    dialogue TEXT NOT NULL
)"""


def holds(newer, older):
    """Later formats may add keys, but lose none."""
    if isinstance(older, dict):
        return all(key in newer and holds(newer[key], value) for key, value in older.items())
    if isinstance(older, list):
        return len(newer) == len(older) and all(map(holds, newer, older))
    return newer == older


def test_a_conversation_of_format_1_opens_whole_and_goes_on(database):
    settings = Settings(database_url=database)
    row = {"key": hashlib.sha256(SESSION.encode()).hexdigest(), "now": time.time(), "stored": STORED}
    engine = open_engine(database_url(settings), 1)
    with engine.connect() as connection:
        connection.execute(text(TABLE))
        connection.execute(text("INSERT INTO shopclerk_conversations VALUES (:key, 6, :now, :stored)"), row)
    engine.dispose()
    with closing(SqlConversations(settings)) as store:
        written = json.loads(STORED)
        del written["version"]
        assert holds(store.load(SESSION).model_dump(mode="json"), written)
        reply = Clerk(None, settings, conversations=store).chat("for men", SESSION, create=False)
    with closing(SqlConversations(settings)) as restarted:
        *earlier, latest = restarted.load(SESSION).model_dump(mode="json")["exchanges"]
    assert holds(earlier, written["exchanges"])
    assert (reply.turn, latest["reply"]) == (7, reply.model_dump(mode="json"))
    assert {"boots", "leather", "under $150", "black", "men"} <= {wish.value for wish in reply.understood}
    assert reply.products
    assert all(product.price <= 150 for product in reply.products)
