"""The package as a whole: its dependencies, its layers, its manual and its command."""

import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml

import mazelib
from mazelib import cli

ROOT = Path(__file__).parents[1]
LAYERS = [
    "display words geometry maze files paths solvers tuned generating reading examples",
    "tracing",
    "checking drawing",
    "widgets exporting",
    "course cli __init__",
]


def test_conda_and_pip_install_the_same_dependencies():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    expected = {*project["dependencies"], "python" + project["requires-python"], "pip"}
    assert {name.replace("matplotlib-base", "matplotlib") for name in conda} == expected
    assert pip == {"pip": ["-e .[test]"]}


def test_imports_point_one_way():
    level = {name: number for number, names in enumerate(LAYERS) for name in names.split()}
    for file in (ROOT / "mazelib").rglob("*.py"):
        own = file.relative_to(ROOT / "mazelib").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("mazelib."):
                assert level[node.module.split(".")[1]] <= level[own], (file, node.module)
        assert file.stem not in mazelib.__all__


def test_the_manual_names_everything_that_is_public():
    manual = (ROOT / "mazelib" / "README.md").read_text("utf-8")
    assert [name for name in mazelib.__all__ if not re.search(rf"`{name}\b", manual)] == []


def test_nbval_turns_red_when_a_solver_is_broken(tmp_path):
    lesson = cli.lessons()[2].read_text("utf-8")
    (tmp_path / "broken.ipynb").write_text(
        lesson.replace("cell = queue.popleft()", "cell = queue.pop()"), "utf-8"
    )
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "--tb=line", "-q"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 1 and "Cell outputs differ" in result.stdout


def test_the_command_never_overwrites_a_learners_work(tmp_path, capsys):
    mine = tmp_path / "02_movement.ipynb"
    mine.write_text("my work")
    cli.main(["--copy-only", str(tmp_path)])
    assert mine.read_text() == "my work" and len(list(tmp_path.iterdir())) == 6
    assert "copied 5 lessons, kept 1" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="1"):
        cli.main([str(mine), "--copy-only"])
    assert "Name a folder" in capsys.readouterr().err


@pytest.mark.parametrize(("flag", "text"), [("--help", "--copy-only"), ("--version", "maze-notebooks 0.")])
def test_the_command_describes_itself(flag, text, capsys):
    with pytest.raises(SystemExit, match="0"):
        cli.main([flag])
    assert text in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "ours", "theirs"),
    [
        ("--port 8899", "", "--port 8899"),
        ("--no-browser here --ip=::1", "here", "--no-browser --ip=::1"),
        ("here --port 1 --copy-only", "here --copy-only", "--port 1"),
    ],
)
def test_other_flags_go_to_jupyterlab(line, ours, theirs):
    assert cli._split(line.split()) == (ours.split(), theirs.split())
