"""The reference page is Swagger UI, whose files come from an installed package."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.metadata import distribution

from gieok_gateway.http.web.assets import Asset, make_asset

PACKAGE, FOLDER = "flask-swagger-ui", "flask_swagger_ui/dist"
MEDIA_TYPES = {"swagger-ui.css": "text/css", "swagger-ui-bundle.js": "text/javascript"}
SCRIPT = 'SwaggerUIBundle({url: "/openapi.json", dom_id: "main", deepLinking: true, validatorUrl: null})'
POLICY = (
    "default-src 'none'",
    f"script-src 'self' 'sha256-{b64encode(sha256(SCRIPT.encode()).digest()).decode()}'",
    "style-src 'self'",
    "img-src 'self' data: blob:",  # The stylesheet holds its icons, and a downloaded avatar is a blob.
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
)


@cache
def assets_version() -> str:
    """Returns the version that is in the files' addresses, so that a browser can keep them for good."""
    return distribution(PACKAGE).version


@cache
def assets() -> dict[str, Asset]:
    """Reads the files without importing their package, which would import Flask."""
    package = distribution(PACKAGE)
    return {
        name: make_asset(media_type, package.locate_file(f"{FOLDER}/{name}").read_bytes())
        for name, media_type in MEDIA_TYPES.items()
    }


def html() -> bytes:
    base = f"/docs/assets/{assets_version()}"
    return f"""<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Gieok API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{base}/swagger-ui.css">
<main></main>
<script src="{base}/swagger-ui-bundle.js"></script>
<script>{SCRIPT}</script>
</html>""".encode()
