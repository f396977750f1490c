"""`shopclerk chat` and `shopclerk ask`."""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import typer

from agent.clerk import Clerk, MessageTooLong
from agent.cli.common import (
    CatalogOption,
    ShopOption,
    build_vectors,
    build_vectors_meanwhile,
    check_outputs,
    err,
    note,
    one_line,
    open_clerk,
    out,
)
from agent.cli.replies import PROMPT, render_reply, render_shopper
from agent.cli.tracing import TraceHtmlOption, TraceOption, Tracer, WhyOption, render_why, tracing
from agent.recording import RecordedTurn, save_recording
from graph.reply import Reply
from graph.trace import trace_of
from graph.turn import TurnRecord, model_calls_in
from graph.usage import total_usage

LEAVING_WORDS = ("quit", "exit")
WHY_COMMAND = "/why"

SaveOption = Annotated[
    Path | None, typer.Option("--save", metavar="FILE", help="Save the conversation, for `shopclerk replay`.")
]


def chat(
    catalog: CatalogOption = None,
    shop: ShopOption = None,
    save: SaveOption = None,
    trace: TraceOption = False,
    trace_html: TraceHtmlOption = None,
    why: WhyOption = None,
) -> None:
    """Talk to a shop. Type /why and a product's name to have the last page explained, and quit to leave."""
    check_outputs(save, trace_html, inputs=[catalog, shop])
    clerk = open_clerk(catalog, shop)
    build_vectors_meanwhile(clerk)
    shop_name = clerk.catalog.shop.name or "Shopclerk"
    out.print(
        one_line(f"{shop_name}: {clerk.catalog.size:,} products. What are you looking for?"), style="bold"
    )
    with tracing(trace, trace_html, why) as tracer:
        conversation = TerminalChat(clerk, tracer, catalog, save)
        for message in _typed_messages():
            command, _, name = message.partition(" ")
            if command == WHY_COMMAND:
                conversation.explain(name)
                continue
            try:
                out.print(render_reply(conversation.say(message)))
            except MessageTooLong as error:
                note(str(error), "red")
        conversation.report_tokens()


def ask(
    messages: Annotated[list[str], typer.Argument(metavar="MESSAGE...", help="One conversation, in order.")],
    catalog: CatalogOption = None,
    shop: ShopOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print each reply as a line of JSON.")] = False,
    save: SaveOption = None,
    trace: TraceOption = False,
    trace_html: TraceHtmlOption = None,
    why: WhyOption = None,
) -> None:
    """Get one reply for each message. Put each message in quotes."""
    check_outputs(save, trace_html, inputs=[catalog, shop])
    clerk = open_clerk(catalog, shop)
    build_vectors(clerk)
    with tracing(trace, trace_html, why, err if as_json else out) as tracer:
        conversation = TerminalChat(clerk, tracer, catalog, save)
        for message in messages:
            if as_json:
                print(json.dumps(conversation.say(message).model_dump(mode="json")), flush=True)
            else:
                out.print(render_shopper(message))
                out.print(render_reply(conversation.say(message)))
        conversation.report_tokens()


@dataclass
class TerminalChat:
    """Traces each turn and saves after it, so that nothing is lost when the terminal closes."""

    clerk: Clerk
    tracer: Tracer
    catalog: Path | None = None
    saved_to: Path | None = None
    turns: list[RecordedTurn] = field(default_factory=list)
    latest: TurnRecord | None = None

    def say(self, message: str) -> Reply:
        records: list[TurnRecord] = []
        self.clerk.observers.append(records.append)
        try:
            reply = self.clerk.chat(message, self.turns[0].reply.session_id if self.turns else None)
        finally:
            self.clerk.observers.remove(records.append)
        [record] = records
        self.latest = record
        heard, calls = record.state["message"], model_calls_in(record.state)
        self.turns.append(RecordedTurn(message=heard, calls=calls, reply=reply))
        if self.saved_to:
            save_recording(self.saved_to, self.catalog, self.clerk.settings.shop, self.turns)
        self.tracer.add(record, self.clerk.catalog)
        return reply

    def explain(self, name: str) -> None:
        if self.latest and name:
            out.print(render_why(trace_of(self.latest, self.clerk.catalog), name))
        else:
            note(f"After a reply, type {WHY_COMMAND} and a product's name or id.")

    def report_tokens(self) -> None:
        usage = total_usage([turn.reply.usage for turn in self.turns])
        if usage.prompt_tokens or usage.completion_tokens:
            note(f"Gemini tokens: {usage.prompt_tokens:,} prompt, {usage.completion_tokens:,} completion.")


def _typed_messages() -> Iterator[str]:
    at_keyboard = sys.stdin.isatty()
    if at_keyboard:
        # Importing it gives input() line editing and history. Windows has those without it.
        with suppress(ImportError):
            import readline  # noqa: F401
    while True:
        try:
            message = input(f"\n{PROMPT}" if at_keyboard else "").strip()
        except (EOFError, KeyboardInterrupt):
            out.print()
            return
        if message.lower() in LEAVING_WORDS:
            return
        if message:
            if not at_keyboard:
                out.print(render_shopper(message))
            yield message


# As named in release 0.1.
Conversation = TerminalChat
