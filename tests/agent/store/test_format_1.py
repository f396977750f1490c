"""What release 0.1 stored must always open. Never regenerate the fixture."""

import hashlib
import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from agent import Settings
from agent.clerk import Clerk
from agent.store.sql import SqlConversations

STORED = Path(__file__).with_name("conversation-v1.json").read_text(encoding="utf-8")
SESSION = "stored-in-format-1"
TABLE = """CREATE TABLE shopclerk_conversations (
    id_digest VARCHAR(64) PRIMARY KEY, revision INTEGER NOT NULL, updated_at DOUBLE NOT NULL,
    dialogue TEXT NOT NULL
)"""


def holds(newer, older):
    """Later formats may add keys, but lose none."""
    if isinstance(older, dict):
        return all(key in newer and holds(newer[key], value) for key, value in older.items())
    if isinstance(older, list):
        return len(newer) == len(older) and all(map(holds, newer, older))
    return newer == older


def test_a_conversation_of_format_1_opens_whole_and_goes_on(tmp_path):
    with closing(sqlite3.connect(tmp_path / "conversations.db")) as database, database:
        database.execute(TABLE)
        row = hashlib.sha256(SESSION.encode()).hexdigest(), 6, time.time(), STORED
        database.execute("INSERT INTO shopclerk_conversations VALUES (?, ?, ?, ?)", row)
    settings = Settings(home=tmp_path)
    with closing(SqlConversations(settings)) as store:
        written = json.loads(STORED)
        del written["version"]
        assert holds(store.load(SESSION).model_dump(mode="json"), written)
        reply = Clerk(None, settings, conversations=store).chat("for men", SESSION, create=False)
    assert reply.turn == 7
    assert {"boots", "leather", "under $150", "black", "men"} <= {wish.value for wish in reply.understood}
    assert reply.products
    assert all(product.price <= 150 for product in reply.products)
