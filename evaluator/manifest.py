"""The run manifest: all that is needed to repeat a run, and no secret."""

import hashlib
import json
import os
import platform
import re
import subprocess
from collections.abc import Mapping
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pydantic import SecretStr

from evaluator.disclosure import disclosure
from evaluator.evaluation import Evaluation
from evaluator.metrics import official_report
from tools.errors import UserError

MANIFEST_VERSION = 1
CHECKOUT = Path(__file__).resolve().parents[1]


def check_writable(output: Path, *inputs: Path | None) -> None:
    """Before the run, so that a long one is not lost to a mistyped path."""
    if output.is_dir() or not output.parent.is_dir() or not os.access(output.parent, os.W_OK):
        raise UserError(f"Cannot write {output}: name a file in a folder that exists and is writable.")
    if any(path and path.resolve() == output.resolve() for path in inputs):
        raise UserError(f"Cannot write {output}: the run reads that file.")


def save_run(evaluation: Evaluation, output: Path, catalog: Path, sessions: Path | Mapping[str, Any]) -> Path:
    """Writes the results and, beside them, the manifest. `sessions` is their file, or how they were drawn."""
    manifest = {
        "version": MANIFEST_VERSION,
        "evaluator": "shopclerk",
        **provenance(),
        "agent": evaluation.name,
        "catalog": _file(catalog),
        "sessions": _file(sessions) if isinstance(sessions, Path) else sessions,
        "sessions_played": len(evaluation.results),
        "starved": evaluation.starved,
        "vectors": evaluation.vectors,
        "settings": _settings(evaluation),
        "disclosure": disclosure(evaluation),
        "miss_causes": evaluation.miss_causes,
    }
    manifest_path = output.with_suffix(".manifest.json")
    write_json(output, official_report(evaluation.results))
    write_json(manifest_path, manifest)
    return manifest_path


def write_json(path: Path, content: object) -> None:
    try:
        path.write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}") from error


def provenance() -> dict[str, Any]:
    """Which code ran, when and on what. The commit is null outside a git checkout."""
    # Figures are written into docs/, which must not make the next figure's tree look changed.
    changes = _git("status", "--porcelain", "--", ".", ":!docs")
    return {
        "time": datetime.now(UTC).isoformat(timespec="seconds"),
        "shopclerk": version("shopclerk"),
        "commit": _git("rev-parse", "HEAD"),
        "clean_tree": None if changes is None else not changes,
        "platform": platform.platform(),
        "processor": _processor(),
        "cores": os.cpu_count(),
        "python": platform.python_version(),
    }


def describe_run(run: Mapping[str, Any]) -> str:
    changes = "" if run["clean_tree"] else " with uncommitted changes"
    code = f"commit {run['commit'][:7]}{changes}" if run["commit"] else f"version {run['shopclerk']}"
    return "at {code}, on {cores} cores of {processor} ({platform}, Python {python})".format(code=code, **run)


def _processor() -> str:
    # On Linux, `platform` knows the architecture but not the model.
    listing = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", listing.read_text()) if listing.exists() else None
    return model[1] if model else platform.processor() or platform.machine()


def _git(*arguments: str) -> str | None:
    # An installed copy may lie inside someone else's repository, whose commit says nothing about it.
    if not (CHECKOUT / ".git").exists():
        return None
    try:
        done = subprocess.run(["git", *arguments], cwd=CHECKOUT, capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return done.stdout.strip()


def _file(path: Path) -> dict[str, str]:
    with path.open("rb") as file:
        return {"path": str(path), "sha256": hashlib.file_digest(file, "sha256").hexdigest()}


def _settings(evaluation: Evaluation) -> dict[str, Any] | None:
    if evaluation.clerk is None:
        return None
    settings = evaluation.clerk.settings
    secrets = {name for name, value in settings if isinstance(value, SecretStr)}
    return dict(settings.model_dump(mode="json", exclude=secrets))
