import pytest

from graph.reading.parser.cues import examples, pattern
from graph.reading.parser.message import Message
from graph.reading.parser.spans import pieces_of
from tests.graph.dialogues import EMPTY, demo_catalog

CUES = [(label, text, example) for label, own in examples().items() for text, example in own.items()]


@pytest.mark.parametrize(("label", "text", "example"), CUES, ids=[example for *_, example in CUES])
def test_a_cue_wins_in_its_example(label, text, example, home):
    message = Message(example, EMPTY, demo_catalog(home), None)
    found = [words for words, _ in message.find(pattern(text))]
    assert any(piece.label == label and piece.words in found for piece in pieces_of(message))
