"""Bytes to text, and text to its plainest spelling."""

import codecs
import re
import unicodedata

from mazelib.maze import MazeError

OTHER_FILES = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook or another packed file. Save the sheet as CSV",
    (b"\xff\xd8\xff", b"GIF8", b"II*\0", b"MM\0*", b"RIFF", b"%PDF"): "not text or PNG. Save it as a PNG",
}
# The mark of UTF-32 begins with that of UTF-16, so it goes first.
ENCODINGS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
    (codecs.BOM_UTF8,): "utf-8",
}
PLAIN = {
    **{chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},  # full-width
    **{char: str(unicodedata.decimal(char)) for char in map(chr, range(0x660, 0x1000)) if char.isdecimal()},
    **dict.fromkeys("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " "),
    **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\ufe0f", ""),  # invisible
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    **dict(zip("\u2018\u2019\u201c\u201d\u060c\u061b", "''\"\",;", strict=True)),
    "\u2026": "...",
}
FANCY = re.compile(f"[{''.join(PLAIN)}]")


def decode(data: bytes) -> str:
    """The text in a file, whichever way an editor encoded it."""
    for signatures, what in OTHER_FILES.items():
        if data.startswith(signatures):
            raise MazeError(f"This file is {what}, and load that.")
    encoding = next((name for marks, name in ENCODINGS.items() if data.startswith(marks)), None)
    head = data[:1000]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if encoding is None and abs(even - odd) > len(head) / 8:  # in UTF-16, ASCII has a zero on one side
        encoding = "utf-16-le" if odd > even else "utf-16-be"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding is None:
            return data.decode("cp1252", errors="replace")
        raise MazeError(
            f"The file is binary, damaged or cut off at byte {error.start}. Save it again as UTF-8 text."
        ) from None


def plain(text: str) -> str:
    """The text with one kind of line end, and ASCII in place of its look-alikes."""
    text = text.removesuffix("\x1a")  # DOS's end of file
    if control := re.search(r"[\x00-\x08\x0e-\x1f]", text[:10_000]):
        raise MazeError(
            f"This is binary data, not a maze: character {control.start()} is {control[0]!r}. "
            "Give plain text, CSV or a PNG."
        )
    done = 0
    while not text.isascii() and (fancy := FANCY.search(text, done)):
        text, done = text.replace(fancy[0], PLAIN[fancy[0]]), fancy.start()
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text
