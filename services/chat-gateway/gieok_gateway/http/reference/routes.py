"""Serves the OpenAPI document, and the page that shows it."""

from importlib.metadata import version
from typing import Any

from litestar import Litestar, Request, Response, Router, get
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin, OpenAPIRenderPlugin
from litestar.params import FromPath
from litestar.routes import HTTPRoute

from gieok_gateway.base.api import REQUEST_BYTES
from gieok_gateway.http.reference import page
from gieok_gateway.http.reference.document import Json, corrected
from gieok_gateway.http.web.routes import HEADERS, Encodings, send_asset
from gieok_runtime.problems import NotFound


def configuration() -> OpenAPIConfig:
    headers = HEADERS | {"Content-Security-Policy": "; ".join(page.POLICY)}
    return OpenAPIConfig(
        title="Gieok",
        version=version("gieok"),
        openapi_router=Router(
            "/docs", route_handlers=[get_asset], response_headers=headers, include_in_schema=False
        ),
        use_handler_docstrings=True,
        operation_id_creator=lambda handler, _method, _path: handler.handler_name,
        render_plugins=[_AsPage(path="/"), _AsJson()],
    )


def document_of(app: Litestar) -> Json:
    if "document" not in app.state:
        uploads = [
            handler.handler_name
            for route in app.routes
            if isinstance(route, HTTPRoute)
            for handler in route.route_handlers
            if isinstance(limit := handler.request_max_body_size, int) and limit > REQUEST_BYTES
        ]
        app.state["document"] = corrected(app.openapi_schema.to_schema(), uploads)
    document: Json = app.state["document"]
    return document


class _AsPage(OpenAPIRenderPlugin):
    def render(self, request: Request[Any, Any, Any], openapi_schema: Json) -> bytes:
        return page.html()


class _AsJson(JsonRenderPlugin):
    def render(self, request: Request[Any, Any, Any], openapi_schema: Json) -> bytes:
        return self.render_json(request, document_of(request.app))


@get("/openapi.json", include_in_schema=False)
async def get_document(request: Request[Any, Any, Any]) -> Json:
    return document_of(request.app)


@get("/assets/{version:str}/{name:str}", sync_to_thread=True)
def get_asset(version: FromPath[str], name: FromPath[str], encodings: Encodings = "") -> Response[bytes]:
    if asset := page.assets().get(name):
        return send_asset(asset, encodings, lasting=version == page.assets_version())
    raise NotFound("file")


ROUTES = [get_document]
