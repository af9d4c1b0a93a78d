"""Breadth-first search written for speed, for large mazes and as the checker's reference.

A border of walls does away with bounds checks, and one number stands for a cell. The search runs from
both ends at once, which halves the number of levels. The half from the end runs on a second copy of the
grid, turned half round: there a move backward has the same offset as a move forward, so one loop
serves both.
"""

import numpy as np
from numpy.typing import NDArray

from mazelib.maze import BY_LETTER, Cell, Maze, require_maze

WIDE = 20  # one level costs numpy about as much as this many cells cost the plain loop
BATCH = 16  # levels between two looks at whether the halves have met

Level = list[int] | NDArray[np.intp]


def shortest_path(maze: Maze) -> list[Cell] | None:
    """A path with as few moves as `bfs` finds (where several tie, maybe another one), or None.

    >>> from mazelib import parse
    >>> shortest_path(parse("S#\\n.E")), shortest_path(parse("S#E"))
    ([(0, 0), (1, 0), (1, 1)], None)
    """
    require_maze(maze)
    width = maze.cols + 2
    # For each cell: -1 for a wall, 0 until it is found, then its level, counted from 1.
    grids = np.full((2, maze.rows + 2, width), -1, dtype=np.int32)
    np.negative(maze.walls.view(np.int8), out=grids[0, 1:-1, 1:-1])
    grids[1] = grids[0, ::-1, ::-1]
    depth = grids.ravel()
    twin = len(depth) - 1  # twin - cell is the same cell in the other grid
    offsets = [down * width + right for down, right in (BY_LETTER[way].value for way in maze.directions)]
    start, end = ((row + 1) * width + col + 1 for row, col in (maze.start, maze.end))

    level: Level = [start, twin - end]
    depth[level] = reached = 1
    meeting = end
    while not depth[end]:
        cells = np.asarray(level, dtype=np.intp)
        met = cells[depth[twin - cells] > 0]
        if len(met):
            meeting = int(met[depth[twin - met].argmin()])
            meeting = min(meeting, twin - meeting)
            break
        if not len(cells):
            return None
        numbers = range(reached + 1, reached + BATCH + 1)
        level = (_wide if len(cells) >= WIDE else _narrow)(cells, depth, offsets, numbers)
        reached += BATCH

    trail = _back(meeting, depth, offsets)[::-1]
    if meeting != end:
        trail += [twin - cell for cell in _back(twin - meeting, depth, offsets)[1:]]
    rows, cols = np.divmod(np.array(trail) - width - 1, width)
    return list(zip(rows.tolist(), cols.tolist(), strict=True))


def _narrow(cells: NDArray[np.intp], grid: NDArray[np.int32], offsets: list[int], numbers: range) -> Level:
    """Advance some levels in plain Python."""
    level, depth = cells.tolist(), grid.data
    # Unrolled for speed. A missing direction stays on the spot, which is never new.
    a, b, c, d = [*offsets, 0, 0, 0][:4]
    for number in numbers:
        found = []
        for cell in level:
            if not depth[ahead := cell + a]:
                depth[ahead] = number
                found.append(ahead)
            if not depth[ahead := cell + b]:
                depth[ahead] = number
                found.append(ahead)
            if not depth[ahead := cell + c]:
                depth[ahead] = number
                found.append(ahead)
            if not depth[ahead := cell + d]:
                depth[ahead] = number
                found.append(ahead)
        level = found
    return list(level)


def _wide(level: NDArray[np.intp], depth: NDArray[np.int32], offsets: list[int], numbers: range) -> Level:
    """Advance some levels in numpy, a whole level at a time."""
    moves, take = np.array(offsets)[:, None], depth.take
    for number in numbers:
        ahead = (level + moves).ravel()
        ahead = ahead[np.logical_not(take(ahead))]
        # A cell may be here twice. Each entry writes its own ticket, and the one that reads it back stays.
        depth[ahead] = tickets = np.arange(len(ahead), dtype=np.int32)
        level = ahead[take(ahead) == tickets]
        depth[level] = number
    return level


def _back(cell: int, grid: NDArray[np.int32], offsets: list[int]) -> list[int]:
    """The way from a cell down through the levels to where its half began."""
    trail, depth = [cell], grid.data
    for number in range(depth[cell] - 1, 0, -1):
        for offset in offsets:
            if depth[cell - offset] == number:
                cell -= offset
                break
        trail.append(cell)
    return trail
