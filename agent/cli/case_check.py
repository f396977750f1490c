"""Running the table of cases through both readers, and showing their misses side by side."""

import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from rich import box
from rich.table import Table
from rich.text import Text

from agent.cli.common import load_clerk, load_settings, note, out, printable, progress_bar
from agent.llm import make_router
from agent.settings import Settings
from graph.apply import apply
from graph.dialogue import Dialogue
from graph.reading.checking import dialogue_before, judge, misses
from graph.reading.fallback import Utterance
from graph.reading.gemini import GeminiRouter
from graph.reading.gemini.checks.settling import NOTHING_USABLE
from graph.reading.gemini.prompting import (
    LISTINGS_VARIABLES,
    READ_LISTINGS,
    READING_NODES,
    prompt_for,
    render_data,
    report_unknown_prompts,
)
from graph.reading.parser import parse
from prompts.cases import CASES, CaseError, ReadingCase, load_cases
from prompts.loader import PromptError
from tools.catalog.catalog import Catalog
from tools.errors import UserError

LONGEST_PAUSE_SECONDS = 90
"""Enough to sit out a per-minute quota, which the table would soon exhaust on a free key."""


class Result(NamedTuple):
    case: ReadingCase
    regex: list[str]
    gemini: list[str]
    tokens: int


def check_cases(
    kinds: Sequence[str], own: Path | None = None, catalog_path: Path | None = None, shop: Path | None = None
) -> bool:
    """Whether every reader passed every case."""
    settings = load_settings(use_llm=True)
    cases = _cases_of(kinds, own)
    catalog = load_clerk(catalog_path, load_settings(shop, use_llm=False)).catalog
    check_prompt_files(settings, catalog)
    router = make_router(settings) if settings.gemini_api_key else None
    if router is None:
        note("GEMINI_API_KEY is not set, so only the regex parser is checked.")

    results: list[Result] = []
    with progress_bar("Checking cases") as advance:
        for case in cases:
            by_gemini = _judge_gemini(case, router, catalog) if router else ([], 0)
            results.append(Result(case, judge(case, parse, catalog), *by_gemini))
            advance(len(results), len(cases))

    missed = [result for result in results if result.regex or result.gemini]
    if missed:
        out.print(_misses_table(missed, with_gemini=router is not None))
    out.print(_kinds_table(results, with_gemini=router is not None))
    if router:
        out.print(
            "{model}: {calls:,} calls, {prompt_tokens:,} prompt and {completion_tokens:,} completion tokens, "
            "about ${estimated_cost_usd:.4f}.".format(**router.disclosure()),
            soft_wrap=True,
        )
    return not missed


def _cases_of(kinds: Sequence[str], own: Path | None) -> list[ReadingCase]:
    try:
        cases = load_cases(own or CASES)
    except CaseError as error:
        raise UserError(f"{error}.") from None
    known = dict.fromkeys(case.kind for case in cases)
    if unknown := [kind for kind in kinds if kind not in known]:
        raise UserError(f"There are no cases of the kind {unknown[0]!r}. The kinds are {', '.join(known)}.")
    return [case for case in cases if not kinds or case.kind in kinds]


def check_prompt_files(settings: Settings, catalog: Catalog) -> None:
    folder, dialogue = settings.prompts_dir, Dialogue(session_id="prompts")
    report_unknown_prompts(folder)
    try:
        for node in READING_NODES:
            prompt_for(node, "", dialogue, catalog, folder)
        render_data(READ_LISTINGS, dict.fromkeys(LISTINGS_VARIABLES), folder)
    except PromptError as error:
        raise UserError(f"{error}.") from None


def _judge_gemini(case: ReadingCase, router: GeminiRouter, catalog: Catalog) -> tuple[list[str], int]:
    """A turn that fell back is a miss, or a dead key would seem to pass."""
    before = dialogue_before(case, catalog)
    reading = router.read(Utterance(case.say, before, catalog))
    calls = reading.calls
    status = router.status()
    if status.get("reason") == "rate_limit" and status["retry_in_seconds"] <= LONGEST_PAUSE_SECONDS:
        note(f"Waiting {status['retry_in_seconds']:.0f} s for the rate limit.")
        time.sleep(status["retry_in_seconds"] + 0.1)
        reading = router.read(Utterance(case.say, before, catalog))
        calls += reading.calls
    tokens = sum(call.prompt_tokens + call.completion_tokens for call in calls)
    is_the_parsers = reading.router == "regex" or (reading.reason == NOTHING_USABLE and reading.commands)
    if is_the_parsers and case.say.strip():
        return [reading.reason], tokens
    return misses(case, reading.commands, apply(before, case.say, reading.commands)), tokens


def _misses_table(missed: list[Result], *, with_gemini: bool) -> Table:
    rows = [
        (case.kind, case.name, "\n".join(regex) or "ok", "\n".join(gemini) or "ok", f"{tokens:,}")
        for case, regex, gemini, tokens in missed
    ]
    return _table("Misses", "case", rows, with_gemini=with_gemini)


def _kinds_table(results: list[Result], *, with_gemini: bool) -> Table:
    totals: dict[str, Counter[str]] = {kind: Counter() for kind in [*(r.case.kind for r in results), "all"]}
    for case, regex, gemini, tokens in results:
        for kind in (case.kind, "all"):
            totals[kind].update(cases=1, regex=int(not regex), gemini=int(not gemini), tokens=tokens)
    rows = [(kind, *(f"{count:,}" for count in counts.values())) for kind, counts in totals.items()]
    return _table("Cases passed", "cases", rows, with_gemini=with_gemini)


def _table(title: str, second: str, rows: Sequence[Sequence[str]], *, with_gemini: bool) -> Table:
    headings = ["kind", second, "regex", *(["gemini", "tokens"] if with_gemini else [])]
    table = Table(title=title, box=box.SIMPLE_HEAD, pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell)) for cell in row[: len(headings)]))
    return table
