"""The exercises that `check` knows by name, and the rules for their answers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

import numpy as np

from mazelib.cell_facts import manhattan, open_cells
from mazelib.kit.checking.exercise import Case, Exercise, Mistake, Symptom, wrong_answer
from mazelib.kit.checking.mazes import some_of
from mazelib.kit.execution import brief, cached_path, fault_in, path_in
from mazelib.kit.tracing import trace
from mazelib.maze import Cell, Maze
from mazelib.paths import reconstruct_path
from mazelib.solvers import bfs
from mazelib.wording import count

# A solver's path. Each sign is named for a mistake, and sees it or not


def any_path(case: Case, value: object) -> Symptom | None:
    """The rule: a valid path, or None exactly when there is none."""
    assert case.maze
    maze, fault = case.maze, fault_in(case.maze, value)
    if not fault:
        return None
    if value is None:
        return Symptom(Mistake.MISSED, "It returns None.")
    path = path_in(value) or []
    seen = (
        next(filter(None, (sign(maze, path) for sign in (_is_misshapen, _goes_through_a_wall, _jumps))), None)
        if path
        else None
    )
    if not case.expected:
        return seen or Symptom(
            Mistake.NO_PATH,
            f"The end can't be reached, so the answer is None. Yours returns {brief(value, 12)}.",
        )
    shared = len({*path} & {*case.expected}) / max(len(path), len(case.expected))
    if isinstance(value, bool | np.bool_ | int | float | np.number):
        return Symptom(Mistake.NUMBER, f"It returns {brief(value)}, which does not say where the path goes.")
    return seen or Symptom(Mistake.NOT_A_PATH, fault, nearness=shared)


def a_shortest_path(case: Case, value: object) -> Symptom | None:
    if wrong := any_path(case, value):
        return wrong
    if case.expected and (moves := len(path_in(value) or ()) - 1) >= len(case.expected):
        return Symptom(
            Mistake.LONGER, f"Its path has {count(moves, 'move')}, where {len(case.expected) - 1} will do."
        )
    return None


def _is_misshapen(maze: Maze, path: list[Cell]) -> Symptom | None:
    """It is nearly the path: backwards, mirrored, or short of an end."""
    if len(cached_path(maze) or ()) < 3:
        return None
    for mistake, whole, text in (
        (Mistake.REVERSED, path[::-1], "The path runs from the end to the start."),
        (Mistake.SWAPPED, [(col, row) for row, col in path], "Each cell in it is (col, row)."),
        (Mistake.NO_END, [maze.start, *path], f"The start, {maze.start}, is not in the path."),
        (Mistake.NO_END, [*path, maze.end], f"The end, {maze.end}, is not in the path."),
        (Mistake.NO_END, [maze.start, *path, maze.end], "Only the cells in between are in the path."),
    ):
        if (whole[0], whole[-1]) == (maze.start, maze.end) and not fault_in(maze, whole):
            return Symptom(mistake, text)
    return None


def _goes_through_a_wall(maze: Maze, path: list[Cell]) -> Symptom | None:
    wall = next((cell for cell in path[1:-1] if maze.in_bounds(cell) and not maze.is_open(cell)), None)
    return Symptom(Mistake.WALL, f"The path goes through {wall}, a wall.", wall) if wall else None


def _jumps(maze: Maze, path: list[Cell]) -> Symptom | None:
    """Steps that are no moves. After a retreat, such a step lands beside an earlier cell."""
    jumps = [k for k in range(1, len(path)) if manhattan(path[k - 1], path[k]) != 1]
    if not (jumps and path[0] == maze.start and maze.end in path and len(path) == len(set(path)) < 300):
        return None
    here, there = path[jumps[0] - 1], path[jumps[0]]
    if cached_path(maze) and all(any(manhattan(cell, path[k]) == 1 for cell in path[:k]) for k in jumps):
        text = f"The path jumps from {here} to {there}: it holds cells that are not on the way."
        return Symptom(Mistake.VISIT_ORDER, text, here)
    is_diagonal = abs(here[0] - there[0]) == abs(here[1] - there[1]) == 1 and not cached_path(maze)
    return (
        Symptom(Mistake.DIAGONAL, f"It cuts across from {here} to {there}.", there) if is_diagonal else None
    )


# The two helpers


def _from_each_cell(maze: Maze) -> Iterator[Case]:
    for cell in dict.fromkeys([maze.start, *some_of(maze, open_cells(maze))]):
        yield Case(maze, (maze, cell), maze.neighbors(cell), cell)


def _invalid_move(maze: Maze, cell: Cell, other: Cell, adjacent: bool) -> Symptom:
    """`adjacent` says that all the moves offered are one cell long."""
    if adjacent and not maze.in_bounds(other):
        return Symptom(Mistake.OFF_GRID, f"it offers {other}, which is off the grid.")
    if abs(other[0] - cell[0]) == abs(other[1] - cell[1]) == 1:
        return Symptom(Mistake.DIAGONAL, f"it offers {other}, across a corner.")
    if manhattan(cell, other) == 1 and maze.in_bounds(other) and not maze.is_open(other):
        return Symptom(Mistake.WALL, f"it offers {other}, which is a wall.")
    return Symptom(Mistake.WRONG, f"it offers {other}, where no valid move goes.")


def _valid_moves(case: Case, value: object) -> Symptom | None:
    assert case.maze and case.cell
    given = path_in(list(value) if isinstance(value, set) else value)
    if given is None:
        return wrong_answer(value, "The answer should be a list of (row, col) cells.")
    if sorted(given) == sorted(case.expected):
        return None
    adjacent = all(manhattan(case.cell, other) == 1 for other in given)
    wrong = [
        _invalid_move(case.maze, case.cell, other, adjacent) for other in given if other not in case.expected
    ]
    wrong += [
        Symptom(Mistake.LEFT_OUT, f"it leaves out {other}.") for other in case.expected if other not in given
    ]
    first = wrong[0] if wrong else Symptom(Mistake.WRONG, "it offers a cell twice.")
    return first._replace(text=f"From {case.cell}, {first.text}", nearness=1 / (1 + len(wrong)))


@lru_cache(maxsize=512)
def _with_previous(form: str, maze: Maze) -> list[Case]:
    """As a "grid", as a "dict", or as a dict that has an entry for the "start" too."""
    links: Any = (
        np.full(maze.shape, None) if form == "grid" else {maze.start: None} if form == "start" else {}
    )
    for cell, parent in (trace(bfs, maze)[-1].previous or {}).items():
        links[cell] = parent
    return [Case(maze, (links, maze.start, maze.end), reconstruct_path(links, maze.start, maze.end))]


RECONSTRUCT = Exercise(
    ("previous", "start", "end"),
    partial(_with_previous, "grid"),
    any_path,
    "reconstruct",
    goal="the right path",
    answer="path",
    searches=False,
    ready_made=(reconstruct_path,),
    stride=2,
)
WALK_BACK = replace(RECONSTRUCT, cases=partial(_with_previous, "dict"))
_NEEDS_A_DICT = "It needs previous as a dict. In the package's own bfs, previous is a grid."
_SOLVER = Exercise(
    ("maze",),
    lambda maze: [Case(maze, (maze,), cached_path(maze))],
    any_path,
    "dfs",
    answer="path",
)

# A kind has several exercises where a function may suit any one of them.
KINDS = {
    "bfs": [replace(_SOLVER, rule=a_shortest_path, answers_prefix="bfs", goal="a right BFS", order="bfs")],
    "dfs": [replace(_SOLVER, goal="a right DFS", order="dfs")],
    "path": [replace(_SOLVER, goal="a right solver", order="path")],
    "moves": [
        Exercise(
            ("maze", "cell"),
            _from_each_cell,
            _valid_moves,
            "moves",
            goal="the right moves",
            answer="cells",
            searches=False,
            ready_made=(Maze.neighbors,),
            stride=3,
        )
    ],
    "reconstruct": [
        RECONSTRUCT,
        replace(WALK_BACK, note=_NEEDS_A_DICT),
        replace(RECONSTRUCT, cases=partial(_with_previous, "start"), note=_NEEDS_A_DICT),
    ],
}
