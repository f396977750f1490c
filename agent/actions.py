"""The page's buttons. They become commands directly and never go to a model."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from graph.commands import Command, GoBack, MoreLike, Retract, Want
from graph.dialogue import Dialogue
from graph.history import place_in_history
from graph.reading.parser import parse
from tools.catalog.catalog import Catalog
from tools.errors import UserError
from tools.language.lexicon import canonical_size
from tools.wishes import Frozen, Span, Topic

_LONGEST_VALUE = 200


class InvalidAction(UserError):
    """A button names something that this conversation or catalog does not have."""


class Choose(Frozen):
    """Answers a question with one of its options."""

    type: Literal["choose"]
    attribute: Topic
    value: str = Field(min_length=1, max_length=_LONGEST_VALUE)


class Drop(Frozen):
    """Takes back a wish, by its id in `understood`."""

    type: Literal["drop"]
    wish_id: str


class MoreLikeThis(Frozen):
    type: Literal["more_like"]
    product_id: str


class Back(Frozen):
    """Returns to the list before, or to the search for the thing that `to` names, such as a group."""

    type: Literal["back"]
    to: str = Field(default="", max_length=_LONGEST_VALUE)


Action = Annotated[Choose | Drop | MoreLikeThis | Back, Field(discriminator="type")]


def press(
    actions: Sequence[Action], message: str, dialogue: Dialogue, catalog: Catalog
) -> tuple[str, tuple[Command, ...]]:
    """The words that the buttons add to `message`, and their commands."""
    text = message
    commands: list[Command] = []
    for action in actions:
        if text:
            text += "; "
        start = len(text)
        words, meant = _read(action, dialogue, catalog)
        text += words
        span: Span = (start, len(text))
        commands += [command.model_copy(update={"span": span}) for command in meant]
    return text[len(message) :], tuple(commands)


def _read(action: Action, dialogue: Dialogue, catalog: Catalog) -> tuple[str, list[Command]]:
    match action:
        case Choose():
            return action.value, [_chosen(action, dialogue, catalog)]
        case Drop():
            return _dropped(action, dialogue)
        case MoreLikeThis():
            product = catalog.product(action.product_id)
            if product is None:
                raise InvalidAction(f"The catalog has no product with the id {action.product_id[:40]!r}.")
            return f"More like “{product.title}”", [MoreLike(product_id=product.id)]
        case Back():
            return f"Show {action.to}" if action.to else "Back", [_gone_back(action, dialogue)]


def _dropped(action: Drop, dialogue: Dialogue) -> tuple[str, list[Command]]:
    """After a reply in groups, the wish may belong to any group. That group becomes the current search."""
    groups = _groups_in_last_reply(dialogue)
    grouped_searches = dialogue.history[-groups:] if groups else ()
    for search in (dialogue, *grouped_searches):
        for wish in search.wishes:
            if wish.id == action.wish_id:
                turn_to = [] if search is dialogue else [GoBack(to=" ".join(search.kinds))]
                return f"Drop “{wish.value}”", [*turn_to, Retract(wish_id=wish.id)]
    raise InvalidAction("That wish is no longer part of the search.")


def _groups_in_last_reply(dialogue: Dialogue) -> int:
    replies = dialogue.replies()
    return len(replies[-1].groups) if replies else 0


def _gone_back(action: Back, dialogue: Dialogue) -> GoBack:
    # A search that found nothing is no list to return to, so it is undone.
    found_nothing = any(reply.kind == "no_match" and not reply.products for reply in dialogue.replies()[-1:])
    back = GoBack(to=action.to, undoes=found_nothing and not action.to)
    if place_in_history(back, dialogue) is None:
        raise InvalidAction("There is no such list to go back to.")
    return back


def _chosen(action: Choose, dialogue: Dialogue, catalog: Catalog) -> Command:
    if action.attribute == "budget":
        wants = (command for command in parse(action.value, dialogue, catalog) if isinstance(command, Want))
        if budget := next((want for want in wants if want.budget), None):
            return budget
        raise InvalidAction(f"{action.value!r} is not a price or a range of prices.")
    back = GoBack(to=action.value)
    if (
        action.attribute == "category"
        and _groups_in_last_reply(dialogue)
        and place_in_history(back, dialogue) is not None
    ):
        return back
    as_listed = {"size": canonical_size(action.value), "brand": action.value}.get(action.attribute)
    question = dialogue.open_question()
    asked = (
        question.name
        if question and question.attribute == action.attribute and action.value in question.options
        else None
    )
    slot = asked or ("feature" if action.attribute == "other" else action.attribute)
    return Want(slot=slot, value=as_listed or action.value.lower())
