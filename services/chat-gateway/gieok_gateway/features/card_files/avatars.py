"""Avatars are drawn again from their pixels, so that nothing else in an upload is ever served."""

import struct
from io import BytesIO

from PIL import Image, ImageOps

from gieok_gateway.base.api import TooLarge
from gieok_gateway.features.card_files import png
from gieok_runtime.problems import Invalid

MEDIA_TYPE = "image/webp"
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MAX_PIXELS = 40_000_000
LONGEST_SIDE = 1_024
BLANK_SIZE, BLANK_COLOUR = (400, 600), "#5b6078"


def redraw(data: bytes) -> bytes:
    too_large = TooLarge(f"An image may have {MAX_PIXELS // 10**6} million pixels.")
    if data.startswith(png.SIGNATURE):
        data = png.with_texts(data, {})  # Pillow refuses a file with as much text as a card can have.
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as source:
            if source.width * source.height > MAX_PIXELS:
                raise too_large
            source.draft("RGB", (LONGEST_SIDE, LONGEST_SIDE))
            image = source.convert("RGBA" if source.has_transparency_data else "RGB")
            image = ImageOps.exif_transpose(_shrunk(image))
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, struct.error) as error:
        raise Invalid("The image is damaged, or is not a PNG, JPEG, WebP or GIF.") from error
    image.info.clear()
    return _saved(image, "WEBP", quality=90, method=2)


def _shrunk(image: Image.Image) -> Image.Image:
    """Pillow's `thumbnail` may round the width of a very thin image down to nothing."""
    scale = min(LONGEST_SIDE / max(image.size), 1)
    width, height = (max(round(side * scale), 1) for side in image.size)
    return image.resize((width, height), reducing_gap=2)


def as_png(avatar: bytes | None) -> bytes:
    image = Image.open(BytesIO(avatar)) if avatar else Image.new("RGB", BLANK_SIZE, BLANK_COLOUR)
    return _saved(image, "PNG", compress_level=3)


def _saved(image: Image.Image, kind: str, **options: int) -> bytes:
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()
