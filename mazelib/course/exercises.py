"""Feedback on the exercises that `check` does not cover. Right answers are worked out, not stored."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from mazelib.checking.checker import check
from mazelib.checking.mazes import rounds
from mazelib.checking.mistakes import Mistake, tip
from mazelib.checking.report import Report, unwritten
from mazelib.examples import example
from mazelib.geometry import obstacle
from mazelib.maze import Cell, MazeError, as_cell, require_maze
from mazelib.paths import as_cells, validate_path
from mazelib.solvers import bfs, dfs
from mazelib.tracing.guard import Guard
from mazelib.tracing.running import name_of, require_function
from mazelib.tracing.steps import trace
from mazelib.tracing.values import brief
from mazelib.words import count

Verdict = tuple[bool, str]


def feedback(exercise: str, answer: object) -> Report:
    """Say whether an answer is right, and if not, why not. No answer makes this raise."""
    if exercise not in _JUDGES:
        raise MazeError(f"There is no exercise called {exercise!r}. The names are {', '.join(_JUDGES)}.")
    try:
        return unwritten(exercise) if answer is ... else Report(*_JUDGES[exercise](answer))
    except NotImplementedError:
        return unwritten(exercise)
    except MazeError as error:
        return Report(False, str(error))


def _cell(answer: object) -> Cell:
    if cell := as_cell(answer):
        return cell
    raise MazeError(f"The answer is a cell, (row, col), such as (2, 0). Yours is {brief(answer)}.")


def _lone_cell(answer: object) -> Verdict:
    maze, cell = example("small"), _cell(answer)
    lone = next(
        (r, c) for r, c in np.argwhere(~maze.walls).tolist() if c == maze.cols - 1 and 0 < r < maze.end[0]
    )
    if cell == lone:
        return True, f"Right: {cell} is {cell[0]} down and {cell[1]} across."
    if cell[::-1] == lone:
        return False, "That is (x, y). Give the row first."
    return (
        False,
        f"{cell} is {obstacle(maze, cell) or 'another open cell'}. Count from 0, and try the sliders.",
    )


def _own_maze(maze: Any) -> Verdict:
    require_maze(maze)
    reached, edges = {maze.start}, 0
    for cell in (waiting := [maze.start]):
        edges += len(maze.neighbors(cell))
        waiting += [other for other in maze.neighbors(cell) if other not in reached]
        reached.update(maze.neighbors(cell))
    if min(maze.shape) < 3:
        return False, f"This maze is {maze.rows}x{maze.cols}. Make it at least 3 by 3."
    if cut_off := [cell for cell in as_cells(np.argwhere(~maze.walls)) if cell not in reached]:
        return False, f"{cut_off[0]} is walled off from the start. Open a way to it."
    if loops := edges // 2 - len(reached) + 1:
        return False, f"It has {count(loops, 'loop')}. Even a 2 by 2 block of open cells is one."
    return True, f"Right: a perfect maze, with {len(reached)} nodes and {edges // 2} edges."


def _route(moves: object) -> Verdict:
    maze = example("corners")
    if not isinstance(moves, str) or set(moves.upper()) - set("RLUD "):
        return False, 'The answer is a string of the letters R, L, U and D, such as "RRD".'
    cell = maze.start
    for number, letter in enumerate(moves.upper().replace(" ", ""), 1):
        cell = maze.around(cell)[maze.directions.index(letter)]
        if bar := obstacle(maze, cell):
            return False, f"Move {number} ({letter}) goes to {cell}, which is {bar}."
    if cell != maze.end:
        return False, f"Every move is valid, but they stop at {cell}. The end is {maze.end}."
    return True, "Right: every move is valid, and the last one reaches the end."


def _is_valid_move(function: Any) -> Verdict:
    require_function(function, "maze", "cell")
    for maze in [example("tiny"), example("corners"), *rounds()[0][:12]]:
        for row, col in sorted(np.ndindex(maze.rows + 2, maze.cols + 2), key=lambda place: 0 in place):
            cell = row - 1, col - 1
            outcome = Guard(function, 1).call(maze, cell)
            if outcome.unwritten:
                raise NotImplementedError
            value, bar = outcome.value, obstacle(maze, cell)
            if outcome.why or not isinstance(value, bool | np.bool_) or value != maze.is_open(cell):
                did = outcome.error or outcome.stopped or brief(value)
                advice = tip(outcome.error).replace("\n", " ")
                if min(cell) < 0:
                    advice += " To Python, index -1 is the last row or column."
                if not bar and value is False:
                    advice += " Test a wall with `not`; `is False` fails on numpy's values."
                place = f"In a {maze.rows}x{maze.cols} maze, {cell} is {bar or 'open'}"
                return False, f"{place}, so the answer is {not bar}. Yours gives {did}.{advice}"
    return True, "Right: open cells, walls, and cells beyond all four edges."


def _previous(answer: object) -> Verdict:
    parent = (trace(bfs, example("tiny"))[-1].previous or {})[1, 1]
    if _cell(answer) == parent:
        return True, f"Right: {parent} is taken first, so it finds (1, 1) first."
    if _cell(answer) in example("tiny").neighbors((1, 1)):
        return False, f"By the time {_cell(answer)} is taken, (1, 1) is already visited. Which cell found it?"
    return False, "previous[1, 1] is a neighbor of (1, 1): the one that was being taken when it joined."


def _hunt(kind: str, planted: Mistake, function: Any) -> Verdict:
    report = check(function, kind)
    call = f'check({name_of(function)}, "{kind}")'
    if report._finding and report._finding.mistake is planted:
        return (
            False,
            f"There is still a bug. Hunt it with the stepper. If you are stuck, {call} will name it.",
        )
    if report._finding:
        return False, f"Something else is wrong now: {report._finding.mistake.title}. {call} shows where."
    return report.passed, "Right: the bug is gone." if report else str(report)


def _straight_to_the_end(directions: Any) -> Verdict:
    maze = example("small").replace(directions=directions)
    if len(maze.directions) < 4:
        return False, "Use all four letters, each once."
    retreats = [step.current for step in trace(dfs, maze) if step.kind == "retreat"]
    if retreats:
        return False, f"That order makes {count(len(retreats), 'retreat')}, the first from {retreats[0]}."
    return True, "Right: no retreat at all. It is luck, though: another maze would favor another order."


def _mend_the_path(path: Any) -> Verdict:
    validate_path(example("small"), path)
    return True, f"Right: a valid path of {count(len(path) - 1, 'move')}."


def _race(winner: str, maze: Any) -> Verdict:
    require_maze(maze)
    if bfs(maze) is None:
        return False, "This maze has no path. Both must be able to reach the end."
    taken = {"BFS": len(trace(bfs, maze).order), "DFS": len(trace(dfs, maze).order)}
    score = f"BFS takes {count(taken['BFS'], 'cell')} and DFS takes {taken['DFS']}."
    if 3 * taken[winner] <= sum(taken.values()):
        return True, f"Right: {score}"
    return False, f"Not yet: {score} {winner} must take at most half as many as the other."


_JUDGES: dict[str, Callable[[Any], Verdict]] = {
    "name the cell": _lone_cell,
    "perfect maze": _own_maze,
    "route": _route,
    "is_valid_move": _is_valid_move,
    "previous": _previous,
    "BFS bug": partial(_hunt, "bfs", Mistake.LATE),
    "DFS bug": partial(_hunt, "dfs", Mistake.NO_POP),
    "no retreat": _straight_to_the_end,
    "mend the path": _mend_the_path,
    "DFS wins": partial(_race, "DFS"),
    "BFS wins": partial(_race, "BFS"),
}
