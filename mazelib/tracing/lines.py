"""The line-by-line side of a run: where it was, what its variables held, and its source."""

import dis
import inspect
import textwrap
from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType

from mazelib.tracing.values import Readings, brief

_STORES_INTO = {"STORE_SUBSCR", "DELETE_SUBSCR", "STORE_SLICE"}
_CHANGES_IN_PLACE = {"fill", "update", "heappushpop", "heapreplace"}


@dataclass(slots=True)
class Line:
    """What a line's bytecode can do. It tells the recorder where to look, so that it need not copy."""

    loads: set[str] = field(default_factory=set)
    stores: list[str] = field(default_factory=list)
    outer: set[str] = field(default_factory=set)  # the globals among them
    ops: set[str] = field(default_factory=set)
    overwrites: bool = False  # may change a container and not its length
    indexes: bool = False
    numbers: set[int] = field(default_factory=set)  # its constants, such as the -1 of stack[-1]


@lru_cache(maxsize=64)
def describe_lines(code: CodeType) -> defaultdict[int, Line]:
    """Each line of a function, by number."""
    lines: defaultdict[int, Line] = defaultdict(Line)
    for op in dis.get_instructions(code):
        line = lines[(op.positions and op.positions.lineno) or 0]
        line.ops.add(op.opname)
        line.indexes |= op.opname == "BINARY_SUBSCR" or op.argrepr == "[]" or op.argval == "get"
        if op.opname in ("LOAD_CONST", "LOAD_SMALL_INT") and type(op.argval) is int:
            line.numbers.add(op.argval)
        line.overwrites |= op.opname in _STORES_INTO
        if op.opname.endswith("_GLOBAL"):
            line.outer.add(op.argval)
        if op.opname.startswith(("LOAD_", "STORE_")) and op.opname != "LOAD_CONST":
            # From Python 3.13, one instruction may name two variables.
            names = op.argval if isinstance(op.argval, tuple) else (op.argval,)
            verbs = [part for part in op.opname.split("_") if part in ("LOAD", "STORE")]
            for verb, name in zip(verbs, names, strict=False):
                if verb == "LOAD":
                    line.loads.add(name)
                    line.overwrites |= name in _CHANGES_IN_PLACE
                elif isinstance(name, str) and op.opname != "STORE_ATTR":
                    line.stores.append(name)
    return lines


class History:
    """The values that something had through time. A value may itself be a History."""

    __slots__ = ("times", "values")

    def __init__(self) -> None:
        self.times: list[int] = []
        self.values: list[object] = []

    def add(self, time: int, value: object) -> None:
        self.times.append(time)
        self.values.append(value)

    def text(self, time: int) -> str | None:
        index = bisect_right(self.times, time)
        if not index:
            return None
        value = self.values[index - 1]
        if isinstance(value, History):
            return value.text(time)
        return value if isinstance(value, str) else brief(value)


@dataclass(slots=True, eq=False)
class Call:
    """One call of one of the learner's functions."""

    code: CodeType
    began: int
    caller: "Call | None"
    arguments: Readings = field(default_factory=dict)
    variables: defaultdict[str, History] = field(default_factory=lambda: defaultdict(History))
    ended: int | None = None
    succeeded: bool = False


@dataclass
class Lines:
    """For each tick of a run: the call it was in, the line, and the event (call, line or return)."""

    calls: list[Call] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    events: list[str] = field(default_factory=list)

    def variables(self, time: int) -> dict[str, str]:
        """The running function's variables, by name."""
        histories = self.calls[time].variables
        return {name: text for name, past in histories.items() if (text := past.text(time)) is not None}


def source_of(codes: list[CodeType]) -> dict[tuple[str, int], str]:
    """The source of some functions, by (file, line number). Empty where Python has not kept it."""
    source: dict[tuple[str, int], str] = {}
    for code in codes:
        if (code.co_filename, code.co_firstlineno) in source:
            continue
        try:
            lines, first = inspect.getsourcelines(code)
        except (OSError, SyntaxError):
            continue
        for number, line in enumerate(textwrap.dedent("".join(lines)).splitlines(), first):
            source[code.co_filename, number] = line
    return source
