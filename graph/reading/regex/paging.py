"""Turning the page, turning down what is on it, and how many to show."""

from graph.commands import Reject, ShowCount
from graph.reading.regex.reading import END, START, Cue, Reading, word_set

_THESE = "(?:these|those|them|the above|this lot|that lot)"
_DISLIKE = Cue(
    rf"(?:none|neither|not one|not any) of (?:{_THESE}|that|the(?:se)? (?:options|results))|(?:not|no to) {_THESE}"
    rf"|(?:dont|do not|didnt) (?:really )?(?:like|want|love|fancy) (?:any of |either of )?(?:{_THESE}|any|it|that|this)"
    rf"|(?:not (?:keen on|a fan of|into|feeling|loving)|hate) (?:any of )?{_THESE}"
    rf"|(?:not|arent|isnt) (?:quite |really |exactly )?(?:it|right|for me|my (?:style|thing|taste|cup of tea)"
    r"|what (?:i|im|id) (?:am |was )?(?:want(?:ed)?|meant?|need|after|looking for|had in mind))"
    rf"|{_THESE} (?:are (?:all )?(?:wrong|no good|ugly|awful)|(?:dont|wont) (?:work|do))|{START}not quite{END}"
    r"|nothing (?:here|there) (?:grabs|suits|works|appeals|i like|for me)|nothing (?:grabs|catches|jumps)"
)
_MORE = Cue(
    r"(?:show|see|give|load|got|have|get)(?: me| us)?(?: some| any| a few)? (?:more|others|the rest|other|different)"
    r"|(?:any|some|a few) (?:more|others?)|anything (?:else|different)|something (?:else|different)|what else"
    r"|(?:more|other|different) (?:options|results|ones|choices|ideas|suggestions|products|items)|alternatives"
    rf"|next(?: page| ones?| lot| few)?|keep (?:going|looking|them coming)|try again|{START}(?:more|others|another(?: one)?|go on|continue)"
)
_PADDING = word_set("show work works right appeal grab suit eye out page afraid results choices one")
_COUNT = Cue(
    r"(?:(?:show|list|give|display|see|recommend|suggest)(?: me| us)?(?: (?:just|only|the|your|top|best|first|up to)){0,3}"
    rf"|{START}(?:the |your )?top) (?P<count>[1-9]\d?)"
)
_NOT_COUNTED = word_set(
    "inch inches pack packs piece pieces pairs year years month months dollars bucks quid pounds euros to - % "
    "gb tb oz ounce ml cm mm ft foot feet star stars in lb lbs kg person way litre liter"
)


def read_paging(reading: Reading) -> None:
    for found in reading.find(_COUNT):
        following = reading.at(found.words.stop)
        if following not in _NOT_COUNTED:
            reading.add(ShowCount(count=int(found["count"])), found.words)
    if not reading.dialogue.exchanges:
        return
    shown = tuple(product.id for product in reading.dialogue.latest_list())
    # Asking for more does not rule out what was shown: it may be the cheapest when the shopper sorts.
    for cue, reject in ((_DISLIKE, Reject(product_ids=shown)), (_MORE, Reject())):
        for found in reading.find(cue):
            clause = reading.clause(found.words)
            others = [index for index in reading.content(clause) if index not in found.words]
            if all(reading.at(index) in _PADDING or _is_same_search(reading, index, cue) for index in others):
                reading.add(reject, clause)
            elif found[0].startswith(("none", "neither")):
                reading.add(reject, found.words)


def _is_same_search(reading: Reading, index: int, cue: Cue) -> bool:
    """The "boots" of "show me more boots"."""
    return cue is _MORE and reading.was_said(index)
