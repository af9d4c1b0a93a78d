"""`editor`: paint a maze and watch it being solved."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import anywidget
import ipywidgets as w
import numpy as np
import traitlets

from mazelib import solvers
from mazelib.drawing import markup, style
from mazelib.drawing.board import Board
from mazelib.drawing.scene import Scene
from mazelib.generating import generate
from mazelib.maze import Maze, MazeError, require_maze
from mazelib.reading import parse
from mazelib.tracing.running import run_solver
from mazelib.tracing.sentences import summary
from mazelib.widgets.base import View, button, note_html, script, styled

LONGEST_SIDE = 201
_SOLVERS = ("bfs", "dfs", "dfs_stack", "bfs_paths", "dfs_recursive", "dfs_backtracking")
_SIZE = style.Size(840, 250, 12, 44)


class Pad(anywidget.AnyWidget):
    """The drawing surface. It always sends the whole drawing, so a dropped message loses no cell."""

    _esm = script("pad.js")
    drawing = traitlets.Dict().tag(sync=True)  # from here: a maze to show
    draft = traitlets.Dict().tag(sync=True)  # from the browser: a stroke in progress
    text = traitlets.Unicode().tag(sync=True)  # for the clipboard
    colors = traitlets.Dict({"wall": style.WALL, "grid": style.GRID, "cursor": style.CURRENT}).tag(sync=True)


def _editable(maze: Maze) -> Maze:
    require_maze(maze)
    if max(maze.shape) > LONGEST_SIDE:
        raise MazeError(
            f"This maze is {maze.rows}x{maze.cols}, and the editor takes {LONGEST_SIDE} a side at most. "
            "Use load() and stepper() for it."
        )
    return maze


class Editor(View):
    """The widget that `editor` returns. Its result is `.maze`."""

    def __init__(self, maze: Maze) -> None:
        super().__init__("A maze editor, with the path and a heatmap of visited.")
        self._maze, self._history = maze, [maze]
        self._strokes = self._revision = 0
        self._pad, self._note = Pad(), w.HTML()
        self._solver = w.Dropdown(options=_SOLVERS, description="solver", layout={"width": "auto"})
        self._sides = [
            w.BoundedIntText(side, min=1, max=LONGEST_SIDE, description=name, layout={"width": "110px"})
            for name, side in zip(("rows", "cols"), maze.shape, strict=True)
        ]
        self._upload = w.FileUpload(
            description="upload", tooltip="upload a maze file", layout={"width": "auto"}
        )
        tools = [self._solver, *self._sides, button("undo", self._undo), button("random", self._random)]
        tools += [button("clear", self._clear), self._upload]
        self._arrange(styled(w.HBox(tools), "mz-bar"), w.HBox([self._pad, self._image]), self._note)
        self._publish()
        self._solver.observe(lambda _: self._try(self._solve), "value")
        self._pad.observe(lambda change: self._try(self._stroke, change.new, False), "draft")
        self._pad.on_msg(lambda _, message, __: self._message(message))
        self._upload.observe(lambda _: self._try(self._read_upload), "value")
        for side in self._sides:
            side.observe(lambda _: self._resize(), "value")

    @property
    def maze(self) -> Maze:
        return self._maze

    @maze.setter
    def maze(self, maze: Maze) -> None:
        self._maze = _editable(maze)
        self._history = [*self._history[-200:], maze]
        self._publish()

    def _try(self, action: Callable[..., object], *args: object) -> None:
        with self._reporting():
            action(*args)

    def _publish(self) -> None:
        maze = self._maze
        self._revision += 1
        self._pad.drawing = {
            "walls": ["".join("#" if wall else "." for wall in row) for row in maze.walls.tolist()],
            "start": maze.start,
            "end": maze.end,
            "revision": self._revision,
        }
        with self._sides[0].hold_trait_notifications(), self._sides[1].hold_trait_notifications():
            self._sides[0].value, self._sides[1].value = maze.shape
        self._solve()

    def _solve(self) -> None:
        self._scene = Scene(run_solver(getattr(solvers, self._solver.value), self._maze))
        run = self._scene.run
        self._drop_board()
        self._image.value = self._png(self._scene.states(run.at(run.last))[:2])
        self._note.value = note_html(" ".join([summary(run), *self._maze.notes]))
        self._pad.text = str(self._maze)

    def _message(self, message: dict[str, Any]) -> None:
        if message.get("undo"):
            self._undo()
        else:
            self._try(self._stroke, message, True)

    def _stroke(self, drawing: dict[str, Any], finished: bool) -> None:
        if drawing["revision"] != self._revision or (not finished and drawing["stroke"] <= self._strokes):
            return  # overtaken by an undo or by the stroke's own end
        walls = np.array([[symbol == "#" for symbol in row] for row in drawing["walls"]])
        maze = Maze(walls, drawing["start"], drawing["end"], self._maze.directions)
        if finished:
            self._strokes = drawing["stroke"]
            self._history += [maze] if maze != self._history[-1] else []
        if maze != self._maze:
            self._maze = maze
            self._solve()

    def _undo(self) -> None:
        if len(self._history) > 1:
            self._history.pop()
            self._maze = self._history[-1]
            self._try(self._publish)

    def _change(self, maze: Maze) -> None:
        self._try(setattr, self, "maze", replace(maze, directions=self._maze.directions))

    def _random(self) -> None:
        self._change(generate(*self._maze.shape, loops=0.15))

    def _clear(self) -> None:
        self._change(Maze(np.zeros(self._maze.shape, dtype=bool), self._maze.start, self._maze.end))

    def _resize(self) -> None:
        old, (rows, cols) = self._maze, (side.value for side in self._sides)
        if (rows, cols) != old.shape:
            walls = np.zeros((rows, cols), dtype=bool)
            walls[: old.rows, : old.cols] = old.walls[:rows, :cols]
            start, end = ((min(row, rows - 1), min(col, cols - 1)) for row, col in (old.start, old.end))
            walls[start] = walls[end] = False
            self._change(Maze(walls, start, end))

    def _read_upload(self) -> None:
        for file in self._upload.value:
            try:
                self.maze = parse(bytes(file["content"]))
            except MazeError as error:
                self._note.value = markup.error_html(
                    MazeError(f"{file['name']}: {error} Your drawing is kept.")
                )

    def _board(self) -> Board:
        return Board([self._scene.maze_panel("path"), self._scene.visited_panel()], _SIZE)

    def _summary(self) -> str:
        return f"Editor. {summary(self._scene.run)}"


def editor(maze: Maze | None = None) -> Editor:
    """Paint a maze, starting from this one or from an empty room. The result is `.maze`."""
    return Editor(Maze(np.zeros((7, 9), dtype=bool), (0, 0), (6, 8)) if maze is None else _editable(maze))
