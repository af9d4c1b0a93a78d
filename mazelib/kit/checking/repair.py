"""The search for a repair: the fewest changed tokens with which a copy of the function passes the check.

It tries each edit, and each small set of edits toward one right answer, the smallest first. Then it goes on
from those that got furthest, for slips that hide one another.

A candidate is the learner's rows with some edits. It is tried on a few small cases, and only one that passes
them gets the whole check. Work is counted in lines run, so the same code always gets the same repair.
"""

import warnings
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, repeat, takewhile
from statistics import fmean
from time import process_time
from typing import Any, NamedTuple

from mazelib import solvers
from mazelib.kit.checking import answers, copies, edits, mazes
from mazelib.kit.checking.alignment import (
    Rows,
    aligned,
    in_their_names,
    likeness,
    rows_of,
    tokens_in,
    tokens_of,
)
from mazelib.kit.checking.counterexamples import Diagnosis, Tester
from mazelib.kit.checking.exercise import RUNAWAY, Case, Function, Mistake
from mazelib.kit.checking.program import Program
from mazelib.kit.execution import Guard, Outcome, Signals, brief, name_of

MOST_WORK = 3_000_000
# About what other things cost, in lines run.
_A_CANDIDATE, _A_CALL, _A_ROW_BUILT, _A_RECORDED_LINE, _A_TIME_OUT = 60, 60, 18, 8, 300_000
_SECONDS, _SECONDS_IN_ALL = 0.3, 15  # of CPU time, for one call and for the search, where lines are slow
_NEAREST = 4  # right answers that edits are taken from
_SCORED, _BEAMS = 60, (6, 4, 2)  # candidates that are scored in each round, and that are gone on from
_MOST_ROWS = 150  # of a program
_SMALL, _MOST_TOKENS, _MOST_LINES = 12, 60, 4  # that a fix changes
_EVERY_ANSWER = [
    function
    for module in (answers, solvers)
    for name, function in vars(module).items()
    if getattr(function, "__module__", "") == module.__name__ and not name.startswith("_")
]
GAP = "(gap)"  # in a right answer's comment: the lesson leaves this row to the learner, and gives the others


class Trial(NamedTuple):
    """How a candidate did on one case."""

    credit: float  # 1 if it is right
    ran: set[str]  # the lines that ran, each with its indent
    behavior: object  # the same for two candidates that did the same


class RepairSearch:
    """`tester` has failed the learner's own function with this diagnosis."""

    def __init__(self, tester: Tester, diagnosis: Diagnosis, program: Program) -> None:
        self._tester, self._diagnosis, self._exercise = tester, diagnosis, tester.exercise
        self._copies, self.rows = copies.Copies(program), rows_of(program.text)
        self._answers = [
            each for each in _EVERY_ANSWER if each.__name__.startswith(self._exercise.answers_prefix)
        ]
        self._own = [
            in_their_names(_rows_in(each), self.rows)
            for each in [self._exercise.reference, *self._answers]
            if each
        ]
        others = sorted(map(_rows_in, _EVERY_ANSWER), key=self._distance)[:_NEAREST]
        nearest = sorted(
            [*self._own, *(in_their_names(each, self.rows) for each in others)], key=self._distance
        )
        self._models = list(
            dict.fromkeys(tuple(row._replace(comment="") for row in each) for each in nearest)
        )
        # The few cases, each with whether its steps must be judged too.
        few = map(self._exercise.cases, mazes.varied()[:: self._exercise.stride])
        self._cases = dict.fromkeys(chain(*few), False) | {diagnosis.case: diagnosis.by_order}
        self._built, self._trial = cache(self._build), cache(self._try)
        self._seen: set[str] = set()
        self._promising: dict[Rows, float] = {}  # the candidates of this round that failed, but got further
        self._most_tokens = min(10 + 0.3 * len(tokens_in(self.rows)), _MOST_TOKENS)  # more is a rewrite
        self._work, self._lines_a_cell, self._began = 0.0, 60, process_time()
        self._guard = Guard(print, 1)  # the latest

    def repair(self) -> Rows | None:
        with (
            warnings.catch_warnings(action="ignore"),
            Signals(lambda frame: self._guard.each_second(frame), self._stop),
        ):
            if len(self.rows) > _MOST_ROWS or not self._is_faithful():
                return None
            best = None
            for rows in filter(None, map(self._proved, self._passing())):
                best, self._most_tokens = rows, edits.size(self.rows, rows) - 1
                # A smaller fix may still turn up. The larger this one is, the longer we look.
                self._work = max(self._work, MOST_WORK - 10_000 * self._most_tokens**2)
            return best

    def hint_for(self, fixed: Rows) -> str:
        """The comment that a right answer has on the first row of the fix, if one has that very row."""
        new = edits.changes(self.rows, fixed)[0].new
        for answer in sorted(self._own, key=self._distance):
            for theirs, ours in ((fixed[i], answer[j]) for i, j in aligned(fixed, answer)):
                if theirs in new and ours.comment and _meaning(theirs.code) == _meaning(ours.code):
                    return ours.comment.replace(GAP, "").strip(" #")
        return ""

    def _stop(self, frame: Any) -> None:
        self._work = MOST_WORK
        self._guard.stop(frame)

    @property
    def _goes_on(self) -> bool:
        return self._work < MOST_WORK and process_time() < self._began + _SECONDS_IN_ALL

    def _distance(self, answer: Rows) -> float:
        """How little a right answer fits the code. A long one is little the worse for its other rows."""
        alike = sum(likeness(self.rows[i], answer[j]) ** 2 for i, j in aligned(self.rows, answer))
        return -alike / (2 * len(self.rows) + len(answer))

    # Finding candidates that pass the few cases

    def _passing(self) -> Iterator[Rows]:
        """A beam search. Each round makes one more edit to the few candidates that have got furthest."""
        yield from self._one_edit_on(self.rows, far=True)
        for width in _BEAMS:
            parents = self._most_promising()[:width]
            self._promising.clear()
            for parent, far in [*zip(parents, repeat(False)), *zip(parents[:2], repeat(True))]:
                yield from self._one_edit_on(parent, far) if self._goes_on else ()

    def _most_promising(self) -> list[Rows]:
        """The best first. Of candidates that behave alike, only the best is kept."""
        best: dict[object, Rows] = {}
        shortlist = sorted(self._promising, key=self._promising.__getitem__, reverse=True)[:_SCORED]
        for rows in sorted(shortlist, key=self._score, reverse=True):
            best.setdefault(tuple(trial.behavior for trial in self._trials(rows).values()), rows)
        return list(best.values())

    def _one_edit_on(self, parent: Rows, far: bool) -> Iterator[Rows]:
        """The candidates that pass. `far` adds the edits that are many, or seldom right.

        Each is first tried on one case: the parent's worst failure, if possible on a maze of 6 to 9 cells,
        which is quick and still shows enough. One that fails there in a new way, and no worse, is promising.
        """
        trials = self._trials(parent)
        case = min(
            trials, key=lambda c: (trials[c].credit == 1, c.size not in range(6, 10), trials[c].credit)
        )
        candidates = edits.candidates(parent, self._models[:_NEAREST], far)
        for rows in takewhile(lambda _: self._goes_on, candidates):
            self._work += _A_CANDIDATE
            if (text := _text(rows)) not in self._seen and self._built(text):
                self._seen.add(text)
                before, now = trials[case], self._trial(text, case, self._cases[case])
                is_no_worse = now.credit >= before.credit or now.ran - before.ran
                if now.credit == 1 and self._passes(rows):
                    yield rows
                elif is_no_worse and now.behavior != before.behavior:
                    self._promising[rows] = now.credit + self._share_run(rows, now.ran)

    def _score(self, rows: Rows) -> float:
        """How far it gets: the credit of its answers, and the share of its rows that run.

        Where one slip hides another, fixing the first gains no answer, but it lets more of the code run.
        A right None or 0 shows little, since a search that gives up at once has it too.
        """
        trials = self._trials(rows)
        weights = [0.25 if case.expected is None or case.expected is False else 1 for case in trials]
        return fmean([t.credit for t in trials.values()], weights) + self._share_run(rows, _ran(trials))

    def _share_run(self, rows: Rows, ran: set[str]) -> float:
        """Rows that an edit adds earn nothing, and each changed token costs a little."""
        added = max(0, len(rows) - len(self.rows))
        return (len(ran) - added) / len(self.rows) - 0.004 * edits.size(self.rows, rows)

    # Believing a candidate

    def _proved(self, rows: Rows) -> Rows | None:
        """The rows, less each edit that they can do without, if that is fair and passes the whole check."""
        smaller = self._pruned(rows)
        if not self._is_fair(smaller):
            return None
        tester = self._tester.of(self._build(_text(smaller)))
        failure = tester.best_failure()
        self._work += _A_RECORDED_LINE * tester.lines
        if failure:  # from now on every candidate is tried on that case too
            self._cases[failure.case] = failure.by_order
            return self._proved(rows) if self._passes(rows) and not self._passes(smaller) else None
        was_followed = self._diagnosis.run and self._diagnosis.run.frontier
        return smaller if tester.order_was_judged or not was_followed else None

    def _pruned(self, rows: Rows) -> Rows:
        size = edits.size(self.rows, rows)
        for edit in (*edits.changes(rows, self.rows), *edits.toward(rows, self.rows)):
            undone = edits.edited(rows, edit)
            self._work += _A_CANDIDATE
            if edits.size(self.rows, undone) < size and self._passes(undone) and self._is_fair(undone):
                return self._pruned(undone)
        return rows

    def _is_fair(self, rows: Rows) -> bool:
        """It is no rewrite, does its own work, leaves nothing unused, and spares the given lines."""
        size, lines = edits.size(self.rows, rows), edits.marked(self.rows, rows)
        has_few_lines = size <= _SMALL or len(lines) <= min(_MOST_LINES, len(self.rows) / 2)
        new_words = {*tokens_in(rows)} - {*tokens_in(self.rows)}
        borrows = new_words.intersection(map(name_of, self._exercise.ready_made))
        leaves_unused = self._has_a_dead_line(rows) or edits.idle_in(rows) - edits.idle_in(self.rows)
        is_small = has_few_lines and size <= self._most_tokens
        return is_small and not (borrows or leaves_unused or self._given() & {*lines})

    def _has_a_dead_line(self, rows: Rows) -> bool:
        """Has it a line that never runs, although that line is new, or ran in the learner's code?"""
        new = {_text((row,)).rstrip() for row in {*rows} - {*self.rows} if row.depth and row.code[-1:] != ":"}
        never_run = {*_text(rows).split("\n")} - _ran(self._trials(rows))
        return not never_run.isdisjoint(new | _ran(self._trials(self.rows)))

    def _given(self) -> set[int]:
        """If the code is a gap exercise, the lines that the lesson gave. One may have been changed."""
        for answer in map(_rows_in, self._answers):
            pairs = list(zip(self.rows, answer, strict=False))[1:]
            differ = [GAP in ours.comment for theirs, ours in pairs if theirs.key != ours.key]
            if len(self.rows) == len(answer) and any(differ) and differ.count(False) <= 1:
                return {
                    theirs.line
                    for theirs, ours in pairs
                    if theirs.key == ours.key and GAP not in ours.comment
                }
        return set()

    def _is_faithful(self) -> bool:
        """An unedited copy must fail too, and not in a way of its own, as when it needs what is inert."""
        if not (copy := self._built(_text(self.rows))):
            return False
        for case in list(self._cases)[-6:]:  # candidates get some times the lines that it needs
            if (outcome := self._call(copy, case, 2_000 + 500 * case.size)).why not in RUNAWAY:
                self._lines_a_cell = max(self._lines_a_cell, 3 * outcome.lines // case.size)
        real, again = self._diagnosis.outcome, self._call(copy, self._diagnosis.case)
        is_alike = again.error.partition(":")[0] in ("", real.error.partition(":")[0])
        # What is kept between calls may show on another case. For a wait on a Queue, a copy raises Empty.
        is_alike |= real.why == "blocked" or self._diagnosis.mistake is Mistake.STATE
        return is_alike and not self._passes(self.rows)

    # Running a candidate

    def _build(self, text: str) -> Any:
        """A function that can reach nothing real; None if the text is no program."""
        self._work += _A_ROW_BUILT * text.count("\n")
        self._guard = Guard(self._copies.build, 1, 5_000)
        return (code := self._copies.compiled(text)) and self._guard.call_as_it_is(code).value

    def _call(self, copy: Function, case: Case, lines: int = 0) -> Outcome:
        lines = lines or 200 + self._lines_a_cell * case.size
        self._guard = Guard(self._exercise.callable_for(copy), case.size, lines + self._tester.slack)
        self._guard.trail, self._guard.budget.seconds = [], _SECONDS
        outcome = self._guard.call_as_it_is(*case.fresh_arguments())
        self._work += _A_CALL + outcome.lines + _A_TIME_OUT * outcome.timed_out
        return outcome

    def _try(self, text: str, case: Case, by_order: bool) -> Trial:
        outcome, lines = self._call(self._built(text), case), text.split("\n")
        ran = {lines[line - 1] for file, line in set(self._guard.trail or ()) if file == copies.FILE}
        symptom = self._exercise.symptom(case, outcome)
        credit = min(0.95, symptom.mistake.credit + 0.2 * symptom.nearness) if symptom else 1
        if by_order and not symptom:
            tester = self._tester.of(self._build(text))
            credit = failure.mistake.credit if (failure := tester.attempt(case)) else 1
            self._work += _A_RECORDED_LINE * (tester.lines + _A_CALL)
        return Trial(credit, ran, (credit, len(ran), outcome.lines, outcome.error, brief(outcome.value)))

    def _trials(self, rows: Rows) -> dict[Case, Trial]:
        """On all the few cases; or on one, once the work has run out."""
        text, cases = _text(rows), list(self._cases.items())
        return {case: self._trial(text, case, flag) for case, flag in cases[: None if self._goes_on else 1]}

    def _passes(self, rows: Rows) -> bool:
        """On the few cases, the costly ones last."""
        text, cases = _text(rows), sorted(self._cases.items(), key=lambda item: (item[1], item[0].size > 16))
        return bool(self._built(text)) and all(self._trial(text, *each).credit == 1 for each in cases)


def _text(rows: Rows) -> str:
    return "".join(f"{' ' * row.depth}{row.code}\n" for row in rows)


def _meaning(code: str) -> object:
    """The same for two lines that say the same. A list's `pop(0)` is a deque's `popleft()`."""
    return tokens_of(code.replace(".pop(0)", ".popleft()"))


def _ran(trials: dict[Case, Trial]) -> set[str]:
    return set().union(*(trial.ran for trial in trials.values()))


@lru_cache(maxsize=64)
def _rows_in(answer: Function) -> Rows:
    return rows_of(Program(answer).text)
