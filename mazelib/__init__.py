"""Mazes, plain solvers, and ways to watch and check them. The manual is README.md in this folder.

>>> maze = Maze([[False, True], [False, False]], start=(0, 0), end=(1, 1))
>>> shortest_path(maze)
[(0, 0), (1, 0), (1, 1)]
"""

from importlib import import_module
from typing import TYPE_CHECKING

from mazelib.fast_bfs import shortest_path
from mazelib.maze import Cell, Direction, Maze, MazeError
from mazelib.paths import reconstruct_path, validate_path
from mazelib.reading import parse
from mazelib.solvers import bfs, bfs_paths, dfs, dfs_backtracking, dfs_recursive, dfs_stack

__all__ = [
    "Cell", "Direction", "Maze", "MazeError", "Report", "Step", "Trace",
    "bfs", "bfs_paths", "check", "compare", "dfs", "dfs_backtracking", "dfs_recursive", "dfs_stack",
    "draw", "draw_step", "editor", "example", "export", "generate", "load", "parse", "predict",
    "reconstruct_path", "save", "shortest_path", "stepper", "trace", "validate_path", "worksheet",
]  # fmt: skip

# Where each name of the kit lives. It is loaded on first use.
_KIT = {
    "Report": "checking.report",
    "Step": "tracing",
    "Trace": "tracing",
    "check": "checking.checker",
    "trace": "tracing",
    "compare": "widgets.comparing",
    "draw": "drawing.figures",
    "draw_step": "drawing.figures",
    "editor": "widgets.editing",
    "export": "exporting.formats",
    "predict": "widgets.predicting",
    "stepper": "widgets.stepping",
    "worksheet": "exporting.worksheets",
}

# So are the other sources of mazes, which bring in pathlib and random.
_LATER = {name: f"kit.{module}" for name, module in _KIT.items()} | {
    "example": "examples",
    "generate": "generating",
    "load": "reading.storage",
    "save": "reading.storage",
}

if TYPE_CHECKING:
    from mazelib.examples import example
    from mazelib.generating import generate
    from mazelib.kit.checking.checker import check
    from mazelib.kit.checking.report import Report
    from mazelib.kit.drawing.figures import draw, draw_step
    from mazelib.kit.exporting.formats import export
    from mazelib.kit.exporting.worksheets import worksheet
    from mazelib.kit.tracing import Step, Trace, trace
    from mazelib.kit.widgets.comparing import compare
    from mazelib.kit.widgets.editing import editor
    from mazelib.kit.widgets.predicting import predict
    from mazelib.kit.widgets.stepping import stepper
    from mazelib.reading.storage import load, save
else:

    def __getattr__(name: str) -> object:
        if name not in _LATER:
            raise AttributeError(f"module 'mazelib' has no attribute {name!r}")
        return getattr(import_module(f"mazelib.{_LATER[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
