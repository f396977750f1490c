"""Filling in a prompt file. It is read afresh each time, so that an edit shows on the next turn."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

SHIPPED = Path(__file__).parent
REQUIRED_VARIABLE = "message"
# Not `$name` or `{name}`: prompts are full of prices and JSON.
_VARIABLE = re.compile(r"\{\{\s*([^{}]*?)\s*\}\}")


class PromptError(Exception):
    """A prompt file cannot be used. The message names the file and the cause."""


class Prompt(NamedTuple):
    node: str
    path: Path
    digest: str
    """Of the file, before its variables are filled in."""
    text: str
    variables: Mapping[str, str]


def render(node: str, variables: Mapping[str, str], folder: Path | None = None) -> Prompt:
    """A file in `folder` takes the place of the shipped one. What is filled in is never expanded again."""
    path = _locate(f"{node}.md", folder)
    try:
        template = path.read_text(encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise PromptError(f"{path} cannot be read: {error}") from error
    used = _VARIABLE.findall(template)
    for name in used:
        if name not in variables:
            raise PromptError(f"{path} uses the unknown variable {name!r} (known: {', '.join(variables)})")
    if REQUIRED_VARIABLE not in used:
        raise PromptError(f"{path} leaves out the variable {REQUIRED_VARIABLE!r}, the text to be read")
    digest = hashlib.sha256(template.encode()).hexdigest()[:12]
    return Prompt(node, path, digest, _VARIABLE.sub(lambda found: variables[found[1]], template), variables)


def unknown_files(folder: Path | None) -> list[Path]:
    """The files in `folder` that take the place of no prompt, most likely for a slip in their name."""
    if folder is None or not folder.is_dir():
        return []
    known = {path.name for path in SHIPPED.glob("*.md")}
    files = (path for path in sorted(folder.iterdir()) if path.is_file() and not path.name.startswith("."))
    return [path for path in files if path.name not in known]


def _locate(name: str, folder: Path | None) -> Path:
    if folder is None:
        return SHIPPED / name
    if not folder.is_dir():
        raise PromptError(f"AGENT_PROMPTS_DIR is {folder}, which is not a folder")
    return folder / name if (folder / name).exists() else SHIPPED / name
