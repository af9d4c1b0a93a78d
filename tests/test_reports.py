"""What a report says: only what the evidence shows."""

import re
from pathlib import Path

import numpy as np
import pytest
import source_solvers as cells
from lesson_cells import run_cell
from wrong_solvers import PAIRS, SETS, SHARED, WALLS, WRONG, define, slip, typed

from mazelib import check
from mazelib.course import feedback
from mazelib.kit.checking.answers import regions_by_flood_fill
from mazelib.kit.drawing.figures import answers_picture
from mazelib.kit.widgets.reports import answers_of


@pytest.fixture
def no_repairs(monkeypatch):
    monkeypatch.setattr("mazelib.kit.checking.repair.RepairSearch.repair", lambda _: None)


@pytest.mark.parametrize(
    ("function", "fact"),
    [
        (slip(*WRONG["marks on dequeue"][1:]), r"Line 15 put \(\d, \d\) in `queue` a second time"),
        (slip(SHARED, "path.pop()", "pass"), r"It retreats from \(\d, \d\), which is still in the path"),
        (slip(SETS, "seen.add(there)", "pass"), "The loop on line 5 was still going round"),
        (slip(WALLS, "r, c = b[r][c]", "pass"), "The loop on line 11 was still going round"),
        (slip(WALLS, "deque([maze.start])", "deque(maze.start)"), "line 8, in bfs_walls_only: r, c = "),
        (slip(cells.NESTED, "    go(maze.start)\n", ""), "The inner function go is never called"),
        (slip(SETS, "seen.add(there)", "seen.add(there); yield there"), "bfs_list_and_set has a yield in it"),
    ],
)
def test_with_no_repair_there_is_a_fact_and_no_line(function, fact, no_repairs):
    report = check(function, function.__name__[:3])
    assert re.search(fact, str(report)), str(report)
    assert (report.line, report.repair) == (None, None) and "Look at" not in str(report)


def test_with_no_source_the_report_is_the_symptom():
    scope = {}
    exec(compile("def f(maze):\n x = 0\n return 1 / x", "<lost>", "exec"), scope)
    report = check(scope["f"], "bfs")
    assert "line 3, in f" in str(report) and report.maze and report.line is None


def in_a_notebook(name, *sources):
    scope = dict(define("pass", "bfs_flat").__globals__)
    for source in sources:
        run_cell(source, scope)
    return scope[name]


MOVES = """\
def moves(maze, cell):
    around = [(row + down, col + across) for down, across in OFFSETS]
    return [other for other in around if maze.is_open(other)]
"""


@pytest.mark.parametrize(
    ("earlier", "source", "kind", "named"),
    [
        ("row, col = 0, 0", MOVES, "moves", "it uses row and col, global variables"),
        (
            "seen = np.zeros((5, 7), bool)",
            typed(SETS, "    seen = {maze.start}\n", ""),
            "bfs",
            "it uses seen,",
        ),
        ("todo = []", typed(SETS, "    todo = [maze.start]\n", ""), "bfs", "it uses todo,"),
    ],
)
def test_a_name_left_by_an_earlier_cell_is_the_headline(earlier, source, kind, named, no_repairs):
    report = check(in_a_notebook(re.match(r"def (\w+)", source)[1], earlier, source), kind)
    assert named in report.headline, str(report)


def test_a_global_that_no_repair_blames_does_not_take_the_place_of_the_symptom(no_repairs):
    source = "def moves(maze, cell):\n    return maze.neighbors(cell)[1:most]"
    headline = check(in_a_notebook("moves", "most = 9", source), "moves").headline
    assert "yet: it leaves out a valid move. Also, it uses most, a global" in headline


def test_constants_and_functions_from_earlier_cells_are_not_blamed():
    earlier = "steps = [(1, 0), (0, 1), (-1, 0), (0, -1)]\nNOTHING = None"
    source = typed(WALLS, "OFFSETS", "steps", "return None", "return NOTHING", "path[::-1]", "path")
    assert check(in_a_notebook(WALLS.__name__, earlier, source), "bfs").headline.endswith("is reversed.")


def test_a_constant_that_only_helps_to_say_where_to_write_is_not_blamed(no_repairs):
    source = typed(WALLS, "a[nr][nc] = True", "a[nr + zero[0]][nc] = True", "path[::-1]", "path")
    report = check(in_a_notebook(WALLS.__name__, f"zero = (0, 0)\n{source}"), "bfs")
    assert report.headline.endswith("is reversed.")


FROZEN = """\
from dataclasses import dataclass
@dataclass(frozen=True)
class Spot:
    seen: bool
def bfs(maze):
    Spot(False).seen = True
"""
NO_RETURN = """\
def usable(maze, cell):
    maze.is_open(cell)
def moves(maze, cell):
    return [other for other in maze.around(cell) if usable(maze, other)]
"""


@pytest.mark.parametrize(
    ("function", "kind", "false"),
    [
        (slip(cells.NESTED, "go(other)", "go(cell)"), "dfs", "never marked"),
        (slip(cells.LETTERS, "moves + letter", "letter + moves"), "bfs", "swapped"),
        (slip(WALLS, "nr < rows and 0 <= nc < cols", "nr < 5 and 0 <= nc < 7"), "bfs", "swapped"),
        (slip(cells.STACK, "pile.pop()", "[pile.pop()][0]"), "dfs", "pop(0)"),
        (slip(FROZEN), "bfs", "writes to the maze"),
        (slip(*WRONG["copies visited"][1:]), "dfs", "un-marks"),
        (slip(cells.NESTED, "if other not in links", "if True"), "dfs", "queue"),
        (define("f = lambda maze: 1 / 0", "f"), "bfs", "<lambda>"),
        (lambda maze: define(cells.OBJECT, "Search")(maze).todo, "bfs", "__init__"),
        (define(NO_RETURN, "moves"), "moves", "not attempted"),
        (slip(SETS, "neighbors", "around"), "bfs", "index"),
        (lambda maze, cell: maze.around(cell), "moves", "index"),
        (slip(PAIRS, "[*path, other]", "[*path, maze.around(path[0])[len(path) % 4]]"), "bfs", "visit order"),
    ],
)
def test_a_report_names_no_false_cause(function, kind, false, no_repairs):
    report = check(function, kind)
    assert report.attempted and false not in str(report), str(report)


def test_help_is_folded_and_homework_keeps_the_fix_back():
    function = slip(SETS, "pop(0)", "pop()  # <b>")
    html = check(function, "bfs")._repr_mimebundle_()[0]["text/html"]
    symptom, hint, fix = html.split("<details>")
    assert (
        "todo" not in symptom
        and "todo.pop()  # &lt;b&gt;" in hint
        and "pop(0)" not in hint
        and "pop(0)" in fix
    )
    assert "pop(0)" not in str(check(function, "bfs", strict=True)._repr_mimebundle_()[0]["text/html"])


VALID = "def is_valid_move(maze, cell):\n    row, col = cell\n"
VALID += "    return 0 <= row < maze.rows and 0 <= col < maze.cols and not maze.walls[row, col]\n"


@pytest.mark.parametrize(
    ("old", "new", "title", "line"),
    [
        ("row, col = cell", "col, row = cell", "off the grid", 2),
        ("0 <= row", "row", "off the grid", 3),
        ("row < maze", "row <= maze", "crashes", 3),
        ("not maze.walls", "maze.walls", "walls", 3),
        ("return ", "", "returns None", 3),
        ("return 0", "print(0", "returns None", 3),
    ],
)
def test_is_valid_move_gets_a_maze_a_line_and_a_repair(old, new, title, line):
    source = VALID.replace(old, new).replace("col]\n", "col])\n" if "print" in new else "col]\n")
    report = feedback("is_valid_move", define(source, "is_valid_move"))
    assert title in str(report).splitlines()[0] and report.maze and report.line == line, str(report)
    assert "is False" not in str(report) and feedback("is_valid_move", define(report.repair, "is_valid_move"))


def test_a_stub_that_a_finished_function_calls_is_named():
    source = "def is_valid_move(maze, cell):\n ...\ndef moves(maze, cell):\n"
    source += " return [c for c in maze.around(cell) if is_valid_move(maze, c)]"
    assert "moves needs is_valid_move, which is not attempted" in str(check(define(source, "moves"), "moves"))


@pytest.mark.parametrize("body", ["print(maze)", "maze.neighbors(maze.start)", "x = 1"])
def test_only_an_untouched_stub_is_not_attempted(body, no_repairs):
    assert "not attempted" not in str(check(define(f"def f(maze):\n {body}", "f"), "bfs"))


def test_a_gap_is_named_by_its_line():
    report = check(slip(SETS, "todo.pop(0)", "..."), "bfs")
    assert "gap left" in str(report) and report.line == 6


@pytest.mark.parametrize(
    ("function", "kind"),
    [
        (slip(WALLS, "path[::-1]", "path"), "bfs"),
        (lambda maze, cell: [c for c in maze.around(cell) if min(c) < 0 or maze.is_open(c)], "moves"),
        (lambda maze, cell: maze.neighbors(cell) * 2, "moves"),
    ],
)
def test_the_two_pictures_differ_below_their_titles(function, kind, no_repairs):
    report = check(function, kind)
    mine, model = (each._replace(title="") for each in answers_of(report.failure, report.maze))
    same, both = (answers_picture(report.maze, [mine, other], None, False) for other in (mine, model))
    assert same != both


def test_the_readme_shows_the_report_that_its_code_gets(capsys):
    readme = (Path(__file__).parents[1] / "README.md").read_text("utf-8")
    code, shown = re.search("```python\n(.*?)```\n\n```text\n(.*?)```", readme, re.DOTALL).groups()
    define(code, "my_bfs")
    assert capsys.readouterr().out == shown


def test_a_table_of_functions_is_a_constant_and_no_stray_variable(no_repairs):
    moves = "moves = [lambda r, c: (r + 1, c), lambda r, c: (r, c + 1)]"
    source = typed(SETS, "maze.neighbors(here)", "filter(maze.is_open, [move(*here) for move in moves])")
    report = check(in_a_notebook(SETS.__name__, moves, source), "bfs")
    assert "direction in which it never moves" in report.headline


def test_an_array_is_shown_by_its_numbers_and_a_whole_float_is_a_count(no_repairs):
    assert "Yours: [[0, 0]]" in str(feedback("distances", lambda maze: np.zeros(maze.shape, dtype=int)))
    assert feedback("regions", lambda maze: float(regions_by_flood_fill(maze)))


def test_a_verdict_shows_from_any_line_of_a_cell_unless_it_is_used(monkeypatch):
    shown = []
    monkeypatch.setattr("mazelib.kit.execution.bytecode.in_a_notebook", lambda: True)
    monkeypatch.setattr("IPython.display.display", shown.append)
    cell = (
        "feedback('previous', (0, 1))\ncheck(len, 'bfs')\nkept = check(len, 'bfs')\nfeedback('BFS bug', len)"
    )
    last = run_cell(cell, {"check": check, "feedback": feedback})
    assert [report.passed for report in shown] == [True, False] and not last
