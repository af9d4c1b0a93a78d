"""Checks the two helper functions that a learner writes: valid moves, and reconstruction."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from mazelib.checking import mazes
from mazelib.checking.mistakes import Mistake, tip
from mazelib.checking.report import Finding, Report, failed, unwritten
from mazelib.checking.symptoms import NO_RETURN, RUNAWAY, answer, misshapen, writes_to_maze
from mazelib.geometry import distance
from mazelib.maze import Cell, Maze
from mazelib.solvers import bfs
from mazelib.tracing.answers import path_in
from mazelib.tracing.guard import Guard, Outcome
from mazelib.tracing.running import name_of
from mazelib.tracing.steps import trace
from mazelib.tracing.values import brief

Helper = Callable[..., object]


def _call(function: Helper, *args: object) -> Outcome:
    def listed(*args: object) -> object:
        value = function(*args)
        return list(value) if isinstance(value, Iterator | set) else value

    listed.__wrapped__ = function  # type: ignore[attr-defined]
    return Guard(listed, 16, budget=20_000).call(*args)


def _stopped(outcome: Outcome) -> Mistake:
    return Mistake.ENDLESS if outcome.why in RUNAWAY else Mistake.CRASH


def check_moves(function: Helper) -> Report:
    """`function(maze, cell)` must give the cells of `maze.neighbors(cell)`, in any order."""
    name = name_of(function)
    if _call(function, mazes.drawn("S.E"), (0, 1)).unwritten:
        return unwritten(name)
    every = [*mazes.rounds()[0], *mazes.rounds()[1][::6], *mazes.rounds()[2][:2]]
    findings = []
    for finding in _moves_findings(function, every):
        findings.append(finding)
        if finding.mistake is Mistake.ENDLESS:
            return failed(name, finding)
    if not findings:
        return Report(True, f"{name} passed: the right moves from every open cell of {len(every)} mazes.")
    best = min(
        findings,
        key=lambda finding: (finding.mistake.rank, len(finding.cells[1] or ()) < 2, finding.maze.walls.size),
    )
    ways = mazes.one_way()
    lost = [way for way, maze in ways.items() if path_in(_call(function, maze, maze.start).value) == []]
    first, second = (path_in(_call(function, best.maze, best.maze.start).value) for _ in range(2))
    if first != second and len(first or ()) != len(second or ()):
        best = replace(best, mistake=Mistake.STATE, symptom="Asked the same twice, it gives two answers.")
    elif _swaps(function):
        best = replace(best, mistake=Mistake.SWAPPED)
    elif 0 < len(lost) < len(ways) and best.mistake is Mistake.MOVES:
        text = f"It never moves {' or '.join(lost)}. {best.symptom}"
        best = replace(best, mistake=Mistake.DIRECTION, symptom=text)
    return failed(name, best)


def _swaps(function: Helper) -> bool:
    """Is it right wherever swapping rows and columns changes nothing, and wrong where it does?"""
    on_diagonal = (f.maze.start[0] == f.maze.start[1] for f in _moves_findings(function, mazes.symmetric()))
    return not any(on_diagonal) and any(_moves_findings(function, mazes.lopsided()))


def _moves_findings(function: Helper, every: list[Maze]) -> Iterator[Finding]:
    for maze in every:
        for row, col in np.argwhere(~maze.walls).tolist():
            cell = row, col
            outcome = _call(function, maze, cell)
            given, right = path_in(outcome.value), maze.neighbors(cell)
            if given is None or sorted(given) != sorted(right):
                mistake, text = _moves_symptom(maze, cell, outcome, given)
                shown = maze.replace(start=cell, end=cell)
                text = f"From {cell}, marked S: {text}"
                yield Finding(mistake, shown, text, answer(outcome), brief(right), (given, right), False)


def _moves_symptom(maze: Maze, cell: Cell, outcome: Outcome, given: list[Cell] | None) -> tuple[Mistake, str]:
    if outcome.why:
        mistake = Mistake.WRITES if writes_to_maze(outcome) else _stopped(outcome)
        return mistake, f"{outcome.stopped}{tip(outcome.error)}"
    if given is None:
        return Mistake.MOVES, "the answer should be a list of (row, col) cells."
    for other in given:
        if min(other) < 0 and all(distance(cell, each) == 1 for each in given):
            return Mistake.WRAPS, f"it offers {other}, which is off the grid."
        if abs(other[0] - cell[0]) == abs(other[1] - cell[1]) == 1 and set(maze.neighbors(cell)) < set(given):
            return Mistake.DIAGONAL, f"it offers {other}, across a corner."
        if maze.in_bounds(other) and not maze.is_open(other):
            return Mistake.WALL, f"it offers {other}, which is a wall."
        if not maze.in_bounds(other) or distance(cell, other) != 1:
            fault = "not one move away" if maze.in_bounds(other) else "off the grid"
            return Mistake.MOVES, f"it offers {other}, which is {fault}."
    missing = [other for other in maze.neighbors(cell) if other not in given]
    return Mistake.MOVES, f"it leaves out {missing[0]}." if missing else "it offers a cell twice."


def check_reconstruct(function: Helper) -> Report:
    """`function(previous, start, end)` must follow `previous` back. It may expect a grid or a dict."""
    name, every = name_of(function), [*mazes.rounds()[0], *mazes.rounds()[2][-4:]]
    if _call(function, _previous(every[0], "grid"), every[0].start, every[0].end).unwritten:
        return unwritten(name)
    attempts = []
    for form in ("grid", "dict", "dict with the start"):
        findings = []
        for maze in every:
            if finding := _reconstruct_finding(function, maze, form):
                findings.append(finding)
                if finding.mistake is Mistake.ENDLESS:
                    break
        if not findings:
            notes = () if form == "grid" else ("It needs previous as a dict. In bfs, previous is a grid.",)
            return Report(True, f"{name} passed: the right path on all {len(every)} mazes.", None, notes)
        attempts.append(findings)

    def unfit(findings: list[Finding]) -> int:  # how badly the form suits the function
        return sum(f.mistake in (Mistake.CRASH, Mistake.MISSED) for f in findings)

    best = min(min(attempts, key=unfit), key=lambda f: (f.mistake.rank, mazes.size(f.maze)))
    if not any(_reconstruct_finding(function, maze, "grid, transposed") for maze in every):
        best = replace(attempts[0][0], mistake=Mistake.SWAPPED)
    return failed(name, best)


def _previous(maze: Maze, form: str) -> Any:
    links: dict[Cell, Cell | None] = dict(trace(bfs, maze)[-1].previous or {})
    if form.startswith("dict"):
        return links if form == "dict" else {maze.start: None} | links
    grid = np.full(maze.shape, None)
    for cell, parent in links.items():
        grid[cell] = parent
    return grid if form == "grid" else grid.T


def _reconstruct_finding(function: Helper, maze: Maze, form: str) -> Finding | None:
    outcome = _call(function, _previous(maze, form), maze.start, maze.end)
    given, right = path_in(outcome.value), bfs(maze)
    if not outcome.why and (given == right if right else outcome.value is None):
        return None
    if shape := misshapen(maze, outcome, given):
        mistake, text = shape[:2]
    elif not right:
        mistake = Mistake.UNREACHED
        text = f"The end has no previous cell, so the answer is None. {outcome.stopped or ''}".strip()
    elif outcome.why:
        mistake, text = _stopped(outcome), outcome.stopped or ""
    elif outcome.value is None:
        mistake, text = Mistake.MISSED, f"It returns None, but previous leads to the start. {NO_RETURN}"
    else:
        mistake, text = Mistake.NOT_A_PATH, "These are not the cells that previous leads through."
    return Finding(mistake, maze, text, answer(outcome), brief(right, 12), (given, right))
