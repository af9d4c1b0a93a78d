"""What the guard must know of a function, and can read only from its bytecode."""

import dis
import sys
from collections.abc import Callable
from functools import lru_cache, wraps
from itertools import pairwise
from types import CodeType, FrameType
from typing import ParamSpec, TypeVar

from mazelib.display import in_a_notebook

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
COMPREHENSIONS = {"<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>"}


_BOOKKEEPING = {"RESUME", "NOP", "COPY_FREE_VARS", "MAKE_CELL", "PRECALL", "PUSH_NULL", "EXTENDED_ARG"}


@lru_cache(maxsize=256)
def _instructions(code: CodeType) -> list[dis.Instruction]:
    return [op for op in dis.get_instructions(code) if op.opname not in _BOOKKEEPING]


@lru_cache(maxsize=256)
def spins(code: CodeType) -> bool:
    """Is there a jump to itself, as in `while True: pass`? Python sends no line event for that."""
    if not any(bytes([dis.opmap["JUMP_BACKWARD"], length]) in code.co_code for length in (1, 2)):
        return False
    return any(op.opname == "JUMP_BACKWARD" and op.argval == op.offset for op in _instructions(code))


def has_returned(generator: FrameType) -> bool:
    """Python sends a return event for each `yield` too."""
    return dis.opname[generator.f_code.co_code[generator.f_lasti]].startswith("RETURN")


def is_resumed(generator: FrameType) -> bool:
    """Is it about to run? Python also sends a call event when it closes one, even one that never began."""
    return generator.f_code.co_code[generator.f_lasti] == dis.opmap["RESUME"]


@lru_cache(maxsize=256)
def is_stub(code: CodeType) -> bool:
    """Is the body only `...`, `pass` or `raise NotImplementedError`?"""
    if not code.co_name.isidentifier() or code.co_name.startswith("__") or len(code.co_code) > 60:
        return False
    ops = _instructions(code)
    if ops[0].argval == "NotImplementedError":
        return ops[-1].opname == "RAISE_VARARGS"
    return len(ops) <= 2 and "CONST" in ops[0].opname and (ops[0].argval is None or ops[0].argval is ...)


@lru_cache(maxsize=256)
def _dropping(code: CodeType) -> set[int]:
    calls = pairwise(_instructions(code))
    spans = ((a.offset, b.offset) for a, b in calls if a.opname.startswith("CALL") and b.opname == "POP_TOP")
    return {offset for span in spans for offset in range(*span)}


def displayed_on_any_line(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A notebook shows only the value of a cell's last line. This function's shows on any line of its own."""

    @wraps(function)
    def call(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        result, caller = function(*arguments, **options), sys._getframe(1)
        if in_a_notebook() and drops_result(caller.f_code, caller.f_lasti):
            sys.modules["IPython"].display.display(result)
        return result

    return call


def drops_result(code: CodeType, offset: int) -> bool:
    """Does the call at this offset throw its result away?"""
    return offset in _dropping(code)
