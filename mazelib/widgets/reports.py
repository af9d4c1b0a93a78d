"""How a Report shows itself in a notebook: the two answers side by side, a hint, a fix, and the replay."""

from html import escape

import ipywidgets as w
import numpy as np
from IPython.display import publish_display_data

from mazelib.checking.report import Finding, Report
from mazelib.display import Bundle
from mazelib.drawing import style
from mazelib.drawing.board import Board
from mazelib.drawing.figures import Picture, single_size
from mazelib.drawing.markup import prose
from mazelib.drawing.panels import MazePanel, Panel, VisitedPanel, shown_lines
from mazelib.drawing.scene import State
from mazelib.tracing.search import pack
from mazelib.widgets import stills
from mazelib.widgets.base import View, button
from mazelib.widgets.stepping import Stepper


def verdict_html(headline: str, passed: bool | None, notes: tuple[str, ...] = ()) -> str:
    """A line of feedback. `passed` is None for an exercise not yet attempted."""
    sign, color = {True: ("✓", style.PATH), False: ("✗", "#cc3311"), None: ("○", "#888888")}[passed]
    more = "".join(f"<br>Note: {escape(note)}" for note in notes)
    frame = f"border-left: 4px solid {color}; padding: 3px 8px"
    return f'<div style="{frame}"><b>{sign} {escape(headline)}</b>{more}</div>'


def _details_html(finding: Finding) -> str:
    answers = f"Yours: {finding.yours}\nA right answer: {finding.right}"
    html = f'<div style="white-space: pre-wrap">{prose(finding.symptom)}\n{prose(answers)}</div>'
    fix = f"<details><summary>Show the fix</summary><div>{escape(finding.mistake.fix)}</div></details>"
    return f"{html}<div><b>Hint:</b> {escape(finding.mistake.hint)}</div>{fix * bool(finding.mistake.fix)}"


def _side(finding: Finding, index: int) -> tuple[Panel, State]:
    """The picture of their answer (0), or of a right one (1)."""
    maze, who, cells = finding.maze, ("yours", "a right answer")[index], finding.cells[index]
    grid = np.zeros(maze.shape, dtype=np.int32)
    drawn = np.ix_(shown_lines(maze.rows), shown_lines(maze.cols))
    if finding.numbers:
        what, *numbers = finding.numbers
        for cell in filter(maze.in_bounds, numbers[index]):
            grid[cell] = numbers[index][cell]
        most = max(max(side.values()) for side in numbers)
        panel = VisitedPanel(maze, f"{who}: {what}", grid[drawn], most)
        return panel, ((grid[drawn] > 0).astype(np.uint8), None)
    for cell in filter(maze.is_open if finding.joined else maze.in_bounds, cells or ()):
        grid[cell] = MazePanel.VISITED if finding.joined else MazePanel.FRONTIER
    title = who if cells is not None else f"{who}: {(finding.yours[:12], 'no path')[index]}"
    path = pack(cells or ()) if finding.joined else None
    return MazePanel(maze, title), (grid[drawn].astype(np.uint8), path)


class Failure(View):
    def __init__(self, headline: str, finding: Finding) -> None:
        super().__init__("Your answer beside a right one.")
        self._headline, self._finding = headline, finding
        panels, states = zip(*(_side(finding, index) for index in (0, 1)), strict=True)
        board = Board(panels, single_size(finding.maze, 2), keys=False)
        board.paint(states)
        self._image.value, self._image.width = board.png(), board.width
        parts = [w.HTML(verdict_html(headline, False)), self._image, w.HTML(_details_html(finding))]
        self._replay = w.VBox()
        if finding.run:
            self._open = button(f"Replay it from step {finding.step}, where it goes wrong", self._show_replay)
            self._open.add_class("mz-reveal").layout.align_self = "flex-start"
            parts.append(self._open)
        self._arrange(*parts, self._replay)

    def _show_replay(self) -> None:
        with self._reporting():
            if self._finding.run and not self._replay.children:
                self._replay.children = [Stepper(self._finding.run, step=self._finding.step)]
                self._open.layout.display = "none"

    def _summary(self) -> str:
        return self._headline


def _html(report: Report) -> str:
    """All that a report says, for where no widget is live."""
    if report._finding:
        return verdict_html(report._headline, False) + _details_html(report._finding)
    return verdict_html(report._headline, report.passed if report._attempted else None, report._notes)


def report_bundle(report: Report) -> Bundle:
    words = {"text/plain": repr(report), "text/html": _html(report)}
    if report._finding is None:
        return words, {}
    data, metadata = Failure(report._headline, report._finding)._repr_mimebundle_()
    return data | words, metadata


def show_report(report: Report) -> None:
    """Show a report in a notebook; a failure as a widget, with its still picture."""
    if report._finding is None:
        publish_display_data(*report_bundle(report))
        return
    view = Failure(report._headline, report._finding)
    picture = Picture(view._still(), int(view._image.width), repr(report))
    stills.publish(view.model_id, picture, _html(report))
