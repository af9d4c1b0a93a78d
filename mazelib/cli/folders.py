"""How the lessons get into a user's folder."""

import os
import re
from pathlib import Path

from mazelib.lesson_files import SHIPPED, lessons, saved_cells, tags_of
from mazelib.maze import MazeError
from mazelib.safe_writing import staged
from mazelib.wording import count

_SECRET = rb'BEGIN HIDDEN TESTS|"solution": true'  # a reference, or nbgrader's cell for a written answer
_ONE_COPY = 2  # seconds: files no further apart than this were written together, by git or by unzip


def is_nbgraders(folder: Path) -> bool:
    """Is this where nbgrader looks for an assignment, to release a copy of it?"""
    return folder.parent.name == "source"


def copy_lessons(sources: list[Path], folder: Path, edition: str | None, install_from: str | None) -> str:
    """Copy what the folder lacks, and say what was done. Nothing is overwritten."""
    if edition == "instructor":
        own = (sources[0].with_name(name) for name in ("lecture.ipynb", "README.md"))
        sources = [*sources, *(file if file.exists() else SHIPPED / file.name for file in own)]
    kept = [source for source in sources if os.path.lexists(folder / source.name)]
    contents = _contents([source for source in sources if source not in kept], folder, edition, install_from)
    folder.mkdir(parents=True, exist_ok=True)
    # All copies get one early date, so that any lesson that the learner has saved is newer.
    shipped = min(source.stat().st_mtime for source in sources)
    date = min([shipped - _ONE_COPY, *((folder / source.name).lstat().st_mtime for source in kept)])
    for source, content in contents.items():
        with staged(folder / source.name) as file:
            file.write_bytes(content)  # not copy(): a read-only install must give writable files
            os.utime(file, (date, date))
    what = "file" if edition == "instructor" else "lesson"
    return f"{folder}: copied {count(len(contents), what)}, kept {len(kept)} unchanged."


def _contents(
    sources: list[Path], folder: Path, edition: str | None, install_from: str | None
) -> dict[Path, bytes]:
    """What to write for each source, unless the folder would then give an answer away."""
    if edition in ("learner", "homework") and (answers := _with_answers(folder, edition)):
        raise MazeError(
            f"Nothing was copied: {folder} holds answers that the {edition} edition leaves out, in "
            f"{', '.join(answers)}. Name another folder, or leave out --edition to open this one."
        )
    contents = {source: _content(source, edition, install_from) for source in sources}
    secret = [source.name for source, content in contents.items() if re.search(_SECRET, content)]
    if edition == "homework" and secret and not is_nbgraders(folder):
        raise MazeError(
            f"Nothing was copied: {secret[0]} holds an answer, which only nbgrader can take out. Name a "
            "folder such as source/mazes, and hand out what `nbgrader generate_assignment mazes` makes."
        )
    return contents


def _with_answers(folder: Path, edition: str) -> list[str]:
    """The files that show a folder to be no place for a handout."""
    saved = {file.name: saved_cells(file) for file in lessons(str(folder))}
    is_handout = any(cell.get("id") == "progress" for cells in saved.values() for cell in cells)
    names = [file.name for file in folder.glob("lecture.ipynb")]
    for name, cells in saved.items():
        tags = " ".join(tag for cell in cells for tag in tags_of(cell))
        # Outputs are a learner's own in a handout, and in the first release, which had no editions or points.
        stored = not is_handout and "points:" in tags and any(cell.get("outputs") for cell in cells)
        if stored or (edition == "homework" and "solution" in tags):
            names.append(name)
    return names


def _content(source: Path, edition: str | None, install_from: str | None) -> bytes:
    if source.suffix != ".ipynb" or not (install_from or edition in ("learner", "homework")):
        return source.read_bytes()
    from mazelib.cli.editions import derive  # nbformat is slow to load

    try:
        return derive(source, edition, install_from).encode()
    except MazeError as error:
        raise MazeError(f"Nothing was copied, because of {source}. {error}") from None


def configure_nbgrader(course: Path) -> str:
    """Give a course our settings for nbgrader, unless it has its own. Say what was done."""
    ours, theirs = SHIPPED / "nbgrader_config.py", course / "nbgrader_config.py"
    if not os.path.lexists(theirs):
        with staged(theirs) as file:
            file.write_bytes(ours.read_bytes())
    if ours.read_bytes() in theirs.read_bytes():
        return f"{theirs} holds the settings for grading. Run nbgrader in that folder."
    return f"{theirs} is kept, but lacks the settings for grading. Paste {ours} at its end."


def last_worked_on(copies: list[Path]) -> Path:
    """The lesson that was saved last, or the first if none has been saved since they were copied."""
    dates = [lesson.lstat().st_mtime for lesson in copies]
    return copies[0] if max(dates) - min(dates) < _ONE_COPY else copies[dates.index(max(dates))]
