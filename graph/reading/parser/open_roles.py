"""Where the cues leave a phrase's role open, the tagger settles it."""

import math
from collections.abc import Iterator

from graph.reading.parser.clauses import REFUSING, Clause, Phrase, PhraseRole
from graph.reading.parser.cues import PARTICLES, SAYS_NOTHING, pattern
from graph.reading.parser.message import Message, Piece
from graph.reading.parser.noun_phrases import is_adjective
from graph.reading.parser.value_spans import is_for_safety
from tools import thresholds
from tools.arrays import contains, union
from tools.attributes.claims import is_an_ingredient, is_substance
from tools.catalog.fulltext import HEADLINE
from tools.language.designations import shape_of
from tools.language.words import singular

_UNPLACED = (PhraseRole.OPENING, PhraseRole.STORY, PhraseRole.DETAIL, PhraseRole.HAVING, PhraseRole.OWNED)
_OPEN = (*_UNPLACED, PhraseRole.PURPOSE, PhraseRole.DENIED)
_TELLING = (
    "refuse", "refused", "allergy", "allergy_after", "free", "free_of", "not_too", "drop", "dropped",
    "liked", "welcome", "indifferent", "request", "pointer",
)  # fmt: skip
_IT = "(?:it|that|them|those|any|one|either)(?= (?:,|in (?:it|them)|please|at all)(?: |$))"
_WITHOUT_IT = pattern(
    "(?:without|(?:free|clear|none) of|free from|nothing (?:with|containing)"
    "|(?:hasnt|havent) got"
    f"|(?:doesnt|dont|cant|mustnt|shouldnt|not) (?:have|contain|use|need|run|take|rely on)) {_IT}"
    "|not (?:that|those) (?:sorts?|kinds?|types?){END}|(?:isnt|arent|not) like that{END}|that stuff is"
    "|(?:pass on|not|avoid) that (?:brand|make)|(?:take|leave) (?:those|them) out"
    "|none in (?:it|them)|(?:has|have|contains?|with) none{END}"
    "|(?:hate|detest|cant (?:stand|bear)) (?:it|the stuff){END}"
)
_WITH_IT = pattern(
    "(?:with|has|have|containing) (?:it|that|some) in (?:it|them)|(?:contains?|containing) (?:it|that)"
)
_OTHERS = pattern("(?:what|which|any|some) other|another|a different|(?:any|some)(?:one|body) else")
_IN_THAT = pattern("(?:in|takes?|fits?) (?:that|this|the same) (?P<slot>color|size)|in that{END}")
_NEVER_MISLEADING = pattern(
    "without|no|non|except|excluding|but|avoid|neither|nor"
    "|nothing (?:with|in|from|by|made|that|thats|containing)"
)
_THEIRS = pattern("their|of theirs|(?:from|by) them")
_LIKES = pattern(
    "(?:i|we|he|she)(?: really| only| just)? (?:like|love|adore|prefer)s?$|the same (?:from|by|in)$"
)
_GOES_ON = pattern(",|for|with|in|on|and|or|please|that|to|if|at|all")


def settle_roles(message: Message, clauses: list[Clause], wanted: list[Phrase]) -> None:
    """`wanted` are the phrases that name the things asked for."""
    if not (message.dialogue.exchanges or wanted):
        return
    for cue, role in ((_WITHOUT_IT, PhraseRole.REFUSED), (_WITH_IT, PhraseRole.HAVING)):
        if pronoun := next((words for words, _ in message.find(cue)), None):
            _settle_the_antecedent(message, clauses, wanted, pronoun, role)
            break
    values = sum(any(map(_is_refusable, phrase.pieces)) for clause in clauses for phrase in clause.phrases)
    for clause in clauses:
        if not message.acts:
            _doubt_by_rules(clause, wanted)
        elif not _only_lists(clauses):
            clause.phrases = [
                part
                for phrase in clause.phrases
                for part in (
                    [phrase]
                    if phrase in wanted
                    else _settled(clause, phrase, is_opening=bool(wanted), is_alone=values < 2)
                )
            ]
    if wanted:
        _settle_the_brand_spoken_of(message, clauses, wanted[0])
        _settle_the_value_pointed_at(message, clauses, wanted)


def _settle_the_brand_spoken_of(message: Message, clauses: list[Clause], wanted: Phrase) -> None:
    """Before "their boots" a brand is asked for, and before "what other boots?" it is refused."""
    is_theirs, asks_for_others = any(message.find(_THEIRS)), any(message.find(_OTHERS))
    earlier = (each for clause in clauses for each in clause.phrases if each.words.stop < wanted.words.start)
    for phrase in earlier:
        brands = [piece for piece in phrase.pieces if piece.want and piece.want.slot == "brand"]
        if (
            brands
            and asks_for_others
            and phrase.role in (PhraseRole.NOT_TOO, PhraseRole.OWNED, PhraseRole.STORY)
        ):
            phrase.pieces, phrase.role, phrase.cue = brands, PhraseRole.REFUSED, None
        elif brands and is_theirs and phrase.role not in REFUSING:
            phrase.pieces, phrase.role, phrase.cue = brands, PhraseRole.REQUEST, None


def _settle_the_value_pointed_at(message: Message, clauses: list[Clause], wanted: list[Phrase]) -> None:
    """In "my sofa is green, so a cushion in that colour", a part of the story becomes a wish."""
    for words, match in message.find(_IN_THAT):
        slots = ("color",) if match["slot"] == "color" else ("size", "length")
        earlier = (each for clause in clauses for each in clause.phrases if each.words.stop <= words.start)
        for phrase in (each for each in earlier if each not in wanted and each.role not in REFUSING):
            if values := [piece for piece in phrase.pieces if piece.want and piece.want.slot in slots]:
                phrase.pieces, phrase.role, phrase.cue = values, PhraseRole.REQUEST, None


def _settle_the_antecedent(
    message: Message, clauses: list[Clause], wanted: list[Phrase], pronoun: range, role: PhraseRole
) -> None:
    """In "I have bindings, so skis without them", the pronoun stands for something named before."""
    earlier = [each for clause in clauses for each in clause.phrases if each.words.stop <= pronoun.start]
    if any(phrase.role in REFUSING for phrase in earlier):
        return

    names = [message.value(each.plain) for each in wanted if each.plain] or message.dialogue.kinds
    members = union(*map(message.members, names))

    is_plural = message.at(pronoun[-1]) in ("them", "those")

    def likelihood(phrase: Phrase) -> tuple[bool, ...]:
        last = phrase.words[-1]
        is_a_value, word = any(map(_is_refusable, phrase.pieces)), message.spelt(last)
        is_contained = is_substance(word) or is_an_ingredient(message.catalog, word)
        is_owned = phrase.role is PhraseRole.OWNED and message.is_a_product(last)
        is_of_the_kind = bool(contains(message.catalog.fulltext.holding(word, HEADLINE), members).any())
        return (
            is_plural and is_of_the_kind and word != singular(word),
            is_contained and word not in PARTICLES,
            is_of_the_kind,
            is_a_value,
            is_owned,
            message.vocabulary.title_count(word) > 0,
            phrase.role is not PhraseRole.OWNED
            and bool(contains(message.catalog.fulltext.holding(word), members).any()),
        )

    for phrase in earlier:  # The verb of "alcohol stings" is no part of it.
        first = phrase.pieces[0]
        is_a_verb = message.at(first.words.stop).endswith("s") and not message.is_a_product(first.words.stop)
        if is_a_verb and (is_substance(message.text(first.words)) or _is_refusable(first)):
            del phrase.pieces[1:]

    named = [
        phrase
        for phrase in reversed(earlier)
        if phrase not in wanted
        and phrase.role in (*_OPEN, PhraseRole.REQUEST)
        and message.before(phrase.words.start, 2) not in ("into my", "on my", "up my")  # It is what suffers.
        and (any(map(_is_refusable, phrase.pieces)) or _telling_words(message, phrase))
    ]
    if named and any(likelihood(antecedent := max(named, key=likelihood))):
        antecedent.role, antecedent.cue = role, Piece("pronoun", antecedent.words)


def _only_lists(clauses: list[Clause]) -> bool:
    """As "red, wool" does, and "orange? yuck" does not."""
    message = clauses[0].message
    said = (message.spelt(index) for clause in clauses for phrase in clause.phrases for index in phrase.plain)
    is_a_list = all(clause.is_bare for clause in clauses) and all(map(message.vocabulary.count, said))
    pieces = [piece for clause in clauses for piece in clause.pieces]
    may_refuse = len(pieces) > 1 and message.acts["refuse"] >= thresholds.DOUBTFUL_STANCE
    is_exclaimed = any(piece.label == "hesitation" for piece in pieces)
    return is_a_list and not (may_refuse and (is_exclaimed or not all(piece.want for piece in pieces)))


def _settled(clause: Clause, phrase: Phrase, *, is_opening: bool, is_alone: bool) -> Iterator[Phrase]:
    message = clause.message
    values = [piece for piece in phrase.pieces if _is_refusable(piece)]
    words = values[0].words if values else _telling_words(message, phrase)
    is_open = phrase.role in _OPEN and not (phrase.cue and phrase.cue.label == "pronoun")
    if values and is_open and not clause.is_negative and _LIKES.search(message.before(words.start, 3)):
        phrase.role, phrase.cue = PhraseRole.DETAIL, None
    elif words and is_open and not clause.has("pointer") and not _is_asked_for(clause, phrase):
        role = _role_by(
            clause, phrase, words, is_a_value=bool(values), is_opening=is_opening, is_alone=is_alone
        )
        if role and values and len(phrase.pieces) > len(values):
            # In "his school has banned red bags", only the colour is refused.
            yield Phrase(values, role)
            phrase.pieces = [piece for piece in phrase.pieces if piece not in values]
        elif role:
            phrase.role, phrase.cue = role, None
    elif values and phrase.role is PhraseRole.REFUSED and _is_praise(clause, phrase, words):
        phrase.role, phrase.cue = PhraseRole.DETAIL, None
    yield phrase


def _is_asked_for(clause: Clause, phrase: Phrase) -> bool:
    """As is all of "a sweatshirt made from recycled material", and a new colour in the old one's place."""
    message, slots = clause.message, (piece.want.slot for piece in phrase.pieces if piece.want)
    is_preferred = phrase.role is PhraseRole.OPENING and message.at(phrase.words.stop) == "not"
    if clause.is_bare and (clause.has("hedge") or (is_preferred and phrase is not clause.phrases[-1])):
        return True
    is_new = not any(map(message.was_said, phrase.words))
    is_the_upshot = clause.is_last and message.at(clause.words.start - 1) == "so"  # "So waterproof ones".
    if clause.is_bare and is_new and is_the_upshot:
        return True
    if clause.is_bare and is_new and any(map(message.standing, slots)) and not message.is_surely("refuse"):
        return True
    is_attached = phrase.role in (PhraseRole.HAVING, PhraseRole.DETAIL, PhraseRole.PURPOSE) or any(
        piece.label == "liked" and piece.words.start == phrase.words.stop for piece in clause.pieces
    )
    # A mere "with" says little, where "only wears" and "mad about" leave no doubt.
    is_cued = phrase.role is PhraseRole.HAVING and phrase.cue is not None and len(phrase.cue.words) > 1
    return is_attached and (is_cued or clause.has("request", "liked")) and not clause.is_negative


def _role_by(
    clause: Clause, phrase: Phrase, words: range, *, is_a_value: bool, is_opening: bool, is_alone: bool
) -> PhraseRole | None:
    message = clause.message
    stance = message.stance(words)
    is_standing = any(map(message.was_said, words)) or message.was_refused(words)
    is_let_go = stance.dropped >= max(stance.refused, thresholds.DOUBTFUL_STANCE) or message.is_surely("lift")
    if is_standing and is_let_go:
        return PhraseRole.DROPPED
    # Acts and stances err in different places. The act of an opening message is only a search.
    by_act = max(clause.acts.get("refuse", 0), message.acts["refuse"] * is_alone)
    if not is_a_value:
        against = math.sqrt(stance.refused * by_act) * (phrase.role is not PhraseRole.DENIED)
    elif is_opening:
        against = stance.refused + stance.dropped
    else:
        against = (stance.refused + min(stance.dropped, by_act) + by_act) / 2
    if against >= thresholds.SURE_OF_STANCE and stance.refused >= thresholds.DOUBTFUL_STANCE / 2:
        return PhraseRole.REFUSED
    is_in_doubt = (
        against >= thresholds.DOUBTFUL_STANCE if is_a_value else stance.refused >= thresholds.OVERRULES
    )
    if is_in_doubt and (is_a_value or phrase.role is PhraseRole.HAVING) and not message.is_surely("correct"):
        return PhraseRole.NOT_TOO  # Neither wanted nor refused.
    is_scenery = stance.wish + stance.thing < thresholds.DOUBTFUL_STANCE / 2 and not clause.is_last
    is_relative = phrase.cue is not None and message.at(phrase.cue.words.start) in ("that", "which")
    is_attached = phrase.role is PhraseRole.PURPOSE or (phrase.role is PhraseRole.HAVING and is_relative)
    return PhraseRole.OWNED if is_scenery and not is_attached else None


def _is_praise(clause: Clause, phrase: Phrase, words: range) -> bool:
    """A cue can mislead: "I can't get enough of olive". Only act and stance together overrule one."""
    if phrase.cue and _NEVER_MISLEADING.match(clause.message.after(phrase.cue.words[-1], 2)):
        return False
    stance, acts = clause.message.stance(words), clause.message.acts
    return min(stance.wish, acts["refine"]) >= 1 - thresholds.DOUBTFUL_STANCE / 2


def _is_refusable(piece: Piece) -> bool:
    want = piece.want
    if want is None or want.range or want.value.startswith("non ") or shape_of(want.value):
        return False
    return want.slot not in ("gender", "use_case", "size") and not is_for_safety(want)


def _telling_words(message: Message, phrase: Phrase) -> range:
    """Empty unless they name something that a listing could speak of."""
    if not phrase.plain or is_adjective(message, last := phrase.plain[-1]):
        return range(0)
    word = message.spelt(last)
    is_named = message.vocabulary.count(word) or message.is_capitalised(last) or message.is_a_product(last)
    is_listed = is_named and word not in SAYS_NOTHING and singular(word) not in message.earlier_heads
    return phrase.words if is_listed else range(0)


def _doubt_by_rules(clause: Clause, wanted: list[Phrase]) -> None:
    """Without the tagger, any value that is remarked on is neither wanted nor refused."""
    message = clause.message
    # "Cotton that won't shrink" wants cotton, where "cotton won't do" does not.
    denials = (message.at(piece.words.start) for piece in clause.pieces if piece.label == "denied")
    if clause.has(*_TELLING) or clause.is_bare or not {"that", "which", "without"}.isdisjoint(denials):
        return
    unplaced = (phrase for phrase in clause.phrases if phrase.role in _UNPLACED and phrase not in wanted)
    if not (valued := [phrase for phrase in unplaced if any(map(_is_refusable, phrase.pieces))]):
        return
    role, goes_on = valued[0].role, _GOES_ON.fullmatch(message.at(valued[0].words.stop))
    if clause.is_negative or role is PhraseRole.STORY or (role is PhraseRole.OPENING and not goes_on):
        for phrase in valued:
            phrase.role = PhraseRole.NOT_TOO
