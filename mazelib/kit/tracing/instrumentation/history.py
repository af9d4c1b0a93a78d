"""What a learner's function did, tick by tick. It says nothing of what that means."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from types import CodeType
from typing import Any

from mazelib.cell_facts import open_cells
from mazelib.kit.execution import brief, cell_in
from mazelib.kit.tracing.instrumentation.lines import Line, describe
from mazelib.kit.tracing.instrumentation.watches import NEVER, Watch, is_nested_grid
from mazelib.maze import Cell, Maze

CALL_STACK = "call stack"  # the name of a frontier that no variable holds

# How a variable is shown: by its watch, by those of its attributes, by a text taken at the time, or (None) by
# its unchanging value.
Text = Watch | dict[str, Watch] | Callable[[], str] | None


@dataclass(slots=True, eq=False)
class Call:
    """One call of one of the learner's functions."""

    code: CodeType
    began: int
    caller: "Call | None" = None
    site: Line | None = None  # the caller's line
    offset: int = -1  # and the instruction on it
    assigned: list[tuple[int, str, Any, Text]] = field(default_factory=list)  # tick, variable, value
    ended: int = NEVER
    result: Callable[[], str] | None = None  # None if it was left by an exception
    is_paused: bool = False  # it is a generator, and was last left by a yield
    succeeded: bool = False  # it returned True, or a list with something in it

    def arguments(self) -> dict[str, Any]:
        """What it was given. The first call of `def dfs(maze, cell=None)` learns its cell only as it runs."""
        code = self.code
        arguments = dict.fromkeys(code.co_varnames[: code.co_argcount + code.co_kwonlyargcount])
        for _, name, value, _ in self.assigned:
            if arguments.get(name, 0) is None:
                arguments[name] = value
        return arguments


@dataclass
class History:
    """A tick is one event of `sys.settrace`: a line is about to run, or a call begins or ends."""

    maze: Maze
    line_at: list[Line] = field(default_factory=list)
    call_at: list[Call] = field(default_factory=list)
    events: dict[int, str] = field(default_factory=dict)  # "call", "return" or "exception"; else a line
    calls: list[Call] = field(default_factory=list)
    watches: list[Watch] = field(default_factory=list)
    asks: list[tuple[int, Cell]] = field(default_factory=list)  # calls of `around` and `neighbors`
    prints: list[tuple[int, int]] = field(default_factory=list)  # the tick, and how much is printed by then
    # By the id of an object: each tick at which one of its attributes was set, its text then, and itself.
    glimpses: defaultdict[int, list[tuple[int, Text, object]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    error: Exception | None = None  # the first that was raised in looking at a value
    blind_from: int = NEVER  # and its tick, from which the variables are not known
    ticks: int = 0  # up to the end, or to the crash
    path: list[Cell] | None = None  # the answer, if it is a list of cells
    right: bool = False  # the answer is a valid path, or rightly None

    @property
    def pathless(self) -> bool:
        """Is there no answer to hold the search against? It gave a count, say, or nothing, or broke off."""
        return self.path is None and not self.right

    def go_blind(self, error: Exception, time: int) -> None:
        """Looking at a value has failed. Only the first failure counts."""
        self.error, self.blind_from = self.error or error, min(self.blind_from, time)

    def variables(self, time: int, call: Call, tick: int) -> dict[str, str]:
        """A call's variables at a tick. The containers that last through the run are shown as at `time`."""
        latest = {name: (value, text) for at, name, value, text in _up_to(tick, call.assigned)}

        def text_of(watch: Watch) -> str:
            return watch.table.text_at(time if len(watch.bound) == 1 else tick)

        shown = {}
        for name, (value, text) in latest.items():
            if isinstance(text, Watch):
                shown[name] = text_of(text)
            elif isinstance(text, dict):
                shown[name] = f"<{type(value).__name__}>"
                shown |= {f"{name}.{part}": text_of(w) for part, w in text.items() if w.bound[0] <= tick}
            else:
                text = [(tick, text), *_up_to(tick, self.glimpses.get(id(value), []))][-1][1]
                shown[name] = text() if text else brief(value)
        return shown if time < self.blind_from else {}

    def call_of(self, code: CodeType, time: int) -> Call:
        """The call of this function that is under way at a tick, even inside a call of another."""
        call = self.call_at[time]
        while call.code is not code and call.caller:
            call = call.caller
        return call

    def caller_at(self, time: int) -> Call | None:
        """The call that makes another at this tick, if any does."""
        return self.call_at[time].caller if self.call_at[time].began == time else None

    def values_of(self, code: CodeType, names: list[str]) -> list[tuple[int, Any]]:
        """Each time that some of these variables of a function were set: the tick, and their values.

        Those of several variables come as a dict.
        """
        changes = {}
        for call in (call for call in self.calls if call.code is code):
            values: dict[str, Any] = dict.fromkeys(names)
            for time, name, value, _ in call.assigned:
                if name in values:
                    values = values | {name: value}
                    changes[time] = values if len(values) > 1 else value
        return sorted(changes.items(), key=itemgetter(0))

    def shared_call(self, times: list[int]) -> Call:
        """The deepest call that was under way just before each of these ticks."""
        call = self.call_at[min(times) - 1]
        while call.caller and call.ended < max(times):
            call = call.caller
        return call

    def line_before(self, time: int, code: CodeType) -> Line:
        """The line of this function that was running just before a tick, perhaps in a call of another."""
        call, line = self.call_at[time - 1], self.line_at[time - 1]
        while call.code is not code and call.caller and call.site:
            line, call = call.site, call.caller
        return line

    def source(self, time: int) -> tuple[Line, Line | None]:
        """The line that ran just before a tick, and the line that had called its function."""
        return self.line_at[time - 1], self.call_at[time - 1].site

    def writers(self, name: str, times: list[int]) -> list[Line | None]:
        """The line that changed a variable just before each of these ticks. It must name the variable."""
        if name == CALL_STACK:
            return [self.call_at[time].site for time in times]
        words = set(re.findall(r"\w+", name))
        names = words.union(*(watch.names for watch in self.watches if watch.names & words))
        lines = (self.line_before(time, self.call_at[time].code) if time else None for time in times)
        return [line if line and line.mentions(names) else None for line in lines]

    @cached_property
    def lines(self) -> list[Line]:
        """The lines that ran, in the order of their first run."""
        return list(dict.fromkeys(self.line_at))

    @cached_property
    def ask_times(self) -> list[int]:
        return [time for time, _ in self.asks]

    @cached_property
    def open_cells(self) -> dict[Cell, None]:
        """In reading order, and quick to look in."""
        return dict.fromkeys(open_cells(self.maze))

    @cached_property
    def homes(self) -> dict[int, Cell | None]:
        """By the id of each value in a grid or a dict, the cell under which it is kept."""
        homes: dict[int, Cell | None] = {}
        for table in (watch.target for watch in self.watches):
            if is_nested_grid(table, self.maze):
                homes |= {id(value): (r, c) for r, row in enumerate(table) for c, value in enumerate(row)}
            elif isinstance(table, dict):
                homes |= {id(value): cell for key, value in table.items() if (cell := cell_in(key))}
        return homes

    def lines_of(self, code: CodeType) -> list[Line]:
        """All the lines of a function, whether they ran or not."""
        return list(describe(code, code.co_filename).values())

    def is_built_afresh(self, watch: Watch) -> bool:
        """Does its name get new objects that are not made from the old, as a scratch list's does?

        A flood fill may go back to the line that first made it.
        """
        lines = [self.line_at[time - 1] for time in watch.bound]
        return any(
            watch.names.isdisjoint(line.loads) and not (self.pathless and line is lines[0])
            for line in lines[1:]
        )

    def lines_naming(self, watch: Watch) -> list[Line]:
        return [line for line in self.lines if not watch.names.isdisjoint(line.loads)]


def _up_to(tick: int, changes: list[Any]) -> list[Any]:
    return changes[: bisect_right(changes, tick, key=itemgetter(0))]
