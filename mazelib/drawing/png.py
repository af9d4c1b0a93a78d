"""Frames as PNG: small for a picture that is kept, quick for one on a slider."""

import io
import struct
import zlib
from functools import lru_cache

import numpy as np
from PIL import Image

from mazelib.drawing import style
from mazelib.drawing.panels import Codes

_BAND = 16  # rows of pixels


def as_image(frame: Codes) -> Image.Image:
    image = Image.fromarray(frame)
    image.putpalette(style.palette().getpalette() or [])
    return image


def small_png(frame: Codes, effort: int = 6) -> bytes:
    file = io.BytesIO()
    as_image(frame).save(file, "png", compress_level=effort)
    return file.getvalue()


def quick_png(frame: Codes) -> bytes:
    """Compress band by band, and only the bands not seen lately: a step leaves most of them as they were.

    Pillow compresses the whole picture each time, which takes longer than all the rest of a step.
    """
    height, width = frame.shape
    rows = np.full((height, 1 + width), 2, dtype=np.uint8)  # filter 2: a row less the one above it
    rows[:, 1:] = frame
    rows[1:, 1:] -= frame[:-1]
    bands = b"".join(_deflated(rows[top : top + _BAND].tobytes()) for top in range(0, height, _BAND))
    chunks = [
        b"IHDR" + struct.pack(">II5B", width, height, 8, 3, 0, 0, 0),  # 8 bits a pixel, with a palette
        b"PLTE" + bytes(style.palette().getpalette() or []),
        # A zlib stream: its header, the bands, an empty last block, and its checksum.
        b"IDAT\x78\x01" + bands + b"\x03\x00" + zlib.adler32(rows.data).to_bytes(4),
        b"IEND",
    ]
    framed = ((len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


@lru_cache(maxsize=128)
def _deflated(band: bytes) -> bytes:
    """Deflate blocks that can be joined: they end on a whole byte, and refer to nothing before them."""
    packer = zlib.compressobj(1, wbits=-15, strategy=zlib.Z_RLE)
    return packer.compress(band) + packer.flush(zlib.Z_SYNC_FLUSH)
