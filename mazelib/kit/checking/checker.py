"""`check`: is this function right, and if not, where is the mistake?"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from types import CodeType

from mazelib.fast_bfs import shortest_path
from mazelib.kit import homework_mode
from mazelib.kit.checking import from_reference, kinds
from mazelib.kit.checking.counterexamples import Tester
from mazelib.kit.checking.exercise import Exercise, Function
from mazelib.kit.checking.program import Program
from mazelib.kit.checking.report import Report, unwritten
from mazelib.kit.execution import (
    code_of,
    displayed_on_any_line,
    is_stub,
    name_of,
    plain_interrupt,
    require_function,
    takes_a_grid,
)
from mazelib.kit.tracing import is_builtin_code
from mazelib.maze import Maze, MazeError, require_maze
from mazelib.solvers import bfs


@displayed_on_any_line
def check(
    solver: Function,
    kind: str | Function,
    *,
    strict: bool | None = None,
    mazes: Iterable[Maze] = (),
    lecture: bool = False,
    arguments: Function | None = None,
    accept: Function | None = None,
) -> Report:
    """Judge a function as "bfs", "dfs", "path" (any valid path), "moves" or "reconstruct".

    A wrong function never makes this raise. The report is true only if it passed. With `strict`, which is
    on in homework, it may not hand the job to one of our solvers. `mazes` are tried as well as ours.
    `lecture` sizes the report for a projector.

    Or `kind` is a reference function, with whose answers the function's must agree. Both are called with
    `arguments(maze)`, if that is given. Where several answers are right, `accept(answer, *arguments)` judges.

    >>> from mazelib import bfs, dfs_stack
    >>> check(bfs, "bfs").passed, check(bfs, "bfs", strict=True).passed, check(dfs_stack, "bfs").passed
    (True, False, False)
    >>> check(lambda maze: sum(map(sum, maze.to_grid())), lambda maze: maze.walls.sum()).passed
    True
    """
    if not (callable(kind) or (isinstance(kind, str) and kind.lower() in kinds.KINDS)):
        raise MazeError(f"kind={kind!r} is unknown. Choose one of {list(kinds.KINDS)}, or give a function.")
    if isinstance(kind, str) and (arguments or accept):
        raise MazeError(f"arguments= and accept= go with a reference function, and not with {kind!r}.")
    extra = list(mazes) if isinstance(mazes, Iterable) and not isinstance(mazes, str) else [mazes]
    for maze in extra:
        require_maze(maze)
    try:
        exercises = (
            kinds.KINDS[kind.lower()]
            if isinstance(kind, str)
            else [from_reference.exercise_of(kind, arguments, accept)]
        )
        return replace(examine(solver, exercises, extra, homework_mode.is_strict(strict)), lecture=lecture)
    except from_reference.BrokenReference as error:
        headline = (
            f"{name_of(solver)} can't be judged: the exercise's reference fails. "
            f"That is for the instructor to fix, and says nothing of your function.\n{error}"
        )
        return Report(False, headline, instructors_fault=True)


@plain_interrupt()
def examine(function: Function, exercises: list[Exercise], extra: Sequence[Maze], strict: bool) -> Report:
    """Test the function, and explain a failure. It may suit any one of the exercises."""
    try:
        require_function(function, *exercises[0].parameters)
    except MazeError as error:
        return Report(False, str(error))
    if exercises[0].parameters == ("maze",) and takes_a_grid(function):
        exercises = [exercise.for_a_grid() for exercise in exercises]
    testers = [Tester(function, exercise, extra) for exercise in exercises]
    if testers[0].rounds and (code := code_of(function)) and is_stub(code):
        return unwritten(testers[0].name)
    failures = {}
    for tester in testers:
        if not (failure := tester.best_failure()):
            return _passed(tester, strict)
        failures[tester] = failure
    from mazelib.kit.checking.explaining import explained  # only a failure needs the search for a repair

    tester = max(testers, key=lambda tester: (failures[tester].mistake.credit, tester.lines))
    return explained(tester, failures[tester], strict)


def _passed(tester: Tester, strict: bool) -> Report:
    exercise, tried = tester.exercise, {case.maze or case for cases in tester.rounds for case in cases}
    if strict and (tool := _hands_the_job_to(tester)):
        return Report(
            False, f"{tester.name} is not accepted: it hands the work to {tool}. Write it yourself."
        )
    where = f"all {len(tried)} {'cases' if exercise.more_cases else 'mazes'}"
    if tester.is_slow:
        where = "the mazes that were tried, which were fewer than usual, as each call is slow"
    headline = f"{tester.name} passed: {exercise.goal} on {where}."
    if not tester.order_was_judged:
        headline = (
            f"{tester.name} passed on {where}, but only its paths and its work were judged: "
            "the order in which it takes cells could not be followed."
        )
    return Report(True, headline, tuple(filter(None, [*tester.notes, exercise.note])))


def _hands_the_job_to(tester: Tester) -> str | None:
    """The reference or a solver of ours that it calls, unless the reference uses that solver too."""
    held = [tester.function, *Program(tester.function).values.values()]
    for tool in tester.exercise.ready_made:
        is_cached = hasattr(tool, "cache_info") and any(tool is each for each in held)  # it runs only once
        if is_cached or id(code_of(tool)) in tester.entered:
            return name_of(tool)
    own = code_of(tester.function)
    called = [
        code
        for code in tester.entered.values()
        if code is not own or code.co_filename == bfs.__code__.co_filename
    ]
    allowed = {id(code): code for cases in tester.rounds for case in cases for code in case.tools}
    return min(_solvers_among(called) - _solvers_among(allowed.values()), default=None)


def _solvers_among(codes: Iterable[CodeType]) -> set[str]:
    """Ours, and the lessons' copies of ours. The same code under another name is the learner's, by heart."""
    return {c.co_name for c in codes if c is shortest_path.__code__ or is_builtin_code(c) == c.co_name}
