import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.attributes.standard import STANDARD, ListingTexts, slot_of
from tools.catalog.kinds import kind_of_product
from tools.catalog.product import Product
from tools.language.lexicon import COLOR_FAMILIES
from tools.language.words import words


def read(slot, title, **fields):
    return STANDARD[slot].of_listing(ListingTexts(Product(id="p", title=title, **fields)))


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
    assert read("gender", title, **fields) == set(expected.split())


@pytest.mark.parametrize(
    ("title", "fields", "expected"),
    [
        ("Navy and Grey Scarf", {}, "blue gray"),
        ("Black Diamond Headlamp", {"brand": "Black Diamond"}, ""),
        ("Red Fox Scarf", {"details": {"Colour": "Coffee/Cream"}}, "brown white"),
        ("Coffee Mug", {}, ""),
        ("Blue Light Glasses", {}, ""),
        ("Phone", {"details": {"Color": "Midnight Green"}}, "green"),
    ],
)
def test_colors(title, fields, expected):
    assert read("color", title, **fields) & set(COLOR_FAMILIES) == set(expected.split())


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
    assert read("material", title, **fields) == expected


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
    assert kind_of_product(Product(id="p", title=title, **fields)) == expected


def test_a_size_comes_from_a_size_field():
    assert read("size", "Tee", details={"Size": "X-Large", "Screen Size": "15"}) == {"XL"}


def test_an_option_is_known_by_its_name():
    assert [slot_of(name) for name in ("Shoe size", "COLOUR", "Flavor")] == ["size", "color", None]
    assert STANDARD["size"].of_option("9 1/2") == {"9.5"}
    assert STANDARD["color"].of_option("Navy") == {"navy", "blue"}


@given(st.text(max_size=40), st.lists(st.text(max_size=10), max_size=2), st.text(max_size=10))
def test_any_text_is_read(title, categories, value):
    fields = {"categories": categories, "brand": value, "details": {"Color": value, "Size": value}}
    assert all(name for slot in STANDARD for name in read(slot, title, **fields))
    kind = kind_of_product(Product(id="p", title=title, **fields))
    assert kind is None or words(kind) == [kind]
