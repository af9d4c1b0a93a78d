"""The one lambda that turns `solve(grid, start, end)` or `bfs(graph, source, target)` into a solver."""

import inspect
from collections.abc import Callable


def adapter_advice(function: Callable[..., object], name: str) -> str | None:
    """How to pass a function that needs more than a maze, if its parameters are a common set.

    >>> print(adapter_advice(lambda graph, source, target: None, "bfs"))  # doctest: +ELLIPSIS
    Pass this in its place: lambda maze: bfs(maze.to_graph(), maze.start, maze.end)
    ...
    """
    parameters = inspect.signature(function).parameters.values()
    needed = [p.name.lower() for p in parameters if p.default is p.empty and p.kind < p.VAR_POSITIONAL]
    ends = {3: "maze.start, maze.end", 5: "*maze.start, *maze.end"}.get(len(needed))
    if not ends:
        return None
    # The name only decides which of the two is offered first.
    forms = {"maze.to_grid()": "a grid with 1 for a wall", "maze.to_graph()": "a dict of neighbors"}
    first, other = reversed(forms) if needed[0].startswith(("graph", "adj")) or needed[0] == "g" else forms
    return (
        f"Pass this in its place: lambda maze: {name}({first}, {ends})\n"
        f"That gives it {forms[first]}. For {forms[other]}, write {other}; for the Maze itself, maze."
    )
