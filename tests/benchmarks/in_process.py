"""The benchmarks that need no browser."""

import compileall
import gc
import subprocess
import sys
import tracemalloc
from functools import cache, partial
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import networkx as nx
import numpy as np
import tcod.path
from pathfinding.core.grid import Grid
from pathfinding.finder.breadth_first import BreadthFirstFinder
from rows import faster, in_turns, new_png, seconds, verdict, within
from scipy.sparse import coo_array, csgraph

import mazelib
from mazelib import Maze, bfs, dfs, export, generate, parse, shortest_path, stepper, trace


@cache
def looped(side):
    return generate(side, side, loops=0.1, seed=1)


def imports():
    for package in (mazelib, np):  # pip does this, but uv does not
        compileall.compile_dir(package.__path__[0], quiet=1)

    def timed(statement):
        script = f"from time import perf_counter as now; began = now(); {statement}; print(now() - began)"
        return float(subprocess.check_output([sys.executable, "-c", script]))

    for names, limit in (("bfs, parse", 1.3), ("bfs, check, parse, trace", 2.5)):
        turns = [(timed(f"from mazelib import {names}"), timed("import numpy")) for _ in range(9)]
        ours, numpy = map(median, zip(*turns, strict=True))
        yield within(f"`from mazelib import {names}`", ours, "numpy", numpy, limit)


def exports():
    for side in (5, 15, 51):
        run = trace(bfs, looped(side))
        steps = [k * (len(run) - 1) // 39 for k in range(40)]
        with TemporaryDirectory() as folder:
            writers = [partial(export, run, f"{folder}/x.{kind}", steps=steps) for kind in ("pdf", "gif")]
            pdf, gif = in_turns(writers, 3)
        yield within(f"a page of a PDF export, {side}x{side}", pdf / 40, "a GIF's frame", gif / 40, 2)


def jumps(widget):
    random = Random(0)
    return seconds(lambda: setattr(widget.slider, "value", random.randrange(widget.slider.max)), 61)


def kernel():
    for side in (21, 201):
        maze = looped(side)
        figure = seconds(partial(new_png, maze, trace(bfs, maze)[-1]), 9)
        yield faster(f"one slider step, {side}x{side}", jumps(stepper(bfs, maze)), "a new figure", figure, 8)
        if side == 21:
            first = seconds(lambda maze=maze: stepper(bfs, maze)._repr_mimebundle_(), 9)
            yield within("first picture, 21x21", first, "a new figure", figure, 3)
    for solver in (bfs, dfs):
        small, large = (jumps(stepper(solver, looped(side))) for side in (201, 1001))
        yield within(f"jump in `{solver.__name__}`, 1001x1001", large, "201x201", small, 3)


def traced_bytes(action):
    """Bytes kept, and bytes at the peak."""
    tracemalloc.start()
    result = action()
    gc.collect()
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del result
    return kept, peak


def tracing():
    for side in (501, 1001):
        maze = looped(side)
        for solver in (bfs, dfs):
            what = f"`trace({solver.__name__})`, {side}x{side}"
            ours, plain = in_turns([partial(trace, solver, maze), partial(solver, maze)], 3)
            yield within(what, ours, "the plain solver", plain, 3)
    room = Maze(np.zeros((501, 501), dtype=bool), (0, 0), (500, 500))
    for solver in (bfs, dfs):
        kept = traced_bytes(partial(trace, solver, room))[0] / room.walls.size
        what = f"kept by `trace({solver.__name__})`, open 501x501"
        yield what, f"{kept:.0f} bytes a cell", "", "", verdict(kept <= 64, "at most 64")
    tasks = {
        "`stepper(bfs)`": lambda maze: partial(stepper, bfs, maze),
        "`shortest_path`": lambda maze: partial(shortest_path, maze),
        "`parse`": lambda maze: partial(parse, str(maze)),
    }
    for name, task in tasks.items():
        yield from time_growth(name, task)
        yield from memory_growth(task)


def traced_bfs(maze):
    return partial(trace, bfs, maze)


def time_growth(name, task):
    """Ten times the cells should cost at most ten times the time."""
    before, after = in_turns([task(looped(317)), task(looped(1001))], 3)
    yield within(f"{name}, 1001x1001", after, "317x317", before, 10)


def memory_growth(task):
    before, after = (traced_bytes(task(looped(side)))[1] / 1e6 for side in (317, 1001))
    target = verdict(after <= 10 * before, "within 10x")
    yield "its peak memory", f"{after:.0f} MB", f"317x317 {before:.1f} MB", f"{after / before:.2f}x", target


def by_ours(walls, end):
    return len(shortest_path(parse(walls, start=(0, 0), end=end)))


def by_pathfinding(walls, end):
    grid = Grid(matrix=(~walls).tolist())
    return len(BreadthFirstFinder().find_path(grid.node(0, 0), grid.node(*end[::-1]), grid)[0])


def edges(walls):
    number = np.arange(walls.size, dtype=np.int32).reshape(walls.shape)
    across, down = ~(walls[:, 1:] | walls[:, :-1]), ~(walls[1:] | walls[:-1])
    return np.r_[number[:, :-1][across], number[:-1][down]], np.r_[number[:, 1:][across], number[1:][down]]


def by_networkx(walls, end):
    graph = nx.Graph(zip(*(part.tolist() for part in edges(walls)), strict=True))
    return len(nx.shortest_path(graph, 0, end[0] * walls.shape[1] + end[1]))


def by_scipy(walls, end):
    pairs = edges(walls)
    graph = coo_array((np.ones(len(pairs[0])), pairs), shape=(walls.size, walls.size)).tocsr()
    previous = csgraph.breadth_first_order(graph, 0, directed=False)[1]
    path = [end[0] * walls.shape[1] + end[1]]
    while path[-1]:
        path.append(previous[path[-1]])
    return len([divmod(int(cell), walls.shape[1]) for cell in reversed(path)])


def by_tcod(walls, end):
    finder = tcod.path.Pathfinder(
        tcod.path.SimpleGraph(cost=(~walls).astype(np.int8), cardinal=1, diagonal=0)
    )
    finder.add_root((0, 0))
    return len(finder.path_to(end))


def races(peers, rounds):
    """For each grid, the time of each peer from an array of walls to a shortest path, set-up included."""
    scattered = np.random.default_rng(0).random((501, 501)) < 0.2
    scattered[:3, :3] = scattered[-3:, -3:] = False
    grids = {"perfect": generate(501, 501, seed=1).walls, "20% walls": scattered, "open": scattered & False}
    for label, walls in grids.items():
        actions = [partial(peer, walls, (500, 500)) for peer in peers]
        assert len({action() for action in actions}) == 1, "all must find a shortest path"
        yield label, f"`parse` and `shortest_path`, 501x501, {label}", in_turns(actions, rounds)


def solvers():
    for label, what, (ours, *theirs) in races([by_ours, by_scipy, by_tcod], 21):
        best, name = min(zip(theirs, ["scipy", "tcod"], strict=True))
        yield within(what, ours, name, best, 1 if label == "open" else 2)


def slow_peers():
    for _, what, (ours, pathfinding, networkx) in races([by_ours, by_pathfinding, by_networkx], 2):
        yield faster(what, ours, "pathfinding", pathfinding, 15)
        yield faster(what, ours, "networkx", networkx, 15)
