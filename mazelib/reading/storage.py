"""`load` and `save`: mazes in files."""

from pathlib import Path

from mazelib.maze import Cell, Maze, MazeError, require_maze
from mazelib.reading import MAX_BYTES, parse
from mazelib.safe_writing import FilePath, as_path, staged


def load(
    path: FilePath,
    *,
    start: Cell | None = None,
    end: Cell | None = None,
    wall: str | int | None = None,
    shape: tuple[int, int] | None = None,
) -> Maze:
    """Read a maze from a file, whose format is told by its content. The keywords are those of `parse`.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = pathlib.Path(folder, "maze.csv")
    ...     _ = file.write_text("0,0,1\\n0,0,0")
    ...     load(file, end=(1, 1)).shape
    (2, 3)
    """
    file = as_path(path)
    if "\n" in str(file):
        raise MazeError("load takes the name of a file. To read the maze itself, use parse(text).")
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)  # enough for `parse` to refuse
        return parse(data, start=start, end=end, wall=wall, shape=shape)
    except MazeError as error:
        error.args = (f"{file}: {error}",)
        raise
    except (OSError, UnicodeError) as error:
        raise MazeError(
            f"Can't read {str(file.absolute())[:300]!r}: {getattr(error, 'strerror', error)}. "
            "Give the name of a maze file, and check its folder."
        ) from None


def save(maze: Maze, path: FilePath) -> None:
    """Write `str(maze)` to a file, whole or not at all. The only file that it replaces is a saved maze.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     file = pathlib.Path(folder, "maze.txt")
    ...     save(parse([[0, 1], [0, 0]]), file)
    ...     print(file.read_text(), end="")
    S#
    .E
    """
    require_maze(maze)
    with staged(path, is_ours=is_saved_maze) as file:
        file.write_bytes(f"{maze}\n".encode())


def is_saved_maze(file: Path) -> bool:
    """Is this just what `save` writes, so that a title, a comment or a format can't be lost with it?"""
    content = file.read_bytes().replace(b"\r\n", b"\n")  # as Git for Windows checks it out
    try:
        return content == f"{parse(content)}\n".encode()
    except MazeError:
        return False
