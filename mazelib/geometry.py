"""Facts about cells that the tracer, the checker and the lessons' feedback all need."""

from mazelib.maze import Cell, Maze


def distance(a: Cell, b: Cell) -> int:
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
