"""Still pictures: a maze, a step, a whole run, and a wrong answer beside a right one."""

import base64
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from mazelib.display import Bundle
from mazelib.fast_bfs import shortest_path
from mazelib.kit.drawing import markup, style
from mazelib.kit.drawing.board import Board
from mazelib.kit.drawing.panels import PT, MazePanel, Panel, VisitedPanel, shown_lines
from mazelib.kit.drawing.scene import Scene, State
from mazelib.kit.tracing import Step, action, moment_of, pack
from mazelib.maze import Cell, Maze, MazeError, require_maze
from mazelib.paths import as_cells, validate_path
from mazelib.wording import clipped, count


@dataclass(frozen=True, repr=False)
class Picture:
    """A PNG of double density, with the text that stands for it."""

    png: bytes
    width: int
    text: str

    def __repr__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        data = {"image/png": base64.b64encode(self.png).decode(), "text/plain": self.text}
        return data, {"image/png": {"width": self.width}}


def maze_bundle(maze: Maze) -> Bundle:
    picture = side_by_side([(f"{maze.rows}x{maze.cols} maze", maze, None)])
    return replace(picture, text=repr(maze))._repr_mimebundle_()


def single_size(maze: Maze, panels: int = 1) -> style.Size:
    """A size for a picture that has no heatmaps beside it, and so has room to be larger."""
    cell = min(44, 340 / maze.rows, (800 / panels - 50) / maze.cols)
    return style.Size(3 * int(max(250, cell * maze.cols + 52)), 340, 12, 44)


def side_by_side(views: Sequence[tuple[str, Maze, list[Cell] | None]]) -> Picture:
    """Mazes of one shape, each with a title and perhaps a path. The first one's notes go below."""
    maze = views[0][1]
    size = single_size(maze, len(views))
    if maze.notes:
        size = replace(size, width=max(size.width, 1260 // len(views)))
    panels = [MazePanel(shown, title) for title, shown, _ in views]
    board = Board(panels, size, keys=False, caption=" ".join(maze.notes))
    board.paint([(panel.blank(), pack(view[2] or [])) for panel, view in zip(panels, views, strict=True)])
    return Picture(board.png(), board.width, "\n".join(title for title, _, _ in views))


def path_title(maze: Maze, path: Sequence[Cell] | None) -> str:
    if not path:
        return (
            f"{maze.rows}x{maze.cols} maze" if shortest_path(maze) else "no path: E can't be reached from S"
        )
    try:
        validate_path(maze, path)
    except MazeError:
        return f"{count(len(path), 'cell')}, not a path from S to E"
    return f"a path of {count(len(path) - 1, 'move')}"


@style.own_settings()
def strip(scene: Scene) -> bytes:
    """A run in one picture: three steps with the frontier under each, and below them the last step."""
    run = scene.run
    steps = [run.last * quarter // 4 for quarter in (1, 2, 3)]
    retreats = sorted(set(range(1, run.last)) - set(run.takes))
    if retreats and set(retreats).isdisjoint(steps):
        steps = sorted([steps[0], steps[2], retreats[0]])
    moments, last = [run.at(step) for step in steps], run.at(run.last)
    panels = [scene.maze_panel(f"step {each.step}: {action(each)}") for each in moments]
    ending = [scene.maze_panel(f"step {run.last}, the last"), scene.visited_panel(), scene.previous_panel()]
    board = Board([*panels, *ending], replace(style.LAPTOP, height=365))
    for panel, moment in zip(panels, moments, strict=True):
        heading, items = markup.waiting(moment, 5)
        panel.ax.legend([], [], frameon=False)  # the frontier takes the legend's place
        panel.ax.set_xlabel(
            heading + "\n" + " ".join(text for text, _ in items), fontsize=11 * PT, parse_math=False
        )
    board.paint([*map(scene.maze_state, moments), *scene.states(last)])
    return board.png()


def draw(maze: Maze, path: Iterable[Cell] | None = None, ax: Axes | None = None) -> Axes:
    """Draw a maze, and a path on it, on `ax` or on a new pyplot figure. Returns the Axes.

    >>> from mazelib import bfs, example
    >>> maze = example("tiny")
    >>> draw(maze, bfs(maze)).get_title()
    'a path of 4 moves'
    """
    require_maze(maze)
    cells = None if path is None else as_cells(path)
    if ax is None:
        figure = _new_figure((5.5, 5.5 * min(1, maze.rows / maze.cols + 0.15)))
        with style.own_settings():
            return draw(maze, cells, figure.add_subplot())
    box = ax.get_window_extent()
    panel = MazePanel(maze, path_title(maze, cells))
    with style.LOCK, rc_context({"text.usetex": False}):  # the caller's Axes keeps the caller's colors
        panel.attach(ax, min(box.width / maze.cols, box.height / maze.rows) * 100 / ax.figure.dpi, 13)
        if maze.notes:
            ax.set_xlabel(textwrap.fill(" ".join(maze.notes), 70), fontsize="small", parse_math=False)
    panel.paint(panel.blank(), pack(cells or []))
    return ax


def _new_figure(size: tuple[float, float] | None = None) -> Figure:
    # Not within own_settings: pyplot's first figure sets up the notebook's backend, which must last.
    from matplotlib import pyplot

    return pyplot.figure(figsize=size, facecolor=style.WHITE, layout=style.fixed_layout())


def draw_step(step: Step) -> Figure:
    """Draw a step's maze, `visited` and `previous`, with its sentence, on a new pyplot figure.

    >>> from mazelib import bfs, example, trace
    >>> figure = draw_step(trace(bfs, example("tiny"))[2])
    >>> [ax.get_title() for ax in figure.axes]
    ['maze', 'visited', 'previous']
    """
    moment = moment_of(step)
    scene, words = Scene(moment.run), [clipped(repr(step), 600), *moment.run.maze.notes]
    board = Board(scene.panels(), figure=_new_figure(), below=8, caption=" ".join(words))
    board.paint(scene.states(moment))
    return board.figure


_FURTHEST = 2  # cells off the grid that there is room for


class Answer(NamedTuple):
    title: str
    cells: Sequence[Cell] = ()
    is_path: bool = True
    numbers: dict[Cell, int] | None = None  # drawn in place of the cells


@style.own_settings()
def answers_picture(maze: Maze, answers: Sequence[Answer], asked: Cell | None, lecture: bool) -> Picture:
    """Answers side by side, drawn so that they differ wherever the answers do.

    The grid is widened to show any cell that lies just off it. `asked` gets a frame.
    """
    named = [cell for answer in answers for cell in answer.numbers or answer.cells]
    cells = pack([(0, 0), asked or (0, 0), *named])
    before = np.clip(-cells.min(axis=0), 0, _FURTHEST)
    after = np.clip(cells.max(axis=0) + 1 - maze.shape, 0, _FURTHEST)
    shift = int(before[0]), int(before[1])
    walls = np.pad(maze.walls, list(zip(before, after, strict=True)))
    wide = Maze(walls, _moved(maze.start, shift), _moved(maze.end, shift))

    most = max(max((answer.numbers or {(0, 0): 1}).values()) for answer in answers)
    panels, states = zip(*(_panel(wide, answer, shift, most) for answer in answers), strict=True)
    size = single_size(wide, 2)
    size = replace(style.LECTURE, width=1500, height=230) if lecture else replace(size, height=260)
    board = Board(panels, size, keys=False)
    board.paint(states)
    for panel, answer in zip(panels, answers, strict=True):
        _mark_margin(panel, maze, shift)
        _mark_cells(panel, [_moved(cell, shift) for cell in answer.cells], answer)
        if asked:
            row, col = _moved(asked, shift)
            frame = Rectangle((col - 0.5, row - 0.5), 1, 1, fill=False, ec=style.CURRENT, lw=2, zorder=5)
            panel.ax.add_artist(frame)
    return Picture(board.png(), board.width, " | ".join(answer.title for answer in answers))


def _moved(cell: Cell, shift: Cell) -> Cell:
    return cell[0] + shift[0], cell[1] + shift[1]


def _panel(maze: Maze, answer: Answer, shift: Cell, most: int) -> tuple[Panel, State]:
    grid, drawn = np.zeros(maze.shape, dtype=np.int32), np.ix_(shown_lines(maze.rows), shown_lines(maze.cols))
    if answer.numbers:
        for cell, number in answer.numbers.items():
            if maze.in_bounds(cell := _moved(cell, shift)):
                grid[cell] = number
        return VisitedPanel(maze, answer.title, grid[drawn], most), ((grid[drawn] > 0).astype(np.uint8), None)
    cells = [_moved(cell, shift) for cell in answer.cells]
    for cell in filter(maze.is_open if answer.is_path else maze.in_bounds, cells):
        grid[cell] = MazePanel.VISITED if answer.is_path else MazePanel.FRONTIER
    path = pack(cells) if answer.is_path else None
    return MazePanel(maze, answer.title), (grid[drawn].astype(np.uint8), path)


def _mark_margin(panel: Panel, maze: Maze, shift: Cell) -> None:
    """Hatch what is off the real grid, and number the rows and columns as the real grid does."""
    if panel.maze.shape == maze.shape:
        return
    for row, col in np.ndindex(panel.maze.shape):
        if not maze.in_bounds((row - shift[0], col - shift[1])):
            hatch = Rectangle((col - 0.5, row - 0.5), 1, 1, fill=False, hatch="////", ec=style.GRID, lw=0)
            panel.ax.add_artist(hatch)
    for axis, by in ((panel.ax.yaxis, shift[0]), (panel.ax.xaxis, shift[1])):
        ticks = axis.get_ticklocs()
        axis.set_ticks(ticks, [str(int(tick) - by) for tick in ticks])


def _mark_cells(panel: Panel, cells: list[Cell], answer: Answer) -> None:
    """An arrow on each move of a path; a count on each cell that a list holds more than once."""
    if answer.numbers or panel.cell < 12:
        return
    for (row, col), (to_row, to_col) in pairwise(cells) if answer.is_path else ():
        turn = np.degrees(np.arctan2(row - to_row, to_col - col)) - 90
        x, y, size = (col + to_col) / 2, (row + to_row) / 2, panel.cell * 0.45 * PT
        panel.ax.add_artist(Line2D([x], [y], marker=(3, 0, turn), ms=size, color=style.PATH, zorder=3))
    for (row, col), times in Counter(cells).items():
        if times > 1 and panel.maze.in_bounds((row, col)):
            panel.ax.text(col + 0.45, row + 0.45, f"x{times}", ha="right", fontsize=panel.font * PT, zorder=5)
