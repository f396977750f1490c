"""What failed in a node that the turn survived."""

import traceback
from collections.abc import Iterator, Sequence

from graph.trace.model import Section
from graph.turn import Step
from graph.usage import ModelCall

_FRAMES_SHOWN = 3


def failures_in(step: Step, calls: Sequence[ModelCall]) -> Iterator[Section]:
    for source, error in step.update.get("errors", {}).items():
        lines = traceback.format_exception(error, limit=-_FRAMES_SHOWN, chain=False)
        yield Section(
            title=f"{source} failed with {type(error).__name__}, and the turn went on without it",
            text="".join(lines).rstrip(),
        )
    # A failure that a retry made good shows only beside its raw answer.
    if calls and calls[-1].failure:
        yield Section(
            title="The call to the model failed, and the turn went on without it", text=calls[-1].failure
        )
