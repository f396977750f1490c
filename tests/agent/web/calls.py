"""Short forms of the calls and checks that these tests repeat."""

import json
import time

JSON = {"Content-Type": "application/json"}


def post(api, **body):
    # Encoded here, as ASCII, so that lone surrogates can be sent.
    return api.post("/api/chat", content=json.dumps(body), headers=JSON)


def chat(api, **body):
    response = post(api, **body)
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response):
    """The status and code of an error, which must have the one shape."""
    body = response.json()
    assert body.keys() == {"error"}
    assert body["error"].keys() == {"code", "message"}
    assert body["error"]["message"]
    return response.status_code, body["error"]["code"]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
