"""Settling which of a file's columns plays which role."""

import json
import re
from functools import lru_cache
from unicodedata import normalize

from tools.catalog.readers.details import is_price, is_private, label_of
from tools.catalog.readers.table import HeadingsByRole, key_of
from tools.catalog.shop import SHOP_FILE, SHOP_VERSION, Shop
from tools.errors import CatalogError

_MAX_LISTED = 40
# "Price (EUR)", "price_usd", "Price incl. VAT"
_QUALIFIER = re.compile(
    r"\((?!\w+\.metafields\.)[^()]*\)$|\[[^\[\]]*\]$|(?<=price) (?:[a-z]{3}|inc\w*\.? \w+)$", re.IGNORECASE
)
_TAX = r"(?:tax(?:es)?|vat|gst|mwst|ust|btw|tva|iva)"
_GROSS = re.compile(
    rf"brutto|\b(?:gross|ttc|(?:in[ck]\w*|with|after|con)\W+{_TAX}|{_TAX} in[ck]\w*)\b", re.IGNORECASE
)
_NET = re.compile(
    rf"netto|\b(?:net|ht|(?:ex\w*|without|before|pre|ohne|zzgl|sin)\W+{_TAX}|{_TAX} ex\w*)\b", re.IGNORECASE
)


@lru_cache(maxsize=4096)
def bare_key(heading: str) -> str:
    """The key without what a heading adds about currency, unit or tax."""
    if is_private(heading):
        return key_of(heading)
    words = label_of(normalize("NFKC", heading))
    if is_price(heading):
        words = " ".join(_NET.sub("", _GROSS.sub("", words)).split())
    return key_of(_QUALIFIER.sub("", words))


def has_tax(heading: str) -> bool | None:
    """Whether a price's heading says that tax is included. None where it does not say."""
    gross, net = (bool(is_price(heading) and side.search(label_of(heading))) for side in (_GROSS, _NET))
    return None if gross == net else gross


def assign_roles(columns: HeadingsByRole, headings: dict[str, str], shop: Shop) -> dict[str, list[str]]:
    """For each role, the keys of the columns that play it. What the shop file says comes first."""
    told = {str(role): _keys_named(role, names, headings) for role, names in shop.columns.items()}
    taken = {key for keys in told.values() for key in keys}
    free = {key: key for key in headings if key not in taken}
    # Shoppers pay the price with tax, so that column goes before a plain one, and one without tax last.
    for key in sorted(free, key=lambda key: has_tax(headings[key]) is False):
        bare = bare_key(headings[key])
        if bare not in free or (has_tax(headings[key]) and not has_tax(headings[free[bare]])):
            free[bare] = key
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


def setting(role: str, heading: str) -> str:
    return shop_file_lines("[columns]", f"{role} = {_toml_string(heading)}")


def listed(headings: list[str]) -> str:
    """Quoted as TOML quotes them, so that they can be pasted."""
    names = (_toml_string(name[:60]) for name in headings[:_MAX_LISTED])
    return (", ".join(names) or "none") + (", …" if len(headings) > _MAX_LISTED else "")


def _toml_string(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())


def _keys_named(role: str, names: list[str], headings: dict[str, str]) -> list[str]:
    missing = [name for name in names if key_of(name) not in headings]
    if missing and role != "ignore":
        raise CatalogError(
            f"the shop file gives {listed(missing)} as the {role} column, but the columns found are "
            f"{listed(list(headings.values()))}."
        )
    return [key_of(name) for name in names if name not in missing]
