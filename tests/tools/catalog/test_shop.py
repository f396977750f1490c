import pytest

from tools.catalog.shop import Shop, load_shop
from tools.errors import CatalogError


def test_without_a_shop_file(tmp_path):
    assert load_shop(tmp_path / "products.csv", None) == Shop()


def test_the_file_beside_the_catalog_is_found(tmp_path):
    text = (
        'version = 1\nname = "Café"\ncurrency = "eur"\n[columns]\ntitle = "Ware"\n[synonyms]\njug = "pitcher"'
    )
    (tmp_path / "shop.toml").write_text(text, encoding="utf-8-sig")
    shop = load_shop(tmp_path / "products.csv", None)
    assert (shop.name, shop.currency) == ("Café", "EUR")
    assert (shop.columns, shop.synonyms) == ({"title": ["Ware"]}, {"jug": ["pitcher"]})


def test_a_file_that_is_asked_for_must_exist(tmp_path):
    with pytest.raises(CatalogError, match=r"Cannot read the shop file .*mine\.toml"):
        load_shop(tmp_path / "products.csv", tmp_path / "mine.toml")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"version = 2", "reads version = 1"),
        (b"name = Tarnwick", "not valid TOML.*line 1"),
        (b'name = "Caf\xe9"', "not UTF-8"),
        (b'curency = "EUR"', "did you mean currency"),
        (b'currency = "euros"', "three-letter code"),
        (b'[columns]\ntitel = "Ware"', "did you mean title"),
        (b"[synonyms]\njug = 3", r"synonyms\.jug"),
        (b'contact = "javascript:alert(1)"', "contact: write a link"),
        (b'url_template = "https://example.com/{name}"', "{id}, {sku} or {slug}"),
        (b'url_template = "https://example.com/{id.__class__}"', "{id}, {sku} or {slug}"),
        (b'url_template = "javascript:{id}"', "web address"),
    ],
)
def test_a_mistake_is_named(tmp_path, content, cause):
    (tmp_path / "shop.toml").write_bytes(content)
    with pytest.raises(CatalogError, match=cause):
        load_shop(tmp_path / "products.csv", None)
