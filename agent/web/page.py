"""The chat page, filled in for this shop."""

import html
import json
from functools import lru_cache
from pathlib import Path
from string import Template

from fastapi import APIRouter
from fastapi.responses import HTMLResponse

from agent.clerk import Clerk
from agent.web.openers import example_openers
from tools.catalog.catalog import Catalog

STATIC_FOLDER = Path(__file__).parent / "static"
_TEMPLATE = Path(__file__).parent / "page.html"


def page_routes(clerk: Clerk, *, debug: bool) -> APIRouter:
    routes = APIRouter()

    @lru_cache(maxsize=1)
    def render(catalog: Catalog) -> str:
        openers = example_openers(catalog)
        config = json.dumps({"openers": openers, "contact": catalog.shop.contact, "debug": debug})
        template = Template(_TEMPLATE.read_text(encoding="utf-8"))
        return template.substitute(
            name=html.escape(catalog.shop.name or "Shopclerk"), config=html.escape(config)
        )

    @routes.api_route("/", methods=["GET", "HEAD"])
    def page() -> HTMLResponse:
        return HTMLResponse(render(clerk.catalog))

    return routes
