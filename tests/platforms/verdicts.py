"""What `trace` and `check` make of every right and wrong solver, on whichever Python runs this."""

import right_solvers as right
from wrong_solvers import WRONG, slip

from mazelib import check, parse, trace

MAZE = parse("S..#\n..#E\n....")


def verdict(solver):
    run = trace(solver, MAZE)
    # Where a runaway is stopped depends on the version of Python.
    order = None if run.stopped else [list(cell) for cell in run.order]
    return {"passed": check(solver, solver.__name__[:3]).passed, "stopped": bool(run.stopped), "order": order}


def verdicts():
    return {
        "right": {solver.__name__: verdict(solver) for solver in right.RIGHT},
        "wrong": {name: verdict(slip(*recipe[1:])) for name, recipe in WRONG.items()},
    }
