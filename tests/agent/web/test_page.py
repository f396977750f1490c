"""The chat in a tab of its own."""

import json
import re

import pytest
from playwright.sync_api import expect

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
    take_turn,
)
from tests.agent.web.browsing import visit as visit
from tests.shops import shown

pytestmark = pytest.mark.slow

MARKUP = '<img src=x onerror="window.ran=1"><script>window.ran=1</script>'
BAD_LINKS = ("javascript:window.ran=1", " JaVa\tScript:window.ran=1", "data:text/html,<script>1</script>")


def said(page):
    return page.locator("#turns .said .words")


def stored(page, server, reply):
    return page.request.get(f"{server.url}/api/conversations/{reply['session_id']}")


def test_a_whole_conversation(visit, demo_server):
    page = visit(demo_server.url)
    reply = say(page, "boots under $150")
    cards = latest_cards(page)
    expect(cards).to_have_count(len(reply["products"]))
    first = reply["products"][0]
    for fact in (first["title"], first["brand"], f"${first['price']:.2f}", *first["why"]):
        expect(cards.first).to_contain_text(fact)
    expect(page.get_by_role("status")).to_contain_text(reply["question"]["text"])

    comparison = say(page, "compare 1 and 2")["comparison"]
    expect(page.get_by_role("rowheader")).to_have_text([row["attribute"] for row in comparison["rows"]])
    expect(page.get_by_role("columnheader").nth(1)).to_have_text(f"#1 {first['title']}")

    reply = press(page, re.compile(r"Remove .*150"))
    assert "budget" not in [wish["slot"] for wish in reply["understood"]]
    expect(page.locator(".chip")).to_have_count(len(reply["understood"]))
    chosen = take_turn(page, page.locator(".option:visible").first.click)
    assert len(chosen["understood"]) == len(reply["understood"]) + 1
    assert press(page, "More like this")["products"]
    assert say(page, "under $2")["kind"] == "no_match"
    expect(page.locator(".turn").last.locator(".alternatives .card")).to_have_count(cards.count())
    expect(cards.first).to_contain_text("Does not meet “under $2”")
    expect(page.get_by_role("link", name="Trace")).to_have_count(0)

    drawn = page.locator(".reply, .chip, .option")
    before = drawn.all_text_contents()
    page.reload()
    expect(drawn).to_have_text(before)
    expect(message_box(page)).to_be_focused()


def test_groups_alternatives_and_back(visit, demo_server):
    page = visit(demo_server.url)
    boots = say(page, "boots")
    expect(button(page, "Back")).to_be_hidden()
    narrow = say(page, "waterproof and red")
    for section, fits in ((".matches", True), (".alternatives", False)):
        titles = [product["title"] for product in narrow["products"] if product["meets_all"] == fits]
        assert titles
        expect(page.locator(".turn").last.locator(f"{section} .open")).to_contain_text(titles)
    assert serious_faults(page) == []
    assert shown(press(page, "Back")) == shown(boots)
    expect(button(page, "Back")).to_be_hidden()

    groups = say(page, "I need a scarf and gloves")["groups"]
    assert len(groups) == 2
    for group in groups:
        cards = page.get_by_role("group", name=group["name"]).locator(".card")
        expect(cards).to_have_count(len(group["product_ids"]))
    assert [wish["value"] for wish in press(page, "See more: gloves")["understood"]] == ["gloves"]


def test_a_guess_is_shown_as_one_and_lines_keep_their_direction(visit, demo_server):
    def guessed(reply):
        wishes = [wish | {"inferred": wish["slot"] == "material"} for wish in reply["understood"]]
        return {"understood": wishes, "message": "Two lines:\nهذه جوارب من الصوف"}

    page = visit(demo_server.url)
    alter_replies(page, guessed)
    message_box(page).fill("wool socks")
    message_box(page).press("Shift+Enter")
    page.keyboard.type("please")
    take_turn(page, lambda: page.keyboard.press("Enter"))
    assert said(page).inner_text() == "wool socks\nplease"
    lines = """words => {
      const range = new Range();
      range.selectNodeContents(words);
      const rects = [...range.getClientRects()], box = words.getBoundingClientRect();
      return [rects[0].left - box.left, box.right - rects.at(-1).right].map(Math.round);
    }"""
    assert page.locator(".reply .words").evaluate(lines) == [0, 0]
    expect(page.locator(".chip.soft")).to_have_text("my guess wool")
    assert [wish["value"] for wish in press(page, "Remove my guess wool")["understood"]] == ["socks"]


def test_by_keyboard_alone(visit, demo_server):
    page = visit(demo_server.url)
    expect(page.locator(".opener").first).to_be_visible()
    expect(message_box(page)).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(page.locator(".opener").last).to_be_focused()
    reply = take_turn(page, lambda: page.keyboard.press("Enter"))
    expect(page.get_by_label("Your message")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(page.locator(":focus")).to_have_text(reply["question"]["options"][-1])
    assert take_turn(page, lambda: page.keyboard.press("Space"))["turn"] == 2
    expect(message_box(page)).to_be_focused()

    (product := latest_cards(page).first.locator(".open")).press("Enter")
    expect(page.get_by_role("dialog").get_by_role("button", name="Back")).to_be_focused()
    page.keyboard.press("Escape")
    expect(product).to_be_focused()


@pytest.mark.parametrize(("theme", "is_bright"), [("light", True), ("dark", False)])
def test_on_a_small_phone_in_both_themes(visit, demo_server, theme, is_bright):
    page = visit(demo_server.url, color_scheme=theme, **screen(320, 640, touch=True))
    say(page, f"black leather boots for women under $200 {'x' * 200}")
    say(page, "compare 1, 2 and 3")
    assert page.evaluate("Math.max(document.documentElement.scrollWidth, scroller.scrollWidth)") == 320
    expect(button(page, "Send")).to_be_in_viewport(ratio=1)
    red = re.search(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0]
    assert (int(red) > 128) == is_bright


def test_a_low_window_is_mostly_results(visit, demo_server):
    page = visit(demo_server.url, **screen(740, 340))
    assert say(page, "boots under $150")["question"]["options"]
    assert page.locator("main").bounding_box()["height"] > 220
    expect(latest_cards(page).first.locator(".price")).to_be_in_viewport(ratio=1)


def test_a_lost_reply_is_not_applied_twice(visit, demo_server):
    def lose_the_reply(route):
        lost.append(route.fetch().json())
        route.abort()

    page, lost = visit(demo_server.url), []
    say(page, "boots")
    page.route("**/api/chat", lose_the_reply, times=1)
    message_box(page).fill("something cheaper")
    page.keyboard.press("Enter")
    assert [press(page, "Try again")] == lost
    expect(page.locator(".said .words")).to_have_text(["boots", "something cheaper"])


def test_a_message_that_fails_while_the_shopper_types_on_is_kept(visit, demo_server):
    page, held = visit(demo_server.url), []
    page.route("**/api/chat", lambda route: held.append(route), times=1)
    message_box(page).fill("wool socks")
    page.keyboard.press("Enter")
    page.keyboard.type("a hat")
    expect(message_box(page)).to_have_value("a hat")
    held[0].abort()
    expect(page.locator("#unsent")).to_contain_text(re.compile("wool socks.*cannot be reached"))
    reply = take_turn(page, lambda: message_box(page).press("Enter"))
    button(page, "Edit").click()
    expect(message_box(page)).to_have_value("wool socks")
    expect(page.locator("#unsent")).to_be_empty()

    page.request.delete(f"{demo_server.url}/api/conversations/{reply['session_id']}")
    press(page, "Send")
    expect(page.locator("#unsent")).to_contain_text("has ended")
    assert press(page, "Try again")["turn"] == 1
    expect(page.locator(".said .words")).to_have_text(["wool socks"])


def test_a_double_click_removes_one_wish(visit, demo_server):
    page = visit(demo_server.url)
    reply = say(page, "black leather boots under $200")
    chip = page.locator(".chip").first.bounding_box()
    page.mouse.move(chip["x"] + 20, chip["y"] + 10)

    def click(count):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)

    # The reply is drawn between the two clicks, so the second falls on the next chip.
    take_turn(page, lambda: click(1))
    click(2)
    expect(page.locator("body.busy")).to_have_count(0)
    expect(page.locator(".chip")).to_have_count(len(reply["understood"]) - 1)


def test_two_tabs_on_one_conversation_catch_up(visit, demo_server):
    page = visit(demo_server.url)
    say(page, "black boots")
    other = page.context.new_page()
    other.goto(demo_server.url)
    press(other, "Remove black")

    press(page, "Remove black")
    expect(page.locator("#notice")).to_have_text(re.compile("^That button was out of date"))
    expect(page.locator(".chip")).to_have_text(["boots"])
    say(page, "in brown")
    say(other, "under $200")
    expect(said(other)).to_have_text(["black boots", "Drop “black”", "in brown", "under $200"])


def test_two_tabs_keep_a_conversation_each(visit, demo_server):
    page = visit(demo_server.url)
    other = page.context.new_page()
    other.goto(demo_server.url)
    say(page, "boots")
    say(other, "socks")
    for tab, words in ((page, "boots"), (other, "socks")):
        tab.reload()
        expect(said(tab)).to_have_text([words])


def test_new_chat_asks_first_and_deletes_only_when_told_to(visit, demo_server):
    page = visit(demo_server.url)
    kept = say(page, "boots")
    button(page, "New chat").click()
    expect(button(page, "Cancel")).to_be_focused()
    page.keyboard.press("Enter")
    assert say(page, "in black")["turn"] == 2

    for answer, status in (("Start a new chat", 200), ("Delete it", 404)):
        button(page, "New chat", exact=True).click()
        button(page, answer).click()
        expect(said(page)).to_have_count(0)
        assert stored(page, demo_server, kept).status == status
        kept = take_turn(page, page.locator(".opener").first.click)
        assert kept["turn"] == 1


def test_the_picker_follows_stock_prices_and_odd_variants(visit, demo_server):
    def variant(price, available=True, **options):
        return {"options": options, "price": price, "available": available, "sku": None}

    def open_with(*variants):
        def listed(route):
            route.fulfill(json=route.fetch().json() | {"variants": variants})

        page.route("**/api/products/*", listed, times=1)
        page.keyboard.press("Escape")
        latest_cards(page).first.locator(".open").click()

    page = visit(demo_server.url)
    say(page, "boots")
    sheet = page.get_by_role("dialog")
    open_with(
        variant(10, Fit="Slim", Leg="Short") | {"regular_price": 15},
        variant(20, False, Fit="Slim", Leg="Long"),
        variant(30, Fit="Wide", Leg="Long"),
    )
    expect(sheet.locator(".prices")).to_contain_text("from$10.00")
    for choice, price, stock in (
        ("Slim", "$10.00was $15.00", "In stock"),
        ("Long (sold out)", "$20.00", "Sold out"),
        ("Wide", "$30.00", "In stock"),
        ("Short (not available)", "$30.00", "Not available in this combination"),
    ):
        sheet.get_by_role("radio", name=choice).check()
        expect(sheet.locator(".prices")).to_have_text(price)
        expect(sheet.get_by_role("status")).to_have_text(stock)
    # The demo shop has neither a basket nor pages to lead to.
    expect(page.locator(".buy, .action button")).to_have_count(0)

    open_with(variant(1, Fit="Slim"), variant(2, Fit="Slim"), variant(3, Leg="Long"), variant(4))
    expect(sheet.locator(".value")).to_have_text(["Slim (1)", "Slim (2)", "Long", "Standard"])

    page.keyboard.press("Escape")
    page.route("**/api/products/*", lambda route: route.abort(), times=1)
    latest_cards(page).first.locator(".open").click()
    button(sheet, "Try again").click()
    expect(sheet.get_by_role("status")).to_have_text("In stock")


def test_a_hostile_catalog_stays_text(visit, serve, tmp_path):
    links = [*BAD_LINKS, "https://shop.example/missing.png"]
    as_text = MARKUP.replace("<", "&lt;")
    row = {
        "description": [as_text],
        "features": [as_text],
        "details": {MARKUP: as_text},
        "variants": [{"options": {MARKUP: f"{as_text} {n}"}} for n in (1, 2)],
        "title": f"Mug {as_text} {MARKUP}",
        "store": MARKUP,
        "categories": [MARKUP, "Mugs"],
    }
    rows = [
        {**row, "parent_asin": f'">{n}', "title": f"{row['title']} {n}", "url": link, "image": link}
        for n, link in enumerate(links)
    ]
    (catalog := tmp_path / "hostile.jsonl").write_text("\n".join(map(json.dumps, rows)))
    look = f"[look]\ngreeting = '$name {MARKUP}'\nlogo = '{links[-1]}'"
    (tmp_path / "shop.toml").write_text(f"name = '</title>$config {MARKUP}'\n{look}")

    # The policy is a second defence, and would hide a fault in the first.
    page = visit(serve("--catalog", str(catalog)).url, bypass_csp=True)
    expect(page.locator("#welcome p")).to_have_text(f"$name {MARKUP}")
    say(page, "mug")
    expect(page.locator(".card")).to_have_count(len(links))
    expect(page.locator(".placeholder")).to_have_count(len(links))
    expect(page.locator(".card h3").first).to_contain_text("<img src=x")
    page.locator(".card:has(.buy) .open").click()
    expect(page.locator("#sheet a")).to_have_attribute("href", links[-1])
    for part in (".prose", ".bullets", "dd", ".value"):
        expect(page.locator(f"#sheet {part}").first).to_contain_text("<img src=x")
    page.keyboard.press("Escape")
    assert press(page, "More like this")["turn"] == 2
    say(page, MARKUP)
    expect(page.locator(".said").last).to_contain_text(MARKUP)
    expect(page.locator(".name")).to_contain_text(MARKUP)
    expect(page.locator("#mark")).to_be_visible()
    assert page.evaluate("[window.ran, document.body.querySelectorAll('script, [onerror]').length]") == [
        None,
        0,
    ]


def test_the_page_checks_links_by_itself(visit, demo_server):
    good = f"{demo_server.url}/static/icon.svg"

    def tampered(reply):
        listed = reply["products"][0] | {
            "title": MARKUP,
            "brand": MARKUP,
            "why": [MARKUP],
            "currency": MARKUP,
            "variant": None,
        }
        cards = [listed | {"url": link, "image": link, "cart_url": link} for link in (*BAD_LINKS, good)]
        return {"products": cards, "link": BAD_LINKS[0]}

    page = visit(demo_server.url, bypass_csp=True)
    alter_replies(page, tampered)
    say(page, "boots")
    expect(page.locator(".card .open")).to_contain_text([MARKUP] * 4)
    expect(page.locator(".reply a")).to_have_count(0)
    expect(page.locator(".card img")).to_have_attribute("src", good)
    with page.context.expect_page() as opened:
        page.locator(".buy").last.click()
    expect(opened.value).to_have_url(good)
