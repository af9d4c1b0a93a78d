"""The pictures, sliders and exercise feedback that only the lessons need.

    exercise_feedback.py    `feedback`, and the exercises whose answer is a value, such as a cell
    function_exercises.py   the exercises whose answer is a function
    pictures.py             still pictures and tables
    sliders.py              the lessons' own sliders, with their sentences
    experiments.py          lesson 6's measurements
    progress_list.py        `progress`, which reads the saved notebooks
    homework.py             what the cells of the homework edition call

To add an exercise with a hint and a marked line, follow the steps in kit/checking/__init__.py.
What a `stepper` says is not written here, but in kit/tracing/sentences.py.
"""

from mazelib.course import homework
from mazelib.course.exercise_feedback import feedback
from mazelib.course.experiments import measure, plot_growth, plot_measures, plot_times
from mazelib.course.pictures import show, show_graph, show_heatmaps, show_levels, trace_table
from mazelib.course.progress_list import progress
from mazelib.course.sliders import pick_cell, show_tree, walk, walk_back

__all__ = [
    "feedback", "homework", "measure", "pick_cell", "plot_growth", "plot_measures", "plot_times",
    "progress", "show", "show_graph", "show_heatmaps", "show_levels", "show_tree", "trace_table", "walk",
    "walk_back",
]  # fmt: skip
