"""Notes, tick by tick, what a learner's function does. What it all means is settled afterwards."""

import inspect
from collections import defaultdict
from copy import copy
from dataclasses import dataclass, field, replace
from types import CodeType, FrameType, ModuleType
from typing import Any

from mazelib.maze import Cell, Maze
from mazelib.tracing.lines import Call, Line, Lines, describe_lines
from mazelib.tracing.values import Readings, attributes, brief, cell_in, readings
from mazelib.tracing.watches import GridWatch, ListWatch, Watch, watch_for

_ASKING = (Maze.around.__code__, Maze.neighbors.__code__)
_UNSET = object()


@dataclass(slots=True)
class _Frame:
    """What was last seen in a running call."""

    call: Call
    lines: dict[int, Line]
    outer: list[str]  # the globals that it names and that hold data
    number: int = -1
    unfilled: bool = True
    values: dict[str, object] = field(default_factory=dict)
    watched: dict[str, tuple[Watch, object]] = field(default_factory=dict)


class Recorder:
    """The guard's observer."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.lines = Lines()
        self.calls: list[Call] = []
        self.watches: dict[object, Watch] = {}
        self.asks: list[tuple[int, Cell]] = []  # calls of `around` and `neighbors`
        # Lines that read a list or a set and assign something: when they ran, and what they assigned.
        self.picks: defaultdict[tuple[CodeType, int, Watch], list[tuple[int, Readings]]] = defaultdict(list)
        self.code: dict[CodeType, tuple[dict[int, Line], list[str]]] = {}
        self.raised: int | None = None  # when the exception now passing was raised
        self._frames: dict[FrameType, _Frame] = {}
        self._latest: _Frame | None = None
        self._cost = 0

    def lines_naming(self, watch: Watch) -> list[Line]:
        """The lines, in any function that ran, that use a variable."""
        lines = (line for described, _ in self.code.values() for line in described.values())
        return [line for line in lines if watch.names & line.loads]

    def transposed(self) -> "Recorder":
        """The recording as it reads to a solver whose cells are (x, y). Its grids are still by row."""
        other, maze = copy(self), self.maze
        other.maze = Maze(maze.walls.T, maze.start[::-1], maze.end[::-1])
        other.asks = [(time, cell[::-1]) for time, cell in self.asks]
        other.watches = {key: copy(w) if isinstance(w, GridWatch) else w for key, w in self.watches.items()}
        for watch in other.watches.values():
            if isinstance(watch, GridWatch):
                watch.entries = [replace(entry, cells={"": entry.cells[""][::-1]}) for entry in watch.entries]
        return other

    def library_call(self, frame: FrameType) -> None:
        code = frame.f_code
        if (code is _ASKING[0] or code is _ASKING[1]) and (cell := cell_in(frame.f_locals["cell"])):
            self.asks.append((len(self.lines.events), cell))

    def tick(self, frame: FrameType, event: str, arg: object) -> int:
        time, self._cost = len(self.lines.events), 0
        state = self._frames.get(frame) or self._enter(frame, time)
        if state is not self._latest:
            self._latest = state
            for watch, target in state.watched.values():
                if watch.target is not target:  # a deeper call had its own value under this name
                    self._cost += watch.bind(target, time)
        line = state.lines[state.number]  # a line event fires before its line runs: this one just ran
        changed = self._note_variables(frame, state, line, time)
        self._note_contents(state, line, time)
        if changed and state.unfilled:
            # The first call of `def dfs(maze, cell=None)` learns its cell only as it runs.
            code = frame.f_code
            arguments = [state.values.get(name) for name in code.co_varnames[: code.co_argcount]]
            state.call.arguments = self._readings(arguments) | state.call.arguments
            state.unfilled = any(argument is None for argument in arguments)
        if line.stores and (changed or "FOR_ITER" not in line.ops):
            self._note_pick(state, line, time)

        state.number = frame.f_lineno or state.number
        self.lines.calls.append(state.call)
        self.lines.numbers.append(state.number)
        self.lines.events.append(event)
        if event == "line":
            self.raised = None
        elif event == "exception" and self.raised is None:
            self.raised = time
        elif event == "return":
            state.call.ended = time
            state.call.succeeded = arg is True or (isinstance(arg, list | tuple) and len(arg) > 0)
            if not frame.f_code.co_flags & inspect.CO_GENERATOR:
                del self._frames[frame]
        return self._cost

    def _enter(self, frame: FrameType, time: int) -> _Frame:
        code = frame.f_code
        if code not in self.code:
            lines = describe_lines(code)
            named = {name for line in lines.values() for name in line.outer}
            outer = [n for n in code.co_names if n in named and _is_data(frame.f_globals.get(n, len))]
            self.code[code] = lines, outer
        back = frame.f_back
        while back and back not in self._frames and self._frames:
            back = back.f_back
        call = Call(code, time, self._frames[back].call if back in self._frames else None)
        if not code.co_name.startswith("<"):
            self.calls.append(call)
        self._frames[frame] = state = _Frame(call, *self.code[code])
        self._cost += 1
        return state

    def _readings(self, values: list[Any]) -> Readings:
        return readings(values[0] if len(values) == 1 else tuple(values), self.maze.cols)

    def _note_variables(self, frame: FrameType, state: _Frame, line: Line, time: int) -> bool:
        known, changed = state.values, False
        for name, value in frame.f_locals.items():
            if known.get(name, _UNSET) is not value:
                changed = True
                self._assign(state, name, value, time)
        for name in state.outer:
            if known.get(name, _UNSET) is not (value := frame.f_globals.get(name)):
                self._assign(state, name, value, time)
        if "STORE_ATTR" in line.ops:
            for name in line.loads & known.keys():
                self._assign(state, name, known[name], time)
        return changed

    def _assign(self, state: _Frame, name: str, value: object, time: int) -> None:
        state.values[name] = value
        if type(value) is int or (type(value) is tuple and cell_in(value)):
            state.watched.pop(name, None)
            state.call.variables[name].add(time, value if type(value) is tuple else brief(value))
        elif _is_data(value) and not name.startswith("."):
            watch = self._watch(state, (state.call.code, name), name, value, time)
            state.call.variables[name].add(time, watch.shown if watch else brief(value))
            for part, inner in () if watch else attributes(value).items():
                if held := self._watch(state, (type(value), part), f"{name}.{part}", inner, time):
                    state.call.variables[f"{name}.{part}"].add(time, held.shown)
                    del state.watched[f"{name}.{part}"]  # it belongs to the object, not to this call

    def _watch(self, state: _Frame, key: object, name: str, value: object, time: int) -> Watch | None:
        suited = watch_for(value, self.maze)
        if not suited:
            state.watched.pop(name, None)
            return None
        kind, target = suited
        # What a call is handed is the caller's variable under another name.
        handed = (w for w in self.watches.values() if w.target is target and time == state.call.began)
        watch = next(handed, None) or self.watches.get((key, kind))
        if watch is None:
            watch = self.watches[key, kind] = kind(name, self.maze)
        if watch.target is not target:
            self._cost += 1 + watch.bind(target, time)
        watch.names.add(name.rpartition(".")[2])
        state.watched[name] = watch, target
        return watch

    def _note_contents(self, state: _Frame, line: Line, time: int) -> None:
        grown = False
        for watch in self.watches.values():
            if len(watch.target) != watch.size:
                watch.popped = "pop" in line.loads and 0 not in line.numbers
                self._cost += watch.look(time)
                grown |= watch.size == self.maze.rows and isinstance(watch, ListWatch)
            elif line.overwrites and (isinstance(watch, GridWatch) or watch.names & line.loads):
                self._cost += watch.look(time)
        if grown:  # a grid that is built row by row has only now got its shape
            for name, (watch, _) in list(state.watched.items()):
                if type(watch) is ListWatch and watch.entries and watch.entries[0].died > time:
                    self._assign(state, name, state.values[name], time)

    def _note_pick(self, state: _Frame, line: Line, time: int) -> None:
        for watch in self.watches.values():
            if not watch.lost and not watch.names.isdisjoint(line.loads):
                assigned = self._readings([state.values.get(name) for name in line.stores])
                self.picks[state.call.code, state.number, watch].append((time, assigned))


def _is_data(value: object) -> bool:
    return not (callable(value) or isinstance(value, Maze | ModuleType))
