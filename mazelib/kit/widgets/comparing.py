"""`compare`: several solvers on one slider."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import ipywidgets as w
import numpy as np

from mazelib.kit.drawing import Board, MazePanel, Scene, State, markup, style
from mazelib.kit.execution import by_name
from mazelib.kit.tracing import Moment, Run, Solver, run_solver, summary
from mazelib.kit.widgets.replaying import Replay, Switches
from mazelib.maze import Maze
from mazelib.wording import count

_HEAD = ["solver", "cells taken", "frontier", "peak frontier", "visited", "result"]
_CLOCK = "At each tick every solver takes one cell. A retreat takes no time."


class Comparison(Replay):
    """The widget that `compare` returns. Its one clock is the number of cells taken."""

    def __init__(self, names: list[str], runs: list[Run], lecture: bool, hide: Iterable[str] | str) -> None:
        label = f"{', '.join(names)} side by side on one maze."
        super().__init__(label, runs, Switches([*names, "counts"], hide), "cells taken")
        size = style.LECTURE if lecture else style.LAPTOP
        roomy = replace(size, width=size.width * 3 // 2, height=size.height + 60)
        self._size = roomy if len(runs) <= 2 else size
        self._names, self._table = names, w.HTML().add_class("mz-say")
        self._arrange_with(self._table, lecture)
        self._replay(runs)

    def _replay(self, runs: Sequence[Run]) -> None:
        self._scenes, self._counts = list(map(Scene, runs)), list(map(_counts, runs))
        self._steps = list(map(_steps_by_tick, runs))
        last, at_end = max(map(len, self._steps)) - 1, 0 < self.slider.value == self.slider.max
        self._drop_board()
        self._rescale(last, last if at_end else min(self.slider.value, last))

    def _board(self) -> Board:
        panels = [
            MazePanel(scene.run.maze, name[:30], absent="hidden")
            if name in self._switches.hidden
            else scene.maze_panel(name[:30], retreats=scene.run.at(scene.run.last).retreat)
            for name, scene in zip(self._names, self._scenes, strict=True)
        ]
        return Board(panels, self._size)

    def _moments(self, tick: int) -> list[Moment]:
        pairs = zip(self._scenes, self._steps, strict=True)
        return [scene.run.at(steps[min(tick, len(steps) - 1)]) for scene, steps in pairs]

    def _states(self, tick: int) -> list[State | None]:
        return [
            None if name in self._switches.hidden else scene.maze_state(moment)
            for name, scene, moment in zip(self._names, self._scenes, self._moments(tick), strict=True)
        ]

    def _tells(self, name: str) -> bool:
        return not self._switches.hidden & {name, "counts"}

    def _show(self, position: int) -> None:
        rows, warnings = [_HEAD], ""
        for name, moment, counts in zip(self._names, self._moments(position), self._counts, strict=True):
            figures = ["unknown" if series is None else f"{series[moment.step]:,}" for series in counts]
            figures.append(_result(moment.run) if moment.final else "searching")
            rows.append([name, *(figures if self._tells(name) else ["hidden"] * len(figures))])
            warnings += markup.cut_off_html(moment.run, name)
        self._table.value = f'{markup.table_html(rows)}{warnings}<div class="mz-aside">{_CLOCK}</div>'
        self._image.value = self._png(self._states(position))

    def _still(self) -> bytes:
        return super()._still() if self._switches.hidden else self._png(self._states(self.slider.max))

    def _summary(self) -> str:
        return "\n".join(
            summary(scene.run)
            if self._tells(name)
            else f"{name}: hidden. {markup.cut_off(scene.run, name)}".strip()
            for name, scene in zip(self._names, self._scenes, strict=True)
        )

    def _forget(self) -> None:
        del self._scenes, self._steps, self._counts


def _steps_by_tick(run: Run) -> list[int]:
    """The step on show after 0, 1, 2, ... cells taken. The last tick includes the retreats that follow."""
    return [*[0, *run.takes][:-1], run.last]


def _counts(run: Run) -> list[np.typing.NDArray[np.intp] | None]:
    """After each step: cells taken, frontier, peak frontier and visited."""
    frontier, visited = (run.sizes(role) if role else None for role in (run.frontier, run.visited))
    peak = None if frontier is None else np.maximum.accumulate(frontier)
    taken = np.searchsorted(run.takes, range(run.last + 1), side="right") if run.last else None
    return [taken, frontier, peak, visited]


def _result(run: Run) -> str:
    if run.outcome.unwritten:
        return "not attempted yet"
    if run.outcome.stopped:
        return f"cut off: {run.outcome.error or run.outcome.stopped}"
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

    The slider counts cells taken, so a retreat takes no time. `hide` names solvers, or "counts", to hold
    back. The key B reveals them in the order given.

    >>> from mazelib import bfs, dfs, example
    >>> compare([bfs, dfs], example("corridor"))
    bfs on the 1x8 maze: 3 cells taken. The path has 1 move.
    dfs on the 1x8 maze: 8 cells taken. The path has 1 move.
    """
    named = by_name(solvers)
    return Comparison(list(named), [run_solver(solver, maze) for solver in named.values()], lecture, hide)
