"""A class's homework goes through real nbgrader to a CSV, by the guide's commands."""

import csv
import importlib.util
import os
import re
import subprocess
import sys

import nbformat
import pytest
from lesson_cells import LESSONS, solution_to, tagged

from mazelib.cli import lessons

LESSON = "03_bfs_trace"
EXERCISES = [cell for cell in LESSONS[LESSON] if tagged(cell, "exercise")]
RIGHT = [solution_to(cell, LESSONS[LESSON]) for cell in EXERCISES]
TRACE, GAPS, WRITE, HUNT, DISTANCES, NEAREST = range(6)  # worth 1, 1, 2, 2, 4 and 4 points


def but(changes):
    return dict(enumerate(RIGHT)) | changes


def endless(number):
    return RIGHT[number].replace("cell = queue.popleft()", "cell = queue[0]")


CLASS = {
    "right": (but({}), 14),
    "partly_right": ({TRACE: "found_from = (1, 0)", WRITE: RIGHT[WRITE], NEAREST: RIGHT[NEAREST]}, 6),
    "untouched": ({}, 0),
    "syntax_error": (but({GAPS: RIGHT[GAPS].replace("while queue:", "while queue")}), 13),
    "endless_loop": (but({WRITE: endless(WRITE), DISTANCES: endless(DISTANCES)}), 8),
    "calls_bfs": (but({WRITE: "def my_bfs(maze):\n    return bfs(maze)", HUNT: "slow_bfs = bfs"}), 10),
}


def guides_commands():
    """The commands of the guide's section on homework, each as a list of words."""
    guide = lessons()[0].with_name("README.md").read_text("utf-8")
    lines = re.findall(r"^((?:nbgrader|maze-notebooks source/).*?)(?: +#.*)?$", guide, re.MULTILINE)
    return [line.split() for line in lines]


def hand_in(course, student, answers):
    notebook = nbformat.read(course / "release" / "mazes" / f"{LESSON}.ipynb", as_version=4)
    for number, cell in enumerate(cell for cell in notebook.cells if tagged(cell, "exercise")):
        cell.source = answers.get(number, cell.source)
    folder = course / "submitted" / student / "mazes"
    folder.mkdir(parents=True)
    nbformat.write(notebook, folder / f"{LESSON}.ipynb")


def test_each_student_loses_the_points_of_their_bad_exercises_and_no_others(tmp_path):
    if not importlib.util.find_spec("nbgrader"):
        reason = 'nbgrader is not installed: pip install -e ".[grading]"'
        (pytest.fail if os.environ.get("MAZE_REQUIRE_NBGRADER") else pytest.skip)(reason)

    def run(command):
        program = os.path.join(os.path.dirname(sys.executable), command[0])
        done = subprocess.run(
            [program, *command[1:]], cwd=tmp_path, capture_output=True, text=True, check=False
        )
        assert done.returncode == 0, done.stderr

    copy, release, grade, export = guides_commands()
    run(copy)
    for other in set(LESSONS) - {LESSON}:
        (tmp_path / "source" / "mazes" / f"{other}.ipynb").unlink()
    run(release)
    released = (tmp_path / "release" / "mazes" / f"{LESSON}.ipynb").read_text("utf-8")
    assert "def gap_bfs(maze):" in released and "YOUR CODE HERE" not in released
    for student, (answers, _) in CLASS.items():
        hand_in(tmp_path, student, answers)
    run(grade)
    run(export)

    with (tmp_path / "grades.csv").open() as file:
        grades = {
            row["student_id"]: (float(row["score"]), float(row["max_score"])) for row in csv.DictReader(file)
        }
    assert grades == {student: (score, 14) for student, (_, score) in CLASS.items()}
