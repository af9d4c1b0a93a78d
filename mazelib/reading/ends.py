"""The choice of start and end: keywords, then marks, then the shape of the maze."""

import re
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazelib.maze import Cell, MazeError, as_cell
from mazelib.reading.grid import Grid, Reading
from mazelib.reading.symbols import ENDS, PAIRS, STARTS

LISTED = 8


class EndsError(MazeError):
    """The walls were read, but no start or end could be chosen."""

    walls: NDArray[np.bool_]


def choose_ends(
    walls: NDArray[np.bool_], grid: Grid, marks: str, start: Any, end: Any, reading: Reading
) -> tuple[Cell, Cell]:
    """The start and the end. Those given are passed on for `Maze` to check."""
    try:
        return _pair(grid, marks, start, end) if marks else _unmarked(walls, start, end, reading)
    except EndsError as error:
        error.walls = walls
        raise


def _pair(grid: Grid, marks: str, start: Any, end: Any) -> tuple[Cell, Cell]:
    chosen = (
        _marked("start", grid, marks, STARTS) if start is None else start,
        _marked("end", grid, marks, ENDS) if end is None else end,
    )
    if start is None and end is None and set(marks.upper()) not in map(set, PAIRS):
        raise EndsError(
            f"{grid.first(marks[0])} and {grid.first(marks[1])} are not a pair of marks. "
            f"Use S and E, or give start={chosen[0]} and end={chosen[1]}."
        )
    return chosen


def _marked(name: str, grid: Grid, marks: str, table: str) -> Cell:
    symbols = "".join(mark for mark in marks if mark.upper() in table)
    if not symbols:
        raise EndsError(
            f"There is {grid.first(marks[0])}, but no {name} is marked. "
            f"Mark it with {table[0]}, or give {name}=(row, col)."
        )
    found = islice(re.finditer(f"[{symbols}]", grid.cells), LISTED + 1)
    cells = [divmod(match.start(), grid.cols) for match in found]
    if len(cells) > 1:
        listed = ", ".join(map(str, cells[:LISTED])) + " and more" * (len(cells) > LISTED)
        raise EndsError(
            f"Several {name}s are marked, at (row, column) {listed}. Choose one, as in {name}={cells[0]}."
        )
    return cells[0]


def _unmarked(walls: NDArray[np.bool_], start: Any, end: Any, reading: Reading) -> tuple[Cell, Cell]:
    if start is not None and end is not None:
        return start, end
    gaps = ~walls
    gaps[1:-1, 1:-1] = False
    count = np.count_nonzero(gaps)
    if count == 2:
        first, last = ((int(row), int(col)) for row, col in np.argwhere(gaps))
        if 0 in last and 0 not in first:  # a maze is entered from the top or the left
            first, last = last, first
        if as_cell(start) == last or as_cell(end) == first:
            first, last = last, first
        places = ["an opening in the border", "the other opening in the border"]
    else:
        first, last = (0, 0), (walls.shape[0] - 1, walls.shape[1] - 1)
        places = ["the top-left corner", "the bottom-right corner"]
    missing = [
        (name, cell, place)
        for name, given, cell, place in zip(
            ("start", "end"), (start, end), (first, last), places, strict=True
        )
        if given is None
    ]
    for name, cell, place in missing:
        if walls[cell]:
            keywords = " and ".join(f"{name}=(row, col)" for name, *_ in missing)
            raise EndsError(
                f"No ends are marked, the border has {count} open cells rather than two, and {place} "
                f"(row {cell[0]}, column {cell[1]}) is a wall. "
                f"Give {keywords}{', or mark S and E' if reading.takes_marks else ''}."
            )
        reading.notes.append(f"No {name} is marked, so it is {cell}, {place}.")
    return first if start is None else start, last if end is None else end
