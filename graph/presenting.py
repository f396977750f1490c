"""Products, wishes and questions as a reply shows them."""

from graph.dialogue import Dialogue
from graph.labels import wish_label
from graph.reasons import reasons_for
from graph.reply import Question, ShownProduct, ShownVariant, Understood
from tools.catalog.catalog import Catalog
from tools.challenge import Attribute
from tools.planner.plan import Plan
from tools.search.search import Search
from tools.selection.offers import best_offer
from tools.selection.select import Selection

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
        meets_all=selection.outcome == "matches" and not offer.limits_broken,
        why=reasons_for(search, number, offer),
    )


def understood(dialogue: Dialogue, catalog: Catalog) -> list[Understood]:
    return [
        Understood(id=wish.id, slot=wish.slot, value=wish_label(wish, catalog.currency), wanted=wish.wanted)
        for wish in dialogue.wishes
    ]


def question_of(plan: Plan) -> Question | None:
    if plan.attribute is None:
        return None
    return Question(attribute=plan.attribute, text=_QUESTIONS[plan.attribute], options=plan.options)
