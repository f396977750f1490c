"""A catalog file's bytes and lines, unpacked on the way if it is gzipped."""

import gzip
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from tools.catalog.readers.file_limits import MAX_ROW, MB, check_unpacked, row_too_large
from tools.errors import CatalogError

_GZIP_MARK = b"\x1f\x8b"


class Source:
    """Can be read from the start any number of times."""

    def __init__(self, path: Path) -> None:
        if path.is_dir():
            raise CatalogError("this is a folder. Name the export file in it.")
        if not path.is_file():
            raise CatalogError("this is not a regular file." if path.exists() else "no such file.")
        self.path = path
        self.size = path.stat().st_size
        check_unpacked(self.size, self.size)
        with path.open("rb") as file:
            self.gzipped = file.read(len(_GZIP_MARK)) == _GZIP_MARK

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with self.path.open("rb") as file:
            yield io.BufferedReader(_Unpacked(file), MB // 4) if self.gzipped else file

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def lines(self, encoding: str, errors: str = "strict") -> Iterator[str]:
        """Each line, ending in \\n whatever the file's lines end in."""
        with self.open() as stream, io.TextIOWrapper(stream, encoding, errors) as text:
            for number, line in enumerate(iter(lambda: text.readline(MAX_ROW + 1), ""), 1):
                if len(line) > MAX_ROW:
                    raise row_too_large(number)
                yield line


class _Unpacked(io.RawIOBase):
    """Counts as it goes, since the size that a gzip file states of itself cannot be trusted."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._gzip = gzip.GzipFile(fileobj=file)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._gzip.readinto(buffer)
        check_unpacked(self._gzip.tell(), self._file.tell())
        return count
