"""What several of a product cost, and what it costs per kilo or per can."""

import re

from graph.answers.facts import shown_offers
from graph.answers.subjects import Subject
from tools.language.money import format_money
from tools.language.units import COUNTS, label_of, unit_named
from tools.search.statements import with_digits
from tools.wishes import Amount

PER_UNIT = re.compile(r"(?:cheap|cost|price|value|expensive|much).* per (?P<unit>(?:100 ?)?[a-z]{1,12})\b")
_HOW_MUCH = "(?:how much|price|cost|total)(?: is it| would it be)?"
_FOR_SEVERAL = re.compile(
    rf"{_HOW_MUCH} (?:for|are|would|will)"
    r" (?P<count>[2-9]|[1-9]\d\d?)(?: of (?:them|these|those|it))?(?: be| cost)?\W*$"
)
_FOR_AN_AREA = re.compile(rf"{_HOW_MUCH} for \d[\d.]* ?(?:sq|m2|m²)")
_FOR_ALL = re.compile(
    r"\btotal(?: (?:for|of|price|cost|be)\b|\W*$)"
    r"|(?:how much|price|cost).*(?:\b(?:all )?together|\bfor (?:both|all|the (?:two|pair|lot))\b)"
)
_PACK = Amount(unit="pack")


def unit_price(subject: Subject, per: str) -> float | None:
    """None unless the listing leaves no doubt how much is sold for the price."""
    unit, hundreds = unit_named(per.removeprefix("100").strip()), 100 if per.startswith("100") else 1
    counts = subject.figures(_PACK)[0]
    if unit and unit.dimension not in COUNTS:
        # In "12 oz, 6 pack" the ounces may be of each or of all.
        sold = subject.figures(Amount(unit=unit.name))[0] if counts <= {1} else set()
    else:
        sold = counts or subject.figures(Amount(labels=(label_of(per),)))[0]
    price = _the_price(subject)
    return price * hundreds / sold.pop() if price and len(sold) == 1 and 0 not in sold else None


def as_money(amount: float, subject: Subject) -> str:
    return format_money(round(amount, 2), subject.shown.currency)


def about_quantities(question: str, subject: Subject) -> str | None:
    text = with_digits(question).lower()
    if (several := _FOR_SEVERAL.search(text)) and (price := _the_price(subject)):
        total = as_money(price * int(several["count"]), subject)
        return f"For {several['count']} it comes to {total}, at {as_money(price, subject)} each."
    if _FOR_AN_AREA.search(text) and (price := _the_price(subject)):
        return f"It is listed at {as_money(price, subject)}. I can't work out what that area comes to."
    per = PER_UNIT.search(text)
    if per and (price := _the_price(subject)) and (each := unit_price(subject, per["unit"])):
        return f"It costs {as_money(price, subject)}, which is {as_money(each, subject)} per {per['unit']}."
    return None


def total_of(question: str, subjects: list[Subject]) -> str | None:
    """For "how much for both?". None unless each has one price, in the same currency."""
    if not _FOR_ALL.search(question.lower()):
        return None
    prices = [price for subject in subjects if (price := _the_price(subject))]
    are_summable = len(prices) == len(subjects) > 1 and len({each.shown.currency for each in subjects}) == 1
    if not are_summable:
        return None
    return f"Together they come to {as_money(sum(prices), subjects[0])}."


def _the_price(subject: Subject) -> float | None:
    prices = {offer.price for offer in shown_offers(subject)}
    return prices.pop() if len(prices) == 1 else None
