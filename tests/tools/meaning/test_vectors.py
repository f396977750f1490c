import numpy as np
import pytest

from tools.meaning import vectors as module
from tools.meaning.pack import map_arrays, save_arrays
from tools.meaning.vectors import Vectors

SIZE, WIDTH = 4000, 100


@pytest.fixture(scope="module")
def vectors():
    """Products in clusters, as kinds of product are."""
    chance = np.random.default_rng(0)
    centres = chance.normal(0, 20, (100, WIDTH))
    rows = (centres[chance.integers(100, size=SIZE)] + chance.normal(0, 10, (SIZE, WIDTH))).astype(np.int8)
    own = dict.fromkeys(("title", "shelf", "listing", "passages"), np.arange(SIZE))
    nothing = {"words": np.array([], str), "word_rows": np.array([], int)}
    return Vectors.of(rows, own | nothing)


def test_a_shortlist_finds_what_the_exact_scan_does_and_loses_no_rare_fit(vectors, monkeypatch):
    fitting = np.arange(SIZE) % 800 == 0
    queries = vectors.unit(np.arange(0, SIZE, 199))
    exact = [vectors.nearest(query, 10, fitting, 5).tolist() for query in queries]
    assert all({*np.flatnonzero(fitting), 199 * n} <= set(found) for n, found in enumerate(exact))
    monkeypatch.setattr(module, "_SCANNED_UP_TO", 0)
    monkeypatch.setattr(module, "_SHORTLIST", 100)
    assert [vectors.nearest(query, 10, fitting, 5).tolist() for query in queries] == exact


def test_arrays_come_back_mapped_and_a_cut_file_is_refused(tmp_path):
    arrays = {"odd": np.arange(3, dtype=np.int8), "turned": np.eye(2, 3).T, "none": np.array([], str)}
    save_arrays(path := tmp_path / "pack", arrays)
    mapped = map_arrays(path)
    assert {name: a.tolist() for name, a in mapped.items()} == {
        name: a.tolist() for name, a in arrays.items()
    }
    assert all(array.flags.aligned and not array.flags.writeable for array in mapped.values())
    for length in range(0, path.stat().st_size, 37):
        (tmp_path / "cut").write_bytes(path.read_bytes()[:length])
        with pytest.raises(ValueError):
            map_arrays(tmp_path / "cut")
