from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluator.baselines.hybrid import MODEL, MODEL_FILE
from tools.meaning.encoder import MOST_TOKENS, Encoder
from tools.meaning.tagger import Stance, tagged, windows_of

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def encoder():
    return Encoder(MODEL, MODEL_FILE)


@pytest.mark.parametrize(
    ("text", "phrase", "expected"),
    [
        ("I'm hunting for a padlock for the shed", "padlock", "thing"),
        ("I'm hunting for a padlock for the shed", "shed", "mentioned"),
        ("I would love it in teal", "teal", "wish"),
        ("please keep teal well away from me", "teal", "refused"),
        ("it no longer has to be teal", "teal", "dropped"),
    ],
)
def test_a_stance_is_told_from_the_sentence(encoder, text, phrase, expected):
    start = text.index(phrase)
    stance = tagged(text, encoder).stance(start, start + len(phrase))._asdict()
    assert max(stance, key=stance.get) == expected


def test_a_message_has_an_act_and_phrases(encoder):
    tagging = tagged(text := "I’d like a garden bench, but nothing in cast iron", encoder)
    found = {
        tag: [text[start:end] for start, end in tagging.phrases(tag, 0.5)] for tag in ("thing", "refused")
    }
    assert max(tagging.acts, key=tagging.acts.get) == "search"
    assert found == {"thing": ["garden bench"], "refused": ["cast iron"]}


def test_a_refusal_is_heard_past_the_first_window(encoder):
    text = "We had a long and pleasant summer. " * 30 + "I don't want leather."
    assert tagged(text, encoder).stance(text.index("leather"), len(text) - 1).refused > 0.5


@given(text=st.text(max_size=400))
def test_any_text_is_cut_into_windows_that_fit_and_follow_each_other(encoder, text):
    windows = list(windows_of(text, encoder))
    spans = [span for window in windows for span in window.spans]
    assert all(len(window.tokens) <= MOST_TOKENS for window in windows)
    assert all(earlier[1] <= later[0] for earlier, later in pairwise(spans))
    assert sum(tagged(text, encoder).acts.values()) == pytest.approx(1, abs=1e-3)


def test_another_model_goes_without_it_and_says_so(caplog):
    other = Encoder(MODEL, MODEL_FILE)
    other.digest = "of another file"
    assert (tagged("no wool", other).acts, tagged("no wool", other).stance(3, 7)) == ({}, Stance())
    assert caplog.text.count("Going without the tagger") == 1
