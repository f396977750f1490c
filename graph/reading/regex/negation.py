"""What the shopper does not want, and the negative words that exclude nothing."""

from graph.commands import Avoid, Retract
from graph.mentions import root
from graph.reading.regex.brands import brand_at
from graph.reading.regex.hedges import is_hedged
from graph.reading.regex.noun_phrases import noun_phrase
from graph.reading.regex.reading import END, WORD, Cue, Reading, word_set
from graph.reading.regex.terms import term_at
from graph.reading.regex.word_lists import ASPECTS, FEATURES, OPINIONS, VAGUE_NOUNS, is_adjective
from tools.language.lexicon import COLORS, DEPARTMENT_WORDS, MATERIALS, STYLES, USE_CASES
from tools.wishes import Slot

_OF = r"(?: (?:in|with|from|by|made (?:of|from|with|by)|that(?:s| is| has)|of))?"
_CUE = Cue(
    rf"(?:(?:anything|everything|any {WORD}|all) (?:but|bar)|except(?: for)?|other than|apart from|excluding|exclude|avoid(?:ing)?|minus"
    r"|without(?: any)?|free (?:of|from)|(?:stay|steer|keep) (?:away|clear) (?:from|of)|allergic to|skip|hates?|dislikes?|(?:cant|can not) (?:stand|wear|do|have|bear)"
    r"|(?:not|no|never been) (?:a (?:big |huge )?fan of|keen on|into|interested in|big on)|(?:sick|tired) of|(?:id |would )?rather not(?: have)?"
    r"|(?:dont|do not|doesnt|does not|wont|never) (?:really |ever )?(?:want|like|wear|do|fancy|show me|show|give me)(?: (?:it|them|one|ones|anything|something))?(?: to (?:be|have))?"
    r"|(?:doesnt|dont|does not|do not|shouldnt|should not|mustnt|must not|cant) (?:have|be|contain|come (?:in|with))"
    r"|(?:that|which|it|they) (?:isnt|arent)|(?:with )?no(?: more)?|not(?: (?:one|ones|anything|something))?|nothing|none|neither|nor|non)"
    rf"{_OF}"
)
# A failing that listings promise their product is free of. The words stay searchable.
_PROMISE = Cue(
    r"(?:no|non|anti|never) (?:show|slip|skid|iron|stick|tie|pull|drill|sew|fade|roll|chafe|pill|fog|glare|scratch|spill|leak|toxic|tarnish|sweat"
    rf"|wrinkle|ride|rub|bounce|touch|piercing|pierced|smudge|drip|rinse|mess|gmo|dairy|alcoholic|woven)|{WORD} free"
    r"|without (?:\w+ing|being|a fuss)"
)
_VERB_DENIED = Cue(
    r"dont|doesnt|wont|didnt|cant|isnt|arent|shouldnt|wouldnt|never|(?:do|does|will|should|must|can) not"
)
_NO_EXCLUSION = word_set(
    "good way idea problem problems worries rush hurry doubt need use luck clue matter longer less sure only just "
    "even yet quite exactly necessarily always much many really more one point thanks sorry fuss frills nonsense hassle"
)
_DEGREE = word_set("too very that so overly super as terribly")
_ABOUT_THE_SHOPPER = word_set("im am i ive hes shes were youre have has had got theres")
_LINKS = word_set("or nor and /")
_KNOWN: tuple[tuple[Slot, frozenset[str]], ...] = (
    ("color", frozenset(COLORS)),
    ("material", frozenset(MATERIALS)),
    ("style", STYLES),
    ("feature", FEATURES),
)


def read_negation(reading: Reading) -> None:
    for found in reading.find(_PROMISE):
        if found[0] not in FEATURES:
            reading.named.update(dict.fromkeys(found.words, "feature"))
    for found in reading.find(_CUE):
        if reading.is_free(found.words) and _is_a_cue(reading, found.words):
            _read_list(reading, found.words)
    for found in reading.find(_VERB_DENIED):
        # "Won't turn my finger green" wishes for no colour.
        scope = range(found.words.stop, reading.clause(found.words).stop)
        for index in scope:
            if reading.at(index) in ("and", "i", "in", "for", "with"):
                break
            reading.named.setdefault(index, "feature")


def _is_a_cue(reading: Reading, cue: range) -> bool:
    word, following = reading.at(cue.start), reading.at(cue.stop)
    if following in _NO_EXCLUSION or term_at(reading, cue.start, FEATURES):
        return False
    if word == "non":
        return following in COLORS or following in MATERIALS or following in STYLES
    if word == "skip":
        return reading.at(cue.start - 1) not in ("can", "to", "could")
    if word in ("no", "not", "nothing") and len(cue) == 1:
        if word == "no" and reading.words[cue.stop].joined:
            return False
        return reading.at(cue.start - 1) not in _ABOUT_THE_SHOPPER or reading.at(cue.start - 2) in (
            "that",
            "it",
            "which",
            "should",
            "must",
        )
    return True


def _read_list(reading: Reading, cue: range) -> None:
    """ "No wedge or heel", "not red, pink or orange"."""
    start = cue.stop
    if reading.at(start) == "for" and (
        reading.at(start + 1) in DEPARTMENT_WORDS
        or reading.at(start + 1) in USE_CASES
        or reading.changed_mind
    ):
        start += 1
    degree = reading.at(start) in _DEGREE
    firm = not is_hedged(reading, cue)
    lead = cue.start
    while item := noun_phrase(reading, start + (reading.at(start) in _DEGREE)):
        item = _first_item(reading, item)
        stop = _read_item(reading, item, lead, firm=firm, degree=degree)
        if reading.at(stop) not in _LINKS and not _list_goes_on(reading, stop):
            break
        if reading.at(stop) == "and" and not _is_one_word(reading, stop + 1):
            break
        lead, start = stop, stop + 1


def _first_item(reading: Reading, words: range) -> range:
    stop = next(
        (index for index in words if reading.at(index) in _LINKS or reading.at(index) == ","), words.stop
    )
    return range(words.start, max(stop, words.start + 1))


def _list_goes_on(reading: Reading, index: int) -> bool:
    return (
        reading.said(range(index, index + 1)) == ","
        and _MORE_ITEMS.compiled.match(reading.after(index + 1, 8)) is not None
    )


_MORE_ITEMS = Cue(rf"(?!just|only|maybe)(?:{WORD} , ){{0,2}}{WORD} (?:, )?(?:or|nor) {WORD}")
_ONE_WORD = Cue(rf"{WORD}(?: please)?{END}")


def _is_one_word(reading: Reading, index: int) -> bool:
    return _ONE_WORD.compiled.match(reading.after(index)) is not None and not is_adjective(reading.at(index))


def _read_item(reading: Reading, item: range, lead: int, *, firm: bool, degree: bool) -> int:
    """Adds the exclusion, if there is one, and returns where its words end."""
    core = item
    while len(core) > 1 and (
        reading.at(core[-1]) in ASPECTS
        or reading.at(core[-1]) in VAGUE_NOUNS
        or _is_the_product(reading, core[-1], lead)
    ):
        core = core[:-1]
    slot, value, words = _smallest_value(reading, core)
    # In "non-leather boots", the boots are wanted.
    stop = (
        words.stop
        if reading.at(lead) == "non" or (words == core and reading.is_kind(item[-1]) and core != item)
        else item.stop
    )
    whole = range(lead, stop)
    if slot == "feature" and (
        degree or all(reading.at(index) in OPINIONS | ASPECTS | VAGUE_NOUNS for index in core)
    ):
        if degree and reading.changed_mind and reading.was_said(core.start):
            reading.add(Retract(value=value), whole)
        else:
            reading.mute(whole)
    elif degree or (slot == "feature" and value.endswith("ing") and reading.at(lead) == "not"):
        reading.mute(whole)
    elif len(core) == 1 and root(value) in reading.earlier_heads and not is_adjective(value):
        reading.dropped_category = reading.changed_mind = True
        reading.mute(whole)
    else:
        named = slot != "feature" or value in FEATURES or (len(words) == 1 and not is_adjective(value))
        plain = words == core or reading.at(lead) == "non"
        reading.add(Avoid(slot=slot, value=value, firm=firm and named and plain), whole)
    return stop


def _is_the_product(reading: Reading, index: int, lead: int) -> bool:
    """The "dresses" of "no red dresses", when dresses are what is wanted."""
    return root(reading.at(index)) in reading.earlier_heads or root(reading.at(index)) in {
        root(reading.at(i)) for i in range(max(lead - 12, 0), lead) if reading.is_kind(i)
    }


def _smallest_value(reading: Reading, item: range) -> tuple[Slot, str, range]:
    for slot, known in _KNOWN:
        if (term := term_at(reading, item.start, known)) and (
            term.words.stop >= item.stop or reading.at(item.start - 1) == "non"
        ):
            return slot, term.name, term.words
    if (brand := brand_at(reading, item.start)) and brand.words.stop >= item.stop:
        return "brand", brand.name, brand.words
    return "feature", reading.value(item[-3:]), item[-3:]
