from litestar import Router

from gieok_gateway.catalog.models import chat_routes, summary_routes

ROUTES = [Router("/v1", tags=["Settings"], route_handlers=[*chat_routes.ROUTES, *summary_routes.ROUTES])]
