"""A black-and-white PNG to a grid."""

import io
import struct

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazelib.maze import MazeError, check_size
from mazelib.reading.grid import Grid, Reading

PNG = b"\x89PNG"
DARK, LIGHT = 85, 170
DAMAGED = "The PNG is damaged or cut off. Save or download it again."


def read_png(data: bytes, reading: Reading) -> Grid:
    """Black is wall. A cell is the largest square of pixels that the whole picture is made of."""
    if reading.wall not in ("", "1", "BLACK", "0", "WHITE"):
        raise MazeError('The walls of a PNG are black or white. Leave out wall=, or give wall="white".')
    red, green, blue = _channels(data)
    black = (red < DARK) & (green < DARK) & (blue < DARK)
    neither = ~black & ((red < LIGHT) | (green < LIGHT) | (blue < LIGHT))
    if neither.any():
        row, col = divmod(int(neither.argmax()), neither.shape[1])
        raise MazeError(
            f"The pixel at row {row}, column {col} is neither black nor white. "
            "Save the picture in black and white, without smoothing, and give the ends as start= and end=."
        )
    edges = [np.flatnonzero((side[1:] != side[:-1]).any(axis=1)) + 1 for side in (black, black.T)]
    scale = int(np.gcd.reduce(np.concatenate([*edges, black.shape])))
    if scale > 1:
        reading.notes.append(f"Each square of {scale}x{scale} pixels was read as one cell.")
    walls = black[::scale, ::scale]
    if reading.wall in ("0", "WHITE"):
        walls = ~walls
        reading.notes.append("White was read as wall.")
    reading.wall = ""
    return Grid(np.where(walls, b"#", b".").tobytes().decode(), walls.shape[1])


def _channels(data: bytes) -> list[NDArray[np.uint8]]:
    """Red, green and blue, as the picture looks on white paper."""
    if data[12:16] != b"IHDR" or len(data) < 24:
        raise MazeError(DAMAGED)
    width, height = struct.unpack(">II", data[16:24])
    check_size(height, width)
    try:
        Image.open(io.BytesIO(data), formats=["PNG"]).verify()  # decoding alone skips the checksums
        image = Image.open(io.BytesIO(data), formats=["PNG"])
        if image.mode.startswith("I"):  # Pillow would clip 16-bit gray, not scale it
            gray = np.asarray(image)
            return [np.where(gray == image.info.get("transparency", -1), 255, gray >> 8).astype(np.uint8)] * 3
        paper = Image.new("RGBA", image.size, "white")
        return [np.asarray(band) for band in Image.alpha_composite(paper, image.convert("RGBA")).split()[:3]]
    except Exception as error:  # Pillow has no one class for bad data
        raise MazeError(DAMAGED) from error
