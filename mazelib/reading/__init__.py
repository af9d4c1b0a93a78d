"""Text, lists, arrays and images to Maze, and back.

Text passes through `decoding`, `framing` and then `literals`, `rows` or `thin_walls`. Every source becomes
a `Grid` of symbols, in which `symbols` finds the walls and the marks, and `ends` the start and the end.
"""

from mazelib.reading.sources import load, parse, save

__all__ = ["load", "parse", "save"]
