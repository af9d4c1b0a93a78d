"""The command: its editions, the lesson that it opens, and `--refresh`."""

import ast
import importlib.util
import os
import subprocess
import sys

import nbformat
import pytest
from lesson_cells import LESSONS, cells_of, solution_to, tagged
from nbformat.v4 import new_code_cell, new_notebook

from mazelib.cli import lessons, main
from mazelib.cli.folders import last_worked_on


def copied(folder, *flags):
    main([str(folder), "--copy-only", *flags])
    for path in folder.glob("*.ipynb"):
        nbformat.validate(nbformat.read(path, as_version=4))
    return {path.stem: cells_of(path) for path in lessons(str(folder))}


def test_without_an_edition_the_copies_are_exact(tmp_path):
    copied(tmp_path)
    assert {p.name: p.read_bytes() for p in tmp_path.iterdir()} == {p.name: p.read_bytes() for p in lessons()}


def test_the_learner_edition_is_the_lessons_without_outputs_and_with_progress(tmp_path):
    edition = copied(tmp_path, "--edition", "learner")
    assert edition.keys() == LESSONS.keys()
    for name, cells in edition.items():
        assert [cell.source for cell in cells[:-2]] == [cell.source for cell in LESSONS[name]]
        assert not any(cell.get("outputs") or cell.get("execution_count") for cell in cells)
        assert cells[-1].source.endswith("progress()")


def test_the_instructor_edition_adds_the_lecture_and_the_guide(tmp_path):
    assert copied(tmp_path, "--edition=instructor") == LESSONS
    assert {path.name for path in tmp_path.iterdir()} - {path.name for path in lessons()} == {
        "lecture.ipynb",
        "README.md",
    }


def test_homework_has_hints_and_points_but_no_solutions(tmp_path):
    for name, cells in copied(tmp_path, "--edition", "homework").items():
        full, text = LESSONS[name], "\n".join(cell.source for cell in cells)
        exercises = [cell for cell in full if tagged(cell, "exercise")]
        marks = [cell for cell in cells if "nbgrader" in cell.metadata]
        assert len(marks) == len(exercises) == sum(tagged(cell, "hint") for cell in cells)
        assert all("strict=True" in cell.source and cell.metadata.nbgrader.points > 0 for cell in marks)
        assert "Solution" not in text and not any(cell.get("outputs") for cell in cells)
        assert not any(solution_to(cell, full).rpartition("\n")[0].strip() in text for cell in exercises)


@pytest.mark.parametrize("name", ["03_bfs_trace", "04_dfs_trace"])
def test_where_the_solver_is_printed_most_points_are_for_the_challenges(name):
    points = {True: 0, False: 0}
    for heading, cell in zip(LESSONS[name], LESSONS[name][1:], strict=False):
        if tagged(cell, "exercise"):
            points["## Challenge" in heading.source] += int(cell.metadata.tags[1].removeprefix("points:"))
    assert points[True] > points[False] > 0


def test_an_edition_can_be_made_from_an_adapted_lesson_with_an_exercise_of_its_own(tmp_path, capsys):
    exercise = new_code_cell('moves = ...\n\nReport(moves == 4, "Count.")', metadata={"tags": ["exercise"]})
    nbformat.write(new_notebook(cells=[exercise]), tmp_path / "07_mine.ipynb")
    cells = copied(tmp_path / "out", "--edition", "homework", "--from", str(tmp_path))["07_mine"]
    assert 'report = Report(moves == 4, "Count.")' in cells[1].source
    assert cells[1].metadata.nbgrader.points == 1
    (tmp_path / "08_damaged.ipynb").write_text("[")
    with pytest.raises(SystemExit, match="1"):
        copied(tmp_path / "none", "--edition", "homework", "--from", str(tmp_path))
    assert "08_damaged.ipynb can't be read" in capsys.readouterr().err and not (tmp_path / "none").exists()


@pytest.mark.parametrize("edition", ["learner", "homework", "instructor"])
def test_no_edition_overwrites_a_file(tmp_path, edition):
    for name in ("03_bfs_trace.ipynb", "README.md"):
        (tmp_path / name).write_text("mine")
    main([str(tmp_path), "--copy-only", "--edition", edition])
    assert (tmp_path / "03_bfs_trace.ipynb").read_text() == (tmp_path / "README.md").read_text() == "mine"


@pytest.mark.parametrize("installed", [True, False])
def test_the_install_cell_gives_pip_its_source_as_one_argument(tmp_path, monkeypatch, installed):
    source = 'my wheels/it\'s "new" {x} $HOME; ls\n\\.whl'
    edition = copied(tmp_path, "--install-from", source)
    assert all(cells[1:] == LESSONS[name] for name, cells in edition.items())
    calls = []

    def run(command, **_):
        calls.append(command)
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.setattr(subprocess, "run", run)
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: installed or None)
    code = compile(edition["02_movement"][0].source, "cell", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    with pytest.raises(StopIteration):
        eval(code, {}).send(None)
    assert calls == ([] if installed else [[sys.executable, "-m", "pip", "install", "--", source]])


def test_the_lesson_to_open_is_the_first_until_another_is_saved(tmp_path):
    copied(tmp_path)
    copies = lessons(str(tmp_path))
    assert last_worked_on(copies) == copies[0]
    copies[2].touch()
    assert last_worked_on(copies) == copies[2]
    copies[4].unlink()  # to get it afresh
    copied(tmp_path)
    assert last_worked_on(copies) == copies[2]


def test_lessons_that_git_wrote_one_after_another_count_as_fresh(tmp_path):
    copied(tmp_path)
    for index, path in enumerate(copies := lessons(str(tmp_path))):
        os.utime(path, (1e9, 1e9 + index / 100))
    assert last_worked_on(copies) == copies[0]


def test_refresh_stores_outputs_and_leaves_a_failing_notebook_as_it_was(tmp_path, capsys):
    (tmp_path / "maze.txt").write_text("S.E")
    good = new_code_cell('from mazelib import bfs, load, stepper\nstepper(bfs, load("maze.txt"))')
    nbformat.write(
        new_notebook(cells=[new_code_cell("print(1)"), new_code_cell("1 / 0")]), tmp_path / "a.ipynb"
    )
    nbformat.write(new_notebook(cells=[good], metadata={"course": "CS 2"}), tmp_path / "b.ipynb")
    before = (tmp_path / "a.ipynb").read_bytes()
    with pytest.raises(SystemExit, match="1"):
        main([str(tmp_path), "--refresh"])
    assert "a.ipynb is left as it was. Code cell 2 failed with ZeroDivisionError" in capsys.readouterr().err
    assert (tmp_path / "a.ipynb").read_bytes() == before and len(list(tmp_path.iterdir())) == 3
    stored = (tmp_path / "b.ipynb").read_text("utf-8")
    assert "3 cells taken" in stored and "CS 2" in stored and "vnd.jupyter.widget" not in stored
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-q", "b.ipynb"]
    assert subprocess.run(command, cwd=tmp_path, check=False).returncode == 0
