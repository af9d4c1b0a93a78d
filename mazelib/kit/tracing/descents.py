"""The styles of search that enter cells and retreat from them. `selection.py` says what a style is."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from mazelib.cell_facts import manhattan
from mazelib.kit.tracing.cells import Encoding, Found, cells_in
from mazelib.kit.tracing.instrumentation import (
    CALL_STACK,
    NEVER,
    Call,
    Entry,
    History,
    Line,
    ListWatch,
    Watch,
)
from mazelib.kit.tracing.searches import Entries, Search, Take, containers, decode, decode_items, stacked
from mazelib.maze import Cell


def recursion(history: History) -> Iterator[Search]:
    """A function that calls itself with a cell. Its frontier is the call stack.

    >>> from mazelib import example, trace
    >>> def solve(maze, cell=(0, 0), way=()):
    ...     if cell == maze.end:
    ...         return [*way, cell]
    ...     for other in maze.neighbors(cell):
    ...         if other not in way and (path := solve(maze, other, (*way, cell))):
    ...             return path
    >>> [(step.kind, step.current) for step in trace(solve, example("tiny"))[4:7]]
    [('take', (1, 0)), ('retreat', (1, 0)), ('take', (2, 1))]
    """
    by_code = defaultdict(list)
    for call in history.calls:
        by_code[id(call.code)].append(call)
    for calls in by_code.values():
        code, callers = calls[0].code, Counter(map(_outer_call, calls))
        # On a tiny maze, a recursive function may never get to call itself.
        names_itself = any(code.co_name in line.loads for line in history.lines_of(code))
        if len(callers) > 1 or (names_itself and code.co_name not in code.co_varnames):
            yield from _descents(calls, callers, history)


def _outer_call(call: Call) -> Call | None:
    outer = call.caller
    while outer and outer.code is not call.code:
        outer = outer.caller
    return outer


def _descents(calls: list[Call], callers: Counter[Call | None], history: History) -> Iterator[Search]:
    founds = [cells_in(call.arguments()) for call in calls]
    sets_up = len(calls) > 1 and not founds[1].keys() <= founds[0].keys()  # the first call may have no cell
    for skipped in range(1 + sets_up):
        for encoding, cells in decode(founds[skipped:], history):
            if skipped and encoding.cell(founds[0]):
                continue
            if entries := list(_entered(calls[skipped:], cells, callers, history)):
                search = _descent(history, encoding, CALL_STACK, entries, _handing_back(entries, history))
                yield replace(search, code=calls[0].code)


def _entered(
    calls: list[Call], cells: list[Cell], callers: Counter[Call | None], history: History
) -> Iterator[Entry[Cell]]:
    """A call that turns back at once, from a wall, a visited cell or a finished search, enters nothing."""
    asks, (writes, looped) = history.ask_times, _signs_of_work(history)
    seen: set[Cell] = set()
    end = history.maze.end
    for call, cell in zip(calls, cells, strict=True):
        asked, wrote = (
            bisect_right(times, call.began) < bisect_right(times, call.ended) for times in (asks, writes)
        )
        finished = end in seen and end not in (cell, cells[0])
        fresh = (cell not in seen or call.succeeded) and not finished
        if callers[call] or asked or (history.maze.is_open(cell) and (fresh or wrote or call in looped)):
            seen.add(cell)
            yield Entry(cell, call.began, call.ended, call)


def _signs_of_work(history: History) -> tuple[list[int], set[Call]]:
    """The ticks of writes to a lasting table, and the calls that ran a loop."""
    writes = (entry.born for watch in history.watches if len(watch.bound) <= 1 for entry in watch.entries)
    looped = {call for call, line in zip(history.call_at, history.line_at, strict=True) if line.loops}
    return sorted(writes), looped


def _handing_back(entries: Entries, history: History) -> int:
    """The tick after which calls only pass up the answer, or an exception. Those are no retreats."""
    at_the_end, over = history.right and entries[-1].what == history.maze.end, NEVER
    for entry in sorted((e for e in entries if entries[-1].born < e.died < NEVER), key=lambda e: -e.died):
        if not (entry.value.succeeded or entry.value.result is None or at_the_end):
            break
        over = entry.died - 1
    return over


def path_stack(history: History) -> Iterator[Search]:
    """A stack that holds the way from the start to the current cell: a push enters, and a pop retreats.

    >>> from mazelib import example, trace
    >>> def solve(maze):
    ...     way, seen = [maze.start], {maze.start}
    ...     while way[-1] != maze.end:
    ...         fresh = [cell for cell in maze.neighbors(way[-1]) if cell not in seen]
    ...         seen.update(fresh[:1])
    ...         way.append(fresh[0]) if fresh else way.pop()
    ...     return way
    >>> trace(solve, example("tiny"))[5].frontier
    [(0, 0), (0, 1), (1, 1)]
    """
    for watch, items in containers(history):
        if not _is_used_as_a_stack(watch, items, history):
            continue
        for encoding, entries in decode_items(items, history):
            entries = _without_rewrites(entries)
            if entries[0].what == history.maze.start and _is_stacked(entries):
                over = entries[-1].died - 1 if entries[-1].what == history.maze.end else NEVER
                search = _descent(history, encoding, watch.name, entries, over)
                search.takes[0].time = _first_read(watch, entries, history)
                yield replace(search, watch=watch)


def _is_used_as_a_stack(watch: Watch, items: list[Entry[Found]], history: History) -> bool:
    if len(items) > 1 and items[0].died < items[1].born:
        return False  # the start left before the next cell came: a worklist
    used = any(line.peeks for line in history.lines_naming(watch)) or any(item.died < NEVER for item in items)
    return used and not history.is_built_afresh(watch)


def _first_read(watch: Watch, entries: Entries, history: History) -> int:
    """The stack holds the start from the outset. It is entered when it is first read."""
    lines, born = history.lines_naming(watch), entries[0].born
    until = entries[1].born if len(entries) > 1 else min(entries[0].died, history.ticks)
    return next((time + 1 for time in range(born, until - 1) if history.line_at[time] in lines), born)


def _is_stacked(entries: Entries) -> bool:
    """Was each but the first pushed on a neighbor, and popped before that neighbor?"""
    return all(
        below and manhattan(below.what, top.what) == 1 and top.born > below.born and top.died <= below.died
        for below, top in stacked(entries)
        if top is not entries[0]
    )


def _without_rewrites(entries: Entries) -> Entries:
    """After `stack[-1] = cell, tried`, the new item only goes on with the entry of the old."""
    kept: Entries = []
    ending: dict[tuple[Cell, int], Entry[Cell]] = {}
    for entry in entries:
        whole = ending.pop((entry.what, entry.born), entry)
        if whole is entry:
            kept.append(entry)
        whole.died = entry.died
        ending[entry.what, entry.died] = whole
    return kept


def walker(history: History) -> Iterator[Search]:
    """A variable walks from cell to cell, and a stack keeps the way back. So does a pop that is pushed back.

    >>> from mazelib import example, trace
    >>> def solve(maze):
    ...     cell, behind, seen = maze.start, [], {maze.start}
    ...     while cell != maze.end:
    ...         if fresh := [other for other in maze.neighbors(cell) if other not in seen]:
    ...             behind.append(cell)
    ...             cell = fresh[0]
    ...             seen.add(cell)
    ...         else:
    ...             cell = behind.pop()
    ...     return [*behind, cell]
    >>> trace(solve, example("tiny"))[5].kind
    'retreat'
    """
    for watch in history.watches:
        if isinstance(watch, ListWatch) and watch.entries and len(watch.bound) == 1 and not watch.lost:
            for code in {line.code for line in history.lines_naming(watch)}:
                for line in history.lines_of(code):
                    if line.pops and line.stores and not watch.names.isdisjoint(line.loads):
                        yield from _walks(watch, line, history)


def _walks(watch: Watch, line: Line, history: History) -> Iterator[Search]:
    """The variables that this line pops into are the ones that walk."""
    moves = history.values_of(line.code, line.stores)
    for encoding, cells in decode([cells_in(value) for _, value in moves], history):
        entries = _walked([time for time, _ in moves], cells, history)
        if len(entries) > 1 and _keeps_the_way(watch, entries):
            name = f"{watch.name} + {', '.join(line.stores)}"
            yield replace(_descent(history, encoding, name, entries), watch=watch)


def _walked(times: list[int], cells: list[Cell], history: History) -> Entries:
    """The cells entered, if each move is to a neighbor or back; else none."""
    entries = [Entry(cells[0], times[0])]
    way = entries[:]
    for time, cell in zip(times, cells, strict=True):
        if way[-1].what == history.maze.end and history.right:
            break  # the same variable may go on to collect the path
        if len(way) > 1 and cell == way[-2].what:
            way.pop().died = time
        elif manhattan(cell, way[-1].what) == 1:
            way.append(Entry(cell, time))
            entries.append(way[-1])
        elif cell != way[-1].what:
            return []
    return entries


def _keeps_the_way(watch: Watch, entries: Entries) -> bool:
    """Whenever a cell is entered, does the stack hold as many cells as lie behind it?"""
    changes = Counter([entry.born for entry in watch.entries] + [entry.died for entry in entries[1:]])
    changes.subtract([entry.died for entry in watch.entries] + [entry.born for entry in entries[1:]])
    times = sorted(changes)
    surplus = dict(zip(times, accumulate(changes[time] for time in times), strict=True))
    return {surplus[entry.born] for entry in entries[1:]} in ({0}, {-1}, {1})


def _descent(history: History, encoding: Encoding, name: str, entries: Entries, over: int = NEVER) -> Search:
    """The search in which each entry is a cell entered and, unless it outlasts `over`, retreated from."""
    takes = [Take(entry.born, entry.what) for entry in entries]
    takes += [Take(e.died, e.what, "retreat") for e in reversed(entries) if e.died <= over and e.died < NEVER]
    takes.sort(key=lambda take: (take.time, take.kind == "take"))
    return Search(history, takes, encoding, name, entries, descends=True, over=over)
