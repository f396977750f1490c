"""What kind of product is asked for."""

from collections.abc import Iterator
from typing import NamedTuple

from graph.commands import Want
from graph.mentions import root
from graph.reading.regex.cues import START, WORD, Cue, word_set
from graph.reading.regex.hedges import is_hedged
from graph.reading.regex.noun_phrases import describes, noun_phrase, up_to_head
from graph.reading.regex.reading import Reading, only
from graph.reading.regex.word_lists import ASPECTS, BODY, PARTS, VAGUE_NOUNS, is_product_noun
from tools.arrays import contains
from tools.catalog.fulltext import HEADLINE
from tools.language.lexicon import COLORS, MATERIALS, RECIPIENTS, USE_CASES
from tools.search.kinds import products_called

_WHOM = rf"(?: (?:me|us|him|her|them|myself|my {WORD}(?= (?:a|an|some) )))?"
_ASKING = Cue(
    "(?:look|looking|search|searching|shopping|hunting|browsing|hoping|asking|lookout|market|options) for",
    "(?:(?:we|i|to|lets|me) (?:have a )?look|looking) at|(?:point|direct) me (?:to|at|towards)|any chance of",
    f"(?:i|im|am) (?:search|searching|wanting|needing|hunting)|{START}(?:chasing|got|why not)",
    "(?:me|to) (?:pick|choose)|to replace (?:my|our)|have you any|you (?:might|may|happen to) have",
    "(?<!it )(?<!that )(?<!they )(?:needs?|wants?|wanted|requires?)(?: is| are)?|in need of|interested in",
    f"(?:{START}|(?:im|am|were|are|is|hes|shes|was) (?:just |also |really )?)after|seeking",
    "(?:id|would|wed|hed|shed|i should)(?: really| also| much| just)? "
    "(?:like|love|prefer|rather have|rather)",
    "i fancy|could (?:do with|use)|(?:ill|can i|could i|may i) have|treat (?:myself|him|her) to",
    rf"(?<!not )(?:buy|buying|purchase|find|show|recommend|suggest|give|order|see|browse){_WHOM}",
    rf"(?:(?:to|ill|just|lets|can i|could i|should i|of) |{START})(?:get|getting){_WHOM}",
    "you(?: guys)?(?: also)? (?:have|got|sell|carry|stock|do)|(?:got|have) any|(?:is|are) there",
    rf"{START}any|(?:what|how) about|(?:whats|(?:what|which|where) (?:is|are))(?= (?:your|the|a) )",
    "(?:switch|move on|moving on) to|lets (?:do|try|look at)|thinking (?:of|about)",
)
_OPENER = Cue(
    rf"{START}(?:(?:and|but|so|now|next|then|also|ok|okay|well|hm+|um+|oh|yes|yeah|no|actually|please|just"
    r"|maybe|perhaps|probably|ideally|preferably|i think|i guess|something like|more like|more of|what"
    rf"|which|not sure|its|wear) ){{0,4}}{WORD}"
)
# After the phrase, these make it the subject of a remark, a companion, or a mere description.
_REMARK = Cue(
    r"(?:\w+ing |(?:in|on|behind|of) (?:my|our|the) \w+ )?"
    r"(?:(?:is|are)(?! (?:\w+ier|better|nicer|what) )|was|were|looks?|keeps?|can|will(?! do)|wont|sorted)"
)
_COMPANION = Cue(
    "included|(?:on|in|with) (?:it|them)|built in|inside|kind|type|sort|look|ones?|things?|stuff|up as"
)
_WISHING = Cue("wants?|like|love")
_AS_WELL = Cue("too|as well|also|for (?:it|them)|to (?:match|go)")
_MAY_FOLLOW = word_set("for in with by from and or under over that")
_ENDS_A_SEARCH = Cue(",|for|by|from|please|then|instead|now|in(?! (?:to|the|it|with) )")
_SHOP_TALK = word_set("you for any")
_NOT_A_PRODUCT = VAGUE_NOUNS | ASPECTS | BODY | RECIPIENTS.keys()
_LONGEST_NAME = 3
_MOST_CANDIDATES = 12
# A noun that this share of the wanted kind's listings use is something that such products have.
_COMMONLY = 0.1


class _Candidate(NamedTuple):
    words: range
    asked_outright: bool


def find_request(reading: Reading) -> None:
    """Sets `reading.request`, so that the words in it can be read as describing the product."""
    named = [found for found in _candidates(reading) if found.words and _names_a_product(reading, found)]
    if reading.changed_mind:
        # The old product is often named in the story before the new one.
        named.sort(key=lambda found: _is_the_old_one(reading, found.words))
    if named:
        reading.request, reading.asked_outright = named[0]
        reading.named[reading.request[-1]] = "category"


def read_category(reading: Reading) -> None:
    words = reading.request
    if not words:
        return
    firm = _is_plainly_asked_for(reading, words) and not is_hedged(reading, words)
    for _ in range(_LONGEST_NAME):
        name = _name(reading, words)
        reading.add(Want(slot="category", value=reading.value(name), firm=firm), name)
        if not (words := _next_in_list(reading, words)):
            break


def _candidates(reading: Reading) -> Iterator[_Candidate]:
    for cue in (_ASKING, _OPENER):
        for found, _ in zip(reading.find(cue), range(_MOST_CANDIDATES), strict=False):
            start = found.words.stop if cue is _ASKING else found.words[-1]
            yield _Candidate(up_to_head(reading, noun_phrase(reading, start)), cue is _ASKING)


def _names_a_product(reading: Reading, candidate: _Candidate) -> bool:
    words = candidate.words
    head, following = reading.spelt(words[-1]), reading.after(words.stop, 5)
    if head in _NOT_A_PRODUCT or words[-1] in reading.named or _COMPANION.opens(following):
        return False
    if not reading.is_kind(words[-1]) and reading.vocabulary.brand(reading.text(words)):
        return False
    if "'" in reading.written(only(words[-1])).replace("’", "'"):
        return False
    if not reading.earlier_roots or reading.has("start_over"):
        return _opens_a_search(reading, candidate)
    return _is_the_old_one(reading, words) or _names_another_product(reading, candidate)


def _opens_a_search(reading: Reading, candidate: _Candidate) -> bool:
    words = candidate.words
    if reading.is_kind(words[-1]):
        is_asked = candidate.asked_outright or reading.at(words.start - 1) in ("which", "what")
        return is_asked or not _REMARK.opens(reading.after(words.stop, 5))
    if reading.spelt(words[-1]) in PARTS and len(words) == 1:
        return False
    return candidate.asked_outright or (len(words) <= 4 and _is_all_there_is(reading, words))


def _names_another_product(reading: Reading, candidate: _Candidate) -> bool:
    """Mid-search most nouns describe what is wanted already. To take one for a product loses the search."""
    words = candidate.words
    head, is_counted = reading.spelt(words[-1]), reading.at(words.start - 1) in ("a", "an")
    if head in PARTS and not (candidate.asked_outright and reading.changed_mind):
        return False
    if head in MATERIALS and not _is_a_thing_here(reading, words):
        return False
    if not candidate.asked_outright and _REMARK.opens(reading.after(words.stop, 5)):
        return False
    if reading.dropped_category and (candidate.asked_outright or is_counted):
        return True
    if not reading.is_kind(words[-1]):
        return _names_what_is_not_sold(reading, candidate)
    if reading.changed_mind or reading.dropped_category or not reading.standing("category"):
        return True
    if candidate.asked_outright:
        return not _is_an_extra(reading, words)
    return _is_typed_as_a_search(reading, words)


def _is_a_thing_here(reading: Reading, words: range) -> bool:
    """After jackets, "red fleece" names a material. After kettles, it names a product."""
    is_bare = len(words) == 1 and reading.at(words.start - 1) not in ("a", "an")
    is_unrelated = bool(reading.standing("category")) and not _share_mentioning(reading, words[-1])
    return not is_bare and is_unrelated and reading.is_kind(words[-1])


def _share_mentioning(reading: Reading, index: int) -> float:
    """Of the listings of the kind wanted until now, the share that use this word."""
    wanted = products_called(reading.catalog, reading.standing("category")[-1].value)
    mentioning = contains(reading.catalog.fulltext.holding(reading.spelt(index)), wanted)
    return float(mentioning.mean()) if len(wanted) else 0.0


def _names_what_is_not_sold(reading: Reading, candidate: _Candidate) -> bool:
    words = candidate.words
    head, unheard_of = reading.spelt(words[-1]), not reading.vocabulary.count(reading.spelt(words[-1]))
    asks_the_shop = candidate.asked_outright and not _SHOP_TALK.isdisjoint(
        reading.before(words.start).split()
    )
    if is_product_noun(head):
        plainly = asks_the_shop or reading.changed_mind or unheard_of
    else:
        plainly = unheard_of and (asks_the_shop or (reading.changed_mind and candidate.asked_outright))
    return plainly and _is_all_there_is(reading, words) and not is_hedged(reading, words)


def _is_an_extra(reading: Reading, words: range) -> bool:
    """In "I'd like a stand too" and "I want the dress to come off", a doll is still what is wanted."""
    is_a_part = reading.at(words.start - 1) == "the" and reading.at(words.stop) == "to"
    only_wished = _WISHING.within(reading.before(words.start, 4))
    return is_a_part or (only_wished and bool(_AS_WELL.opens(reading.after(words.stop))))


def _is_typed_as_a_search(reading: Reading, words: range) -> bool:
    """Bare words name a new product when they are the whole message and the shop lists things so named."""
    if reading.at(words.start - 1) in ("the", "that", "like") or reading.before(words.start, 2) == "like a":
        return False
    name = reading.value(_name(reading, words))
    if _AS_WELL.opens(reading.after(words.stop)) or not _is_mainly_a_name(reading, reading.spelt(words[-1])):
        return False
    is_uncounted = reading.at(words.start - 1) not in ("a", "an") and not name.endswith("s")
    if len(words) > 1 and is_uncounted and _share_mentioning(reading, words[-1]) >= _COMMONLY:
        # A top is made of "soft jersey", and a cable has a "green jacket".
        return False
    is_listed = " " not in name or len(reading.catalog.fulltext.holding(name, HEADLINE)) > 0
    is_described = reading.at(words.stop) in COLORS or words.stop in reading.named
    is_closed = is_described or bool(_ENDS_A_SEARCH.opens(reading.after(words.stop)))
    return is_listed and is_closed and not is_hedged(reading, words) and _is_all_there_is(reading, words)


def _is_mainly_a_name(reading: Reading, word: str) -> bool:
    """One odd title is enough to make "plays" a kind of product in a large catalog."""
    entry = reading.vocabulary.entry(word)
    return is_product_noun(word) or 2 * entry.kinds >= max(entry.titles, entry.products / 2)


def _is_the_old_one(reading: Reading, words: range) -> bool:
    return root(reading.spelt(words[-1])) in reading.earlier_heads


def _is_plainly_asked_for(reading: Reading, words: range) -> bool:
    if reading.asked_outright:
        return True
    if not reading.is_kind(words[-1]):
        # A word of the listings that is no product's name may be meant as anything.
        head = reading.spelt(words[-1])
        return is_product_noun(head) or not reading.vocabulary.count(head)
    return not reading.dialogue.exchanges or reading.changed_mind or _is_all_there_is(reading, words)


def _is_all_there_is(reading: Reading, words: range) -> bool:
    """Whether the message is the phrase, give or take descriptions and whom or what it is for."""
    if reading.at(words.stop) in ("me", "him", "her", "of") or _REMARK.opens(reading.after(words.stop, 5)):
        return False
    for index in reading.content():
        if not _MAY_FOLLOW.isdisjoint(map(reading.at, range(words.stop, index + 1))):
            break
        if (
            index not in words
            and not describes(reading, index)
            and reading.at(index) not in ("show", "after")
        ):
            return False
    return True


def _next_in_list(reading: Reading, words: range) -> range:
    """The "ties" of "shirts and ties"."""
    if reading.at(words.stop) not in ("and", "or"):
        return range(0)
    following = up_to_head(reading, noun_phrase(reading, words.stop + 1))
    is_product = following and reading.is_kind(following[-1]) and following[-1] not in reading.named
    return (
        following if is_product and reading.spelt(following[-1]) not in PARTS | _NOT_A_PRODUCT else range(0)
    )


def _name(reading: Reading, words: range) -> range:
    """The head and the words before it that say which kind: "rain jacket" out of "warm blue rain jacket"."""
    start = words[-1]
    while start > words.start and words.stop - start < _LONGEST_NAME and _is_in_name(reading, start - 1):
        start -= 1
    return range(start, words.stop)


def _is_in_name(reading: Reading, index: int) -> bool:
    word = reading.spelt(index)
    is_a_unit = reading.at(index - 1)[0].isdigit() and index - 1 not in reading.named
    if index in reading.named or is_a_unit or word in ASPECTS or "'" in reading.written(only(index)):
        return False
    is_hyphenated = reading.words[index + 1].joined or reading.at(index + 1) == "up"
    says_what_it_does = word in USE_CASES or word == "down" or reading.at(index + 1) == "machine"
    return is_hyphenated or says_what_it_does or not describes(reading, index)
