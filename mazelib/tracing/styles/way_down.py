"""A stack that holds the way from the start to the current cell: a push enters, and a pop retreats.

>>> from mazelib import example, trace
>>> def solve(maze):
...     way, seen = [maze.start], {maze.start}
...     while way[-1] != maze.end:
...         fresh = [cell for cell in maze.neighbors(way[-1]) if cell not in seen]
...         seen.update(fresh[:1])
...         way.append(fresh[0]) if fresh else way.pop()
...     return way
>>> trace(solve, example("tiny"))[5].frontier
[(0, 0), (0, 1), (1, 1)]
"""

from collections.abc import Iterator

from mazelib.geometry import distance
from mazelib.maze import Cell
from mazelib.tracing.recording import Recording
from mazelib.tracing.searches import Search, containers, descent, read_stays
from mazelib.tracing.timeline import NEVER
from mazelib.tracing.watches import ChainWatch, Stay


def searches(recording: Recording) -> Iterator[Search]:
    for watch, items in containers(recording):
        lines = recording.lines_naming(watch)
        peeked = isinstance(watch, ChainWatch) or any(line.peeks for line in lines)
        if not (peeked or any(item.died < NEVER for item in items)):
            continue
        if recording.is_built_afresh(watch):
            continue
        for reading, read in read_stays(items, recording):
            if stays := _stacked(read):
                reached_end = stays[-1].what == recording.maze.end
                search = descent(watch.name, reading, stays, stays[-1].died - 1 if reached_end else NEVER)
                search.watch = watch
                # The stack holds the start from the outset. It is entered when it is first read.
                until = stays[1].born if len(stays) > 1 else min(stays[0].died, recording.ticks)
                reads = (t + 1 for t in range(stays[0].born, until - 1) if recording.line_at[t] in lines)
                search.takes[0].time = next(reads, stays[0].born)
                yield search


def _stacked(stays: list[Stay[Cell]]) -> list[Stay[Cell]] | None:
    """The stays, if each was pushed on a neighbor and was popped before that neighbor."""
    kept, stack = stays[:1], stays[:1]
    for stay in stays[1:]:
        while stack and stack[-1].died <= stay.born:
            if (stack[-1].what, stack[-1].died) == (stay.what, stay.born):  # as in stack[-1] = cell, tried
                stack[-1].died = stay.died
                break
            stack.pop()
        else:
            if not stack or distance(stack[-1].what, stay.what) != 1 or stay.born == stack[-1].born:
                return None
            stack.append(stay)
            kept.append(stay)
    # The cells beneath a stay must outlast it.
    stack = []
    for stay in kept:
        while stack and stack[-1].died <= stay.born:
            stack.pop()
        if stack and stay.died > stack[-1].died:
            return None
        stack.append(stay)
    return kept
