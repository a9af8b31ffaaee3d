"""Reads and writes the chunks of a PNG file, and the card that its text chunks hold."""

import base64
import struct
import zlib
from collections.abc import Iterator, Mapping
from itertools import count

from gieok_gateway.base.api import TooLarge
from gieok_runtime.problems import Invalid

SIGNATURE = b"\x89PNG\r\n\x1a\n"
TEXT_KINDS = (b"tEXt", b"zTXt", b"iTXt")
KEYWORDS = (b"ccv3", b"chara")
"""The first of these keywords that a file has is used."""
MAX_CHUNKS = 100_000


def card_in(png: bytes, max_bytes: int) -> bytes:
    texts, whole = {}, False
    for kind, chunk in _chunks(png):
        whole = kind == b"IEND"
        if kind in TEXT_KINDS:
            texts[bytes(chunk[8:88]).partition(b"\0")[0].lower()] = kind, chunk
    if not (found := next((texts[word] for word in KEYWORDS if word in texts), None)):
        cause = "Apps that resize or convert images remove it" if whole else "The file is cut short"
        raise Invalid(f"This PNG holds no character card. {cause}: get the original file.")
    kind, chunk = found
    if zlib.crc32(chunk[4:-4]) != int.from_bytes(chunk[-4:]):
        raise Invalid("The card in this PNG is damaged: its checksum is wrong.")
    try:
        text = _text(kind, bytes(chunk[8:-4]).partition(b"\0")[2], max_bytes * 2)
        return text if text.lstrip().startswith(b"{") else base64.b64decode(text + b"==")
    except (ValueError, zlib.error) as error:
        raise Invalid("The card in this PNG is damaged: it cannot be decoded.") from error


def with_texts(png: bytes, texts: Mapping[str, bytes]) -> bytes:
    """Returns the image with these text chunks, in base64, and no others."""
    kept = [chunk for kind, chunk in _chunks(png) if kind not in (*TEXT_KINDS, b"IEND")]
    added = [_chunk(b"tEXt", word.encode() + b"\0" + base64.b64encode(text)) for word, text in texts.items()]
    return b"".join([SIGNATURE, *kept, *added, _chunk(b"IEND", b"")])


def _chunks(png: bytes) -> Iterator[tuple[bytes, memoryview]]:
    """Yields each chunk with its length and checksum, up to where the file ends or breaks off."""
    start, view = len(SIGNATURE), memoryview(png)
    for number in count():
        if number == MAX_CHUNKS:
            raise TooLarge(f"A PNG may have {MAX_CHUNKS:,} chunks.")
        kind, end = png[start + 4 : start + 8], start + 12 + int.from_bytes(png[start : start + 4])
        if end > len(png):
            return
        yield kind, view[start:end]
        if kind == b"IEND":
            return
        start = end


def _text(kind: bytes, body: bytes, max_bytes: int) -> bytes:
    packed = kind == b"zTXt" or (kind == b"iTXt" and body.startswith(b"\1"))
    if kind == b"iTXt":
        _language, _translated_keyword, body = body[2:].split(b"\0", 2)
    elif packed:
        body = body[1:]
    if packed and len(body := zlib.decompressobj().decompress(body, max_bytes + 1)) > max_bytes:
        raise TooLarge(f"The card in this PNG unpacks to more than {max_bytes >> 20} MB.")
    return body


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
