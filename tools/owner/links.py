"""Checking the links that an owner writes. They end up in pages, so only harmless schemes pass."""

import re
from collections.abc import Collection
from string import Formatter

_WEB_ADDRESS = re.compile(r"https?://[^\s/?#\\]+(?:[/?#]\S*)?", re.IGNORECASE)
# Browsers take "//host" and "/\host" for another site.
_PATH = re.compile(r"/(?![/\\])\S*")
_CONTACT = re.compile(r"(?:mailto|tel):\S+", re.IGNORECASE)


def is_web_address(link: str) -> bool:
    return link.isprintable() and bool(_WEB_ADDRESS.fullmatch(link))


def is_path(link: str) -> bool:
    return link.isprintable() and bool(_PATH.fullmatch(link))


def is_contact(link: str) -> bool:
    return link.isprintable() and bool(_CONTACT.fullmatch(link))


def fields_in(template: str) -> list[str]:
    return list(dict.fromkeys(name for _, name, _, _ in Formatter().parse(template) if name is not None))


def holds_only(template: str, allowed: Collection[str]) -> bool:
    """Whether it has fields, and each is one of these names with nothing added."""
    try:
        fields = [part[1:] for part in Formatter().parse(template) if part[1] is not None]
    except ValueError:  # A brace that is not closed.
        return False
    return bool(fields) and all(name in allowed and not spec and not cast for name, spec, cast in fields)
