"""Dialogues made out of a catalog, for a shop that has none. They are rule-made and closer to the listing
than a person's words, so weights fitted on them trust shared words more than they should."""

import random
from collections.abc import Sequence

from evaluator.sessions import GroundTruth, Session
from tools.attributes.standard import STANDARD, ListingTexts
from tools.catalog.kinds import kind_of_product
from tools.catalog.product import Product
from tools.language.lexicon import FILLER, synonyms
from tools.language.words import words

_WORDS_A_WISH = 3
_WORDS_QUOTED = 6
_FACTS = 4


def sessions_from(products: Sequence[Product], count: int, seed: int = 0) -> list[Session]:
    chance = random.Random(seed)
    return [_session(product, chance) for product in chance.sample(products, min(count, len(products)))]


def _session(product: Product, chance: random.Random) -> Session:
    colors, materials = (STANDARD[slot].of_listing(ListingTexts(product)) for slot in ("color", "material"))
    sentences = [product.title, *product.bullets, *product.description.split(". ")]
    manners = chance.choices([_reworded, _quoted_in_part], weights=[3, 1], k=_FACTS)
    facts = [("feature", say(chance.choice(sentences), chance)) for say in manners]
    facts += [("color", f"in {color}") for color in sorted(colors)[:1]]
    facts += [("material", f"made of {material}") for material in sorted(materials)[:1]]
    if product.price:
        facts.append(("budget", f"my budget is {product.price * chance.uniform(1, 2.5) + 1:.0f} at most"))
    facts = [fact for fact in facts if fact[1]]
    kind = kind_of_product(product) or _reworded(product.title, chance)
    return Session(
        sample_id=f"made_{product.id}",
        scenario_type="plain",
        ground_truth=GroundTruth(parent_asin=product.id),
        opener=f"I'm after {chance.choice([kind, *synonyms(kind)])}",
        facts=chance.sample(facts, min(_FACTS, len(facts))),
    )


def _quoted_in_part(text: str, chance: random.Random) -> str:
    said = text.split()
    start = chance.randrange(max(len(said) - _WORDS_QUOTED, 1))
    return " ".join(said[start : start + _WORDS_QUOTED])


def _reworded(text: str, chance: random.Random) -> str:
    """A few of its words, out of order, each under any of its names."""
    telling = [word for word in words(text) if word not in FILLER and word.isalpha()]
    picked = chance.sample(telling, min(_WORDS_A_WISH, len(telling)))
    return " ".join(chance.choice([word, *synonyms(word)]) for word in picked)
