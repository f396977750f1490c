"""The dialogue's current search, as the tools see it."""

from dataclasses import replace

from graph.context import Context
from graph.dialogue import Dialogue
from tools.request import Request, Said
from tools.search.search import Search


def search_of(
    dialogue: Dialogue, context: Context, *, wants_more: bool = False, again: bool = False
) -> Search:
    """With `again`, the search's latest list is to be shown as it was."""
    replies, texts = [exchange.reply for exchange in dialogue.exchanges], dialogue.searched_texts()
    transcript = (
        Said(
            exchange.message,
            texts.get(turn, ""),
            asked=before.question.attribute if before and before.question else None,
            shown=tuple(product.id for product in exchange.reply.products) if exchange.reply else (),
        )
        for turn, (exchange, before) in enumerate(zip(dialogue.exchanges, [None, *replies], strict=False), 1)
    )
    request = Request(
        transcript=tuple(transcript),
        turns=dialogue.turns,
        wishes=dialogue.wishes,
        like=context.catalog.number_of(dialogue.like) if dialogue.like else None,
        sort=dialogue.sort,
        sort_by=dialogue.sort_by,
        profile=dialogue.profile,
        rejected=dialogue.rejected,
        last_override=dialogue.last_override,
        page_start=dialogue.page_start,
        wants_more=wants_more,
        again=dialogue.listed if again else (),
    )
    search = context.policy.search(context.catalog, request, context.meaning, context.switched_off)
    search = replace(search, heeds_owner=context.policy.heeds_owner)
    # The reply would name the product that the list is like.
    is_like_a_hidden_one = request.like is not None and request.like in search.hidden
    return replace(search, request=replace(request, like=None)) if is_like_a_hidden_one else search
