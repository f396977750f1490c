"""From pieces to clauses, and in each clause the phrases and what is being done with them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from itertools import dropwhile, pairwise

from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message, Piece
from tools import thresholds
from tools.attributes.claims import is_substance
from tools.catalog.fulltext import HEADLINE
from tools.language.words import singular
from tools.meaning.tagger import tagged

_DIVIDERS = frozenset({"but", "because", "although", "though", "so", "cos", "cuz", "since"})
_LINKING_VERBS = frozenset({"are", "is", "was", "look", "looks", "feel", "feels", "get", "gets", "im", "its"})
_TRANSPARENT = WORDS["transparent"] | {"/", "+", "plus"}
_POSSESSING = frozenset({"have", "has", "use", "uses", "contain", "contains", "include", "includes"})
_DETAILING = frozenset({"in", "by", "from", "made"})
_OPENERS = frozenset({"and", "so", "ok", "also", "but"})
_NOT_WITHOUT = pattern("(?:wont|cant|never|wouldnt|dont|isnt)(?: (?!and |but |so ){W}){1,4}$")
_EXCEPTING = ("without", "except", "other", "apart")
_EVEN = pattern("(?:and )?that (?:includes|goes for)|including")
_QUESTION = pattern(
    "(?:will|would|does|is|can) (?:it|this)|(?:will|would|do|are|can) (?:they|these)|is there"
    "|(?:can|do|will|would|should) i|(?:how|where|what) (?:do|can|would|should|will|else)|how {W} (?:is|are)"
    "|(?:whats|wheres) the|which {W} (?:do|should) i"
)
_QUESTION_WORD = pattern("(?:how|what|which|where|when|why|who|whose)(?: {W}){0,2}$")
_BEFORE_A_POINT = frozenset(
    {"thing", "problem", "trouble", "issue", "point", "catch", "or", "nor", "neither"}
)
"""As in "the trouble is it creases"."""
_AFTER_A_RELATIVE = WORDS["subject"] | {"you", "matters"}
_BUNDLES = ("set", "combo", "bundle")
_TRIED = ("brand", "material", "feature")
_MOST_CLASSIFIED = 8


class PhraseRole(Enum):
    OPENING = auto()
    """Nothing comes before it in its clause."""
    REQUEST = auto()
    HAVING = auto()
    DETAIL = auto()
    """It follows "in", "by" or "made of"."""
    PURPOSE = auto()
    REFUSED = auto()
    ALLERGEN = auto()
    FREE_OF = auto()
    DROPPED = auto()
    NOT_TOO = auto()
    OWNED = auto()
    DENIED = auto()
    STORY = auto()


REFUSING = (PhraseRole.REFUSED, PhraseRole.ALLERGEN, PhraseRole.FREE_OF)
NEGATIVE = (*REFUSING, PhraseRole.DROPPED, PhraseRole.NOT_TOO)
_CUED = {
    "request": PhraseRole.REQUEST,
    "moving_on": PhraseRole.REQUEST,
    "same_maker": PhraseRole.REQUEST,
    "replace": PhraseRole.REQUEST,
    "start_with": PhraseRole.REQUEST,
    "back": PhraseRole.REQUEST,
    "show_count": PhraseRole.REQUEST,
    "range": PhraseRole.REQUEST,
    "price_range": PhraseRole.REQUEST,
    "buy": PhraseRole.REQUEST,
    "having": PhraseRole.HAVING,
    "refuse": PhraseRole.REFUSED,
    "allergy": PhraseRole.ALLERGEN,
    "free_of": PhraseRole.FREE_OF,
    "drop": PhraseRole.DROPPED,
    "any": PhraseRole.DROPPED,
    "not_too": PhraseRole.NOT_TOO,
    "owned": PhraseRole.OWNED,
    "denied": PhraseRole.DENIED,
}
_LOOKING_BACK = {
    "refused": PhraseRole.REFUSED,
    "allergy_after": PhraseRole.ALLERGEN,
    "dropped": PhraseRole.DROPPED,
}


@dataclass(eq=False)
class Phrase:
    """Words and values side by side, such as "red wool scarf"."""

    pieces: list[Piece]
    role: PhraseRole
    cue: Piece | None = None
    """What gave it its role."""

    @property
    def words(self) -> range:
        return range(self.pieces[0].words.start, self.pieces[-1].words.stop)

    @property
    def with_cue(self) -> range:
        cue = self.cue.words if self.cue else self.words
        return range(min(cue.start, self.words.start), max(cue.stop, self.words.stop))

    @property
    def plain(self) -> list[int]:
        return [index for piece in self.pieces if piece.label == "word" for index in piece.words]


@dataclass(eq=False)
class Clause:
    message: Message
    pieces: list[Piece]
    number: int
    phrases: list[Phrase] = field(default_factory=list)

    @property
    def words(self) -> range:
        return range(self.pieces[0].words.start, self.pieces[-1].words.stop)

    def has(self, *labels: str) -> bool:
        return any(piece.label in labels for piece in self.pieces)

    @property
    def is_question(self) -> bool:
        if "?" in self.message.words[self.words.stop].marks:
            return True
        said = list(dropwhile(_OPENERS.__contains__, map(self.message.at, self.words)))
        if len(said) < 3 or said[0] not in WORDS["asking"]:
            return False
        # "Can be worn twice" and "where you can see it" go on describing.
        is_relative = said[0] in ("where", "when", "which", "who", "what") and said[1] in _AFTER_A_RELATIVE
        is_a_demand = said[0] == "should" and said[1] not in WORDS["subject"] | {"the", "this", "these"}
        is_how_to = said[:2] == ["how", "to"]
        return is_how_to or not (is_relative or is_a_demand or said[1] in ("be", "have", "need", "to"))

    @property
    def lifts_a_wish(self) -> bool:
        """As "forget the budget" does, whatever is said around it."""
        dropped = (phrase for phrase in self.phrases if phrase.cue and phrase.role is PhraseRole.DROPPED)
        names_one = any(self.message.at(phrase.words[-1]) in WORDS["aspect"] for phrase in dropped)
        return names_one and bool(self.message.dialogue.wishes) and not self.is_question

    @property
    def is_last(self) -> bool:
        return not any(map(self.message.is_content, self.message.everything[self.words.stop :]))

    @property
    def is_negative(self) -> bool:
        loose = (piece for piece in self.pieces if piece.label in ("word", "function", "denied"))
        return any(self.message.at(index) in WORDS["negative"] for piece in loose for index in piece.words)

    @property
    def is_bare(self) -> bool:
        """It names things and says nothing about them."""
        plain = (piece.words.start for piece in self.pieces if piece.label == "function")
        return all(
            self.message.at(index) in _TRANSPARENT | {"in", "for", "by", "from", "made"} for index in plain
        )

    @cached_property
    def acts(self) -> dict[str, float]:
        """The tagger's probability of each act. Empty without the model."""
        meaning = self.message.meaning
        if self.number == 0 and self.words.stop == len(self.message.words) - 1:
            return self.message.acts
        if not meaning or self.number >= _MOST_CLASSIFIED:
            return {}
        return tagged(self.message.as_written(self.words), meaning.encoder, most_windows=1).acts

    def is_surely(self, *acts: str) -> bool:
        return sum(self.acts.get(act, 0) for act in acts) >= thresholds.SURE_OF_ACT


def clauses_of(message: Message, pieces: list[Piece]) -> list[Clause]:
    clauses = [Clause(message, own, number) for number, own in enumerate(_divided(message, pieces))]
    for clause in clauses:
        clause.phrases = _Grouping(message, clause.pieces).phrases
    for number, clause in enumerate(clauses):
        _refuse_the_part(clause)
        _carry_into_list(clause, clauses[number + 1 : number + 6])
        _widen_the_refusal(clause, clauses[number + 1 : number + 2])
        if clause.has("never_again"):
            _refuse_what_was_tried(clauses[max(number - 2, 0) : number + 1])
    return clauses


def _divided(message: Message, pieces: list[Piece]) -> Iterator[list[Piece]]:
    own: list[Piece] = []
    for piece in pieces:
        first, second = message.at(piece.words.start), message.at(piece.words.start + 1)
        # In "wool and my skin don't get on", the two are one subject.
        joins_clauses = (
            first == "and"
            and second in WORDS["subject"]
            and (len(own) != 1 or second not in ("my", "his", "her"))
        )
        is_of_degree = first == "so" and message.at(piece.words.start - 1) in _LINKING_VERBS
        divides = piece.label == "break" or (
            piece.label == "function" and ((first in _DIVIDERS and not is_of_degree) or joins_clauses)
        )
        # Without punctuation, "I want" is where the story ends.
        begins = piece.label == "request" and first in ("i", "im", "id", "we", "do", "can", "have")
        begins = begins or _begins_a_question(message, piece.words.start)
        if own and (divides or (begins and any(each.label in ("word", "value") for each in own))):
            yield own
            own = []
        if not divides:
            own.append(piece)


def _begins_a_question(message: Message, index: int) -> bool:
    """Without punctuation, the order of the words shows it: "my desk is deep will it fit"."""
    is_begun = _QUESTION_WORD.search(message.before(index, 3)) or message.at(index - 1) in _BEFORE_A_POINT
    return bool(message.dialogue.exchanges and _QUESTION.match(message.after(index, 4))) and not is_begun


class _Grouping:
    """Goes through a clause's pieces, and gives each phrase the role that the words before it set."""

    def __init__(self, message: Message, pieces: list[Piece]) -> None:
        self.message = message
        self.phrases: list[Phrase] = []
        self.role = PhraseRole.OPENING
        self.cue: Piece | None = None
        is_open = False
        for piece in pieces:
            is_open = self._take(piece, is_open)

    @property
    def _is_used(self) -> bool:
        """Whether some phrase has the present role already."""
        return bool(self.phrases) and self.phrases[-1].cue is self.cue and self.phrases[-1].role is self.role

    @property
    def _awaits_its_object(self) -> bool:
        return self.role in NEGATIVE and not self._is_used

    def _goes_on_refusing(self, piece: Piece) -> bool:
        """As after the "or" of "nothing spicy or with ham" and of "nothing red or made of wool"."""
        return self.role in REFUSING and self.message.at(piece.words.start - 1) in ("or", "nor")

    def _take(self, piece: Piece, is_open: bool) -> bool:
        """Returns whether the next piece may join the last phrase."""
        message, word = self.message, self.message.at(piece.words.start)
        is_a_portion = singular(word) in WORDS["portion"] and message.at(piece.words.stop) == "of"
        if piece.label == "word" and is_a_portion:
            # The "large" of "a large jar of honey" is not the thing.
            if is_open and self.role in (PhraseRole.REQUEST, PhraseRole.OPENING):
                self.phrases[-1].role = PhraseRole.DETAIL
        elif piece.label in ("word", "value") and not _stands_apart(message, piece):
            if not is_open:
                self.phrases.append(Phrase([], self.role, self.cue))
            self.phrases[-1].pieces.append(piece)
            return True
        elif is_open and word == "of" and _is_inside_a_name(message, piece.words.start):
            self.phrases[-1].pieces.append(piece._replace(label="word"))
            return True
        elif is_open and word in ("and", "/") and _joins_two_modifiers(message, piece.words.start):
            return True
        elif is_open and piece.label == "free":
            _split_off_free(message, self.phrases, piece)
        elif piece.label == "value":
            is_a_limit = piece.want is not None and piece.want.range is not None
            is_in_reach = self._awaits_its_object or self._goes_on_refusing(piece)
            is_governed = is_in_reach and (self.role is PhraseRole.DROPPED or not is_a_limit)
            self.phrases.append(
                Phrase([piece], self.role, self.cue) if is_governed else Phrase([piece], PhraseRole.DETAIL)
            )
        else:
            self._take_a_link(piece, word)
        return False

    def _take_a_link(self, piece: Piece, word: str) -> None:
        if (
            piece.label in ("refused", "allergy_after")
            and self.role is PhraseRole.DENIED
            and not self._is_used
        ):
            return  # "A hat that won't make me itch" refuses no hat.
        if word in ("with", "from", "in") and self._has_refused_a_participle(piece):
            self.phrases.pop()
        elif not (self._goes_on_refusing(piece) and (piece.label == "having" or word in _DETAILING)):
            self.role, self.cue = self._role_after(piece, word)

    def _follows_the_thing_asked_of(self, piece: Piece) -> bool:
        """As the verb of "which jackets have hoods?" and of "do your lamps use bulbs?" does."""
        if not self.phrases or (words := self.phrases[-1].words).stop != piece.words.start:
            return False
        is_asked_of = (
            self.phrases[-1].role is PhraseRole.REQUEST or self.message.at(words.start - 1) == "your"
        )
        return is_asked_of and self.message.is_a_product(words[-1])

    def _has_refused_a_participle(self, link: Piece) -> bool:
        """In "not filled with down", what is refused is still to come."""
        if self.role not in REFUSING or not self._is_used or self.phrases[-1].pieces[0].want:
            return False
        before = link.words.start - 1
        return self.phrases[-1].words == range(before, before + 1) and self.message.at(before).endswith("ed")

    def _role_after(self, piece: Piece, word: str) -> tuple[PhraseRole, Piece | None]:
        if piece.label in _LOOKING_BACK and (self.phrases or piece.label != "allergy_after"):
            _look_back(self.message, self.phrases, piece)
            return PhraseRole.STORY, None
        if word in _EXCEPTING and piece.label == "refuse" and _is_doubly_negative(self.message, piece):
            return PhraseRole.HAVING, piece
        if word == "with" and piece.label == "having" and self.role is PhraseRole.DENIED and self._is_used:
            return self.role, self.cue  # "It mustn't clog with dust".
        is_its_object = self._awaits_its_object and piece.label in ("having", "request") and word != "i"
        if piece.label in _CUED and not is_its_object:
            return _CUED[piece.label], piece
        if word in _POSSESSING and self._follows_the_thing_asked_of(piece):
            return PhraseRole.HAVING, piece
        if word == "of" and self._is_used and self.cue and self.cue.label == "any":
            return PhraseRole.REQUEST, None  # "Any brand of tyre".
        if _begins_another_thing(self.message, piece, self.role, self.phrases):
            return self.phrases[0].role, self.phrases[0].cue
        if self.role in REFUSING and word in ("my", "his", "her", "our"):
            return PhraseRole.OWNED, None  # What the shopper has is never what is refused.
        if piece.label == "function" and (
            not self._awaits_its_object or word in ("i", "to", "if", "them", "it")
        ):
            return _after_function_word(word, self.role, self.cue, self._is_used)
        return self.role, self.cue


def _is_doubly_negative(message: Message, without: Piece) -> bool:
    """As in "I won't buy one without a pocket"."""
    clause = message.clause_before(without.words.start)
    return bool(_NOT_WITHOUT.search(clause)) and message.at(without.words.stop) not in ("my", "his", "her")


def _stands_apart(message: Message, piece: Piece) -> bool:
    """A limit or a person stands by itself, and is never refused along with its neighbours."""
    if piece.want is None or len(piece.words) == 1:
        return False
    is_a_limit = piece.want.range is not None and not message.is_content(piece.words.start)
    return is_a_limit or message.at(piece.words.start) in ("for", "in", "im")


def _begins_another_thing(message: Message, piece: Piece, role: PhraseRole, phrases: list[Phrase]) -> bool:
    """The "and" of "a helmet for work and a lock" goes back to what is asked for."""
    is_asking = bool(phrases) and phrases[0].role in (PhraseRole.OPENING, PhraseRole.REQUEST)
    return (
        is_asking
        and role in (PhraseRole.PURPOSE, PhraseRole.DETAIL)
        and message.after(piece.words.start, 2) in ("and a", "and an", "and some")
    )


def _after_function_word(
    word: str, role: PhraseRole, cue: Piece | None, is_used: bool
) -> tuple[PhraseRole, Piece | None]:
    if word in _TRANSPARENT and (
        role not in NEGATIVE or word in ("or", "nor", "and", "/", "a", "an", "any", "of", "the")
    ):
        return role, cue
    if role is PhraseRole.DENIED and word not in ("in", "for", "i"):
        return role, cue  # "Won't turn my finger green" wishes for no colour.
    if role is PhraseRole.REQUEST and not is_used and word in ("me", "us", "to", "get", "see", "my", "with"):
        return role, cue
    if word in _DETAILING:
        return PhraseRole.DETAIL, None
    return PhraseRole.PURPOSE if word == "for" else PhraseRole.STORY, None


def _is_inside_a_name(message: Message, index: int) -> bool:
    """As in "chest of drawers", and not in "a pair of boots"."""
    return (
        message.is_content(index + 1)
        and message.is_sold(index - 1)
        and len(message.catalog.fulltext.holding(message.after(index - 1, 3), HEADLINE)) > 2
    )


def _joins_two_modifiers(message: Message, index: int) -> bool:
    """As in "plug and play adapter", where the shop's own names have the pair."""
    first, second = message.spelt(index - 1), message.spelt(index + 1)
    if first != singular(first) or not all(map(message.is_content, range(index + 1, index + 3))):
        return False
    if singular(message.at(index + 2)) in _BUNDLES:
        return True  # "Keyboard and mouse set".
    pairs = (f"{first} and {second}", f"{first} {second}")
    return message.at(index + 2) != "free" and len(message.catalog.fulltext.holding_any(pairs, HEADLINE)) > 0


def _split_off_free(message: Message, phrases: list[Phrase], free: Piece) -> None:
    """In "organic nut and gluten free bread", only the nut and the gluten are absent."""
    phrase = phrases[-1]
    absent = Phrase([phrase.pieces.pop()], PhraseRole.FREE_OF, free)
    if not phrase.pieces:
        phrases.pop()
        if (
            phrases
            and message.at(absent.words.start - 1) == "and"
            and phrases[-1].words.stop == absent.words.start - 1
            and len(phrases[-1].pieces) == 1
            and len(phrases[-1].words) == 1
            and (
                is_substance(message.text(phrases[-1].words))
                or not message.is_a_product(phrases[-1].words.start)
            )
        ):
            phrases[-1].role, phrases[-1].cue = PhraseRole.FREE_OF, free
    phrases.append(absent)


def _look_back(message: Message, phrases: list[Phrase], cue: Piece) -> None:
    """The subject is the last phrase, with those that "and" or "or" ties to it."""
    for place in reversed(range(len(phrases))):
        phrase = phrases[place]
        # "Do you sell hats or not?" still asks for hats.
        overrules = cue.label == "dropped" and message.at(cue.words.start) != "or"
        if phrase.role in (PhraseRole.REQUEST, PhraseRole.DENIED) and not overrules:
            return
        if message.at(phrase.words.start - 1) == "anything" and any(
            p.want and p.want.range for p in phrase.pieces
        ):
            return  # The limit of "anything under 8 TB is no good" has been turned round already.
        phrase.role, phrase.cue = _LOOKING_BACK[cue.label], cue
        if (
            not place
            or phrases[place - 1].words.stop + 1 != phrase.words.start
            or message.at(phrase.words.start - 1) not in ("and", "or", "/")
        ):
            return


def _refuse_the_part(clause: Clause) -> None:
    """ "I don't want a blind with cords" wants a blind."""
    message = clause.message
    for thing, part in pairwise(clause.phrases):
        is_one_of_them = message.at(thing.words.start - 1) in ("a", "an") and message.is_sold(thing.words[-1])
        is_plain = all(piece.want is None for piece in thing.pieces)
        if (
            thing.role is PhraseRole.REFUSED
            and part.role is PhraseRole.HAVING
            and is_one_of_them
            and is_plain
        ):
            for each in [each for each in clause.phrases if each.cue is part.cue]:
                each.role = PhraseRole.REFUSED
            thing.role = PhraseRole.REQUEST


def _carry_into_list(clause: Clause, following: list[Clause]) -> None:
    """Commas do not end "no pink, purple or orange", nor "I need a helmet, a lock and some lights"."""
    phrases = [each for each in clause.phrases if not any(p.want and p.want.budget for p in each.pieces)]
    if not phrases or clause.phrases[-1].words.stop != clause.words.stop:
        return
    last, message = phrases[-1], clause.message
    is_needed = (
        last.cue is not None and "needs" in message.text(last.cue.words) and not message.dialogue.kinds
    )
    is_needed = is_needed and len(phrases) == 1 and message.is_sold(last.words[-1])
    if last.role is PhraseRole.REQUEST or is_needed:
        for item in _rest_of_the_list(following, {"and", "or", "plus"}):
            item.role = last.role = PhraseRole.REQUEST
            item.cue = last.cue
    elif last.role in REFUSING and last is clause.phrases[-1]:
        for item in _rest_of_the_list(following, {"or", "nor"}):
            item.role, item.cue = last.role, None


def _widen_the_refusal(clause: Clause, following: list[Clause]) -> None:
    """As in "wool is out, and that includes merino"."""
    if clause.phrases and clause.phrases[-1].role in REFUSING:
        for each in (each for each in following if _EVEN.match(clause.message.text(each.words))):
            for item in each.phrases[:1]:
                item.role, item.cue = clause.phrases[-1].role, None


def _rest_of_the_list(clauses: list[Clause], last_links: set[str]) -> list[Phrase]:
    """Empty unless one of `last_links` comes before the last item."""
    items: list[Phrase] = []
    links: set[str] = set()
    for clause in clauses:
        message = clause.message
        opens_with_an_item = clause.phrases and clause.phrases[0].role is PhraseRole.OPENING
        if message.words[clause.words.start - 1].marks not in (",", ":") or not opens_with_an_item:
            break
        if message.at(clause.words.start) in ("size", "sizes"):
            break  # "No grey or black, size M or L".
        items += [phrase for phrase in clause.phrases if phrase.role is PhraseRole.OPENING]
        links |= {
            message.at(piece.words.start) for piece in clause.pieces if piece.label in ("function", "also")
        }
        dangles = "and" in map(message.at, range(clause.phrases[-1].words.stop, clause.words.stop))
        if (
            links & last_links
            and not links & {"just", "only"}
            and not (dangles and clause is not clauses[-1])
        ):
            return items
        if not clause.is_bare:
            break
    return items if links & last_links and not links & {"just", "only"} else []


def _refuse_what_was_tried(clauses: list[Clause]) -> None:
    """As in "I had a jute one and it shed, never again"."""
    message = clauses[0].message
    told = [
        phrase for clause in clauses for phrase in clause.phrases if phrase.role is not PhraseRole.REQUEST
    ]
    for phrase in told:
        values = [piece for piece in phrase.pieces if piece.want and piece.want.slot in _TRIED]
        if values:
            phrase.pieces, phrase.role, phrase.cue = values, PhraseRole.REFUSED, None
    if told and told[0].role is PhraseRole.OPENING and all(each.role not in REFUSING for each in told):
        pair = told[0].words[:2]  # A verb may follow it.
        if len(pair) == 2 and message.named_so(list(pair)):
            subject = [piece for piece in told[0].pieces if piece.words.start in pair]
            told[0].pieces, told[0].role, told[0].cue = subject, PhraseRole.REFUSED, Piece("tried", pair)
