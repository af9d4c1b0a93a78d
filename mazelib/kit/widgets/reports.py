"""How a Report shows itself in a notebook. Help comes in doses: the symptom; the line; the fix."""

from collections import Counter
from difflib import SequenceMatcher
from html import escape

import ipywidgets as w
import numpy as np
from IPython.display import publish_display_data

from mazelib.display import Bundle
from mazelib.kit.checking.counterexamples import Diagnosis
from mazelib.kit.checking.exercise import Mistake
from mazelib.kit.checking.report import Pointer, Report
from mazelib.kit.checking.step_rules import Evidence
from mazelib.kit.drawing import Answer, Picture, answers_picture, markup, side_by_side, style
from mazelib.kit.execution import brief, cell_in, numbers_in, path_in
from mazelib.kit.tracing import run_solver
from mazelib.kit.widgets import stills
from mazelib.kit.widgets.base import View, button
from mazelib.kit.widgets.stepping import Stepper
from mazelib.maze import Cell, Maze
from mazelib.solvers import bfs, dfs

# Styles are written inline, so that a stored report looks the same with no widget behind it.
_CODE = "margin: 4px 0; font-size: 0.92em; line-height: 1.3; white-space: pre-wrap"
_MARKED, _OLD, _NEW = "#f5b23c55", "#cc331122", "#11773322"


def verdict_html(headline: str, passed: bool | None, notes: tuple[str, ...] = ()) -> str:
    """A line of feedback. `passed` is None for an exercise not yet attempted."""
    sign, color = {True: ("✓", style.PATH), False: ("✗", style.TROUBLE), None: ("○", "#888888")}[passed]
    first, *rest = headline.split("\n")
    more = "".join(f"<br>{escape(line)}" for line in [*rest, *(f"Note: {note}" for note in notes)])
    frame = f"border-left: 4px solid {color}; padding: 3px 8px"
    return f'<div style="{frame}"><b>{sign} {escape(first)}</b>{more}</div>'


def _folded(summary: str, inside: str) -> str:
    return f'<details><summary style="cursor: pointer">{summary}</summary><div>{inside}</div></details>'


def _code_html(rows: list[tuple[str, str, str]]) -> str:
    """Each row is a label, a line of code, and its background."""
    lines = (
        f'<span style="display: block; background: {color or "none"}">{label:>6}  {escape(code)}</span>'
        for label, code, color in rows
    )
    return f'<pre style="{_CODE}">{"".join(lines)}</pre>'


def _line_html(pointer: Pointer) -> str:
    """Their own source, with the line marked."""
    rows = [
        (f"▶ {number}", code, _MARKED) if number in pointer.lines else (str(number), code, "")
        for number, code in pointer.listing.items()
    ]
    return f"<div>Look at {escape(pointer.where)}. {escape(pointer.remark)}</div>{_code_html(rows)}"


def _fix_html(pointer: Pointer) -> str:
    """Their lines and the fixed ones, with a line on either side."""
    old, new = pointer.source.splitlines(), (pointer.repair or "").splitlines()
    rows: list[tuple[str, str, str]] = []
    for group in SequenceMatcher(None, old, new, autojunk=False).get_grouped_opcodes(1):
        rows += [("⋮", "", "")] if rows else []  # for the lines that are left out
        for change, start, end, new_start, new_end in group:
            if change == "equal":
                rows += [("", code, "") for code in old[start:end]]
            else:
                rows += [("yours", code, _OLD) for code in old[start:end]]
                rows += [("fixed", code, _NEW) for code in new[new_start:new_end]]
    return f"{_code_html(rows)}<div>With this fix, your function passes the check.</div>"


def _details_html(report: Report, failure: Diagnosis) -> str:
    font = "font-family: monospace; " * ("\n    " in report.story)  # the rows of a maze must line up
    html = f'<div style="{font}white-space: pre-wrap">{markup.prose(report.story)}</div>'
    if printed := failure.outcome.printed.rstrip():
        box = f"{_CODE}; max-height: 8em; overflow: auto"
        html += f'<div>On this maze it printed:</div><pre style="{box}">{escape(printed)}</pre>'
    hint = f"<div><b>Hint:</b> {escape(failure.hint)}</div>"
    if not (pointer := report.pointer):
        return html + _folded("Show a hint", hint)
    fix = _folded("Show the fix", _fix_html(pointer)) if pointer.shows_the_fix else ""
    return html + _folded("Show a hint, and the line", hint + _line_html(pointer) + fix)


def answers_of(failure: Diagnosis, maze: Maze) -> list[Answer]:
    """Their answer and a right one, as they are drawn. Two right paths show nothing, so cells get numbers."""
    if failure.by_order and failure.run:
        model = run_solver(dfs if failure.exercise.order == "dfs" else bfs, maze)
        theirs, ours = Evidence(failure.run, None, None), Evidence(model, None, None)
        return [_numbered("yours", theirs, failure), _numbered("a right answer", ours, failure)]
    yours = (
        Answer("yours: no answer") if failure.outcome.why else _drawn("yours", failure.outcome.value, failure)
    )
    return [yours, _drawn("a right answer", failure.case.expected, failure)]


def _numbered(who: str, evidence: Evidence, failure: Diagnosis) -> Answer:
    if failure.mistake in (Mistake.START, Mistake.LATE, Mistake.UNMARKS, Mistake.REPEATS):
        return Answer(f"{who}: times found", numbers=Counter(join.cell for join in evidence.joins))
    return Answer(f"{who}: order taken", numbers={cell: k for k, cell in enumerate(evidence.times, 1)})


def _drawn(who: str, value: object, failure: Diagnosis) -> Answer:
    case, form = failure.case, failure.exercise.answer
    if form == "other" and case.maze and (grid := numbers_in(value, case.maze.shape)) is not None:
        if counts := np.argwhere((grid > 0) & (grid < 1e6) & (grid == grid.round())).tolist():
            return Answer(who, numbers={(row, col): int(grid[row, col]) for row, col in counts})
    if isinstance(value, str) and "*" in value:
        return Answer(who, _stars_in(value), False)
    if cells := path_in(list(value) if isinstance(value, set) else value):
        return Answer(who, cells, is_path=form == "path")
    cell = case.cell if value is True or value is np.True_ else cell_in(value)
    return Answer(f"{who}: {brief(value)[:14]}", [cell] if cell else [], False)


def _stars_in(picture: str) -> list[Cell]:
    return [(r, c) for r, row in enumerate(picture.split()) for c, mark in enumerate(row) if mark == "*"]


class FailureView(View):
    """For a failure whose case is a maze."""

    def __init__(self, report: Report, failure: Diagnosis, maze: Maze) -> None:
        super().__init__("Your answer beside a right one.")
        self._report, self._run = report, failure.run
        last = failure.run.last if failure.run else 0
        self._step = last if failure.step is None else min(failure.step, last)
        picture = answers_picture(
            maze, answers_of(failure, maze), failure.case.cell or failure.cell, report.lecture
        )
        self._image.value, self._image.width = picture.png, picture.width
        verdict = w.HTML(verdict_html(report.headline, False, report.notes)).add_class("mz-report")
        self._story = [self._image, w.HTML(_details_html(report, failure)).add_class("mz-report")]
        self._replay = w.VBox()
        where = "" if failure.step is None else f" from step {self._step}, where it goes wrong"
        self._open = button(f"Replay it{where}", self._show_replay)
        self._open.add_class("mz-reveal").layout.align_self = "flex-start"
        if not last:
            self._open.layout.display = "none"
        if report.lecture:
            self.add_class("mz-lecture")
        self._arrange(verdict, *self._story, self._open, self._replay)

    def _show_replay(self) -> None:
        with self._reporting():
            if self._run and not self._replay.children:
                lecture = self._report.lecture
                self._replay.children = [Stepper(self._run, lecture, step=self._step)]
                for part in (self._open, *(self._story if lecture else ())):  # a lecture has one screen
                    part.layout.display = "none"

    def _summary(self) -> str:
        return self._report.headline


def _html(report: Report, picture: str = "") -> str:
    """All that a report says, for where no widget is live."""
    verdict = verdict_html(report.headline, report.passed if report.attempted else None, report.notes)
    return verdict + picture + (_details_html(report, report.failure) if report.failure else "")


def _verdict(report: Report) -> dict[str, object]:
    """The metadata of a report's output, which `progress` reads from the saved notebook."""
    verdict = "passed" if report else "failed" if report.attempted else "unattempted"
    return {"mazelib": {"verdict": verdict}}


def report_bundle(report: Report) -> Bundle:
    if not (report.failure and report.maze):
        return {"text/plain": repr(report), "text/html": _html(report)}, _verdict(report)
    view = FailureView(report, report.failure, report.maze)
    data, metadata = view._repr_mimebundle_()
    source = f"data:image/png;base64,{data['image/png']}"
    picture = f'<img src="{source}" width="{view._image.width}" alt="Your answer beside a right one.">'
    return data | {"text/plain": repr(report), "text/html": _html(report, picture)}, metadata | _verdict(
        report
    )


def show_report(report: Report) -> None:
    """Show a report in a notebook; a failure as a widget, with its still picture."""
    if not (report.failure and report.maze):
        publish_display_data(*report_bundle(report))
        return
    view = FailureView(report, report.failure, report.maze)
    picture, words = Picture(view._still(), int(view._image.width), repr(report)), _html(report)
    if report.lecture:  # a saved lecture must not show the class the verdict
        picture, words = side_by_side([("a maze to try it on", report.maze, None)]), ""
    stills.publish(view.model_id, picture, words, _verdict(report))
