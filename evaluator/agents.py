"""Loading an agent by name, and the environment it is built in."""

import os
import pkgutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from pydantic import ValidationError

from evaluator.runner import Contestant
from evaluator.sessions import first_problem
from tools.errors import UserError
from tools.parts import Part
from tools.ranking.ranker import HAND_SET_WEIGHTS, LEARNED_WEIGHTS

OURS = "shopclerk"
SHORT_NAMES = {
    OURS: "agent:Agent",
    "starter": "evaluator.baselines.starter:Starter",
    "keywords": "evaluator.baselines.keywords:Keywords",
    "hybrid": "evaluator.baselines.hybrid:Hybrid",
    "replay": "evaluator.baselines.replay:Replay",
    "replay-ten": "evaluator.baselines.replay:ReplayTenShown",
}


def pinned_settings(
    *, vectors: bool = True, full_pages: bool = True, with_profile: bool = False, switched_off: str = ""
) -> dict[str, str]:
    """For published figures, which a contributor's own settings must not change.

    Defaults are spelt out too, since an empty variable would let `.env` through.
    """
    is_hand_set = Part.LEARNED_RANKER in switched_off.replace(",", " ").split()
    return {
        "AGENT_USE_LLM": "0",
        "AGENT_USE_VECTORS": str(int(vectors)),
        "AGENT_LIST_POLICY": "full" if full_pages else "planned",
        "AGENT_USE_PROFILE": str(int(with_profile)),
        "AGENT_SWITCH_OFF": switched_off or ",",
        "AGENT_RANKER_FILE": str(HAND_SET_WEIGHTS if is_hand_set else LEARNED_WEIGHTS),
    }


def agent_class(name: str) -> type:
    """`name` is a short name or `module:Class`."""
    # A console script, unlike `python -m`, does not look in the current folder.
    if name not in SHORT_NAMES and "" not in sys.path:
        sys.path.append("")
    try:
        found = pkgutil.resolve_name(SHORT_NAMES.get(name, name))
    except (ImportError, AttributeError, ValueError) as error:
        problem = str(error)
    else:
        if isinstance(found, type) and hasattr(found, "reset") and hasattr(found, "respond"):
            return found
        problem = "it is not a class with reset and respond"
    raise UserError(
        f"Cannot load the agent {name!r}: {problem}. Name {', '.join(SHORT_NAMES)} or module:Class."
    )


def load_agent(name: str, catalog: Path, settings: Mapping[str, str] | None = None) -> Contestant:
    """`settings` are environment variables that hold while the agent is built."""
    try:
        with environment(settings or {}):
            agent: Contestant = agent_class(name)(str(catalog))
    except ValidationError as error:
        raise UserError(f"Cannot build the agent {name!r}: {first_problem(error)}") from error
    return agent


@contextmanager
def environment(variables: Mapping[str, str]) -> Iterator[None]:
    before = {name: os.environ.get(name) for name in variables}
    os.environ.update(variables)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value
