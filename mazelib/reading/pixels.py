"""Finding the cells among a picture's pixels.

An edge is a place where one row of pixels differs from the next, or one column from the next. A band lies
between two edges, and the thinnest band is taken to be one cell thick.
"""

import numpy as np
from numpy.typing import NDArray

from mazelib.maze import MazeError
from mazelib.reading.grid import Reading
from mazelib.reading.margins import (
    Pixels,
    cropped,
    has_a_figures_size,
    is_figure,
    is_walled,
    margins_of,
    with_open_lines,
)

Places = NDArray[np.intp]
TINY = 12  # a picture of fewer squares a side is too small to have thick walls
SAVE_AGAIN = 'From an array, plt.imsave(name, walls, cmap="binary") writes one pixel a cell.'
BY_PIXEL = 'To make every pixel a cell, use parse(np.array(Image.open(name).convert("L")) < 128).'


def cells_in(black: Pixels, dpi: float, software: str, reading: Reading) -> Pixels:
    """Which cells are black, in a picture that may be enlarged by any factor and have a white margin."""
    scale = int(np.gcd.reduce(np.concatenate(_edges(black))))
    squares = black[::scale, ::scale]
    if not black.any():
        if has_a_figures_size(black, dpi):
            raise MazeError(f"The picture is all white, so it doesn't show how large a cell is. {BY_PIXEL}")
        reading.notes.append("The picture is all white, so the size of a cell is a guess.")
        return black if dpi else squares  # imsave writes a dpi, and one pixel a cell
    if scale == 1 and software.startswith("Matplotlib") and max(black.shape) <= dpi:
        return black  # under an inch, it is no figure, but an array from imsave
    thinnest = _thinnest(cropped(black))
    is_exact = scale > 2 and not margins_of(black).all()  # so many edges don't share a factor by chance
    has_thick_walls = thinnest > scale and max(squares.shape) >= TINY and not is_exact
    may_be_resized = thinnest == 1 and _repeats_walls(black) and not _has_wide_corridors(black)
    if has_thick_walls or may_be_resized or is_figure(black, dpi):
        if (cells := _fitted(black, dpi, reading)) is not None:
            return cells
    is_blocky = _is_blocky(squares) or (has_a_figures_size(black, dpi) and _is_blocky(cropped(black)))
    if (has_thick_walls and thinnest > 2 * scale) or is_figure(black, dpi) or is_blocky:
        raise MazeError(
            f"No grid of equal cells can be found, and the thinnest wall or corridor is {thinnest} px. "
            f"Cut off any margin, and draw walls as wide as corridors. {SAVE_AGAIN} {BY_PIXEL}"
        )
    if scale > 1:
        reading.notes.append(f"Each square of {scale}x{scale} pixels was read as one cell.")
    elif any(np.diff(edges).max() > 1 for edges in _edges(black)):
        reading.notes.append("Each pixel was read as one cell. If the picture was resized, use the original.")
    return squares


def _is_blocky(black: Pixels) -> bool:
    """Are the walls plainly thick, but for a sliver somewhere?"""
    return bool(black.mean() > 0.25 and all(np.diff(edges).mean() > 8 for edges in _edges(black)))


def _repeats_walls(black: Pixels) -> bool:
    """Enlarging repeats rows and columns that hold walls. In a bare room, only the empty ones repeat."""
    return all(
        ((side[1:] == side[:-1]).all(axis=1) & side[1:].any(axis=1)).any() for side in (black, black.T)
    )


def _has_wide_corridors(black: Pixels) -> bool:
    """Walls of one pixel and corridors of two are drawn on purpose, though 1.5 times enlarged is the same."""
    bands = np.diff(_edges(black)[0])
    return bool(is_walled(black) and np.all(bands[::2] == 1) and np.all(bands[1::2] == 2))


def _fitted(black: Pixels, dpi: float, reading: Reading) -> Pixels | None:
    """The cells of the whole picture if its walls reach a side, and otherwise of what its margin holds."""
    inked = cropped(black)
    pictures = [inked] if margins_of(black).all() else [black, inked]
    for picture in pictures if _thinnest(inked) > 1 else [black]:
        cells = _sampled(picture)
        if cells is None or cells.all():
            continue
        pitch = np.divide(picture.shape, cells.shape)
        if picture is not black:
            if (cells := with_open_lines(cells, black, pitch, dpi)) is None:
                raise MazeError(
                    "An outer row or column with no wall looks like the white margin, so it is not certain "
                    f"where this maze ends. Cut off any margin. {SAVE_AGAIN}"
                )
            rows, cols = cells.shape
            reading.notes.append(f"A white margin was dropped, which left {rows} rows and {cols} columns.")
        reading.notes.append(
            f"Each block of about {pitch[0]:.3g}x{pitch[1]:.3g} pixels was read as one cell."
        )
        return cells
    return None


def _sampled(picture: Pixels) -> Pixels | None:
    """The pixel in the middle of each cell. They may be stretched, if enough bands show it."""
    thinnest = _thinnest(picture)
    middles = []
    for edges in _edges(picture):
        bands = np.diff(edges)
        if thinnest == 1:
            count = _count_slightly_enlarged(edges)
        else:
            count = _count(edges, bands.min() if len(bands) > 3 else thinnest) or _count(edges, bands.min())
        if not count:
            return None
        middles.append(((np.arange(count) + 0.5) * edges[-1] / count).astype(int))
    return picture[np.ix_(*middles)]


def _count(edges: Places, pitch: int) -> int | None:
    """How many equal cells of about `pitch` pixels have their sides on these edges, if any number does."""
    counts = range(max(1, edges[-1] // (pitch + 1)), edges[-1] // max(2, pitch - 1) + 2)
    best = min(counts, key=lambda count: _misfit(edges, count), default=None)
    return best if best and _misfit(edges, best) <= min(0.3, 1.5 / pitch) else None


def _count_slightly_enlarged(edges: Places) -> int | None:
    """The same below two pixels a cell. Lines may repeat by chance, so the fit must be exact."""
    length, bands = edges[-1], len(edges) - 1
    counts = range(max(5, bands, length // 2), min(bands + bands // 8 + 2, length - 1))
    return next((count for count in counts if _misfit(edges, count) * length / count < 0.501), None)


def _misfit(edges: Places, count: int) -> float:
    """How far the worst edge is from the side of a cell, in cells."""
    places = edges * count / edges[-1]
    return float(np.abs(places - places.round()).max())


def _edges(picture: Pixels) -> list[Places]:
    """The edges down the picture and across it, its own sides included."""
    sides = (picture, picture.T)
    return [np.flatnonzero(np.r_[True, (side[1:] != side[:-1]).any(axis=1), True]) for side in sides]


def _thinnest(picture: Pixels) -> int:
    return min(int(np.diff(edges).min()) for edges in _edges(picture))
