"""Which of the things that a message names are wanted."""

from typing import NamedTuple

from graph.reading.parser.clauses import NEGATIVE, Clause, Phrase, PhraseRole
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message
from graph.reading.parser.noun_phrases import name_in
from tools.arrays import contains
from tools.catalog.kinds import is_product_noun
from tools.language.words import singular
from tools.meaning.tagger import Stance

# After a phrase, these make it a companion of the product or a mere description.
_COMPANION = pattern(
    "included|(?:on|in|with) (?:it|them)|built in|inside|kind|type|sort|things?|stuff|ones?|of (?:mine|ours)"
)
WANTS_IDEAS = pattern(
    "something|anything|somewhere|ideas?|suggestions?|what (?:can|should|would|do i)|whats good"
)
ANY_OF_THAT = pattern(
    "(?:got|have|sell|stock|do|need|want|like|get) (?:any|ones?|some|those|them|a new one|new ones|another)"
    "(?= (?:,|in|for|mens|womens|under|thats?|with|please)(?: |$))"
    "|(?:any|some) (?:{W} )?ones|(?:me|see) the ones|any of (?:those|them)"
    "|(?:a new|another|a fresh) (?:one|pair|set)|an? {W} pair(?! of )|new ones|a replacement|my own"
    "|replace (?:it|them)"
    "|what (?:have you got|do you have|can you (?:show|offer) me)(?= ,)"
)
_WORN_OUT = pattern(
    "(?:(?:is|are|has|have|just|finally) )*(?:broken?|died|cracked|snapped|split|wor[en] out|gave up|given up"
    "|(?:fell|fallen|falling) apart)"
)
_IS_GONE = pattern("(?:lost|broke|broken|upgrade|upgrading|replacing|outgrown|outgrew) (?:my|his|her|our)$")
_WANTS_A_SOLUTION = pattern("something|anything|somewhere")
_SHOPPING = WORDS["opinion"] | {"ideas", "suggestions", "recommendations", "decide", "choose", "pick", "look"}
_REQUIREMENT = pattern("(?:has|have|needs?|ought) to|must|mustnt|should|shouldnt|cant|please|you")
_PRESENTING = pattern("(?:him|her|them|myself) with$")
_LIMITING = ("price_low", "price_high", "price_range", "on_sale", "in_stock", "rating")
_OBJECTS = frozenset({"a", "an", "my", "someone", "somebody", "you", "it", "this", "these"})
_BEFORE_A_VERB = frozenset({"to", "can", "could", "will", "would", "every"})
_LINKS = frozenset({"and", "or", "+", "plus"})
_SHORT_CLAUSE = 8


class NamedThing(NamedTuple):
    clause: Clause
    phrase: Phrase
    name: list[int]
    """Its words, with the head noun last."""

    @property
    def head(self) -> int:
        return self.name[-1]

    @property
    def noun(self) -> str:
        return singular(self.clause.message.spelt(self.head))

    @property
    def is_asked_outright(self) -> bool:
        return self.phrase.role is PhraseRole.REQUEST

    @property
    def is_a_product(self) -> bool:
        return self.clause.message.is_a_product(self.head)

    @property
    def stance(self) -> Stance:
        return self.clause.message.stance(range(min(self.name), max(self.name) + 1))


def things_in(message: Message, clauses: list[Clause]) -> list[NamedThing]:
    return [
        NamedThing(clause, phrase, name)
        for clause in clauses
        for phrase in clause.phrases
        if (name := _own_name(message, phrase))
    ]


def _own_name(message: Message, phrase: Phrase) -> list[int]:
    name = name_in(message, phrase)
    if not _COMPANION.match(message.after(phrase.words.stop, 3)):
        return name
    # Keywords run the thing and its companion together: "tent pegs bag included".
    is_run_together = phrase.words.start == 1 and message.at(phrase.words.stop) == "included"
    sold = [index for index in name[:-1] if is_run_together and message.is_sold_as(index)]
    return [index for index in name if sold and index <= sold[0]]


def requests_in(message: Message, clauses: list[Clause], *, anywhere: bool = False) -> list[NamedThing]:
    """Those asked for outright. Failing that, those that stand alone, and then those spoken of."""
    named = things_in(message, clauses)
    asked = [each for each in named if each.is_asked_outright and _can_be_asked_for(message, each)]
    alone = [
        each for each in named if each.phrase.role is PhraseRole.OPENING and _stands_alone(each, clauses)
    ]
    if not asked and (listed := _shopping_list(message, clauses, named)):
        return listed
    for group in (asked, alone):
        if products := [each for each in group if each.is_a_product]:
            cue = products[0].phrase.cue
            return [each for each in group if each in products or (cue and each.phrase.cue is cue)]
    spoken_of = [each for each in named if each.is_a_product and each.phrase.role not in NEGATIVE]
    alike = [each for each in spoken_of if each.clause.has("same") and message.is_sold_as(each.head)]
    if alike and not asked and not anywhere:
        return alike[-1:]  # "The same budget for a lock."
    if anywhere:
        pointed_at = (each for each in named if message.at(each.phrase.words.start - 1) == "the")
        titled = [each for each in pointed_at if message.named_so(each.name)]
        return spoken_of[-1:] or titled[-1:] or asked or alone
    if asked or message.dialogue.kinds:
        return asked or alone
    return alone or _wished_in_passing(message, clauses, spoken_of)


def _shopping_list(message: Message, clauses: list[Clause], named: list[NamedThing]) -> list[NamedThing]:
    """Three bare names or more, most of them products: "tea, jam, bread"."""
    is_bare = len(named) == len(clauses) > 2 and all(clause.is_bare for clause in clauses)
    return named if is_bare and 2 * sum(each.is_a_product for each in named) > len(named) else []


def _wished_in_passing(
    message: Message, clauses: list[Clause], spoken_of: list[NamedThing]
) -> list[NamedThing]:
    """A shopper who names a product mostly wants it, however the sentence goes."""
    text = message.text(message.everything)
    wished = [each for each in spoken_of if is_pointed_out(message, each)]
    if not wished and not WANTS_IDEAS.search(text):
        wished = [each for each in spoken_of if not sets_the_scene(message, each)]
    if wished:
        return [each for each in wished if each.clause is wished[-1].clause and _goes_with(each, wished[-1])]
    if ANY_OF_THAT.search(text):
        return spoken_of[-1:]
    worn_out = [each for each in spoken_of if _WORN_OUT.match(message.after(each.phrase.words.stop, 6))]
    if worn_out and message.is_sold(worn_out[-1].head):
        return worn_out[-1:]
    if shelves := [each for each in spoken_of if _is_shopped_for(message, each)]:
        return shelves[-1:]
    pieces = (piece for clause in clauses for piece in clause.pieces)
    has_a_limit = any(
        p.label in _LIMITING or (p.want and (p.want.range or p.want.slot == "size")) for p in pieces
    )
    free = [
        each
        for each in spoken_of
        if each.phrase.role in (PhraseRole.STORY, PhraseRole.OPENING, PhraseRole.HAVING)
    ]
    return free[-1:] if has_a_limit else []


def _is_shopped_for(message: Message, request: NamedThing) -> bool:
    """A category that is all that a message is about, or one that the shopper's own is gone from."""
    if not message.is_sold_as(request.head) or _WANTS_A_SOLUTION.search(message.text(message.everything)):
        return False
    if _IS_GONE.search(message.before(request.phrase.words.start, 3)):
        return True
    others = (i for i in message.everything if message.is_content(i) and i not in request.phrase.words)
    return request.phrase.role is not PhraseRole.OWNED and all(message.spelt(i) in _SHOPPING for i in others)


def _goes_with(request: NamedThing, last: NamedThing) -> bool:
    between = request.clause.message.text(range(request.phrase.words.stop, last.phrase.words.start)).split()
    return request is last or bool(_LINKS.intersection(between[:1]))


def _lead_of(request: NamedThing) -> int:
    """The place of the word before the phrase, past any department."""
    start = request.phrase.words.start
    before = next((piece for piece in request.clause.pieces if piece.words.stop == start), None)
    return before.words.start - 1 if before and before.want and before.want.slot == "gender" else start - 1


def is_pointed_out(message: Message, request: NamedThing) -> bool:
    """As in "your scarves", "any scarves" and "the scarf has to be red"."""
    cue, is_denied = request.phrase.cue, request.phrase.role is PhraseRole.DENIED
    is_what_it_must_be = cue is not None and message.at(cue.words[-1]) == "be"
    is_required = _REQUIREMENT.match(message.after(request.phrase.words.stop, 2)) or request.clause.has(
        "liked"
    )
    return not is_denied and (
        message.at(_lead_of(request)) in ("your", "any") or is_what_it_must_be or bool(is_required)
    )


def sets_the_scene(message: Message, request: NamedThing) -> bool:
    """As "on a bike" and "my bike" do."""
    lead = _lead_of(request)
    word = message.at(lead)
    if (
        request.phrase.role in (PhraseRole.OWNED, PhraseRole.DENIED)
        or word in WORDS["subject"]
        or word in _BEFORE_A_VERB
    ):
        return True
    has_article = word in ("a", "an", "some", "the", "this", "these", "those")
    if message.at(lead - has_article) in WORDS["placing"]:
        return not _PRESENTING.search(message.before(lead - has_article + 1, 2))
    if word in ("a", "an", "some"):
        return not message.is_sold(request.head) and not request.clause.is_last
    is_coined = any(map(message.is_coined, request.name))
    is_put_to_the_shop = request.clause.is_question and "you" in message.text(request.clause.words).split()
    if has_article:
        return not (is_coined or is_put_to_the_shop)
    is_a_kind = message.is_sold_as(request.head) or is_product_noun(message.spelt(request.head))
    is_a_part = request.noun in WORDS["part"]
    return is_a_part or not (is_a_kind and message.is_sold(request.head)) or request.clause.is_negative


def _can_be_asked_for(message: Message, request: NamedThing) -> bool:
    cue = request.phrase.cue
    opener = message.at(cue.words.start) if cue and cue.label != "moving_on" else ""
    is_loose = opener in ("what", "whats", "which", "now", "next", "make")
    describes = message.at(request.phrase.words.start - 1) in ("something", "anything", "to")
    is_a_part = message.spelt(request.head) in WORDS["part"] | WORDS["fitting"]
    is_titled = len(request.name) > 1 and message.named_so(request.name) > 1 and opener in ("now", "next")
    return request.is_a_product or is_titled or not (is_loose or describes or is_a_part)


def _stands_alone(request: NamedThing, clauses: list[Clause]) -> bool:
    """It is named, and not remarked on: "a kettle for my mum", and not "kettles are so loud"."""
    clause, words, message = request.clause, request.phrase.words, request.clause.message
    following = message.at(words.stop)
    if following in _OBJECTS and len(words) == 1:
        return False  # It is a verb: "Saw a nice one".
    is_a_verb = following in WORDS["verb"] - {"made", "priced", "costing"} or following in WORDS["auxiliary"]
    is_a_verb = is_a_verb and not clause.has("liked")
    is_remarked_on = is_a_verb and any(p.label == "function" and words.stop in p.words for p in clause.pieces)
    if is_remarked_on or message.at(words.start - 1) in ("something", "anything"):
        return False
    is_short = clause.is_bare or len(clause.words) <= _SHORT_CLAUSE
    if request.is_a_product:
        return is_short or clause.number == 0
    if following in ("please", "will") and clause.number < 2 and message.vocabulary.count(request.noun):
        return not any(piece.want for piece in request.phrase.pieces) and not _goes_on(message, clauses)
    others = (piece for each in clauses if each is not clause for piece in each.pieces)
    is_titled = len(request.name) > 1 and len(clause.words) < 5 and message.named_so(request.name) > 0
    if len(clauses) > 1 or is_titled:
        return is_titled and all(piece.want for piece in others)
    is_first = (
        request.phrase is next(each for each in clause.phrases if each.role is PhraseRole.OPENING)
        and following != "and"
    )
    is_an_activity = message.at(request.name[0]).endswith("ing") and list(clause.words) != request.name
    return is_first and is_short and request.noun not in WORDS["part"] and not is_an_activity


def _goes_on(message: Message, clauses: list[Clause]) -> bool:
    return bool(message.dialogue.wishes) and not any(clause.has("give_up") for clause in clauses)


def side_by_side(message: Message, requests: list[NamedThing], *, is_changing: bool) -> list[NamedThing]:
    """The first thing asked for, and those that are listed with it."""
    if is_changing:  # The old product is often named in the story before the new one.
        requests = [each for each in requests if each.noun not in message.earlier_heads] or requests
    # The "sage" of "sage and brown boots" is no thing of its own.
    while (
        len(requests) > 1
        and not requests[0].is_a_product
        and message.at(requests[1].phrase.words.start - 1) in _LINKS
    ):
        requests = requests[1:]
    found = requests[:1]
    if not found or not _is_a_list(message, requests):
        return found
    for request in requests[1:]:
        between = range(found[-1].phrase.words.stop, request.phrase.words.start)
        is_linked = not (_LINKS | {","}).isdisjoint(map(message.at, between[-4:]))
        is_one_sentence = all(message.words[index].marks in ("", ",", ":") for index in between)
        if is_linked and is_one_sentence and all(_is_another(message, request, each) for each in found):
            found.append(request)
    return found


def _is_another(message: Message, thing: NamedThing, earlier: NamedThing) -> bool:
    """As in "a smoke alarm and a heat alarm". In "an alarm, a loud alarm" the second only says more."""
    if thing.noun != earlier.noun:
        return True
    own, others = ({message.spelt(index) for index in each.name} for each in (thing, earlier))
    is_listed = message.at(thing.phrase.words.start - 1) in ("a", "an", "and")
    return is_listed and bool(own - others and others - own)


def _is_a_list(message: Message, requests: list[NamedThing]) -> bool:
    """Two nouns with only a comma between them are mostly one thing: "cookies, chocolate chip"."""
    if singular(message.at(requests[-1].phrase.words[-1])) in ("set", "kit") and len(requests) == 2:
        # "A table and chair set" is one thing.
        return message.at(requests[-1].phrase.words.start - 1) != "and"
    between = map(message.at, range(requests[0].phrase.words.stop, requests[-1].phrase.words.start))
    are_all_bare = all(each.clause.is_bare for each in requests)
    has_a_part = any(each.noun in WORDS["part"] | WORDS["fitting"] for each in requests)
    is_listed = are_all_bare and not has_a_part and (len(requests) > 2 or _are_sold_apart(message, requests))
    return is_listed or not _LINKS.isdisjoint(between)


def _are_sold_apart(message: Message, requests: list[NamedThing]) -> bool:
    """No listing of one speaks of the other."""
    if len(requests) != 2 or not all(each.phrase.words == each.clause.words for each in requests):
        return False
    names = [message.value(each.name) for each in requests]
    kinds = list(map(message.members, names))
    named = map(message.catalog.fulltext.holding, reversed([each.noun for each in requests]))
    return all(
        len(kind) and not contains(other, kind).any() for kind, other in zip(kinds, named, strict=True)
    )


def each_with_a_budget(message: Message, clauses: list[Clause]) -> list[NamedThing]:
    """As in "gloves under $30, a hat under $20". Empty unless there are several."""
    budgets = {p.words.start for clause in clauses for p in clause.pieces if p.want and p.want.budget}
    things = things_in(message, clauses) if len(budgets) > 1 else []
    priced = [each for each in things if each.phrase.words.stop in budgets and each.is_a_product]
    priced = [each for each in priced if each.phrase.role not in NEGATIVE]
    return priced if len({each.noun for each in priced}) == len(priced) > 1 else []
