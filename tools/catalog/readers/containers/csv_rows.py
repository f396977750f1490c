"""Splitting CSV text into rows, so that a row with a stray quote costs no more than that row."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress

from tools.catalog.readers.containers.grid import Line
from tools.catalog.readers.file_limits import MAX_REREAD, MAX_ROW, row_too_large
from tools.catalog.report import ImportReport
from tools.errors import CatalogError


class Rows:
    def __init__(self, texts: Iterable[str], start: int, delimiter: str, width: int) -> None:
        """`start` is the number of the first line, and `width` that of the headings."""
        self._text = _RowText(iter(texts), start)
        self._delimiter = delimiter
        self._width = width

    def read(self, report: ImportReport) -> Iterator[Line]:
        mended: list[int] = []
        broken = False
        while (cells := self._strictly(self._text)) is not None or self._text.lines:
            fits = cells is not None and len(cells) == self._width
            if cells is None or (not fits and '\\"' in self._text.lines[0]):
                cells = self._mended()
                mended += [self._text.start] if cells else []
                fits = cells is not None
            # What follows a broken line may be the rest of its cell, until a whole row comes.
            broken = cells is None or (broken and not fits)
            if cells is not None and not broken:
                yield Line(self._text.start, cells)
            elif cells is None or any(cells):
                report.skip(
                    self._text.start,
                    "a quote is not closed properly" if cells is None else "part of a broken row",
                )
            self._text.advance()
        if mended:
            report.warnings.append(
                f"Rows with stray quotes that were mended: {len(mended):,} (from line {mended[0]})."
            )

    def _strictly(self, lines: Iterable[str]) -> list[str] | None:
        """Strict, or a quote that is never closed would swallow the rows below it unnoticed."""
        with suppress(csv.Error):
            return next(
                csv.reader(lines, delimiter=self._delimiter, skipinitialspace=True, strict=True), None
            )
        return None

    def _mended(self) -> list[str] | None:
        for backslash_escapes in (True, False):
            self._text.rewind()
            cells = self._strictly(_with_quotes_doubled(self._text, self._delimiter, backslash_escapes))
            swallowed = any(len(self._loosely(text)) >= self._width for text in self._text.lines[1:])
            if cells is not None and len(cells) == self._width and not swallowed:
                return cells
        # One line such as `"Big" mug`, or with a space after a closing quote, can still be read.
        self._text.rewind()
        first = next(iter(self._text))
        return None if first.count('"') % 2 else self._loosely(first) or None

    def _loosely(self, text: str) -> list[str]:
        with suppress(csv.Error):
            return next(csv.reader([text], delimiter=self._delimiter, skipinitialspace=True), [])
        return []


def _with_quotes_doubled(lines: Iterable[str], delimiter: str, backslash_escapes: bool) -> Iterator[str]:
    """Within a quoted cell, a quote is taken for text unless the cell could end there."""
    mark = re.escape(delimiter)
    opening = re.compile(rf'(?:^|{mark}) *"')
    inner = re.compile(r'\\"|""?' if backslash_escapes else '""?')
    ending = re.compile(rf" *(?={mark}|\r|\n|$)")
    quoted = False
    for line in lines:
        parts, place = [], 0
        while found := (inner if quoted else opening).search(line, place):
            end = ending.match(line, found.end()) if quoted and found[0] == '"' else None
            is_text = quoted and not end
            parts += [line[place : found.start()], '""' if is_text else found[0]]
            quoted, place = not end, (end or found).end()
        yield "".join([*parts, line[place:]])


class _RowText:
    """Feeds the CSV parser, and keeps the lines of the row that it is reading so that it can start again."""

    def __init__(self, texts: Iterator[str], start: int) -> None:
        self._texts = texts
        self._again: deque[str] = deque()
        self._size = self._reread = 0
        self.start = start
        self.lines: list[str] = []

    def __iter__(self) -> Iterator[str]:
        while (text := self._again.popleft() if self._again else next(self._texts, None)) is not None:
            self.lines.append(text)
            self._size += len(text)
            if self._size > MAX_ROW:
                raise row_too_large(self.start)
            yield text

    def advance(self) -> None:
        self.start += len(self.lines)
        self.lines, self._size = [], 0

    def rewind(self) -> None:
        self._reread += len(self.lines) - 1
        if self._reread > MAX_REREAD:
            raise CatalogError(f"too many quotes are not closed properly (the last on line {self.start}).")
        self._again.extendleft(reversed(self.lines))
        self.lines, self._size = [], 0
