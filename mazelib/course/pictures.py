"""Still pictures and tables for the lessons."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from matplotlib.collections import LineCollection

from mazelib.cell_facts import level_grid, open_cells
from mazelib.display import Bundle
from mazelib.kit.drawing import (
    Board,
    MazePanel,
    Picture,
    Scene,
    VisitedPanel,
    markup,
    path_title,
    side_by_side,
    single_size,
    style,
)
from mazelib.kit.execution import by_name
from mazelib.kit.tracing import Solver, Trace, run_of, run_solver, summary
from mazelib.maze import Cell, Maze, MazeError, require_maze
from mazelib.paths import as_cells
from mazelib.wording import count


def show(maze: Maze, path: list[Cell] | None = None, **paths: list[Cell] | None) -> Picture:
    """A maze with a path; or, as in `show(maze, bfs=..., dfs=...)`, with several side by side.

    >>> from mazelib import bfs, example
    >>> show(example("tiny"), bfs(example("tiny")))
    a path of 4 moves
    """
    require_maze(maze)
    named = {f"{name}: ": cells for name, cells in paths.items()} or {"": path}
    listed = {name: None if cells is None else as_cells(cells) for name, cells in named.items()}
    return side_by_side([(name + path_title(maze, cells), maze, cells) for name, cells in listed.items()])


@style.own_settings()
def show_graph(maze: Maze) -> Picture:
    """A maze beside its graph: a node for each open cell, an edge for each pair of neighbors.

    >>> from mazelib import example
    >>> show_graph(example("tiny"))
    6 nodes, 6 edges
    """
    require_maze(maze)
    nodes = open_cells(maze)
    edges = {(min(cell, other), max(cell, other)) for cell in nodes for other in maze.neighbors(cell)}
    title = f"{count(len(nodes), 'node')}, {count(len(edges), 'edge')}"
    graph = MazePanel(replace(maze, walls=np.zeros(maze.shape, dtype=bool)), title)
    board = Board([MazePanel(maze, "maze"), graph], single_size(maze, 2), keys=False)
    for grid in graph.ax.collections:
        grid.set_visible(False)
    rows, cols = zip(*nodes, strict=True)
    graph.ax.add_collection(
        LineCollection([(a[::-1], b[::-1]) for a, b in edges], colors=style.WALL, zorder=1)
    )
    graph.ax.scatter(cols, rows, s=(graph.cell * 0.36) ** 2, c=style.VISITED, edgecolors=style.WALL, zorder=2)
    return Picture(board.png(), board.width, title)


def show_levels(maze: Maze) -> Picture:
    """Each cell that can be reached, numbered with its fewest moves from the start.

    >>> from mazelib import example
    >>> show_levels(example("tiny"))
    cells on each level: [1, 2, 1, 1, 1]
    """
    require_maze(maze)
    grid = level_grid(maze)
    panel = VisitedPanel(maze, "fewest moves from S", grid, int(grid.max()))
    board = Board([panel], single_size(maze), keys=False)
    board.paint([((grid >= 0).astype(np.uint8), None)])
    return Picture(board.png(), board.width, f"cells on each level: {np.bincount(grid[grid >= 0]).tolist()}")


def show_heatmaps(solvers: Iterable[Solver], maze: Maze) -> Picture:
    """A column for each solver: its `visited` above its `previous`, as they are when it stops.

    >>> from mazelib import bfs, example
    >>> show_heatmaps([bfs], example("tiny"))
    bfs on the 3x3 maze: 6 cells taken. The path has 4 moves.
    """
    scenes = [Scene(run_solver(solver, maze)) for solver in by_name(solvers).values()]
    panels = [scene.visited_panel() for scene in scenes] + [scene.previous_panel() for scene in scenes]
    for panel, scene in zip(panels, scenes * 2, strict=True):
        panel.title, panel.ends_in_corner = f"{scene.run.name}: {panel.title}", False
    board = Board(panels, style.Size(1320 if len(scenes) < 3 else 900, 330, 12, 44), across=len(scenes))
    _, visited, previous = zip(*(scene.states(scene.run.at(scene.run.last)) for scene in scenes), strict=True)
    board.paint([*visited, *previous])
    return Picture(board.png(), board.width, "\n".join(summary(scene.run) for scene in scenes))


@dataclass(frozen=True, repr=False)
class Table:
    rows: list[list[str]]

    def __repr__(self) -> str:
        return "\n".join(" | ".join(row).rstrip() for row in self.rows)

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        html = re.sub("<(td|th)>", r'<\1 style="text-align: left">', markup.table_html(self.rows))
        return {"text/html": html, "text/plain": repr(self)}, {}


def trace_table(trace: Trace) -> Table:
    """The table that you would write when tracing the search with pencil and paper.

    >>> from mazelib import bfs, parse, trace
    >>> trace_table(trace(bfs, parse("SE"))).rows[2]
    ['1', '(0,0)', '(0,1)', '(0,1)']
    """
    run = run_of(trace)
    if run.last > 200:
        raise MazeError(f"{run.last:,} steps are too many for a table. Use a smaller maze, or the stepper.")
    return Table(markup.trace_rows(run))
