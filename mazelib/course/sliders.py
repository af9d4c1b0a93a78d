"""The sliders of lessons 1, 2 and 5."""

from typing import Any

import ipywidgets as w
import numpy as np

from mazelib.drawing import style
from mazelib.drawing.board import Board
from mazelib.drawing.panels import MazePanel, Panel, PreviousPanel
from mazelib.geometry import obstacle
from mazelib.maze import BY_LETTER, Cell, Maze, MazeError, require_maze
from mazelib.paths import parent_of, reconstruct_path
from mazelib.tracing.search import pack
from mazelib.widgets.base import View, note_html, styled
from mazelib.widgets.player import Player
from mazelib.words import count

_SIZE = style.Size(1200, 250, 12, 50)


def _small(maze: Maze) -> Maze:
    require_maze(maze)
    if max(maze.shape) > 101:
        raise MazeError(
            f"This view is for small mazes, and this one is {maze.rows}x{maze.cols}. Try example()."
        )
    return maze


def _move_name(here: Cell, there: Cell) -> str:
    offset = there[0] - here[0], there[1] - here[1]
    return next((way.name.lower() for way in BY_LETTER.values() if way.value == offset), "")


class Picker(View):
    def __init__(self, maze: Maze) -> None:
        super().__init__("The maze, with one cell picked.")
        self._maze, self._note = maze, w.HTML()
        self.row = w.IntSlider(0, 0, maze.rows - 1, description="row")
        self.col = w.IntSlider(0, 0, maze.cols - 1, description="col")
        self._arrange(styled(w.HBox([self.row, self.col]), "mz-bar"), self._image, self._note)
        self._show()
        for slider in (self.row, self.col):
            slider.observe(lambda _: self._show(), "value")

    def _board(self) -> Board:
        return Board([MazePanel(self._maze, "maze", {MazePanel.CURRENT: "picked"})], _SIZE)

    def _show(self) -> None:
        with self._reporting():
            codes = np.zeros(self._maze.shape, dtype=np.uint8)
            codes[self.row.value, self.col.value] = MazePanel.CURRENT
            self._image.value = self._png([(codes, None)])
            self._note.value = note_html(self._summary())

    def _summary(self) -> str:
        row, col = self.row.value, self.col.value
        wall = self._maze.walls[row, col]
        what = "a wall" if wall else "open"
        return (
            f"Cell ({row}, {col}) is {row} down and {col} across. maze.walls[{row}, {col}] is {wall}: {what}."
        )


def pick_cell(maze: Maze) -> Picker:
    """Pick a cell with a slider for its row and one for its column."""
    return Picker(_small(maze))


class Trail(Player):
    """A marker that leaves a trail. Each stage is the trail so far, the marker's cell, and a sentence."""

    def __init__(
        self, maze: Maze, stages: list[tuple[list[Cell], Cell, str]], unit: str, arrows: Any = None
    ) -> None:
        super().__init__("A marker that moves through the maze.", len(stages) - 1, unit)
        self._maze, self._stages, self._arrows, self._note = maze, stages, arrows, w.HTML()
        self._arrange(self._bar, self._image, self._note)
        self._show(0)

    def _board(self) -> Board:
        panels: list[Panel] = [MazePanel(self._maze, "maze", {MazePanel.CURRENT: "marker"}, "so far")]
        if self._arrows is not None:
            panels.append(PreviousPanel(self._maze, "previous"))
        return Board(panels, _SIZE)

    def _picture(self, position: int) -> bytes:
        trail, cell, _ = self._stages[position]
        codes = np.zeros(self._maze.shape, dtype=np.uint8)
        codes[cell] = MazePanel.CURRENT
        arrows = [] if self._arrows is None else [(self._arrows, None)]
        return self._png([(codes, pack(trail)), *arrows])

    def _show(self, position: int) -> None:
        self._image.value = self._picture(position)
        self._note.value = note_html(self._stages[position][2])

    def _still(self) -> bytes:
        return self._picture(-1)

    def _summary(self) -> str:
        return self._stages[-1][2]


def walk(maze: Maze, moves: str) -> Trail:
    """Walk a marker from the start by moves such as "RRD". A move that is not valid is refused."""
    _small(maze)
    letters = "".join(moves.upper().split()) if isinstance(moves, str) else "?"
    if set(letters) - set(BY_LETTER):
        raise MazeError(f'moves={moves!r:.60} must be a string of the letters R, L, U and D, such as "RRD".')
    trail = [maze.start]
    stages = [(trail, maze.start, f"The marker is at the start, {maze.start}.")]
    for letter in letters:
        way, here = BY_LETTER[letter], trail[-1]
        there = here[0] + way.value[0], here[1] + way.value[1]
        text = f"{way.name.capitalize()}: {here} + {way.value} = {there}"
        if bar := obstacle(maze, there):
            text += f", which is {bar}. The marker stays at {here}."
        else:
            trail = [*trail, there]
            text += (
                f". That is the end, after {count(len(trail) - 1, 'valid move')}."
                if there == maze.end
                else "."
            )
        stages.append((trail, trail[-1], text))
    return Trail(maze, stages, "move")


def walk_back(previous: Any, maze: Maze) -> Trail:
    """Follow `previous`, a grid or a dict, from the end back to the start, and then reverse the list."""
    _small(maze)
    arrows = np.zeros(maze.shape, dtype=np.uint8)
    for row, col in np.ndindex(maze.shape):
        if parent := parent_of(previous, (row, col)):
            name = _move_name((row, col), parent)
            arrows[row, col] = list(style.POINTS).index(name) + 1 if name else PreviousPanel.ELSEWHERE
    path = reconstruct_path(previous, maze.start, maze.end)
    stages = [([maze.end], maze.end, f"Begin at the end.\npath = {[maze.end]}")]
    if path is None:
        text = f"previous[{maze.end}] is None: the search never reached the end, so there is no path."
        return Trail(maze, [*stages, ([], maze.end, text)], "step", arrows)
    back = path[::-1]
    for index, cell in enumerate(back[1:], 1):
        text = f"previous[{back[index - 1]}] is {cell}{', the start' * (cell == maze.start)}. Go there."
        stages.append((back[: index + 1], cell, f"{text}\npath = {back[: index + 1]}"))
    stages.append(
        (path, maze.end, f"Reverse the list: {count(len(path) - 1, 'move')} from S to E.\npath = {path}")
    )
    return Trail(maze, stages, "step", arrows)
