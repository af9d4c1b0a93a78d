"""What nbval can't see: the lessons' sliders, solutions and stored pictures."""

import ast
import inspect
import re

import ipywidgets as w
import matplotlib
import nbformat
import pytest
from IPython.core.compilerop import CachingCompiler
from matplotlib import pyplot
from samples import SOLVERS, drawn, parts

from mazelib import Report, bfs, example
from mazelib.cli import lessons
from mazelib.course import feedback

matplotlib.use("agg")
LESSONS = {path.stem: nbformat.read(path, as_version=4).cells for path in lessons()}
every_lesson = pytest.mark.parametrize("cells", LESSONS.values(), ids=LESSONS)


def tagged(cell, tag):
    return tag in cell.metadata.get("tags", [])


def run_cell(source, scope):
    """Run a cell, and return the value of its last line."""
    name, tree = CachingCompiler().cache(source), ast.parse(source)
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, name, "exec"), scope)
    return last and eval(compile(ast.Expression(last.value), name, "eval"), scope)


@every_lesson
@pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
def test_every_solution_passes_and_every_slider_moves(cells):
    scope, moved, solved = {}, 0, 0
    for cell, following in zip(cells, [*cells[1:], None], strict=True):
        value = run_cell(cell.source, scope) if cell.cell_type == "code" else None
        if tagged(cell, "exercise"):
            assert isinstance(value, Report) and not value
            assert following.source.count("<details>") == 2
            solution = run_cell(re.search("```python\n(.*?)```", following.source, re.DOTALL)[1], scope)
            assert solution.passed, str(solution)
            solved += 1
        for slider in parts(value, w.IntSlider):
            seen = set()
            for position in (slider.max, slider.max // 2, slider.min):
                slider.value = position
                seen.add((bytes(parts(value, w.Image)[0].value), *(p.value for p in parts(value, w.HTML))))
            assert len(seen) == min(3, slider.max + 1), cell.source
            moved += 1
    pyplot.close("all")
    assert moved >= 1 and solved >= 2


def test_the_solvers_in_the_lessons_are_those_of_the_package():
    taught = [cell.source for cells in LESSONS.values() for cell in cells if tagged(cell, "solver")]
    assert taught == [inspect.getsource(solver).rstrip() for solver in SOLVERS]


@every_lesson
def test_a_stored_lesson_shows_its_pictures_and_hides_nothing_from_nbval(cells):
    code = [cell for cell in cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    kinds = [kind for cell in code for output in cell.outputs for kind in output.get("data", {})]
    assert kinds.count("image/png") >= 3 and not any("widget" in kind for kind in kinds)
    assert not any("nbval" in (cell.source + str(cell.metadata)).lower() for cell in code)


@pytest.mark.parametrize(
    ("exercise", "answer", "message"),
    [
        ("name the cell", (4, 3), "(x, y)"),
        ("perfect maze", example("small"), "1 loop"),
        ("perfect maze", example("blocked"), "walled off"),
        ("route", "RD", "Move 2 (D) goes to (1, 1), which is a wall"),
        ("is_valid_move", lambda maze, cell: cell[0] < maze.rows and cell[1] < maze.cols, "is a wall"),
        ("is_valid_move", lambda maze, cell: not maze.walls[cell], "IndexError"),
        ("previous", (1, 0), "already visited"),
        ("no retreat", "RLUD", "retreats"),
        ("DFS wins", example("corridor"), "BFS takes 3 cells and DFS takes 8"),
        ("BFS wins", drawn("S#E"), "no path"),
        ("DFS bug", bfs, "Something else is wrong now"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, message):
    report = feedback(exercise, answer)
    assert not report and message in str(report)
    for nonsense in (None, 3, "?", [[]], len):
        assert not feedback(exercise, nonsense)
