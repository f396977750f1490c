"""The owner's sections of shop.toml. None of them goes into the index."""

import re
from typing import Annotated, Literal, Self, get_args

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    field_validator,
    model_validator,
)

from tools.language.words import words
from tools.owner.links import is_contact, is_path, is_web_address

MAX_ANSWERS = 200
MAX_QUESTIONS = 20
MAX_RULES = 200

Effect = Literal["pin", "boost", "bury", "hide"]
EFFECTS: tuple[Effect, ...] = get_args(Effect)
Products = tuple[str, ...] | dict[str, tuple[str, ...]]
"""Their ids, or the values that they have, by attribute."""

_Phrase = Annotated[str, StringConstraints(min_length=1, max_length=200)]
_ONE_OR_SEVERAL = BeforeValidator(lambda phrases: [phrases] if isinstance(phrases, str) else phrases)
_HEX_COLOUR = re.compile(r"#(?:[0-9a-f]{3}){1,2}")


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, str_strip_whitespace=True)


class Look(_Section):
    """How the chat page looks."""

    logo: str | None = None
    accent: str | None = None
    """Always as #rrggbb."""
    greeting: str | None = Field(default=None, min_length=1, max_length=500)
    button: str | None = Field(default=None, min_length=1, max_length=40)

    @field_validator("logo")
    @classmethod
    def _picture_address(cls, link: str | None) -> str | None:
        if link is not None and not is_web_address(link):
            raise ValueError('write the web address of a picture, such as "https://example.com/logo.png"')
        return link

    @field_validator("accent")
    @classmethod
    def _hex_colour(cls, colour: str | None) -> str | None:
        if colour is None:
            return None
        if not _HEX_COLOUR.fullmatch(colour := colour.lower()):
            raise ValueError('write a colour in hexadecimal, such as "#0a7d55"')
        return colour if len(colour) == len("#rrggbb") else re.sub(r"(\w)", r"\1\1", colour)


class ShopAnswer(_Section):
    """The shop's own words on a matter such as delivery."""

    questions: Annotated[tuple[_Phrase, ...], Field(min_length=1, max_length=MAX_QUESTIONS), _ONE_OR_SEVERAL]
    text: str = Field(min_length=1, max_length=2000)
    url: str | None = None

    @field_validator("url")
    @classmethod
    def _link(cls, link: str | None) -> str | None:
        if link is not None and not (is_web_address(link) or is_path(link) or is_contact(link)):
            raise ValueError('write a link, such as "https://example.com/returns"')
        return link


class Rule(_Section):
    """A correction to results. Without `when`, it holds for every search."""

    when: Annotated[tuple[_Phrase, ...], _ONE_OR_SEVERAL] = ()
    pin: Products = ()
    boost: Products = ()
    bury: Products = ()
    hide: Products = ()

    @field_validator("when")
    @classmethod
    def _has_words(cls, phrases: tuple[str, ...]) -> tuple[str, ...]:
        if not phrases or not all(map(words, phrases)):
            raise ValueError('write words that a shopper would use, such as "helmet", or leave it out')
        return phrases

    @field_validator(*EFFECTS, mode="before")
    @classmethod
    def _ids_or_values(cls, products: object) -> Products:
        if isinstance(products, dict) and products:
            return {name: _texts(values) for name, values in products.items()}
        return _texts(products)

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not any(self.products(effect) for effect in EFFECTS):
            raise ValueError("say which products to pin, boost, bury or hide")
        return self

    def products(self, effect: Effect) -> Products:
        named: Products = getattr(self, effect)
        return named


def _texts(given: object) -> tuple[str, ...]:
    """TOML lets an owner write the id 1042 and the value true without quotes."""
    values = given if isinstance(given, list | tuple) else [given]
    if not values or not all(isinstance(value, str | int | float) and str(value).strip() for value in values):
        raise ValueError('write a list of ids, such as ["raider"], or values, such as {brand = "Anon"}')
    return tuple(("no", "yes")[value] if isinstance(value, bool) else str(value).strip() for value in values)
