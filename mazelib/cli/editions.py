"""The editions, each derived from the full lessons by nbconvert's preprocessors.

A lesson's cells say what they are by tags. `exercise` is a code cell whose last line gives a Report,
`points:3` is what that is worth as homework, and `solution` is a cell that homework leaves out.
"""

import ast
from pathlib import Path

import nbformat
from nbconvert.preprocessors import ClearOutputPreprocessor, TagRemovePreprocessor
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from mazelib.maze import MazeError

_JUDGES = {"check": "mazelib", "feedback": "mazelib.course"}
_INSTALL = """\
# Installs the course's package, if this kernel lacks it.
import importlib.util
import subprocess
import sys

source = {source!r}
if importlib.util.find_spec("mazelib") is None:
    if sys.platform == "emscripten":  # JupyterLite
        import piplite

        await piplite.install(source)
    else:
        command = [sys.executable, "-m", "pip", "install", "--", source]
        pip = subprocess.run(command, capture_output=True, text=True)
        if pip.returncode:
            raise RuntimeError(pip.stderr)
    importlib.invalidate_caches()"""


def _progress_cells() -> list[NotebookNode]:
    """The full lessons can't end with these, as nbval would compare what they say of the folder."""
    words = "## Your progress\n\nSave this lesson first (**Ctrl+S**): the list is read from the saved files."
    code = "from mazelib.course import progress\n\nprogress()"
    return [new_markdown_cell(words, id="progress-words"), new_code_cell(code, id="progress")]


def _for_marks(cell: NotebookNode) -> list[NotebookNode]:
    """Judge an exercise strictly, and follow it with a cell that nbgrader awards its points for.

    The exercise's own cell is not marked as an nbgrader "solution", since `generate_assignment` would
    then erase the code that the student is given to fill in or mend.
    """
    if "exercise" not in cell.metadata.get("tags", []):
        return [cell]
    answer, _, judging = cell.source.rstrip().rpartition("\n")
    imports, judging = _strictly(judging)
    cell.source = f"{answer}\n{judging}".lstrip("\n")
    return [cell, _marking_cell(cell, imports, judging)]


def _strictly(line: str) -> tuple[str, str]:
    """The import that an exercise's last line needs, and that line with `strict=True`.

    >>> _strictly('check(my_bfs, "bfs")  # try it')
    ('from mazelib import check\\n\\n', 'check(my_bfs, "bfs", strict=True)')
    """
    try:
        call = ast.parse(line, mode="eval").body
    except SyntaxError:
        raise MazeError(f"An exercise must end with one line that gives a Report, not {line!r}.") from None
    text = ast.get_source_segment(line, call) or line
    if not (isinstance(call, ast.Call) and (name := ast.unparse(call.func)) in _JUDGES):
        return "", text
    if not any(keyword.arg == "strict" for keyword in call.keywords):
        text = text.removesuffix(")").rstrip(", ") + ", strict=True)"
    return f"from {_JUDGES[name]} import {name}\n\n", text


def _marking_cell(exercise: NotebookNode, imports: str, judging: str) -> NotebookNode:
    worth = next((tag for tag in exercise.metadata.tags if tag.startswith("points:")), "points:1")
    try:
        points = float(worth.removeprefix("points:"))
    except ValueError:
        raise MazeError(f"The tag {worth!r} must give a number, as in 'points:3'.") from None
    name = f"marks-{exercise.id}"
    nbgrader = {"schema_version": 3, "grade": True, "solution": False, "locked": True}
    metadata = {
        "nbgrader": nbgrader | {"grade_id": name, "points": points},
        "editable": False,
        "deletable": False,
        "tags": ["raises-exception"],  # so that Run All goes on past an exercise that is not done
    }
    heading = f"# Points: {points:g}. You earn them if this cell runs without an error.\n"
    source = f"{heading}{imports}report = {judging}\nassert report, str(report)"
    cell: NotebookNode = new_code_cell(source, id=name, metadata=metadata)
    return cell


def read(path: Path) -> NotebookNode:
    """A notebook, or a refusal."""
    try:
        notebook: NotebookNode = nbformat.read(path, as_version=4)
    except (OSError, ValueError, AttributeError, nbformat.ValidationError) as error:
        raise MazeError(f"{path} can't be read as a notebook: {error!s:.200}") from None
    return notebook


def derive(lesson: Path, edition: str | None, install_from: str | None) -> str:
    """The text of a lesson's file in an edition."""
    notebook = read(lesson)
    if edition == "homework":
        TagRemovePreprocessor(remove_cell_tags={"solution"}).preprocess(notebook, {})
        notebook.cells = [made for cell in notebook.cells for made in _for_marks(cell)]
    if edition in ("learner", "homework"):
        ClearOutputPreprocessor().preprocess(notebook, {})
        notebook.cells += _progress_cells()
    if install_from:
        notebook.cells.insert(0, new_code_cell(_INSTALL.format(source=install_from), id="install"))
    return f"{nbformat.writes(notebook)}\n"
