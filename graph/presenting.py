"""Products, wishes and questions as a reply shows them."""

from graph.budgets import budget_label
from graph.dialogue import Dialogue
from graph.reply import Question, ShownProduct, ShownVariant, Understood
from tools.catalog.catalog import Catalog
from tools.challenge import Attribute
from tools.planner.plan import Plan
from tools.search.search import Search
from tools.selection.offers import Offer, best_offer, listed_words, met_wishes
from tools.selection.select import Selection
from tools.wishes import Wish

_MOST_REASONS = 5
_QUESTIONS: dict[Attribute, str] = {
    "category": "What kind of thing did you have in mind?",
    "color": "Any colour in mind?",
    "material": "Do you prefer a material?",
    "size": "Which size do you need?",
    "style": "Is there a style you're after?",
    "brand": "Do you have a brand in mind?",
    "budget": "How much would you like to spend?",
    "use_case": "What will it be used for?",
    "feature": "Is there a feature it must have?",
    "other": "What else matters to you?",
}


def shown_product(search: Search, selection: Selection, number: int) -> ShownProduct:
    product, offer = search.catalog.at(number), best_offer(search, number)
    variant = ShownVariant(sku=offer.variant.sku, options=offer.variant.options)
    return ShownProduct(
        id=product.id,
        title=product.title,
        brand=product.brand,
        price=offer.price,
        currency=product.currency or search.catalog.currency,
        categories=product.categories,
        rating=product.rating,
        rating_count=product.rating_count,
        url=product.url,
        image=offer.variant.image or product.image,
        available=offer.variant.available,
        variant=variant if product.variants else None,
        meets_all=selection.outcome == "matches" and not offer.broken,
        why=_reasons(search, number, offer),
    )


def wish_label(wish: Wish, catalog: Catalog) -> str:
    return budget_label(wish.budget, catalog.currency) if wish.budget and catalog.currency else wish.value


def understood(dialogue: Dialogue, catalog: Catalog) -> list[Understood]:
    return [
        Understood(id=wish.id, slot=wish.slot, value=wish_label(wish, catalog), wanted=wish.wanted)
        for wish in dialogue.wishes
    ]


def question_of(plan: Plan) -> Question | None:
    if plan.attribute is None:
        return None
    return Question(attribute=plan.attribute, text=_QUESTIONS[plan.attribute], options=plan.options)


def _reasons(search: Search, number: int, offer: Offer) -> list[str]:
    met = [wish_label(wish, search.catalog) for wish in met_wishes(search, offer)]
    reasons = list(dict.fromkeys([*listed_words(search, number)[:3], *met]))[-_MOST_REASONS:]
    if number in search.coded:
        reasons = ["has that code"]
    if search.limits.has_budget and offer.price is None:
        reasons.append("price not listed")
    if not offer.variant.available:
        reasons.append("sold out")
    return reasons or [_fallback_reason(search, number)]


def _fallback_reason(search: Search, number: int) -> str:
    """No word is shared, so the product is here by its kind, by meaning or by popularity."""
    if search.kind and number in search.kind.members:
        return search.kind.name
    if search.request.sort:
        return {"price_low": "low price", "price_high": "high price"}.get(
            search.request.sort, "by its ratings"
        )
    if search.statements:
        return "close to what you described"
    return "popular" if search.catalog.prior[number] > 0 else "from the range"
