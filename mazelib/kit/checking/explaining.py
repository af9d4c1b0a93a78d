"""From a diagnosis to a report: what was seen to happen, and the lines that a repair proves wrong."""

import ast
import inspect
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from types import GeneratorType

from mazelib.kit import homework_mode
from mazelib.kit.checking import alignment, edits
from mazelib.kit.checking.counterexamples import Diagnosis, Tester
from mazelib.kit.checking.exercise import GRID, Mistake
from mazelib.kit.checking.program import Definition, Program, bound_in, codes_in, parsed, things_in
from mazelib.kit.checking.repair import RepairSearch
from mazelib.kit.checking.report import Pointer, Report
from mazelib.kit.execution import (
    GRID_GIVEN,
    Guard,
    attributes,
    brief,
    is_stub,
    nothing_shown,
    warn_of_our_bug,
)
from mazelib.maze import Maze
from mazelib.solvers import bfs, dfs

_CHANGING = "add|append|appendleft|extend|insert|pop|popleft|put|remove|update"  # methods
_AROUND = 12  # lines that are shown on each side of the marked one
_FROM_OUTSIDE = (
    "It holds what an earlier cell or call left in it. Should the function set it, or be given it?"
)


def explained(tester: Tester, failure: Diagnosis, strict: bool) -> Report:
    program, name = Program(tester.function), tester.name
    if stub := _needed_stub(tester, program):
        headline = f"{name} needs {stub}, which is not attempted yet. Fill that in first."
        return Report(False, headline, attempted=False)
    if gaps := _gaps(alignment.rows_of(program.text)):
        pointer = _pointer(program, gaps[:1])
        headline = f"{name} has a gap left: line {pointer.lines[0]} still holds three dots. Fill it in."
        return Report(False, headline, pointer=pointer, attempted=False)

    text = "\n".join([failure.text, *_facts(tester, failure, program)])
    repair, hint = _repair(tester, failure, program, strict)
    title, hint = failure.mistake.title, hint or failure.mistake.hint
    if names := _globals_to_name(program, repair):
        what = "a global variable" if len(names) == 1 else "global variables"
        fact, hint = f"it uses {' and '.join(names)}, {what} that it does not set", _FROM_OUTSIDE
        title = fact if repair else f"{title}. Also, {fact}"  # only a repair proves that it is the cause
    if failure.by_order and failure.case.maze:  # the right answer is to be that of the run that is drawn
        right = (dfs if failure.exercise.order == "dfs" else bfs)(failure.case.maze)
        failure = replace(failure, case=replace(failure.case, expected=right))
    return Report(
        False, f"{name} is not right yet: {title}.", (), replace(failure, text=text, hint=hint), repair
    )


def _needed_stub(tester: Tester, program: Program) -> str | None:
    """The name of a helper that is not written yet, if it is called for its result."""
    nodes = list(ast.walk(parsed(program.text)))
    dropped = {node.value for node in nodes if isinstance(node, ast.Expr)}
    calls = {
        ast.unparse(n.func).split(".")[-1] for n in nodes if isinstance(n, ast.Call) and n not in dropped
    }
    return next(
        (code.co_name for code in tester.entered.values() if code.co_name in calls and is_stub(code)), None
    )


def _gaps(rows: alignment.Rows) -> list[int]:
    """The lines with three dots where code belongs. Alone on a line, they are a gap only as a whole block."""
    alone = [
        b for a, b in pairwise(rows) if b.code == "..." and a.code.endswith(":") and a.code[:4] != "def "
    ]
    within = [
        row
        for row in rows
        if "..." in alignment.tokens_of(row.code)
        and not re.search(r"^\.\.\.$|\[\.\.\.,|, \.\.\.\]", row.code)
    ]
    return sorted(row.line for row in alone + within)


def _repair(tester: Tester, failure: Diagnosis, program: Program, strict: bool) -> tuple[Pointer | None, str]:
    """The lines of a repair, if one is found, and a hint for them."""
    if not program.text or failure.mistake is Mistake.WAITS or failure.outcome.timed_out:
        return None, ""
    try:
        search = RepairSearch(tester, failure, program)
        fixed = search.repair()
    except Exception as error:  # ours, since theirs end a guarded call
        warn_of_our_bug(error, "leaves the line unmarked")
        return None, ""
    if not fixed:
        return None, ""
    only_adds = all(edit.start == edit.stop for edit in edits.changes(search.rows, fixed))
    pointer = replace(_pointer(program, edits.marked(search.rows, fixed)), is_missing=only_adds)
    if failure.exercise.reference and (strict or homework_mode.is_on):  # a fix would give it away
        return pointer, ""
    source, repair = (program.imports + alignment.text_of(rows) for rows in (search.rows, fixed))
    return replace(pointer, source=source, repair=repair, shows_the_fix=not strict), search.hint_for(fixed)


def _globals_to_name(program: Program, repair: Pointer | None) -> list[str]:
    """The global variables to name. With a repair, they are those that it does without."""
    if not repair:
        return _global_variables(program)
    changed = "\n".join({*repair.source.split("\n")} ^ {*(repair.repair or "").split("\n")})
    return [name for name in _global_variables(program) if re.search(rf"(?<![\w.]){name}\b", changed)]


def _pointer(program: Program, lines: list[int]) -> Pointer:
    """Lines of the program's text, the first of them among those of its own definition."""
    line, texts = lines[0], program.text.split("\n")
    statements = (node for node in ast.walk(parsed(program.text)) if isinstance(node, ast.stmt))
    holding = [node for node in statements if node.lineno <= line <= (node.end_lineno or 0)]
    names = [node.name for node in holding if isinstance(node, Definition) and not node.name.startswith("__")]
    first, last = holding[0].lineno, holding[0].end_lineno or 0
    shown = range(max(first, line - _AROUND), min(last, line + _AROUND) + 1)
    listing = {program.places[number - 1][1]: texts[number - 1] for number in shown}
    return Pointer([program.places[number - 1][1] for number in lines], "".join(names[-1:]), listing)


# What can be seen with no experiment. None of it claims a cause


def _facts(tester: Tester, failure: Diagnosis, program: Program) -> Iterator[str]:
    case, outcome = failure.case, failure.outcome
    if failure.exercise.parameters != ("maze",) and not case.cell:
        arguments = (
            "maze" if isinstance(each, Maze) else brief(each, 18 if case.maze else 45)
            for each in case.arguments
        )
        yield f"The call was {tester.name}({', '.join(arguments)})."
    if failure.exercise.parameters == GRID and outcome.why == "crash":
        yield GRID_GIVEN.format(name=tester.name)
    yield from _unrun_functions(tester, failure, program)
    if outcome.why == "endless" and not outcome.timed_out and failure.mistake is not Mistake.SLOW:
        yield from _endless_loop(tester, failure, program)


def _unrun_functions(tester: Tester, failure: Diagnosis, program: Program) -> Iterator[str]:
    codes = (code for function in program.functions for code in codes_in(function.__code__))
    for code in (code for code in codes if code.co_name[0] not in "<_"):
        matters = isinstance(failure.outcome.value, GeneratorType) or code.co_name == tester.name
        if code.co_flags & inspect.CO_GENERATOR and matters and failure.exercise.answer != "cells":
            yield f"{code.co_name} has a yield in it. So a call gives a generator, not what it returns."
        elif code.co_flags & inspect.CO_NESTED and id(code) not in tester.entered and not failure.outcome.why:
            yield f"The inner function {code.co_name} is never called."


def _endless_loop(tester: Tester, failure: Diagnosis, program: Program) -> list[str]:
    """The outermost loop whose head still runs in the second half of a long run."""
    guard = Guard(failure.exercise.callable_for(tester.function), 1, 6_000 + tester.slack)
    guard.trail = []
    with nothing_shown():
        why = guard.call(*failure.case.fresh_arguments()).why
    loops = (node for node in ast.walk(parsed(program.text)) if isinstance(node, ast.While | ast.For))
    late = [place for loop in loops if (place := program.places[loop.lineno - 1]) in guard.trail[-3_000:]]
    return [f"The loop on line {line} was still going round." for _, line in late[:1] if why == "endless"]


def _global_variables(program: Program) -> list[str]:
    """Those that it takes from the notebook, where a forgotten line raises no NameError.

    Constants, functions and modules are left out, and so is what it sets afresh.
    """
    tree = parsed(program.text)
    code = "\n".join(ast.unparse(node) for node in tree.body if isinstance(node, Definition))
    names = [name for name in dict.fromkeys(re.findall(r"(?<![\w.])\w+", code)) if name in program.values]
    reset = {*bound_in(parsed(code)), *re.findall(r"(\w+)\.(?:clear|fill)", code)}
    changed = re.findall(rf"(\w+)(?:\.(?:{_CHANGING})\(|\[.*\] \S?= )", code)
    varying = [n for n in names if not (n.isupper() or n in bound_in(tree) or _is_a_tool(program.values[n]))]
    return [name for name in names if name not in reset and name in (*changed, *varying)]


def _is_a_tool(value: object) -> bool:
    """A function, a module, a table of functions, or a table of offsets."""
    are_offsets = {*re.findall(r"-?\d+", brief(value, 18))} == {"-1", "0", "1"}
    return are_offsets or callable(value) or (bool(things_in(value)) and not attributes(value))
