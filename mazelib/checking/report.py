"""The checker's answer."""

import textwrap
from dataclasses import dataclass
from pkgutil import resolve_name

from mazelib.checking.mistakes import Mistake
from mazelib.display import Shown
from mazelib.maze import Cell, Maze
from mazelib.tracing.record import Run


@dataclass(frozen=True)
class Finding:
    """A mistake, as it shows on one maze."""

    mistake: Mistake
    maze: Maze
    symptom: str
    yours: str
    right: str
    cells: tuple[list[Cell] | None, list[Cell] | None]  # to draw: theirs, and a right answer
    joined: bool = True  # are the cells a path, to be drawn as a line?
    run: Run | None = None
    step: int = 0  # the first that goes wrong
    by_order: bool = False  # the answer is right, and only the way to it is wrong
    # Where the paths can't show it: what is counted, and a number for each cell in theirs and in a right one.
    numbers: tuple[str, dict[Cell, int], dict[Cell, int]] | None = None


@dataclass(frozen=True, repr=False)
class Report(Shown):
    """True if the function passed. `maze` is the maze it failed on, and `str()` tells the story."""

    _shown_by = "mazelib.widgets.reports:report_bundle"

    passed: bool
    _headline: str
    _finding: Finding | None = None
    _notes: tuple[str, ...] = ()
    _attempted: bool = True
    _lecture: bool = False

    @property
    def maze(self) -> Maze | None:
        return self._finding.maze if self._finding else None

    def _ipython_display_(self) -> None:
        resolve_name("mazelib.widgets.reports:show_report")(self)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        lines = [self._headline]
        if found := self._finding:
            lines += [textwrap.indent(str(found.maze), "    "), found.symptom]
            lines += [f"Yours: {found.yours}", f"A right answer: {found.right}"]
            lines += [f"Hint: {found.mistake.hint}", found.mistake.fix and f"Fix: {found.mistake.fix}"]
        return "\n".join(filter(None, [*lines, *(f"Note: {note}" for note in self._notes)]))


def failed(name: str, finding: Finding) -> Report:
    return Report(False, f"{name} is not right yet: {finding.mistake.title}.", finding)


def unwritten(name: str) -> Report:
    return Report(False, f"{name}: not attempted yet. Fill it in, then run the cell again.", _attempted=False)
