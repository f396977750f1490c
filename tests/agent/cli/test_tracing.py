from tests.agent.cli.running import HOSTILE, mug_shop, row, run


def test_why_explains_each_turn_without_the_whole_trace(tmp_path):
    shop = mug_shop(tmp_path, row("M3", HOSTILE, 1))
    output = run("ask", "--catalog", shop, "--why", "enamel", "--why", HOSTILE, "a mug", "green").stdout
    assert output.index("On the page as #") < output.index("Left out by select: it breaks “green”")
    assert "rerank_popularity" not in output
    assert not {"\x1b", "\x07", "\x9b"} & set(output)


def test_why_in_a_chat_is_no_turn_and_works_on_a_replay(tmp_path):
    saved = tmp_path / "talk.json"
    result = run(
        "chat", "--catalog", mug_shop(tmp_path), "--save", saved, typed="/why M2\ngreen mug\n/why M2\n"
    )
    assert "After a reply" in result.stderr
    replayed = run("replay", saved, "--why", "M2").stdout
    assert "0 of 1 turns differ" in replayed
    assert [output.count("it breaks “green”") for output in (result.stdout, replayed)] == [1, 1]


def test_a_failed_node_is_marked(tmp_path, monkeypatch):
    monkeypatch.setattr("graph.nodes.evidence.inversion_tiers", None)
    output = run("ask", "--catalog", mug_shop(tmp_path), "--trace", "a mug").stdout
    assert "failed in invert" in output
    assert (output.count("FAILED"), output.count("invert  FAILED")) == (1, 1)
