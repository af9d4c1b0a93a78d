"""Random mazes.

A seed must give the same maze in every release, so the order of the draws here is fixed, and only
`Random.random` is used: the one method whose sequence Python promises to keep.
"""

from collections.abc import Callable
from numbers import Real
from random import Random

import numpy as np
from numpy.typing import NDArray

from mazelib.maze import Maze, MazeError, check_size, is_whole


def generate(rows: int, cols: int, *, loops: float = 0.0, seed: int | str | None = None) -> Maze:
    """A random maze of exactly this size, from the top-left corner to the bottom-right.

    It is perfect when `loops` is 0; otherwise that share of the walls between corridors is opened.

    >>> maze = generate(5, 8, loops=0.2, seed=1)
    >>> maze.shape, maze.start, maze.end
    ((5, 8), (0, 0), (4, 7))
    >>> maze == generate(5, 8, loops=0.2, seed=1)
    True
    """
    if not (is_whole(rows) and is_whole(cols) and rows > 0 and cols > 0):
        raise MazeError(f"rows and cols must be whole numbers from 1 up, not {rows!r} and {cols!r}.")
    rows, cols = int(rows), int(cols)
    check_size(rows, cols)
    if not (isinstance(loops, Real) and 0 <= float(loops) <= 1):
        raise MazeError(f"loops is a share, from 0 to 1, not {loops!r}. Try loops=0.2.")
    if not (seed is None or isinstance(seed, str) or is_whole(seed)):
        raise MazeError(f"seed must be a whole number or a string, not {seed!r}.")
    random = Random(int(seed) if is_whole(seed) else seed).random

    walls = _carve(rows - 1 + rows % 2, cols - 1 + cols % 2, random)
    # Corridors and walls alternate, which makes a side odd. An even side gets one line more.
    if loops:
        _open_loops(walls, float(loops), random)
    if rows % 2 == 0:
        walls = _one_more_row(walls)
    if cols % 2 == 0:
        walls = _one_more_row(walls.T).T
    return Maze(walls, (0, 0), (rows - 1, cols - 1))


def _carve(rows: int, cols: int, random: Callable[[], float]) -> NDArray[np.bool_]:
    """Grow a tree over the cells whose row and column are even, mostly from its newest tip."""
    width = cols + 4
    grid = np.zeros((rows + 4, width), dtype=np.uint8)  # the margin counts as carved already
    grid[2:-2, 2:-2] = 1
    solid = bytearray(grid.tobytes())
    tips = [2 * width + 2]
    solid[tips[0]] = 0
    while tips:
        if random() < 0.1:
            other = int(random() * len(tips))
            tips[other], tips[-1] = tips[-1], tips[other]
        here = tips[-1]
        ways = [way for way in (1, -1, -width, width) if solid[here + 2 * way]]
        if ways:
            way = ways[int(random() * len(ways))]
            solid[here + way] = solid[here + 2 * way] = 0
            tips.append(here + 2 * way)
        else:
            tips.pop()
    return np.frombuffer(solid, dtype=bool).reshape(-1, width)[2:-2, 2:-2].copy()


def _open_loops(walls: NDArray[np.bool_], share: float, random: Callable[[], float]) -> None:
    between = walls.copy()
    between[1::2, 1::2] = False  # a post where four walls meet separates no two corridors
    places = np.flatnonzero(between)
    lots = np.fromiter((random() for _ in places), dtype=float, count=len(places))
    walls.flat[places[np.argsort(lots, kind="stable")[: int(share * len(places) + 0.5)]]] = False


def _one_more_row(walls: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Add a row without adding a loop or cutting off the bottom-right corner."""
    if len(walls) > 1:
        middle = (len(walls) - 2) // 2 | 1
        return np.insert(walls, middle, walls[middle], axis=0)
    return np.vstack([walls, np.arange(walls.shape[1]) < walls.shape[1] - 1])
