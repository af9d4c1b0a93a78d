"""Writing files whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mazelib.maze import MazeError

FilePath = str | os.PathLike[str]


def as_path(path: FilePath) -> Path:
    """The path with `~` expanded, or a refusal if it is no file name."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path) or not str(path):
        raise MazeError(f'Expected a file name such as "maze.txt", but got {path!r:.60}.')
    return Path(os.path.expanduser(path))


@contextmanager
def staged(path: FilePath) -> Iterator[Path]:
    """Yield a stand-in for `path` in a scratch folder; on success, move all written there into place."""
    target = Path(os.path.realpath(as_path(path)))
    try:
        with _scratch_in(target.parent) as scratch:
            yield scratch / target.name
            moves = [(file, target.with_name(file.name)) for file in sorted(scratch.iterdir())]
            for file, final in moves:
                if final.is_dir():
                    raise MazeError(f"{final} is a folder. Give the name of a file.")
                if final.exists():
                    shutil.copymode(final, file)
            for file, final in moves:
                file.replace(final)
    except OSError as error:
        raise MazeError(
            f"Can't write {path}: {error.strerror or error}. "
            "Choose a folder that exists and that you can write to."
        ) from error


@contextmanager
def _scratch_in(folder: Path) -> Iterator[Path]:
    # Not tempfile's: that folder is private, and on Windows a file made in it stays private when moved out.
    scratch = folder / f".maze-{secrets.token_hex(8)}"
    scratch.mkdir()
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
