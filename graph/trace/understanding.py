"""The words of a turn as sections: the message, how it was read, the dialogue and the reply."""

from collections import Counter
from collections.abc import Iterator, Sequence

from graph.commands import Command
from graph.reading.outcome import Ruling
from graph.trace.model import Section, table
from graph.trace.moment import Moment
from graph.usage import ModelCall

_DIALOGUE_NOTES = {"profile", "declined", "rejected", "like", "sort", "page_size"}


def message(moment: Moment) -> Iterator[Section]:
    yield Section(title="Message", text=moment.state["message"] + moment.state.get("label", ""))


def reading(moment: Moment) -> Iterator[Section]:
    yield from _commands("Commands read", moment.state["reading"].commands, moment)


def applied_commands(moment: Moment) -> Iterator[Section]:
    """Only if they differ from those read: a button adds commands, and a quoted listing drops some."""
    if moment.state["commands"] != moment.state["reading"].commands:
        shown = list(_commands("Commands applied", moment.state["commands"], moment))
        yield from shown or [Section(title="Commands applied", text="None")]


def rulings(ruled: Sequence[Ruling]) -> Iterator[Section]:
    rows = ((ruling.said, ruling.verdict, ruling.reason) for ruling in ruled)
    return table("What the model said", ("statement", "verdict", "reason"), rows)


def tally(ruled: Sequence[Ruling]) -> str:
    if not ruled:
        return ""
    counts = Counter(ruling.verdict for ruling in ruled)
    return f" Statements: {', '.join(f'{count} {verdict}' for verdict, count in counts.items())}."


def model_calls(calls: Sequence[ModelCall]) -> Iterator[Section]:
    """A retry sends the same prompt, so that is shown once."""
    for place, call in enumerate(calls):
        if not place or call.node != calls[place - 1].node:
            title = f"Prompt {call.node} for {call.model} (template {call.prompt_digest})"
            yield Section(title=title, text=call.prompt)
        spent = f"{call.prompt_tokens} + {call.completion_tokens} tokens, {call.seconds * 1000:.0f} ms"
        facts = ["cached" if call.cached else spent, *([f"failed: {call.failure}"] if call.failure else [])]
        yield Section(title=f"Raw answer ({', '.join(facts)})", text=call.answer or "None")


def dialogue(moment: Moment) -> Iterator[Section]:
    now = moment.state["dialogue"]
    wishes = (
        (
            wish.id,
            wish.slot,
            ("" if wish.wanted else "not ") + wish.value,
            "firm" if wish.firm else "soft",
            wish.turn,
        )
        for wish in now.wishes
    )
    yield from table("Standing wishes", ("id", "slot", "value", "strength", "turn"), wishes)
    notes = now.model_dump(mode="json", include=_DIALOGUE_NOTES, exclude_defaults=True)
    if notes:
        yield Section(
            title="Also remembered", text="\n".join(f"{name}: {value}" for name, value in notes.items())
        )


def answer(moment: Moment) -> Iterator[Section]:
    yield Section(title="Answer", text=moment.state["answer"].message)


def reply(moment: Moment) -> Iterator[Section]:
    said = moment.state["reply"]
    shown = (
        (place, product.id, ", ".join(product.why), ", ".join([*product.lacks, *product.not_stated]))
        for place, product in enumerate(said.products, 1)
    )
    yield from table("Shown", ("#", "id", "reasons", "lacks or does not state"), shown)


def wording(moment: Moment) -> Iterator[Section]:
    yield Section(title="Wording", text=moment.state["reply"].message)


def _commands(title: str, commands: Sequence[Command], moment: Moment) -> Iterator[Section]:
    def row(command: Command) -> tuple[str, str, str]:
        fields = command.model_dump(mode="json", exclude={"type", "span"}, exclude_defaults=True)
        words = moment.state["message"][slice(*command.span)] if command.span else ""
        return command.type, ", ".join(f"{name}: {value}" for name, value in fields.items()), words

    return table(title, ("command", "fields", "from the words"), map(row, commands))
