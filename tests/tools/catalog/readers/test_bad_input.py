import gzip
import io
import json
import tomllib
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tools.catalog.readers.reading import FIXTURES, refusal, skipped
from tools.catalog.readers.file_limits import MAX_ROW, MB
from tools.errors import CatalogError

pytestmark = pytest.mark.slow

ROW = b'{"parent_asin": "A", "title": "Kite"}\n'


def zipped(name, content):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return stream.getvalue()


BAD_FILES = {
    "empty": (lambda: b"", "is empty"),
    "blank": (lambda: b" \r\n\n", "is empty"),
    "header only": (lambda: "title,price\n", "no products"),
    "empty array": (lambda: '{"products": []}', "no products"),
    "all skipped": (lambda: "title,price\n,5\n", "line 2: no title"),
    "customers": (lambda: "id,name,email\n1,Ann,a@example.com\n", '"id", "name", "email"'),
    "reviews": (lambda: '{"parent_asin": "A", "title": "Great", "user_id": "U"}', "holds reviews"),
    "blog": (lambda: "<rss><item><title>News</title></item></rss>", "no product feed"),
    "cut gzip": (lambda: gzip.compress(ROW * 50)[:-12], "cut short"),
    "cut json": (lambda: '[{"title": "Kite"}, {"ti', "not valid JSON"),
    "fenced json": (lambda: '```json\n[\n{"title": "Kite",\n"price": 5}]\n```\n', "a code fence"),
    "commented json": (lambda: '// May\r\n{\r\n"products": []}', "a comment"),
    "cut xml": (lambda: "<rss>\n<item><title>Kite", "not valid XML"),
    "cut parquet": (lambda: b"PAR1 and no more", "damaged"),
    "cut workbook": (lambda: zipped("xl/workbook.xml", "<a/>")[:40], "damaged"),
    "other zip": (lambda: zipped("products.csv", "title\nKite"), "Unpack it"),
    "old excel": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", "Save it as .xlsx"),
    "open quote": (lambda: 'title,price\n"Kite,5\n', "line 2: a quote is not closed"),
    "long csv row": (lambda: "title\nKite\n" + "a" * (MAX_ROW + 1), "line 3 is larger than the limit"),
    "long csv cell": (lambda: 'title\n"' + ("a" * 999 + "\n") * 9000, "line 2 is larger than the limit"),
    "long json line": (lambda: ROW + b"a" * (MAX_ROW + 1), "line 2 is larger than the limit"),
    "long xml item": (lambda: "<rss><item><title>" + "a" * (MAX_ROW + MB), "larger than the limit"),
    "wide": (
        lambda: "title," + ",".join(f"c{number}" for number in range(3000)),
        "more columns than the limit",
    ),
    "deep json": (lambda: "[" * 100_000, "nested deeper"),
    "deep xml": (lambda: "<a>" * 100_000, "nested deeper"),
    "xml entities": (lambda: '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
    "gzip bomb": (lambda: gzip.compress(ROW + (b" " * MB + b"\n") * 40), "unpacks to more than"),
    "xlsx bomb": (lambda: zipped("xl/sharedStrings.xml", b" " * 40 * MB), "unpacks to more than"),
}


@pytest.mark.parametrize("kind", BAD_FILES)
def test_the_message_names_the_cause(refuse, kind):
    content, cause = BAD_FILES[kind]
    assert cause in refuse(content())


def test_a_missing_file_and_a_folder(tmp_path):
    assert refusal(tmp_path / "gone.csv") == f"{tmp_path / 'gone.csv'}: no such file."
    assert "this is a folder" in refusal(tmp_path)


def test_the_lines_that_the_message_shows_make_the_file_readable(refuse, read_text):
    content = "Report\n\nWare;Menge\nKite;3\n"
    message, _, lines = refuse(content).partition("\n")
    assert '"Ware", "Menge"' in message
    shop = tomllib.loads(lines.replace("THAT COLUMN", "Ware"))
    assert list(read_text(content, columns=shop["columns"])[0]) == ["kite"]


def test_a_column_that_the_shop_file_names_must_exist(refuse):
    assert '"VK" as the price column' in refuse("title,price\nKite,5\n", columns={"price": "VK"})


def test_a_message_holds_no_escape_codes(refuse):
    assert "\x1b" not in refuse(json.dumps([{"\x1b[2Jwipe": 1}]))


def test_a_cell_far_over_128_kb_is_read_whole(read_text):
    products, _ = read_text(f'title,description\nKite,"<p>{"word " * 100_000}tail</p>"\n')
    assert len(products["kite"].description) == 500_004


def test_html_nested_too_deep_costs_only_its_row(read_text):
    products, report = read_text(f"title,description\nKite,{'<div>' * 50_000}\nDrum,Loud\n")
    assert list(products) == ["drum"]
    assert skipped(report) == [(2, "its HTML is nested deeper than the limit of 1,000 tags")]


@settings(max_examples=300)
@given(st.sampled_from(sorted(FIXTURES.glob("*.*"))), st.data())
def test_a_damaged_file_is_read_or_refused_and_never_crashes(read_text, path, data):
    content = path.read_bytes()
    start = data.draw(st.integers(0, len(content)))
    damage = data.draw(st.binary(max_size=3) | st.text('",;\n<>{}[]', max_size=3).map(str.encode))
    try:
        products, _ = read_text(content[:start] + damage + content[start + data.draw(st.integers(0, 40)) :])
    except CatalogError as error:
        assert "export: " in str(error)
    else:
        assert all(product.id and product.title for product in products.values())


def with_noise(value, noise):
    """The noise stands inside each text, and inside the names of details and options."""
    if isinstance(value, dict):
        return {name.replace("~", noise): with_noise(item, noise) for name, item in value.items()}
    if isinstance(value, list):
        return [with_noise(item, noise) for item in value]
    return value.replace("~", noise)


NOISY_FIELDS = {
    "title": "~ Ki~te",
    "categories": ["To~ys"],
    "features": ["Li~ght", "~"],
    "description": "It fl~ies.",
    "details": {"Sp~an": "2~ m"},
    "variants": [{"sku": "K~1", "options": {"Co~lor": "Re~d"}}, {"sku": "K2", "options": {"Color": "Blue"}}],
}


@pytest.mark.parametrize("noise", ["\x00", "\x07\x7f", "\x1b[31m"])
@pytest.mark.parametrize(
    "own_fields",
    [{"parent_asin": "A", "store": "Ac~me"}, {"id": "A", "brand": {"name": "Ac~me"}}],
    ids=["Amazon", "any JSON"],
)
def test_control_characters_are_dropped_from_a_products_text(read_text, own_fields, noise):
    noisy, clean = (
        read_text(json.dumps([with_noise(own_fields | NOISY_FIELDS, each)]))[0]["A"] for each in (noise, "")
    )
    assert (clean.title, clean.brand, len(clean.variants)) == ("Kite", "Acme", 2)
    assert noisy.model_dump() == clean.model_dump()


def test_an_amazon_row_keeps_its_id_its_card_and_the_zero_width_space_between_its_words(read_text):
    row = {"parent_asin": "A\x07", "title": "\x07", "features": ["So\x07ft", "pocket\u200bOccasion"]}
    product = read_text(json.dumps(row))[0]["A\x07"]
    assert (product.title, product.bullets) == ("Product A", ["Soft", "pocket\u200bOccasion"])
    assert product.card().values[0] == "So\x07ft"
