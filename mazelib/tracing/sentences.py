"""Says in words what happened in a step."""

from mazelib.maze import BY_LETTER, Cell, Maze
from mazelib.tracing.record import Run
from mazelib.tracing.values import brief


def count(number: int, noun: str) -> str:
    """For instance "1 move" or "2,000 moves"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def clipped(text: str, width: int) -> str:
    """Text on one line, cut to a width."""
    text = " ".join(text.split())
    return text if len(text) <= width else text[: width - 1] + "…"


def summary(run: Run) -> str:
    """The result of a run, in one line."""
    taken = count(run.search.taken(run.last), "cell")
    return f"{run.name} on the {run.maze.rows}x{run.maze.cols} maze: {taken} taken. {ending(run)}"


def ending(run: Run) -> str:
    """How the run ended."""
    if run.outcome.unwritten:
        return "Not attempted yet."
    if run.outcome.stopped:
        return run.outcome.stopped
    if run.fault:
        return f"It returns {brief(run.outcome.value)}. {run.fault}"
    if run.path is None:
        return "Nothing is left to try, so there is no path."
    return f"The path has {count(len(run.path) - 1, 'move')}."


def explain(run: Run, step: int) -> str:
    """One sentence on a step; on the last, also how the run ended."""
    parts = [_set_aside(run, step), _action(run, step)]
    if step == run.last:
        parts += [_set_aside(run, step + 1), ending(run)]
    return " ".join(filter(None, parts))


def _set_aside(run: Run, step: int) -> str:
    cells = run.search.dropped.get(step, [])
    reasons = [f"{cell} is {obstacle(run.maze, cell) or 'already visited'}" for cell in cells[:3]]
    more = f", and {len(cells) - 3} more" if len(cells) > 3 else ""
    return f"Set aside: {', '.join(reasons)}{more}." if cells else ""


def obstacle(maze: Maze, cell: Cell) -> str | None:
    """What keeps a move out of a cell, if anything."""
    return None if maze.is_open(cell) else "a wall" if maze.in_bounds(cell) else "off the grid"


def _action(run: Run, step: int) -> str:
    search, maze = run.search, run.maze
    cell, down = search.cell(step), search.rule == "down"
    if cell is None:
        if not run.last:
            return "" if run.outcome.unwritten else "No cell was seen being taken: try line by line."
        waiting = search.frontier.cells_at(int(search.times[0])) if search.frontier else []
        if search.frontier and waiting:
            return f"Before the first step: only {waiting[0]} is waiting."
        return f"Before the first step: the search will begin at {search.cell(1)}."

    joined = [] if down else search.joined(step)
    if search.retreats[step]:
        way = (
            search.frontier.cells[search.frontier.held(int(search.times[step]))[-1:]]
            if search.frontier
            else ()
        )
        to = "".join(f" to ({row}, {col})" for row, col in way)
        lifted = search.visited and cell not in search.visited.near(cell, int(search.times[step]))
        head = f"Retreat from {cell}{to}{' and lift its mark' if lifted else ''}"
    else:
        head = f"{'Enter' if down else 'Take'} {cell}"
        if cell == maze.end and step == run.last and not joined:
            return f"{head}: it is the end."

    # A descent tries its neighbors after the step's own mark; a take, before the marks that it makes.
    time = int(search.times[step if down and not search.retreats[step] else step - 1])
    visited = search.visited.near(cell, time) if search.visited else set()
    ahead = search.cell(step + 1) if down and step < run.last and not search.retreats[step + 1] else None
    verdicts = []
    for letter, other in zip(maze.directions, maze.around(cell), strict=True):
        bar = obstacle(run.maze, other) or ("already visited" if other in visited else None)
        if other in joined or (other == ahead and not search.retreats[step]):
            verdict = ("is next" if down else "joins") + (f" although it is {bar}" if bar else "")
        elif bar:
            verdict = f"is {bar}"
        elif search.retreats[step]:
            verdict = "led nowhere" if _entered_from(run, step, other) else "was not tried"
        elif down:
            verdict = "must wait" if ahead else "is not tried"
        else:
            verdict = "does not join" if search.frontier else "is open"
        verdicts.append(f"{BY_LETTER[letter].name.lower()} {other} {verdict}")
    strays = [other for other in joined if other not in maze.around(cell)]
    verdicts += [f"{other} joins although it is not one move away" for other in strays[:4]]
    return f"{head}: {', '.join(verdicts)}."


def _entered_from(run: Run, step: int, cell: Cell) -> bool:
    return bool((run.search.cells[1:step] == cell).all(axis=1).any())
