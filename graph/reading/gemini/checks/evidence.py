"""The message, as the evidence for or against what the model says of it."""

from functools import cached_property

from graph.commands import Command
from graph.mentions import root
from graph.reading.fallback import Utterance
from graph.references import resolve
from tools.language.words import Token, tokens, words
from tools.wishes import Slot, Span

# Far looser than the regex parser's patterns: they only show that something is being turned away,
# and the model says what. The "t" is that of "don't" and "can't".
_TURNING_AWAY = frozenset(
    """
    no not non nor neither never none nothing nope nah t dont doesnt cant cannot wont isnt without except but
    minus less free avoid exclude excluding skip hate hates dislike dislikes allergic sick tired fed enough
    rid forget ignore drop remove lose ditch scrap scratch cancel clear reset restart undo nevermind
    disregard instead rather change changed switch swap other others another else different new next more
    again over fresh whatever any anymore longer too wrong pass away off out thought thoughts
    """.split()  # noqa: SIM905
)
_SLOT_NAMES: dict[Slot, str] = {
    "category": "category kind type",
    "gender": "gender department unisex",
    "color": "color colour shade",
    "material": "material fabric made",
    "style": "style look cut fit pattern",
    "brand": "brand make maker label",
    "use_case": "use occasion purpose activity",
    "budget": "budget price pricey pricier cost money spend pay limit cap cheap cheaper dear dearer "
    "expensive affordable premium steep much less",
    "size": "size fit",
    "feature": "feature extra",
}


class Evidence:
    def __init__(self, utterance: Utterance) -> None:
        self.utterance = utterance
        self.message, self.dialogue, self.catalog = utterance.message, utterance.dialogue, utterance.catalog
        self.scripted = utterance.scripted

    @property
    def parsed(self) -> list[Command]:
        """The regex parser's reading, as a second opinion."""
        return self.utterance.parsed

    @cached_property
    def _tokens(self) -> list[Token]:
        return tokens(self.message)

    def find(self, quote: str | None) -> Span | None:
        """Where the message has these words in this order, whatever their case and punctuation."""
        quoted, said = words(quote or ""), [token.word for token in self._tokens]
        for start in range(len(said) if quoted else 0):
            if said[start] == quoted[0] and said[start : start + len(quoted)] == quoted:
                return self._tokens[start].start, self._tokens[start + len(quoted) - 1].end
        return None

    def text(self, span: Span) -> str:
        return self.message[slice(*span)]

    def tokens_in(self, span: Span | None) -> list[Token]:
        """All of them, without a span."""
        return [token for token in self._tokens if span is None or overlap(span, (token.start, token.end))]

    def turns_away(self, span: Span | None, command_type: str) -> bool:
        """Whether the words could be rejecting something, or the regex parser reads them so."""
        if any(token.word in _TURNING_AWAY for token in self.tokens_in(span)):
            return True
        return any(command.type == command_type and overlap(command.span, span) for command in self.parsed)

    def speaks_of(self, slot: Slot, span: Span) -> bool:
        names = {root(name) for name in _SLOT_NAMES[slot].split()}
        return any(root(token.word) in names for token in self.tokens_in(span))

    def products(self, references: list[str]) -> tuple[str, ...] | None:
        """The shown products that the shopper's own words point at. None if the words are not theirs."""
        if not all(self.find(reference) for reference in references):
            return None
        found = (resolve(reference, self.dialogue, self.catalog) for reference in references)
        return tuple(dict.fromkeys(product_id for ids in found for product_id in ids))

    def in_focus(self, pronoun: str) -> tuple[str, ...]:
        """The products meant by words that point at none."""
        return resolve(pronoun, self.dialogue, self.catalog)


def overlap(one: Span | None, other: Span | None) -> bool:
    return one is not None and other is not None and one[0] < other[1] and other[0] < one[1]
