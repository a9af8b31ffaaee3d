"""Reads the web client's files once, and keeps them ready to send."""

import gzip
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from string import Template

FOLDER = Path(__file__).parent / "static"
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


@dataclass(frozen=True)
class Asset:
    media_type: str
    plain: bytes
    gzipped: bytes


@dataclass(frozen=True)
class Site:
    version: str
    """This hash of all files is in their addresses, so that a browser can keep them for good."""
    page: Asset
    files: dict[str, Asset]


@cache
def site() -> Site:
    files = {
        path.relative_to(FOLDER).as_posix(): make_asset(MEDIA_TYPES[path.suffix], path.read_bytes())
        for path in sorted(FOLDER.rglob("*"))
        if path.suffix in MEDIA_TYPES
    }
    version = sha256(b"".join(name.encode() + each.plain for name, each in files.items())).hexdigest()[:12]
    base = f"/static/{version}"
    # Named up front, or the browser would find the modules one level of imports at a time.
    links = [f'<link rel="stylesheet" href="{base}/{name}">' for name in files if name.endswith(".css")]
    links += [f'<link rel="modulepreload" href="{base}/{name}">' for name in files if name.endswith(".js")]
    page = Template((FOLDER / "index.html").read_text(encoding="utf-8"))
    return Site(
        version, make_asset("text/html", page.substitute(base=base, links="\n".join(links)).encode()), files
    )


def make_asset(media_type: str, content: bytes) -> Asset:
    return Asset(media_type, content, gzip.compress(content))
