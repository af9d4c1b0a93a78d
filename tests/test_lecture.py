"""The lecture's pictures and stored outputs keep its answers back. browser/ holds the test of its words."""

import re
from io import BytesIO

import ipywidgets as w
import numpy as np
import pytest
from lesson_cells import GUIDE, cells_of, run_cell
from matplotlib.colors import to_rgb
from PIL import Image
from samples import parts

from mazelib import bfs, dfs, dfs_recursive, dfs_stack, example, trace
from mazelib.cell_facts import levels
from mazelib.cli import lessons
from mazelib.course import measure
from mazelib.kit.drawing import style
from mazelib.kit.drawing.board import smaller

IMPORTS, *PARTS = (c for c in cells_of(lessons()[0].with_name("lecture.ipynb")) if c.cell_type == "code")


def pixels_of(color, view):
    picture = np.asarray(Image.open(BytesIO(parts(view, w.Image)[0].value)).convert("RGB"))
    return int((picture == np.round(np.multiply(to_rgb(color), 255))).all(axis=2).sum())


@pytest.mark.parametrize(
    ("step", "part", "color"), [(1, "frontier", style.FRONTIER), (3, "previous", style.POINTS["up"])]
)
def test_the_picture_of_part_a_shows_an_answer_only_after_its_reveal(step, part, color):
    view = run_cell(f"{IMPORTS.source}\n{PARTS[0].source}", {})
    in_the_legend = pixels_of(color, view)
    view.slider.value = step
    assert pixels_of(color, view) == in_the_legend
    next(box for box in parts(view, w.Checkbox) if box.description == part).value = True
    assert pixels_of(color, view) > in_the_legend + 5_000


def test_no_stored_output_tells_a_result():
    stored = [output.get("data", {}) for part in PARTS for output in part.outputs]
    assert sum("image/png" in data for data in stored) == 6
    for data in stored:
        words = data.get("text/plain", "") + data.get("text/html", "").partition("<style>")[0]
        assert not re.search(r"\d|✗|newest|pop", words)


def test_a_still_of_a_race_in_a_lecture_is_its_start():
    view = run_cell(f"{IMPORTS.source}\n{PARTS[3].source}", {})
    assert view.slider.value == 0
    assert view._as_picture().png == smaller(bytes(parts(view, w.Image)[0].value))


def test_the_guides_answers_are_true():
    tiny, garden, room = example("tiny"), example("garden"), example("room")
    breadth, depth = trace(bfs, tiny), trace(dfs_recursive, tiny)
    assert breadth[2].current == breadth[3].previous[1, 1] == (0, 1) and breadth[3].frontier == [(1, 1)]
    assert {levels(garden, garden.start)[cell] for cell in trace(bfs, garden)[7].frontier} == {3}
    assert (depth[4].current, depth[5].kind, depth[5].visited[1, 0]) == ((1, 0), "retreat", True)
    assert trace(dfs_stack, room).order[6:] == [(0, 2), room.end]
    wide, deep = measure([bfs, dfs], [example("loops")]).values()
    assert deep.taken < wide.taken and wide.moves < deep.moves and wide.peak < deep.peak


def test_the_guides_loop_gives_each_of_thirty_seats_a_maze_of_its_own():
    loop = re.search(r"^mazes = .*?(?=```)", GUIDE, re.DOTALL | re.MULTILINE)[0]
    sheets = {}
    scope = {"worksheet": lambda run, name: sheets.update({name: run})}
    run_cell(f"from mazelib import bfs, generate, trace\n{loop}", scope)
    assert len({run.maze for run in sheets.values()}) == 30
