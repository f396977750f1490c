"""Shops' HTML as plain text and bullets."""

import html
import re
from typing import NamedTuple

from tools.catalog.readers.values import BadRow
from tools.language.lost_breaks import lines_in

MAX_OPEN_TAGS = 1_000

_BLOCKS = "p div br hr ul ol li dl dt dd table tr h1 h2 h3 h4 h5 h6 section article blockquote pre"
_INLINE = "a b i u em strong span font sup sub small img meta link script style iframe td th svg html body"
# By name, so that "fits <M> and up" stays text.
_TAG = re.compile(rf"<!--|</?(?:{'|'.join(f'{_BLOCKS} {_INLINE}'.split())})(?:\s[^<>]*)?/?>", re.IGNORECASE)
_LAYOUT_TAG = re.compile(r"<(?:p|br|div|li|table)\b|<[^<>\n]*\n", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,32};")
_NESTING_TAG = re.compile(r"<(/?)(?!(?:br|hr|img|meta|p|li|td|tr)\b)[a-z]", re.IGNORECASE)
_BULLET = re.compile(r"(?:[•●▪◦·✓✔] ?|[-*–] ){1,2}")


class Prose(NamedTuple):
    text: str
    bullets: list[str]


def plain(text: str) -> str:
    """A title, name or other short value, without tags or entities."""
    if "<" in text and _TAG.search(text):
        return " ".join(_rendered(text, bullet="").split())
    return _unescaped(text)


def prose_of(text: str) -> Prose:
    """A description's paragraphs, and apart from them its list items, whether tagged or typed."""
    paragraphs, bullets = [], []
    written = (_rendered(text, bullet="•") if _TAG.search(text) else _unescaped(text)).splitlines()
    for line in written if written[1:] else lines_in("".join(written)):
        words = " ".join(line.split())
        if mark := _BULLET.match(words):
            bullets.append(words[mark.end() :])
        elif words:
            paragraphs.append(words)
    return Prose("\n".join(paragraphs), [bullet for bullet in bullets if bullet])


def _unescaped(text: str) -> str:
    if "&" not in text or ";" not in text:
        return text
    # Only entities that end in a semicolon: html.unescape alone reads "cut&copy" as "cut©".
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).strip()


def _rendered(markup: str, bullet: str) -> str:
    """The visible text, a line for each block."""
    from selectolax.lexbor import LexborHTMLParser

    _check_nesting(markup)
    if not _LAYOUT_TAG.search(markup):
        # WordPress stores paragraphs as bare line breaks.
        markup = markup.replace("\n", "<br>")
    page = LexborHTMLParser(" ".join(markup.split()))
    page.strip_tags(["script", "style", "iframe", "noscript", "template", "svg"], recursive=True)
    if page.body is None:
        return ""
    for cell in page.body.css("td, th"):
        cell.insert_after(" ")
    for block in page.body.css(", ".join(_BLOCKS.split())):
        if block.tag in ("p", "div", "br") and block.parent and block.parent.tag == "li":
            block.insert_after(" ")
        else:
            block.insert_before(f"\n{bullet}" if block.tag == "li" else "\n")
            block.insert_after("\n")
    return page.body.text()


def _check_nesting(markup: str) -> None:
    """An HTML parser's time grows with the square of the depth, so it is estimated beforehand."""
    depth = 0
    for closing in _NESTING_TAG.findall(markup):
        depth = max(0, depth - 1) if closing else depth + 1
        if depth > MAX_OPEN_TAGS:
            raise BadRow(f"its HTML is nested deeper than the limit of {MAX_OPEN_TAGS:,} tags")
