"""`shopclerk prompts`: seeing what Gemini is sent, and checking how messages are read."""

import json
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
    from graph.dialogue import Dialogue
    from graph.reading.gemini.prompting import SCHEMAS, prompt_for
    from prompts.loader import PromptError

    clerk = open_clerk(catalog, shop)
    *earlier, last = messages
    if not last.strip():
        raise UserError("Nothing would be sent: an empty message never goes to Gemini.")
    dialogue = Dialogue(session_id="prompts")
    if earlier:
        build_vectors(clerk)
    for message in earlier:
        dialogue = clerk.take_turn(dialogue, message, clerk.context())
    try:
        prompts = [prompt_for(node, last, dialogue, clerk.settings.prompts_dir) for node in SCHEMAS]
    except PromptError as error:
        raise UserError(f"{error}.") from None
    for prompt in prompts:
        note(f"{prompt.node}: {prompt.path}, digest {prompt.digest}, for {clerk.settings.llm_model}", "bold")
        print(prompt.text, flush=True)
        note(f"Schema of the answer: {json.dumps(SCHEMAS[prompt.node].model_json_schema())}")


@app.command()
def check(
    kinds: Annotated[
        list[str] | None, typer.Argument(metavar="[KIND]...", help="Only the cases of these kinds.")
    ] = None,
) -> None:
    """Run the table of cases through the regex parser, and through Gemini if there is a key."""
    from agent.cli.case_check import check_cases

    if not check_cases(kinds or []):
        raise typer.Exit(1)
