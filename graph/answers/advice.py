"""A pick among several products, with its reason from the listings; or that they do not settle it."""

import re
from collections import defaultdict
from math import isnan

import numpy as np

from graph.answers.answer import Answer
from graph.answers.by_attribute import measure_of
from graph.answers.comparison import MOST_COMPARED, compare
from graph.answers.facts import rating_of
from graph.answers.passage_ranker import best_passage
from graph.answers.subjects import Subject
from graph.answers.unit_prices import PER_UNIT, as_money, unit_price
from graph.phrasing import listed, quoted
from tools.attributes.amounts import figures_by_product
from tools.catalog.catalog import Catalog
from tools.language.lexicon import FILLER
from tools.language.money import format_money
from tools.language.units import ASPECTS, SIDES, UNITS, is_lesser, label_of
from tools.language.words import words
from tools.popularity import trusted_rating
from tools.wishes import Amount

_CHEAPER = re.compile(
    r"cheap|less expensive|least expensive|affordable|costs? (?:the |me |us )?le|saves? .*money"
)
_DEARER = re.compile(r"expensive|pricier|dearer|costs? (?:the )?mo")
_OF_A_FIGURE = re.compile(
    r"\b(?:has|have|with) (?:the |an? )?"
    r"(best|most|more|least|less|(?:few|long|short|high|low|bigg|larg|small)e(?:st|r))\b"
)
_OF_A_QUALITY = re.compile(r"\b(most|more|least|less)\b")
_RATED = re.compile(r"\b(?:rated|ratings?|reviews?|reviewed|popular)\b")
_PICKING = frozenset(
    {"one", "ones", "pick", "choose", "two", "overall", "value", "person", "most", "less", "least"}
)

# For each comparative, its unit and whether less is better.
_BY_UNIT = {
    f"{quality}{ending}": (unit, lowest)
    for quality, unit, lowest in (("bright", "lumen", False), ("quiet", "db", True), ("loud", "db", False))
    for ending in ("er", "est")
} | {"powerful": ("w", False)}

Scored = list[tuple[Subject, float, str]]
"""The products whose listings speak of it, each with a score and what its listing says."""


def advise(question: str, subjects: list[Subject]) -> Answer:
    text = question.lower()
    own = frozenset(name for subject in subjects for name in subject.own_names)
    topic = [word for word in words(text) if word not in FILLER and word not in _PICKING and word not in own]
    aspect = next(
        (word for word in topic if word in ASPECTS and word.endswith(("er", "est", "weighs"))), None
    )
    if per := PER_UNIT.search(text):
        is_dearer = _DEARER.search(text) and not _CHEAPER.search(text)
        return _by_unit_price(subjects, per["unit"], lowest=not is_dearer)
    if _CHEAPER.search(text) or _DEARER.search(text):
        return _by_figure(subjects, _prices(subjects), "price", lowest=bool(_CHEAPER.search(text)))
    if _RATED.search(text):
        return _by_figure(subjects, _ratings(subjects, as_listed=True), "rating", lowest=False)
    if compared := next((word for word in topic if word in _BY_UNIT), None):
        unit, lowest = _BY_UNIT[compared]
        if len(stating := _figures_in(subjects, unit)) > 1:
            return _by_figure(subjects, stating, UNITS[unit].dimension, lowest=lowest)
    if labelled := _by_a_label(text, topic, subjects):
        return labelled
    if aspect:
        measured = [(s, *figure) for s in subjects if (figure := measure_of(s, ASPECTS[aspect]))]
        if len(measured) == 1:
            only, _, figure_stated = measured[0]
            message = (
                f"Only {only.name} states a {ASPECTS[aspect]}, so I can't compare them: {figure_stated}."
            )
            return Answer(message=message, products=[only.shown], gap="unanswered")
        if len(measured) > 1:
            return _by_figure(
                subjects,
                measured,
                ASPECTS[aspect],
                lowest=is_lesser(aspect) or bool({"less", "least"} & set(words(text))),
            )
    return _by_passage(topic, subjects) if topic else _overall(subjects)


def _by_unit_price(subjects: list[Subject], per: str, *, lowest: bool) -> Answer:
    prices = ((subject, unit_price(subject, per)) for subject in subjects)
    scored = [(subject, price, as_money(price, subject)) for subject, price in prices if price]
    if len(scored) < 2:
        return _unsettled(subjects, f"I can't work out their prices per {per} from the listings.")
    answer = _by_figure([subject for subject, *_ in scored], scored, f"price per {per}", lowest=lowest)
    basis = f"I compared the {len(scored)} on show whose listings say how much you get."
    return answer.model_copy(update={"message": f"{answer.message} {basis}"})


def _by_a_label(question: str, topic: list[str], subjects: list[Subject]) -> Answer | None:
    """As in "the longest warranty" and "the most storage", by the figures that stand beside that word."""
    columns = _columns_named(topic, subjects[0].search.catalog)
    degree = _OF_A_FIGURE.search(question) or (_OF_A_QUALITY.search(question) if columns else None)
    if not degree or not (named := columns or [word for word in topic if word != degree[1]]):
        return None
    by_dimension: defaultdict[str, Scored] = defaultdict(list)
    for subject in subjects:
        for dimension, figures in subject.search.catalog.attributes.figures_of(subject.number):
            is_named = (figures.count_labels(map(label_of, named)) > 0) | (dimension in named)
            if is_named.any():
                sizes = np.where(is_named, figures.high * figures.unit_size, 0)
                by_dimension[dimension].append((subject, sizes.max(), figures.written[sizes.argmax()]))
    stating = max(by_dimension.values(), key=len, default=[])
    is_less = degree[1] in ("least", "less", "fewest", "fewer") or degree[1].startswith(
        ("low", "short", "small")
    )
    return _by_figure(subjects, stating, " ".join(named), lowest=is_less) if stating[1:] else None


def _columns_named(topic: list[str], catalog: Catalog) -> list[str]:
    """By an adjective: "efficient" names a column of "Efficiency"."""
    headings = (word for each in catalog.attributes.schema.of_type("quantity") for word in each.name.split())
    nouns = {f"{word[:-1]}{ending}" for word in topic if word.endswith("nt") for ending in ("ce", "cy")}
    nouns |= {f"{word[:-2]}ility" for word in topic if word.endswith("ble")}
    return [word for word in headings if word in nouns]


def _prices(subjects: list[Subject]) -> Scored:
    return [
        (s, s.shown.price, format_money(s.shown.price, s.shown.currency))
        for s in subjects
        if s.shown.price is not None
    ]


def _figures_in(subjects: list[Subject], unit: str) -> Scored:
    figures = figures_by_product(subjects[0].search.catalog, Amount(unit=unit))
    stating = ((subject, float(figures[subject.number])) for subject in subjects)
    return [(subject, figure, f"{figure:g} {unit}") for subject, figure in stating if not isnan(figure)]


def _ratings(subjects: list[Subject], *, as_listed: bool) -> Scored:
    trusted = trusted_rating(subjects[0].search.catalog.columns)
    return [
        (s, s.product.rating if as_listed else float(trusted[s.number]), rating_of(s.product) or "")
        for s in subjects
        if s.product.rating is not None
    ]


def _by_figure(subjects: list[Subject], scored: Scored, name: str, *, lowest: bool) -> Answer:
    ranked = sorted(scored, key=lambda each: each[1], reverse=not lowest)
    if len(ranked) < 2 or ranked[0][1] == ranked[-1][1]:
        return _unsettled(
            subjects, f"They have the same {name}, {ranked[0][2]}." if len(ranked) > 1 else None
        )
    (best, _, figure), (second, _, other) = ranked[:2]
    silent = f" The rest don't state a {name}." if len(ranked) < len(subjects) else ""
    end = ("lowe" if lowest else "greate" if name in SIDES else "highe") + (
        "r" if len(subjects) == 2 else "st"
    )
    against = (
        f"as has {second.name}" if ranked[0][1] == ranked[1][1] else f"against {other} for {second.name}"
    )
    among = "Of these, " * (len(subjects) > MOST_COMPARED)  # Later pages may have a better one.
    message = f"{among}{best.name} has the {end} {name}: {figure}, {against}.{silent}"
    return Answer(message=message, products=[best.shown, second.shown])


def _by_passage(topic: list[str], subjects: list[Subject]) -> Answer:
    question = " ".join(
        word.removesuffix("est").removesuffix("er")
        if word.endswith(("er", "est"))
        and not subjects[0].search.catalog.vocabulary.title_count(word)
        and len(topic) == 1
        and word != "beginner"
        else word
        for word in topic
    )
    passages = [(s, best_passage(question, s.own_listing, None, s.own_names)) for s in subjects]
    found = sorted(((s, p) for s, p in passages if p and not p.is_denial), key=lambda each: -each[1].score)
    if not found:
        return _unsettled(subjects)
    if len(found) == len(subjects) == 2:
        quotes = [f"{subject.name}: {quoted([passage.text])}." for subject, passage in found]
        return Answer(
            message="\n".join(["Both listings speak of it, so here is what each says.", *quotes]),
            products=[s.shown for s, _ in found],
        )
    (best, passage), others = found[0], [subject.short_name for subject, _ in found[1:]]
    rest = (
        f"{listed(others)} {'speaks' if len(others) == 1 else 'speak'} of it too."
        if others
        else "No other listing here speaks of it."
    )
    return Answer(
        message=f"I'd pick {best.name}. Its listing says {quoted([passage.text])}. {rest}",
        products=[best.shown],
    )


def _overall(subjects: list[Subject]) -> Answer:
    buyable = [subject for subject in subjects if subject.shown.available] or subjects
    rated, priced = _ratings(buyable, as_listed=False), _prices(buyable)
    if len(rated) > 1:
        best, _, rating = max(rated, key=lambda each: each[1])
        lead = "Counting how many have rated it, it" if best.product.rating_count else "It"
        reason = f"{lead} is the best rated of these: {rating}."
    elif len({price for _, price, _ in priced}) > 1 and all(each.shown.meets_all for each in buyable):
        best, _, price = min(priced, key=lambda each: each[1])
        reason = f"All of these fit what you asked for, and it costs the least: {price}."
    else:
        return _unsettled(subjects)
    return Answer(message=f"I'd pick {best.name}. {reason}", products=[best.shown])


def _unsettled(subjects: list[Subject], reason: str | None = None) -> Answer:
    compared = compare(subjects[:MOST_COMPARED])
    lead = reason or "The listings don't say, so I can't pick one."
    return compared.model_copy(
        update={"message": f"{lead} {compared.message}", "gap": None if reason else "unanswered"}
    )
