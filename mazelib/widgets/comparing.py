"""`compare`: several solvers on one slider."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import ipywidgets as w
import numpy as np

from mazelib.drawing import markup, style
from mazelib.drawing.board import Board
from mazelib.drawing.scene import Scene, State
from mazelib.maze import Maze, MazeError, require_maze
from mazelib.tracing.record import Run
from mazelib.tracing.running import Solver, name_of, run_solver
from mazelib.tracing.sentences import summary
from mazelib.widgets.base import styled
from mazelib.widgets.player import Player
from mazelib.widgets.stepping import order_menu, switches
from mazelib.words import count

_HEAD = ["solver", "cells taken", "frontier", "peak frontier", "visited", "result"]


class Comparison(Player):
    """The widget that `compare` returns."""

    def __init__(
        self, solvers: list[tuple[str, Solver]], maze: Maze, lecture: bool, hide: Iterable[str] | str
    ) -> None:
        self._names, self._solvers = [name for name, _ in solvers], [solver for _, solver in solvers]
        self._switches = switches([*dict.fromkeys([*self._names, "counts"])], hide)
        self._load(maze)
        super().__init__(f"{', '.join(self._names)} side by side on one maze.", self._last)
        size = style.LECTURE if lecture else style.LAPTOP
        roomy = replace(size, width=size.width * 3 // 2, height=size.height + 60)
        self._size = roomy if len(solvers) <= 2 else size
        self._table, order = styled(w.HTML(), "mz-say"), order_menu(maze)
        self._bar.children += (order,)
        self._arrange_with(self._switches, self._table, lecture)
        self._show(0)
        order.observe(lambda change: self._reorder(maze.replace(directions=change.new)), "value")

    def _load(self, maze: Maze) -> None:
        self._scenes = [Scene(run_solver(solver, maze)) for solver in self._solvers]
        self._last = max(scene.run.last for scene in self._scenes)
        self._counts = [_counts(scene.run) for scene in self._scenes]

    def _reorder(self, maze: Maze) -> None:
        with self._reporting():
            self._load(maze)
            self._drop_board()
            self._rescale(self._last, self._last if self.slider.value == self.slider.max else 0)

    def _board(self) -> Board:
        pairs = zip(self._names, self._scenes, strict=True)
        return Board([scene.maze_panel(name[:30]) for name, scene in pairs], self._size)

    def _states(self, step: int) -> list[State | None]:
        return [
            scene.maze_state(scene.run.at(min(step, scene.run.last))) if self._switches[name].value else None
            for name, scene in zip(self._names, self._scenes, strict=True)
        ]

    def _show(self, position: int) -> None:
        self._image.value = self._png(self._states(position))
        rows = [_HEAD]
        for name, scene, counts in zip(self._names, self._scenes, self._counts, strict=True):
            step = min(position, scene.run.last)
            figures = ["unknown" if series is None else f"{series[step]:,}" for series in counts]
            figures.append(_result(scene.run) if step == scene.run.last else "searching")
            shown = self._switches["counts"].value and self._switches[name].value
            rows.append([name, *(figures if shown else "?" * len(figures))])
        self._table.value = markup.table_html(rows)

    def _still(self) -> bytes:
        return self._png(self._states(self._last))

    def _summary(self) -> str:
        return "\n".join(summary(scene.run) for scene in self._scenes)

    def _forget(self) -> None:
        del self._scenes, self._counts


def _counts(run: Run) -> list[np.typing.NDArray[np.intp] | None]:
    """After each step: cells taken, frontier, peak frontier and visited."""
    frontier, visited = (run.sizes(role) if role else None for role in (run.frontier, run.visited))
    peak = None if frontier is None else np.maximum.accumulate(frontier)
    return [np.searchsorted(run.takes, range(run.last + 1), side="right"), frontier, peak, visited]


def _result(run: Run) -> str:
    if run.outcome.stopped:
        return run.outcome.error or run.outcome.stopped
    if run.fault:
        return "a wrong answer"
    return "no path" if run.path is None else f"path of {count(len(run.path) - 1, 'move')}"


def compare(
    solvers: Iterable[Solver] | Mapping[str, Solver],
    maze: Maze,
    *,
    lecture: bool = False,
    hide: Iterable[str] | str = (),
) -> Comparison:
    """Put several solvers, a list or a dict by name, on one slider with running counts.

    `hide` names solvers, or "counts", to hold back until their box is ticked.
    """
    require_maze(maze)
    named: list[tuple[str, Solver]] = []
    if isinstance(solvers, Mapping):
        named = [(str(name), solver) for name, solver in solvers.items()]
    elif isinstance(solvers, Iterable):
        named = [(name_of(solver), solver) for solver in solvers]
    if not named:
        raise MazeError("compare needs a list of solvers, as in compare([bfs, dfs], maze).")
    return Comparison(named, maze, lecture, hide)
