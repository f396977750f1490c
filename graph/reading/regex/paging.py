"""Turning the page, turning down what is on it, and how many to show."""

from graph.commands import Reject, ShowCount
from graph.reading.regex.cues import END, START, Cue, word_set
from graph.reading.regex.reading import Found, Reading

_THESE = "(?:these|those|them|the above|this lot|that lot)"
_DISLIKE = Cue(
    f"(?:none|neither|not one|not any) of (?:{_THESE}|that|the(?:se)? (?:options|results))",
    f"(?:not|no to|not (?:keen on|a fan of|into|feeling|loving)|hate) (?:any of )?{_THESE}",
    f"(?:dont|do not|didnt) (?:really )?(?:like|want|love|fancy) "
    f"(?:any of |either of )?(?:{_THESE}|any|it|that)",
    "(?:not|arent|isnt) (?:quite |really |exactly )?(?:it|right|for me|my (?:style|thing|taste|cup of tea)"
    "|what (?:i|im|id) (?:am |was )?(?:want(?:ed)?|meant?|need|after|looking for|had in mind))",
    f"{_THESE} (?:are (?:all )?(?:wrong|no good|ugly|awful)|(?:dont|wont) (?:work|do))|{START}not quite{END}",
    "not (?:quite )?there yet|miss(?:es|ed)? the mark|(?:anything|something) better",
    "nothing (?:here|there) (?:suits|works|appeals|i like|for me)",
    "nothing (?:here |there )?(?:grabs|catches|jumps)",
)
_MORE = Cue(
    "is (?:that|this) (?:all|it|everything)|(?:already )?seen (?:those|these|them)",
    "(?:show|see|give|load|(?<!i )got|(?<!i )have|get)(?: me| us)?(?: some| any| a few)? "
    "(?:more|others?|the rest|different)",
    "(?:any|some|a few) (?:more|others?)|(?:anything|something) (?:else|different)|what else|alternatives",
    "(?:more|other|different) (?:options|results|ones|choices|ideas|suggestions|products|items)",
    "next(?: page| ones?| lot| few| [1-9]0?)?|keep (?:going|looking|them coming)|try again|page [2-9]",
    f"{START}(?:more|others|another(?: one)?|go on|continue)",
)
_PADDING = word_set("show work works right appeal grab suit eye out page afraid results choices one")
_COUNT = Cue(
    "(?:(?:show|list|give|see|recommend|suggest)(?: me| us)?"
    "(?: (?:just|only|the|your|top|best|first|up to)){0,3}"
    rf"|{START}(?:the |your )?top) (?P<count>[1-9]\d?)"
)
_NOT_COUNTED = word_set(
    "inch inches pack packs piece pieces pairs year years month months pounds to - % k gb tb oz ounce ml "
    "cm mm ft foot feet star stars in lb lbs kg person way litre liter"
)


def read_count(reading: Reading) -> None:
    for found in reading.find(_COUNT):
        if reading.at(found.words.stop) not in _NOT_COUNTED:
            reading.add(ShowCount(count=int(found["count"])), found.words)


def read_paging(reading: Reading) -> None:
    if not reading.dialogue.exchanges:
        return
    shown = tuple(product.id for product in reading.dialogue.latest_list())
    for found in reading.find(_DISLIKE):
        if _is_the_whole_clause(reading, found):
            reading.add(Reject(product_ids=shown), reading.clause(found.words))
        elif found[0].startswith("none") and not reading.content(
            range(found.words.stop, found.words.stop + 1)
        ):
            reading.add(Reject(product_ids=shown), found.words)
    # Asking for more does not rule out what was shown: it may be the best of the next search.
    for found in reading.find(_MORE):
        if _is_the_whole_clause(reading, found, again=True):
            reading.add(Reject(), reading.clause(found.words))


def _is_the_whole_clause(reading: Reading, found: Found, *, again: bool = False) -> bool:
    """With `again`, the search may be named once more, as in "show me more boots"."""
    others = (index for index in reading.content(reading.clause(found.words)) if index not in found.words)
    return all(reading.at(index) in _PADDING or (again and reading.was_said(index)) for index in others)
