"""The checker's answer."""

import textwrap
from dataclasses import dataclass
from pkgutil import resolve_name

from mazelib.display import Shown
from mazelib.kit.checking.counterexamples import Diagnosis
from mazelib.kit.checking.mazes import pictured
from mazelib.kit.execution import brief
from mazelib.maze import Maze


@dataclass(frozen=True)
class Pointer:
    """The lines to look at: a gap, or those that a repair changes."""

    lines: list[int]
    function: str  # that the first of them is in
    listing: dict[int, str]  # the lines around that one, by number
    source: str = ""  # the function and all that it uses
    repair: str | None = None  # the same with every fault fixed, ready to run
    shows_the_fix: bool = False
    is_missing: bool = False  # the repair changes no line, and only adds some

    @property
    def where(self) -> str:
        return f"line {self.lines[0]}" + (f", in {self.function}" if self.function else "")

    @property
    def remark(self) -> str:
        more = " and at line ".join(map(str, self.lines[1:]))
        missing = "Something is missing near that line. " * self.is_missing
        return (missing + (more and f"It needs a change at line {more} too.")).strip()


@dataclass(frozen=True, repr=False)
class Report(Shown):
    """True if the function passed. `maze` is the maze it failed on, and `str()` tells the story."""

    _shown_by = "mazelib.kit.widgets.reports:report_bundle"

    passed: bool
    headline: str
    notes: tuple[str, ...] = ()
    failure: Diagnosis | None = None
    pointer: Pointer | None = None
    attempted: bool = True
    instructors_fault: bool = False  # the reference gave no answer
    lecture: bool = False

    @property
    def maze(self) -> Maze | None:
        return self.failure.case.maze if self.failure else None

    @property
    def line(self) -> int | None:
        """The number of the first line at fault, as a traceback would give it; None if it is not known."""
        return self.pointer.lines[0] if self.pointer else None

    @property
    def repair(self) -> str | None:
        """The function's source, and its helpers', with every fault fixed. It passes the same check."""
        return self.pointer.repair if self.pointer else None

    @property
    def story(self) -> str:
        """What happened on the failing case, and the two answers."""
        assert self.failure
        outcome, right = self.failure.outcome, self.failure.case.expected
        yours = "no answer" if outcome.why else _shown(outcome.value)
        yours += ", which is right, but by the wrong method" * self.failure.by_order
        return f"{self.failure.text}\nYours: {yours}\nA right answer: {_shown(right)}"

    def _ipython_display_(self) -> None:
        resolve_name("mazelib.kit.widgets.reports:show_report")(self)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        lines = [self.headline]
        if self.failure:
            lines += [pictured(self.maze), self.story] if self.maze else [self.story]
            if printed := self.failure.outcome.printed.rstrip():
                lines += ["It printed:", textwrap.indent(printed, "    ")]
            lines.append(f"Hint: {self.failure.hint}")
            if self.pointer:
                code = self.pointer.listing[self.pointer.lines[0]].strip()
                lines += filter(None, [f"Look at {self.pointer.where}: {code}", self.pointer.remark])
        return "\n".join([*lines, *(f"Note: {note}" for note in self.notes)])


def _shown(answer: object) -> str:
    is_a_picture = isinstance(answer, str) and "\n" in answer and len(answer) < 2_000
    return textwrap.indent(f"\n{answer}", "    ") if is_a_picture else brief(answer, 12)


def unwritten(name: str) -> Report:
    return Report(False, f"{name}: not attempted yet. Fill it in, then run the cell again.", attempted=False)
