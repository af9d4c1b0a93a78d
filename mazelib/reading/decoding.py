"""Bytes to text, and text to its plainest spelling."""

import math
import re
import string
import unicodedata

from mazelib.maze import MazeError

OTHER_FILES = {
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": "a workbook or another packed file. Save the sheet as CSV",
    rb"\xff\xd8\xff|GIF8|II\*\0|MM\0\*|RIFF|%PDF|BM....\0\0": "not text or PNG. Save it as a PNG",
    rb"\x93NUMPY": "a numpy array. Read it with parse(numpy.load(name))",
}
ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252", "latin_1"]
FAMILIAR = set(string.printable + "█\xa0")
# The look-alikes that Unicode's own normal form leaves alone.
PLAIN = str.maketrans(
    {
        **{char: str(int(char)) for char in map(chr, range(0x660, 0x1000)) if char.isdecimal()},
        **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\ufe0f", ""),  # invisible
        **dict.fromkeys("\x85\u2028\u2029", "\n"),
        **dict(zip("\u2018\u2019\u201c\u201d\u060c\u061b", "''\"\",;", strict=True)),
    }
)


def decode(data: bytes) -> str:
    """The text in a file, whichever way an editor encoded it."""
    from charset_normalizer import from_bytes

    for signature, what in OTHER_FILES.items():
        if re.match(signature, data, re.DOTALL):
            raise MazeError(f"This file is {what}.")
    # The library's own ranking looks for prose, and so takes some UTF-8 mazes of █ for other encodings.
    return max(map(str, from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)), key=_likeness)


def _likeness(text: str) -> float:
    """The share of characters that mazes are written in; less than none for binary data."""
    sample = unicodedata.normalize("NFKC", text[:10_000]).translate(PLAIN)
    return -1 if "\0" in sample else sum(char in FAMILIAR for char in sample) / max(1, len(sample))


def plain(text: str) -> str:
    """The text with one kind of line end, and ASCII in place of its look-alikes."""
    text = text.removesuffix("\x1a")  # DOS's end of file
    if control := re.search(r"[\x00-\x08\x0e-\x1f]", text[:10_000]):
        raise MazeError(
            f"This is binary data, or damaged or cut off: character {control.start()} is {control[0]!r}. "
            "Give plain text, CSV or a PNG."
        )
    text = unicodedata.normalize("NFKC", text).translate(PLAIN)
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
