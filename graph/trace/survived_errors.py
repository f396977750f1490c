"""What failed in a node that the turn survived."""

import traceback
from collections.abc import Iterator

from graph.trace.model import Section
from graph.turn import Step, TurnRecord

_FRAMES_SHOWN = 3


def failures_in(step: Step, record: TurnRecord) -> Iterator[Section]:
    for source, error in step.update.get("errors", {}).items():
        lines = traceback.format_exception(error, limit=-_FRAMES_SHOWN, chain=False)
        yield Section(
            title=f"{source} failed with {type(error).__name__}, and the turn went on without it",
            text="".join(lines).rstrip(),
        )
    if reason := _why_without_the_model(step, record):
        yield Section(title="Gemini gave no usable answer, and the turn went on without it", text=reason)


def _why_without_the_model(step: Step, record: TurnRecord) -> str | None:
    """A failure that a retry made good shows only beside its raw answer."""
    reading, listings = step.update.get("reading"), step.update.get("listings")
    if reading and reading.router == "regex" and record.is_gemini_on and record.state["message"].strip():
        return reading.reason
    if listings and (not listings.calls or listings.calls[-1].failure):
        return listings.reason
    return None
