"""Takes a card and its picture out of JSON, PNG or CHARX. The content shows which it is."""

import base64
import zlib
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from itertools import islice
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from gieok_gateway.base.api import TooLarge
from gieok_gateway.base.files.documents import Json, mapping, read_values
from gieok_gateway.base.files.report import Report
from gieok_gateway.features.card_files import png
from gieok_gateway.features.card_files.kinds import Kind, expect
from gieok_runtime.problems import Invalid

JSON_BYTES = 16 * 2**20
PICTURE_BYTES = 32 * 2**20
MAX_MEMBERS = 50_000
JPEG, ZIP, ZIP_MEMBER = b"\xff\xd8\xff", b"PK", b"PK\x01\x02"
OTHER_IMAGES = (b"GIF8", b"RIFF")
BINARY = (png.SIGNATURE, JPEG, ZIP, *OTHER_IMAGES)
EMBEDDED = ("embeded://", "embedded://", "__asset:")


def unpack(data: bytes, report: Report) -> tuple[Json, bytes | None]:
    if data.startswith(png.SIGNATURE):
        card = document(png.card_in(data, JSON_BYTES), "card", report)
        _icon(card, report)
        return card, data
    if data.startswith(ZIP) or (data.startswith(JPEG) and ZIP_MEMBER in data):
        card, icon = _charx(data, report)
        return card, icon or (data if data.startswith(JPEG) else None)
    if data.startswith(BINARY):
        raise Invalid("This image holds no character card. Get the original PNG, JSON or CHARX file.")
    card = document(data, "card", report)
    return card, _picture(_icon(card, report), lambda _: None, report)


def document(data: bytes, kind: Kind, report: Report) -> Json:
    """Reads the one JSON object of a card or a lorebook."""
    values = read_values(data, report)
    if len(data) > JSON_BYTES:
        expect(kind, next(values)[1])
        raise TooLarge(f"The JSON of a {kind} may have {JSON_BYTES >> 20} MB.")
    _, first = next(values)
    expect(kind, first)
    if not isinstance(first, dict):
        raise Invalid(f"This JSON is not a {kind}: it must be one object.")
    for line, _ in islice(values, 1):
        raise Invalid(f"Line {line}: more JSON follows the {kind}. A file may hold only one.")
    return first


def assets_of(card: Json) -> list[Json]:
    assets = mapping(card.get("data")).get("assets")
    return [each for each in assets if isinstance(each, dict)] if isinstance(assets, list) else []


def main_icon(assets: list[Json]) -> Json | None:
    icons = [each for each in assets if each.get("type") == "icon"]
    return next((each for each in icons if each.get("name") == "main"), icons[0] if icons else None)


def _icon(card: Json, report: Report) -> str:
    icon = main_icon(assets := assets_of(card))
    if others := [str(each.get("name")) for each in assets if each is not icon]:
        report.note("Assets other than the avatar are not imported", *others)
    return str(icon.get("uri")) if icon else "ccdefault:"


def _picture(uri: str, member: Callable[[str], bytes | None], report: Report) -> bytes | None:
    found = None
    if uri.startswith(EMBEDDED):
        found = member(uri.partition("://")[2])
    elif uri.startswith("data:"):
        with suppress(ValueError):
            found = base64.b64decode(uri.partition(",")[2])
    if not found and uri != "ccdefault:":
        report.note("The card's icon is not in the file, and addresses are never fetched")
    return found


def _charx(data: bytes, report: Report) -> tuple[Json, bytes | None]:
    if data.count(ZIP_MEMBER) > MAX_MEMBERS:
        raise TooLarge(f"A CHARX may hold {MAX_MEMBERS:,} files.")
    try:
        with ZipFile(BytesIO(data)) as archive:
            names = archive.namelist()
            # Zipping the unpacked folder again puts everything one level down.
            path = min((each for each in names if f"/{each}".endswith("/card.json")), key=len, default="")
            if not path:
                raise Invalid("This zip holds no card.json, so it is not a CHARX card.")
            folder = path.removesuffix("card.json")
            card = document(_member(archive, path, JSON_BYTES), "card", report)
            if f"{folder}module.risum" in names:
                report.note("The RisuAI module in the file is not imported: scripts are never run")

            def member(name: str) -> bytes | None:
                return _member(archive, folder + name, PICTURE_BYTES) if folder + name in names else None

            return card, _picture(_icon(card, report), member, report)
    except (BadZipFile, zlib.error, EOFError, ValueError, OverflowError, RuntimeError) as error:
        raise Invalid("This CHARX cannot be unpacked: it is damaged, cut short or encrypted.") from error


def _member(archive: ZipFile, name: str, max_bytes: int) -> bytes:
    member = archive.getinfo(name)
    if member.file_size > max_bytes:
        raise TooLarge(f"A file in this CHARX unpacks to more than {max_bytes >> 20} MB.")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # The others unpack without a bound.
        raise Invalid("The files in a CHARX must be stored or deflated. Zip it again with those settings.")
    with archive.open(member) as file:
        return file.read(max_bytes)
