"""What kind of product is asked for."""

from collections.abc import Iterator

from graph.commands import Want
from graph.mentions import root
from graph.reading.regex.hedges import is_hedged
from graph.reading.regex.noun_phrases import describes, noun_phrase, up_to_head
from graph.reading.regex.reading import START, WORD, Cue, Reading
from graph.reading.regex.word_lists import ASPECTS, BODY, OPINIONS, PARTS, VAGUE_NOUNS, ends_phrase
from tools.language.lexicon import FILLER, MATERIALS, RECIPIENTS

_WHOM = rf"(?: (?:me|us|him|her|them|myself|my {WORD}(?= (?:a|an|some) )))?"
_ASKING = Cue(
    r"(?:(?:look|looking|search|searching|shopping|hunting|browsing|hoping|lookout|market) for|in need of|interested in"
    r"|(?<!it )(?<!that )(?<!they )(?:needs?|wants?|wanted|requires?)|(?:im|am|were|are|is|hes|shes|was)(?: just| also| really)? after"
    r"|(?:id|would|wed|hed|shed)(?: really| also| much| just)? (?:like|love|prefer|rather have|rather)|i fancy|could (?:do with|use)|seeking"
    rf"|(?:buy|buying|purchase|find|show|recommend|suggest|(?<!they )(?<!i )get|getting|give|order|see|browse){_WHOM}"
    rf"|(?:you|you guys) (?:also )?(?:have|got|sell|carry|stock|do)|(?:got|have|there) any|{START}any|is there|are there"
    rf"|(?:what|how) about|(?:can|could|may) i (?:have|get)|(?:whats|what is|what are|which is|which are)(?= (?:your|the|a) )"
    r"|(?:switch|move on|moving on|on) to|(?:lets|to) (?:do|try|look at))"
    r"(?! (?:to|it|them|me) )"
)
_OPENER = Cue(
    rf"{START}(?:(?:and|but|so|now|next|then|also|ok|okay|well|hm+|um+|oh|yes|yeah|no|actually|please|just|maybe|perhaps"
    r"|probably|ideally|preferably|i think|i guess|something like|more like|more of|what|which) ){0,4}[^ ,]+"
)
_NOT_A_PRODUCT = VAGUE_NOUNS | ASPECTS | BODY | RECIPIENTS.keys()
_LONGEST_NAME = 3


def find_request(reading: Reading) -> None:
    """Sets `reading.request`, so that the words in it can be read as describing the product."""
    for words, asked in _candidates(reading):
        if words and _names_a_product(reading, words, asked):
            reading.request, reading.asked_outright = words, asked
            reading.named[words[-1]] = "category"
            return


def read_category(reading: Reading) -> None:
    words = reading.request
    if not words:
        return
    head = words[-1]
    unknown = not reading.is_kind(head) and reading.vocabulary.count(reading.spelt(head)) > 0
    plain = (
        reading.asked_outright
        or (_is_all_there_is(reading, words) and not unknown)
        or not reading.dialogue.exchanges
        and not unknown
    )
    firm = plain and not is_hedged(reading, words)
    for _ in range(_LONGEST_NAME):
        name = _name(reading, words)
        reading.add(Want(slot="category", value=reading.value(name), firm=firm), name)
        # "Shirts and ties" names two.
        words = (
            up_to_head(reading, noun_phrase(reading, words.stop + 1))
            if reading.at(words.stop) in ("and", "or")
            else range(0)
        )
        if not words or not reading.is_kind(words[-1]) or reading.spelt(words[-1]) in PARTS | _NOT_A_PRODUCT:
            break


def _candidates(reading: Reading) -> Iterator[tuple[range, bool]]:
    for found in reading.find(_ASKING):
        yield up_to_head(reading, noun_phrase(reading, found.words.stop)), True
    for found in reading.find(_OPENER):
        yield up_to_head(reading, noun_phrase(reading, found.words[-1])), False


def _names_a_product(reading: Reading, words: range, asked: bool) -> bool:
    head, is_kind = reading.spelt(words[-1]), reading.is_kind(words[-1])
    under_way = bool(reading.earlier) and not reading.has("start_over")
    if (
        head in _NOT_A_PRODUCT
        or words[-1] in reading.named
        or reading.vocabulary.brand(reading.text(words))
        and not is_kind
    ):
        return False
    if under_way and root(head) in reading.earlier_heads:
        return True
    if (
        under_way
        and (head in PARTS or head in MATERIALS)
        and not (is_kind and reading.changed_mind and head not in MATERIALS)
    ):
        return False
    if is_kind:
        return (
            asked
            or not reading.standing("category")
            or reading.changed_mind
            or _is_all_there_is(reading, words)
        )
    if head in PARTS and len(words) == 1:
        return False
    if not under_way:
        return asked or (_is_all_there_is(reading, words) and len(words) <= 4)
    # Mid-search, a noun that the shop has never heard of is more often a quality than another product.
    opening = reading.before(words.start, 3).split()
    shopping = asked and ({"you", "for", "any"} & set(opening) or opening[-1] in ("a", "an"))
    return (
        bool(shopping or reading.changed_mind and opening[-1] in ("a", "an"))
        and not reading.vocabulary.count(head)
        and _is_all_there_is(reading, words)
    )


def _is_all_there_is(reading: Reading, words: range) -> bool:
    """Whether the message is the phrase, give or take descriptions and whom or what it is for."""
    stop = words.stop
    while describes(reading, stop) and not ends_phrase(reading.at(stop)):
        stop += 1
    last = (
        stop
        if reading.at(stop) in ("for", "in", "with", "by", "from", "size", "and", "or")
        else len(reading.words)
    )
    others = [index for index in reading.content(range(last)) if index not in words]
    return all(
        describes(reading, index) or index in reading.named or reading.at(index) in ("show", "after", "size")
        for index in others
    )


def _name(reading: Reading, words: range) -> range:
    """The head and the words before it that say which kind: "rain jacket" out of "warm blue rain jacket"."""
    start = words[-1]
    while start > words.start and words.stop - start < _LONGEST_NAME:
        word = reading.spelt(start - 1)
        in_name = reading.named.get(start - 1) in (None, "use_case")
        hyphenated = reading.words[start].joined and reading.named.get(start - 1) is None
        if not hyphenated and (
            not in_name
            or word in FILLER
            or word in OPINIONS
            or not word.isalpha()
            or word.endswith("s")
            and word != "dress"
            and word != "sports"
        ):
            break
        if (
            reading.named.get(start - 1) is None
            and not hyphenated
            and describes(reading, start - 1)
            and not word.endswith("ing")
        ):
            break
        start -= 1
    return range(start, words.stop)
