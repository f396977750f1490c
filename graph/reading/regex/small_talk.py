"""Greetings, thanks, and questions that are not about products."""

from typing import Literal

from graph.commands import Aside, SmallTalk
from graph.reading.regex.reading import END, START, WORD, Cue, Reading

_Topic = Literal["greeting", "thanks", "goodbye", "help", "service", "other"]

# These take their whole clause: the boots of "where are the boots I ordered" are not being shopped for.
_OFF_TOPIC: dict[_Topic, Cue] = {
    "service": Cue(
        r"my (?:last |recent )?(?:order|parcel|package|delivery|refund|account|password|invoice|receipt)"
        rf"|(?:where|when) (?:is|are|will) (?:{WORD} ){{1,4}}i (?:ordered|bought)|order (?:status|number|tracking)"
        r"|track(?:ing)? (?:an order|number)|(?:returns?|refund|exchange|shipping|delivery|privacy) polic(?:y|ies)"
        r"|(?:i|to) (?:return|exchange|send back) (?:a|an|my|this|it|these|them|something|the)|a refund"
        r"|(?:do|can|will) you (?:ship|deliver|post|gift wrap|price match)|how (?:do|can) i (?:pay|return|check out)"
        r"|do you (?:take|accept|offer|do) (?:free )?(?:returns|refunds|paypal|cards?|credit|cash|shipping|delivery)"
        r"|how (?:long|much) (?:does|is|will|for) (?:the )?(?:shipping|delivery|postage|it take to (?:ship|arrive))"
        r"|(?:shipping|delivery) (?:costs?|times?|fees?|charges?)|is (?:shipping|delivery) free"
        r"|when will (?:it|they|this) (?:arrive|ship|get here|be delivered)|(?:opening|store|business) hours"
        r"|(?:when|what time) (?:do|are) you (?:open|close)|(?:discount|promo|coupon|voucher) codes?"
        r"|(?:talk|speak|chat) (?:to|with) (?:a |an |the )?(?:real )?(?:human|person|someone|agent|manager)"
        rf"|customer (?:service|support)|payment (?:methods?|options?)|{START}(?:returns|refund|shipping){END}"
    ),
    "help": Cue(
        rf"(?:what|how) (?:can|do) you (?:do|sell|have|stock|carry|offer|help(?: me)?(?: with)?)(?: here)?{END}"
        rf"|how does this (?:thing )?work{END}|what (?:kinds?|sorts?) of (?:things|products|stuff) do you"
        rf"|(?:who|what) are you{END}|are you (?:a |an )?(?:real|human|bot|robot|ai|person)"
    ),
    "other": Cue(
        r"tell me a (?:joke|story)|(?:whats|what is|hows) the (?:weather|time|date|news|capital|meaning)"
        r"|what (?:time|day) is it|(?:whats|what is) your name|write (?:me )?a (?:poem|song|story|essay)|who won"
    ),
}
# These are small talk only when nothing else is said.
_PLEASANTRIES: dict[_Topic, Cue] = {
    "goodbye": Cue(
        rf"bye(?: bye)?|goodbye|see you(?: later| soon)?|good night{END}|have a (?:good|nice|great) day"
    ),
    "thanks": Cue(
        r"(?:many )?(?:thanks|thank you|thankyou|cheers|ty)(?: (?:so|very) much| a (?:lot|bunch|million))?"
        rf"(?: for (?:your|the|all the) help| mate)?|{START}ta{END}|much appreciated|(?:thats|youve been) (?:very |really )?helpful"
    ),
    "help": Cue(
        rf"{START}(?:(?:can|could) you |please |i need (?:some )?)?help(?: me)?(?: out| please)?{END}"
    ),
    "greeting": Cue(
        rf"{START}(?:(?:hi+|hello+|hey+|hiya|heya|howdy|yo|greetings)(?! (?:top|tops|vis|viz|fi|kitty|rise|res))(?: there| again)?"
        rf"|good (?:morning|afternoon|evening|day){END}|morning{END})|how are you(?: doing| today)?|hows it going|whats up"
    ),
    "other": Cue(
        rf"{START}(?:ok|okay|cool|great|nice|perfect|awesome|lovely|lol|haha|wow|i see|got it){END}"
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
    shopping = any(command.type not in ("small_talk", "aside") for command in reading.commands)
    keep = 0 if shopping or reading.content(reading.everything) else 1
    for command in talk[keep:]:
        reading.commands[reading.commands.index(command)] = Aside(span=command.span)
