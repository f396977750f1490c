import pytest

from graph.reading.checking import judge
from graph.reading.regex import parse
from prompts.cases import load_cases

CASES = load_cases()


@pytest.mark.parametrize("case", CASES, ids=[f"{case.kind}: {case.name}" for case in CASES])
def test_the_parser_reads_the_case(case, demo_catalog):
    assert judge(case, parse, demo_catalog) == []
