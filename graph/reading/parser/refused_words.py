"""Which words of a refusal the listings of the kind can be judged by: the "pods" of "those little pods"."""

from graph.commands import Avoid, Command, Want
from graph.reading.parser.cues import SAYS_NOTHING, WORDS
from graph.reading.parser.message import Message
from graph.reading.parser.sought_kinds import Kinds
from tools.language.lexicon import COLORS, FILLER
from tools.language.words import singular

_LABELS = "{title categories options details}"
_IDLE = SAYS_NOTHING | FILLER | WORDS["degree"] | {"up", "out"}
_LONGEST = 3
_MOST_WORDS = 5


def as_the_kind_says(message: Message, command: Command, kinds: Kinds) -> Command:
    if isinstance(command, Want) and command.slot == "feature" and command.value.endswith(" free"):
        thing = command.value.removesuffix(" free")
        is_a_refusal = thing not in WORDS["body"] and not kinds.some_have(command) and _divides(thing, kinds)
        return Avoid(slot="feature", value=thing, span=command.span) if is_a_refusal else command
    if (
        not isinstance(command, Avoid)
        or command.slot not in ("feature", "use_case")
        or command.free_from
        or not command.span
    ):
        return command
    said, value = command.value.split() or [""], command.value
    is_of_another = message.vocabulary.is_kind(said[-1]) and not _divides(said[-1], kinds)  # "Wet socks".
    if said[1:] and not is_of_another and not _divides(value, kinds) and COLORS.keys().isdisjoint(said):
        value = _most_telling(said, kinds) or value
    if (
        " " in value
        and not len(message.catalog.fulltext.holding_together(value))
        and not _divides(value, kinds)
    ):
        return command.model_copy(update={"firm": False})  # These are words of the story.
    is_hedged = not {"ideally", "preferably", "possible"}.isdisjoint(message.text(message.everything).split())
    # "Fancy" is a matter of taste, unless the shop labels some of the kind so.
    is_labelled = kinds.saying(value, _LABELS).any() or value not in WORDS["opinion"]
    is_firm = command.firm or bool(not is_hedged and is_labelled and _divides(value, kinds))
    return command.model_copy(update={"value": value, "firm": is_firm})


def refusal_in(message: Message, places: list[int], kinds: Kinds) -> str | None:
    return _most_telling([message.value([index]) for index in places], kinds)


def labelled_word_in(message: Message, places: list[int], kinds: Kinds) -> str | None:
    """In a story, only a word that the shop names some of the kind by can be what the shopper has had."""
    labelled = [word for index in places if kinds.saying(word := message.value([index]), _LABELS).any()]
    return _most_telling(labelled, kinds)


def _most_telling(said: list[str], kinds: Kinds) -> str | None:
    own = {singular(word) for name in kinds.names for word in name.split()}
    said = said[-_MOST_WORDS:]
    # By itself, the "powered" of "battery powered" says nothing.
    idle = _IDLE | own | {word for word in said[1:] if word.endswith("ed")}
    for length in range(min(len(said), _LONGEST), 0, -1):
        runs = (" ".join(said[start : start + length]) for start in reversed(range(len(said) - length + 1)))
        found = [run for run in runs if idle.isdisjoint((run, singular(run))) and _divides(run, kinds)]
        if found:
            return max(found, key=lambda run: (kinds.saying(run, _LABELS).any(), kinds.having(run).any()))
    return None


def _divides(thing: str, kinds: Kinds) -> bool:
    has = kinds.having(thing)
    return bool((has.any() or kinds.denying(thing).any()) and not has.all())
