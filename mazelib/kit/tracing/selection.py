"""Tests each style's claim against the evidence, and believes the best one, or none.

A style is one way to write a search. Its function yields every Search that a History could be in that style,
and need not be sure. To add one, write it with a doctest that shows the style, and list it in STYLES. Then
add a solver to tests/object_solvers.py, if it must replay as `bfs` does, or else to tests/test_styles.py.

The frontier's test: each cell joins next to the one being taken, and it holds every cell whose neighbors were
asked for, and the path. A wrong solver may take a wall or jump, and that must be shown; so a search from the
start gets some benefit of the doubt unless its answer was right. One that begins elsewhere gets none.
"""

from collections.abc import Callable
from itertools import pairwise

from mazelib.cell_facts import manhattan
from mazelib.kit.tracing.cells import Form
from mazelib.kit.tracing.descents import path_stack, recursion, walker
from mazelib.kit.tracing.instrumentation import History
from mazelib.kit.tracing.searches import Search
from mazelib.kit.tracing.worklists import cursor, worklist
from mazelib.maze import Cell

# Where two styles explain a run equally well, the earlier is believed.
STYLES = [worklist, recursion, path_stack, walker, cursor]


def best_search(history: History, usual_form: Callable[[], Form | None] | None = None) -> Search | None:
    """`usual_form` is asked only if the run fits several, such as (row, col) and (x, y). It may not know."""
    held = [search for style in STYLES for search in style(history) if _holds(search)]
    held = _preferring(lambda search: search.follows_asks is not False, held)
    held = _preferring(_is_plausible, held)
    if usual_form and len({search.encoding.form for search in held}) > 1:
        held = [search for search in held if search.encoding.form == usual_form()]
    # Of the pairs in (row, col, distance), several may pass for a wrong solver's cells. One is legal.
    legal = {search.name for search in held if search.legal}
    return max((each for each in held if each.legal or each.name not in legal), key=_score, default=None)


def _preferring(test: Callable[[Search], bool], searches: list[Search]) -> list[Search]:
    return list(filter(test, searches)) or searches


def _is_plausible(search: Search) -> bool:
    """A search in (x, y) and from the end takes two guesses, where one from the start may take none."""
    return not search.encoding.swapped or _from_the_start(search) or search.history.pathless


def _holds(search: Search) -> bool:
    history, joined = search.history, [entry.what for entry in search.frontier]
    if not search.order or not set(search.asked) <= {*joined, *(history.path or ())}:
        return False
    if history.right:
        return search.legal and set((history.path or [])[1:-1]) <= set(joined)
    if _from_the_start(search):
        return _strays_are_slips(search)
    return history.pathless and search.legal and bool(search.finds or search.follows_asks)


def _from_the_start(search: Search) -> bool:
    return search.frontier[0].what == search.history.maze.start


def _strays_are_slips(search: Search) -> bool:
    """A solver that works out its own moves may get them wrong. One that asks can only push an old cell."""
    maze = search.history.maze
    if search.encoding.width:  # any number reads as a flat cell, so those get no benefit of the doubt
        return bool(search.finds) and not search.strays
    if not search.asked:
        return all(_close(a, b, maze.shape) for a, b in search.finds)
    old = {maze.start, maze.end}
    for finder, cell in search.finds:
        if manhattan(finder, cell) != 1 and cell not in old and cell != finder[::-1]:
            return False
        old.add(cell)
    return True


def _close(a: Cell, b: Cell, sides: tuple[int, int]) -> bool:
    """Within two moves, counting round the edges; or so with the two numbers of one cell swapped."""
    gaps = (abs(a[axis] - b[axis]) % sides[axis] for axis in (0, 1))
    round_the_edges = sum(min(gap, side - gap) for gap, side in zip(gaps, sides, strict=True))
    return round_the_edges <= 2 or manhattan(a, b[::-1]) <= 1


def _score(search: Search) -> tuple[int, bool, bool]:
    """The search that accounts for most cells is believed: a path is only a part of it."""
    cells = len({entry.what for entry in search.frontier})
    return cells, not search.strays, _from_the_start(search)


def is_witnessed(search: Search) -> bool:
    """Does evidence that did not pass through the solver's variables bear this search out?

    One witness is the order of its questions to the maze. Failing that, the path that it returned
    must be made of the very finds that the search claims.
    """
    if search.follows_asks is not None:
        return search.follows_asks
    finds, path = set(search.finds), search.history.path or []
    return (
        search.history.right and bool(path) and all({(a, b), (b, a)} & finds for a, b in pairwise(path[:-1]))
    )
