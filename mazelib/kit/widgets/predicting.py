"""`predict`: a quiz on which cell a solver takes next."""

from functools import partial

import ipywidgets as w

from mazelib.kit.drawing import Board, Scene, markup
from mazelib.kit.tracing import Run, Solver, ending, run_solver
from mazelib.kit.widgets.base import View, button, note_html
from mazelib.maze import BY_LETTER, Cell, Maze, MazeError
from mazelib.wording import count

_CHOICES = 6
_WHY: dict[str | None, str] = {"oldest": ": it had waited longest", "newest": ": it joined last"}


class Quiz(View):
    """The widget that `predict` returns. `score` is (right, asked)."""

    def __init__(self, run: Run) -> None:
        super().__init__(f"A quiz on the order in which {run.name} takes cells.", run.maze.notes)
        self._run, self._scene = run, Scene(run)
        self._questions = run.takes[1:]
        self._cells: list[Cell] = []
        self._buttons = [button("", partial(self._press, index)) for index in range(_CHOICES)]
        self._frontier, self._verdict, self._question = w.HTML(), w.HTML(), w.HTML()
        again = button("start again", self._restart)
        choices = w.HBox([self._question, *self._buttons, again]).add_class("mz-bar").add_class("mz-once")
        warning = w.HTML(markup.cut_off_html(run))
        self._arrange(self._image, self._frontier, choices, self._verdict, warning)
        self._restart()

    def _restart(self) -> None:
        self.score = 0, 0
        self._ask("")

    def _press(self, index: int) -> None:
        if index < len(self._cells):
            self.answer(self._cells[index])

    def answer(self, cell: Cell) -> None:
        """Answer the question on show, as its buttons do."""
        right, asked = self.score
        if asked < len(self._questions):
            step = self._questions[asked]
            correct = cell == self._run.at(step).current
            self.score = right + correct, asked + 1
            verdict = f"Right, {cell}." if correct else f"Not {cell}. {self._reason(cell, step)}"
            self._ask(f"On question {asked + 1}: {verdict}")

    def _seen(self, step: int) -> int:
        """The step on show when `step` is asked for: retreats in between are part of the question."""
        return max(k for k in self._run.takes if k < step)

    def _ask(self, verdict: str) -> None:
        with self._reporting():
            right, asked = self.score
            over = asked == len(self._questions)
            moment = self._run.at(self._run.last if over else self._seen(self._questions[asked]))
            self._cells = [] if over else self._choices(self._questions[asked])
            for index, choice in enumerate(self._buttons):
                label = str(self._cells[index]) if index < len(self._cells) else ""
                choice.description = choice.tooltip = label
                choice.layout.display = None if choice.description else "none"
            self._image.value = self._png(self._scene.states(moment))
            self._frontier.value = markup.frontier_html(moment, mark=False)
            verb = "entered" if self._run.descends else "taken"
            question = f"Question {asked + 1} of {len(self._questions)}. <b>Which cell is {verb} next?</b>"
            end = f"<b>That was the last one.</b> {markup.prose(ending(self._run))}"
            self._question.value = f"{end if over else question}&ensp;"
            self._verdict.value = note_html(f"{verdict} Score: {right} of {asked}.".strip())

    def _choices(self, step: int) -> list[Cell]:
        """The right cell and the likeliest wrong ones, sorted so that their order tells nothing."""
        run, maze, moment = self._run, self._run.maze, self._run.at(self._seen(step))
        waiting = moment.cells(run.frontier)
        if run.descends:
            beside = (other for cell in waiting[::-1] for other in maze.neighbors(cell))
            waiting = [other for other in beside if other not in waiting]
        near = [cell for cell in maze.around(moment.current or maze.start) if maze.in_bounds(cell)]
        likely = [run.at(step).current or maze.start, *waiting[:1], *waiting[-1:], *near, *waiting]
        return sorted(list(dict.fromkeys(likely))[:_CHOICES])

    def _reason(self, guess: Cell, step: int) -> str:
        run, maze, moment = self._run, self._run.maze, self._run.at(self._seen(step))
        cell = run.at(step).current
        waiting = moment.cells(run.frontier)
        if not maze.is_open(guess):
            wrong = "That is a wall." if maze.in_bounds(guess) else "That is off the grid."
        elif guess in run.order[: moment.taken]:
            wrong = "It had been taken already."
        elif run.descends:
            wrong = "Another cell came first."
        else:
            wrong = "It had to wait its turn." if guess in waiting else "It was not waiting."
        if not run.descends:
            return f"{wrong} It was {cell}{_WHY.get(run.takes_first, '')}."
        parent = run.at(step).cells(run.frontier)[-2:][0]
        back = f"{moment.current} had no unvisited neighbor, so the search retreated to {parent}. "
        ways = dict(zip(maze.around(parent), maze.directions, strict=True))
        way = f" ({BY_LETTER[ways[cell]].name.lower()})" if cell in ways else ""
        first = f"The first unvisited neighbor of {parent} that it tried was {cell}{way}."
        return f"{wrong} {back if parent != moment.current else ''}{first}"

    def _board(self) -> Board:
        return Board(self._scene.panels())

    def _still_words(self) -> str:
        return f"{super()._still_words()}{self._frontier.value}{self._question.value}"

    def _summary(self) -> str:
        questions = count(len(self._questions), "question")
        return f"Which cell does {self._run.name} take next? {questions}. {markup.cut_off(self._run)}".strip()

    def _forget(self) -> None:
        del self._run, self._scene


def predict(solver: Solver, maze: Maze) -> Quiz:
    """Ask "which cell is taken next?" at every step, give the reason for a miss, and keep the score.

    >>> from mazelib import bfs, example
    >>> quiz = predict(bfs, example("tiny"))
    >>> quiz.answer((0, 1))
    >>> quiz.score
    (1, 1)
    """
    run = run_solver(solver, maze)
    if run.at(run.last).taken < 2:
        reason = run.outcome.stopped or "Try a maze in which the start has a neighbor and is not the end."
        raise MazeError(
            f"{run.name} takes fewer than two cells here, so there is nothing to predict. {reason}"
        )
    return Quiz(run)
