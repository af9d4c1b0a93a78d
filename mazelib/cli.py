"""The `maze-notebooks` command: hand out the lessons and open JupyterLab on them."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from mazelib.files import staged
from mazelib.maze import MazeError


def lessons() -> list[Path]:
    """The six lessons: inside the package when it came from a wheel, beside it in a clone."""
    package = Path(__file__).parent
    folder = package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"
    return sorted(folder.glob("0*.ipynb"))


def copy_lessons(folder: Path) -> list[Path]:
    """Copy the lessons that the folder lacks, and return those. A learner's work is never overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = [lesson for lesson in lessons() if not os.path.lexists(folder / lesson.name)]
    for lesson in missing:
        with staged(folder / lesson.name) as file:
            file.write_bytes(lesson.read_bytes())  # not copy(): a read-only install must give writable files
    return missing


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="maze-notebooks",
        description="Copy the six maze lessons to DIR, keeping any that are there, and open JupyterLab.",
        epilog="Other flags, such as --port 8899 or --no-browser, go to JupyterLab. Put them after DIR.",
        allow_abbrev=False,
    )
    parser.add_argument("dir", metavar="DIR", nargs="?", default="maze-lessons", help="default: %(default)s")
    parser.add_argument("--copy-only", action="store_true", help="stop after the copy")
    parser.add_argument("--version", action="version", version=f"%(prog)s {version('maze-notebooks')}")
    ours, theirs = _split(sys.argv[1:] if argv is None else argv)
    options = parser.parse_args(ours)
    folder = Path(options.dir).expanduser().resolve()
    try:
        copied = copy_lessons(folder)
    except (OSError, MazeError) as error:
        parser.exit(1, f"Can't put the lessons in {folder}: {error}\nName a folder that you can write to.\n")
    print(f"{folder}: copied {len(copied)} lessons, kept {len(lessons()) - len(copied)} that were there.")
    if not options.copy_only:
        from jupyterlab.labapp import LabApp

        as_root = ["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        first = f"--LabApp.default_url=/lab/tree/{lessons()[0].name}"
        os.chdir(folder)
        LabApp.launch_instance([first, *as_root, *theirs])


def _split(arguments: Sequence[str]) -> tuple[list[str], list[str]]:
    """Our arguments and JupyterLab's. A bare word after one of its flags is that flag's value."""
    ours: list[str] = []
    theirs: list[str] = []
    for before, word in zip(["", *arguments], arguments, strict=False):
        is_value = before in theirs and before.startswith("-") and "=" not in before
        is_value &= before not in ("--no-browser", "--allow-root", "--debug", "-y")
        own = word in ("-h", "--help", "--version", "--copy-only") or not (word.startswith("-") or is_value)
        (ours if own else theirs).append(word)
    return ours, theirs
