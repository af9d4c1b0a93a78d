"""A Search, which is a claim about what a history means, and the pieces for making and reading one."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, starmap
from operator import attrgetter
from types import CodeType
from typing import Literal

from mazelib.cell_facts import manhattan
from mazelib.kit.execution import attributes
from mazelib.kit.tracing.cells import Encoding, Found, cells_in, encodings
from mazelib.kit.tracing.instrumentation import NEVER, Entry, FieldWatch, GridWatch, History, Watch
from mazelib.kit.tracing.runs import Rule
from mazelib.maze import Cell

Entries = list[Entry[Cell]]


@dataclass(slots=True)
class Take:
    """A cell is taken (or entered), retreated from, or taken out only to be skipped."""

    time: int
    cell: Cell
    kind: Literal["take", "retreat", "skip"] = "take"


@dataclass
class Search:
    """These cells were taken at these ticks, and waited in this variable."""

    history: History
    takes: list[Take]
    encoding: Encoding
    name: str
    frontier: Entries
    watch: Watch | None = None
    descends: bool = False  # the frontier is the way down from the start
    over: int = NEVER  # after this tick, the answer is only being handed back
    code: CodeType | None = None  # the function that searches, where the style knows it

    @cached_property
    def order(self) -> list[Cell]:
        return [take.cell for take in self.takes if take.kind == "take"]

    @cached_property
    def first_taken(self) -> dict[Cell, int]:
        return {take.cell: take.time for take in reversed(self.takes) if take.kind == "take"}

    @cached_property
    def times(self) -> list[int]:
        return [take.time for take in self.takes]

    @cached_property
    def _currents(self) -> list[Cell]:
        if not self.descends:
            return [take.cell for take in self.takes]
        way: list[Cell] = []
        tops = []
        for take in self.takes:
            way.pop() if take.kind == "retreat" else way.append(take.cell)
            tops.append(way[-1] if way else take.cell)
        return tops

    def current(self, time: int) -> Cell:
        """The cell that the search was working from at a tick."""
        return self._currents[bisect_right(self.times, time, lo=1) - 1]

    def began_for(self, watch: Watch) -> int:
        """The tick up to which what a variable holds is only its setting up."""
        return max([self.takes[0].time - 1, *watch.bound[:1]])

    @cached_property
    def roots(self) -> Entries:
        """Where searches begin. A flood fill has several, each put in an empty frontier as the first was."""
        roots, history, emptied = self.frontier[:1], self.history, 0
        if history.pathless:
            for earlier, entry in pairwise(self.frontier):
                emptied = max(emptied, earlier.died)
                if emptied < entry.born and history.source(entry.born) == history.source(roots[0].born):
                    roots.append(entry)
        return roots

    @cached_property
    def joins(self) -> Entries:
        """The entries of the frontier that are not roots."""
        roots = set(self.roots)
        return [entry for entry in self.frontier if entry not in roots]

    @cached_property
    def finds(self) -> list[tuple[Cell, Cell]]:
        """For each of `joins`: the cell that was being worked from, and its own."""
        return [(self.current(entry.born - self.descends), entry.what) for entry in self.joins]

    @cached_property
    def strays(self) -> bool:
        """Did any cell join that is not one move from the cell being taken?"""
        return not set(starmap(manhattan, self.finds)) <= {1}

    @cached_property
    def legal(self) -> bool:
        """Does it go only one move at a time, and take only open cells?"""
        return not self.strays and self.first_taken.keys() <= self.history.open_cells.keys()

    @cached_property
    def asked(self) -> list[Cell]:
        """The cells whose neighbors were asked for, leaving out an adapter's survey of the whole maze."""
        asks, before = self.history.asks, bisect_right(self.history.ask_times, self.frontier[0].born)
        surveyed = len({cell for _, cell in asks[:before]}) >= len(self.history.open_cells)
        return [cell for _, cell in asks[before if surveyed else 0 :]]

    @cached_property
    def follows_asks(self) -> bool | None:
        """Were the cells asked about in the order in which they were taken? None if none was asked about."""
        maze = self.history.maze
        asked = [cell for cell in dict.fromkeys(self.asked) if cell != maze.end]
        order = [cell for cell in dict.fromkeys(self.order) if cell != maze.end]
        relevant = [cell for cell in asked if cell in self.first_taken or maze.is_open(cell)]
        return relevant in (order, order[:-1]) if asked else None

    @cached_property
    def rule(self) -> Rule:
        """Of the cells that join at one tick, any may count as the oldest or the newest."""
        if self.descends:
            return "down"
        as_a_queue = sorted(self.frontier, key=attrgetter("born", "died"))
        oldest = all(first.died <= second.died for first, second in pairwise(as_a_queue))
        as_a_stack = sorted(self.frontier, key=lambda entry: (entry.born, -entry.died))
        newest = all(entry.died <= below.died for below, entry in stacked(as_a_stack) if below)
        if oldest and newest and sum(entry.died < NEVER for entry in self.frontier) < len(self.order):
            return "other"  # cells were taken without leaving
        return "oldest" if oldest else "newest" if newest else "other"


def stacked(entries: Entries) -> Iterator[tuple[Entry[Cell] | None, Entry[Cell]]]:
    """Push each entry on a stack, and give the one that it comes to lie on, if any, and itself."""
    stack: Entries = []
    for entry in entries:
        while stack and stack[-1].died <= entry.born:
            stack.pop()
        yield stack[-1] if stack else None, entry
        stack.append(entry)


def containers(history: History) -> Iterator[tuple[Watch, list[Entry[Found]]]]:
    """Each variable that could be a frontier, with its items: one item came into it first, and alone."""
    for watch in history.watches:
        items = [] if watch.lost or watch.table is not watch else watch.items
        if items and (len(items) == 1 or items[1].born > items[0].born):
            yield watch, items


def decode(
    founds: Sequence[Found], history: History, from_end: bool = False
) -> Iterator[tuple[Encoding, list[Cell]]]:
    """Each encoding under which every value is a cell, and the first is one at which a search may begin."""
    maze, seen = history.maze, []
    ways = list(encodings(founds[0], maze)) if founds else []
    if history.right and not all(map(maze.in_bounds, filter(None, Encoding().cells(founds[-20:])))):
        ways += [Encoding(width=maze.cols, half=half) for half in (0, 1)]
    for encoding in ways:
        if _may_begin(encoding, founds[0], history, from_end):
            cells = encoding.cells(founds)
            never_moves = history.right and len(cells) > 4 and cells.count(cells[0]) == len(cells)
            if None not in cells and cells not in seen and not never_moves:  # as the first cell of each path
                seen.append(cells)
                yield encoding, cells


def _may_begin(encoding: Encoding, first: Found, history: History, from_end: bool) -> bool:
    maze, cell = history.maze, encoding.cell(first)
    anywhere = history.pathless and not (encoding.width or encoding.margin)
    if not (
        cell == maze.start or (from_end and cell == maze.end) or (anywhere and cell and maze.is_open(cell))
    ):
        return False
    # The very tuple that the maze gave out is (row, col), whatever else would fit.
    is_plain = not (encoding.swapped or encoding.margin)
    return is_plain or not any(raw is maze.start or raw is maze.end for raw in first.values())


def decode_items(
    items: list[Entry[Found]], history: History, from_end: bool = False
) -> Iterator[tuple[Encoding, Entries]]:
    """`decode` for the items of a container, each of which keeps its times."""
    for encoding, cells in decode([item.what for item in items], history, from_end):
        yield encoding, [item.of(cell) for cell, item in zip(cells, items, strict=True)]


def cells_of(value: object, watch: Watch, history: History) -> Found:
    """`cells_in`, but an object that does not know its cell has it from the grid or dict that keeps it."""
    home = isinstance(watch, FieldWatch) and attributes(value) and history.homes.get(id(value))
    return cells_in(value) | {("<home>",): home} if home else cells_in(value)


def by_cell(watch: Watch, search: Search) -> Iterator[Entries]:
    """A variable as a table by cell, for each encoding that fits all the keys made during the search.

    In a set or a list, the value of each cell is True.
    """
    founds, began = [entry.what for entry in watch.entries], search.began_for(watch)
    if isinstance(watch, FieldWatch):
        founds = [cells_of(owner, watch, search.history) for owner in watch.owners]
    for encoding in _key_encodings(founds, watch, search):
        cells = encoding.cells(founds)
        if all(cells) or all(cell or e.born <= began for cell, e in zip(cells, watch.entries, strict=True)):
            pairs = zip(cells, watch.entries, strict=True)
            yield [Entry(cell, e.born, e.died, e.value if watch.keyed else True) for cell, e in pairs if cell]


def _key_encodings(founds: list[Found], watch: Watch, search: Search) -> Iterator[Encoding]:
    """Keys are written as the frontier's cells are, or more plainly."""
    maze, like = search.history.maze, search.encoding
    # A grid may be laid out in a way of its own. In a wrong solver, that may be the very mistake.
    is_free = search.history.right and isinstance(watch, GridWatch)
    for encoding in encodings(next(filter(None, reversed(founds)), {}), maze):
        if is_free or (encoding.margin <= like.margin and encoding.swapped <= like.swapped):
            if any(map(maze.in_bounds, filter(None, encoding.cells(founds[-3:] + founds[:3])))):
                yield encoding
