"""What every request passes before it reaches a route: proxies, origins, rate and size."""

import math
import re
import time
from collections.abc import Collection, Iterable
from ipaddress import ip_network
from typing import Any, cast

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from agent.settings import Settings
from agent.web.errors import MAX_BODY_BYTES, error_response, status_response
from tools.errors import UserError

_ORIGIN = re.compile(r"\*|https?://([a-z0-9._-]+|\[[0-9a-f:]+\])(:\d+)?")
_DEFAULT_PORT = re.compile(r"^(http:.*):80$|^(https:.*):443$")
_PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' https: http:; base-uri 'none'; form-action 'none'"
)


def guard(app: ASGIApp, settings: Settings) -> ASGIApp:
    """Wrapped around the whole app, so that even its answer to a crash gets the headers."""
    origins = allowed_origins(settings)
    app = BodyLimit(app, MAX_BODY_BYTES)
    if settings.rate_limit_per_minute:
        app = RateLimit(app, settings.rate_limit_per_minute)
    if origins:
        app = CrossOrigin(
            app, origins, allow_methods=("GET", "POST", "DELETE"), expose_headers=["Retry-After"]
        )
    app = SafetyHeaders(app, origins)
    return cast(ASGIApp, ProxyHeadersMiddleware(cast(Any, app), trusted_proxies(settings)))


def allowed_origins(settings: Settings) -> list[str]:
    origins = [origin.lower().removesuffix("/") for origin in settings.allowed_origins]
    for origin in origins:
        if not _ORIGIN.fullmatch(origin):
            raise UserError(f"AGENT_ALLOWED_ORIGINS: {origin!r} is not an origin like https://shop.example.")
    return origins


def framing_refusal(sites: Iterable[str], origins: Collection[str]) -> str | None:
    """What to tell the owner if a browser would refuse to show the chat inside these sites."""
    listed = {_DEFAULT_PORT.sub(r"\1\2", origin) for origin in origins}
    # A policy that names a site's http address admits its https one too.
    listed |= {origin.replace("http:", "https:", 1) for origin in listed}
    for site in sites:
        if not _ORIGIN.fullmatch(site):
            return "The chat can only be shown in a web page whose origin is in AGENT_ALLOWED_ORIGINS."
        if listed.isdisjoint({"*", site}):
            return (
                f"The chat may not be shown on this site yet. If the site is yours, add {site} to "
                "AGENT_ALLOWED_ORIGINS and restart Shopclerk."
            )
    return None


def trusted_proxies(settings: Settings) -> list[str]:
    try:
        return [proxy if proxy == "*" else str(ip_network(proxy)) for proxy in settings.trusted_proxies]
    except ValueError as error:
        raise UserError(f"AGENT_TRUSTED_PROXIES: {error}.") from None


class BodyLimit(RequestBodyLimitMiddleware):
    """Starlette refuses a declared length in plain text, so that case is answered here first."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        declared = Headers(scope=scope).get("content-length", "") if scope["type"] == "http" else ""
        too_large = declared.isdecimal() and int(declared) > self.max_body_size
        await (status_response(413) if too_large else super().__call__)(scope, receive, send)


class RateLimit:
    """Counts each address's calls to the API. The page's files and the health check are free."""

    def __init__(self, app: ASGIApp, per_minute: int) -> None:
        self._app = app
        self._limit = RateLimitItemPerMinute(per_minute)
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope["type"] == "http" and scope["path"].startswith("/api/"):
            address = scope["client"][0] if scope.get("client") else ""
            if not self._limiter.hit(self._limit, address):
                answer = self._refusal(address)
        await answer(scope, receive, send)

    def _refusal(self, address: str) -> Response:
        reset = self._limiter.get_window_stats(self._limit, address).reset_time
        wait = max(1, math.ceil(reset - time.time()))
        message = f"Over {self._limit.amount:,} requests a minute from one address. Try again in {wait} s."
        return error_response(429, "rate_limited", message, {"Retry-After": str(wait)})


class CrossOrigin(CORSMiddleware):
    def preflight_response(self, request_headers: Headers) -> Response:
        response = super().preflight_response(request_headers)
        if response.status_code < 400:
            return response
        return error_response(403, "cross_origin_refused", f"{bytes(response.body).decode()}.")


class SafetyHeaders:
    def __init__(self, app: ASGIApp, origins: list[str]) -> None:
        self._app = app
        framers = " ".join(origins) or "'none'"
        self._headers = {
            "Content-Security-Policy": f"{_PAGE_POLICY}; frame-ancestors {framers}",
            "X-Content-Type-Options": "nosniff",
            "Referrer-Policy": "no-referrer",
            **({} if origins else {"X-Frame-Options": "DENY"}),
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in self._headers.items():
                    headers.setdefault(name, value)
                headers["Cache-Control"] = "no-cache" if "etag" in headers else "no-store"
            await send(message)

        await self._app(scope, receive, send_with_headers)
