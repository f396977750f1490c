"""Words that make a wish soft: "ideally", "maybe", "would be nice"."""

from graph.reading.regex.cues import Cue
from graph.reading.regex.reading import Reading, only

_GIVING_WAY = (
    "ideally|preferably|hopefully|optional|flexible|a (?:bonus|plus)",
    "if (?:possible|poss|you can|you have|youve got|i can|there is|available)",
    "not (?:essential|a must|required|necessary|necessarily|a dealbreaker)",
)
_GIVES_WAY = Cue(*_GIVING_WAY)
_HEDGES = Cue(
    *_GIVING_WAY,
    "maybe|perhaps|possibly|probably|(?<!you )might|i (?:think|guess|suppose|reckon)",
    "not sure|(?:sort|kind) of|kinda",
    "(?:would|could) (?:also )?be (?:really |quite )?"
    "(?:nice|good|great|ideal|lovely|handy|cool|cute|fun|fine|ok|useful|perfect)",
    "(?:would|could) (?:also )?(?:work|do(?! with))|nice to have",
    "(?:is|are|its|thats) (?:also )?(?:fine|ok|okay|alright)|fine if|(?:dont|wouldnt) mind|open to",
    "something like|or (?:something|similar|so|whatever|not)|mostly|mainly|ish",
    "prefers?|leaning|likes|loves|favou?rite|usually buy",
)


def is_hedged(reading: Reading, words: range) -> bool:
    return _HEDGES.within(_surroundings(reading, words))


def gives_way(reading: Reading, words: range) -> bool:
    """For a budget or a size, which stay firm under a mere "maybe": "maybe under $30" is meant to be kept."""
    return _GIVES_WAY.within(_surroundings(reading, words))


def _surroundings(reading: Reading, words: range) -> str:
    """The clause, and any beside it that is short enough to be a hedge alone: "black, I think"."""
    clause = reading.clause(words)
    parts = [clause]
    for index in (clause.start - 2, clause.stop + 1):
        if reading.at(index) != ",":
            beside = reading.clause(only(index))
            if len(beside) <= 4 and len(reading.content(beside)) <= 1:
                parts.append(beside)
    return " , ".join(map(reading.said, parts))
