"""An instructor's own exercise: the answers must agree with those of a reference function."""

import math
from collections import deque
from collections.abc import Hashable, Iterator, Set
from copy import deepcopy
from dataclasses import replace
from functools import partial, wraps
from typing import Any, cast

import numpy as np

from mazelib.kit.checking.exercise import RUNAWAY, Case, Exercise, Function, Symptom, wrong_answer
from mazelib.kit.checking.mazes import drawn, is_long, pictured
from mazelib.kit.execution import (
    Guard,
    Outcome,
    as_a_grid,
    brief,
    name_of,
    nothing_shown,
    require_function,
    takes_a_grid,
)
from mazelib.maze import Maze, MazeError

_LINES = 1_000_000  # for one call, and 300 more for each cell


class BrokenReference(Exception):
    """The reference gave no answer, so nothing is known of the function that it was to judge."""


def exercise_of(reference: Function, arguments: Function | None, accept: Function | None) -> Exercise:
    """The reference answers for all the mazes before the function is tried on any of them."""
    parameters: tuple[str, ...] = ("maze",)
    if arguments:
        given = _answer_of(arguments, drawn("S.E"), drawn("S.E")).value
        if not isinstance(given, tuple):
            raise BrokenReference(
                f"arguments= must give a tuple, such as (maze, 3), but gives {brief(given)}."
            )
        parameters = tuple(f"argument {number}" for number in range(1, len(given) + 1))
    try:
        require_function(reference, *parameters)
    except MazeError as error:
        raise BrokenReference(str(error)) from None
    cases = partial(_cases_on, reference, arguments, accept)
    rule = partial(_is_accepted, accept) if accept else _agrees
    return Exercise(parameters, cases, rule, "reference", ready_made=(reference,), reference=reference)


def _cases_on(
    reference: Function, arguments: Function | None, accept: Function | None, maze: Maze
) -> list[Case]:
    case = Case(maze, cast(Any, _answer_of(arguments, maze, maze).value) if arguments else (maze,), None)
    given = as_a_grid(maze) if not arguments and takes_a_grid(reference) else case.fresh_arguments()
    outcome = _answer_of(reference, maze, *given)
    if outcome.why:
        return []
    case = replace(case, expected=outcome.value, tools=tuple(outcome.entered))
    if accept and not _answer_of(accept, maze, deepcopy(case.expected), *case.fresh_arguments()).value:
        raise BrokenReference(
            f"{name_of(accept)} refuses the reference's own answer on this maze:\n{pictured(maze)}"
        )
    return [case]


def _answer_of(function: Function, maze: Maze, *arguments: object) -> Outcome:
    """A call of one of the instructor's functions. Only on a very long maze may it give out."""

    @wraps(function)
    def answer() -> object:
        """A copy, as the function may use the same list again."""
        value = function(*arguments)
        return deepcopy(list(value) if isinstance(value, Iterator) else value)

    with nothing_shown():
        outcome = Guard(answer, 1, _LINES + 300 * maze.walls.size).call()
    if outcome.why and not (outcome.why in RUNAWAY and is_long(maze)):
        at = f", at line {outcome.place[1]}," if outcome.place else ""  # but not its text, which is a secret
        raise BrokenReference(
            f"{name_of(function)} gives no answer{at} on this maze:\n{pictured(maze)}\n"
            f"{outcome.error or outcome.stopped}"
        )
    return outcome


def _is_accepted(accept: Function, case: Case, value: object) -> Symptom | None:
    """`accept` has taken the reference's answer. So if it crashes on this one, the answer is at fault."""
    if Guard(lambda: bool(accept(value, *case.fresh_arguments())), 1, _LINES + 300 * case.size).call().value:
        return None
    return wrong_answer(value, "Several answers may be right here, but yours is not one of them.")


def _plain(value: Any) -> Any:
    """An array, a tuple or the like as a list, and a numpy number as Python's."""
    value = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
    if isinstance(value, tuple | deque | range):
        return list(value)
    return dict(value) if isinstance(value, dict) else value


def _frozen(item: Any) -> Any:
    """An item of a set, such as a cell, however it is written."""
    item = _plain(item)
    if isinstance(item, list):
        return tuple(map(_frozen, item))
    return (
        frozenset(map(_frozen, item))
        if isinstance(item, Set)
        else item
        if isinstance(item, Hashable)
        else ...
    )


def _differences(given: Any, right: Any, where: str = "") -> Iterator[tuple[str, object, object]]:
    """Each place at which two values differ, and what they hold there."""
    given, right = _plain(given), _plain(right)
    if isinstance(right, Set) and isinstance(given, list | Set):  # any collection of the same items
        if len(given) != len(right) or {*map(_frozen, given)} != {*map(_frozen, right)}:
            yield where, given, right
    elif type(given) is type(right) is list and len(given) == len(right):
        for index, pair in enumerate(zip(given, right, strict=True)):
            yield from _differences(*pair, where=f"{where}[{index}]")
    elif type(given) is type(right) is dict and given.keys() == right.keys():
        for key in right:
            yield from _differences(given[key], right[key], f"{where}[{brief(key)}]")
    elif not (_are_close(given, right) or (given == right) is True):
        yield where, given, right


def _are_close(given: Any, right: Any) -> bool:
    if {type(given), type(right)} not in ({float}, {float, int}) or max(abs(given), abs(right)) > 1e300:
        return False
    return math.isclose(given, right, abs_tol=1e-12) or (math.isnan(given) and math.isnan(right))


def _agrees(case: Case, value: object) -> Symptom | None:
    differences = list(_differences(value, case.expected))
    if not differences:
        return None
    where, given, right = differences[0]
    text = (
        f"{f'At {where}, the' if where else 'The'} answer is {brief(right)}, but yours gives {brief(given)}."
    )
    return wrong_answer(value, text, nearness=bool(where) / (1 + len(differences)))
