"""`parse`, `load` and `save`: each kind of source on its way to a grid, and the grid to a Maze."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazelib.files import FilePath, as_path, staged
from mazelib.maze import Cell, Maze, MazeError, require_maze
from mazelib.reading.decoding import decode, plain
from mazelib.reading.ends import choose_ends
from mazelib.reading.framing import read_lines, unfence
from mazelib.reading.grid import EMPTY, Grid, Reading, rectangle
from mazelib.reading.images import PNG, read_png
from mazelib.reading.literals import read_literal
from mazelib.reading.rows import read_rows
from mazelib.reading.symbols import interpret, symbol_of, unquoted
from mazelib.reading.tables import pack, read_array
from mazelib.tuned import shortest_path

Source = str | bytes | bytearray | memoryview | Sequence[Any] | NDArray[Any]
MAX_BYTES = 100_000_000
MAX_SEARCHED = 1_000_000  # cells; a larger maze is not searched just for a note
FILE_NAME = re.compile(r".{0,250}\w\.[A-Za-z]{3,4}")


def parse(
    source: Source, *, start: Cell | None = None, end: Cell | None = None, wall: str | int | None = None
) -> Maze:
    """Read a maze from text, a list of strings, nested lists, an array, or the bytes of a file.

    `start` and `end` override the marks in the source. `wall` is the symbol that blocks, such as "0".

    >>> print(parse([[1, 1, 0], [0, 1, 1]], wall=0))
    S.#
    #.E
    """
    reading = Reading(_wall_symbols(wall))
    try:
        walls, grid, marks = interpret(_grid(source, reading), reading)
    except MazeError:
        if isinstance(source, os.PathLike) or (isinstance(source, str) and FILE_NAME.fullmatch(source)):
            raise MazeError(
                f"parse takes the maze itself. To read a file, use load({str(source)!r})."
            ) from None
        raise
    start = reading.settings.get("start") if start is None else start
    end = reading.settings.get("end") if end is None else end
    try:
        maze = _maze(walls, grid, marks, start, end, reading)
    except MazeError as error:
        if _swapped(grid, start, end, reading):
            error.args = (f"{error} {_advice_to_swap(reading)}",)
        raise
    swapped = _swapped(grid, start, end, reading) if walls.size <= MAX_SEARCHED else None
    if swapped and not shortest_path(maze) and shortest_path(swapped):
        return replace(maze, notes=(*maze.notes, f"There is no path. {_advice_to_swap(reading)}"))
    return maze


def load(
    path: FilePath, *, start: Cell | None = None, end: Cell | None = None, wall: str | int | None = None
) -> Maze:
    """Read a maze from a file, whose format is told by its content. The keywords are those of `parse`.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = pathlib.Path(folder, "maze.csv")
    ...     _ = file.write_text("0,0,1\\n0,0,0")
    ...     load(file, end=(1, 1)).shape
    (2, 3)
    """
    file = as_path(path)
    try:
        if file.is_dir():
            raise MazeError("This is a folder. Give the name of a maze file in it.")
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)  # enough for `parse` to refuse
        return parse(data, start=start, end=end, wall=wall)
    except MazeError as error:
        error.args = (f"{file}: {error}",)
        raise
    except (OSError, UnicodeError) as error:
        if "\n" in str(file):
            raise MazeError(
                "load takes the name of a file. To read the maze itself, use parse(text)."
            ) from None
        raise MazeError(
            f"Can't read {str(file.absolute())[:300]!r}: {getattr(error, 'strerror', error)}. "
            "Check the file's name and folder."
        ) from None


def save(maze: Maze, path: FilePath) -> None:
    """Write `str(maze)` to a file, whole or not at all.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = pathlib.Path(folder, "maze.txt")
    ...     save(parse([[0, 1], [0, 0]]), file)
    ...     print(file.read_text(), end="")
    S#
    .E
    """
    require_maze(maze)
    with staged(path) as file:
        file.write_bytes(f"{maze}\n".encode())


def _maze(walls: NDArray[np.bool_], grid: Grid, marks: str, start: Any, end: Any, reading: Reading) -> Maze:
    start, end = choose_ends(walls, grid, marks, start, end, reading)
    return Maze(walls, start, end, reading.settings.get("directions", "RLUD"), tuple(reading.notes))


def _swapped(grid: Grid, start: Any, end: Any, reading: Reading) -> Maze | None:
    """The maze with 0 as its wall, if neither corner is 0 and it can be read that way."""
    corners = grid.cells[0] + grid.cells[-1]
    if (
        reading.wall
        or not reading.other_wall
        or "0" in corners
        or not ("0" in grid.cells and "1" in grid.cells)
    ):
        return None
    other = Reading("0", settings=reading.settings)
    try:
        return _maze(*interpret(grid, other), start, end, other)
    except MazeError:
        return None


def _advice_to_swap(reading: Reading) -> str:
    return f"If walls and open cells are the other way round, give wall={reading.other_wall}."


def _grid(source: object, reading: Reading) -> Grid:
    if _length(source) > MAX_BYTES:
        raise MazeError("The source is larger than the limit of 100 MB. Use a smaller maze.")
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
        return read_png(data, reading) if data.startswith(PNG) else _from_text(decode(data), reading)
    if isinstance(source, str):
        return _from_text(source, reading)
    if isinstance(source, list | tuple):
        return _from_list(source, reading)
    if hasattr(source, "__array__"):
        array = np.asarray(source)
        if array.ndim == 1 and array.dtype.kind in "UOT":
            return _grid(array.tolist(), reading)
        reading.takes_marks = array.dtype.kind not in "biuf"
        return read_array(array)
    raise MazeError(
        f"Can't read a maze from {type(source).__name__}. Give text, a list of rows or a 2D array."
    )


def _from_text(text: str, reading: Reading) -> Grid:
    text = unfence(plain(text), reading)
    rows = read_literal(text, reading)
    return read_lines(text, reading) if rows is None else _from_list(rows, reading)


def _from_list(rows: Sequence[Any], reading: Reading) -> Grid:
    if not rows:
        raise MazeError(EMPTY)
    for number, row in enumerate(rows):
        if not (isinstance(row, str | list | tuple) or (isinstance(row, np.ndarray) and row.ndim)):
            raise MazeError(
                f"Row {number} is a single {type(row).__name__}, not a row of cells. "
                "Give a list of rows, as in [[0, 1], [0, 0]]."
            )
    wrapped = all(not isinstance(row, str) and len(row) == 1 and isinstance(row[0], str) for row in rows)
    if wrapped and not all(symbol_of(row[0]) for row in rows):
        rows = [unquoted(row[0]) for row in rows]  # each row is one string, in a list of its own
    if not all(isinstance(row, str) for row in rows):
        return rectangle(pack(rows), len(rows))
    text = plain("\n".join(row.rstrip("\r\n") for row in rows))
    # Rows of one length are meant as they stand. Others may be the lines of a file, title and all.
    if len(set(map(len, rows))) == 1 and text.count("\n") == len(rows) - 1 and text.strip():
        return read_rows(text.split("\n"), reading)
    return read_lines(text, reading)


def _wall_symbols(wall: object) -> str:
    if wall is None:
        return ""
    if isinstance(wall, str) and wall:
        return (symbol_of(plain(wall)) or plain(wall)).upper()
    if isinstance(wall, str) or not (symbol := symbol_of(wall)):
        raise MazeError(
            f'wall={wall!r:.40} is no symbol. Give the one that blocks, as in wall="#" or wall=0.'
        )
    return symbol


def _length(source: object) -> int:
    """The bytes or characters in a source. Cells are counted later, by `check_size`."""
    if isinstance(source, list | tuple):
        return sum(len(row) for row in source if isinstance(row, str))
    if isinstance(source, memoryview):
        return source.nbytes
    return len(source) if isinstance(source, str | bytes | bytearray) else 0
