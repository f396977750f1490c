"""What kind of product is asked for."""

from collections.abc import Iterator
from typing import NamedTuple

from graph.commands import Want
from graph.mentions import root
from graph.reading.regex.cues import START, WORD, Cue
from graph.reading.regex.hedges import is_hedged
from graph.reading.regex.noun_phrases import noun_phrase, up_to_head
from graph.reading.regex.other_products import names_another_product
from graph.reading.regex.product_names import is_all_there_is, is_remarked_on, name_in
from graph.reading.regex.reading import Reading, only
from graph.reading.regex.word_lists import ASPECTS, BODY, PARTS, VAGUE_NOUNS, is_product_noun
from tools.language.lexicon import RECIPIENTS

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
# After the phrase, these make it a companion of the product or a mere description.
_COMPANION = Cue(
    "included|(?:on|in|with) (?:it|them)|built in|inside|kind|type|sort|look|ones?|things?|stuff|up as"
)
_NOT_A_PRODUCT = VAGUE_NOUNS | ASPECTS | BODY | RECIPIENTS.keys()
_LONGEST_LIST = 3
_MOST_CANDIDATES = 12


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
    for _ in range(_LONGEST_LIST):
        name = name_in(reading, words)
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
    return _is_the_old_one(reading, words) or names_another_product(reading, *candidate)


def _opens_a_search(reading: Reading, candidate: _Candidate) -> bool:
    words = candidate.words
    if reading.is_kind(words[-1]):
        is_asked = candidate.asked_outright or reading.at(words.start - 1) in ("which", "what")
        return is_asked or not is_remarked_on(reading, words)
    if reading.spelt(words[-1]) in PARTS and len(words) == 1:
        return False
    return candidate.asked_outright or (len(words) <= 4 and is_all_there_is(reading, words))


def _is_the_old_one(reading: Reading, words: range) -> bool:
    return root(reading.spelt(words[-1])) in reading.earlier_heads


def _is_plainly_asked_for(reading: Reading, words: range) -> bool:
    if reading.asked_outright:
        return True
    if not reading.is_kind(words[-1]):
        # A word of the listings that is no product's name may be meant as anything.
        head = reading.spelt(words[-1])
        return is_product_noun(head) or not reading.vocabulary.count(head)
    return not reading.dialogue.exchanges or reading.changed_mind or is_all_there_is(reading, words)


def _next_in_list(reading: Reading, words: range) -> range:
    """The "ties" of "shirts and ties"."""
    if reading.at(words.stop) not in ("and", "or"):
        return range(0)
    following = up_to_head(reading, noun_phrase(reading, words.stop + 1))
    is_product = following and reading.is_kind(following[-1]) and following[-1] not in reading.named
    return (
        following if is_product and reading.spelt(following[-1]) not in PARTS | _NOT_A_PRODUCT else range(0)
    )
