"""Whom it is for: "men's", "for my wife", "for a 5 year old"."""

from typing import NamedTuple

from graph.commands import Want
from graph.reading.regex.cues import NUMBER, WORD, Cue, word_set
from graph.reading.regex.reading import Found, Reading, only
from graph.reading.regex.terms import Term, Terms
from graph.reading.regex.word_lists import VAGUE_NOUNS, ends_phrase
from tools.language.lexicon import DEPARTMENT_WORDS, NOT_DEPARTMENTS, RECIPIENTS, USE_CASES

_DEPARTMENT_OF = {f"{person}s": name for person, name in RECIPIENTS.items()} | RECIPIENTS | DEPARTMENT_WORDS
_PEOPLE = Terms(_DEPARTMENT_OF)
_FOR = Cue(
    rf"(?:for|get|getting|buy|buying|give|suit|fit)(?: (?!(?:to|with|and|from|like|for) ){WORD}){{0,5}}$"
)
_MINE = Cue(
    rf"(?<!from )(?<!with )(?<!like )(?<!by )(?:my|our)"
    rf"(?: (?!(?:to|with|and|for|in|is|needs|wants) ){WORD}){{0,3}}$"
)
_LIKENED = Cue(
    "(?<!id )(?<!i )(?<!would )(?<!should )(?<!really )(?<!also )like(?: an?)?(?: real)?$",
    "(?<!pair )(?<!pairs )(?<!pack )(?<!set )(?<!sort )(?<!kind )of(?: the)?$",
)
_WANTS = Cue(r"(?:really |also |just )?(?:needs?|wants?|would|likes?|loves?|asked|is (?:into|after|asking))")
_FOR_PRONOUN = Cue(r"for (?P<who>him|her)(?= (?:,|to|that|and|please|in)(?: |$))")
_AGE = Cue(
    rf"(?P<age>{NUMBER}|one) (?:(?P<months>months?) olds?|years? olds?|yo|y / o)",
    rf"(?:age[sd]?|turning|turns|(?:(?P<he>hes|he is)|(?P<she>shes|she is)|whos|who is"
    rf"|(?:son|daughter|kid|niece|nephew) is)(?: only| just| nearly| turning)?) (?P<stated>{NUMBER})"
    r"(?: (?P<stated_months>months))?(?= (?:,|and|so|years?|next|this|now|old|-)(?: |$))",
)
_NOT_A_PERSON = word_set("dog cat puppy kitten laptop phone car computer tv")
_NOT_THE_WEARER = word_set("says said thinks told recommended bought gave and hates keeps")
_SMALL = word_set("little young baby toddler small")
_YOUNG = {"women": "girls", "men": "boys", "girls": "girls", "boys": "boys"}
_GROWN = {"women": "women", "men": "men", "girls": "women", "boys": "men"}
_BABY_UNTIL, _CHILD_UNTIL, _TEEN_UNTIL = 2, 13, 18


class _Person(NamedTuple):
    words: range
    department: str
    firm: bool


def read_recipient(reading: Reading) -> None:
    people = [person for term in _PEOPLE.free_in(reading) if (person := _person(reading, term))]
    if not people and not reading.standing("gender") and (found := reading.first(_FOR_PRONOUN)):
        # In "for her to sleep on" she may be of any age.
        firm = reading.at(found.words.stop) != "to" and not reading.is_chatty
        people = [_Person(found.group("who"), "men" if found["who"] == "him" else "women", firm)]
    aged = (_by_age(reading, found, people) for found in reading.find(_AGE))
    chosen = [person for person in aged if person][:1] or _as_one_person(reading, people)
    for person in chosen:
        if person.firm or not any(wish.firm for wish in reading.standing("gender")):
            reading.add(Want(slot="gender", value=person.department, firm=person.firm), person.words)


def _as_one_person(reading: Reading, people: list[_Person]) -> list[_Person]:
    """A "baby girl" is one person, and "men's socks for my wife" are men's."""
    departments = {person.department for person in people}
    if "baby" in departments:
        return [person for person in people if person.department == "baby"]
    if "kids" in departments and departments & {"boys", "girls"}:
        return [person._replace(firm=True) for person in people if person.department in ("boys", "girls")]
    return [
        person for person in people if person.firm and reading.text(person.words) in DEPARTMENT_WORDS
    ] or people


def _person(reading: Reading, term: Term) -> _Person | None:
    start, after = term.words.start, reading.at(term.words.stop)
    if any(reading.after(first, 2) in NOT_DEPARTMENTS for first in (start - 1, start)):
        return None
    before = reading.before(start, 7)
    bought_for, is_mine = _FOR.within(before), _MINE.within(before) or reading.at(start - 1) == "the"
    if term.name in DEPARTMENT_WORDS and not is_mine:
        return _department(reading, term, bought_for=bought_for)
    # "For my sister's wedding" is for the shopper, and "for my sister's birthday" for the sister.
    owns = term.name.endswith("s") and not ends_phrase(after)
    if owns and after in USE_CASES - {"birthday", "christmas", "school"}:
        return None
    if not (bought_for and (owns or ends_phrase(after))) and not _is_the_subject(reading, term, is_mine):
        return None
    department = _DEPARTMENT_OF[term.name]
    # A son or a niece can be of any age.
    any_age = department in ("boys", "girls") and _SMALL.isdisjoint(
        [*term.name.split(), reading.at(start - 1)]
    )
    return _Person(term.words, department, firm=bought_for and not any_age and not owns)


def _department(reading: Reading, term: Term, *, bought_for: bool) -> _Person | None:
    before, after = reading.said(only(term.words.start - 1)), reading.at(term.words.stop)
    is_addressed = term.name in ("guys", "man") and before in ("you", "hi", "hey", "oh", "thanks")
    # "Dog Man" is a name.
    pair = reading.written(range(term.words.start - 1, term.words.stop))
    is_a_name = term.name in ("man", "woman") and pair.istitle() and before not in (",", "for", "a")
    if is_addressed or is_a_name or after in ("night", "trip", "weekend"):
        return None
    if _LIKENED.within(reading.before(term.words.start, 4)):
        return _Person(term.words, _DEPARTMENT_OF[term.name], firm=False) if not ends_phrase(after) else None
    modifies = not ends_phrase(after) and after not in VAGUE_NOUNS - {"outfit", "clothes", "clothing"}
    plain = (modifies or not reading.is_chatty) and not term.name.startswith(("adult", "male", "female"))
    # A case "for kids' iPad" is no children's product.
    owns = before == "for" and reading.is_kind(term.words.start - 2) and modifies and after not in USE_CASES
    return _Person(term.words, _DEPARTMENT_OF[term.name], firm=(bought_for or plain) and not owns)


def _is_the_subject(reading: Reading, term: Term, is_mine: bool) -> bool:
    """Whoever a search opens with, or is said to want something, is probably whom it is for."""
    following = reading.after(term.words.stop)
    if _WANTS.opens(following):
        return is_mine or reading.at(term.words.start - 1) == ","
    opens_the_search = (
        is_mine and not reading.dialogue.exchanges and reading.at(term.words.start - 1) != "the"
    )
    return opens_the_search and reading.at(term.words.stop) not in _NOT_THE_WEARER


def _by_age(reading: Reading, found: Found, people: list[_Person]) -> _Person | None:
    if reading.at(found.words.stop) in _NOT_A_PERSON:
        return None
    reading.named.update(dict.fromkeys(found.words, "gender"))
    age = float((found["age"] or found["stated"]).replace("one", "1"))
    age /= 12 if found["months"] or found["stated_months"] else 1
    known = [person.department for person in people] + [wish.value for wish in reading.standing("gender")]
    sex = "men" if found["he"] else "women" if found["she"] else next(filter(_YOUNG.get, known), "")
    if age < _CHILD_UNTIL:
        return _Person(found.words, "baby" if age < _BABY_UNTIL else _YOUNG.get(sex, "kids"), firm=True)
    return _Person(found.words, _GROWN[sex], firm=age >= _TEEN_UNTIL) if sex else None
