import gc
import io
import re

import ipywidgets as w
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from PIL import Image
from samples import drawn, parts, room
from test_reading import png
from wrong_solvers import SETS, define, slip

from mazelib import (
    MazeError,
    bfs,
    bfs_paths,
    compare,
    dfs,
    dfs_backtracking,
    dfs_recursive,
    dfs_stack,
    editor,
    example,
    load,
    parse,
    predict,
    stepper,
    trace,
)
from mazelib.kit.drawing import style
from mazelib.kit.drawing.board import Board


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
    assert widget._run.ticks and repr(widget) == result


def test_the_direction_order_can_be_changed():
    widget = stepper(dfs_recursive, example("small"))
    control(widget, "order").value = "LDRU"
    assert "11 cells taken" in repr(widget)


def colors(widget):
    image = Image.open(io.BytesIO(picture(widget))).convert("RGB")
    return {"#{:02x}{:02x}{:02x}".format(*color) for _, color in image.getcolors()}


def test_a_hidden_part_is_held_back_until_it_is_ticked():
    hidden = stepper(bfs, example(), lecture=True, hide=["previous", "frontier"])
    shown = stepper(bfs, example(), lecture=True)
    hidden.slider.value = shown.slider.value = 4
    for part in ("previous", "frontier"):
        assert picture(hidden) != picture(shown) and f"to show <b>{part}" in words(hidden)
        control(hidden, part).value = True
    assert picture(hidden) == picture(shown) and words(hidden) == words(shown)
    with pytest.raises(MazeError, match="The parts are"):
        stepper(bfs, example(), hide="queue")


@pytest.mark.parametrize("by_line", [False, True])
def test_with_the_frontier_hidden_nothing_tells_a_queue_from_a_stack_or_one_order_from_another(by_line):
    views = []
    for solver, order in ((bfs, "RLUD"), (bfs, "DULR"), (dfs_stack, "RLUD")):
        widget = stepper(solver, example("tiny").replace(directions=order), hide=["frontier", "code"])
        widget.slider.value = 1
        control(widget, "line by line").value = by_line
        views.append((picture(widget), words(widget), widget._repr_mimebundle_()[0]["image/png"]))
        assert style.FRONTIER not in colors(widget) and "moves" not in repr(widget)
    assert len(set(views)) == 1 and "frontier: hidden" in views[0][1] and "code: hidden" in views[0][1]


def test_with_visited_hidden_neither_the_maze_nor_the_words_show_it():
    widget = stepper(bfs, example("tiny"), hide=["visited", "code"])
    widget.slider.value = 3
    assert style.VISITED not in colors(widget) and not re.search("already visited|marked", words(widget))
    assert [panel.absent for panel in widget._board().panels] == ["", "hidden", ""]
    control(widget, "visited").value = True
    assert style.VISITED in colors(widget) and "already visited" in words(widget)


@pytest.mark.parametrize("solver", [bfs, dfs, dfs_recursive])
def test_with_the_sentence_hidden_nothing_says_what_comes_next(solver):
    widget = stepper(solver, example("tiny"), hide=["sentence", "code"])
    widget.slider.value = 3
    assert "sentence is hidden" in words(widget) and not re.search("next|neighbor", words(widget))


def test_compare_holds_back_a_hidden_solver_and_hidden_counts():
    widget = compare([bfs, dfs], example("corridor"), hide=["dfs"])
    widget.slider.value = widget.slider.max
    assert words(widget).count("path of") == repr(widget).count("The path has") == 1
    assert [panel.absent for panel in widget._board().panels] == ["", "hidden"]
    control(widget, "counts").value = False
    assert "path" not in words(widget) + repr(widget)


def test_what_a_solver_printed_belongs_to_the_run_on_the_slider(capsys):
    solver = define("def f(maze):\n print('<order>', maze.directions)\n return None\n", "f")
    widget = stepper(solver, example())
    widget.slider.value = widget.slider.max
    assert "&lt;order&gt; RLUD" in words(widget)
    control(widget, "order").value = "LDRU"
    assert "&lt;order&gt; LDRU" in words(widget) and "RLUD" not in words(widget)
    assert capsys.readouterr().out == ""


def test_a_run_that_was_cut_off_says_so_from_the_first_step():
    crashing = slip(SETS, "pop(0)", "pop(0 // (len(seen) < 6))")
    for widget in (
        stepper(crashing, example()),
        compare([bfs, crashing], example()),
        predict(crashing, example()),
    ):
        assert words(widget).count("was cut off") == 1
    assert "cut off" not in words(compare([bfs, dfs], example()))
    pad = editor(room(7, 7).replace(end=(0, 0)))
    control(pad, "solver").value = "dfs_backtracking"
    pad.maze = drawn("S.....#E/......##" + "/........" * 5)
    assert "was cut off" in words(pad)


def test_a_learners_text_stays_text():
    solver = define("def f(maze):\n x = '<img>'\n raise ValueError('<img>')", "f")
    for widget in (stepper(solver, example()), compare({"<img>": solver}, example())):
        assert "<img>" not in words(widget) and "ValueError: &lt;img&gt;" in words(widget)


def test_an_error_rises_in_a_script_and_shows_in_place_in_a_kernel(monkeypatch):
    widget = stepper(bfs, example())
    monkeypatch.setattr(widget._scene, "states", lambda moment: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        widget.slider.value = 1
    monkeypatch.setattr("mazelib.kit.widgets.base.in_a_notebook", lambda: True)
    widget.slider.value = 2
    assert "division by zero" in words(widget)


def test_old_steppers_give_up_their_figures_and_still_work():
    def figures():
        gc.collect()
        return [thing for thing in gc.get_objects() if type(thing) is Figure and thing.axes]

    earlier = figures()  # other tests' figures
    widgets = [stepper(bfs, example("tiny")) for _ in range(10)]
    assert sum(figure not in earlier for figure in figures()) <= 4
    widgets[0].slider.value = widgets[-1].slider.value = 3
    assert picture(widgets[0]) == picture(widgets[-1])


def test_an_old_steppers_pixels_do_not_wait_for_the_garbage_collector():
    gc.collect()
    before = buffers()
    gc.disable()
    try:
        for _ in range(8):
            stepper(bfs, example("tiny"))
        assert 0 < buffers() <= before + 4
    finally:
        gc.enable()


def buffers():
    return sum(type(thing) is RendererAgg and bool(vars(thing)) for thing in gc.get_objects())


def test_a_step_sends_its_words_and_its_picture_and_nothing_else():
    widget, sent = stepper(bfs, example()), []
    for part in parts(widget, w.Widget):
        part.observe(sent.append, part.keys)
    widget.slider.value = 3
    assert [change.owner for change in sent] == [widget._words, widget._image, widget.slider]
    assert "reconstruct_path" not in sent[0].new


def test_a_widget_has_a_live_view_a_picture_and_a_result_in_words():
    data, _ = stepper(bfs, example("tiny"))._repr_mimebundle_()
    assert set(data) == {"application/vnd.jupyter.widget-view+json", "image/png", "text/plain"}
    assert data["text/plain"] == "bfs on the 3x3 maze: 6 cells taken. The path has 4 moves."


@pytest.mark.parametrize(
    ("solver", "maze", "title", "frontier"),
    [
        (bfs, "tiny", "step 1: take (0, 0)", "queue: 2 cells, oldest first\n(0,1) (1,0)"),
        (dfs, "tiny", "step 5: retreat from (1, 0)", "stack: 3 cells, start first\n(0,0) (0,1) (1,1)"),
    ],
)
def test_a_steppers_still_shows_steps_on_the_way_with_their_frontier(
    monkeypatch, solver, maze, title, frontier
):
    view = stepper(solver, example(maze))
    monkeypatch.setattr(
        Board, "png", lambda board: {p.ax.get_title(): p.ax.get_xlabel() for p in board.panels}
    )
    frames = view._still()
    assert frames[title] == frontier and list(frames)[-2:] == ["visited", "previous"] and len(frames) == 6


def test_an_interact_closes_the_steppers_of_its_earlier_moves_and_no_others():
    other, made, end = stepper(bfs, example("tiny")), [], w.IntSlider(1, 1, 3)

    def show(col):
        made.append(stepper(bfs, drawn("S..E").replace(end=(0, col))))

    controls = [w.interactive(show, col=end), w.interactive_output(show, {"col": end})]
    end.value = 2
    end.value = 3
    assert len(made) >= 5 and [view for view in made if view.comm] == made[-len(controls) :] and other.comm


def test_compare_runs_on_cells_taken_and_a_retreat_takes_no_time():
    widget = compare([bfs, dfs], example("corridor"))
    assert (widget.slider.description, widget.slider.max) == ("cells taken", 8)
    widget.slider.value = 7
    rows = words(widget).replace("</td><td>", "|")
    assert "bfs|3|1|2|4|path of 1 move" in rows and "dfs|7|7|7|7|searching" in rows
    widget.slider.value = 8
    assert "searching" not in words(widget) and "retreat takes no time" in words(widget)
    with pytest.raises(MazeError, match="list of solvers"):
        compare(bfs, example())


def test_predict_gives_the_reason_and_keeps_the_score():
    quiz = predict(bfs, example("tiny"))
    assert "next out" not in words(quiz) and "Question 1 of 5" in words(quiz)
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


def test_shrinking_and_growing_keeps_the_walls_and_the_ends():
    pad = editor(example("garden"))
    for side, size in (
        ("rows", 2),
        ("cols", 3),
        ("rows", example("garden").rows),
        ("cols", example("garden").cols),
    ):
        control(pad, side).value = size
    assert pad.maze == example("garden")


def paint(pad, tool, *cells):
    pad._pad._handle_custom_msg({"number": pad._pad.drawing["stroke"] + 1, "tool": tool, "cells": cells}, [])


def test_a_stroke_spares_the_ends_and_an_end_stops_short_of_a_wall():
    pad = editor(drawn("S.../...E"))
    paint(pad, "#", [0, 0], [0, 1], [0, 2], [0, 9])
    paint(pad, "E", [1, 3], [1, 2], [0, 2])
    paint(pad, ".", [0, 1])
    assert pad.maze == drawn("S.#./..E.")


def upload(pad, content):
    pad._pad._handle_custom_msg({"file": "mine.txt"}, [memoryview(content)])


@pytest.mark.parametrize(
    ("content", "expected", "note"),
    [
        ("#####/#...#/#####", "#####/#S.E#/#####", "the start at (1, 1) and the end at (1, 3)"),
        ("#####/#.S.#/#####", "#####/#.SE#/#####", "put the end at (1, 3)"),
        ("#####/#.E.#/#####", "#####/#SE.#/#####", "put the start at (1, 1)"),
    ],
)
def test_an_upload_gets_the_ends_that_it_lacks(content, expected, note):
    pad = editor()
    upload(pad, content.replace("/", "\n").encode())
    assert pad.maze == drawn(expected) and note in words(pad) and "start=" not in words(pad)


@pytest.mark.parametrize("tool", ["clear", "random"])
def test_the_editor_shows_that_moves_are_forbidden_and_a_fresh_maze_allows_all(tool):
    pad = editor()
    upload(pad, b"S..\n...\n..E\ndirections: UR")
    assert "no path" in words(pad) and "only these moves: up, right" in words(pad)
    control(pad, tool).click()
    assert pad.maze.directions == "RLUD" and "The path has" in words(pad)


def test_another_order_keeps_the_step():
    widget = stepper(bfs, example("loops"))
    widget.slider.value = 40
    control(widget, "order").value = "LDRU"
    assert widget.slider.value == 40


def test_an_editor_with_a_file_reopens_what_was_painted(tmp_path):
    file = tmp_path / "painted.txt"
    pad = editor(drawn("S#./..E"), file=file)
    control(pad, "solver").value = "dfs"
    assert not file.exists()
    control(pad, "cols").value = 4
    assert editor(drawn("S#./..E"), file=file).maze == pad.maze == drawn("S#../..E.")
    control(pad, "undo").click()
    assert editor(file=file).maze == drawn("S#./..E")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("maze.png", png(Image.fromarray(~example("tiny").walls))),
        ("maze.csv", b"S,0,1\n0,0,1\n1,0,E\n"),
        ("maze.lay", b"%%%%%\n%P .%\n%%%%%\n"),
        ("maze.txt", b"A #\n  B\n"),
        ("maze.txt", b"By Ada\nS.#\n..E\n"),
    ],
    ids=range(5),
)
def test_an_editor_paints_beside_a_file_in_another_format_and_says_where(tmp_path, name, content):
    (file := tmp_path / name).write_bytes(content)
    pad = editor(file=file)
    assert pad.maze == load(file)
    control(pad, "clear").click()
    assert file.read_bytes() == content
    assert f"{name} is left as it is. Each change is saved in {name}.painted.txt." in words(pad)
    assert editor(file=file).maze == load(tmp_path / f"{name}.painted.txt") == pad.maze != load(file)


@pytest.mark.parametrize("make", [stepper, predict, lambda solver, maze: compare([solver], maze)])
def test_a_widget_shows_what_the_reader_assumed(make):
    widget = make(bfs, parse("Level <b>\nS..E"))
    assert "Level &lt;b&gt;" in words(widget) and "'Level <b>' was dropped" in repr(widget)


@pytest.mark.parametrize("make", [stepper, lambda solver, maze: compare([solver], maze)])
def test_another_order_runs_the_function_as_it_is_defined_now(make):
    notebook = {"bfs": bfs, "dfs": dfs}
    exec("def mine(maze):\n return bfs(maze)", notebook)
    widget = make(notebook["mine"], example("ring"))
    control(widget, "order").value = "DULR"
    assert "2 moves" in repr(widget) and "latest" not in words(widget)
    old = notebook["mine"]
    exec("def mine(maze):\n return dfs(maze)", notebook)
    control(widget, "order").value = "LDRU"
    assert "6 moves" in repr(widget) and "your latest definition of mine" in words(widget)
    kept = make(old, example("ring"))  # chosen on purpose, under another name
    control(kept, "order").value = "LDRU"
    assert "2 moves" in repr(kept)


@pytest.mark.parametrize(
    ("source", "solver", "moves", "news"),
    [
        ("@cache\ndef mine(maze):\n return {}(maze)", "mine", 6, "now runs your latest"),
        ("def mine(maze, k):\n return {}(maze)", "partial(mine, k=1)", 2, "still runs your earlier"),
        ("class mine:\n def go(self, maze):\n  return {}(maze)", "mine().go", 2, "still runs your earlier"),
        ("def mine():\n return lambda maze: {}(maze)", "mine()", 2, "still runs your earlier"),
    ],
)
def test_another_order_says_which_definition_of_a_wrapped_solver_it_runs(source, solver, moves, news):
    notebook = {"bfs": bfs, "dfs": dfs}
    exec(f"from functools import cache, partial\n{source.format('bfs')}", notebook)
    widget = stepper(eval(solver, notebook), example("ring"))
    exec(source.format("dfs"), notebook)
    control(widget, "order").value = "LDRU"
    assert f"{moves} moves" in repr(widget) and f"{news} definition of mine" in words(widget)


def test_only_the_stepper_advises_going_line_by_line():
    solver = define("def f(maze):\n x = 1\n return None", "f")
    assert "line by line" in words(stepper(solver, example()))
    assert "line by line" not in repr(trace(solver, example())[0])


def test_an_editor_leaves_a_damaged_file_alone_and_says_when_it_cannot_save(tmp_path):
    (tmp_path / "notes.txt").write_text("S.?")
    with pytest.raises(MazeError):
        editor(file=tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "S.?"
    pad = editor(drawn("S#E"), file=tmp_path / "missing" / "painted.txt")
    control(pad, "clear").click()
    assert "t write" in words(pad) and pad.maze == drawn("S.E")


def test_a_listing_says_where_its_line_numbers_come_from_unless_the_code_is_the_learners():
    assert "solvers.py" in words(stepper(bfs, example("tiny")))
    assert "solvers.py" not in words(stepper(define("def f(maze):\n return None", "f"), example("tiny")))
