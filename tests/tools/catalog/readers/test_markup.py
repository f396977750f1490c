import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.catalog.readers.markup import plain, prose_of


@pytest.mark.parametrize(
    ("markup", "text", "bullets"),
    [
        ("<p>One\n<b>word</b>y</p><p>Two</p>", "One wordy\nTwo", []),
        ("<ul><li>A<ul><li>B</li></ul></li><li></li></ul>End", "End", ["A", "B"]),
        ("<p>Seen</p><script>hidden()</script><style>p {}</style><!-- note -->", "Seen", []),
        ("<table><tr><td>Width</td><td>4 cm</td></tr></table>", "Width 4 cm", []),
        ("<strong>Warm</strong>\n- wool\n-5 degrees", "Warm\n-5 degrees", ["wool"]),
        ("Padded backZip closure", "Padded back\nZip closure", []),
    ],
)
def test_descriptions(markup, text, bullets):
    assert prose_of(markup) == (text, bullets)


@pytest.mark.parametrize("text", ["fits <M> and up", "a < b > c", "cut&copy", "R&D"])
def test_text_that_only_looks_like_html_is_kept(text):
    assert plain(text) == text


@given(st.lists(st.text("ab<>&é\"'", min_size=1), max_size=5))
def test_escaped_list_items_come_back(items):
    markup = "<ul>" + "".join(f"<li>{html.escape(item)}</li>" for item in items) + "</ul>"
    assert prose_of(markup).bullets == items
