"""An export at a web address. It is downloaded to a file under the home folder, and read like any other."""

import asyncio
import logging
import re
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import IO
from urllib.parse import unquote

import httpx
from filelock import FileLock
from xxhash import xxh3_64_hexdigest

from tools.catalog.readers.file_limits import MB
from tools.errors import CatalogError

MAX_FEED_BYTES = 1024 * MB
MAX_FETCH_SECONDS = 300.0
MAX_SILENCE_SECONDS = 60.0
MAX_REDIRECTS = 5
_SHORTEST_SECRET = 8

# At INFO, httpx logs each request's whole address, which may hold a token.
logging.getLogger("httpx").setLevel(logging.WARNING)


class FeedError(CatalogError):
    """Its message names the feed by its host alone, since any other part of an address may be a token."""


class Feed:
    def __init__(self, address: str, home: Path) -> None:
        try:
            self._url = httpx.URL(address)
        except (httpx.InvalidURL, UnicodeError):
            raise FeedError("The catalog's address is not a valid web address.") from None
        if self._url.scheme not in ("http", "https") or not self._url.host:
            raise FeedError("The catalog's address must be http:// or https://, and then a host.")
        folder = home / "feeds" / xxh3_64_hexdigest(str(self._url).encode())
        self.file = folder / (re.sub(r"[^\w.-]", "_", self._url.host)[:100] + ".export")
        self.unchanged_seconds = 0.0
        """How long the latest download had lain unchanged on its server. 0 if that does not say."""
        self._etag: str | None = None

    def __repr__(self) -> str:
        return _origin(self._url)

    def fetch(self) -> None:
        """Brings `file` up to date, and sets its time to now. If it raises, the file is as it was."""
        partial = self.file.with_suffix(".partial")
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(self.file.with_suffix(".lock")):
                try:
                    # httpx limits each wait but not their sum, so a trickle of bytes would never end.
                    asyncio.run(asyncio.wait_for(self._download(partial), MAX_FETCH_SECONDS))
                finally:
                    partial.unlink(missing_ok=True)
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
            raise self._failure(_cause(error)) from None

    def without_secrets(self, text: str) -> str:
        """An error may quote what was downloaded, and a server's error page may quote the address."""
        url = self._url
        parts = re.split(r"[/?&=:]", f"{url.userinfo.decode()}/{url.raw_path.decode()}")
        secrets = {form for part in parts for form in (part, unquote(part)) if len(form) >= _SHORTEST_SECRET}
        for secret in sorted(secrets, key=len, reverse=True):
            text = re.sub(re.escape(secret), "…", text, flags=re.IGNORECASE)
        return text

    async def _download(self, partial: Path) -> None:
        # Bytes are saved as they come. The readers unpack gzip, within their own limits.
        headers = {"Accept-Encoding": "identity", "User-Agent": "Shopclerk"}
        if self._etag and self.file.is_file():
            headers["If-None-Match"] = self._etag
        async with httpx.AsyncClient(headers=headers, timeout=MAX_SILENCE_SECONDS) as client:
            response = await self._final_response(client)
            if response.status_code == httpx.codes.NOT_MODIFIED and "If-None-Match" in headers:
                self.file.touch()
                return
            if response.status_code != httpx.codes.OK:
                phrase = httpx.codes.get_reason_phrase(response.status_code)
                raise self._failure(f"it answered {response.status_code} {phrase}".strip())
            with partial.open("wb") as file:
                await self._save(response, file)
        partial.replace(self.file)
        self.unchanged_seconds = _unchanged_seconds(response.headers)
        etag = response.headers.get("ETag", "")
        self._etag = etag if etag.isascii() else None

    async def _final_response(self, client: httpx.AsyncClient) -> httpx.Response:
        request = client.build_request("GET", self._url)
        for _ in range(MAX_REDIRECTS + 1):
            response = await client.send(request, stream=True)
            if response.next_request is None:
                return response
            await response.aclose()
            if not stays_on_site(request.url, response.next_request.url):
                raise self._failure(
                    f"it redirects to another site, {_origin(response.next_request.url)}. "
                    "If you trust that site, give the address there"
                )
            request = response.next_request
        raise self._failure(f"it redirects more than the limit of {MAX_REDIRECTS} times")

    async def _save(self, response: httpx.Response, file: IO[bytes]) -> None:
        too_large = self._failure(f"it is larger than the limit of {MAX_FEED_BYTES // MB:,} MB")
        if int(response.headers.get("Content-Length", 0)) > MAX_FEED_BYTES:
            raise too_large
        async for chunk in response.aiter_raw():
            if file.tell() + len(chunk) > MAX_FEED_BYTES:
                raise too_large
            file.write(chunk)

    def _failure(self, cause: str) -> FeedError:
        return FeedError(f"Cannot fetch the feed at {self}: {cause}.")


def stays_on_site(source: httpx.URL, target: httpx.URL) -> bool:
    """The same scheme, host and port, or else the step from http to https on their usual ports."""
    step = (source.scheme, source.port, target.scheme, target.port)
    return _origin(source) == _origin(target) or (
        source.host == target.host and step == ("http", None, "https", None)
    )


def _unchanged_seconds(headers: httpx.Headers) -> float:
    try:
        sent, modified = (parsedate_to_datetime(headers.get(name)) for name in ("Date", "Last-Modified"))
        return float((sent - modified).total_seconds())
    except (TypeError, ValueError):
        return 0.0


def _origin(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


def _cause(error: Exception) -> str:
    match error:
        case TimeoutError():
            return f"it took longer than the limit of {MAX_FETCH_SECONDS:g} seconds"
        case httpx.TimeoutException():
            return f"it was silent for the limit of {MAX_SILENCE_SECONDS:g} seconds"
        case httpx.ConnectError():
            return f"no connection could be made ({error})"
        case OSError():
            return f"it cannot be saved under AGENT_HOME ({error.strerror})"
    # Not the error's own words, which may quote what the server sent.
    return "its answer broke off, or is not valid HTTP"
