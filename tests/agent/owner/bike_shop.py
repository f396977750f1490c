"""An invented bicycle shop, opened with whatever shop.toml a test needs."""

from agent import Agent, Settings
from tests.shops import row, write_catalog


def variants(code, price, *offers):
    """An offer is its options, and False at the end if it is sold out."""
    made = []
    for place, (*values, available) in enumerate(
        (offer if isinstance(offer[-1], bool) else (*offer, True) for offer in offers), 1
    ):
        options = dict(zip(("Size", "Colour"), values, strict=False))
        made.append({"sku": f"{code}/{place}", "options": options, "price": price, "available": available})
    return made


def helmet(name, brand, price, reviews, **fields):
    return row(name.lower(), f"{name} Helmet", "Helmets", price, store=brand, reviews=reviews, **fields)


ROWS = [
    row(
        "delta", "Delta", "Road Bikes", 400, store="Fenwick", url="https://shop.example/delta",
        features=["Steel frame with a five year warranty"],
        variants=variants("D", 400, ("50 cm", False), ("54 cm",), ("58 cm",)),
    ),
    row("carrier", "Carrier Delivery Bike", "Cargo Bikes", 900, store="Fenwick", features=["Length: 210 cm"]),
    helmet(
        "Raider", "Anon", 60, 900,
        variants=variants(
            "R", 60, ("Medium", "Black"), ("Medium", "Navy"), ("Medium", "Black/Green"), ("Large", "Black"),
            ("Large", "Navy", False), ("X-Large", "White"),
        ),
    ),
    helmet("Talon", "Anon", 90, 800),
    helmet("Swift", "Kestrel", 70, 700),
    helmet("Orbit", "Kestrel", 120, 600, details={"Tags": "clearance, urban"}),
    helmet("Pebble", "Moss", 30, 500),
    helmet("Relic", "Moss", 40, 400, variants=variants("X", 40, ("Small", False), ("Large", False))),
    row("glove", "Tarn Glove", "Gloves", 25, variants=variants("G", 25, ("Small",), ("Large", False))),
    row("bag", "Return Flight Bag", "Bags", 150),
    row("guide", "Chain Guide", "Parts", 20),
    row("card", "Gift Card", "Gift Cards", 50),
    row("bell", "Brass Bell", "Bells", 12, store="Moss"),
]  # fmt: skip


def open_shop(folder, shop_toml="", **settings):
    """Shops in one folder share an index, since the owner's sections are no part of it."""
    (folder / "shop.toml").write_text(f'currency = "USD"\n{shop_toml}', encoding="utf-8")
    agent = Agent(write_catalog(folder, ROWS), settings=Settings(home=folder / "home", **settings))
    assert not settings.get("use_vectors") or agent.clerk.build_vectors(), "The model cannot be had."
    return agent
