"""A user's function: its code, its name, its source, and whether it can be called as we will call it."""

import inspect
import os
import queue
import sysconfig
import textwrap
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache, partial
from types import CodeType
from typing import Any

import numpy as np

from mazelib import solvers
from mazelib.maze import Maze, MazeError

NAMELESS = "your function"
GRID_GIVEN = (
    "It has three parameters, so it is given (grid, start, end). The grid is a list of lists, with 1 for a "
    "wall and 0 for an open cell. For a dict of neighbors, pass "
    "lambda maze: {name}(maze.to_graph(), maze.start, maze.end)"
)
_LIBRARIES = (
    *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "platstdlib", "purelib", "platlib")),
    os.path.dirname(queue.Queue.get.__code__.co_filename) + os.sep,  # in Pyodide, a zip file
    os.path.dirname(np.__path__[0]) + os.sep,
    os.path.dirname(solvers.__file__) + os.sep,
    "<frozen",
    "<string>",
)


def function_behind(function: object) -> object:
    """The plain function behind a decorator, method, partial or callable object."""
    while isinstance(function, partial):
        function = function.func
    if callable(function) and not inspect.isroutine(function):
        function = getattr(function, "__wrapped__", type(function).__call__)
    return inspect.unwrap(function) if callable(function) else None


def code_of(function: object) -> CodeType | None:
    return getattr(function_behind(function), "__code__", None)


@cache
def in_library(filename: str) -> bool:
    return filename.startswith(_LIBRARIES) and filename != solvers.__file__


def name_of(function: object) -> str:
    code = code_of(function)
    name = str(getattr(function, "__name__", None) or (code.co_name if code else ""))
    return name if name.isidentifier() and not name.startswith("__") else NAMELESS


def by_name(solvers: Iterable[Any] | Mapping[str, Any]) -> dict[str, Any]:
    """A list or a dict of solvers, as a dict. Those that share a name, as lambdas do, get a number each.

    >>> list(by_name([len, sum, len]))
    ['len 1', 'sum', 'len 3']
    """
    if not isinstance(solvers, Iterable) or not (listed := list(solvers)):
        raise MazeError("Expected a list of solvers, such as [bfs, dfs].")
    if isinstance(solvers, Mapping):
        return {str(name): solver for name, solver in solvers.items()}
    names = list(map(name_of, listed))
    return {f"{name} {k + 1}" if names.count(name) > 1 else name: listed[k] for k, name in enumerate(names)}


def takes_a_grid(function: Any) -> bool:
    """Is it a solver as an exam has it, `f(grid, start, end)`? Its three required parameters decide."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # no signature is known
        return False
    return sum(each.default is each.empty and each.kind < each.VAR_POSITIONAL for each in parameters) == 3


def as_a_grid(maze: Maze) -> tuple[object, ...]:
    """The arguments of such a solver."""
    return maze.to_grid(), maze.start, maze.end


def require_function(function: Any, *parameters: str) -> None:
    """Refuse what can't be called with these parameters. For a maze, a grid and its two ends will do."""
    if not callable(function):
        raise MazeError(
            f"Expected a function, but got a {type(function).__name__}. "
            "Pass the function itself, without calling it: bfs, not bfs(maze)."
        )
    try:
        with suppress(ValueError):  # no signature is known
            inspect.signature(function).bind(*parameters)
    except TypeError as error:
        name, remedy = name_of(function), "Change its parameters."
        if parameters == ("maze",):
            if takes_a_grid(function):
                return
            remedy = (
                "Give it the parameters (maze), or (grid, start, end). Or pass a function that calls it, "
                f"such as lambda maze: {name.replace(NAMELESS, 'f')}(maze.to_grid(), *maze.start, *maze.end)"
            )
        raise MazeError(
            f"{name} will be called with ({', '.join(parameters)}), which fails: {error}. {remedy}"
        ) from None


def source_of(codes: list[CodeType]) -> dict[tuple[str, int], str]:
    """The source of some functions, by (file, line number). Empty where Python has not kept it."""
    source: dict[tuple[str, int], str] = {}
    for code in codes:
        if (code.co_filename, code.co_firstlineno) in source:
            continue
        try:
            lines, first = inspect.getsourcelines(code)
        except (OSError, SyntaxError):
            continue
        for number, line in enumerate(textwrap.dedent("".join(lines)).splitlines(), first):
            source[code.co_filename, number] = line
    return source
