"""Whether a message is a question, and of which sort."""

from graph.commands import AskAbout, AskRange, Command
from graph.reading.parser.asked import DOES_IT, IT, Asked
from graph.reading.parser.choosing import to_buy, to_choose
from graph.reading.parser.clauses import Clause
from graph.reading.parser.cues import pattern
from graph.reading.parser.idle_questions import asks_for_another
from graph.reading.parser.message import Message
from graph.reading.parser.product_questions import about_products, to_see_a_listing
from graph.reading.parser.ranges import asks_what_a_kind_costs, range_asked
from graph.reading.parser.remarks import certain_topic
from graph.reading.parser.search_commands import read_search
from graph.reading.parser.steering import SORTS, is_against, only_points, pointing_act
from tools import thresholds
from tools.attributes.shop_schema import PRICE
from tools.language.units import ASPECTS

_OF_THE_RANGE = pattern("{W}s (?:that )?you (?:carry|stock|sell)")
_BUT_MORE_SO = pattern(
    f"but (?:a bit |slightly )?(?:{'|'.join(w for w in ASPECTS if w.endswith('er'))}){{END}}"
)
_STEERING = {
    "similar", "cheaper", "dearer", "more", "dislike", "back", "undo", "start_with", "start_over",
    "complaint", "help", "other", "give_up",
}  # fmt: skip


def read_question(message: Message, clauses: list[Clause]) -> list[Command]:
    """Empty if the message is none of these."""
    asked = Asked(message, clauses)
    if _is_an_answer(asked) or _is_a_remark(asked):
        return []
    if _is_surely_of_the_one(asked):
        whole = AskAbout(product_ids=asked.focus, topic=asked.topic, span=asked.whole)
        return to_choose(asked) or to_see_a_listing(asked) or [whole]
    if _is_steering(asked):
        return []
    readings = (_about_the_range, to_choose, to_buy, to_see_a_listing, about_products)
    return next(filter(None, (reading(asked) for reading in readings)), [])


def _is_surely_of_the_one(asked: Asked) -> bool:
    """Customers' questions name other products, and hold cues by chance."""
    is_alone = len(asked.focus) == 1 and set(asked.ids) <= set(asked.focus)
    is_sure = asked.message.acts.get("ask_product", 0) >= thresholds.OVERRULES
    return is_alone and is_sure and not asks_for_another(asked.message)


def _is_steering(asked: Asked) -> bool:
    asks_to_choose = asked.questions and (
        asked.labels & {"advice", "compare", "range", "price_range"} or asked.offers_a_choice
    )
    is_of_it = "tell" in asked.labels or bool(asked.focus and asked.questions and DOES_IT.search(asked.text))
    asks_to_choose = asks_to_choose or _is_surely_choosing(asked)
    steers = (
        asked.labels & (_STEERING - {"back"} if is_of_it else _STEERING)
        and not asks_to_choose
        and not asked.is_about_the_one
    )
    wants_another = "pointer" not in asked.labels and asks_for_another(asked.message)
    steers = steers or any(asked.message.find(_BUT_MORE_SO)) or "basket" in asked.labels or wants_another
    asks_for_their_other = "same_maker" in asked.labels and asked.names_a_kind()
    ends_by_lifting = bool(asked.clauses) and asked.clauses[-1].lifts_a_wish
    return bool(steers or asks_for_their_other or ends_by_lifting) or any(map(_turns_one_down, asked.clauses))


def _is_surely_choosing(asked: Asked) -> bool:
    """The tagger knows it for what it is, whatever cue it happens to hold."""
    if not asked.labels.isdisjoint({"similar", "dislike", "cheaper", "dearer"}):
        return False
    is_of_some = asked.act in ("buy", "compare") and asked.message.is_surely(asked.act)
    return is_of_some or asked.message.acts.get("advice", 0) >= thresholds.BEYOND_DOUBT


def _is_a_remark(asked: Asked) -> bool:
    """The "it" of "will it get here by Friday?" is no product."""
    return len(asked.focus) != 1 and "pointer" not in asked.labels and bool(certain_topic(asked.message))


def _is_an_answer(asked: Asked) -> bool:
    """One guess was shown with a question, and this is the reply to that."""
    has_a_mark = "?" in asked.message.written and asked.labels.isdisjoint({"change", "give_up", "replace"})
    is_pending = len(asked.focus) == 1 and asked.message.question is not None
    return is_pending and not (
        has_a_mark or asked.labels & {"pointer", "tell", "buy"} or asked.is_about_the_one
    )


def _about_the_range(asked: Asked) -> list[Command]:
    slot = range_asked(asked.message, asked.clauses)
    is_of_a_kind = not (asked.focus or IT.search(asked.text))
    if not slot and is_of_a_kind and asks_what_a_kind_costs(asked.message, asked.clauses):
        slot = PRICE
    is_a_sort = asked.labels.intersection(SORTS) and not asked.labels & {"range", "price_range"}
    if slot is None or is_a_sort or "service" in asked.labels or _is_about_one_product(asked):
        return []
    return [*read_search(asked.message, asked.clauses, for_range=True), AskRange(slot=slot)]


def _is_about_one_product(asked: Asked) -> bool:
    if _OF_THE_RANGE.search(asked.text) and "pointer" not in asked.labels:
        return False
    if len(asked.ids) == 1 and not asked.message.dialogue.lists() and not asked.is_surely("ask_product"):
        # Where each colour is a listing of its own, the name stands for them all.
        product = asked.message.catalog.product(asked.ids[0])
        return bool(product and product.variants)
    is_of_the_shop = pattern("you|your|there").search(asked.text) and not IT.search(asked.text)
    is_of_the_page = asked.page and pattern("it|this").search(asked.text)
    return bool(asked.pointers or is_of_the_page or (len(asked.focus) == 1 and not is_of_the_shop))


def _turns_one_down(clause: Clause) -> bool:
    if not clause.has("pointer") or clause.is_question or (clause.has("buy") and not clause.is_negative):
        return False
    act = pointing_act(clause.message)
    return not only_points(clause) and (act == "reject" or (is_against(clause) and act in (None, "buy")))
