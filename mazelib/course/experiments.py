"""Lesson 6's measurements, and their plots."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from numpy.typing import NDArray

from mazelib.kit.drawing import Picture, style
from mazelib.kit.execution import as_a_grid, by_name, name_of, takes_a_grid
from mazelib.kit.tracing import Run, Solver, Timeline, run_solver
from mazelib.maze import Cell, Maze
from mazelib.wording import count

_LOOKS = (("#0072b2", "o"), ("#d55e00", "^"), ("#009e73", "s"), ("#cc79a7", "D"))
_TITLES = {
    "taken": "cells taken",
    "moves": "moves in the path",
    "peak": "peak frontier, in cells",
    "stored": "cells stored",
}


class Measures(NamedTuple):
    """One number for each maze. What can't be measured is NaN."""

    taken: NDArray[np.float64]
    moves: NDArray[np.float64]
    peak: NDArray[np.float64]  # the most cells in the frontier at once, counting each cell of a waiting path
    stored: NDArray[np.float64]  # the most in the frontier and in visited together


Results = Mapping[str, Measures]


def measure(solvers: Iterable[Solver], mazes: Iterable[Maze]) -> dict[str, Measures]:
    """Run each solver on each maze. The result is by the solver's name.

    A run that was cut off counts as NaN, and a notice says so. So do the cells of a solver whose steps were
    not recognized.

    >>> from mazelib import bfs, example
    >>> measure([bfs], [example("tiny"), example("small")])["bfs"].taken.tolist()
    [6.0, 15.0]
    """
    mazes = list(mazes)
    return {name: _measures(solver, mazes) for name, solver in by_name(solvers).items()}


def _measures(solver: Solver, mazes: list[Maze]) -> Measures:
    numbers, reasons = np.full((len(mazes), len(Measures._fields)), np.nan), []
    for index, maze in enumerate(mazes):
        run = run_solver(solver, maze)
        if run.outcome.stopped:
            reasons.append(run.outcome.stopped)
        else:
            frontier, visited = _cells_held(run, run.frontier), _cells_held(run, run.visited)
            moves = np.nan if run.path is None else len(run.path) - 1
            taken = run.at(run.last).taken or np.nan  # a run that is followed takes the start at least
            numbers[index] = taken, moves, frontier.max(), (frontier + visited).max()
    if reasons:
        where = f"{len(reasons)} of {count(len(mazes), 'maze')}"
        print(
            f"{name_of(solver)} was cut off on {where}, so those count as NaN. {reasons[0]}", file=sys.stderr
        )
    return Measures(*numbers.T)


def _cells_held(run: Run, role: Timeline | None) -> NDArray[Any]:
    """How many cells a role holds after each step."""
    if not role or not role.trail:
        return run.sizes(role) if role else np.array([np.nan])
    lengths = np.zeros(len(role.cells))
    by_last_move: dict[tuple[Cell | None, ...], float] = {}
    for index, path in enumerate(map(role.trail, range(len(lengths)))):
        # The tracer leaves out the middle of a long path. It is one cell longer than the path it came from.
        lengths[index] = by_last_move.get(tuple(path[-3:-1]), np.nan) + 1 if None in path else len(path)
        by_last_move[tuple(path[-2:])] = lengths[index]
    return np.array([lengths[run.at(step).held(role)].sum() for step in range(run.last + 1)])


@contextmanager
def _plots(panels: int, height: float = 2.9) -> Iterator[Any]:
    with (
        style.own_settings(),
        rc_context({"font.size": 9, "axes.spines.top": False, "axes.spines.right": False}),
    ):
        figure = Figure(figsize=(8.6, height), dpi=200, layout="constrained")
        yield figure.subplots(1, panels, squeeze=False)[0]


def _picture(figure: Figure, lines: Iterable[str]) -> Picture:
    file = BytesIO()
    figure.savefig(file, format="png")
    return Picture(file.getvalue(), 860, "\n".join(lines))


def _means(label: object, results: Results) -> Iterator[str]:
    for name, measures in results.items():
        yield f"{label}, {name}: " + ", ".join(f"{k} {v.mean():.1f}" for k, v in measures._asdict().items())


def _swarm(
    ax: Any, values: NDArray[np.float64], x: float, width: float, index: int, label: str | None
) -> None:
    """A dot for each value, and the mean as a bar that carries its number."""
    color, marker = _LOOKS[index % len(_LOOKS)]
    spread = x + np.linspace(-0.3, 0.3, len(values)) * width
    ax.scatter(spread, values, s=7, c=color, marker=marker, alpha=0.5, lw=0, label=label)
    if np.isnan(mean := values.mean()):
        ax.text(x, 0, " not all measured", rotation=90, ha="center", va="bottom", size=8)
        return
    ax.hlines(mean, x - 0.48 * width, x + 0.48 * width, color="black")
    plate = {"boxstyle": "round,pad=0.12", "fc": "white", "ec": "black", "lw": 0.5}
    ax.text(x, mean, f"{mean:.0f}", ha="center", va="center_baseline", size=7.5, bbox=plate)


def plot_measures(**groups: Results) -> Picture:
    """The four measures: a dot for each maze, and a labelled bar at each mean.

    >>> from mazelib import bfs, example
    >>> plot_measures(tiny=measure([bfs], [example("tiny")]))
    tiny, bfs: taken 6.0, moves 4.0, peak 2.0, stored 7.0
    """
    with _plots(4, 3.2) as axes:
        for ax, (field, title) in zip(axes, _TITLES.items(), strict=True):
            for place, results in enumerate(groups.values()):
                width = 0.84 / len(results)
                for index, (name, measures) in enumerate(results.items()):
                    x = place - 0.42 + (index + 0.5) * width
                    _swarm(ax, getattr(measures, field), x, width, index, None if place else name)
            ax.set_xticks(range(len(groups)), list(groups))
            ax.set(title=title, ylim=(0, ax.get_ylim()[1] * 1.06))
        legend = {"loc": "outside lower center", "ncols": 4, "markerscale": 3, "frameon": False}
        title = "a dot is one maze; the numbered bar is the mean"
        ax.figure.legend(*ax.get_legend_handles_labels(), title=title, **legend)
        return _picture(ax.figure, (line for group in groups.items() for line in _means(*group)))


def plot_growth(by_cells: Mapping[int, Results]) -> Picture:
    """The mean of each measure against the number of cells in the maze.

    >>> from mazelib import bfs, example
    >>> plot_growth({9: measure([bfs], [example("tiny")])})
    9, bfs: taken 6.0, moves 4.0, peak 2.0, stored 7.0
    """
    with _plots(4, 2.6) as axes:
        for ax, (field, title) in zip(axes, _TITLES.items(), strict=True):
            for index, name in enumerate(next(iter(by_cells.values()))):
                means = [getattr(results[name], field).mean() for results in by_cells.values()]
                color, marker = _LOOKS[index % len(_LOOKS)]
                ax.plot(list(by_cells), means, color=color, marker=marker, label=name)
            ax.set(title=title, xlabel="cells in the maze", xlim=(0, None), ylim=(0, None))
        axes[0].legend(frameon=False)
        return _picture(ax.figure, (line for group in by_cells.items() for line in _means(*group)))


def plot_times(solvers: Iterable[Callable[..., list[Cell] | None]], maze: Maze) -> Picture:
    """Time each solver on this computer. Times differ from run to run, so only the picture has them.

    >>> from mazelib import bfs, example
    >>> plot_times([bfs], example("tiny"))
    bfs: 4 moves
    """
    names, seconds, lines = [], [], []
    for solver in solvers:
        arguments = as_a_grid(maze) if takes_a_grid(solver) else (maze,)
        began = perf_counter()
        path = solver(*arguments)
        seconds.append(perf_counter() - began)
        lines.append(f"{name_of(solver)}: {count(len(path) - 1, 'move') if path else 'no path'}")
        names.append(lines[-1])
    with _plots(1, 1.4) as (ax,):
        ax.bar_label(ax.barh(names[::-1], seconds[::-1], color=_LOOKS[0][0]), fmt="%.3f s", padding=4)
        ax.set(xlabel="seconds on this computer", xlim=(0, max(seconds) * 1.12))
        return _picture(ax.figure, lines)
