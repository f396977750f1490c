"""Vectors for a catalog of nonsense, in a minute rather than half an hour.

A turn's time and memory depend on how many vectors there are, and hardly on what is in them.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from unittest.mock import patch

import numpy as np

from tools.arrays import Scores
from tools.language.words import words
from tools.meaning.encoder import Encoder

NOTE = (
    "To save half an hour, each listing's vectors are means of word vectors. Messages go through the model."
)


def summing_words() -> AbstractContextManager[object]:
    """While it holds, a batch of texts is encoded word by word."""
    known: dict[str, Scores] = {}

    def encode(encoder: Encoder, texts: Sequence[str]) -> Scores:
        split = [[word for word in words(text) if word.isalpha()] or [""] for text in texts]
        known.update({word: encoder.vector(word) for text in split for word in text if word not in known})
        return np.stack([np.mean([known[word] for word in text], axis=0) for text in split])

    return patch.object(Encoder, "encode", encode)
