"""Serves the web client. It needs no token: all that it shows, it gets from the public API."""

from typing import Annotated

from litestar import Response, Router, get
from litestar.params import FromPath, HeaderParameter

from gieok_gateway.http.web.assets import Asset, site
from gieok_runtime.problems import NotFound

POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self' blob:",
    "connect-src 'self'",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # With these two the browser itself refuses innerHTML and its like.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)
HEADERS = {
    "Content-Security-Policy": "; ".join(POLICY),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=()",
    "Referrer-Policy": "no-referrer",
    "Vary": "Accept-Encoding",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}

Encodings = Annotated[str, HeaderParameter(name="Accept-Encoding")]


@get("/")
async def get_page(encodings: Encodings = "") -> Response[bytes]:
    return send_asset(site().page, encodings, lasting=False)


@get("/static/{version:str}/{name:path}")
async def get_file(version: FromPath[str], name: FromPath[str], encodings: Encodings = "") -> Response[bytes]:
    """In an upgrade, another replica's page asks for another version. It gets ours, but may not keep it."""
    if asset := site().files.get(name.removeprefix("/")):
        return send_asset(asset, encodings, lasting=version == site().version)
    raise NotFound("file")


def send_asset(asset: Asset, encodings: str, *, lasting: bool) -> Response[bytes]:
    headers = HEADERS | {"Cache-Control": "max-age=31536000, immutable" if lasting else "no-cache"}
    if "gzip" in encodings:
        return Response(
            asset.gzipped, media_type=asset.media_type, headers=headers | {"Content-Encoding": "gzip"}
        )
    return Response(asset.plain, media_type=asset.media_type, headers=headers)


ROUTES = [Router("/", route_handlers=[get_page, get_file], include_in_schema=False)]
