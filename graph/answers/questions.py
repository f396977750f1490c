"""Answering a question from the listing alone. A claim about a feature is quoted, never restated."""

import re
from collections.abc import Callable
from itertools import islice

from graph.answers.answer import Answer
from graph.answers.availability import about_variant, in_stock, range_of, stock_gap
from graph.answers.by_attribute import by_attribute
from graph.answers.facts import material_of, price_of, rating_of, shown_offers
from graph.answers.passage_ranker import MOST_ENCODED, best_passage
from graph.answers.passages import excerpt, passages_of, sentences_of
from graph.answers.question_terms import Passage
from graph.answers.subjects import Subject
from graph.answers.topics import QuestionTopic, read_topic
from graph.answers.unit_prices import about_quantities, total_of
from graph.phrasing import listed, quoted
from tools.attributes.standard import materials_in
from tools.language.words import words

_UNSTATED = "doesn't say"
_ASKS_A_FACT = re.compile(r"^(?:is|are|does|do|will|would)\b|\b(?:included|model|how many)\b")
_ASKS_FOR_CONTENTS = re.compile(r"what\S*(?: \w+)? (?:comes in it|(?:is )?inside|do (?:i|you) get)")
_HIGHLIGHTS = 3
_MOST_QUOTED = 3
_FEWEST_ENCODED = 5


def answer_question(question: str, subjects: list[Subject]) -> Answer:
    if total := total_of(question, subjects):
        prices = (f"{subject.name}: {_price(subject)}" for subject in subjects)
        return Answer(message="\n".join([total, *prices]), products=[subject.shown for subject in subjects])
    if len(subjects) > 2 and read_topic(question, subjects[0].own_names).is_open:
        return _about_the_page(question, subjects)
    said = [_about_one(question, subject, len(subjects)) for subject in subjects]
    lines = [f"{subject.name}: {text}" for subject, text in zip(subjects, said, strict=True)]
    gaps = {
        "unanswered"
        if f"The listing {_UNSTATED}" in text
        else stock_gap(read_topic(question, s.own_names), s)
        for s, text in zip(subjects, said, strict=True)
    }
    return Answer(
        message="\n".join(lines),
        products=[subject.shown for subject in subjects],
        gap=gaps.pop() if len(gaps) == 1 else None,
    )


def passage_about(question: str, subject: Subject, among: int = 1) -> Passage | None:
    most = max(MOST_ENCODED // among, _FEWEST_ENCODED)
    own = best_passage(question, subject.own_listing, subject.search.meaning, subject.own_names, most)
    return own or _in_boilerplate(question, subject)


def _in_boilerplate(question: str, subject: Subject) -> Passage | None:
    """What every listing says is still an answer, where it has all the question's words."""
    passage = best_passage(question, subject.product, None, subject.own_names)
    is_common = passage and passage.text not in passages_of(subject.own_listing)
    return passage if passage and is_common and passage.score == 1 else None


def _about_the_page(question: str, subjects: list[Subject]) -> Answer:
    """Across a page, only a passage that has the question's own words is taken for an answer."""
    found, denying = [], []
    for subject in subjects:
        passage = best_passage(question, subject.own_listing, None, subject.own_names)
        if said := by_attribute(question, subject) or (passage and f"“{passage.text}”."):
            found.append((subject, said))
            denying += [subject.short_name] * bool(passage and passage.is_denial)
    if not found:
        return Answer(message="I can't tell: none of these listings speaks of that.", gap="unanswered")
    speaking = [subject.short_name for subject, _ in found if subject.short_name not in denying]
    summary = [
        _what_they_do(speaking, "speaks of it", "speak of it"),
        _what_they_do(denying, "seems to say no", "seem to say no"),
        "The others don't say." * (len(found) < len(subjects)),
    ]
    quotes = [f"{subject.name}: {said}" for subject, said in found[:_MOST_QUOTED]]
    message = "\n".join([" ".join(filter(None, summary)), *quotes])
    return Answer(message=message, products=[subject.shown for subject, _ in found])


def _what_they_do(names: list[str], of_one: str, of_several: str) -> str:
    if names[1:]:
        return f"The listings of {listed(names)} {of_several}."
    return f"The listing of {names[0]} {of_one}." if names else ""


def _about_one(question: str, subject: Subject, among: int) -> str:
    topic = read_topic(question, subject.own_names)
    if settled := about_quantities(question, subject) or by_attribute(question, subject):
        return settled
    if topic == QuestionTopic() and not _ASKS_A_FACT.search(question.lower()):
        return _overview(subject)
    facts = [fact for fact in _standard_facts(topic, subject) if fact]
    known = [fact for fact in facts if _UNSTATED not in fact]
    if facts and known == facts and not topic.is_open:
        return " ".join(facts)
    # A fact that the fields lack may still be in the prose.
    said = []
    if passage := passage_about(question, subject, among):
        said = [f"The listing says {quoted([passage.text])}."]
    elif materials_in(words(question)) and material_of(subject.product):
        said = [_material(subject)]
    elif _ASKS_FOR_CONTENTS.search(question.lower()):
        said = [_overview(subject)]
    if topic.is_open:
        facts, known = [], known if "and" in words(question) else []
        known += [f"The listing {_UNSTATED} the rest."] * bool(known and not said)
    return " ".join([*said, *known] or facts or [f"The listing {_UNSTATED}."])


def _standard_facts(topic: QuestionTopic, subject: Subject) -> list[str]:
    aspects, facts = set(topic.aspects), []
    if topic.colors or topic.sizes:
        facts.append(about_variant(topic, subject))
        aspects -= {"stock", "color", "size"} | ({"price"} if subject.product.variants else set())
    elif aspects & {"color", "size"}:
        aspects.discard("stock")
    return facts + [say(subject) for aspect, say in _ASPECTS.items() if aspect in aspects]


def _price(subject: Subject) -> str:
    currency = subject.shown.currency
    shown, overall = price_of(shown_offers(subject), currency), price_of(subject.product.offers(), currency)
    if overall is None:
        return "The listing doesn't say what it costs."
    if shown and shown != overall:
        return f"It costs {shown} as shown, and {overall} across its options."
    return f"It costs {overall}."


def _overview(subject: Subject) -> str:
    product = subject.product
    highlights = [excerpt(sentence) for sentence in islice(sentences_of(subject.own_listing), _HIGHLIGHTS)]
    sentences = [
        "No price is listed." if product.price is None else _price(subject),
        "" if product.available else in_stock(product),
        "" if product.rating is None else _rating(subject),
        f"The listing says {quoted(highlights)}." if highlights else "",
    ]
    return " ".join(filter(None, sentences))


def _rating(subject: Subject) -> str:
    rating = rating_of(subject.product)
    return f"It has {rating}." if rating else "The listing doesn't say how it is rated."


def _material(subject: Subject) -> str:
    material = material_of(subject.product)
    return (
        f"On material, the listing says {quoted([material])}."
        if material
        else "The listing doesn't say what it is made of."
    )


def _brand(subject: Subject) -> str:
    brand = subject.product.brand
    return f"The brand is {brand.rstrip('.')}." if brand else "The listing doesn't say who makes it."


_ASPECTS: dict[str, Callable[[Subject], str]] = {
    "overview": _overview,
    "price": _price,
    "stock": lambda subject: in_stock(subject.product),
    "color": lambda subject: range_of(subject, "color"),
    "size": lambda subject: range_of(subject, "size"),
    "brand": _brand,
    "material": _material,
    "rating": _rating,
    "link": lambda subject: subject.product.url or "The listing has no link.",
}
