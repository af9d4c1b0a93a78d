"""A learner's function -> Report. The verdict rests on what the function does, and a cause on experiment.

`checker.examine` leads through three stages:

    test     `counterexamples.py` calls the function on each Case of an Exercise (`exercise.py`), which it
             makes from `mazes.py`. The Exercise's rule judges the answer, and `step_rules.py` the steps
    repair   `repair.py` searches for a small change with which a copy passes the same test. `program.py`
             finds the source, `alignment.py` lines it up with the right answers in `answers.py`,
             `edits.py` turns the differences into changes to try, and `copies.py` runs them safely
    explain  `explaining.py` writes the Report: what happened, and the line if there is a repair

The exercises of `check` are in `kinds.py`, and `references.py` makes one from an instructor's function.

To add an exercise with help, such as `feedback("corners", f)`:

1. In `mazelib/course/function_exercises.py`, write two functions. `cases(maze)` gives the Cases on one maze,
   each a call and its right answer. `rule(case, value)` gives None if the value is right, and else a Symptom.
   `_regions` and `_same_number` are a short pair to copy.
2. Add it to FUNCTION_EXERCISES there:
   `"corners": Exercise(("maze",), cases, rule, prefix="corners", searches=False)`. If it is solved by a
   search, use `_search` instead, which adds a replay and a test for work that repeats.
3. Write a right answer in `answers.py`, named with the Exercise's `prefix` first: `corners_by_counting`.
   `tests/test_answers.py` finds it and holds that it passes.
4. Type a slip into your answer, and read the report and its `.repair`. Add that slip to
   `tests/test_repairs.py`. A learner gets your comment as the hint only if their line, once it is fixed, is
   your line but for its variables' names. Any other line gets a general hint, as yours might be untrue of
   it. So write an answer in each shape that is common.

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
