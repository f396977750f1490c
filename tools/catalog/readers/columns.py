"""Settling which of a file's columns plays which role."""

import json
import re
from unicodedata import normalize

from tools.catalog.readers.details import is_private
from tools.catalog.readers.table import Columns, key_of
from tools.catalog.shop import SHOP_FILE, SHOP_VERSION, Shop
from tools.errors import CatalogError

_MAX_LISTED = 40
# "Price (EUR)", "price_usd", "Price incl. VAT"
_QUALIFIER = re.compile(
    r"\([^()]*\)$|\[[^\[\]]*\]$|(?<=price)[\s_](?:[a-z]{3}|inc\w*\.?[\s_]\w+)$", re.IGNORECASE
)


def bare_key(heading: str) -> str:
    return key_of(heading if is_private(heading) else _QUALIFIER.sub("", normalize("NFKC", heading).strip()))


def assign_roles(columns: Columns, headings: dict[str, str], shop: Shop) -> dict[str, list[str]]:
    """For each role, the keys of the columns that play it. What the shop file says comes first."""
    told = {str(role): _keys_named(role, names, headings) for role, names in shop.columns.items()}
    taken = {key for keys in told.values() for key in keys}
    by_bare_key: dict[str, str] = {}
    for key, heading in headings.items():
        if key not in taken:
            by_bare_key.setdefault(bare_key(heading), key)
    free = by_bare_key | {key: key for key in headings if key not in taken}
    found = {
        role: list(dict.fromkeys(free[key] for key in map(key_of, names) if key in free))
        for role, names in columns.items()
    }
    return found | told


def no_title_column(headings: list[str]) -> CatalogError:
    advice = shop_file_lines("[columns]", 'title = "THAT COLUMN"')
    return CatalogError(
        "no title column was found, and a catalog needs one (such as title or name; id, price and "
        f"description help). The columns found are {listed(headings)}. If one of them holds the products' "
        f"names, {advice}"
    )


def shop_file_lines(*lines: str) -> str:
    return "\n".join(
        [f"write this in a {SHOP_FILE} beside the catalog:", f"version = {SHOP_VERSION}", *lines]
    )


def listed(headings: list[str]) -> str:
    """Quoted as TOML quotes them, so that they can be pasted."""
    names = (json.dumps(name[:60], ensure_ascii=not name.isprintable()) for name in headings[:_MAX_LISTED])
    return (", ".join(names) or "none") + (", …" if len(headings) > _MAX_LISTED else "")


def _keys_named(role: str, names: list[str], headings: dict[str, str]) -> list[str]:
    missing = [name for name in names if key_of(name) not in headings]
    if missing and role != "ignore":
        raise CatalogError(
            f"the shop file gives {listed(missing)} as the {role} column, but the columns found are "
            f"{listed(list(headings.values()))}."
        )
    return [key_of(name) for name in names if name not in missing]
