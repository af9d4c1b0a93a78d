"""Following one container variable: what joined it, what left it, and when."""

import queue
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from itertools import compress, islice
from operator import is_, is_not
from typing import Any

import numpy as np

from mazelib.maze import Cell, Maze
from mazelib.tracing.lines import History
from mazelib.tracing.search import NEVER
from mazelib.tracing.values import Readings, brief, cell_in, readings, trail_in

# What the guard's budget of lines gains or loses as cells join a variable.
_FOR_A_NEW_CELL, _FOR_GOING_IN_CIRCLES, _OFTEN = 200, 12, 8


@dataclass(slots=True, eq=False)
class Entry:
    """An item's stay in a container. In a dict or a grid, `cells` reads the key."""

    cells: Readings
    born: int
    died: int = NEVER
    value: Any = None
    rebound: bool = False  # came with a new object under the old name
    trail: tuple[Cell | None, ...] | None = None


class Watch:
    """A variable, under all the names it is passed by."""

    def __init__(self, name: str, maze: Maze) -> None:
        self.joins: Counter[Cell] = Counter()
        self.earned = 0
        self.name, self.names, self.maze = name, {name.rpartition(".")[2]}, maze
        self.target: Any = None
        self.size = -1
        self.entries: list[Entry] = []
        self.shown = History()
        self.churn = 0
        self.lost = False  # given up: its entries are not the whole truth
        self.rebound = False
        self.popped = False  # by pop(), which tells which of several equal items has left
        self.reset()

    def reset(self) -> None:
        """Set up the copy that changes are found against."""

    def compare(self, time: int) -> int:
        """Bring the entries up to date; return the cost, in lines."""
        raise NotImplementedError

    def text(self) -> str:
        return brief(self.target)

    def bind(self, target: Any, time: int) -> int:
        self.target, self.rebound, before = target, True, len(self.entries)
        cost = self.look(time)
        self.rebound = False
        # A name that holds a different long path at every step is neither frontier nor visited.
        self.churn += len(self.entries) - before
        self.lost |= self.churn > 2 * self.maze.rows * self.maze.cols + 50
        return cost

    def look(self, time: int) -> int:
        self.size = len(self.target)
        huge = self.size > 20 * self.maze.rows * self.maze.cols + 20_000
        self.lost |= huge
        cost = self.size // 20 if huge and not self.rebound else 0  # and still growing
        if not self.lost:
            try:
                cost = self.compare(time)
            except Exception:  # odd contents must not crash the learner's function
                self.lost = True
        self.shown.add(time, self.text())
        earned, self.earned = self.earned, 0
        return cost - earned

    def join(self, item: object, time: int, value: object = None) -> Entry:
        entry = Entry(readings(item, self.maze.cols), time, value=value, rebound=self.rebound)
        self.entries.append(entry)
        for cell in filter(self.maze.in_bounds, entry.cells.values()):
            self.joins[cell] += 1
            if self.joins[cell] == 1:
                self.earned += _FOR_A_NEW_CELL
            elif self.joins[cell] > _OFTEN and "" in entry.cells and not self.rebound:
                self.earned -= _FOR_GOING_IN_CIRCLES
        return entry


class ListWatch(Watch):
    """A list, a deque, a heap, or the inside of a queue.Queue."""

    def reset(self) -> None:
        self.items: list[object] = []
        self.live: list[Entry] = []

    def compare(self, time: int) -> int:
        old, new = self.items, list(self.target)
        gone, cost = len(old) - len(new), len(new) // 250
        same_front = all(map(is_, new, old))
        if gone > 0 and not (same_front and self.popped) and all(map(is_, new, islice(old, gone, None))):
            left, self.live = self.live[:gone], self.live[gone:]
        elif same_front:
            left = self.live[len(new) :]
            self.live[len(new) :] = [self.join(item, time) for item in new[len(old) :]]
        elif gone < 0 and all(map(is_, old, islice(new, -gone, None))):
            left, self.live = [], [self.join(item, time) for item in new[:-gone]] + self.live
        else:
            waiting = defaultdict(list)
            for item, entry in zip(old, self.live, strict=True):
                waiting[id(item)].append(entry)
            self.live = [waiting[id(i)].pop() if waiting[id(i)] else self.join(i, time) for i in new]
            left = [entry for entries in waiting.values() for entry in entries]
            cost = len(new) // 25
        for entry in left:
            entry.died = time
        self.items = new
        return cost

    def join(self, item: object, time: int, value: object = None) -> Entry:
        entry = super().join(item, time, item if type(item) is int else None)
        if "" not in entry.cells:
            entry.trail = trail_in(item)
        return entry


class SetWatch(Watch):
    def reset(self) -> None:
        self.items: set[object] = set()
        self.live: dict[object, Entry] = {}

    def compare(self, time: int) -> int:
        new = self.target - self.items
        for item in new:
            self.live[item] = self.join(item, time)
        self.items |= new
        if len(self.items) != len(self.target):
            for item in self.items - self.target:
                self.live.pop(item).died = time
                self.items.remove(item)
        return len(self.items) // 400


class DictWatch(Watch):
    def reset(self) -> None:
        self.items: dict[object, object] = {}
        self.live: dict[object, Entry] = {}

    def compare(self, time: int) -> int:
        old, new = self.items, self.target
        if len(new) == len(old) + 1 and not self.rebound and next(reversed(new)) not in old:
            changed, cost = [next(reversed(new))], 0
        elif len(new) == len(old) and all(map(is_, new, old)):
            changed, cost = list(compress(new, map(is_not, new.values(), old.values()))), len(new) // 250
        else:
            changed = [key for key, value in new.items() if old.get(key, old) is not value]
            changed += old.keys() - new.keys() if len(new) != len(old) or self.rebound else []
            cost = len(new) // 100
        for key in changed:
            if key in old:
                self.live.pop(key).died = time
            if key in new:
                old[key] = new[key]
                self.live[key] = self.join(key, time, new[key])
            else:
                del old[key]
        return cost


class GridWatch(Watch):
    """Nested lists, an array or a flat list with a place per cell. An entry is a place that has changed."""

    def reset(self) -> None:
        self.first: Any = None
        self.items: Any = None
        self.live: dict[Cell, Entry] = {}

    def text(self) -> str:
        return f"<grid, {len(self.live)} marked>" if not self.lost else brief(self.target)

    def compare(self, time: int) -> int:
        grid = self.target
        if self.first is None or self.rebound:
            for entry in self.live.values():
                entry.died = time
            self.live.clear()
            self.first, self.items = self._copy(), self._copy()
            return 0
        for row, col, value in self._array_changes() if isinstance(grid, np.ndarray) else self._changes():
            if (row, col) in self.live:
                self.live.pop((row, col)).died = time
            first = self.first[row][col]
            if value != (first.tolist() if isinstance(first, np.ndarray | np.generic) else first):
                self.live[row, col] = self.join((row, col), time, value)
        return 0

    def _copy(self) -> Any:
        return self._array().copy() if isinstance(self.target, np.ndarray) else [*map(list, self._rows())]

    def _array(self) -> Any:
        return self.target.reshape(self.maze.shape) if self.target.ndim == 1 else self.target

    def _rows(self) -> Any:
        grid, cols = self.target, self.maze.cols
        if isinstance(grid[0], list):
            return grid
        return [list(grid[index : index + cols]) for index in range(0, len(grid), cols)]

    def _changes(self) -> list[tuple[int, int, Any]]:
        rows = self._rows()
        changes = [
            (row, col, value)
            for row, (new, old) in enumerate(zip(rows, self.items, strict=True))
            if new != old
            for col, value in enumerate(new)
            if value != old[col]
        ]
        for row, col, value in changes:
            self.items[row][col] = value
        return changes

    def _array_changes(self) -> list[tuple[int, int, Any]]:
        # Bytes compare quickly whatever the type, and `items` keeps the objects behind them alive.
        grid = self._array()
        new, old = grid.tobytes(), self.items.tobytes()
        if new == old:
            return []
        differ = (np.frombuffer(new, np.uint8) != np.frombuffer(old, np.uint8)).nonzero()[0]
        size, changes = len(new) // (self.maze.rows * self.maze.cols), []
        for place in sorted({index // size for index in differ.tolist()}):
            row, col = divmod(place, self.maze.cols)
            self.items[row, col] = grid[row, col]
            changes.append((row, col, grid[row, col : col + 1].tolist()[0]))
        return changes


def watch_for(value: Any, maze: Maze) -> tuple[type[Watch], Any] | None:
    """The kind of watch that suits a value, and the object to watch."""
    cells = maze.rows * maze.cols
    if isinstance(value, queue.Queue):
        return ListWatch, value.queue
    if isinstance(value, np.ndarray):
        fits = value.shape[:2] == maze.shape or value.shape == (cells,)
        return (GridWatch, value) if fits and value.flags.writeable else None
    if isinstance(value, list | bytearray) and value:
        first: Any = value[0]
        if len(value) == cells > 2 and (first is None or isinstance(first, int | float)):
            return GridWatch, value
        if len(value) == maze.rows and all(type(row) is list and len(row) == maze.cols for row in value):
            # In a maze of one row, [[start]] and [[row, col]] are frontiers that look like grids.
            if maze.rows > 1 or maze.start not in (cell_in(first), cell_in(first[0])):
                return GridWatch, value
    for types, kind in ((list | deque, ListWatch), (set | frozenset, SetWatch), (dict, DictWatch)):
        if isinstance(value, types):
            return kind, value
    return None
