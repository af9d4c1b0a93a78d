"""`Run`, `Moment` and `Timeline`: all that the rest of mazelib may know of a traced call."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from types import CodeType
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazelib.kit.execution import Outcome, Place, code_of
from mazelib.kit.tracing.cells import abridged
from mazelib.kit.tracing.instrumentation import NEVER, History, Line
from mazelib.maze import Cell, Maze

Ints = NDArray[np.int32]

# How the next cell is chosen. "down": the frontier is the way down from the start.
Rule = Literal["oldest", "newest", "down", "other"]


def pack(cells: Iterable[Cell]) -> Ints:
    """Cells as an (n, 2) array."""
    return np.fromiter(chain.from_iterable(cells), dtype=np.int32).reshape(-1, 2)


def unpack(cells: Ints) -> list[Cell]:
    """An (n, 2) array as cells."""
    return list(zip(cells[:, 0].tolist(), cells[:, 1].tolist(), strict=True))


@dataclass(frozen=True)
class Timeline:
    """One role through time: it held `cells[i]` from `born[i]` until just before `died[i]`.

    So nothing is copied for each step.
    Outside this package, read `name`, `cells` and `parents`, and ask a Moment which of them it holds.
    """

    name: str  # of the solver's variable
    cells: Ints
    born: Ints  # ascending
    died: Ints
    parents: Ints | None = None  # in `previous`
    trail: Callable[[int], Sequence[Cell | None]] | None = None  # in a queue of paths; None is a gap

    def only(self, entries: NDArray[np.intp]) -> "Timeline":
        """A timeline of just these entries, such as those that a picture has room for."""
        parents = None if self.parents is None else self.parents[entries]
        return Timeline(self.name, self.cells[entries], self.born[entries], self.died[entries], parents)

    def count(self, time: int) -> int:
        """How many entries had come by then."""
        return int(self.born.searchsorted(np.int32(time), side="right"))

    def held(self, time: int) -> NDArray[np.intp]:
        """The entries there at that time, oldest first."""
        return np.flatnonzero(self.died[: self.count(time)] > time)


@dataclass(frozen=True, kw_only=True)
class Schedule:
    """A run's steps. Each array has a first row for step 0, which is the state before the first step."""

    rule: Rule
    cells: Ints
    retreats: NDArray[np.bool_]
    times: Ints  # the tick at which each is over
    skipped: dict[int, list[Cell]] = field(default_factory=dict)  # taken out and set aside before a step
    restarts: Container[int] = ()  # the steps that begin a further search, as in a flood fill
    made: Sequence[tuple[int, Line]] = ()  # from step 1: the tick and the line that make each


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Run:
    """One call of a solver on a maze."""

    solver: Callable[..., object]
    name: str
    outcome: Outcome
    path: Ints | None
    fault: str | None = None  # what is wrong with the answer
    # The three roles. Each is None if the solver does not keep it, or if it was not recognized.
    frontier: Timeline | None = None
    visited: Timeline | None = None
    previous: Timeline | None = None
    witnessed: bool = True  # evidence from outside its variables bears the steps out
    # These two are for this package alone.
    schedule: Schedule
    history: History  # with no ticks on the fast path

    @property
    def maze(self) -> Maze:
        return self.history.maze

    @property
    def last(self) -> int:
        """The number of the last step."""
        return len(self.schedule.times) - 1

    @property
    def ticks(self) -> int:
        """How many moments there are line by line; 0 if the run was not recorded that way."""
        return self.history.ticks

    def at(self, step: int) -> "Moment":
        """The moment when a step is over."""
        return Moment(self, step, int(self.schedule.times[step]))

    def at_line(self, tick: int) -> "Moment":
        return Moment(self, min(self.last, int(self.schedule.times.searchsorted(tick))), tick, by_line=True)

    @property
    def descends(self) -> bool:
        """Do its steps enter cells and retreat from them? Otherwise they take cells that wait."""
        return self.schedule.rule == "down"

    @property
    def keeps_paths(self) -> bool:
        """Is each item of its frontier a whole path?"""
        return bool(self.frontier and self.frontier.trail)

    @property
    def takes_first(self) -> str | None:
        """Which waiting cell always goes first: "oldest", "newest", or None if neither."""
        return self.schedule.rule if self.schedule.rule in ("oldest", "newest") else None

    @property
    def takes(self) -> list[int]:
        """The steps that take or enter a cell."""
        return (np.flatnonzero(~self.schedule.retreats[1:]) + 1).tolist()

    @property
    def order(self) -> list[Cell]:
        """The cells of those steps."""
        return unpack(self.schedule.cells[1:][~self.schedule.retreats[1:]])

    def sizes(self, role: Timeline) -> NDArray[np.intp]:
        """How many entries a role held after each step."""
        gone = np.sort(role.died).searchsorted(self.schedule.times, side="right")
        return role.born.searchsorted(self.schedule.times, side="right") - gone

    @property
    def functions(self) -> list[CodeType]:
        """The solver's functions that ran, the one that searches first."""
        codes = dict.fromkeys(
            filter(None, [*(call.code for call in self.history.calls), code_of(self.solver)])
        )
        searching = "".join(f"{line.code.co_qualname}.<locals>." for _, line in self.schedule.made[-1:])
        return sorted(codes, key=lambda code: not searching.startswith(f"{code.co_qualname}.<locals>."))

    def arrivals(self, role: Timeline) -> list[tuple[int, Cell]]:
        """Each cell that came into a role, with the step in which it did."""
        return list(
            zip(self.schedule.times.searchsorted(role.born).tolist(), unpack(role.cells), strict=True)
        )

    def arrival_places(self, role: Timeline) -> list[Place | None]:
        """For each of `arrivals(role)`, the file and the line that ran to put it there; None if in doubt."""
        if not self.ticks:
            return [None] * len(role.born)
        return [line.place if line else None for line in self.history.writers(role.name, role.born.tolist())]


class Waiting(NamedTuple):
    """An item of the frontier."""

    cells: Sequence[Cell | None]  # one cell; or a path, in which None stands for cells left out
    is_path: bool
    new: bool  # it joined in this step
    next_out: bool
    current: bool  # it is the top of the way down, and has just been entered


@dataclass(frozen=True)
class Moment:
    """A point in a run: the end of a step, or with `by_line` a line within it."""

    run: Run
    step: int
    time: int  # its place line by line, for `Run.at_line`
    by_line: bool = False

    @property
    def final(self) -> bool:
        """Is the run over?"""
        return self.time == self.run.ticks - 1 if self.by_line else self.step == self.run.last

    @property
    def current(self) -> Cell | None:
        """The cell that the step takes, enters or retreats from."""
        return unpack(self.run.schedule.cells[self.step : self.step + 1])[0] if self.step else None

    @property
    def retreat(self) -> bool:
        return bool(self.run.schedule.retreats[self.step])

    @property
    def taken(self) -> int:
        """How many cells have been taken so far."""
        return self.step - int(np.count_nonzero(self.run.schedule.retreats[: self.step + 1]))

    def held(self, role: Timeline) -> NDArray[np.intp]:
        """Which of `role.cells` it holds now, oldest first."""
        return role.held(self.time)

    def has_taken(self, cell: Cell) -> bool:
        """Has this cell been taken or entered by now?"""
        return bool((self.run.schedule.cells[1 : self.step + 1] == cell).all(axis=1).any())

    def cells(self, role: Timeline | None, last: int = NEVER) -> list[Cell]:
        """The cells that a role holds now, oldest first; or only the last few."""
        return unpack(role.cells[self.held(role)[-last:]]) if role else []

    def near(self, role: Timeline | None, cell: Cell) -> set[Cell]:
        """Those of them that lie in the rows around a cell."""
        if not role:
            return set()
        close = np.flatnonzero(np.abs(role.cells[: role.count(self.time), 0] - cell[0]) <= 1)
        return set(unpack(role.cells[close[role.died[close] > self.time]]))

    def joined(self, role: Timeline | None) -> list[Cell]:
        """The cells that have come into a role during this step."""
        return unpack(role.cells[role.count(self._began) : role.count(self.time)]) if role else []

    @property
    def links(self) -> dict[Cell, Cell] | None:
        """`previous` as it stands."""
        role = self.run.previous
        if not role or role.parents is None:
            return None
        return dict(zip(self.cells(role), unpack(role.parents[self.held(role)]), strict=True))

    def waiting(self, room: int) -> tuple[int, list[Waiting | None]]:
        """How many items the frontier holds, and about `room` of them, oldest first. None is a gap."""
        role = self.run.frontier
        if not role or not len(held := self.held(role)):
            return 0, []
        busy, known = self._busiest(role, held)
        room = max(2, room // 3) if role.trail else room
        front = room - 1 if busy != held[-1] else 1  # keep the busy end in sight
        shown = held.tolist() if len(held) <= room + 1 else [*held[:front], None, *held[front - room :]]

        def item(index: int) -> Waiting:
            cells = abridged(role.trail(index) if role.trail else unpack(role.cells[index : index + 1]))
            return Waiting(
                cells,
                is_path=role.trail is not None,
                new=bool(self.step and role.born[index] > self._began),
                next_out=known and index == busy,
                current=self.run.descends and index == busy and cells == [self.current],
            )

        return len(held), [None if index is None else item(int(index)) for index in shown]

    def _busiest(self, role: Timeline, held: NDArray[np.intp]) -> tuple[int, bool]:
        """The entry at the frontier's busy end, and whether that is known to be the next one out."""
        if not self.run.descends and role.died[held].min() < NEVER:
            return int(held[role.died[held].argmin()]), True
        return int(held[0 if self.run.takes_first == "oldest" else -1]), self.run.takes_first is not None

    @property
    def place(self) -> Place | None:
        """The file and the number of the line to mark: the one about to run, or that made the step."""
        if making := self._making:
            return making[1].place
        return self.run.history.line_at[self.time].place if self.run.ticks else None

    @property
    def variables(self) -> dict[str, str]:
        """The variables of the function that the marked line is in, each as short text."""
        history, time, making = self.run.history, self.time, self._making
        if not making:
            return history.variables(time, history.call_at[time], time) if self.run.ticks else {}
        # In a descent they are shown as they were just before the call, the return or the push.
        tick = making[0] if self.run.descends else time
        if self.run.descends and (caller := history.caller_at(tick)):
            return history.variables(time, caller, tick - 1)
        return history.variables(time, history.call_of(making[1].code, tick), tick)

    @property
    def in_caller(self) -> bool:
        """Are the marked line and the variables those of the call that made this step's call?"""
        return bool(self._making and self.run.descends and self.run.history.caller_at(self._making[0]))

    @property
    def printed(self) -> str:
        """What the solver has printed so far."""
        so_far = max((length for tick, length in self.run.history.prints if tick <= self.time), default=0)
        return self.run.outcome.printed[: None if self.final else so_far]

    @property
    def _making(self) -> tuple[int, Line] | None:
        """A whole step marks the line that made it, unless the run broke off there."""
        is_whole = self.step and not self.by_line and not (self.final and self.run.outcome.why)
        return self.run.schedule.made[self.step - 1] if is_whole and self.run.ticks else None

    @property
    def _began(self) -> int:
        return int(self.run.schedule.times[self.step - 1]) if self.step else -1
