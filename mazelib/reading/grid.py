"""What the stages hand to each other."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from mazelib.maze import Cell, MazeError, check_size
from mazelib.wording import count

EMPTY = "The maze is empty. Give at least one row of cells, such as S.E"
TOO_DEEP = "is nested deeper than the limit of two. Give a list of rows, each a flat list of cells."


@dataclass
class Reading:
    """What is known about one source, besides its cells."""

    wall: str = ""  # the symbols that block, if the caller named any
    shape: Cell | None = None  # the maze's, if the caller gave it
    spaces_count: bool = False  # if so, blanks dropped around the grid could have been cells
    may_have_margins: bool = False  # as the lines of a file may, unlike the rows of a list
    takes_marks: bool = True  # can S and E be written in this source?
    other_wall: str = "0"  # what wall= would swap walls and open cells, in a grid of 1 and 0
    settings: dict[str, Any] = field(default_factory=dict)  # from lines such as "end: 0,0"
    notes: list[str] = field(default_factory=list)


class Grid(NamedTuple):
    """One character a cell, row after row."""

    cells: str
    cols: int

    @property
    def shape(self) -> Cell:
        return len(self.cells) // self.cols, self.cols

    def first(self, symbol: str) -> str:
        """The symbol and its first place, for a message."""
        row, col = divmod(self.cells.index(symbol), self.cols)
        return f"{symbol!r} at row {row}, column {col}"


def rectangle(source: Iterable[str], height: int = 0) -> Grid:
    """The grid of rows that are all equally long.

    The size of every grid of rows is checked here. Pass rows that are made on demand, and their `height`,
    and a grid past the limit is refused at its first row.
    """
    rows: list[str] = []
    for cells in source:
        check_size(height or len(rows) + 1, len(cells))
        rows.append(cells)
    if not any(rows):
        raise MazeError(EMPTY)
    # The commonest length is the right one, so that a damaged first row gets the blame.
    lengths = Counter(map(len, rows))
    cols = max(filter(None, lengths), key=lengths.__getitem__)
    if len(lengths) > 1:
        row, length = next((row, len(cells)) for row, cells in enumerate(rows) if len(cells) != cols)
        raise MazeError(
            f"Row {row} has {count(length, 'cell')}, but other rows have {cols}. "
            f"Add or remove cells so that row {row} ends at column {cols - 1}, or delete the row."
        )
    return Grid("".join(rows), cols)
