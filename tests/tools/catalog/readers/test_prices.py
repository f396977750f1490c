import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.catalog.readers.prices import amount_of


def prices_file(*prices):
    return "title;price\n" + "".join(f"Item {number};{price}\n" for number, price in enumerate(prices))


@pytest.mark.parametrize(
    ("text", "price", "currency"),
    [
        ("24,90", 24.9, None),
        ("1.249,00", 1249, None),
        ("1 249,00 €", 1249, "EUR"),
        ("$1,249.00", 1249, "USD"),
        ("CHF 1'249.50", 1249.5, "CHF"),
        ("900 HUF", 900, "HUF"),
        ("from 8.50", 8.5, None),
        ("0.125", 0.125, None),
        ("12.500 KWD", 12.5, "KWD"),
        ("２４．９", 24.9, None),
        ("\uffe5980", 980, "JPY"),
        ("12 ＧＢＰ", 12, "GBP"),
        ("None", None, None),
        ("—", None, None),
    ],
)
def test_written_prices(read_text, text, price, currency):
    products, report = read_text(prices_file(text))
    assert (products["item-0"].price, products["item-0"].currency, report.warnings) == (price, currency, [])


@pytest.mark.parametrize("text", ["call us", "-5", "#DIV/0!", "2 for $10", "2024-05-12"])
def test_what_is_no_price_is_reported(read_text, text):
    products, report = read_text(prices_file(text))
    assert products["item-0"].price is None
    assert f"{text!r} on line 2" in report.warnings[0]


@pytest.mark.parametrize(("other", "price"), [("24,90", 1249), ("24.90", 1.249)])
def test_the_other_prices_settle_a_doubtful_one(read_text, other, price):
    assert read_text(prices_file("1.249", other))[0]["item-0"].price == price


def test_a_truly_ambiguous_price_asks_for_the_decimal_mark(read_text, refuse):
    message = refuse(prices_file("30", "1.249"))
    assert "'1.249' on line 3" in message
    assert message.endswith('decimal_mark = ","')
    assert read_text(prices_file("1.249"), decimal_mark=",")[0]["item-0"].price == 1249


def test_a_dollar_sign_means_the_shop_s_own_dollar(read_text):
    assert read_text(prices_file("$5"), currency="CAD")[0]["item-0"].currency == "CAD"


@pytest.mark.parametrize(
    ("ends", "price"), [("2999-01-31", 4), ("31.01.2020", 5), ("01/02/2020", 5), ("soon", 5)]
)
def test_a_sale_price_holds_only_until_its_end(read_text, ends, price):
    header = "Type,Name,Parent,Regular price,Sale price,Date sale price ends"
    products, report = read_text(f"{header}\nsimple,Kite,,5,4,{ends}\n")
    assert (products["kite"].price, bool(report.warnings)) == (price, ends == "soon")


@given(
    st.integers(0, 10**9),
    st.sampled_from([",.", ".,", " ,", "'.", "\u00a0,"]),
    st.sampled_from(["{}", "${}", "{} €", "EUR {}", "from {}"]),
)
def test_any_amount_with_cents_is_read_back(cents, marks, form):
    text = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert amount_of(form.format(text)) == cents / 100
