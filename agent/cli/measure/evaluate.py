"""`shopclerk eval`: score Shopclerk, or any agent, against simulated customers."""

import re
from pathlib import Path
from typing import Annotated

import typer

from agent.cli.common import DEMO_NOTICE, CatalogOption, ShopOption, load_clerk, load_settings, note, out
from tools.catalog.demo import DEMO_CATALOG
from tools.errors import UserError

DRAWN_SESSIONS = 200


def evaluate(
    catalog: CatalogOption = None,
    shop: ShopOption = None,
    dataset: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Sessions to play. Default: draw them from the catalog."),
    ] = None,
    count: Annotated[
        int | None,
        typer.Option(
            "--sessions", min=1, help=f"Play at most this many. Default: all, or {DRAWN_SESSIONS} drawn."
        ),
    ] = None,
    seed: Annotated[int, typer.Option(help="Another seed draws other targets.")] = 0,
    uniform: Annotated[
        bool, typer.Option("--uniform", help="Draw targets evenly, not by popularity.")
    ] = False,
    agents: Annotated[
        list[str] | None,
        typer.Option(
            "--agent",
            metavar="NAME",
            help="shopclerk (default), starter, keywords, hybrid, replay, replay-ten or module:Class. "
            "Repeat it to score several.",
        ),
    ] = None,
    starve: Annotated[
        bool, typer.Option("--starve", help="The customer withholds every second disclosure.")
    ] = False,
    no_vectors: Annotated[bool, typer.Option("--no-vectors", help="Search by words alone.")] = False,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the results, and a manifest beside them.")
    ] = None,
    compare: Annotated[
        tuple[Path, Path] | None,
        typer.Option(metavar="FILE FILE", help="Play nothing; compare two results files."),
    ] = None,
) -> None:
    """Score the agent against simulated customers, on any catalog."""
    from evaluator import evaluation, manifest, sessions
    from evaluator.agents import OURS, agent_class, environment
    from evaluator.catalog import load_facts
    from evaluator.compare import compare_files
    from evaluator.summary import summary
    from evaluator.terminal import progress_bars

    if compare:
        compare_files(*compare).show(out)
        return
    if dataset and (seed or uniform):
        raise UserError(
            "--seed and --uniform are for drawn sessions. Leave them out, or leave out --dataset."
        )
    names = list(dict.fromkeys(agents or [OURS]))
    for name in names:
        agent_class(name)
    if output:
        manifest.check_writable(output, catalog, shop, dataset)
    given = sessions.load_sessions(dataset)[:count] if dataset else None
    targets = sessions.Targets.UNIFORM if uniform else sessions.Targets.POPULAR
    variables = _prepare(catalog, shop, needs_index=OURS in names)
    catalog = catalog or DEMO_CATALOG

    with environment(variables | (evaluation.NO_VECTORS if no_vectors else {})), progress_bars() as progress:
        facts = load_facts(catalog)
        played = given or sessions.draw_sessions(facts, count or DRAWN_SESSIONS, seed=seed, targets=targets)
        runs = [
            evaluation.evaluate(catalog, facts, played, name, starved=starve, progress=progress)
            for name in names
        ]
    if output:
        for run in runs:
            path = output if run is runs[0] else _named_after(run.name, output)
            beside = manifest.save_run(run, path, catalog, dataset or {"seed": seed, "targets": targets})
            note(f"Wrote {path} and {beside}.")
    for table in summary(runs):
        table.show(out)


def _prepare(catalog: Path | None, shop: Path | None, *, needs_index: bool) -> dict[str, str]:
    """Indexes with a progress bar, and gives the settings that baselines, which read no .env, must share."""
    settings = load_settings(shop, use_llm=False, use_vectors=False)
    if catalog is None:
        note(DEMO_NOTICE)
    if needs_index:
        load_clerk(catalog, settings)
    return {"AGENT_HOME": str(settings.home), "AGENT_SHOP": str(settings.shop or "")}


def _named_after(agent: str, output: Path) -> Path:
    return output.with_stem(f"{output.stem}-{re.sub('[.:]', '-', agent)}")
