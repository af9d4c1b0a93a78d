import ast
import inspect
import re
from types import SimpleNamespace

import IPython
import matplotlib.pyplot as plt
import pytest
import right_solvers as right
import source_solvers as cells
from samples import distance, drawn, room, scattered
from wrong_solvers import SETS, SHARED, WALLS, WRONG, define, slip, typed

import mazelib
from mazelib import MazeError, check, shortest_path, trace, validate_path
from mazelib.kit.checking.exercise import Mistake
from mazelib.kit.execution.guard import Guard
from mazelib.kit.widgets.reports import answers_of

BUILT_IN = [mazelib.bfs, mazelib.bfs_paths, mazelib.dfs, mazelib.dfs_recursive]


@pytest.fixture(autouse=True)
def the_verdict_alone(monkeypatch):
    monkeypatch.setattr("mazelib.kit.checking.repair.RepairSearch.repair", lambda _: None)


@pytest.mark.parametrize("solver", right.RIGHT + BUILT_IN)
def test_a_right_solver_passes_whatever_its_style(solver):
    report = check(solver, solver.__name__[:3])
    assert report and report.passed and report.maze is None, str(report)


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_solver_is_told_its_mistake_on_a_tiny_maze(name):
    mistake, function, *edits = WRONG[name]
    report = check(slip(function, *edits), function.__name__[:3])
    assert not report and report.failure.mistake is mistake, str(report)
    assert report.maze.walls.size <= 16 or name == "gives up late"


@pytest.mark.parametrize(
    ("name", "sentence"),
    [
        ("through walls", "joins although it is a wall"),
        ("diagonal", "joins although it is not one move away"),
        ("no test of visited", "joins although it is taken already"),
        ("forgets right", "right (0, 1) does not join"),
        ("un-marks", "lift its mark"),
        ("never pops the path", "Retreat from"),
    ],
)
def test_the_replay_opens_where_it_goes_wrong(name, sentence):
    _, function, *edits = WRONG[name]
    failure = check(slip(function, *edits), function.__name__[:3]).failure
    assert sentence in mazelib.Trace(failure.run)[failure.step].explanation


def test_a_report_shows_the_order_where_the_paths_are_the_same():
    report = check(mazelib.dfs_stack, "dfs")
    theirs, model = (answer.numbers for answer in answers_of(report.failure, report.maze))
    assert (theirs[report.maze.end], model[report.maze.end]) == (8, 5)
    assert "A right answer: [(0, 0), (0, 1), (0, 2), (1, 2), (1, 1)]" in str(report)  # the run that is drawn
    assert "<img" in report._repr_mimebundle_()[0]["text/html"]


def test_a_right_answer_by_the_wrong_method_is_shown_beside_a_right_one():
    report = check(slip(*WRONG["marks on dequeue"][1:]), "bfs")
    assert f"A right answer: {mazelib.bfs(report.maze)}" in str(report) and mazelib.bfs(report.maze)


def test_marking_on_dequeue_takes_9438_cells_in_an_open_8x8():
    taken = []
    solver = slip(*WRONG["marks on dequeue"][1:], "popleft()", "popleft(); taken.append(cell)")
    solver.__globals__["taken"] = taken
    solver(room(8, 8))
    assert (len(taken), len(trace(mazelib.bfs, room(8, 8)).order)) == (9_438, 64)


def test_valid_searches_that_are_not_dfs_pass_as_paths():
    assert check(mazelib.dfs_stack, "path")
    report = check(mazelib.dfs_backtracking, "path")
    assert report and "cost" in str(report) and "recursion limit" in str(report)


@pytest.mark.parametrize("body", ["...", "pass", "return None", "raise NotImplementedError"])
@pytest.mark.parametrize("kind", ["bfs", "dfs", "path", "moves", "reconstruct"])
def test_a_stub_is_not_attempted_yet(kind, body):
    report = check(define(f'def f(*arguments):\n """To do."""\n {body}', "f"), kind)
    assert not report and "not attempted yet" in str(report)


def test_only_an_unknown_kind_raises():
    assert "Expected a function" in str(check([(0, 0)], "bfs"))
    assert "tries to end Python" in str(check(define("def f(maze):\n raise SystemExit", "f"), "bfs"))
    with pytest.raises(MazeError, match="'reconstruct'"):
        check(SETS, "astar")


def moves(maze, cell):
    for down, across in OFFSETS:  # noqa: F821 (`slip` supplies it)
        r, c = cell[0] + down, cell[1] + across
        if 0 <= r < maze.rows and 0 <= c < maze.cols and not maze.walls[r, c]:
            yield r, c


def reconstruct(previous, start, end):
    path = [end]
    while path[-1] != start:
        if previous[path[-1]] is None:
            return None
        path.append(previous[path[-1]])
    return path[::-1]


@pytest.mark.parametrize(
    ("function", "edits", "mistake"),
    [
        (moves, (), None),
        (moves, ("0 <= r", "r"), Mistake.OFF_GRID),
        (moves, (" and not maze.walls[r, c]", ""), Mistake.WALL),
        (moves, ("walls[r, c]", "walls[c, r]"), Mistake.WALL),
        (moves, ("in OFFSETS", "in OFFSETS[1:]"), Mistake.DIRECTION),
        (moves, ("in OFFSETS", "in [*OFFSETS, (1, 1)]"), Mistake.DIAGONAL),
        (moves, ("r < maze", "r <= maze"), Mistake.CRASH),
        (reconstruct, (), None),
        (reconstruct, ("previous[path[-1]] is None", "path[-1] not in previous"), None),
        (reconstruct, ("[::-1]", ""), Mistake.REVERSED),
        (reconstruct, ("[::-1]", "[-2::-1]"), Mistake.NO_END),
        (reconstruct, ("return None", "break"), Mistake.NO_PATH),
        (reconstruct, ("path.append(previous[path[-1]])", "pass"), Mistake.ENDLESS),
    ],
)
def test_the_two_helpers_are_checked_too(function, edits, mistake):
    report = check(slip(function, *edits), function.__name__)
    assert report.failure.mistake is mistake if mistake else report, str(report)


SWAPS = {ast.Eq: ast.NotEq, ast.NotIn: ast.In, ast.In: ast.NotIn, ast.Lt: ast.LtE, ast.LtE: ast.Lt}


def mutants(function):
    """The function with one statement dropped, or one operator or constant changed."""
    source = inspect.getsource(function)
    for index in range(len(list(ast.walk(ast.parse(source))))):
        tree = ast.parse(source)
        node = list(ast.walk(tree))[index]
        if isinstance(node, ast.Compare) and type(node.ops[0]) in SWAPS:
            node.ops[0] = SWAPS[type(node.ops[0])]()
        elif isinstance(node, ast.BoolOp):
            node.op = ast.Or() if isinstance(node.op, ast.And) else ast.And()
        elif isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
            node.op = ast.Sub()
        elif isinstance(node, ast.Constant) and isinstance(node.value, int):
            node.value = not node.value if isinstance(node.value, bool) else node.value + 1
        elif isinstance(node, ast.Expr | ast.Assign | ast.Continue | ast.Return):
            node.__class__, node._fields = ast.Pass, ()
        else:
            continue
        yield ast.unparse(tree)


def is_right(solver, kind):
    """Judged apart from the checker, on other mazes: right answers, and no cell expanded over and over."""
    for maze in [drawn("S..#E/...##/...##"), *(scattered(seed, orders=["RLUD"]) for seed in range(150))]:
        outcome, moves = Guard(solver, 0, budget=200 + 150 * maze.walls.size).call(maze), distance(maze)
        if outcome.why or (outcome.value is None) != (moves is None):
            return False
        try:
            moves is None or validate_path(maze, outcome.value)
        except MazeError:
            return False
        if kind == "bfs" and moves is not None and len(outcome.value) != moves + 1:
            return False
    return True


@pytest.mark.parametrize(
    "function", [SETS, WALLS, right.bfs_levels, right.dfs_marks_on_pop, right.dfs_shared_path]
)
def test_a_mechanical_mutant_passes_only_if_it_is_still_right(function):
    kind, verdicts = function.__name__[:3], []
    for source in mutants(function):
        solver = define(source, function.__name__)
        report = check(solver, kind)
        # Leaving the start unmarked can give right answers, and is a mistake all the same.
        if report or report.failure.mistake is not Mistake.START:
            assert report.passed == is_right(solver, kind), f"{source}\n{report}"
        verdicts.append(report.passed)
    assert verdicts.count(False) >= 8


NOTES_THE_ANSWER = """\
def dfs(maze):
    seen, found = set(), []

    def go(way):
        if way[-1] in seen:
            return
        seen.add(way[-1])
        if way[-1] == maze.end:
            found.append(way)
            return
        for other in maze.neighbors(way[-1]):
            go([*way, other])

    go([maze.start])
    return found[0] if found else None
"""
FINISHES_ITS_ROUNDS = """\
def bfs(maze):
    todo, links = deque([maze.start]), {maze.start: None}
    while todo:
        cell = todo.popleft()
        if cell == maze.end:
            continue
        for other in maze.neighbors(cell):
            if other not in links:
                links[other] = cell
                todo.append(other)
    return reconstruct_path(links, maze.start, maze.end)
"""
THEN_TURNS_BACK = NOTES_THE_ANSWER.replace("if way[-1] in seen", "if found or way[-1] in seen")


@pytest.mark.parametrize("source", [NOTES_THE_ANSWER, THEN_TURNS_BACK, FINISHES_ITS_ROUNDS])
def test_a_search_may_go_on_after_the_end_and_not_through_it(source):
    kind = source[4:7]
    assert check(define(source, kind), kind, strict=True)


def test_a_call_that_turns_back_because_the_search_is_over_is_no_step():
    assert list(mazelib.trace(define(THEN_TURNS_BACK, "dfs"), drawn("SE/..")).order) == [(0, 0), (0, 1)]


def in_words(maze):
    """A right BFS whose cells are kept as text, and which asks the maze nothing."""
    todo, back = [str(maze.start)], {str(maze.start): None}
    for word in todo:
        for offset in right.OFFSETS:
            other = str((eval(word)[0] + offset[0], eval(word)[1] + offset[1]))
            if maze.is_open(eval(other)) and other not in back:
                back[other] = word
                todo.append(other)
    links = {eval(word): before and eval(before) for word, before in back.items()}
    return mazelib.reconstruct_path(links, maze.start, maze.end)


SIMPLE_QUEUE = typed(right.bfs_queue_module, "queue.Queue", "queue.SimpleQueue", "_queue_module", "")
FROM_BOTH_ENDS = """\
def bfs(maze):
    ways = [{maze.start: [maze.start]}, {maze.end: [maze.end]}]
    levels = [[maze.start], [maze.end]]
    while all(levels):
        if met := ways[0].keys() & ways[1].keys():
            return min((ways[0][cell] + ways[1][cell][-2::-1] for cell in met), key=len)
        side = len(ways[0]) > len(ways[1])
        way = ways[side]
        found = {b: [*way[a], b] for a in levels[side] for b in maze.neighbors(a) if b not in way}
        way.update(found)
        levels[side] = list(found)
    return None
"""


@pytest.mark.parametrize("solver", [in_words, slip(SIMPLE_QUEUE), slip(FROM_BOTH_ENDS)])
def test_a_bfs_whose_order_cannot_be_followed_passes_strictly_too_but_not_as_a_dfs(solver):
    report = check(solver, "bfs", strict=True)
    assert report and "could not be followed" in report.headline
    assert "not depth-first" in check(solver, "dfs").headline


def test_a_dfs_whose_order_cannot_be_followed_passes():
    source = typed(
        right.dfs_marks_on_pop,
        "stack = [(maze.start, [maze.start])]",
        "stack = ((maze.start, [maze.start]),)",
    )
    source = typed(source, "cell, path = stack.pop()", "(cell, path), stack = stack[-1], stack[:-1]")
    report = check(
        define(typed(source, "stack.append(", "stack += (", "other]))", "other]),)"), "dfs_marks_on_pop"),
        "dfs",
    )
    assert report and "could not be followed" in report.headline


@pytest.mark.parametrize(
    "solver",
    [
        slip(
            SETS,
            "neighbors",
            "around",
            "if there",
            "if maze.is_open(here) and there",
            "add(there)",
            "add(here)",
        ),
        slip(
            SIMPLE_QUEUE,
            "parent = ",
            "done, parent = set(), ",
            "in parent:\n                parent[other] = cell",
            "in done:\n                parent.setdefault(other, cell)",
            "get()",
            "get()\n        done.add(cell)",
        ),
    ],
)
def test_work_that_explodes_fails_whether_or_not_the_order_is_followed(solver):
    report = check(solver, "bfs")
    assert not report and "work" in report.headline


def test_an_index_that_wraps_round_is_caught_where_only_that_reaches_the_end():
    def reaches(maze):
        text, width = "".join("".join(row) + "#" for row in maze.to_grid("#", ".")), maze.cols + 1
        found = [maze.start[0] * width + maze.start[1]]
        for at in found:
            onward = [at + 1, at + width, *[at - 1, at - width] * (at > 0)]
            found += [to for to in onward if to < len(text) and text[to] == "." and to not in found]
        return maze.end[0] * width + maze.end[1] in found

    assert not check(reaches, lambda maze: shortest_path(maze) is not None)


def test_shortest_path_is_no_dfs():
    assert "not depth-first" in check(lambda maze: shortest_path(maze), "dfs").headline


def test_a_stack_that_marks_on_push_is_told_kindly():
    assert "Some books do call this DFS" in str(check(mazelib.dfs_stack, "dfs"))


@pytest.mark.parametrize(
    ("function", "kind", "culprit"),
    [
        (lambda maze: mazelib.bfs(maze), "bfs", "bfs"),
        (lambda maze: shortest_path(maze), "path", "shortest_path"),
        (define(typed(mazelib.dfs) + "def mine(maze):\n return dfs(maze)", "mine"), "dfs", "dfs"),
        (lambda maze, cell: maze.neighbors(cell), "moves", "neighbors"),
        (
            define("def neighbors(maze, cell):\n return maze.neighbors(cell)", "neighbors"),
            "moves",
            "neighbors",
        ),
        (mazelib.reconstruct_path, "reconstruct", "reconstruct_path"),
    ],
)
def test_strict_says_whose_work_it_is(function, kind, culprit):
    report = check(function, kind, strict=True)
    assert check(function, kind) and not report and re.search(rf"(calls|work to) {culprit}\b", str(report))


def test_strict_passes_a_learners_own_work():
    assert check(SETS, "bfs", strict=True) and check(SHARED, "dfs", strict=True)


def test_strict_passes_the_lessons_solver_written_from_memory():
    assert check(slip(mazelib.bfs), "bfs", strict=True)


def test_in_homework_strict_is_on_unless_it_is_turned_off(monkeypatch):
    monkeypatch.setattr("mazelib.kit.homework_mode.is_on", True)
    assert not check(mazelib.bfs, "bfs") and check(mazelib.bfs, "bfs", strict=False)


def test_a_solver_of_a_grid_and_its_ends_is_taken_as_it_is():
    def shortest(grid, start, end):
        maze = mazelib.Maze([[cell == 1 for cell in row] for row in grid], start, end)
        grid[0][0] = "spoilt"
        return SETS(maze)

    assert check(shortest, "bfs") and check(shortest, SETS) and check(SETS, shortest)
    told = str(check(lambda graph, start, end: graph[start], "bfs"))
    assert "list of lists, with 1 for a wall" in told and "maze.to_graph()" in told


@pytest.mark.parametrize("use", ["len(grid)", "grid[0][0]", "list(grid)"])
def test_a_function_of_one_grid_is_told_how_to_get_it(use):
    told = str(check(define(f"def f(grid):\n return {use}", "f"), "bfs"))
    assert "maze.to_grid()" in told and "'Maze'" not in told


def test_an_instructors_mazes_are_tried_too():
    function, theirs = (
        slip(SETS, "while todo", "while todo and maze.shape != (2, 13)"),
        drawn("S" + "." * 12 + "/" + "." * 12 + "E"),
    )
    assert check(function, "bfs") and check(function, "bfs", mazes=[theirs]).maze == theirs
    with pytest.raises(MazeError, match="Expected a Maze"):
        check(SETS, "bfs", mazes=["S.E"])


def test_a_long_setting_up_is_not_taken_for_an_endless_loop():
    assert check(
        slip(SETS, "    came_from = {}", "    came_from = {}\n    for _ in range(3_000):\n        pass"),
        "bfs",
    )
    assert check(slip(SETS, "came_from = {}", "came_from, room = {}, [None] * 5_000"), "bfs")


def test_a_right_solver_may_print_and_copy_the_grid_at_each_step():
    drawing = "for row in maze.to_grid():\n            print(*[int(each) for each in row])\n        if here"
    assert check(slip(SETS, "if here", drawing), "bfs")


@pytest.mark.filterwarnings("ignore:hm")
def test_a_right_solver_may_log_warn_and_pause(capsys):
    busy = "logging.warning(here); warnings.warn('hm'); time.sleep(0.05)\n        if here"
    assert check(slip(SETS, "def ", "import logging, time, warnings\ndef ", "if here", busy), "bfs")
    assert capsys.readouterr() == ("", "")


def test_a_slow_function_is_tried_on_fewer_mazes_and_its_verdict_stands(monkeypatch):
    monkeypatch.setattr("mazelib.kit.checking.counterexamples.SLOW_SECONDS", 0)
    slow = ("came_from = {}", "came_from = {}; calls.append(1); sum(range(3_000_000)); sum(range(3_000_000))")
    solver = slip(SETS, *slow, "def ", "calls = []\ndef ")
    report = check(solver, "bfs")
    assert report and "fewer than usual" in report.headline and len(solver.__globals__["calls"]) < 40
    assert not check(slip(SETS, *slow, "def ", "calls = []\ndef ", "pop(0)", "pop()"), "bfs")


def test_what_a_function_displays_is_not_shown(monkeypatch):
    shown = []
    shell = SimpleNamespace(display_pub=SimpleNamespace(publish=shown.append))
    monkeypatch.setattr(IPython, "get_ipython", lambda: shell)
    monkeypatch.setattr(plt, "show", lambda: shown.append("a figure"))

    def solver(maze):
        shell.display_pub.publish(maze)
        plt.show()
        return SETS(maze)

    assert check(solver, "bfs") and shown == []
    assert solver(drawn("SE")) and len(shown) == 2


def test_a_solver_may_keep_its_state_in_globals_that_it_resets():
    assert check(slip(cells.SHARES), "dfs") and check(slip(cells.ONE_SET), "dfs")


@pytest.mark.parametrize(("kind", "title"), [("bfs", "not breadth-first"), ("dfs", "not depth-first")])
def test_a_frontier_in_no_order_is_not_called_a_stack_or_a_queue(kind, title, monkeypatch):
    monkeypatch.setattr("mazelib.kit.checking.repair.RepairSearch.repair", lambda _: None)
    report = check(slip(SETS, "todo.pop(0)", "todo.pop(todo.index(max(todo)))"), kind)
    assert report.failure.run.takes_first and report.headline.endswith(f"it is {title}.")
