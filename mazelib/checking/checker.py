"""`check`: is this function right, and if not, what is the mistake?"""

from collections.abc import Callable

from mazelib.checking.helpers import check_moves, check_reconstruct
from mazelib.checking.report import Report
from mazelib.checking.searches import SearchCheck
from mazelib.maze import MazeError
from mazelib.tracing.running import require_function

_PARAMETERS = {
    "bfs": ("maze",),
    "dfs": ("maze",),
    "path": ("maze",),
    "moves": ("maze", "cell"),
    "reconstruct": ("previous", "start", "end"),
}


def check(solver: Callable[..., object], kind: str) -> Report:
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
