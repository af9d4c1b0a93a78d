"""Where the lessons are, and how they get into a user's folder."""

import os
from pathlib import Path

from mazelib.files import staged

_FOR_INSTRUCTORS = ("lecture.ipynb", "README.md")
_ONE_COPY = 2  # seconds: files no further apart than this were written together, by git or by unzip


def _shipped() -> Path:
    """Inside the package when it came from a wheel, beside it in a clone."""
    package = Path(__file__).parents[1]
    return package / "lessons" if (package / "lessons").is_dir() else package.parent / "notebooks"


def lessons(folder: str | None = None) -> list[Path]:
    """The lessons in a folder; by default, the six that come with the package."""
    return sorted((Path(folder).expanduser() if folder else _shipped()).glob("[0-9][0-9]_*.ipynb"))


def copy_lessons(
    sources: list[Path], folder: Path, edition: str | None, install_from: str | None
) -> tuple[list[Path], list[Path]]:
    """Copy what the folder lacks; return what was copied and what was kept. Nothing is overwritten."""
    if edition == "instructor":
        own = (sources[0].with_name(name) for name in _FOR_INSTRUCTORS)
        sources = [*sources, *(file if file.exists() else _shipped() / file.name for file in own)]
    kept = [source for source in sources if os.path.lexists(folder / source.name)]
    contents = {source: _content(source, edition, install_from) for source in sources if source not in kept}
    folder.mkdir(parents=True, exist_ok=True)
    # All copies get one early date, so that any lesson that the learner has saved is newer.
    shipped = min(source.stat().st_mtime for source in sources)
    date = min([shipped - _ONE_COPY, *(_saved(folder / source.name) for source in kept)])
    for source, content in contents.items():
        with staged(folder / source.name) as file:
            file.write_bytes(content)  # not copy(): a read-only install must give writable files
            os.utime(file, (date, date))
    return list(contents), kept


def _content(source: Path, edition: str | None, install_from: str | None) -> bytes:
    if source.suffix == ".ipynb" and (install_from or edition in ("learner", "homework")):
        from mazelib.cli.editions import derive  # nbconvert takes a second to load

        return derive(source, edition, install_from).encode()
    return source.read_bytes()


def _saved(lesson: Path) -> float:
    return lesson.lstat().st_mtime


def last_worked_on(copies: list[Path]) -> Path:
    """The lesson that was saved last, or the first if none has been saved since they were copied."""
    dates = [_saved(lesson) for lesson in copies]
    return copies[0] if max(dates) - min(dates) < _ONE_COPY else max(copies, key=_saved)
