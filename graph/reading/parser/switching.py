"""How a thing named in a later message stands to the one being searched for."""

import re
from collections.abc import Iterator
from enum import Enum, auto

import numpy as np

from graph.commands import Want
from graph.mentions import roots
from graph.reading.parser.clauses import NEGATIVE, Clause, PhraseRole
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message
from graph.reading.parser.requests import NamedThing, things_in
from tools import thresholds
from tools.arrays import Numbers, contains, union
from tools.attributes.judges import finding
from tools.attributes.roles import Role
from tools.attributes.standard import is_own_size
from tools.catalog.fulltext import CATEGORIES, HEADLINE, TITLE
from tools.catalog.kinds import is_product_noun
from tools.language.designations import model_in, shape_of
from tools.language.dictionary import is_english
from tools.language.lexicon import related
from tools.language.words import singular, words
from tools.search.limits import by_product

# Two names are for one thing when this share of the rarer one's products also go by the other.
_SHARED = 0.3
# A noun that this share of the wanted products' listings mention is a part or a companion of them.
_MENTIONED = 0.15
_ENDS_A_REQUEST = pattern(
    ",|for|by|from|please|then|instead|now|in|under|and|or|too|as well|first|(?:that )?(?:you|youve)"
)
_OF_A_LIKENESS = frozenset({"shape", "shaped", "style", "look", "cut", "design", "effect"})
_HAS_IT = pattern(
    "(?:has|have|ive|got|given|give us|found|owns?|enough|too many|plenty of)"
    "(?:(?: {W}){0,2} THING| (?:one|some|plenty|enough)$)"
)
_DENYING = frozenset({"no", "not", "never", "dont", "doesnt", "havent", "hasnt", "must", "should"})
_WEARS = re.compile(
    r"\b(?:(?:i|he|she) (?:usually )?(?:wears?|takes?|am|is)|(?:i|he|she)['’]?[ms]) (?:an? |size )"
)
_ONE_MORE = pattern("(?:and|plus) (?:a|an|some)$")
_TO_FIT_IT = pattern("(?:to (?:fit|match|go (?:on|with))|that fits|for) (?:it|that|them){END}|matching")
_IN_THE_SAME_COLOR = pattern("matching|to match")
_ASKS_THE_SHOP = pattern("you|they|show|see|find|look|looking|any|after|buy|i (?:also |just |will )?need")


class Relation(Enum):
    SAME = auto()
    """It only names the thing again."""
    RENAMED = auto()
    """A better name for it. The other wishes stay."""
    DESCRIBING = auto()
    """A part or a quality of it."""
    ANOTHER = auto()


def relation_of(message: Message, request: NamedThing, clauses: list[Clause], gave_up: bool) -> Relation:
    name, head = message.value(request.name), request.noun
    if head in message.earlier_heads:
        said = {singular(word) for kind in message.dialogue.kinds for word in kind.split()}
        return Relation.SAME if said.issuperset(map(singular, name.split())) else Relation.RENAMED
    old = union(*map(message.members, message.dialogue.kinds))
    if gave_up or _is_one_more(message, request, old):
        return Relation.ANOTHER
    is_changing = any(
        clause.has("change", "moving_on", "start_with", "back", "same") or clause.is_surely("switch")
        for clause in clauses
    )
    if is_a_variety(message, request):
        return Relation.DESCRIBING
    if request.is_a_product:
        return _of_a_product(request, clauses, old, is_changing=is_changing)
    is_unknown = (
        not message.vocabulary.count(head)
        and _is_plainly_asked_for(message, request, clauses)
        and (request.is_asked_outright or is_changing)
    )
    is_a_name = (
        (is_changing or _asks_the_shop(message, request))
        and request.is_asked_outright
        and (len(request.name) > 1 or not _is_a_part(message, head, old))
        and not _is_a_part(message, name, old)
        and len(message.members(name)) > 0
    )
    return Relation.ANOTHER if is_unknown or is_a_name else Relation.DESCRIBING


def is_a_variety(message: Message, request: NamedThing) -> bool:
    """A flavour or a make of the same thing, as the names show: "how about mango?" after juice."""
    word, holding = message.value(request.name), message.catalog.fulltext.holding
    heads = tuple(kind.rpartition(" ")[2] for kind in message.dialogue.kinds)
    if len(request.name) > 1:  # "Whole bean" after coffee, where the names go "Whole Bean Coffee".
        called_so, before_the_old = holding(word, TITLE), (f"{word} {head}" for head in heads)
        describing = message.catalog.fulltext.holding_any(tuple(before_the_old), TITLE)
        return 2 * len(describing) > len(called_so) and not message.is_sold_as(request.head)
    if is_product_noun(word) and message.is_sold(request.head):
        return False
    if message.is_sold_as(request.head):  # "Wet" may be a shelf under "Food".
        under_the_old = contains(
            message.catalog.fulltext.holding_any(heads, CATEGORIES), holding(word, CATEGORIES)
        )
        return request.noun == word and bool(under_the_old.all())
    old = union(*map(message.members, heads))
    is_a_value = message.catalog.attributes.having_value(word, message.catalog.columns.offer_product)
    return bool(contains(union(holding(word, TITLE), is_a_value), old).any())


def _of_a_product(request: NamedThing, clauses: list[Clause], old: Numbers, *, is_changing: bool) -> Relation:
    message, labels = request.clause.message, {piece.label for clause in clauses for piece in clause.pieces}
    name, head = message.value(request.name), request.noun
    is_a_noun = is_product_noun(message.spelt(request.head)) or message.is_sold_as(request.head)
    if _is_a_likeness(message, request) or _is_unsold_and_unasked(message, request, name):
        return Relation.DESCRIBING
    if _is_akin(message, name, old):
        is_named = is_a_noun and (request.clause.is_bare or request.is_asked_outright)
        return Relation.RENAMED if is_named or is_changing or "replace" in labels else Relation.DESCRIBING
    if "replace" in labels:
        return Relation.RENAMED
    if is_changing or ("hesitation" in labels and not _is_a_part(message, head, old)):
        return Relation.ANOTHER
    is_a_new_search = min(message.acts.get("search", 0), request.stance.thing) >= thresholds.BEYOND_DOUBT
    if (is_a_new_search and message.is_sold_as(request.head)) or _is_another_shelf(
        message, request, clauses, old
    ):
        return Relation.ANOTHER
    if not any(wish.firm for wish in message.standing("category")):
        return Relation.RENAMED
    is_alone = (
        _is_one_word(request, clauses)
        and message.is_sold(request.head)
        and WORDS["fitting"].isdisjoint((head, f"{head}s"))
        and not _is_a_part(message, head, old, 3 * _MENTIONED)
    )
    is_apart = _asks_the_shop(message, request) or is_alone or not _is_a_part(message, head, old)
    is_another = is_apart and _is_plainly_asked_for(message, request, clauses)
    return Relation.ANOTHER if is_another else Relation.DESCRIBING


def wanted_instead(message: Message, clauses: list[Clause], has_changed_mind: bool) -> NamedThing | None:
    """The new thing in "he has socks already, it's shirts he's out of", which no cue need ask for."""
    having = next((clause for clause in clauses if _has_it_already(clause)), None)
    is_had = having is not None and not (having.has("request") and len(clauses) == 1)
    is_announced = has_changed_mind and any(clause.has("change") for clause in clauses)
    is_announced = is_announced and not any(clause.has("replace") for clause in clauses)
    if not message.earlier_heads or not (is_had or is_announced):
        return None
    others = [
        thing
        for thing in things_in(message, clauses)
        if thing.noun not in message.earlier_heads and thing.phrase.role not in (*NEGATIVE, PhraseRole.OWNED)
    ]
    old = union(*map(message.members, message.dialogue.kinds))
    outright = [
        thing
        for thing in others
        if is_had
        and thing.is_asked_outright
        and thing.clause is not having
        and thing.noun not in WORDS["part"]
    ]
    shelved = [
        thing
        for thing in others
        if (message.is_sold if is_had else message.is_sold_as)(thing.head)
        and (is_had or thing.phrase.role in (PhraseRole.OPENING, PhraseRole.REQUEST))
        and not _is_a_part(message, thing.noun, old, 3 * _MENTIONED)
        and (is_had or not _is_akin(message, message.value(thing.name), old))
    ]
    return next(iter(outright or shelved), None)


def _has_it_already(clause: Clause) -> bool:
    message = clause.message
    said = [message.at(index) for index in clause.words]
    marked = " ".join("THING" if singular(word) in message.earlier_heads else word for word in said)
    return _DENYING.isdisjoint(said) and bool(_HAS_IT.search(marked))


def in_context(message: Message, name: str, earlier: list[str]) -> str:
    """After a snowboard, "boots" are snowboard boots, if the shop has a shelf of that name."""
    before = (singular(word) for kind in earlier for word in kind.split())
    longer = (f"{word} {name}" for word in before if " " not in name and word != singular(name))
    holding = message.catalog.fulltext.holding

    def is_a_name(pair: str) -> bool:
        if any(message.find(_TO_FIT_IT)):
            return len(holding(pair, HEADLINE)) > 0
        # "Toys & Games > Puzzles" has no shelf of game puzzles.
        paths = (message.catalog.at(int(number)).categories for number in holding(pair, CATEGORIES)[:3])
        return any(roots(pair) <= roots(shelf) for path in paths for shelf in path)

    return next(filter(is_a_name, longer), name)


def carried_over(message: Message, request: NamedThing) -> Iterator[Want]:
    """After a case for some phone, a charger is for that phone too. A size or a brand must be asked for."""
    if any(message.find(_TO_FIT_IT)):
        yield from (
            Want(slot="size", value=w.value) for w in message.standing("size") if is_own_size(w.value)
        )
    if any(message.find(_IN_THE_SAME_COLOR)):
        yield from (
            Want(slot="color", value=wish.value, firm=False, hedged=True)
            for wish in message.standing("color")
        )
    if message.at(request.phrase.words.start - 1) == "their":
        yield from (Want(slot="brand", value=wish.value) for wish in message.standing("brand"))
    catalog, new = message.catalog, message.members(message.value(request.name))
    for size in message.standing("size"):
        is_the_wearers = _WEARS.search(message.dialogue.exchanges[size.turn - 1].message.lower())
        offers = finding(catalog, "size", size.value).has
        if is_the_wearers and size.value.isalpha() and by_product(catalog.columns, offers)[new].any():
            yield Want(slot="size", value=size.value)
    says_which = any(each.role in (PhraseRole.PURPOSE, PhraseRole.OWNED) for each in request.clause.phrases)
    for wish in () if says_which or len(request.name) > 2 else message.standing("feature"):
        is_a_purpose = Role.FOR in catalog.attributes.roles(singular(wish.value.partition(" ")[0]))
        is_a_name = model_in(wish.value) or not is_english(wish.value)
        is_a_device = (is_a_purpose and is_a_name) or shape_of(wish.value)
        if is_a_device and contains(catalog.fulltext.holding(wish.value), new).any():
            yield Want(slot="feature", value=wish.value)


def broader_kind(message: Message, name: str) -> str | None:
    """For a name that only one product has: its end, or failing that what the shop calls the product."""
    product, said = int(message.members(name)[0]), name.split()
    names = [*(" ".join(said[start:]) for start in range(1, len(said))), message.catalog.kind_at(product)]
    names += [" ".join(filter(str.isalpha, said))]
    return next((each for each in names if each and len(message.members(each)) > 1), None)


def with_the_old_modifiers(message: Message, name: str) -> str:
    """After "tea tree shampoo", "I meant conditioner" asks for tea tree conditioner, if there is any."""
    modifiers = message.dialogue.kinds[0].rpartition(" ")[0]
    if " " in name or not modifiers or singular(name) in (*message.earlier_heads, singular(modifiers)):
        return name
    called_so = message.catalog.fulltext.holding(modifiers, TITLE)
    return f"{modifiers} {name}" if contains(called_so, message.members(name)).any() else name


def _is_unsold_and_unasked(message: Message, request: NamedThing, name: str) -> bool:
    """As is the tape of "sorry, read the tape wrong"."""
    is_alone = request.clause.is_bare and len(request.clause.phrases) == 1
    is_asked = request.is_asked_outright or is_alone or request.clause.has("liked")
    return not (is_asked or message.vocabulary.title_count(request.noun) or len(message.members(name)))


def _is_a_likeness(message: Message, request: NamedThing) -> bool:
    """As in "a tower shape" and "like a long tee"."""
    is_likened = message.at(request.clause.words.start) == "like"
    return not request.is_asked_outright and (is_likened or message.at(request.head + 1) in _OF_A_LIKENESS)


def _is_one_more(message: Message, request: NamedThing, old: Numbers) -> bool:
    """As in "and a repair kit", "pedals too" and "Acme goggles": other products than those on show."""
    phrase, clause = request.phrase, request.clause
    if phrase is not clause.phrases[0] or phrase.role not in (PhraseRole.OPENING, PhraseRole.REQUEST):
        return False
    is_a_spare = message.at(phrase.words.start) in ("spare", "replacement")
    is_added = bool(_ONE_MORE.search(message.before(phrase.words.start, 2))) or clause.has("also")
    is_added = is_added or (
        message.before(phrase.words.start, 2) == ", and" and message.written.endswith("s?")
    )
    is_branded = clause.words == phrase.words and any(
        p.want and p.want.slot == "brand" for p in phrase.pieces
    )
    is_a_plural = request.noun != message.spelt(request.head)
    is_named = clause.words == phrase.words and clause.is_last and clause.number == 0 and is_a_plural
    is_a_fitting = request.noun in WORDS["part"] | WORDS["fitting"] and not is_a_spare
    if (
        not (is_added or is_branded or is_named)
        or is_a_fitting
        or clause.has("welcome", "hedge")
        or clause.is_negative
    ):
        return False
    new = message.members(message.value(request.name))
    is_titled = len(request.name) > 1 and message.named_so(request.name) > 0
    has_a_place = message.is_sold_as(request.head) or is_titled or is_a_spare
    return has_a_place and len(new) > 0 and not contains(old, new).any()


def _is_another_shelf(message: Message, request: NamedThing, clauses: list[Clause], old: Numbers) -> bool:
    """The shop has a category of that name, so it is asked for, however the sentence goes on."""
    head = singular(message.spelt(request.head))
    if not message.is_sold_as(request.head) or request.clause.has("welcome", "hedge"):
        return False
    if _asks_the_shop(message, request) and head not in WORDS["part"] | WORDS["fitting"]:
        return True
    is_all_it_says = sum(bool(clause.phrases) for clause in clauses) == 1 and not request.clause.is_negative
    leads = is_all_it_says and request.phrase is request.clause.phrases[0]
    is_bare_name = message.at(request.phrase.words.stop) not in WORDS["placing"] - {
        "with",
        "without",
        "in",
        "under",
    }
    is_described = any(message.spelt(index) in WORDS["degree"] for index in request.phrase.words)
    return (request.is_asked_outright or (leads and is_bare_name and not is_described)) and not _is_a_part(
        message, head, old
    )


def _is_one_word(request: NamedThing, clauses: list[Clause]) -> bool:
    return len(clauses) == 1 and len(request.clause.words) == 1


def _asks_the_shop(message: Message, request: NamedThing) -> bool:
    cue = request.phrase.cue
    return (
        cue is not None and request.is_asked_outright and bool(_ASKS_THE_SHOP.search(message.text(cue.words)))
    )


def _is_plainly_asked_for(message: Message, request: NamedThing, clauses: list[Clause]) -> bool:
    """Most nouns in a later message describe what is wanted. To take one for a product loses the search."""
    if request.clause.has("welcome", "hedge") or (
        not _ENDS_A_REQUEST.match(message.after(request.phrase.words.stop, 2))
        and not any(p.want for p in request.clause.pieces if p.words.start == request.phrase.words.stop)
    ):
        return False
    if request.is_asked_outright or request.clause.has("liked"):
        return True
    named = [index for clause in clauses for phrase in clause.phrases for index in phrase.plain]
    return (
        request.clause.is_bare
        and len(named) <= min(len(request.name), 3)
        and message.is_a_product(request.head)
    ) or _is_one_word(request, clauses)


def _is_a_part(message: Message, head: str, old: Numbers, share: float = _MENTIONED) -> bool:
    if head in WORDS["part"] | WORDS["fitting"] and not len(
        message.catalog.fulltext.holding(head, CATEGORIES)
    ):
        return True
    return bool(len(old)) and bool(contains(message.catalog.fulltext.holding(head), old).mean() >= share)


def _is_akin(message: Message, name: str, old: Numbers) -> bool:
    """Loafers are shoes, and parkas are shelved under jackets."""
    head, synonyms = name.rpartition(" ")[2], message.vocabulary.synonyms
    heads = {
        singular(other.rpartition(" ")[2])
        for other in (*synonyms(name), *synonyms(head), *related(name), *related(head))
    }
    hinted = {
        singular(hint.rpartition(" ")[2])
        for kind in message.dialogue.kinds
        for hint in (*related(kind), *related(kind.rpartition(" ")[2]))
    }
    if heads & message.earlier_heads or singular(head) in hinted:
        return True
    new = message.members(head)
    path = message.catalog.at(int(new[0])).categories[1:][-2:] if len(new) else []
    # Its own shelf may be named for what it goes with, as "Snowboard Bindings" is.
    shelves = " ".join(shelf for shelf in path if singular(head) not in map(singular, words(shelf)))
    if not message.earlier_heads.isdisjoint(map(singular, words(shelves))):
        return True
    named_so = union(
        old,
        *(message.catalog.fulltext.holding(each, HEADLINE) for each in message.earlier_heads if not len(old)),
    )
    return bool(len(np.intersect1d(new, named_so)) > _SHARED * min(len(new), len(named_so)))
