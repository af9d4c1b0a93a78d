"""`check` marks a line only as a part of a whole repair that passes the whole check."""

import re

import pytest
import source_solvers as cells
from lesson_cells import LESSONS, solution_to, tagged
from slips import SLIPS, fair_lines
from wrong_solvers import BEYOND_REPAIR, PAIRS, SETS, SHARED, WALLS, define, slip, typed

from mazelib import check
from mazelib.course import feedback
from mazelib.kit.checking import answers, repair

SOLUTIONS = {
    re.match(r"def (\w+)", source)[1]: source.rpartition("\n")
    for cells in LESSONS.values()
    for source in (solution_to(cell, cells) for cell in cells if tagged(cell, "exercise"))
    if source.startswith("def ")
}


def judged(name, source):
    """As the lesson's own last line judges the function of that name."""
    return eval(SOLUTIONS[name][2], {"check": check, "feedback": feedback, name: define(source, name)})


def report_on(solver, *edits):
    function = slip(solver, *edits)
    return check(function, function.__name__[:3])


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_in_another_style_is_marked_where_it_was_made(name):
    solver, report = SLIPS[name][0], report_on(*SLIPS[name])
    assert {*report.pointer.lines} <= fair_lines(typed(solver), typed(*SLIPS[name])), str(report)
    assert check(define(report.repair, solver.__name__), solver.__name__[:3])


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("is_valid_move", ("row < maze", "row <= maze")),
        ("is_valid_move", ("row, col = cell", "col, row = cell")),
        ("valid_moves", ("(0, -1)", "(0, 1)")),
        ("gap_bfs", ("previous[neighbor] = cell", "previous[neighbor] = True")),
        ("gap_bfs", ("= cell\n", "= neighbor\n", "append(neighbor)", "append(cell)", "popleft", "pop")),
        ("my_bfs", ("maze.neighbors", "maze.around", "add(neighbor)", "add(cell)")),
        ("gap_dfs", ("if explore(neighbor)", "if explore")),
        (
            "gap_dfs",
            ("end:\n            return True", "end:\n            return 0", "return False", "return 1"),
        ),
        ("my_dfs", ("[cell] + rest", "rest.append(cell)")),
        ("distances", ("np.full(maze.shape, -1)", "np.zeros(maze.shape)")),
        ("nearest", ("if cell in ends", "if cell == maze.end")),
        ("count_regions", ("                fill((row, col))\n", "")),
        ("count_regions", ("regions += 1", "regions =+ 1")),
        ("my_reconstruct", ("cell not in", "cell in")),
        ("count_shortest", ("ways.get(maze.end, 0)", "ways[maze.end]")),
        ("solve", ("end = (row, col)", "end = (col, row)", '] = "*"', '] == "*"')),
        ("minutes_to_burn", ("set(fires)", "set()")),
        ("search", ("graph[node]", "graph[start]")),
    ],
)
def test_slips_in_a_lessons_exercise_are_undone(name, edits):
    right = SOLUTIONS[name][0]
    report = judged(name, typed(right, *edits))
    assert report.repair.split() == right.split(), str(report)
    assert {*report.pointer.lines} <= fair_lines(right, typed(right, *edits))


@pytest.mark.parametrize(
    ("exercise", "answer", "edits", "hint"),
    [
        ("distances", answers.distances_in_an_array, ("] + 1", "]"), "one move further"),
        (
            "nearest end",
            answers.nearest_of_the_ends,
            ("deque([maze.start])", "[maze.start]", "popleft()", "pop()"),
            "has waited longest",
        ),
    ],
)
def test_a_slip_in_a_right_answer_gets_that_lines_hint(exercise, answer, edits, hint):
    assert hint in feedback(exercise, slip(answer, *edits)).failure.hint


def test_a_forgotten_line_is_said_to_be_missing_and_a_wrong_one_is_not():
    def report(*edits):
        return feedback("distances", slip(answers.distances_in_an_array, *edits))

    forgotten, wrong = report("    moves[maze.start] = 0", "    "), report("] + 1", "]")
    assert forgotten.line and "Something is missing near that line." in str(forgotten)
    assert wrong.line and "missing" not in str(wrong)


def test_a_cure_that_only_switches_code_off_is_not_offered():
    early = "popleft()\n        if cell == maze.end:\n            return moves\n"
    report = judged("distances", typed(SOLUTIONS["distances"][0], "popleft()\n", early))
    assert report.repair.split() == SOLUTIONS["distances"][0].split()


def test_a_fix_never_calls_what_is_being_written():
    report = check(define("def moves(maze, cell):\n    return maze.around(cell)\n", "moves"), "moves")
    assert not report and "neighbors" not in (report.repair or "")


def test_a_function_that_would_have_to_be_written_anew_gets_no_line():
    report = judged("my_bfs", "def my_bfs(maze):\n    path = [maze.start]\n    return path\n")
    assert (report.line, report.repair) == (None, None)


def test_a_slip_beside_others_that_are_beyond_repair_gets_no_line(monkeypatch):
    monkeypatch.setattr(repair, "MOST_WORK", 600_000)
    report = report_on(SETS, "pop(0)", "pop()", *BEYOND_REPAIR)
    assert not report and (report.line, report.repair) == (None, None)


def test_all_the_lines_of_a_repair_are_named_and_its_fix_shows_where_lines_are_left_out():
    report = report_on(WALLS, "0 <= nr", "nr", "deque([maze.start])", "deque(maze.start)")
    assert report.line == 5 and "It needs a change at line 17 too." in str(report)
    assert report._repr_mimebundle_()[0]["text/html"].count("⋮") == 1


def test_the_hint_is_the_comment_on_the_right_answers_line():
    report = judged("my_bfs", typed(SOLUTIONS["my_bfs"][0], "popleft", "pop"))
    assert "Hint: Take out the cell that has waited longest.\n" in str(report)


HOMEWORK = """\
import heapq
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]


def free(grid, r, c):
\treturn 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 0  # bounds first


def solve(grid, start, goal):
\t"My own."
\ttodo, back = deque([start]), {start: None}
\twhile todo:

\t\t# the oldest
\t\tr, c = todo.popleft()
\t\tfor dr, dc in STEPS:
\t\t\tif (free(grid, r + dr, c + dc)
\t\t\t\t\tand (r + dr, c + dc) not in back):
\t\t\t\tback[r + dr, c + dc] = r, c
\t\t\t\ttodo.append((r + dr, c + dc))
\treturn reconstruct_path(back, start, goal)
"""


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("r < len", "r <= len", 6), ("len(grid[0])", "len(grid)", 6), ("(0, -1)", "(0, 0)", 2)],
)
def test_a_helper_is_fixed_with_its_comments_and_layout(old, new, line):
    report = check(define(HOMEWORK.replace(old, new), "solve"), "bfs")
    assert str(report).startswith("solve is not right yet") and report.line == line
    assert report.repair == HOMEWORK


def test_behind_a_lambda_the_report_is_about_the_function_that_searches():
    solve = define(HOMEWORK.replace("popleft", "pop"), "solve")
    report = check(lambda maze: solve(maze.to_grid(), maze.start, maze.end), "bfs")
    assert str(report).startswith("solve is not right yet") and report.repair == HOMEWORK


def test_a_method_is_fixed_too():
    report = report_on(cells.OBJECT, "== -1", "!= -1")
    assert report.pointer.where == "line 11, in run" and report.repair.split() == cells.OBJECT.split()


def test_the_notebooks_maze_is_named():
    beside = "maze = Maze([[False, False]], (0, 0), (0, 1))\ndef bfs_list_and_set(m)"
    report = report_on(SETS, "def bfs_list_and_set(maze)", beside)
    assert "it uses maze, a global" in report.headline and report.line == 3 and "m.neighbors" in report.repair


def test_the_same_code_gets_the_same_report():
    first, second = (report_on(SHARED, " or (r, c) in seen", "") for _ in range(2))
    assert first.repair and (str(first), first.repair) == (str(second), second.repair)


def test_a_bug_in_the_search_is_told_as_ours_and_costs_only_the_line(monkeypatch):
    monkeypatch.setattr(repair.RepairSearch, "repair", lambda *_: 1 / 0)
    with pytest.warns(UserWarning, match="A bug in mazelib"):
        report = check(slip(PAIRS, "popleft", "pop"), "bfs")
    assert "newest cell first" in report.headline and report.line is None


def test_a_failure_on_a_graph_with_no_picture_shows_the_whole_graph():
    source = typed(SOLUTIONS["search"][0], "if node == end", "if node == end and node != 'DOT'")
    assert "search({'CAT': ['BAT', 'COT'], 'BAT': ['CAT'], " in str(judged("search", source))


def test_a_fix_adds_no_line_that_never_runs():
    source = """def valid(maze, cell):
    row, col = cell
    if row < maze.rows and col < maze.cols:
        if not maze.walls[row, col]:
            return True
    return False
"""
    report = feedback("is_valid_move", define(source, "valid"))
    assert report.pointer.lines == [3] and "0 <= row < maze.rows and 0 <= col" in report.repair


def test_a_slip_in_a_statement_of_several_lines_is_marked_at_its_own_line():
    report = check(define(HOMEWORK.replace("not in back", "in back"), "solve"), "bfs")
    assert report.line == 18 and report.repair == HOMEWORK


def test_the_same_slip_in_two_rows_is_fixed_in_both():
    edge = "\tif {0} < 0 or {0} >= len({1}):\n\t\treturn False\n"
    edges = edge.format("r", "grid") + edge.format("c", "grid[0]")
    right = re.sub(r"\treturn 0 <= .* and (?=grid)", f"{edges}\treturn ", HOMEWORK)
    report = check(define(right.replace(">=", ">"), "solve"), "bfs")
    assert report.pointer.lines == [6, 8] and report.repair == right
