"""An answer that is one of the options just offered."""

from graph.commands import Want
from graph.reading.regex.reading import Reading, word_set
from tools.language.lexicon import DEPARTMENT_WORDS, canonical_size
from tools.language.words import phrase


_AGREEING = word_set(", yes yeah ok please the in a id i like want go with thanks")


def read_chosen_option(reading: Reading) -> None:
    """An option is the catalog's own value, so it holds even where its words would not be recognised."""
    question = reading.question
    if question is None or question.attribute in ("budget", "other"):
        return
    content = reading.content(reading.everything)
    whole = reading.everything[1:-1]
    for words in (whole, range(content[0], content[-1] + 1) if content else whole):
        said = phrase(reading.written(words))
        option = next((option for option in question.options if phrase(option) == said), None)
        if option is None or not said:
            continue
        if said in DEPARTMENT_WORDS:
            return
        if all(reading.at(index) in _AGREEING for index in whole if index not in words):
            value = {"brand": option, "size": canonical_size(option) or option}.get(
                question.attribute, option.lower()
            )
            reading.add(Want(slot=question.attribute, value=value), words)
        return
