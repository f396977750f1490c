"""The optional shop.toml: what a shop's export file does not say."""

import difflib
import tomllib
from pathlib import Path
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from pydantic_core import ErrorDetails

from tools.catalog.full_width import narrowed
from tools.errors import CatalogError
from tools.language.units import UNITS, unit_named
from tools.owner.links import holds_only, is_path, is_web_address
from tools.owner.owner_file import MAX_ANSWERS, MAX_RULES, Look, Rule, ShopAnswer

SHOP_FILE = "shop.toml"
SHOP_VERSION = 1
MAX_SHOP_BYTES = 1 << 20
URL_FIELDS = ("id", "sku", "slug")
CART_FIELDS = ("id", "sku", "variant_id")

ColumnRole = Literal[
    "id", "title", "description", "bullets", "brand", "category", "price", "sale_price", "regular_price",
    "currency", "stock", "published", "sku", "group", "options", "url", "image", "rating", "rating_count",
    "slug", "barcode", "on_sale", "discount_percent", "discount_amount", "hidden", "sold_out",
    "variant_id", "details", "ignore",
]  # fmt: skip

_SECTIONS: dict[str, type[BaseModel]] = {"look": Look, "answers": ShopAnswer, "rules": Rule}
_PLAIN_MESSAGES = {
    "missing": "it is missing",
    "string_type": "write text in quotes",
    "tuple_type": "write a list in square brackets",
    "too_short": "it is empty",
    "string_too_short": "it is empty",
    "too_long": "there are more than the limit of {max_length}",
    "string_too_long": "it is longer than the limit of {max_length} characters",
}


class AttributeSetting(BaseModel):
    """The owner's word on a column whose values do not tell, or mislead."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    type: Literal["choice", "yes/no", "quantity", "text"] | None = None
    unit: str | None = None

    @field_validator("unit")
    @classmethod
    def _known_unit(cls, name: str | None) -> str | None:
        unit = unit_named(name or "")
        if unit is None:
            raise ValueError(unknown("unit", name or "", sorted({each.name for each in UNITS.values()})))
        return unit.name


class Shop(BaseModel):
    """`Shop()` stands for having no shop file."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    name: str | None = None
    currency: str | None = None
    decimal_mark: Literal[".", ","] | None = None
    url_template: str | None = None
    contact: str | None = None
    columns: dict[ColumnRole, list[str]] = Field(default_factory=dict)
    """The headings of the columns that play each role."""
    synonyms: dict[str, list[str]] = Field(default_factory=dict)
    attributes: dict[str, AttributeSetting] = Field(default_factory=dict)
    """By the heading of a column, or the name of an option."""

    # An index is named after the dump of this model, and these play no part in building one.
    cart_url_template: str | None = Field(default=None, exclude=True)
    look: Look = Field(default=Look(), exclude=True)
    answers: tuple[ShopAnswer, ...] = Field(default=(), max_length=MAX_ANSWERS, exclude=True)
    rules: tuple[Rule, ...] = Field(default=(), max_length=MAX_RULES, exclude=True)

    @field_validator("columns", "synonyms", mode="before")
    @classmethod
    def _one_or_several(cls, table: object) -> object:
        if not isinstance(table, dict):
            return table
        return {key: [value] if isinstance(value, str) else value for key, value in table.items()}

    @field_validator("attributes")
    @classmethod
    def _named_as_read(cls, settings: dict[str, AttributeSetting]) -> dict[str, AttributeSetting]:
        return {narrowed(name): setting for name, setting in settings.items()}

    @field_validator("currency")
    @classmethod
    def _currency_code(cls, code: str | None) -> str | None:
        if code is not None and not (len(code) == 3 and code.isascii() and code.isalpha()):
            raise ValueError('write a three-letter code, such as currency = "EUR"')
        return code and code.upper()

    @field_validator("contact")
    @classmethod
    def _contact_link(cls, link: str | None) -> str | None:
        if link is not None and not link.lower().startswith(("https://", "http://", "mailto:", "tel:")):
            raise ValueError('write a link, such as "https://example.com/help" or "mailto:hi@example.com"')
        return link

    @field_validator("url_template")
    @classmethod
    def _web_address_with_fields(cls, template: str | None) -> str | None:
        if template is None:
            return None
        if not (holds_only(template, URL_FIELDS) and template.lower().startswith(("https://", "http://"))):
            raise ValueError(
                'write a web address that holds {id}, {sku} or {slug}, such as "https://example.com/p/{id}"'
            )
        return template

    @field_validator("cart_url_template")
    @classmethod
    def _cart_link_with_fields(cls, template: str | None) -> str | None:
        if template is None:
            return None
        if not (holds_only(template, CART_FIELDS) and (is_web_address(template) or is_path(template))):
            raise ValueError(
                "write a web address, or a path on your site, that holds {id}, {sku} or {variant_id}, "
                'such as "https://example.com/cart/add?id={variant_id}"'
            )
        return template


def load_shop(catalog_path: Path, shop_path: Path | None) -> Shop:
    """The shop file given, or else the one beside the catalog, if there is one."""
    path = shop_path or catalog_path.parent / SHOP_FILE
    if shop_path is None and not path.is_file():
        return Shop()
    table = _read_table(path)
    version = table.pop("version", SHOP_VERSION)
    if str(version) != str(SHOP_VERSION):
        raise CatalogError(
            f"{path} has version = {version!r}; this Shopclerk reads version = {SHOP_VERSION}."
        )
    try:
        return Shop.model_validate(table)
    except ValidationError as error:
        raise CatalogError(f"{path}: {'; '.join(_explained(error.errors()))}.") from None


def _read_table(path: Path) -> dict[str, object]:
    try:
        if path.stat().st_size > MAX_SHOP_BYTES:
            raise CatalogError(f"{path} is too large for a shop file (over {MAX_SHOP_BYTES >> 20} MB).")
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise CatalogError(f"Cannot read the shop file {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CatalogError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise CatalogError(f"{path} is not valid TOML: {error}.") from None


def _explained(problems: list[ErrorDetails]) -> list[str]:
    """Pydantic also calls a list too short when its only item is wrong."""
    within = {problem["loc"][:-1] for problem in problems}
    return [
        _explain(each) for each in problems if not (each["type"] == "too_short" and each["loc"] in within)
    ]


def _explain(problem: ErrorDetails) -> str:
    place, section = problem["loc"], str(problem["loc"][0])
    if problem["type"] == "extra_forbidden":
        return _unknown_key(place)
    if section == "columns" and place[-1] == "[key]":
        return unknown("key under [columns]", str(place[1]), list(get_args(ColumnRole)))
    if section in _SECTIONS and len(place) == 1 and problem["type"].endswith("_type"):
        return f"{section}: write it as a section, under the heading {_heading(section)}"
    plain = _PLAIN_MESSAGES.get(problem["type"], "").format_map(problem.get("ctx", {}))
    return f"{place_name(*place)}: {plain or problem['msg'].removeprefix('Value error, ')}"


def _unknown_key(place: tuple[int | str, ...]) -> str:
    *within, key = place
    if not within:
        return unknown("setting", str(key), ["version", *Shop.model_fields])
    if within[0] == "attributes":
        kind, known = f"setting of the attribute {within[1]}", AttributeSetting.model_fields
    else:
        kind, known = f"key of {place_name(*within)}", _SECTIONS[str(within[0])].model_fields
    if key in Shop.model_fields:
        return f"{key!r} is not a {kind} (move it to the top of the file, above every heading)"
    return unknown(kind, str(key), list(known))


def place_name(*place: int | str) -> str:
    """As in "[[rules]] number 2, pin". The items of a list are counted from 0 in `place`."""
    if place[0] not in _SECTIONS:
        return ".".join(map(str, place))
    steps = (f" number {step + 1}" if isinstance(step, int) else f", {step}" for step in place[1:])
    return _heading(str(place[0])) + "".join(steps)


def _heading(section: str) -> str:
    return "[look]" if section == "look" else f"[[{section}]]"


def unknown(kind: str, name: str, known: list[str]) -> str:
    close = difflib.get_close_matches(name, known, n=1)
    hint = f"did you mean {close[0]}?" if close else f"there are {', '.join(known)}"
    return f"{name!r} is not a {kind} ({hint})"
