"""What is kept of a run. Nothing is copied per step: each fact carries the times it came and went."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from mazelib.maze import Cell, Maze, MazeError
from mazelib.paths import validate_path
from mazelib.tracing.guard import Outcome
from mazelib.tracing.lines import Lines
from mazelib.tuned import shortest_path

Ints = NDArray[np.int32]
NEVER = 2**31 - 1

# How the next cell is chosen. "down": the frontier is the way down from the start.
Rule = Literal["oldest", "newest", "down", "other"]


def pack(cells: Iterable[Cell]) -> Ints:
    """Cells as an (n, 2) array."""
    return np.fromiter((part for cell in cells for part in cell), dtype=np.int32).reshape(-1, 2)


def unpack(cells: Ints) -> list[Cell]:
    """An (n, 2) array as cells."""
    return list(zip(cells[:, 0].tolist(), cells[:, 1].tolist(), strict=True))


@dataclass(frozen=True)
class Timeline:
    """One variable through time: it held `cells[i]` from `born[i]` until just before `died[i]`."""

    name: str
    cells: Ints
    born: Ints  # ascending
    died: Ints
    parents: Ints | None = None  # in `previous`
    trail: Callable[[int], Sequence[Cell | None]] | None = None  # in a queue of paths; None is a gap

    def transposed(self) -> "Timeline":
        parents = None if self.parents is None else self.parents[:, ::-1]
        return Timeline(self.name, self.cells[:, ::-1], self.born, self.died, parents)

    def count(self, time: int) -> int:
        """How many entries had come by then."""
        return int(self.born.searchsorted(np.int32(time), side="right"))

    def held(self, time: int) -> NDArray[np.intp]:
        """The entries there at that time, oldest first."""
        return np.flatnonzero(self.died[: self.count(time)] > time)

    def cells_at(self, time: int) -> list[Cell]:
        return unpack(self.cells[self.held(time)])

    def joined(self, after: int, until: int) -> list[Cell]:
        return unpack(self.cells[self.count(after) : self.count(until)])

    def near(self, cell: Cell, time: int) -> set[Cell]:
        """The cells held at that time in the rows around a cell."""
        close = np.flatnonzero(np.abs(self.cells[: self.count(time), 0] - cell[0]) <= 1)
        return set(unpack(self.cells[close[self.died[close] > time]]))


@dataclass(frozen=True)
class Search:
    """The steps of a run. Index 0 is the state before the first; `times[k]` is when step k is over."""

    cells: Ints
    retreats: NDArray[np.bool_]
    times: Ints
    rule: Rule = "other"
    frontier: Timeline | None = None
    visited: Timeline | None = None
    previous: Timeline | None = None
    dropped: dict[int, list[Cell]] = field(default_factory=dict)  # taken out and set aside before a step

    def transposed(self) -> "Search":
        """With each cell's two numbers swapped."""
        frontier, visited, previous = (
            t and t.transposed() for t in (self.frontier, self.visited, self.previous)
        )
        dropped = {step: [cell[::-1] for cell in cells] for step, cells in self.dropped.items()}
        return Search(
            self.cells[:, ::-1], self.retreats, self.times, self.rule, frontier, visited, previous, dropped
        )

    def cell(self, step: int) -> Cell | None:
        return (int(self.cells[step, 0]), int(self.cells[step, 1])) if step else None

    def order(self) -> list[Cell]:
        return unpack(self.cells[1:][~self.retreats[1:]])

    def taken(self, step: int) -> int:
        """How many cells have been taken after that step."""
        return step - int(np.count_nonzero(self.retreats[: step + 1]))

    def joined(self, step: int) -> list[Cell]:
        """The cells that joined the frontier during a step."""
        if not (self.frontier and step):
            return []
        return self.frontier.joined(int(self.times[step - 1]), int(self.times[step]))

    def sizes(self, timeline: Timeline) -> NDArray[np.intp]:
        """How many entries a variable held after each step."""
        gone = np.sort(timeline.died).searchsorted(self.times, side="right")
        return timeline.born.searchsorted(self.times, side="right") - gone


@dataclass(frozen=True)
class Run:
    """One call of a solver on a maze."""

    solver: Callable[[Maze], object]
    name: str
    maze: Maze
    search: Search
    outcome: Outcome
    path: Ints | None
    lines: Lines | None = None

    @property
    def last(self) -> int:
        """The number of the last step."""
        return len(self.search.times) - 1

    @cached_property
    def fault(self) -> str | None:
        """What is wrong with the answer, if anything."""
        if self.lines is None:  # a built-in solver
            return None
        return fault_in(self.maze, self.outcome, None if self.path is None else unpack(self.path))

    def at(self, step: int) -> "Moment":
        return Moment(self, step, int(self.search.times[step]))

    def at_line(self, time: int) -> "Moment":
        return Moment(self, int(self.search.times.searchsorted(time)), time)


@dataclass(frozen=True)
class Moment:
    """A point in a run: at the end of a step, or on a line within it."""

    run: Run
    step: int
    time: int

    @property
    def final(self) -> bool:
        return self.time == int(self.run.search.times[-1])

    @property
    def current(self) -> Cell | None:
        return self.run.search.cell(self.step)

    @property
    def retreat(self) -> bool:
        return bool(self.run.search.retreats[self.step])


def fault_in(maze: Maze, outcome: Outcome, path: list[Cell] | None) -> str | None:
    """Why a solver's answer is no path through the maze; None if it is one, or if it rightly finds none."""
    if path is None:
        if outcome.value is not None:
            return "That is not a list of cells."
        return "But there is a path." if shortest_path(maze) else None
    try:
        validate_path(maze, path)
    except MazeError as error:
        return str(error)
    return None
