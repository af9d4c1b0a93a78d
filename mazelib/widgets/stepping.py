"""`stepper`: one solver on one maze, step by step or line by line."""

from collections.abc import Iterable

import ipywidgets as w

from mazelib.drawing import markup, style
from mazelib.drawing.board import Board
from mazelib.drawing.scene import Scene
from mazelib.maze import Maze, MazeError
from mazelib.tracing.guard import CLASSROOM
from mazelib.tracing.record import Moment, Run
from mazelib.tracing.running import Solver, run_by_line, run_solver
from mazelib.tracing.sentences import summary
from mazelib.widgets.base import styled
from mazelib.widgets.player import Player

PARTS = ("visited", "previous", "frontier", "sentence", "code")
_SHORT = 120  # a built-in solver's run of so few steps is recorded line by line from the outset


def order_menu(maze: Maze) -> w.Dropdown:
    """The choice of direction order, among the moves that the maze allows."""
    orders = ("RLUD", "LDRU", "URDL", "DRUL", "DULR", "UDLR", "RDLU", "LURD")
    allowed = ("".join(letter for letter in order if letter in maze.directions) for order in orders)
    options = list(dict.fromkeys([maze.directions, *allowed]))
    return w.Dropdown(options=options, description="order", layout={"width": "auto"})


def switches(parts: Iterable[str], hide: Iterable[str] | str) -> dict[str, w.Checkbox]:
    """A checkbox for each part that can be hidden."""
    parts, hidden = list(parts), {hide} if isinstance(hide, str) else set(hide)
    if unknown := hidden - set(parts):
        raise MazeError(f"Can't hide {unknown.pop()!r}. The parts are {', '.join(map(repr, parts))}.")
    layout = {"width": "auto", "margin": "0 12px 0 4px"}
    return {p: w.Checkbox(p not in hidden, description=p, indent=False, layout=layout) for p in parts}


class Stepper(Player):
    """The widget that `stepper` returns."""

    def __init__(
        self, run: Run, lecture: bool = False, hide: Iterable[str] | str = (), step: int = 0
    ) -> None:
        self._switches = switches(PARTS, hide)
        super().__init__(f"{run.name} on the maze, with heatmaps of visited and previous.", run.last)
        self._size = style.LECTURE if lecture else style.LAPTOP
        self._words, self._code = styled(w.HTML(), "mz-words"), styled(w.HTML(), "mz-code")
        self._order = order_menu(run.maze)
        self._by_line = w.Checkbox(description="line by line", indent=False, layout={"width": "auto"})
        self._bar.children += (self._order, self._by_line)
        self._arrange_with(self._switches, w.HBox([self._words, self._code]), lecture)

        self._load(run)
        self._rescale(run.last, step)
        self._order.observe(lambda _: self._reorder(), "value")
        self._by_line.observe(lambda _: self._change_mode(), "value")

    def _load(self, run: Run) -> None:
        if not run.ticks and (self._by_line.value or run.last <= _SHORT) and _fits(run):
            run = run_by_line(run.solver, run.maze)[0]
        self._run, self._scene, self._listing = run, Scene(run), markup.Listing(run)
        self._by_line.disabled = not (run.ticks or _fits(run))
        self._by_line.tooltip = "This run is too long to follow line by line." * self._by_line.disabled
        self._drop_board()

    def _board(self) -> Board:
        return Board(self._scene.panels(), self._size)

    def _moment(self, position: int) -> Moment:
        return self._run.at_line(position) if self.slider.description == "moment" else self._run.at(position)

    def _show(self, position: int) -> None:
        moment, on = self._moment(position), {part: box.value for part, box in self._switches.items()}
        maze, visited, previous = self._scene.states(moment)
        png = self._png([maze, visited if on["visited"] else None, previous if on["previous"] else None])
        lecture = self._size is style.LECTURE
        told = on["visited"] and on["previous"] and on["frontier"]  # or the variables would give them away
        words = [
            markup.sentence_html(moment)
            if on["sentence"]
            else f'<div class="mz-sentence">Step {moment.step}.</div>',
            markup.frontier_html(moment, 6 if lecture and on["code"] else 11) if on["frontier"] else "",
            markup.variables_html(moment) if told and (self._by_line.value or not lecture) else "",
        ]
        self._image.value = png
        self._words.value = "".join(words)
        self._code.value = self._listing.html(moment.place)
        self._code.layout.display = None if on["code"] else "none"

    def _go(self, step: int) -> None:
        by_line = self._by_line.value and self._run.ticks
        self.slider.description = "moment" if by_line else "step"
        run = self._run
        self._rescale(*((run.ticks - 1, run.at(step).time) if by_line else (run.last, step)))

    def _change_mode(self) -> None:
        with self._reporting():
            step = self._moment(self.slider.value).step
            if not self._run.ticks:
                self._load(self._run)
            self._go(min(step, self._run.last))

    def _reorder(self) -> None:
        with self._reporting():
            at_end = 0 < self.slider.value == self.slider.max
            self._load(run_solver(self._run.solver, self._run.maze.replace(directions=self._order.value)))
            self._go(self._run.last if at_end else 0)

    def _still(self) -> bytes:
        if not all(box.value for box in self._switches.values()):
            return super()._still()
        return self._png(self._scene.states(self._run.at(self._run.last)))

    def _summary(self) -> str:
        return summary(self._run)

    def _forget(self) -> None:
        del self._run, self._scene


def _fits(run: Run) -> bool:
    """Can a built-in solver's run be recorded again, line by line, within the guard's budget?"""
    cells = run.maze.rows * run.maze.cols
    return cells <= CLASSROOM and run.last <= max(2 * cells, min(80 * cells, 2_000)) and not run.outcome.why


def stepper(solver: Solver, maze: Maze, *, lecture: bool = False, hide: Iterable[str] | str = ()) -> Stepper:
    """Replay any `solver(maze)` on a slider.

    `lecture` makes it large enough for a projector. `hide` names parts to hold back until their box is
    ticked: "visited", "previous", "frontier", "sentence", "code".
    """
    return Stepper(run_solver(solver, maze), lecture, hide)
