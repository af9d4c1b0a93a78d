"""A map of the Moving AI benchmarks: a header that gives its size, and then rows in symbols of its own."""

import re

from mazelib.maze import MazeError
from mazelib.reading.grid import Grid, Reading, rectangle

HEADER = re.compile(r"\s*+(?:type \w+\s++)?(?:(?:height|width)\s++[0-9]{1,12}\s++){2}map[ \t]*+(?:\n|\Z)")


def read_moving_ai(text: str, reading: Reading) -> Grid | None:
    """None if the text does not begin with such a header."""
    if not (header := HEADER.match(text)):
        return None
    size = {name: int(number) for name, number in re.findall(r"(height|width)\s+([0-9]+)", header[0])}
    height, width = size.get("height", 0), size.get("width", 0)
    grid = rectangle(text[header.end() :].split(None, height + 1)[: height + 1])
    if grid.shape != (height, width):
        raise MazeError(
            f"The header promises {height} rows and {width} columns, but the map ends at row "
            f"{grid.shape[0] - 1}, column {grid.cols - 1}. Complete a cut-off map, or correct the header."
        )
    if unknown := re.search(r"[^.GS@OTW]", grid.cells):
        raise MazeError(f"Unknown symbol {grid.first(unknown[0])}. A Moving AI map has only . G S @ O T W.")
    # Its symbols are not the usual ones, and its S is a swamp. So wall= is used up here, and it has no marks.
    blocking, reading.wall, reading.takes_marks = reading.wall or "@OTW", "", False
    return Grid(grid.cells.translate({ord(old): "#" if old in blocking else "." for old in ".GS@OTW"}), width)
