"""Words that make a wish soft: "ideally", "maybe", "would be nice"."""

from graph.reading.regex.reading import Cue, Reading

_GIVING_WAY = (
    r"ideally|preferably|if (?:possible|poss|you can|you have|youve got|i can|there is|available)|hopefully|optional"
    r"|a (?:bonus|plus)|not (?:essential|a must|required|necessary|a dealbreaker)|flexible"
)
_GIVING_WAY_CUE = Cue(_GIVING_WAY)
_HEDGE = Cue(
    rf"{_GIVING_WAY}|maybe|perhaps|possibly|probably|might|prefers?|leaning|i (?:think|guess|suppose|reckon)|(?:sort|kind) of|kinda"
    r"|(?:would|d|could|might|wd) (?:also )?(?:be (?:really |quite )?(?:nice|good|great|ideal|lovely|handy|cool|fine|ok|useful|perfect)|work|do)"
    r"|(?:is|are|its|thats) (?:also )?(?:fine|ok|okay|alright)|(?:dont|wouldnt) mind|open to|something like|or (?:something|similar|so|whatever)"
    r"|nice to have|mostly|mainly|ish|likes|loves|favou?rite|not sure"
)


def is_hedged(reading: Reading, words: range, *, limit: bool = False) -> bool:
    """A `limit` stays firm under a mere "maybe": the shopper who says "maybe under $30" expects it kept."""
    clause = reading.clause(words)
    text = reading.said(clause)
    # A hedge may stand as a clause of its own: "black, I think".
    for beside in (range(clause.start - 2, clause.start - 1), range(clause.stop + 1, clause.stop + 2)):
        neighbour = reading.clause(beside)
        if len(neighbour) <= 4 and len(reading.content(neighbour)) <= 1 and reading.at(beside.start) != ",":
            text += " , " + reading.said(neighbour)
    return (_GIVING_WAY_CUE if limit else _HEDGE).within(text)
