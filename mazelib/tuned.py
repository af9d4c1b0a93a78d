"""Breadth-first search written for speed, for large mazes and as the checker's reference."""

import numpy as np
from numpy.typing import NDArray

from mazelib.maze import BY_LETTER, Cell, Maze, require_maze

# One level costs numpy about as much as this many cells cost the plain loop.
WIDE = 48
BLOCKED = 9

Moves = list[tuple[int, int]]


def shortest_path(maze: Maze) -> list[Cell] | None:
    """A path with as few moves as `bfs` finds (where several tie, maybe another one), or None."""
    require_maze(maze)
    # A border of walls does away with bounds checks, and one number stands for a cell. Its byte is
    # 0 until the cell is found, then the number of the move that found it: visited and previous in one.
    width = maze.cols + 2
    came = bytearray([BLOCKED]) * ((maze.rows + 2) * width)
    array = np.frombuffer(came, dtype=np.uint8)
    np.multiply(maze.walls, np.uint8(BLOCKED), out=array.reshape(-1, width)[1:-1, 1:-1])
    offsets = [BY_LETTER[letter].value for letter in maze.directions]
    moves = [(down * width + right, number) for number, (down, right) in enumerate(offsets, 1)]
    start, end = ((row + 1) * width + col + 1 for row, col in (maze.start, maze.end))

    came[start] = BLOCKED
    level = [start]
    while level and not came[end]:
        level = _wide(level, array, moves, end) if len(level) >= WIDE else _narrow(level, came, moves, end)
    if not came[end]:
        return None

    back = [0, *(offset for offset, _ in moves)]
    trail = [end]
    while end != start:
        end -= back[came[end]]
        trail.append(end)
    rows, cols = np.divmod(np.array(trail[::-1]) - width - 1, width)
    return list(zip(rows.tolist(), cols.tolist(), strict=True))


def _narrow(level: list[int], came: bytearray, moves: Moves, end: int) -> list[int]:
    """Advance level by level in plain Python until the frontier is wide."""
    # Unrolled for speed. A missing direction stays on the spot, which is never new.
    a, b, c, d = [*(offset for offset, _ in moves), 0, 0, 0][:4]
    while 0 < len(level) < WIDE and not came[end]:
        found = []
        for cell in level:
            if not came[cell + a]:
                came[cell + a] = 1
                found.append(cell + a)
            if not came[cell + b]:
                came[cell + b] = 2
                found.append(cell + b)
            if not came[cell + c]:
                came[cell + c] = 3
                found.append(cell + c)
            if not came[cell + d]:
                came[cell + d] = 4
                found.append(cell + d)
        level = found
    return level


def _wide(cells: list[int], came: NDArray[np.uint8], moves: Moves, end: int) -> list[int]:
    """Advance a whole level at a time in numpy until the frontier is narrow."""
    level = np.array(cells)
    while len(level) >= WIDE and not came[end]:
        found = []
        for offset, number in moves:
            ahead = level + offset
            ahead = ahead[came[ahead] == 0]
            came[ahead] = number
            found.append(ahead)
        level = np.concatenate(found)
    return list(level.tolist())
