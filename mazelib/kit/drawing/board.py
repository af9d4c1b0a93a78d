"""Panels side by side on one figure, and the quick way to get frames from it, as images or as PNG."""

import re
import textwrap
from collections.abc import Sequence
from contextlib import closing
from io import BytesIO
from math import ceil

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.text import Text
from PIL import Image

from mazelib.kit.drawing import style
from mazelib.kit.drawing.panels import PT, Codes, Panel
from mazelib.kit.drawing.scene import State

_HAIR = 1e-6  # of a pixel
_LINE = 17  # CSS pixels, in a caption


class Board:
    """A figure of equal panels, each on whole pixels. `above` and `below` leave room for text.

    A `caption` makes its own room, at the bottom. No line of it ends inside a cell such as (2, 1).
    """

    @style.own_settings()
    def __init__(
        self,
        panels: Sequence[Panel],
        size: style.Size = style.LAPTOP,
        figure: Figure | None = None,
        above: int = 0,
        below: int = 0,
        keys: bool = True,
        caption: str = "",
        across: int = 0,
    ) -> None:
        self.panels, self.size = panels, size
        (rows, cols), font, density = panels[0].maze.shape, size.font, size.density
        across = across or (len(panels) if len(panels) <= 4 else min(4, ceil(len(panels) / 2)))
        down = ceil(len(panels) / across)
        slot = size.width // max(3, across)
        lines = textwrap.wrap(re.sub(r"(?<=\d,) (?=-?\d)", "\xa0", caption), slot * across // 7)
        below += _LINE * len(lines)
        margin = font * (1 + 0.65 * len(str(rows)))
        cell = min((slot - margin - font) / cols, size.height / rows / down**0.8, size.cell)
        if cell * density >= 8:
            cell = int(cell * density) / density
        wide, high = (max(1, round(count * cell * density)) for count in (cols, rows))
        top = round(font * 3 * density)
        tier = top + high + round(font * (3.3 if keys else 0.6) * density)
        self.pixels = round(slot * across * density), tier * down + round((above + below) * density)
        self.width, self.height = (round(side / density) for side in self.pixels)

        self.figure = figure or Figure(dpi=100 * density, layout=style.fixed_layout())
        # Matplotlib rounds a figure's size down and an image's up, so each stays a hair to the safe side.
        whole = np.array(self.pixels) + _HAIR
        self.figure.set(size_inches=tuple(whole / (100 * density)), facecolor=style.WHITE)
        self.boxes: list[tuple[slice, slice]] = []
        for index, panel in enumerate(panels):
            x = round(((index % across + 0.5) * slot + (margin - font) / 2) * density - wide / 2)
            y = round(above * density) + index // across * tier + top
            self.boxes.append((slice(y, y + high), slice(x, x + wide)))
            left, bottom = np.array([x, self.pixels[1] - y - high]) / whole
            w, h = (np.array([wide, high]) - _HAIR) / whole
            panel.attach(self.figure.add_axes((left, bottom, w, h)), cell, font)
            panel.ax.set_aspect("auto")  # the box is square-celled already, and must not move
            if keys:
                panel.key()
        self.write("\n".join(lines), self.height - _LINE * len(lines), 12)

    @style.own_settings()
    def write(self, text: str, top: float, font: float) -> Text:
        """Plain text from the left edge, `top` CSS pixels down."""
        x, y = 12 / self.width, 1 - top / self.height
        return self.figure.text(x, y, text, va="top", fontsize=font * PT, color=style.INK, parse_math=False)

    @style.own_settings()
    def paint(self, states: Sequence[State]) -> None:
        for panel, (codes, path) in zip(self.panels, states, strict=True):
            panel.paint(codes, path)

    def png(self) -> bytes:
        """The figure as it stands."""
        with closing(Painter(self)) as painter:
            return as_png(painter.empty)


class Painter:
    """Frames of a board in a few milliseconds.

    Matplotlib draws each panel once for each code, with that code in every cell. A frame then takes
    each cell's pixels from the drawing for its code. Only a frame with a path is drawn afresh.
    """

    @style.own_settings()
    def __init__(self, board: Board) -> None:
        self.board = board
        self.canvas = FigureCanvasAgg(board.figure)
        self.canvas.draw()
        self.pixels = np.asarray(self.canvas.buffer_rgba())
        self.empty = in_palette(self.pixels)
        self._layers: dict[tuple[int, int], Codes] = {}
        self._repeats = [  # how many pixels each row and each column of codes covers
            [
                np.bincount(((np.arange(span) + 0.5) * count / span).astype(int), minlength=count)
                for span, count in zip(self.empty[box].shape, panel.walls.shape, strict=True)
            ]
            for panel, box in zip(board.panels, board.boxes, strict=True)
        ]

    @style.own_settings()
    def draw(self, index: int, state: State) -> Codes:
        """One panel, drawn by matplotlib."""
        panel = self.board.panels[index]
        panel.paint(*state)
        for artist in panel.artists:
            panel.ax.draw_artist(artist)
        return in_palette(self.pixels[self.board.boxes[index]])

    def layer(self, index: int, code: int) -> Codes:
        """One panel with the same code in every cell."""
        if (index, code) not in self._layers:
            self._layers[index, code] = self.draw(index, (self.board.panels[index].blank() + code, None))
        return self._layers[index, code]

    def frame(self, states: Sequence[State | None]) -> Codes:
        """The picture, as indices into the palette. A panel whose state is None stays empty."""
        frame = self.empty.copy()
        for index, state in enumerate(states):
            area = frame[self.board.boxes[index]]
            if state and state[1] is not None:
                area[:] = self.draw(index, state)
            elif state:
                rows, cols = self._repeats[index]
                spread = state[0].repeat(cols, axis=1).repeat(rows, axis=0)
                for code in range(1, int(state[0].max()) + 1):
                    if (where := spread == code).any():
                        # Bit operations are several times quicker than a masked copy of scattered cells.
                        area ^= (area ^ self.layer(index, code)) * where.view(np.uint8)
        return frame

    @style.own_settings()
    def footer(self, rows: int, texts: Sequence[Text]) -> Codes:
        """The bottom rows of pixels, with only these texts in them."""
        self.pixels[-rows:] = 255
        for text in texts:
            self.board.figure.draw_artist(text)
        return in_palette(self.pixels[-rows:])

    def close(self) -> None:
        """Let go of the canvas's pixels, about 4 MB, at once.

        Every text of a figure points to its renderer, and a figure is full of cycles. So the pixels would
        wait for a full garbage collection, which a kernel seldom makes.
        """
        vars(vars(self.canvas).pop("renderer")).clear()
        vars(self).clear()


def in_palette(rgba: Codes) -> Codes:
    image = Image.fromarray(np.ascontiguousarray(rgba)).convert("RGB")
    return np.asarray(image.quantize(palette=style.palette(), dither=Image.Dither.NONE))


def as_image(frame: Codes) -> Image.Image:
    image = Image.fromarray(frame)
    image.putpalette(style.palette().getpalette() or [])
    return image


def as_png(frame: Codes, effort: int = 6) -> bytes:
    """`effort` goes from 1, for a frame on a slider, to 9, for the smallest file."""
    file = BytesIO()
    as_image(frame).save(file, "png", compress_level=effort)
    return file.getvalue()


def smaller(png: bytes) -> bytes:
    """A frame that was encoded in a hurry, encoded again to be kept."""
    file = BytesIO()
    Image.open(BytesIO(png)).save(file, "png")
    return file.getvalue()
