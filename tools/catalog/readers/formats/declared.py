"""Formats that the general reader can read, once it is told their headings."""

import re
from collections.abc import Callable, Iterator

from tools.catalog.readers.formats import generic, unread_columns
from tools.catalog.readers.sheet import Sheet
from tools.catalog.readers.table import Format, HeadingsByRole, Listing, Table
from tools.catalog.report import ImportReport
from tools.catalog.shop import Shop


def declared(
    name: str,
    columns: HeadingsByRole,
    recognises: Callable[[Table], bool],
    *,
    housekeeping: str,
    prepare: Callable[[Sheet], None] = lambda sheet: None,
    paths_of: generic.Paths = generic.paths_in_columns,
) -> Format:
    """`housekeeping` matches the keys of the system's own settings. `prepare` may rewrite cells first."""

    def read(table: Table, shop: Shop, report: ImportReport) -> Iterator[Listing]:
        sheet = Sheet(table, columns, shop, report)
        sheet.drop_details(re.compile(housekeeping))
        prepare(sheet)
        report.warnings += unread_columns.missing_or_net_price(sheet)
        return generic.listings(sheet, paths_of)

    return Format(name, columns, recognises, read)
