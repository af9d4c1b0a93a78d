"""Checks a solver: tries it on many mazes, picks the mistake behind the symptoms, and shrinks the maze."""

import sys
from collections import Counter, deque
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import Any

from mazelib.checking import mazes
from mazelib.checking.mistakes import Mistake
from mazelib.checking.report import Finding, Report, failed, unwritten
from mazelib.checking.symptoms import Case
from mazelib.maze import Maze
from mazelib.tracing.answers import fault_in
from mazelib.tracing.guard import Guard
from mazelib.tracing.running import Solver, name_of, run_by_line

_GOALS = {"bfs": "a right BFS", "dfs": "a right DFS", "path": "a right solver"}
_COSTLY = (Mistake.UNMARKS, Mistake.LATE, Mistake.REPEATS)
_VAGUE = (Mistake.CRASH, Mistake.MISSED, Mistake.NOT_A_PATH, Mistake.NO_PATH, Mistake.WALL, Mistake.LONGER)
_SHAPES = (Mistake.NO_START, Mistake.NO_END, Mistake.NO_ENDS)
_BY_RULE = {Mistake.LIFO: Mistake.NOT_BFS, Mistake.FIFO: Mistake.NOT_DFS, Mistake.STACK_SWAP: Mistake.NOT_DFS}
_RUNAWAY = {"endless": 3, "memory": 3, "recursion": 1}  # roughly, what a run stopped this way costs
_PATIENCE = 100_000  # lines, after which a mistake already found is reported as it is


def _is_slow(finding: Finding) -> bool:
    return bool(finding.run and finding.run.outcome.slow)


class SearchCheck:
    """One check of one solver."""

    def __init__(self, solver: Solver, kind: str) -> None:
        self.solver, self.kind, self.name = solver, kind, name_of(solver)
        self.notes: dict[str, None] = {}
        self.containers: list[Any] = []  # those of the latest run
        self.lines = self.tried = 0
        self.readable, self.followed, self.x_first = True, False, False
        self.rules: set[str] = set()

    def report(self) -> Report:
        if self._case(mazes.drawn("S.E")).outcome.unwritten:
            return unwritten(self.name)
        finding = self._failure()
        if not (finding or self.readable):  # perhaps its cells are (x, y)
            self.readable, self.x_first, self.tried = True, True, 0
            finding = self._failure()
        if finding:
            return failed(self.name, self._cause(finding))
        if self.kind != "path" and not (self.readable and self.followed):
            self.notes[
                "The order in which it takes cells could not be followed: only its paths were judged."
            ] = None
        headline = f"{self.name} passed: {_GOALS[self.kind]} on all {self.tried} mazes."
        return Report(True, headline, None, tuple(self.notes))

    def _case(self, maze: Maze) -> Case:
        cells = maze.rows * maze.cols
        run = run_by_line(self.solver, maze, 1_500 + 500 * cells if cells <= 16 else None)
        self.lines += run.outcome.lines
        self.containers = [watch.target for watch in (run.recording.watches if run.recording else ())]
        return Case(run, self.kind)

    def _judge(self, maze: Maze) -> Finding | None:
        case = self._case(maze)
        finding = case.finding()
        self.rules |= {case.search.rule} if case.search.frontier else set()
        if not case.broken and not (finding and finding.mistake is Mistake.WRAPS):
            self.readable &= case.readable
            self.followed |= len(case.order) > 2
        slow = finding and finding.mistake in _COSTLY and (finding.by_order or case.outcome.why == "endless")
        if finding and slow and self.kind == "path":
            self.notes.setdefault(f"Its paths are valid, but mind the cost: {finding.mistake.title}.")
            return None
        return finding

    def _failure(self) -> Finding | None:
        findings: list[Finding] = []
        for batch in mazes.rounds():
            runaways = 0
            for maze in batch:
                self.tried += 1
                if finding := self._judge(maze):
                    findings.append(finding)
                    runaways += _RUNAWAY.get(finding.run.outcome.why or "", 0) if finding.run else 0
                    if runaways > 15 or _is_slow(finding):
                        break
            # Judge the order only where we have read it right on every maze.
            findings = [finding for finding in findings if self.readable or not finding.by_order]
            # On some mazes, a path from the wrong cell looks like one that only lacks an end.
            tally = Counter(finding.mistake for finding in findings)
            findings = [
                f
                for f in findings
                if f.mistake not in _SHAPES or tally[f.mistake] >= tally[Mistake.NOT_A_PATH]
            ]
            if findings:
                return min(findings, key=lambda f: (f.mistake.rank, f.by_order, mazes.size(f.maze)))
        return self._long_way()

    def _long_way(self) -> Finding | None:
        """A corridor longer than the recursion limit, run without recording unless it fails."""
        maze = mazes.corridor(min(sys.getrecursionlimit(), 3_000) + 50)
        outcome = Guard(self.solver, maze.cols, budget=300 * maze.cols).call(maze)
        if outcome.why == "recursion":
            self.notes["On a very long way it meets Python's recursion limit, as any recursion does."] = None
        elif outcome.why not in ("endless", "memory") and (outcome.why or fault_in(maze, outcome.value)):
            lengths = (length for length in (64, 128, 256, 512, 1024, maze.cols) if length <= maze.cols)
            return next(filter(None, (self._judge(mazes.corridor(length)) for length in lengths)), None)
        return None

    def _cause(self, finding: Finding) -> Finding:
        """Experiments that tell apart the causes of a symptom."""
        if finding.mistake is not Mistake.WRITES and (stateful := self._kept_state(finding)):
            return stateful
        if finding.mistake in _BY_RULE and "other" in self.rules:  # it only happened to look like a stack
            return replace(self._shrunk(finding), mistake=_BY_RULE[finding.mistake])
        if finding.mistake not in _VAGUE:
            return self._shrunk(finding)
        self._case(finding.maze)
        if any(
            type(c) is list and len(c) > 1 and type(c[0]) is list and c[0] is c[1] for c in self.containers
        ):
            return replace(finding, mistake=Mistake.SHARED_ROWS)
        ways = {name: self._judge(maze) for name, maze in mazes.one_way().items()}
        missed = {name: found for name, found in ways.items() if found and found.mistake is Mistake.MISSED}
        lopsided = next(filter(None, map(self._wrong, mazes.lopsided())), None)
        if lopsided and not any(map(self._wrong, mazes.symmetric())):
            text = (
                "It is right on mazes that stay the same when rows and columns change places, but not here."
            )
            seen = (lopsided.run and lopsided.run.outcome.stopped) or lopsided.symptom
            return replace(lopsided, mistake=Mistake.SWAPPED, symptom=f"{text} {seen}")
        if 0 < len(missed) == sum(map(bool, ways.values())) < 4:
            found = self._shrunk(next(iter(missed.values())))
            text = f"It never moves {' or '.join(missed)}. {found.symptom}"
            return replace(found, mistake=Mistake.DIRECTION, symptom=text)
        return self._shrunk(finding)

    def _wrong(self, maze: Maze) -> Finding | None:
        case = self._case(maze)
        return case.finding() if case.broken else None

    def _kept_state(self, finding: Finding) -> Finding | None:
        """Does it go right when what the last call left behind is emptied, and wrong again after?"""
        if finding.by_order or _is_slow(finding):
            return None
        for maze in (mazes.drawn("S.E"), finding.maze):
            self._case(maze)
            kept = [c for c in self.containers if isinstance(c, list | set | dict | deque) and c]
            self._case(maze)
            kept = [container for container in kept if any(container is c for c in self.containers)]
            # A table of offsets outlives a call too, but the solver does not fill it again.
            refilled = self._afresh(maze, kept)[1] if kept else []
            if refilled and not self._afresh(maze, refilled)[0] and (again := self._wrong(maze)):
                text = "It solves this maze when it starts afresh, but not after earlier calls."
                return replace(
                    again, mistake=Mistake.STATE, symptom=f"{text} What they stored is still there.", step=0
                )
        return None

    def _afresh(self, maze: Maze, containers: list[Any]) -> tuple[Finding | None, list[Any]]:
        """Run with these containers emptied, see which fill up, and put their contents back."""
        copies = [container.copy() for container in containers]
        try:
            for container in containers:
                container.clear()
            return self._wrong(maze), [container for container in containers if container]
        finally:
            for container, copy in zip(containers, copies, strict=True):
                container.clear()
                (container.extend if isinstance(container, list | deque) else container.update)(copy)

    def _shrunk(self, finding: Finding) -> Finding:
        if _is_slow(finding):
            return finding
        while True:
            candidates: Iterable[Maze] = mazes.smaller(finding.maze)
            if finding.maze.walls.size > 16:
                candidates = chain(mazes.more_small(150), candidates)
            for maze in candidates:
                found = self._judge(maze) if self.lines < _PATIENCE else None
                if found and (found.mistake, found.by_order) == (finding.mistake, finding.by_order):
                    finding = found
                    break
            else:
                return finding
