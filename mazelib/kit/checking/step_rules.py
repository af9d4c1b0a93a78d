"""What the steps of a search show to be wrong. Each function is named for a mistake, and sees it or not."""

from collections import Counter
from typing import NamedTuple, cast

from mazelib.cell_facts import levels
from mazelib.kit.checking.exercise import RUNAWAY, Mistake, Symptom
from mazelib.kit.execution import cached_path, path_in
from mazelib.kit.tracing import NEVER, Run, Timeline
from mazelib.maze import Cell
from mazelib.wording import count

_AGAIN, _OFF = " a second time.", ", although that cell is off the grid."


class Join(NamedTuple):
    """A cell comes into the frontier."""

    step: int
    cell: Cell
    number: int  # among all the joins


class Evidence:
    """One recorded run, with the facts that the rules read.

    `kind` is the order by which it is judged, if any, and `wrong` what its answer shows.
    """

    def __init__(self, run: Run, kind: str | None, wrong: Symptom | None) -> None:
        self.run, self.kind, self.wrong = run, kind, wrong
        self.maze, self.order = run.maze, run.order
        self.path = path_in(run.outcome.value) or []
        self.broken = bool(wrong and wrong.mistake is not Mistake.LONGER)
        self.times = Counter(self.order)
        self.most = max(self.times.values(), default=0)  # how often the commonest cell is taken
        self.takes = list(zip(run.takes, self.order, strict=True))  # each step, with its cell
        self.took = {cell: step for step, cell in reversed(self.takes)}  # the first step that takes each
        self.joins = [
            Join(*pair, k) for k, pair in enumerate(run.arrivals(run.frontier) if run.frontier else ())
        ]
        self.first_join: dict[Cell | None, Join] = {join.cell: join for join in reversed(self.joins)}
        self.second_join = next((join for join in self.joins if self.first_join[join.cell] != join), None)
        # The cells that joined after they had been taken.
        self.rejoined = {join.cell for join in self.joins if join.step > self.took.get(join.cell, NEVER)}
        self.work = (
            f"It takes {count(len(self.order), 'cell')}, of which only {len(self.times)} are different."
        )

    def symptom(self, mistake: Mistake, join: Join, more: str) -> Symptom:
        """A join as what happened, with the line that ran where that is known."""
        frontier = cast(Timeline, self.run.frontier)
        place = self.run.arrival_places(frontier)[join.number]
        did = f"went to {join.cell}" if self.run.descends else f"put {join.cell} in `{frontier.name}`"
        return Symptom(mistake, f"{f'Line {place[1]}' if place else 'It'} {did}{more}", step=join.step)

    def search(self) -> list[tuple[int, Cell]]:
        """The takes up to the end. A right solver may go on from there, and not through it."""
        return self.takes[
            : self.order.index(self.maze.end, 1) + 1 if self.maze.end in self.order[1:] else None
        ]

    def retreats(self) -> list[tuple[int, Cell | None]]:
        moments = map(self.run.at, range(1, self.run.last + 1))
        return [(moment.step, moment.current) for moment in moments if moment.retreat]

    def spreads(self) -> bool:
        """Do the cells taken spread from one end over open cells? If not, we may have misread the solver."""
        in_reach = set(self.order[:1]) & {self.maze.start, self.maze.end}
        for cell in self.times:
            if cell not in in_reach:
                return False
            in_reach.update(self.maze.neighbors(cell))
        return bool(cached_path(self.maze)) or self.broken or in_reach == set(self.times)


# In any search


def steps_off_the_grid(evidence: Evidence) -> Symptom | None:
    maze, is_an_index = evidence.maze, evidence.run.outcome.error.startswith("IndexError")
    # Past the far edges an index fails, so a solver that gets there is not being fooled by one.
    beyond = next((cell for cell in evidence.order if min(cell) >= 0 and not maze.in_bounds(cell)), None)
    if not is_an_index and (join := evidence.first_join.get(beyond)):
        return evidence.symptom(Mistake.OFF_GRID, join, _OFF)
    # A cell that only waits off the grid does no harm, unless it is used as an index.
    used = [*evidence.order, *evidence.path, *(join.cell for join in evidence.joins if is_an_index)]
    if join := evidence.first_join.get(next((cell for cell in used if min(cell) < 0), None)):
        twin = join.cell[0] % maze.rows, join.cell[1] % maze.cols
        return evidence.symptom(Mistake.WRAPS, join, f"{_OFF} As an index, that means {twin}.")
    return None


def goes_in_circles(evidence: Evidence) -> Symptom | None:
    join, is_endless = evidence.second_join, evidence.run.outcome.why in RUNAWAY and evidence.most > 4
    only_the_start = evidence.rejoined == {evidence.maze.start} and len(evidence.times) > 1
    if not (join and is_endless and evidence.rejoined) or only_the_start:
        return None
    return evidence.symptom(Mistake.NO_VISITED, join, f"{_AGAIN} It went in circles, and had to be stopped.")


def finds_the_start_again(evidence: Evidence) -> Symptom | None:
    run, start = evidence.run, evidence.maze.start
    if evidence.order[:1] != [start] or (evidence.kind == "path" and not evidence.broken):
        return None
    linked = start in (run.at(run.last).links or {})
    unmarked = start not in run.at(1).cells(run.visited) if run.visited else evidence.rejoined == {start}
    if not (unmarked and start in evidence.rejoined and (evidence.times[start] > 1 or linked)):
        return None
    join = next(join for join in evidence.joins[1:] if join.cell == start)
    return evidence.symptom(
        Mistake.START, join, _AGAIN + " It gets a previous cell, which makes a cycle." * linked
    )


# In a solver, whatever its answer


def enters_again(evidence: Evidence) -> Symptom | None:
    run, join = evidence.run, evidence.second_join
    if not (
        join and run.descends and evidence.times[evidence.maze.start] == 1 and join.cell != evidence.maze.end
    ):
        return None
    way = run.at(run.last).cells(run.frontier)
    step = next((step for step, cell in evidence.retreats() if cell == join.cell), None)
    text = f"It retreats from {join.cell}, and later enters it again. {evidence.work}"
    return Symptom(Mistake.UNMARKS, text, step=step) if step and len(way) == len(set(way)) else None


def marks_late(evidence: Evidence) -> Symptom | None:
    join, in_a_queue = evidence.second_join, evidence.run.takes_first == "oldest"
    matters = evidence.run.outcome.why in RUNAWAY or (evidence.kind != "dfs" and not evidence.broken)
    if not (join and matters and in_a_queue and evidence.most > 1 and not evidence.rejoined):
        return None
    return evidence.symptom(Mistake.LATE, join, f"{_AGAIN} It was still waiting there. {evidence.work}")


# With a wrong answer


def keeps_dead_ends(evidence: Evidence) -> Symptom | None:
    for step, cell in (
        evidence.retreats() if evidence.wrong and evidence.wrong.mistake is Mistake.VISIT_ORDER else ()
    ):
        if cell in evidence.path[1:]:
            return Symptom(
                Mistake.DEAD_ENDS, f"It retreats from {cell}, which is still in the path.", step=step
            )
    return None


def misses_the_path(evidence: Evidence) -> Symptom | None:
    if not (evidence.wrong and evidence.wrong.mistake is Mistake.MISSED):
        return None
    if evidence.maze.end in evidence.order:
        return Symptom(Mistake.MISSED, "It returns None although it reaches the end.")
    for (step, cell), other in (
        (take, other) for take in evidence.takes for other in evidence.maze.neighbors(take[1])
    ):
        if other not in evidence.took:
            text = f"It returns None. It takes {cell}, but never its open neighbor {other}."
            return Symptom(Mistake.MISSED, text, step=step)
    return None


# With a valid answer


def repeats(evidence: Evidence) -> Symptom | None:
    too_often = evidence.most > 1 if evidence.kind == "bfs" else len(evidence.order) > 4 * len(evidence.times)
    join = evidence.second_join
    return (
        evidence.symptom(Mistake.REPEATS, join, f"{_AGAIN} {evidence.work}") if join and too_often else None
    )


def is_not_depth_first(evidence: Evidence) -> Symptom | None:
    way: list[Cell] = []
    seen: set[Cell] = set()
    for step, cell in evidence.search() if evidence.kind == "dfs" else ():
        while way and cell not in seen and cell not in evidence.maze.around(way[-1]):
            if ahead := [other for other in evidence.maze.neighbors(way[-1]) if other not in seen]:
                named = {"oldest": Mistake.FIFO, "newest": Mistake.STACK_SWAP}
                text = f"It leaves {way[-1]} for {cell}, although it could go deeper, to {ahead[0]}."
                return Symptom(named.get(evidence.run.takes_first or "", Mistake.NOT_DFS), text, step=step)
            way.pop()
        way += [] if cell in seen else [cell]
        seen.add(cell)
    return None


def is_not_breadth_first(evidence: Evidence) -> Symptom | None:
    waiting = levels(evidence.maze, evidence.order[0]) if evidence.order else {}  # nearest first
    for step, cell in evidence.search() if evidence.kind == "bfs" else ():
        nearest = next(iter(waiting), cell)
        if cell in waiting and waiting[cell] > waiting[nearest]:
            far, near = count(waiting[cell], "move"), count(waiting[nearest], "move")
            text = f"It takes {cell}, {far} away, before {nearest}, which is {near} away."
            mistake, longer = evidence.wrong[:2] if evidence.wrong else (Mistake.NOT_BFS, "")
            mistake = Mistake.LIFO if evidence.run.takes_first == "newest" else mistake
            return Symptom(mistake, f"{text} {longer}".strip(), step=step)
        waiting.pop(cell, None)
    return None


# The first that sees something speaks.
_IN_ANY_SEARCH = [steps_off_the_grid, goes_in_circles, finds_the_start_again]
_IN_A_SOLVER = [steps_off_the_grid, enters_again, goes_in_circles, finds_the_start_again, marks_late]
_WITH_A_WRONG_ANSWER = [keeps_dead_ends, misses_the_path]
_WITH_A_VALID_ANSWER = [repeats, is_not_depth_first, is_not_breadth_first]
_PLAIN_ENOUGH = (Mistake.WAITS, Mistake.EXITS, Mistake.WRITES, Mistake.SLOW)


def symptom_in(evidence: Evidence) -> Symptom | None:
    """What the steps show, or else what the answer does."""
    wrong, signs = evidence.wrong, _IN_ANY_SEARCH
    if evidence.kind:
        signs = _IN_A_SOLVER + (_WITH_A_WRONG_ANSWER if evidence.broken else _WITH_A_VALID_ANSWER)
    seen = next(filter(None, (sign(evidence) for sign in signs)), None)
    if seen and not (wrong and wrong.mistake in _PLAIN_ENOUGH):
        return seen
    join = evidence.first_join.get(wrong.cell) if wrong else None
    return wrong._replace(step=join.step) if wrong and join else wrong
