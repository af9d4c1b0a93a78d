"""Facts about cells that the tracer, the checker and the lessons' feedback all need."""

import numpy as np
from numpy.typing import NDArray

from mazelib.maze import Cell, Maze


def manhattan(a: Cell, b: Cell) -> int:
    """The moves from one cell to another, if there were no walls."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def obstacle(maze: Maze, cell: Cell) -> str | None:
    """What keeps a move out of a cell, if anything."""
    return None if maze.is_open(cell) else "a wall" if maze.in_bounds(cell) else "off the grid"


def levels(maze: Maze, origin: Cell) -> dict[Cell, int]:
    """The fewest moves to each cell that can be reached from `origin`, nearest first."""
    moves = {origin: 0}
    for cell in (found := [origin]):
        for other in maze.neighbors(cell):
            if other not in moves:
                moves[other] = moves[cell] + 1
                found.append(other)
    return moves


def level_grid(maze: Maze) -> NDArray[np.int32]:
    """The fewest moves from the start to each cell, as a grid. It has -1 where there is no way."""
    grid = np.full(maze.shape, -1, dtype=np.int32)
    for cell, moves in levels(maze, maze.start).items():
        grid[cell] = moves
    return grid


def open_cells(maze: Maze) -> list[Cell]:
    """In reading order."""
    rows, cols = (~maze.walls).nonzero()
    return list(zip(rows.tolist(), cols.tolist(), strict=True))
