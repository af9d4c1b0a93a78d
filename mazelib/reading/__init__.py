"""`parse`: text, lists, arrays and images to a Maze. `storage` has `load` and `save`.

Every source first becomes a `Grid`, which has one symbol for each cell. In that, `symbols` finds the walls
and the marks, and `ends` the start and the end. A `Reading` goes along, and collects the notes.

>>> maze = parse("My maze\\nS,1,0\\n0,0,E")
>>> print(maze)
S#.
..E
>>> maze.notes
("The line 'My maze' was dropped as a title.",)

Here `decoding` made the text plain, `headers` took off the title, and `rows` and `tables` split the rest.
A pasted list would have gone to `literals`, line art to `thin_walls`, and a PNG to `images`.

To add a format:

1. If it only has other symbols, add them to WALLS, OPEN or PAIRS in `symbols`, and go to 4.
2. Write a module like `moving_ai.py`. Its function `(text, reading)` returns None unless the text is surely
   of the format. Mind that the digits 0 to 3 are cells in other formats. Otherwise it spells each row with
   #, ., S and E, and returns `grid.rectangle(rows)`. If a short text can stand for a huge maze, call
   `mazelib.maze.check_size` first. What it assumes goes in `reading.notes`, and a start or an end that is
   given as numbers in `reading.settings`. For a damaged text it raises MazeError, with the place and what
   to do.
3. Call it in `headers.read_lines`, beside `read_moving_ai`. It then works in a fence, under a title, and
   with settings above or below it. Quotes round its lines are for it to take off. A list of lines goes there
   too, unless all are equally long: see `_from_strings`. A format of bytes is called in `_grid`.
4. Add a spelling to `test_one_maze_has_many_spellings` in tests/test_reading.py, a damaged one to
   `test_a_refusal_names_its_cause` in tests/test_reading_refusals.py, and a row to the manual's formats.
   Run those files and tests/test_project.py, which allows a function at most 15 branches.
"""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazelib.fast_bfs import shortest_path
from mazelib.maze import Cell, Maze, MazeError, as_cell
from mazelib.reading.decoding import decode, plain
from mazelib.reading.ends import choose_ends
from mazelib.reading.grid import Grid, Reading, rectangle
from mazelib.reading.headers import read_lines, unfence
from mazelib.reading.images import PNG, read_png
from mazelib.reading.literals import read_literal
from mazelib.reading.rows import read_rows
from mazelib.reading.symbols import interpret, symbol_of, unquoted
from mazelib.reading.tables import pack, read_array

Source = str | bytes | bytearray | memoryview | Sequence[Any] | NDArray[Any]
MAX_BYTES = 100_000_000
FILE_NAME = r".{0,250}\w\.[A-Za-z]{3,4}"


def parse(
    source: Source,
    *,
    start: Cell | None = None,
    end: Cell | None = None,
    wall: str | int | None = None,
    shape: tuple[int, int] | None = None,
) -> Maze:
    """Read a maze from text, a list of strings, nested lists, an array, or the bytes of a file.

    `start` and `end` override the marks in the source. `wall` is the symbol that blocks, such as "0".
    `shape` is the maze's (rows, cols), for a picture that could be read at several sizes.

    >>> print(parse([[1, 1, 0], [0, 1, 1]], wall=0))
    S.#
    #.E
    """
    reading, grid = Reading(_wall_symbols(wall), as_cell(shape)), None
    if shape is not None and min(reading.shape or [0]) < 1:
        raise MazeError(f"shape must be (rows, cols), two whole numbers from 1 up, not {shape!r:.60}.")
    try:
        grid = _grid(source, reading)
        maze = _maze(grid, start, end, reading)
        _check_margins(maze, grid, reading)
    except MazeError as error:
        if isinstance(source, os.PathLike) or (isinstance(source, str) and re.fullmatch(FILE_NAME, source)):
            error.args = (f"parse takes the maze itself. To read a file, use load({str(source)!r}).",)
        elif grid and (advice := _advice_to_swap(grid, start, end, reading)):
            error.args = (f"{error} {advice}",)
        raise
    if (advice := _advice_to_swap(grid, start, end, reading)) and not shortest_path(maze):
        return replace(maze, notes=(*maze.notes, f"There is no path. {advice}"))
    return maze


def _maze(grid: Grid, start: Any, end: Any, reading: Reading) -> Maze:
    walls, grid, marks = interpret(grid, reading)
    if reading.shape not in (None, grid.shape):
        raise MazeError(f"The maze's rows and columns are {grid.shape}, not shape={reading.shape}.")
    start = reading.settings.get("start") if start is None else start
    end = reading.settings.get("end") if end is None else end
    start, end = choose_ends(walls, grid, marks, start, end, reading)
    return Maze(walls, start, end, reading.settings.get("directions", "RLUD"), tuple(reading.notes))


def _check_margins(maze: Maze, grid: Grid, reading: Reading) -> None:
    """Refuse a file whose shortest path depends on whether a blank column at its side is a part of it."""
    if reading.shape or not reading.may_have_margins or " " not in grid.cells:
        return
    inked = (
        (np.frombuffer(grid.cells.encode("ascii", "replace"), "S1") != b" ").reshape(grid.shape).any(axis=0)
    )
    margin = ~(np.maximum.accumulate(inked) & np.maximum.accumulate(inked[::-1])[::-1])
    if margin.any() and not margin[[maze.start[1], maze.end[1]]].any():
        path, inner = shortest_path(maze), shortest_path(replace(maze, walls=maze.walls | margin))
        if path and len(path) != len(inner or ()):
            raise MazeError(
                f"Column {next(col for _, col in path if margin[col])} is blank in every row, and the "
                "shortest path goes through it. If it is only a margin, or spaces at the end of a line, "
                f"delete it. If it is open cells, write a . in each, or give shape={grid.shape}."
            )


def _advice_to_swap(grid: Grid, start: Any, end: Any, reading: Reading) -> str:
    """The keyword to give, if a grid of 1 and 0 has a way through with 0 as its wall."""
    if reading.other_wall and not reading.wall and "0" in grid.cells and "1" in grid.cells:
        with suppress(MazeError):
            if shortest_path(_maze(grid, start, end, replace(reading, wall="0", notes=[]))):
                return f"If walls and open cells are the other way round, give wall={reading.other_wall}."
    return ""


def _grid(source: object, reading: Reading) -> Grid:
    source = bytes(source) if isinstance(source, bytearray | memoryview) else source
    pieces = source if isinstance(source, list | tuple) else [source]
    if sum(len(piece) for piece in pieces if isinstance(piece, str | bytes)) > MAX_BYTES:
        raise MazeError("The source is larger than the limit of 100 MB. Use a smaller maze.")
    if isinstance(source, bytes):
        return read_png(source, reading) if source.startswith(PNG) else _from_text(decode(source), reading)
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
    for number, row in enumerate(rows):
        if not (isinstance(row, str | list | tuple) or (isinstance(row, np.ndarray) and row.ndim)):
            raise MazeError(
                f"Row {number} is a single {type(row).__name__}, not a row of cells. "
                "Give a list of rows, as in [[0, 1], [0, 0]]."
            )
    if all(isinstance(row, str) for row in rows):
        return _from_strings(rows, reading)
    strings = [row[0] for row in rows if len(row) == 1 and isinstance(row[0], str)]
    if len(strings) == len(rows) and not all(map(symbol_of, strings)):  # each row in a list of its own
        return _from_strings(list(map(unquoted, strings)), reading)
    return rectangle(pack(rows), len(rows))


def _from_strings(rows: Sequence[str], reading: Reading) -> Grid:
    text = plain("\n".join(row.rstrip("\r\n") for row in rows))
    # Rows of one length are meant as they stand. Others may be the lines of a file, title and all.
    if len(set(map(len, rows))) == 1 and text.count("\n") == len(rows) - 1 and text.strip():
        return read_rows(text.split("\n"), reading)
    return read_lines(text, reading)


def _wall_symbols(wall: object) -> str:
    if wall is None:
        return ""
    symbols = (symbol_of(plain(wall)) or plain(wall)) if isinstance(wall, str) else symbol_of(wall)
    if not symbols or wall == "":
        raise MazeError(
            f'wall={wall!r:.40} is no symbol. Give the one that blocks, as in wall="#" or wall=0.'
        )
    return symbols.upper()
