"""What the saved lessons show: above all `progress`, the exercises done and left."""

import re
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from mazelib.display import Bundle
from mazelib.kit.execution import code_of, source_of
from mazelib.lesson_files import lessons, saved_cells, tags_of
from mazelib.maze import MazeError
from mazelib.safe_writing import FilePath, as_path
from mazelib.wording import count

DONE, TRIED, LEFT, LATER, AGAIN = "✓", "✗", "○", "?", "↻"
_SIGNS = {"passed": DONE, "failed": TRIED, "unattempted": LEFT}  # by the verdict in a Report's output
_RARE = {
    LATER: "judged after you hand it in",
    AGAIN: "not judged, as the cells above had not run: choose Run All Above Selected Cell, then run it",
}
_NOTHING = (
    "There are no saved lessons in the working folder, so there is nothing to list. That is so on Colab, "
    'which keeps notebooks elsewhere. If you know their folder, name it, as in progress("maze-lessons").'
)
NotebookCell = dict[str, Any]
Exercises = list[tuple[str, str]]  # a sign and a title for each


@dataclass(frozen=True, repr=False)
class Progress:
    lessons: dict[Path, Exercises | None]  # None if the file can't be read

    def _total(self) -> str:
        signs = [sign for exercises in self.lessons.values() for sign, _ in exercises or ()]
        key = f"{DONE} done, {TRIED} not right yet, {LEFT} not attempted"
        key += "".join(f", {sign} {meaning}" for sign, meaning in _RARE.items() if sign in signs)
        total = f"{signs.count(DONE)} of {count(len(signs), 'exercise')} done, as last saved. {key}."
        return total if self.lessons else _NOTHING

    def __repr__(self) -> str:
        lines = []
        for file, exercises in self.lessons.items():
            lines += [
                f"{file.stem}: {_tally(exercises)}",
                *(f"  {sign} {title}" for sign, title in exercises or ()),
            ]
        return "\n".join([*lines, self._total()])

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        table = ""
        for file, exercises in self.lessons.items():
            link = f'<a href="{quote(file.name)}">{escape(file.stem)}</a>'
            listed = (escape(f"{sign} {title}").replace(" ", "&nbsp;") for sign, title in exercises or ())
            columns = (link, _tally(exercises).replace(" ", "&nbsp;"), " &emsp;".join(listed))
            table += (
                "<tr>" + "".join(f'<td style="text-align: left">{each}</td>' for each in columns) + "</tr>"
            )
        return {
            "text/plain": repr(self),
            "text/html": f"<table>{table}</table><p>{escape(self._total())}</p>",
        }, {}


def _tally(exercises: Exercises | None) -> str:
    if exercises is None:
        return "can't be read"
    return f"{sum(sign == DONE for sign, _ in exercises)} of {len(exercises)} done"


def progress(folder: FilePath = ".") -> Progress:
    """The exercises done and left in the lessons of a folder. The saved notebooks are the only record.

    >>> from mazelib.cli import lessons
    >>> progress(lessons()[0].parent)  # doctest: +ELLIPSIS
    01_representation: 0 of 2 done
      ○ name the cell
      ○ a perfect maze
    ...
    """
    files = lessons(str(as_path(folder)))
    if not files and folder != ".":
        raise MazeError(
            f"There are no saved lessons in {as_path(folder).resolve()}. "
            'Name the folder that holds them, as in progress("maze-lessons").'
        )
    return Progress({file: _exercises(file) for file in files})


def as_shipped(function: object) -> bool:
    """Is the function, word for word, one that a lesson of ours hands to the learner?"""
    code = code_of(function)
    text = "\n".join(source_of([code] if code else []).values())
    cells = (cell for lesson in lessons() for cell in saved_cells(lesson))
    return any("".join(cell["source"]).startswith(f"{text}\n\n\n") for cell in cells)


def _exercises(file: Path) -> Exercises | None:
    cells, found, title, above = saved_cells(file), [], "untitled", ""
    for cell in cells:
        if cell["cell_type"] == "markdown":
            headings = re.findall(r"^#+ (?:Exercise: )?(.+)", "".join(cell["source"]), re.MULTILINE)
            title = headings[-1] if headings else title
        elif "exercise" in tags_of(cell):
            # A learner may have worked in a new cell, which has the same call.
            signs = {_sign(other, above) for other in cells if _judging(other) == _judging(cell)}
            found.append((next(sign for sign in (DONE, TRIED, LATER, AGAIN, LEFT) if sign in signs), title))
        if cell["cell_type"] == "code":
            above += "".join(cell["source"]) + "\n"
    return found if cells else None


def _judging(cell: NotebookCell) -> str:
    """The last line that calls `check` or `feedback`; with no such line, the last line."""
    lines = "".join(cell["source"]).strip().split("\n")
    return next((line for line in reversed(lines) if line.startswith(("check(", "feedback("))), lines[-1])


def _sign(cell: NotebookCell, above: str) -> str:
    """The sign of the report that a cell showed last. `above` is the code that has to run before it."""
    if "judged-later" in tags_of(cell):
        return LATER
    for output in reversed(cell.get("outputs", [])):
        if output["output_type"] == "error":
            # A name that a cell above makes is missing after a restart, which says nothing about the answer.
            missing = re.match(r"name '(\w+)' is not defined", output.get("evalue", ""))
            return AGAIN if missing and re.search(rf"\b{missing[1]}\b", above) else TRIED
        if sign := _SIGNS.get(output.get("metadata", {}).get("mazelib", {}).get("verdict")):
            return sign
    # A report that an earlier release stored has no such field, but it begins with its sign.
    pages = (
        "".join(output.get("data", {}).get("text/html", "")) for output in reversed(cell.get("outputs", []))
    )
    openings = (re.sub("<[^>]*>", "", html)[:1] for html in pages)
    return next((sign for sign in openings if sign in _SIGNS.values()), LEFT)
