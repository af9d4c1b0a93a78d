"""Finds `visited`: a variable that is consulted before a cell joins, and whose cells are turned away.

It takes three stages, and the file has a part for each.

1. The candidates are the variables that a test looked at during the search.
2. Each is read as marks. A cell's *blank* is its value before the search, and a *mark* is a span of ticks in
   which it has any other value. So one rule reads a set, a list, a dict, a grid of flags, colors or
   distances, marks in a copy of the maze, and a flag on each object.
3. The marks are held against the search, and the candidate with the best Score is shown.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, repeat
from operator import itemgetter
from typing import Any, NamedTuple

from mazelib.kit.tracing.instrumentation import NEVER, Entry, GridWatch, Line, Watch, is_nested_grid, same
from mazelib.kit.tracing.searches import Entries, Search, by_cell
from mazelib.maze import Cell

_ABSENT = object()  # the value of a cell that a variable does not hold
Values = dict[Cell, Any]


class Score(NamedTuple):
    """How much a candidate is like `visited`. An earlier field counts for more than all the later ones."""

    complete: bool  # every cell that is taken has a mark
    lasting: bool  # no mark is lifted during the search
    separate: bool  # the variable is not the frontier as well
    uniform: bool  # all its marks are one value, as flags are and distances are not


def find_visited(search: Search) -> tuple[str, Entries] | None:
    """The name and the marks of the best candidate that passes every test."""
    reached, passing = _reached(search), []
    for watch in _candidates(search):
        for table in by_cell(watch, search):  # with its keys read as (row, col), then as (x, y), and so on
            marks = _marks(table, watch, search)
            marks_too_soon = any(mark.born < reached.get(mark.what, NEVER) for mark in marks)
            if marks and not marks_too_soon and (score := _score(marks, watch, search)):
                passing.append((score, watch.name, marks))
                if score.complete:
                    break
    return max(passing, key=itemgetter(0))[1:] if passing else None


# 1. The candidates


def _candidates(search: Search) -> Iterator[Watch]:
    """The variables that a test looked at. Those in which a cell can be looked up come first."""
    lines = _lines_of(search)
    tested = {name for line in lines for name in line.tested}
    searched = {name for line in lines for name in line.searched}
    for watch in sorted(search.history.watches, key=lambda each: not (each.keyed or each.names & searched)):
        # `while queue` is a test too, so a container that cells leave must stand after `in`.
        drains = watch is search.watch or (not watch.keyed and any(e.died < NEVER for e in watch.entries))
        holds_rows = not watch.keyed and is_nested_grid(watch.target, search.history.maze)
        if not (watch.lost or holds_rows) and watch.names & (searched if drains else tested):
            yield watch


def _lines_of(search: Search) -> set[Line]:
    """Those that ran between the first take and the last join; if nothing joined, all that might have."""
    history = search.history
    if len(search.frontier) == 1 and len(search.takes) <= 2:
        return {line for code in {line.code for line in history.lines} for line in history.lines_of(code)}
    return set(history.line_at[search.takes[0].time : max(search.takes[-1].time, search.frontier[-1].born)])


# 2. Reading a candidate as marks. The *origin* is the cell at which the search begins.


def _marks(table: Entries, watch: Watch, search: Search) -> Entries:
    """The marks in a table, oldest first. There are none if its blanks are in doubt."""
    began, origin = search.began_for(watch), search.order[0]
    initial = {entry.what: entry.value for entry in table if entry.born <= began < entry.died}
    written = [entry for entry in table if entry.born > began]
    if (blanks := _blanks(initial, written[:50], watch, search)) is None:
        return []
    # An initial value that stays to the end is a blank and can be left out, unless it is the origin's.
    relevant = [e for e in table if e.born <= began < e.died and (e.died < NEVER or e.what == origin)]
    changes = _changes(relevant + written)
    if not watch.keyed and origin not in initial:  # a set of the *un*visited loses the origin beforehand
        changes.insert(0, (began, origin, _ABSENT))
    return _spans(changes, blanks)


def _blanks(initial: Values, written: Entries, watch: Watch, search: Search) -> Values | None:
    """Each cell's value when it has no mark, or None if that is in doubt.

    The open cells must all begin with one value, the usual one. Only the origin and the end may differ.
    """
    cells, origin, end = search.history.open_cells, search.order[0], search.history.maze.end
    if isinstance(watch, GridWatch) and not all(map(initial.__contains__, cells)):
        return None  # read this way, the grid does not cover the maze
    ordinary = [initial.get(cell, _ABSENT) for cell in cells if cell not in (origin, end)]
    # A maze with no other open cell has only its walls and its end to go by.
    usual = next(iter(ordinary or [initial[cell] for cell in reversed(initial) if cell != origin]), _ABSENT)
    if not all(map(same, ordinary, repeat(usual))):
        return None

    end_differs = end != origin and not same(initial.get(end, _ABSENT), usual)
    if end_differs and (not watch.keyed or _is_among(initial.get(end), written)):
        return None  # the end was marked beforehand. Only a label may differ, like the "E" in a grid of text
    has_a_label = watch.keyed and _has_a_label(origin, initial, written, end_differs)
    return initial if has_a_label else initial | {origin: usual}


def _has_a_label(origin: Cell, initial: Values, written: Entries, end_has_one: bool) -> bool:
    """Is the origin's initial value a label, like "S"? If not, it is the first mark, like a distance of 0.

    No other cell gets a label. And either the end has one too, or the origin is marked later on.
    """
    marks = [entry for entry in written if entry.what != origin]
    marked_later = any(_is_among(entry.value, marks) for entry in written if entry.what == origin)
    return origin in initial and not _is_among(initial[origin], marks) and (end_has_one or marked_later)


def _is_among(value: object, entries: Entries) -> bool:
    return any(same(value, entry.value) for entry in entries)


def _changes(table: Entries) -> list[tuple[int, Cell, Any]]:
    """(tick, cell, value) for each time that a cell got a value, or lost its last one, in order."""
    events = [(e.born, False, e) for e in table] + [(e.died, True, e) for e in table if e.died < NEVER]
    copies: defaultdict[Cell, int] = defaultdict(int)  # a list may hold a cell twice
    changes = []
    for time, leaves, entry in sorted(events, key=itemgetter(0, 1)):
        copies[entry.what] += -1 if leaves else 1
        if not (leaves and copies[entry.what]):
            changes.append((time, entry.what, _ABSENT if leaves else entry.value))
    return changes


def _spans(changes: list[tuple[int, Cell, Any]], blanks: Values) -> Entries:
    """A mark lasts from a cell's first value that is not its blank, until it gets its blank back.

    >>> changes = [(3, (0, 1), "gray"), (7, (0, 1), "black"), (9, (0, 1), "white")]
    >>> [(mark.what, mark.born, mark.died) for mark in _spans(changes, {(0, 1): "white"})]
    [((0, 1), 3, 9)]
    """
    marks: Entries = []
    marked: dict[Cell, Entry[Cell]] = {}
    for time, cell, value in changes:
        blank = blanks.get(cell, _ABSENT)
        is_blank = (value is _ABSENT or value is False) if blank is _ABSENT else same(value, blank)
        if is_blank and cell in marked:
            marked.pop(cell).died = time
        elif not is_blank and cell not in marked:
            marked[cell] = Entry(cell, time, NEVER, value)
            marks.append(marked[cell])
    return marks


# 3. Holding the marks against the search


def _reached(search: Search) -> dict[Cell, int]:
    """From which tick each cell could be known to the search: it, or a cell beside it, had been taken."""
    rows, cols = search.history.maze.shape
    reached: dict[Cell, int] = {}
    if not search.history.right:  # it may mark what it jumps to, and an index of -1 marks the far side
        for finder, (row, col) in reversed(search.finds):
            reached[row, col] = reached[row % rows, col % cols] = search.first_taken.get(finder, 0)
    for (row, col), time in search.first_taken.items():
        for cell in ((row, col), (row, col + 1), (row, col - 1), (row - 1, col), (row + 1, col)):
            if time < reached.get(cell, NEVER):
                reached[cell] = time
    return reached | dict.fromkeys([search.order[0], *(root.what for root in search.roots)], 0)


def _score(marks: Entries, watch: Watch, search: Search) -> Score | None:
    """None if the marks fail the test."""
    of_cell = defaultdict(list)
    for mark in marks:
        of_cell[mark.what].append(mark)
    score = Score(
        complete=_marks_what_is_taken(of_cell, search),
        lasting=min(mark.died for mark in marks) > search.takes[-1].time,
        separate=watch is not search.watch,
        uniform=all(same(mark.value, marks[-1].value) for mark in marks),
    )
    if not (score.separate or score.lasting or search.descends):
        return None  # looking a cell up in the queue does not make the queue visited
    made_once = len(watch.bound) <= 1
    if score.lasting and made_once and not search.history.right:
        return score  # a wrong solver's mistake may be just that its marks keep no cell out
    # In a run of a step or two, a variable that is made anew, like the current path, would pass too.
    is_evidence = made_once or len(search.order) > 2
    return score if score.complete and is_evidence and _turns_away(of_cell, search) else None


def _marks_what_is_taken(marks: dict[Cell, Entries], search: Search) -> bool:
    """Is each cell marked at some time during the step that takes it? The first and the last may not be."""
    later = [take for take in search.takes if take.kind != "skip"][1:]
    return all(
        any(mark.born <= following.time and mark.died > take.time for mark in marks[take.cell])
        for take, following in pairwise(later)
        if take.kind == "take" and take.cell != search.history.maze.end
    )


def _turns_away(marks: dict[Cell, Entries], search: Search) -> bool:
    """Either a marked cell is never taken a second time, or it never joins."""

    def was_marked(cell: Cell, time: int) -> bool:
        step_began = search.times[bisect_right(search.times, time - 1, lo=1) - 1]
        return any(mark.born <= step_began and mark.died > time for mark in marks[cell])

    again = (t for t in search.takes if t.kind == "take" and search.first_taken[t.cell] != t.time)
    taken_again = any(was_marked(take.cell, take.time) for take in again)
    return not (taken_again and any(was_marked(entry.what, entry.born) for entry in search.joins))
