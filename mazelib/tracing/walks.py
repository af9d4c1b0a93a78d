"""Finds, in a recording, which cells a solver took and where they waited.

Each finder knows one way to write a search, by its behavior. The first account that fits is used.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise, permutations

from mazelib.geometry import distance
from mazelib.maze import Cell, Maze
from mazelib.tracing.lines import Call
from mazelib.tracing.recorder import Recorder
from mazelib.tracing.search import NEVER, Rule
from mazelib.tracing.values import Readings, cell_in
from mazelib.tracing.watches import Entry, GridWatch, ListWatch, SetWatch, Watch


@dataclass(slots=True, eq=False)
class Stay:
    """A cell's stay in a variable."""

    cell: Cell
    born: int
    died: int = NEVER
    parent: Cell | None = None
    trail: tuple[Cell | None, ...] | None = None


@dataclass(slots=True)
class Event:
    """A cell taken, retreated from, or taken out only to be set aside."""

    time: int
    cell: Cell
    retreat: bool = False
    dropped: bool = False


@dataclass
class Walk:
    """An account of a search."""

    events: list[Event]
    rule: Rule = "other"
    name: str = ""
    frontier: list[Stay] = field(default_factory=list)
    watch: Watch | None = None


def find_walk(log: Recorder, path: list[Cell] | None, right: bool) -> Walk:
    """The account of the run. If the answer was right, the account must agree with it."""
    start, end = log.maze.start, log.maze.end
    for walks in (
        _worklists(log, start),
        _recursions(log, path),
        _worklists(log, end) if right else (),
        _ways_down(log),
        _cursors(log),
    ):
        for walk in walks:
            if not right or _agrees(walk, log, path):
                return walk
    asks = [next(group) for _, group in groupby(log.asks, key=lambda ask: ask[1])]
    return Walk([Event(time, cell) for time, cell in asks] if asks and asks[0][1] == start else [])


def _agrees(walk: Walk, log: Recorder, path: list[Cell] | None) -> bool:
    """Did it hold the path and the cells asked about, take only open cells, and add only close ones?"""
    times = [event.time for event in walk.events]
    asked = {cell for time, cell in log.asks if time >= times[0]}
    if not all(log.maze.is_open(event.cell) or event.dropped for event in walk.events):
        return False
    if not asked.union((path or [])[1:-1]) <= {stay.cell for stay in walk.frontier}:
        return False
    for stay in walk.frontier[1:] if walk.rule != "down" else ():
        current = walk.events[max(0, bisect_right(times, stay.born) - 1)].cell
        if distance(stay.cell, current) > 2:
            return False
    return True


def _read(items: Sequence[Readings], origin: Cell, log: Recorder) -> list[Cell] | None:
    """The items as cells, read in the way that looks most like a search spreading from the origin."""
    asked = {cell for _, cell in log.asks}

    def score(way: str) -> tuple[int, bool]:
        reached = {origin}
        for item in items:
            cell = item[way]
            if cell not in reached and log.maze.is_open(cell) and not reached.isdisjoint(_sides(cell)):
                reached.add(cell)
        return len(reached) + len(reached & asked), way == "last"

    ways = [way for way, cell in items[0].items() if cell == origin] if items else []
    ways = [way for way in ways if all(way in item for item in items)]
    if not ways:
        return None
    way = ways[0] if len(ways) == 1 else max(ways, key=score)
    cells = [item[way] for item in items]
    # Any list of numbers reads as flat cells, so those must spread without a gap.
    return None if way == "flat" and score(way)[0] - len(asked & set(cells)) < len(set(cells)) else cells


def _sides(cell: Cell) -> tuple[Cell, ...]:
    row, col = cell
    return (row, col + 1), (row, col - 1), (row - 1, col), (row + 1, col)


def _stays(entries: list[Entry], origin: Cell, log: Recorder) -> list[Stay] | None:
    """The entries as cells, if the origin came first and alone."""
    if len(entries) > 1 and entries[1].born == entries[0].born:
        return None
    cells = _read([entry.cells for entry in entries], origin, log)
    if not cells:
        return None
    stays = [Stay(cell, e.born, e.died, trail=e.trail) for cell, e in zip(cells, entries, strict=True)]
    # A (cell, parent) pair looks like a short path, but a path begins at the origin.
    if not all(stay.trail and stay.trail[0] == origin for stay in stays):
        for stay in stays:
            stay.trail = None
    return stays


def _containers(log: Recorder) -> list[Watch]:
    return [w for w in log.watches.values() if w.entries and not w.lost and not isinstance(w, GridWatch)]


def _worklists(log: Recorder, origin: Cell) -> Iterator[Walk]:
    """A queue, stack, heap or set that cells leave one at a time, the origin first."""
    candidates = [(watch.name, watch, watch.entries) for watch in _containers(log)]
    numbers = [w for w in _containers(log) if all(type(entry.value) is int for entry in w.entries)]
    for rows, cols in reversed(list(permutations(numbers, 2))):  # one queue of rows and one of columns
        if len(rows.entries) == len(cols.entries):
            paired = [
                replace(col, cells={"": cell} if (cell := cell_in((row.value, col.value))) else {})
                for row, col in zip(rows.entries, cols.entries, strict=True)
            ]
            candidates.insert(0, (f"{rows.name}, {cols.name}", cols, paired))
    for name, watch, entries in candidates:
        stays = _stays(entries, origin, log)
        if not stays or stays[0].died == NEVER or (len(stays) > 1 and stays[1].born <= stays[0].died):
            continue
        if len(stays) == 1 and _peeked(log, watch) and not stays[0].trail:
            continue  # a descent from a start that is walled in
        leaving = sorted((stay for stay in stays if stay.died < NEVER), key=lambda stay: stay.died)
        if all(a.died < b.died for a, b in pairwise(leaving)):
            takes = [Event(stay.died, stay.cell) for stay in leaving]
            if walk := _waiting(log, name, watch, stays, takes, popped=True):
                yield walk


def _cursors(log: Recorder) -> Iterator[Walk]:
    """A line that reads cells out of a container and leaves them there: a loop over a level, an index."""
    for (_, _, watch), picks in log.picks.items():
        stays = _stays(watch.entries, log.maze.start, log) if watch in _containers(log) else None
        cells = stays and _read([assigned for _, assigned in picks], log.maze.start, log)
        if stays and cells and (len(stays) == 1 or picks[0][0] <= stays[1].born):
            takes = [Event(time, cell) for (time, _), cell in zip(picks, cells, strict=True)]
            if walk := _waiting(log, f"{watch.name} (not yet taken)", watch, stays, takes, popped=False):
                yield walk


def _waiting(
    log: Recorder, name: str, watch: Watch, stays: list[Stay], takes: list[Event], popped: bool
) -> Walk | None:
    """Match takes with the cells that wait, in this container and in the next level if there is one."""
    if feeder := _next_level(log, watch, stays):
        name, stays, popped = f"{name} + {feeder[0]}", [stays[0], *feeder[1]], False
    if not popped:
        line = defaultdict[Cell, deque[Stay]](deque)
        for stay in stays:
            stay.died = NEVER
            line[stay.cell].append(stay)
        for take in takes:
            if not line[take.cell] or line[take.cell][0].born > take.time:
                return None
            line[take.cell].popleft().died = take.time

    busy = sorted([stay.born for stay in stays] + [time for time, _ in log.asks])
    seen: set[Cell] = set()
    for take, until in zip(takes, [*(take.time for take in takes[1:]), NEVER], strict=True):
        idle = bisect_left(busy, take.time) == bisect_left(busy, until)
        take.dropped = idle and (take.cell in seen or not log.maze.is_open(take.cell))
        seen.add(take.cell)
    return Walk(takes, _rule(stays), name, stays, watch)


def _next_level(log: Recorder, watch: Watch, stays: list[Stay]) -> tuple[str, list[Stay]] | None:
    """The container that is filled while `watch` is used up, and then takes its place."""
    if len(stays) < 2 or not all(entry.rebound for entry in watch.entries[1:]):
        return None
    refills = defaultdict(set)
    for stay in stays[1:]:
        refills[stay.born].add(stay.cell)
    times, last = [*sorted(refills), NEVER], watch.entries[-1].cells
    first = watch.entries[0].cells
    way = next((way for way, cell in last.items() if cell == stays[-1].cell and way in first), "")
    for other in _containers(log):
        if other is watch or not all(way in entry.cells for entry in other.entries):
            continue
        fed = [Stay(entry.cells[way], entry.born, entry.died, trail=entry.trail) for entry in other.entries]
        handed, kept = defaultdict(set), False
        for stay in fed:
            index = bisect_right(times, stay.born)
            if times[index] < NEVER and stay.died >= times[index]:
                handed[times[index]].add(stay.cell)
                kept |= stay.died > times[index + 1]  # as visited would keep it
        if handed == refills and not kept:
            return other.name, fed
    return None


def _rule(stays: list[Stay]) -> Rule:
    """Whether the cell that left was always the oldest, or always the newest."""
    events = sorted([(s.born, 1, s.born) for s in stays] + [(s.died, 0, s.born) for s in stays])
    ages: list[int] = []
    oldest = newest = True
    for time, joins, born in events:
        if joins:
            ages.append(born)
        elif time < NEVER and ages:
            oldest, newest = oldest and born == ages[0], newest and born == ages[-1]
            del ages[bisect_left(ages, born)]
    return "oldest" if oldest else "newest" if newest else "other"


def _recursions(log: Recorder, path: list[Cell] | None) -> Iterator[Walk]:
    """A function that calls itself with a cell."""
    by_code = defaultdict(list)
    for call in log.calls:
        by_code[call.code].append(call)
    marks: defaultdict[Cell | None, list[int]] = defaultdict(list)
    for watch in log.watches.values():
        for entry in () if isinstance(watch, ListWatch) else watch.entries:
            marks[entry.cells.get("")] += [] if entry.rebound else [entry.born]
    asks, on_path = [time for time, _ in log.asks], set(path or ())

    for code, calls in by_code.items():
        callers = Counter(_outer_call(call) for call in calls)
        if len(callers) == 1 and code.co_name not in (*code.co_names, *code.co_freevars):
            continue
        if len(calls) > 1 and not _read([call.arguments for call in calls], log.maze.start, log):
            calls = calls[1:]  # the first call only sets things up
        cells = _read([call.arguments for call in calls], log.maze.start, log)
        stays: list[Stay] = []
        unwound: list[Stay] = []
        entered: set[Cell] = set()
        for call, cell in zip(calls, cells or (), strict=False):
            ended = call.ended or NEVER
            # A call that turns back at once from a wall or a visited cell has entered nothing.
            worked = callers[call] or bisect_left(asks, call.began) < bisect_right(asks, ended)
            if worked or (
                log.maze.is_open(cell)
                and (cell not in entered or any(call.began < born <= ended for born in marks[cell]))
            ):
                entered.add(cell)
                stays.append(Stay(cell, call.began, ended))
                if call.succeeded or ended >= (log.raised or NEVER) or cell in on_path:
                    unwound.append(stays[-1])
        if stays:
            for stay in unwound:  # handing the answer or an exception back up is no retreat
                if stay.died > stays[-1].born:
                    stay.died = NEVER
            yield _descent("call stack", stays, log.maze)


def _outer_call(call: Call) -> Call | None:
    outer = call.caller
    while outer and outer.code is not call.code:
        outer = outer.caller
    return outer


def _peeked(log: Recorder, watch: Watch) -> bool:
    """Does a line read the top of this container, as `stack[-1]` does?"""
    return any(-1 in line.numbers and line.indexes for line in log.lines_naming(watch))


def _ways_down(log: Recorder) -> Iterator[Walk]:
    """A stack that holds the way from the start to the current cell."""
    for watch in _containers(log):
        stays = _stays(watch.entries, log.maze.start, log)
        if not stays or isinstance(watch, SetWatch) or any(entry.rebound for entry in watch.entries[1:]):
            continue
        peeked = _peeked(log, watch)
        if not (peeked or any(stay.died < NEVER for stay in stays)):
            continue
        stack: list[Stay] = []
        for stay in stays:
            left = None
            while stack and stack[-1].died <= stay.born:
                left = stack.pop()
            # A stack of the cells before the current one takes a cell straight back, and is not this.
            broken = not stack or distance(stack[-1].cell, stay.cell) > 2 or stay.died > stack[-1].died
            if stay is not stays[0] and (broken or (not peeked and left and left.cell == stay.cell)):
                break
            stack.append(stay)
        else:
            yield replace(_descent(watch.name, stays, log.maze), watch=watch)


def _descent(name: str, stays: list[Stay], maze: Maze) -> Walk:
    for stay in stays:
        stay.trail = None
        if stays[-1].cell == maze.end and stay.died > stays[-1].born:
            stay.died = NEVER
    events = [Event(stay.born, stay.cell) for stay in stays]
    events += [Event(stay.died, stay.cell, retreat=True) for stay in reversed(stays) if stay.died < NEVER]
    return Walk(sorted(events, key=lambda event: (event.time, not event.retreat)), "down", name, stays)
