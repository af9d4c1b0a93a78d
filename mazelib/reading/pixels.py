"""Finding the cells among a picture's pixels.

An edge is a place where one row of pixels differs from the next, or one column from the next. A band lies
between two edges, and the thinnest band is taken to be one cell thick.
"""

import numpy as np
from numpy.typing import NDArray

from mazelib.maze import MazeError
from mazelib.reading.grid import Reading

Pixels = NDArray[np.bool_]
Places = NDArray[np.intp]
TINY = 12  # a picture of fewer squares a side is too small to have thick walls
# How much wider the top and left margins are than those opposite: when centered, and in a matplotlib figure.
OFF_CENTER = [(0.0, 0.0), (0.01, 0.025)]
SAVE_AGAIN = 'From an array, plt.imsave(name, walls, cmap="binary") writes one pixel a cell.'


def cells_in(black: Pixels, reading: Reading) -> Pixels:
    """Which cells are black, in a picture that may be enlarged by any factor and have a white margin."""
    scale = int(np.gcd.reduce(np.concatenate(_edges(black))))
    squares = black[::scale, ::scale]
    inked = _cropped(black)
    thinnest = _thinnest(inked)
    if thinnest > scale and max(squares.shape) >= TINY:
        if (cells := _fitted(black, inked, reading)) is not None:
            return cells
        if thinnest > 2 * scale:
            raise MazeError(
                f"The walls are {thinnest} or more pixels thick, but no grid of equal cells can be found. "
                f"Cut off any margin, and draw walls as wide as corridors. {SAVE_AGAIN} "
                'To make every pixel a cell, use parse(np.array(Image.open(name).convert("L")) < 128).'
            )
    if scale > 1:
        reading.notes.append(f"Each square of {scale}x{scale} pixels was read as one cell.")
    elif all(map(_looks_stretched, _edges(black))):
        reading.notes.append(
            f"Each pixel was read as one cell, though many rows repeat, as in a resized picture. {SAVE_AGAIN}"
        )
    return squares


def _looks_stretched(edges: Places) -> bool:
    """Enlarging by less than two leaves bands of one and two pixels, as do corridors wider than walls."""
    bands = np.diff(edges)
    return bool(edges[-1] >= TINY and bands.max() == 2 and bands.mean() > 1.15)


def _fitted(black: Pixels, inked: Pixels, reading: Reading) -> Pixels | None:
    """The cells of the whole picture if its walls reach a side, and otherwise of what its margin holds."""
    for picture in [inked] if np.all(_margins(black)) else [black, inked]:
        cells = _sampled(picture)
        if cells is None or cells.all():
            continue
        pitch = np.divide(picture.shape, cells.shape)
        if picture is not black:
            cells = cells if _is_walled(cells) else _recentered(cells, black, pitch)
            if cells is None:
                return None
            reading.notes.append("A white margin was dropped. Check that no open outer row went with it.")
        reading.notes.append(
            f"Each block of about {pitch[0]:.3g}x{pitch[1]:.3g} pixels was read as one cell."
        )
        return cells
    return None


def _is_walled(cells: Pixels) -> bool:
    return bool(np.concatenate([cells[0], cells[-1], cells[:, 0], cells[:, -1]]).mean() > 0.85)


def _recentered(cells: Pixels, black: Pixels, pitch: NDArray[np.float64]) -> Pixels | None:
    """An outer row with no wall looks like margin. Give back the few that put the maze in the middle."""
    lopsided = np.array([before - after for before, after in _margins(black)])
    options = []
    for offset in OFF_CENTER:
        lost = (lopsided - np.multiply(offset, black.shape)) / pitch
        if np.all(np.abs(lost - lost.round()) * pitch <= 3) and np.abs(lost).max() < 2.5:
            options.append(lost.round().astype(int))
    if not options:
        return None
    fewest = min(options, key=lambda lost: np.abs(lost).sum())
    return np.pad(cells, [(max(0, lines), max(0, -lines)) for lines in fewest])


def _sampled(picture: Pixels) -> Pixels | None:
    """The pixel in the middle of each cell. Cells are square if that fits, and otherwise stretched."""
    thinnest = _thinnest(picture)
    middles = []
    for edges in _edges(picture):
        count = _count(edges, thinnest) or _count(edges, np.diff(edges).min())
        if not count:
            return None
        middles.append(((np.arange(count) + 0.5) * edges[-1] / count).astype(int))
    return picture[np.ix_(*middles)]


def _count(edges: Places, pitch: int) -> int | None:
    """How many equal cells of about `pitch` pixels have their sides on these edges, if any number does."""
    length = edges[-1]
    counts = range(max(1, length // (pitch + 1)), length // max(2, pitch - 1) + 2)

    def misfit(count: int) -> float:
        places = edges * count / length
        return float(np.abs(places - places.round()).max())  # in cells

    best = min(counts, key=misfit, default=None)
    return best if best and misfit(best) <= min(0.3, 1.5 / pitch) else None


def _edges(picture: Pixels) -> list[Places]:
    """The edges down the picture and across it, its own sides included."""
    sides = (picture, picture.T)
    return [np.flatnonzero(np.r_[True, (side[1:] != side[:-1]).any(axis=1), True]) for side in sides]


def _thinnest(picture: Pixels) -> int:
    return min(int(np.diff(edges).min()) for edges in _edges(picture))


def _margins(black: Pixels) -> list[tuple[int, int]]:
    """The white rows above and below, and the white columns left and right."""
    return [(int(ink.argmax()), int(ink[::-1].argmax())) for ink in (black.max(axis=1), black.max(axis=0))]


def _cropped(black: Pixels) -> Pixels:
    (top, bottom), (left, right) = _margins(black)
    return black[top : black.shape[0] - bottom, left : black.shape[1] - right]
