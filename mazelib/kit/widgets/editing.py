"""`editor`: paint a maze and watch it being solved."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as w
import numpy as np
import traitlets

from mazelib import solvers
from mazelib.generating import generate
from mazelib.kit.drawing import Board, Scene, markup, style
from mazelib.kit.tracing import run_solver, summary
from mazelib.kit.widgets import stills
from mazelib.kit.widgets.base import View, button, note_html, script
from mazelib.maze import BY_LETTER, Cell, Maze, MazeError, require_maze
from mazelib.paths import as_cells
from mazelib.reading import parse
from mazelib.reading.ends import EndsError
from mazelib.reading.storage import is_saved_maze, load, save
from mazelib.safe_writing import FilePath, as_path, may_replace

LONGEST_SIDE = 201
_SOLVERS = ("bfs", "dfs", "dfs_stack", "bfs_paths", "dfs_recursive", "dfs_backtracking")
_USUAL_ORDER = "RLUD"
_EMPTY_ROOM = Maze(np.zeros((7, 9), dtype=bool), (0, 0), (6, 8))
_SIZE = style.Size(840, 250, 12, 44)


class Pad(anywidget.AnyWidget):
    """The drawing surface. It sends strokes, each as {"number": 1, "tool": "#", "cells": [[0, 1]]}."""

    _esm = script("pad.js")
    drawing = traitlets.Dict().tag(sync=True)  # from here: a maze, and the number of the last stroke in it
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


def _fitted(maze: Maze, rows: int, cols: int) -> Maze:
    """The maze cut or padded to a size, with its ends moved inside."""
    walls = np.zeros((rows, cols), dtype=bool)
    walls[: maze.rows, : maze.cols] = maze.walls[:rows, :cols]
    start, end = ((min(row, rows - 1), min(col, cols - 1)) for row, col in (maze.start, maze.end))
    walls[start] = walls[end] = False
    return Maze(walls, start, end, maze.directions)


def _painted(maze: Maze, tool: str, cells: list[Cell]) -> Maze:
    """The maze after a stroke of "#", ".", "S" or "E". pad.js shows the same at once."""
    walls, ends = maze.walls.copy(), {"S": maze.start, "E": maze.end}
    for cell in filter(maze.in_bounds, cells):
        if tool not in ends:
            walls[cell] = tool == "#" and cell not in ends.values()
        elif not walls[cell]:
            ends[tool] = cell
    return Maze(walls, ends["S"], ends["E"], maze.directions)


def _with_ends(content: bytes) -> Maze:
    """The maze in a file. An end that the file leaves open goes to its first or its last open cell."""
    try:
        return parse(content)
    except EndsError as error:
        cells = np.argwhere(~error.walls)
    if not len(cells):
        raise MazeError("It has no open cell.")
    first, last = as_cells(cells[[0, -1]])
    choices: list[dict[str, Cell]] = [{"end": last}, {"start": first}, {"start": first, "end": last}]
    for ends in choices:
        with suppress(EndsError):
            maze = parse(content, start=ends.get("start"), end=ends.get("end"))
            break
    placed = " and ".join(f"the {name} at {cell}" for name, cell in ends.items())
    note = f"The file does not settle the ends, so the editor has put {placed}. Drag S or E to move them."
    return replace(maze, notes=(*maze.notes, note))


def _moves_note(maze: Maze) -> str:
    names = ", ".join(BY_LETTER[letter].name.lower() for letter in maze.directions)
    if len(maze.directions) < len(BY_LETTER):
        return f"This maze allows only these moves: {names}. Clear and random bring back all four."
    return "" if maze.directions == _USUAL_ORDER else f"The direction order is {names}."


class Editor(View):
    """The widget that `editor` returns. Its result is `.maze`. `opening` says what became of `file`."""

    def __init__(self, maze: Maze, file: Path | None, opening: str) -> None:
        super().__init__("A maze editor, with the path and a heatmap of visited.")
        self._history = [maze]
        self._uncut = maze  # as it was before a run of changes of size, so that growing undoes shrinking
        self._file, self._opening, self._strokes, self._is_shown = file, opening, 0, False
        self._in_file = self._saved()  # what the file held when this editor last read or wrote it
        self._can_save = bool(file and os.access(file.parent, os.W_OK))
        self._pad, self._note = Pad(), w.HTML()
        self._solver = w.Dropdown(options=_SOLVERS, description="solver", layout={"width": "auto"})
        self._sides = [
            w.BoundedIntText(side, min=1, max=LONGEST_SIDE, description=name, layout={"width": "110px"})
            for name, side in zip(("rows", "cols"), maze.shape, strict=True)
        ]
        actions = {"undo": self._undo, "random": self._random, "clear": self._clear}
        buttons = [button(name, self._guarded(action)) for name, action in actions.items()]
        bar = w.HBox([self._solver, *self._sides, *buttons]).add_class("mz-bar")
        self._arrange(bar, w.HBox([self._pad, self._image]), self._note)
        self._show(changed=False)
        self._solver.observe(self._guarded(lambda _: self._show(changed=False)), "value")
        self._pad.observe(self._guarded(lambda change: self._stroke(change.new, finished=False)), "draft")
        self._pad.on_msg(self._guarded(self._message))
        for side in self._sides:
            side.observe(self._guarded(lambda _: self._resize()), "value")

    @property
    def maze(self) -> Maze:
        """The drawing. If another editor has saved in the same file, this one goes on from there."""
        if (saved := self._saved()) and saved != self._in_file:
            self._history.append(_editable(saved))
            self._in_file = self._uncut = saved
            self._draw(saved)
        return self._history[-1]

    @maze.setter
    def maze(self, maze: Maze) -> None:
        self._add(_editable(maze))
        self._uncut = maze

    def _saved(self) -> Maze | None:
        file = self._file
        return load(file) if file and file.is_file() and is_saved_maze(file) else None

    def _saving(self) -> str:
        if not self._file:
            return ""
        done = "Each change is saved in" if self._can_save else "Your changes are not saved: can't write"
        return f"{self._opening}{done} {self._file.name}."

    def _guarded(self, action: Callable[..., object]) -> Callable[..., object]:
        return self._reporting()(action)

    def _add(self, maze: Maze) -> None:
        if changed := maze != self.maze:
            self._history = [*self._history[-200:], maze]
        self._show(changed)

    def _show(self, changed: bool) -> None:
        """Save a change, and show the maze even if that fails."""
        maze = self._history[-1]
        try:
            if self._file and changed:
                self._can_save = False
                save(maze, self._file)
                self._can_save, self._in_file = True, maze
        finally:
            self._draw(maze)

    def _draw(self, maze: Maze) -> None:
        walls = ["".join(row) for row in maze.to_grid("#", ".")]
        self._pad.drawing = {"walls": walls, "start": maze.start, "end": maze.end, "stroke": self._strokes}
        self._pad.text = str(maze)
        with self._sides[0].hold_trait_notifications(), self._sides[1].hold_trait_notifications():
            self._sides[0].value, self._sides[1].value = maze.shape
        self._solve(maze)
        if self._is_shown:
            stills.update(self.model_id, self._as_picture())

    def _solve(self, maze: Maze) -> None:
        run = run_solver(getattr(solvers, self._solver.value), maze)
        self._scene = Scene(run)
        self._drop_board()
        self._image.value = self._png(self._scene.states(run.at(run.last))[:2])
        notes = [summary(run), markup.cut_off(run), _moves_note(maze), *maze.notes, self._saving()]
        self._note.value = note_html(" ".join(filter(None, notes)))

    def _message(self, _: Pad, message: dict[str, Any], buffers: list[memoryview]) -> None:
        if "undo" in message:
            self._undo()
        elif "file" in message:
            self._upload(message["file"], b"".join(buffers), message.get("refused"))
        else:
            self._stroke(message, finished=True)

    def _stroke(self, stroke: dict[str, Any], finished: bool) -> None:
        """Paint on the maze as it is now, which the browser may not have seen yet."""
        maze = _painted(self.maze, stroke["tool"], as_cells(stroke["cells"]))
        if finished:
            self._strokes = stroke["number"]
            self.maze = maze
        elif stroke["number"] > self._strokes:  # a draft may be overtaken by its stroke's end
            self._solve(maze)

    def _undo(self) -> None:
        # What another editor has saved is shown first, and is not undone unseen.
        if self._history[-1] is self.maze and len(self._history) > 1:
            self._history.pop()
            self._uncut = self._history[-1]
            self._show(changed=True)

    def _start_over(self, maze: Maze) -> None:
        """Keep the direction order, unless it forbids a move."""
        order = self.maze.directions if len(self.maze.directions) == len(BY_LETTER) else _USUAL_ORDER
        self.maze = maze.replace(directions=order)

    def _random(self) -> None:
        self._start_over(generate(*self.maze.shape, loops=0.15))

    def _clear(self) -> None:
        self._start_over(Maze(np.zeros(self.maze.shape, dtype=bool), self.maze.start, self.maze.end))

    def _resize(self) -> None:
        rows, cols = (side.value for side in self._sides)
        if (rows, cols) != self.maze.shape:
            self._add(_fitted(self._uncut, rows, cols))

    def _upload(self, name: str, content: bytes, refusal: str | None) -> None:
        try:
            maze = _editable(_with_ends(content))
        except MazeError as error:
            raise MazeError(f"{name}: {refusal or error} Your drawing is kept.") from None
        self.maze = maze

    def _board(self) -> Board:
        return Board([self._scene.maze_panel("path"), self._scene.visited_panel()], _SIZE)

    def _summary(self) -> str:
        return f"Editor. {summary(self._scene.run)}"

    def _ipython_display_(self, **_: object) -> None:
        self._is_shown = True
        super()._ipython_display_()

    def _still_words(self) -> str:
        kept = f"{self._saving()} The editor starts from there." if self._can_save else "No file keeps them."
        return markup.notes_html(["This picture may lack your last changes.", kept])


def editor(maze: Maze | None = None, *, file: FilePath | None = None) -> Editor:
    """Paint a maze, starting from this one or from an empty room. The result is `.maze`.

    With `file`, each change is saved there, and the editor starts from that file once it exists. A file
    in another format, such as maze.png, is left as it is, and the changes go to maze.png.painted.txt.

    >>> from mazelib import example
    >>> pad = editor(example("tiny"))
    >>> pad.maze == example("tiny")
    True
    """
    path, opening = None, ""
    if file is not None:
        given = path = as_path(file).absolute()
        while Path(f"{path}.painted.txt").exists() or not may_replace(path, is_saved_maze):
            path = Path(f"{path}.painted.txt")
        opening = "" if path == given else f"{given.name} is left as it is. "
        if source := next(filter(Path.exists, [path, given]), None):
            wanted, maze = maze, load(source)
            if wanted not in (None, maze):
                opening += f"The editor opened {source.name}, not the maze that it was given. "
    return Editor(_EMPTY_ROOM if maze is None else _editable(maze), path, opening)
