"""Warnings about columns that may bear on a price or a listing, and were not understood."""

import re
from collections.abc import Iterator

from tools.catalog.readers.assembly import withdraws
from tools.catalog.readers.column_roles import has_tax, listed, setting, shop_file_lines
from tools.catalog.readers.details import is_price, is_private
from tools.catalog.readers.flags import is_flag_column
from tools.catalog.readers.offers import PRICE_ROLES
from tools.catalog.readers.prices import amount_of
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import key_of
from tools.catalog.readers.values import flag_of, in_quotes, number_of, text_of

_PRICE_BY_ANOTHER_NAME = re.compile(r"(?:gross|brutto|net|netto|surcharge|upcharge)$")
_NO_SELLING_PRICE = re.compile(r"\bper\b|_per_|purchas|buying|shipping|delivery|^meta:", re.IGNORECASE)
_DISCOUNT = re.compile(r"discount|rabatt|remise|descuento|sconto|korting|percentoff")
_LISTED = re.compile(r"visible|catalog|search|both|all|every|publi|activ|enabled|live|online|shown?|listed")


def missing_or_net_price(sheet: Sheet) -> Iterator[str]:
    if not any(map(sheet.has, PRICE_ROLES)):
        yield f"No price column was found. If there is one, {setting('price', 'THAT COLUMN')}"
    for role in PRICE_ROLES:
        for heading in sheet.named(role)[:1]:
            if has_tax(heading) is False and role not in sheet.shop.columns:
                yield (
                    f"Prices are quoted without tax, as {listed([heading])} has them. If shoppers pay more, "
                    f"export the prices with tax. If not, {setting(role, heading)}"
                )


def unread_prices(sheet: Sheet) -> Iterator[str]:
    """Columns that hold another price than the one that is quoted."""
    if "price" in sheet.shop.columns:
        return
    stand_ins = [key_of(heading) for heading in sheet.named("price")[1:]]
    for key in [*stand_ins, *(key for key, heading in sheet.spare().items() if _may_be_the_price(heading))]:
        rows = (row for row in sheet.rows if amount_of(row.fields.get(key)))
        if any(amount_of(row.fields[key]) != amount_of(sheet.value(row, "price")) for row in rows):
            heading = sheet.headings[key]
            yield (
                f"{listed([heading])} holds prices that are not quoted. If shoppers pay those, "
                f"{setting('price', heading)}"
            )


def unread_discounts(sheet: Sheet) -> Iterator[str]:
    """Beside a second price a discount only explains the difference. Alone, it may be still to come off."""
    if any(map(sheet.named, ("sale_price", "regular_price", "discount_percent", "discount_amount"))):
        return
    for key, heading in sheet.spare().items():
        texts = list(map(text_of, sheet.column(key))) if _DISCOUNT.search(key) else []
        if any(number_of(text.strip("%$€£ ")) for text in texts):
            percent = re.search("%|percent|pct|rate", " ".join([heading.casefold(), *texts]))
            advice = setting("discount_percent" if percent else "discount_amount", heading)
            yield f"{listed([heading])} was not taken off the prices. If it should be, {advice}"


def unused_sale_flag(sheet: Sheet) -> Iterator[str]:
    """A yes/no column about sales, by a name that does not say whether it switches the sale price on."""
    if not sheet.named("sale_price") or sheet.has("on_sale"):
        return
    for key, heading in sheet.spare().items():
        if re.search(r"sale(?!s)|promo|special|discount", key) and is_flag_column(heading, sheet.column(key)):
            yield (
                f"Every sale price is quoted, whatever {listed([heading])} says. "
                f"If it counts only after a yes, {setting('on_sale', heading)}"
            )


def unclear_visibility(sheet: Sheet) -> Iterator[str]:
    for role in ("published", "hidden"):
        # A status that also tells the stock is judged there.
        for key in (key for key in sheet.roles.get(role, ()) if key not in sheet.roles["stock"][:1]):
            heading = sheet.headings[key]
            texts = dict.fromkeys(map(text_of, sheet.column(key)))
            if unclear := [text for text in texts if not _is_clear(role, heading, text)]:
                yield (
                    f"Products are listed although {listed([heading])} has values that were not understood, "
                    f"such as {in_quotes(unclear[0])}. Write yes or no there."
                )


def untitled_prices(sheet: Sheet, lines: list[int]) -> Iterator[str]:
    if lines:
        advice = shop_file_lines("[columns]", 'group = "THAT COLUMN"')
        yield (
            f"Rows with a price but nothing under {listed(sheet.named('title')[:1])} were skipped: "
            f"{len(lines):,} (from line {min(lines)}). "
            f"If they are variants, and a column ties them to their product, {advice}"
        )


def internal_columns(sheet: Sheet) -> Iterator[str]:
    left_out = [heading for key, heading in sheet.spare().items() if key not in sheet.detail_labels]
    if left_out:
        yield (
            f"Columns left out as internal: {listed(left_out)}. "
            "To show one to shoppers, list it as details under [columns] in the shop file."
        )


def _may_be_the_price(heading: str) -> bool:
    if _PRICE_BY_ANOTHER_NAME.match(key_of(heading)):
        return True
    private = is_private(re.sub("(?i)sales", "", heading)) or _NO_SELLING_PRICE.search(heading)
    return is_price(heading) and not private and has_tax(heading) is not False


def _is_clear(role: str, heading: str, text: str) -> bool:
    if flag_of(text) is not None:
        return True
    return role == "published" and (withdraws(heading, text) or bool(_LISTED.match(key_of(text))))
