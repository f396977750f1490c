"""Which phrases name a thing that is wanted, and by what name."""

from typing import NamedTuple

from graph.reading.parser.clauses import NEGATIVE, Clause, Phrase, Role
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message
from tools.catalog.fulltext import HEADLINE
from tools.catalog.kinds import is_product_noun
from tools.language.common import is_english
from tools.language.lexicon import RECIPIENTS
from tools.language.words import singular

_NO_THING = (
    WORDS["vague"] | WORDS["aspect"] | WORDS["body"] | WORDS["opinion"] | WORDS["degree"] | RECIPIENTS.keys()
)
_ADJECTIVE_ENDINGS = ("ed", "less", "proof", "able", "ible", "ful", "ous", "ish", "ly")
# After a phrase, these make it a companion of the product or a mere description.
_COMPANION = pattern(
    "included|(?:on|in|with) (?:it|them)|built in|inside|kind|type|sort|ones?(?! ,)|things?|stuff|ones?"
)
_WANTS_IDEAS = pattern(
    "something|anything|somewhere|ideas?|suggestions?|what (?:can|should|would|do)|whats good"
)
_PLACING = frozenset(
    {"on", "in", "at", "with", "without", "from", "like", "as", "im", "am", "of", "had", "have", "having"}
)
_ANY_OF_THAT = pattern(
    "(?:got|have|sell|stock|do|need|want|like|get) (?:any|one|some|those|them|a new one|new ones|another)(?= (?:,|in|for|mens|womens|under|that|with|please)(?: |$))"
)


class Request(NamedTuple):
    clause: Clause
    phrase: Phrase
    name: list[int]
    """Its words, with the head noun last."""

    @property
    def head(self) -> int:
        return self.name[-1]

    @property
    def is_asked_outright(self) -> bool:
        return self.phrase.role is Role.REQUEST


def is_adjective(message: Message, index: int) -> bool:
    word = message.spelt(index)
    by_ending = len(word) > 4 and word.endswith(_ADJECTIVE_ENDINGS) and not message.is_a_product(index)
    return by_ending or word in WORDS["opinion"] or word in WORDS["degree"]


def requests_in(message: Message, clauses: list[Clause], *, anywhere: bool = False) -> list[Request]:
    """Those asked for outright. Failing that, those that stand alone; failing that, the thing talked about."""
    named = [
        Request(c, phrase, name)
        for c in clauses
        for phrase in c.phrases
        if (name := _name_in(message, phrase))
    ]
    named = [each for each in named if not _COMPANION.match(message.after(each.phrase.words.stop, 3))]
    asked = [each for each in named if each.is_asked_outright and _can_be_asked_for(message, each)]
    alone = [
        each
        for each in named
        if each.phrase.role is Role.OPENING and _stands_alone(message, each, len(clauses))
    ]
    for group in (asked, alone):
        if products := [each for each in group if message.is_a_product(each.head)]:
            return [
                each
                for each in group
                if each in products or (each.phrase.cue and each.phrase.cue is products[0].phrase.cue)
            ]
    if asked or alone:
        return asked or alone
    spoken_of = [
        each for each in named if message.is_a_product(each.head) and each.phrase.role not in NEGATIVE
    ]
    if anywhere or message.dialogue.kinds:
        return spoken_of[-1:] if anywhere else []
    if _ANY_OF_THAT.search(message.text(message.everything)):
        return spoken_of[-1:]
    if wished := [each for each in spoken_of if _is_wished_in_passing(message, each)]:
        return wished[-1:]
    pieces = [piece for clause in clauses for piece in clause.pieces]
    has_limit = any(
        p.label in ("price_low", "price_high", "on_sale")
        or (p.want and (p.want.range or p.want.slot == "size"))
        for p in pieces
    )
    return [
        each
        for each in spoken_of
        if (has_limit and each.phrase.role in (Role.STORY, Role.OPENING, Role.HAVING))
        or (each.phrase.cue and message.at(each.phrase.cue.words[-1]) == "be")
    ][-1:]


def _is_wished_in_passing(message: Message, request: Request) -> bool:
    """ "So I guess it's a doll this year" asks for one, while "on a bike" and "my bike" set the scene."""
    start, role = request.phrase.words.start, request.phrase.role
    if (
        role in (Role.OWNED, Role.DENIED)
        or not message.is_sold(request.head)
        or _WANTS_IDEAS.search(message.text(message.everything))
    ):
        return False
    is_indefinite = message.at(start - 1) in ("a", "an", "some") and message.at(start - 2) not in _PLACING
    is_pleaded_for = message.at(request.phrase.words.stop) == "please" or request.clause.has("liked")
    is_named = message.at(start - 1) == "the" and any(
        message.at(i).isalpha() and not is_english(message.at(i)) for i in request.name
    )
    return is_indefinite or is_pleaded_for or is_named


def _name_in(message: Message, phrase: Phrase) -> list[int]:
    """A use or a value may be part of the name, as in "running shoes", "wine glass" and "fleece"."""
    places = [
        index
        for piece in phrase.pieces
        if piece.want is None or piece.want.slot == "use_case"
        for index in piece.words
    ]
    last = phrase.pieces[-1]
    if _is_a_name_as_a_whole(message, places, phrase):
        return places
    is_a_noun_too = (
        last.want
        and last.want.slot in ("color", "material", "style")
        and message.is_sold(last.words[-1])
        and len(last.words) == 1
    )
    if (
        is_a_noun_too
        and (
            not any(map(message.is_a_product, places))
            or len(message.catalog.fulltext.holding(message.value([places[-1], last.words[-1]]), HEADLINE))
            > 1
        )
        and not message.dialogue.kinds
    ):
        places.append(last.words[-1])
    while places and not _may_be_head(message, places[-1], places):
        if message.spelt(places.pop()) in WORDS["vague"] - {"one", "ones"}:
            return []  # "Camping gear" names no one kind.
    if not places:
        return []
    # In "laptop bag waterproof" the name ends early, but in "coffee grinder" it does not.
    last_product = max((index for index in places if message.is_a_product(index)), default=places[-1])
    trailing = [index for index in places if index > last_product]
    if trailing and (not message.at(trailing[-1]).isalpha() or trailing[0] > last_product + 1):
        measured = [
            piece.words.stop
            for piece in phrase.pieces
            if piece.want and piece.want.amount and piece.words.start > last_product
        ]
        places = [
            *(index for index in places if index != last_product and index not in measured),
            last_product,
        ]
    return [
        index
        for index, following in zip(places, [*places[1:], None], strict=True)
        if _belongs(message, index, following)
    ]


def _is_a_name_as_a_whole(message: Message, places: list[int], phrase: Phrase) -> bool:
    """Its words may each be something else: "tea set", "paddling pool"."""
    if (
        len(places) != 2
        or places[0] + 1 != places[1]
        or places[1] != phrase.words[-1]
        or message.is_a_product(places[1])
    ):
        return False
    name = message.value(places)
    is_packed = singular(message.at(places[1])) in ("set", "kit") and message.at(places[0]) not in _NO_THING
    return is_packed or any(
        is_product_noun(other.rpartition(" ")[2]) for other in message.vocabulary.synonyms(name)
    )


def _may_be_head(message: Message, index: int, places: list[int]) -> bool:
    word = message.spelt(index)
    if (
        len(places) == 1
        and message.is_the_trade(index)
        and (message.is_capitalised(index - 1) or message.vocabulary.brand(message.at(index - 1)))
    ):
        return False  # "Steiff toys" in a toy shop are all that Steiff makes.
    if (
        message.is_sold(index)
        and word not in WORDS["vague"]
        and (word not in WORDS["degree"] or message.is_sold_as(index))
    ):
        return word not in WORDS["aspect"] - {"set", "pack"} and (
            word not in ("set", "pack") or len(places) == 1
        )
    is_a_participle = (
        word.endswith("ing") and not message.vocabulary.entry(word).kinds and not message.is_a_product(index)
    )
    return (
        word not in _NO_THING
        and not is_adjective(message, index)
        and not is_a_participle
        and word != "of"
        and not (len(places) == 1 and word[0].isdigit() and not message.vocabulary.title_count(word))
    )


def _belongs(message: Message, index: int, following: int | None) -> bool:
    """A word of taste or degree is part of the name only where the shop's own names have it so: "dark roast"."""
    word = message.spelt(index)
    is_a_count = message.words[index].number is not None and not message.is_content(index - 1)
    if following is None or not (
        word in WORDS["opinion"] or word in WORDS["degree"] or word in ("pair", "set", "pack") or is_a_count
    ):
        return True
    pair = f"{word} {message.spelt(following)}"
    is_a_name = message.vocabulary.synonyms(pair) or message.vocabulary.compounds(pair)
    return bool(is_a_name) or (
        (
            word not in WORDS["opinion"]
            and len(message.catalog.fulltext.holding(pair, HEADLINE)) > 0
            and not message.vocabulary.is_kind(word)
        )
        or message.is_capitalised(index)
    )


def _can_be_asked_for(message: Message, request: Request) -> bool:
    word, cue = message.spelt(request.head), request.phrase.cue
    if message.is_a_product(request.head):
        return True
    is_loose = (
        cue is not None
        and message.at(cue.words.start) in ("what", "whats", "which", "now", "next", "make")
        and cue.label != "moving_on"
    ) or message.at(request.phrase.words.start - 1) in ("something", "anything", "to")
    return not is_loose and word not in WORDS["part"] | WORDS["fitting"]


def _stands_alone(message: Message, request: Request, clause_count: int) -> bool:
    """It is named, and not remarked on: "a kettle for my mum", and not "kettles are so loud"."""
    following = message.at(request.phrase.words.stop)
    rest = [p for p in request.clause.pieces if p.words.start >= request.phrase.words.stop]
    is_remarked_on = (
        bool(rest)
        and rest[0].label == "function"
        and (
            following in WORDS["verb"] - {"made", "priced", "costing"}
            or following
            in (
                "is",
                "are",
                "was",
                "were",
                "has",
                "have",
                "will",
                "would",
                "can",
                "get",
                "gets",
                "need",
                "go",
                "just",
                "always",
            )
        )
    )
    if is_remarked_on or message.at(request.phrase.words.start - 1) in ("something", "anything"):
        return False
    if message.is_a_product(request.head):
        return request.clause.is_bare or request.clause.number == 0 or len(request.clause.words) < 9
    if (
        clause_count == 1
        and len(request.name) > 1
        and len(request.clause.words) < 5
        and len(message.catalog.fulltext.holding(message.value(request.name), HEADLINE))
    ):
        return True
    is_all = (
        clause_count == 1
        and request.phrase is request.clause.phrases[0]
        and message.at(request.phrase.words.stop) != "and"
    )
    return (
        is_all
        and (request.clause.is_bare or len(request.clause.words) < 8)
        and singular(message.spelt(request.head)) not in WORDS["part"]
        and not message.at(request.name[0]).endswith("ing")
    )
