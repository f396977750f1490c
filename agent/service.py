"""What the HTTP and MCP servers both do with a clerk and its stored conversations."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from agent.clerk import Clerk
from agent.store.sql import SqlConversations
from tools.catalog.product import Product
from tools.errors import UserError
from tools.notices import warn_once
from tools.owner.rules import always_hidden

SWEEP_SECONDS = 600


class UnknownProduct(UserError):
    pass


def find_product(clerk: Clerk, product_id: str) -> Product:
    catalog = clerk.catalog
    product = catalog.product(product_id)
    if product is None or catalog.number_of(product_id) in always_hidden(catalog):
        raise UnknownProduct(f"The catalog has no product with the id {product_id!r:.80}.")
    return product


@contextmanager
def sweeping(store: SqlConversations) -> Iterator[None]:
    """Deletes expired conversations, now and from time to time. Closes the store at the end."""
    stop = threading.Event()

    def sweep() -> None:
        while not stop.is_set():
            try:
                store.delete_expired()
            except UserError as error:
                warn_once(str(error))
            stop.wait(SWEEP_SECONDS)

    sweeper = threading.Thread(target=sweep, name="expiry", daemon=True)
    sweeper.start()
    try:
        yield
    finally:
        stop.set()
        sweeper.join()
        store.close()
