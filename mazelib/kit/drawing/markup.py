"""The words beside the pictures, as HTML: the sentence, the frontier, the variables and the source."""

import re
from collections.abc import Iterable, Set
from html import escape
from importlib.resources import files
from string import Template

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from mazelib import solvers
from mazelib.kit.drawing import style
from mazelib.kit.execution import source_of
from mazelib.kit.tracing import Moment, Run, action, ending, sentence
from mazelib.maze import Cell
from mazelib.wording import count

CSS = Template(files(__package__).joinpath("markup.css").read_text("utf-8")).substitute(vars(style))
LISTING_JS = files(__package__).joinpath("listing.js").read_text("utf-8")


def prose(text: str) -> str:
    """Text as HTML, in which no line ends in the middle of a cell such as (2, 1)."""
    return re.sub(r"\(-?\d+, -?\d+\)", r'<span style="white-space: nowrap">\g<0></span>', escape(text))


def block(classes: str, text: str) -> str:
    """Text as a paragraph of these CSS classes; nothing for no text."""
    return text and f'<div class="{classes}">{prose(text)}</div>'


def _cell(cell: Cell | None) -> str:
    return f"({cell[0]},{cell[1]})" if cell else "…"


def waiting(moment: Moment, room: int, mark: bool = True) -> tuple[str, list[tuple[str, str]]]:
    """The frontier's heading, and its items from oldest to newest, each with its CSS classes."""
    run = moment.run
    if run.frontier is None:
        return "" if run.outcome.unwritten else "frontier: not kept, or not recognized in this solver", []
    total, shown = moment.waiting(room)
    if not total:
        return f"{run.frontier.name}: empty", []
    items = []
    for item in shown:
        if item is None:
            items.append((f"… {total - len(shown) + 1:,} more …", "gap"))
            continue
        classes = {
            "path": item.is_path,
            "new": mark and item.new,
            "out": mark and item.next_out,
            "current": item.current,
        }
        names = ["chip", *(name for name, on in classes.items() if on)]
        items.append((" ".join(map(_cell, item.cells)), " ".join(names)))
    noun = "path" if shown[0] and shown[0].is_path else "cell"
    return f"{run.frontier.name}: {count(total, noun)}, {'start' if run.descends else 'oldest'} first", items


def cut_off(run: Run, name: str = "") -> str:
    """A warning, if the run ended before the solver returned."""
    if not run.outcome.stopped or run.outcome.unwritten:
        return ""
    taken = count(run.at(run.last).taken, "cell")
    return f"{name or run.name} was cut off after taking {taken}, so this is not a whole search."


def cut_off_html(run: Run, name: str = "") -> str:
    return block("mz-warning", cut_off(run, name))


def frontier_html(moment: Moment, room: int = 12, mark: bool = True) -> str:
    heading, items = waiting(moment, room, mark)
    chips = "".join(
        f'<span class="{" ".join("mz-" + name for name in classes.split())}">{text}'
        f"{' <small>next out</small>' * ('out' in classes)}</span>"
        for text, classes in items
    )
    return f'<div class="mz-frontier"><div class="mz-heading">{escape(heading)}</div>{chips}</div>'


def variables_html(moment: Moment) -> str:
    pairs = (f"<span><b>{escape(name)}</b> = {prose(text)}</span>" for name, text in moment.variables.items())
    whose = "<span><i>In the caller, at the marked line:</i></span>" if moment.in_caller else ""
    return f'<div class="mz-variables">{whose}{"".join(pairs)}</div>'


def error_html(error: BaseException) -> str:
    return f'<div class="mz-sentence mz-trouble" role="alert">{escape(str(error) or repr(error))}</div>'


def notes_html(notes: Iterable[str]) -> str:
    """Small print, such as what was assumed in reading a maze."""
    return block("mz-assumed", " ".join(notes))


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
    name = run.frontier.name if run.frontier else "frontier"
    rows = [["step", "action" if run.descends else "taken", f"{name} after", "newly visited"]]
    for moment in map(run.at, range(run.last + 1)):
        did = action(moment).replace(", ", ",") if run.descends else _cell(moment.current)
        frontier, new = moment.cells(run.frontier), moment.joined(run.visited)
        rows.append(
            [
                str(moment.step),
                did if moment.step else "",
                " ".join(map(_cell, frontier)),
                " ".join(map(_cell, new)),
            ]
        )
    return rows


class StepText:
    """All that stands beside the picture of one run, in a stepper or in an exported page."""

    def __init__(self, run: Run) -> None:
        self._source = source_of(run.functions)
        self._indices = {place: index for index, place in enumerate(self._source)}

    def listing(self) -> str:
        """The solver's source, colored. listing.js marks the line that `words` names."""
        text = "\n".join(self._source.values())
        colored = highlight(text, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)).split("\n")
        rows = "".join(
            f'<div data-line="{index}"><i>{number}</i>{colored[index]}</div>'
            for (_, number), index in self._indices.items()
        )
        if any(file == solvers.__file__ for file, _ in self._source):
            rows = f"<p>The lines are numbered as in the file mazelib/solvers.py.</p>{rows}"
        return f'<div class="mz-source">{rows or "Python has not kept the source of this function."}</div>'

    def words(
        self, moment: Moment, hidden: Set[str] = frozenset(), room: int = 11, variables: bool = True
    ) -> str:
        """The sentence, the frontier and the rest, less whatever would give a hidden part away."""
        warning = "" if moment.final else cut_off_html(moment.run)
        outcome = moment.run.outcome
        trouble = moment.final and not outcome.unwritten and (outcome.stopped or moment.run.fault)
        parts = [
            block("mz-sentence mz-trouble" if trouble else "mz-sentence", _sentence(moment, hidden)),
            warning,
        ]
        if "frontier" in hidden:
            parts.append('<div class="mz-frontier"><div class="mz-heading">frontier: hidden</div></div>')
        else:
            parts.append(frontier_html(moment, room, mark="sentence" not in hidden))
        if hidden <= {"code"}:
            parts += [_printed(moment), variables_html(moment) if variables else ""]
        if moment.by_line:
            parts.append(
                '<div class="mz-aside mz-by-line">A small step is one line, one call or one return.</div>'
            )
        if "code" not in hidden and (place := moment.place) and place in self._source:
            line = f"Line {place[1]}: {escape(self._source[place].strip())}"
            parts.append(f'<div class="mz-spoken" data-mz-here="{self._indices[place]}">{line}</div>')
        return "".join(parts)


def _sentence(moment: Moment, hidden: Set[str]) -> str:
    if "sentence" in hidden:
        return f"Step {moment.step}. The sentence is hidden."
    # The whole sentence says which neighbors join and which are visited; line by line, what is returned.
    if not hidden & {"frontier", "visited"}:
        return sentence(moment)
    did = f" {action(moment).capitalize()}." if moment.current else ""
    end = f" {ending(moment.run)}" if moment.final else ""
    return f"Step {moment.step}.{did}{end}"


def _printed(moment: Moment) -> str:
    text = escape(moment.printed.rstrip("\n"))
    return text and f'<div class="mz-heading">printed</div><div class="mz-printed"><div>{text}</div></div>'
