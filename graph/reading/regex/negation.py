"""What the shopper does not want."""

from graph.commands import Avoid, Retract
from graph.mentions import root
from graph.reading.regex.brands import brand_at
from graph.reading.regex.cues import END, WORD, Cue, word_set
from graph.reading.regex.hedges import is_hedged
from graph.reading.regex.noun_phrases import first_item, noun_phrase
from graph.reading.regex.reading import REACH, Reading, only
from graph.reading.regex.terms import COLOR_TERMS, FEATURE_TERMS, MATERIAL_TERMS, STYLE_TERMS, Term, Terms
from graph.reading.regex.word_lists import ASPECTS, FEATURES, OPINIONS, PARTS, VAGUE_NOUNS, is_adjective
from tools.language.lexicon import DEPARTMENT_WORDS, MATERIALS
from tools.wishes import Slot

_EXCLUDING = (
    rf"(?:anything|everything|any {WORD}|all) (?:but|bar)|except(?: for)?|other than|apart from|excluding",
    "exclude|avoid(?:ing)?|minus|without|free (?:of|from)|(?:stay|steer|keep) (?:away|clear) (?:from|of)",
    "(?<!can )(?<!to )skip|allergic to|hates?|dislikes?|(?:cant|can not) (?:stand|wear|do|have|bear)",
    "(?:not|no|never been) (?:a (?:big |huge )?fan of|keen on|into|interested in|big on)|(?:sick|tired) of",
    "(?:dont|do not|doesnt|does not|wont|never) (?:really |ever )?(?:want|like|wear|do|fancy)"
    "(?: (?:it|them|one|ones|anything|something))?(?: to (?:be|have))?",
    "(?:dont|do not) (?:show|give)(?: me)?(?: anything)?|rather not(?: have)?|(?:that|which) (?:isnt|arent)",
    "(?:doesnt|dont|does not|do not|shouldnt|should not|mustnt|must not|cant) (?:have|be|contain|come in)",
    "(?:with )?(?<!in )no(?: more)?|(?<!why )not(?: (?:one|ones|anything|something))?",
    "nothing|neither|nor|non|none of (?:that|those|the)",
)
_CUE = Cue(
    f"(?:{'|'.join(_EXCLUDING)})(?: (?:in|with|from|by|made (?:of|from|with|by)|thats|that (?:is|has)))?"
)
_RULED_OUT = Cue(
    rf"(?P<value>{WORD}) (?:(?:is|are) (?:out|a no(?: no| go)?|a dealbreaker)|wont (?:do|work)"
    rf"|(?:is not|isnt|are not|arent) (?:my (?:thing|style|color)|for me|an option)|doesnt suit {WORD}"
    rf"|makes (?:me|him|her) (?:itch|itchy|sweat|sneeze)|gives (?:me|him|her) a rash){END}"
)
_MORE_ITEMS = Cue(rf", (?!just|only|maybe)(?:{WORD} , ){{0,2}}{WORD} (?:, )?(?:or|nor) {WORD}")
_LAST_ITEM = Cue(rf"and {WORD}(?: please)?{END}")
_NO_EXCLUSION = word_set(
    "good way idea problem problems worries rush hurry doubt need use luck clue matter longer less sure only "
    "just even yet quite exactly necessarily always much many really more one point thanks sorry fuss frills "
    "nonsense hassle necessary needed"
)
# Listings mostly name these to say that none is needed, so a mention does not rule a product out.
_OFTEN_DENIED = word_set("battery batteries driver drivers tools label labels tag tags wires nickel")
_ONLY_IN_PLACES = word_set("over across at round around down under")
_DEGREE = word_set("too very so overly super as terribly")
_TELLS_A_STORY = Cue(
    "(?<!that )(?<!it )(?<!which )(?<!should )(?<!must )"
    "(?:im|am|i|ive|hes|shes|were|have|has|had|got|theres)$"
)
_PUTS_UP_WITH = Cue(rf"(?:fine|ok|okay|alright|mind|care|matter) if(?: {WORD}){{0,4}}$")
_SAYS_NOTHING = OPINIONS | ASPECTS | VAGUE_NOUNS
_KNOWN: dict[Slot, Terms] = {
    "color": COLOR_TERMS,
    "material": MATERIAL_TERMS,
    "style": STYLE_TERMS,
    "feature": FEATURE_TERMS,
    "gender": Terms(DEPARTMENT_WORDS),
}


def read_negation(reading: Reading) -> None:
    for found in reading.find(_CUE):
        if _PUTS_UP_WITH.within(reading.before(found.words.start, 7)):
            reading.mute(range(found.words.start, noun_phrase(reading, found.words.stop).stop))
        elif reading.is_free(found.words) and _excludes(reading, found.words):
            _read_list(reading, found.words)
    for found in reading.find(_RULED_OUT):
        known = _known_at(reading, found.group("value").start)
        if known and known[1].words == found.group("value"):
            reading.add(Avoid(slot=known[0], value=known[1].name), found.words)


def _excludes(reading: Reading, cue: range) -> bool:
    word = reading.text(cue)
    if reading.at(cue.stop) in _NO_EXCLUSION or FEATURE_TERMS.at(reading, cue.start):
        return False
    if word == "non":
        return _known_at(reading, cue.stop) is not None
    if word in ("no", "not", "nothing"):
        return not reading.words[cue.stop].joined and not _TELLS_A_STORY.within(reading.before(cue.start, 2))
    return True


def _read_list(reading: Reading, cue: range) -> None:
    """Reads "no wedge or heel" and "not red, pink or orange"."""
    lead, start = cue.start, cue.stop
    if reading.at(start) == "for" and (reading.at(start + 1) in DEPARTMENT_WORDS or reading.changed_mind):
        start += 1
    by_degree = reading.at(start) in _DEGREE or (reading.text(cue), reading.at(start)) == ("not", "that")
    firm = not is_hedged(reading, cue)
    while item := first_item(reading, noun_phrase(reading, start + (reading.at(start) in _DEGREE))):
        stop = _read_degree(reading, item, lead) if by_degree else _read_item(reading, item, lead, firm)
        if stop - cue.start > REACH or not _list_goes_on(reading, stop):
            break
        lead, start = stop, stop + 1


def _list_goes_on(reading: Reading, index: int) -> bool:
    following = reading.said(range(index, index + 9))
    if reading.at(index) == "and":
        return bool(_LAST_ITEM.opens(following)) and not is_adjective(reading.at(index + 1))
    return reading.at(index) in ("or", "nor", "/") or bool(_MORE_ITEMS.opens(following))


def _read_degree(reading: Reading, item: range, lead: int) -> int:
    """Thick things are not excluded by "not too thick", but neither are they searched for."""
    has_product = len(item) > 1 and reading.is_kind(item[-1])
    whole = range(lead, item.stop - has_product)
    if reading.changed_mind and reading.was_said(item.start):
        reading.add(Retract(value=reading.value(only(item.start))), whole)
    else:
        reading.mute(whole)
    return whole.stop


def _read_item(reading: Reading, item: range, lead: int, firm: bool) -> int:
    """Adds the exclusion, if there is one, and returns where its words end."""
    slot, (words, value) = _smallest_value(reading, item, lead)
    # In "non-leather boots" and "no red dresses", the product itself is still wanted.
    whole = range(lead, words.stop if reading.is_kind(item[-1]) and words != item else item.stop)
    names_the_product = len(words) == 1 and root(value) in reading.earlier_heads
    if names_the_product and not is_adjective(value):
        reading.dropped_category = reading.changed_mind = True
    if names_the_product or (slot == "feature" and _SAYS_NOTHING.issuperset(value.split())):
        reading.mute(whole)
    else:
        # After a bare "not" comes a quality ("not scary") more often than a thing.
        is_a_quality = reading.at(words.start - 1) == "not" and value not in FEATURES and value[-2:] != "ed"
        is_doubtful = is_a_quality or value in _OFTEN_DENIED or reading.at(whole.stop) in _ONLY_IN_PLACES
        firm = firm and (slot != "feature" or (_is_named_by_listings(reading, value) and not is_doubtful))
        reading.add(Avoid(slot=slot, value=DEPARTMENT_WORDS.get(value, value), firm=firm), whole)
    return whole.stop


def _is_named_by_listings(reading: Reading, value: str) -> bool:
    """A hood is a thing that a listing would name. "Tight", "ironing" and "bright colors" are not."""
    if value in FEATURES or value in PARTS or value.removesuffix("s") in PARTS:
        return True
    is_noun = value.isalpha() and not is_adjective(value) and not value.endswith("ing")
    return (is_noun or (value.isalpha() and value.endswith("ed"))) and reading.vocabulary.title_count(
        value
    ) > 0


def _smallest_value(reading: Reading, item: range, lead: int) -> tuple[Slot, Term]:
    core = item
    while len(core) > 1 and _is_general(reading, core[-1], lead):
        core = core[:-1]
    known = _known_at(reading, core.start)
    if known and (known[1].words.stop >= core.stop or reading.at(lead) == "non"):
        return known
    return "feature", Term(core, reading.value(core[-3:]))


def _known_at(reading: Reading, start: int) -> tuple[Slot, Term] | None:
    for slot, terms in _KNOWN.items():
        if term := terms.at(reading, start):
            return slot, term
    return ("brand", brand) if (brand := brand_at(reading, start)) else None


def _is_general(reading: Reading, index: int, lead: int) -> bool:
    """The "colors" of "no bright colors", or the "dresses" of "no red dresses" when a dress is wanted."""
    word = reading.spelt(index)
    if word in ASPECTS or word in VAGUE_NOUNS or root(word) in reading.earlier_heads:
        return True
    if reading.earlier_heads or word in PARTS or word in MATERIALS or not reading.is_kind(index):
        return False
    kinds = [root(reading.spelt(i)) for i in range(lead - REACH, lead) if reading.is_kind(i)]
    return not kinds or root(word) in kinds
