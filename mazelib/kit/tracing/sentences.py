"""Says in words what happened. A sentence claims nothing about a role that was not recognized.

After a change of wording, search tests/ and notebooks/ for the old words. tests/README.md says what to run.
"""

from mazelib.cell_facts import obstacle
from mazelib.kit.execution import brief, drops_result
from mazelib.kit.tracing.instrumentation import Call, History
from mazelib.kit.tracing.runs import Moment, Run
from mazelib.maze import BY_LETTER, Cell
from mazelib.wording import count


def summary(run: Run) -> str:
    """The result of a run, in one line."""
    taken = f"{count(run.at(run.last).taken, 'cell')} taken"
    if not run.last and not run.outcome.unwritten:
        taken = "its steps were not recognized"
    elif run.outcome.why and run.outcome.why != "crash":
        taken = f"cut off after {taken}"
    return f"{run.name} on the {run.maze.rows}x{run.maze.cols} maze: {taken}. {ending(run)}"


def action(moment: Moment) -> str:
    """What a step does, such as "enter (0, 1)". It begins the sentence, and is a still picture's title."""
    verb = "retreat from" if moment.retreat else "enter" if moment.run.descends else "take"
    return f"{verb} {moment.current}"


def _opening(moment: Moment) -> str:
    return action(moment).capitalize()


def ending(run: Run) -> str:
    """How the run ended."""
    if run.outcome.unwritten:
        return "Not attempted yet."
    if run.outcome.stopped:
        return run.outcome.stopped
    if run.fault or (run.ticks and run.history.pathless):
        return f"It returns {brief(run.outcome.value)}. {run.fault or ''}".rstrip()
    if run.path is not None:
        return f"The path has {count(len(run.path) - 1, 'move')}."
    if run.frontier and not run.at(run.last).cells(run.frontier):
        return "Nothing is left to try, so there is no path."
    return "It returns None: there is no path."


def sentence(moment: Moment) -> str:
    """The step in words; line by line, what the line does."""
    run = moment.run
    if not (moment.by_line and run.ticks):
        return f"Step {moment.step}. {step_sentence(run, moment.step)}"
    doing = _line(run.history, moment.time)
    return f"In step {moment.step}. {doing}" + (f" {ending(run)}" if moment.final else "")


def _line(history: History, time: int) -> str:
    call, event = history.call_at[time], history.events.get(time)
    if event is None:
        return f"Line {history.line_at[time].number} is about to run."
    if event == "exception":
        return "An error is raised."
    given = [brief(value) for value in call.arguments().values() if type(value) in (tuple, int)]
    at = f" at {given[0] if given[0][0] == '(' else ', '.join(given[:2])}" if given else ""
    return f"{call.code.co_name}{at} {_does(call, event, time)}."


def _does(call: Call, event: str, time: int) -> str:
    if event == "call":
        return "is called" if time == call.began else "goes on"
    if time != call.ended or (call.is_paused and call.result):
        return "yields"
    if call.result is None:
        return "is cut short by the error"
    if call.site and drops_result(call.site.code, call.offset) and call.result() != "None":
        return f"returns {call.result()}, which line {call.site.number} does not use"
    return f"returns {call.result()}"


def step_sentence(run: Run, step: int) -> str:
    """One sentence on a step; on the last, also how the run ended."""
    moment = run.at(step)
    restart = "A new search begins." if step in run.schedule.restarts else ""
    parts = [_set_aside(run, step), restart, _what_it_does(moment)]
    if step == run.last:
        parts += [_set_aside(run, step + 1), ending(run)]
    return " ".join(filter(None, parts))


def _what_it_does(moment: Moment) -> str:
    if not moment.step:
        return _before(moment)
    if moment.retreat:
        return _retreat(moment)
    if moment.final and moment.run.outcome.why:
        return _unfinished(moment)
    return _enter(moment) if moment.run.descends else _take(moment)


def _set_aside(run: Run, step: int) -> str:
    cells = run.schedule.skipped.get(step, [])
    reasons = [
        f"{cell} is {reason}" if (reason := obstacle(run.maze, cell)) else f"{cell} was taken before"
        for cell in cells[:3]
    ]
    more = f", and {len(cells) - 3} more" if len(cells) > 3 else ""
    return f"Set aside: {', '.join(reasons)}{more}." if cells else ""


def _before(moment: Moment) -> str:
    run = moment.run
    if not run.last:
        return "" if run.outcome.unwritten else "No cell was seen being taken."
    if waiting := moment.cells(run.frontier):
        return f"Before the first step: only {waiting[0]} is waiting."
    return f"Before the first step: the search will begin at {run.at(1).current}."


def _reasons_against(moment: Moment, marks_of: Moment) -> dict[Cell, str | None]:
    """For each cell around the current one, what stands against going there, such as "is a wall"."""
    run = moment.run
    assert moment.current
    around = run.maze.around(moment.current)
    reasons = dict.fromkeys(marks_of.near(run.visited, moment.current), "is already visited")
    reasons |= {cell: f"is {what}" for cell in around if (what := obstacle(run.maze, cell))}
    return {cell: reasons.get(cell) for cell in around}


def _listed(run: Run, verdicts: list[tuple[Cell, str]]) -> str:
    ways = (BY_LETTER[letter].name.lower() for letter in run.maze.directions)
    return ", ".join(f"{way} {cell} {verdict}" for way, (cell, verdict) in zip(ways, verdicts, strict=True))


def _joined(moment: Moment) -> list[Cell]:
    """The cells that join in a step, but for one that only begins the next search."""
    run, joined = moment.run, moment.joined(moment.run.frontier)
    return joined[:-1] if moment.step + 1 in run.schedule.restarts else joined


def _unfinished(moment: Moment) -> str:
    """The run broke off in this step. Only the neighbors that joined are known to have been tried."""
    joins = ", ".join(f"{cell} joins" for cell in _joined(moment)[:8])
    return f"{_opening(moment)}: {joins}." if joins and not moment.run.descends else f"{_opening(moment)}."


def _take(moment: Moment) -> str:
    run, joined = moment.run, _joined(moment)
    if moment.current == run.maze.end and moment.step == run.last and not joined:
        return f"{_opening(moment)}: it is the end."

    def verdict(cell: Cell, reason: str | None) -> str:
        if cell in joined:
            reason = reason or ("is taken already" if moment.has_taken(cell) else None)
            return f"joins although it {reason}" if reason else "joins"
        return reason or "does not join"

    # A take tries its neighbors before the marks that it makes.
    reasons = _reasons_against(moment, run.at(moment.step - 1))
    strays = "".join(
        f", {cell} joins although it is not one move away" for cell in joined[:8] if cell not in reasons
    )
    verdicts = [(cell, verdict(cell, reason)) for cell, reason in reasons.items()]
    return f"{_opening(moment)}: {_listed(run, verdicts)}{strays}."


def _enter(moment: Moment) -> str:
    run = moment.run
    following = run.at(min(moment.step + 1, run.last))
    ahead = following.current if following.step > moment.step and not following.retreat else None
    if moment.current == run.maze.end and not ahead:
        return f"{_opening(moment)}: it is the end."

    def verdict(cell: Cell, reason: str | None) -> str:
        if cell == ahead:
            return f"is next although it {reason}" if reason else "is next"
        passed_over = "must wait" if ahead else "is not tried"
        return reason or (passed_over if run.visited else "is open")

    verdicts = [(cell, verdict(cell, reason)) for cell, reason in _reasons_against(moment, moment).items()]
    return f"{_opening(moment)}: {_listed(run, verdicts)}."


def _retreat(moment: Moment) -> str:
    run, cell = moment.run, moment.current
    assert cell
    to = "".join(f" to {top}" for top in moment.cells(run.frontier, last=1))
    marked_before = cell in run.at(moment.step - 1).near(run.visited, cell)
    lifted = " and lift its mark" if marked_before and cell not in moment.near(run.visited, cell) else ""
    if cell == run.maze.end:
        return f"{_opening(moment)}{to}{lifted}, although it is the end."

    def verdict(other: Cell, reason: str | None) -> str:
        return reason or ("was entered before" if moment.has_taken(other) else "was not tried")

    verdicts = [(other, verdict(other, reason)) for other, reason in _reasons_against(moment, moment).items()]
    why = ""
    if all(text != "was not tried" for _, text in verdicts) and not moment.has_taken(run.maze.end):
        why = ". Nothing is left to try here" if run.at(moment.step - 1).retreat else ". It is a dead end"
    return f"{_opening(moment)}{to}{lifted}{why}: {_listed(run, verdicts)}."
