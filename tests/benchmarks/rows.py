"""Timing, the rows of the table, and the figure that the stepper is held against."""

import io
import re
from statistics import median
from time import perf_counter

import numpy as np
from matplotlib.figure import Figure


def seconds(action, repeats=5):
    times = []
    for _ in range(repeats):
        began = perf_counter()
        action()
        times.append(perf_counter() - began)
    return median(times)


def in_turns(actions, rounds):
    """The median time of each action. They take turns, so that they share the machine's moods."""
    turns = [[seconds(action, 1) for action in actions] for _ in range(rounds)]
    return [median(times) for times in zip(*turns, strict=True)]


def spread(last):
    """Slider positions all over a run, each far from the one before: the slowest kind of move."""
    return [(1 + 7 * k % 15) * last // 16 for k in range(15)]


def ms(time):
    return f"{time * 1000:,.{1 if time < 0.1 else 0}f} ms"


def verdict(met, target):
    return f"{target}: {'met' if met else '**missed**'}"


def within(what, ours, name, theirs, limit=None):
    target = verdict(ours <= limit * theirs, f"within {limit}x") if limit else ""
    return what, ms(ours), f"{name} {ms(theirs)}", f"{ours / theirs:.2f}x", target


def faster(what, ours, name, theirs, least):
    target = verdict(theirs >= least * ours, f"{least}x faster")
    return what, ms(ours), f"{name} {ms(theirs)}", f"{theirs / ours:.1f}x faster", target


def all_under(what, values, limit, unit, digits):
    ours = " ".join(f"{value:.{digits}f}" for value in values)
    return what, f"{ours} {unit}", "", "", verdict(max(values) < limit, f"under {limit} {unit}")


def middle(runs):
    """Of one row from several runs, that with the median result (or figure, where it has no result)."""

    def figure(row):
        _, ours, _, result, _ = row
        return max(map(float, re.findall(r"\d+(?:\.\d+)?", (result or ours).replace(",", ""))), default=0)

    return sorted(runs, key=figure)[len(runs) // 2]


def fill(figure, maze, step):
    """The usual way: three imshow panels and a color bar, with no numbers or arrows."""
    previous = np.zeros(maze.shape)
    previous[step.visited] = 1
    axes = figure.subplots(1, 3)
    for ax, title, grid in zip(
        axes, ["maze", "visited", "previous"], [maze.walls, step.visited, previous], strict=True
    ):
        image = ax.imshow(grid, interpolation="nearest", vmin=0, vmax=1)
        ax.set_title(title)
    figure.colorbar(image, ax=axes[1])
    return figure


def new_png(maze, step):
    file = io.BytesIO()
    fill(Figure(figsize=(9, 2.9), dpi=200), maze, step).savefig(file, format="png")
    return file.getvalue()
