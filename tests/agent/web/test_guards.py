import pytest

from agent.web.errors import MAX_BODY_BYTES
from tests.agent.web.calls import JSON, refusal
from tools.errors import UserError

SHOP = "https://shop.example"


def preflight(api, origin):
    asked = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "content-type"}
    return api.options("/api/chat", headers={"Origin": origin, **asked})


def statuses(api, *forwarded_for):
    calls = (api.get("/api/products/DEMO0001", headers={"X-Forwarded-For": each}) for each in forwarded_for)
    return [response.status_code for response in calls]


def test_a_body_is_limited_whether_or_not_it_declares_its_length(api):
    body = b'{"message": "socks"}'.ljust(MAX_BODY_BYTES)
    assert api.post("/api/chat", content=body, headers=JSON).status_code == 200
    for content in (body + b" ", iter([body, b" "])):
        assert refusal(api.post("/api/chat", content=content, headers=JSON)) == (413, "body_too_large")


def test_the_rate_limit_spares_the_page_and_the_health_check(open_app):
    api = open_app(rate_limit_per_minute=1)
    api.get("/api/products/DEMO0001")
    response = api.get("/api/products/DEMO0001")
    assert refusal(response) == (429, "rate_limited")
    assert 1 <= int(response.headers["Retry-After"]) <= 60
    assert [api.get(path).status_code for path in ("/", "/static/chat.js", "/healthz")] == [200] * 3


def test_a_forwarded_address_counts_only_from_a_trusted_proxy(open_app):
    limited = {"rate_limit_per_minute": 1, "trusted_proxies": "10.0.0.0/8, 127.0.0.2"}
    assert statuses(open_app(**limited), "192.0.2.1", "192.0.2.2") == [200, 429]
    for proxy in ("10.1.2.3", "127.0.0.2"):
        # The shopper writes the front of the list, and the proxy its end.
        api = open_app(peer=proxy, **limited)
        assert statuses(api, "192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.1") == [200, 200, 429]


def test_other_origins_are_off_by_default(api):
    assert "access-control-allow-origin" not in preflight(api, SHOP).headers
    # A browser sends this without asking first.
    plain = api.post("/api/chat", content='{"message": "hi"}', headers={"Content-Type": "text/plain"})
    assert refusal(plain) == (422, "invalid_request")
    for path in ("/", "/nowhere"):
        policy = api.get(path).headers["Content-Security-Policy"]
        assert "frame-ancestors 'none'" in policy
        assert "script-src 'self';" in policy


def test_listed_origins_may_call_and_frame(open_app):
    api = open_app(allowed_origins=f"{SHOP}/")
    assert preflight(api, SHOP).headers["Access-Control-Allow-Origin"] == SHOP
    assert refusal(preflight(api, "https://other.example")) == (403, "cross_origin_refused")
    headers = api.get("/nowhere", headers={"Origin": SHOP}).headers
    assert headers["Access-Control-Allow-Origin"] == SHOP
    assert headers["Content-Security-Policy"].endswith(f"frame-ancestors {SHOP}")
    assert "X-Frame-Options" not in headers


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("allowed_origins", "shop.example"),
        ("allowed_origins", f"{SHOP};sandbox"),
        ("trusted_proxies", "nginx"),
    ],
)
def test_a_bad_setting_is_named(open_app, name, value):
    with pytest.raises(UserError, match=f"AGENT_{name.upper()}"):
        open_app(**{name: value})
