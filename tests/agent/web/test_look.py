"""What the server tells the page and the corner button about the shop."""

import mimetypes
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from agent.web.accent import DARK, LIGHT, contrast, shades_of
from agent.web.page import STATIC_FOLDER


def backgrounds(name):
    """The light theme's and the dark one's."""
    return re.findall(rf"--{name}: (#\w+);", (STATIC_FOLDER / "base.css").read_text())


def test_contrast_is_wcags():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#ffffff", "#767676") == pytest.approx(4.54, abs=0.01)


@given(st.binary(min_size=3, max_size=3))
@example(b"\xff\xff\xff")
@example(b"\x77\x77\x77")
@example(b"\x00\x00\xff")
def test_text_is_readable_with_any_accent(channels):
    accent = f"#{channels.hex()}"
    assert shades_of(accent, LIGHT).fill == accent
    for theme, *behind in zip((LIGHT, DARK), *map(backgrounds, ("page", "surface", "sunken")), strict=True):
        shades = shades_of(accent, theme)
        assert contrast(shades.on_fill, shades.fill) >= 4.5
        assert min(contrast(shades.text, colour) for colour in (*behind, shades.soft)) >= 4.5


def test_an_accent_that_is_readable_is_left_alone():
    assert shades_of("#003a70", LIGHT).text == "#003a70"


@pytest.mark.parametrize(
    ("listed", "sites", "named"),
    [
        ("https://shop.example", ["https://shop.example"], None),
        ("https://shop.example:443", ["https://shop.example"], None),
        ("http://shop.example", ["https://shop.example"], None),
        ("*", ["https://shop.example"], None),
        ("", ["https://shop.example"], "add https://shop.example to AGENT_ALLOWED_ORIGINS"),
        ("https://shop.example", ["https://www.shop.example"], "add https://www.shop.example to"),
        (
            "https://shop.example",
            ["https://shop.example", "https://editor.example"],
            "https://editor.example",
        ),
        ("https://shop.example", ["null"], "whose origin is in AGENT_ALLOWED_ORIGINS"),
    ],
)
def test_a_site_is_told_if_it_may_not_frame_the_chat(open_app, listed, sites, named):
    refusal = open_app(allowed_origins=listed).get("/embed.json", params={"site": sites}).json()["refusal"]
    assert named in refusal if named else refusal is None


def test_a_link_from_any_site_still_opens_the_chat(api):
    linked = {"Referer": "https://blog.example/post", "Sec-Fetch-Dest": "document"}
    assert api.get("/", headers=linked).status_code == 200
    framed = api.get("/", headers=linked | {"Sec-Fetch-Dest": "iframe"})
    assert (framed.status_code, "<script" in framed.text) == (403, False)


def test_scripts_have_their_type_whatever_the_system_says(open_app):
    mimetypes.add_type("text/plain", ".js")
    assert open_app().get("/static/chat.js").headers["Content-Type"].startswith("text/javascript")
