"""Finds `visited` and `previous` among a solver's variables, and cuts the run into steps."""

import re
from bisect import bisect_right
from collections import defaultdict
from itertools import pairwise
from math import inf

import numpy as np

from mazelib.maze import Cell
from mazelib.tracing.recorder import Recorder
from mazelib.tracing.search import NEVER, Search, Timeline, pack
from mazelib.tracing.values import readings
from mazelib.tracing.walks import Event, Stay, Walk
from mazelib.tracing.watches import DictWatch, GridWatch, ListWatch, Watch

# Behavior decides. A name only breaks ties, and lets a variable be shown that a bug leaves unused.
_SAYS_VISITED = re.compile("visit|seen|explored|discovered|reached|marked|closed", re.IGNORECASE)
_SAYS_PREVIOUS = re.compile("prev|parent|came|pred", re.IGNORECASE)

Found = tuple[str, list[Stay]]


def find_search(log: Recorder, walk: Walk, final: int) -> Search:
    """The steps of a recorded run whose last tick is `final`."""
    events = [event for event in walk.events if event.time <= final]
    steps = [event for event in events if not event.dropped]
    watches = [watch for watch in log.watches.values() if not watch.lost]
    visited, previous = _visited(log, watches, walk, steps), _previous(log, watches, steps)

    begins = [event.time for event in events]
    if walk.rule == "down":
        begins = _moved_back(log, walk, events, [found[1] for found in (visited, previous) if found])
    times, dropped = [max(0, begins[0] - 1) if begins else final], defaultdict(list)
    for event, following in zip(events, [*begins[1:], final + 1], strict=False):
        if event.dropped:
            dropped[len(times)].append(event.cell)
        else:
            times.append(max(following - 1, times[-1]))
    times[-1] = final
    return Search(
        pack([log.maze.start, *(step.cell for step in steps)]),
        np.array([False, *(step.retreat for step in steps)]),
        np.array(times, dtype=np.int32),
        walk.rule,
        _timeline((walk.name, walk.frontier)) if walk.frontier else None,
        _timeline(visited) if visited else None,
        _timeline(previous, parents=True) if previous else None,
        dict(dropped),
    )


def _moved_back(log: Recorder, walk: Walk, events: list[Event], marks: list[list[Stay]]) -> list[int]:
    """When each step of a descent begins: marking a cell just before entering it is part of entering."""
    changes = defaultdict(list)
    for stay in (stay for stays in marks for stay in stays):
        changes[stay.cell, False].append(stay.born)
        changes[stay.cell, True].append(stay.died)
    begins = [event.time for event in events[:1]]
    for earlier, event in pairwise(events):
        times = changes[event.cell, event.retreat]
        begins.append(min((time for time in times if earlier.time < time <= event.time), default=event.time))
    if walk.watch and events:  # a stack holds the start from the outset; it is entered when first read
        for time in range(begins[0], begins[1] if len(begins) > 1 else len(log.lines.calls)):
            if walk.watch.names & log.code[log.lines.calls[time].code][0][log.lines.numbers[time]].loads:
                begins[0] = time + 1
                break
    return begins


def _visited(log: Recorder, watches: list[Watch], walk: Walk, steps: list[Event]) -> Found | None:
    """A variable that the solver looks cells up in, and that holds each cell by the time it is expanded."""
    maze = log.maze
    origin = steps[0].cell if steps else maze.start
    taken = {step.cell for step in steps}
    nearby = {*taken, *(s.cell for s in walk.frontier), *(c for cell in taken for c in maze.around(cell))}
    nearby |= {(row % maze.rows, col % maze.cols) for row, col in nearby}
    best: tuple[tuple[bool, ...], Found] | None = None
    for watch in watches:
        marks = _marks(watch, origin)
        if marks is None:
            continue
        keyed = isinstance(watch, DictWatch | GridWatch)
        consulted = any(
            "CONTAINS_OP" in line.ops or (keyed and line.indexes and not (line.overwrites or line.stores))
            for line in log.lines_naming(watch)
        )
        first = {stay.cell: stay.born for stay in reversed(marks)}
        behaves = (
            consulted
            and bool(steps and marks)
            and first.keys() <= nearby
            and all(
                first.get(step.cell, NEVER) <= after.time
                for step, after in pairwise(steps[1:])
                if maze.is_open(step.cell)
            )
            and (watch is not walk.watch or walk.rule == "down" or all(m.died == NEVER for m in marks))
        )
        named = bool(_SAYS_VISITED.search(watch.name)) and "un" not in watch.name.lower()[:2]
        plain = all(entry.value is None or entry.value is True for entry in watch.entries[:3])
        rank = (named, behaves, watch is not walk.watch, plain, not isinstance(watch, ListWatch))
        if (behaves or (named and (marks or not watch.entries))) and (not best or rank > best[0]):
            best = rank, (watch.name, marks)
    return best[1] if best else None


def _marks(watch: Watch, origin: Cell) -> list[Stay] | None:
    """The cells that a variable holds, or None if it holds other things."""
    marks: list[Stay] = []
    latest: dict[Cell, Stay] = {}
    for entry in watch.entries:
        cell = entry.cells.get("") or entry.cells.get("flat") or entry.cells.get("0+1")
        if "flat" in entry.cells and "flat" not in watch.entries[-1].cells:
            continue  # set(maze.start) holds two numbers, and not the start
        if cell is None:
            return None
        value = entry.value
        if isinstance(watch, DictWatch) and (value is None or isinstance(value, int | float)):
            if value is False or value in (inf, -1) or (not value and cell != origin):
                continue
        if cell in latest and latest[cell].died >= entry.born:  # overwritten, or held twice
            latest[cell].died = max(latest[cell].died, entry.died)
        else:
            latest[cell] = Stay(cell, entry.born, entry.died)
            marks.append(latest[cell])
    return marks


def _previous(log: Recorder, watches: list[Watch], steps: list[Event]) -> Found | None:
    """A dict or a grid that gives, for a cell, a cell that had been taken when the entry was made."""
    times = [step.time for step in steps]
    first = {step.cell: index for index, step in reversed(list(enumerate(steps)))}
    fallback = None
    for watch in watches:
        if not isinstance(watch, DictWatch | GridWatch):
            continue
        links, odd = [], False
        for entry in watch.entries:
            found = readings(entry.value, log.maze.cols)
            cell, parent = entry.cells.get(""), found.get("") or found.get("0.") or found.get("0+1")
            if cell and parent and (isinstance(entry.value, tuple) or "" in found):
                # The start often points to itself, or to (-1, -1), to say that it has no parent.
                if cell != parent and parent != (-1, -1):
                    links.append(Stay(cell, entry.born, entry.died, parent))
            else:
                odd |= entry.value is not None and entry.born > (times or [0])[0]
        if links and all(first.get(s.parent or s.cell, NEVER) < bisect_right(times, s.born) for s in links):
            return watch.name, links
        if _SAYS_PREVIOUS.search(watch.name) and not odd:
            fallback = fallback or (watch.name, links)
    return fallback


def _timeline(found: Found, parents: bool = False) -> Timeline:
    name, stays = found
    trails = [stay.trail or () for stay in stays] if stays and stays[0].trail else None
    return Timeline(
        name,
        pack(stay.cell for stay in stays),
        np.array([stay.born for stay in stays], dtype=np.int32),
        np.array([stay.died for stay in stays], dtype=np.int32),
        pack(stay.parent or stay.cell for stay in stays) if parents else None,
        trails.__getitem__ if trails else None,
    )
