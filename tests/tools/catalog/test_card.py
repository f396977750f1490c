import pytest

from tools.catalog.card import card_of_row, kind_of_value


@pytest.mark.parametrize(
    ("categories", "shelf"),
    [
        (["Clothing, Shoes & Jewelry", "Men", "CLOTHING", "Jeans"], "Men Jeans"),
        (["Clothing, Shoes & Jewelry"], "Shoes & Jewelry"),
        (["Women", "Tops, Tees & Blouses", " "], "Tops Tees & Blouses"),
        (["Clothing Shoes & Jewelry", "clothing"], "clothing item"),
        (None, "clothing item"),
    ],
)
def test_shelf(categories, shelf):
    assert card_of_row({"categories": categories}).shelf == shelf


@pytest.mark.parametrize(
    ("row", "values"),
    [
        ({"features": ["a", "b", "c"], "details": {"k": "v", "l": "w"}, "price": 5}, ("a", "b", "c", "k: v")),
        (
            {"features": [None, "", "a"], "details": {"x": [], "y": None, "z": 0, "n": ["q"]}},
            ("a", "z: 0", "n: ['q']"),
        ),
        ({"title": "Grey SILK and cotton, red", "features": ["a"]}, ("silk", "color: grey", "a")),
        ({"store": "Red", "features": ["a", "b"]}, ("a", "color: red", "b")),
        ({"title": "Woollen embroidered redwood", "features": ["a"]}, ("a", "a")),
        ({"description": ["wool"], "details": {"Fabric": "x"}}, ("fabric", "Fabric: x", "fabric")),
        (
            {"features": ["a", "A", "a.", " -;,. "], "price": "from 12.99"},
            ("a", "A", "budget around $from 12.99"),
        ),
        (
            {"features": ["- one \n two; three!.."], "price": 0},
            ("one two; three!", "budget around $0", "one two; three!"),
        ),
        ({"features": ["x" * 178 + "; tail"]}, ("x" * 178 + ";",) * 2),
        ({"title": " Plain  Thing. ", "price": ""}, ("Plain Thing", "Plain Thing")),
        ({}, ("product", "product")),
    ],
)
def test_values(row, values):
    assert card_of_row(row).values == values


@pytest.mark.parametrize(
    ("value", "kind"),
    [
        ("Cotton, under 5 oz", "budget"),
        ("<=3 days", "budget"),
        ("Black Leather", "material"),
        ("Embroidered, wide", "color"),
        ("Wide fit", "size"),
        ("Winter outfit", "style"),
        ("Underwater network", "use_case"),
        ("Yellow, $ off", "feature"),
    ],
)
def test_the_first_rule_that_holds_gives_the_kind(value, kind):
    assert kind_of_value(value) == kind
