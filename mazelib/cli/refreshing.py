"""`--refresh`: run an edited notebook, try its solutions, and store its outputs for nbval to compare with."""

import hashlib
import json
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbval.plugin import coalesce_streams

from mazelib.cli.documents import named, read, tagged
from mazelib.cli.kernels import run
from mazelib.cli.validation import validate_solutions
from mazelib.maze import MazeError
from mazelib.safe_writing import staged

_WIDGET, _PICTURE = "application/vnd.jupyter.widget-view+json", "image/png"


def refresh(path: Path, force: bool) -> str:
    """Store new outputs, without links to live widgets. Say what was done, or raise and write nothing."""
    before, notebook = read(path), read(path)
    if notebook.metadata.get("refreshed") == _fingerprint(notebook) and not force:
        return "not run, as it is not edited. --force runs it."
    sent = run(notebook.cells, path.parent, allow_errors=False)
    validate_solutions(notebook.cells, path.parent)
    said = "refreshed."
    for index, outputs in sent.items():
        cell, old = notebook.cells[index], before.cells[index].outputs
        cell.outputs = _without(cell.outputs, _WIDGET)
        if tagged(cell, "timed") and _without(cell.outputs, _PICTURE) == _without(old, _PICTURE):
            cell.outputs = old
        elif (tag := _tag_for_nbval(cell, outputs)) and not tagged(cell, tag):
            cell.metadata.setdefault("tags", []).append(tag)
            said += f"\n  The {named(cell)} gives nbval another output than is stored, so it is tagged {tag}."
    notebook.metadata.language_info = {"name": "python"}  # without the version, which is noise in a diff
    notebook.metadata.refreshed = _fingerprint(notebook)
    if _fingerprint(read(path)) != _fingerprint(before):
        raise MazeError("It was saved again while it ran. Refresh it once more.")
    with staged(path) as file:
        nbformat.write(notebook, file)
    return said


def _tag_for_nbval(cell: NotebookNode, sent: list[NotebookNode]) -> str | None:
    """The tag that a cell needs, if nbval can't get from it the output that a reader should see.

    nbval obeys no `skip-execution`, last `;`, `clear_output`, update of a display or Output widget.
    An address or a process number in the text is another in each run.
    """
    if tagged(cell, "skip-execution"):
        return "nbval-skip"
    shown = _without(cell.outputs, _PICTURE)
    texts = [[output.get(key) for key in ("text", "data", "evalue")] for output in shown]
    varies = re.search(r" at 0x\w{6}|ipykernel_\d", str(texts))
    varies = varies or re.search(r"(?m)^[^#\n]*; *(#.*)?\s*\Z", cell.source)
    return "nbval-ignore-output" if varies or shown != _without(sent, _WIDGET, _PICTURE) else None


def _fingerprint(notebook: NotebookNode) -> str:
    return hashlib.sha256(json.dumps(notebook.cells, sort_keys=True).encode()).hexdigest()[:16]


def _without(outputs: list[NotebookNode], *kinds: str) -> list[NotebookNode]:
    """Copies of the outputs that lack some kinds of data. Those that held nothing else are left out."""
    copies = coalesce_streams(nbformat.from_dict(outputs))
    for output in copies:
        for kind in kinds:
            output.get("data", {}).pop(kind, None)
    return [output for output in copies if output.get("data") != {}]
