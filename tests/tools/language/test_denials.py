import re

import pytest

from tools.language.denials import Mention, mention_at


def read(marked):
    found = re.search(r"\[(.*)]", marked)
    return mention_at(re.sub(r"[][]", "", marked), found.start(), found.end() - 2)


@pytest.mark.parametrize(
    "text",
    [
        "[gluten] free",
        "free from egg, soya and [nuts]",
        "not certified [organic]",
        "it isn't [waterproof]",
        "not suitable for [induction] hobs",
        "[dishwasher safe]: no",
        "not sweet, and [gluten]-free",
    ],
)
def test_a_denial(text):
    assert read(text) is Mention.DENIED


@pytest.mark.parametrize(
    "text",
    [
        "not [gluten] free",
        "not [gluten] or dairy free",
        "isn't certified [nut]-free",
        "we cannot guarantee that this product is [nut] free",
        "not free from [soya]",
        "[gluten] free: no",
        "not suitable for [nut] allergy sufferers",
        "not suitable for people with an allergy to [sesame]",
        "no added [sugar]",
    ],
)
def test_a_warning_is_no_denial(text):
    assert read(text) is Mention.AFFIRMED


@pytest.mark.parametrize(
    "text", ["easier to clean than [leather]", "unlike [wooden] ones", "an alternative to real [wool]"]
)
def test_what_it_is_compared_with_is_not_its_own(text):
    assert read(text) is Mention.COMPARED
