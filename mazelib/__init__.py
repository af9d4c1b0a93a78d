"""Mazes, plain solvers, and ways to watch and check them. The manual is README.md in this folder."""

from mazelib.checking.checker import check
from mazelib.checking.report import Report
from mazelib.drawing.figures import draw, draw_step
from mazelib.examples import example
from mazelib.exporting.formats import export
from mazelib.exporting.worksheets import worksheet
from mazelib.generating import generate
from mazelib.maze import Cell, Direction, Maze, MazeError
from mazelib.paths import reconstruct_path, validate_path
from mazelib.reading import load, parse, save
from mazelib.solvers import bfs, bfs_paths, dfs, dfs_backtracking, dfs_recursive, dfs_stack
from mazelib.tracing.steps import Step, Trace, trace
from mazelib.tuned import shortest_path
from mazelib.widgets import reports as _reports  # noqa: F401 (gives Report its picture)
from mazelib.widgets.comparing import compare
from mazelib.widgets.editing import editor
from mazelib.widgets.predicting import predict
from mazelib.widgets.stepping import stepper

__all__ = [
    "Cell", "Direction", "Maze", "MazeError", "Report", "Step", "Trace",
    "bfs", "bfs_paths", "check", "compare", "dfs", "dfs_backtracking", "dfs_recursive", "dfs_stack",
    "draw", "draw_step", "editor", "example", "export", "generate", "load", "parse", "predict",
    "reconstruct_path", "save", "shortest_path", "stepper", "trace", "validate_path", "worksheet",
]  # fmt: skip
