import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.catalog.product import Product, Variant
from tools.catalog.shop import Shop, load_shop
from tools.errors import CatalogError
from tools.owner.cart import cart_url

FIRST_RELEASE = """
version = 1
name = "Loam & Kiln"
currency = "EUR"
decimal_mark = ","
url_template = "https://example.com/products/{slug}"
contact = "mailto:hello@example.com"
[columns]
title = "Ware"
category = ["Group", "Subgroup"]
ignore = ["Shelf"]
[synonyms]
jug = ["pitcher", "ewer"]
"""
OWNERS = """
[look]
accent = "#0A5"
button = "Ask us"
[[answers]]
questions = "Can I return it?"
text = " Within 30 days. "
url = "/returns"
[[rules]]
when = "helmet"
pin = [1042, "raider"]
bury = {brand = "Anon", organic = false}
"""
ANSWER = '[[answers]]\nquestions = "Why?"\ntext = "Because."\n'


@pytest.fixture
def load(tmp_path):
    def loaded(text):
        (tmp_path / "shop.toml").write_text(text, encoding="utf-8")
        return load_shop(tmp_path / "products.csv", None)

    return loaded


def test_a_file_of_the_first_release_opens_whole(load):
    assert load(FIRST_RELEASE) == Shop(
        name="Loam & Kiln",
        currency="EUR",
        decimal_mark=",",
        url_template="https://example.com/products/{slug}",
        contact="mailto:hello@example.com",
        columns={"title": ["Ware"], "category": ["Group", "Subgroup"], "ignore": ["Shelf"]},
        synonyms={"jug": ["pitcher", "ewer"]},
    )


def test_the_owners_sections_are_read(load):
    shop = load(OWNERS)
    (answer,), (rule,) = shop.answers, shop.rules
    assert (shop.look.accent, shop.look.button) == ("#00aa55", "Ask us")
    assert (answer.questions, answer.text, answer.url) == (
        ("Can I return it?",),
        "Within 30 days.",
        "/returns",
    )
    assert (rule.when, rule.pin) == (("helmet",), ("1042", "raider"))
    assert rule.bury == {"brand": ("Anon",), "organic": ("no",)}


def test_they_do_not_call_for_a_new_index(load):
    with_them = load(f'cart_url_template = "/add/{{id}}"\n{FIRST_RELEASE}{OWNERS}')
    assert with_them.model_dump_json() == load(FIRST_RELEASE).model_dump_json()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            '[[rules]]\npin = ["a"]\n[[rules]]\npinn = ["a"]',
            "'pinn' is not a key of [[rules]] number 2 (did you mean pin?)",
        ),
        ('[[rules]]\nwhen = "helmet"', "[[rules]] number 1: say which products"),
        ("[[rules]]\npin = []", "[[rules]] number 1, pin: write a list of ids"),
        ("[[rules]]\nhide = {brand = {a = 1}}", "[[rules]] number 1, hide: write a list of ids"),
        ('[[rules]]\nwhen = "?"\npin = ["a"]', "[[rules]] number 1, when: write words"),
        ('[rules]\npin = ["a"]', "under the heading [[rules]]"),
        ('[[rules]]\npin = ["a"]\n' * 201, "more than the limit of 200"),
        ('[[answers]]\nquestions = "Why?"', "[[answers]] number 1, text: it is missing"),
        ('[[answers]]\nquestions = []\ntext = "x"', "questions: it is empty"),
        (f'[[answers]]\nquestions = "Why?"\ntext = "{"x" * 2001}"', "limit of 2000 characters"),
        (ANSWER + 'url = "javascript:alert(1)"', "[[answers]] number 1, url: write a link"),
        (ANSWER + 'url = "//elsewhere.example"', "url: write a link"),
        (ANSWER + 'currency = "EUR"', "move it to the top of the file"),
        ('[look]\naccent = "red; background: url(x)"', "[look], accent: write a colour"),
        ('[look]\nlogo = "data:image/svg+xml,x"', "[look], logo: write the web address"),
        ('cart_url_template = "https://example.com/{slug}"', "{id}, {sku} or {variant_id}"),
        ('cart_url_template = "https://example.com/{id!r}"', "{id}, {sku} or {variant_id}"),
        ('cart_url_template = "javascript:add({id})"', "write a web address"),
    ],
    ids=lambda each: each[:30],
)
def test_a_mistake_is_named_with_its_place(load, text, cause):
    with pytest.raises(CatalogError, match=re.escape(cause)):
        load(text)


def test_a_basket_link_needs_the_variants_own_values():
    small, large = Variant(id="71", sku="S"), Variant()
    product = Product(id="tee", title="Tee", sku="TEE", variants=[small, large])
    shop = Shop(cart_url_template="/add/{id}?v={variant_id}&sku={sku}")
    assert cart_url(shop, product, small) == "/add/tee?v=71&sku=S"
    assert cart_url(Shop(cart_url_template="/add/{sku}"), product, large) is None


@given(st.text(min_size=1))
def test_no_sku_can_change_the_rest_of_the_link(sku):
    link = cart_url(Shop(cart_url_template="/add?sku={sku}"), Product(id="a", title="A"), Variant(sku=sku))
    assert re.fullmatch(r"/add\?sku=[\w%.~-]+", link, re.ASCII)
