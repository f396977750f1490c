"""The model's own sentences: claims about a product, general advice, and translations. Each is checked."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from graph.listings.excerpts import MONEY, STOCK, has_quote
from graph.reading.gemini.client import printable_line
from graph.reading.gemini.schema import Claim
from graph.reading.outcome import Ruling
from graph.reply import ShownProduct
from tools.language.words import phrase

MOST_CLAIMS = 5
LONGEST_CLAIM = 300
LONGEST_ADVICE = 700
_LINK = re.compile(r"://|\bwww\.|\w@\w|\w\.(?:com|net|org|io|co)\b", re.IGNORECASE)
_FIGURE = re.compile(r"\d+")
_BLANK = re.compile(r"\{(\d+)\}")
_NEVER_TRANSLATED = r"\S*://\S+|[{}]|[#$£€₹¥]?\d+(?:[.,]\d+)*(?: [A-Z]{3}\b)?"
_SENTENCE_BREAK = re.compile(r"((?<=[.?!]) (?=[A-Z“])(?![^“]*”)|\n)")


def checked_claims(
    claims: Sequence[Claim], excerpts: list[list[str]], message: str, rulings: list[Ruling]
) -> Iterator[Claim]:
    for claim in claims[:MOST_CLAIMS]:
        excerpt = excerpts[claim.product - 1] if 0 < claim.product <= len(excerpts) else []
        fault = _fault_in_claim(claim, excerpt, message)
        rulings.append(_ruling(f"#{claim.product}: {claim.text} From “{claim.quote}”", fault))
        if not fault:
            yield claim.model_copy(
                update={"text": printable_line(claim.text), "quote": printable_line(claim.quote)}
            )


def checked_advice(advice: str | None, products: list[ShownProduct], rulings: list[Ruling]) -> str:
    """It has no quote, so it may say nothing of any product."""
    if not advice or not advice.strip():
        return ""
    names = {phrase(name) for product in products for name in (product.title, product.brand) if name}
    is_of_a_product = "#" in advice or any(f" {name} " in f" {phrase(advice)} " for name in names if name)
    fault = "it speaks of a product, with no quote" if is_of_a_product else _fault_in(advice, LONGEST_ADVICE)
    rulings.append(_ruling(f"Advice: {advice}", fault))
    return "" if fault else printable_line(advice)


class Template(NamedTuple):
    """A sentence with numbered blanks for its figures and names, which a translation then cannot change."""

    text: str
    blanks: list[str]


class Translator:
    """Works by the sentence, so that a reply which changes after the call is still translated."""

    def __init__(self, names: Sequence[str]) -> None:
        longest_first = sorted(filter(None, names), key=len, reverse=True)
        self._fixed = re.compile("|".join([*map(re.escape, longest_first), _NEVER_TRANSLATED]))
        self._known: dict[str, str] = {}

    def sentences(self, texts: Sequence[str]) -> list[str]:
        parts = (part for text in texts for part in _SENTENCE_BREAK.split(text) if part.strip())
        return list(dict.fromkeys(self._template(part).text for part in parts))

    def learn(self, sentences: list[str], translations: Sequence[str], rulings: list[Ruling]) -> None:
        if len(translations) != len(sentences):
            rulings.append(_ruling("The translation", "it does not have one line for each sentence"))
            return
        for sentence, translation in zip(sentences, translations, strict=True):
            words = _BLANK.sub("", translation)
            keeps_blanks = sorted(_BLANK.findall(sentence)) == sorted(_BLANK.findall(translation))
            changes_a_figure = not keeps_blanks or _FIGURE.search(words)
            fault = "it changes a figure" if changes_a_figure else _fault_in(words, 40 + 2 * len(sentence))
            rulings.append(_ruling(f"“{sentence}” is “{translation}”", fault))
            if not fault:
                self._known[sentence] = printable_line(translation)

    def translate(self, text: str) -> str:
        return "".join(map(self._sentence, _SENTENCE_BREAK.split(text)))

    def _sentence(self, sentence: str) -> str:
        template = self._template(sentence)
        if template.text not in self._known:
            return sentence
        return _BLANK.sub(lambda blank: template.blanks[int(blank[1]) - 1], self._known[template.text])

    def _template(self, sentence: str) -> Template:
        blanks: list[str] = []

        def blank(found: re.Match[str]) -> str:
            blanks.append(found[0])
            return f"{{{len(blanks)}}}"

        return Template(self._fixed.sub(blank, sentence), blanks)


def _fault_in_claim(claim: Claim, excerpt: list[str], message: str) -> str | None:
    # Quotes are matched by words alone, so "$300" would pass for "300 g". No excerpt has a price.
    if not has_quote(excerpt, claim.quote) or MONEY.search(claim.quote):
        return "its quote is not in that listing"
    known_figures = set(_FIGURE.findall(f"{claim.quote} {message} {excerpt[0]}"))
    if not known_figures.issuperset(_FIGURE.findall(claim.text)):
        return "it has a figure that its quote does not"
    return _fault_in(claim.text, LONGEST_CLAIM)


def _fault_in(text: str, longest: int) -> str | None:
    if MONEY.search(text) or STOCK.search(text):
        return "prices and stock come from the catalog alone"
    if _LINK.search(text):
        return "it has a link or an address"
    return None if 0 < len(text.strip()) <= longest else "it is empty or too long"


def _ruling(said: str, fault: str | None) -> Ruling:
    return Ruling(said=said, verdict="dropped" if fault else "kept", reason=fault or "it passes the checks")
