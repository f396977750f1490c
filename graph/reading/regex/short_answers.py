"""An answer that is one of the options just offered."""

from graph.commands import Want
from graph.reading.regex.cues import word_set
from graph.reading.regex.reading import Reading
from tools.language.lexicon import DEPARTMENT_WORDS, canonical_size
from tools.language.words import phrase

_AGREEING = word_set(", yes yeah ok please the in a id i like want go with thanks")


def read_chosen_option(reading: Reading) -> None:
    """An option is the catalog's own value, so it holds even where its words would not be recognised."""
    question = reading.question
    if question is None or question.attribute == "budget" or question.attribute == "other":
        return
    telling = [index for index in reading.everything if reading.at(index) not in _AGREEING]
    for words in (reading.everything[1:-1], range(telling[0], telling[-1] + 1) if telling else range(0)):
        said = phrase(reading.written(words))
        option = next((option for option in question.options if phrase(option) == said), None)
        if option and said and said not in DEPARTMENT_WORDS:
            spellings = {"brand": option, "size": canonical_size(option) or option}
            reading.add(Want(slot=question.attribute, value=spellings.get(question.attribute, said)), words)
            return
