"""Writes a History, as the guard's observer. After a line it looks only where that line can have written."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass, field
from types import CodeType, FrameType

from mazelib.kit.execution import Budget, glimpse, has_returned, is_data
from mazelib.kit.tracing.cells import UNCHANGING
from mazelib.kit.tracing.instrumentation.containers import UNSET, Containers, Objects, Setting, Target
from mazelib.kit.tracing.instrumentation.history import Call, History
from mazelib.kit.tracing.instrumentation.lines import Line, describe
from mazelib.kit.tracing.instrumentation.watches import Watch
from mazelib.maze import Cell, Maze

_NOTHING_RAN = Line(compile("", "", "exec"), 0)


@dataclass(slots=True)
class _Running:
    """What was last seen in a call that has not returned."""

    call: Call
    lines: dict[int, Line]
    rebinds: int  # the recorder's count when this call last looked at its variables
    changes: int  # the count of changed attributes when it began
    line: Line = _NOTHING_RAN
    given: Sequence[object] = (UNSET,)  # its arguments
    makes: object = None  # in a constructor, its own object
    values: dict[str, object] = field(default_factory=dict)  # all but its own numbers and tuples
    watched: dict[str, tuple[Watch, object]] = field(default_factory=dict)
    writing: Sequence[Target] = ()
    setting: list[Setting] | None = None


class Recorder:
    def __init__(self, maze: Maze, budget: Budget) -> None:
        self.history, self.budget = History(maze), budget
        # When the last exception was raised, and the last tick that it passed.
        self._raised = self._passing = -2
        self._frames: dict[FrameType, _Running] = {}
        self._frame: FrameType | None = None  # that of the last tick
        self._running: _Running
        self._functions: dict[int, tuple[CodeType, dict[int, Line], list[str]]] = {}
        self._containers = Containers(self.history, budget)
        self._objects = Objects(self._containers)
        self._rebinds = 0  # of `nonlocal` and `global` variables
        self._asked: set[Cell] = set()

    def finish(self, crashed: bool) -> History:
        self._frame, self._frames = None, {}  # frames lead back here, and the cycle would keep the history
        history = self.history
        ticks = len(history.line_at)
        history.ticks = self._raised + 1 if crashed and self._passing == ticks - 1 else ticks
        self._objects.finish()
        for watch in history.watches:
            watch.lost |= history.error is not None
        return history

    def closed(self, generator: FrameType) -> None:
        """Take back the tick that woke it. In newer Pythons, a closing begins just as a resuming does."""
        history, last = self.history, len(self.history.line_at) - 1
        if generator is self._frame and history.events.get(last) == "call":
            del history.events[last], history.line_at[last], history.call_at[last]

    def asked(self, cell: Cell) -> None:
        self.history.asks.append((len(self.history.line_at), cell))
        if cell not in self._asked and self.history.maze.in_bounds(cell):
            self._asked.add(cell)
            self.budget.progress()

    def printed(self, length: int) -> None:
        self.history.prints.append((len(self.history.line_at), length))

    def tick(self, frame: FrameType, event: str, arg: object) -> None:
        history, containers = self.history, self._containers
        time = len(history.line_at)
        if switched := frame is not self._frame:
            self._frame, self._running = frame, self._frames.get(frame) or self._enter(frame, time)
        running = self._running
        # A line event fires before its line runs, so `running.line` is the one that has just run.
        ran = running.line
        line = running.line = running.lines.get(frame.f_lineno, ran)
        history.line_at.append(line)
        history.call_at.append(running.call)
        try:
            if event != "line":
                self._note_event(frame, event, arg, time)
            if switched:
                self._catch_up(frame, time)
            if ran.mutates:
                self._note_writes(ran, event, time)
            may_resize = ran.resizes or (containers.has_defaults and ran.indexes)
            if may_resize and list(map(len, containers.targets)) != containers.sizes:
                containers.look_at_resized(ran, time)
            if ran.stores:
                self._note_stores(frame, ran, event, time)
            if line.mutates and event == "line":
                self._find_targets(frame, line)
            elif event == "return":
                self._note_return(arg)
        except Exception as error:  # the learner's function must go on; `tracer.py` tells whose error it is
            history.go_blind(error, time)

    def _enter(self, frame: FrameType, time: int) -> _Running:
        code, back = frame.f_code, frame.f_back
        if id(code) not in self._functions:
            lines = describe(code, code.co_filename)
            self._functions[id(code)] = code, lines, _globals_of(frame, lines)
        while back and back not in self._frames and self._frames:
            back = back.f_back
        lines = self._functions[id(code)][1]
        call = Call(lines[code.co_firstlineno].code, time)
        if back and (caller := self._frames.get(back)):
            call.caller, call.site = caller.call, caller.line
            call.offset = back.f_lasti if back is frame.f_back else -1
        self.history.calls.append(call)
        self._frames[frame] = _Running(call, lines, self._rebinds, self._objects.changes)
        return self._frames[frame]

    def _catch_up(self, frame: FrameType, time: int) -> None:
        """Into a call, or back in one after others ran, which may have had other objects under its names."""
        running = self._running
        if running.call.began == time:
            self._note_arguments(frame, time)
        elif running.rebinds != self._rebinds:
            running.rebinds, now = self._rebinds, frame.f_locals
            for name, old in list(running.values.items()):
                if (value := now[name] if name in now else frame.f_globals.get(name, old)) is not old:
                    self._assign(name, value, time)
        for watch, target in running.watched.values():
            if watch.target is not target:
                self._containers.bind(watch, target, time)

    def _note_arguments(self, frame: FrameType, time: int) -> None:
        running, code, now = self._running, frame.f_code, frame.f_locals
        site, containers = running.call.site, self._containers
        if site and list(map(len, containers.targets)) != containers.sizes:  # as in go(stack.pop())
            containers.look_at_resized(site, time)
        for name, value in now.items():
            self._assign(name, value, time)
        for name in self._functions[id(code)][2]:
            self._assign(name, frame.f_globals.get(name), time)
        running.given = list(map(now.get, code.co_varnames[: code.co_argcount])) or running.given
        if code.co_name in ("__init__", "__post_init__"):
            running.makes = running.given[0]

    def _note_event(self, frame: FrameType, event: str, arg: object, time: int) -> None:
        self.history.events[time], call = event, self._running.call
        # Only "exception" and "return" events come while an exception is passing up.
        passing = self._passing == time - 1
        if event == "exception" or passing:
            self._passing, self._raised = time, self._raised if passing else time
        if event == "return":
            call.ended = time
            call.result = None if passing and arg is None else glimpse(arg)
            call.succeeded = arg is True or (
                isinstance(arg, (list, tuple)) and len(arg) > 0 and arg[0] is not False
            )
            call.is_paused = bool(frame.f_code.co_flags & inspect.CO_GENERATOR) and not has_returned(frame)
            if not call.is_paused:
                del self._frames[frame]

    def _note_return(self, result: object) -> None:
        running = self._running
        if running.changes != self._objects.changes and running.makes is None:
            self._objects.note_operation(running.call, running.given, result)

    def _find_targets(self, frame: FrameType, line: Line) -> None:
        """Work out where a line is about to write."""
        if line.writes or line.targets:
            self._running.writing = self._containers.before(frame, line)
        if line.sets:
            self._running.setting = self._objects.before(frame, line, self._running.makes)

    def _note_writes(self, ran: Line, event: str, time: int) -> None:
        running = self._running
        if ran.overwrites or ran.targets:
            self._containers.after(ran, running.writing if ran.targets and event != "exception" else (), time)
        if settings := running.setting:
            running.setting = None
            self._objects.after(settings, running.makes, time)

    def _note_stores(self, frame: FrameType, ran: Line, event: str, time: int) -> None:
        running = self._running
        if event == "exception" or (ran.body and ran.body != running.line.number):
            return  # the line broke off, or its loop is over
        now = frame.f_locals
        for name in ran.stores:
            value = now.get(name, UNSET)
            if ran.plain and type(value) in UNCHANGING and name not in running.values:
                running.call.assigned.append((time, name, value, None))
            else:
                self._note_store(frame, name, value, time)

    def _note_store(self, frame: FrameType, name: str, value: object, time: int) -> None:
        if name not in frame.f_code.co_varnames and name not in frame.f_code.co_cellvars:
            self._rebinds += 1
            value = frame.f_globals.get(name, UNSET) if value is UNSET else value
        if value is not UNSET:
            self._assign(name, value, time)

    def _assign(self, name: str, value: object, time: int) -> None:
        running, call = self._running, self._running.call
        running.values[name] = value
        running.watched.pop(name, None)
        if type(value) in UNCHANGING or isinstance(value, tuple):
            call.assigned.append((time, name, value, None))
        elif self._objects.watched_in(value):
            call.assigned.append((time, name, value, self._objects.look_inside(name, value, time)))
        elif id(value) in self._containers.rows:  # it is watched as a part of its grid
            call.assigned.append((time, name, None, "<a row of a grid>".__str__))
        elif is_data(value):
            if watch := self._watch(call, name, value, time):
                running.watched[name] = watch, watch.target
            text = watch or self._objects.look_inside(name, value, time) or glimpse(value)
            if type(value) is list:  # a path that is passed down may be changed later
                value = value[:] if len(value) < 8 else [value[0], value[-1]]
            call.assigned.append((time, name, value, text))

    def _watch(self, call: Call, name: str, value: object, time: int) -> Watch | None:
        if time == call.began and (handed := self._containers.holding(value)):
            handed.names.add(name)  # what a call is handed is the caller's variable under another name
            return handed
        return self._containers.watch((call.code.co_qualname, name), name, value, time)


def _globals_of(frame: FrameType, lines: dict[int, Line]) -> list[str]:
    """The variables from outside that a function uses."""
    code, used = frame.f_code, {name for line in lines.values() for name in (*line.loads, *line.stores)}
    outer = [name for name in code.co_names if name in used and name not in code.co_varnames]
    return [name for name in outer if name in frame.f_globals and is_data(frame.f_globals[name])]
