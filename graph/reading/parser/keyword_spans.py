"""Words that are cues only as people type them into a search box: "best kettle", "kettle deals"."""

from collections.abc import Iterator

from graph.reading.parser.message import Message, Piece

_OPENING = {"best": "rating", "top": "rating", "popular": "popularity"}
_CLOSING = ("deals", "sale", "offers", "bargains")
_MOST_KEYWORDS = 4


def keyword_cues(message: Message) -> Iterator[Piece]:
    said = message.everything[1:-1]
    if not 1 < len(said) <= _MOST_KEYWORDS or not all(map(message.is_content, said[1:-1])):
        return
    first, last = said[0], said[-1]
    if message.at(last) in _CLOSING and message.is_sold(last - 1):
        yield Piece("on_sale", range(last, last + 1))
    if message.at(first) not in _OPENING:
        return
    pair = message.after(first, 2)
    is_a_name = message.named_so([first, first + 1]) or message.vocabulary.synonyms(pair)  # "Top coat".
    may_rank = message.at(first) != "top" or message.at(last).endswith("s")
    if message.is_sold(last) and may_rank and not is_a_name:
        yield Piece(_OPENING[message.at(first)], range(first, first + 1))
