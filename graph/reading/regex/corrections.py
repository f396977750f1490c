"""Changes of mind: their cues, and the things that they name as taken back."""

from graph.commands import Aside, Retract, StartOver, Want
from graph.reading.regex.cues import END, START, WORD, Cue
from graph.reading.regex.noun_phrases import first_item, noun_phrase
from graph.reading.regex.reading import Reading
from graph.reading.regex.taking_back import (
    KEEPS_THE_PRODUCT,
    read_new_measure,
    read_new_part,
    read_story,
    take_back,
)
from graph.reading.regex.word_lists import POSSESSIVES

_START_OVER = Cue(
    "(?:start|starting|begin) (?:over|again|afresh|fresh|from scratch)|new search",
    "(?:forget|scrap|scratch|ignore|clear) (?:about )?(?:everything|all (?:of )?(?:that|this|those)|it all)",
    "something (?:(?:completely|totally|entirely) (?:different|else)|else entirely)",
    f"{START}(?:reset|restart){END}",
)
_FORGET = "(?:forget|forgetting|scratch|scrap|ditch|nix|ignore|disregard|never mind|nevermind)(?: about)?"
# These have everyday senses too, so they count only before words that were said earlier.
_DROP = (
    "skip|drop|lose|remove|cancel|leave|(?:swap|replace|change|switch)(?: out| from)?|(?:gone|went) off"
    "|enough(?: of)?|done with"
)

_DROP_IT = Cue(
    f"(?:{_FORGET}|skip|drop|cancel) (?:(?P<products>those|these|them)|(?P<that>that|this|it)"
    r"|what i (?:just )?said(?: before| earlier)?|my (?:earlier|last|previous) \w+)(?: for now)?"
)
_NAMES_THE_OLD = Cue(
    f"(?P<plainly>{_FORGET}|chang(?:ed?|ing) my mind (?:on|about))",
    "(?P<unneeded>(?:dont|do not|wont|no longer) (?:really |actually |even )?"
    "(?:need|require|care about|mind about)(?: it)?(?: to be| to have)?"
    "|(?:doesnt|dont|does not|do not) (?:have|need) to (?:be|have)|neednt be|no need for|no longer want"
    "|(?:dont|do not) bother with|not (?:fussed|bothered|worried) about|not necessarily"
    "|instead of|rather than|in place of)",
    _DROP,
)
_NO_LONGER = Cue(
    rf"(?:not|no|(?:dont|do not) want) (?P<old>(?:{WORD} ){{0,3}}?{WORD}) (?:after all|any ?more|any longer)",
)
_CAN_WAIT = Cue(rf"{START}(?:the )?(?P<old>(?:{WORD} ){{0,2}}?{WORD}) (?:can|will have to) wait(?: {WORD})*")
_CHANGE = Cue(
    "on (?:second|2nd) thoughts?|second thoughts?|(?:up)?on reflection|change of (?:plans?|heart|mind)",
    "(?<!if i )chang(?:ed?|ing) (?:my|his|her|our) mind|i take (?:that|it) back|i was wrong|turns out",
    "(?:come to|now (?:that )?i) think (?:of|about) it|thinking (?:about it|again|it over)(?: more)?",
    "(?:no (?:, )?)?(?<!cant )(?<!to )wait(?: (?:, )?no(?= (?:,|i|not|make|lets|the|a|go) ))?(?! for)",
    "(?:no )?(?:hang|hold) on(?= (?:,|i|ive|no|he|hes|she|shes|we|not|what|make|its) )",
    "(?:actually|hm+|oh|um+|sorry) (?:, )?no(?= (?:,|i|not|make|lets|go) )",
    "never mind|nevermind|instead(?! of)|after all|i meant?|my (?:mistake|bad)|oops|whoops|correction",
    "(?:id|hed|shed|would) (?:much )?(?:rather|sooner)(?! (?:not|,|stay|keep|spend|pay) )"
    "(?: have| get| wear| buy)?",
    "(?:amend|revise|rephrase|correct|strike|change|rethink|scrub|bin|ditch) that(?: idea)?(?= ,)",
    "(?:hold up|hang about|on balance|got (?:that|it) wrong)(?= (?:,|i) )|thinking it through",
    "reconsider(?:ed|ing)?|(?:a|to) rethink|plan b|(?:new|different|better) (?:plan|idea)",
    "(?:having|after) (?:thought|looked|checked|slept)(?: about it| on it| it over)?|(?:ive|i) decided",
    "who am i kidding|silly me|i beg your pardon|i misspoke|i stand corrected|change of (?:theme|tack)",
    "(?:im|am) reali[sz]ing|(?:ive )?just been told|having (?:spoken|talked)|moving on(?= ,)",
    "(?:just|ive) (?:realised|realized|remembered)",
    f"{START}(?:you know|tell you) what(?! i )|in fact(?= ,)|no sorry",
)
# These tell of a change too, but are part of a sentence that goes on to the new wish.
_HESITATION = Cue(
    f"{START}(?:(?:oh|ok|okay|hm+|um+|well|no|nah|so|but|ah|yeah|im|i|id) )?(?:actually|sorry)|actually{END}",
    "what i (?:really (?:need|want)|(?:need|want) now)|makes? more sense|be more suitable",
    f"suit {WORD} better|vetoed|talked me out",
    rf"{START}(?:an?|some) (?:{WORD} ){{1,3}}then{END}|show me (?:those|them|that){END}",
)
# These may be a change of mind or a mere answer. They take nothing back, but let earlier results return.
_DOUBT = Cue(
    f"(?<=^, )(?:no|nah|nope|ugh|eh|oh|hm+|well|oh no|ok so){END}|(?<=^, )(?:ugh|nah|eh)",
    "make that|i forgot|wrong|(?:he|she) (?:has already|already has)|no need of",
    "(?:would|will) be better|better (?:give|get|go|make)",
)
# These also serve to add a wish, as in "make it black" when no colour was named.
_PREFERRING = Cue(rf"{START}(?:hm+|eh|nah|no{END})|prefer|(?:is|are|be) better|better")
_ALSO = Cue(
    f"also|as well|too{END}|in addition|{START}(?:or|and|plus)",
    "(?:one more|another) thing|forgot|should have said",
)
_ANOTHER_VALUE = Cue(rf"(?:other|different|another) (?P<slot>color|size|brand|material|style)s?{END}")
_ONE_AT_A_TIME = ("color", "size", "brand")


def read_corrections(reading: Reading) -> None:
    if not reading.dialogue.exchanges:
        return
    for found in reading.find(_START_OVER):
        reading.add(StartOver(), found.words)
    _read_what_is_dropped(reading)
    _read_drop_it(reading)
    _read_old_names(reading)
    for found in reading.find(_CHANGE):
        reading.add(Retract(), found.words)
    if reading.first(_HESITATION) and reading.content() and not reading.first(_ALSO):
        reading.add(Retract())
    reading.changed_mind = reading.has("retract", "start_over")
    reading.replacing = reading.first(_PREFERRING) is not None
    for found in reading.find(KEEPS_THE_PRODUCT):
        reading.replacing = True
        reading.mute(found.words)
    read_story(reading)
    read_new_measure(reading)
    read_new_part(reading)


def read_doubt(reading: Reading) -> None:
    said = reading.said(reading.everything)
    is_unmarked = reading.earlier_roots and not reading.has("retract", "start_over")
    if is_unmarked and len(reading.content()) > 1 and _DOUBT.within(said) and not _ALSO.within(said):
        reading.add(Retract())


def read_replacements(reading: Reading) -> None:
    """A new colour or size takes the old one's place, unless it is offered beside it."""
    if not reading.dialogue.wishes or _ALSO.within(reading.said(reading.everything)):
        return
    # In "red or green", red is wanted again and green joins it.
    standing = {(wish.slot, wish.value) for wish in reading.dialogue.wishes if wish.wanted}
    repeated = [c for c in reading.commands if isinstance(c, Want) and (c.slot, c.value) in standing]
    kept = set()
    for want in repeated:
        if want.slot not in kept and _is_recalled(reading, want):
            reading.commands[reading.commands.index(want)] = Aside(span=want.span)
        else:
            kept.add(want.slot)
    for place, command in enumerate(reading.commands):
        if isinstance(command, Want) and command.slot not in kept and _replaces(reading, command):
            reading.commands[place] = command.model_copy(update={"replaces": True})


def _is_recalled(reading: Reading, old: Want) -> bool:
    """In "I said red but I want blue", red is named only to be given up."""
    later = [want.span[0] for want in reading.wants(old.slot) if want.span and want.value != old.value]
    if old.slot not in _ONE_AT_A_TIME or not old.span or not later:
        return False
    between = reading.message[old.span[1] : min(later)].lower()
    return " but i" in between or (reading.changed_mind and "." in between)


def _replaces(reading: Reading, want: Want) -> bool:
    rivals = reading.standing(want.slot)
    if not rivals or want.slot in ("category", "feature"):
        return False
    cued = reading.changed_mind or reading.replacing
    alone = len(reading.content()) <= want.value.count(" ") + 2
    if want.slot in ("style", "use_case"):
        return cued and alone
    exclusive = want.slot in _ONE_AT_A_TIME or (want.slot == "material" and alone)
    return cued or (exclusive and want.firm and any(wish.firm for wish in rivals))


def _read_what_is_dropped(reading: Reading) -> None:
    for cue in (_NO_LONGER, _CAN_WAIT):
        for found in reading.find(cue):
            take_back(reading, found.group("old"), found.words)
    for found in reading.find(_ANOTHER_VALUE):
        for slot in {
            wish.slot for wish in reading.dialogue.wishes if wish.slot == found["slot"] and wish.wanted
        }:
            reading.add(Retract(slot=slot), found.words)


def _read_drop_it(reading: Reading) -> None:
    """With "forget those" the search is given up. "Scratch that", alone, undoes the message before it."""
    for found in reading.find(_DROP_IT):
        if not reading.was_said(found.words.stop):
            reading.add(Retract(), found.words)
            reading.dropped_category |= bool(found["products"]) and not reading.first(KEEPS_THE_PRODUCT)
            if found["that"] and not reading.content():
                _undo_last_message(reading)


def _read_old_names(reading: Reading) -> None:
    for found in reading.find(_NAMES_THE_OLD):
        start = found.words.stop + (reading.at(found.words.stop) in POSSESSIVES)
        old = first_item(reading, noun_phrase(reading, start))
        whole = range(found.words.start, old.stop)
        if old and not take_back(reading, old, whole):
            if found["plainly"]:
                reading.add(Retract(), whole)
            elif found["unneeded"]:
                reading.mute(whole)


def _undo_last_message(reading: Reading) -> None:
    for wish in reading.dialogue.wishes:
        if wish.turn == reading.dialogue.turn and wish.slot != "category":
            reading.add(Retract(wish_id=wish.id))
