"""The sliders of lessons 1, 2 and 5: `pick_cell`, `walk`, `walk_back` and `show_tree`."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import ipywidgets as w
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Annotation
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D

from mazelib.cell_facts import obstacle
from mazelib.kit.drawing import PT, Board, MazePanel, Panel, PreviousPanel, Symbol, as_png, in_palette, style
from mazelib.kit.tracing import Trace, pack, run_of
from mazelib.kit.widgets.base import View, note_html
from mazelib.kit.widgets.player import Player
from mazelib.maze import BY_LETTER, Cell, Direction, Maze, MazeError, require_maze
from mazelib.paths import parent_of, reconstruct_path
from mazelib.wording import count

_SIZE = style.Size(1200, 250, 12, 50)
_ARROWS = {way.value: code for code, way in enumerate(Direction, 1)}  # PreviousPanel's, by offset


def _require_small(maze: Maze) -> Maze:
    """Refuse a maze whose cells would be too small to see."""
    require_maze(maze)
    if max(maze.shape) > 101:
        raise MazeError(
            f"This view is for small mazes, and this one is {maze.rows}x{maze.cols}. Try example()."
        )
    return maze


class Picker(View):
    def __init__(self, maze: Maze) -> None:
        super().__init__("The maze, with one cell picked.")
        self._maze, self._note = maze, w.HTML()
        self.row = w.IntSlider(0, 0, maze.rows - 1, description="row")
        self.col = w.IntSlider(0, 0, maze.cols - 1, description="col")
        self._arrange(w.HBox([self.row, self.col]).add_class("mz-bar"), self._image, self._note)
        self._show()
        for slider in (self.row, self.col):
            slider.observe(lambda _: self._show(), "value")

    def _board(self) -> Board:
        labels = {MazePanel.CURRENT: "picked", MazePanel.LEAVING: "picked wall"}
        return Board([MazePanel(self._maze, "maze", labels)], _SIZE)

    def _show(self) -> None:
        with self._reporting():
            codes = np.zeros(self._maze.shape, dtype=np.uint8)
            cell = self.row.value, self.col.value
            codes[cell] = MazePanel.LEAVING if self._maze.walls[cell] else MazePanel.CURRENT
            self._image.value = self._png([(codes, None)])
            self._note.value = note_html(self._summary())

    def _summary(self) -> str:
        row, col = self.row.value, self.col.value
        wall = self._maze.walls[row, col]
        test = f"maze.walls[{row}, {col}] is {wall}: {'a wall' if wall else 'open'}"
        return f"Cell ({row}, {col}) is {row} down and {col} across. {test}."


def pick_cell(maze: Maze) -> Picker:
    """Pick a cell with a slider for its row and one for its column.

    >>> from mazelib import example
    >>> pick_cell(example("tiny"))
    Cell (0, 0) is 0 down and 0 across. maze.walls[0, 0] is False: open.
    """
    return Picker(_require_small(maze))


class Stage(NamedTuple):
    trail: list[Cell]
    marker: Cell
    sentence: str
    followed: Cell | None = None  # the cell whose arrow led here


class FollowedPanel(PreviousPanel):
    """`previous`, in which an arrow is marked by adding FOLLOWED to its code."""

    FOLLOWED = PreviousPanel.ELSEWHERE
    fills = (*PreviousPanel.fills, *[style.CURRENT] * FOLLOWED)

    def symbol(self, code: int, row: int, col: int) -> Symbol | None:
        if code <= self.FOLLOWED:
            return super().symbol(code, row, col)
        plain = super().symbol(code - self.FOLLOWED, row, col)
        return plain and (plain[0].transformed(Affine2D().scale(1.3)), style.WHITE)


class Slides(Player):
    """A picture and a sentence for each place of the slider. Subclasses give `_picture` and `_words`."""

    _picture: Callable[[int], bytes]
    _words: Callable[[int], str]

    def __init__(self, label: str, last: int, unit: str = "step") -> None:
        super().__init__(label, last, unit)
        self._note = w.HTML()
        self._arrange(self._bar, self._image, self._note)
        self._show(0)

    def _show(self, position: int) -> None:
        self._image.value, self._note.value = self._picture(position), note_html(self._words(position))

    def _still(self) -> bytes:
        return self._picture(self.slider.max)

    def _summary(self) -> str:
        return self._words(self.slider.max)


class Trail(Slides):
    """A marker that leaves a trail, one stage for each place of the slider."""

    def __init__(self, maze: Maze, stages: list[Stage], unit: str, arrows: Any = None) -> None:
        self._maze, self._stages, self._arrows = maze, stages, arrows
        super().__init__("A marker that moves through the maze.", len(stages) - 1, unit)

    def _board(self) -> Board:
        panels: list[Panel] = [MazePanel(self._maze, "maze", {MazePanel.CURRENT: "marker"}, "so far")]
        if self._arrows is not None:
            panels.append(FollowedPanel(self._maze, "previous (dark: the arrow just followed)"))
        return Board(panels, _SIZE)

    def _picture(self, position: int) -> bytes:
        stage = self._stages[position]
        codes = np.zeros(self._maze.shape, dtype=np.uint8)
        codes[stage.marker] = MazePanel.CURRENT
        if self._arrows is None:
            return self._png([(codes, pack(stage.trail))])
        arrows = self._arrows.copy()
        if stage.followed:
            arrows[stage.followed] += FollowedPanel.FOLLOWED
        return self._png([(codes, pack(stage.trail)), (arrows, None)])

    def _words(self, position: int) -> str:
        return self._stages[position].sentence


def walk(maze: Maze, moves: str) -> Trail:
    """Walk a marker from the start by moves such as "RRD". A move that is not valid is refused.

    >>> from mazelib import example
    >>> walk(example("tiny"), "RR")
    Right: (0, 1) + (0, 1) = (0, 2), which is a wall. The marker stays at (0, 1).
    """
    _require_small(maze)
    letters = "".join(moves.upper().split()) if isinstance(moves, str) else "?"
    if set(letters) - set(BY_LETTER):
        raise MazeError(f'moves={moves!r:.60} must be a string of the letters R, L, U and D, such as "RRD".')
    trail = [maze.start]
    stages = [Stage(trail, maze.start, f"The marker is at the start, {maze.start}.")]
    for letter in letters:
        way, here = BY_LETTER[letter], trail[-1]
        there = here[0] + way.value[0], here[1] + way.value[1]
        text = f"{way.name.capitalize()}: {here} + {way.value} = {there}"
        if bar := obstacle(maze, there):
            text += f", which is {bar}. The marker stays at {here}."
        else:
            trail = [*trail, there]
            arrived = f" That is the end, after {count(len(trail) - 1, 'valid move')}."
            text += f".{arrived}" if there == maze.end else "."
        stages.append(Stage(trail, trail[-1], text))
    return Trail(maze, stages, "move")


def walk_back(previous: Any, maze: Maze) -> Trail:
    """Follow `previous`, a grid or a dict, from the end back to the start, and then reverse the list.

    >>> from mazelib import parse
    >>> walk_back({(0, 1): (0, 0)}, parse("SE"))
    Reverse the list: 1 move from S to E.
    path = [(0, 0), (0, 1)]
    """
    _require_small(maze)
    arrows = np.zeros(maze.shape, dtype=np.uint8)
    for row, col in np.ndindex(maze.shape):
        if parent := parent_of(previous, (row, col)):
            arrows[row, col] = _ARROWS.get((parent[0] - row, parent[1] - col), PreviousPanel.ELSEWHERE)
    path = reconstruct_path(previous, maze.start, maze.end)
    stages = [Stage([maze.end], maze.end, f"Begin at the end.\npath = {[maze.end]}")]
    if path is None:
        text = f"previous has nothing for {maze.end}: the search never reached the end, so there is no path."
        return Trail(maze, [*stages, Stage([], maze.end, text)], "step", arrows)
    back = path[::-1]
    for index, cell in enumerate(back[1:], 1):
        there = f"{cell}, the start" if cell == maze.start else cell
        text = f"previous[{back[index - 1]}] is {there}. Go there."
        stages.append(Stage(back[: index + 1], cell, f"{text}\npath = {back[: index + 1]}", back[index - 1]))
    text = f"Reverse the list: {count(len(path) - 1, 'move')} from S to E.\npath = {path}"
    stages.append(Stage(path, maze.end, text))
    return Trail(maze, stages, "step", arrows)


# The picture of `show_tree`, in CSS pixels. A box is (left, bottom, width, height).
_WIDTH, _HEIGHT, _FONT = 880, 350, 12
_MAZE_BOX, _TREE_BOX = (26, 8, 300, 300), (384, 8, 488, 316)
_LABELLED = 26  # the least room in which a node shows its cell


class Place(NamedTuple):
    across: float
    depth: int


def lay_out(previous: dict[Cell, Cell], root: Cell) -> dict[Cell, Place]:
    """A place for each cell whose arrows lead to the root: leaves side by side, a parent above its children.

    >>> lay_out({(0, 1): (0, 0), (1, 0): (0, 0)}, (0, 0))[0, 0]
    Place(across=0.5, depth=0)
    """
    children = defaultdict(list)
    for cell, parent in previous.items():
        if cell != root:
            children[parent].append(cell)
    depths, waiting = {}, [(root, 0)]
    while waiting:
        cell, depth = waiting.pop()
        depths[cell] = depth
        waiting += [(child, depth + 1) for child in reversed(children[cell])]
    across = {leaf: float(index) for index, leaf in enumerate(c for c in depths if not children[c])}
    for cell in reversed(depths):
        if below := children[cell]:
            across[cell] = (across[below[0]] + across[below[-1]]) / 2
    return {cell: Place(across[cell], depth) for cell, depth in depths.items()}


class Tree(Slides):
    """The widget that `show_tree` returns. Its axes are drawn once, and a move draws only the tree."""

    def __init__(self, trace: Trace) -> None:
        self._trace, self._final = trace, trace[-1].previous or {}
        self._final_places = lay_out(self._final, trace.maze.start)
        self._backgrounds: dict[tuple[float, float], Any] = {}  # by the tree's width and depth
        self._set_up()
        super().__init__("The arrows of previous, on the maze and as a tree.", len(trace) - 1)
        self._image.width = _WIDTH

    @style.own_settings()
    def _set_up(self) -> None:
        maze = self._trace.maze
        self._canvas = FigureCanvasAgg(Figure(figsize=(_WIDTH / 100, _HEIGHT / 100), dpi=200))
        self._on_maze, self._on_tree = (
            self._canvas.figure.add_axes(tuple(np.divide(box, (_WIDTH, _HEIGHT) * 2)))
            for box in (_MAZE_BOX, _TREE_BOX)
        )
        self._cell = _MAZE_BOX[2] / max(maze.shape)
        MazePanel(maze, "previous, on the maze").attach(self._on_maze, self._cell, _FONT)
        self._on_maze.set(anchor="N", autoscale_on=False)
        ax = self._on_tree
        ax.set_title(f"previous of {run_of(self._trace).name}, as a tree", size=13 * PT, parse_math=False)
        ax.set_ylabel("moves from S, along the tree", size=_FONT * PT)
        ax.set(xticks=[], axisbelow=True)
        ax.yaxis.set_major_locator(MaxNLocator(12, integer=True, steps=[1, 2, 5, 10]))
        ax.tick_params(labelsize=(_FONT - 1) * PT, length=0)
        ax.spines[:].set_visible(False)
        ax.grid(axis="y", color=style.GRID, linewidth=0.3)

    @style.own_settings()
    def _picture(self, position: int) -> bytes:
        previous = self._trace[position].previous or {}
        now = lay_out(previous, self._trace.maze.start)
        # A tree that only grows is laid out as it will end, so that no node moves.
        places = self._final_places if previous.items() <= self._final.items() else now
        wide, deep = (max(measure) + 1 for measure in zip(*places.values(), strict=True))
        self._on_tree.set(xlim=(-0.7, wide - 0.3), ylim=(deep - 0.3, -0.7))
        if (wide, deep) not in self._backgrounds:
            self._canvas.draw()
            self._backgrounds = {(wide, deep): self._canvas.copy_from_bbox(self._canvas.figure.bbox)}
        self._canvas.restore_region(self._backgrounds[wide, deep])

        room, in_tree = min(_TREE_BOX[2] / wide, _TREE_BOX[3] / deep), {cell: places[cell] for cell in now}
        on_maze = self._lines({cell: cell[::-1] for cell in now}, previous, position, self._cell * 0.36)
        on_tree = self._lines(in_tree, previous, position, min(room * 0.85, _LABELLED))
        _draw_once(self._on_maze, on_maze)
        for letter in self._on_maze.texts:  # S and E stay on top
            self._on_maze.draw_artist(letter)
        _draw_once(self._on_tree, [*on_tree, *self._labels(in_tree, position, room >= _LABELLED)])
        return as_png(in_palette(np.asarray(self._canvas.buffer_rgba())), effort=1)

    def _lines(
        self, points: Mapping[Cell, tuple[float, int]], previous: dict[Cell, Cell], position: int, size: float
    ) -> list[Artist]:
        """The links, the path if the search is over, the nodes, and the current node."""
        path = (position == len(self._trace) - 1 and self._trace.path) or []
        current = self._trace[position].current

        def links(cells: Iterable[Cell]) -> Any:
            ends = [(points[cell], points[previous[cell]], (np.nan, np.nan)) for cell in cells]
            return np.reshape(ends, (-1, 2)).T

        def nodes(cells: Iterable[Cell], fill: str, edge: float) -> Line2D:
            x, y = np.reshape([points[cell] for cell in cells], (-1, 2)).T
            return Line2D(x, y, ls="", marker="o", ms=max(size, 3) * PT, mfc=fill, mec=style.WALL, mew=edge)

        on_path = [cell for parent, cell in pairwise(path) if cell in points and previous.get(cell) == parent]
        return [
            Line2D(*links(list(points)[1:]), color=style.WALL, linewidth=0.8),
            Line2D(*links(on_path), color=style.PATH, linewidth=2.6),
            nodes(points, style.VISITED, 0.4),
            nodes([cell for cell in points if cell == current], style.CURRENT, 1.6),
        ]

    def _labels(self, places: dict[Cell, Place], position: int, every_cell: bool) -> list[Artist]:
        """Each cell in its node if there is room, and S and E beside theirs."""
        letters, current = (
            {self._trace.maze.end: "E", self._trace.maze.start: "S"},
            self._trace[position].current,
        )
        named = list(places) if every_cell else []
        cells = PathCollection(
            [style.lettering(f"{row},{col}", 1 / 3) for row, col in named],
            offsets=np.reshape([places[cell] for cell in named], (-1, 2)),
            offset_transform=self._on_tree.transData,
            transform=Affine2D().scale(60, -60),  # pixels
            facecolors=[style.WHITE if cell == current else style.INK for cell in named],
            linewidths=0,
        )
        ends = [
            Annotation(
                letter, places[cell], (11, 0), textcoords="offset points", weight="bold", size=_FONT * PT
            )
            for cell, letter in letters.items()
            if cell in places
        ]
        return [cells, *ends]

    def _words(self, position: int) -> str:
        step = self._trace[position]
        previous, start = step.previous or {}, self._trace.maze.start
        places = lay_out(previous, start)
        levels = Counter(place.depth for place in places.values())
        deep, wide = count(max(levels), "move"), count(max(levels.values()), "cell")
        text = (
            f"After step {position} the tree has {count(len(places), 'cell')}. "
            f"It is {deep} deep, and its widest level has {wide}."
        )
        if step.current:
            text += f" The dark node is the current cell, {step.current}."
        if astray := len(previous.keys() - places.keys()):
            text += f" Left out: {count(astray, 'cell')} whose arrows do not lead to the start."
        if position == len(self._trace) - 1 and self._trace.stopped:
            text += f"\n{self._trace.stopped}"
        return text

    def _forget(self) -> None:
        del self._trace, self._final, self._final_places
        del self._canvas, self._on_maze, self._on_tree, self._backgrounds


def _draw_once(ax: Axes, artists: list[Artist]) -> None:
    for artist in artists:
        ax.add_artist(artist).set_clip_on(False)
        ax.draw_artist(artist)
        artist.remove()


def show_tree(trace: Trace) -> Tree:
    """Draw `previous` as a tree that grows on a slider, beside the maze.

    >>> from mazelib import bfs, example, trace
    >>> show_tree(trace(bfs, example("tiny")))  # doctest: +ELLIPSIS
    After step 6 the tree has 6 cells. It is 4 moves deep, and its widest level has 2 cells. ...
    """
    run = run_of(trace)
    _require_small(trace.maze)
    if trace[-1].previous is None:
        raise MazeError(
            f"{run.name} keeps no `previous`, or it was not recognized, so there is no tree to draw."
        )
    return Tree(trace)
