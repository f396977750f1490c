"""Which words of a phrase are the name of a thing."""

from itertools import pairwise

from graph.reading.parser.clauses import Phrase
from graph.reading.parser.cues import HYPHENATED_PARTICLES, PARTICLES, SAYS_NOTHING, WORDS, pattern
from graph.reading.parser.message import Message
from graph.reading.parser.normal_form import BREAK
from graph.reading.parser.praise import only_rates
from tools import thresholds
from tools.arrays import contains
from tools.catalog.fulltext import ANYWHERE, CATEGORIES, HEADLINE, NAMED_OR_FILED, TITLE
from tools.catalog.kinds import is_product_noun, is_titled
from tools.language.lexicon import COLORS, RECIPIENTS, SHADES, STYLES, related
from tools.language.thesaurus import hyponyms
from tools.language.words import singular
from tools.search.collections import collection_called
from tools.search.wordings import called

_NO_THING = SAYS_NOTHING | WORDS["degree"] | RECIPIENTS.keys() | {"of", "prices"}
_PEOPLE = RECIPIENTS.keys() | {"partner", "friend", "mate", "colleague", "neighbour", "neighbor", "boss"}
_ADJECTIVE_ENDINGS = ("ed", "less", "proof", "able", "ible", "ful", "ous", "ish", "ly")
_NAMES_A_SLOT = frozenset(
    {"color", "colored", "coloured", "size", "sizes", "sized", "style", "fit", "flavored"}
)
_TIMES = pattern(r"x\d\d?|\d\d?x")
_CONTAINERS = frozenset({"bottle", "tin", "jar", "packet"})
_ALSO_GOODS = frozenset({"fabric", "line", "weight", "shade", "support", "protection", "coating", "filler"})
"""Mostly an aspect of a product, unless the shop has a category of them."""
_SEASONS = frozenset({"winter", "summer", "autumn"})
_IN_NAMES = WORDS["body"] | {"gift", "sun"}
_TITLES_READ = 5
_LONGEST_NAME = 10
_PACKINGS = frozenset({"set", "pack"})


def is_adjective(message: Message, index: int) -> bool:
    word = message.spelt(index)
    is_a_name = message.is_a_product(index) or message.is_capitalised(index)
    by_ending = len(word) > 4 + word.endswith("able") and word.endswith(_ADJECTIVE_ENDINGS) and not is_a_name
    return by_ending or word in WORDS["opinion"] or word in WORDS["degree"]


def name_in(message: Message, phrase: Phrase) -> list[int]:
    """With the head noun last. A use may be part of the name, as in "running shoes"."""
    key = tuple(piece.words for piece in phrase.pieces)
    if key not in message.names:
        message.names[key] = _name_in(message, phrase)
    return message.names[key]


def _name_in(message: Message, phrase: Phrase) -> list[int]:
    plain = (piece for piece in phrase.pieces if piece.want is None or piece.want.slot == "use_case")
    places = [index for piece in plain for index in piece.words if not _is_a_quantity(message, index)]
    places = places[-_LONGEST_NAME:]
    if message.at(phrase.words.start) in WORDS["troubled"] and not message.named_so(list(phrase.words)):
        return []
    first, last = phrase.words.start, phrase.words[-1]
    if message.at(last) in WORDS["body"] and not message.is_sold(last) and message.at(last - 1).endswith("y"):
        return []  # "Achy knees".
    if message.before(first, 2) in ("want them", "want it", "like them", "need them", "need it"):
        return []  # It says how the thing is wanted: "I want them boxed".
    if message.at(first - 1) == "that" and message.at(first).endswith("s") and not message.is_sold(first):
        return []  # It opens with a verb: "that supports 4K".
    if collection := _collection_in(message, places):
        return collection
    places = _up_to_a_wish(message, places)
    counts = (
        i for i in places[1:-1] if message.words[i].number and message.as_written(range(i, i + 1)).isalpha()
    )
    last_count = max(counts, default=-1)  # A name begins after it: "tried two chairs".
    places = [index for index in places if index > last_count]
    places = _up_to_a_plural(message, _past_the_verb(message, places))
    places = [index for index in places if not _goes_with_a_value(message, phrase, index)]
    if _ends_as_titles_do(message, places, phrase) or _is_a_name_as_a_whole(message, places, phrase):
        return places
    if _ends_in_a_noun(message, phrase, places):
        places.append(phrase.words[-1])
    while places and not _may_be_head(message, places[-1], is_alone=len(places) == 1):
        if message.spelt(places.pop()) in WORDS["vague"]:
            return []  # Neither "camping gear" nor "the dry one" names a kind.
    places = _head_last(message, phrase, places) if places else []
    return [index for place, index in enumerate(places) if _belongs(message, index, places[place + 1 :])]


def _collection_in(message: Message, places: list[int]) -> list[int]:
    """After a search, a bare "accessories" is about what was found, and not about the whole shop."""
    if not (name := places[-2:]) or not message.is_grounded:
        return []
    said, heads = message.value(name), message.earlier_heads if len(name) == 1 else ()
    meant = [f"{head} {said}" for head in heads] or [said]
    return name if any(len(collection_called(message.catalog, each)) for each in meant) else []


def _past_the_verb(message: Message, places: list[int]) -> list[int]:
    """After a person comes what they do: "my wife drinks green tea"."""
    for place, index in enumerate(places[:-1]):
        subject = message.at(index - 1)
        is_a_person = subject in ("he", "she") or (
            subject in _PEOPLE and message.at(index - 2) in ("my", "our")
        )
        if is_a_person and message.at(index).endswith("s") and not message.named_so([index, index + 1]):
            return places[place + 1 :]
    return places


def _up_to_a_plural(message: Message, places: list[int]) -> list[int]:
    """A plural seldom describes the next word, so the "run" of "what do your rugs run" is a verb."""
    for place, (index, following) in enumerate(pairwise(places), 1):
        word = message.spelt(index)
        is_a_plural = word != singular(word) and message.is_sold(index) and following == index + 1
        is_a_noun = any(map(message.is_a_product, places[place:])) or not message.at(following).isalpha()
        if is_a_plural and not is_a_noun and not message.named_so([index, following]):
            return places[:place]
    return places


def _up_to_a_wish(message: Message, places: list[int]) -> list[int]:
    """The tagger tells a name from the keywords or the story that follow it: "helmet dial"."""
    stances = [message.stance(range(index, index + 1)) for index in places]
    for cut, (head, following) in enumerate(pairwise(places), 1):
        is_over = min(1 - each.thing for each in stances[cut:]) >= thresholds.OVERRULES
        is_a_word = message.as_written(range(following, following + 1)).isalpha()
        if is_over and stances[cut - 1].thing >= thresholds.SURE_OF_STANCE and is_a_word:
            is_a_kind = is_product_noun(message.spelt(head)) and message.is_sold(head)
            is_a_plural = message.spelt(head) != singular(message.spelt(head))
            may_go_on = message.is_a_product(following) and not is_a_plural
            if is_a_kind and not (may_go_on and message.named_so([head, following])):
                return places[:cut]
    return places


def _goes_with_a_value(message: Message, phrase: Phrase, index: int) -> bool:
    """As the second word of "gold plated" and "classic fit" does, and the first of "stone grey"."""
    if index >= phrase.words[-1]:
        return False
    word = message.at(index)
    values = [(piece.want.slot, piece.words) for piece in phrase.pieces if piece.want]
    follows = {slot for slot, words in values if words.stop == index}
    if (follows & {"color", "material"} and word in WORDS["applied"]) or (follows and word in _NAMES_A_SLOT):
        return True
    is_before_a_color = any(slot == "color" and words.start == index + 1 for slot, words in values)
    is_a_shade = word in SHADES and not message.is_sold(index)
    return is_before_a_color and is_a_shade and index + 1 < phrase.words[-1]


def _is_a_quantity(message: Message, index: int) -> bool:
    """As is the "x2" of "stools x2", where no product is called so."""
    word = message.at(index)
    return bool(_TIMES.fullmatch(word)) and not message.vocabulary.title_count(word)


def _ends_as_titles_do(message: Message, places: list[int], phrase: Phrase) -> bool:
    """A knee support is a thing to buy where the shop calls one so. "With good support" names none."""
    last = phrase.words[-1]
    if places[-1:] != [last] or len(phrase.words) < 2 or message.at(last - 1) in SAYS_NOTHING - _IN_NAMES:
        return False
    noun = singular(message.spelt(last))
    is_a_gift_set = noun == "set" and message.at(last - 1) == "gift"
    if not (is_a_gift_set or noun in WORDS["goods"]):
        return False
    name, catalog = message.value([last - 1, last]), message.catalog
    titles = (
        catalog.at(int(number)).title for number in catalog.fulltext.holding(name, TITLE)[:_TITLES_READ]
    )
    is_filed = len(catalog.fulltext.holding(name, CATEGORIES)) > 0
    return is_filed or any(is_titled(title.lower(), noun, []) for title in titles)


def _is_a_name_as_a_whole(message: Message, places: list[int], phrase: Phrase) -> bool:
    """Its words may each be something else: "tea set", "paddling pool"."""
    last = phrase.words[-1]
    if places[-2:] != [last - 1, last]:
        return False
    if message.is_a_product(last) and singular(message.spelt(last)) not in WORDS["goods"]:
        return False
    if places[:-2]:
        is_a_title = message.spelt(last) in WORDS["aspect"] and message.named_so(places[-3:]) > 1
        return is_a_title or bool(message.vocabulary.synonyms(message.value(places)))
    heads = (other.rpartition(" ")[2] for other in message.vocabulary.synonyms(message.value(places)))
    is_a_title = message.spelt(last) in WORDS["aspect"] and (
        message.is_sold_as(last) or message.named_so(places) > 0
    )
    return is_a_title or any(is_product_noun(head) and head not in WORDS["vague"] for head in heads)


def _ends_in_a_noun(message: Message, phrase: Phrase, places: list[int]) -> bool:
    """Whether a last word that was taken for a value is the thing itself: "wine glass", "a fleece"."""
    last, index = phrase.pieces[-1], phrase.words[-1]
    is_a_value = last.want is not None and last.want.slot in ("color", "material", "style")
    if not is_a_value or len(last.words) > 1 or not message.is_sold(index) or message.dialogue.kinds:
        return False
    return not any(map(message.is_a_product, places)) or message.named_so([places[-1], index]) > 1


def _may_be_head(message: Message, index: int, *, is_alone: bool) -> bool:
    word = message.spelt(index)
    follows_a_brand = message.is_capitalised(index - 1) or message.vocabulary.brand(message.at(index - 1))
    if is_alone and follows_a_brand and message.is_the_trade(index):
        return False  # "Steiff toys" in a toy shop are all that Steiff makes.
    is_how_many = message.words[index - 1].number is not None and bool(message.dialogue.kinds)
    if is_how_many and singular(word) in WORDS["portion"] and not message.is_content(index - 2):
        return False  # After wine, "6 bottles" are of wine.
    if is_alone and word in _CONTAINERS and not message.is_sold_as(index):
        return False
    ends_a_name = not is_alone and message.named_so([index - 1, index]) > 0  # "Work light".
    is_of_degree = word in WORDS["degree"] and not (message.is_sold_as(index) or ends_a_name)
    is_the_stock = word in _ALSO_GOODS and message.is_sold_as(index)
    if message.is_sold(index) and (is_the_stock or word not in WORDS["vague"]) and not is_of_degree:
        return is_alone if word in _PACKINGS else is_the_stock or word not in WORDS["aspect"]
    is_a_noun = message.vocabulary.entry(word).kinds or message.is_a_product(index)
    is_a_noun = is_a_noun or message.is_capitalised(index) or any(map(is_product_noun, related(word)))
    is_a_participle = word.endswith("ing") and not is_a_noun
    is_a_number = is_alone and word[0].isdigit() and not message.vocabulary.title_count(word)
    return not (word in _NO_THING or is_adjective(message, index) or is_a_participle or is_a_number)


def _head_last(message: Message, phrase: Phrase, places: list[int]) -> list[int]:
    """In "laptop bag 15 inch slim" the name ends early, but in "coffee grinder" it does not."""
    head = max(filter(message.is_a_product, places), default=places[-1])
    first = next(filter(message.is_sold, places), head)
    if first < places[-1] and places[-1] - 1 not in places and message.spelt(places[-1]) in WORDS["part"]:
        return places[:-1]  # In "watch blue dial", a part follows its colour.
    trailing = [index for index in places if index > head]
    said = message.value(trailing)
    if (
        len(trailing) > 1
        and not message.named_so(trailing[-1:])
        and len(message.catalog.fulltext.holding_together(said))
    ):
        return [index for index in places if index <= head]  # Listings say it, and no name ends in it.
    if not trailing or (message.at(trailing[-1]).isalpha() and trailing[0] == head + 1):
        return places
    measures = (piece.words for piece in phrase.pieces if piece.want and piece.want.amount)
    labels = {words.stop for words in measures if words.start > head}
    return [*(index for index in places if index != head and index not in labels), head]


def _modifies(message: Message, index: int, rest: list[int]) -> bool:
    """Whether a word that could end a verb describes the thing instead, as in "a round mirror"."""
    follows_no_verb = message.at(index - 1) in ("a", "an", "the", "some", BREAK)
    is_a_value = message.at(index - 1) in COLORS or message.at(index - 1) in WORDS["degree"]
    is_joined = message.words[index].joined
    return is_joined or follows_no_verb or is_a_value or message.named_so([index, rest[0]]) > 0


def _is_half_a_term(message: Message, index: int) -> bool:
    """As is the second word of "low light houseplant", where listings have the pair."""
    pair = message.after(index - 1, 2)
    return message.at(index - 1) in WORDS["degree"] and len(message.catalog.fulltext.holding(pair)) > 0


def _is_of_the_sentence(message: Message, index: int, head: int) -> bool:
    """As the tagger takes the verb of "my turn to bring cereal" to be."""
    own, of_the_head = (message.stance(range(place, place + 1)) for place in (index, head))
    least = thresholds.SURE_OF_STANCE if own.mentioned >= thresholds.BEYOND_DOUBT else thresholds.OVERRULES
    return own.mentioned >= thresholds.OVERRULES and of_the_head.thing >= least


def _belongs(message: Message, index: int, rest: list[int]) -> bool:
    """Whether a word before those of a name, `rest`, is part of that name."""
    word, vocabulary = message.spelt(index), message.vocabulary
    is_hyphenated = rest[:1] == [index + 1] and message.words[index + 1].joined
    if is_hyphenated and message.at(index + 1) in HYPHENATED_PARTICLES:
        return True  # "Check-in suitcase".
    if rest and word in WORDS["degree"] and _is_half_a_term(message, index):
        return True
    if rest and word in PARTICLES and not _modifies(message, index, rest):
        return message.is_content(index - 1) and message.named_so([index - 1, index]) > 0  # "Pull out bed".
    if rest and word in WORDS["part"] and message.at(index - 1) in STYLES:
        return False  # "A halter neck top".
    is_a_name = rest and (
        message.named_so([index, rest[0]]) or vocabulary.synonyms(message.value([index, rest[0]]))
    )
    is_an_owner = word.removesuffix("s") in _PEOPLE and word.endswith("s")
    if rest and (word in _NAMES_A_SLOT or is_an_owner) and not is_a_name:
        return False  # "A red coloured kettle", "my friend's kettle".
    if rest and not is_a_name and _is_of_the_sentence(message, index, rest[-1]):
        return False
    if rest and word not in WORDS["degree"] | WORDS["opinion"] and only_rates(message, index):
        return False
    return _is_named_so(message, index, rest)


def _is_named_so(message: Message, index: int, rest: list[int]) -> bool:
    """A count, a season, or a word of taste or degree is in the name only where the shop's names have it."""
    word, vocabulary = message.spelt(index), message.vocabulary
    is_a_number = message.words[index].number is not None or word == "one"
    is_a_count = is_a_number and not message.is_content(index - 1) and message.at(index - 1) != "in"
    if is_a_count and len(rest) == 1 and message.at(rest[0]).endswith("s") and message.is_sold_as(rest[0]):
        return False  # "4 chairs" are wanted, though some title ends in "and 4 chairs".
    if word in _SEASONS and rest:  # The shop labels its winter tyres so, and not its winter coats.
        labelled = message.catalog.fulltext.holding(word, NAMED_OR_FILED)
        return bool(contains(labelled, called(message.catalog, message.spelt(rest[-1]))).any())
    is_doubtful = is_a_count or word in WORDS["opinion"] | WORDS["degree"] | _PACKINGS | {"pair", "single"}
    if not rest or not is_doubtful:
        return True
    pair = f"{word} {message.spelt(rest[0])}"
    if vocabulary.synonyms(pair) or vocabulary.compounds(pair) or message.is_capitalised(index):
        return True
    if is_product_noun(word) and hyponyms(pair):
        return True  # "Light fixture".
    if len(rest) > 1 and message.named_so([index, *rest]):
        return True  # "First aid kit".
    # With a third word to come, the pair is a term wherever listings have it: "light roast coffee".
    fields = ANYWHERE if len(rest) > 1 and word in WORDS["degree"] else HEADLINE
    is_used = len(message.catalog.fulltext.holding(pair, fields)) > 0
    is_praise = word in WORDS["opinion"] and len(rest) == 1  # The "right" of "right angle cable" is not.
    return is_used and not is_praise and not vocabulary.is_kind(singular(word))
