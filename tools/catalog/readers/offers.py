"""What a row costs, and whether it can be had."""

import re
from datetime import date
from functools import cached_property

from tools.catalog.product import Variant
from tools.catalog.readers import prices
from tools.catalog.readers.column_roles import listed, shop_file_lines
from tools.catalog.readers.flags import strict_flag_of
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import Record, key_of
from tools.catalog.readers.values import (
    days_of,
    flag_of,
    in_quotes,
    link_of,
    number_of,
    structure_of,
    without_thousands_marks,
)
from tools.errors import CatalogError

PRICE_ROLES = ("price", "sale_price", "regular_price")
_IN_STOCK = (
    "instock", "available", "limited", "low", "preorder", "backorder", "active", "publish", "enabled",
    "unlimited",
)  # fmt: skip
_SOLD_OUT = ("outofstock", "soldout", "unavailable", "notavailable", "notinstock", "nostock", "discontinued")
_NO_PRICE = frozenset({"", "none", "null", "nan", "na"})
_ROUNDED = re.compile(r"\d(?:[.,]\d+)?E\+\d+", re.IGNORECASE)


class Offers:
    def __init__(self, sheet: Sheet, sale_only_lowers: bool = False, *, row_ids: bool = False) -> None:
        """Some shop systems disregard a sale price above the usual one; others charge it.

        With `row_ids`, the id column holds each variant's own id, and not its product's.
        """
        self._id_role = "id" if row_ids and not sheet.named("variant_id") else "variant_id"
        self._sheet = sheet
        self._sale_only_lowers = sale_only_lowers
        self._marks: dict[tuple[str, ...], str | None] = {}

    def variant(self, row: Record, options: dict[str, str], available: bool | None = None) -> Variant:
        """Pass `available` where the format has stock rules of its own."""
        price, regular = self.amount(row, "price"), self.amount(row, "regular_price")
        sale = self._sale_price(row, price)
        now = price if sale is None else sale
        if now is None and not self._sheet.has("price"):
            now = regular
        before = max(price or 0, regular or 0)
        return Variant(
            id=self._whole_code(row, self._id_role, "Variant ids") or None,
            sku=self._sheet.code(row, "sku") or None,
            barcode=self.barcode(row),
            options=options,
            price=now,
            regular_price=before if now is not None and before > now else None,
            available=self.in_stock(row) if available is None else available,
            image=link_of(structure_of(self._sheet.value(row, "variant_image"))),
        )

    def amount(self, row: Record, role: str) -> float | None:
        cell = self._sheet.value(row, role)
        if isinstance(cell, dict):
            cell = cell.get("amount", cell.get("value", cell))
        if cell is None:
            return None
        doubtful = prices.doubtful_mark(cell) if isinstance(cell, str) else None
        amount = prices.amount_of(cell, doubtful and self._settled_mark(row, role, cell, doubtful))
        text = self._sheet.code(row, role)
        # Words in place of a second price, such as "No old price", only say that there is none.
        says_none = key_of(text) in _NO_PRICE or (role != "price" and text.replace(" ", "").isalpha())
        if amount is None and not says_none:
            self._sheet.doubt(row, "Prices that could not be read, and were left empty", text)
        return amount

    def barcode(self, row: Record) -> str | None:
        text = self._whole_code(row, "barcode", "Barcodes")
        return text if text.strip("0") and any(map(str.isdigit, text)) else None

    def _whole_code(self, row: Record, role: str, plural: str) -> str:
        text = self._sheet.identifier(row, role)
        if _ROUNDED.fullmatch(text):
            self._sheet.doubt(row, f"{plural} that a spreadsheet has rounded, and were left empty", text)
            return ""
        return without_thousands_marks(text)

    def in_stock(self, row: Record) -> bool:
        """A blank cell means that the shop does not count its stock."""
        if self._says(row, "sold_out") or self._says(row, "orderable") is False:
            return False
        if self._says(row, "oversell") or self._says(row, "tracked") is False:
            return True
        text = self._sheet.code(row, "stock")
        if (flag := flag_of(text)) is not None:
            return flag
        word = key_of(text)
        if any(mark in word for mark in _SOLD_OUT) or word in ("out", "oos", "sold"):
            return False
        if text and not any(mark in word for mark in _IN_STOCK):
            self._sheet.doubt(row, "Stock values that were not understood, and count as in stock", text)
        return True

    def currency(self, row: Record) -> str | None:
        """From a currency column, a price or a price's heading, or else the shop file."""
        sheet, usual = self._sheet, self._sheet.shop.currency
        texts = [sheet.code(row, role) for role in ("currency", *PRICE_ROLES)]
        named = (prices.currency_in(text, usual) for text in texts)
        return next(filter(None, named), self._heading_currency or usual)

    @cached_property
    def _heading_currency(self) -> str | None:
        sheet = self._sheet
        headings = (heading for role in PRICE_ROLES for heading in sheet.named(role))
        named = (prices.currency_in(heading.upper(), sheet.shop.currency) for heading in headings)
        return next(filter(None, named), None)

    def _mark_in(self, *roles: str) -> str | None:
        if roles not in self._marks:
            cells = (self._sheet.value(row, role) for row in self._sheet.rows for role in roles)
            self._marks[roles] = prices.decimal_mark_among(cell for cell in cells if isinstance(cell, str))
        return self._marks[roles]

    def _settled_mark(self, row: Record, role: str, text: str, doubtful: str) -> str:
        """The decimal mark for a price such as 1.249, in which `doubtful` could also set off thousands."""
        # A former price lies above the present one.
        as_a_decimal = prices.amount_of(text, doubtful) or 0
        if role == "regular_price" and as_a_decimal < (self.amount(row, "price") or 0):
            return prices.OTHER_MARK[doubtful]
        # A column's own prices tell best: a file may write 265,0 in one and SR 1,385 in the next.
        if mark := self._sheet.shop.decimal_mark or self._mark_in(role) or self._mark_in(*PRICE_ROLES):
            return mark
        if self.currency(row) in prices.THREE_DECIMAL_CURRENCIES:
            return doubtful
        if doubtful == ",":
            kind = (
                'Prices whose comma was read as thousands (if not, set decimal_mark = "," in the shop file)'
            )
            self._sheet.doubt(row, kind, text)
            return "."
        advice = shop_file_lines('decimal_mark = ","')
        raise CatalogError(
            f"the price {in_quotes(text)} on line {row.line}, under {listed(self._sheet.named(role)[:1])}, "
            "is ambiguous: its point may set off thousands or "
            f'decimals, and the other prices do not tell. For thousands (or with "." for decimals), {advice}'
        )

    def _says(self, row: Record, role: str) -> bool | None:
        return strict_flag_of(self._sheet.value(row, role))

    def _sale_price(self, row: Record, price: float | None) -> float | None:
        # Many exports write 0 for "no sale price".
        sale = self.amount(row, "sale_price") or self._discounted(row, price)
        if sale is None or not self._sale_is_on(row):
            return None
        if price and sale > price:
            if self._sale_only_lowers:
                return None
            column = listed(self._sheet.named("sale_price"))
            kind = f"Prices in {column} that are above the usual one, and are quoted"
            self._sheet.doubt(row, kind, self._sheet.code(row, "sale_price"))
        return sale

    def _discounted(self, row: Record, price: float | None) -> float | None:
        text = self._sheet.code(row, "discount_percent")
        stated = number_of(text.rstrip("% ") or 0)
        if stated is None:
            self._sheet.doubt(row, "Discounts that could not be read, and were ignored", text)
        percent = abs(stated or 0)
        off = self.amount(row, "discount_amount") or (price or 0) * percent / 100
        if not (price and off):
            return None
        if off > price or 0 < percent < 1:
            kind = "Discounts that were ignored because they are above the price or below 1%"
            self._sheet.doubt(row, kind, text or self._sheet.code(row, "discount_amount"))
            return None
        return prices.in_cents(price - off)

    def _sale_is_on(self, row: Record) -> bool:
        """In doubt the sale is off, so that no price is quoted too low."""
        if self._sheet.named("on_sale") and not self._is_marked_on_sale(row):
            return False
        period = self._sheet.code(row, "sale_period").partition("/")
        start = self._sheet.code(row, "sale_start") or period[0].strip()
        end = self._sheet.code(row, "sale_end") or period[2].strip()
        firsts, lasts = days_of(start) if start else {date.min}, days_of(end) if end else {date.max}
        verdicts = {first <= date.today() <= last for first in firsts for last in lasts}
        if len(verdicts) != 1:
            kind = "Sales that were ignored because their dates are unclear (write year-month-day)"
            self._sheet.doubt(row, kind, f"{start} to {end}")
        return verdicts == {True}

    def _is_marked_on_sale(self, row: Record) -> bool:
        text = self._sheet.code(row, "on_sale")
        if text and flag_of(text) is None:
            column = listed(self._sheet.named("on_sale"))
            self._sheet.doubt(row, f"Sales that were ignored because {column} says neither yes nor no", text)
        return bool(flag_of(text))
