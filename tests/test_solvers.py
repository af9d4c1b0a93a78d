"""The solvers against the values worked out for the course, and against networkx."""

import networkx as nx
import numpy as np
import pytest
from samples import SOLVERS, distance, drawn, graph_of, room, scattered

from mazelib import (
    Maze,
    bfs,
    bfs_paths,
    dfs,
    dfs_backtracking,
    dfs_recursive,
    dfs_stack,
    example,
    generate,
    shortest_path,
    trace,
    validate_path,
)

TINY = "S 0 1/0 0 1/1 0 E"
SMALL = "S 0 1 0 0/0 0 1 0 1/1 0 0 0 1/1 1 0 1 0/0 0 0 0 E"
CORNERS = "-------/-@@@@@-/-----@-/-@@@-@-/-@---@-"


def test_bfs_marks_a_cell_when_it_joins_the_queue():
    run = trace(bfs, drawn(TINY))
    assert [(step.current, step.frontier, int(step.visited.sum())) for step in run] == [
        (None, [(0, 0)], 1),
        ((0, 0), [(0, 1), (1, 0)], 3),
        ((0, 1), [(1, 0), (1, 1)], 4),
        ((1, 0), [(1, 1)], 4),
        ((1, 1), [(2, 1)], 5),
        ((2, 1), [(2, 2)], 6),
        ((2, 2), [], 6),
    ]
    assert run.path == [(0, 0), (0, 1), (1, 1), (2, 1), (2, 2)]
    assert run[-1].previous[1, 1] == (0, 1)


def test_the_stack_goes_down_first_and_recursion_retreats_once():
    assert trace(dfs_stack, drawn(TINY)).order == [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2)]
    run = trace(dfs_recursive, drawn(TINY))
    assert run.order == [(0, 0), (0, 1), (1, 1), (1, 0), (2, 1), (2, 2)]
    assert [step.current for step in run if step.kind == "retreat"] == [(1, 0)]


@pytest.mark.parametrize(
    ("text", "solver", "order", "taken", "moves"),
    [
        (SMALL, bfs, "RLUD", 15, 8),
        (SMALL, dfs_stack, "RLUD", 11, 8),
        (SMALL, dfs_recursive, "RLUD", 14, 8),
        (SMALL, dfs_recursive, "LDRU", 11, 8),
        (CORNERS, bfs, "RLUD", 22, 10),
        (CORNERS, dfs_stack, "RLUD", 23, 10),
        (CORNERS, dfs_recursive, "RLUD", 11, 10),
        ("S.E/.#./...", bfs, "RLUD", 4, 2),
        ("S.E/.#./...", dfs_stack, "RLUD", 7, 6),
        ("S.E/.#./...", dfs_recursive, "RLUD", 3, 2),
        ("S.E/.#./...", dfs_recursive, "LDRU", 7, 6),
        ("S../.E./...", dfs_stack, "RLUD", 8, 2),
        ("S../.E./...", dfs_recursive, "RLUD", 5, 4),
        ("ES......", bfs, "RLUD", 3, 1),
        ("ES......", dfs_recursive, "RLUD", 8, 1),
    ],
)
def test_reference_values(text, solver, order, taken, moves):
    run = trace(solver, drawn(text).replace(directions=order))
    assert (len(run.order), len(run.path) - 1) == (taken, moves)


def test_the_examples_are_the_reference_mazes():
    assert [example(name) for name in ("tiny", "small", "corners")] == [*map(drawn, (TINY, SMALL, CORNERS))]


@pytest.mark.parametrize(("side", "entered"), [(3, 79), (4, 2_111), (5, 153_745)])
def test_lifting_marks_explodes_in_an_open_room(side, entered):
    maze = drawn("/".join(["S" + "." * (side - 1) + "#E", *["." * side + "##"] * (side - 1)]))
    assert len(trace(dfs_backtracking, maze).order) == entered
    assert len(trace(dfs_recursive, maze).order) == side * side


@pytest.mark.parametrize("seed", range(120))
def test_orders_and_lengths_agree_with_networkx(seed):
    maze = scattered(seed)
    graph = graph_of(maze)

    def until_the_end(cells):
        return cells[: cells.index(maze.end) + 1] if maze.end in cells else cells

    for solver in (bfs, bfs_paths):
        assert trace(solver, maze).order == until_the_end(list(nx.bfs_tree(graph, maze.start)))
    for solver in (dfs, dfs_recursive):
        assert trace(solver, maze).order == until_the_end(list(nx.dfs_preorder_nodes(graph, maze.start)))
    for solver in [*SOLVERS, shortest_path]:
        if solver is dfs_backtracking and maze.walls.size > 25:
            continue
        path = solver(maze)
        assert (path is None) == (distance(maze) is None)
        if path:
            validate_path(maze, path)
            assert solver not in (bfs, bfs_paths, shortest_path) or len(path) - 1 == distance(maze)


@pytest.mark.parametrize("seed", range(24))
def test_shortest_path_agrees_with_bfs_where_the_frontier_gets_wide(seed):
    random = np.random.default_rng(seed)
    walls = random.random((130, 150)) < [0, 0.1, 0.3][seed % 3]
    walls[100, seed % 2 :] = True  # a neck, or a barrier: wide, narrow, and wide again
    start, end = (50, 70), [(129, 149), (0, 149), (129, 0), (0, 0)][seed // 6]
    walls[start] = walls[end] = False
    maze = Maze(walls, start, end, ["RLUD", "DULR", "UR", "LDR", "RLUD"][seed % 5])
    path = shortest_path(maze)
    assert len(path or []) == len(bfs(maze) or [])
    if path:
        validate_path(maze, path)
        assert {type(number) for cell in path for number in cell} == {int}


@pytest.mark.parametrize("seed", range(150))
def test_shortest_path_agrees_with_networkx_wherever_its_halves_meet(seed):
    for maze in (
        scattered(seed, longest=45),
        generate(21, 25, loops=0.15, seed=seed).replace(start=(0, seed % 13 * 2)),
    ):
        path = shortest_path(maze)
        assert (path and len(path) - 1) == distance(maze)
        if path:
            validate_path(maze, path)


def test_dfs_works_at_a_depth_where_recursion_does_not():
    assert len(dfs(room(1, 20_000))) == 20_000
    assert "recursion limit" in trace(dfs_recursive, room(1, 20_000)).stopped


def test_backtracking_on_a_large_looped_maze_is_stopped():
    maze = generate(31, 31, loops=1, seed=0).replace(end=(1, 0), directions="RUDL")
    walled = maze.walls.copy()
    walled[29, 30] = walled[30, 29] = True
    assert "Stopped" in trace(dfs_backtracking, Maze(walled, (0, 0), (30, 30))).stopped
