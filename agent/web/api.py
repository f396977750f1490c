"""The routes under /api."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Literal, Self
from weakref import WeakValueDictionary

import anyio
from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field, model_validator

from agent.actions import Action
from agent.clerk import MAX_MESSAGE_LENGTH, Clerk, UnknownConversation
from agent.service import find_product
from agent.store.sql import SqlConversations
from agent.web.errors import ERROR_RESPONSES
from graph.dialogue import Dialogue
from graph.reply import Reply
from tools.catalog.product import Product, Variant
from tools.catalog.shop import Shop
from tools.owner.cart import cart_url

MAX_ACTIONS = 20
MAX_REQUEST_ID_LENGTH = 100
TURNS_AT_ONCE = 500
"""Each has a thread. There are this many so that turns waiting for Gemini do not use them up."""


class ChatRequest(BaseModel):
    """A message, pressed buttons, or both."""

    model_config = ConfigDict(extra="forbid", json_schema_extra={"examples": [{"message": "a warm jacket"}]})

    # The clerk checks the length, so that the limit is the same for HTTP, MCP and Python.
    message: str | None = Field(default=None, description=f"At most {MAX_MESSAGE_LENGTH:,} characters.")
    actions: list[Action] | None = Field(default=None, max_length=MAX_ACTIONS)
    session_id: str | None = Field(default=None, description="From an earlier reply. Leave it out to begin.")
    request_id: str | None = Field(
        default=None,
        min_length=1,
        max_length=MAX_REQUEST_ID_LENGTH,
        description="Your name for this request. Repeated in a conversation, it returns the first reply.",
    )

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.message is None and not self.actions:
            raise ValueError("give a message or at least one action")
        return self


class PastExchange(BaseModel):
    message: str
    reply: Reply
    request_id: str | None = Field(default=None, exclude_if=lambda given: given is None)


class Conversation(BaseModel):
    session_id: str
    turn: int
    exchanges: list[PastExchange]


class ProductEvent(BaseModel):
    """The shopper opened a product, or pressed its buy button."""

    model_config = ConfigDict(extra="forbid")

    type: Literal["opened", "chosen"]
    product_id: str


class VariantForSale(Variant):
    cart_url: str | None


class ProductForSale(Product):
    """A listing, with the links that put it in the shop's basket. What is sold out has none."""

    variants: list[VariantForSale]  # type: ignore[assignment]
    cart_url: str | None
    """Only for a product without variants."""


class Queues:
    """Keeps a conversation's requests in their order of arrival, and the waiting ones off the threads."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, anyio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def join(self, session_id: str | None) -> AsyncIterator[None]:
        lock = anyio.Lock() if session_id is None else self._locks.setdefault(session_id, anyio.Lock())
        async with lock:
            yield


def api_routes(clerk: Clerk, store: SqlConversations) -> APIRouter:
    routes = APIRouter(prefix="/api", responses=ERROR_RESPONSES)
    queues = Queues()
    threads = anyio.CapacityLimiter(TURNS_AT_ONCE)

    @routes.post("/chat")
    async def chat(request: ChatRequest) -> Reply:
        """Takes one turn, which is stored before it is answered."""
        session_id, actions = request.session_id, request.actions or ()
        message, request_id = request.message or "", request.request_id
        turn = partial(clerk.chat, message, session_id, actions=actions, create=False, request_id=request_id)
        async with queues.join(session_id):
            return await anyio.to_thread.run_sync(turn, limiter=threads)

    @routes.get("/conversations/{session_id}")
    def read_conversation(session_id: str) -> Conversation:
        """Each message with the reply that it got."""
        dialogue = stored_dialogue(store, session_id)
        past = [
            PastExchange(message=each.message, reply=each.reply, request_id=each.request_id)
            for each in dialogue.exchanges
            if each.reply
        ]
        return Conversation(session_id=session_id, turn=dialogue.turn, exchanges=past)

    @routes.delete("/conversations/{session_id}", status_code=204, response_class=Response)
    async def delete_conversation(session_id: str) -> None:
        async with queues.join(session_id):
            if not await anyio.to_thread.run_sync(store.delete, session_id, limiter=threads):
                raise UnknownConversation

    @routes.post("/conversations/{session_id}/events", status_code=204, response_class=Response)
    async def note_event(session_id: str, event: ProductEvent) -> None:
        """Keeps it for the owner's report. It does not count as a turn."""

        def record() -> None:
            clerk.record_event(session_id, event.type, find_product(clerk, event.product_id).id)

        async with queues.join(session_id):
            await anyio.to_thread.run_sync(record, limiter=threads)

    @routes.get("/products/{product_id:path}")
    def read_product(product_id: str) -> ProductForSale:
        """The whole listing, with its variants."""
        return _for_sale(find_product(clerk, product_id), clerk.catalog.shop)

    return routes


def _for_sale(product: Product, shop: Shop) -> ProductForSale:
    offers = [
        VariantForSale(**dict(offer), cart_url=cart_url(shop, product, offer) if offer.available else None)
        for offer in product.offers()
    ]
    variants, link = (offers, None) if product.variants else ([], offers[0].cart_url)
    return ProductForSale(**dict(product) | {"variants": variants, "cart_url": link})


def stored_dialogue(store: SqlConversations, session_id: str) -> Dialogue:
    dialogue = store.load(session_id)
    if dialogue is None:
        raise UnknownConversation
    return dialogue
