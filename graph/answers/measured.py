"""Questions that ask for a figure. How much something weighs is not answered by "lightweight"."""

import re
from itertools import pairwise

from tools.language.measures import measures_in
from tools.language.units import ASPECTS, SIDES, UNITS
from tools.language.words import fold, words

_ASKS_A_NUMBER = re.compile(r"\bhow (?:many|much|long|wide|tall|high|deep|big|heavy|thick|old|fast)\b")
_NUMBER = re.compile(r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twelve)\b")
_HOURS = re.compile(r"\b\d+ ?h\b")
_LOAD = re.compile(r"\b(?:capacity|load|limit|max|maximum|tested|up to|(?:hold|support|bear|take)s?|carry)\b")
_OWN_WEIGHT = re.compile(r"\b(?:weighs?|weighing|heavy)\b|^(?:item |net |product )?weight\b(?! [a-z])")
_WARRANTY = re.compile("warrant|guarantee")
_ONE_SIDE = SIDES - {"size", "length"}
_OF_ASPECT = {"weight": {"weight"}, "capacity": {"volume", "weight", "storage"}}
_OF_ASPECT |= {side: {"length"} for side in SIDES - {"size"}}
_OF_QUALITY = {"fast": "pace", "bright": "brightness", "powerful": "power"}
_OF_QUALITY |= dict.fromkeys(("loud", "noisy", "quiet"), "loudness")
_ASKED_BY_NAME = frozenset({"pressure", "torque", "suction", "voltage"})
_ALL_SIDES = frozenset({"dimensions", "measurements"})
_IS_IT_HEAVY = re.compile(r"(?:is|are) (?:\w+ ){1,3}heavy")
_LIQUIDS = frozenset({"water", "liquid", "fluid"})
_LONGEST_HEADING = 40


def dimensions_asked(question: str) -> set[str]:
    said = words(question)
    if not _ALL_SIDES.isdisjoint(said):
        return {"length"}
    if not {"how", "what", "whats", "which"} & set(said):
        return {"weight"} if _IS_IT_HEAVY.fullmatch(" ".join(said)) else set()
    units = {UNITS[word].dimension for before, word in pairwise(said) if before == "many" and word in UNITS}
    dimensions = units | {"volume"} if "weight" in units else units  # Ounces may be either.
    if "much" in said and not _LIQUIDS.isdisjoint(said):
        return {"volume"}
    dimensions |= {
        _OF_QUALITY[word] for before, word in pairwise(said) if before == "how" and word in _OF_QUALITY
    }
    dimensions |= _ASKED_BY_NAME & {word for before, word in pairwise(said) if before in ("much", "what")}
    if "long" in said:
        return dimensions | ({"time"} if {"last", "lasts", "take"} & set(said) else {"length", "time"})
    return dimensions.union(*(_OF_ASPECT.get(ASPECTS.get(word, ""), ()) for word in said))


def could_answer(question: str, dimensions: set[str], passage: str) -> bool:
    text = fold(passage)
    if not _NUMBER.search(text):
        return not dimensions and not _ASKS_A_NUMBER.search(question.lower())
    if "weight" in dimensions and _is_another_weight(question.lower(), text):
        return False
    if _WARRANTY.search(question.lower()) and not _WARRANTY.search(text):
        return False  # Many other things last for some time.
    measures = [measure for row in measures_in(text) for measure in row]
    heading = words(text.partition(":")[0][:_LONGEST_HEADING])
    asked, headed = (
        {ASPECTS.get(word, "") for word in each} & _ONE_SIDE for each in (words(question), heading)
    )
    if asked and headed and ":" in text and asked.isdisjoint(headed):
        return False  # A width is no height.
    stated = {
        *(measure.unit.dimension for measure in measures if measure.unit),
        *("time" for _ in _HOURS.finditer(text)),
        *("length" for measure in measures if measure.side),
        *(UNITS[word].dimension for word in words(text) if word in UNITS and len(word) > 2),
        *(dimension for word in heading for dimension in _OF_ASPECT.get(ASPECTS.get(word, ""), ())),
    }
    return not dimensions or not dimensions.isdisjoint(stated)


def _is_another_weight(question: str, text: str) -> bool:
    """What a product weighs is not what it can bear."""
    is_of_a_load, is_its_own = _LOAD.search(text), _OWN_WEIGHT.search(text)
    if _LOAD.search(question):
        return bool(is_its_own) and not is_of_a_load
    return bool(_OWN_WEIGHT.search(question) and is_of_a_load) and not is_its_own
