import shutil
from itertools import chain

import pytest
from playwright.sync_api import sync_playwright

from graph.trace.lookup import explained
from graph.trace.trace_page import render_page
from tests.agent.cli.running import HOSTILE, mug_shop, row
from tests.databases import need
from tests.graph.trace.traced import traces_of

pytestmark = pytest.mark.slow

MARKUP = 'a mug </dd><img src=x onerror="window.ran=1">'


@pytest.fixture(scope="module")
def traces(tmp_path_factory):
    catalog = mug_shop(tmp_path_factory.mktemp("shop"), row("M3", HOSTILE, 1), row("</script>", "Pen", 1))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("graph.nodes.find.inversion_tiers", None)
        return traces_of("a mug", MARKUP, catalog=catalog, target="M3")


@pytest.fixture(scope="module")
def opened(traces, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trace")
    (folder / "trace.html").write_text(render_page(traces), encoding="utf-8")
    with sync_playwright() as playwright:
        program = need(shutil.which("chromium") or shutil.which("chromium-browser"), "No Chromium on PATH")
        yield playwright.chromium.launch(executable_path=program), (folder / "trace.html").as_uri()


@pytest.fixture
def page(opened):
    """Every test also shows that the page asks for nothing and breaks no rule of its own policy."""
    browser, address = opened
    page, requests, faults = browser.new_page(offline=True), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda line: faults.append(line.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.goto(address)
    yield page
    page.close()
    assert (requests, faults) == ([address], [])


def test_a_click_shows_what_went_in_and_out(page):
    page.locator("article:visible g[data-node=rerank_popularity]").click()
    panel = page.locator("section:visible")
    assert panel.locator("h3, h4").all_text_contents() == ["rerank_popularity", "Out", "In"]
    assert "Green Stoneware Mug" in panel.text_content()


def test_the_keyboard_reaches_turns_and_nodes(page):
    for key in ("Tab", "Tab", "Enter", "Tab", "Tab", "Tab", "Tab", "Space"):
        page.keyboard.press(key)
    assert page.locator("section:visible h3").all_text_contents() == ["answer"]


def test_only_the_path_taken_is_lit(page):
    page.locator("nav button").nth(1).click()
    lit = page.locator("article:visible .node.lit")
    names = lit.evaluate_all("nodes => nodes.map(node => node.dataset.node)")
    assert names == ["classify_intent", "update_dialogue", "answer", "reply"]
    assert page.locator("article:visible .edge.lit").count() == 3


def test_text_stays_text(page):
    assert page.locator("article").nth(1).locator("dd").first.text_content() == MARKUP
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)


@pytest.mark.parametrize("name", ["M2", "MUG green", "mug", "</script>"])
def test_the_search_box_says_what_the_terminal_says(page, traces, name):
    for place, trace in enumerate(traces):
        page.locator("nav button").nth(place).click()
        page.get_by_role("searchbox").fill(name)
        sections = list(explained(trace, name))
        assert sections[0].title != name
        said = [
            text for each in sections for text in (each.title, each.text, *chain.from_iterable(each.rows))
        ]
        assert page.locator("#why :is(h3, p, th, td)").all_text_contents() == said


def test_a_failed_node_looks_failed(page):
    failed, healthy = (page.locator(f"article:visible g[data-node={name}]") for name in ("invert", "match"))
    stroke = "node => getComputedStyle(node.querySelector('rect')).stroke"
    assert failed.evaluate(stroke) != healthy.evaluate(stroke)
    assert ["failed" in each.text_content() for each in (failed, healthy)] == [True, False]
    assert page.locator("nav button:has(em)").count() == 1
    failed.click()
    assert "AttributeError" in page.locator("section:visible .failures").text_content()
