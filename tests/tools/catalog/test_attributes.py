import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.catalog.attributes import describe, describe_variant
from tools.catalog.product import Product, Variant
from tools.language.lexicon import COLOR_FAMILIES
from tools.language.words import words


def described(title, **fields):
    return describe(Product(id="p", title=title, **fields))


@pytest.mark.parametrize(
    ("title", "fields", "expected"),
    [
        ("Women’s Parka", {"categories": ["Men"]}, "women"),
        ("Socks for Men & Women", {}, "men women"),
        ("Unisex Cap", {}, "men women"),
        ("Unisex Cap", {"details": {"Department": "unisex-child"}}, "boys girls"),
        ("Kids' Boots", {}, "boys girls"),
        ("Toddler Girls' Boots", {}, "girls"),
        ("Baby Boys' Romper", {}, "baby boys"),
        ("Tee", {"details": {"Gender": "female", "Age group": "kids"}}, "girls"),
        ("Tee", {"details": {"Age group": "adult"}, "categories": ["Men's Tops"]}, "men"),
        ("Lace Boy Shorts", {"categories": ["Women"]}, "women"),
        ("Baby Blue Boyfriend Jeans with Mother of Pearl Buttons", {}, ""),
        ("HDMI Male to Female Cable", {}, ""),
        ("Old Man Creek Kettle", {"brand": "Old Man Creek"}, ""),
    ],
)
def test_departments(title, fields, expected):
    assert described(title, **fields).departments == set(expected.split())


@pytest.mark.parametrize(
    ("title", "fields", "expected"),
    [
        ("Navy and Grey Scarf", {}, "blue gray"),
        ("Black Diamond Headlamp", {"brand": "Black Diamond"}, ""),
        ("Red Fox Scarf", {"details": {"Colour": "Coffee/Cream"}}, "brown white"),
        ("Coffee Mug", {}, ""),
        ("Blue Light Glasses", {}, ""),
        ("Phone", {"details": {"Color": "Midnight Green"}}, "green"),
        ("Tee", {"variants": [Variant(options={"Color": name}) for name in ("Olive", "Red")]}, "green red"),
    ],
)
def test_colors(title, fields, expected):
    assert described(title, **fields).colors == set(expected.split())


@pytest.mark.parametrize(
    ("title", "fields", "expected"),
    [
        ("Merino Socks", {"bullets": ["5% elastane – for stretch", "Do not iron"]}, {"wool", "spandex"}),
        ("PU Leather Bag", {}, {"faux leather"}),
        ("Suede Boots", {}, {"suede", "leather"}),
        ("Pan", {"details": {"Material Type": "Cast Iron"}}, {"iron", "metal"}),
        ("Latex-Free Gloves", {}, set()),
    ],
)
def test_materials(title, fields, expected):
    assert described(title, **fields).materials == expected


@pytest.mark.parametrize(
    ("title", "fields", "expected"),
    [
        ("Acme Men's Trail Running Shoes with Gel, Black", {}, "shoes"),
        ("Hard Case for Canon Ivy Camera", {}, "case"),
        ("Cotton T-Shirt Long Sleeve Blue XL", {}, "shirt"),
        ("Electric Mug Warmer", {}, "warmer"),
        ("Brass Sextant 2 Pack", {}, "sextant"),
        ("Take a Stand - White Hoodie", {"categories": ["Hoodies"]}, "hoodie"),
        ("Leather Belt", {"categories": ["Hats"]}, "belt"),
        ("Ranger 2", {"categories": ["Snowboard Bindings"]}, "bindings"),
        ("Amelie", {"categories": ["Dresses", "Casual"]}, "dresses"),
        ("Amelie", {"details": {"Product type": "Kettles"}}, "kettles"),
        ("4711", {}, None),
    ],
)
def test_kind(title, fields, expected):
    assert described(title, **fields).kind == expected


def test_sizes_come_from_a_size_field_and_variants_keep_their_own():
    assert described("Tee", details={"Size": "X-Large", "Screen Size": "15"}).sizes == {"XL"}
    variant = Variant(options={"Shoe size": "9 1/2", "COLOUR": "Navy"})
    assert described("Boot", variants=[variant]).sizes == set()
    assert describe_variant(variant) == ({"blue"}, "9.5")
    assert describe_variant(Variant(options={"Flavor": "Orange"})) == (set(), None)


@given(st.text(max_size=40), st.lists(st.text(max_size=10), max_size=2), st.text(max_size=10))
def test_any_text_is_described(title, categories, value):
    attributes = described(title, categories=categories, brand=value, details={"Color": value, "Size": value})
    assert attributes.colors <= set(COLOR_FAMILIES)
    assert attributes.kind is None or words(attributes.kind) == [attributes.kind]
