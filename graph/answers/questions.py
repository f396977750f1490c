"""Answering a question from the listing alone. A claim about a feature is quoted, never restated."""

from collections.abc import Callable
from itertools import islice

from graph.answers.answer import Answer
from graph.answers.facts import material_of, price_of, rating_of, shown_offers
from graph.answers.quotes import excerpt, quotes_about, sentences_of
from graph.answers.stock import about_variant, in_stock, range_of
from graph.answers.subjects import Subject
from graph.answers.topics import Topic, read_topic
from graph.answers.wording import quoted
from tools.catalog.attributes import describe, materials_in
from tools.catalog.product import Product
from tools.language.lexicon import FILLER
from tools.language.words import words

_HIGHLIGHTS = 3


def answer_question(question: str, subjects: list[Subject]) -> Answer:
    lines = [f"{subject.name}: {' '.join(_sentences(question, subject))}" for subject in subjects]
    return Answer(message="\n".join(lines), products=[subject.shown for subject in subjects])


def _sentences(question: str, subject: Subject) -> list[str]:
    product = subject.product
    topic = read_topic(question, _own_names(product))
    if topic == Topic():
        return [_overview(subject)]
    aspects, sentences = set(topic.aspects), []
    for feature in topic.features:
        quotes = quotes_about(feature, product)
        if quotes.direct:
            sentences.append(f"The listing says {quoted(quotes.passages)}.")
            # "Screen size" and "waterproof rating" are answered, and ask for no sizes or stars.
            aspects -= read_topic(feature, frozenset()).aspects
        elif quotes.passages:
            sentences.append(f"The listing doesn't say exactly. The nearest is {quoted(quotes.passages)}.")
        else:
            several = len(topic.features) > 1 or topic.aspects or topic.colors or topic.sizes
            about = f" anything about {quoted([_content(feature)])}" if several else ""
            sentences.append(f"The listing doesn't say{about}.")
            if not product.variants:
                aspects -= {"color", "size"}
            if materials_in(words(feature)) and material_of(product):
                aspects.add("material")
    if topic.colors or topic.sizes:
        sentences.append(about_variant(topic, product))
        aspects -= {"stock", "color", "size"} | ({"price"} if product.variants else set())
    elif aspects & {"color", "size"}:
        aspects.discard("stock")
    return sentences + [say(subject) for aspect, say in _ASPECTS.items() if aspect in aspects]


def _own_names(product: Product) -> frozenset[str]:
    kind = (describe(product).kind or "").removesuffix("s")
    return frozenset([kind, kind + "s", *words(product.brand or "")])


def _content(feature: str) -> str:
    """The shopper's words, less the filler at each end."""
    said = feature.split()
    places = [place for place, word in enumerate(said) if word not in FILLER]
    return " ".join(said[places[0] : places[-1] + 1]) if places else feature


def _price(subject: Subject) -> str:
    product = subject.product
    shown = price_of(shown_offers(subject), product.currency)
    overall = price_of(product.offers(), product.currency)
    if overall is None:
        return "The listing doesn't say what it costs."
    if shown and shown != overall:
        return f"It costs {shown} as shown, and {overall} across its options."
    return f"It costs {overall}."


def _overview(subject: Subject) -> str:
    product = subject.product
    highlights = [excerpt(sentence) for sentence in islice(sentences_of(product), _HIGHLIGHTS)]
    sentences = [
        _price(subject),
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
    "color": lambda subject: range_of(subject.product, "color"),
    "size": lambda subject: range_of(subject.product, "size"),
    "brand": _brand,
    "material": _material,
    "rating": _rating,
    "link": lambda subject: subject.product.url or "The listing has no link.",
}
