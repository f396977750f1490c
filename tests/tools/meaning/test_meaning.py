"""Vectors, with the real model. It is downloaded by name if the local cache lacks it."""

import json
import shutil
import sqlite3

import pytest

from agent import Settings
from agent.clerk import Clerk
from tests.shops import agent_for, play, row, run_python, shown, talk, write_catalog
from tools.meaning import meaning, store
from tools.meaning.encoder import Encoder

pytestmark = pytest.mark.slow

SHOP = [
    row("kettle", "Electric Kettle", "Kitchen > Kettles", 30, features=["Boils water in two minutes"]),
    row("leash", "Braided Leash", "Pets > Leashes", 12, features=["Strong enough for a large dog"]),
    row("guitar", "Acoustic Guitar", "Music > Guitars", 150, features=["Spruce top with six steel strings"]),
    row("spade", "Garden Spade", "Garden > Spades", 25, features=["Digs through heavy soil"], reviews=90),
]
BY_MEANING = "something for a violinist"
ASKING = """
import json
from agent import Agent
agent = Agent(sys.argv[1])
built = agent.clerk.build_vectors() if sys.argv[2] == "build" else None
lists = [agent.respond(text, text, 1, 10)["recommendations"] for text in sys.argv[3:]]
assert not agent.clerk.failures
firsts = [each[0]["parent_asin"] for each in lists]
print(json.dumps({"built": built, "firsts": firsts, "loaded": "onnxruntime" in sys.modules}))
"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """A folder whose catalog has its vectors."""
    folder = tmp_path_factory.mktemp("vectors")
    assert agent_for(folder, SHOP, use_vectors=True).clerk.build_vectors(), "The model cannot be had."
    return folder


@pytest.fixture
def encoded(monkeypatch):
    """The texts that builds hand to the model."""
    texts, encode = [], Encoder.encode
    monkeypatch.setattr(Encoder, "encode", lambda self, batch: texts.extend(batch) or encode(self, batch))
    return texts


def ask_in_a_new_process(folder, step, *messages, **environment):
    environment |= {"AGENT_HOME": str(folder / "home"), "AGENT_USE_VECTORS": "1"}
    done = run_python(ASKING, folder / "catalog.jsonl", step, *messages, **environment)
    return json.loads(done.stdout), done.stderr.splitlines()


@pytest.mark.parametrize(("message", "target"), [(BY_MEANING, "guitar"), ("for walking my poodle", "leash")])
def test_meaning_finds_what_no_word_matches(built, message, target):
    agent = agent_for(built, SHOP, use_vectors=True)
    assert shown(talk(agent, message)[0])[0] == play(agent, message)[0][0] == target


def test_meaning_does_not_offer_what_the_shop_does_not_sell(built):
    assert talk(agent_for(built, SHOP, use_vectors=True), "a wedding dress")[0]["kind"] == "no_match"


@pytest.mark.parametrize(
    "message", ["", "🧥", "\ud800 guitar", "ø" * 1999, "strings " * 240, "not a guitar"], ids=range(6)
)
def test_odd_messages_do_not_break_the_model(built, message):
    assert all(play(agent_for(built, SHOP, use_vectors=True), message, "for a beginner", "more like #1"))


def test_an_agent_builds_nothing_and_takes_up_vectors_that_another_has_built(tmp_path, encoded, caplog):
    agent = agent_for(tmp_path, SHOP, use_vectors=True)
    assert play(agent, "a kettle", BY_MEANING)[0][0] == "kettle"
    assert (encoded, agent.clerk.status()["vectors"]["state"]) == ([], "missing")
    [notice] = caplog.messages
    assert "shopclerk index" in notice

    agent_for(tmp_path, SHOP, use_vectors=True).clerk.build_vectors()
    assert shown(agent.chat(BY_MEANING))[0] == "guitar"
    assert agent.clerk.missing_vectors() == 0


def test_an_interrupted_build_resumes_and_gives_the_same_answers(built, tmp_path, encoded, monkeypatch):
    def interrupt(done, total):
        raise KeyboardInterrupt

    monkeypatch.setattr(store, "_SAVED_EVERY", 8)
    agent = agent_for(tmp_path, SHOP, use_vectors=True)
    total = agent.clerk.missing_vectors()
    with pytest.raises(KeyboardInterrupt):
        agent.clerk.build_vectors(interrupt)
    assert agent.clerk.status()["vectors"]["state"] == "missing"

    reports = []
    assert agent.clerk.build_vectors(lambda *report: reports.append(report))
    assert reports[-1] == (total - 8, total - 8)
    assert len(encoded) == len(set(encoded)) == total
    assert agent.chat(BY_MEANING, "s") == agent_for(built, SHOP, use_vectors=True).chat(BY_MEANING, "s")


def test_a_long_build_is_searched_by_titles_meanwhile(built, tmp_path, encoded, monkeypatch):
    monkeypatch.setattr(meaning, "_WORTH_A_DRAFT", 0)
    shutil.copytree(built / "home" / "vectors", tmp_path / "home" / "vectors")
    rows = [*SHOP, row("jug", "Enamel Jug", "Kitchen > Jugs", 9, features=["Pours without dripping"])]
    agent, seen = agent_for(tmp_path, rows, use_vectors=True), []

    def look(done, total):
        seen.append(
            (agent.clerk.status()["vectors"]["state"], done, total, shown(agent.chat(BY_MEANING))[:1])
        )

    assert agent.clerk.build_vectors(look)
    titles, rest = seen
    assert (titles[0], rest) == ("missing", ("partial", len(encoded), len(encoded), ["guitar"]))
    assert encoded.index("Enamel Jug") < titles[1] <= encoded.index("Pours without dripping")
    assert len(list(tmp_path.glob("home/indexes/*/*.vectors"))) == 1
    vectors = agent.clerk.context().meaning.get().vectors
    assert (vectors.listing != vectors.title).all()


def test_new_prices_keep_the_vectors_with_no_build(built, tmp_path):
    shutil.copytree(built / "home" / "vectors", tmp_path / "home" / "vectors")
    agent_for(tmp_path, SHOP, use_vectors=True).clerk.build_vectors()
    agent = agent_for(tmp_path, [each | {"price": 7} for each in SHOP], use_vectors=True)
    first = agent.chat(BY_MEANING)["products"][0]
    assert (first["id"], first["price"]) == ("guitar", 7)


def test_a_copy_of_the_indexes_answers_under_another_home(built, tmp_path, encoded):
    shutil.copytree(built / "home" / "indexes", tmp_path / "indexes", copy_function=shutil.copyfile)
    reports = []
    settings = Settings(home=tmp_path, use_vectors=True, use_llm=False)
    clerk = Clerk(built / "catalog.jsonl", settings, progress=reports.append)
    assert clerk.build_vectors()
    assert (clerk.chat(BY_MEANING).products[0].id, reports, encoded) == ("guitar", [], [])


def test_a_damaged_store_is_closed_before_it_is_deleted(tmp_path, monkeypatch):
    opened, connect = [], sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: opened.append(connect(*a, **k)) or opened[-1])
    (tmp_path / "store").write_bytes(b"not a database" * 99)
    assert store.VectorStore(tmp_path / "store").missing(["mug"]) == ["mug"]
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        opened[0].cursor()


def test_only_what_changed_is_encoded_again(built, tmp_path, encoded):
    shutil.copytree(built / "home" / "vectors", tmp_path / "home" / "vectors")
    changed = [SHOP[3] | {"price": 99}, SHOP[2] | {"title": "Acoustic Ukulele"}, SHOP[0]]
    agent = agent_for(tmp_path, changed, use_vectors=True)
    assert agent.clerk.build_vectors()
    assert encoded
    sentences = [text for text in encoded if " " in text]  # Single words follow the catalog's vocabulary.
    assert [text for text in sentences if "ukulele" not in text.lower()] == []
    assert shown(agent.chat(BY_MEANING))[0] == "guitar"


@pytest.mark.parametrize("damaged", [["indexes/*/*.vectors"], ["indexes/*/*.vectors", "vectors/*.sqlite"]])
def test_damaged_vectors_leave_words_working_and_a_build_mends_them(tmp_path, caplog, damaged):
    agent_for(tmp_path, SHOP, use_vectors=True).clerk.build_vectors()
    for pattern in damaged:
        [path] = (tmp_path / "home").glob(pattern)
        path.write_bytes(path.read_bytes()[:999])
    agent = agent_for(tmp_path, SHOP, use_vectors=True)
    assert play(agent, "a kettle", "an electric one")[0][0] == "kettle"
    assert caplog.text.count("words alone") == 1
    assert agent.clerk.build_vectors()
    assert shown(agent.chat(BY_MEANING))[0] == "guitar"


def test_a_model_folder_without_the_model_is_named_once(tmp_path, caplog):
    (tmp_path / "my-model").mkdir()
    agent = agent_for(tmp_path, SHOP, use_vectors=True, embedding_model=str(tmp_path / "my-model"))
    assert not agent.clerk.build_vectors()
    assert play(agent, "a kettle", "an electric one")[0][0] == "kettle"
    [notice] = caplog.messages
    assert "words alone" in notice
    assert "my-model" in notice


def test_offline_and_without_the_model_a_build_gives_up_and_says_why_once(tmp_path):
    write_catalog(tmp_path, SHOP)
    offline = {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "empty")}
    result, [notice] = ask_in_a_new_process(tmp_path, "build", "a kettle", "a spade", **offline)
    assert (result["built"], result["firsts"]) == (False, ["kettle", "spade"])
    assert Settings().embedding_model in notice


def test_an_agent_that_has_vectors_but_no_model_does_not_download_it(built, tmp_path):
    result, [notice] = ask_in_a_new_process(built, "ask", "a kettle", "a spade", HF_HUB_CACHE=str(tmp_path))
    assert result["firsts"] == ["kettle", "spade"]
    assert "words alone" in notice


def test_a_cached_model_needs_no_network(built):
    result, notices = ask_in_a_new_process(built, "build", BY_MEANING)
    assert (result, notices) == ({"built": True, "firsts": ["guitar"], "loaded": True}, [])


def test_a_quoting_customer_never_loads_the_model(built):
    messages = [
        "I'm looking for Music Guitars, but I'm still exploring.",
        "hiya, after some Garden Spades, it has to be Digs through heavy soil",
    ]
    result, notices = ask_in_a_new_process(built, "ask", *messages)
    assert (result["firsts"], result["loaded"], notices) == (["guitar", "spade"], False, [])
