"""Telling a picture's white margin from outer rows and columns that have no wall.

Margins are in pixels, as [[top, bottom], [left, right]]. The pitch is a cell's [height, width].
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.bool_]
Lengths = NDArray[np.floating]
SLACK = 2  # pixels, for rounding
AXES_MARGINS = np.array([[0.12, 0.11], [0.125, 0.1]])  # matplotlib's, as shares of the figure
TIGHT_MARGIN = 0.1  # inches, with bbox_inches="tight"


def margins_of(black: Pixels) -> NDArray[np.intp]:
    """The white around the walls."""
    return np.array([(ink.argmax(), ink[::-1].argmax()) for ink in (black.max(axis=1), black.max(axis=0))])


def cropped(black: Pixels) -> Pixels:
    """The picture without that white."""
    (top, bottom), (left, right) = margins_of(black)
    return black[top : black.shape[0] - bottom, left : black.shape[1] - right]


def is_walled(cells: Pixels) -> bool:
    """Does a wall, with a gap or two, run all round?"""
    border = np.concatenate([cells[0], cells[-1], cells[:, 0], cells[:, -1]])
    return bool(min(cells.shape) >= 5 and border.mean() > 0.85)


def has_a_figures_size(black: Pixels, dpi: float) -> bool:
    """Is it over two inches long?"""
    return max(black.shape) > 2 * dpi > 0


def is_figure(black: Pixels, dpi: float) -> bool:
    """Do the walls reach just as far as matplotlib would draw them?"""
    spares = (_inside_axes(black), margins_of(black) - TIGHT_MARGIN * dpi)
    return has_a_figures_size(black, dpi) and any(abs(spare.min()) <= SLACK for spare in spares)


def with_open_lines(cells: Pixels, black: Pixels, pitch: Lengths, dpi: float) -> Pixels | None:
    """The cells of the cropped picture, with the open lines that were cropped too; None if in doubt."""
    lines = _in_lines(margins_of(black) - TIGHT_MARGIN * dpi, pitch)
    if dpi and lines is not None and not lines.all():  # lines on all four sides could be a wider margin
        return np.pad(cells, lines)
    if is_walled(cells):
        return cells
    for spare, gaps in _placings(black, pitch):
        if (lines := _in_lines(spare - gaps[:, None], pitch)) is not None:
            axes_with_room = np.flatnonzero(gaps >= pitch - SLACK).tolist()
            could_be_a_ring = np.all(np.abs(gaps - pitch) <= SLACK)
            in_doubt = could_be_a_ring or any(_may_lack_lines(cells, axis) for axis in axes_with_room)
            return None if in_doubt else np.pad(cells, lines)
    return None


def _placings(black: Pixels, pitch: Lengths) -> Iterator[tuple[Lengths, Lengths]]:
    """For each frame that the maze may be in the middle of: the margins in it, and the gap each way.

    One frame is matplotlib's axes, which a maze fills one way at least. The other is the whole picture.
    """
    spare = _inside_axes(black)
    gaps = spare.min(axis=1)
    for open_lines in 0, 1:
        fills = np.abs(gaps - open_lines * pitch).round() <= SLACK
        is_clear = fills.sum() == 1 if open_lines else fills.any()
        if is_clear and gaps.min() >= -SLACK:
            yield spare, np.where(fills, 0, gaps)
    margins = margins_of(black).astype(float)
    yield margins, margins.min(axis=1)


def _inside_axes(black: Pixels) -> Lengths:
    return np.asarray(margins_of(black) - AXES_MARGINS * np.reshape(black.shape, (2, 1)))


def _in_lines(margins: Lengths, pitch: Lengths) -> NDArray[np.intp] | None:
    """Each margin as none, one or two lines of cells, if all are."""
    lines = (margins / pitch[:, None]).round().clip(0, 2)
    fits = np.abs(margins - lines * pitch[:, None]).max() <= SLACK + 1
    could_be_rounding = lines.any() and pitch.min() < 4 * SLACK
    return lines.astype(int) if fits and not could_be_rounding else None


def _may_lack_lines(cells: Pixels, axis: int) -> bool:
    """An open line on both sides would not show. But a maze of narrow corridors has no wide one outside."""
    widened = np.pad(cells, [(1, 1), (0, 0)] if axis == 0 else [(0, 0), (1, 1)])
    return _has_a_room(cells) or not _has_a_room(widened)


def _has_a_room(cells: Pixels) -> bool:
    return not (cells[1:, 1:] | cells[1:, :-1] | cells[:-1, 1:] | cells[:-1, :-1]).all()
