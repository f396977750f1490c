"""`shopclerk fetch`: download the challenge's official catalog and public sessions."""

import gzip
import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from agent.cli.common import note, out, progress_bar
from tools.errors import UserError

FOLDER = Path("data")
TIMEOUT_SECONDS = 30
MOST_BYTES = 100_000_000
"""Five times the larger file."""


class OfficialFile(NamedTuple):
    name: str
    url: str
    sha256: str


_REPOSITORY = "https://github.com/TechJam2026/techjam-conversational-search"
CATALOG = OfficialFile(
    "catalog.jsonl.gz",
    f"{_REPOSITORY}/releases/download/participant-kit/catalog.jsonl.gz",
    "07fd142631fd6b03e2b4d09988c3eb7d53720e9d57010c79db48eeaada50a8f8",
)
SESSIONS = OfficialFile(
    "public_set.jsonl",
    f"{_REPOSITORY}/raw/HEAD/data/public_set.jsonl",
    "857259f7a438e6188ac63e18995b6ff4489bfcfc4a716a798b9a2aa0ee8f7579",
)


def fetch() -> None:
    """Download the challenge's official catalog and public sessions into data/."""
    FOLDER.mkdir(exist_ok=True)
    catalog = _unpack(_obtain(CATALOG))
    sessions = _obtain(SESSIONS)
    out.print(f"{catalog} and {sessions} are ready. Score them with `python -m evaluator.local_evaluator`.")
    note("The data derives from Amazon Reviews 2023 (McAuley Lab, UCSD) and is for research use.")


def _obtain(source: OfficialFile) -> Path:
    path = FOLDER / source.name
    if path.exists():
        _refuse_if_different(path, source.sha256)
        return path
    with _whole_or_nothing(path) as partial:
        _download(source, partial)
        if (found := _sha256(partial)) != source.sha256:
            raise UserError(
                f"{source.url} has the checksum {found}, not {source.sha256}. The download was not kept."
            )
    return path


def _download(source: OfficialFile, path: Path) -> None:
    from http.client import HTTPException
    from urllib.request import urlopen

    with path.open("wb") as file, progress_bar(f"Downloading {source.name} (KB)") as advance:
        try:
            with urlopen(source.url, timeout=TIMEOUT_SECONDS) as reply:
                total = reply.length
                while chunk := reply.read(1 << 16):
                    file.write(chunk)
                    if file.tell() > MOST_BYTES:
                        raise UserError(
                            f"{source.url} is over {MOST_BYTES:,} bytes, so not the official file."
                        )
                    advance(file.tell() // 1000, total and total // 1000)
                if reply.length:
                    raise ConnectionError("the download was cut short")
        except (OSError, HTTPException) as error:
            raise UserError(
                f"Cannot download {source.url}: {getattr(error, 'reason', error)}. If you have the file, "
                f"put it in {FOLDER}/. `shopclerk eval` scores the agent on the demo catalog, offline."
            ) from error


def _unpack(archive: Path) -> Path:
    path = archive.with_suffix("")
    with gzip.open(archive) as rows:
        if path.exists():
            _refuse_if_different(path, hashlib.file_digest(rows, "sha256").hexdigest())
        else:
            with _whole_or_nothing(path) as partial, partial.open("wb") as file:
                shutil.copyfileobj(rows, file)
    return path


def _refuse_if_different(path: Path, sha256: str) -> None:
    if _sha256(path) != sha256:
        raise UserError(
            f"{path} exists and its checksum is not the official file's. Move it, then fetch again."
        )


@contextmanager
def _whole_or_nothing(path: Path) -> Iterator[Path]:
    with TemporaryDirectory(dir=path.parent) as folder:
        partial = Path(folder, path.name)
        yield partial
        partial.replace(path)


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


# As named in release 0.1.
Source = OfficialFile
