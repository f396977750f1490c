"""Taking back words that were said earlier, and muting the story told round them."""

from itertools import groupby, pairwise

from graph.commands import Retract
from graph.mentions import root, roots
from graph.reading.regex.cues import NUMBER, Cue
from graph.reading.regex.normal_form import normal_form
from graph.reading.regex.reading import Reading
from graph.reading.regex.word_lists import PARTS, is_adjective
from tools.language.lexicon import COLORS, MATERIALS, STYLES

KEEPS_THE_PRODUCT = Cue(
    "make (?:it|that|them|those)(?! (?:through|to|last|easy|easier))",
    "(?:change|switch|swap)(?: it| that| them)? (?:to|for)",
    "(?<!to )go (?:for|with)(?! (?:my|his|her|everything|anything|every|a (?:run|walk)))",
)
_PLAIN_FAULT = (
    r"too [^ ,]+|(?:doesnt|dont) matter|(?:not|isnt|arent) (?:important|needed|necessary|essential|a must)"
)
_FINDS_PLAIN_FAULT = Cue(_PLAIN_FAULT)
_FINDS_FAULT = Cue(
    _PLAIN_FAULT,
    "wont|wouldnt|isnt|arent|never|(?:doesnt|dont) (?:suit|work)|not (?:for me|going to|my|very)",
    "enough|plenty|loads|already|wrong|mistake|silly|boring|bad idea",
    "(?:he|she) has|(?:hes|shes) got|found|overdone|overkill",
    "hates?|(?:tired|sick|scared) of|(?:is|are) out",
)
_KEEPING = Cue("still|keep|same|stays?", "^(?:not|no|nothing|without)")
_ASKS = Cue(r"(?:i|id|he|she|we) (?:just |really |do )?(?:needs?|wants?|like)|looking for|(?:show|give) me")
_SAME_UNITS = ("inch inches", "foot feet ft", "meter meters metre metres", "oz ounce ounces", "cm", "gb tb")
_LONGEST_FAULT = 5
_UNITS = {unit: names for names in _SAME_UNITS for unit in names.split()}
_MEASURE = Cue(rf"{NUMBER} (?P<unit>{'|'.join(_UNITS)})")


def take_back(reading: Reading, old: range, whole: range) -> bool:
    """Retracts the words of `old` that were said before, and mutes `whole`. False if there are none."""
    avoided = roots(" ".join(wish.value for wish in reading.dialogue.wishes if not wish.wanted))
    said = [index for index in old if reading.was_said(index) or root(reading.at(index)) in avoided]
    describing = [index for index in said if not _is_the_head(reading, index)]
    runs = (list(run) for _, run in groupby(enumerate(describing), lambda pair: pair[1] - pair[0]))
    values = [reading.value(range(run[0][1], run[-1][1] + 1)) for run in runs]
    # "Forget the red dress, make it blue" gives up only the colour.
    if describing != said and not (values and reading.first(KEEPS_THE_PRODUCT)):
        reading.dropped_category = True
    for value in values:
        reading.add(Retract(value=value), whole)
    if said and not values:
        reading.add(Retract(), whole)
    return bool(said)


def read_story(reading: Reading) -> None:
    """Clauses that find fault with what was wanted, or that name it before the new wish comes."""
    if not (
        reading.changed_mind or reading.replacing or reading.first(_FINDS_PLAIN_FAULT) or _last_rival(reading)
    ):
        return
    parts = (part for clause in reading.clauses() for part in _cut_at_request(reading, clause))
    clauses = [part for part in parts if reading.content(part)]
    wished = roots(" ".join(w.value for w in reading.dialogue.wishes if w.slot not in ("category", "gender")))
    rival_comes = _last_rival(reading)
    for clause in clauses:
        text, is_last = reading.text(clause), clause == clauses[-1]
        old = [index for index in reading.content(clause) if root(reading.at(index)) in wished]
        if _KEEPING.within(text):
            continue
        if reading.changed_mind or reading.replacing:
            faulted = _FINDS_FAULT.within(text)
        else:
            faulted = reading.was_said(reading.content(clause)[0]) and _FINDS_PLAIN_FAULT.within(text)
        remarks_on_old = bool(old) and len(reading.content(clause)) > len(old) and not _ASKS.within(text)
        if faulted or (
            remarks_on_old and not is_last and (reading.changed_mind or rival_comes >= clause.stop)
        ):
            _tell_story(reading, clause, is_last=is_last)


def read_new_measure(reading: Reading) -> None:
    """After a change of mind, "12 inch" takes back the "17 inch" of before."""
    if not reading.changed_mind and not reading.replacing:
        return
    units = {_UNITS[found["unit"]] for found in reading.find(_MEASURE)}
    for number, unit in pairwise(normal_form(reading.earlier_text) if units else ()):
        if number.number is not None and _UNITS.get(unit.text) in units:
            reading.add(Retract(value=reading.earlier_text[number.start : number.end]))


def read_new_part(reading: Reading) -> None:
    """After a change of mind, "long sleeves" takes back the "short" of "short sleeve"."""
    if not reading.changed_mind and not reading.replacing:
        return
    parts = {root(reading.at(i)): reading.at(i - 1) for i in reading.content() if reading.at(i) in PARTS}
    for old, part in pairwise(word.text for word in normal_form(reading.earlier_text) if parts):
        new = parts.get(root(part), old)
        if new != old and f"{old} {part.removesuffix('s')}" in STYLES and roots(new):
            reading.add(Retract(value=old))


def _tell_story(reading: Reading, clause: range, *, is_last: bool) -> None:
    """In "red is too loud for a dress" the dress is not what is wrong."""
    dropped = reading.dropped_category
    old = next((index for index in clause if reading.was_said(index)), clause.stop)
    if is_last and len(reading.content(range(old, clause.stop))) > _LONGEST_FAULT:
        # With no punctuation, the new wish is in the same clause as the story.
        clause, is_last = range(clause.start, old + 1), False
    only_the_head = all(_is_the_head(reading, index) for index in clause if reading.was_said(index))
    if take_back(reading, clause, clause):
        reading.dropped_category = dropped or (only_the_head and not is_last and reading.changed_mind)
        reading.changed_mind = True
    elif reading.changed_mind and not is_last:
        reading.mute(clause)


def _is_the_head(reading: Reading, index: int) -> bool:
    return root(reading.spelt(index)) in reading.earlier_heads and not is_adjective(reading.at(index))


def _last_rival(reading: Reading) -> int:
    """Where the message last names a colour or a material other than the one that stands."""
    colors = COLORS if reading.standing("color") else {}
    materials = MATERIALS if reading.standing("material") else {}
    new = (
        index for index in reading.content() if reading.at(index) in colors or reading.at(index) in materials
    )
    return max((index for index in new if not reading.was_said(index)), default=0)


def _cut_at_request(reading: Reading, clause: range) -> list[range]:
    """Without punctuation, "I want" is where the story ends."""
    match = _ASKS.compiled.search(reading.text(clause))
    cut = clause.start + (match.string[: match.start()].count(" ") if match else 0)
    return [range(clause.start, cut), range(cut, clause.stop)]
