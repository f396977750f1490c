"""Shopclerk and the hybrid baseline as a person meets them, for cases and judged queries."""

from collections import defaultdict
from itertools import count
from pathlib import Path
from typing import Any, cast

from evaluator.agents import OURS, environment, load_agent, pinned_settings
from evaluator.baselines.hybrid import Hybrid
from evaluator.cases.expectations import ReplyJson
from evaluator.catalog import products_in
from tools.catalog.catalog import Catalog
from tools.catalog.demo import DEMO_CATALOG
from tools.errors import UserError

_PAGE = 10


class Shopclerk:
    """With no language model. `record` is that of the latest turn."""

    def __init__(self, catalog: Path | None, shop: Path | None = None, *, vectors: bool = True) -> None:
        settings = pinned_settings(vectors=vectors) | {"AGENT_SHOP": str(shop or "")}
        self._agent = cast(Any, load_agent(OURS, catalog or DEMO_CATALOG, settings))
        if vectors and not self._agent.clerk.build_vectors():
            raise UserError(f"{catalog} is measured with vectors, and they cannot be built.")
        self.record: Any = None
        self._agent.clerk.observers.append(lambda record: setattr(self, "record", record))

    @property
    def catalog(self) -> Catalog:
        catalog: Catalog = self._agent.clerk.catalog
        return catalog

    def chat(self, message: str, session_id: str | None) -> ReplyJson:
        reply: ReplyJson = self._agent.chat(message, session_id)
        if failures := self._agent.clerk.failures:
            raise UserError(f"The agent failed on {message!r}: {dict(failures)}")
        return reply


class SearchBox:
    """The hybrid baseline's first page for all that was said. Like any search box, it calls each a match."""

    def __init__(self, catalog: Path | None, shop: Path | None = None) -> None:
        with environment({"AGENT_SHOP": str(shop or "")}):
            self._hybrid = Hybrid(catalog or DEMO_CATALOG)
            self._prices = {product.id: product.price for product in products_in(catalog or DEMO_CATALOG)}
        self._said: defaultdict[str, list[str]] = defaultdict(list)
        self._ids = map(str, count())

    def chat(self, message: str, session_id: str | None) -> ReplyJson:
        session_id = session_id or next(self._ids)
        self._said[session_id].append(message)
        products = [
            {"id": found, "price": self._prices.get(found), "meets_all": True, "variant": None}
            for found in self._hybrid.rank(" ".join(self._said[session_id]), _PAGE)
        ]
        page = {"kind": "results", "message": "", "total": len(products), "comparison": None}
        return {"session_id": session_id, "products": products, **page}
