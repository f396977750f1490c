import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tools.language.sizes import canonical_size

SPELLINGS = {
    "M": ["Medium", "m", "size M", "Medium (8-10)"],
    "XS": ["X-Small", "xs", "extra small"],
    "XXL": ["2X-Large", "XX-Large", "2XL", "2x", "extra extra large"],
    "9.5": ["9 1/2", "9½", "9,5", "US 9.5", "9.5 B(M) US", "9.5 Wide"],
    "48": ["Italian 48", "EU 48", "48.0"],
    "158": ["158cm", "158cm Wide"],
    "34x32": ["34W x 32L", "W34 L32", "34/32"],
    "36DD": ["36dd", "36 DD"],
    "6-9 months": ["6-9 Months", "6-9M"],
    "3T": ["3t"],
    "One Size": ["one size fits all", "OS"],
    None: ["", "x", "red", "64GB", "size", "extra", "2 pack"],
}


@pytest.mark.parametrize(
    ("text", "size"), [(text, size) for size, texts in SPELLINGS.items() for text in texts]
)
def test_spellings(text, size):
    assert canonical_size(text) == size


@given(st.text("0123456789xslmwdty /.-", max_size=7))
@example("6-9 months")
@example("6 months")
@example("9 1/2")
def test_a_canonical_size_is_its_own(text):
    size = canonical_size(text)
    assert size is None or canonical_size(size) == size
