import json
import shutil
from contextlib import closing

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright

from agent.clerk import Clerk
from agent.settings import Settings
from agent.store.rows import conversations
from agent.store.sql import SqlConversations
from graph.reply import Purchase, Usage
from tests.agent.cli.running import HOSTILE, assert_refused, run
from tests.agent.store.test_sql import execute
from tests.databases import database, need, postgres  # noqa: F401
from tests.shops import row, write_catalog

pytestmark = pytest.mark.slow

ROWS = [
    row("M1", "Green Stoneware Mug", "Mugs", 12, currency="USD"),
    row("M2", f"{HOSTILE} &lt;img src=y&gt; Mug", "Mugs", 9, currency="USD"),
    row("T1", "Iron Teapot", "Teapots", 40, currency="USD", available=False),
]
MARKUP = '<img src=x onerror="window.ran=1"> \x1b[2J'


class Shop:
    def __init__(self, folder, **environment):
        self.environment = {"AGENT_HOME": str(folder), **environment}
        self.catalog = write_catalog(folder, ROWS)
        settings = Settings(home=folder, database_url=environment.get("AGENT_DATABASE_URL"))
        self.store = SqlConversations(settings)
        self.clerk = Clerk(self.catalog, settings, conversations=self.store)

    def close(self):
        self.store.close()

    def talk(self, session_id, *messages, **last_reply):
        """`last_reply` holds what only Gemini or a fuller shop would put in it."""
        for message in messages:
            self.clerk.chat(message, session_id)

        def amended(dialogue):
            *earlier, last = dialogue.exchanges
            last = last.model_copy(update={"reply": last.reply.model_copy(update=last_reply)})
            return dialogue.model_copy(update={"exchanges": (*earlier, last)})

        self.store.update(session_id, amended)

    def run(self, *options):
        return run("insights", *options, **self.environment)

    def report(self, *options):
        return json.loads(self.run("--json", *options).stdout)


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    with closing(Shop(tmp_path_factory.mktemp("insights"))) as shop:
        shop.talk("budget", "a mug", "under $5", "under $20", usage=Usage(prompt_tokens=2_000_000))
        shop.talk("browser", "mugs", usage=Usage(completion_tokens=400_000))
        for event, product in (("opened", "M1"), ("opened", "M2"), ("chosen", "M1")):
            shop.clerk.record_event("browser", event, product)
        purchase = Purchase(product_id="M1", sku=None, variant_id=None, cart_url=None)
        shop.talk("buyer", "a green mug", "how much does the first one weigh?", "thanks", purchase=purchase)
        shop.talk("kettle", "a kettle")
        shop.talk("both", "a mug and a kettle")
        shop.talk("teapot", "a teapot")
        shop.talk("private", "a mug, my number is 555-1234", "smithers@example.com kettles")
        shop.talk("baffling", f"{MARKUP} ring 07700 900123", kind="chat", gap="not_understood", understood=[])
        yield shop


def counts(report, subject):
    return {each["text"]: each["conversations"] for each in report["rankings"][subject]["rows"]}


def test_each_thing_counts_once_a_conversation(shop):
    report = shop.report()
    assert (report["conversations"], report["messages"], sum(report["by_day"].values())) == (8, 13, 8)
    assert next(iter(counts(report, "asked_for").items())) == ("mug", 5)
    assert counts(report, "conditions")["under $20"] == 1
    assert counts(report, "not_sold")["kettle"] == 2
    assert counts(report, "none_fit")["mug, under $5"] == 1
    assert counts(report, "sold_out") == {"teapot": 1}
    [question] = report["rankings"]["unanswered"]["rows"]
    assert (question["text"], question["product_id"]) == ("how much does the first one weigh?", "M1")
    assert report["gaps"]["not_understood"] == len(counts(report, "not_understood")) == 1


def test_products_and_cost(shop):
    report = shop.report()
    assert [(p["id"], p["opened"], p["chosen"]) for p in report["products"]] == [("M1", 1, 2), ("M2", 1, 0)]
    assert (report["with_product_opened"], report["with_product_chosen"]) == (1, 2)
    assert report["tokens"]["estimated_cost_usd"] == pytest.approx(2 * 0.30 + 0.4 * 2.50)
    short = shop.report("--top", "1")
    assert (len(short["products"]), short["more_products"]) == (1, 1)
    assert short["rankings"]["asked_for"]["more"] == len(counts(report, "asked_for")) - 1


def test_no_output_holds_a_piece_of_an_address_or_a_session_id(shop, tmp_path):
    shop.run("--html", tmp_path / "page.html")
    codes = [each.key[:12] for each in shop.store.unexpired()]
    cases = [shop.run("--case", code).stdout for code in codes]
    for output in (
        shop.run().stdout,
        json.dumps(shop.report()),
        (tmp_path / "page.html").read_text(),
        str(cases),
    ):
        assert "[phone]" in output
        for code in codes:
            output = output.replace(code, "")
        for private in ("smither", "555", "1,234", "900123", "baffling"):
            assert private not in output


def test_the_terminal_is_given_text_alone(shop):
    output = shop.run().stdout
    assert ("[bold red]Mug[/]" in output, "\x1b" in output) == (True, False)


def test_the_page_stands_alone_and_shows_text_as_text(shop, tmp_path):
    assert shop.run("--html", tmp_path / "page.html").stdout == ""
    program = need(shutil.which("chromium") or shutil.which("chromium-browser"), "No Chromium on PATH")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page(
            viewport={"width": 360, "height": 700}
        )
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "page.html").as_uri())
        assert (len(requests), page.locator("img, script").count()) == (1, 0)
        assert all(text in page.inner_text("main") for text in ("<img src=x", "<img src=y>"))
        bars = page.locator("section", has_text="Asked for most").locator("rect")
        assert bars.first.bounding_box()["width"] == pytest.approx(
            5 * bars.last.bounding_box()["width"], abs=1
        )
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert [fault["id"] for fault in Axe().run(page).response["violations"]] == []


def test_an_exported_case_fails_until_the_shop_is_mended(tmp_path):
    cases = tmp_path / "cases.jsonl"
    with closing(Shop(tmp_path)) as own:
        own.talk("pleased", "a green mug", "how much is the first one?")
        own.talk("not", "a green mug", "actually I need a zarf")
        cases.write_text("".join(own.run("--case", each.key[:8]).stdout for each in own.store.unexpired()))
    assert [json.loads(line)["kind"] for line in cases.read_text().splitlines()] == ["satisfied", "not_sold"]
    assert run("check", cases, "--catalog", own.catalog).exit_code == 1
    write_catalog(tmp_path, [*ROWS, row("Z1", "Brass Zarf", "Zarfs", 5)])
    assert run("check", cases, "--catalog", own.catalog).exit_code == 0
    write_catalog(tmp_path, [*ROWS[1:], row("Z1", "Brass Zarf", "Zarfs", 5)])
    assert run("check", cases, "--catalog", own.catalog).exit_code == 1


def test_expired_and_unreadable_conversations_are_left_out(tmp_path, database):  # noqa: F811
    with closing(Shop(tmp_path, AGENT_DATABASE_URL=database)) as shop:
        for kind in ("kettle", "teapot", "mug"):
            shop.talk(kind, f"a {kind}")
        expired, damaged, _ = (each.key for each in shop.store.unexpired())
        for key, change in ((expired, {"updated_at": 0}), (damaged, {"dialogue": "{"})):
            execute(database, conversations.update().where(conversations.c.id_digest == key).values(change))
        report = shop.report()
        assert (report["conversations"], report["unreadable"], counts(report, "asked_for")) == (
            1,
            1,
            {"mug": 1},
        )
        assert_refused(shop.run("--case", expired[:12]), "may have expired")
        assert_refused(shop.run("--case", damaged[:12]), "damaged")


def test_a_wrong_home_is_noticed_and_gets_no_database(tmp_path):
    result = run("insights", "--html", tmp_path / "page.html", AGENT_HOME=str(tmp_path))
    assert (result.exit_code, "AGENT_HOME" in result.stderr) == (0, True)
    assert [file.name for file in tmp_path.iterdir()] == ["page.html"]


def test_bad_options_are_one_line(shop):
    assert_refused(shop.run("--case", "%"), "No conversation")
    assert_refused(shop.run("--html", shop.catalog.with_name("conversations.db")), "Will not write")
