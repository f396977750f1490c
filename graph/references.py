"""Which shown products a shopper points at: "the second one", "the black one", "the Nike", "it"."""

import re
from collections.abc import Callable, Sequence

from graph.dialogue import Dialogue
from graph.mentions import root, roots
from graph.reply import ShownProduct
from tools.catalog.catalog import Catalog
from tools.catalog.naming import link_words, name_of
from tools.language.lexicon import COLORS, FILLER
from tools.language.words import fold, words

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_CARDINALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {word: number for names in (ORDINALS, _CARDINALS) for number, word in enumerate(names, 1)}
_PLACE = re.compile(r"(\d{1,2})(?:st|nd|rd|th)?")
_SEPARATOR = re.compile(r",|&|\b(?:and|or|vs|versus|with|to(?! last)|against)\b")
_PRICE = re.compile(r"[$£€₹¥] ?(\d+(?:\.\d+)?)|(\d{1,9}(?:\.\d+)?) (?:dollar|buck|quid|pound|euro)")
_POINTING = frozenset(
    words(
        "the a of one ones item items product products option options result results pair number no nr "
        "model shown list on in from it its that this these those them they "
        "both all any each either which you showed before earlier"
    )
)
_PLURAL = frozenset({"these", "those", "them", "they", "all", "ones"})
_EXTREMES: dict[str, Callable[[ShownProduct], float | None]] = {
    "cheap|least expensive|less expensive|lowest price": lambda shown: shown.price and -shown.price,
    "expensive|price[yi]|prici|dear|highest price": lambda shown: shown.price,
    "(?:best|top|highest|better) (?:rated|reviewed)": lambda shown: shown.rating,
}


def resolve(words: str, dialogue: Dialogue, catalog: Catalog) -> tuple[str, ...]:
    """The ids that `words` point at, in the order named; none if they fit nothing that was shown."""
    parts = [part for part in _SEPARATOR.split(fold(words)) if part.strip()] or [""]
    found = [shown.id for part in parts for shown in _resolve_one(part, dialogue, catalog)]
    return tuple(dict.fromkeys(found))


def _resolve_one(text: str, dialogue: Dialogue, catalog: Catalog) -> Sequence[ShownProduct]:
    latest, said = dialogue.latest_list(), words(text)
    if price := _PRICE.search(text):
        amount = float(price[1] or price[2])
        near = [shown for shown in latest if shown.price is not None and abs(shown.price - amount) < 1]
        return [shown for shown in near if shown.price == amount] or near
    telling = [word for word in said if word not in _POINTING]
    if not telling:
        return _pointed_at(said, dialogue)
    if (placed := _by_place(telling, latest)) is not None:
        return placed
    for cue, measure in _EXTREMES.items():
        if re.search(rf"\b(?:{cue})", " ".join(telling)):
            among = dialogue.focus() if dialogue.focus()[1:] else latest
            among = [shown for shown in among if shown.meets_all] or among
            known = [shown for shown in among if measure(shown) is not None]
            return sorted(known, key=lambda shown: -(measure(shown) or 0))[:1]
    if telling == ["other"]:
        return _the_other(dialogue)
    described = _by_description(telling, dialogue, catalog)
    return described if "ones" in said or "both" in said else described[:1]


def _the_other(dialogue: Dialogue) -> Sequence[ShownProduct]:
    """Of those that were last shown together, as two that were compared."""
    together = next((reply.products for reply in reversed(dialogue.replies()) if reply.products[1:]), [])
    in_focus = {shown.id for shown in dialogue.focus()}
    return [shown for shown in (*together, *dialogue.latest_list()) if shown.id not in in_focus][:1]


def _pointed_at(said: list[str], dialogue: Dialogue) -> Sequence[ShownProduct]:
    latest, focus = dialogue.latest_list(), dialogue.focus()
    if said[-1:] == ["one"] and not {"this", "that", "the"} & set(said):
        return latest[:1]
    if "both" in said:
        return focus if len(focus) == 2 else latest[:2]
    if "all" in said or "of" in said:
        return latest
    matches = [shown for shown in latest if shown.meets_all] or latest
    return (focus or matches) if _PLURAL & set(said) else (focus or latest)[:1]


def _number(word: str) -> int | None:
    return int(found[1]) if (found := _PLACE.fullmatch(word)) else _NUMBERS.get(word)


def _by_place(said: list[str], latest: list[ShownProduct]) -> Sequence[ShownProduct] | None:
    """None when the words name no place on the list."""
    numbers = [number for number in map(_number, said) if number]
    if said[0] in ("first", "top", "last", "bottom") and len(said) > 1 and (count := _number(said[1])):
        if said[1] in _CARDINALS or said[1].isdigit():
            return latest[:count] if said[0] in ("first", "top") else latest[-count:]
    elif "last" in said or said in (["bottom"], ["final"]):
        return latest[-numbers[0] :][:1] if numbers else latest[-1:]
    if said == ["top"]:
        return latest[:1]
    if said == ["middle"]:
        return latest[len(latest) // 2 :][:1]
    # "The 64 GB one" describes a product, while "the second jacket" counts them.
    if numbers and (len(numbers) == len(said) or (_number(said[0]) and not said[0].isdigit())):
        return [latest[number - 1] for number in numbers if number <= len(latest)]
    return None


def _by_description(said: list[str], dialogue: Dialogue, catalog: Catalog) -> list[ShownProduct]:
    """The newest list that has a product with all these words, in its name or else in its options."""
    named = [word for word in said if word not in FILLER] or said
    spellings = [{root(word), root(catalog.vocabulary.correct(word))} for word in named]
    for products in dialogue.lists()[:10]:
        for describe in (_as_shown, lambda shown: _as_listed(shown, catalog)):
            held = [(shown, _with_color_families(describe(shown))) for shown in products]
            if fitting := [shown for shown, text in held if all(forms & text for forms in spellings)]:
                return fitting
    return []


def _as_shown(shown: ShownProduct) -> str:
    options = shown.variant.options.values() if shown.variant else ()
    return " ".join([shown.title, shown.brand or "", shown.product_kind or "", *options])


def _as_listed(shown: ShownProduct, catalog: Catalog) -> str:
    product = catalog.product(shown.id)
    if product is None:
        return ""
    options = [value for variant in product.variants for value in variant.options.values()]
    short = (value for value in product.details.values() if len(value) < 80)
    return " ".join(
        [_as_shown(shown), name_of(product), *link_words(product), *product.categories[-1:], *options, *short]
    )


def _with_color_families(text: str) -> set[str]:
    """A navy coat is "the blue one"."""
    said = words(text)
    return {*map(root, said), *roots(" ".join(COLORS.get(word, "") for word in said))}
