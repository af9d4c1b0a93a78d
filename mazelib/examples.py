"""The course's own mazes."""

from mazelib.generating import generate
from mazelib.maze import Maze, MazeError
from mazelib.reading import parse

_DRAWN = {
    "tiny": "S.# ..# #.E",
    "small": "S.#.. ..#.# #...# ##.#. ....E",
    "corners": "S...... .#####. .....#. .###.#. .#...#E",
    "ring": "S.E .#. ...",
    "room": "S.. .E. ...",
    "corridor": "ES......",
    "blocked": "S..#. .#.#. ...#E",
    "garden": "....#.... .##.#.##. .#.....#. ...#S#... .#.....#. .##.#.##. ....#...E",
}
_GENERATED = {"perfect": 0.0, "loops": 0.25}


def example(name: str = "small") -> Maze:
    """One of tiny, small, corners, ring, room, corridor, blocked, garden, perfect and loops.

    >>> print(example("tiny"))
    S.#
    ..#
    #.E
    """
    names = [*_DRAWN, *_GENERATED]
    if name not in names:
        raise MazeError(f"There is no example called {name!r}. Choose one of {', '.join(names)}.")
    if name in _GENERATED:
        return generate(11, 15, loops=_GENERATED[name], seed=7)
    return parse(_DRAWN[name].split())
