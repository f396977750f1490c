"""What each term of the evidence measures. A test fails when the ranker weighs one that is not here."""

_WISHES = {
    "budget": "the budget",
    "gender": "the wish for a department, such as women's",
    "color": "the colour",
    "material": "the material",
    "size": "the size",
    "brand": "the brand",
    "measure": "a wish for an amount, such as a width",
    "feature": "any other wish",
}

TERM_MEANINGS = {
    # invert
    "tier_exact": "The challenge's customer would have said exactly this of it.",
    "tier_values": "The shopper quoted values from its listing. Rare values count more.",
    "shelf": "The shopper's words hold the name of its narrowest category.",
    "shelf_read_out": "The shopper read out the name of its narrowest category.",
    "phrases": "Its listing has three or more of the shopper's words in a row.",
    "surely_the_kind": "The chance that it is the kind named, counted again when that wish is firm.",
    "of_the_head_noun": "It is the thing asked for, or another sort of that thing.",
    "name_described": "The share of its name that the shopper said, when they describe it at length.",
    "name_length": "Discounts a long name, which has the words of many descriptions.",
    "description_to_listing": "How near in meaning such a description is to its listing.",
    "description_to_shelf": "How near in meaning such a description is to its category.",
    "meets_the_need": "It is of a kind that meets the need described.",
    "like_what_meets_it": "It is near in meaning to the kinds that meet the need.",
    "suggested": "It is of a kind that meets the need described, under the challenge's policy.",
    # match: words
    "same_words": "Its listing has the shopper's words. Those that titles often use count more.",
    "telling_words": "As same_words, but related words from the thesaurus count too.",
    "rare_words": "Its listing has the shopper's words or related ones. Rare ones count more.",
    "words_in_title": "Its title or categories have the shopper's words or related ones.",
    "words_for_its_kind": "One of the shopper's words is the noun for what it is.",
    "nearest_words": "For each word said, the nearest in meaning that its listing has.",
    "chance_words": "Corrects nearest_words for length, since a long listing shares words by chance.",
    "number_with_unit": "It has a number that was said bare, joined to a unit: 24 and 24V.",
    # match: wishes
    "category": "The chance that it is the kind of product asked for.",
    "code": "The message has its id, SKU or barcode.",
    "avoided": "Every variant has something that the shopper refused.",
    "price_far": "How far its price is from the one named with “around”.",
    "price_far_below": "How far its price is from the top of the budget, under the challenge's policy.",
    **{f"{slot}_met": f"A variant meets {wish}." for slot, wish in _WISHES.items()},
    **{f"{slot}_broken": f"Every variant breaks {wish}." for slot, wish in _WISHES.items()},
    # match: meaning
    "conversation_to_listing": "How near in meaning the whole search is to its listing.",
    "conversation_to_passage": "How near in meaning the whole search is to its best sentence.",
    "messages_to_listing": "How near in meaning each message is to its listing, summed.",
    "messages_to_passage": "How near in meaning each message is to its best sentence, summed.",
    "opening_to_shelf": "How near in meaning the first message is to its category.",
    "typical_listing": "Discounts a listing that is near in meaning to almost anything.",
    # rerank_popularity
    "popularity": "Its share of the shop's reviews, when the shopper quotes a listing.",
    "prior_reviews": "The logarithm of its number of reviews.",
    "prior_priced": "It has a price.",
    "prior_length": "The length of its listing against the shop's median.",
    "profile": "Its listing has the tags of the shopper's profile.",
}


def meaning_of(term: str) -> str:
    """A ranker of the user's own may add terms."""
    return TERM_MEANINGS.get(term, "Not one of Shopclerk's own terms.")
