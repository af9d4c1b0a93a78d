"""Writing files whole or not at all, and never over one that is not ours."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from mazelib.maze import MazeError

FilePath = str | os.PathLike[str]


def as_path(path: FilePath) -> Path:
    """The path with `~` expanded, or a refusal if it is no file name."""
    if not isinstance(path, str | os.PathLike) or "\0" in str(path) or not str(path):
        raise MazeError(f'Expected a file name such as "maze.txt", but got {path!r:.60}.')
    return Path(os.path.expanduser(path))


@contextmanager
def staged(path: FilePath, is_ours: Callable[[Path], bool] = Path.is_file) -> Iterator[Path]:
    """Yield a stand-in for `path` in a scratch folder; on success, move all written there into place.

    `is_ours` tells whether a file may be replaced. If one may not or can't be, every file stays as it was.
    """
    target = final = Path(os.path.realpath(as_path(path)))
    # Not tempfile's: that folder is private, and on Windows a file made in it stays private when moved out.
    scratch = target.parent / f".maze-{os.urandom(8).hex()}"
    try:
        scratch.mkdir()
        yield scratch / target.name
        moves = {target.with_name(file.name): file for file in sorted(scratch.iterdir())}
        for final in moves:
            if not may_replace(final, is_ours):
                raise MazeError(f"{final} {_why_kept(final)}")
        with ExitStack() as undo:
            for final, file in moves.items():
                if final.exists():
                    shutil.copymode(final, file)
                take_back = partial(final.write_bytes, final.read_bytes()) if final.exists() else final.unlink
                file.replace(final)
                undo.callback(take_back)
            undo.pop_all()
    except OSError as error:
        raise MazeError(
            f"Can't write {final}: {error.strerror or error}. Choose a folder that exists, has room and "
            "can be written to, and close the file if another program has it open."
        ) from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def may_replace(file: Path, is_ours: Callable[[Path], bool]) -> bool:
    """Would nothing be lost with this file, but what we wrote and the user has not protected?"""
    return not file.exists() or (_is_writable(file) and (not file.stat().st_size or is_ours(file)))


def _is_writable(file: Path) -> bool:
    return file.is_file() and os.access(file, os.W_OK) and bool(file.stat().st_mode & 0o222)


def _why_kept(file: Path) -> str:
    if file.is_dir():
        return "is a folder. Give the name of a file."
    why = "holds something else, or has been edited" if _is_writable(file) else "is write-protected"
    return (
        f"{why}, so it was left as it is and nothing was written. Choose another name, or delete that file."
    )
