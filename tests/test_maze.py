import copy
import pickle

import networkx as nx
import numpy as np
import pytest
from samples import drawn, graph_of

from mazelib import Direction, Maze, MazeError, example, generate, reconstruct_path, validate_path


def test_around_lists_everything_and_neighbors_only_the_open_cells():
    maze = drawn("S#/.E")
    assert maze.around((0, 0)) == [(0, 1), (0, -1), (-1, 0), (1, 0)] == [way.value for way in Direction]
    assert maze.neighbors((0, 0)) == [(1, 0)]
    assert maze.in_bounds((0, 1)) and not maze.is_open((0, 1))
    assert not any(map(maze.is_open, [(-1, 0), (0, -2), (2, 0), (1, 2)]))
    assert maze.replace(directions="UR").around((1, 0)) == [(0, 0), (1, 1)]


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda maze: pickle.loads(pickle.dumps(maze))])
def test_a_maze_is_a_value_that_cannot_change(clone):
    maze = clone(example())
    assert {maze} == {example()} and maze != maze.replace(directions="LDRU")
    with pytest.raises(ValueError, match="WRITEABLE"):
        maze.walls.flags.writeable = True
    with pytest.raises(AttributeError):
        maze.start = (1, 1)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"start": (0, 1)}, r"in a wall.*did you mean start=\(1, 0\)"),
        ({"end": (5, 5)}, "off the grid"),
        ({"end": "11"}, "two whole numbers"),
        ({"directions": "RR"}, "at most once"),
        ({"directions": "NESW"}, "letters R, L, U and D"),
        ({"directions": ""}, "not a direction order"),
    ],
)
def test_a_bad_change_is_refused_with_its_remedy(change, message):
    with pytest.raises(MazeError, match=message):
        drawn("S#/.E").replace(**change)


def test_the_constructor_takes_only_a_grid_of_booleans():
    with pytest.raises(MazeError, match="use parse"):
        Maze(np.zeros((2, 2)), (0, 0), (1, 1))


def test_an_unknown_example_lists_the_known_ones():
    with pytest.raises(MazeError, match="tiny, small"):
        example("huge")


@pytest.mark.parametrize("rows", range(1, 10))
@pytest.mark.parametrize("cols", [1, 2, 3, 4, 9, 12])
def test_a_generated_maze_has_its_size_and_is_perfect(rows, cols):
    maze = generate(rows, cols, seed=rows * cols)
    assert (maze.shape, maze.start, maze.end) == ((rows, cols), (0, 0), (rows - 1, cols - 1))
    assert nx.is_tree(graph_of(maze).to_undirected())


@pytest.mark.parametrize(("share", "loops"), [(0.1, 10), (0.5, 50), (1, 100)])
def test_loops_is_the_share_of_walls_between_corridors_that_is_opened(share, loops):
    assert len(nx.cycle_basis(graph_of(generate(21, 21, loops=share, seed=1)).to_undirected())) == loops


def test_a_seed_gives_the_same_maze_in_every_release():
    assert generate(6, 9, loops=0.3, seed=1) == drawn(
        "S#...#.../.#.###.#./.#.###.#./.......#./.#.###.#./.#......E"
    )
    assert generate(5, 7, seed="row 3, seat 4") == drawn("S....../##.###./...#.#./.###.#./.....#E")


@pytest.mark.parametrize("bad", [{"rows": 0}, {"cols": 2.5}, {"loops": 2}, {"seed": []}, {"rows": 10**7}])
def test_generate_refuses_bad_arguments(bad):
    with pytest.raises(MazeError):
        generate(**{"rows": 5, "cols": 5} | bad)


def test_reconstruct_path_reads_a_dict_or_a_grid():
    for previous in ({(0, 1): (0, 0)}, [[None, (0, 0), None]], np.array([[[-1, -1], [0, 0], [-1, -1]]])):
        assert reconstruct_path(previous, (0, 0), (0, 1)) == [(0, 0), (0, 1)]
        assert reconstruct_path(previous, (0, 0), (0, 0)) == [(0, 0)]
        assert reconstruct_path(previous, (0, 0), (0, 2)) is None
    with pytest.raises(MazeError, match="circle"):
        reconstruct_path({(0, 1): (0, 2), (0, 2): (0, 1)}, (0, 0), (0, 2))


@pytest.mark.parametrize(
    ("path", "message"),
    [
        (None, "list of"),
        ([], "empty"),
        ([(1, 0), (1, 1)], "begins at"),
        ([(0, 0), (0, 1), (1, 1)], "Move 1.*wall"),
        ([(0, 0), (-1, 0)], "Move 1.*leaves the grid"),
        ([(0, 0), (1, 1)], "Move 1.*not one move"),
        ([(0, 0), (1, 0), (0, 0)], "Move 2.*already on the path"),
        ([(0, 0), (1, 0)], "stops at"),
        ([(0, 0), 7], "Item 1"),
    ],
)
def test_validate_path_names_the_first_bad_step(path, message):
    with pytest.raises(MazeError, match=message):
        validate_path(drawn("S#/.E"), path)
