"""Tries a function on an exercise's cases, and finds the failure that is most worth telling."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, wraps
from types import CodeType

from mazelib.kit.checking import kinds, mazes, step_rules
from mazelib.kit.checking.exercise import RUNAWAY, Case, Exercise, Function, Mistake, Symptom
from mazelib.kit.execution import CLASSROOM, NAMELESS, Guard, Outcome, name_of, nothing_shown
from mazelib.kit.tracing import Run, run_by_line, run_probe
from mazelib.maze import Cell, Maze

_COSTLY = (Mistake.UNMARKS, Mistake.LATE, Mistake.REPEATS)
_BY_RULE = {Mistake.LIFO: Mistake.NOT_BFS, Mistake.FIFO: Mistake.NOT_DFS, Mistake.STACK_SWAP: Mistake.NOT_DFS}
_LOST_WAY = (Mistake.MISSED, Mistake.LEFT_OUT)
_RUNAWAY_LINES = 20_000  # after which the rest of a round is left out
_WITNESSES = 5  # runs that must be borne out before the order is judged
_PATIENCE = 100_000  # lines, after which a failing maze is made no smaller
_SETTING_UP = 200_000  # lines that a function may spend whatever the maze, as on filling a large table
_GROWTH = 40  # times the work, on four times the cells. Looking at every cell in every step makes it 16
SLOW_SECONDS = 3  # of CPU time in slow lines, after which only a few more mazes are tried


@dataclass(frozen=True)
class Diagnosis:
    """A mistake, as it shows on one case."""

    exercise: Exercise
    case: Case
    outcome: Outcome
    mistake: Mistake
    text: str  # what happened
    cell: Cell | None = None  # that the text is about
    step: int | None = None  # the first that goes wrong, where the replay shows it
    run: Run | None = None
    by_order: bool = False  # the answer is right, and only the way to it is wrong
    hint: str = ""

    def renamed(self, mistake: Mistake, first: str = "") -> "Diagnosis":
        """The same as another mistake, with a sentence in front."""
        return replace(self, mistake=mistake, text=f"{first} {self.text}".strip())


class Tester:
    """Tries one function on our mazes and on `extra` ones.

    An answer is judged by the exercise's rule. A search is also recorded, and its steps are judged by
    `step_rules`. But the tracer may misread a style that it does not know. So a fault in the steps alone
    counts only once enough runs have been borne out by a second witness: see `order_was_judged`.
    """

    def __init__(self, function: Function, exercise: Exercise, extra: Sequence[Maze] = ()) -> None:
        self.function, self.exercise, self.extra = function, exercise, extra
        self.name = name_of(function)
        self.notes: dict[str, None] = {}
        self.lines = 0  # that the function has run, in all
        self.slack = 0  # lines that it needs whatever the maze
        self.entered: dict[int, CodeType] = {}  # every function that it has called
        self._callable = exercise.callable_for(function)
        self._probe = cache(lambda: run_probe(self._as_a_solver(None)))
        self._slow_seconds = 0.0
        self._witnessed = 0  # runs
        self._misread = False  # the steps of some run can't be those of a search
        self._in_no_order = False  # in some run it takes neither the oldest nor the newest cell first
        self._took_a_detour = False  # some path of its was not a shortest one

    def of(self, copy: Function) -> "Tester":
        """A tester for an edited copy of the function."""
        tester = Tester(copy, self.exercise, self.extra)
        tester.slack, tester.rounds = self.slack, self.rounds
        return tester

    @cached_property
    def rounds(self) -> list[list[Case]]:
        first, second, larger, long = mazes.rounds()
        first = [
            maze for k, maze in enumerate(first) if not k % self.exercise.stride or maze in mazes.varied()
        ]
        chosen = [first, second[:: self.exercise.stride**2], larger, long, self.extra]
        rounds = [[case for maze in batch for case in self.exercise.cases(maze)] for batch in chosen]
        return [*rounds[:3], list(self.exercise.more_cases), *rounds[3:]]

    @property
    def order_was_judged(self) -> bool:
        """True too where no order is asked for."""
        return self.exercise.order in (None, "path") or (self._witnessed >= _WITNESSES and not self._misread)

    @property
    def is_slow(self) -> bool:
        """A function that draws, say. It is then tried only on the varied mazes and on the extra ones."""
        return self._slow_seconds > SLOW_SECONDS

    # One case

    def attempt(self, case: Case) -> Diagnosis | None:
        """What is wrong on one case, if anything."""
        if self.is_slow and case.maze not in (*mazes.varied(), *self.extra, None):
            return None
        is_long = mazes.is_long(case.maze)
        has_steps = self.exercise.order and case.size <= CLASSROOM and not is_long
        failure = self._judge_steps(case) if has_steps else self.answer(case)
        why = failure and failure.outcome.why
        # A recursion that goes in circles has shown itself on the small mazes by now.
        if why == "recursion" and case.size > 100:
            self.notes["On a very long way it meets Python's recursion limit, as any recursion does."] = None
            return None
        return None if why in RUNAWAY and is_long else failure

    def answer(self, case: Case, lines: int = 0) -> Diagnosis | None:
        """Judge the answer alone, by a call that is not recorded, and so is several times quicker."""
        grid_each_step = 12 * case.size**2 if case.size < 300 else 0
        guard = Guard(
            self._callable, case.size, lines or 60_000 + 300 * case.size + grid_each_step + self.slack
        )
        with nothing_shown():
            outcome = self._counted(guard.call(*case.fresh_arguments()))
        return self._diagnosis(case, outcome, self.exercise.symptom(case, outcome))

    def _judge_steps(self, case: Case) -> Diagnosis | None:
        """Judge the answer, and the steps by which a solver comes to it."""
        run = self.record(case)
        evidence = step_rules.Evidence(run, self.exercise.order, self.exercise.symptom(case, run.outcome))
        symptom = step_rules.symptom_in(evidence)
        self._note_style(evidence, case, symptom)
        only_costs = symptom and symptom.mistake in _COSTLY and self.exercise.order == "path"
        if symptom and only_costs and (not evidence.wrong or run.outcome.why == "endless"):
            self.notes.setdefault(f"Its paths are valid, but mind the cost: {symptom.mistake.title}.")
            return None
        failure = self._diagnosis(case, run.outcome, symptom)
        return failure and replace(failure, run=run, by_order=not evidence.wrong)

    def _note_style(self, evidence: step_rules.Evidence, case: Case, symptom: Symptom | None) -> None:
        """Collect what one run shows of the solver: its name, its order, and how far we can follow it."""
        run = evidence.run
        self.name = run.name if self.name == NAMELESS or len(evidence.times) > 3 else self.name
        self._in_no_order |= bool(run.frontier and not (run.descends or run.takes_first))
        if not (evidence.broken or (symptom and symptom.mistake in (Mistake.WRAPS, Mistake.OFF_GRID))):
            self._misread |= not evidence.spreads()
            self._witnessed += run.witnessed and len(evidence.times) > 2
            self._took_a_detour |= bool(kinds.a_shortest_path(case, run.outcome.value))

    def record(self, case: Case) -> Run:
        assert case.maze
        lines = 1_500 + 500 * case.size + self.slack if case.size <= mazes.TINY or self.slack else None
        wants_path = self.exercise.answer == "path"
        with nothing_shown():
            run = run_by_line(self._as_a_solver(case), case.maze, lines, self._probe, wants_path)
        self._counted(run.outcome)
        return run

    def _as_a_solver(self, case: Case | None) -> Function:
        """The function as one of a maze alone, which a replay can run again in another direction order."""

        @wraps(self.function)
        def solver(maze: Maze) -> object:
            asked = case if case and maze is case.maze else next(iter(self.exercise.cases(maze)))
            return self._callable(*asked.fresh_arguments())

        vars(solver)["__signature__"] = inspect.signature(solver, follow_wrapped=False)
        return self._callable if self.exercise.parameters == ("maze",) else solver

    def _counted(self, outcome: Outcome) -> Outcome:
        self.lines += outcome.lines
        self._slow_seconds += outcome.slow_seconds
        self.entered |= {id(code): code for code in outcome.entered}
        return outcome

    def _diagnosis(self, case: Case, outcome: Outcome, symptom: Symptom | None) -> Diagnosis | None:
        return symptom and Diagnosis(self.exercise, case, outcome, *symptom[:4])

    def _case_on(self, maze: Maze) -> Case:
        return next(iter(self.exercise.cases(maze)))

    # All of them

    def best_failure(self) -> Diagnosis | None:
        """The failure that is most worth telling, on a case as small as can be."""
        rounds = self.rounds  # so that a reference gives all its answers first
        failure = self._at_the_outset() or next(filter(None, map(self._likeliest, rounds)), None)
        if not failure or failure.mistake is Mistake.WAITS or failure.outcome.timed_out:
            return failure or self._seen_from_outside()
        if failure.mistake is Mistake.ENDLESS and failure.case.size > mazes.TINY:
            return failure.renamed(Mistake.SLOW, "It finishes on the small mazes, but not on this one.")
        if failure.case.maze not in self.extra and failure.mistake is not Mistake.STATE:
            failure = self._lost_direction(failure) or self._shrunk(failure)
        if failure.mistake in _BY_RULE and self._in_no_order:  # it only happened to look like a stack
            return failure.renamed(_BY_RULE[failure.mistake])
        return self._with_a_replay(failure)

    def _at_the_outset(self) -> Diagnosis | None:
        """The same case twice shows what is kept between calls. It also shows what setting up takes."""
        case = self._case_on(mazes.drawn("S.E"))
        failure = self.answer(case, 3_000)
        if failure and failure.outcome.why == "endless" and len(self.record(case).order) < 9:
            failure = self.answer(case, _SETTING_UP)  # many lines, but it is not going in circles
            if not (failure and failure.outcome.why in RUNAWAY):
                self.slack = 2 * self.lines + _SETTING_UP // 10
            self.lines = 0
        if failure:
            return failure if failure.mistake is Mistake.WAITS or failure.outcome.timed_out else None
        again = self.answer(case)
        return again and again.renamed(
            Mistake.STATE, "It is right here when it is first called, but not again."
        )

    def _seen_from_outside(self) -> Diagnosis | None:
        """The tracer may not follow every run. So also see how its work grows, and if a DFS goes astray."""
        if self.exercise.order not in ("bfs", "dfs"):
            return None
        before = self.lines
        self.answer(self._case_on(mazes.room(6)))
        most = _GROWTH * (self.lines - before) + 1_000
        failure = (
            None
            if self.is_slow and self.order_was_judged
            else self.answer(self._case_on(mazes.room(12)), most)
        )
        if failure and not (failure.outcome.timed_out or failure.outcome.why == "recursion"):
            text = f"This room has 4 times the cells of a 6x6 one, but takes over {_GROWTH} times the work."
            return failure.renamed(Mistake.SLOW, text) if failure.outcome.why == "endless" else failure
        if self.exercise.order != "dfs" or self._took_a_detour or self.order_was_judged:
            return None
        case = self._case_on(mazes.drawn("S../.E./..."))
        text = "Its path is a shortest one on every maze. That is so for BFS, but not for DFS."
        return Diagnosis(self.exercise, case, self.record(case).outcome, Mistake.NOT_DFS, text, by_order=True)

    def _likeliest(self, cases: list[Case]) -> Diagnosis | None:
        """Of all the failures in a round, the one whose mistake is the likeliest source of the others."""
        failures, wasted = [], 0
        for failure in filter(None, map(self.attempt, cases)):
            failures.append(failure)
            wasted += failure.outcome.lines * (failure.outcome.why in RUNAWAY)
            if wasted > _RUNAWAY_LINES or failure.outcome.timed_out or failure.outcome.why == "blocked":
                break
        sure = [failure for failure in failures if self.order_was_judged or not failure.by_order]
        return min(
            sure,
            key=lambda f: ([*Mistake].index(f.mistake), f.by_order, mazes.size(f.case.maze)),
            default=None,
        )

    def _lost_direction(self, failure: Diagnosis) -> Diagnosis | None:
        if failure.mistake not in (*_LOST_WAY, Mistake.LONGER, Mistake.NOT_BFS):
            return None
        tried = {way: self.attempt(self._case_on(maze)) for way, maze in mazes.one_way().items()}
        lost = {way: found for way, found in tried.items() if found}
        if not (0 < len(lost) < len(tried) and all(found.mistake in _LOST_WAY for found in lost.values())):
            return None
        return self._shrunk(next(iter(lost.values()))).renamed(
            Mistake.DIRECTION, f"It never moves {' or '.join(lost)}."
        )

    def _shrunk(self, failure: Diagnosis) -> Diagnosis:
        maze = failure.case.maze
        for smaller in mazes.smaller(maze) if maze and not mazes.is_long(maze) else ():
            for case in self.exercise.cases(smaller):
                found = self.attempt(case) if self.lines < _PATIENCE else None
                if found and (found.mistake, found.by_order) == (failure.mistake, failure.by_order):
                    return self._shrunk(found)
        return failure

    def _with_a_replay(self, failure: Diagnosis) -> Diagnosis:
        """A search whose order is not judged is recorded only now. Its steps may still show where it errs."""
        case = failure.case
        if failure.run or not (self.exercise.searches and case.maze and case.size <= CLASSROOM):
            return failure
        run, symptom = self.record(case), Symptom(failure.mistake, failure.text, failure.cell)
        if failure.mistake is not Mistake.STATE:
            symptom = step_rules.symptom_in(step_rules.Evidence(run, None, symptom)) or symptom
        return replace(failure, mistake=symptom.mistake, text=symptom.text, step=symptom.step, run=run)
