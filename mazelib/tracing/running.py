"""Solver + Maze -> Run."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from mazelib import solvers
from mazelib.maze import Maze, MazeError, require_maze
from mazelib.tracing.answers import fault_in, path_in
from mazelib.tracing.builtin import builtin_behind, run_builtin
from mazelib.tracing.guard import Guard, code_of
from mazelib.tracing.record import Run
from mazelib.tracing.recorder import Recorder
from mazelib.tracing.roles import find_search
from mazelib.tracing.search import Search, Timeline, pack
from mazelib.tracing.walks import find_walk

Solver = Callable[[Maze], object]

MOST_BUILTIN = 2_000_000
MOST_PATHS = 300_000  # bfs_paths copies a whole path for every cell
MOST_BY_LINE = 50_000


def name_of(function: object) -> str:
    code = code_of(function)
    return str(getattr(function, "__name__", None) or (code.co_name if code else "solver"))


def require_function(function: Any, *parameters: str) -> None:
    """Refuse what can't be called with these parameters."""
    if not callable(function):
        raise MazeError(
            f"Expected a function, but got a {type(function).__name__}. "
            "Pass the function itself, without calling it: bfs, not bfs(maze)."
        )
    try:
        with suppress(ValueError):  # no signature is known
            inspect.signature(function).bind(*parameters)
    except TypeError as error:
        raise MazeError(
            f"{name_of(function)} will be called as {name_of(function)}({', '.join(parameters)}), "
            f"which fails: {error}. Change its parameters."
        ) from None


def run_solver(solver: Solver, maze: Maze) -> Run:
    """Record a run in the quickest way that suits the solver."""
    require_function(solver, "maze")
    require_maze(maze)
    known = builtin_behind(solver)
    most = MOST_BY_LINE if not known else MOST_PATHS if known is solvers.bfs_paths else MOST_BUILTIN
    if maze.rows * maze.cols > most:
        raise MazeError(
            f"This maze has {maze.rows * maze.cols:,} cells, and {name_of(solver)} can be traced on at most "
            f"{most:,}. For the path alone use shortest_path(maze), and draw(maze, path) to see it."
        )
    if not known:
        return run_by_line(solver, maze)[0]
    search, outcome = run_builtin(solver, known, maze)
    path: Any = outcome.value
    return Run(solver, name_of(solver), maze, search, replace(outcome, value=None), path and pack(path))


def run_by_line(
    solver: Solver, maze: Maze, budget: int | None = None, x_first: bool = False
) -> tuple[Run, Recorder]:
    """Record every line of a run. Cells are read as (row, col), or failing that as (x, y); or the reverse."""
    log = Recorder(maze)
    outcome = Guard(solver, maze.rows * maze.cols, log, budget).call(maze)
    path = path_in(outcome.value)
    final = max(0, len(log.lines.events) - 1)
    if outcome.why == "crash" and log.raised is not None:
        final = log.raised
    right = not outcome.why and not fault_in(maze, outcome.value)
    searches = []
    for swap in (x_first, not x_first) if right else (x_first,):
        view = log.transposed() if swap else log
        walk = find_walk(view, path and [cell[::-1] if swap else cell for cell in path], right)
        search = find_search(view, walk, final)
        searches.append(_transposed(search) if swap else search)
        if walk.frontier:
            break
    search = searches[-1] if searches[-1].frontier else searches[0]
    packed = None if path is None else pack(path)
    return Run(solver, name_of(solver), maze, search, outcome, packed, log.lines), log


def _transposed(search: Search) -> Search:
    frontier, visited, previous = (
        t
        and Timeline(
            t.name, t.cells[:, ::-1], t.born, t.died, None if t.parents is None else t.parents[:, ::-1]
        )
        for t in (search.frontier, search.visited, search.previous)
    )
    dropped = {step: [cell[::-1] for cell in cells] for step, cells in search.dropped.items()}
    return Search(
        search.cells[:, ::-1],
        search.retreats,
        search.times,
        search.rule,
        frontier,
        visited,
        previous,
        dropped,
    )
