"""What a solver returned: is it a list of cells, and is it right?"""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazelib.fast_bfs import shortest_path
from mazelib.kit.execution.values import cell_in
from mazelib.maze import Cell, Maze, MazeError
from mazelib.paths import as_cells, validate_path


def path_in(value: object) -> list[Cell] | None:
    """The value as a list of cells, if it is one."""
    if not hasattr(value, "__len__"):
        return None
    try:
        cells = as_cells(value)
    except MazeError:
        return None
    return cells if all(map(cell_in, cells)) else None


def numbers_in(value: Any, shape: tuple[int, int]) -> NDArray[np.float64] | None:
    """The value as a grid of numbers of this shape, if it is one. numpy would follow any nesting for ever."""
    rows = value.tolist() if isinstance(value, np.ndarray) else value
    if not (isinstance(rows, list | tuple) and len(rows) == shape[0]):
        return None
    if not all(
        isinstance(row, list | tuple | np.ndarray) and np.iterable(row) and len(row) == shape[1]
        for row in rows
    ):
        return None
    are_numbers = all(
        isinstance(item, float | np.number) or (type(item) is int and abs(item) < 1e300)
        for row in rows
        for item in row
    )
    return np.array(rows, dtype=float) if are_numbers else None


@lru_cache(maxsize=256)
def cached_path(maze: Maze) -> list[Cell] | None:
    """`shortest_path`, remembered: a check asks for that of each of its mazes many times."""
    return shortest_path(maze)


def fault_in(maze: Maze, value: object) -> str | None:
    """Why an answer is no path through the maze; None if it is one, or if it rightly finds none."""
    if value is None:
        return "But there is a path." if cached_path(maze) else None
    if (path := path_in(value)) is None:
        return "That is not a list of cells."
    try:
        validate_path(maze, path)
    except MazeError as error:
        return str(error)
    return None
