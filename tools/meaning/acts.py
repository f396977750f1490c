"""What a message or a clause does: search, refuse, switch, ask and so on."""

from functools import lru_cache
from pathlib import Path

from tools.meaning.classifier import Features, classify, grams_of
from tools.meaning.encoder import Encoder

ACT_WEIGHTS = Path(__file__).with_name("acts.npz")
POINTING_ACTS = ("reject", "buy", "ask_product", "compare", "advice")


def act_features(text: str, encoder: Encoder) -> Features:
    return Features(encoder.vector(text.lower()), grams_of(text))


@lru_cache(maxsize=256)
def acts_of(text: str, encoder: Encoder) -> dict[str, float]:
    return classify(ACT_WEIGHTS, encoder, lambda: act_features(text, encoder))
