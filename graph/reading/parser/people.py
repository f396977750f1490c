"""Spans that say whom it is for: "men's", "for my wife", "I'm a guy", "a 5 year old"."""

import re
from collections.abc import Iterator
from itertools import takewhile

from graph.commands import Want
from graph.reading.parser.cues import WORDS, pattern
from graph.reading.parser.message import Message, Piece
from tools.arrays import contains
from tools.attributes.shop_schema import AGE
from tools.catalog.fulltext import HEADLINE, TITLE
from tools.language.lexicon import DEPARTMENT_WORDS, NOT_DEPARTMENTS, RECIPIENTS, USE_CASES
from tools.language.units import SUITS
from tools.wishes import Amount

_PEOPLE = RECIPIENTS | DEPARTMENT_WORDS
_NAMES = "|".join(sorted(_PEOPLE, key=len, reverse=True))
_AGE = r"(?P<age>{N}|one) (?:(?P<months>months?|weeks?) olds?|years? olds?|yo|y / o)"
_PERSON = pattern(
    r"(?:(?P<lead>for|get|getting|buy|buying|give|suit|fit|im|i am) )?(?:(?P<owner>my|our|his|her|an?|the) )?"
    rf"(?:(?P<young>little|young|small|baby|toddler) |(?:older|younger|big|teenage|elderly) )?(?:{_AGE} )?"
    rf"(?P<who>{_NAMES})(?P<owns>s)?"
)
_AGE_ALONE = pattern(rf"(?:for )?(?:(?:my|our|an?) )?{_AGE}(?! (?:{_NAMES}) )")
_AGE_STATED = pattern(
    r"(?:age[sd]?|turning|turns|(?:(?P<he>hes|he is)|(?P<she>shes|she is)|whos|who is|(?<=son )is"
    r"|(?<=daughter )is)(?: only| just| nearly| turning)?) (?P<age>{N})(?: (?P<months>months)| years)?"
    r"(?: old)?(?= (?:,|and|so|next|this|now)(?: |$))"
)
_WITH_THE_SHOPPER = pattern("for (?:me|myself) and(?: (?:my|the|{N})){0,2}$")
_FOR_PRONOUN = pattern(r"for (?P<who>him|her)(?= (?:,|that|and|please|in)(?: |$))")
_AGEING = WORDS["animal"] | {"laptop", "phone", "car", "computer", "tv"}
_NOT_THE_WEARER = frozenset(
    {"says", "said", "thinks", "told", "recommended", "bought", "gave", "and", "will", "swears"}
)
_WANTING = frozenset({"needs", "wants", "would", "likes", "loves", "asked", "lost", "is", "has", "got"})
_SPEAKING = ("im", "i am")
_YOUNG = {"women": "girls", "men": "boys", "girls": "girls", "boys": "boys"}
_GROWN = {"women": "women", "men": "men", "girls": "women", "boys": "men"}
_LONGEST_NAME = 4
_FEW_OFFERS = 0.05
_BABY_UNTIL, _CHILD_UNTIL, _TEEN_UNTIL = 2, 13, 18


def people(message: Message) -> Iterator[Piece]:
    named = [piece for words, match in message.find(_PERSON) if (piece := _person(message, words, match))]
    yield from named
    known = [piece.want.value for piece in named if piece.want] + [
        wish.value for wish in message.standing("gender")
    ]
    for words, match in (*message.find(_AGE_ALONE), *message.find(_AGE_STATED)):
        groups = match.groupdict()
        sex = (
            "men"
            if groups.get("he")
            else "women"
            if groups.get("she")
            else next(filter(_YOUNG.get, known), "")
        )
        yield _aged(words, match, sex) if _is_a_persons(message, words, match) else Piece("function", words)
    for words, match in message.find(_FOR_PRONOUN):
        department = "men" if match["who"] == "him" else "women"
        if set(known) <= {department}:
            yield _piece(words, department, firm=True, personal=True)


def age_told(message: Message) -> Want | None:
    """A child's age, in a shop whose listings say which ages they are for."""
    found = (each for cue in (_PERSON, _AGE_ALONE, _AGE_STATED) for each in message.find(cue))
    told = [match for words, match in found if match["age"] and _is_a_persons(message, words, match)]
    if len({_years(match) for match in told}) != 1 or (years := _years(told[0])) >= _TEEN_UNTIL:
        return None
    amount = Amount(low=years, high=years, labels=(SUITS,))
    value = f"age {years * 12:g} months" if told[0]["months"] else f"age {years:g}"
    is_stated = message.catalog.attributes.is_a_label(SUITS)
    return Want(slot=AGE, value=value, amount=amount, personal=True) if is_stated else None


def _is_a_persons(message: Message, words: range, match: re.Match[str]) -> bool:
    if not message.is_content(words.stop):
        return True
    is_a_things = message.at(words.stop) in _AGEING or _is_sold_at_that_age(message, words, match)
    return not is_a_things and "week" not in match[0]


def _is_sold_at_that_age(message: Message, words: range, match: re.Match[str]) -> bool:
    """As "a 12 year old rum" is. Toys that have an age in their title say whom they are for."""
    holding = message.catalog.fulltext.holding
    aged = holding(f"{match['age']} year", TITLE)
    aged = aged[contains(holding(message.spelt(words.stop), HEADLINE), aged)]
    is_anyones = message.at(words.start) not in ("for", "my", "our")
    return is_anyones and len(aged) > 0 and not contains(holding("for", TITLE), aged).any()


def _years(match: re.Match[str]) -> float:
    return float(match["age"].replace("one", "1")) / (12 if match["months"] else 1)


def _piece(words: range, department: str, *, firm: bool, personal: bool) -> Piece:
    return Piece("value", words, Want(slot="gender", value=department, firm=firm, personal=personal))


def _aged(words: range, match: re.Match[str], sex: str) -> Piece:
    age = _years(match)
    if age < _CHILD_UNTIL:
        return _piece(
            words, "baby" if age < _BABY_UNTIL else _YOUNG.get(sex, "kids"), firm=True, personal=True
        )
    return (
        _piece(words, _GROWN[sex], firm=age >= _TEEN_UNTIL, personal=True)
        if sex in _GROWN
        else Piece("function", words)
    )


def _person(message: Message, words: range, match: re.Match[str]) -> Piece | None:
    who, lead = match["who"], match["lead"]
    start = words.stop - who.count(" ") - 1
    if any(message.after(first, 2) in NOT_DEPARTMENTS for first in (start - 1, start)):
        return None
    if _WITH_THE_SHOPPER.search(message.before(words.start, 5)):
        return Piece("function", words)  # A tent "for me and my kids" is no children's tent.
    if "due" in (message.at(words.stop), message.after(words.stop, 2).removeprefix("is ")):
        return _piece(words, "baby", firm=False, personal=False)  # What is wanted may be for the mother.
    if lead not in ("for", *_SPEAKING, None):
        words = range(words.start + 1, words.stop)  # The verb is a request.
    department = _PEOPLE[who]
    if match["age"]:
        return _aged(words, match, department)
    if match["young"] and (match["young"] not in ("young", "small") or who in RECIPIENTS):
        department = "baby" if match["young"] == "baby" else _YOUNG.get(department, department)
    if (
        who in DEPARTMENT_WORDS
        and match["owner"] not in ("my", "our", "his", "her")
        and lead not in _SPEAKING
    ):
        return _department(message, words, match, department)
    return _recipient(message, words, match, department)


def _department(message: Message, words: range, match: re.Match[str], department: str) -> Piece | None:
    who, lead, owner = match["who"], match["lead"], match["owner"]
    start, before = words.stop - who.count(" ") - 1, message.at(words.start - 1)
    describes = message.is_content(words.stop) and not who.startswith(("kid", "child", "bab", "toddler"))
    is_a_bystander = (owner == "the" and before in ("with", "of") and not describes) or (
        owner in ("a", "an") and not message.is_content(words.stop)
    )
    if is_a_bystander and not lead:
        return Piece("function", words)
    # In "the kids say", they are part of the story. In "the kids' bike", they are a department.
    following = takewhile(
        lambda index: message.is_content(index) or message.at(index) == "/",
        range(words.stop, words.stop + _LONGEST_NAME),
    )
    if owner and not lead and not any(map(message.is_sold, following)):
        return _piece(words, department, firm=False, personal=True)
    is_addressed = who in ("guys", "man") and message.at(start - 1) in ("you", "hi", "hey", "oh", "thanks")
    is_a_name = who in ("man", "woman") and message.is_capitalised(start)
    if is_addressed or is_a_name or message.at(words.stop) in ("night", "trip", "weekend", "shower", "is"):
        return None
    is_likened = before == "like" and message.at(words.start - 2) not in ("id", "would", "i")
    # Where there is no such department, it is a plug that is female, or a dog.
    marked = len(message.catalog.attributes.choices("gender").get(department, ()))
    is_a_department = marked > _FEW_OFFERS * len(message.catalog.columns.offer_product)
    is_vague = who.startswith("adult") or (who.startswith(("male", "female")) and not is_a_department)
    # The "for" of "shopping for a women's coat" belongs to the request.
    own = (
        words
        if lead and not describes
        else range(start - (match["young"] in ("little", "baby", "toddler")), words.stop)
    )
    return _piece(
        own, department, firm=not is_likened and not is_vague, personal=bool(lead) and not describes
    )


def _recipient(message: Message, words: range, match: re.Match[str], department: str) -> Piece | None:
    lead, following = match["lead"], message.at(words.stop)
    # "For my sister's wedding" is for the shopper, and "for my sister's birthday" for the sister.
    owns = bool(match["owns"]) and message.is_content(words.stop)
    if owns and following not in ("birthday", "christmas", "school"):
        is_another = match["owner"] in ("his", "her")  # "She borrows her brother's bike."
        is_worn = not (lead or is_another) and any(map(message.is_sold, range(words.stop, words.stop + 2)))
        if following in USE_CASES and not is_worn:
            return None
        return _piece(words, department, firm=False, personal=True) if is_worn else Piece("function", words)
    is_the_object = bool(lead) and (owns or lead in _SPEAKING or not message.is_content(words.stop))
    is_the_subject = (
        match["owner"] in ("my", "our")
        and following not in _NOT_THE_WEARER
        and message.at(words.start - 1) not in ("with", "by", "from", "like", "to", "gives")
        and (following in _WANTING or not message.dialogue.exchanges)
    )
    if not is_the_object and not is_the_subject:
        return None
    # A son or a niece can be of any age.
    any_age = department in ("boys", "girls") and not match["young"] and not match["who"].startswith("little")
    firm = (bool(lead) or following in _WANTING) and not any_age
    return _piece(words, department, firm=firm, personal=True)
