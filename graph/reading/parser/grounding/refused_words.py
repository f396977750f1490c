"""Which words of a refusal the listings of the kind can be judged by: the "pods" of "those little pods"."""

from graph.commands import Avoid, Command, Want
from graph.reading.parser.cues import SAYS_NOTHING, WORDS, pattern
from graph.reading.parser.grounding.sought_kinds import Kinds
from tools.language.lexicon import COLORS, FILLER
from tools.language.words import singular

_IDLE = SAYS_NOTHING | FILLER | WORDS["degree"] | {"up", "out"}
_HEDGE = pattern("ideally|preferably|if poss(?:ible)?")
_LONGEST = 3
_MOST_WORDS = 5


def as_the_kind_says(command: Command, kinds: Kinds) -> Command:
    if isinstance(command, Want) and command.slot == "feature" and command.value.endswith(" free"):
        thing = command.value.removesuffix(" free")
        is_a_refusal = thing not in WORDS["body"] and not kinds.some_have(command) and _divides(thing, kinds)
        return Avoid(slot="feature", value=thing, span=command.span) if is_a_refusal else command
    if isinstance(command, Avoid) and command.slot in ("feature", "use_case") and command.span:
        return command if command.free_from else _settled(command, kinds)
    return command


def refusal_in(places: list[int], kinds: Kinds) -> str | None:
    return _most_telling([kinds.message.value([index]) for index in places], kinds)


def labelled_word_in(places: list[int], kinds: Kinds) -> str | None:
    """In a story, only a word that the shop names some of the kind by can be what the shopper has had."""
    said = (kinds.message.value([index]) for index in places[-2 * _MOST_WORDS :])
    return _most_telling([word for word in said if kinds.some_are_labelled(word)], kinds)


def _settled(refusal: Avoid, kinds: Kinds) -> Avoid:
    message, value, said = kinds.message, refusal.value, refusal.value.split()
    if said[1:] and singular(said[-1]) in kinds.own_words and _divides(" ".join(said[:-1]), kinds):
        value = " ".join(said[:-1])  # Among basins, "countertop basins" are those that say "countertop".
    elif said[1:] and not _divides(value, kinds):
        is_one_term = len(said[0]) == 1 or not COLORS.keys().isdisjoint(said)  # A T-shirt is not any shirt.
        shorter = None if is_one_term else _most_telling(said, kinds)
        if not shorter and not len(message.catalog.fulltext.holding_together(value)):
            return refusal.model_copy(update={"firm": False})  # These are words of the story.
        value = shorter or value
    # "Fancy" is a matter of taste, unless the shop labels some of the kind so.
    is_checkable = value not in WORDS["opinion"] or kinds.some_are_labelled(value)
    is_firm = refusal.firm or (is_checkable and not any(message.find(_HEDGE)) and _divides(value, kinds))
    return refusal.model_copy(update={"value": value, "firm": bool(is_firm)})


def _most_telling(said: list[str], kinds: Kinds) -> str | None:
    said = said[-_MOST_WORDS:]
    # By itself, the "powered" of "battery powered" says nothing.
    idle = _IDLE | kinds.own_words | {word for word in said[1:] if word.endswith("ed")}
    for length in range(min(len(said), _LONGEST), 0, -1):
        runs = (" ".join(said[start : start + length]) for start in reversed(range(len(said) - length + 1)))
        if found := [run for run in runs if idle.isdisjoint((run, singular(run))) and _divides(run, kinds)]:
            return max(found, key=lambda run: (kinds.some_are_labelled(run), kinds.having(run).any()))
    return None


def _divides(thing: str, kinds: Kinds) -> bool:
    has = kinds.having(thing)
    return bool((has.any() or kinds.denying(thing).any()) and not has.all())
