"""Whom it is for: "men's", "for my wife", "for a 5 year old"."""

from graph.commands import Want
from graph.reading.regex.reading import NUMBER, Cue, Reading, word_set
from graph.reading.regex.terms import free_terms
from graph.reading.regex.word_lists import ends_phrase
from tools.language.lexicon import DEPARTMENT_WORDS, NOT_DEPARTMENTS, RECIPIENTS

_AGE = Cue(
    rf"(?P<age>{NUMBER}|one) (?:(?P<months>months?) olds?|years? olds?|yo|y / o)"
    rf"|(?:aged?|(?:hes|shes|he is|she is|whos|who is|(?:son|daughter|kid|niece|nephew) is)(?: only| just| nearly| turning)?|turning|turns)"
    rf" (?P<stated>{NUMBER})(?: (?P<stated_months>months))?(?= (?:,|and|so|years?|next|this|now|old) )"
)
_FOR = Cue(r"(?:for|get|getting|buy|buying|give|suit|fit)(?: (?!(?:to|with|and|from|like|for) )[^ ,]+){0,5}$")
_MINE = Cue(
    r"(?<!from )(?<!with )(?<!like )(?<!by )(?:my|our)(?: (?!(?:to|with|and|for|in|is|needs|wants) )[^ ,]+){0,3}$"
)
_FOR_PRONOUN = Cue(r"for (?P<who>him|her)(?= (?:,|to|that|and|please|in|under) )")
_NOT_THE_WEARER = word_set("says said thinks told recommended bought gave and hates keeps")
_PEOPLE = (
    RECIPIENTS | {f"{person}s": department for person, department in RECIPIENTS.items()} | DEPARTMENT_WORDS
)
_YOUNG = {"women": "girls", "men": "boys", "girls": "girls", "boys": "boys"}
_GROWN = {"women": "women", "men": "men", "girls": "women", "boys": "men"}
_SMALL = word_set("little young baby toddler small")
_BABY_UNTIL, _CHILD_UNTIL, _TEEN_UNTIL = 2, 13, 18


def read_recipient(reading: Reading) -> None:
    people = [
        person for term in free_terms(reading, _PEOPLE) if (person := _person(reading, term.words, term.name))
    ]
    people += [
        (found.group("who"), "men" if found["who"] == "him" else "women", False)
        for found in reading.find(_FOR_PRONOUN)
        if not reading.standing("gender")
    ]
    departments = [department for _, department, _ in people]
    if _read_age(reading, departments):
        return
    if "baby" in departments or ("kids" in departments and len(set(departments)) > 1):
        # "Baby girl" is one person.
        exact = (
            "baby"
            if "baby" in departments
            else next(_YOUNG.get(name, name) for name in departments if name != "kids")
        )
        people = [(words, exact, firm) for words, _, firm in people[:1]]
    # "Men's socks for my wife": what is said outright wins over what is inferred.
    people = [
        person for person in people if reading.text(person[0]) in DEPARTMENT_WORDS and person[2]
    ] or people
    for words, department, firm in people:
        if firm or not any(wish.firm for wish in reading.standing("gender")):
            reading.add(Want(slot="gender", value=department, firm=firm), words)


def _person(reading: Reading, words: range, name: str) -> tuple[range, str, bool] | None:
    start, department = words.start, _PEOPLE[name]
    if any(reading.text(range(first, first + 2)) in NOT_DEPARTMENTS for first in (start - 1, start)):
        return None
    before, after = reading.before(start, 7), reading.at(words.stop)
    bought_for = _FOR.within(before)
    if name in DEPARTMENT_WORDS and not _MINE.within(before):
        if name in ("guys", "man") and (
            reading.at(start - 1) in ("you", "hi", "hey", "oh", "thanks")
            or after == ","
            and start == 1
            and len(reading.words) > 3
        ):
            return None
        plain = bought_for or not reading.is_chatty or start in reading.request
        return words, department, plain and name not in ("adult", "adults", "male", "female") or bought_for
    if after in _NOT_THE_WEARER and not bought_for:
        return None
    # "For my sister's wedding" is for the shopper, and "for my sister's birthday" for the sister.
    owns = name not in RECIPIENTS and name not in DEPARTMENT_WORDS and not ends_phrase(after)
    if owns and after in ("wedding", "party", "graduation", "funeral", "house", "engagement", "anniversary"):
        return None
    if not (bought_for and (ends_phrase(after) or owns)) and not _MINE.within(before):
        return None
    # A son or a niece can be of any age.
    any_age = department in ("boys", "girls") and not _SMALL & {*name.split(), reading.at(start - 1)}
    return words, department, bought_for and not any_age and not owns


def _read_age(reading: Reading, departments: list[str]) -> bool:
    for found in reading.find(_AGE):
        following = reading.at(found.words.stop)
        if (
            found["age"]
            and not ends_phrase(following)
            and following not in _PEOPLE
            and not _FOR.within(reading.before(found.words.start, 2))
        ):
            continue
        if following in ("dog", "cat", "puppy", "kitten", "laptop", "phone", "car", "computer", "tv"):
            continue
        age = float((found["age"] or found["stated"]).replace("one", "1")) / (
            12 if found["months"] or found["stated_months"] else 1
        )
        pronoun = {"h": "men", "s": "women"}.get(found[0][0]) if found[0].startswith(("he", "she")) else None
        known = [*departments, *(wish.value for wish in reading.standing("gender")), pronoun]
        sex = next((name for name in known if name in _YOUNG), None)
        if age < _BABY_UNTIL:
            department = "baby"
        elif age < _CHILD_UNTIL:
            department = _YOUNG[sex] if sex else "kids"
        elif sex:
            department = _GROWN[sex]
        else:
            reading.named.update(dict.fromkeys(found.words, "gender"))
            continue
        reading.add(
            Want(slot="gender", value=department, firm=not _CHILD_UNTIL <= age < _TEEN_UNTIL), found.words
        )
        return True
    return False
