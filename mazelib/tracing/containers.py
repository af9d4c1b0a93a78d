"""The recorder's list of the containers that it watches, and when each must be looked at."""

import queue
from collections import deque
from typing import Any

import numpy as np

from mazelib.tracing.budget import Budget
from mazelib.tracing.lines import Line
from mazelib.tracing.recording import Call, Recording
from mazelib.tracing.tables import GridWatch, is_nested_grid
from mazelib.tracing.values import cell_in
from mazelib.tracing.watches import DictWatch, ListWatch, SetWatch, Watch


class Containers:
    def __init__(self, recording: Recording, budget: Budget) -> None:
        self.recording, self.budget = recording, budget
        self.by_key: dict[object, Watch] = {}
        self.settled: set[Line] = set()  # lines that write to a table which is watched already
        self.has_defaults = False  # is any of them a defaultdict?
        self._written_by: dict[Line, Watch] = {}
        self._holding: dict[int, Watch] = {}  # by the id of its target
        # Side by side, so that one quick comparison tells whether any has changed its length.
        self._sized: list[Watch] = []
        self.targets: list[Any] = []
        self.sizes: list[int] = []

    def holding(self, value: object) -> Watch | None:
        watch = self._holding.get(id(value))
        return watch if watch and watch.target is value else None

    def watch(self, key: object, name: str, value: Any, time: int) -> Watch | None:
        kind, target = _watch_for(value)
        if not kind:
            return None
        watch = self.by_key.get((key, kind)) or self.new(kind, (key, kind), name)
        if watch.target is not target:
            if twin := self.holding(target):
                twin.names |= watch.names
            self.bind(watch, target, time)
        return watch

    def new(self, kind: type[Watch], key: object, name: str) -> Watch:
        watch = self.by_key[key] = kind(name, self.recording.maze, self.budget)
        self.recording.watches.append(watch)
        return watch

    def bind(self, watch: Watch, target: object, time: int) -> None:
        if watch.target is None:
            self._sized.append(watch)
            self.targets.append(target)
            self.sizes.append(0)
        if self._holding.get(id(watch.target)) is watch:
            del self._holding[id(watch.target)]
        self._holding.setdefault(id(target), watch)
        self.has_defaults |= hasattr(target, "default_factory")
        watch.bind(target, time)
        index = self._sized.index(watch)
        self.targets[index], self.sizes[index] = target, len(watch.target)

    def note_sizes(self, call: Call, ran: Line, time: int) -> None:
        for index, watch in enumerate(self._sized):
            if len(watch.target) != self.sizes[index]:
                self.sizes[index] = len(watch.target)
                if isinstance(watch, SetWatch):
                    watch.guesses = _latest_cells(call)
                if watch.lost and len(watch.bound) == 1:  # it is huge, and still growing
                    self.budget.charge(5 * len(watch.target))
                watch.look(time, ran)
            elif ran.overwrites and not watch.names.isdisjoint(ran.loads):
                watch.look(time)

    def note_overwrite(self, call: Call, ran: Line, time: int) -> None:
        known = self._written_by.get(ran)
        if known and not known.lost:  # the one grid that this line writes to
            before, known.guesses = len(known.stays), _latest_cells(call)
            known.look(time)
            if len(known.stays) > before:
                return
        found, others = False, []
        for watch in self._sized:
            table = getattr(watch, "grid", None) or watch
            if not watch.names.isdisjoint(ran.loads):
                before, table.guesses = (
                    len(table.stays),
                    _latest_cells(call) if ran.writes == 1 else (),
                )
                (watch if table.lost else table).look(time)
                found |= table.keyed and len(watch.bound) == 1 and len(table.stays) > before
                if found and isinstance(table, GridWatch) and ran.writes == 1 and len(table.stays) > before:
                    self._written_by[ran] = table
            elif isinstance(table, GridWatch):
                others.append(watch)
        for watch in () if found else others:  # it may be written under another name, as in row[c] = 1
            watch.look(time)

    def find_grids(self, line: Line) -> None:
        """Just before a write by index: a list may be a grid, which has its shape only once it is built."""
        maze, named = self.recording.maze, 0
        for watch in self._sized:
            if type(watch) is ListWatch and not watch.lost and not (watch.grid and not watch.grid.lost):
                target = watch.target
                long = len(target) >= min(maze.walls.size, 16) and not watch.names.isdisjoint(line.loads)
                if is_nested_grid(target, maze) or (long and not watch.grid and type(target[0]) is not list):
                    if watch.grid:
                        self.recording.watches.remove(watch.grid)
                    watch.grid = self.new(GridWatch, watch, watch.name)
                    watch.grid.names = watch.names
                    watch.grid.bind(target, 0)
            table = getattr(watch, "grid", None) or watch
            if table.keyed and not table.lost and line.writes == 1 and not watch.names.isdisjoint(line.loads):
                named += 1
        lists = (w for w in self._sized if type(w) is ListWatch and not w.grid)
        if named and all(w.names.isdisjoint(line.loads) for w in lists):
            self.settled.add(line)


def _latest_cells(call: Call) -> list[Any]:
    """The cells that a call assigned last, whole or as two numbers."""
    last = call.assigned[-2:]
    if len(last) == 2 and type(last[0][2]) is type(last[1][2]) is int:
        return [(last[0][2], last[1][2])]
    values = [value for _, _, value, _ in call.assigned[-3:]]
    return [value for value in values if type(value) is tuple and cell_in(value)]


def _watch_for(value: Any) -> tuple[type[Watch] | None, Any]:
    """The kind of watch that suits a value, and the object to watch."""
    if isinstance(value, (list, deque, bytearray)):
        return ListWatch, value
    if isinstance(value, (set, frozenset)):
        return SetWatch, value
    if isinstance(value, dict):
        return DictWatch, value
    if isinstance(value, queue.Queue):
        return ListWatch, value.queue
    if isinstance(value, np.ndarray) and value.ndim and value.flags.writeable and not cell_in(value):
        return (GridWatch if 0 < value.size <= 1_000_000 else None), value
    return None, None
