"""`worksheet`: a pencil-and-paper trace, with its answer key in a file of its own.

First come the rules that a sheet states, and then its layout. A rule is stated only if it gives the key.
"""

import textwrap
import zlib
from io import BytesIO
from itertools import count, pairwise
from pathlib import Path

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.text import Text

from mazelib import solvers
from mazelib.kit.drawing import PT, Board, MazePanel, PreviousPanel, Scene, markup, style
from mazelib.kit.execution import source_of
from mazelib.kit.exporting.output import is_untouched, pdf_metadata, sealed
from mazelib.kit.tracing import Run, Trace, ending, run_of, run_solver, sentence
from mazelib.maze import BY_LETTER, MazeError
from mazelib.safe_writing import FilePath, as_path, staged
from mazelib.wording import clipped

_TAKE_OLDEST = (
    "This is breadth-first search (BFS). Write the queue with its front on the left. "
    "Each step takes the cell at the front, which has waited longest, out of the queue."
)
_TAKE_NEWEST = (
    "Write the stack with its top on the right. Each step takes the cell on top, "
    "which joined last, out of the stack."
)
_AFTER_TAKING = [
    "Then try all its neighbors. Each one that is open and not yet visited is marked visited at once, "
    "joins at the right-hand end, and gets an arrow in previous that points to the cell taken.",
    "Stop after the step that takes E, without trying E's neighbors. E joining is not enough. "
    "If no cell is left to take, stop: there is no path.",
]
_ENTER = (
    "This is depth-first search (DFS). Write the stack with its top on the right. Step 1 enters S: it goes "
    "on the stack and is marked visited. Each later step looks at the cell on top. If that has an open "
    "neighbor that is not yet visited{}, enter the first such neighbor: put it on top, mark it "
    "visited, and give it an arrow in previous that points to the cell it was entered from."
)
_RETREAT = (
    "If it has none, retreat from it: take it off the stack. {} Each retreat has a row of its own. "
    'Say that the stack is S X Y, and Y has none. Then the action is "retreat from Y", the stack after it '
    "is S X, and nothing is newly visited. The next step looks at X again."
)
_CALL_STACK = (
    "This solver calls itself for each cell that it enters. The call stack is Python's list of the calls "
    "that have not yet returned: write the cell of each, the newest on the right."
)
_STOP_DESCENT = (
    "Stop after the step that enters E, and leave the stack as it is. "
    "If the stack becomes empty, stop: there is no path."
)
_RULES = {
    solvers.bfs: [_TAKE_OLDEST, *_AFTER_TAKING],
    solvers.dfs_stack: [_TAKE_NEWEST, *_AFTER_TAKING],
    solvers.dfs: [_ENTER.format(""), _RETREAT.format("It keeps its mark and its arrow."), _STOP_DESCENT],
    solvers.dfs_backtracking: [
        _ENTER.format(", and that it has not led to since it was last entered"),
        _RETREAT.format("Rub out its mark and its arrow, so that it can be entered again."),
        _STOP_DESCENT,
    ],
}


def worked_steps(run: Run) -> int:
    """The last step that a sheet fills in. A descent's first step only enters S, which shows too little."""
    return min(2 if run.descends else 1, run.last)


def table_of(run: Run) -> list[list[str]]:
    """The head and the rows. A descent has no step 0: some have S on the stack before they enter it."""
    table = markup.trace_rows(run)
    if run.descends and run.last:
        marked = table.pop(1)[-1]
        table[1][-1] = marked or table[1][-1]
    return table


def worked_example(run: Run) -> str:
    """Those steps in words."""
    moment = run.at(worked_steps(run))
    if moment.step < 2:
        return sentence(moment)
    if moment.retreat:
        return "Step 2 looks at S, which is on top, and retreats from it."
    return f"Step 2 looks at S, which is on top, and enters {moment.current}, an open, unvisited neighbor."


def rules_for(run: Run) -> tuple[list[str], Run] | None:
    """Rules that give this run's table, and a run that follows them. None for a search of another kind."""
    # On a small maze several may fit, so the solver's namesake is tried first.
    for solver in sorted(_RULES, key=lambda solver: solver.__name__ != run.name):
        model = run_solver(solver, run.maze)
        if _to_fill_in(model) == _to_fill_in(run) and _same_answers(model, run):
            short = ["This solver keeps whole paths. Write only the last cell of each."] * run.keeps_paths
            return [*_basics(run), *_RULES[solver], *short], model
    return None


def rules_from_source(run: Run) -> tuple[list[str], list[str]]:
    """For a search of another kind: what a step is, and the lines of the code to follow."""
    step = "enters a cell or retreats from one" if run.descends else "takes a cell and tries its neighbors"
    rules = [
        *_basics(run),
        f"Follow the code below until it returns. A step {step}. A cell that is taken out only to be "
        "skipped is no step. Write the cells that are held from the oldest to the newest.",
        "In previous, give each cell an arrow that points to the cell that the code records for it, if any.",
    ]
    return rules, list(source_of(run.functions).values())


def _to_fill_in(run: Run) -> tuple[bool, list[list[str]]]:
    return run.descends, markup.trace_rows(run)[2 + worked_steps(run) :]


def _same_answers(model: Run, run: Run) -> bool:
    """Do they agree on the worked cells and on `previous`, which tells marks lifted from marks kept?"""
    ours, theirs = model.at(model.last).links, run.at(run.last).links
    return model.order == run.order and theirs in (None, ours)


def _basics(run: Run) -> list[str]:
    order = ", ".join(BY_LETTER[letter].name.lower() for letter in run.maze.directions)
    cells = f"A cell is (row, col). Dark cells are walls. Always try a cell's neighbors in the order {order}."
    return [cells, _CALL_STACK] if run.frontier and run.frontier.name == "call stack" else [cells]


_MOST_STEPS, _LONGEST_SIDE = 100, 21
_WIDTH, _HEIGHT = 810, 1100  # in hundredths of an inch: fits both A4 and Letter
_COLUMNS = (40, 85, 215, 620, 770)
_ROOM = [(right - left) * 10 // 62 for left, right in pairwise(_COLUMNS)]  # in letters
_ROOMY, _TIGHT = (26, 38), (20, 30)  # the height of a row of the table, and of a cell of the maze at most
_LINE, _LETTERS, _TITLE_ROOM = 15, 126, 715  # the height and the length of a line of the rules; a width
_MOST_CODE = 40  # lines


def worksheet(trace: Trace, path: FilePath, *, title: str | None = None) -> Path:
    """Write a PDF: the maze, a blank trace table and a blank `previous` grid. Returns its path.

    The sheet states the rules of the search, and works the first step. The key to x.pdf goes in x_key.pdf.

    >>> from tempfile import TemporaryDirectory
    >>> from mazelib import bfs, example, trace
    >>> with TemporaryDirectory() as folder:
    ...     worksheet(trace(bfs, example("tiny")), f"{folder}/sheet.pdf").name
    'sheet.pdf'
    """
    run, target = run_of(trace), as_path(path)
    if target.suffix.lower() != ".pdf":
        raise MazeError(f"A worksheet is a PDF. End the name {target.name!r} with .pdf.")
    if run.outcome.stopped or run.fault or not run.frontier:
        raise MazeError(f"A worksheet needs a right solver whose frontier can be followed. {ending(run)}")
    if run.last > _MOST_STEPS or max(run.maze.shape) > _LONGEST_SIDE:
        raise MazeError(
            f"A worksheet takes at most {_MOST_STEPS} steps and {_LONGEST_SIDE} cells a side; this trace has "
            f"{run.last:,} steps on {run.maze.rows}x{run.maze.cols}. Try generate(5, 5)."
        )
    heading = clipped(f"Trace {run.name} by hand" if title is None else str(title), 100)
    key_name = f"{target.resolve().stem}_key{target.resolve().suffix}"
    with staged(target, lambda old: is_untouched(old, "key" if old.name == key_name else "sheet")) as sheet:
        for kind, file in ("sheet", sheet), ("key", sheet.with_name(key_name)):
            with style.own_settings(), PdfPages(content := BytesIO(), metadata=pdf_metadata(heading)) as pdf:
                for page in _pages(run, heading, key=kind == "key"):
                    pdf.savefig(page)
            file.write_bytes(sealed(content.getvalue(), kind))
    return target


def _instructions(run: Run) -> tuple[list[str], list[str], Run]:
    """The sheet's lines of prose, its lines of code, and the run whose `previous` is the key's."""
    code: list[str] = []
    if known := rules_for(run):
        rules, model = known
    else:
        (rules, code), model = rules_from_source(run), run
        if not 0 < len(code) <= _MOST_CODE:
            rules[1] = rules[1].replace("the code below", f"your copy of {run.name}")
            code = []
    rules.append(
        "Fill in a row for each step; some rows will be left over. The right-hand grid is previous. "
        "If you get to E, draw on the maze the path that the arrows give."
    )
    lines = []
    for number, rule in enumerate(rules, 1):
        lines += textwrap.wrap(rule, _LETTERS, initial_indent=f"{number}. ", subsequent_indent="    ")
    lines += ["", *textwrap.wrap(f"The first rows are done for you. {worked_example(run)}", _LETTERS)]
    return lines, code, model


def _pages(run: Run, heading: str, key: bool) -> list[Figure]:
    """Tight rows, if they save a page."""
    roomy = _laid_out(run, heading, key, *_ROOMY)
    return roomy if len(roomy) == 1 else min(roomy, _laid_out(run, heading, key, *_TIGHT), key=len)


def _laid_out(run: Run, heading: str, key: bool, row: int, cell: int) -> list[Figure]:
    maze = run.maze
    prose, code, model = _instructions(run)
    panels = [MazePanel(maze, "maze"), PreviousPanel(maze, "previous")]
    if key:  # what was assumed in reading the maze is for the instructor
        prose, code = textwrap.wrap(" ".join(maze.notes), _LETTERS), []
    above, size = 98 + _LINE * (len(prose) + len(code)), style.Size(3 * _WIDTH // 2, 190, 13, cell)
    height = Board(panels, size, above=above, keys=False).height
    board = Board(panels, size, above=above, below=_HEIGHT - height, keys=False)
    arrows = Scene(model).previous_codes(model.at(model.last if key else worked_steps(run)))
    board.paint([(panels[0].blank(), run.path if key else None), (arrows, None)])

    label = f"maze {zlib.crc32(str(maze).encode()) % 10_000:04}"  # pairs a sheet with its key
    pages = [board.figure]
    title = _write(pages[0], 40, 36, f"Answer key: {heading}" if key else heading, 19)
    wide = title.get_window_extent().width * 100 / pages[0].dpi
    title.set_fontsize(19 * PT * min(1, _TITLE_ROOM / max(wide, 1)))
    _write(pages[0], 40, 66, f"{label}      {ending(run) if key else 'Name: ' + '_' * 40}", 12)
    for index, line in enumerate([*prose, *code]):
        family = "sans-serif" if index < len(prose) else "monospace"
        _write(pages[0], 40, 92 + _LINE * index, line, 11.5, family)

    _table(pages, height + 14, run, f"{'Answer key, ' * key}{label}", key, row)
    return pages


def _table(pages: list[Figure], y: float, run: Run, label: str, key: bool, least: int) -> None:
    """Draw the table from `y` down, adding pages as needed. No row is lower than `least`."""
    head, *table = table_of(run)
    rows = {int(row[0]): list(map(textwrap.fill, row, _ROOM)) for row in table}
    heights = {step: least + 14 * max(text.count("\n") for text in row) for step, row in rows.items()}
    _row(pages[-1], y, least, head)
    y += least
    # Blank rows are all alike and fill the last page, so that they do not tell when to stop.
    for step in count(min(rows)):
        if key and step > run.last:
            return
        row = rows[step] if key or step <= worked_steps(run) else [str(step)]
        tall = heights[step] if len(row) > 1 else max(heights.values())
        if y + tall > _HEIGHT - 36:
            if step > run.last + 1:
                return
            pages.append(Figure(figsize=(_WIDTH / 100, _HEIGHT / 100)))
            _write(pages[-1], 40, 36, f"{label}, continued", 12)
            _row(pages[-1], 64, least, head)
            y = 64 + least
        _row(pages[-1], y, tall, row)
        y += tall


def _write(page: Figure, x: float, y: float, text: str, size: float, family: str = "sans-serif") -> Text:
    left, top = x / _WIDTH, 1 - y / _HEIGHT
    return page.text(left, top, text, va="top", fontsize=size * PT, family=family, parse_math=False)


def _row(page: Figure, y: float, tall: float, texts: list[str]) -> None:
    for x, text in zip(_COLUMNS, texts, strict=False):
        _write(page, x + 5, y + min(7, (tall - 11) / 2), text, 11)
    for left, right in pairwise(_COLUMNS):
        corner, wide = (left / _WIDTH, 1 - y / _HEIGHT), (right - left) / _WIDTH
        page.add_artist(Rectangle(corner, wide, -tall / _HEIGHT, fill=False, ec="#777777", lw=0.5))
