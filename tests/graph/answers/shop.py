"""A small invented shop, and dialogues in which its products have been shown."""

import json

from graph.answers import answer_to
from graph.apply import apply
from graph.dialogue import Dialogue, Exchange
from graph.reply import Reply, ShownProduct, ShownVariant, Usage
from tools.catalog.index import open_catalog
from tools.catalog.shop import Shop
from tools.request import Request, Said
from tools.search.search import Search


def variant(color, size, price, available=True):
    return {"options": {"Colour": color, "Size": size}, "price": price, "available": available}


ROWS = [
    {
        "parent_asin": "parka",
        "title": "Fellside Women's Storm Parka",
        "store": "Fellside",
        "features": ["Showerproof but not waterproof", "Two zipped pockets", "Detachable hood"],
        "description": ["Cut long for cold mornings. Hand wash only."],
        "details": {"Material": "100% nylon", "Item Weight": "640 g", "Date First Available": "May 2020"},
        "price": 80,
        "currency": "USD",
        "average_rating": 4.6,
        "rating_number": 1200,
        "variants": [
            variant("Red", "Medium", 80, available=False),
            variant("Red", "Large", 80),
            variant("Teal", "Medium", 95),
        ],
    },
    {
        "parent_asin": "shell",
        "title": "Fellside Men's Ridge Shell Jacket",
        "store": "Fellside",
        "features": ["Fully waterproof polyester", "Two zipped pockets"],
        "details": {"Color": "Grey", "Item Weight": "310 g", "Date First Available": "June 2021"},
        "price": 120,
        "currency": "USD",
        "average_rating": 4.1,
        "rating_number": 1,
    },
    {"parent_asin": "mug", "title": "Plain Mug"},
    {"parent_asin": "twin", "title": "Simple Mug"},
]


def open_shop(folder, rows=ROWS, **shop):
    path = folder / "catalog.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return open_catalog(path, folder, Shop(**shop))


def shown(product):
    offer = next((offer for offer in product.variants if offer.available), None)
    fields = product.model_dump(include=set(ShownProduct.model_fields))
    variant = offer and ShownVariant(sku=offer.sku, options=offer.options)
    return ShownProduct(**fields, variant=variant, meets_all=True, why=["as shown"])


def showing(catalog, *product_ids, after=None):
    earlier = after.exchanges if after else ()
    reply = Reply(
        session_id="s",
        turn=len(earlier) + 1,
        kind="results",
        message="",
        router="regex",
        total=len(product_ids),
        products=[shown(catalog.product(product_id)) for product_id in product_ids],
        comparison=None,
        question=None,
        understood=[],
        usage=Usage(),
    )
    return Dialogue(session_id="s", exchanges=(*earlier, Exchange(message="show me", reply=reply)))


def answered(commands, dialogue, catalog):
    asking = apply(dialogue, "", commands)
    return answer_to(commands, asking, Search(catalog, Request(transcript=(Said("", ""),))))
