"""Writing the file of attributes that goes with an index."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path

from tools.attributes.attribute_file import ATTRIBUTES_VERSION, NO, YES, packed
from tools.attributes.column_types import ColumnSurvey, parts_of
from tools.attributes.offer_attributes import write_offer_attributes
from tools.attributes.quantities import quantities_of
from tools.attributes.roles import roles_of
from tools.attributes.shop_schema import IN_STOCK, ON_SALE, PRICE, RATING, Attribute, Schema
from tools.attributes.standard import STANDARD, ListingTexts, Values, slot_of
from tools.catalog.columns import key
from tools.catalog.naming import name_of
from tools.catalog.product import Product
from tools.catalog.shop import Shop
from tools.language.lexicon import FILLER
from tools.language.words import phrase, words

_VALUES_LISTED = 8
_SALE_COLUMNS = ("sale", ON_SALE)
_TABLES = f"""
PRAGMA journal_mode = OFF;
PRAGMA user_version = {ATTRIBUTES_VERSION};
CREATE TABLE schema(content TEXT, originals BLOB);
CREATE TABLE choices(slot TEXT, value TEXT, offers BLOB, PRIMARY KEY (slot, value));
CREATE TABLE texts(
    product INTEGER PRIMARY KEY, fingerprint INTEGER, is_marked_down INTEGER, name_length INTEGER
);
CREATE TABLE labels(word TEXT PRIMARY KEY);
CREATE TABLE roles(word TEXT, role INTEGER, products BLOB, PRIMARY KEY (word, role));
CREATE TABLE quantities(
    product INTEGER, variant INTEGER, source INTEGER, dimension TEXT, unit_size REAL, low REAL, high REAL,
    labels TEXT, written TEXT
);
"""
_INDEXES = """
CREATE INDEX quantities_by_dimension ON quantities(dimension);
CREATE INDEX quantities_by_product ON quantities(product);
"""


def build_attributes(products: Callable[[], Iterable[Product]], shop: Shop, target: Path) -> None:
    """The products are gone through three times: for the columns' types, the texts and the offers."""
    survey = ColumnSurvey(shop)
    for product in products():
        survey.add(product)
    columns = {attribute.name: attribute for attribute in survey.attributes()}
    choices: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    roles: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
    stating: Counter[str] = Counter()
    offer = 0
    with closing(sqlite3.connect(target)) as database:
        database.executescript(_TABLES)
        for number, product in enumerate(products()):
            listing, stated = ListingTexts(product), set()
            shared = _shared_choices(listing, columns)
            is_marked_down = any(YES in shared.get(name, ()) for name in _SALE_COLUMNS)
            name_length = sum(word not in FILLER for word in words(name_of(product)))
            database.execute(
                "INSERT INTO texts VALUES (?, ?, ?, ?)",
                (number, _fingerprint(listing), is_marked_down, name_length),
            )
            for role in roles_of(listing):
                roles[role].append(number)
            for variant in product.offers():
                for slot, values in (shared | _own_choices(variant.options, columns)).items():
                    for value in values:
                        choices[slot, value].append(offer)
                        stated.add(slot)
                offer += 1
            stating.update(stated)
            rows = [(number, *quantity) for quantity in quantities_of(product, columns)]
            database.executemany("INSERT INTO quantities VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        database.executemany(
            "INSERT INTO choices VALUES (?, ?, ?)", ((*key, packed(held)) for key, held in choices.items())
        )
        database.executemany(
            "INSERT INTO roles VALUES (?, ?, ?)",
            ((word, role, packed(held)) for (role, word), held in roles.items()),
        )
        labels = {
            word for (text,) in database.execute("SELECT labels FROM quantities") for word in text.split()
        }
        database.executemany("INSERT INTO labels VALUES (?)", zip(sorted(labels)))
        attributes = {attribute.name: attribute for attribute in _standard(stating)}
        for attribute in (*columns.values(), *_in_text(database)):
            attributes.setdefault(attribute.name, attribute)
        for slot, value in sorted(choices, key=lambda key: -len(choices[key])):
            attributes[slot].distinct += 1
            if attributes[slot].type == "choice" and len(attributes[slot].values) < _VALUES_LISTED:
                attributes[slot].values.append(value)
        schema = Schema(attributes=attributes, warnings=survey.warnings())
        database.execute("INSERT INTO schema VALUES (?, NULL)", [schema.model_dump_json()])
        database.executescript(_INDEXES)
    write_offer_attributes(products(), target)


def _fingerprint(listing: ListingTexts) -> int:
    """The same for listings that a shopper could not tell apart, but for their prices, stock and ratings."""
    product = listing.product
    options = [offer.options for offer in product.offers()]
    texts = (
        product.title,
        product.brand,
        product.bullets,
        product.description,
        product.image,
        listing.link_words,
    )
    return key(
        repr((texts, options, [value for name, value in product.details.items() if name != "Also in"]))
    )


def _shared_choices(listing: ListingTexts, columns: Mapping[str, Attribute]) -> dict[str, Values]:
    product = listing.product
    flags = {label: YES if flag else NO for label, flag in product.flags.items()}
    standard = {slot: each.of_listing(listing) for slot, each in STANDARD.items()}
    return _fields(product.details | flags, columns) | standard


def _own_choices(options: Mapping[str, str], columns: Mapping[str, Attribute]) -> dict[str, Values]:
    own = _fields(options, columns)
    for name, value in options.items():
        # "Rude Bwoy" is a colour of its own, and the title's is no stand-in for it.
        if (slot := slot_of(name)) and ((values := STANDARD[slot].of_option(value)) or slot == "size"):
            own[slot] = values
    return own


def _fields(fields: Mapping[str, str], columns: Mapping[str, Attribute]) -> dict[str, Values]:
    found = {}
    for label, value in fields.items():
        column = columns.get(phrase(label))
        if column and column.type == "choice":
            found[column.name] = frozenset(map(phrase, parts_of(value))) - {""}
        elif column and column.type == "yes/no":
            found[column.name] = frozenset({value.lower()}) & {YES, NO}
    return found


def _standard(stating: Counter[str]) -> Iterator[Attribute]:
    for name, label in ((PRICE, "Price"), (RATING, "Rating")):
        yield Attribute(name=name, label=label, type="quantity", products=stating[name], source="standard")
    for name in (ON_SALE, IN_STOCK):
        yield Attribute(
            name=name, label=name.capitalize(), type="yes/no", products=stating[name], source="standard"
        )
    for name, standard in STANDARD.items():
        yield Attribute(
            name=name, label=standard.label, type="choice", products=stating[name], source="standard"
        )


def _in_text(database: sqlite3.Connection) -> Iterator[Attribute]:
    query = """
        SELECT dimension, count(DISTINCT product) FROM quantities
        WHERE dimension != '' GROUP BY 1 ORDER BY 2 DESC
    """
    for name, count in database.execute(query).fetchall():
        yield Attribute(name=name, label=name.capitalize(), type="quantity", products=count, source="text")
