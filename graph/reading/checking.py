"""Judging a reader of messages by the table of cases. pytest and `shopclerk prompts check` share it."""

from collections.abc import Callable, Iterator, Sequence

from graph.apply import apply
from graph.commands import AskAbout, Command, Compare, MoreLike, Reject
from graph.dialogue import Dialogue
from graph.mentions import root
from graph.reading.intent import intent_of
from graph.reading.parser import parse
from graph.reply import Question, Reply, ShownProduct, Usage
from prompts.cases import ReadingCase
from tools.catalog.catalog import Catalog
from tools.language.words import words
from tools.wishes import Range, Wish

ReadMessage = Callable[[str, Dialogue, Catalog], Sequence[Command]]

# A fixed list keeps the cases about reading, whatever the search would have shown. Ids are places.
_SHOWN = (
    ("Pinecairn Calder Waterproof Rain Jacket (Teal)", "Pinecairn", 89.0),
    ("Norhaven Tarn Down Jacket (Black)", "Norhaven", 120.0),
    ("Fellgate Moor Fleece Jacket (Red)", "Fellgate", 45.0),
    ("Ostrand Harbor Denim Jacket (White)", "Ostrand", 60.0),
    ("Marlowe & Finch Ridge Wool Jacket (Green)", "Marlowe & Finch", 150.0),
)


def judge(case: ReadingCase, read: ReadMessage, catalog: Catalog) -> list[str]:
    """What `read` gets wrong in this case."""
    before = dialogue_before(case, catalog)
    commands = read(case.say, before, catalog)
    return misses(case, commands, apply(before, case.say, commands))


def dialogue_before(case: ReadingCase, catalog: Catalog) -> Dialogue:
    """The regex parser reads the earlier messages, so that every reader starts from the same dialogue."""
    dialogue = Dialogue(session_id="case")
    for message in case.after:
        dialogue = apply(dialogue, message, parse(message, dialogue, catalog))
        dialogue = dialogue.ending_with(_reply(case, dialogue.turn))
        dialogue = dialogue.having_listed(product.id for product in dialogue.latest_list())
    return dialogue


def misses(case: ReadingCase, commands: Sequence[Command], after: Dialogue) -> list[str]:
    """Each way in which the outcome is not what the case expects, in words."""
    return [*_command_misses(case, commands, after), *_wish_misses(case, after), *_search_misses(case, after)]


def _command_misses(case: ReadingCase, commands: Sequence[Command], after: Dialogue) -> Iterator[str]:
    if case.intent and (intent := intent_of(commands, after)) != case.intent:
        yield f"the intent is {intent}, not {case.intent}"
    given = {name for command in commands for name in _names(command)}
    yield from (f"no command {name}" for name in case.commands if name not in given)
    yield from (f"unwanted command {name}" for name in case.no_commands if name in given)
    places = [product_id for command in commands for product_id in _products(command)]
    if case.points_at is not None and places != list(map(str, case.points_at)):
        yield f"points at [{', '.join(places)}], not {list(case.points_at)}"


def _wish_misses(case: ReadingCase, after: Dialogue) -> Iterator[str]:
    def standing(pattern: str) -> list[Wish]:
        return [wish for search in (after, *after.waiting) for wish in search.wishes if _fits(wish, pattern)]

    def is_firm(pattern: str) -> bool:
        return any(wish.firm for wish in standing(pattern))

    yield from (f'no wish "{pattern}"' for pattern in case.wishes if not standing(pattern))
    yield from (f'no firm wish "{pattern}"' for pattern in case.firm if not is_firm(pattern))
    yield from (f'"{pattern}" is firm' for pattern in case.never_firm if is_firm(pattern))
    yield from (f'unwanted wish "{_written(wish)}"' for pattern in case.gone for wish in standing(pattern))


def _search_misses(case: ReadingCase, after: Dialogue) -> Iterator[str]:
    searched = words(" ".join(after.searched_texts().values()))
    yield from (f'"{word}" is not searched' for word in case.searched if word not in searched)
    yield from (f'"{word}" is still searched' for word in case.unsearched if word in searched)
    if case.same_search and after.page_start == after.turn - 1 > 0:
        yield "the search changed"


def _names(command: Command) -> list[str]:
    values = (getattr(command, field, None) for field in ("order", "count", "topic", "attribute"))
    return [command.type, *(f"{command.type}: {value}" for value in values if value)]


def _products(command: Command) -> Sequence[str]:
    if isinstance(command, MoreLike) and command.product_id:
        return [command.product_id]
    return command.product_ids if isinstance(command, AskAbout | Compare | Reject) else ()


def _fits(wish: Wish, pattern: str) -> bool:
    """The slot "any" is for values that a reader may fairly file under more than one."""
    label, _, value = pattern.partition(": ")
    is_refusal = label.partition(" ")[0] == "not"
    slot = (label.removeprefix("not") if is_refusal else label).strip()
    if wish.wanted == is_refusal or slot not in ("", "any", wish.slot):
        return False
    if wish.budget and value:
        return value == _written_budget(wish.budget)
    return {*map(root, words(value))} <= {*map(root, words(wish.value))}


def _written(wish: Wish) -> str:
    return f"{'' if wish.wanted else 'not '}{wish.slot}: {wish.value}"


def _written_budget(budget: Range) -> str:
    if budget.low is not None and budget.high is not None:
        return f"{budget.low:g} to {budget.high:g}"
    amounts = {"up to": budget.high, "from": budget.low, "around": budget.around}
    return " ".join(f"{name} {amount:g}" for name, amount in amounts.items() if amount is not None)


def _reply(case: ReadingCase, turn: int) -> Reply:
    unknown = dict.fromkeys(("rating", "rating_count", "url", "image", "variant"))
    alike = {"currency": "USD", "categories": ["Jackets"], "available": True, "meets_all": True, "why": []}
    products = [
        ShownProduct.model_validate(
            {"id": str(place), "title": title, "brand": brand, "price": price, **alike, **unknown}
        )
        for place, (title, brand, price) in enumerate(_SHOWN, 1)
    ]
    text = f"Which {case.asked} would you like?" if case.asked else "What else matters to you?"
    question = {"attribute": case.asked or "other", "text": text, "options": case.options}
    return Reply(
        session_id="case",
        turn=turn,
        kind="results",
        message=text,
        router="regex",
        total=len(products),
        products=products,
        comparison=None,
        question=Question.model_validate(question),
        understood=[],
        usage=Usage(),
    )
