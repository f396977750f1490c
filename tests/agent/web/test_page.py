"""The chat in a real browser, which may reach nothing but loopback."""

import json
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.databases import need

MARKUP = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>'
BAD_LINKS = ("javascript:window.ran=1", " JaVa\tScript:window.ran=1", "data:text/html,<script>1</script>")
PHONE = {"viewport": {"width": 320, "height": 640}, "is_mobile": True, "has_touch": True}

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    program = need(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium is not on PATH")
    with sync_playwright() as playwright:
        no_other_hosts = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=program, args=[no_other_hosts])


@pytest.fixture
def visit(browser, stack):
    faults = []

    def visit(url, **options):
        context = stack.enter_context(browser.new_context(reduced_motion="reduce", **options))
        context.route(lambda address: urlsplit(address).hostname != "127.0.0.1", lambda route: route.abort())
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page = context.new_page()
        page.goto(url)
        return page

    yield visit
    assert faults == []


def take_turn(page, act):
    """Does what starts a turn, and returns the reply once it is drawn."""
    with page.expect_response("**/api/chat") as answer:
        act()
    expect(page.locator("body.busy")).to_have_count(0)
    return answer.value.json()


def say(page, message):
    page.get_by_label("Your message").fill(message)
    return take_turn(page, lambda: page.keyboard.press("Enter"))


def press(page, name):
    return take_turn(page, page.get_by_role("button", name=name).last.click)


def test_a_whole_conversation(visit, demo_server):
    page = visit(demo_server.url)
    reply = say(page, "boots under $150")
    cards = page.locator(".turn").last.locator(".card")
    expect(cards).to_have_count(len(reply["products"]))
    first = reply["products"][0]
    for fact in (first["title"], first["brand"], f"${first['price']:.2f}", "In stock", *first["why"]):
        expect(cards.first).to_contain_text(fact)
    expect(page.get_by_role("status")).to_contain_text(reply["question"]["text"])

    comparison = say(page, "compare 1 and 2")["comparison"]
    expect(page.get_by_role("rowheader")).to_have_text([row["attribute"] for row in comparison["rows"]])
    expect(page.get_by_role("columnheader").nth(1)).to_have_text(f"#1 {first['title']}")

    reply = press(page, re.compile(r"Remove .*150"))
    assert "budget" not in [wish["slot"] for wish in reply["understood"]]
    expect(page.locator(".chip")).to_have_count(len(reply["understood"]))
    chosen = take_turn(page, page.locator(".option").first.click)
    assert len(chosen["understood"]) == len(reply["understood"]) + 1
    assert press(page, "More like this")["products"]
    assert say(page, "under $2")["kind"] == "no_match"
    expect(cards.first).to_contain_text("Alternative")
    expect(page.get_by_role("link", name="Trace")).to_have_count(0)

    shown = page.locator(".reply, .chip, .option")
    before = shown.all_text_contents()
    page.reload()
    expect(shown).to_have_text(before)

    with page.expect_response("**/api/conversations/*") as deleted:
        page.get_by_role("button", name="New chat").click()
    assert deleted.value.status == 204
    assert take_turn(page, page.locator(".opener").first.click)["turn"] == 1


def test_by_keyboard_alone(visit, demo_server):
    page = visit(demo_server.url)
    expect(page.locator(".opener").first).to_be_visible()
    page.keyboard.press("Tab")
    expect(page.locator(".opener").first).to_be_focused()
    reply = take_turn(page, lambda: page.keyboard.press("Enter"))
    expect(page.get_by_label("Your message")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(page.locator(":focus")).to_have_text(reply["question"]["options"][-1])
    assert take_turn(page, lambda: page.keyboard.press("Space"))["turn"] == 2
    expect(page.get_by_label("Your message")).to_be_focused()


@pytest.mark.parametrize(("theme", "is_bright"), [("light", True), ("dark", False)])
def test_on_a_small_phone_in_both_themes(visit, demo_server, theme, is_bright):
    page = visit(demo_server.url, color_scheme=theme, **PHONE)
    say(page, f"black leather boots for women under $200 {'x' * 200}")
    say(page, "compare 1, 2 and 3")
    assert page.evaluate("Math.max(document.documentElement.scrollWidth, scroller.scrollWidth)") == 320
    expect(page.get_by_role("button", name="Send")).to_be_in_viewport(ratio=1)
    red = re.search(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0]
    assert (int(red) > 128) == is_bright


def test_a_message_that_does_not_get_through_is_kept(visit, demo_server):
    page = visit(demo_server.url)
    page.route("**/api/chat", lambda route: route.abort(), times=1)
    page.get_by_label("Your message").fill("wool socks")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(page.get_by_label("Your message")).to_have_value("wool socks")
    session_id = press(page, "Try again")["session_id"]
    expect(page.get_by_role("alert")).to_be_empty()

    page.request.delete(f"{demo_server.url}/api/conversations/{session_id}")
    say(page, "in red")
    expect(page.get_by_role("alert")).to_contain_text("has ended")
    assert press(page, "Send")["turn"] == 1


def test_turns_taken_in_another_tab_appear(visit, demo_server):
    page = visit(demo_server.url)
    say(page, "boots")
    other = page.context.new_page()
    other.goto(demo_server.url)
    say(other, "in black")
    say(page, "under $200")
    expect(page.locator(".said")).to_have_text(["You: boots", "You: in black", "You: under $200"])


def test_a_hostile_catalog_stays_text(visit, serve, tmp_path):
    links = [*BAD_LINKS, "https://shop.example/mug"]
    row = {
        "title": f"Mug {MARKUP.replace('<', '&lt;')} {MARKUP}",
        "store": MARKUP,
        "categories": [MARKUP, "Mugs"],
    }
    rows = [
        {**row, "parent_asin": f'">{n}', "price": n + 1, "url": link, "image": link}
        for n, link in enumerate(links)
    ]
    (catalog := tmp_path / "hostile.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "shop.toml").write_text(f"name = '</title>$config {MARKUP}'")

    # The policy is a second defence, and would hide a fault in the first.
    page = visit(serve("--catalog", str(catalog)).url, bypass_csp=True)
    say(page, "mug")
    expect(page.locator(".card")).to_have_count(len(links))
    expect(page.locator(".placeholder")).to_have_count(len(links))
    expect(page.locator(".card h3").first).to_contain_text("<img src=x")
    expect(page.locator(".card a")).to_have_attribute("href", links[-1])
    assert press(page, "More like this")["turn"] == 2
    say(page, MARKUP)
    expect(page.locator(".said").last).to_contain_text(MARKUP)
    expect(page.locator(".name")).to_contain_text(MARKUP)
    assert page.evaluate("[window.ran, document.body.querySelectorAll('script, [onerror]').length]") == [
        None,
        0,
    ]


def test_the_page_checks_links_by_itself(visit, demo_server):
    def tamper(route):
        reply = route.fetch().json()
        links = [*BAD_LINKS, f"{demo_server.url}/static/icon.svg"]
        listed = reply["products"][0] | {
            "title": MARKUP,
            "brand": MARKUP,
            "why": [MARKUP],
            "currency": MARKUP,
        }
        route.fulfill(json=reply | {"products": [listed | {"url": link, "image": link} for link in links]})

    page = visit(demo_server.url, bypass_csp=True)
    page.route("**/api/chat", tamper)
    say(page, "boots")
    expect(page.locator(".card")).to_have_count(4)
    expect(page.locator(".card a")).to_have_text([MARKUP])
    expect(page.locator(".card img")).to_have_attribute("src", f"{demo_server.url}/static/icon.svg")


def test_embedded_in_a_shops_page_with_traces(visit, serve, stack, tmp_path):
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    site = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), files))
    threading.Thread(target=site.serve_forever, daemon=True).start()
    stack.callback(site.shutdown)
    origin = f"http://127.0.0.1:{site.server_port}"
    server = serve("--debug", AGENT_ALLOWED_ORIGINS=origin)
    (tmp_path / "index.html").write_text(
        f'<h1>Shop</h1><script src="{server.url}/static/embed.js" defer></script>'
    )

    page = visit(origin)
    launcher = page.get_by_role("button", name="Help me choose")
    launcher.click()
    chat = page.frame_locator("iframe")
    chat.locator(".opener").first.click()
    with page.context.expect_page() as opened:
        chat.get_by_role("link", name="Trace of turn 1").click()
    expect(opened.value.locator("main")).to_contain_text("classify_intent")
    chat.get_by_label("Your message").press("Escape")
    expect(launcher).to_be_focused()
    expect(page.locator("iframe")).to_be_hidden()
