import re

import pytest
from PIL import Image
from samples import room

from mazelib import MazeError, bfs, dfs, example, export, generate, trace, worksheet
from mazelib.exporting import progress, slides, worksheets

RUN = trace(bfs, example("tiny"))
TITLE = r"From $5 to $\nonsense <b>"


def pages(file):
    return len(re.findall(rb"/Type /Page\b", file.read_bytes()))


def test_a_gif_and_a_pdf_have_a_frame_for_each_step(tmp_path):
    with Image.open(*export(RUN, tmp_path / "x.gif", title=TITLE)) as gif:
        frames = [gif.seek(k) or gif.convert("RGB").tobytes() for k in range(gif.n_frames)]
    assert len(set(frames)) == pages(*export(RUN, tmp_path / "x.pdf", title=TITLE)) == 7


def test_png_frames_are_numbered_by_step(tmp_path):
    files = export(RUN, tmp_path / "x.png", steps=[0, 2, -1])
    assert [file.name for file in files] == ["x_000.png", "x_002.png", "x_006.png"]
    assert sorted(tmp_path.iterdir()) == files


def test_the_longest_21x21_solve_is_a_small_page(tmp_path):
    (file,) = export(trace(dfs, room(21, 21).replace(end=(1, 0), directions="RDLU")), tmp_path / "x.html")
    assert file.stat().st_size < 2e6 and "http" not in file.read_text().split("atob")[0]


@pytest.mark.parametrize(
    ("name", "steps", "message"),
    [
        ("x.pdf", None, r"steps=range\(0, 442, 2\)"),
        ("x.mp4", None, ".html, .gif"),
        ("x.gif", [999], "from 0 to 441"),
        ("x.gif", 3, "list or range"),
        ("missing/x.gif", [0], "Can't write"),
    ],
)
def test_a_refusal_says_what_to_do_and_writes_nothing(tmp_path, name, steps, message):
    with pytest.raises(MazeError, match=message):
        export(trace(bfs, room(21, 21)), tmp_path / name, steps=steps)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["x.gif", "x.png", "x.pdf"])
def test_an_interrupted_export_leaves_the_old_file_alone(tmp_path, monkeypatch, name):
    def interrupted(steps):
        yield from steps[:2]
        raise KeyboardInterrupt

    (tmp_path / name).write_text("old")
    monkeypatch.setattr(slides, "tracked", interrupted)
    with pytest.raises(KeyboardInterrupt):
        export(RUN, tmp_path / name)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_long_work_shows_a_progress_bar(monkeypatch, capsys):
    monkeypatch.setattr(progress, "monotonic", iter(range(0, 100, 2)).__next__)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert list(progress.tracked(range(4))) == [0, 1, 2, 3]
    assert "3 of 4" in capsys.readouterr().err


def test_a_worksheet_keeps_its_answers_on_their_own_page(tmp_path):
    assert pages(worksheet(RUN, tmp_path / "x.pdf", title=TITLE)) == 2
    sheet, key = (worksheets._pages(RUN._run, "", key)[0] for key in (False, True))
    assert ["(0,1) (1,0)" in [text.get_text() for text in page.texts] for page in (sheet, key)] == [
        False,
        True,
    ]
    assert [len(page.axes[0].lines[0].get_xdata()) for page in (sheet, key)] == [0, 5]
    with pytest.raises(MazeError, match="at most 100 steps"):
        worksheet(trace(bfs, generate(31, 31, seed=1)), tmp_path / "y.pdf")
