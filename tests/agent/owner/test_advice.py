"""What the terminal tells an owner and a shopper."""

import pytest

from agent.cli.readiness import advice_for
from tests.agent.cli.running import run
from tests.agent.owner.bike_shop import ROWS, open_shop
from tools.catalog.index import open_catalog
from tools.catalog.shop import load_shop


def test_the_lines_can_be_pasted_and_then_nothing_is_lacking(tmp_path):
    path = tmp_path / "products.csv"
    path.write_text("id,title,price\nmug,Mug,9\njug,Jug,12\n")

    def advice():
        return advice_for(open_catalog(path, tmp_path, load_shop(path, None)))

    to_paste = [line for line in advice() if line.startswith(" ")]
    assert [line.split()[0] for line in to_paste] == ["currency", "url_template", "cart_url_template"]
    (tmp_path / "shop.toml").write_text("\n".join(to_paste))
    assert advice() == []


@pytest.mark.parametrize(
    ("shop_toml", "said"),
    [
        ("", f"{len(ROWS) - 1} of {len(ROWS)} products lack a link"),
        ('cart_url_template = "/add/{variant_id}"', "(variant_id for 'delta')"),
        (
            '[[rules]]\npin = ["Swift Helmet"]',
            "pin: no product has the id 'Swift Helmet' (did you mean 'swift'?)",
        ),
        (
            '[[rules]]\npin = ["swift"]\n[[rules]]\nbury = {brnad = "Anon"}',
            "[[rules]] number 2, bury: 'brnad' is not a known attribute (did you mean brand?)",
        ),
        ('[[rules]]\nhide = {brand = "Nobody"}', "hide: no product has brand = 'Nobody'"),
        ("[[rules]]\nboost = {price = 30}", "'price' is a quantity"),
        ('[[rules]]\nhide = {colour = "black"}', "no product has these values in every variant"),
    ],
)
def test_what_is_lacking_is_named(folder, shop_toml, said):
    assert said in "\n".join(advice_for(open_shop(folder, shop_toml).clerk.catalog))


def test_that_nothing_is_on_sale_today_is_no_mistake(folder):
    catalog = open_shop(folder, '[[rules]]\nboost = {"on sale" = true}').clerk.catalog
    assert advice_for(catalog) == advice_for(open_shop(folder).clerk.catalog)


def test_the_terminal_shows_links_and_keeps_the_owners_text_as_text(folder):
    open_shop(
        folder,
        'cart_url_template = "/add/{sku}"\n[[answers]]\nquestions = "Can I return it?"\n'
        'text = "[bold]30 days[/] \\u001b[2J"\nurl = "/returns"',
    )
    messages = ("can I get a refund?", "I'll take the Delta", "54")
    printed = run("ask", "--catalog", folder / "catalog.jsonl", *messages).stdout
    for line in (
        "[bold]30 days[/]",
        "More: /returns",
        "would you like? [54 cm | 58 cm]",
        "Basket: /add/D%2F2",
    ):
        assert line in printed
    assert "\x1b[2J" not in printed
