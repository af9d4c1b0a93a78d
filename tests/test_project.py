"""The package as a whole: its dependencies, its layers, its manual and its command."""

import ast
import re
import subprocess
import sys
import tomllib
from collections import Counter
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

import mazelib
from mazelib import cli, course
from mazelib.kit import tracing

ROOT = Path(__file__).parents[1]
# A part imports only from its own line and those above it.
LAYERS = [
    "display wording",
    "maze",
    "cell_facts safe_writing lesson_files paths",
    "solvers fast_bfs generating",
    "reading",
    "examples",
    "kit homework_mode execution",
    "tracing",
    "checking drawing",
    "widgets exporting",
    "course cli __init__",
]
LEVELS = {name: number for number, names in enumerate(LAYERS) for name in names.split()}
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]


def test_the_manuals_examples_run():
    examples = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "mazelib" / "README.md").read_text("utf-8"))
    for example in examples:
        exec(example, {})
    assert sum("assert" in example for example in examples) >= 3


def test_conda_and_pip_install_the_same_dependencies():
    python, *conda, pip = yaml.safe_load((ROOT / "environment.yml").read_text())["dependencies"]
    expected = {line.partition(";")[0] for line in PROJECT["dependencies"]} | {"pip"}
    assert {name.replace("matplotlib-base", "matplotlib") for name in conda} == expected
    assert pip == {"pip": ["-e .[test]"]}
    # Binder ignores any other form.
    assert re.fullmatch(r"python=(3\.\d+)", python)[1] in SpecifierSet(PROJECT["requires-python"])


def test_a_desktop_gets_every_dependency_and_pyodide_gets_no_server():
    def needed(platform):
        every = map(Requirement, PROJECT["dependencies"])
        return {
            one.name for one in every if not one.marker or one.marker.evaluate({"sys_platform": platform})
        }

    assert {len(needed(platform)) for platform in ("linux", "win32", "darwin")} == {
        len(PROJECT["dependencies"])
    }
    assert not needed("emscripten") & {"jupyterlab", "nbval", "nbclient", "psutil"}


def imported(source):
    """The dotted names that a module imports, inside its functions too."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return [name for name in names if name.split(".")[0] == "mazelib"]


def imports_from_above(source, package):
    """The parts that a module imports against the order of LAYERS. `package` is its folder, or its name."""
    parts = {f"{name}.".replace(".kit.", ".").split(".")[1] for name in imported(source)}
    # A name that is no part, as in `from mazelib import bfs`, comes from __init__.
    return {part for part in parts if LEVELS.get(part, LEVELS["__init__"]) > LEVELS[package]}


def test_imports_point_one_way():
    for file in (ROOT / "mazelib").rglob("*.py"):
        inside = file.relative_to(ROOT / "mazelib").with_suffix("").parts
        own = inside[inside[0] == "kit" and inside[1] != "__init__"]
        assert not imports_from_above(file.read_text("utf-8"), own), file


def circle_in(sources):
    """Modules that import each other in a circle, or None. `sources` holds each one's text by its name."""
    graph = {
        module: {name if name in sources else name.rpartition(".")[0] for name in imported(source)}
        for module, source in sources.items()
    }
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]


def test_no_modules_import_each_other_in_a_circle():
    files = (ROOT / "mazelib").rglob("*.py")
    names = {file: ".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files}
    sources = {name.removesuffix(".__init__"): file.read_text("utf-8") for file, name in names.items()}
    assert circle_in(sources) is None


@pytest.mark.parametrize(
    "back", ["import mazelib.cli.a", "def f():\n from mazelib.cli import a", "from mazelib.cli import main"]
)
def test_a_circle_would_be_seen(back):
    sources = {"mazelib.cli": "from mazelib.cli.a import main", "mazelib.cli.a": "from mazelib.cli import b"}
    assert not circle_in(sources | {"mazelib.cli.b": ""}) and circle_in(sources | {"mazelib.cli.b": back})


def test_no_module_shares_its_name_with_another_or_with_a_public_function():
    files = (ROOT / "mazelib").rglob("*.py")
    modules = [file.parent.name if file.stem == "__init__" else file.stem for file in files]
    public = [name for part in (mazelib, course) for name in part.__all__ if callable(getattr(part, name))]
    names = Counter([*modules, *public])
    assert [name for name, times in names.items() if times > 1] == []


def branches(function):
    """One, and one more for each `if`, loop, `except`, `case`, `and` and `or`, in expressions too."""
    count = 1
    for node in ast.walk(function):
        if isinstance(node, ast.BoolOp):
            count += len(node.values) - 1
        elif isinstance(node, ast.comprehension):
            count += 1 + len(node.ifs)
        else:
            count += isinstance(
                node, ast.If | ast.IfExp | ast.For | ast.While | ast.ExceptHandler | ast.match_case
            )
    return count


def test_branches_are_counted_in_expressions_too():
    assert branches(ast.parse("def f(a):\n if a or b: return [x if x else 0 for x in a if x]")) == 6


def test_no_function_has_more_than_15_branches():
    tangled = {
        f"{file.parent.name}/{file.name}: {node.name}"
        for file in (ROOT / "mazelib").rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.FunctionDef) and branches(node) > 15
    }
    assert tangled == set()


@pytest.mark.parametrize(
    "line",
    ["from mazelib import parse", "from mazelib import reading", "import mazelib.reading", "import mazelib"],
)
def test_an_import_the_wrong_way_would_be_seen(line):
    assert imports_from_above(line, "maze")


def test_other_parts_keep_to_what_tracing_exports():
    inside = r"tracing\.\w+ import|import [\w.]+tracing|\.(?:born|died|schedule)\b|run\.history"
    for file in set((ROOT / "mazelib").rglob("*.py")) - set(Path(tracing.__file__).parent.rglob("*.py")):
        source = file.read_text("utf-8")
        assert not re.findall(inside, source), file
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.ImportFrom) and node.module == tracing.__name__:
                assert {alias.name for alias in node.names} <= set(tracing.__all__), file


def test_solving_reading_tracing_and_checking_load_only_numpy():
    script = """
import sys
sys.modules["psutil"] = None  # a long run uses it if it is there
before = set(sys.modules)
from mazelib import bfs, check, parse, shortest_path, trace
def mine(maze):
    return bfs(maze)
maze = parse("S.#\\n..E")
shortest_path(maze), trace(bfs, maze), trace(mine, maze)
str(check(bfs, "bfs")), str(check(lambda m: [], "bfs"))
print(*{name.split(".")[0] for name, module in sys.modules.items()
        if name not in before and "-packages" in (getattr(module, "__file__", None) or "")})
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert set(result.stdout.split()) - {"mazelib"} == {"numpy"}


def test_the_manual_names_everything_that_is_public():
    manual = (ROOT / "mazelib" / "README.md").read_text("utf-8")
    assert [name for name in mazelib.__all__ if not re.search(rf"`{name}\b", manual)] == []


def test_nbval_turns_red_when_a_solver_is_broken(tmp_path):
    lesson = cli.lessons()[2].read_text("utf-8")
    (tmp_path / "broken.ipynb").write_text(
        lesson.replace("cell = queue.popleft()", "cell = queue.pop()"), "utf-8"
    )
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-q", "-x"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert result.returncode == 1 and "Cell outputs differ" in result.stdout


def test_the_command_never_overwrites_a_learners_work(tmp_path, capsys):
    mine = tmp_path / "02_movement.ipynb"
    mine.write_text("my work")
    cli.main(["--copy-only", str(tmp_path)])
    assert mine.read_text() == "my work" and len(list(tmp_path.iterdir())) == 6
    assert "copied 5 lessons, kept 1 unchanged" in capsys.readouterr().out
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


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--refresh --edition learner", "--refresh copies nothing"),
        ("--force", "--force goes with --refresh"),
        ("--from .", "holds no lessons"),
    ],
)
def test_flags_that_cannot_work_are_refused_and_nothing_is_written(
    line, message, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match="2"):
        cli.main([*line.split(), "--copy-only"])
    assert message in capsys.readouterr().err and not list(tmp_path.iterdir())
