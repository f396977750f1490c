"""Two colours that are both wanted. Left as they are, the values of one slot are alternatives."""

from graph.commands import Command, Want
from graph.reading.parser.cues import pattern
from graph.reading.parser.grounding.sought_kinds import Kinds
from tools import thresholds
from tools.language.lexicon import MATERIALS
from tools.language.words import singular

_HAVING = pattern("with|has|have")
_TO_MATCH = pattern("(?:go|goes|wear|match|pair)(?: it| them| well)? with|(?:i|we) have")


def with_both_colors(commands: list[Command], kinds: Kinds) -> list[Command]:
    """As in "a silver watch with a blue dial" and "a black and red bag". The second becomes a feature."""
    colors = [each for each in commands if isinstance(each, Want) and each.slot == "color"]
    is_the_same_search = kinds.names == tuple(kinds.message.dialogue.kinds)
    standing = (wish for wish in kinds.message.standing("color") if wish.firm and is_the_same_search)
    if len({each.value for each in colors} | {wish.value for wish in standing}) < 2:
        return commands
    features: dict[Command, Command] = {color: _as_a_feature(color, kinds) for color in colors}
    return [features.get(each, each) for each in commands]


def _as_a_feature(color: Want, kinds: Kinds) -> Want:
    if not color.span:
        return color
    message, words = kinds.message, kinds.message.words_at(color.span)
    alone = color.model_copy(update={"slot": "feature", "value": message.value(words)})
    if (part := _part_after(words, kinds)) is None:
        # One thing has both, while "black and red bags" may be some of each.
        is_second = message.at(words.start - 1) in ("and", "/") and message.at(words.start - 3) in ("a", "an")
        return alone if is_second else color
    if message.stance(range(words.start, part + 1)).mentioned >= thresholds.SURE_OF_STANCE:
        return color
    span = message.span(range(words.start, part + 1))
    whole = Want(slot="feature", value=f"{alone.value} {message.spelt(part)}", span=span)
    # Listings that give both colours seldom say which is the part's.
    is_said_alone = not kinds.some_have(whole) and kinds.some_have(alone)
    return whole.model_copy(update={"value": alone.value}) if is_said_alone else whole


def _part_after(color: range, kinds: Kinds) -> int | None:
    message = kinds.message
    noun = color.stop + (message.at(color.stop) in MATERIALS)
    before = message.clause_before(color.start)
    is_had = _HAVING.search(before) and not _TO_MATCH.search(before)
    is_named = message.is_content(noun) and singular(message.spelt(noun)) not in {*kinds.own_words, "color"}
    return noun if is_had and is_named and not message.is_content(noun + 1) else None
