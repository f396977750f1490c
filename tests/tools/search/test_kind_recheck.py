import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.shops import agent_for, last_reply, matching, recorded, row
from tools.search.kind_classifier import kind_called
from tools.search.kind_recheck import worth_reading

pytestmark = pytest.mark.slow


@given(st.lists(st.floats(0, 1), max_size=60))
def test_few_are_read_each_once_and_none_that_is_plainly_wrong(chances):
    places = worth_reading(np.array(chances)).tolist()
    assert len(set(places)) == len(places) == min(16, sum(each >= 0.25 for each in chances))
    assert all(chances[place] >= 0.25 for place in places)


def test_of_many_the_surest_and_the_most_doubtful_are_read():
    assert {0, 41} <= set(worth_reading(np.array([0.99, *[0.9] * 40, 0.55])).tolist())


def test_an_accessory_that_only_just_passes_for_the_kind_is_no_match(tmp_path):
    titles = ("Gaming Laptop 15, RTX Graphics", "Office Laptop 14", "Laptop Case Hard Shell")
    rows = [row(str(number), title, "Laptops", 50) for number, title in enumerate(titles)]
    agent = agent_for(tmp_path, [*rows, row("cam", "Dash Cam", "Dash Cams", 50)], use_vectors=True)
    assert agent.clerk.build_vectors()
    records = recorded(agent)
    assert matching(last_reply(agent, "laptop")) == {"0", "1"}
    search = records[-1].state["search"]
    assert kind_called(search.catalog, "laptop", search.meaning).members.tolist() == [0, 1, 2]
