"""A real browser, which may reach nothing but loopback, and what a shopper does in it."""

import re
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.databases import need

LOOPBACK = ("127.0.0.1", "localhost")
ELSEWHERE = re.compile(rf"^(?!http://({'|'.join(map(re.escape, LOOPBACK))}):\d+/)")
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>'

expect.set_options(timeout=20_000)


def screen(width, height, *, touch=False):
    return {"viewport": {"width": width, "height": height}, "is_mobile": touch, "has_touch": touch}


# Not for the session: while Playwright is open, no other test can run an event loop.
@pytest.fixture(scope="module")
def browser():
    program = need(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium is not on PATH")
    with sync_playwright() as playwright:
        rules = ", ".join(["MAP * ~NOTFOUND", *(f"EXCLUDE {host}" for host in LOOPBACK)])
        yield playwright.chromium.launch(executable_path=program, args=[f"--host-resolver-rules={rules}"])


@pytest.fixture
def visit(browser, stack):
    """Opens a page as a new visitor. `prepare` gets the browser's context first."""
    faults = []

    def visit(url, prepare=lambda context: None, **options):
        context = stack.enter_context(browser.new_context(reduced_motion="reduce", **options))
        context.route(ELSEWHERE, _stand_in)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        prepare(context)
        page = context.new_page()
        page.goto(url)
        return page

    yield visit
    assert faults == []


def _stand_in(route):
    if route.request.resource_type == "image" and not route.request.url.endswith("missing.png"):
        route.fulfill(content_type="image/svg+xml", body=PICTURE)
    else:
        route.abort()


def button(chat, name, **options):
    return chat.get_by_role("button", name=name, **options)


def message_box(chat):
    return chat.get_by_label("Your message")


def latest_cards(chat):
    return chat.locator("#turns .turn").last.locator(".card")


def take_turn(chat, act):
    """Does what starts a turn, and returns the reply once it is drawn. `chat` is a page or a frame."""
    with getattr(chat, "page", chat).expect_response("**/api/chat") as answer:
        act()
    expect(chat.locator("body.busy")).to_have_count(0)
    return answer.value.json()


def say(chat, message):
    message_box(chat).fill(message)
    return take_turn(chat, lambda: message_box(chat).press("Enter"))


def press(chat, name):
    return take_turn(chat, button(chat, name).last.click)


def alter_replies(page, change):
    """For what only a model, or a server gone wrong, would send."""

    def altered(route):
        reply = route.fetch().json()
        route.fulfill(json=reply | change(reply))

    page.route("**/api/chat", altered)


def serious_faults(chat):
    """What axe-core finds in a page or a frame, not counting the frames inside it."""
    found = Axe().run(chat, options={"resultTypes": ["violations"], "iframes": 0}).response["violations"]
    return [
        (fault["id"], node["html"], node["failureSummary"])
        for fault in found
        for node in fault["nodes"]
        if fault["impact"] in ("serious", "critical")
    ]
