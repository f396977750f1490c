"""`shopclerk prompts`: seeing what Gemini is sent, and checking how messages are read."""

import json
from pathlib import Path
from typing import Annotated

import typer

from agent.cli.common import CatalogOption, ShopOption, build_vectors, note, open_clerk
from tools.errors import UserError

app = typer.Typer(help="Show and check the prompts that Gemini reads messages with.", no_args_is_help=True)


@app.command()
def show(
    messages: Annotated[list[str], typer.Argument(metavar="MESSAGE...", help="One conversation, in order.")],
    catalog: CatalogOption = None,
    shop: ShopOption = None,
) -> None:
    """Print exactly what would be sent for the last message, given those before it."""
    from agent.cli.case_check import check_prompt_files
    from graph.dialogue import Dialogue
    from graph.reading.gemini.prompting import READING_NODES, SCHEMAS, prompt_for
    from graph.reading.gemini.schema import json_schema_of

    clerk = open_clerk(catalog, shop)
    check_prompt_files(clerk.settings, clerk.catalog)
    *earlier, last = messages
    if not last.strip():
        raise UserError("Nothing would be sent: an empty message never goes to Gemini.")
    dialogue = Dialogue(session_id="prompts")
    if earlier:
        build_vectors(clerk)
    for message in earlier:
        dialogue = clerk.take_turn(dialogue, message, clerk.context())
    folder = clerk.settings.prompts_dir
    prompts = [prompt_for(node, last, dialogue, clerk.catalog, folder) for node in READING_NODES]
    for prompt in prompts:
        note(f"{prompt.node}: {prompt.path}, digest {prompt.digest}, for {clerk.settings.llm_model}", "bold")
        print(prompt.text, flush=True)
        note(f"Schema of the answer: {json.dumps(json_schema_of(SCHEMAS[prompt.node]))}")


@app.command()
def check(
    kinds: Annotated[
        list[str] | None, typer.Argument(metavar="[KIND]...", help="Only the cases of these kinds.")
    ] = None,
    cases: Annotated[
        Path | None, typer.Option(metavar="PATH", help="Your own cases: a TOML file, or a folder of them.")
    ] = None,
    catalog: CatalogOption = None,
    shop: ShopOption = None,
) -> None:
    """Run the table of cases through the regex parser, and through Gemini if there is a key."""
    from agent.cli.case_check import check_cases

    if not check_cases(kinds or [], cases, catalog, shop):
        raise typer.Exit(1)
