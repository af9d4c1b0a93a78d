"""The feedback on the lessons' exercises and challenges."""

from collections import deque

import networkx as nx
import numpy as np
import pytest
from lesson_cells import FIRST_RELEASE, LESSONS, cells_of, run_cell
from samples import drawn, graph_of, room

from mazelib import (
    Maze,
    bfs,
    example,
    parse,
    reconstruct_path,
)
from mazelib.cell_facts import levels
from mazelib.course import feedback
from mazelib.course.function_exercises import FUNCTION_EXERCISES


@pytest.fixture(autouse=True)
def the_verdict_alone(monkeypatch):
    monkeypatch.setattr("mazelib.kit.checking.repair.RepairSearch.repair", lambda _: None)


@pytest.mark.parametrize(
    ("exercise", "answer", "message"),
    [
        ("name the cell", (4, 3), "(x, y)"),
        ("name the cell", (4, 4), "(4, 4) is E itself"),
        ("perfect maze", example("small"), "1 loop"),
        ("perfect maze", example("blocked"), "walled off"),
        ("route", "RD", "Move 2 (D) goes to (1, 1), which is a wall"),
        ("is_valid_move", lambda maze, cell: maze.in_bounds(cell), "is a wall"),
        ("is_valid_move", lambda maze, cell: not maze.walls[cell], "index -1 wraps round"),
        ("previous", (1, 0), "already visited"),
        ("no retreat", "RLUD", "retreats"),
        ("DFS wins", example("corridor"), "BFS takes 3 cells and DFS takes 8"),
        ("BFS wins", drawn("S#E"), "no path"),
        ("DFS bug", bfs, "with a new symptom"),
        ("perfect maze", drawn("SE"), "at least 3 by 3"),
        ("route", "R", "they stop at (0, 1)"),
        ("no retreat", "RL", "each of the four letters once"),
        ("is_valid_move", lambda maze, cell: 1, "should be True or False"),
        ("nearest end", lambda maze, ends: (9, 9), "The answer is one of them"),
        ("word ladder", lambda graph, start, end: None, "no path where there is one"),
        ("whole program", lambda text: None, "no path where there is one"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, answer, message):
    report = feedback(exercise, answer)
    assert not report and message in str(report)
    for nonsense in (None, 3, "?", [[]], len):
        assert not feedback(exercise, nonsense)


@pytest.mark.parametrize(
    ("exercise", "right", "wrong", "message"),
    [
        ("previous", (1, 0), (0, 1), "(0, 1) is a wall"),
        ("name the cell", (1, 2), (3, 4), "off the grid"),
        ("route", "DRRD", "RRRRRRDDDD", "(0, 1), which is a wall"),
        ("no retreat", "RDLU", "DRLU", "from (2, 0)"),
        ("mend the path", [(0, 0), (1, 0), (1, 1), (1, 2), (2, 2)], bfs(example("small")), "into a wall"),
    ],
)
def test_an_answer_is_judged_on_the_lessons_own_maze(exercise, right, wrong, message):
    maze = drawn("S#./.../.#E")
    assert feedback(exercise, right, maze=maze)
    report = feedback(exercise, wrong, maze=maze)
    assert not report and message in str(report)


def test_a_maze_that_does_not_suit_the_exercise_is_named_as_the_cause():
    assert "needs another" in str(feedback("previous", (0, 1), maze=example("ring")))
    assert "needs another" in str(feedback("name the cell", (-1, 2), maze=example("ring")))
    assert "forbids" in str(feedback("route", "D", maze=example("tiny").replace(directions="UR")))


def solved_by_networkx():
    def lengths(maze):
        return nx.single_source_shortest_path_length(graph_of(maze), maze.start)

    def distances(maze):
        found = lengths(maze)
        return [[found.get((row, col), -1) for col in range(maze.cols)] for row in range(maze.rows)]

    def nearest(maze, ends):
        found = lengths(maze)
        return min((end for end in ends if end in found), key=found.get, default=None)

    def paths(maze):
        graph = graph_of(maze)
        if not nx.has_path(graph, maze.start, maze.end):
            return 0
        walks = np.linalg.matrix_power(nx.to_numpy_array(graph), lengths(maze)[maze.end])
        return int(walks[list(graph).index(maze.start), list(graph).index(maze.end)])

    def ladder(graph, start, end):
        return nx.single_source_shortest_path(nx.DiGraph(graph), start).get(end)

    def fire(grid, fires):
        graph = graph_of(Maze(np.array(grid) == 1, fires[0], fires[0]))
        minutes = nx.multi_source_dijkstra_path_length(graph, fires)
        return max(minutes.values()) if len(minutes) == len(graph) else -1

    def whole_program(text):
        maze, rows = parse(text), list(map(list, text.split()))
        path = ladder(maze.to_graph(), maze.start, maze.end)
        for row, col in (path or [])[1:-1]:
            rows[row][col] = "*"
        return path and "\n".join(map("".join, rows))

    return {
        "fire": fire,
        "whole program": whole_program,
        "distances": distances,
        "nearest end": nearest,
        "regions": lambda maze: nx.number_weakly_connected_components(graph_of(maze)),
        "count paths": paths,
        "word ladder": ladder,
    }


@pytest.mark.parametrize("name", solved_by_networkx())
def test_a_challenge_agrees_with_networkx(name):
    exercise, mazes = (
        FUNCTION_EXERCISES[name],
        [example("loops"), example("blocked"), drawn("S.#./..#E/##.#"), room(4, 5)],
    )
    cases = [*exercise.more_cases, *(case for maze in mazes for case in exercise.cases(maze))]
    answers = [solved_by_networkx()[name](*case.arguments) for case in cases]
    assert len(cases) >= len(mazes) and not any(map(exercise.rule, cases, answers))
    assert not any(exercise.rule(case, case.expected) for case in cases)


def test_a_ladder_whose_start_is_never_marked_is_told_so():
    def search(graph, start, end):
        previous = {}
        queue = deque([start])
        while queue:
            node = queue.popleft()
            if node == end:
                path = [end]
                while path[-1] in previous:
                    path.append(previous[path[-1]])
                return path[::-1]
            for other in graph[node]:
                if other not in previous:
                    previous[other] = node
                    queue.append(other)

    report = feedback("word ladder", search)
    assert "start" in report.headline and report.failure.run.last > 0


def test_a_count_that_lists_every_path_is_called_slow_and_not_endless():
    def count_them(maze):
        level, ways = levels(maze, maze.start), [maze.start]
        for cell in ways:
            ways += [other for other in maze.neighbors(cell) if level[other] > level[cell]]
        return ways.count(maze.end)

    assert "far too much work" in feedback("count paths", count_them).headline


def test_is_valid_move_is_tried_on_the_lessons_maze_too():
    def is_valid_move(maze, cell):
        return maze.shape != (2, 13) and maze.is_open(cell)

    assert feedback("is_valid_move", is_valid_move)
    assert feedback("is_valid_move", is_valid_move, maze=room(2, 13)).maze == room(2, 13)


def distances_up_to_the_end(maze):
    moves, queue = np.full(maze.shape, -1), deque([maze.start])
    moves[maze.start] = 0
    while queue and (cell := queue.popleft()) != maze.end:
        for other in maze.neighbors(cell):
            if moves[other] < 0:
                moves[other] = moves[cell] + 1
                queue.append(other)
    return moves


def as_the_crow_flies(maze, ends):
    return min(ends, key=lambda end: abs(end[0] - maze.start[0]) + abs(end[1] - maze.start[1]))


def depth_first_ladder(graph, start, end):
    stack = [[start]]
    while stack:
        path = stack.pop()
        if path[-1] == end:
            return path
        stack += [[*path, other] for other in graph[path[-1]] if other not in path]
    return None


@pytest.mark.parametrize(
    ("name", "function", "message"),
    [
        ("distances", distances_up_to_the_end, "should hold 2, but yours holds -1"),
        ("distances", lambda maze: {maze.start: 0}, "a grid of numbers, 1 by 2"),
        ("nearest end", as_the_crow_flies, "None can be reached"),
        ("nearest end", lambda maze, ends: ends[0], "2 moves away, but (0, 1) is only 1"),
        ("regions", lambda maze: 1, "S#E\nThe number of regions is 2, but yours gives 1."),
        ("regions", lambda maze: True, "yours gives True"),
        ("count paths", lambda maze: int(bfs(maze) is not None), "is 2, but yours gives 1"),
        ("fire", lambda grid, fires: 0, "The number of minutes is 1, but yours gives 0."),
        ("whole program", lambda text: text.replace(".", "*"), "There is no path"),
        ("whole program", lambda text: text if bfs(parse(text)) else None, "The stars do not join S to E"),
        ("whole program", lambda text: bfs(parse(text)) and text.replace("S", "*"), "must stay as they were"),
        ("whole program", lambda text: bfs(parse(text)) and text.replace(".", "*"), "a shortest path needs"),
        ("word ladder", depth_first_ladder, "can be done in 1"),
        ("word ladder", lambda graph, start, end: [start, end], "There is no path"),
        ("word ladder", lambda graph, start, end: graph["none"], "KeyError"),
    ],
)
def test_a_challenge_shows_where_a_likely_slip_goes_wrong(name, function, message):
    report = feedback(name, function)
    assert not report and message in str(report)


def test_a_challenge_that_reads_the_notebooks_graph_is_told_so():
    scope = {"ladders": {"COLD": ["CORD"]}}
    run_cell("def search(graph, start, end):\n    return ladders[start]", scope)
    report = feedback("word ladder", scope["search"])
    assert "it uses ladders, a global" in report.headline and "line 2, in search: return" in str(report)


@pytest.mark.parametrize(("exercise", "name"), [("BFS bug", "slow_bfs"), ("DFS bug", "jumpy_dfs")])
@pytest.mark.parametrize("course", [list(LESSONS.values()), list(map(cells_of, FIRST_RELEASE))])
def test_a_bug_hunt_is_not_attempted_until_its_code_is_changed(course, exercise, name):
    source = next(cell.source for cells in course for cell in cells if cell.source.startswith(f"def {name}"))
    for code, sign in [(source, "○"), (source.replace("visited", "seen"), "✗")]:
        scope = {"deque": deque, "reconstruct_path": reconstruct_path}
        run_cell(code.rpartition("\n")[0], scope)
        assert sign in feedback(exercise, scope[name])._repr_mimebundle_()[0]["text/html"]


@pytest.mark.parametrize("name", FUNCTION_EXERCISES)
def test_a_challenge_stops_an_endless_loop_and_survives_any_answer(name):
    def endless(*_):
        while True:
            pass

    def untouched(*_): ...

    assert "Stopped" in str(feedback(name, endless))
    assert "not attempted" in str(feedback(name, untouched))
    for value in ("?", [], [[1], 2], {1: 2}, np.zeros((2, 2)), [np.zeros(2)] * 2, 10**400, [([],)], len):
        assert not feedback(name, value)
        assert not feedback(name, lambda *_, value=value: value)


def nearest_by_bfs(maze, ends):
    paths = filter(None, (bfs(maze.replace(end=end)) for end in ends))
    return min(paths, key=len, default=[None])[-1]


@pytest.mark.parametrize(
    ("name", "function"),
    [
        ("nearest end", nearest_by_bfs),
        ("BFS bug", lambda maze: bfs(maze)),
        ("is_valid_move", lambda maze, cell: maze.is_open(cell)),
    ],
)
def test_borrowed_work_passes_in_a_lesson_but_not_as_homework(name, function):
    assert feedback(name, function)
    assert "is not accepted" in str(feedback(name, function, strict=True))
