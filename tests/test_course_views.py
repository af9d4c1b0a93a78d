"""The lessons' own views: trees, the walk back, and measurements."""

from collections import deque
from io import BytesIO

import networkx as nx
import numpy as np
import pytest
from lesson_cells import run_cell
from matplotlib.colors import to_rgb
from PIL import Image
from samples import BFS, drawn, graph_of, room

from mazelib import (
    MazeError,
    bfs,
    bfs_paths,
    dfs,
    dfs_backtracking,
    dfs_stack,
    example,
    generate,
    shortest_path,
    trace,
)
from mazelib.course import (
    experiments,
    measure,
    plot_measures,
    plot_times,
    show,
    show_graph,
    show_heatmaps,
    show_tree,
    trace_table,
    walk,
    walk_back,
)
from mazelib.course.sliders import lay_out
from mazelib.kit.drawing import style
from mazelib.kit.drawing.board import Board


def test_the_tree_of_bfs_is_its_levels_and_that_of_dfs_is_deeper():
    maze = example("loops")
    wide, deep = (lay_out(trace(solver, maze)[-1].previous, maze.start) for solver in (bfs, dfs))
    levels = nx.single_source_shortest_path_length(graph_of(maze), maze.start)
    assert {cell: place.depth for cell, place in wide.items()} == levels
    assert deep[maze.end].depth == len(dfs(maze)) - 1 > levels[maze.end]
    assert len(set(wide.values())) == len(wide)


def test_a_tree_leaves_out_arrows_that_go_round_in_a_circle():
    previous = {(0, 0): (0, 1), (0, 1): (0, 0), (1, 1): (1, 2), (1, 2): (1, 1)}
    assert list(lay_out(previous, (0, 0))) == [(0, 0), (0, 1)]


@pytest.mark.parametrize("solver", [dfs_stack, dfs_backtracking])
@pytest.mark.parametrize("maze", [example("blocked"), example("corridor"), room(1, 1)])
def test_a_tree_can_be_shown_at_every_step(solver, maze):
    run = trace(solver, maze)
    tree = show_tree(run)
    for position in range(0, len(run), 3):
        tree.slider.value = position
        assert f"the tree has {len(run[position].previous) + 1} cell" in tree._note.value


@pytest.mark.parametrize("solver", [bfs, dfs_backtracking])
def test_a_step_of_the_tree_looks_the_same_whatever_was_shown_before(solver):
    run = trace(solver, example("small"))
    pictures = []
    for detour in (1, len(run) - 1):
        tree = show_tree(run)
        tree.slider.value = detour
        pictures.append(tree._image.value)
        tree.slider.value = 4
        pictures.append(tree._image.value)
    assert pictures[1] == pictures[3] and len(set(map(bytes, pictures))) == 3


def test_a_run_without_previous_has_no_tree():
    with pytest.raises(MazeError, match="bfs_paths keeps no `previous`"):
        show_tree(trace(bfs_paths, example("tiny")))


def test_the_walk_back_marks_the_arrow_that_it_has_just_followed():
    maze = drawn("S..E")
    view, columns = walk_back(trace(bfs, maze)[-1].previous, maze), []
    for position in range(5):
        view.slider.value = position
        pixels = np.asarray(Image.open(BytesIO(view._image.value)).convert("RGB"))
        marked = (pixels == np.round(np.multiply(to_rgb(style.CURRENT), 255))).all(axis=2)
        columns.append(np.flatnonzero(marked[:, marked.shape[1] // 2 :].any(axis=0)))
    assert [bool(len(each)) for each in columns] == [False, True, True, True, False]
    assert columns[1].mean() > columns[2].mean() > columns[3].mean()


def test_a_solver_whose_steps_are_not_recognized_is_not_said_to_take_no_cells():
    (measures,) = measure([lambda maze: shortest_path(maze)], [example("tiny")]).values()
    assert np.isnan([measures.taken, measures.peak, measures.stored]).all() and measures.moves == 4


def test_two_solvers_with_one_name_are_both_measured():
    results = measure([lambda maze: bfs(maze), lambda maze: dfs(maze)], [example("corridor")])
    assert {name: each.taken.tolist() for name, each in results.items()} == {
        "your function 1": [3],
        "your function 2": [8],
    }


def test_a_run_that_was_cut_off_is_not_measured(capsys):
    def forgetful(maze):
        queue = deque([maze.start])
        while (cell := queue.popleft()) != maze.end:
            queue.extend(maze.neighbors(cell))

    results = measure([forgetful], [drawn("S.E"), drawn("S.#E")])
    assert np.isnan(results["forgetful"].taken).tolist() == [False, True]
    assert "forgetful was cut off on 1 of 2 mazes" in capsys.readouterr().err
    assert "taken nan" in repr(plot_measures(both=results))


def test_a_queue_of_paths_is_measured_by_its_cells_however_long_they_are():
    peaks = []
    scope = {"deque": deque, "peaks": peaks}
    run_cell(BFS.replace("while queue:", "while queue:\n        peaks.append(sum(map(len, queue)))"), scope)
    paths = scope["my_bfs"]
    maze = generate(21, 21, seed=1)
    assert len(paths(maze)) > 40
    most = max(peaks)
    assert [each.peak.tolist() for each in measure([bfs_paths, paths], [maze]).values()] == [[most], [most]]


def test_the_heatmaps_of_each_solver_stand_in_a_column_with_both_ends_marked(monkeypatch):
    boards = []
    monkeypatch.setattr(Board, "png", lambda board: boards.append(board))
    show_heatmaps([bfs, dfs], generate(21, 31, seed=0))
    axes = [panel.ax for panel in boards[0].panels]
    assert [ax.get_title() for ax in axes] == [
        "bfs: visited",
        "dfs: visited",
        "bfs: previous",
        "dfs: previous",
    ]
    assert axes[0].get_position().x0 == axes[2].get_position().x0 < axes[1].get_position().x0
    assert all({"S", "E"} <= {text.get_text() for text in ax.texts} for ax in axes)


def test_a_broken_path_is_not_called_a_path():
    assert repr(show(drawn("S.E"), [(0, 0), (0, 2)])) == "2 cells, not a path from S to E"


def test_a_mean_is_written_at_the_height_of_the_mean(monkeypatch):
    monkeypatch.setattr(experiments, "_picture", lambda figure, lines: figure)
    figure = plot_measures(some=measure([bfs], [example("tiny"), example("loops")]))
    assert [(text.get_text(), text.get_position()[1]) for text in figure.axes[0].texts] == [("55", 55)]


def test_one_of_a_thing_is_not_plural():
    assert repr(show_graph(drawn("SE"))) == "2 nodes, 1 edge"
    assert repr(show_graph(room(1, 1))) == "1 node, 0 edges"
    assert repr(plot_times([bfs], drawn("SE"))) == "bfs: 1 move"
    assert repr(plot_times([lambda grid, start, end: [start, end]], drawn("SE"))).endswith(": 1 move")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: walk(example(), "RX"), "letters R, L, U and D"),
        (lambda: walk(room(103, 3), "R"), "for small mazes"),
        (lambda: trace_table(trace(bfs, room(15, 15))), "too many for a table"),
        (lambda: show_tree(bfs), "Expected a Trace"),
        (lambda: show_heatmaps([], example()), "list of solvers"),
        (lambda: measure(bfs, [example()]), "list of solvers"),
    ],
)
def test_a_view_refuses_what_it_cannot_show(call, message):
    with pytest.raises(MazeError, match=message):
        call()
