"""Mazes, plain solvers, and ways to watch and check them. The manual is README.md in this folder.

>>> maze = Maze([[False, True], [False, False]], start=(0, 0), end=(1, 1))
>>> shortest_path(maze)
[(0, 0), (1, 0), (1, 1)]
"""

from importlib import import_module
from typing import TYPE_CHECKING

from mazelib.checking.checker import check
from mazelib.checking.report import Report
from mazelib.examples import example
from mazelib.generating import generate
from mazelib.maze import Cell, Direction, Maze, MazeError
from mazelib.paths import reconstruct_path, validate_path
from mazelib.reading import load, parse, save
from mazelib.solvers import bfs, bfs_paths, dfs, dfs_backtracking, dfs_recursive, dfs_stack
from mazelib.tracing.steps import Step, Trace, trace
from mazelib.tuned import shortest_path

__all__ = [
    "Cell", "Direction", "Maze", "MazeError", "Report", "Step", "Trace",
    "bfs", "bfs_paths", "check", "compare", "dfs", "dfs_backtracking", "dfs_recursive", "dfs_stack",
    "draw", "draw_step", "editor", "example", "export", "generate", "load", "parse", "predict",
    "reconstruct_path", "save", "shortest_path", "stepper", "trace", "validate_path", "worksheet",
]  # fmt: skip

# What draws needs matplotlib and the widgets, so it is loaded on first use. The rest needs only numpy.
_DRAWING = {
    "compare": "widgets.comparing",
    "draw": "drawing.figures",
    "draw_step": "drawing.figures",
    "editor": "widgets.editing",
    "export": "exporting.formats",
    "predict": "widgets.predicting",
    "stepper": "widgets.stepping",
    "worksheet": "exporting.worksheets",
}

if TYPE_CHECKING:
    from mazelib.drawing.figures import draw, draw_step
    from mazelib.exporting.formats import export
    from mazelib.exporting.worksheets import worksheet
    from mazelib.widgets.comparing import compare
    from mazelib.widgets.editing import editor
    from mazelib.widgets.predicting import predict
    from mazelib.widgets.stepping import stepper
else:

    def __getattr__(name: str) -> object:
        if name not in _DRAWING:
            raise AttributeError(f"module 'mazelib' has no attribute {name!r}")
        return getattr(import_module(f"mazelib.{_DRAWING[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
