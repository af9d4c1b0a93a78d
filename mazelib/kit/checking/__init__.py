"""A learner's function -> Report. The verdict rests on what the function does, and a cause on experiment.

`checker.examine` leads through three stages:

    test     `counterexamples.py` calls the function on each Case of an Exercise (`exercise.py`), which it
             makes from `mazes.py`. The Exercise's rule judges the answer, and `step_rules.py` the steps
    repair   `repair.py` searches for a small change with which a copy passes the same test. `program.py`
             finds the source, `alignment.py` lines it up with the right answers in `answers.py`,
             `edits.py` turns the differences into changes to try, and `copies.py` runs them safely
    explain  `explaining.py` writes the Report: what happened, and the line if there is a repair

The exercises of `check` are in `kinds.py`, and `from_reference.py` makes one from an instructor's function.

To add an exercise with help, such as `feedback("reach", f)` for the number of cells that can be reached:

1. In `mazelib/course/function_exercises.py`, write a function that gives the Cases on one maze. A Case is the
   arguments of a call, and the answer that is expected. `cell_facts.levels` does the search for you:

       def _reach_cases(maze: Maze) -> list[Case]:
           return [Case(maze, (maze,), len(levels(maze, maze.start)))]

2. Add it to FUNCTION_EXERCISES there, with a rule and a prefix. `rule(case, value)` gives None if the value
   is right, and else a Symptom. For a count there is one already:

       "reach": _solved_by_a_search(("maze",), _reach_cases, partial(_same_number, "cells"), "reach"),

   If no search solves it, write `Exercise(..., searches=False)` with the same arguments.
3. In `answers.py`, write a right answer in each shape that learners use, named with that prefix first:
   `reach_with_a_queue`, `reach_level_by_level`. `tests/test_answers.py` holds that each passes. This is most
   of the work. A learner gets your comment as the hint only if their line, once it is fixed, is your line
   but for its variables' names. Code in another shape gets a general hint, and more often no line, or a line
   whose change only makes up for the slip.
4. Type slips into answers in other shapes, and read each report and its `.repair`. Add a row for one to
   `test_a_slip_in_a_right_answer_gets_that_lines_hint`, in `tests/test_repairs.py`.
5. To set it in a lesson, end a cell with `feedback("reach", f)`, and tag it as notebooks/README.md says.

To name another mistake, add it to `exercise.Mistake` and let a rule give it. `tests/wrong_solvers.py` then
needs a solver that makes it.

>>> from mazelib import check, dfs_stack
>>> report = check(dfs_stack, "bfs")

The test finds a path that is not a shortest one, and makes the maze as small as it can.

>>> print(report.maze)
S.E
...

Each change is tried on a few such mazes. The smallest that passes there, and then everywhere, is the repair.

>>> "cell = stack.popleft()" in report.repair
True
"""
