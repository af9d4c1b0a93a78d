"""Runs a learner's function and stops it if it runs away. A guard against accidents, not a sandbox."""

import dis
import inspect
import io
import os
import queue
import sys
import sysconfig
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from time import perf_counter
from types import CodeType, FrameType
from typing import Any, Literal, Protocol

import psutil

from mazelib import solvers

Why = Literal["endless", "memory", "recursion", "blocked", "crash", "unwritten"]

LINES = 60_000
SECONDS = 0.8  # of the function's own time, the watching left out
MEGABYTES = 120
DEEPEST = 10_000
PRINTED = 2_000
CLASSROOM = 51 * 51

_LIBRARIES = (
    *(sysconfig.get_path(name) + os.sep for name in ("stdlib", "platstdlib", "purelib", "platlib")),
    os.path.dirname(solvers.__file__) + os.sep,
    "<frozen",
    "<string>",
)
_COMPREHENSIONS = {"<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>"}
TOO_DEEP = (
    "Stopped: the calls went deeper than Python allows (the recursion limit). Either cells are entered "
    "again and again, or the way is too long for recursion and needs a stack of its own, as in dfs."
)


@dataclass(frozen=True)
class Outcome:
    """How a call ended: with a value, or early, for a reason."""

    value: object = None
    why: Why | None = None
    stopped: str | None = None
    error: str = ""  # a crash's last line, such as "KeyError: (0, 1)"
    printed: str = ""
    lines: int = 0
    slow: bool = False  # stopped by the clock or the memory, and not by the count of lines

    @property
    def unwritten(self) -> bool:
        """Is the function still a stub?"""
        nothing = self.value is None or self.value is ...
        return self.why == "unwritten" or (not self.why and nothing and 0 < self.lines <= 3)


class Observer(Protocol):
    def tick(self, frame: FrameType, event: str, arg: object) -> int:
        """Note an event in the learner's code; return what that cost, in lines, less what it earned."""

    def library_call(self, frame: FrameType) -> None:
        """Note a call out of the learner's code."""


class Stop(BaseException):
    """Not an Exception, so that `except Exception` lets it through."""

    def __init__(self, rearm: Callable[[], None]) -> None:
        self.rearm = rearm

    def __del__(self) -> None:
        # Python switches tracing off when a trace function raises. If a bare `except:` has just
        # thrown this away, switch it on again.
        self.rearm()


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(0, PRINTED + 1 - self.tell())])
        return len(text)

    def text(self) -> str:
        kept = self.getvalue()
        return kept if len(kept) <= PRINTED else kept[:PRINTED] + "\n... (further output left out)\n"


def code_of(function: object) -> CodeType | None:
    """The code behind a function, method, partial or callable object."""
    while isinstance(function, partial):
        function = function.func
    if callable(function) and not inspect.isroutine(function):
        function = getattr(function, "__wrapped__", type(function).__call__)
    return getattr(inspect.unwrap(function), "__code__", None) if callable(function) else None


@cache
def _in_library(filename: str) -> bool:
    return filename.startswith(_LIBRARIES) and filename != solvers.__file__


@lru_cache(maxsize=256)
def _spins(code: CodeType) -> bool:
    """Is there a jump to itself, as in `while True: pass`? Python sends no line event for that."""
    return any(op.opname == "JUMP_BACKWARD" and op.argval == op.offset for op in dis.get_instructions(code))


class Guard:
    """One guarded call.

    The budget is counted in lines, so that a run stops at the same step every time. An observer pays
    lines and time back for progress, so a search goes on for as long as it keeps finding new cells.
    """

    def __init__(
        self,
        function: Callable[..., object],
        cells: int,
        observer: Observer | None = None,
        budget: int | None = None,
    ) -> None:
        self.function, self.observer = function, observer
        growth = max(1.0, cells / CLASSROOM)
        self.budget = budget or int(min(3_000 * cells, LINES) * growth)
        self.seconds = self.most_seconds = SECONDS * growth
        self.process = psutil.Process()
        self.most_memory = self.process.memory_info().rss + int(MEGABYTES * 2**20 * growth)
        code = code_of(function)
        self.home = code.co_filename if code else ""
        self.lines, self.spent = 0, 0.0
        self.depth = sum(1 for _ in traceback.walk_stack(None))
        self.clock = perf_counter()
        self.running = False
        self.reason: tuple[Why, str] | None = None

    def call(self, *args: object) -> Outcome:
        printed, earlier = _Printed(), sys.gettrace()
        value, error = None, ""
        self.running, self.clock = True, perf_counter()
        try:
            with redirect_stdout(printed), redirect_stderr(printed):
                sys.settrace(self._on_call)
                try:
                    value = self.function(*args)
                finally:
                    self.running = False
                    sys.settrace(earlier)
        except Stop:
            pass
        except RecursionError:
            self.reason = self.reason or ("recursion", TOO_DEEP)
        except NotImplementedError:
            self.reason = self.reason or ("unwritten", "Not attempted yet.")
        except (Exception, SystemExit) as crash:
            error = traceback.format_exception_only(crash)[-1].strip()[:300]
            self.reason = self.reason or ("crash", self._traceback(crash) + error)
        why, stopped = self.reason or (None, None)
        slow = why == "memory" or (why == "endless" and self.spent <= self.budget)
        return Outcome(None if why else value, why, stopped, error, printed.text(), self.lines, slow)

    def _is_learners(self, filename: str) -> bool:
        return filename == self.home or not _in_library(filename)

    def _traceback(self, crash: BaseException) -> str:
        frames = [f for f in traceback.extract_tb(crash.__traceback__) if self._is_learners(f.filename)]
        return "Crashed.\n" + "".join(f"  line {f.lineno}, in {f.name}: {f.line}\n" for f in frames[-4:])

    def _on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        if not self.running:
            return None
        code = frame.f_code
        if self._is_learners(code.co_filename):
            self.depth += 1
            # The margin leaves room for the watching itself.
            if self.depth > min(sys.getrecursionlimit() - 60, DEEPEST):
                self._halt("recursion", TOO_DEEP)
            if _spins(code):
                frame.f_trace_opcodes = True
            return self._on_event(frame, event, arg)
        if code is queue.Queue.get.__code__:
            asked = frame.f_locals
            if asked["block"] and asked["timeout"] is None and asked["self"].empty():
                self._halt("blocked", "Stopped: get() on an empty Queue would wait for ever.")
        elif self.observer:
            self.observer.library_call(frame)
        if perf_counter() - self.clock > self.seconds:
            self._endless(frame.f_back)
        return None

    def _on_event(self, frame: FrameType, event: str, arg: object) -> Any:
        if self.reason:
            self._halt(*self.reason)
        took = perf_counter() - self.clock
        self.seconds -= took
        self.lines += 1
        self.depth -= event == "return"
        # Filling memory takes time, so a slow line is the moment to look.
        if (took > 1e-4 or not self.lines % 512) and self.process.memory_info().rss > self.most_memory:
            self._halt("memory", "Stopped: it was filling the memory. Something grows and never ends.")
        # A comprehension is part of its line, as it is in Python 3.12 and later, and costs little.
        minor = event == "opcode" or frame.f_code.co_name in _COMPREHENSIONS
        cost = 0.125 if minor else 1 + (self.observer.tick(frame, event, arg) if self.observer else 0)
        self.spent = max(0, self.spent + cost)
        if cost < 0:
            self.seconds = min(self.seconds + 0.01, self.most_seconds)
        if self.spent > self.budget or self.seconds < 0:
            self._endless(frame)
        self.clock = perf_counter()
        return self._on_event

    def _endless(self, frame: FrameType | None) -> None:
        while frame and not self._is_learners(frame.f_code.co_filename):
            frame = frame.f_back
        place = f" at line {frame.f_lineno}" if frame else ""
        self._halt("endless", f"Stopped{place}: far more work than this maze needs. It may never end.")

    def _halt(self, why: Why, text: str) -> None:
        self.reason = self.reason or (why, text)
        raise Stop(self._rearm)

    def _rearm(self) -> None:
        if self.running:
            frame: FrameType | None = sys._getframe()
            while frame and frame.f_code is not Guard.call.__code__:
                if self._is_learners(frame.f_code.co_filename):
                    frame.f_trace = self._on_event
                frame = frame.f_back
            sys.settrace(self._on_call)
