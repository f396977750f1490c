"""Negative words that describe the wanted product: "no-show", "nickel free", "won't fade"."""

from graph.commands import Avoid
from graph.reading.regex.cues import WORD, Cue
from graph.reading.regex.reading import Reading
from graph.reading.regex.word_lists import FEATURES
from tools.language.lexicon import MATERIALS

# A failing that listings promise their product is free of. The words stay searchable.
_PROMISE = Cue(
    rf"no (?:{WORD} ){{1,2}}(?:needed|required|necessary)",
    "(?:no|non|anti|never) (?:show|slip|skid|iron|stick|tie|pull|drill|sew|fade|roll|chafe|pill|fog|glare"
    "|scratch|spill|leak|toxic|tarnish|sweat|wrinkle|ride|rub|bounce|touch|pierced|smudge|drip|mess|woven)",
    rf"(?P<substance>{WORD}) free(?! (?:of|from))|without (?:\w+ing(?<!lining)(?<!padding)|a fuss)",
    "(?:no (?:good|use)|useless|pointless|(?:cant|can not) (?:live|do|go|manage)) without",
)
_VERB_DENIED = Cue(
    "dont|doesnt|wont|didnt|cant|isnt|arent|shouldnt|mustnt|wouldnt|never",
    "(?:do|does|will|should|must|can) not",
)


def read_promises(reading: Reading) -> None:
    for found in reading.find(_PROMISE):
        if found[0] not in FEATURES:
            reading.named.update(dict.fromkeys(found.words, "feature"))
        if found["substance"] in MATERIALS:
            reading.add(Avoid(slot="material", value=found["substance"]))


def read_denied_verbs(reading: Reading) -> None:
    for found in reading.find(_VERB_DENIED):
        # "Won't turn my finger green" wishes for no colour.
        for index in range(found.words.stop, reading.clause(found.words).stop):
            if reading.at(index) in ("and", "i", "in", "for", "with"):
                break
            reading.named.setdefault(index, "feature")
