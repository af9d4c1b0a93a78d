"""Says in words what happened in a step."""

from mazelib.geometry import obstacle
from mazelib.maze import BY_LETTER, Cell
from mazelib.tracing.record import Moment, Run
from mazelib.tracing.values import brief
from mazelib.words import count


def sentence(moment: Moment) -> str:
    """The step in words; in the middle of a step, where the run has got to."""
    run = moment.run
    if run.lines and moment.time != run.search.times[moment.step]:
        number, event = run.lines.numbers[moment.time], run.lines.events[moment.time]
        name = run.lines.calls[moment.time].code.co_name
        doing = {
            "call": f"{name} is called.",
            "return": f"{name} returns.",
            "exception": "An error is raised.",
        }
        return f"In step {moment.step}. " + doing.get(event, f"Line {number} is about to run.")
    return f"Step {moment.step}. {explain(run, moment.step)}"


def summary(run: Run) -> str:
    """The result of a run, in one line."""
    taken = count(run.at(run.last).taken, "cell")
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


def _action(run: Run, step: int) -> str:
    search, maze = run.search, run.maze
    cell, down = run.at(step).current, search.rule == "down"
    if cell is None:
        if not run.last:
            return "" if run.outcome.unwritten else "No cell was seen being taken: try line by line."
        waiting = run.at(0).cells(run.frontier)
        if search.frontier and waiting:
            return f"Before the first step: only {waiting[0]} is waiting."
        return f"Before the first step: the search will begin at {run.at(1).current}."

    joined = [] if down else run.at(step).joined(run.frontier)
    if search.retreats[step]:
        way = (
            search.frontier.cells[search.frontier.held(int(search.times[step]))[-1:]]
            if search.frontier
            else ()
        )
        to = "".join(f" to ({row}, {col})" for row, col in way)
        lifted = search.visited and cell not in run.at(step).cells(run.visited)
        head = f"Retreat from {cell}{to}{' and lift its mark' if lifted else ''}"
    else:
        head = f"{'Enter' if down else 'Take'} {cell}"
        if cell == maze.end and step == run.last and not joined:
            return f"{head}: it is the end."

    # A descent tries its neighbors after the step's own mark; a take, before the marks that it makes.
    time = int(search.times[step if down and not search.retreats[step] else step - 1])
    visited = set(Moment(run, step, time).cells(run.visited))
    ahead = run.at(step + 1).current if down and step < run.last and not search.retreats[step + 1] else None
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
