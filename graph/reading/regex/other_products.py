"""Whether a noun in a later message asks for another product.

Most such nouns describe what is wanted already. To take one for a product loses the search.
"""

from graph.reading.regex.cues import Cue
from graph.reading.regex.hedges import is_hedged
from graph.reading.regex.product_names import is_all_there_is, is_remarked_on, name_in
from graph.reading.regex.reading import Reading
from graph.reading.regex.word_lists import PARTS, ends_phrase, is_product_noun
from tools.arrays import Mask, contains, union
from tools.catalog.fulltext import HEADLINE, KINDS
from tools.language.lexicon import COLORS, MATERIALS
from tools.search.kinds import products_called

_WISHING = Cue("wants?|like|love")
_AS_WELL = Cue("too|as well|also|for (?:it|them)|to (?:match|go)")
_ENDS_A_SEARCH = Cue(",|for|by|from|please|then|instead|now|in(?! (?:to|the|it|with) )")
_ASKS_THE_SHOP = Cue("you|for|any")
_MOVES_ON = Cue("show|see|find|you|now|next|(?:what|how) about|look(?:ing)? (?:at|for)|buy")
_PLAINLY_NEEDED = Cue("(?<!and )i need (?:an?|some)$")
_BELONGS_TO_IT = Cue(",(?: and| also)? needs|built in|integrated|detachable|removable")
# A noun that this many of the wanted kind's listings use is something that such products have.
_COMMON_SHARE, _COMMON_COUNT = 0.1, 3


def names_another_product(reading: Reading, words: range, asked_outright: bool) -> bool:
    head = reading.spelt(words[-1])
    if head in PARTS and not (asked_outright and reading.changed_mind):
        return False
    if head in MATERIALS and not _is_a_thing_here(reading, words):
        return False
    if not asked_outright and (is_remarked_on(reading, words) or _is_before_a_verb(reading, words)):
        return False
    if reading.dropped_category and (asked_outright or _is_counted(reading, words)):
        return True
    if not reading.is_kind(words[-1]):
        return _names_what_is_not_sold(reading, words, asked_outright)
    if reading.dropped_category or not reading.standing("category"):
        return True
    if _is_a_component(reading, words):
        return False
    if reading.changed_mind:
        return True
    return not _is_an_extra(reading, words) if asked_outright else _is_typed_as_a_search(reading, words)


def _is_counted(reading: Reading, words: range) -> bool:
    return reading.at(words.start - 1) in ("a", "an")


def _is_before_a_verb(reading: Reading, words: range) -> bool:
    """The "cables" of "cables annoy me"."""
    return not ends_phrase(reading.at(words.stop)) and reading.at(words.stop + 1) in (
        "me",
        "him",
        "her",
        "us",
    )


def _is_a_thing_here(reading: Reading, words: range) -> bool:
    """After jackets, "red fleece" names a material. After kettles, it names a product."""
    if len(words) == 1 and not _is_counted(reading, words):
        return False
    mentions = _mentions(reading, words[-1])
    return reading.is_kind(words[-1]) and len(mentions) > 0 and not mentions.any()


def _is_a_component(reading: Reading, words: range) -> bool:
    """A laptop has "a backlit keyboard", and a dress "a full skirt"."""
    if _BELONGS_TO_IT.within(reading.text(range(words.start - 4, words.stop))):
        return True
    if reading.changed_mind and not is_hedged(reading, words):
        return False
    lead_in = reading.before(words.start, 5)
    is_plain = all(reading.at(index) in COLORS or reading.at(index) in MATERIALS for index in words[:-1])
    is_all_that_is_said = len(reading.everything[1:-1]) == len(words) + _is_counted(reading, words)
    is_a_new_search = reading.at(words[-1]).endswith("s") or reading.wants("gender") or reading.has("sort")
    if is_plain and (is_all_that_is_said or _PLAINLY_NEEDED.within(lead_in)):
        return False
    if is_a_new_search or reading.wants("budget") or _MOVES_ON.within(lead_in):
        return False
    return _is_commonly_mentioned(reading, words[-1])


def _is_commonly_mentioned(reading: Reading, index: int) -> bool:
    mentions = _mentions(reading, index)
    return int(mentions.sum()) >= max(_COMMON_COUNT, _COMMON_SHARE * len(mentions))


def _mentions(reading: Reading, index: int) -> Mask:
    """For each listing of the kind wanted until now, whether it uses this word other than as its name."""
    wanted = union(*(products_called(reading.catalog, wish.value) for wish in reading.standing("category")))
    word, holding = reading.spelt(index), reading.catalog.fulltext.holding
    return contains(holding(word), wanted) & ~contains(holding(word, KINDS), wanted)


def _names_what_is_not_sold(reading: Reading, words: range, asked_outright: bool) -> bool:
    head, lead_in = reading.spelt(words[-1]), reading.before(words.start, 4)
    unheard_of = not reading.vocabulary.count(head)
    asks_the_shop = asked_outright and _ASKS_THE_SHOP.within(reading.before(words.start))
    if is_product_noun(head):
        is_needed = _PLAINLY_NEEDED.within(lead_in) and not _is_commonly_mentioned(reading, words[-1])
        plainly = asks_the_shop or reading.changed_mind or unheard_of or is_needed
    else:
        plainly = unheard_of and (asks_the_shop or (reading.changed_mind and asked_outright))
    return plainly and is_all_there_is(reading, words) and not is_hedged(reading, words)


def _is_an_extra(reading: Reading, words: range) -> bool:
    """In "I'd like a stand too" and "I want the dress to come off", a doll is still what is wanted."""
    is_a_part = reading.at(words.start - 1) == "the" and reading.at(words.stop) == "to"
    only_wished = _WISHING.within(reading.before(words.start, 4))
    return is_a_part or (only_wished and bool(_AS_WELL.opens(reading.after(words.stop))))


def _is_typed_as_a_search(reading: Reading, words: range) -> bool:
    """Bare words name a new product when they are the whole message and the shop lists things so named."""
    if reading.at(words.start - 1) in ("the", "that", "like") or reading.before(words.start, 2) == "like a":
        return False
    if _AS_WELL.opens(reading.after(words.stop)) or not _is_mainly_a_name(reading, reading.spelt(words[-1])):
        return False
    name = reading.value(name_in(reading, words))
    is_all_kinds = all(is_product_noun(word) for word in name.split())
    is_listed = is_all_kinds or " " not in name or len(reading.catalog.fulltext.holding(name, HEADLINE)) > 0
    is_described = reading.at(words.stop) in COLORS or words.stop in reading.named
    is_closed = is_described or bool(_ENDS_A_SEARCH.opens(reading.after(words.stop)))
    return is_listed and is_closed and not is_hedged(reading, words) and is_all_there_is(reading, words)


def _is_mainly_a_name(reading: Reading, word: str) -> bool:
    """One odd title is enough to make "plays" a kind of product in a large catalog."""
    entry = reading.vocabulary.entry(word)
    return is_product_noun(word) or 2 * entry.kinds >= max(entry.titles, entry.products / 2)
