"""The words beside the pictures, as HTML: the sentence, the frontier, the variables and the source."""

import re
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from string import Template

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from mazelib.drawing import style
from mazelib.maze import Cell
from mazelib.tracing.guard import code_of
from mazelib.tracing.lines import source_of
from mazelib.tracing.record import NEVER, Moment, Run, unpack
from mazelib.tracing.sentences import count, explain

CSS = Template(files(__package__).joinpath("markup.css").read_text("utf-8")).substitute(vars(style))


def prose(text: str) -> str:
    """Text as HTML, in which no line ends in the middle of a cell such as (2, 1)."""
    return re.sub(r"\(-?\d+, -?\d+\)", r'<span style="white-space: nowrap">\g<0></span>', escape(text))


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


def _cell(cell: Cell | None) -> str:
    return f"({cell[0]},{cell[1]})" if cell else "…"


def waiting(moment: Moment, room: int, mark: bool = True) -> tuple[str, list[tuple[str, str]]]:
    """The frontier's heading, and its items from oldest to newest, each with its CSS classes."""
    search = moment.run.search
    timeline = search.frontier
    if timeline is None:
        absent = "frontier: not kept, or not recognized in this solver"
        return "" if moment.run.outcome.unwritten else absent, []
    held = timeline.held(moment.time)
    order = "start first" if search.rule == "down" else "oldest first"
    heading = f"{timeline.name}: {count(len(held), 'path' if timeline.trail else 'cell')}"
    if not len(held):
        return f"{timeline.name}: empty", []
    ends = {"oldest": held[0], "newest": held[-1], "down": held[-1]}
    soonest = held[timeline.died[held].argmin()]
    out = soonest if timeline.died[soonest] < NEVER and search.rule != "down" else ends.get(search.rule)
    room = room // 3 if timeline.trail else room
    front = room - 1 if out != held[-1] else 1  # keep the busy end in sight
    shown = held.tolist() if len(held) <= room + 1 else [*held[:front], None, *held[front - room :]]
    before = int(search.times[moment.step - 1]) if moment.step else NEVER
    items = []
    for index in shown:
        if index is None:
            items.append((f"… {len(held) - room:,} more …", "gap"))
            continue
        cells = list(timeline.trail(index) if timeline.trail else unpack(timeline.cells[index : index + 1]))
        cells = cells if len(cells) <= 40 else [*cells[:3], None, *cells[-9:]]
        classes = {
            "chip": True,
            "path": timeline.trail,
            "new": timeline.born[index] > before,
            "out": mark and index == out,
            "current": search.rule == "down" and index == out and not moment.retreat,
        }
        items.append((" ".join(map(_cell, cells)), " ".join(name for name, on in classes.items() if on)))
    return f"{heading}, {order}", items


def sentence_html(moment: Moment) -> str:
    outcome = moment.run.outcome
    trouble = moment.final and not outcome.unwritten and (outcome.stopped or moment.run.fault)
    return f'<div class="mz-sentence{" mz-trouble" * bool(trouble)}">{prose(sentence(moment))}</div>'


def frontier_html(moment: Moment, room: int = 12, mark: bool = True) -> str:
    heading, items = waiting(moment, room, mark)
    chips = "".join(
        f'<span class="{" ".join("mz-" + name for name in classes.split())}">{text}'
        f"{' <small>next out</small>' * ('out' in classes)}</span>"
        for text, classes in items
    )
    return f'<div class="mz-frontier"><div class="mz-heading">{escape(heading)}</div>{chips}</div>'


def variables_html(moment: Moment) -> str:
    lines = moment.run.lines
    variables = lines.variables(moment.time) if lines and lines.calls else {}
    pairs = (f"<span><b>{escape(name)}</b> = {prose(text)}</span>" for name, text in variables.items())
    return f'<div class="mz-variables">{"".join(pairs)}</div>'


def error_html(error: BaseException) -> str:
    return f'<div class="mz-sentence mz-trouble" role="alert">{escape(str(error) or repr(error))}</div>'


def table_html(rows: Iterable[Iterable[object]]) -> str:
    """A table whose first row is its head."""
    tags = ("th", "td")
    body = (
        "<tr>" + "".join(f"<{tags[k > 0]}>{escape(str(item))}</{tags[k > 0]}>" for item in row) + "</tr>"
        for k, row in enumerate(rows)
    )
    return f'<table class="mz-table">{"".join(body)}</table>'


def trace_rows(run: Run) -> list[list[str]]:
    """The pencil-and-paper trace: a head, and a row for each step."""
    search = run.search
    name, down = search.frontier.name if search.frontier else "frontier", search.rule == "down"
    rows = [["step", "action" if down else "taken", f"{name} after", "newly visited"]]
    for step, time in enumerate(search.times.tolist()):
        verb = ("retreat from " if search.retreats[step] else "enter ") if down else ""
        frontier = search.frontier.cells_at(time) if search.frontier else []
        new = (
            search.visited.joined(int(search.times[step - 1]) if step else -1, time) if search.visited else []
        )
        taken = verb + _cell(search.cell(step)) if step else ""
        rows.append([str(step), taken, " ".join(map(_cell, frontier)), " ".join(map(_cell, new))])
    return rows


class Listing:
    """A solver's source, colored once, with any one line highlighted."""

    def __init__(self, run: Run) -> None:
        codes = [call.code for call in dict.fromkeys(run.lines.calls)] if run.lines else []
        source = source_of(list(dict.fromkeys(filter(None, [*codes, code_of(run.solver)]))))
        colored = highlight(
            "\n".join(source.values()), PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)
        )
        self.lines = dict(zip(source, colored.split("\n"), strict=False))

    def place(self, moment: Moment) -> tuple[str, int] | None:
        lines = moment.run.lines
        if not (lines and lines.calls):
            return None
        return lines.calls[moment.time].code.co_filename, lines.numbers[moment.time]

    def html(self, here: tuple[str, int] | None) -> str:
        rows = "".join(
            f'<div data-line="{index}"{" class=mz-here" * (place == here)}><i>{place[1]}</i>{code}</div>'
            for index, (place, code) in enumerate(self.lines.items())
        )
        return f'<div class="mz-source">{rows or "Python has not kept the source of this function."}</div>'
