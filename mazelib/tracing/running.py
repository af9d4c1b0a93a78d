"""Solver + Maze -> Run."""

import gc
import inspect
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from mazelib import solvers
from mazelib.maze import Maze, MazeError, require_maze
from mazelib.tracing.adapters import adapter_advice
from mazelib.tracing.answers import fault_in, path_in
from mazelib.tracing.builtin import builtin_behind, run_builtin
from mazelib.tracing.choosing import best_search
from mazelib.tracing.cutting import cut_into_steps
from mazelib.tracing.guard import Guard, Outcome, code_of
from mazelib.tracing.previous import find_previous
from mazelib.tracing.record import Run
from mazelib.tracing.recorder import Recorder
from mazelib.tracing.recording import Recording
from mazelib.tracing.searches import Search

Solver = Callable[[Maze], object]

MOST_BUILTIN = 2_000_000
MOST_PATHS = 300_000  # bfs_paths copies a whole path for every cell
MOST_BY_LINE = 50_000
_LONG = 20_000  # ticks

# Lopsided, so that (row, col) and (x, y) can't both fit what a solver does on it.
_PROBE = Maze(np.array([[0, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 1]], dtype=bool), (0, 2), (2, 1))
STRICT = False  # the tests set it, so that a fault of ours is not hidden behind a blank


class Habits(NamedTuple):
    """What one more run, on the probe maze, shows. It is made only where the real run leaves these open."""

    form: tuple[bool, bool] | None  # of its cells
    previous: str | None  # the variable that takes the links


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
        name = name_of(function)
        remedy = parameters == ("maze",) and adapter_advice(function, name)
        raise MazeError(
            f"{name} will be called as {name}({', '.join(parameters)}), which fails: {error}. "
            f"{remedy or 'Change its parameters.'}"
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
    return run_builtin(solver, name_of(solver), known, maze) if known else run_by_line(solver, maze)


def run_by_line(
    solver: Solver, maze: Maze, lines: int | None = None, probe: Callable[[], Habits] | None = None
) -> Run:
    """Record every line of a run, within a budget of `lines`. `probe` may remember `habits_of(solver)`."""
    collecting = gc.isenabled()
    gc.disable()  # a recording is many small objects, which the collector would go through again and again
    try:
        run = _explained(solver, *_record(solver, maze, lines), probe)
        if run.ticks > _LONG:  # these two make its objects old at once, with no pass over them
            gc.freeze()
            gc.unfreeze()
        return run
    finally:
        if collecting:
            gc.enable()


def _explained(
    solver: Solver, recording: Recording, outcome: Outcome, probe: Callable[[], Habits] | None
) -> Run:
    name, probe = _searcher_name(solver, recording), probe or cache(lambda: habits_of(solver))
    try:
        search = best_search(recording, lambda: probe().form)
        return cut_into_steps(solver, name, search, recording, outcome, lambda: probe().previous)
    except Exception:  # nothing here may raise at a learner: what can't be explained is a blank
        if STRICT:
            raise
        return cut_into_steps(solver, name, Search([]), recording, outcome, lambda: None)


def habits_of(solver: Solver) -> Habits:
    recording = _record(solver, _PROBE, 5_000)[0]
    search = best_search(recording, None)
    previous = find_previous(search, recording) if search.frontier else None
    return Habits(search.reading.form if search.frontier else None, previous[0] if previous else None)


def _record(solver: Solver, maze: Maze, lines: int | None) -> tuple[Recording, Outcome]:
    guard = Guard(solver, maze.walls.size, lines)
    guard.observer = recorder = Recorder(maze, guard.budget)
    outcome = guard.call(maze)
    recording = recorder.finish(crashed=outcome.why == "crash")
    recording.path = path_in(outcome.value)
    recording.right = not outcome.why and not fault_in(maze, outcome.value)
    return recording, outcome


def _searcher_name(solver: Solver, recording: Recording) -> str:
    """A lambda is only an adapter: the run is named for the function that it spent most lines in."""
    spans: Counter[str] = Counter()
    for call in recording.calls:
        if call.caller and not call.caller.caller and call.code.co_name.isidentifier():
            spans[call.code.co_name] += min(call.ended, recording.ticks) - call.began
    name = name_of(solver)
    return spans.most_common(1)[0][0] if name == "<lambda>" and spans else name
