"""Pictures and HTML of a maze or a run. Nothing here is interactive.

A *panel* (panels.py) is one grid: the maze, or the heatmap of `visited` or of `previous`. It paints *codes*,
one small number for each cell. A *scene* (scene.py) gives the panels of a run, and their codes at any moment.
A *board* (board.py) puts panels side by side, and its *painter* makes a frame of them quickly.

To change                                      edit
what a stepper's sentence says                 kit/tracing/sentences.py
that sentence while a lecture hides a part     `_sentence` in markup.py
what else stands beside the picture            `StepText.words` in markup.py
a color, a symbol or a size                    style.py, and markup.css for the HTML
a still picture                                figures.py
"""

from mazelib.kit.drawing.board import Board, Painter, as_image, as_png, in_palette, smaller
from mazelib.kit.drawing.figures import (
    Answer,
    Picture,
    answers_picture,
    path_title,
    side_by_side,
    single_size,
    strip,
)
from mazelib.kit.drawing.panels import PT, Codes, MazePanel, Panel, PreviousPanel, Symbol, VisitedPanel
from mazelib.kit.drawing.scene import Scene, State

__all__ = [
    "PT",
    "Answer",
    "Board",
    "Codes",
    "MazePanel",
    "Painter",
    "Panel",
    "Picture",
    "PreviousPanel",
    "Scene",
    "State",
    "Symbol",
    "VisitedPanel",
    "answers_picture",
    "as_image",
    "as_png",
    "in_palette",
    "path_title",
    "side_by_side",
    "single_size",
    "smaller",
    "strip",
]
