"""What a listing calls its product. A title may be only a name, and a link may say more than the title."""

import re
from urllib.parse import unquote, urlsplit

from tools.catalog.product import Product
from tools.language.dictionary import is_english
from tools.language.words import words

_LONGEST_BARE_NAME = 4
_LONGEST_CAPTION = 16
_SLUG = re.compile(r"[a-z0-9]+(?:[-_][a-z0-9]+)+")


def name_of(product: Product) -> str:
    """The title. Where that is a bare name, the caption follows it: "BILLY Bookcase, 80x28x202 cm"."""
    if product.title.count(" ") >= 2 * _LONGEST_BARE_NAME or not product.description:
        return product.title
    title, caption = words(product.title), product.description
    is_caption = len(caption.split()) <= _LONGEST_CAPTION and not re.search(r"[.!](?:\s|$)", caption)
    if not is_caption or not 0 < len(title) <= _LONGEST_BARE_NAME:
        return product.title
    is_bare = product.title.isupper() or (len(title) == 1 and not is_english(title[0]))
    return f"{product.title} {caption}" if is_bare else product.title


def link_words(product: Product) -> list[str]:
    """Those of the handle and of the link's last part that the name lacks, such as a colour or "womens"."""
    page = unquote(urlsplit(product.url).path).rstrip("/").rpartition("/")[2] if product.url else ""
    slugs = [slug for text in (product.id, page.partition(".")[0]) if (slug := _SLUG.fullmatch(text))]
    if not slugs:
        return []
    named = set(words(name_of(product)))
    return [word for slug in slugs for word in words(slug[0]) if word.isalpha() and word not in named]


def without_brand(name: str, brand: str) -> str:
    """Black Diamond names no colour, and The Children's Place no department. Both are folded."""
    before, found, after = name.partition(brand) if brand else (name, "", "")
    whole_words = found and not before[-1:].isalnum() and not after[:1].isalnum()
    return before + after if whole_words else name
