import math

import pytest

from graph.commands import Want
from graph.dialogue import Dialogue
from graph.reading.parser import parse
from tools.catalog.demo import DEMO_CATALOG
from tools.catalog.index import open_catalog


@pytest.mark.parametrize("number", ["9" * 320, "1" + ",000" * 110], ids=["plain", "grouped"])
@pytest.mark.parametrize("form", ["under ${}", "under {}k", "{}usd", "rs{}", "{} cm wide", "{0}x{0}"])
def test_a_number_too_long_for_a_float_sets_no_infinite_limit(home, form, number):
    commands = parse(
        f"boots {form.format(number)}", Dialogue(session_id="s"), open_catalog(DEMO_CATALOG, home)
    )
    ranges = [command.range for command in commands if isinstance(command, Want) and command.range]
    assert commands
    assert all(math.isfinite(end or 0) for each in ranges for end in (each.low, each.high, each.around))
