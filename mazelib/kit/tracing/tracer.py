"""Solver + Maze -> Run. It records the call, finds the search in it, and cuts the ticks into steps."""

import gc
import traceback
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from operator import attrgetter
from types import CodeType
from typing import NamedTuple

import numpy as np

from mazelib import solvers
from mazelib.kit.execution import (
    CLASSROOM,
    GRID_GIVEN,
    NAMELESS,
    Guard,
    as_a_grid,
    fault_in,
    in_library,
    name_of,
    path_in,
    plain_interrupt,
    require_function,
    takes_a_grid,
    warn_of_our_bug,
)
from mazelib.kit.tracing.builtin import builtin_behind, run_builtin
from mazelib.kit.tracing.cells import Form, cells_in
from mazelib.kit.tracing.instrumentation import History, Line, ListWatch, Recorder
from mazelib.kit.tracing.previous import find_previous
from mazelib.kit.tracing.runs import Ints, Run, Schedule, Timeline, pack
from mazelib.kit.tracing.searches import Entries, Search, Take
from mazelib.kit.tracing.selection import best_search, is_witnessed
from mazelib.kit.tracing.visited import find_visited
from mazelib.maze import Maze, MazeError, require_maze

Solver = Callable[..., object]  # f(maze), or f(grid, start, end)

MOST_BUILTIN = 2_000_000
MOST_PATHS = 300_000  # bfs_paths copies a whole path for every cell
MOST_BY_LINE = 50_000
_LONG = 20_000  # ticks

# Lopsided, so that (row, col) and (x, y) can't both fit what a solver does on it. The corners that many
# solvers take for the ends are open.
_PROBE_MAZE = Maze(np.array([[0, 0, 0, 0], [0, 0, 1, 0], [1, 0, 0, 0]], dtype=bool), (0, 2), (2, 1))


class Probe(NamedTuple):
    """What one more run, on the probe maze, shows. It is made only where the real run leaves these open."""

    form: Form | None = None  # of its cells
    previous: str | None = None  # the variable that takes the links


@plain_interrupt()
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
    run = run_builtin(solver, known, maze) if known else run_by_line(solver, maze)
    if run.outcome.why == "crash" and takes_a_grid(solver):
        stopped = f"{run.outcome.stopped}\n{GRID_GIVEN.format(name=name_of(solver).replace(NAMELESS, 'f'))}"
        return replace(run, outcome=replace(run.outcome, stopped=stopped))
    return run


def run_by_line(
    solver: Solver,
    maze: Maze,
    lines: int | None = None,
    probe: Callable[[], Probe] | None = None,
    wants_path: bool = True,
) -> Run:
    """Record every line of a run, within a budget of `lines`. `probe` may remember `run_probe(solver)`.

    Unless it `wants_path`, the answer is not taken for a path, and is not called wrong for being none.
    """
    collecting = gc.isenabled()
    gc.disable()  # a history is many small objects, which the collector would go through again and again
    try:
        run = _recorded(solver, maze, lines, wants_path)
        run = _explained(run, probe or cache(lambda: run_probe(solver)))
        if run.ticks > _LONG:  # these two make its objects old at once, with no pass over them
            gc.freeze()
            gc.unfreeze()
        return run
    finally:
        if collecting:
            gc.enable()


def can_follow_lines(run: Run) -> bool:
    """Has the run its lines, or is it a built-in solver's that can be recorded again within the budget?"""
    cells = run.maze.rows * run.maze.cols
    short = cells <= CLASSROOM and run.last <= max(2 * cells, min(80 * cells, 2_000))
    return bool(run.ticks) or (short and not run.outcome.stopped)


def with_lines(run: Run) -> Run:
    """The same run with its lines and variables, if they can be had."""
    if run.ticks or not can_follow_lines(run):
        return run
    again = run_by_line(run.solver, run.maze)
    return run if again.outcome.stopped else again


def run_probe(solver: Solver) -> Probe:
    """Call it on the probe maze, to learn what its run on the real maze leaves open."""
    search = best_search(_recorded(solver, _PROBE_MAZE, 5_000, wants_path=True).history)
    previous = search and find_previous(search)
    return Probe(search.encoding.form, previous[0] if previous else None) if search else Probe()


def _recorded(solver: Solver, maze: Maze, lines: int | None, wants_path: bool) -> Run:
    """A run with its answer and its lines, but no roles and only step 0."""
    guard = Guard(solver, maze.walls.size, lines)
    guard.observer = recorder = Recorder(maze, guard.budget)
    outcome = guard.call(*as_a_grid(maze)) if takes_a_grid(solver) else guard.call(maze)
    history = recorder.finish(crashed=outcome.why == "crash")
    for error in filter(None, [history.error, *(watch.error for watch in history.watches)]):
        _warn_if_ours(error)
    history.path = path_in(outcome.value) if wants_path else None
    fault = fault_in(maze, outcome.value) if wants_path else None
    history.right = wants_path and not (outcome.why or fault)
    final = np.array([max(0, history.ticks - 1)], dtype=np.int32)
    return Run(
        solver=solver,
        name=_searcher_name(solver, history),
        outcome=outcome,
        path=None if history.path is None else pack(history.path),
        fault=fault,
        witnessed=False,
        schedule=Schedule(rule="other", cells=pack([maze.start]), retreats=np.array([False]), times=final),
        history=history,
    )


def _explained(run: Run, probe: Callable[[], Probe]) -> Run:
    try:
        if search := best_search(run.history, lambda: probe().form):
            return _with_steps(run, search, probe)
    except Exception as error:  # the run still has its answer and its lines
        _warn_if_ours(error)
    return run


def _warn_if_ours(error: Exception) -> None:
    """Looking at a value may run the learner's own `__len__` or `__eq__`, or compare two of their arrays.

    An error from there only leaves a blank. Any other is a bug of ours.
    """
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    theirs = any(file == "<string>" or not in_library(file) for file in files)  # a dataclass's methods too
    if not (theirs or isinstance(error, RecursionError | MemoryError) or "truth value of an" in str(error)):
        warn_of_our_bug(error, "leaves a part of the replay blank")


def _searcher_name(solver: Solver, history: History) -> str:
    """A lambda is only an adapter: the run is named for the function that it spent most lines in."""
    spans: Counter[str] = Counter()
    for call in history.calls:
        name = call.code.co_name
        if call.caller and not call.caller.caller and name.isidentifier() and not name.startswith("__"):
            spans[name] += min(call.ended, history.ticks) - call.began
    return spans.most_common(1)[0][0] if name_of(solver) == NAMELESS and spans else name_of(solver)


def _with_steps(run: Run, search: Search, probe: Callable[[], Probe]) -> Run:
    """A run with the three roles of a search as Timelines, and its ticks cut into steps."""
    visited, previous = find_visited(search), find_previous(search)
    if len(search.frontier) == 1 and not previous and (table := probe().previous):
        previous = table, []  # nothing joined, so there was no link to make
    return replace(
        run,
        frontier=_frontier(search),
        visited=_timeline(*visited) if visited else None,
        previous=_timeline(*previous, pack(link.value for link in previous[1])) if previous else None,
        witnessed=is_witnessed(search),
        schedule=_schedule(search, [entry for role in (visited, previous) if role for entry in role[1]]),
    )


def _timeline(name: str, entries: Entries, parents: Ints | None = None) -> Timeline:
    born = np.array([entry.born for entry in entries], dtype=np.int32)
    died = np.array([entry.died for entry in entries], dtype=np.int32)
    return Timeline(name, pack(entry.what for entry in entries), born, died, parents)


def _frontier(search: Search) -> Timeline:
    trails, bare = [entry.trail or [None] for entry in search.frontier], search.encoding.bare

    def trail(index: int) -> Sequence[tuple[int, int] | None]:
        return bare.cells(map(cells_in, trails[index]))

    # A (cell, parent) pair looks like a short path, but a path leads from the origin to its cell.
    paths = not search.descends and all(
        bare.cells(map(cells_in, (own[0], own[-1]))) == [search.order[0], entry.what]
        for own, entry in zip(trails, search.frontier, strict=True)
    )
    return replace(_timeline(search.name, search.frontier), trail=trail if paths else None)


def _schedule(search: Search, marks: Entries) -> Schedule:
    history = search.history
    final = max(0, min(history.ticks - 1, search.over))
    takes = [take for take in search.takes if take.time <= final]
    steps = [take for take in takes if take.kind != "skip"]
    begins = _begins(takes, marks + _paths_kept(search)) if search.descends else search.times
    times, skipped = [max(0, begins[0] - 1)], defaultdict(list)
    for take, following in zip(takes, [*begins[1 : len(takes)], final + 1], strict=False):
        if take.kind == "skip":
            skipped[len(times)].append(take.cell)
        else:
            times.append(max(following - 1, times[-1]))
    return Schedule(
        rule=search.rule,
        cells=pack([history.maze.start, *(step.cell for step in steps)]),
        retreats=np.array([False, *(step.kind == "retreat" for step in steps)]),
        times=np.array([*times[:-1], final], dtype=np.int32),
        skipped=dict(skipped),
        restarts={bisect_left(steps, root.born, key=attrgetter("time")) + 1 for root in search.roots[1:]},
        made=_lines_of_steps(steps, search) if steps else [],
    )


def _paths_kept(search: Search) -> Entries:
    """The cells in the lists that grow and shrink beside the call stack."""
    lists = [
        w for w in search.history.watches if isinstance(w, ListWatch) and len(w.bound) == 1 and not w.lost
    ]
    entries, bare = (entry for watch in lists if search.code for entry in watch.entries), search.encoding.bare
    return [entry.of(cell) for entry in entries if (cell := bare.cell(entry.what))]


def _begins(takes: list[Take], entries: Entries) -> list[int]:
    """When each step of a descent begins. Marking a cell just before the call is a part of entering it,
    and popping it from the path just before the return is a part of retreating."""
    changes = defaultdict(list)
    for entry in entries:
        changes[entry.what, "take"].append(entry.born)
        changes[entry.what, "retreat"].append(entry.died)
    begins = [take.time for take in takes[:1]]
    for earlier, take in pairwise(takes):
        times = (time for time in changes[take.cell, take.kind] if earlier.time < time <= take.time)
        begins.append(min(times, default=take.time))
    return begins


def _lines_of_steps(steps: list[Take], search: Search) -> list[tuple[int, Line]]:
    """The lines are in the function that the whole search runs in, not in an adapter or a queue's method."""
    code = search.code or search.history.shared_call(search.times + [e.born for e in search.joins]).code
    return [(step.time, _line_of(step, code, search.history)) for step in steps]


def _line_of(step: Take, code: CodeType, history: History) -> Line:
    """The line that makes a step: the pop, the push, the call or the return."""
    call, event = history.call_at[step.time], history.events.get(step.time)
    if event == "call" and call.began == step.time and call.code is code:
        return call.site or history.line_at[step.time]
    if event == "return" and step.kind == "retreat" and call.code is code:
        return history.line_at[step.time]
    return history.line_before(step.time, code)
