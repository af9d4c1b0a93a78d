"""Solver + Maze -> Trace: a plain function's run, as steps.

    stage                   makes     which is
    instrumentation/        History   what the function did, tick by tick: its Calls, Lines and Watches.
                                      A Watch is one variable through time, as Entries that come and go
    cells                   Encoding  one way to take a cell from a value: `.state`, (x, y), a flat number
    worklists, descents     Search    a claim: these cells were taken at these ticks, and waited here
    selection                         the one claim that the evidence bears out, or none
    visited, previous                 the other two roles, each by a test of its own
    tracer                  Run       steps, with a Timeline for each role. A Moment is a point in it
    sentences                         a Moment in words

`tracer` takes a function through these stages. `builtin` is a fast path for our own six solvers.
Where a run fits several encodings, or no cell joins, the function is called once more, on a small probe maze.

Other parts import only the names that this file exports. They ask a Moment what a Timeline holds, and leave
`Run.schedule`, `Run.history`, `Timeline.born` and `Timeline.died` alone. tests/test_project.py holds that.
Trace and Step are the public faces of Run and Moment.

Follow one function through the stages.

>>> from mazelib import parse, trace
>>> def solve(maze):
...     a, b = [maze.start], {maze.start: None}
...     while a:
...         cell = a.pop(0)
...         for other in maze.neighbors(cell):
...             if other not in b:
...                 b[other] = cell
...                 a.append(other)
>>> step = trace(solve, parse("S.#E"))[1]

The guard runs it, while the recorder keeps a Watch on `a` and one on `b`. In `a`, the Entry of (0, 0) ends
before that of (0, 1) begins, so `worklists.py` claims that `a` is the frontier.
`selection.py` believes it: each cell joins beside the one being taken, and the maze is asked in that order.

>>> step.current, step.frontier
((0, 0), [(0, 1)])

`visited.py` sees that `b` is tested before a cell joins, and that its cells never join again.

>>> step.visited.tolist()
[[True, True, False, False]]

`previous.py` sees that each value in `b` is the cell that was being taken when the entry was made.

>>> step.previous
{(0, 1): (0, 0)}

No name played a part. A role that fails its test is None, and `sentences.py` says nothing about it.
"""

from mazelib.kit.tracing.builtin import is_builtin_code
from mazelib.kit.tracing.instrumentation import NEVER
from mazelib.kit.tracing.runs import Ints, Moment, Run, Timeline, pack, unpack
from mazelib.kit.tracing.sentences import action, ending, sentence, summary
from mazelib.kit.tracing.steps import Step, Trace, moment_of, run_of, trace
from mazelib.kit.tracing.tracer import (
    Solver,
    can_follow_lines,
    run_by_line,
    run_probe,
    run_solver,
    with_lines,
)

__all__ = [
    "NEVER",
    "Ints",
    "Moment",
    "Run",
    "Solver",
    "Step",
    "Timeline",
    "Trace",
    "action",
    "can_follow_lines",
    "ending",
    "is_builtin_code",
    "moment_of",
    "pack",
    "run_by_line",
    "run_of",
    "run_probe",
    "run_solver",
    "sentence",
    "summary",
    "trace",
    "unpack",
    "with_lines",
]
