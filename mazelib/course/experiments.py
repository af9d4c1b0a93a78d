"""Lesson 6's measurements, and their plots."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from io import BytesIO
from time import perf_counter
from typing import Any, NamedTuple

import matplotlib.style
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from mazelib.drawing.board import LOCK
from mazelib.drawing.figures import Picture
from mazelib.maze import Cell, Maze
from mazelib.tracing.running import Solver, name_of, run_solver

_LOOKS = (("#0072b2", "o"), ("#d55e00", "^"), ("#009e73", "s"), ("#cc79a7", "D"))
_TITLES = {
    "taken": "cells taken",
    "moves": "moves in the path",
    "peak": "peak frontier",
    "stored": "cells stored",
}


class Measures(NamedTuple):
    """One number for each maze. What can't be measured is NaN."""

    taken: NDArray[np.float64]
    moves: NDArray[np.float64]
    peak: NDArray[np.float64]  # the most cells in the frontier at once
    stored: NDArray[np.float64]  # the most in the frontier and in visited together


Results = Mapping[str, Measures]


def measure(solvers: Iterable[Solver], mazes: Iterable[Maze]) -> dict[str, Measures]:
    """Run each solver on each maze. The result is by the solver's name."""
    mazes = list(mazes)
    return {
        name_of(solver): Measures(*np.array([_measured(solver, maze) for maze in mazes]).reshape(-1, 4).T)
        for solver in solvers
    }


def _measured(solver: Solver, maze: Maze) -> tuple[float, ...]:
    run = run_solver(solver, maze)
    frontier, visited = (
        run.sizes(role) if role else np.array([np.nan]) for role in (run.frontier, run.visited)
    )
    moves = np.nan if run.path is None else len(run.path) - 1
    return run.at(run.last).taken, moves, frontier.max(), (frontier + visited).max()


@contextmanager
def _plots(count: int, height: float = 2.9) -> Iterator[Any]:
    with LOCK, matplotlib.style.context(["default", {"font.size": 9}]):
        axes = Figure(figsize=(8.6, height), dpi=200, layout="constrained").subplots(1, count, squeeze=False)[
            0
        ]
        for ax in axes:
            ax.spines[["top", "right"]].set_visible(False)
        yield axes


def _picture(figure: Figure, lines: Iterable[str]) -> Picture:
    file = BytesIO()
    figure.savefig(file, format="png")
    return Picture(file.getvalue(), 860, "\n".join(lines))


def _means(label: object, results: Results) -> Iterator[str]:
    for name, measures in results.items():
        yield f"{label}, {name}: " + ", ".join(f"{k} {v.mean():.1f}" for k, v in measures._asdict().items())


def plot_measures(**groups: Results) -> Picture:
    """The four measures: a dot for each maze, and a labelled bar at each mean."""
    with _plots(4, 3.2) as axes:
        for ax, (field, title) in zip(axes, _TITLES.items(), strict=True):
            for place, results in enumerate(groups.values()):
                for index, (name, measures) in enumerate(results.items()):
                    values, (color, marker) = getattr(measures, field), _LOOKS[index % len(_LOOKS)]
                    width = 0.84 / len(results)
                    x = place - 0.42 + (index + 0.5) * width
                    spread = x + np.linspace(-0.3, 0.3, len(values)) * width
                    ax.scatter(
                        spread,
                        values,
                        s=7,
                        c=color,
                        marker=marker,
                        alpha=0.5,
                        lw=0,
                        label=None if place else name,
                    )
                    ax.hlines(values.mean(), x - 0.4 * width, x + 0.4 * width, color="black")
                    ax.annotate(
                        f"{values.mean():.0f}",
                        (x, values.max()),
                        (0, 3),
                        textcoords="offset points",
                        ha="center",
                    )
            ax.set_xticks(range(len(groups)), list(groups))
            ax.set(title=title, ylim=(0, ax.get_ylim()[1] * 1.06))
        legend = {"loc": "outside lower center", "ncols": 4, "markerscale": 3, "frameon": False}
        title = "a dot is one maze; the black bar and the number are the mean"
        ax.figure.legend(*ax.get_legend_handles_labels(), title=title, **legend)
        return _picture(ax.figure, (line for group in groups.items() for line in _means(*group)))


def plot_growth(by_cells: Mapping[int, Results]) -> Picture:
    """The mean of each measure against the number of cells in the maze."""
    with _plots(4, 2.6) as axes:
        for ax, (field, title) in zip(axes, _TITLES.items(), strict=True):
            for index, name in enumerate(next(iter(by_cells.values()))):
                means = [getattr(results[name], field).mean() for results in by_cells.values()]
                color, marker = _LOOKS[index % len(_LOOKS)]
                ax.plot(list(by_cells), means, color=color, marker=marker, label=name)
            ax.set(title=title, xlabel="cells in the maze", xlim=(0, None), ylim=(0, None))
        axes[0].legend(frameon=False)
        return _picture(ax.figure, (line for group in by_cells.items() for line in _means(*group)))


def plot_times(solvers: Iterable[Callable[[Maze], list[Cell] | None]], maze: Maze) -> Picture:
    """Time each solver on this computer. Times differ from run to run, so only the picture has them."""
    names, seconds, lines = [], [], []
    for solver in solvers:
        began = perf_counter()
        path = solver(maze)
        seconds.append(perf_counter() - began)
        lines.append(f"{name_of(solver)}: {f'{len(path) - 1:,} moves' if path else 'no path'}")
        names.append(lines[-1])
    with _plots(1, 1.4) as (ax,):
        ax.bar_label(ax.barh(names[::-1], seconds[::-1], color=_LOOKS[0][0]), fmt="%.3f s", padding=4)
        ax.set(xlabel="seconds on this computer", xlim=(0, max(seconds) * 1.12))
        return _picture(ax.figure, lines)
