"""An exercise is a value: the cases to try, and a rule that says which mistake an answer shows."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from enum import Enum
from functools import wraps
from types import CodeType
from typing import Any, Literal, NamedTuple

from mazelib.kit.execution import Outcome, as_a_grid
from mazelib.maze import Cell, Maze

Function = Callable[..., object]
GRID = ("grid", "start", "end")
RUNAWAY = ("endless", "slow", "memory", "recursion")
_FOLLOW = "Follow your function on this small case. Where does it first do something that you would not?"
_BEFORE_YOU_GO = "What must be true of a cell before you go there?"


class Mistake(Enum):
    """What the checker can see to be wrong: a number, a title, and a question that leads toward it.

    The number is how near to right such a run is, from 0 to 1. It guides the search for a repair.

    A title says what happened, and not why: only a repair can prove that. Neither text may name a variable
    or a call, since the learner's code need not have it. Where a function shows several mistakes, the first
    in this list is reported, as the likeliest source of the rest.
    """

    WAITS = (
        0,
        "it waits, so it could not be judged",
        "It is called on many mazes, and nobody is there to answer it. What is it waiting for?",
    )
    EXITS = (0.1, "it tries to end Python", "How does a function hand back its answer and stop?")
    WRITES = (
        0,
        "it writes to the maze",
        "The maze is only there to be read. Where else could you note that a cell has been seen?",
    )
    STATE = (
        0.5,
        "it keeps state between calls",
        "What is still in your variables when the function is called a second time?",
    )
    DIRECTION = (
        0.2,
        "there is a direction in which it never moves",
        "Which neighbors of a cell does it try? Are there four, and are they all different?",
    )
    NO_VISITED = (
        0.1,
        "it comes to the same cells again and again, and never ends",
        "What stops a cell from joining a second time?",
    )
    OFF_GRID = (0.5, "it steps off the grid", _BEFORE_YOU_GO)
    WRAPS = (
        0.5,
        "it steps off the grid, where index -1 wraps round",
        "To Python, index -1 is no error: it means the last row or column. What do you test first?",
    )
    START = (
        0.9,
        "the start is found a second time",
        "Every other cell is kept from joining twice. What keeps the start out?",
    )
    UNMARKS = (
        0.9,
        "it enters cells again after it has retreated from them, so the work explodes",
        "A dead end is still a dead end when you come to it by another way. What keeps you out of it?",
    )
    NUMBER = (
        0.15,
        "it returns a number or a bool, not the path",
        "What must you remember about each cell, to be able to say which way the path goes?",
    )
    REVERSED = (0.75, "the path is reversed", "At which end do you begin when you collect the cells?")
    SWAPPED = (0.6, "rows and columns are swapped in the path", "In a cell, the row comes first.")
    NO_END = (
        0.75,
        "the path lacks its start or its end",
        "A path includes both. Which cell do you add first, and which last?",
    )
    DIAGONAL = (
        0.5,
        "it moves diagonally",
        "A move changes the row or the column. Can one of yours change both?",
    )
    WALL = (0.5, "it walks through walls", _BEFORE_YOU_GO)
    DEAD_ENDS = (
        0.6,
        "cells that it retreats from stay in the path",
        "When a cell turns out to lead nowhere, what happens to it in your path?",
    )
    VISIT_ORDER = (
        0.6,
        "it returns the visit order, not the path",
        "Some of the cells that you looked at were not on the way. How could you tell which were?",
    )
    LIFO = (
        0.85,
        "it takes the newest cell first, as a stack does",
        "Watch which end of the frontier a cell leaves from. Whose turn is it?",
    )
    FIFO = (
        0.85,
        "it takes the oldest cell first, which is breadth-first, not depth-first",
        "Depth-first goes on from the cell it found last. Which end do you take from?",
    )
    LATE = (
        0.9,
        "it marks a cell only when it is taken (on dequeue), so work repeats",
        "While a cell waits, is it marked yet? What if another neighbor finds it then?",
    )
    STACK_SWAP = (
        0.9,
        "it is a valid search, but not depth-first",
        "A cell that waits on the stack is marked already. Can a deeper cell still go on to it? "
        'Some books do call this DFS. To judge only its paths, check it as "path".',
    )
    CRASH = (
        0,
        "it crashes",
        "Read the last line of the error. Is the line that crashed wrong, or a value that it was given?",
    )
    ENDLESS = (0.1, "it does not finish", "Which lines run again and again, and what should end that?")
    SLOW = (
        0.1,
        "it does far too much work, and had to be stopped",
        "Is any of its work done more than once?",
    )
    MISSED = (0.15, "it finds no path where there is one", _FOLLOW)
    NOT_A_PATH = (0.2, "what it returns is not a path", "A path is a list of (row, col), one move apart.")
    NO_PATH = (
        0.3,
        "it goes wrong when there is no path",
        "What does your function do when the end is never reached?",
    )
    LONGER = (0.85, "the path is not a shortest one", "BFS takes cells in order of distance. Does yours?")
    REPEATS = (0.9, "it takes cells more than once", "What should keep a cell from being taken again?")
    NOT_BFS = (0.85, "it is not breadth-first", "BFS finishes each level before it begins the next.")
    NOT_DFS = (0.85, "it is not depth-first", "DFS retreats only from a cell with no unvisited neighbor.")
    NOTHING = (0.15, "it returns None", "Which `return` should have given the answer here, and did it run?")
    LEFT_OUT = (0.4, "it leaves out a valid move", _FOLLOW)
    WRONG = (0.3, "it gives a wrong answer", _FOLLOW)

    def __init__(self, credit: float, title: str, hint: str) -> None:
        self.credit, self.title, self.hint = credit, title, hint


class Symptom(NamedTuple):
    """A mistake, with a sentence on how it shows."""

    mistake: Mistake
    text: str
    cell: Cell | None = None  # that the sentence is about
    step: int | None = None  # the first that goes wrong, where the replay shows it
    nearness: float = 0  # how much of a wrong answer is right, from 0 to 1


def wrong_answer(value: object, text: str, cell: Cell | None = None, nearness: float = 0) -> Symptom:
    return Symptom(Mistake.NOTHING if value is None else Mistake.WRONG, text, cell, nearness=nearness)


_UNFINISHED = {
    "waited": Mistake.WAITS,
    "input": Mistake.WAITS,
    "exit": Mistake.EXITS,
    "slow": Mistake.SLOW,
    "crash": Mistake.CRASH,
    "blocked": Mistake.CRASH,
}


@dataclass(frozen=True, eq=False)
class Case:
    """One call, and a right answer to it."""

    maze: Maze | None  # that it is drawn on
    arguments: tuple[Any, ...]
    expected: Any
    cell: Cell | None = None  # that a helper is asked about
    tools: tuple[CodeType, ...] = ()  # all that ran to give an instructor's answer

    @property
    def size(self) -> int:
        return self.maze.walls.size if self.maze else 16

    def fresh_arguments(self) -> list[object]:
        """Copies, since the function may change what it is given."""
        return deepcopy(list(self.arguments), {id(self.maze): self.maze})


@dataclass(frozen=True)
class Exercise:
    """`cases` gives the cases on one maze. The tester brings the mazes, smallest first.

    `rule` is given a case and the value that came back. It gives None if that is right.
    """

    parameters: tuple[str, ...]
    cases: Callable[[Maze], Iterable[Case]]
    rule: Callable[[Case, Any], Symptom | None]
    answers_prefix: str  # how the names of its right answers begin, in answers.py
    goal: str = "the right answer"
    answer: Literal["path", "cells", "other"] = "other"  # a path is drawn as a line, and None means no path
    order: Literal["bfs", "dfs", "path"] | None = None  # by which its steps are judged too
    searches: bool = True  # it is solved by a search, so a report offers a replay of the steps
    ready_made: tuple[Function, ...] = ()  # what does this very job, besides our solvers
    more_cases: tuple[Case, ...] = ()  # that are not made from the tester's mazes
    stride: int = 1  # with many cases on each maze, only every so many mazes are used
    note: str = ""  # for a function that passes
    reference: Function | None = None  # an instructor's own right answer

    def for_a_grid(self) -> "Exercise":
        """The same exercise for a function of (grid, start, end), where this one is for one of a maze."""

        def on_a_grid(cases: Iterable[Case]) -> tuple[Case, ...]:
            return tuple(replace(case, arguments=as_a_grid(*case.arguments)) for case in cases)

        cases, more = self.cases, on_a_grid(self.more_cases)
        return replace(self, parameters=GRID, cases=lambda maze: on_a_grid(cases(maze)), more_cases=more)

    def callable_for(self, function: Function) -> Function:
        """A helper may yield its cells, and those lines must run under the guard too."""

        @wraps(function)
        def listed(*arguments: object) -> object:
            value = function(*arguments)
            return list(value) if isinstance(value, Iterator) else value

        return function if self.order else listed

    def symptom(self, case: Case, outcome: Outcome) -> Symptom | None:
        """What is wrong with the way that a call ended."""
        if not outcome.why:
            return self.rule(case, outcome.value)
        if outcome.wrote:
            return Symptom(Mistake.WRITES, f"A maze can't be changed. {outcome.stopped}")
        mistake, text = _UNFINISHED.get(outcome.why, Mistake.ENDLESS), outcome.stopped or ""
        if mistake is Mistake.CRASH and self.answer == "path" and case.expected is None:
            return Symptom(Mistake.NO_PATH, f"The end can't be reached, so the answer is None. {text}")
        return Symptom(mistake, text)
