"""What nbval can't see: the lessons' sliders, solutions, predictions and stored pictures."""

import inspect
import re

import ipywidgets as w
import pytest
from lesson_cells import FIRST_RELEASE, LESSONS, cells_of, run_cell, solution_to, tagged
from matplotlib import pyplot
from samples import SOLVERS, parts

from mazelib import Report

pytestmark = pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
every_lesson = pytest.mark.parametrize("cells", LESSONS.values(), ids=LESSONS)


def solved(cells):
    """Run a lesson, with each solution after its exercise. Yield the value of each cell."""
    scope = {}
    for cell in cells:
        if cell.cell_type == "code":
            yield (value := run_cell(cell.source, scope))
        if tagged(cell, "exercise"):
            assert isinstance(value, Report) and not value
            yield (report := run_cell(solution_to(cell, cells), scope))
            assert report.passed, str(report)
            as_homework = run_cell(
                cell.source.rpartition("\n")[2].removesuffix(")") + ", strict=True)", scope
            )
            assert as_homework.passed, str(as_homework)
    pyplot.close("all")


@every_lesson
def test_every_solution_passes_and_every_slider_moves(cells):
    moved = passed = 0
    for value in solved(cells):
        passed += isinstance(value, Report) and value.passed
        for slider in parts(value, w.IntSlider):
            seen = set()
            for position in (slider.max, slider.max // 2, slider.min):
                slider.value = position
                seen.add((bytes(parts(value, w.Image)[0].value), *(p.value for p in parts(value, w.HTML))))
            assert len(seen) == min(3, slider.max + 1), repr(value)
            moved += 1
    assert moved >= 1 and passed == sum(tagged(cell, "solution") for cell in cells) >= 2


@pytest.mark.parametrize("path", FIRST_RELEASE, ids=lambda path: path.stem)
def test_a_lesson_of_the_first_release_still_runs_and_accepts_its_solutions(path):
    cells = cells_of(path)
    passed = [value for value in solved(cells) if isinstance(value, Report) and value.passed]
    assert len(passed) == sum(tagged(cell, "exercise") for cell in cells) >= 2


def test_the_solved_word_ladder_climbs_from_cold_to_warm(capsys):
    cells, scope = LESSONS["06_comparison"], {}
    code = [cell for cell in cells if cell.cell_type == "code"]
    for source in (code[0].source, code[-3].source, solution_to(code[-2], cells), code[-1].source):
        run_cell(source, scope)
    ladder, to_maze, through_maze = capsys.readouterr().out.splitlines()
    assert ladder == "['COLD', 'CORD', 'CARD', 'WARD', 'WARM']"
    assert (to_maze, through_maze) == ("None", "24 moves through the maze")


def test_the_solvers_in_the_lessons_are_those_of_the_package():
    taught = [cell.source for cells in LESSONS.values() for cell in cells if tagged(cell, "solver")]
    assert sorted(taught) == sorted(inspect.getsource(solver).rstrip() for solver in SOLVERS)


SOLVER_CELLS = {
    re.match(r"def (\w+)", cell.source)[1]: (cells, cell)
    for cells in LESSONS.values()
    for cell in cells
    if tagged(cell, "solver")
}


@pytest.mark.parametrize("name", SOLVER_CELLS)
def test_a_harmless_edit_of_a_solver_gives_the_same_figures_or_says_that_it_was_cut_off(name, capsys):
    cells, solver = SOLVER_CELLS[name]

    def lines_said(source):
        scope, said = {}, []
        for cell in cells:
            if cell.cell_type == "code" and not tagged(cell, "exercise"):
                uses_it = re.search(rf"\b{name}\b", cell.source)
                if uses_it or not re.search(r"\b(stepper|predict|feedback)\(", cell.source):
                    value = run_cell(source if cell is solver else cell.source, scope)
                    said += [*capsys.readouterr().out.splitlines(), repr(value)]
                elif " = " in cell.source:
                    run_cell(cell.source, scope)
        pyplot.close("all")
        return said

    edited = re.sub(r"\bneighbor\b", "other", solver.source)
    assert edited != solver.source
    for before, after in zip(lines_said(solver.source), lines_said(edited), strict=True):
        assert after == before or "cut off" in after


@every_lesson
def test_a_prediction_has_one_right_choice_and_gives_a_reason_for_each(cells):
    asked = [cell for cell in cells if "**Predict:**" in cell.source]
    assert len(asked) >= 2
    for cell in asked:
        verdicts = re.findall(r"</summary>\n\n> ([✓✗]) \*\*[\w ]+\.\*\* .{20,}\n\n</details>", cell.source)
        assert verdicts.count("✓") == 1 and "✗" in verdicts
        assert len(verdicts) == cell.source.count("<details>") == len(re.findall("[✓✗]", cell.source))
        assert cells[cells.index(cell) + 1].cell_type == "code"


@every_lesson
def test_an_exercise_has_a_hint_and_a_solution_and_a_lesson_says_how_to_come_back(cells):
    for index, cell in enumerate(cells):
        if tagged(cell, "exercise"):
            assert tagged(cells[index + 1], "hint") and tagged(cells[index + 2], "solution")
    assert "Run All Above Selected Cell" in cells[0].source and "progress" in cells[1].source


@every_lesson
def test_a_stored_lesson_shows_its_pictures_and_hides_nothing_from_nbval(cells):
    code = [cell for cell in cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    kinds = [kind for cell in code for output in cell.outputs for kind in output.get("data", {})]
    assert kinds.count("image/png") >= 3 and not any("widget" in kind for kind in kinds)
    assert not any("nbval" in (cell.source + str(cell.metadata)).lower() for cell in code)
