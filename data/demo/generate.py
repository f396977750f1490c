"""Writes the invented demo catalog: `python data/demo/generate.py`. The seed fixes every product."""

import json
import tomllib
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any

HERE = Path(__file__).parent
CATALOG = HERE.parent / "demo-catalog.jsonl"
WORDING = tomllib.loads((HERE / "wording.toml").read_text(encoding="utf-8"))
KINDS = tomllib.loads((HERE / "kinds.toml").read_text(encoding="utf-8"))

SEED = 2026
DEPARTMENTS = {
    "W": ("Women", "Women's"),
    "M": ("Men", "Men's"),
    "G": ("Girls", "Girls'"),
    "B": ("Boys", "Boys'"),
}
HYPHENATED_NAMES = {"T-Shirt"}
TITLES = (
    "{brand} {whose} {model} {cut} {name}",
    "{brand} {whose} {model} {cut} {material} {name}",
    "{whose} {cut} {material} {name}, {model} by {brand}",
    "{brand} {model} {cut} {name} for {department}",
)
SALE_SHARE = 0.14
SOLD_OUT_VARIANT_SHARE = 0.1
SOLD_OUT_PRODUCT_SHARE = 0.02

Row = dict[str, Any]


def catalog_text() -> str:
    return "".join(json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in rows())


def rows() -> Iterator[Row]:
    rng = Random(SEED)
    number = 0
    for key, kind in KINDS.items():
        name = key if key in HYPHENATED_NAMES else key.replace("-", " ")
        count = 5 + len(kind["for"]) * len(kind["cuts"])
        # Adults get twice the range that children do.
        departments = cycle(kind["for"] + "".join(code for code in kind["for"] if code in "WM"))
        cuts = cycle(kind["cuts"])
        models = rng.sample(WORDING["models"].split(), count)
        for index, department in enumerate(islice(departments, count)):
            number += 1
            cut = next(cuts) if index < len(kind["cuts"]) else rng.choice(kind["cuts"])
            yield product(rng, number, name, kind, department, cut, models[index])


def product(rng: Random, number: int, name: str, kind: Row, code: str, cut: str, model: str) -> Row:
    group = WORDING["groups"][kind["group"]]
    department, whose = DEPARTMENTS[code]
    for_child = code in "GB"
    brand = rng.choice(group["brands"])
    cut_words, cut_bullet = cut.split("|")
    material = rng.choice(kind["materials"])
    made_of, about_material, care = WORDING["materials"][material].split("|")
    extras = rng.sample(kind["extras"], rng.randint(1, 2)) + rng.sample(group["extras"], rng.randint(1, 2))

    palette = WORDING["palettes"][kind.get("palette", group["palette"])]
    colors = rng.sample(palette, rng.choice((1, 1, 2, 2, 3)))
    sizes = WORDING["sizes"][kind.get("sizes", group["sizes"])]["kids" if for_child else code]
    price = round(rng.uniform(*kind["price"]) * (0.65 if for_child else 1)) - rng.choice((0, 0.01, 0.05))
    offers = variants(rng, f"{brand[:2].upper()}-{number:04}", colors, sizes, round(price, 2))

    words = {"brand": brand, "model": model}
    title = rng.choice(TITLES).format(
        **words, whose=whose, department=department, cut=cut_words, material=material, name=name
    )
    opening = rng.choice(WORDING["openings"]).format(**words, use=rng.choice(kind["uses"]))
    return {
        "parent_asin": f"DEMO{number:04}",
        "title": f"{title} ({colors[0]})" if len(colors) == 1 else title,
        "features": [made_of, cut_bullet, *extras],
        "description": [f"{opening} {about_material}"],
        "price": min(offer["price"] for offer in offers),
        "currency": "USD",
        "categories": ["Clothing, Shoes & Jewelry", department, group["top"], *kind["shelf"].split(" > ")],
        "details": {"Department": department, "Material": made_of, "Care": care},
        "average_rating": round(rng.triangular(3.2, 5.0, 4.6), 1),
        "rating_number": 1 + int(rng.lognormvariate(4.0, 1.6)),
        "store": brand,
        "variants": offers,
    }


def variants(rng: Random, code: str, colors: list[str], sizes: list[str], price: float) -> list[Row]:
    prices = {"price": price}
    if rng.random() < SALE_SHARE:
        prices = {"price": round(int(price * rng.choice((0.6, 0.7, 0.8))) + 0.99, 2), "regular_price": price}
    sold_out = rng.random() < SOLD_OUT_PRODUCT_SHARE
    may_run_out = len(sizes) > 1
    return [
        {
            "sku": f"{code}-{shade}{fit}",
            "options": {"Color": color, "Size": size},
            **prices,
            "available": not (sold_out or (may_run_out and rng.random() < SOLD_OUT_VARIANT_SHARE)),
        }
        for shade, color in enumerate(colors, 1)
        for fit, size in enumerate(sizes, 1)
    ]


if __name__ == "__main__":
    CATALOG.write_text(catalog_text(), encoding="utf-8", newline="\n")
