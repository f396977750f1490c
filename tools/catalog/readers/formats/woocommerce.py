"""WooCommerce's product CSV. A variation is a row that names its parent, by SKU or as `id:123`."""

import re
from collections.abc import Iterator

from tools.catalog.product import Variant
from tools.catalog.readers.assembly import combinations, distinct_variants, is_published, listing_of
from tools.catalog.readers.categories import category_path
from tools.catalog.readers.column_roles import listed
from tools.catalog.readers.flags import strict_flag_of
from tools.catalog.readers.formats import unread_columns
from tools.catalog.readers.formats.woocommerce_columns import (
    COLUMNS,
    OWN_HEADINGS,
    TRANSLATED_DETAILS,
    attribute_part,
)
from tools.catalog.readers.markup import plain
from tools.catalog.readers.offers import Offers
from tools.catalog.readers.sheet import NOT_PUBLISHED, Sheet
from tools.catalog.readers.table import Format, Listing, Record, Table
from tools.catalog.readers.values import BadRow, days_of, flag_of, in_quotes, slug_of, text_of
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop

MAX_ANY_COMBINATIONS = 50
_HOUSEKEEPING = re.compile(
    r"attribute\d|download|allow|backorders|soldindiv|upsells|crosssells|button|swatch"
)
_TYPE = re.compile(
    r"(?:simple|variable|variation|grouped|external|subscription|bundle)(?![a-z])", re.IGNORECASE
)


def recognises(table: Table) -> bool:
    if not table.has(*COLUMNS["title"]):
        return False
    if _is_full_english_export(table):
        return True
    types = table.first_values(*COLUMNS["row_type"])
    typed = bool(types) and all(_TYPE.match(text_of(kind)) for kind in types)
    return typed + table.has(*COLUMNS["price"]) + table.has(*OWN_HEADINGS) >= 2


def _is_full_english_export(table: Table) -> bool:
    own_headings = ("Visibility in catalog", "Is featured?", "Attribute 1 value(s)", "Tax status", "Parent")
    return all(map(table.has, ("Type", "Regular price", "Name"))) and table.has(*own_headings)


def read(table: Table, shop: Shop, report: ImportReport) -> Iterator[Listing]:
    sheet = Sheet(table, COLUMNS, shop, report)
    translated = not table.has("Name") or (table.has(*COLUMNS["price"]) and not table.has("Regular price"))
    # A few English columns could also pass for a plain table, so they give the ids that one would.
    id_roles = ("sku", "id") if translated or _is_full_english_export(table) else ("id", "sku")
    export = _Export(sheet, id_roles)
    if translated:
        sheet.drop_details(re.compile(f"(?!{TRANSLATED_DETAILS.pattern})"))
        report.warnings += [*unread_columns.unread_prices(sheet), *_unread_dates(sheet)]
    report.warnings += unread_columns.missing_or_net_price(sheet)
    return sheet.listings(export.families(), export.listing)


def _unread_dates(sheet: Sheet) -> Iterator[str]:
    """A sale's start and end are the only dates that WooCommerce exports."""
    spare = (key for key in sheet.spare() if not key.startswith("meta"))
    dated = [sheet.headings[key] for key in spare if days_of(text_of(next(sheet.column(key), "")))]
    if dated and sheet.named("sale_price"):
        yield (
            f"Sale prices are quoted whatever the dates in {listed(dated)}. If those are a sale's start and "
            'end, rename the columns "Date sale price starts" and "Date sale price ends".'
        )


class _Export:
    def __init__(self, sheet: Sheet, id_roles: tuple[str, ...]) -> None:
        self._sheet = sheet
        self._id_roles = id_roles
        self._offers = Offers(sheet, sale_only_lowers=True, row_ids=True)
        self._by_reference: dict[str, list[Record]] = {}
        self._attribute_keys: dict[int, dict[str, str]] = {}
        for key in sheet.spare():
            if (found := attribute_part(key)) and found[1] != "setting":
                self._attribute_keys.setdefault(found[0], {})[found[1]] = key
                sheet.claim("attributes", [key])
        sheet.drop_details(_HOUSEKEEPING)
        for row in sheet.rows:
            # The exporter writes a line break in a description as a backslash and an n.
            for key in sheet.roles["description"]:
                if key in row.fields:
                    row.fields[key] = text_of(row.fields[key]).replace("\\n", "\n")
            # Only 1 is live: 2 is pending review, 0 private and -1 a draft.
            if (state := sheet.code(row, "enabled")) and not (
                strict_flag_of(state) or state.casefold().startswith("publish")
            ):
                sheet.put(row, "hidden", True)

    def families(self) -> list[list[Record]]:
        """Each product's row, followed by those of its variations."""
        sheet = self._sheet
        families = [[row] for row in sheet.rows if not self._is_variation(row)]
        for family in families:
            sku, number = sheet.code(family[0], "sku"), sheet.identifier(family[0], "id")
            for reference in filter(None, (sku, number and f"id:{number}")):
                self._by_reference.setdefault(reference, family)
        variable = (rows for rows in families if "variable" in sheet.code(rows[0], "row_type").casefold())
        by_name = {} if sheet.has("group") else {sheet.text(rows[0], "title"): rows for rows in variable}
        for row in filter(self._is_variation, sheet.rows):
            parent, title = sheet.code(row, "group"), sheet.text(row, "title")
            # Without the Parent column, a variation is still named after its product: `Apron - Blue`.
            own = (
                self._by_reference.get(parent)
                or by_name.get(title)
                or by_name.get(title.rpartition(" - ")[0])
            )
            if own:
                own.append(row)
            else:
                sheet.report.skip(row.line, f"its parent {in_quotes(parent)} is not in the file")
        return families

    def listing(self, rows: list[Record]) -> Listing:
        sheet, (parent, *variations) = self._sheet, rows
        variants = distinct_variants(sheet, self._variants(variations, parent))
        if variations and not variants:
            raise BadRow("none of its variations is published")
        varying = {name for variant in variants for name in variant.options}
        shared = {
            name: ", ".join(values)
            for name, values in self._attributes(parent, shown_only=True).items()
            if name not in varying
        }
        ids = {"sku": sheet.code(parent, "sku"), "id": sheet.identifier(parent, "id")}
        listing = listing_of(
            sheet,
            self._offers,
            rows,
            product_id=next(filter(None, map(ids.get, self._id_roles)), slug_of(sheet.text(parent, "title"))),
            variants=variants,
            paths=list(map(category_path, _split(sheet.code(parent, "category")))),
            details=sheet.details(parent) | shared,
        )
        if listing.product.price is None:
            listing.product.price = self._cheapest_member(parent)
        return listing

    def _is_variation(self, row: Record) -> bool:
        kind = self._sheet.code(row, "row_type")
        return "variation" in kind.casefold() if kind else bool(self._sheet.code(row, "group"))

    def _variants(self, rows: list[Record], parent: Record) -> Iterator[tuple[Record, Variant]]:
        """A variation that leaves an attribute blank is sold in any of the parent's values."""
        sheet, choices = self._sheet, self._attributes(parent)
        for row in rows:
            if not is_published(sheet, row):
                sheet.report.skip(row.line, NOT_PUBLISHED)
                continue
            own = self._attributes(row)
            fixed = {name: ", ".join(values) for name, values in own.items() if values}
            options = {name: [fixed[name]] if name in fixed else choices.get(name, []) for name in own}
            every_choice = combinations(options, MAX_ANY_COMBINATIONS)
            for chosen in every_choice or [fixed or self._named_option(row, parent)]:
                variant = self._offers.variant(row, chosen)
                # WooCommerce does not sell a variation that has no price.
                variant.available &= variant.price is not None or not sheet.has("price")
                yield row, variant

    def _named_option(self, row: Record, parent: Record) -> dict[str, str]:
        """Where the attributes were not exported, the end of a variation's name still tells them."""
        ending = self._sheet.text(row, "title").partition(f"{self._sheet.text(parent, 'title')} - ")[2]
        return {"Variant": ending} if ending else {}

    def _attributes(self, row: Record, shown_only: bool = False) -> dict[str, list[str]]:
        attributes = {}
        for _, keys in sorted(self._attribute_keys.items()):
            name, values, visible = (
                text_of(row.fields.get(keys.get(part, ""))) for part in ("name", "values", "visible")
            )
            if name and not (shown_only and (flag_of(visible) is False or not values)):
                attributes[plain(name)] = list(dict.fromkeys(_split(values)))
        return attributes

    def _cheapest_member(self, group: Record) -> float | None:
        references = _split(self._sheet.code(group, "members"))
        members = (self._by_reference[name][0] for name in references if name in self._by_reference)
        return min(filter(None, (self._offers.variant(row, {}).price for row in members)), default=None)


def _split(text: str) -> list[str]:
    """At commas, but not at those that a backslash guards: `Pots\\, Pans` is one value."""
    parts = (plain(part.replace("\\,", ",").strip()) for part in re.split(r"(?<!\\),", text))
    return [part for part in parts if part]


FORMAT = Format("WooCommerce", COLUMNS, recognises, read)
