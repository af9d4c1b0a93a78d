"""`export` and its formats: one HTML page that plays, or slides as a GIF, a PDF or numbered PNG frames."""

import base64
import gzip
import json
import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from html import escape
from importlib.resources import files
from io import BytesIO
from itertools import islice
from pathlib import Path
from string import Template

import numpy as np
from matplotlib.artist import Artist, setp
from matplotlib.backends.backend_pdf import PdfFile, RendererPdf
from PIL import GifImagePlugin, Image, PngImagePlugin

from mazelib.kit.drawing import Board, Codes, Painter, Scene, as_image, as_png, markup, style
from mazelib.kit.exporting.output import BLANK_SEAL, is_untouched, pdf_metadata, sealed, tracked
from mazelib.kit.tracing import Run, Trace, run_of, sentence, with_lines
from mazelib.maze import MazeError, is_whole
from mazelib.safe_writing import FilePath, as_path, may_replace, staged
from mazelib.wording import clipped


def _url(frame: Codes) -> str:
    return "data:image/png;base64," + base64.b64encode(as_png(frame, 9)).decode()


def as_page(run: Run, steps: Sequence[int], title: str) -> Iterator[bytes]:
    """The page holds the painter's layers, and puts frames together as the painter does."""
    run = with_lines(run)
    scene, text = Scene(run), markup.StepText(run)
    painter = Painter(Board(scene.panels()))
    before = [panel.blank() for panel in painter.board.panels]
    pictures, frames = {"empty": _url(painter.empty)}, []
    for step in tracked(steps):
        moment, changes = run.at(step), []
        states = scene.states(moment)
        for index, (codes, _) in enumerate(states):
            changed = np.flatnonzero(codes != before[index])
            changes.append([changed.tolist(), codes.ravel()[changed].tolist()])
            before[index] = codes
            for code in set(changes[-1][1]) - {0}:
                if f"{index} {code}" not in pictures:
                    pictures[f"{index} {code}"] = _url(painter.layer(index, code))
        if moment.final:
            pictures["final"] = _url(painter.frame(states))
        frames.append({"changes": changes, "words": text.words(moment), "final": bool(moment.final)})

    boxes = [
        [cols.start, rows.start, cols.stop - cols.start, rows.stop - rows.start]
        for rows, cols in painter.board.boxes
    ]
    data = json.dumps({"pictures": pictures, "boxes": boxes, "shape": scene.shape, "frames": frames})
    page = Template(files(__package__).joinpath("page.html").read_text("utf-8")).substitute(
        title=escape(title),
        signature=BLANK_SEAL,
        notes=markup.notes_html(run.maze.notes),
        css=markup.CSS,
        source=text.listing(),
        mark_line=markup.LISTING_JS,
        last=len(steps) - 1,
        width=painter.board.width,
        data=base64.b64encode(gzip.compress(data.encode(), mtime=0)).decode(),
    )
    yield page.encode(errors="replace")


_WORDS = 150  # CSS pixels under the panels


class _Slide:
    def __init__(self, run: Run, title: str, density: float) -> None:
        self.scene = Scene(run)
        size = replace(style.LECTURE, height=252, density=density)
        notes = textwrap.wrap(" ".join(run.maze.notes), 140)
        self.board = Board(self.scene.panels(), size, above=52 + 19 * len(notes), below=_WORDS)
        self.board.write(clipped(title, 85), 10, 23)
        self.board.write("\n".join(notes), 38, 15)
        self.board.write(markup.cut_off(run), 36 + 19 * len(notes), 15).set_color(style.TROUBLE)
        top = self.board.height - _WORDS
        self.texts = self.board.write("", top + 8, 18), self.board.write("", top + 90, 18)
        self.texts[1].set_bbox({"boxstyle": "round,pad=0.25", "fc": style.FRONTIER, "lw": 0})

    def caption(self, step: int) -> None:
        moment = self.scene.run.at(step)
        heading, items = markup.waiting(moment, 8)
        cells = [
            (f"[{text}]" if "path" in classes else text) + " [next out]" * ("out" in classes)
            for text, classes in items
        ]
        words = sentence(moment), f"{heading}{':' * bool(cells)}  {'  '.join(cells)}"
        for text, content, lines in zip(self.texts, words, (3, 2), strict=True):
            text.set_text("\n".join(textwrap.wrap(content, 118, max_lines=lines, placeholder=" …")))

    def frames(self, steps: Sequence[int]) -> Iterator[Image.Image]:
        painter = Painter(self.board)
        for step in tracked(steps):
            frame = painter.frame(self.scene.states(self.scene.run.at(step)))
            self.caption(step)
            rows = round(_WORDS * self.board.size.density)
            frame[-rows:] = painter.footer(rows, self.texts)
            yield as_image(frame)


def as_gif(run: Run, steps: Sequence[int], title: str) -> Iterator[bytes]:
    # Frame by frame, since Image.save would hold them all in memory, unpacked.
    parts = []
    for index, image in enumerate(_Slide(run, title, 1).frames(steps)):
        if not index:
            parts += GifImagePlugin.getheader(image, info={"loop": 0, "comment": BLANK_SEAL})[0]
        duration = 3000 if index == len(steps) - 1 else 900 if len(steps) <= 40 else 200
        parts += GifImagePlugin.getdata(image, duration=duration)
    yield b"".join([*parts, b";"])


def as_frames(run: Run, steps: Sequence[int], title: str) -> Iterator[bytes]:
    info = PngImagePlugin.PngInfo()
    info.add_text("Software", BLANK_SEAL)
    for image in _Slide(run, title, 2).frames(steps):
        image.save(file := BytesIO(), "png", pnginfo=info)
        yield file.getvalue()


def as_pdf(run: Run, steps: Sequence[int], title: str) -> Iterator[bytes]:
    """The labels and legends take most of a page's time, so they are drawn once, and copied to each page."""
    density = 1 if max(run.maze.shape) <= 31 else 2  # only the cells' colors are pixels
    slide, file, background = _Slide(run, title, density), BytesIO(), BytesIO()
    figure, pdf = slide.board.figure, PdfFile(file, metadata=pdf_metadata(title))
    changing = [*(artist for panel in slide.board.panels for artist in panel.artists), *slide.texts]
    dpi, figure.dpi, (width, height) = figure.dpi, 72, figure.get_size_inches()

    def draw(artists: Sequence[Artist]) -> None:
        renderer = RendererPdf(pdf, dpi, height, width)
        for artist in artists:
            artist.draw(renderer)
        renderer.finalize()

    pdf.width, pdf.height, pdf.currentstream = width, height, background  # as `newPage` sets them
    setp(changing, visible=False)  # type: ignore[arg-type]
    draw([figure])
    setp(changing, visible=True)  # type: ignore[arg-type]
    pdf.currentstream = None
    for step in tracked(steps):
        pdf.newPage(width, height)
        pdf.write(b"q\n" + background.getvalue() + b"Q\n")
        slide.board.paint(slide.scene.states(run.at(step)))
        slide.caption(step)
        draw(changing)
    pdf.finalize()
    yield file.getvalue()


# What gives the content of each format's files, and the most steps that it takes.
_FORMATS = {
    ".html": (as_page, 6000),
    ".gif": (as_gif, 1000),
    ".png": (as_frames, 1000),
    ".pdf": (as_pdf, 300),
}


def export(
    trace: Trace, path: FilePath, *, title: str | None = None, steps: Iterable[int] | None = None
) -> list[Path]:
    """Write a trace as .html (a player), .gif, .pdf (a page a step) or .png (x_000.png, x_001.png, ...).

    `steps` chooses the steps, as in `range(0, len(trace), 10)`. Returns the files written.
    It replaces an earlier export of that name, with all its frames, unless that has been edited since.

    >>> from tempfile import TemporaryDirectory
    >>> from mazelib import bfs, example, trace
    >>> with TemporaryDirectory() as folder:
    ...     files = export(trace(bfs, example("tiny")), f"{folder}/bfs.png", steps=[0, -1])
    >>> [file.name for file in files]
    ['bfs_000.png', 'bfs_006.png']
    """
    run, target = run_of(trace), as_path(path)
    suffix = target.suffix.lower()
    if suffix not in _FORMATS:
        raise MazeError(f"Can't export to {target.name!r}. End the name with {', '.join(_FORMATS)}.")
    write, most = _FORMATS[suffix]
    chosen = _chosen(steps, len(trace), most, suffix)
    heading = f"{run.name} on the {run.maze.rows}x{run.maze.cols} maze" if title is None else str(title)
    names = [target.name]
    if suffix == ".png":
        names = [f"{target.stem}_{step:0{max(3, len(str(run.last)))}}{target.suffix}" for step in chosen]
    with staged(target, is_untouched) as file, style.own_settings():
        for name, content in zip(names, write(run, chosen, heading), strict=True):
            (file.with_name(name) if suffix == ".png" else file).write_bytes(sealed(content, "export"))
    if suffix == ".png":
        _remove_frames(target.resolve(), keep=names)
    return [target.with_name(name) for name in sorted(set(names))]


def _chosen(steps: Iterable[int] | None, total: int, most: int, suffix: str) -> list[int]:
    """The steps that were asked for, each counted from 0."""
    wanted, last = range(total) if steps is None else steps, total - 1
    chosen = list(islice(wanted, most + 1)) if isinstance(wanted, Iterable) else []
    if len(chosen) > most:
        raise MazeError(
            f"A {suffix} export takes at most {most:,} steps, and this trace has {total:,}. "
            f"Choose some, as in steps=[*range(0, {last}, {-(-last // (most - 1))}), {last}]."
        )
    if not chosen or not all(is_whole(step) and -total <= step < total for step in chosen):
        raise MazeError(f"steps must be a list or range of step numbers, from 0 to {last}.")
    return [step % total for step in chosen]


def _remove_frames(target: Path, keep: list[str]) -> None:
    """Remove what is left of an earlier, longer export to `target`."""
    frame = re.compile(rf"{re.escape(target.stem)}_\d{{3,}}{re.escape(target.suffix)}")
    for file in target.parent.iterdir():
        is_left_over = frame.fullmatch(file.name) and file.name not in keep
        if is_left_over and may_replace(file, is_untouched) and file.stat().st_size:
            file.unlink()
