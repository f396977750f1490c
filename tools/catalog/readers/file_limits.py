"""How much a catalog file may hold. docs/your-shop.md states the same figures."""

from tools.errors import CatalogError

MB = 1 << 20

MAX_ROW = 8 * MB
MAX_COLUMNS = 2_000
# Lines that are read again to get past stray quotes: each may run on to the end of the file.
MAX_REREAD = 2_000_000
MAX_NESTING = 200
MAX_UNPACKED = 8_192 * MB
# One JSON document is parsed whole, unlike JSON Lines.
MAX_DOCUMENT = 2_048 * MB
# Exports pack some tens of times at most; files made to exhaust a reader, about 1,000 times.
MAX_PACKING = 300
FREELY_UNPACKED = 16 * MB


def row_too_large(line: int) -> CatalogError:
    return CatalogError(f"the row on line {line} is larger than the limit of {MAX_ROW // MB} MB.")


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise CatalogError(f"the file has more columns than the limit of {MAX_COLUMNS:,}.")


def check_unpacked(unpacked: int, packed: int) -> None:
    if unpacked > MAX_UNPACKED:
        raise CatalogError(f"the unpacked file is larger than the limit of {MAX_UNPACKED // MB:,} MB.")
    if unpacked > FREELY_UNPACKED + MAX_PACKING * packed:
        raise CatalogError(
            f"the file unpacks to more than {MAX_PACKING} times its size, which is the limit. "
            "If it is a real catalog, pass it as plain CSV or JSON Lines."
        )
