"""What several of a product cost, and what it costs per kilo or per can."""

import re

import numpy as np

from graph.answers.facts import shown_offers
from graph.answers.subjects import Subject
from tools.attributes.amounts import stated_for
from tools.language.money import format_money
from tools.language.units import COUNTS, label_of, unit_named
from tools.search.statements import with_digits
from tools.wishes import Amount

PER_UNIT = re.compile(r"(?:cheap|cost|price|value|expensive|much).* per (?P<unit>(?:100 ?)?[a-z]{1,12})\b")
_FOR_SEVERAL = re.compile(
    r"(?:how much|price|cost|total)(?: is it| would it be)? (?:for|are|would|will)"
    r" (?P<count>[2-9]|[1-9]\d\d?)(?: of (?:them|these|those|it))?(?: be| cost)?\W*$"
)
_PACK = Amount(unit="pack")


def unit_price(subject: Subject, per: str) -> float | None:
    """None unless the listing leaves no doubt how much is sold for the price."""
    unit, hundreds = unit_named(per.removeprefix("100").strip()), 100 if per.startswith("100") else 1
    counts = _figures(subject, _PACK)
    if unit and unit.dimension not in COUNTS:
        # In "12 oz, 6 pack" the ounces may be of each or of all.
        sold = _figures(subject, Amount(unit=unit.name)) if counts <= {1} else set()
    else:
        sold = counts or _figures(subject, Amount(labels=(label_of(per),)))
    price = _the_price(subject)
    return price * hundreds / sold.pop() if price and len(sold) == 1 and 0 not in sold else None


def as_money(amount: float, subject: Subject) -> str:
    return format_money(round(amount, 2), subject.shown.currency)


def about_quantities(question: str, subject: Subject) -> str | None:
    text, price = with_digits(question).lower(), _the_price(subject)
    if price and (several := _FOR_SEVERAL.search(text)):
        total = as_money(price * int(several["count"]), subject)
        return f"For {several['count']} it comes to {total}, at {as_money(price, subject)} each."
    if price and (per := PER_UNIT.search(text)) and (each := unit_price(subject, per["unit"])):
        return f"It costs {as_money(price, subject)}, which is {as_money(each, subject)} per {per['unit']}."
    return None


def _the_price(subject: Subject) -> float | None:
    prices = {offer.price for offer in shown_offers(subject)}
    return prices.pop() if len(prices) == 1 else None


def _figures(subject: Subject, amount: Amount) -> set[float]:
    catalog = subject.search.catalog
    stated = stated_for(catalog, amount)
    own = catalog.columns.offer_product[stated.offers] == subject.number
    return set(np.r_[stated.low[own], stated.high[own]].round(3).tolist())
