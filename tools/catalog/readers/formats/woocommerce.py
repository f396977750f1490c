"""WooCommerce's product CSV. A variation is a row that names its parent, by SKU or as `id:123`."""

import re
from collections.abc import Iterator
from itertools import count, product, takewhile
from math import prod

from tools.catalog.product import Variant
from tools.catalog.readers.assembly import (
    category_path,
    distinct_variants,
    is_published,
    listing_of,
)
from tools.catalog.readers.markup import plain
from tools.catalog.readers.offers import Offers
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import Columns, Format, Listing, Record, Table
from tools.catalog.readers.values import BadRow, flag_of, shown, slug_of, text_of
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop

MAX_ANY_COMBINATIONS = 50
COLUMNS: Columns = {
    "id": ("ID",),
    "kind": ("Type",),
    "sku": ("SKU",),
    "barcode": ("GTIN, UPC, EAN, or ISBN", "GTIN", "EAN"),
    "group": ("Parent",),
    "members": ("Grouped products",),
    "title": ("Name",),
    "published": ("Published", "Visibility in catalog"),
    "description": ("Short description", "Description"),
    "brand": ("Brands", "Brand"),
    "category": ("Categories",),
    "price": ("Regular price",),
    "sale_price": ("Sale price",),
    "sale_start": ("Date sale price starts",),
    "sale_end": ("Date sale price ends",),
    "stock": ("In stock?", "Stock"),
    "image": ("Images",),
    "variant_image": ("Images",),
    "url": ("External URL",),
}
_HOUSEKEEPING = re.compile(
    r"attribute\d|download|allow|backorders|soldindiv|upsells|crosssells|button|swatch"
)


def recognises(table: Table) -> bool:
    own_headings = ("Visibility in catalog", "Is featured?", "Attribute 1 value(s)", "Tax status", "Parent")
    typed = table.has("Type") and table.has("Regular price") and table.has("Name")
    return typed and table.has(*own_headings)


def read(table: Table, shop: Shop, report: ImportReport) -> Iterator[Listing]:
    export = _Export(Sheet(table, COLUMNS, shop, report))
    return export.sheet.listings(export.families(), export.listing)


class _Export:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._offers = Offers(sheet)
        sheet.drop_details(_HOUSEKEEPING)
        self._by_reference: dict[str, list[Record]] = {}
        for row in sheet.rows:
            # The exporter writes a line break in a description as a backslash and an n.
            for key in sheet.roles["description"]:
                if key in row.fields:
                    row.fields[key] = text_of(row.fields[key]).replace("\\n", "\n")

    def families(self) -> list[list[Record]]:
        """Each product's row, followed by those of its variations."""
        sheet = self.sheet
        families = [[row] for row in sheet.rows if not self._is_variation(row)]
        for family in families:
            sku, number = sheet.code(family[0], "sku"), sheet.identifier(family[0], "id")
            for reference in filter(None, (sku, number and f"id:{number}")):
                self._by_reference.setdefault(reference, family)
        for row in filter(self._is_variation, sheet.rows):
            parent = sheet.code(row, "group")
            if parent in self._by_reference:
                self._by_reference[parent].append(row)
            else:
                sheet.report.skip(row.line, f"its parent {shown(parent)} is not in the file")
        return families

    def listing(self, rows: list[Record]) -> Listing:
        sheet, (parent, *variations) = self.sheet, rows
        choices = self._attributes(parent)
        variants = distinct_variants(sheet, self._variants(variations, choices))
        if variations and not variants:
            raise BadRow("none of its variations is published")
        varying = {name for variant in variants for name in variant.options}
        shared = {
            name: ", ".join(values)
            for name, values in self._attributes(parent, shown_only=True).items()
            if name not in varying
        }
        listing = listing_of(
            sheet,
            self._offers,
            rows,
            product_id=sheet.code(parent, "sku")
            or sheet.identifier(parent, "id")
            or slug_of(sheet.text(parent, "title")),
            variants=variants,
            paths=list(map(category_path, _split(sheet.code(parent, "category")))),
            details=sheet.details(parent) | shared,
        )
        if listing.product.price is None:
            listing.product.price = self._cheapest_member(parent)
        return listing

    def _is_variation(self, row: Record) -> bool:
        return "variation" in self.sheet.code(row, "kind").casefold()

    def _variants(
        self, rows: list[Record], choices: dict[str, list[str]]
    ) -> Iterator[tuple[Record, Variant]]:
        """A variation that leaves an attribute blank is sold in any of the parent's values."""
        for row in rows:
            if not is_published(self.sheet, row):
                self.sheet.report.skip(row.line, "not published")
                continue
            own = self._attributes(row)
            fixed = {name: [", ".join(values)] for name, values in own.items() if values}
            options = {
                name: fixed.get(name) or choices[name] for name in own if own[name] or choices.get(name)
            }
            if prod(map(len, options.values())) > MAX_ANY_COMBINATIONS:
                options = fixed
            for values in product(*options.values()):
                yield row, self._offers.variant(row, dict(zip(options, values, strict=True)))

    def _attributes(self, row: Record, shown_only: bool = False) -> dict[str, list[str]]:
        attributes = {}
        for number in takewhile(lambda number: f"attribute{number}name" in self.sheet.headings, count(1)):
            name, values, visible = (
                text_of(row.fields.get(f"attribute{number}{part}")) for part in ("name", "values", "visible")
            )
            if name and not (shown_only and (flag_of(visible) is False or not values)):
                attributes[plain(name)] = list(dict.fromkeys(_split(values)))
        return attributes

    def _cheapest_member(self, group: Record) -> float | None:
        references = _split(self.sheet.code(group, "members"))
        members = (self._by_reference[name][0] for name in references if name in self._by_reference)
        return min(filter(None, (self._offers.variant(row, {}).price for row in members)), default=None)


def _split(text: str) -> list[str]:
    """At commas, but not at those that a backslash guards: `Pots\\, Pans` is one value."""
    parts = (plain(part.replace("\\,", ",").strip()) for part in re.split(r"(?<!\\),", text))
    return [part for part in parts if part]


FORMAT = Format("WooCommerce", COLUMNS, recognises, read)
