"""Having no preference, and lifting a limit: "not fussed", "any colour", "price doesn't matter any more"."""

from graph.commands import Decline, Retract
from graph.reading.regex.reading import END, START, Cue, Reading, word_set
from graph.reading.regex.word_lists import SLOT_NOUNS
from tools.challenge import Attribute

_NOUN = "(?:" + "|".join(SLOT_NOUNS) + ")"
_REALLY = "(?:(?:really|much|particularly|too|that|very|overly|especially|even|all that|actually|so) ){0,2}"
_INDIFFERENCE = Cue(
    rf"(?:dont|do not|doesnt|does not|wouldnt|couldnt) {_REALLY}(?:mind|care|matter|know|bother me)(?: less)?"
    rf"|(?:not|isnt|arent) {_REALLY}(?:fussed|fussy|bothered|picky|sure|important|particular|worried|concerned"
    r"|an issue|a (?:problem|concern|factor|priority|big deal))"
    r"|(?:no|(?:dont|do not|havent) (?:really )?(?:have|got)(?: an?| any)?) (?:(?:strong|real|particular|other|more"
    rf"|further|additional|specific|special|{_NOUN}) ){{0,2}}(?:preferences?|opinions?|idea|clue|feelings?|requirements?|views?)"
    r"|nothing (?:else|more|further|really|specific|special|in particular|(?:comes|springs) to mind|to add)"
    r"|(?:cant|can not) think|thats (?:about |pretty much |really )?(?:all|it|everything)|that is (?:all|it)"
    r"|that (?:about )?covers it|(?:up to|over to) you|you (?:choose|pick|decide|tell me)|your (?:call|choice|judge?ment)"
    r"|surprise me|im (?:easy|open|flexible)|open to (?:anything|any|all|suggestions)|no matter|makes no (?:difference|odds)"
    r"|all the same to me|either(?: way| one)?|whatever|whichever|dunno|idk|meh|irrelevant|n / a|no object"
    rf"|any(?:thing)?(?: one| of them| of those)? (?:is|are|will|would|works|goes)|(?:any|all|every) {_NOUN}"
    rf"|(?:no|unlimited|without a|dont have a|havent got a) (?:(?:upper|particular|set|specific|fixed|real|max) )?{_NOUN}"
    rf"|(?:forget|ignore|drop|remove|lift|scrap|scratch|skip|clear|never mind|nevermind|regardless of)"
    rf"(?: about)?(?: the| my| that)? {_NOUN}|skys the limit"
    rf"|{START}(?:any|anything|both|skip(?: that| it| this)?(?: one| question)?|pass|not really|no thanks|no thank you){END}"
)
_PADDING = word_set(
    "one way fine longer restriction restrictions filter range top head off moment point really honest "
    "front part aspect works work pick choose best far long sky add springs limit question regarding"
)
_BARE_NO = Cue(
    r"(?:(?:hm+|um+|oh|er|uh) (?:, )?)?(?:no+|nope|nah|none|neither|nothing)(?: (?:, )?(?:sorry|thanks))?"
)


def read_declines(reading: Reading) -> None:
    """A clause is a decline only when it holds nothing else: "either black or blue" is a wish."""
    if reading.question and _BARE_NO.is_all_of(reading.text(reading.everything[1:-1])):
        reading.add(Decline(), reading.everything)
    for found in reading.find(_INDIFFERENCE):
        clause = _without_condition(reading, reading.clause(found.words))
        others = [reading.at(index) for index in reading.content(clause) if index not in found.words]
        if any(word not in SLOT_NOUNS and word not in _PADDING for word in others):
            continue
        attributes = [SLOT_NOUNS[word] for word in map(reading.at, clause) if word in SLOT_NOUNS]
        if "how much" in reading.text(clause):
            attributes.append("budget")
        for attribute in dict.fromkeys(attributes):
            _lift(reading, attribute, clause)
        if not attributes:
            _decline_question(reading, clause)


def _without_condition(reading: Reading, clause: range) -> range:
    """The "whatever" of "whatever as long as it's warm"."""
    for index in clause[1:]:
        if reading.after(index, 2) in ("as long", "just make") or reading.at(index) in (
            "provided",
            "providing",
        ):
            return range(clause.start, index)
    return clause


def _lift(reading: Reading, attribute: Attribute, clause: range) -> None:
    for slot in {wish.slot for wish in reading.dialogue.wishes if wish.slot == attribute}:
        reading.add(Retract(slot=slot), clause)
    reading.add(Decline(attribute=attribute), clause)


def _decline_question(reading: Reading, clause: range) -> None:
    if reading.dialogue.exchanges:
        reading.add(Decline(), clause)
    else:
        reading.mute(clause)
