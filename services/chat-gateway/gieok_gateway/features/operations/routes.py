from litestar import Router

from gieok_gateway.base.accounts.guards import admin_only
from gieok_gateway.features.operations import check_routes, dead_letter_routes, health_routes, reindex_routes

ROUTES = [
    Router(
        "/v1/admin",
        route_handlers=[
            *health_routes.ROUTES,
            *check_routes.ROUTES,
            *dead_letter_routes.ROUTES,
            *reindex_routes.ROUTES,
        ],
        guards=[admin_only],
        tags=["Admin: operations"],
    )
]
