"""Makes a Recording: the guard's observer. After each line it looks only where that line can have written."""

import inspect
import queue
from collections import Counter, deque
from dataclasses import dataclass, field
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from mazelib.maze import Cell, Maze
from mazelib.tracing.budget import Budget
from mazelib.tracing.lines import Line, describe
from mazelib.tracing.recording import Call, Recording, Text
from mazelib.tracing.tables import FieldWatch, GridWatch, is_nested_grid
from mazelib.tracing.values import attributes, cell_in, glimpse
from mazelib.tracing.watches import ChainWatch, DictWatch, ListWatch, SetWatch, Watch

_UNSET = object()
_UNCHANGING = {int, bool, float, str, complex, tuple, type(None)}
_NOT_DATA = (FunctionType, BuiltinFunctionType, MethodType, ModuleType, type, Maze)
_FEW = 4  # instances of a class whose containers are watched: queues are few, and nodes are many


@dataclass(slots=True)
class _Running:
    """What was last seen in a call that has not returned."""

    call: Call
    lines: dict[int, Line]
    line: Line
    values: dict[str, object] = field(default_factory=dict)  # all but its own numbers and tuples
    watched: dict[str, tuple[Watch, object]] = field(default_factory=dict)
    setting: list[tuple[object, str, object]] = field(default_factory=list)  # owner, attribute, old value
    rebinds: int = 0  # the recorder's count when this call last looked at its variables


class Recorder:
    def __init__(self, maze: Maze, budget: Budget) -> None:
        self.recording, self.budget = Recording(maze), budget
        self.raised: int | None = None  # when the exception now passing was raised
        self.failed = False
        self._frames: dict[FrameType, _Running] = {}
        self._frame: FrameType | None = None  # that of the last tick
        self._latest: _Running
        self._code: dict[int, tuple[CodeType, dict[int, Line], list[str]]] = {}
        self._watches: dict[object, Watch] = {}
        self._holding: dict[int, Watch] = {}  # by the id of its target
        self._sized: list[Watch] = []
        self._targets: list[Any] = []
        self._sizes: list[int] = []
        self._inside: dict[int, tuple[object, dict[str, Watch]]] = {}  # the watched attributes of objects
        self._called: dict[int, str] = {}  # the first variable to hold each of those objects
        self._instances: Counter[type] = Counter()
        self._unknowable: set[str] = set()  # attributes that were set on an object that we could not name
        self._rebinds = 0  # of `nonlocal` and `global` variables
        self._settled: set[Line] = set()  # lines that write to a table which is watched already
        self._asked: set[Cell] = set()

    def finish(self, crashed: bool) -> Recording:
        recording = self.recording
        recording.ticks = self.raised + 1 if crashed and self.raised else len(recording.line_at)
        for watch in recording.watches:
            watch.lost |= self.failed
            if isinstance(watch, FieldWatch):
                owners = set(map(id, watch.owners))
                of_a_queue = len(owners) == 1 and bool(self._inside.get(owners.pop(), (None, {}))[1])
                watch.lost |= of_a_queue or not watch.names.isdisjoint(self._unknowable)
        return recording

    def asked(self, cell: Cell) -> None:
        self.recording.asks.append((len(self.recording.line_at), cell))
        if cell not in self._asked and self.recording.maze.in_bounds(cell):
            self._asked.add(cell)
            self.budget.progress()

    def printed(self, length: int) -> None:
        self.recording.prints.append((len(self.recording.line_at), length))

    def tick(self, frame: FrameType, event: str, arg: object) -> None:
        recording = self.recording
        time = len(recording.line_at)
        try:
            running = self._latest if frame is self._frame else self._switch(frame, time)
            # A line event fires before its line runs, so `running.line` is the one that has just run.
            ran, number = running.line, frame.f_lineno
            if ran.resizes:
                if list(map(len, self._targets)) != self._sizes:
                    self._note_sizes(running, ran, time)
                elif ran.overwrites:
                    self._note_overwrite(running, ran, time)
            if ran.stores and (ran.body is None or ran.body == number) and event != "exception":
                now = frame.f_locals
                for name in ran.stores:
                    value = now.get(name, _UNSET)
                    if ran.plain and type(value) in _UNCHANGING and name not in running.values:
                        running.call.assigned.append((time, name, value, None))
                    else:
                        self._note_store(frame, running, name, value, time)
            if running.setting:
                self._note_attributes(running, time)

            line = running.line = running.lines.get(number, ran)
            recording.line_at.append(line)
            recording.call_at.append(running.call)
            if event != "line":
                self._note_event(frame, running.call, event, arg, time)
                return
            self.raised = None
            if line.overwrites and line not in self._settled:
                self._find_grids(line)
            if line.sets:
                self._find_owners(frame, running, line)
        except Exception:  # a value too odd to look at must not crash the learner's function
            self.failed = True

    def _note_event(self, frame: FrameType, call: Call, event: str, arg: object, time: int) -> None:
        self.recording.events[time] = event
        if event == "exception" and self.raised is None:
            self.raised = time
        elif event == "return":
            call.ended = time
            call.result = None if self.raised and arg is None else glimpse(arg)
            call.succeeded = arg is True or (
                isinstance(arg, list | tuple) and len(arg) > 0 and arg[0] is not False
            )
            if not frame.f_code.co_flags & inspect.CO_GENERATOR:
                del self._frames[frame]

    # Calls and their variables

    def _enter(self, frame: FrameType, time: int) -> _Running:
        code = frame.f_code
        if id(code) not in self._code:
            lines = describe(code, code.co_filename)
            used = {name for line in lines.values() for name in (*line.loads, *line.stores)}
            outer = [n for n in code.co_names if n in used and _is_data(frame.f_globals.get(n, len))]
            self._code[id(code)] = code, lines, [name for name in outer if name not in code.co_varnames]
        _, lines, outer = self._code[id(code)]
        back = frame.f_back
        while back and back not in self._frames and self._frames:
            back = back.f_back
        caller = self._frames.get(back) if back else None
        if caller and list(map(len, self._targets)) != self._sizes:  # as in go(stack.pop())
            self._note_sizes(caller, caller.line, time)
        first = lines[code.co_firstlineno]
        call = Call(
            first.code,
            time,
            caller.call if caller else None,
            caller.line if caller else None,
            back.f_lasti if back is frame.f_back and back else -1,
        )
        self.recording.calls.append(call)
        running = self._frames[frame] = _Running(call, lines, Line(code, first.number), rebinds=self._rebinds)
        for name, value in frame.f_locals.items():
            self._assign(running, name, value, time)
        for name in outer:
            self._assign(running, name, frame.f_globals.get(name), time)
        return running

    def _switch(self, frame: FrameType, time: int) -> _Running:
        """Into a call, or back in one after others ran, which may have had other objects under its names."""
        running = self._frames.get(frame) or self._enter(frame, time)
        self._frame, self._latest = frame, running
        if running.rebinds != self._rebinds:
            running.rebinds, now = self._rebinds, frame.f_locals
            for name, old in list(running.values.items()):
                if (value := now[name] if name in now else frame.f_globals.get(name, old)) is not old:
                    self._assign(running, name, value, time)
        for watch, target in running.watched.values():
            if watch.target is not target:
                self._bind(watch, target, time)
        return running

    def _note_store(self, frame: FrameType, running: _Running, name: str, value: object, time: int) -> None:
        code = running.call.code
        if name not in code.co_varnames and name not in code.co_cellvars:
            self._rebinds += 1
            value = frame.f_globals.get(name, _UNSET) if value is _UNSET else value
        if value is not _UNSET:
            self._assign(running, name, value, time)

    def _assign(self, running: _Running, name: str, value: object, time: int) -> None:
        running.values[name], assigned = value, running.call.assigned
        running.watched.pop(name, None)
        text: Text = None
        if type(value) in _UNCHANGING:
            assigned.append((time, name, value, None))
        elif _is_data(value):
            handed = self._holding.get(id(value))
            if handed and handed.target is value and time == running.call.began:
                handed.names.add(name)  # what a call is handed is the caller's variable under another name
                text = handed
            else:
                text = self._watch((running.call.code.co_qualname, name), name, value, time)
            if isinstance(text, Watch):
                running.watched[name] = text, text.target
            inside = {} if text else self._look_inside(name, value, time)
            text = text or (f"<{type(value).__name__}>".__str__ if inside else glimpse(value))
            if type(value) is list:  # a path that is passed down may be changed later
                value = value[:] if len(value) < 8 else [value[0], value[-1]]
            assigned.append((time, name, value, text))
            assigned += [(time, f"{name}.{part}", None, watch) for part, watch in inside.items()]

    # Containers

    def _watch(self, key: object, name: str, value: Any, time: int) -> Watch | None:
        kind, target = _watch_for(value)
        if not kind:
            return None
        watch = self._watches.get((key, kind)) or self._new(kind, (key, kind), name)
        if watch.target is not target:
            if (twin := self._holding.get(id(target))) and twin.target is target:
                twin.names |= watch.names
            self._bind(watch, target, time)
        return watch

    def _new(self, kind: type[Watch], key: object, name: str) -> Watch:
        watch = self._watches[key] = kind(name, self.recording.maze, self.budget)
        self.recording.watches.append(watch)
        return watch

    def _bind(self, watch: Watch, target: object, time: int) -> None:
        if watch.target is None:
            self._sized.append(watch)
            self._targets.append(target)
            self._sizes.append(0)
        if self._holding.get(id(watch.target)) is watch:
            del self._holding[id(watch.target)]
        self._holding.setdefault(id(target), watch)
        watch.bind(target, time)
        index = self._sized.index(watch)
        self._targets[index], self._sizes[index] = target, len(watch.target)

    def _note_sizes(self, running: _Running, ran: Line, time: int) -> None:
        for index, watch in enumerate(self._sized):
            if len(watch.target) != self._sizes[index]:
                self._sizes[index] = len(watch.target)
                if isinstance(watch, SetWatch):
                    watch.guesses = _latest_cells(running.call)
                if watch.lost and len(watch.bound) == 1:  # it is huge, and still growing
                    self.budget.charge(5 * len(watch.target))
                watch.look(time, ran)
            elif ran.overwrites and not watch.names.isdisjoint(ran.loads):
                watch.look(time)

    def _note_overwrite(self, running: _Running, ran: Line, time: int) -> None:
        found, others = False, []
        for watch in self._sized:
            table = getattr(watch, "grid", None) or watch
            if not watch.names.isdisjoint(ran.loads):
                before, table.guesses = (
                    len(table.stays),
                    _latest_cells(running.call) if ran.writes == 1 else (),
                )
                (watch if table.lost else table).look(time)
                found |= table.keyed and len(watch.bound) == 1 and len(table.stays) > before
            elif isinstance(table, GridWatch):
                others.append(watch)
        for watch in () if found else others:  # it may be written under another name, as in row[c] = 1
            watch.look(time)

    def _find_grids(self, line: Line) -> None:
        """Just before a write by index: a list may be a grid, which has its shape only once it is built."""
        maze, named = self.recording.maze, 0
        for watch in self._sized:
            if type(watch) is ListWatch and not watch.lost and not (watch.grid and not watch.grid.lost):
                target = watch.target
                long = len(target) >= min(maze.walls.size, 16) and not watch.names.isdisjoint(line.loads)
                if is_nested_grid(target, maze) or (long and not watch.grid and type(target[0]) is not list):
                    if watch.grid:
                        self.recording.watches.remove(watch.grid)
                    watch.grid = self._new(GridWatch, watch, watch.name)
                    watch.grid.names = watch.names
                    watch.grid.bind(target, 0)
            table = getattr(watch, "grid", None) or watch
            if table.keyed and not table.lost and line.writes == 1 and not watch.names.isdisjoint(line.loads):
                named += 1
        lists = (w for w in self._sized if type(w) is ListWatch and not w.grid)
        if named and all(w.names.isdisjoint(line.loads) for w in lists):
            self._settled.add(line)

    # Attributes

    def _look_inside(self, name: str, owner: object, time: int) -> dict[str, Watch]:
        """Watch the containers of an object that is one of a few, such as a home-made queue."""
        if id(owner) not in self._inside:
            if self._instances[type(owner)] >= _FEW:
                return {}
            self._instances[type(owner)] += 1
            self._inside[id(owner)] = owner, {}
            for part, value in list(attributes(owner).items())[:30]:
                self._watch_attribute(name, owner, part, value, time)
        if name != "self":
            self._called.setdefault(id(owner), name)
        inside = self._inside[id(owner)][1]
        for part, watch in inside.items():
            if watch.name.startswith("self.") and name != "self":
                watch.name = f"{name}.{part}"
        return inside

    def _watch_attribute(self, name: str, owner: object, part: str, value: object, time: int) -> None:
        inside = self._inside[id(owner)][1]
        if type(value) in _UNCHANGING:
            return
        if watch := self._watch((id(owner), part), f"{name}.{part}", value, time):
            inside[part] = watch
        elif (
            part not in inside
            and type(value) is not type(owner)
            and _is_data(value)
            and (held := attributes(value))
        ):
            if any(each is None or type(each) is type(value) for each in held.values()):
                inside[part] = self._new(ChainWatch, (id(owner), part), f"{name}.{part}")
                inside[part].bind((owner, part), time)
            self._look_inside(part, value, time)

    def _find_owners(self, frame: FrameType, running: _Running, line: Line) -> None:
        for part, expression in line.sets:
            try:
                owner = eval(expression or "?", frame.f_globals, frame.f_locals)
            except Exception:
                self._unknowable.add(part)
                continue
            if not isinstance(getattr(type(owner), part, None), property):
                running.setting.append((owner, part, getattr(owner, part, _UNSET)))

    def _note_attributes(self, running: _Running, time: int) -> None:
        setting, running.setting = running.setting, []
        making = running.call.code.co_name in ("__init__", "__post_init__")
        for owner, part, old in setting:
            value, kind = getattr(owner, part, _UNSET), type(owner)
            if id(owner) in self._inside:
                self._watch_attribute(self._called.get(id(owner), "self"), owner, part, value, time)
            if value is not old and not (
                making and owner is running.values.get(running.call.code.co_varnames[0])
            ):
                watch = self._watches.get((kind, part))
                watch = watch or self._new(FieldWatch, (kind, part), f"{kind.__name__}.{part}")
                assert isinstance(watch, FieldWatch)
                watch.set(owner, old, value, time)
            for name, held in running.values.items():
                if held is owner and not making and not self._inside.get(id(owner), (0, 0))[1]:
                    self._assign(running, name, owner, time)
        for watch in self.recording.watches:
            if type(watch) is ChainWatch and not making:
                if not watch.onward or any(part in (watch.onward, watch.target[1]) for _, part, _ in setting):
                    watch.look(time)


def _latest_cells(call: Call) -> list[Any]:
    """The cells that a call assigned last, whole or as two numbers."""
    values = [value for _, _, value, _ in call.assigned[-3:]]
    return [value for value in (tuple(values[-2:]), *values) if type(value) is tuple and cell_in(value)]


def _is_data(value: object) -> bool:
    return not isinstance(value, _NOT_DATA)


def _watch_for(value: Any) -> tuple[type[Watch] | None, Any]:
    """The kind of watch that suits a value, and the object to watch."""
    if isinstance(value, (list, deque, bytearray)):
        return ListWatch, value
    if isinstance(value, (set, frozenset)):
        return SetWatch, value
    if isinstance(value, dict):
        return DictWatch, value
    if isinstance(value, queue.Queue):
        return ListWatch, value.queue
    if isinstance(value, np.ndarray) and value.ndim and value.flags.writeable and not cell_in(value):
        return (GridWatch if 0 < value.size <= 1_000_000 else None), value
    return None, None
