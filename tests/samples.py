"""Mazes and small helpers that several test files share."""

from random import Random

import networkx as nx
import numpy as np

import mazelib
from mazelib import Maze
from mazelib.kit.checking.mazes import drawn as drawn

SOLVERS = [
    getattr(mazelib, name) for name in "bfs bfs_paths dfs_stack dfs_recursive dfs_backtracking dfs".split()
]
# As a learner types it in a cell.
BFS = """\
def my_bfs(maze):
    queue, seen = deque([[maze.start]]), {maze.start}
    while queue:
        path = queue.popleft()
        if path[-1] == maze.end:
            return path
        for cell in maze.neighbors(path[-1]):
            if cell not in seen:
                seen.add(cell)
                queue.append([*path, cell])
    return None
"""


def room(rows, cols):
    return Maze(np.zeros((rows, cols), dtype=bool), (0, 0), (rows - 1, cols - 1))


def scattered(seed, longest=7, orders=("RLUD", "LDRU", "DULR", "UR", "RDL")):
    """Random walls, ends and direction order: with loops, often unsolvable, seldom square."""
    random = Random(seed)
    rows, cols = random.randint(1, longest), random.randint(1, longest)
    walls = np.array([[random.random() < 0.28 for _ in range(cols)] for _ in range(rows)])
    start, end = ((random.randrange(rows), random.randrange(cols)) for _ in range(2))
    walls[start] = walls[end] = False
    return Maze(walls, start, end, random.choice(orders))


def graph_of(maze):
    """The maze for networkx, built without the maze's own methods. Edges keep the direction order."""
    offsets = {"R": (0, 1), "L": (0, -1), "U": (-1, 0), "D": (1, 0)}
    graph = nx.DiGraph()
    graph.add_nodes_from(map(tuple, np.argwhere(~maze.walls).tolist()))
    for row, col in list(graph):
        others = [(row + offsets[letter][0], col + offsets[letter][1]) for letter in maze.directions]
        graph.add_edges_from(((row, col), other) for other in others if other in graph)
    return graph


def distance(maze):
    return nx.single_source_shortest_path_length(graph_of(maze), maze.start).get(maze.end)


def parts(widget, kind):
    """Every widget of a kind inside another."""
    inner = [part for child in getattr(widget, "children", ()) for part in parts(child, kind)]
    return [widget, *inner] if isinstance(widget, kind) else inner
