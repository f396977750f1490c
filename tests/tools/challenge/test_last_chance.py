"""The last turn of a session in which every guess has failed."""

from tests.shops import agent_for, play, recorded, row


def test_only_what_is_seldom_misread_still_stands(tmp_path):
    agent = agent_for(tmp_path, [row(f"P{n}", f"Polo Shirt {n}", "Shirts", 20) for n in range(150)])
    records = recorded(agent)
    play(agent, "a polo shirt with no piping, under $30", "nothing red", *["don't really mind"] * 8)
    ninth, last = (record.state["search"] for record in records[-2:])
    assert {wish.value for wish in ninth.wishes} == {"polo shirt", "piping", "under $30", "red"}
    assert {wish.value for wish in last.wishes} == {"under $30", "red"}
    assert ["piping" in " ".join(search.texts) for search in (ninth, last)] == [False, True]
    assert "red" not in " ".join(last.texts)
