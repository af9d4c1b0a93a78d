"""What one run on one maze shows to be wrong."""

from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from mazelib.checking.mistakes import Mistake, tip
from mazelib.checking.report import Finding
from mazelib.geometry import distance
from mazelib.maze import Cell, Maze
from mazelib.solvers import bfs, dfs
from mazelib.tracing.answers import fault_in
from mazelib.tracing.guard import Outcome
from mazelib.tracing.record import Run
from mazelib.tracing.running import run_solver
from mazelib.tracing.search import NEVER, unpack
from mazelib.tracing.steps import Step
from mazelib.tracing.values import brief
from mazelib.tuned import shortest_path
from mazelib.words import count

# The mistake, the symptom in words, and the first step that goes wrong (None for the last step).
Symptom = tuple[Mistake, str, int | None]
NO_RETURN = "Is the path returned? Note that path.reverse() returns None; path[::-1] returns the list."
RUNAWAY = ("endless", "memory", "recursion")


def answer(outcome: Outcome) -> str:
    return "no answer" if outcome.why else brief(outcome.value, 12)


def writes_to_maze(outcome: Outcome) -> bool:
    return any(sign in outcome.error for sign in ("read-only", "WRITEABLE", "FrozenInstanceError"))


def misshapen(maze: Maze, outcome: Outcome, path: list[Cell] | None) -> Symptom | None:
    """An answer that is nearly the path: backwards, short of an end, or something else about it."""
    right, value = shortest_path(maze), outcome.value
    if not right or outcome.why:
        return None
    if type(value).__name__ == "bool":
        return Mistake.BOOL, f"It returns {value}, which does not say where the path goes.", None
    if isinstance(value, int | float) or type(value).__name__.startswith(("int", "float")):
        return Mistake.COUNT, f"It returns the number {brief(value)}, not a list of cells.", None
    if not path or len(right) < 3:
        return None
    for mistake, mended, text in (
        (Mistake.REVERSED, path[::-1], "The path runs from the end to the start."),
        (Mistake.NO_START, [maze.start, *path], f"The start, {maze.start}, is not in the path."),
        (Mistake.NO_END, [*path, maze.end], f"The end, {maze.end}, is not in the path."),
        (Mistake.NO_ENDS, [maze.start, *path, maze.end], "Only the cells in between are in the path."),
    ):
        if not fault_in(maze, mended):
            return mistake, text, None
    return None


@dataclass
class Case:
    """A run, with what is needed to judge it as a search of some kind."""

    run: Run
    kind: str

    def __post_init__(self) -> None:
        self.maze, self.search, self.outcome = self.run.maze, self.run, self.run.outcome
        self.path = None if self.run.path is None else unpack(self.run.path)
        self.right = shortest_path(self.maze)
        self.order = self.run.order
        self.steps = [k for k in range(1, self.run.last + 1) if not self.search.retreats[k]]
        self.broken = bool(self.outcome.why or self.run.fault)
        self.longer = self.kind == "bfs" and not self.broken and len(self.path or ()) > len(self.right or ())

    @cached_property
    def joins(self) -> list[tuple[int, Cell]]:
        """Each cell that joined the frontier, with the step in which it did."""
        frontier = self.search.frontier
        if not frontier:
            return list(zip(self.steps, self.order, strict=True))
        steps = self.search.times.searchsorted(frontier.born).tolist()
        return list(zip(steps, unpack(frontier.cells), strict=True))

    @cached_property
    def readable(self) -> bool:
        """Do the cells taken spread from one end over open cells? If not, we have misread the solver."""
        seen = set(self.order[:1]) & {self.maze.start, self.maze.end}
        for cell in self.order[1:]:
            if cell not in seen and (not self.maze.is_open(cell) or seen.isdisjoint(self.maze.around(cell))):
                return False
            seen.add(cell)
        return bool(self.right) or not seen or self.broken or seen == set(self._distances())

    def finding(self) -> Finding | None:
        symptom = self._off_grid() or self._repeats() or (self._answer() if self.broken else self._order())
        if writes_to_maze(self.outcome):
            symptom = Mistake.WRITES, f"A maze can't be changed. {self.outcome.stopped}", None
        if not symptom:
            return None
        mistake, text, step = symptom
        by_order = not (self.broken or self.longer)
        yours = answer(self.outcome) + (", which is right, but by the wrong method" if by_order else "")
        step = self.run.last if step is None else min(step, self.run.last)
        cells = self.path, self.right
        right = brief(self.right, 12)
        finding = Finding(mistake, self.maze, text, yours, right, cells, True, self.run, step, by_order)
        if not by_order:
            return finding
        model = Case(run_solver(dfs if self.kind == "dfs" else bfs, self.maze), self.kind)
        return replace(finding, right=brief(model.path, 12), numbers=self._numbers(mistake, model))

    def _numbers(self, mistake: Mistake, model: "Case") -> tuple[str, dict[Cell, int], dict[Cell, int]]:
        right, found = model.order, [cell for _, cell in model.joins]
        if mistake in (Mistake.START, Mistake.LATE, Mistake.UNMARKS, Mistake.REPEATS):
            return "times found", Counter(cell for _, cell in self.joins), Counter(found)
        theirs, ours = ({c: k for k, c in enumerate(dict.fromkeys(o), 1)} for o in (self.order, right))
        return "order taken", theirs, ours

    def _joined(self, test: Callable[[Cell], bool]) -> int | None:
        return next((step for step, cell in self.joins if test(cell)), None)

    def _off_grid(self) -> Symptom | None:
        # A cell that waits off the grid does no harm if it is tested when it is taken.
        used = [*self.order, *(self.path or ())]
        if "IndexError" in self.outcome.error:
            used += [cell for _, cell in self.joins]
        if outside := next((cell for cell in used if min(cell) < 0), None):
            twin = outside[0] % self.maze.rows, outside[1] % self.maze.cols
            text = f"It goes to {outside}, which is off the grid. As an index, that means {twin}."
            return Mistake.WRAPS, text, self._joined(lambda cell: min(cell) < 0)
        return None

    def _repeats(self) -> Symptom | None:
        search, start, times = self.search, self.maze.start, Counter(self.order)
        if not self.order:
            return None
        again, most = times.most_common(1)[0]
        runaway = self.outcome.why in RUNAWAY
        first = {cell: index for index, (_, cell) in reversed(list(enumerate(self.joins)))}
        step, twice = next((j for i, j in enumerate(self.joins) if first[j[1]] < i), (None, start))
        taken = {cell: k for k, cell in reversed(list(zip(self.steps, self.order, strict=True)))}
        rejoined = {cell for k, cell in self.joins if k > taken.get(cell, NEVER)}
        work = f"It takes {count(len(self.order), 'cell')}, of which only {len(times)} are different."

        if search.frontier and search.rule == "down" and most > 1:
            way = self.run.at(self.run.last).cells(search.frontier)
            if len(way) == len(set(way)) and times[start] == 1 and search.retreats.any():
                text = f"It retreats from {twice}, forgets that it was there, and enters it again. {work}"
                left = search.retreats & (search.cells == twice).all(axis=1)
                return Mistake.UNMARKS, text, int(left.argmax())
        if runaway and most > 4 and rejoined - {start}:
            text = f"{twice} joins again and again, so the search goes in circles. It had to be stopped."
            return Mistake.NO_VISITED, text, step
        excess = len(self.order) > 4 * len(times)
        repeats = Mistake.REPEATS, f"It takes {again} {most} times. {work}", step
        if not search.frontier:  # all we saw were questions about cells, and a few may be asked twice
            return repeats if excess and not self.broken else None
        linked = search.previous is not None and start in unpack(search.previous.cells)
        marked = self.run.at(1).cells(search.visited) if search.visited else []
        if start == self.order[0] and start not in marked and (times[start] > 1 or linked):
            text = f"The start, {start}, is found again as if it were new."
            text += " It gets a previous cell, so previous has a cycle." if linked else ""
            step = next((k for k, cell in self.joins[1:] if cell == start), None)
            return (Mistake.START, text, step) if self.broken or self.kind != "path" else None
        if most > 1 and search.rule == "oldest" and not rejoined and (runaway or self.kind != "dfs"):
            text = f"{twice} joins the queue a second time while it is still waiting there. {work}"
            return (Mistake.LATE, text, step) if runaway or not self.broken else None
        return repeats if not self.broken and (most > 1 if self.kind == "bfs" else excess) else None

    def _answer(self) -> Symptom:
        maze, path, outcome = self.maze, self.path or [], self.outcome
        if shape := misshapen(maze, outcome, self.path):
            return shape
        if wall := next((c for c in path[1:-1] if maze.in_bounds(c) and not maze.is_open(c)), None):
            return Mistake.WALL, f"The path goes through {wall}, a wall.", self._joined(wall.__eq__)
        jumps = [(k, a, b) for k, (a, b) in enumerate(pairwise(path), 1) if distance(a, b) != 1]
        loose = [(a, b) for k, a, b in jumps if set(path[:k]).isdisjoint(maze.around(b))]
        everything = self.right and len(path) > len(self.right) and set(path) >= set(self.order) > set()
        if jumps and self.right and (everything or not loose) and len(set(path)) == len(path):
            text = f"The path jumps from {jumps[0][1]} to {jumps[0][2]}: it holds cells that led nowhere."
            if self.search.rule == "down" and self.search.retreats.any():
                return Mistake.NO_POP, text, int(self.search.retreats.argmax())
            return Mistake.VISIT_ORDER, text, None
        for a, b in loose[:1]:
            gaps = abs(a[0] - b[0]), abs(a[1] - b[1])
            if gaps == (1, 1) and not (self.right and self.readable):
                return Mistake.DIAGONAL, f"The path cuts across from {a} to {b}.", self._joined(b.__eq__)
            if gaps in ((0, maze.cols - 1), (maze.rows - 1, 0)) and self._joined(b.__eq__) == self._took(a):
                return Mistake.WRAPS, f"The path leaves at {a} and comes back in at {b}.", self._took(a)
        if outcome.why in RUNAWAY:
            return Mistake.ENDLESS, outcome.stopped or "", None
        if not self.right:
            did = outcome.stopped or f"Yours returns {answer(outcome)}."
            return Mistake.NO_PATH, f"The end can't be reached, so the answer is None. {did}", None
        if outcome.why:
            return Mistake.CRASH, f"{outcome.stopped}{tip(outcome.error)}", None
        if outcome.value is None:
            return self._missed()
        return Mistake.NOT_A_PATH, self.run.fault or "", None

    def _took(self, cell: Cell) -> int:
        return self.steps[self.order.index(cell)] if cell in self.order else NEVER

    def _missed(self) -> Symptom:
        maze, search, joined = self.maze, self.search, {cell for _, cell in self.joins}
        if maze.end in self.order:
            return Mistake.MISSED, f"It returns None although it reaches the end. {self._links()}", None
        waiting = self.run.at(self.run.last).cells(search.frontier) if search.frontier else []
        if waiting and search.rule != "down":
            text = f"It returns None while {waiting[0]} is still waiting. Is a return inside the loop?"
            return Mistake.MISSED, text, None
        ran = self.run.places()[int(search.times[0]) + 1 : -1]
        early = search.visited and maze.start in self.run.at(0).cells(search.visited)
        if early and self.order == [maze.start] and len(ran) == len(set(ran)):
            text = "It returns None. It takes the start, which is marked already, and tries no neighbor."
            return Mistake.MISSED, f"{text} If you skip marked cells, don't mark the start beforehand.", None
        for step, cell in zip(self.steps, self.order, strict=True):
            passed = [other for other in maze.neighbors(cell) if other not in joined]
            if passed and search.frontier:
                text = f"It returns None. It takes {cell}, but its open neighbor {passed[0]} never joins."
                return Mistake.MISSED, text, step
        return Mistake.MISSED, "It returns None.", None

    def _links(self) -> str:
        """What keeps a search that has reached the end from returning the path."""
        links = Step(self.run.at(self.run.last)).previous
        if links is not None and self.right and len(self.right) > 1 and self.maze.end not in links:
            before, end = self.right[-2:]
            turned = f" Instead, previous[{before}] is {end}: the wrong way round." * (
                links.get(before) == end
            )
            return f"previous[{end}] is never set to the cell that found it.{turned}"
        return NO_RETURN

    def _order(self) -> Symptom | None:
        rule = self.search.rule
        if self.kind == "dfs" and (broken := self._not_depth_first()):
            named = {"oldest": Mistake.FIFO, "newest": Mistake.STACK_SWAP}
            return named.get(rule, Mistake.NOT_DFS), *broken
        if self.kind != "bfs":
            return None
        text, step = self._not_breadth_first() or ("", None)
        if self.longer and self.path and self.right:
            text += f" Its path has {count(len(self.path) - 1, 'move')}, where {len(self.right) - 1} will do."
        if not text:
            return None
        generic = Mistake.LONGER if self.longer else Mistake.NOT_BFS
        return Mistake.LIFO if rule == "newest" else generic, text.strip(), step

    def _distances(self) -> dict[Cell, int]:
        distances, queue = {self.order[0]: 0}, deque(self.order[:1])
        while queue:
            cell = queue.popleft()
            for other in self.maze.neighbors(cell):
                if other not in distances:
                    distances[other] = distances[cell] + 1
                    queue.append(other)
        return distances

    def _not_breadth_first(self) -> tuple[str, int] | None:
        distances = self._distances() if self.order else {}
        waiting = dict.fromkeys(distances)  # nearest first
        for step, cell in zip(self.steps, self.order, strict=True):
            nearest = next(iter(waiting), cell)
            if cell in waiting and distances[cell] > distances[nearest]:
                far, near = count(distances[cell], "move"), count(distances[nearest], "move")
                return f"It takes {cell}, {far} away, before {nearest}, which is {near} away.", step
            waiting.pop(cell, None)
        return None

    def _not_depth_first(self) -> tuple[str, int] | None:
        way: list[Cell] = []
        seen: set[Cell] = set()
        for step, cell in zip(self.steps, self.order, strict=True):
            if cell in seen:
                continue
            while way and cell not in self.maze.around(way[-1]):
                if ahead := [other for other in self.maze.neighbors(way[-1]) if other not in seen]:
                    text = f"It leaves {way[-1]} for {cell}, although it could go deeper, to {ahead[0]}."
                    return text, step
                way.pop()
            way.append(cell)
            seen.add(cell)
        return None
