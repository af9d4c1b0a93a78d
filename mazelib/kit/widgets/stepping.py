"""`stepper`: one solver on one maze, step by step or line by line."""

from collections.abc import Iterable, Sequence

import ipywidgets as w

from mazelib.kit.drawing import Board, Scene, markup, strip, style
from mazelib.kit.tracing import Moment, Run, Solver, can_follow_lines, run_solver, summary, with_lines
from mazelib.kit.widgets.replaying import Replay, Switches
from mazelib.maze import Maze

PARTS = ("visited", "previous", "frontier", "sentence", "code")
_SHORT = 120  # a built-in solver's run of so few steps is recorded line by line from the outset
_BY_LINE = "small step"  # what the slider counts, line by line
_TRY_LINES = '<div class="mz-aside">To follow it all the same, tick "line by line".</div>'


class Stepper(Replay):
    """The widget that `stepper` returns."""

    def __init__(self, run: Run, lecture: bool, hide: Iterable[str] | str = (), step: int = 0) -> None:
        label = f"{run.name} on the maze, with heatmaps of visited and previous."
        super().__init__(label, [run], Switches(PARTS, hide))
        self._size = style.LECTURE if lecture else style.LAPTOP
        self._words, self._code = w.HTML().add_class("mz-words"), w.HTML().add_class("mz-code")
        self._by_line = w.Checkbox(description="line by line", indent=False, layout={"width": "auto"})
        self._bar.children += (self._by_line,)
        self._arrange_with(w.HBox([self._words, self._code]), lecture)
        if run.keeps_paths:
            self.add_class("mz-paths")
        self._load(run)
        self._go(step)
        self._by_line.observe(lambda _: self._change_mode(), "value")

    def _load(self, run: Run) -> None:
        if self._by_line.value or run.last <= _SHORT:
            run = with_lines(run)
        self._run, self._scene, self._text = run, Scene(run), markup.StepText(run)
        self._listing = self._text.listing()
        self._by_line.disabled = not can_follow_lines(run)
        self._by_line.description = "too long for line by line" if self._by_line.disabled else "line by line"
        self._drop_board()

    def _board(self) -> Board:
        return Board(self._scene.panels(), self._size)

    def _moment(self, position: int) -> Moment:
        return self._run.at_line(position) if self.slider.description == _BY_LINE else self._run.at(position)

    def _show(self, position: int) -> None:
        moment, lecture = self._moment(position), self._size is style.LECTURE
        hidden = self._scene.hidden = self._switches.hidden
        room = 6 if lecture and "code" not in hidden else 11
        # The words go first: the browser lays them out while the picture is being made.
        words = self._text.words(moment, hidden, room, variables=moment.by_line or not lecture)
        has_only_lines = self._run.ticks and not self._run.last and not self._run.outcome.unwritten
        self._words.value = words + (_TRY_LINES if has_only_lines and not moment.by_line else "")
        self._image.value = self._png(self._scene.states(moment))
        self._code.value = '<div class="mz-heading">code: hidden</div>' if "code" in hidden else self._listing

    def _go(self, step: int) -> None:
        run, step = self._run, min(step, self._run.last)
        by_line = self._by_line.value and run.ticks
        self.slider.description = _BY_LINE if by_line else "step"
        self._rescale(*((run.ticks - 1, run.at(step).time) if by_line else (run.last, step)))

    def _change_mode(self) -> None:
        with self._reporting():
            step = self._moment(self.slider.value).step
            if not self._run.ticks:
                self._load(self._run)
            self._go(step)

    def _replay(self, runs: Sequence[Run]) -> None:
        step = self._moment(self.slider.value).step
        at_end = 0 < step == self._run.last
        self._load(runs[0])
        self._go(self._run.last if at_end else step)

    def _still(self) -> bytes:
        if self._switches.hidden:  # the end of the run would answer the class's questions
            return super()._still()
        if self._run.frontier and not self._run.keeps_paths and 4 <= self._run.last <= _SHORT:
            return strip(self._scene)
        return self._png(self._scene.states(self._run.at(self._run.last)))

    def _summary(self) -> str:
        if hidden := ", ".join(sorted(self._switches.hidden)):
            return f"{self._run.name}, step by step. Hidden: {hidden}. {markup.cut_off(self._run)}".strip()
        return summary(self._run)

    def _forget(self) -> None:
        del self._run, self._scene


def stepper(solver: Solver, maze: Maze, *, lecture: bool = False, hide: Iterable[str] | str = ()) -> Stepper:
    """Replay any `solver(maze)` on a slider.

    `lecture` makes it large enough for a projector. `hide` names parts to hold back: "visited",
    "previous", "frontier", "sentence", "code". The key B reveals them in the order given.

    >>> from mazelib import bfs, example
    >>> widget = stepper(bfs, example("tiny"))
    >>> widget.slider.value = 3
    >>> widget
    bfs on the 3x3 maze: 6 cells taken. The path has 4 moves.
    """
    return Stepper(run_solver(solver, maze), lecture, hide)
