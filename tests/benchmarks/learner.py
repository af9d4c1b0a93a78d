"""A learner's own code: what tracing it costs, and what a failing check costs."""

import sys
from statistics import median

import object_solvers
import right_solvers as right
from rows import ms, seconds, verdict, within
from samples import room
from wrong_solvers import WRONG, slip

from mazelib import check, trace

TRACED = {
    "a set and a dict": right.bfs_list_and_set,
    "nested lists": right.bfs_walls_only,
    "nodes": object_solvers.nodes_with_a_parent,
    "a home-made linked queue": object_solvers.a_linked_queue,
}


def nothing(frame, event, arg):
    return nothing


def under_an_empty_trace(solver, maze):
    sys.settrace(nothing)
    solver(maze)
    sys.settrace(None)


def learner():
    maze = room(51, 51)
    for style, solver in TRACED.items():
        turns = [
            (
                seconds(lambda s=solver: trace(s, maze), 1),
                seconds(lambda s=solver: under_an_empty_trace(s, maze), 1),
            )
            for _ in range(5)
        ]
        ours, floor = map(median, zip(*turns, strict=True))
        yield within(f"`trace` of a BFS with {style}, open 51x51", ours, "an empty `settrace`", floor, 20)

    failing, passing = [], []
    for _, function, *edits in WRONG.values():
        kind, wrong = function.__name__[:3], slip(function, *edits)
        failing.append(seconds(lambda f=wrong, k=kind: check(f, k), 1))
        if edits:
            passing.append(seconds(lambda f=function, k=kind: check(f, k), 1))
    yield within(
        f"a failing `check`, median of {len(failing)}", median(failing), "a passing one", median(passing), 3
    )
    yield "the slowest failing `check`", ms(max(failing)), "", "", verdict(max(failing) <= 3, "about 3 s")
