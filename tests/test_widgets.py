import asyncio
import gc
import re
from concurrent.futures import ThreadPoolExecutor

import ipywidgets as w
import pytest
from matplotlib.figure import Figure
from samples import drawn, parts, room
from wrong_solvers import SETS, define, slip

from mazelib import (
    MazeError,
    bfs,
    bfs_paths,
    compare,
    dfs,
    dfs_backtracking,
    dfs_recursive,
    editor,
    example,
    predict,
    stepper,
)


def words(widget):
    html = " ".join(part.value for part in parts(widget, w.HTML))
    return re.sub('<span style="white-space: nowrap">(.*?)</span>', r"\1", html)


def picture(widget):
    return bytes(parts(widget, w.Image)[0].value)


def control(widget, description):
    return next(part for part in parts(widget, w.Widget) if description in getattr(part, "description", ""))


def test_scrubbing_back_gives_the_same_picture_and_two_steppers_share_nothing():
    one, other = stepper(bfs, example()), stepper(bfs, example())
    pictures = []
    for step in range(one.slider.max + 1):
        one.slider.value = step
        pictures.append(picture(one))
    assert len(set(pictures)) == 16 and picture(other) == pictures[0]
    control(one, "back").click()
    assert picture(one) == pictures[14]


def test_a_stub_on_the_slider_is_not_blamed_for_what_it_lacks():
    widget = stepper(define("def stub(maze):\n    ...", "stub"), example())
    assert "Not attempted yet" in words(widget) and "not recognized" not in words(widget)


def test_next_out_is_the_front_of_a_queue_and_the_top_of_a_stack():
    for solver, expected in (
        (bfs, "(0,1)"),
        (slip(SETS, "pop(0)", "pop()"), "(1,0)"),
        (bfs_paths, "(0,0) (0,1)"),
    ):
        widget = stepper(solver, example("tiny"))
        widget.slider.value = 1
        assert f">{expected} <small>next out" in words(widget)


@pytest.mark.parametrize("maze", [example("tiny"), room(15, 15)])
def test_line_by_line_highlights_each_line_and_keeps_its_place(maze):
    widget = stepper(bfs, maze)
    widget.slider.value = 1
    control(widget, "line by line").value = True
    widget.slider.value += 1
    assert "<b>cell</b> = (0, 1)" in words(widget)
    assert "end" in words(widget).split("mz-here")[1].split("</div>")[0]
    control(widget, "line by line").value = False
    assert widget.slider.value == 2


@pytest.mark.parametrize(
    ("solver", "maze"), [(dfs, room(51, 51)), (dfs_backtracking, drawn("S...#E/....##/....##"))]
)
def test_line_by_line_reaches_the_same_end_on_the_longest_runs_that_offer_it(solver, maze):
    widget = stepper(solver, maze)
    result = repr(widget)
    control(widget, "line by line").value = True
    assert widget._run.lines and repr(widget) == result


def test_the_direction_order_can_be_changed():
    widget = stepper(dfs_recursive, example("small"))
    control(widget, "order").value = "LDRU"
    assert "11 cells taken" in repr(widget)


def test_a_hidden_part_is_held_back_until_it_is_ticked():
    hidden = stepper(bfs, example(), lecture=True, hide=["previous", "frontier"])
    shown = stepper(bfs, example(), lecture=True)
    hidden.slider.value = shown.slider.value = 4
    assert picture(hidden) != picture(shown) and "next out" not in words(hidden)
    control(hidden, "previous").value = True
    assert picture(hidden) == picture(shown)
    with pytest.raises(MazeError, match="The parts are"):
        stepper(bfs, example(), hide="queue")


def test_a_learners_text_stays_text():
    solver = define("def f(maze):\n x = '<img>'\n raise ValueError('<img>')", "f")
    for widget in (stepper(solver, example()), compare({"<img>": solver}, example())):
        assert "<img>" not in words(widget) and "ValueError: &lt;img&gt;" in words(widget)


def test_an_error_rises_in_a_script_and_shows_in_place_in_a_kernel(monkeypatch):
    widget = stepper(bfs, example())
    monkeypatch.setattr(widget._scene, "states", lambda moment: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        widget.slider.value = 1

    async def in_a_kernel():
        widget.slider.value = 2

    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, in_a_kernel()).result()
    assert "division by zero" in words(widget)


def test_old_steppers_give_up_their_figures_and_still_work():
    widgets = [stepper(bfs, example("tiny")) for _ in range(10)]
    gc.collect()
    assert sum(type(thing) is Figure and bool(thing.axes) for thing in gc.get_objects()) <= 4
    widgets[0].slider.value = widgets[-1].slider.value = 3
    assert picture(widgets[0]) == picture(widgets[-1])


def test_a_widget_has_a_live_view_a_picture_and_a_result_in_words():
    data, _ = stepper(bfs, example("tiny"))._repr_mimebundle_()
    assert set(data) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert data["text/plain"] == "bfs on the 3x3 maze: 6 cells taken. The path has 4 moves."


def test_compare_keeps_running_counts():
    widget = compare([bfs, dfs], example("corridor"))
    widget.slider.value = 9
    rows = words(widget).replace("</td><td>", "|")
    assert "bfs|3|1|2|4|path of 1 move" in rows and "dfs|7|5|7|7|searching" in rows
    with pytest.raises(MazeError, match="list of solvers"):
        compare(bfs, example())


def test_predict_gives_the_reason_and_keeps_the_score():
    quiz = predict(bfs, example("tiny"))
    assert "next out" not in words(quiz)
    control(quiz, "(1, 0)").click()
    assert "It was (0, 1): it had waited longest" in words(quiz)
    control(quiz, "(1, 0)").click()
    assert quiz.score == (1, 2)
    quiz = predict(dfs, example("tiny"))
    for cell in [(0, 1), (1, 1), (1, 0), (0, 0)]:
        quiz.answer(cell)
    assert "retreated to (1, 1)" in words(quiz) and quiz.score == (3, 4)


def test_the_editor_resizes_undoes_and_changes_solver():
    pad = editor(drawn("S#./..E"))
    control(pad, "cols").value = 4
    assert pad.maze == drawn("S#../..E.")
    control(pad, "clear").click()
    control(pad, "solver").value = "dfs"
    assert "dfs on the 2x4 maze: 6 cells taken" in words(pad)
    control(pad, "random").click()
    assert pad.maze.end == (1, 3)
    for _ in range(5):
        control(pad, "undo").click()
    assert pad.maze == drawn("S#./..E") and control(pad, "cols").value == 3
    with pytest.raises(MazeError, match="201 a side"):
        editor(room(202, 2))
