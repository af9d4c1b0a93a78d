"""What the cells that `--edition homework` adds to a lesson call. Handed-out copies rely on these names."""

import builtins
from types import FunctionType

from IPython.core.getipython import get_ipython

from mazelib.kit import homework_mode
from mazelib.kit.checking.report import Report


class NotEarned(Exception):
    """The answer is not right. An error is how a cell tells nbgrader to give no points."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback, which would point at our code."""
        return [f"No points yet. {self}"]


class JudgeError(Exception):
    """The exercise itself is at fault, so there is no mark to give. nbgrader_config.py knows this name."""


def begin() -> None:
    """From now on this kernel judges for marks, and `exit()` ends no more than its own cell."""
    homework_mode.is_on = True
    if shell := get_ipython():
        shell.ask_exit = _refuse_exit  # type: ignore[attr-defined]


def _refuse_exit() -> None:
    raise RuntimeError("exit() would end the kernel, and your other answers with it. Take it out.")


def award(judge: FunctionType) -> None:
    """Call an exercise's judge, and raise unless it gives a Report that says passed.

    Its parameters name the student's answers. It sees Python's own `sum`, whatever the student has called so.
    """
    begin()
    code, theirs = judge.__code__, judge.__globals__
    answers = code.co_varnames[: code.co_argcount]
    if missing := [name for name in answers if name not in theirs and name not in vars(builtins)]:
        raise NotEarned(f"{missing[0]} is not defined. Keep that name, and run the exercise's cell first.")
    # A judge with no parameters names the answers in its own lines.
    shadowed = {name for name in vars(builtins) if name[0] != "_"}.difference(answers or code.co_names)
    scope = {name: value for name, value in theirs.items() if name not in shadowed}
    report = FunctionType(code, scope)(*(eval(name, theirs) for name in answers))
    if not isinstance(report, Report):
        raise JudgeError(
            f"An exercise's last line must give a Report, but this gives {report!r:.60}. "
            'Put no print() round it, and let a judge of your own return Report(passed, "why").'
        )
    if report.instructors_fault:
        raise JudgeError(report)
    if not report.passed:
        raise NotEarned(report)
    print("Points earned.")
