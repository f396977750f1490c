"""What a thing is for, or must fit: "food for a cat", "a case for my Pixel"."""

from graph.commands import Want
from graph.reading.parser.clauses import Phrase, PhraseRole
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.features import LONGEST_FEATURE, NO_FEATURE, hoped_for, some_but_not_all
from graph.reading.parser.message import Message
from tools.arrays import Numbers, contains
from tools.attributes.roles import Role
from tools.catalog.fulltext import ANYWHERE, CATEGORIES, DETAILS, HEADLINE, TITLE
from tools.language.designations import model_in
from tools.language.words import singular

_CODE = pattern("[a-z]{1,3}[0-9]{2,5}[a-z]{0,3}")
_YEAR = pattern("(?:19|20)[0-9]{2}")
_COMPATIBLE = pattern("(?:works?|compatible) with")
_GROWN = {"puppy": "dog", "kitten": "cat", "pony": "horse", "parrot": "bird", "budgie": "bird"}


def purposes_in(message: Message, phrase: Phrase, members: Numbers) -> list[Want]:
    """What a product is for filters where the shop's own labels divide the kind by it: "food for a cat"."""

    def divides(word: str, *fields: str) -> bool:
        holding = (contains(message.catalog.fulltext.holding(word, field), members) for field in fields)
        return (
            any(each.any() for each in holding)
            and not contains(message.catalog.fulltext.holding(word, ANYWHERE), members).all()
        )

    said = {singular(message.spelt(index)): index for index in phrase.plain}
    is_a_purpose = message.at(phrase.words.start - 1) == "for" or message.at(phrase.words.start - 2) == "for"
    has_an_animal = not WORDS["animal"].isdisjoint(said)
    if phrase.role is PhraseRole.DENIED or not (has_an_animal or is_a_purpose):
        return []
    model = message.value(phrase.words)
    if is_a_purpose and phrase.plain[1:] and any(map(str.isdigit, model)) and divides(model, TITLE):
        return [Want(slot="feature", value=model, span=message.span(phrase.words))]  # "For a Pixel 7".
    fields = (HEADLINE, DETAILS) if has_an_animal else (CATEGORIES,)
    wants = []
    for word, index in said.items():
        # "Our puppy needs a lead" asks for a dog's, and "a lead for a puppy" for a puppy's if there is one.
        names = [word, _GROWN.get(word, word)] if is_a_purpose else [_GROWN.get(word, word)]
        is_telling = word in WORDS["animal"] or (is_a_purpose and word not in NO_FEATURE | WORDS["degree"])
        if is_telling and (name := next((name for name in names if divides(name, *fields)), None)):
            wants.append(Want(slot="feature", value=name, span=message.span(range(index, index + 1))))
    return wants


def device_in(message: Message, phrase: Phrase, members: Numbers) -> Want | None:
    """A name that some of the kind say they are for, wherever it stands: "a case for my Pixel"."""
    catalog, words = message.catalog, phrase.words

    def is_their_purpose(index: int) -> bool:
        is_numbered = index + 1 in words and bool(model_in(message.at(index + 1)))
        is_a_name = message.is_capitalised(index) or message.is_coined(index) or is_numbered
        made_for = catalog.attributes.roles(singular(message.spelt(index))).get(Role.FOR)
        is_a_name = is_a_name and message.at(index) not in NO_FEATURE
        return is_a_name and made_for is not None and bool(contains(made_for, members).any())

    if (start := next(filter(is_their_purpose, words), None)) is None:
        return _device_of_others(message, phrase, members)
    for stop in range(min(words.stop, start + LONGEST_FEATURE), start, -1):
        name = range(start, stop)
        if some_but_not_all(members, catalog.fulltext.holding(value := message.value(name), TITLE)):
            return hoped_for(value, message.span(name))
    return None


def _device_of_others(message: Message, phrase: Phrase, members: Numbers) -> Want | None:
    """None of the kind names the model that it is for, so none is known to fit."""
    last, name = phrase.words[-1], message.value(phrase.words)
    is_its_purpose = "for" in message.before(phrase.words.start, 2).split()
    is_dated = len(phrase.words) > 1 and _YEAR.fullmatch(message.at(phrase.words.start))  # "A 2016 Fiesta".
    if not (
        is_its_purpose and len(members) and message.is_grounded and (is_dated or message.is_coined(last))
    ):
        return None
    is_served = Role.FOR in message.catalog.attributes.roles(singular(message.spelt(last)))
    if contains(message.catalog.fulltext.holding(message.spelt(last)), members).any():
        return None
    # Where other products do say what they fit, silence counts against these.
    want = Want(slot="feature", value=name, firm=is_served and not is_dated, span=message.span(phrase.words))
    return want if is_served or is_dated else None


def model_to_fit(message: Message, phrase: Phrase, members: Numbers) -> Want | None:
    """ "Toner for my L240w". Listings mostly name what a part fits in their prose, and without its maker."""
    words = phrase.words
    is_had = phrase.role in (PhraseRole.PURPOSE, PhraseRole.OWNED) or message.at(words.start - 1) in (
        "my",
        "our",
    )
    numbered = (i for i in phrase.plain if model_in(message.at(i)) or _CODE.fullmatch(message.at(i)))
    if not is_had or (last := next(numbered, None)) is None:
        return None
    holding = message.catalog.fulltext.holding
    if some_but_not_all(members, holding(message.value(words), TITLE)):
        return None  # The titles settle it, and they have all of the name.
    name = range(last - (not _CODE.fullmatch(message.at(last))), last + 1)
    is_a_name = name.start in words and (
        len(name) == 1 or message.is_capitalised(name.start) or message.is_coined(name.start)
    )
    value = message.value(name)
    return (
        hoped_for(value, message.span(name))
        if is_a_name and some_but_not_all(members, holding(value))
        else None
    )


def compatibility_in(message: Message, phrase: Phrase, members: Numbers) -> Want | None:
    """As in "that works with Alexa", where some listings of the kind say so and others do not."""
    if not (phrase.cue and _COMPATIBLE.search(message.text(phrase.cue.words))):
        return None
    value = message.value(phrase.words)
    divides = some_but_not_all(members, message.catalog.fulltext.holding(value))
    return hoped_for(value, message.span(phrase.words)) if divides else None
