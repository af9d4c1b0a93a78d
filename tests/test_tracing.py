import sys
from functools import partial

import numpy as np
import pytest
import right_solvers as right
from samples import SOLVERS, drawn, room, scattered
from wrong_solvers import BFS, SETS, WRONG, slip

from mazelib import (
    MazeError,
    Trace,
    bfs,
    bfs_paths,
    compare,
    dfs,
    example,
    generate,
    parse,
    predict,
    reconstruct_path,
    stepper,
    trace,
)
from mazelib.kit.tracing import run_by_line, sentence
from mazelib.kit.tracing.builtin import builtin_behind


def facts(run):
    return [(s.kind, s.current, s.frontier, s.visited.tolist(), s.previous, s.explanation) for s in run]


def real_variables(solver, maze):
    """(frontier, visited, previous) after each step, copied out of the running function itself."""
    states = []

    def copy(frame):
        names = frame.f_locals
        if "queue" in names or "stack" in names:
            items = names.get("queue", names.get("stack"))
            frontier = [item[-1] if isinstance(item, list) else item for item in items]
        else:
            frontier = []
            while frame.f_code.co_name == "explore":
                frontier.insert(0, frame.f_locals["cell"])
                frame = frame.f_back
        visited, previous = names["visited"], names.get("previous")
        cells = visited if isinstance(visited, set) else map(tuple, np.argwhere(visited).tolist())
        links = None if previous is None else {c: p for c, p in np.ndenumerate(previous) if p}
        return frontier, set(cells), links

    def watch(frame, event, value):
        if frame.f_code.co_filename != solver.__code__.co_filename:
            return None
        line = source[frame.f_lineno - 1].strip()
        if frame.f_code.co_name == "explore":
            if event == "line" and line.startswith("if cell == maze.end"):
                states.append(copy(frame))
            elif event == "return" and not value:
                frontier, *rest = copy(frame)
                states.append((frontier[:-1], *rest))
        elif event == "line" and line.startswith(
            ("cell = stack", "cell = queue", "path = queue", "return None")
        ):
            states.append(copy(frame))
        elif event == "return" and value and solver in SOLVERS[:3]:
            states.append(copy(frame))
        return watch

    with open(solver.__code__.co_filename) as file:
        source = file.readlines()
    earlier = sys.gettrace()
    sys.settrace(watch)
    try:
        solver(maze)
    finally:
        sys.settrace(earlier)
    return states


@pytest.mark.parametrize("solver", SOLVERS)
@pytest.mark.parametrize("seed", range(30))
def test_each_step_holds_the_solvers_real_variables(solver, seed):
    maze = scattered(seed, longest=5)
    run = trace(solver, maze)
    steps = run[:] if solver in SOLVERS[:3] else run[1:]
    shown = [(s.frontier, set(map(tuple, np.argwhere(s.visited).tolist())), s.previous) for s in steps]
    assert shown == real_variables(solver, maze)
    assert facts(Trace(run_by_line(solver, maze))) == facts(run)


def test_a_step_says_of_each_neighbor_why_it_joined_or_not():
    assert trace(bfs, example("tiny"))[2].explanation == (
        "Take (0, 1): right (0, 2) is a wall, left (0, 0) is already visited, "
        "up (-1, 1) is off the grid, down (1, 1) joins."
    )
    assert "no path" in trace(dfs, example("blocked"))[-1].explanation


def test_only_an_unchanged_copy_counts_as_built_in():
    assert builtin_behind(slip(BFS)) is bfs
    assert builtin_behind(slip(BFS, "popleft", "pop")) is None
    assert builtin_behind(slip(BFS, "def bfs", "reconstruct_path = print\ndef bfs")) is None


LIKE_BFS = "list_and_set pairs queue_module levels index objects flat second_look tests_when_taken".split()


@pytest.mark.parametrize("name", LIKE_BFS)
@pytest.mark.parametrize("seed", range(8))
def test_other_ways_to_write_bfs_give_the_same_steps(name, seed):
    maze = generate(5, 7, loops=0.5, seed=seed).replace(start=(2, 2 * (seed % 3)))
    theirs, ours = trace(getattr(right, f"bfs_{name}"), maze), trace(bfs, maze)
    assert theirs.order[: len(ours.order)] == ours.order
    for mine, step in zip(theirs[:-1], ours[:-1], strict=False):
        if name in ("second_look", "tests_when_taken", "objects"):  # these mark a cell when they take it
            assert set(map(tuple, np.argwhere(mine.visited))) == set(ours.order[: ours.index(step)])
        else:
            assert mine.frontier == step.frontier and np.array_equal(mine.visited, step.visited)
            assert mine.previous == (None if name == "pairs" else step.previous)


@pytest.mark.parametrize("name", ["calls_itself", "marks_before_the_call", "iterators", "generator"])
@pytest.mark.parametrize("seed", range(8))
def test_other_ways_to_write_dfs_give_the_same_steps(name, seed):
    maze = generate(5, 7, loops=0.5, seed=seed).replace(start=(2, 2), end=(0, 6))
    theirs, ours = trace(getattr(right, f"dfs_{name}"), maze), trace(dfs, maze)
    assert [fact[:4] for fact in facts(theirs)[1:]] == [fact[:4] for fact in facts(ours)[1:]]


def test_variables_are_found_by_behavior_not_by_name():
    step = trace(right.bfs_walls_only, example("tiny"))[1]
    assert (step.frontier, step.previous) == ([(1, 0), (0, 1)], {(1, 0): (0, 0), (0, 1): (0, 0)})
    assert step.visited.sum() == 3


def test_what_is_not_kept_or_not_understood_is_none():
    assert trace(bfs_paths, example())[3].previous is None
    assert trace(slip(*WRONG["no visited, with paths"][1:]), example("tiny"))[2].visited is None
    in_words = slip(
        SETS,
        "[maze.start]",
        "[str(maze.start)]",
        "todo.pop(0)",
        "eval(todo.pop(0))",
        "append(there)",
        "append(str(there))",
    )
    run = trace(in_words, example("tiny"))
    assert (len(run), run[0].frontier, run[0].visited, run.path) == (1, None, None, bfs(example("tiny")))
    assert "its steps were not recognized" in repr(run)


def test_cells_kept_as_x_and_y_are_shown_as_row_and_col():
    run = trace(right.bfs_x_and_y, example("corners"))
    assert run.order == trace(bfs, example("corners").replace(directions="RDLU")).order


@pytest.mark.parametrize("solver", [solver for solver in right.RIGHT if solver.__name__.startswith("bfs")])
def test_a_right_solver_is_followed_to_the_end_of_a_51x51_room(solver):
    run = trace(solver, room(51, 51))
    assert run.stopped is None and len(run.path) == 101


def test_a_partial_and_a_callable_object_are_solvers_too():
    class Solver:
        def __call__(self, maze):
            return SETS(maze)

    for solver in (partial(SETS), Solver(), lambda maze: bfs(maze)):
        assert trace(solver, example()).order == trace(bfs, example()).order


def as_in_an_exam(grid, start, end):
    todo, links = [start], {start: None}
    while todo:
        row, col = todo.pop(0)
        if (row, col) == end:
            return reconstruct_path(links, start, end)
        for r, c in ((row, col + 1), (row, col - 1), (row - 1, col), (row + 1, col)):
            if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 0 and (r, c) not in links:
                links[r, c] = row, col
                todo.append((r, c))


def test_a_solver_of_a_grid_and_its_ends_is_taken_as_it_is():
    maze = example("tiny")
    ours = trace(bfs, maze)
    assert facts(trace(as_in_an_exam, maze)) == facts(ours)
    assert stepper(as_in_an_exam, maze).slider.max == len(ours) - 1
    assert compare([as_in_an_exam], maze).slider.max == len(ours.order)
    score_of = {}
    for solver in (as_in_an_exam, bfs):
        quiz = predict(solver, maze)
        for cell in ours.order[1:4]:
            quiz.answer(cell)
        score_of[solver] = quiz.score
    assert score_of[as_in_an_exam] == score_of[bfs] == (3, 3)


def test_a_grid_in_place_of_the_maze_gets_advice_that_works():
    grid = example("tiny").to_grid()
    with pytest.raises(MazeError, match=r"got a grid.* parse\(grid\)"):
        stepper(as_in_an_exam, grid)
    assert stepper(as_in_an_exam, parse(grid)).slider.max == len(trace(bfs, example("tiny"))) - 1


@pytest.mark.parametrize("solver", [lambda grid: grid[0][0], lambda grid: len(grid), lambda grid: list(grid)])
def test_a_function_that_takes_the_maze_for_a_grid_is_told_how_to_get_one(solver):
    assert "grid = maze.to_grid(). Or give the function three parameters" in trace(solver, example()).stopped


def test_a_crash_with_three_parameters_says_what_they_were_given():
    stopped = trace(lambda graph, start, end: graph[start], example()).stopped
    assert "given (grid, start, end)" in stopped and "lambda maze: f(maze.to_graph()," in stopped


@pytest.mark.parametrize(
    ("solver", "maze", "message"),
    [
        (bfs, room(1500, 1500), "shortest_path"),
        (SETS, room(300, 300), "shortest_path"),
        (bfs(example()), example(), "without calling it"),
        (lambda maze, cell: None, example(), r"\(maze\), or \(grid, start, end\).* lambda maze: f\("),
        (bfs, "S.E", "parse"),
    ],
)
def test_what_cannot_be_traced_is_refused(solver, maze, message):
    with pytest.raises(MazeError, match=message):
        trace(solver, maze)


def test_only_the_last_cell_of_a_corridor_is_a_dead_end():
    retreats = [step.explanation for step in trace(dfs, drawn("ES...")) if step.kind == "retreat"]
    assert ["dead end" in text for text in retreats] == [True, False, False]
    assert retreats[1].startswith("Retreat from (0, 3) to (0, 2). Nothing is left to try here: right")


@pytest.mark.parametrize("trouble", ["1 / 0", "while True: pass"])
@pytest.mark.parametrize(
    ("solver", "line", "when", "told"),
    [
        (SETS, "        if here == maze.end", "True", "Take (0, 0)."),
        (SETS, "                seen.add(there)", "todo", "Take (0, 0): (0, 1) joins."),
        (right.dfs_calls_itself, "    if cell == maze.end", "len(seen) > 1", "Enter (0, 1)."),
    ],
)
def test_a_step_that_broke_off_tells_of_no_neighbor_that_it_never_tried(solver, line, when, told, trouble):
    indent = line.removesuffix(line.lstrip())
    run = trace(slip(solver, line, f"{indent}if {when}:\n{indent} {trouble}\n{line}"), room(2, 2))
    assert run.stopped and run[-1].explanation == f"{told} {run.stopped}"


def test_a_step_of_a_descent_says_which_neighbor_is_next_and_which_must_wait():
    run = trace(dfs, example("tiny"))
    assert run[0].explanation == "Before the first step: only (0, 0) is waiting."
    assert run[3].explanation == (
        "Enter (1, 1): right (1, 2) is a wall, left (1, 0) is next, up (0, 1) is already visited, "
        "down (2, 1) must wait."
    )
    assert run[-1].explanation == "Enter (2, 2): it is the end. The path has 4 moves."
    assert trace(bfs, example("blocked"))[-1].explanation.endswith(
        "Nothing is left to try, so there is no path."
    )


def small_steps(solver):
    """What it says line by line, less the lines that are only about to run."""
    run = run_by_line(solver, drawn("SE"))
    said = [sentence(run.at_line(tick)).split(". ")[1].rstrip(".") for tick in range(run.ticks)]
    return [text for text in said if not text.endswith("is about to run")][1:-1]


def test_a_generator_is_said_to_yield_also_when_it_is_never_asked_again():
    def twice():
        yield 1
        yield 2

    def solver(maze):
        whole, half = twice(), twice()
        return [*whole, next(half)]

    round_trip = ["twice yields", "twice goes on"]
    whole, half = (
        ["twice is called", *round_trip * 2, "twice returns None"],
        ["twice is called", "twice yields"],
    )
    assert small_steps(solver) == whole + half


def test_a_call_that_raises_is_said_to_be_cut_short():
    def fails():
        return 1 / 0

    def solver(maze):
        try:
            fails()
        except ZeroDivisionError:
            return None

    raised = "An error is raised"
    assert small_steps(solver) == ["fails is called", raised, "fails is cut short by the error", raised]


def test_a_steps_variables_are_those_of_the_search_and_not_of_its_queues_method():
    variables = run_by_line(right.bfs_objects, example("tiny")).at(2).variables
    assert variables["node"].startswith("<Node state=(0, 1)") and "self" not in variables
    assert variables["frontier.nodes"] == "[<Node state=(1, 0)>, <Node state=(1, 1)>]"


def test_the_callers_variables_are_not_those_of_an_earlier_call_on_the_same_line():
    def solver(maze):
        seen = set()

        def go(row, col):
            if not maze.is_open((row, col)) or (row, col) in seen:
                return False
            seen.add((row, col))
            return go(row, col + 1) or go(row, col - 1) or go(row - 1, col) or go(row + 1, col)

        go(*maze.start)

    moment = run_by_line(solver, example("tiny")).at(3)
    assert moment.current == (1, 1) and moment.in_caller
    assert (moment.variables["row"], moment.variables["col"]) == ("0", "1")


def test_cells_kept_as_complex_numbers_are_read():
    def solver(maze):
        queue, seen = [complex(*maze.start)], {complex(*maze.start)}
        while queue:
            here = queue.pop(0)
            for there in (here + 1j, here - 1j, here - 1, here + 1):
                if maze.is_open((int(there.real), int(there.imag))) and there not in seen:
                    seen.add(there)
                    queue.append(there)

    assert trace(solver, example("tiny")).order == trace(bfs, example("tiny")).order
