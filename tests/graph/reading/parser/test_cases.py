import pytest

from graph.reading.checking import judge
from graph.reading.parser import parse
from prompts.cases import load_cases
from tests.graph.dialogues import demo_catalog

CASES = load_cases()


@pytest.mark.parametrize("case", CASES, ids=[f"{case.kind}: {case.name}" for case in CASES])
def test_the_parser_reads_the_case(case, home):
    assert judge(case, parse, demo_catalog(home)) == []
