"""The optional shop.toml: what a shop's export file does not say."""

import difflib
import tomllib
from pathlib import Path
from string import Formatter
from typing import Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator
from pydantic_core import ErrorDetails

from tools.errors import CatalogError
from tools.language.units import UNITS, unit_named

SHOP_FILE = "shop.toml"
SHOP_VERSION = 1
MAX_SHOP_BYTES = 1 << 20
URL_FIELDS = ("id", "sku", "slug")

Role = Literal[
    "id", "title", "description", "bullets", "brand", "category", "price", "sale_price", "regular_price",
    "currency", "stock", "published", "sku", "group", "options", "url", "image", "rating", "rating_count",
    "slug", "barcode", "on_sale", "discount_percent", "discount_amount", "hidden", "sold_out",
    "details", "ignore",
]  # fmt: skip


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
            raise ValueError(_unknown("unit", name or "", sorted({each.name for each in UNITS.values()})))
        return unit.name


class Look(BaseModel):
    """How the chat page looks."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    logo: str | None = None
    accent: str | None = None
    greeting: str | None = None
    button: str | None = None


class Shop(BaseModel):
    """`Shop()` stands for having no shop file."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)

    name: str | None = None
    currency: str | None = None
    decimal_mark: Literal[".", ","] | None = None
    url_template: str | None = None
    contact: str | None = None
    look: Look = Field(default=Look(), exclude=True)
    columns: dict[Role, list[str]] = Field(default_factory=dict)
    """The headings of the columns that play each role."""
    synonyms: dict[str, list[str]] = Field(default_factory=dict)
    attributes: dict[str, AttributeSetting] = Field(default_factory=dict)
    """By the heading of a column, or the name of an option."""

    @field_validator("columns", "synonyms", mode="before")
    @classmethod
    def _one_or_several(cls, table: object) -> object:
        if not isinstance(table, dict):
            return table
        return {key: [value] if isinstance(value, str) else value for key, value in table.items()}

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
        fields = [part[1:] for part in Formatter().parse(template) if part[1] is not None]
        plain = all(name in URL_FIELDS and not spec and not conversion for name, spec, conversion in fields)
        if not (fields and plain and template.lower().startswith(("https://", "http://"))):
            raise ValueError(
                'write a web address that holds {id}, {sku} or {slug}, such as "https://example.com/p/{id}"'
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
        raise CatalogError(f"{path}: {'; '.join(map(_explain, error.errors()))}.") from None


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


def _explain(problem: ErrorDetails) -> str:
    place = problem["loc"]
    if problem["type"] == "extra_forbidden" and place[0] == "attributes":
        return _unknown(
            f"setting of the attribute {place[1]}", str(place[2]), [*AttributeSetting.model_fields]
        )
    if problem["type"] == "extra_forbidden":
        return _unknown("setting", str(place[0]), ["version", *Shop.model_fields])
    if place[0] == "columns" and place[-1] == "[key]":
        return _unknown("key under [columns]", str(place[1]), list(get_args(Role)))
    return f"{'.'.join(map(str, place))}: {problem['msg'].removeprefix('Value error, ')}"


def _unknown(kind: str, name: str, known: list[str]) -> str:
    close = difflib.get_close_matches(name, known, n=1)
    hint = f"did you mean {close[0]}?" if close else f"there are {', '.join(known)}"
    return f"{name!r} is not a {kind} ({hint})"
