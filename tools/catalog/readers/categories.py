"""Category paths, as shops write them."""

import re
from itertools import pairwise
from typing import Any

from tools.catalog.readers.markup import plain
from tools.catalog.readers.table import key_of
from tools.catalog.readers.values import as_list, structure_of, texts_of

_NO_CATEGORY = frozenset({"uncategorized", "uncategorised", "defaultcategory"})
# Such a category says how a product is sold, not what it is.
_PROMOTION = re.compile(
    r"\b(?:sale|deals?|offers?|clearance|outlet|featured|best ?sellers?|new|all products|shop all)\b",
    re.IGNORECASE,
)
_ID = re.compile(r"\d+|[\da-f]{32}")


def category_path(value: Any) -> list[str]:
    """From `Home > Kitchen`, `Home | Kitchen` or a list. A bare number is some taxonomy's id, not a name."""
    value = structure_of(value)
    names = texts_of([item.get("name") if isinstance(item, dict) else item for item in as_list(value)])
    parts = (part.strip() for name in names for part in re.split(r"[>|»›]| / ", plain(name)))
    return [part for part in parts if part and not _ID.fullmatch(part) and key_of(part) not in _NO_CATEGORY]


def category_paths(value: Any) -> list[list[str]]:
    """A cell may list several paths. A comma is often part of a name, so it needs more evidence."""
    value = structure_of(value)
    if isinstance(value, list):
        several = any(isinstance(item, list) or (isinstance(item, str) and ">" in item) for item in value)
        return list(map(category_path, value if several else [value]))
    if not isinstance(value, str):
        return [category_path(value)]
    text = plain(value)
    parts = re.split(r"[;|\n]" if ">" in text else r"[;\n]", text)
    return [category_path(path) for part in parts for path in _at_commas(part)]


def slash_separated(text: str) -> list[str]:
    """The names in `Home/Kitchen`. A slash with a backslash before it is part of a name."""
    return [name.replace("\\/", "/") for name in re.split(r"(?<!\\)/", text)]


def slug_path(text: str) -> list[str]:
    """From a category's place in web addresses, such as `/home-goods/tea-towels`."""
    return [re.sub(r"[-_]+", " ", slug).strip().capitalize() for slug in text.split("/") if slug.strip("-_ ")]


def main_and_other_paths(paths: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    """The deepest of a product's category paths, and the others that are not just the start of one."""
    distinct = dict.fromkeys(tuple(path) for path in paths if path)
    main = max(distinct, key=lambda path: (len(path), not _PROMOTION.search(path[0])), default=())
    # In order, a path comes just before those that continue it.
    starts = {path for path, after in pairwise(sorted(distinct)) if after[: len(path)] == path}
    return list(main), [list(path) for path in distinct if path != main and path not in starts]


def _at_commas(text: str) -> list[str]:
    """`Men > Hats, Men > Sale` and `Men > Hats,Gifts > Small`, but not `Home > Pots, Pans > Lids`."""
    parts = text.split(",")
    if not all(">" in part for part in parts):
        return [text]
    one_root = len({part.partition(">")[0].strip() for part in parts}) == 1
    return parts if one_root or ", " not in text else [text]
