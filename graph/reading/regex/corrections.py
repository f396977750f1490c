"""Changes of mind: their cues, the thing that is taken back, and the story told round it."""

from graph.commands import Retract, StartOver, Want
from graph.mentions import root
from graph.reading.regex.noun_phrases import noun_phrase
from graph.reading.regex.reading import END, START, WORD, Cue, Reading, word_set
from graph.reading.regex.word_lists import POSSESSIVES, is_adjective
from tools.language.lexicon import FILLER

_START_OVER = Cue(
    r"(?:lets |can we |i want to )?(?:start|starting|begin) (?:over|again|afresh|fresh|from scratch)|new search"
    rf"|(?:forget|scrap|scratch|ignore|clear) (?:about )?(?:everything|all (?:of )?(?:that|this|those)|it all)|{START}(?:reset|restart){END}"
    r"|something (?:(?:completely|totally|entirely) (?:different|else)|else entirely)"
)
_DROP = r"(?:forget|forgetting|scratch|scrap|skip|drop|ditch|lose|remove|cancel|nix|ignore|disregard|never mind|nevermind)(?: about)?"
_DROP_IT = Cue(
    rf"{_DROP} (?:(?P<products>those|these|them)|that|this|it|what i (?:just )?said(?: before| earlier)?"
    r"|my (?:earlier|last|previous) \w+)(?: for now)?"
)
_NAMES_THE_OLD = Cue(
    rf"{_DROP}|chang(?:ed?|ing) my mind (?:on|about)|instead of|rather than|in place of|(?:gone|went) off|enough of"
    r"|(?:dont|do not|doesnt|wont|no longer) (?:really |actually |even )?(?:need|require|care about|mind about)(?: it)?(?: to be| to have)?"
    r"|(?:doesnt|dont|does not|do not) (?:have|need) to (?:be|have)|neednt be|no need for|no longer want|(?:dont|do not) bother with"
    r"|not (?:fussed|bothered|worried) about|(?:swap|replace|change|switch)(?: out| from)?"
)
_NO_LONGER = Cue(
    rf"(?:not|no|(?:dont|do not) want) (?P<old>(?:{WORD} ){{0,3}}?{WORD}) (?:after all|any ?more|any longer)"
)
_CHANGE = Cue(
    r"on (?:second|2nd) thoughts?|(?:having |had )?(?:a )?second thoughts?|(?:ive |i have |i )?chang(?:ed?|ing) (?:my|his|her|our) mind"
    r"|change of (?:plans?|heart|mind)|(?:come to|now (?:that )?i) think (?:of|about) it|thinking (?:about it|again|it over)(?: more)?"
    r"|on reflection|never mind|nevermind|(?:no (?:, )?)?wait(?: (?:, )?no(?= (?:,|i|not|make|lets|the|a|go) ))?(?= (?!for|to|until))"
    r"|hang on(?= ,| i| no)|hold on(?= ,| i| no)|(?:actually|hm+|oh|um+|sorry) (?:, )?no(?= (?:,|i|not|make|lets|go) )"
    r"|instead(?! of)|after all|i meant?|my (?:mistake|bad)|oops|whoops|correction|i take (?:that|it) back|i was wrong|turns out"
    r"|(?:id|would) (?:much )?rather(?! not)(?: have| go with| get)?"
)
# These also serve to add a wish, as in "make it black" when no colour was named.
_INSTEAD = Cue(
    r"(?:lets |better |please )?(?:make (?:it|that|them|those)(?! (?:through|to|last|easy|easier))|(?:change|switch|swap)(?: it| that| them)? (?:to|for)"
    r"|go (?:for|with)(?! (?:my|his|her|everything|anything|every|a (?:run|walk))))"
)
_HESITATION = Cue(rf"actually|{START}(?:sorry|hm+|eh|nah|no(?= ,))")
_ALSO = Cue(rf"also|as well|too{END}|in addition")
_FAULT = Cue(
    r"too (?!,)\w+|wont|wouldnt|isnt|arent|enough|already|wrong|mistake|silly|boring|bad idea|hates?|tired of|sick of"
    r"|(?:doesnt|dont) (?:suit|work|matter)|not (?:important|needed|necessary|essential|for me|going to|my)|is out|are out"
)
_PLAIN_FAULT = Cue(r"too \w+|(?:doesnt|dont) matter|not (?:important|needed|necessary)")
_KEEPING = word_set("still keep same stay stays")
_PLAINLY_NEW = Cue(
    r"(?:i|id|he|she) (?:just |really )?(?:need|want|like|needs|wants)|(?:im )?looking for|show me|give me"
)


def read_corrections(reading: Reading) -> None:
    if not reading.dialogue.exchanges:
        return
    for found in reading.find(_START_OVER):
        reading.add(StartOver(), found.words)
    for found in reading.find(_NO_LONGER):
        _take_back(reading, found.group("old"), found.words)
    for found in reading.find(_DROP_IT):
        _drop_it(reading, found.words, products=bool(found["products"]))
    for found in reading.find(_NAMES_THE_OLD):
        start = found.words.stop + (reading.at(found.words.stop) in POSSESSIVES)
        old = noun_phrase(reading, start)
        named = _take_back(reading, old, range(found.words.start, old.stop))
        if (
            not named
            and old
            and found[0].startswith(("forget", "scratch", "scrap", "instead", "rather", "chang", "never"))
        ):
            reading.add(Retract(), range(found.words.start, old.stop))
        elif (
            not named
            and old
            and not found[0].startswith(
                ("drop", "lose", "remove", "swap", "replace", "switch", "skip", "cancel")
            )
        ):
            reading.mute(range(found.words.start, old.stop))
    for found in reading.find(_CHANGE):
        reading.add(Retract(), found.words)
    reading.changed_mind = reading.has("retract", "start_over")
    if reading.first(_HESITATION) and reading.content(reading.everything) and not reading.first(_ALSO):
        _hesitate(reading)
    for found in reading.find(_INSTEAD):
        reading.replacing = True
        reading.mute(found.words)
    _read_story(reading)


def read_replacements(reading: Reading) -> None:
    """A new colour or size takes the old one's place, unless it is offered beside it."""
    cued = reading.changed_mind or reading.replacing
    adding = _ALSO.within(reading.said(reading.everything)) or reading.at(1) in ("or", "and")
    for place, want in enumerate(reading.commands):
        if not isinstance(want, Want) or want.slot in ("category", "feature") or adding:
            continue
        rivals = [wish for wish in reading.standing(want.slot) if wish.value != want.value]
        exclusive = want.slot in ("color", "size", "brand") or (
            want.slot == "material" and len(reading.content(reading.everything)) <= 2
        )
        if want.slot in ("style", "use_case"):
            cued_here = cued and len(reading.content(reading.everything)) <= len(want.value.split())
        else:
            cued_here = cued
        if rivals and (cued_here or (exclusive and want.firm and any(wish.firm for wish in rivals))):
            reading.commands[place] = want.model_copy(update={"replaces": True})


def _hesitate(reading: Reading) -> None:
    """ "Actually" and "sorry" mark a change of mind. A mere "hm" or "no" does only beside a new value."""
    if (
        any(reading.at(index) in ("actually", "sorry") for index in reading.everything)
        and not reading.changed_mind
    ):
        reading.add(Retract(), range(0))
        reading.changed_mind = True
    reading.replacing = True


def _drop_it(reading: Reading, words: range, *, products: bool) -> None:
    """ "Forget those" gives up the search. "Scratch that", alone, undoes the message before it."""
    if reading.content(range(words.stop, words.stop + 1)) and reading.was_said(words.stop):
        return
    reading.add(Retract(), words)
    reading.dropped_category |= products and not reading.first(_INSTEAD)
    if not products and not reading.content(reading.everything) and words and "my" not in reading.said(words):
        for wish in reading.dialogue.wishes:
            if wish.turn == reading.dialogue.turn:
                reading.add(Retract(wish_id=wish.id), words)


def _take_back(reading: Reading, old: range, whole: range) -> bool:
    """Retracts the words of `old` that were said before, and mutes `whole`. False if there are none."""
    unwanted = {
        root(word) for wish in reading.dialogue.wishes if not wish.wanted for word in wish.value.split()
    }
    said = [index for index in old if _was_said(reading, index) or root(reading.at(index)) in unwanted]
    heads = [index for index in said if _is_the_head(reading, index)]
    values = [
        " ".join(map(reading.at, run)) for run in _runs([index for index in said if index not in heads])
    ]
    # "Forget the red dress, make it blue" gives up only the colour.
    if heads and not (values and reading.first(_INSTEAD)):
        reading.dropped_category = True
    for value in values:
        reading.add(Retract(value=value), whole)
    if said and not values:
        reading.add(Retract(), whole)
    return bool(said)


def _was_said(reading: Reading, index: int) -> bool:
    """Allows for "red's" and for a number that was said in words."""
    word = reading.at(index)
    return reading.was_said(index) or (
        word not in FILLER and word != "," and root(reading.spelt(index)) in reading.earlier
    )


def _is_the_head(reading: Reading, index: int) -> bool:
    word = reading.at(index)
    return root(word) in reading.earlier_heads and not is_adjective(word)


def _runs(indexes: list[int]) -> list[list[int]]:
    runs: list[list[int]] = []
    for index in indexes:
        if runs and runs[-1][-1] == index - 1:
            runs[-1].append(index)
        else:
            runs.append([index])
    return runs


def _read_story(reading: Reading) -> None:
    """Clauses that find fault with what was wanted, or that name it before the new wish comes."""
    clauses = [
        part
        for clause in reading.clauses()
        for part in _split_at_request(reading, clause)
        if reading.content(part)
    ]
    for clause in clauses:
        text = reading.text(clause)
        if _KEEPING & set(text.split()) or text.startswith(("not ", "no ", "nothing ", "without ")):
            continue
        fault = _FAULT.within(text)
        leads_up = reading.changed_mind and clause != clauses[-1] and not _PLAINLY_NEW.within(text)
        if leads_up and not fault:
            leads_up = any(_is_a_wish(reading, index) for index in clause) and bool(
                _story_words(reading, clause)
            )
        if (
            fault and (reading.changed_mind or reading.replacing or _opens_with_old(reading, clause))
        ) or leads_up:
            if _take_back_in_story(reading, clause):
                reading.changed_mind = True
            elif clause != clauses[-1] and reading.changed_mind:
                reading.mute(clause)


def _take_back_in_story(reading: Reading, clause: range) -> bool:
    """In "red is too loud for a dress" the dress is not what is wrong."""
    dropped = reading.dropped_category
    about_the_head = _is_the_head(reading, reading.content(clause)[0])
    taken = _take_back(reading, clause, clause)
    reading.dropped_category = dropped or (
        reading.dropped_category and about_the_head and reading.changed_mind
    )
    return taken


def _opens_with_old(reading: Reading, clause: range) -> bool:
    first = reading.content(clause)[0]
    return _is_a_wish(reading, first) and _PLAIN_FAULT.within(reading.text(clause))


def _is_a_wish(reading: Reading, index: int) -> bool:
    held = {
        root(word)
        for wish in reading.dialogue.wishes
        if wish.slot not in ("category", "gender", "use_case")
        for word in wish.value.split()
    }
    return reading.at(index) not in FILLER and root(reading.at(index)) in held


def _story_words(reading: Reading, clause: range) -> list[int]:
    return [index for index in reading.content(clause) if not reading.was_said(index)]


def _split_at_request(reading: Reading, clause: range) -> list[range]:
    """Without punctuation, "I want" is where the story ends."""
    match = _PLAINLY_NEW.compiled.search(reading.text(clause))
    cut = clause.start + (match.string[: match.start()].count(" ") if match else 0)
    return [range(clause.start, cut), range(cut, clause.stop)]
