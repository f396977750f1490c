import sqlite3
from contextlib import closing

import pytest

from agent import Agent, Settings
from agent.clerk import MAX_MESSAGE_LENGTH
from agent.store.sql import SqlConversations
from tests.agent.web.calls import JSON, chat, post, refusal, wait_until
from tests.shops import row, variant, write_catalog

pytestmark = pytest.mark.slow


def stored_rows(tmp_path, change=None):
    with closing(sqlite3.connect(tmp_path / "app.db", isolation_level=None)) as database:
        if change:
            database.execute(f"UPDATE shopclerk_conversations SET {change}")
        return database.execute("SELECT * FROM shopclerk_conversations").fetchall()


def test_a_conversation_is_continued_read_and_deleted(open_app, database):
    api = open_app(database_url=database)
    first = chat(api, message="a rain jacket")
    session_id = first["session_id"]
    second = chat(api, message="under $100", session_id=session_id)
    assert second["products"]
    assert all(product["price"] <= 100 for product in second["products"] if product["meets_all"])

    path = f"/api/conversations/{session_id}"
    exchanges = [
        {"message": message, "reply": reply}
        for message, reply in (("a rain jacket", first), ("under $100", second))
    ]
    assert api.get(path).json() == {"session_id": session_id, "turn": 2, "exchanges": exchanges}
    assert api.delete(path).status_code == 204
    for response in (api.get(path), api.delete(path), post(api, message="hi", session_id=session_id)):
        assert refusal(response) == (404, "unknown_conversation")


def test_the_reply_is_the_one_that_python_gets(api):
    reply = chat(api, message="wool socks")
    assert reply == {**Agent().chat("wool socks"), "session_id": reply["session_id"]}


def test_ids_are_long_and_only_the_server_makes_them(api):
    issued = {chat(api, message="hi")["session_id"] for _ in range(3)}
    assert len(issued) == 3
    assert min(map(len, issued)) >= 22
    for chosen in ("mine", ""):
        assert refusal(post(api, message="hi", session_id=chosen)) == (404, "unknown_conversation")


def test_buttons_are_actions(api):
    reply = chat(api, message="boots under $150")
    session_id, liked = reply["session_id"], reply["products"][0]["id"]
    budget = next(wish["id"] for wish in reply["understood"] if wish["slot"] == "budget")
    actions = [
        {"type": "drop", "wish_id": budget},
        {"type": "choose", "attribute": "color", "value": "black"},
    ]
    slots = {wish["slot"] for wish in chat(api, session_id=session_id, actions=actions)["understood"]}
    assert "color" in slots
    assert "budget" not in slots
    reply = chat(api, session_id=session_id, actions=[{"type": "more_like", "product_id": liked}])
    assert reply["products"]
    assert liked not in [product["id"] for product in reply["products"]]
    stale = post(api, session_id=session_id, actions=[{"type": "drop", "wish_id": budget}])
    assert refusal(stale) == (422, "invalid_action")


def test_a_repeated_request_returns_the_first_reply(api):
    session_id = chat(api, message="boots")["session_id"]
    request = {"message": "something cheaper", "session_id": session_id, "request_id": "r1"}
    first = chat(api, **request)
    assert chat(api, **request | {"request_id": "r2"})["turn"] == 3
    assert chat(api, **request) == first
    past = api.get(f"/api/conversations/{session_id}").json()["exchanges"]
    assert [each.get("request_id") for each in past] == [None, "r1", "r2"]
    for bad in ("", "r" * 101, "\ud83d"):
        assert refusal(post(api, **request | {"request_id": bad})) == (422, "invalid_request")


def test_what_is_opened_and_chosen_is_noted_and_is_no_turn(api, tmp_path):
    def note(session_id, event, product_id):
        body = {"type": event, "product_id": product_id}
        return api.post(f"/api/conversations/{session_id}/events", json=body)

    session_id = chat(api, message="boots")["session_id"]
    for event, product_id in (("opened", "DEMO0001"), ("opened", "DEMO0002"), ("chosen", "DEMO0002")):
        assert note(session_id, event, product_id).status_code == 204
    assert refusal(note(session_id, "opened", "nothing")) == (404, "unknown_product")
    assert refusal(note(session_id, "wishes", "DEMO0001")) == (422, "invalid_request")
    assert refusal(note("mine", "opened", "DEMO0001")) == (404, "unknown_conversation")
    with closing(SqlConversations(Settings(database_url=f"sqlite:///{tmp_path / 'app.db'}"))) as store:
        dialogue = store.load(session_id)
    assert (dialogue.opened, dialogue.chosen, dialogue.turn) == (("DEMO0001", "DEMO0002"), ("DEMO0002",), 1)


def test_a_listing_links_what_is_in_stock_to_the_basket(open_app, tmp_path):
    variants = [variant("Red", "S", 9), variant("Red", "M", 9, available=False)]
    catalog = write_catalog(tmp_path, [row("hat", "Hat", variants=variants), row("mug", "Mug", sku="M 1")])
    (tmp_path / "shop.toml").write_text('cart_url_template = "/add/{sku}"')
    api = open_app(catalog=catalog)
    hat, mug = (api.get(f"/api/products/{name}").json() for name in ("hat", "mug"))
    assert [each["cart_url"] for each in (hat, *hat["variants"])] == [None, "/add/Red-S", None]
    assert (mug["cart_url"], mug["variants"]) == ("/add/M%201", [])


def test_a_product_by_id(api):
    shown = chat(api, message="a rain jacket")["products"][0]
    listing = api.get(f"/api/products/{shown['id']}").json()
    assert (listing["id"], listing["title"]) == (shown["id"], shown["title"])
    assert shown["variant"]["sku"] in [variant["sku"] for variant in listing["variants"]]
    assert refusal(api.get("/api/products/no/such%00thing")) == (404, "unknown_product")


@pytest.mark.parametrize("odd", ["\x00", "\ud83d"], ids=["nul", "lone surrogate"])
def test_text_that_databases_refuse_breaks_nothing(open_app, database, odd):
    api = open_app(database_url=database)
    session_id = chat(api, message=f"red {odd} socks{odd}")["session_id"]
    choice = {"type": "choose", "attribute": "feature", "value": f"warm{odd}"}
    assert post(api, session_id=session_id, actions=[choice]).status_code in (200, 422)
    for action in ({"type": "drop", "wish_id": odd}, {"type": "more_like", "product_id": odd}, {"type": odd}):
        assert refusal(post(api, session_id=session_id, actions=[action]))[0] == 422
    assert refusal(post(api, message="hi", **{odd: 1}))[0] == 422
    assert refusal(post(api, message="hi", session_id=odd)) == (404, "unknown_conversation")
    assert api.get(f"/api/conversations/{session_id}").json()["exchanges"][0]["reply"]["products"]


def test_a_bad_body_is_refused(api):
    too_many = b'{"actions": [%s]}' % b",".join([b'{"type": "drop", "wish_id": "w1"}'] * 21)
    for body in (
        b"",
        b"{",
        b"{}",
        b"[]",
        b'{"message": 5}',
        b'{"mesage": "hi"}',
        b"\xff",
        b"[" * 50_000,
        too_many,
    ):
        status, code = refusal(api.post("/api/chat", content=body, headers=JSON))
        assert (status in (400, 422), code) == (True, "invalid_request"), body[:20]


def test_unknown_routes_and_methods_have_the_error_shape(api):
    for path in ("/nowhere", "/docs", "/redoc", "/static/nothing.js", "/static/%00", "/api/chat/"):
        assert refusal(api.get(path)) == (404, "not_found")
    assert refusal(api.get("/api/chat")) == (405, "method_not_allowed")


def test_the_limits_of_a_message_and_a_conversation(open_app):
    api = open_app(max_turns=2)
    session_id = chat(api, message="a" * MAX_MESSAGE_LENGTH)["session_id"]
    too_long = post(api, message="a" * (MAX_MESSAGE_LENGTH + 1), session_id=session_id)
    assert refusal(too_long) == (413, "message_too_long")
    assert chat(api, message="", session_id=session_id)["turn"] == 2
    assert refusal(post(api, message="hats", session_id=session_id)) == (409, "too_many_turns")


def test_a_turn_that_fails_changes_nothing_and_tells_no_internals(api, tmp_path, monkeypatch):
    session_id = chat(api, message="socks")["session_id"]
    before = stored_rows(tmp_path)
    monkeypatch.setattr(SqlConversations, "_write", lambda *_: 1 / 0)
    response = post(api, message="red", session_id=session_id)
    assert refusal(response) == (500, "internal_error")
    assert "division" not in response.text
    assert stored_rows(tmp_path) == before


def test_a_conversation_from_a_later_version_is_refused_and_kept(api, tmp_path):
    session_id = chat(api, message="socks")["session_id"]
    before = stored_rows(tmp_path, "dialogue = json_set(dialogue, '$.version', 99)")
    for response in (
        post(api, message="red", session_id=session_id),
        api.get(f"/api/conversations/{session_id}"),
    ):
        assert refusal(response) == (409, "unreadable_conversation")
        assert "version 99" in response.text
    assert stored_rows(tmp_path) == before


def test_a_server_deletes_expired_conversations(api, open_app, tmp_path):
    chat(api, message="socks")
    assert stored_rows(tmp_path, "updated_at = 0")
    open_app()
    wait_until(lambda: not stored_rows(tmp_path))


def test_health(api):
    health = api.get("/healthz").json()
    assert health.keys() >= {"index", "vectors", "breaker", "tokens", "fallbacks"}
    assert (health["status"], health["database"], health["breaker"]) == ("ok", "sqlite", {"state": "off"})
    assert "error" not in health


def test_traces_are_served_with_debug_alone(api, open_app):
    assert refusal(api.get(f"/debug/{chat(api, message='socks')['session_id']}/1")) == (404, "not_found")
    api = open_app(debug=True)
    session_id = chat(api, message="socks")["session_id"]
    assert "classify_intent" in api.get(f"/debug/{session_id}/1").text
    assert refusal(api.get(f"/debug/{session_id}/2")) == (404, "unknown_trace")
    api.delete(f"/api/conversations/{session_id}")
    assert refusal(api.get(f"/debug/{session_id}/1")) == (404, "unknown_conversation")


def test_a_trace_that_fails_costs_no_turn(open_app, monkeypatch, caplog):
    monkeypatch.setattr("agent.web.traces.trace_of", lambda *_: 1 / 0)
    assert chat(open_app(debug=True), message="socks")["products"]
    assert "trace could not be made" in caplog.text
