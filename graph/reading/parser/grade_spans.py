"""Spans for a grade that is given by a letter: "A rated", "energy class B or better"."""

from collections.abc import Iterator

from graph.commands import Want
from graph.reading.parser.cues import pattern
from graph.reading.parser.message import Message, Piece
from tools.attributes.grades import GRADES, graded_column

_NOUN = "(?:rated|rating|class|grade)"
_OR_BETTER = "or (?:better|above|higher)"
_GRADE = pattern(
    rf"(?:at least )?(?:(?:an? )?(?P<before>[a-g])(?: \+)*(?: {_OR_BETTER})?(?: {{W}})?? {_NOUN}"
    rf"|{_NOUN}(?: of)?(?: at least)? (?P<after>[a-g])(?: \+)*)(?: {_OR_BETTER})?"
)
_IS_A_FLOOR = pattern(f"at least|{_OR_BETTER}")


def grades(message: Message) -> Iterator[Piece]:
    for words, match in message.find(_GRADE):
        own = message.words_of(match, "before" if match["before"] else "after")
        if message.as_written(own) == "a" and message.at(own.stop) not in (",", "rated", "or"):
            continue  # "A good rating".
        letter = message.text(own)
        meant = GRADES[: GRADES.index(letter) + 1] if _IS_A_FLOOR.search(match[0]) else letter
        column, label = graded_column(message.catalog, message.written), _label_before(message, words.start)
        if column and (not label or message.at(label[-1]) in column.split()):
            while message.at(words.start - 1) in column.split():
                words = range(words.start - 1, words.stop)
            yield Piece("value", words, Want(slot=column, value=f"{column} {' or '.join(meant.upper())}"))
        elif label:
            value = " or ".join(f"{message.text(label)} {each}" for each in meant)
            yield Piece("value", range(label.start, words.stop), Want(slot="feature", value=value))


def _label_before(message: Message, index: int) -> range | None:
    """With no column, the listings may have it in their text: "Wet grip: B"."""
    labels = (range(start, index) for start in (index - 2, index - 1) if message.is_content(start))
    holding = message.catalog.fulltext.holding_any
    graded = (each for each in labels if len(holding(tuple(f"{message.text(each)} {g}" for g in GRADES[1:]))))
    return next(graded, None)
