"""`check`: is this function right, and if not, what is the mistake?"""

from collections.abc import Callable, Iterable

import numpy as np

from mazelib.checking.helpers import check_moves, check_reconstruct
from mazelib.checking.mazes import rounds
from mazelib.checking.mistakes import tip
from mazelib.checking.report import Report, unwritten
from mazelib.checking.searches import SearchCheck
from mazelib.examples import example
from mazelib.geometry import obstacle
from mazelib.maze import Maze, MazeError
from mazelib.tracing.guard import Guard
from mazelib.tracing.running import require_function
from mazelib.tracing.values import brief

_PARAMETERS = {
    "bfs": ("maze",),
    "dfs": ("maze",),
    "path": ("maze",),
    "moves": ("maze", "cell"),
    "reconstruct": ("previous", "start", "end"),
}


def check(
    solver: Callable[..., object],
    kind: str,
    *,
    strict: bool = False,
    mazes: Iterable[Maze] = (),
    lecture: bool = False,
) -> Report:
    """Judge a function as "bfs", "dfs", "path" (any valid path), "moves" or "reconstruct".

    A wrong function never makes this raise. The report is true only if it passed.
    """
    if not isinstance(kind, str) or kind.lower() not in _PARAMETERS:
        raise MazeError(f"kind={kind!r} is unknown. Choose one of {', '.join(map(repr, _PARAMETERS))}.")
    kind = kind.lower()
    try:
        require_function(solver, *_PARAMETERS[kind])
    except MazeError as error:
        return Report(False, str(error))
    if kind == "moves":
        return check_moves(solver)
    return check_reconstruct(solver) if kind == "reconstruct" else SearchCheck(solver, kind).report()


def check_valid_move(function: Callable[..., object]) -> Report:
    require_function(function, "maze", "cell")
    for maze in [example("tiny"), example("corners"), *rounds()[0][:12]]:
        for row, col in sorted(np.ndindex(maze.rows + 2, maze.cols + 2), key=lambda place: 0 in place):
            cell = row - 1, col - 1
            outcome = Guard(function, 1).call(maze, cell)
            if outcome.unwritten:
                return unwritten("is_valid_move")
            value, bar = outcome.value, obstacle(maze, cell)
            if outcome.why or not isinstance(value, bool | np.bool_) or value != maze.is_open(cell):
                did = outcome.error or outcome.stopped or brief(value)
                advice = tip(outcome.error).replace("\n", " ")
                if min(cell) < 0:
                    advice += " To Python, index -1 is the last row or column."
                if not bar and value is False:
                    advice += " Test a wall with `not`; `is False` fails on numpy's values."
                place = f"In a {maze.rows}x{maze.cols} maze, {cell} is {bar or 'open'}"
                return Report(False, f"{place}, so the answer is {not bar}. Yours gives {did}.{advice}")
    return Report(True, "Right: open cells, walls, and cells beyond all four edges.")
