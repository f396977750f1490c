"""A loopback server that speaks Gemini's wire format, for the real SDK to talk to.

    with GeminiServer() as server:
        server.understands("a red dress", "buying", want("color", "red"), want("category", "dress"))
        server.fail("503")  # Any name in FAULTS. `fail(None)` mends it.
        os.environ.update(server.environment)

A message it was not taught is read as "buying", with nothing stated.
"""

import json
import re
import select
import threading
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "stand-in-key-0123456789"
THOUGHT_TOKENS = 7
STATEMENT_TYPES = ("want", "avoid", "retract", "aside")


def want(slot, value, quote=None, **fields):
    return {"type": "want", "slot": slot, "value": value, "quote": quote or value, **fields}


def item(kind, quote, /, **fields):
    return {"type": kind, "quote": quote, **fields}


def _error(code, status, message, *details):
    return code, {"error": {"code": code, "status": status, "message": message, "details": list(details)}}


def _quota(quota_id, delay):
    violated = {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": quota_id}]}
    retry = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay}
    return _error(429, "RESOURCE_EXHAUSTED", "You exceeded your current quota.", violated, retry)


def _candidate(text, ending="STOP"):
    return {"candidates": [{"content": {"role": "model", "parts": [{"text": text}]}, "finishReason": ending}]}


# Several echo the key, as a careless proxy might.
REPLIES = {
    "400": _error(400, "INVALID_ARGUMENT", f"Thinking level is not supported. \x1b[2J Sent with {KEY}"),
    "bad_key": _error(400, "INVALID_ARGUMENT", f"{KEY} is not valid.", {"reason": "API_KEY_INVALID"}),
    "401": _error(401, "UNAUTHENTICATED", f"Invalid credentials: {KEY}"),
    "402": _error(402, "PAYMENT_REQUIRED", "Payment is required."),
    "no_credit": _error(429, "RESOURCE_EXHAUSTED", "Your prepayment credits are depleted."),
    "old_version": _error(400, "INVALID_ARGUMENT", "JSON mode is not enabled for api version v1"),
    "403": _error(403, "PERMISSION_DENIED", f"Consumer 'api_key:{KEY}' has been suspended."),
    "404": _error(404, "NOT_FOUND", "The model is not found."),
    "429_minute": _quota("GenerateRequestsPerMinutePerProjectPerModel", "34s"),
    "429_brief": _quota("GenerateRequestsPerMinutePerProjectPerModel", "0.2s"),
    "429_day": _quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier", "3s"),
    "500": _error(500, "INTERNAL", f"Internal error for {KEY}"),
    "503": _error(503, "UNAVAILABLE", "The model is overloaded."),
    "html": (200, f"<html><body>Sign in to this network, {KEY}</body></html>"),
    "html_502": (502, "<html><body>Bad gateway</body></html>"),
    "not_a_reply": (200, {"candidates": 5}),
    "blocked": (200, {"promptFeedback": {"blockReason": "SAFETY"}}),
    "unsafe": (200, {"candidates": [{"finishReason": "SAFETY"}]}),
    "empty": (200, _candidate("")),
    "cut": (200, _candidate('{"intent": "buy', "MAX_TOKENS")),
    "invalid_json": (200, _candidate(f"Certainly! Your key is {KEY}")),
    "wrong_schema": (200, _candidate('{"products": ["B000000001"], "query": "*"}')),
}
STALLS = ("hang", "drip")
FAULTS = (*REPLIES, "dropped", *STALLS)


@dataclass
class Request:
    path: str
    key: str
    body: dict

    @property
    def prompt(self):
        return self.body["contents"][0]["parts"][0]["text"]

    @property
    def node(self):
        asked_for = self.body["generationConfig"]["responseJsonSchema"]["properties"]
        if "statements" in asked_for:
            return "extract_slots"
        return "classify_intent" if "intent" in asked_for else "read_listings"

    def variable(self, label):
        return json.loads(re.findall(rf"^{label}: (.*)$", self.prompt, re.MULTILINE)[-1])

    @property
    def message(self):
        return self.variable("Message")


class GeminiServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests = []
        self.prompt_tokens = self.completion_tokens = 0
        self.delay = 0.0
        self.stalled = 0
        """Connections on which it is hanging or dripping now."""
        self.read = lambda message: self._taught.get(message, ("buying", ()))
        """Replace it to answer any message: message -> (intent, items)."""
        self.language = None
        self.review = lambda request: {}
        """Replace it to answer the prompt that has listings: request -> answer."""
        self.closing = threading.Event()
        self.lock = threading.Lock()
        self._taught = {}
        self.fail(None)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        self.shutdown()
        self.server_close()

    @property
    def environment(self):
        url = f"http://127.0.0.1:{self.server_port}"
        return {"AGENT_USE_LLM": "1", "GEMINI_API_KEY": KEY, "GOOGLE_GEMINI_BASE_URL": url}

    def understands(self, message, intent, *items):
        self._taught[message] = (intent, items)

    def fail(self, fault, *, times=float("inf"), when=lambda request: True):
        assert fault is None or fault in FAULTS
        self._fault, self._times, self._when = fault, times, when

    def take(self, request):
        """Notes the request, and returns the fault that it is to meet."""
        with self.lock:
            self.requests.append(request)
            if not (self._fault and self._times and self._when(request)):
                return None
            self._times -= 1
            return self._fault

    def answer(self, request):
        if request.node == "read_listings":
            return _candidate(json.dumps(self.review(request)))
        intent, items = self.read(request.message)
        statements = [each for each in items if each["type"] in STATEMENT_TYPES]
        if request.node == "extract_slots":
            return _candidate(json.dumps({"statements": statements}))
        actions = [each for each in items if each not in statements]
        return _candidate(json.dumps({"intent": intent, "actions": actions, "language": self.language}))

    def asked(self, node):
        return [request for request in self.requests if request.node == node]

    def bill(self, request, reply):
        prompt, written = len(request.prompt) // 4, len(json.dumps(reply)) // 4
        with self.lock:
            self.prompt_tokens += prompt
            self.completion_tokens += written + THOUGHT_TOKENS
        counts = {
            "promptTokenCount": prompt,
            "candidatesTokenCount": written,
            "thoughtsTokenCount": THOUGHT_TOKENS,
        }
        return {**reply, "usageMetadata": {**counts, "totalTokenCount": sum(counts.values())}}


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, self.headers["x-goog-api-key"], body)
        fault = self.server.take(request)
        self.server.closing.wait(self.server.delay)
        if fault in ("dropped", *STALLS):
            self.close_connection = True
            if fault != "dropped":
                self._stall(dripping=fault == "drip")
            return
        status, reply = REPLIES[fault] if fault else (200, self.server.answer(request))
        if status == 200 and fault not in ("html", "not_a_reply"):
            reply = self.server.bill(request, reply)
        payload = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
        self._begin(status, "text/html" if isinstance(reply, str) else "application/json", len(payload))
        self.wfile.write(payload)

    def _begin(self, status, content_type, length):
        self.send_response(status)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(length))
        self.end_headers()

    def _stall(self, dripping):
        """Until the client hangs up, which makes the socket readable."""
        with self.server.lock:
            self.server.stalled += 1
        try:
            if dripping:
                self._begin(200, "application/json", 1_000_000)
            while not self.server.closing.is_set() and not select.select([self.connection], [], [], 0.02)[0]:
                self.wfile.write(b" " if dripping else b"")
        finally:
            with self.server.lock:
                self.server.stalled -= 1

    def log_message(self, *_):
        pass
