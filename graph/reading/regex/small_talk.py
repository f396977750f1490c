"""Greetings, thanks, and questions that are not about products."""

from typing import Literal

from graph.commands import Aside, SmallTalk
from graph.reading.regex.cues import END, START, WORD, Cue
from graph.reading.regex.reading import Reading

_Topic = Literal["greeting", "thanks", "goodbye", "help", "service", "other"]

# These take their whole clause: the boots of "where are the boots I ordered" are not being shopped for.
_OFF_TOPIC: dict[_Topic, Cue] = {
    "service": Cue(
        "(?<!to )my (?:last |recent )?(?:order|parcel|package|delivery)",
        r"(?:has|have) (?:my \w+|it) (?:been )?(?:shipped|dispatched|sent)|charged twice",
        "your (?:phone number|email|address)|contact (?:you|the shop)",
        "my (?:refund|account|password|invoice|receipt)",
        rf"(?:where|when) (?:is|are|will) (?:{WORD} ){{1,4}}i (?:ordered|bought)",
        "(?:track|cancel|change) (?:an|my) order|order (?:status|number|tracking)|tracking number|a refund",
        "(?:returns?|refund|exchange|shipping|delivery|privacy) polic(?:y|ies)",
        "(?:i|to) (?:return|exchange|send back) (?:a|an|my|this|it|these|them|something|the)",
        "(?:do|can|will) you (?:ship|deliver|post|gift wrap|price match)",
        "(?:to|in) (?:my|the) (?:cart|basket)",
        "how (?:do|can) i (?:pay|return|check out|order|buy)|can i pay (?:with|by)",
        "payment (?:methods?|options?)",
        "do you (?:take|accept) (?:returns|refunds|paypal|cards?|credit|cash|visa|amex|apple pay)",
        "(?:you (?:have|offer|do)|is there) (?:free |next day |express |international )?"
        "(?:shipping|delivery|returns)",
        "how (?:long|much) (?:does|is|will|for) (?:the )?(?:shipping|delivery|postage)",
        "how long (?:does|will) it take to (?:ship|arrive|deliver)",
        "(?:shipping|delivery) (?:costs?|times?|fees?|charges?)|is (?:shipping|delivery) free",
        "when will (?:it|they|this) (?:arrive|ship|get here|be delivered)|(?:opening|store|business) hours",
        "(?:when|what time) (?:do|are) you (?:open|close)|(?:discount|promo|coupon|voucher) codes?",
        "(?:talk|speak|chat) (?:to|with) (?:a |an |the )?(?:real )?(?:human|person|someone|agent|manager)",
        f"customer (?:service|support)|{START}(?:returns|refund|shipping|checkout){END}",
    ),
    "help": Cue(
        f"(?:what|how) (?:can|do) you (?:do|sell|have|stock|carry|offer)(?: here)?{END}",
        f"(?:what|how) can you help(?: me)?(?: with)?{END}",
        f"how does this (?:thing )?work{END}|what (?:kinds?|sorts?) of (?:things|products|stuff) do you",
        f"(?:who|what) are you{END}|are you (?:a |an )?(?:real|human|bot|robot|ai|person)",
    ),
    "other": Cue(
        "tell me a (?:joke|story)|write (?:me )?a (?:poem|song|story|essay)|who won|what (?:time|day) is it",
        "(?:whats|what is|hows) (?:the (?:weather|time|date|news|capital|meaning)|your name)",
        "(?:youre|you are) (?:useless|stupid|no help|rubbish)",
    ),
}
# These are small talk only when nothing else is said.
_PLEASANTRIES: dict[_Topic, Cue] = {
    "goodbye": Cue(
        f"bye(?: bye)?|goodbye|see you(?: later| soon)?|good night{END}|have a (?:good|nice|great) day"
    ),
    "thanks": Cue(
        "(?:many )?(?:thanks|thank you|thankyou|cheers|ty)(?: (?:so|very) much| a (?:lot|bunch|million))?"
        "(?: for (?:your|the|all the) help| mate)?",
        f"{START}ta{END}|much appreciated|(?:thats|youve been) (?:very |really )?helpful",
    ),
    "help": Cue(
        f"{START}(?:(?:can|could) you |please |i need (?:some )?)?help(?: me)?(?: out| please)?{END}"
    ),
    "greeting": Cue(
        f"{START}(?:hi+|hello+|hey+|hiya|heya|howdy|greetings)(?! (?:tops?|vis|viz|fi|kitty|rise|res))"
        "(?: there| again)?",
        f"{START}(?:good (?:morning|afternoon|evening|day)|morning|yo){END}",
        "how are you(?: doing| today)?|hows it going|whats up",
    ),
    "other": Cue(
        f"{START}(?:ok|okay|great|nice|perfect|awesome|lovely|brilliant|fab|lol|haha|wow|i see|got it){END}"
    ),
}


def read_off_topic(reading: Reading) -> None:
    for topic, cue in _OFF_TOPIC.items():
        for found in reading.find(cue):
            reading.add(SmallTalk(topic=topic), reading.clause(found.words))


def read_pleasantries(reading: Reading) -> None:
    """They are muted here, and `settle_small_talk` decides whether they were all that was said."""
    for topic, cue in _PLEASANTRIES.items():
        for found in reading.find(cue):
            reading.add(SmallTalk(topic=topic), found.words)


def settle_small_talk(reading: Reading) -> None:
    """Keeps one topic, and none if the shopper also got on with shopping."""
    talk = [command for command in reading.commands if isinstance(command, SmallTalk)]
    if not talk:
        return
    # "No preference, thanks" answers a question, while "that's all, bye" does not.
    idle = ("small_talk", "aside", "decline") if talk[0].topic == "goodbye" else ("small_talk", "aside")
    if reading.content() or any(command.type not in idle for command in reading.commands):
        reading.commands[:] = [
            Aside(span=c.span) if isinstance(c, SmallTalk) else c for c in reading.commands
        ]
    else:
        reading.commands[:] = [SmallTalk(topic=talk[0].topic, span=(0, len(reading.message)))]
