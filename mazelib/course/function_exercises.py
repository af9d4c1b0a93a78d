"""The exercises that ask for a function and are no kind of `check`: lesson 2's test, and the challenges."""

from collections.abc import Hashable, Iterator
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from mazelib.cell_facts import level_grid, levels, obstacle, open_cells
from mazelib.kit.checking.exercise import Case, Exercise, Mistake, Symptom, wrong_answer
from mazelib.kit.checking.kinds import RECONSTRUCT, WALK_BACK
from mazelib.kit.checking.mazes import room, some_of
from mazelib.kit.execution import brief, cached_path, numbers_in
from mazelib.maze import Maze, as_cell, is_whole
from mazelib.paths import as_cells
from mazelib.wording import count


def _all_four_ways(maze: Maze) -> Maze:
    """For a task that takes no notice of restricted moves, which an instructor's own maze may have."""
    return maze if len(maze.directions) == 4 else maze.replace(directions="RLUD")


def _cell_cases(maze: Maze) -> Iterator[Case]:
    ring = some_of(maze, [(row - 1, col - 1) for row, col in np.ndindex(maze.rows + 2, maze.cols + 2)])
    for cell in sorted(
        {*ring, maze.start, maze.end}, key=lambda cell: (not maze.in_bounds(cell), max(cell) < 0, cell)
    ):
        yield Case(maze, (maze, cell), maze.is_open(cell), cell)


def _is_it_open(case: Case, value: object) -> Symptom | None:
    assert case.maze and case.cell
    text = f"The cell {case.cell} is {obstacle(case.maze, case.cell) or 'open'}."
    if not isinstance(value, bool | np.bool_):
        return wrong_answer(value, f"{text} The answer should be True or False.")
    if value and not case.expected:
        off_the_grid = Mistake.WRAPS if min(case.cell) < 0 else Mistake.OFF_GRID
        return Symptom(Mistake.WALL if case.maze.in_bounds(case.cell) else off_the_grid, text)
    return None if value == case.expected else wrong_answer(value, text)


def _distance_cases(maze: Maze) -> list[Case]:
    return [Case(maze, (maze,), level_grid(maze).tolist())]


def _same_distances(case: Case, value: Any) -> Symptom | None:
    assert case.maze
    grid, right = numbers_in(value, case.maze.shape), np.array(case.expected)
    if grid is None:
        size = f"{case.maze.rows} by {case.maze.cols}"
        return wrong_answer(
            value, f"The answer is a grid of numbers, {size}, but yours gives {brief(value)}."
        )
    if not (wrong := as_cells(np.argwhere(grid != right))):
        return None
    cell = min(wrong, key=lambda cell: (right[cell] < 0, right[cell]))
    because = (
        ""
        if right[cell] >= 0
        else " is a wall, so it"
        if case.maze.walls[cell]
        else " can't be reached, so it"
    )
    text = f"{cell}{because} should hold {right[cell]}, but yours holds {grid[cell]:g}."
    return wrong_answer(value, text, cell, nearness=2 * (1 - len(wrong) / grid.size))


def _nearest_end_cases(maze: Maze) -> Iterator[Case]:
    others, level = [cell for cell in open_cells(maze) if cell != maze.start], levels(maze, maze.start)
    for ends in dict.fromkeys(map(tuple, [[maze.end], others[::-1][:3], others[1::4][:5]])):
        if ends:
            yield Case(maze, (maze, list(ends)), next((cell for cell in level if cell in ends), None))


def _is_nearest(case: Case, value: object) -> Symptom | None:
    (maze, ends), cell, best = case.arguments, as_cell(value), case.expected
    level, told = levels(maze, maze.start), f"The ends are {brief(ends)}."
    if best is None:
        text = f"{told} None can be reached, so the answer is None, not {brief(value)}."
        return None if value is None else wrong_answer(value, text)
    if cell is None or cell not in ends:
        return wrong_answer(
            value, f"{told} The answer is one of them, here {best}, but yours gives {brief(value)}."
        )
    if cell not in level:
        return wrong_answer(
            value, f"{told} Yours gives {cell}, which can't be reached. The nearest is {best}."
        )
    text = f"{told} Yours gives {cell}, which is {level[cell]} moves away, but {best} is only {level[best]}."
    return wrong_answer(value, text, nearness=2) if level[cell] > level[best] else None


def _region_cases(maze: Maze) -> list[Case]:
    maze = _all_four_ways(maze)
    left, regions = set(open_cells(maze)), 0
    while left:
        left -= levels(maze, min(left)).keys()
        regions += 1
    return [Case(maze, (maze,), regions)]


def _path_count_cases(maze: Maze) -> list[Case]:
    level = levels(maze, maze.start)
    ways = dict.fromkeys(level, 0) | {maze.start: 1}
    for cell in level:
        for neighbor in maze.neighbors(cell):
            if level[neighbor] == level[cell] + 1:
                ways[neighbor] += ways[cell]
    return [Case(maze, (maze,), ways.get(maze.end, 0))]


def _same_number(what: str, case: Case, value: object) -> Symptom | None:
    """The rule for an answer that is a count. Say what is counted, as in `partial(_same_number, "moves")`."""
    if (is_whole(value) or isinstance(value, float)) and value == case.expected:
        return None
    nearness = 1 / (1 + min(abs(int(value) - case.expected), 99)) if is_whole(value) else 0
    return wrong_answer(
        value, f"The number of {what} is {case.expected:,}, but yours gives {brief(value)}.", None, nearness
    )


def _fire_cases(maze: Maze) -> Iterator[Case]:
    maze, cells = _all_four_ways(maze), open_cells(maze)
    for fires in dict.fromkeys(
        [(maze.start,), tuple(sorted({maze.start, maze.end, cells[len(cells) // 2]}))]
    ):
        each = [levels(maze, fire) for fire in fires]
        minutes = [min((level[cell] for level in each if cell in level), default=-1) for cell in cells]
        yield Case(maze, (maze.to_grid(), list(fires)), -1 if -1 in minutes else max(minutes))


def _same_minutes(case: Case, value: object) -> Symptom | None:
    wrong = _same_number("minutes", case, value)
    return wrong and wrong._replace(text=f"{wrong.text} The S and E in the picture play no part here.")


def _text_cases(maze: Maze) -> list[Case]:
    if maze.start == maze.end:  # the text has one S and one E
        return []
    maze = maze if maze.directions == "RLUD" else maze.replace(directions="RLUD")
    grid, path = maze.to_grid("#", ".", "S", "E"), cached_path(maze)
    for row, col in (path or [])[1:-1]:
        grid[row][col] = "*"
    return [Case(maze, (str(maze),), path and "\n".join(map("".join, grid)))]


def _has_the_stars(case: Case, value: object) -> Symptom | None:
    """The rows may come as one text, or as a list of them."""
    assert case.maze
    if case.expected is None:
        return None if value is None else Symptom(Mistake.NO_PATH, "There is no path, so the answer is None.")
    if value is None:
        return Symptom(Mistake.MISSED, "It returns None.")
    rows = value.split() if isinstance(value, str) else value
    if not (isinstance(rows, list) and all(isinstance(row, str) for row in rows)):
        return wrong_answer(value, "The answer is one text, with a line for each row.")
    stars = {(r, c) for r, row in enumerate(rows) for c, symbol in enumerate(row) if symbol == "*"}
    if [row.replace("*", ".") for row in rows] != str(case.maze).split():
        return wrong_answer(
            value, "The rows must stay as they were, but for a * in place of some dots.", nearness=1
        )
    walls = np.ones(case.maze.shape, dtype=bool)
    walls[tuple(zip(case.maze.start, case.maze.end, *stars, strict=True))] = False
    if not cached_path(Maze(walls, case.maze.start, case.maze.end)):
        return wrong_answer(value, "The stars do not join S to E.", nearness=2)
    text = f"Yours has {count(len(stars), 'star')}, but a shortest path needs {case.expected.count('*')}."
    return Symptom(Mistake.LONGER, text) if len(stars) > case.expected.count("*") else None


def _graph_cases(maze: Maze) -> list[Case]:
    return [Case(maze, (maze.to_graph(), maze.start, maze.end), cached_path(maze))]


def _is_a_ladder(case: Case, value: Any) -> Symptom | None:
    (graph, start, end), yours = case.arguments, brief(value)
    if case.expected is None:
        text = f"There is no path, so the answer is None, not {yours}."
        return None if value is None else Symptom(Mistake.NO_PATH, text)
    if value is None:
        return Symptom(Mistake.MISSED, "It returns None.")
    nodes = (
        list(value) if isinstance(value, list | tuple) and all(isinstance(n, Hashable) for n in value) else []
    )
    if nodes[:1] + nodes[-1:] != [start, end]:
        mistake = Mistake.REVERSED if nodes[:1] + nodes[-1:] == [end, start] else Mistake.WRONG
        text = f"The answer is a list of nodes from {start!r} to {end!r}, but yours gives {yours}."
        return Symptom(
            mistake, text, nearness=sum(node in nodes for node in case.expected) / len(case.expected)
        )
    for here, there in pairwise(nodes):
        if there not in graph[here]:
            return wrong_answer(
                value, f"Yours goes from {here!r} to {brief(there)}, which is not one of its neighbors."
            )
    text = f"Yours has {len(nodes) - 1} moves, but it can be done in {len(case.expected) - 1}."
    return Symptom(Mistake.LONGER, text) if len(nodes) > len(case.expected) else None


# What no maze has: words and numbers for nodes, triangles, and one-way edges.
_RHYMES = {"CAT": ["BAT", "COT"], "BAT": ["CAT"], "COT": ["CAT", "DOT"], "DOT": ["COT"], "EMU": []}
_TRIANGLES = {"A": ["B", "C"], "B": ["A", "C", "D"], "C": ["A", "B", "E"], "D": ["B", "E"], "E": ["D", "C"]}
_GRAPHS = (
    Case(None, (_RHYMES, "BAT", "DOT"), ["BAT", "CAT", "COT", "DOT"]),
    Case(None, (_RHYMES, "CAT", "EMU"), None),
    Case(None, (_RHYMES, "CAT", "CAT"), ["CAT"]),
    Case(None, (_TRIANGLES, "A", "C"), ["A", "C"]),
    Case(None, (_TRIANGLES, "A", "E"), ["A", "C", "E"]),
    Case(None, (_TRIANGLES, "A", "D"), ["A", "B", "D"]),
    Case(None, ({0: [1], 1: [2], 2: [3], 3: [0]}, 2, 1), [2, 3, 0, 1]),
)
_OPEN = Maze(np.full((10, 10), False), (0, 0), (9, 9))  # too many paths to list one by one


def _solved_by_a_search(
    parameters: tuple[str, ...], cases: Any, rule: Any, answers_prefix: str, **more: Any
) -> Exercise:
    """A challenge that searches. It is also tried on a room, in which work that repeats would never end."""
    more.setdefault("more_cases", tuple(cases(room(12))))
    return Exercise(parameters, cases, rule, answers_prefix, **more)


FUNCTION_EXERCISES = {
    "is_valid_move": Exercise(
        ("maze", "cell"),
        _cell_cases,
        _is_it_open,
        "valid",
        searches=False,
        ready_made=(Maze.is_open,),
        stride=5,
    ),
    "reconstruct": RECONSTRUCT,  # previous is a grid, as in the package's bfs
    "walk back": WALK_BACK,  # previous is a dict, as in the lessons
    "distances": _solved_by_a_search(("maze",), _distance_cases, _same_distances, "distances"),
    "nearest end": _solved_by_a_search(("maze", "ends"), _nearest_end_cases, _is_nearest, "nearest"),
    "regions": _solved_by_a_search(("maze",), _region_cases, partial(_same_number, "regions"), "regions"),
    "count paths": _solved_by_a_search(
        ("maze",),
        _path_count_cases,
        partial(_same_number, "shortest paths"),
        "count",
        more_cases=tuple(_path_count_cases(_OPEN)),
    ),
    "whole program": _solved_by_a_search(("text",), _text_cases, _has_the_stars, "whole"),
    "fire": _solved_by_a_search(("grid", "fires"), _fire_cases, _same_minutes, "fire", stride=2),
    "word ladder": _solved_by_a_search(
        ("graph", "start", "end"), _graph_cases, _is_a_ladder, "ladder", answer="path", more_cases=_GRAPHS
    ),
}
