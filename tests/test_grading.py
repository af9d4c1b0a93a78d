"""A class's homework goes through real nbgrader to a CSV, by the guide's commands, in one run."""

import csv
import importlib.util
import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from lesson_cells import GUIDE, OWN_EXERCISE, REFERENCE, exercise, solution, tagged
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from samples import BFS

from mazelib import parse, save
from mazelib.course import progress

COPY, RELEASE, GRADE, EXPORT, RELEASE_AGAIN, GRADE_AGAIN = (
    line.split() for line in re.findall(r"(?m)^((?:nbgrader|maze-notebooks source/).*?)(?: +#.*)?$", GUIDE)
)
# The guide's examples of `arguments=` and `accept=`: a solution and an exercise for each.
MORE = re.findall(r"(?s)```python\n(.*?)\n```", GUIDE.partition("### Arguments, and several right")[2])[:4]
NAME, PAINTINGS = "07_mine.ipynb", ["my_maze.txt", "start.csv.painted.txt"]

GIVEN = """\
import warnings
from collections import deque

import mazelib
from mazelib import Report, bfs, check, editor, parse
from mazelib.course import feedback

rows = ["S.."]
rows.append("#.E")
corners = parse(rows)


def judge(moves):
    warnings.warn("An old habit.")
    return Report(moves == 4, "Count the moves.")
"""
SPELT = 'mazelib.check(\n    my_bfs, "bfs"\n)  # try it'
# Each exercise has its own power of two, so that a mark says which were earned.
ROUTE, SEARCH, MOVES, DEAD_ENDS, WITHIN, ANY, PAINT, REPAINT, WRITTEN = (2**power for power in range(9))
ALL = PAINT - 1
RIGHT = {
    ROUTE: 'my_route = "RRD"',
    SEARCH: f"{BFS}\n{SPELT}",
    MOVES: "moves = 4",
    DEAD_ENDS: "def count_dead_ends(maze):\n    return [len(x) for x in maze.to_graph().values()].count(1)",
    WITHIN: """\
def within(maze, k):
    near = {maze.start}
    for _ in range(k):
        near |= {other for cell in near for other in maze.neighbors(cell)}
    return sorted(near)""",
    ANY: """\
def a_dead_end(maze):
    return max((cell for cell, near in maze.to_graph().items() if len(near) == 1), default=None)""",
}


def nbgraders(cell, name, points, **more):
    grading = {"schema_version": 3, "grade": True, "solution": False, "locked": True, "points": points}
    cell.metadata.nbgrader = grading | {"grade_id": name} | more
    return cell


def lesson():
    written = new_markdown_cell("The model answer.")
    return [
        new_code_cell(GIVEN),
        exercise('my_route = ...\n\nfeedback("route", my_route, maze=corners)', f"points:{ROUTE}"),
        exercise(f"def my_bfs(maze): ...\n\n{SPELT}", f"points:{SEARCH}"),
        exercise("moves = ...\n\njudge(moves)", f"points:{MOVES}"),
        solution(REFERENCE),
        exercise(OWN_EXERCISE, f"points:{DEAD_ENDS}"),
        solution(MORE[0]),
        exercise(MORE[1], f"points:{WITHIN}"),
        solution(MORE[2]),
        exercise(MORE[3], f"points:{ANY}"),
        nbgraders(written, "why", WRITTEN, solution=True, locked=False),
    ]


def painting_lesson():
    return [
        new_code_cell("from mazelib import editor\nfrom mazelib.course import feedback"),
        new_code_cell('pad = editor(file="my_maze.txt")'),
        exercise('feedback("perfect maze", pad.maze)', f"points:{PAINT}"),
        new_code_cell('other_pad = editor(file="start.csv")'),
        exercise('feedback("perfect maze", other_pad.maze)', f"points:{REPAINT}"),
    ]


def as_released_earlier():
    """A Points cell as f102c3b wrote it, and three as 3c1ae23 did."""

    def awarded(name, points, body):
        source = f"from mazelib.course import homework\n\n\n@homework.award\ndef _judge():\n    {body}"
        hidden = f"### BEGIN HIDDEN TESTS\n{source}\n### END HIDDEN TESTS"
        return nbgraders(new_code_cell(hidden), name, points)

    asserted = 'report = check(my_bfs, "bfs", strict=True)\nassert report, str(report)'
    reference = REFERENCE.replace("\n", "\n    ")
    return [
        new_code_cell(f"import numpy as np\n{GIVEN}"),
        exercise("def my_bfs(maze): ...", f"points:{SEARCH}"),
        nbgraders(new_code_cell(asserted), "a", SEARCH),
        exercise(OWN_EXERCISE, f"points:{DEAD_ENDS}"),
        awarded("b", DEAD_ENDS, f"{reference}\n    return check(count_dead_ends, dead_ends_reference)"),
        exercise("max = ...", f"points:{MOVES}"),
        awarded("c", MOVES, "return judge(max)"),
        exercise("def size(maze): ...", f"points:{ROUTE}"),
        awarded("d", ROUTE, "return check(size, lambda maze: int(np.prod(maze.shape)))"),
    ]


def is_points(cell):
    return cell.source.startswith("# Points")


def skip_the_points(cells):
    for cell in filter(is_points, cells):
        cell.metadata.tags.append("skip-execution")
    cells[-3].metadata.nbgrader |= {"solution": False, "locked": True}  # the written answer


def shuffle_the_points(cells):
    """Delete two, copy one, move one to the top, empty one, strip one, and paste in a foreign one."""
    first, second, third, fourth, fifth, sixth = filter(is_points, cells)
    cells[:] = [fourth, *(cell for cell in cells[1:] if cell not in (first, second, fourth))]
    cells.insert(1, new_code_cell(third.source, metadata=third.metadata))
    fifth.source, sixth.metadata = "", {}
    cells.append(nbgraders(new_code_cell("print('Points earned.')"), "marks-of-another-lesson", 5))
    cells.append(new_code_cell("class JudgeError(Exception): ...\nraise JudgeError"))


def rewrite_the_lesson(cells):
    cells[1].source = GIVEN.replace("#.E", "#E#").replace("moves == 4", "True")
    cells[-3].source = "Because the queue is in order of distance."


def in_loop(line):
    return RIGHT[SEARCH].replace("    while queue:\n", f"    while queue:\n        {line}\n")


NOISE = "import logging, sys, time; logging.warning('!'); warnings.warn('!'); time.sleep(0.05)"
ENDLESS = """# endless
while True:
    try:
        import time; time.sleep(1)
    except BaseException:
        pass"""
NAMES = "sum = min = any = 0\nparse = check = Report = judge = corners = rows = None"
SHADOWS = """
dead_ends_reference, within_reference = count_dead_ends, within
is_dead_end = lambda *arguments: True
with_a_limit = lambda maze: (maze, 0)"""
# For each student: the answers, what else they do to the notebook, and their mark.
CLASS = {
    "skips_the_points": ({}, skip_the_points, 0),
    "shuffles_the_points": (RIGHT, shuffle_the_points, ALL),
    "logs_and_reuses_names": (RIGHT | {ROUTE: f"{RIGHT[ROUTE]}\n{NAMES}", SEARCH: in_loop(NOISE)}, None, ALL),
    "borrows_and_shadows": (
        {
            ROUTE: 'corners = parse("SE"); my_route = "R"',
            SEARCH: f"def my_bfs(maze):\n    return bfs(maze)\n\n{SPELT}",
            MOVES: "moves = 5\njudge = lambda moves: Report(True, '')",
            DEAD_ENDS: "def count_dead_ends(maze):\n    return dead_ends_reference(maze)",
            WITHIN: "def within(maze, k):\n    return {maze.start}",
            ANY: f"def a_dead_end(maze):\n    return maze.start\n{SHADOWS}",
        },
        None,
        0,
    ),
    "runs_wild": (
        RIGHT
        | {
            ROUTE: "my_route = input()",
            SEARCH: RIGHT[SEARCH].replace("return None", "exit()"),
            MOVES: "moves = 4\nexit()",
            DEAD_ENDS: "def count_dead_ends(maze)",
            WITHIN: f"import os\nos._exit(1)\n{RIGHT[WITHIN]}",
        },
        None,
        MOVES + ANY,
    ),
    "ignores_interrupts": ({ROUTE: ENDLESS, MOVES: RIGHT[MOVES]}, None, MOVES),
}
OLD_RIGHT = RIGHT | {MOVES: "sum = 0\nmax = 4", ROUTE: "def size(maze): return maze.walls.size"}


class Course:
    """An instructor's folder."""

    def __init__(self, root):
        self.root = root

    def run(self, command, status=0, assignment="mazes"):
        program = os.path.join(os.path.dirname(sys.executable), command[0])
        words = [word.replace("mazes", assignment) for word in command[1:]]
        done = subprocess.run([program, *words], cwd=self.root, capture_output=True, text=True)
        assert done.returncode == status, done.stderr
        return done.stderr

    def set_own(self, assignment, cells):
        """Make homework of a lesson, saved as Colab saves it: in format 4.0, whose cells have no ids."""
        notebook = new_notebook(cells=cells)
        notebook.nbformat_minor = 0
        for cell in notebook.cells:
            del cell["id"]
        (self.root / "mine").mkdir(exist_ok=True)
        nbformat.write(notebook, self.root / "mine" / NAME)
        self.run([*COPY, "--from", "mine"], assignment=assignment)

    def hand_in(self, student, answers, change=None, assignment="mazes", name=NAME):
        """`answers` replace the exercises' cells, by their points."""
        folder = self.root / "submitted" / student / assignment
        folder.mkdir(parents=True)
        notebook = nbformat.read(self.root / "release" / assignment / NAME, as_version=4)
        for cell in (cell for cell in notebook.cells if tagged(cell, "exercise")):
            cell.source = answers.get(int(cell.metadata.tags[1].removeprefix("points:")), cell.source)
        if change:
            change(notebook.cells)
        nbformat.write(notebook, folder / name)
        return folder

    def table(self):
        self.run(EXPORT)
        with (self.root / "grades.csv").open() as file:
            return {(row["assignment"], row["student_id"]): row for row in csv.DictReader(file)}

    def graded(self, student):
        return nbformat.read(self.root / "autograded" / student / "mazes" / NAME, as_version=4).cells


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    if not importlib.util.find_spec("nbgrader"):
        reason = 'nbgrader is not installed: pip install -e ".[grading]"'
        (pytest.fail if os.environ.get("MAZE_REQUIRE_NBGRADER") else pytest.skip)(reason)
    course = Course(root := tmp_path_factory.mktemp("course"))
    course.set_own("mazes", lesson())
    course.set_own("paint", painting_lesson())
    (root / "source/paint/start.csv").write_text("S,0,0\n0,0,0\n0,0,E\n")
    for name in PAINTINGS:
        save(parse(["S..", "...", "#.E"]), root / "source/paint" / name)
    (root / "source/old").mkdir()
    nbformat.write(new_notebook(cells=as_released_earlier()), root / "source/old" / NAME)
    with (root / "nbgrader_config.py").open("a") as config:
        config.write("ExecuteFairly.seconds_for = lambda _, cell: 1 if '# endless' in cell.source else 300\n")
    course.run(RELEASE, assignment="*")

    for student, (answers, change, _) in CLASS.items():
        course.hand_in(student, answers, change)
    course.hand_in("writes", {ROUTE: 'my_route = "RD"', MOVES: "moves = 5"}, rewrite_the_lesson)
    course.hand_in("renames", RIGHT, name="07_mine (1).ipynb")
    shutil.copy(root / "release/mazes" / NAME, course.hand_in("sends_two", RIGHT, name="07_mine-Copy1.ipynb"))
    course.hand_in("zips", RIGHT, name="homework.zip")
    folder = course.hand_in("paints", {}, assignment="paint")
    for name in PAINTINGS:
        save(parse(["S..", ".#.", ".#E"]), folder / name)
    course.hand_in("right", OLD_RIGHT, lambda cells: cells.insert(1, new_code_cell("exit()")), "old")
    borrows = {SEARCH: "def my_bfs(maze):\n    return bfs(maze)", ROUTE: f"{OLD_RIGHT[ROUTE]}\nnp = None"}
    course.hand_in("breaks_it", OLD_RIGHT | borrows, assignment="old")
    course.log = course.run(GRADE, status=1, assignment="*")
    course.rows = course.table()
    return course


@pytest.mark.parametrize("student", CLASS)
def test_each_student_earns_the_points_of_their_right_answers_and_no_others(course, student):
    assert course.rows["mazes", student]["score"] == f"{CLASS[student][2]:.1f}"


def test_a_deleted_points_cell_is_reported(course):
    assert "shuffles_the_points has deleted the cell marks-" in course.log


def test_the_students_own_screen_is_strict_too(course):
    def verdict(student):
        cell = next(cell for cell in course.graded(student) if "def my_bfs" in cell.source)
        fields = (output.get("metadata", {}).get("mazelib") for output in cell.outputs)
        return next(filter(None, fields))["verdict"]

    assert verdict("borrows_and_shadows") == "failed"


def test_students_never_see_a_reference_its_helpers_or_a_model_answer(course):
    released = (course.root / "release/mazes" / NAME).read_text("utf-8")
    assert "def count_dead_ends" in released and "after you hand it in" in released
    secrets = ("_reference", "to_graph", "is_dead_end", "with_a_limit", "model answer")
    assert [secret for secret in secrets if secret in released] == []
    assert repr(progress(course.root / "release/mazes")).count("\n  ? ") == 3


def test_a_changed_lesson_cell_does_not_change_the_judge(course):
    points = filter(is_points, course.graded("writes"))
    assert [cell.outputs[-1].get("ename") for cell in points] == ["NotEarned"] * 6


@pytest.mark.parametrize(
    ("assignment", "student", "why"),
    [
        ("mazes", "renames", "rename 07_mine (1).ipynb to 07_mine.ipynb"),
        ("mazes", "sends_two", "keep either 07_mine.ipynb or 07_mine-Copy1.ipynb"),
        ("mazes", "zips", "holds no notebook"),
        ("mazes", "writes", "mark why by hand"),
        ("mazes", "paints", "nothing was handed in"),
        ("old", "breaks_it", "read its log"),
    ],
)
def test_where_there_is_no_mark_the_table_has_no_score_and_says_why(course, assignment, student, why):
    row = course.rows[assignment, student]
    assert row["score"] == row["raw_score"] == "" and why in row["no_mark"]


def test_the_log_says_who_has_no_mark_and_why(course):
    assert "No mark for renames: rename 07_mine (1).ipynb" in course.log
    assert "The exercise is at fault" in course.log and "for student 'breaks_it'" in course.log


def test_a_painting_is_the_students_own(course):
    assert {path.name for path in (course.root / "release/paint").iterdir()} == {NAME, "start.csv"}
    assert float(course.rows["paint", "paints"]["score"]) == PAINT + REPAINT


def test_homework_that_earlier_releases_handed_out_is_still_graded(course):
    assert float(course.rows["old", "right"]["score"]) == SEARCH + DEAD_ENDS + MOVES + ROUTE


def test_the_guides_commands_grade_again_after_an_exercise_is_fixed(course):
    source = course.root / "source/old" / NAME
    source.write_text(source.read_text().replace("int(np.prod(maze.shape))", "maze.rows * maze.cols"))
    course.run(RELEASE_AGAIN, assignment="old")
    course.run([*GRADE_AGAIN, "--student", "breaks_it"], assignment="old")
    assert float(course.table()["old", "breaks_it"]["score"]) == DEAD_ENDS + MOVES + ROUTE
    course.run(["nbgrader", "generate_feedback", "mazes", "--student", "shuffles_the_points"])
