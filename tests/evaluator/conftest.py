import gzip

import pytest

from evaluator.catalog import load_facts
from evaluator.sessions import draw_sessions
from tests.evaluator.doubles import ROWS, session, write_lines
from tools.catalog.demo import DEMO_CATALOG


@pytest.fixture
def tiny_catalog(tmp_path):
    return write_lines(tmp_path / "tiny.jsonl", ROWS)


@pytest.fixture
def tiny_facts(tiny_catalog):
    return load_facts(tiny_catalog)


@pytest.fixture(scope="session")
def demo_facts():
    return load_facts(DEMO_CATALOG)


@pytest.fixture
def small_bench_data(tmp_path, monkeypatch, demo_facts):
    """A benchmark folder of the real shape, in which the demo catalog plays the stand-in."""
    for folder in ("catalogs", "sessions"):
        (tmp_path / folder).mkdir()
    (tmp_path / "catalogs/standin-50k.jsonl.gz").write_bytes(gzip.compress(DEMO_CATALOG.read_bytes(), 1))
    drawn = draw_sessions(demo_facts, 12)
    reframed = [
        session(
            "reframed", s.target, s.sample_id, opener=f"after {card.shelf}", facts=[("other", card.values[1])]
        )
        for s in drawn
        for card in [demo_facts[s.target].card]
    ]
    for name, sessions in (("scripted-standin-head", drawn), ("reframed-standin", reframed)):
        write_lines(tmp_path / f"sessions/{name}.jsonl", [s.model_dump() for s in sessions])
    monkeypatch.setenv("AGENT_BENCH_DATA", str(tmp_path))
    return tmp_path
