"""The scripted customer's sentences, and recognising them."""

from enum import Enum
from functools import lru_cache

OPENING = "I'm looking for "


class Frame(Enum):
    """A sentence as the text before and after its one blank."""

    OVERRIDE = ("Actually, ignore my earlier preference. What I need is: ", ".")
    NOT_ASKED = ("Those options are not quite right yet. Ask me about one specific attribute.", "")
    REFUSAL = ("I don't have a preference for ", "; please use your judgment.")
    DISCLOSURE = ("For that, what matters is: ", ".")
    NOTHING_MORE = ("I don't have an additional preference for ", ".")
    # These three follow OPENING and the shelf.
    BUYING = (". A key requirement is: ", ".")
    BROWSING = (", but I'm still exploring.", "")
    BEFORE_OVERRIDE = (". ", "")

    def say(self, blank: str = "") -> str:
        before, after = self.value
        return before + blank + after

    def blank_in(self, text: str) -> str | None:
        """What fills the blank, if `text` is this sentence."""
        before, after = self.value
        if text.startswith(before) and text[len(before) :].endswith(after):
            return text[len(before) : len(text) - len(after)]
        return None


OPENING_FRAMES = (Frame.BUYING, Frame.BROWSING, Frame.BEFORE_OVERRIDE)
REPLY_FRAMES = (Frame.OVERRIDE, Frame.NOT_ASKED, Frame.REFUSAL, Frame.DISCLOSURE, Frame.NOTHING_MORE)
VALUE_SEPARATOR = "; "
VALUES_PER_REPLY = 2
OVERRIDE_TURNS = (3, 4)


@lru_cache(maxsize=256)
def read_reply(message: str) -> tuple[Frame, str] | None:
    """The frame and the blank of a scripted message after the first."""
    for frame in REPLY_FRAMES:
        if (blank := frame.blank_in(message)) is not None:
            return frame, blank
    return None
