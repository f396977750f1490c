import pytest

from tools.language.money import format_money


@pytest.mark.parametrize(
    ("amount", "currency", "expected"),
    [
        (30, "USD", "$30"),
        (24.9, "GBP", "£24.90"),
        (900, "HUF", "900 HUF"),
        (1249.5, None, "1,249.50"),
        (0, "EUR", "€0"),
    ],
)
def test_format(amount, currency, expected):
    assert format_money(amount, currency) == expected
