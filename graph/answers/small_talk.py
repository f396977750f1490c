"""Short, honest replies to what is not a search."""

from collections.abc import Sequence

from graph.answers.answer import Answer
from graph.dialogue import Dialogue
from graph.phrasing import listed, quoted, wish_label
from graph.reply import Gap
from tools.owner.rules import departments_shown
from tools.search.search import Search

_KINDS_NAMED = 5
_GAPS: dict[str, Gap] = {"service": "unanswered", "complaint": "not_understood", "unclear": "not_understood"}
_HELP = (
    "Tell me what you're after in your own words, with any budget, size or color. You can then change your "
    'mind, ask about a product, or say "compare 1 and 2", "something cheaper" or "show me more".'
)


def small_talk(topics: Sequence[str], dialogue: Dialogue, search: Search) -> Answer:
    gap = next((gap for topic, gap in _GAPS.items() if topic in topics), None)
    return Answer(kind="chat", message=_message(topics, dialogue, search), gap=gap)


def _message(topics: Sequence[str], dialogue: Dialogue, search: Search) -> str:
    """Of several topics ("thanks, and where is my order?"), the one that most needs a reply gets it."""
    catalog, searching = search.catalog, bool(dialogue.latest_list())
    if "service" in topics:
        contact = catalog.shop.contact
        whom = f"The shop can help: {contact}" if contact else "Please ask the shop directly."
        unseen = "orders, baskets, deliveries, returns or payments"
        return f"I can only search the catalog, so I can't see {unseen}. {whom}"
    if "complaint" in topics:
        wishes = quoted([wish_label(wish) for wish in dialogue.wishes])
        understood = (
            f"I understood {wishes}. What should I change?" if wishes else "What kind of thing are you after?"
        )
        return f"Sorry about that. {understood}"
    if "unclear" in topics:
        return f"Sorry, I didn't understand that. I read English only. {_what_we_sell(search)}".strip()
    if "help" in topics:
        return f"{_HELP} {_what_we_sell(search)}".strip()
    if "goodbye" in topics:
        return "Goodbye, and thanks for stopping by."
    if "thanks" in topics:
        return "You're welcome. Tell me if you'd like to look for anything else."
    if "greeting" in topics:
        opening = f"Hello, and welcome to {catalog.shop.name}." if catalog.shop.name else "Hello!"
    elif "nod" in topics:
        opening = "All right."
    else:
        opening = "I can't help with that, but I can find things in this shop."
    if searching:
        return f"{opening} Shall we carry on with your search, or look for something else?"
    return " ".join(filter(None, (opening, _what_we_sell(search), "What are you looking for?")))


def _what_we_sell(search: Search) -> str:
    kinds = departments_shown(search.catalog, search.hidden)[:_KINDS_NAMED]
    return f"Our range includes {listed(kinds)}." if kinds else ""
