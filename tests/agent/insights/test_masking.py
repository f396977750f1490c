import pytest
from hypothesis import given
from hypothesis import strategies as st

from agent.insights.masking import PrivateWords, masked


@pytest.mark.parametrize(
    "address",
    [
        "jane.o'neil+shop@mail.example.co.uk",
        "JÖRG@exämple.de",
        "jane @ example.com",
        "jane(at)example[dot]com",
        "jane at example dot com",
        "jane＠example.com",
        "jane@gmail",
    ],
)
def test_an_address_is_masked(address):
    assert masked(f"write to {address}, thanks") == "write to [e-mail], thanks"


@pytest.mark.parametrize(
    "number", ["+44 7700 900123", "(415) 555-0132", "555-0130", "06.12.34.56.78", "030/123456", "٠٧٧٠٠٩٠٠١٢٣"]
)
def test_a_phone_number_is_masked(number):
    assert masked(f"ring {number} today") == "ring [phone] today"


@pytest.mark.parametrize(
    "text", ["skis 1000-1500", "under $1,249.00", "160x200 cm", "700x23-25", "2 @ 9.99", "look at 3.5 inch"]
)
def test_prices_and_measures_are_not(text):
    assert masked(text) == text


@given(st.emails(), st.from_regex(r"\+[0-9]{2}( ?[0-9]){6,10}", fullmatch=True))
def test_any_address_and_number(address, number):
    assert masked(f"{address} or {number}") == "[e-mail] or [phone]"


def test_their_pieces_are_known_in_other_forms():
    private = PrivateWords(["hats", "I'm j.smithers@example.com, 0555-1234"])
    assert all(map(private.appear_in, ["smither", "$555 to $999", "under 1,234"]))
    assert not any(map(private.appear_in, ["hats", "under $50"]))
