"""Having no preference, and lifting a limit: "not fussed", "any colour", "price doesn't matter any more"."""

from graph.commands import Decline, Retract
from graph.reading.regex.cues import END, NUMBER, START, Cue, word_set
from graph.reading.regex.reading import Reading
from tools.challenge import Attribute

_NOUNS: dict[Attribute, str] = {
    "budget": "price prices budget budgets cost costs money moneys limit spend spending",
    "color": "color colors shade",
    "size": "size sizes sizing",
    "brand": "brand brands maker",
    "material": "material materials fabric",
    "style": "style styles",
}
_ATTRIBUTE_OF = {noun: attribute for attribute, nouns in _NOUNS.items() for noun in nouns.split()}
_NOUN = f"(?:{'|'.join(_ATTRIBUTE_OF)})"
_REALLY = "(?:(?:really|much|particularly|too|that|very|overly|especially|even|all that|actually|so) ){0,2}"
_LIFT = (
    "(?:forget|ignore|drop|remove|lift|scrap|scratch|skip|clear|reset|ditch|lose|cancel|take (?:off|away)"
    "|get rid of|never mind|nevermind|regardless of)"
)
_AMOUNT = f"(?:[$£€] )?{NUMBER}"
_LIFT_ALL = Cue(f"{_LIFT}(?: all)?(?: the| my)? (?:filters|limits|restrictions)")
_INDIFFERENCE = Cue(
    f"(?:dont|do not|doesnt|does not|wouldnt|couldnt) {_REALLY}(?:mind|care|matter|know|bother me)(?: less)?",
    f"(?:not|isnt|arent) {_REALLY}(?:fussed|fussy|bothered|picky|sure|important|particular|worried|concerned"
    "|an issue|a (?:problem|concern|factor|priority|big deal))",
    "(?:no|(?:dont|do not|havent) (?:really )?(?:have|got)(?: an?| any)?) "
    f"(?:(?:strong|real|particular|other|more|further|additional|specific|special|{_NOUN}) ){{0,2}}"
    "(?:preferences?|opinions?|idea|clue|feelings?|requirements?|views?)",
    "nothing (?:else|more|further|really|specific|special|in particular|(?:comes|springs) to mind|to add)",
    "(?:cant|can not) think|(?:thats|that is) (?:about |pretty much |really )?(?:all|it|everything)",
    "couldnt (?:tell you|say)|havent (?:really )?(?:thought|decided)|(?:none|not) in particular|all good",
    "leave (?:it|that) (?:to|with) you|dont have (?:one|any)|happy with (?:any|anything)",
    "that (?:about )?covers it|(?:up|over) to you|you (?:choose|pick|decide|tell me)|surprise me",
    "your (?:call|choice|judge?ment)|im (?:easy|open|flexible)|open to (?:anything|any|all|suggestions)",
    "no matter|(?:makes no|doesnt make (?:a|any|much)) (?:difference|odds)",
    "all the same to me|either|whatever|whichever|dunno|idk|meh",
    "any(?:thing)?(?: one| of them| of those)? (?:is|are|will|would|works|goes)|irrelevant|n / a",
    "(?:theyre|they are) (?:all|both) (?:fine|good|ok)",
    f"{START}(?:any|anything|both|skip(?: that| it| this)?(?: one| question)?|pass|not really"
    f"|no (?:, )?(?:thanks|thank you)){END}",
    # These name what no longer matters.
    f"(?:any|all|every) {_NOUN}|no object|skys the limit",
    "(?:can|could|happy to|willing to) (?:spend|pay) more",
    "(?:no|unlimited|without a|dont have a|havent got a) "
    f"(?:(?:upper|particular|set|specific|fixed|real|max) )?{_NOUN}",
    f"{_LIFT}(?: what i said)?(?: about)?(?: the| my| that)?(?: {_AMOUNT})? (?:{_NOUN}|how much)",
    f"{_NOUN} (?:can|could) be any(?:thing)?|other {_NOUN} (?:are|would be) (?:fine|ok|okay)",
    "no longer (?:matters|important|an issue|a (?:problem|concern))",
    f"(?:can|could|ok to|happy to) (?:be|go) (?:over|above) (?:{_AMOUNT}|budget)",
)
_PADDING = word_set(
    "one way longer restriction restrictions filter range cap top head off moment point honest front part "
    "aspect works work pick choose far add springs question regarding happy gist show mate"
)
_CONDITION = Cue("as long as|just make|provided|providing")
_BARE_NO = Cue("(?:(?:hm+|um+|oh|er|uh|no+|nope|nah|not really|none|neither|nothing|sorry|,)(?: |$)){1,5}")
_NEGATIVE = Cue("no+|nope|nah|not|none|neither|nothing")
_ABOUT_PRICE = Cue("how much|pay more|(?:be|go) (?:over|above)")


def read_declines(reading: Reading) -> None:
    """A clause is a decline only when it holds nothing else: "either black or blue" is a wish."""
    text = reading.text(reading.everything[1:-1])
    if reading.question and _BARE_NO.is_all_of(text) and _NEGATIVE.within(text):
        reading.add(Decline(), reading.everything)
    for found in reading.find(_LIFT_ALL):
        for slot in dict.fromkeys(wish.slot for wish in reading.dialogue.wishes if wish.slot != "category"):
            reading.add(Retract(slot=slot), found.words)
    for found in reading.find(_INDIFFERENCE):
        clause = _without_condition(reading, reading.clause(found.words))
        others = (reading.at(index) for index in reading.content(clause) if index not in found.words)
        if all(word in _ATTRIBUTE_OF or word in _PADDING for word in others):
            _decline(reading, clause)


def _without_condition(reading: Reading, clause: range) -> range:
    """The "whatever" of "whatever as long as it's warm"."""
    conditions = (index for index in clause[1:] if _CONDITION.opens(reading.after(index)))
    return range(clause.start, next(conditions, clause.stop))


def _decline(reading: Reading, clause: range) -> None:
    attributes = [_ATTRIBUTE_OF[word] for word in map(reading.at, clause) if word in _ATTRIBUTE_OF]
    if _ABOUT_PRICE.within(reading.text(clause)):
        attributes.append("budget")
    for attribute in dict.fromkeys(attributes):
        for slot in {wish.slot for wish in reading.dialogue.wishes if wish.slot == attribute}:
            reading.add(Retract(slot=slot), clause)
        reading.add(Decline(attribute=attribute), clause)
    if not attributes and reading.dialogue.exchanges:
        reading.add(Decline(), clause)
    elif not attributes:
        reading.mute(clause)
