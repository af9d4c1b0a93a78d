"""The public face of a run: `trace`, `Trace` and `Step`."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, overload

import numpy as np
from numpy.typing import NDArray

from mazelib.kit.tracing.runs import Moment, Run, unpack
from mazelib.kit.tracing.sentences import step_sentence, summary
from mazelib.kit.tracing.tracer import Solver, run_solver
from mazelib.maze import Cell, Maze, MazeError


@dataclass(frozen=True, repr=False)
class Step:
    """The state after one step. What the solver doesn't keep, or can't be recognized in it, is None."""

    _moment: Moment

    @property
    def kind(self) -> Literal["start", "take", "retreat"]:
        return "start" if not self._moment.step else "retreat" if self._moment.retreat else "take"

    @property
    def current(self) -> Cell | None:
        """The cell taken, or retreated from."""
        return self._moment.current

    @cached_property
    def frontier(self) -> list[Cell] | None:
        """The cells that wait, oldest first; in a descent, the way down from the start."""
        role = self._moment.run.frontier
        return self._moment.cells(role) if role else None

    @cached_property
    def visited(self) -> NDArray[np.bool_] | None:
        """A grid shaped like the maze."""
        run = self._moment.run
        if not run.visited:
            return None
        cells = run.visited.cells[self._moment.held(run.visited)]
        grid = np.zeros(run.maze.shape, dtype=bool)
        grid[tuple(cells[((cells >= 0) & (cells < run.maze.shape)).all(axis=1)].T)] = True
        return grid

    @cached_property
    def previous(self) -> dict[Cell, Cell] | None:
        """For each cell, the cell it was found from."""
        return self._moment.links

    @property
    def explanation(self) -> str:
        return step_sentence(self._moment.run, self._moment.step)

    def __repr__(self) -> str:
        return f"Step {self._moment.step}. {self.explanation}"


@dataclass(frozen=True, eq=False, repr=False)
class Trace(Sequence[Step]):
    """A run, step by step. `trace[0]` is the state before the first step, `trace[k]` after k steps."""

    _run: Run
    _warned: list[bool] = field(default_factory=list)

    @property
    def maze(self) -> Maze:
        return self._run.maze

    @property
    def path(self) -> list[Cell] | None:
        """What the solver returned, if that is a list of cells."""
        return None if self._run.path is None else unpack(self._run.path)

    @property
    def order(self) -> list[Cell]:
        """The cells in the order in which they were taken."""
        self._mention_cut()
        return self._run.order

    @property
    def stopped(self) -> str | None:
        """Why the run ended early, if it did."""
        self._warned.append(True)
        return self._run.outcome.stopped

    def _mention_cut(self) -> None:
        """Figures from a stopped run must not pass for whole ones. Say so once, unless `stopped` was read."""
        if self._run.outcome.why and not self._warned:
            self._warned.append(True)
            notice = f"This run of {self._run.name} was cut off, so its figures are not those of a whole run."
            print(f"{notice} The trace's .stopped says why.", file=sys.stderr)

    def __len__(self) -> int:
        self._mention_cut()
        return self._run.last + 1

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        if isinstance(index, slice):
            return [self[step] for step in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"There is no step {index}: this trace has steps 0 to {len(self) - 1}.")
        return Step(self._run.at(int(index) % len(self)))

    def __repr__(self) -> str:
        return summary(self._run)


def trace(solver: Solver, maze: Maze) -> Trace:
    """Run any `solver(maze)` or `solver(grid, start, end)`, and record its steps.

    A crash or an endless loop ends the trace early.

    >>> from mazelib import bfs, parse
    >>> trace(bfs, parse("S.E"))[1].frontier
    [(0, 1)]
    """
    run = run_solver(solver, maze)
    print(run.outcome.printed, end="")
    return Trace(run)


def run_of(given: object) -> Run:
    """The record behind a Trace."""
    if not isinstance(given, Trace):
        raise MazeError(f"Expected a Trace, but got a {type(given).__name__}. Use trace(solver, maze).")
    return given._run


def moment_of(given: object) -> Moment:
    """The point in a run that a Step stands for."""
    if not isinstance(given, Step):
        raise MazeError(f"Expected a Step, but got a {type(given).__name__}. Use trace(solver, maze)[k].")
    return given._moment
