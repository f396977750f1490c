"""The chat page and the corner button's settings, filled in for this shop."""

import html
import json
import mimetypes
import re
from pathlib import Path
from string import Template
from typing import Annotated

from fastapi import APIRouter, Header, Query, Response
from fastapi.responses import HTMLResponse, JSONResponse

from agent.clerk import Clerk
from agent.web.accent import DEFAULT_ACCENT, LIGHT, accent_stylesheet, shades_of
from agent.web.guards import allowed_origins, framing_refusal
from agent.web.openers import example_openers

STATIC_FOLDER = Path(__file__).parent / "static"
_TEMPLATE = Path(__file__).parent / "page.html"
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_SITE = re.compile(r"https?://[^/?#]+")
_GREETING = "Say it in your own words: what it is for, a colour, a budget. I’ll narrow it down with you."
_BUTTON = "Help me choose"


def page_routes(clerk: Clerk, *, debug: bool) -> APIRouter:
    # Windows' registry may call a script plain text, and a browser then refuses to run it.
    for suffix, media_type in _STATIC_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    routes = APIRouter()
    origins = allowed_origins(clerk.settings)
    template = Template(_TEMPLATE.read_text(encoding="utf-8"))

    @routes.api_route("/", methods=["GET", "HEAD"])
    def page(
        referer: Annotated[str, Header()] = "", sec_fetch_dest: Annotated[str, Header()] = ""
    ) -> HTMLResponse:
        framed_in = _SITE.findall(referer)[:1] if sec_fetch_dest == "iframe" else []
        if refusal := framing_refusal(framed_in, origins):
            return _in_place_of_the_chat(refusal)
        catalog = clerk.catalog
        shop = catalog.shop
        config = {
            "openers": example_openers(catalog),
            "contact": shop.contact,
            "logo": shop.look.logo,
            "hasCartLinks": shop.cart_url_template is not None,
            # Where a link that is only a path leads, when no page of the shop's is around the chat.
            "site": next(
                (found[0] for link in (shop.url_template or "", *origins) if (found := _SITE.match(link))),
                None,
            ),
            "debug": debug,
        }
        texts = {
            "name": shop.name or "Shopclerk",
            "greeting": shop.look.greeting or _GREETING,
            "config": json.dumps(config),
        }
        return HTMLResponse(template.substitute({name: html.escape(text) for name, text in texts.items()}))

    @routes.get("/accent.css")
    def accent() -> Response:
        stylesheet = accent_stylesheet(clerk.catalog.shop.look.accent or DEFAULT_ACCENT)
        return Response(stylesheet, media_type="text/css")

    @routes.get("/embed.json")
    def embed_settings(site: Annotated[tuple[str, ...], Query()] = ()) -> JSONResponse:
        look = clerk.catalog.shop.look
        shades = shades_of(look.accent or DEFAULT_ACCENT, LIGHT)
        settings = {
            "button": look.button or _BUTTON,
            "fill": shades.fill,
            "onFill": shades.on_fill,
            "refusal": framing_refusal(site, origins),
        }
        # Any site may read it, or one that is not listed could not be told so.
        return JSONResponse(settings, headers={"Access-Control-Allow-Origin": "*"})

    return routes


def _in_place_of_the_chat(refusal: str) -> HTMLResponse:
    """Any site may frame this page, since it holds nothing to press."""
    text = f'<!doctype html><html lang="en"><title>Shopping assistant</title><p>{html.escape(refusal)}</p>'
    # Beside frame-ancestors, browsers ignore X-Frame-Options.
    return HTMLResponse(text, 403, {"Content-Security-Policy": "default-src 'none'; frame-ancestors *"})
