"""Finds the line at fault by experiment: a cause is believed only if mending it makes the whole exam pass."""

import ast
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from mazelib.checking.edits import EDITS, Edit
from mazelib.checking.edits.clues import Clues
from mazelib.checking.exam import Exam
from mazelib.checking.mistakes import Mistake
from mazelib.checking.piece import Change, Piece
from mazelib.checking.program import Program
from mazelib.checking.report import Finding, Pointer
from mazelib.checking.searches import SearchExam
from mazelib.tracing.record import Run
from mazelib.tracing.steps import Step

# The search is bounded by work and not by time, so the same code always gets the same report.
_MOST_LINES = 1_200_000
_LINES_FOR_A_COPY = 500  # about what it costs to compile and set up one candidate


def diagnose(exam: Exam, program: Program, finding: Finding, strict: bool) -> tuple[Finding, Pointer | None]:
    """The finding in the light of the cure, if there is one, and the line to look at."""
    if cure := _cure(exam, program, finding, strict):
        edit, change, mended = cure
        if edit.mistake:
            finding = replace(finding, mistake=edit.mistake)
        if finding.run and isinstance(mended, SearchExam):
            step = _first_difference(finding.run, mended.run(finding.maze))
            finding = finding if step is None else replace(finding, step=step)
        pointer = _pointer(change.piece, change.line, edit.hint or finding.mistake.hint)
        return finding, replace(pointer, mended=change.text, repair=program.source_with(change))
    if read := program.global_maze():
        pointer = _pointer(read[0], read[0].line_of(read[1]), Mistake.GLOBAL.hint)
        return replace(finding, mistake=Mistake.GLOBAL), pointer
    outcome = finding.outcome
    if outcome.why == "crash" and outcome.place and "MazeError" not in outcome.error:
        (file, line), hint = outcome.place, Mistake.CRASH.hint
        around = (p for p in program.pieces if p.file == file and 0 <= line - p.first < p.text.count("\n"))
        return finding, _pointer(piece, line, hint) if (piece := next(around, None)) else Pointer(
            file, line, hint
        )
    return finding, None


def _pointer(piece: Piece, line: int, hint: str) -> Pointer:
    number = line - piece.first + 1
    inside = [f.name for f in piece.every(ast.FunctionDef) if f.lineno <= number <= (f.end_lineno or 0)]
    return Pointer(piece.file, line, hint, inside[-1] if inside else "", piece.text, piece.first)


def _made(edit: Edit, clues: Clues) -> Iterator[Change]:
    """An edit takes the code to be of a usual shape. Where it is not, the edit has nothing more to offer."""
    with suppress(Exception):
        yield from edit.make(clues.piece, clues)


def _candidates(program: Program) -> Iterator[tuple[Edit, Change]]:
    tried = {piece.text for piece in program.pieces}
    clues = [Clues(piece, program) for piece in program.pieces]
    for edit in EDITS:
        for change in (change for each in clues for change in _made(edit, each)):
            if change.text not in tried:
                tried.add(change.text)
                yield edit, change


def _cure(exam: Exam, program: Program, finding: Finding, strict: bool) -> tuple[Edit, Change, Exam] | None:
    if finding.mistake is Mistake.WAITS or not program.pieces:
        return None

    def sit(change: Change | None) -> Exam | None:
        try:
            function: Callable[..., object] = program.build(change)
        except Exception:  # such as a SyntaxError: not every edit makes a program
            return None
        return exam.of(function)

    # If an unchanged copy passes, or crashes in a way of its own, the source is not what ran.
    copy = sit(None)
    again = (copy.retry(finding) or copy.any_failure()) if copy else None
    if not again or (
        again.outcome.error.startswith("NameError") and again.outcome.error != finding.outcome.error
    ):
        return None
    # A candidate may not pass by becoming a search that can't be followed, unless the learner's is one.
    unreadable = not (strict or finding.by_order or (finding.run and finding.run.frontier))
    known, spent = [finding], 0  # the cases that candidates have failed, the latest first
    for edit, change in _candidates(program):
        if not (trial := sit(change)):
            continue
        failed = next((case for case in known if trial.retry(case)), None) or trial.any_failure()
        if not failed and (trial.judged_whole or unreadable) and not (strict and trial.borrowed):
            return edit, change, trial
        if failed:
            known = [failed, *(case for case in known[:7] if case is not failed)]
        spent += trial.lines + _LINES_FOR_A_COPY
        if spent > _MOST_LINES or (failed and failed.outcome.why == "waited"):
            return None
    return None


def _first_difference(wrong: Run, mended: Run) -> int | None:
    """The first step at which the mended function is in another state: where the line first does harm."""
    for number in range(min(wrong.last, mended.last) + 1):
        a, b = Step(wrong.at(number)), Step(mended.at(number))
        if (a.kind, a.current) != (b.kind, b.current):
            return number
        for mine, theirs in ((a.frontier, b.frontier), (a.previous, b.previous)):
            if mine is not None and theirs is not None and mine != theirs:
                return number
        if a.visited is not None and b.visited is not None and not np.array_equal(a.visited, b.visited):
            return number
    return None if wrong.last == mended.last else min(wrong.last, mended.last + 1)
