"""The chat in the corner of another site's pages."""

import csv
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from agent import Settings
from agent.store.sql import SqlConversations
from evaluator.server_process import ServerProcess
from tests.agent.web.browsing import (  # noqa: F401
    alter_replies,
    browser,
    button,
    latest_cards,
    message_box,
    press,
    say,
    screen,
    serious_faults,
)
from tests.agent.web.browsing import visit as visit

pytestmark = pytest.mark.slow

LAUNCHER = "Ask <b>us</b>"
# Yellow is the hardest accent to read on white.
SHOP_FILE = f"""
name = "Wheelhouse"
currency = "USD"
contact = "mailto:hello@shop.example"
cart_url_template = "/cart/add?sku={{sku}}"

[look]
logo = "https://shop.example/logo.png"
accent = "#ffd400"
greeting = "Tell me how you ride."
button = "{LAUNCHER}"

[[answers]]
questions = ["What is your returns policy?"]
text = "Within 30 days."
url = "/pages/returns"
"""
DENY_STORAGE_TO_FRAMES = """
if (parent !== window) for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("Denied", "SecurityError"); } });
"""


class Site(BaseHTTPRequestHandler):
    """A shop whose every page holds the server's `head`, under a theme that hides empty elements."""

    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(
            '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
            f"<title>Shop</title><style>body :empty:not(iframe) {{ display: none !important }}</style>"
            f"{self.server.head}<main><h1>Shop</h1></main>".encode()
        )

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        # To a browser, localhost is another site than the chat's 127.0.0.1.
        server.url = f"http://localhost:{server.server_port}"
        yield server
        server.shutdown()


def shop_server(site, home, *arguments):
    (shop_file := home / "wheelhouse.toml").write_text(SHOP_FILE)
    environment = {"AGENT_ALLOWED_ORIGINS": site.url, "AGENT_RATE_LIMIT_PER_MINUTE": "0"}
    return ServerProcess(["--shop", str(shop_file), *arguments], environment)


@pytest.fixture(scope="module")
def clerk(site, home):
    with shop_server(site, home, "--debug") as server:
        yield server


@pytest.fixture(scope="module")
def export(bench_data):
    return bench_data / "feeds" / "shopify_bicycles.csv"


@pytest.fixture(scope="module")
def real_clerk(site, home, export):
    with shop_server(site, home, "--catalog", str(export)) as server:
        yield server


@pytest.fixture
def shop_page(visit, site):
    def shop_page(server, attributes="defer", times=1, **options):
        site.head = f'<script src="{server.url}/static/embed.js" {attributes}></script>' * times
        return visit(site.url, **options)

    return shop_page


def chat_in(page):
    expect(page.locator("iframe")).to_be_visible()
    return page.locator("iframe").element_handle().content_frame()


def open_chat(page):
    button(page, LAUNCHER).click()
    return chat_in(page)


def without_cart_links(route):
    route.fulfill(body=re.sub(r'"/cart/add[^"]*"', "null", route.fetch().text()))


def sku_in_basket(page, site):
    expect(page).to_have_url(re.compile(f"^{site.url}/cart/add"))
    return parse_qs(urlsplit(page.url).query)["sku"][0]


@pytest.mark.parametrize(
    "device",
    [screen(375, 667, touch=True) | {"color_scheme": "dark"}, screen(1280, 800)],
    ids=["phone", "desktop"],
)
def test_a_shopper_finds_opens_and_buys_on_a_real_export(shop_page, real_clerk, site, export, device, stack):
    page = shop_page(real_clerk, **device)
    chat = open_chat(page)
    reply = say(chat, "a fixed gear bike under $500")
    place, bike = next((n, p) for n, p in enumerate(reply["products"]) if "Size" in p["options"])
    card = latest_cards(chat).nth(place)
    assert "bike" not in bike["title"].lower()
    expect(card.locator(".kind")).to_have_text(bike["product_kind"])
    assert serious_faults(chat) == []

    card.locator(".open").click()
    sheet = chat.get_by_role("dialog", name=bike["title"])
    expect(sheet.locator(".gallery img").first).to_have_attribute("src", bike["image"])
    expect(sheet.locator(".prose")).not_to_be_empty()
    button(sheet, "Choose size").click()
    expect(sheet.get_by_role("radio").first).to_be_focused()
    sheet.get_by_role("radio", name=(size := bike["options"]["Size"][-1])).check()
    expect(sheet.get_by_role("status")).to_have_text("In stock")
    assert serious_faults(chat) == []

    button(sheet, "Add to basket").click()
    with export.open(encoding="utf-8-sig", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["Handle"] == bike["id"]]
    assert [sku_in_basket(page, site)] == [row["Variant SKU"] for row in rows if size in row.values()]

    expect(open_chat(page).locator(".said")).to_contain_text("a fixed gear bike")
    store = SqlConversations(Settings())
    stack.callback(store.close)
    dialogue = store.load(reply["session_id"])
    assert (dialogue.opened, dialogue.chosen) == ((bike["id"],), (bike["id"],))


def test_a_card_shows_a_real_sale_price(shop_page, real_clerk):
    chat = open_chat(shop_page(real_clerk))
    product = say(chat, "what is on sale?")["products"][0]
    prices = f"${product['price']:,.2f}was ${product['regular_price']:,.2f}"
    expect(latest_cards(chat).first.locator(".prices")).to_have_text(prices)


def test_buying_in_words_and_the_shops_own_answer(shop_page, clerk, site):
    page = shop_page(clerk)
    chat = open_chat(page)
    say(chat, "What is your returns policy?")
    expect(chat.get_by_role("link", name="Read more")).to_have_attribute("href", f"{site.url}/pages/returns")
    with page.context.expect_page() as opened:
        chat.get_by_role("link", name="Trace of turn 1").click()
    expect(opened.value.locator("main")).to_contain_text("classify_intent")

    say(chat, "black boots")
    size = say(chat, "I'll take the first one")["question"]["options"][-1]
    reply = press(chat, re.compile(f"^{size}$"))
    assert reply["products"][0]["variant"]["options"]["Size"] == size
    button(chat, "Add to basket").click()
    assert sku_in_basket(page, site) == reply["purchase"]["sku"]


def test_the_shops_page_may_fill_its_own_basket(shop_page, clerk, site):
    page = shop_page(clerk, "defer data-own-basket")
    chat = open_chat(page)
    product = say(chat, "black boots in size 9")["products"][0]
    page.route("**/api/products/*", without_cart_links)
    latest_cards(chat).first.locator(".buy").click()
    (buy := chat.locator(".action button")).click()
    expect(buy).to_have_text("Could not be added")

    page.evaluate("addEventListener('shopclerk:buy', e => { e.preventDefault(); window.item = e.detail })")
    buy.click()
    expect(buy).to_have_text("Added to basket")
    assert page.evaluate("item") == {
        "product_id": product["id"],
        "variant_id": None,
        "sku": product["variant"]["sku"],
        "options": product["variant"]["options"],
        "cart_url": None,
    }


def test_without_a_basket_buying_leads_to_the_products_page(shop_page, clerk, site):
    page = shop_page(clerk)
    chat = open_chat(page)
    page.route("**/api/products/*", without_cart_links)
    alter_replies(page, lambda reply: {"products": [reply["products"][0] | {"url": f"{site.url}/boots"}]})
    # No size is chosen, so there is no item to offer the page.
    page.evaluate("addEventListener('shopclerk:buy', event => event.preventDefault())")
    say(chat, "boots")
    latest_cards(chat).locator(".buy").click()
    button(chat, "Buy in the shop").click()
    expect(page).to_have_url(f"{site.url}/boots")


def test_the_look_the_focus_and_escape_when_included_twice_in_the_head(shop_page, clerk):
    page = shop_page(clerk, attributes="", times=2)
    launcher = button(page, LAUNCHER)
    expect(launcher).to_have_css("background-color", "rgb(255, 212, 0)")
    expect(page.locator("#shopclerk")).to_have_count(1)
    chat = open_chat(page)
    expect(message_box(chat)).to_be_focused()
    expect(chat.locator(".logo")).to_have_attribute("src", "https://shop.example/logo.png")
    expect(chat.locator("#welcome p")).to_have_text("Tell me how you ride.")
    expect(button(chat, "Send")).to_have_css("background-color", "rgb(255, 212, 0)")
    assert serious_faults(page) + serious_faults(chat) == []

    page.keyboard.press("Escape")
    expect(launcher).to_be_focused()
    page.keyboard.press("Enter")
    expect(chat.locator(".field")).to_be_visible()
    chat.wait_for_function("() => document.hasFocus()")
    page.keyboard.type("hat")
    expect(message_box(chat)).to_have_value("hat")
    page.get_by_role("heading", name="Shop").click()
    page.keyboard.press("Escape")
    expect(page.locator("iframe")).to_be_hidden()


def test_the_chat_opens_once_the_server_is_back(shop_page, clerk):
    page = shop_page(clerk)
    page.route("**/?corner", lambda route: route.abort())
    button(page, LAUNCHER).click()
    expect(page.get_by_role("status")).to_contain_text("cannot be reached")
    page.unroute("**/?corner")
    assert say(chat_in(page), "boots")["products"]


def test_a_site_that_is_not_listed_is_told_what_to_set(visit, clerk, site):
    site.head = f'<script src="{clerk.url}/static/embed.js"></script><iframe src="{clerk.url}/"></iframe>'
    page = visit(unlisted := f"http://127.0.0.1:{site.server_port}")
    advice = f"add {unlisted} to AGENT_ALLOWED_ORIGINS"
    expect(page.frame_locator("iframe").locator("body")).to_contain_text(advice)
    button(page, LAUNCHER).click()
    expect(page.get_by_role("status")).to_contain_text(advice)


def test_a_plain_frame_leaves_the_focus_and_buys_in_the_page_around_it(visit, clerk, site):
    site.head = f'<iframe src="{clerk.url}/" width="900" height="600"></iframe>'
    page = visit(site.url)
    chat = chat_in(page)
    expect(chat.locator("#welcome")).to_be_visible()
    assert page.evaluate("document.activeElement.tagName") == "BODY"
    product = say(chat, "black boots in size 9")["products"][0]
    latest_cards(chat).first.locator(".buy").click()
    button(chat, "Add to basket").click()
    assert sku_in_basket(page, site) == product["variant"]["sku"]


def test_each_tab_keeps_its_conversation_where_frames_are_denied_storage(shop_page, clerk, site):
    page = shop_page(clerk, prepare=lambda context: context.add_init_script(DENY_STORAGE_TO_FRAMES))
    other = page.context.new_page()
    other.goto(site.url)
    tabs = [(page, open_chat(page), "boots"), (other, open_chat(other), "socks")]
    for _, chat, words in tabs:
        say(chat, words)
    for tab, _, words in tabs:
        tab.goto(f"{site.url}/another-page")
        expect(open_chat(tab).locator(".said .words")).to_have_text([words])


def test_a_phone_on_its_side_is_filled(shop_page, clerk):
    page = shop_page(clerk, **screen(844, 340, touch=True))
    chat = open_chat(page)
    assert page.locator("iframe").bounding_box() == {"x": 0, "y": 0, "width": 844, "height": 340}
    say(chat, "boots under $150")
    expect(latest_cards(chat).first.locator(".price")).to_be_in_viewport(ratio=1)
    button(chat, "Close the chat").tap()
    expect(button(page, LAUNCHER)).to_be_focused()


def test_nothing_runs_off_the_edge_of_the_corner(shop_page, clerk):
    chat = open_chat(shop_page(clerk))
    reply = say(chat, "black waterproof leather boots for women, no laces, under $200")
    assert len(reply["understood"]) > 4
    edges = "all => all.map(each => each.getBoundingClientRect().right)"
    assert (
        max(chat.locator(".chip, .option, .card").evaluate_all(edges)) <= chat.evaluate("innerWidth") == 430
    )
