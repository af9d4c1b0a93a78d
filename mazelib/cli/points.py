"""A lesson as homework: no solutions, and after each exercise a locked cell that nbgrader gives points for.

A lesson's cells say what they are by tags. `exercise` is a code cell whose last line gives a Report,
`points:3` is what that is worth, and `solution` is a cell that students don't get.
"""

import ast
import re
from contextlib import suppress
from textwrap import indent

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from mazelib.cli.dependencies import DEFINITIONS, IMPORTS, changes, needed, reads, statements_in, unknown
from mazelib.cli.documents import named, tagged
from mazelib.maze import MazeError

_BEGIN = """\
# Homework: run this cell first. A function that leaves its work to a solver from mazelib earns no points.
# Before you hand in, restart the kernel, run all cells, and read each "Points" cell: that is how your
# work is marked. Hand in your painted mazes (*.txt) too.
from mazelib.course import homework

homework.begin()"""
_JUDGE = """\
from mazelib.course import homework


@homework.award
def _judge({answers}):
{body}"""
_POINTS = """\
# Points: {points:g}. You earn them if this cell runs without an error.
{judge}"""
# nbgrader takes the marked lines out of the copy that it releases, and puts them back to grade.
_HIDDEN_POINTS = """\
# Points: {points:g}. The judge is not in your copy, so this cell can't tell you whether you have earned them.
### BEGIN HIDDEN TESTS
{judge}
### END HIDDEN TESTS"""
_NO_VERDICT = 'print("No verdict here: this exercise is judged after you hand it in. Test it yourself.")'
_IMPORTS = "from mazelib import check\nfrom mazelib.course import feedback"


def as_homework(cells: list[NotebookNode]) -> list[NotebookNode]:
    made, earlier = [_locked(_BEGIN, "homework")], set[str]()
    for index, cell in enumerate(cells):
        if tagged(cell, "exercise"):
            answers = _answers(cell, cells[:index]) | (earlier & reads(split(cell)[1]))
            earlier |= answers
            made += _with_points(cell, answers, _given(cell, cells[:index], answers, earlier))
        elif not tagged(cell, "solution"):
            made.append(cell)
    return made


def _answers(exercise: NotebookNode, above: list[NotebookNode]) -> set[str]:
    """The names in an exercise's last line whose values are the student's work."""
    line = split(exercise)[1]
    if answer := argument(line, "check", 0, "solver") or argument(line, "feedback", 1, "answer"):
        elsewhere = set(ast.walk(line)) - set(ast.walk(answer))
        return reads(answer) - {node.id for node in elsewhere if isinstance(node, ast.Name)}
    # With a judge of the instructor's own, and nothing to fill in here, the work is to fix a cell above.
    to_fix = handed_out(above) - reads(getattr(line, "func", line))
    return reads(line) & handed_out([exercise]) or reads(line) & to_fix


def _given(
    exercise: NotebookNode, above: list[NotebookNode], answers: set[str], theirs: set[str]
) -> list[ast.AST]:
    """The lesson's own statements that an exercise's last line needs. `theirs` is all answers so far."""
    line, statements = split(exercise)[1], statements_in(_IMPORTS)
    for cell in [*above, exercise]:
        statements += _statements_of(cell, theirs) if cell.cell_type == "code" else []
    names, public = reads(line) - answers, [node for node in statements if not isinstance(node, ast.Module)]
    is_secret = (names - set().union(*map(changes, public))) & set().union(*map(changes, statements))
    found = needed(names, statements if is_secret else public)
    used = {name for node in found if isinstance(node, DEFINITIONS) for name in reads(node)}
    open_names = used & {node.id for node in found if isinstance(node, ast.Name)}
    if open_names and argument(line, "check", 1, "kind"):
        raise MazeError(
            f"The exercise in {named(exercise)} is judged with {min(open_names)}, which the student writes. "
            "Define one for the judge above it, in a code cell tagged 'solution'."
        )
    return [node for node in found if not isinstance(node, ast.Name)]


def _statements_of(cell: NotebookNode, theirs: set[str]) -> list[ast.AST]:
    """A solution is one ast.Module, to be taken whole. What a student writes is unknown."""
    if tagged(cell, "solution"):
        try:
            return [ast.parse(re.sub(r"(?m)^[%!].*", "", cell.source))]
        except SyntaxError as error:
            raise MazeError(f"The {named(cell)} must be plain Python: {error}") from None
    statements = []
    for node in statements_in(cell.source):
        has_a_gap = any(getattr(part, "value", None) is ... for part in ast.walk(node))
        is_open = changes(node) & theirs or (has_a_gap and tagged(cell, "exercise"))
        statements += unknown(changes(node)) if is_open else [node]
    return statements


def _with_points(exercise: NotebookNode, answers: set[str], given: list[ast.AST]) -> list[NotebookNode]:
    """An exercise and its Points cell, which repeats its last line where a student can't change it.

    The judge takes only `answers` from the student, and repeats what is `given`. If some of that is a
    solution, such as a reference, the judge goes where a student can't see it.
    The exercise is not an nbgrader "solution" cell, since nbgrader would erase the code that it starts with.
    """
    answer, line = split(exercise)
    is_secret = any(isinstance(node, ast.Module) for node in given)
    body = "\n".join(map(ast.unparse, [*given, ast.Return(line)]))
    judge = _JUDGE.format(answers=", ".join(sorted(answers)), body=indent(body, " " * 4))
    points = next((float(tag[7:]) for tag in exercise.metadata.tags if tag.startswith("points:")), 1.0)
    source = (_HIDDEN_POINTS if is_secret else _POINTS).format(points=points, judge=judge)
    marks = _locked(source, f"marks-{exercise.id:.58}", grade=True, points=points)
    if is_secret:
        metadata = exercise.metadata | {"tags": [*exercise.metadata.tags, "judged-later"]}
        exercise = new_code_cell(answer + _NO_VERDICT, id=exercise.id, metadata=metadata)
    return [exercise, marks]


def split(exercise: NotebookNode) -> tuple[str, ast.expr]:
    """The text that a learner fills in, which need not be valid Python, and the expression that judges it."""
    lines = exercise.source.splitlines(keepends=True)
    for start in reversed(range(len(lines))):
        with suppress(SyntaxError):
            return "".join(lines[:start]), ast.parse("".join(lines[start:]), mode="eval").body
    raise MazeError(f"The exercise in {named(exercise)} must end with a line that gives a Report.")


def argument(line: ast.expr, function: str, position: int, keyword: str) -> ast.expr | None:
    """An argument of the call of `function` in a line, if there is one."""
    calls = (node for node in ast.walk(line) if isinstance(node, ast.Call))
    ours = (call for call in calls if ast.unparse(call.func).rpartition(".")[2] == function)
    given = ([*call.args[position:], *(k.value for k in call.keywords if k.arg == keyword)] for call in ours)
    return next((values[0] for values in given if values), None)


def handed_out(cells: list[NotebookNode]) -> set[str]:
    """The names that these cells set where a student sees it, other than by an import."""
    code = (cell.source for cell in cells if cell.cell_type == "code" and not tagged(cell, "solution"))
    nodes = (node for source in code for node in statements_in(source))
    return {name for node in nodes if not isinstance(node, IMPORTS) for name in changes(node)}


def _locked(source: str, name: str, **grading: object) -> NotebookNode:
    nbgrader = {"schema_version": 3, "grade_id": name, "grade": False, "solution": False, "locked": True}
    metadata = {
        "nbgrader": nbgrader | grading,
        "editable": False,
        "deletable": False,
        "tags": ["raises-exception"],  # so that Run All goes on past an exercise that is not done
    }
    cell: NotebookNode = new_code_cell(source, id=name, metadata=metadata)
    return cell
