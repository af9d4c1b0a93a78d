"""The right answers that fixes are taken from."""

import ast
import inspect

import pytest
from lesson_cells import LESSONS, solution_to, tagged

from mazelib import check
from mazelib.course import feedback
from mazelib.course.function_exercises import FUNCTION_EXERCISES
from mazelib.kit.checking import answers
from mazelib.kit.checking.kinds import KINDS
from mazelib.kit.checking.repair import GAP

ANSWERS = [
    function
    for name, function in inspect.getmembers(answers, inspect.isfunction)
    if function.__module__ == answers.__name__ and not name.startswith("_")
]


@pytest.mark.parametrize("answer", ANSWERS)
def test_a_right_answer_passes_the_exercise_that_it_is_named_for(answer):
    name = answer.__name__
    kinds = [kind for kind in KINDS if name.startswith(kind)]
    others = [key for key, exercise in FUNCTION_EXERCISES.items() if name.startswith(exercise.answers_prefix)]
    assert kinds or others, f"{name} begins with no exercise's answers_prefix"
    report = check(answer, kinds[0], strict=True) if kinds else feedback(others[0], answer, strict=True)
    assert report and "could not be followed" not in report.headline, str(report)


def body_of(source):
    """A function's statements, with no docstring and no annotations."""
    function = ast.parse(source).body[0]
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns, node.body = None, node.body[bool(ast.get_docstring(node)) :]
    return "\n".join(map(ast.unparse, function.body))


EXERCISES = {
    cell.id: (cell.source, solution_to(cell, cells))
    for cells in LESSONS.values()
    for cell in cells
    if tagged(cell, "exercise") and solution_to(cell, cells).startswith("def ")
}


@pytest.mark.parametrize("cell", EXERCISES)
def test_each_solution_in_a_lesson_is_a_right_answer(cell):
    assert body_of(EXERCISES[cell][1]) in [body_of(inspect.getsource(answer)) for answer in ANSWERS]


@pytest.mark.parametrize("answer", [answer for answer in ANSWERS if GAP in inspect.getsource(answer)])
def test_the_gaps_of_a_right_answer_are_those_of_its_lesson(answer):
    body = body_of(inspect.getsource(answer))
    given = next(source for source, solution in EXERCISES.values() if body_of(solution) == body)
    gaps = [number for number, line in enumerate(given.splitlines()) if "..." in line]
    assert gaps == [
        number for number, line in enumerate(inspect.getsource(answer).splitlines()) if GAP in line
    ]
