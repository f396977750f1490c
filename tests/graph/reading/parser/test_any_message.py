import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graph.apply import apply
from graph.commands import Want
from graph.reading.parser import parse
from prompts.cases import load_cases
from tests.graph.dialogues import EMPTY, after, demo_catalog
from tools.wishes import Range

pytestmark = pytest.mark.slow

# Words that the parser reacts to, in any order, reach far more of it than random letters do.
_WORDS = sorted({word for case in load_cases() for word in case.say.split()})
_shuffled_speech = st.lists(st.sampled_from(_WORDS), max_size=12).map(" ".join)


def assert_sound(message, dialogue, home):
    commands = parse(message, dialogue, demo_catalog(home))
    assert all(
        0 <= command.span[0] <= command.span[1] <= len(message) for command in commands if command.span
    )
    assert all(command.value.strip() for command in commands if command.type in ("want", "avoid"))
    assert len(apply(dialogue, message, commands).exchanges[-1].search_text()) == len(message)


@settings(max_examples=400)
@given(
    message=_shuffled_speech | st.text(max_size=40), asked=st.sampled_from([None, "size", "budget", "brand"])
)
def test_any_message_is_read_within_its_bounds(message, asked, home):
    assert_sound(message, EMPTY, home)
    assert_sound(message, after(home, "red jacket under 100", asked=asked), home)


@pytest.mark.parametrize("unit", ["a", "9", "no ", "9-", "the first one ", "with a hood and ", "not red or "])
def test_the_longest_messages_are_read(unit, home):
    assert_sound((unit * 4000)[:4000], after(home, "red jacket"), home)


@given(
    cents=st.integers(1, 10**7),
    wording=st.sampled_from(
        ["under ${}", "no more than {} dollars", "£{} max", "a coat for {} euros or less"]
    ),
    grouped=st.booleans(),
)
def test_any_stated_limit_is_read_exactly(cents, wording, grouped, home):
    message = wording.format(f"{cents / 100:,.2f}" if grouped else f"{cents / 100:.2f}")
    commands = parse(message, EMPTY, demo_catalog(home))
    assert [c.budget for c in commands if isinstance(c, Want) and c.budget] == [Range(high=cents / 100)]


def test_few_webshop_requests_get_a_budget_that_they_did_not_state(bench_data, home):
    requests = json.loads((bench_data / "sessions" / "webshop-requests.json").read_text(encoding="utf-8"))
    speaks_of_price = re.compile(r"\$|dollar|price|budget|cost")
    invented = [
        request
        for request in requests[::6]
        if any(getattr(command, "budget", None) for command in parse(request, EMPTY, demo_catalog(home)))
        and not speaks_of_price.search(request)
    ]
    assert len(requests) == 12_087
    assert len(invented) < 0.002 * len(requests[::6]), invented
