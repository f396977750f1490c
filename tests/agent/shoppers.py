"""Talking to the agent as a shopper does, in the demo shop and in a real shop's export."""

from functools import cache
from typing import NamedTuple

import pytest

from agent import Agent
from tools.attributes.standard import colors_named


class Shop(NamedTuple):
    """`goods` is sold in several colours, sizes and brands, on both sides of `price`."""

    agent: Agent
    goods: str
    brand: str
    price: int

    def talk(self, *messages):
        """The replies to one conversation. A message may name the shop's {goods}, {brand} and {price}."""
        replies = []
        for message in messages:
            said = message.format(goods=self.goods, brand=self.brand, price=self.price)
            replies.append(self.agent.chat(said, replies[0]["session_id"] if replies else None))
        return replies

    def last(self, *messages):
        return self.talk(*messages)[-1]

    def prices_of(self, kind):
        products = self.agent.clerk.catalog.products()
        offers = (
            offer
            for product in products
            if kind in product.categories[-1].lower() and "Liner" not in product.title
            for offer in product.offers()
        )
        return sorted(offer.price for offer in offers if offer.available)


@cache
def _agent(path):
    return Agent(path)


@pytest.fixture(params=["demo", "snowdevil"])
def shop(request):
    if request.param == "demo":
        return Shop(_agent(None), "jackets", "Norhaven", 80)
    export = request.getfixturevalue("bench_data") / "feeds" / "shopify_snowdevil.csv"
    return Shop(_agent(export), "jackets", "Burton", 200)


@pytest.fixture
def demo():
    return Shop(_agent(None), "jackets", "Norhaven", 80)


def matches(reply):
    """The products offered as meeting every wish. There must be some, so that `all` over them can fail."""
    found = [product for product in reply["products"] if product["meets_all"]]
    assert reply["kind"] == "results"
    assert found
    return found


def ids(reply):
    return [product["id"] for product in reply["products"]]


def understood(reply):
    return {
        wish["value"].lower() if wish["wanted"] else f"not {wish['value'].lower()}"
        for wish in reply["understood"]
    }


def is_a(product, kind):
    return kind in f"{product['title']} {product['categories'][-1]}".lower()


def has_color(product, color):
    return color in colors_named(product["variant"]["options"]["Color"])
