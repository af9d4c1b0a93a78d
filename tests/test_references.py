"""`check(function, reference)`: an instructor's own exercise."""

import numpy as np
import pytest
from samples import drawn
from wrong_solvers import define, slip, typed

from mazelib import MazeError, bfs, check, dfs


def dead_ends(maze):
    return sum(len(neighbors) == 1 for neighbors in maze.to_graph().values())


def count_dead_ends(maze):
    total = 0
    for row in range(maze.rows):
        for col in range(maze.cols):
            if maze.is_open((row, col)) and len(maze.neighbors((row, col))) == 1:
                total += 1
    return total


@pytest.mark.parametrize(
    "edits", [("+= 1", "= 1"), ("== 1", "<= 1"), ("is_open", "in_bounds"), ("maze.cols", "maze.rows")]
)
def test_a_slip_gets_a_small_maze_a_picture_the_line_and_a_repair(edits):
    function = slip(count_dead_ends, *edits)
    report = check(function, dead_ends)
    assert report.maze.walls.size <= 6 and "<img" in report._repr_mimebundle_()[0]["text/html"]
    assert edits[1] in report.pointer.listing[report.line]
    assert check(define(report.repair, function.__name__), dead_ends, strict=True)


@pytest.mark.parametrize(
    ("given", "right", "agree"),
    [
        ([[0, 1]], np.array([[0, 1]]), True),
        (np.array([[0, 1]]), [(0, 1)], True),
        ({"a": (1, 2)}, {"a": [1, 2]}, True),
        (np.int64(3), 3, True),
        (0.1 + 0.2, 0.3, True),
        (np.array([np.nan]), [float("nan")], True),
        ({(0, 1)}, {(0, 1)}, True),
        ([[1, 0], (0, 1)], {(0, 1), (1, 0)}, True),
        (np.array([[0, 1]]), frozenset([(0, 1)]), True),
        ([(0, 1), (0, 1)], {(0, 1)}, False),
        ([{}], {(0, 1)}, False),
        ([1, 2], [2, 1], False),
        (np.array([1, 1]), 1, False),
        (np.zeros((2, 1)), np.zeros((1, 2)), False),
        ([], None, False),
        ("1", 1, False),
    ],
)
def test_answers_compare_as_people_expect(given, right, agree):
    assert check(lambda maze: given, lambda maze: right).passed == agree


def test_the_instructors_mazes_are_tried_too():
    theirs = drawn("S" + "." * 12 + "/" + "." * 12 + "E")
    function = slip(count_dead_ends, "total = 0", "total = int(maze.shape == (2, 13))")
    assert check(function, dead_ends) and check(function, dead_ends, mazes=[theirs]).maze == theirs


def test_strict_fails_a_function_that_calls_the_reference():
    assert check(lambda maze: dead_ends(maze), dead_ends)
    assert "hands the work to dead_ends" in str(check(lambda maze: dead_ends(maze), dead_ends, strict=True))


@pytest.mark.parametrize("reference", [lambda maze: maze.walls[2, 2], lambda: 0, lambda maze: exit()])
def test_a_reference_that_fails_is_the_instructors_fault(reference):
    report = check(count_dead_ends, reference)
    assert not report and report.instructors_fault and "for the instructor to fix" in report.headline
    assert report.line is None


def test_strict_allows_the_solvers_that_the_reference_uses():
    def reference(maze):
        return len(dfs(maze) or ()) - len(bfs(maze) or ())

    assert check(lambda maze: -len(bfs(maze) or ()) + len(dfs(maze) or ()), reference, strict=True)
    report = check(lambda maze: dfs(maze) is None, lambda maze: bfs(maze) is None, strict=True)
    assert not report and "hands the work to dfs" in report.headline


def within(maze, k):
    cells = {maze.start}
    for _ in range(k):  # Go exactly so many moves.
        cells |= {neighbor for cell in cells for neighbor in maze.neighbors(cell)}
    return cells


def two_moves(maze):
    return maze, 2


def test_arguments_are_made_from_each_maze():
    assert check(lambda maze, k: sorted(within(maze, k)), within, arguments=two_moves)
    report = check(slip(within, "range(k)", "range(k + k)"), within, arguments=two_moves)
    assert "The call was within(maze, 2)." in str(report) and report.line == 3
    assert "Hint: Go exactly so many moves." in str(report)
    assert "argument 2" in str(check(dead_ends, within, arguments=two_moves))
    assert check(within, within, arguments=lambda maze: maze).instructors_fault
    with pytest.raises(MazeError, match="go with a reference"):
        check(bfs, "bfs", arguments=two_moves)


@pytest.mark.parametrize("strict", [None, True, False])
def test_in_homework_nothing_of_the_reference_shows(strict, monkeypatch):
    monkeypatch.setattr("mazelib.kit.homework_mode.is_on", True)
    function = define(typed(within, "range(k)", "range(k + k)").replace("# Go exactly", "#"), "within")
    report = check(function, within, arguments=two_moves, strict=strict)
    shown = str(report) + report._repr_mimebundle_()[0]["text/html"]
    assert report.line == 3 and report.repair is None and "range(k)" not in shown and "exactly" not in shown


def test_accept_judges_where_several_answers_are_right():
    def is_open(answer, maze):
        return maze.is_open(answer)

    def start(maze):
        return maze.start

    assert check(lambda maze: maze.end, start, accept=is_open)
    for wrong in (lambda maze: (0, 0), lambda maze: "no cell"):
        report = check(wrong, start, accept=is_open)
        assert not report and not report.instructors_fault and "not one of them" in str(report)
    assert check(start, start, accept=lambda answer, maze: answer == maze.end).instructors_fault
