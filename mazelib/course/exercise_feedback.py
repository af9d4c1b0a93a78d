"""`feedback`, and the exercises whose answer is a value, such as a cell or a maze. Also the two bug hunts.

Right answers are worked out, not stored. To add such an exercise, write a function like `_route` and list it
in `_JUDGES`. An exercise that asks for a function goes in function_exercises.py.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from mazelib.cell_facts import levels, obstacle, open_cells
from mazelib.course.function_exercises import FUNCTION_EXERCISES
from mazelib.course.progress_list import as_shipped
from mazelib.examples import example
from mazelib.kit import homework_mode
from mazelib.kit.checking.checker import check, examine
from mazelib.kit.checking.exercise import Mistake
from mazelib.kit.checking.report import Report, unwritten
from mazelib.kit.execution import brief, displayed_on_any_line, name_of
from mazelib.kit.tracing import trace
from mazelib.maze import BY_LETTER, Cell, Maze, MazeError, as_cell, require_maze
from mazelib.paths import as_cells, validate_path
from mazelib.solvers import bfs, dfs
from mazelib.wording import count


class Options(NamedTuple):
    """What a lesson asks of a judge: the maze that it set, if any, and whether this is for marks."""

    maze: Maze | None
    strict: bool


@displayed_on_any_line
def feedback(
    exercise: str, answer: object, *, maze: Maze | None = None, strict: bool | None = None
) -> Report:
    """Say whether an answer is right, and if not, why not. No answer makes this raise.

    An exercise about one maze is judged on `maze`; a function is tried on it as well as on ours.
    With `strict`, a function must do its own work, as in `check`.

    >>> from mazelib import parse
    >>> feedback("previous", (1, 0), maze=parse(["S#.", "...", ".#E"]))
    Right: (1, 0) is the first neighbor of (1, 1) to be taken, so it finds it.
    """
    if exercise not in _JUDGES:
        raise MazeError(f"There is no exercise called {exercise!r}. The names are {', '.join(_JUDGES)}.")
    if maze is not None:
        require_maze(maze)
    options = Options(maze, homework_mode.is_strict(strict))
    try:
        return unwritten(exercise) if answer is ... else _JUDGES[exercise](answer, options)
    except MazeError as error:
        return _wrong(str(error))


def _right(reason: str) -> Report:
    return Report(True, f"Right: {reason}")


def _wrong(reason: str) -> Report:
    return Report(False, reason)


def _cell(answer: object) -> Cell:
    if cell := as_cell(answer):
        return cell
    raise MazeError(f"The answer is a cell, (row, col), such as (2, 0). Yours is {brief(answer)}.")


def _above_the_end(answer: object, options: Options) -> Report:
    maze, cell = options.maze or example("small"), _cell(answer)
    above = maze.end[0] - 1, maze.end[1]
    if not maze.in_bounds(above):
        return _wrong("In this maze E is in the top row, so no cell is above it. The exercise needs another.")
    if cell == above:
        return _right(f"{cell} is {cell[0]} down and {cell[1]} across.")
    if cell[::-1] == above:
        return _wrong("That is (x, y). Give the row first.")
    what = obstacle(maze, cell) or {maze.end: "E itself", maze.start: "S"}.get(cell, "another open cell")
    return _wrong(f"{cell} is {what}. Count from 0, and try the sliders.")


def _perfect_maze(maze: Any, _: Options) -> Report:
    require_maze(maze)
    if min(maze.shape) < 3:
        return _wrong(f"This maze is {maze.rows}x{maze.cols}. Make it at least 3 by 3.")
    maze = maze.replace(directions="RLUD")
    reached = levels(maze, maze.start)
    if cut_off := [cell for cell in open_cells(maze) if cell not in reached]:
        return _wrong(f"{cut_off[0]} is walled off from the start. Open a way to it.")
    edges = sum(map(len, maze.to_graph().values())) // 2
    if loops := edges - len(reached) + 1:
        return _wrong(f"It has {count(loops, 'loop')}. Even a 2 by 2 block of open cells is one.")
    return _right(f"a perfect maze, with {len(reached)} nodes and {edges} edges.")


def _route(moves: object, options: Options) -> Report:
    maze = options.maze or example("corners")
    if not isinstance(moves, str) or set(moves.upper()) - set("RLUD "):
        return _wrong('The answer is a string of the letters R, L, U and D, such as "RRD".')
    cell = maze.start
    for number, letter in enumerate(moves.upper().replace(" ", ""), 1):
        if letter not in maze.directions:
            return _wrong(f"Move {number} goes {BY_LETTER[letter].name.lower()}, which this maze forbids.")
        cell = maze.around(cell)[maze.directions.index(letter)]
        if bar := obstacle(maze, cell):
            return _wrong(f"Move {number} ({letter}) goes to {cell}, which is {bar}.")
    if cell != maze.end:
        return _wrong(f"Every move is valid, but they stop at {cell}. The end is {maze.end}.")
    return _right("every move is valid, and the last one reaches the end.")


def _function(name: str, function: Any, options: Options) -> Report:
    return examine(
        function, [FUNCTION_EXERCISES[name]], [options.maze] if options.maze else [], options.strict
    )


def _previous(answer: object, options: Options) -> Report:
    maze, cell = options.maze or example("tiny"), _cell(answer)
    run = trace(bfs, maze)
    parent = (run[-1].previous or {}).get((1, 1))
    if parent is None:
        return _wrong("In this maze bfs leaves previous[(1, 1)] empty. The exercise needs another maze.")
    if cell == parent:
        return _right(f"{parent} is the first neighbor of (1, 1) to be taken, so it finds it.")
    if bar := obstacle(maze, cell):
        return _wrong(f"{cell} is {bar}, so it is never taken, and finds nothing.")
    if cell in run.order and (1, 1) in maze.neighbors(cell):
        return _wrong(f"By the time {cell} is taken, (1, 1) is already visited. Which cell found it?")
    return _wrong("previous[(1, 1)] is a neighbor of (1, 1): the one that was being taken when it joined.")


def _bug_hunt(kind: str, planted: Mistake, function: Any, options: Options) -> Report:
    report = check(function, kind, strict=options.strict, mazes=[options.maze] if options.maze else [])
    if not report.failure:
        return _right("the bug is gone.") if report else report
    call = f'check({name_of(function)}, "{kind}")'
    if (mistake := report.failure.mistake) is not planted:
        return _wrong(f"It is still wrong, with a new symptom: {mistake.title}. {call} shows more.")
    way_out = "" if options.strict else f" If you are stuck, {call} will name it."
    if as_shipped(function):
        return Report(False, f"Not attempted yet. Hunt the bug with the stepper.{way_out}", attempted=False)
    return _wrong(f"There is still a bug. Hunt it with the stepper.{way_out}")


def _no_retreat(directions: Any, options: Options) -> Report:
    if not isinstance(directions, str) or sorted(directions.upper()) != sorted("RLUD"):
        return _wrong('The answer is a string that has each of the four letters once, such as "RLUD".')
    maze = (options.maze or example("small")).replace(directions=directions)
    if retreats := [step.current for step in trace(dfs, maze) if step.kind == "retreat"]:
        return _wrong(f"That order makes {count(len(retreats), 'retreat')}, the first from {retreats[0]}.")
    return _right("no retreat at all. It is luck, though: another maze would favor another order.")


def _fix_the_path(path: Any, options: Options) -> Report:
    cells = as_cells(path)
    validate_path(options.maze or example("small"), cells)
    return _right(f"a valid path of {count(len(cells) - 1, 'move')}.")


def _race(winner: str, maze: Any, _: Options) -> Report:
    require_maze(maze)
    if bfs(maze) is None:
        return _wrong("This maze has no path. Both must be able to reach the end.")
    taken = {"BFS": len(trace(bfs, maze).order), "DFS": len(trace(dfs, maze).order)}
    score = f"BFS takes {count(taken['BFS'], 'cell')} and DFS takes {taken['DFS']}."
    if 3 * taken[winner] <= sum(taken.values()):
        return _right(score)
    return _wrong(f"Not yet: {score} {winner} must take at most half as many as the other.")


_JUDGES: dict[str, Callable[[Any, Options], Report]] = {
    "name the cell": _above_the_end,
    "perfect maze": _perfect_maze,
    "route": _route,
    "previous": _previous,
    "BFS bug": partial(_bug_hunt, "bfs", Mistake.LATE),
    "DFS bug": partial(_bug_hunt, "dfs", Mistake.DEAD_ENDS),
    "no retreat": _no_retreat,
    "fix the path": _fix_the_path,
    "mend the path": _fix_the_path,  # as saved copies of lesson 5 call it
    "DFS wins": partial(_race, "DFS"),
    "BFS wins": partial(_race, "BFS"),
    **{name: partial(_function, name) for name in FUNCTION_EXERCISES},
}
