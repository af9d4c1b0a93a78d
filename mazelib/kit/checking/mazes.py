"""The mazes that a function is tried on, and how a failing one is made smaller."""

import textwrap
from collections.abc import Iterator
from functools import cache
from random import Random

import numpy as np

from mazelib.generating import generate
from mazelib.maze import Cell, Maze
from mazelib.reading import parse

TINY = 16  # cells


@cache
def drawn(text: str) -> Maze:
    return parse(text.replace("/", "\n"))


def size(maze: Maze | None) -> tuple[bool, int]:
    """A sort key. A maze whose start is its end shows little, so it comes last, with a case that has none."""
    return (maze.start == maze.end, maze.walls.size) if maze else (True, TINY + 1)


def pictured(maze: Maze) -> str:
    return textwrap.indent(str(maze) if max(maze.shape) <= 60 else repr(maze), "    ")


def some_of(maze: Maze, cells: list[Cell]) -> list[Cell]:
    """All of them; or in a long or a huge maze the first and the last few, and some between."""
    if len(cells) < 3_000 and not is_long(maze):
        return cells
    return [*cells[:4], *cells[4 :: len(cells) // 8], *cells[-4:]]


def _turned(maze: Maze) -> Iterator[Maze]:
    """The maze, turned and mirrored so that no direction order is favored."""
    labels = np.arange(maze.walls.size).reshape(maze.shape)
    for view in (labels, labels[::-1, ::-1], labels.T, labels.T[::-1, ::-1]):
        start, end = (np.argwhere(view == labels[cell])[0] for cell in (maze.start, maze.end))
        yield Maze(maze.walls.ravel()[view], start, end)


def _scattered(random: Random, rows: int, cols: int) -> Maze:
    share = 0.4 * random.random()
    walls = np.array([[random.random() < share for _ in range(cols)] for _ in range(rows)])
    start, end = ((int(random.random() * rows), int(random.random() * cols)) for _ in range(2))
    walls[start] = walls[end] = False
    return Maze(walls, start, end)


def _corridors(length: int) -> list[Maze]:
    """One that runs right, and one that runs up."""
    return list(_turned(Maze(np.zeros((1, length), dtype=bool), (0, 0), (0, length - 1))))[::3]


@cache
def rounds() -> list[list[Maze]]:
    """Mazes chosen to show each mistake; random tiny ones; larger ones; and long ones.

    The longest are longer than any maze in a lesson, so no fixed size passes.
    """
    # In the last two, only an index that wraps round gets from S to E.
    chosen = """SE S.E S#E S.#E .S.E ES.. S#/#E S./.E S.E/... S../..E S.E/.#./... S../.E./... S../.../..E
        S.#E/..## S..#E/...## .../.S./..E ..../S#E./.... .S#E/####/.... .S/##/.E"""
    first = {turned: None for text in chosen.split() for turned in _turned(drawn(text))}
    same = [drawn("S.E").replace(end=(0, 0)), Maze(np.zeros((1, 1), dtype=bool), (0, 0), (0, 0))]
    random = Random(0)
    shapes = [(2, 3), (3, 2), (3, 3), (2, 5), (3, 4), (4, 3), (3, 5), (5, 3), (4, 4), (2, 8), (8, 2)]
    larger = [_scattered(random, *shape) for shape in [(5, 6), (6, 5), (5, 7), (4, 9)]]
    return [
        # Endless loops show soonest on the first two.
        [drawn("S.#E"), drawn("S..#E"), *sorted(dict.fromkeys([*first, *same, *varied()]), key=size)],
        sorted((_scattered(random, *shape) for shape in shapes * 5), key=size),
        [
            *larger,
            generate(9, 13, loops=0.3, seed=1).replace(start=(4, 6)),
            generate(17, 15, seed=2),
            *_corridors(40),
        ],
        [*_corridors(130), *_corridors(1_050)],
    ]


def is_long(maze: Maze | None) -> bool:
    """Is it of the last round, where recursion may give out and only the answers are judged?"""
    return any(maze is long for long in rounds()[-1])


@cache
def varied() -> list[Maze]:
    """A few that differ in every way that matters, on which edits and slow functions are tried."""
    texts = """S.E .#S/E.. S.#E E./../#S ..S./.#../.E#. S../..#/#E. S#E/... .S/.#/.E
        ...E/.##./.S.. .#E/.S#/... S./../.E E#./.../.#S/... S#/#E"""
    return [*map(drawn, texts.split()), drawn("S./.E").replace(end=(0, 0))]


@cache
def room(side: int) -> Maze:
    """An open room whose end is walled off in the far corner, so that a search must go through all of it."""
    return parse(
        ["S" + "." * (side - 1), *["." * side] * (side - 3), "." * (side - 1) + "#", "." * (side - 2) + "#E"]
    )


@cache
def one_way() -> dict[str, Maze]:
    """For each direction, a maze that needs that move alone, well away from the edges."""
    turned = _turned(drawn("#####/#####/##SE#/#####/#####"))
    return dict(zip(("right", "left", "down", "up"), turned, strict=True))


def smaller(maze: Maze) -> Iterator[Maze]:
    """The maze less one row or column. An end in that line moves to the next."""
    for axis, length in enumerate(maze.shape):
        for line in range(length) if length > 1 else ():
            ends = np.array([maze.start, maze.end])
            ends[:, axis] = np.minimum(ends[:, axis] - (ends[:, axis] > line), length - 2)
            walls, (start, end) = np.delete(maze.walls, line, axis), map(tuple, ends.tolist())
            if not (walls[start] or walls[end]) and (start == end) == (maze.start == maze.end):
                yield Maze(walls, start, end)
