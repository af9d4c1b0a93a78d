"""What pandas, matplotlib and Pillow write is read as the maze that went in, or refused with a reason."""

import io
import struct
import zlib

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from matplotlib.image import imsave
from PIL import Image
from test_reading import MAZE, WALLS, png

from mazelib import Maze, MazeError, bfs, example, generate, parse

LOOPS = example("loops")
TIGHT = {"bbox_inches": "tight"}


def shown(walls, cmap="binary", aspect=None, **options):
    figure, file = Figure(), io.BytesIO()
    axes = figure.subplots()
    axes.imshow(walls, cmap=cmap, aspect=aspect)
    axes.axis("off")
    figure.savefig(file, format="png", **options)
    return file.getvalue()


def resized(walls, factor, resample=Image.Resampling.NEAREST):
    size = [round(side * factor) for side in walls.shape[::-1]]
    return png(Image.fromarray(~walls).convert("L").resize(size, resample))


@pytest.mark.parametrize("maze", [LOOPS, MAZE, example("tiny"), generate(4, 5, seed=1)], ids=range(4))
@pytest.mark.parametrize("kind", [int, bool, float])
@pytest.mark.parametrize("sep", ",;\t ")
@pytest.mark.parametrize(("header", "index"), [(True, True), (True, False), (False, True), (False, False)])
def test_the_labels_of_a_data_frame_are_dropped_with_a_note(maze, kind, sep, header, index):
    text = pd.DataFrame(maze.walls.astype(kind)).to_csv(sep=sep, header=header, index=index)
    read = parse(text)
    notes = " ".join(read.notes)
    assert (read, "column numbers" in notes, "row numbers" in notes) == (maze, header, index)


def test_a_data_frame_reads_as_an_object_in_print_and_with_a_named_index():
    frame = pd.DataFrame(LOOPS.walls.astype(int))
    for source in (
        frame,
        frame.to_string(),
        frame.to_csv(index_label="row"),
        frame.to_csv(quoting=1),
        frame.to_csv(lineterminator="\n").replace("\n", ",\n"),
    ):
        assert parse(source) == LOOPS


def test_a_short_count_can_be_a_row_of_cells():
    assert str(parse("0,1,2\n0,0,3")) == ".#S\n..E"
    narrow = parse("0,1\n0,0")
    assert str(narrow) == "S#\n.E" and "top row, 0 and 1, was read as cells" in narrow.notes[0]


@pytest.mark.parametrize("options", [{}, TIGHT, {"dpi": 72}, {"aspect": "auto"}])
@pytest.mark.parametrize("maze", [LOOPS, example("perfect"), generate(41, 61, seed=2)], ids=range(3))
def test_the_grid_is_found_in_a_saved_figure(maze, options):
    read = parse(shown(maze.walls, **options))
    assert read == maze and "margin was dropped" in read.notes[0]


@pytest.mark.parametrize("factor", [2.5, 3.3, 7.5, 10.1, 33.33])
@pytest.mark.parametrize("name", ["loops", "perfect", "corners"])
def test_the_grid_is_found_in_a_picture_resized_by_a_fraction(name, factor):
    maze = example(name)
    assert parse(resized(maze.walls, factor), start=maze.start, end=maze.end) == maze


@pytest.mark.parametrize("factor", [1.2, 1.37, 1.5, 1.9])
@pytest.mark.parametrize("maze", [LOOPS, generate(40, 61, seed=2)], ids=range(2))
def test_the_grid_is_found_in_a_picture_enlarged_less_than_twice(maze, factor):
    assert parse(resized(maze.walls, factor)) == maze


def test_rows_that_repeat_by_design_are_kept_with_a_note():
    wide = [1, 2] * 6 + [1]
    walled = np.pad(generate(11, 11, seed=1).walls, 1, constant_values=True)
    for walls in generate(20, 20, seed=1).walls, walled.repeat(wide, 0).repeat(wide, 1):
        read = parse(resized(walls, 1), start=(2, 2), end=(2, 2))
        assert np.array_equal(read.walls, walls) and "Each pixel was read" in read.notes[0]


def test_a_few_walls_in_a_room_are_not_taken_for_an_enlarged_picture():
    random = np.random.default_rng(0)
    for _ in range(200):
        walls = random.random((10, 13)) < 0.05
        walls[0, 0] = walls[-1, -1] = False
        assert np.array_equal(parse(resized(walls, 1)).walls, walls)


@pytest.mark.parametrize(("name", "options"), [("corners", {}), ("corners", TIGHT), ("garden", TIGHT)])
@pytest.mark.parametrize("dpi", [72, 100, 200])
def test_open_outer_lines_are_told_from_a_figures_margin(name, options, dpi):
    maze = example(name)
    assert parse(shown(maze.walls, dpi=dpi, **options), start=maze.start, end=maze.end) == maze


def test_two_mazes_that_fill_a_figure_alike_are_both_refused():
    garden = example("garden").walls
    for walls in garden, garden[:, 1:-1]:
        with pytest.raises(MazeError, match=r"not certain where this maze ends.*imsave"):
            parse(shown(walls))


def thin_lines():
    thickness = [11, 16] * 6 + [11]
    walls = np.pad(generate(11, 11, seed=1).walls, 1, constant_values=True)
    return png(Image.fromarray(~walls.repeat(thickness, 0).repeat(thickness, 1)))


def a_sliver_in_a_wide_margin():
    walls = LOOPS.walls.repeat([20] * 5 + [1] + [20] * 5, 0).repeat(20, 1)
    Image.fromarray(~np.pad(walls, 200)).save(file := io.BytesIO(), "png", dpi=(100, 100))
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (thin_lines, "No grid.* is 11 px"),
        (
            lambda: png(Image.fromarray(~np.pad(LOOPS.walls.repeat(20, 0).repeat(20, 1), (7, 34)))),
            "Cut off any margin",
        ),
        (lambda: shown(example("ring").walls), "No grid"),
        (
            lambda: png(Image.fromarray(~LOOPS.walls.repeat([20] * 5 + [1] + [20] * 5, 0).repeat(20, 1))),
            "No grid",
        ),
        (a_sliver_in_a_wide_margin, "No grid"),
        (lambda: shown(example("room").walls), "all white"),
        (lambda: resized(LOOPS.walls, 7.5, Image.Resampling.BICUBIC), "smoothing"),
    ],
)
def test_a_picture_with_no_certain_grid_is_refused(make, message):
    with pytest.raises(MazeError, match=message):
        parse(make())


def test_what_a_refused_picture_advises_works():
    for maze in map(example, ["loops", "garden", "ring", "room"]):
        imsave(file := io.BytesIO(), maze.walls, cmap="binary")
        assert parse(file.getvalue(), start=maze.start, end=maze.end) == maze
    pixels = np.array(Image.open(io.BytesIO(thin_lines())).convert("L")) < 128
    assert parse(pixels, start=(11, 11), end=(12, 12)).shape == (173, 173)


@pytest.mark.parametrize("bits", [2, 4, 8])
def test_a_transparent_gray_is_open_at_any_depth(bits):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    rows = ["".join(f"{int(not wall):0{bits}b}" for wall in row) for row in WALLS]
    data = b"".join(b"\0" + int(row, 2).to_bytes(len(row) // 8) for row in rows)
    picture = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", 4, 3, bits, 0, 0, 0, 0))
    picture += chunk(b"tRNS", b"\0\1") + chunk(b"IDAT", zlib.compress(data)) + chunk(b"IEND", b"")
    assert parse(picture) == MAZE


def test_other_files_are_named_for_what_they_are():
    Image.fromarray(~WALLS).convert("RGB").save(bmp := io.BytesIO(), "BMP")
    np.save(npy := io.BytesIO(), WALLS)
    for file, advice in (bmp, "Save it as a PNG"), (npy, r"numpy\.load"):
        with pytest.raises(MazeError, match=advice):
            parse(file.getvalue())


@pytest.mark.parametrize(
    ("source", "wall"),
    [(~LOOPS.walls, 0), (1 - LOOPS.walls.astype(int), 0), (png(Image.fromarray(LOOPS.walls)), "white")],
    ids=["bool", "int", "png"],
)
@pytest.mark.parametrize("ends", [{}, {"start": LOOPS.start, "end": LOOPS.end}])
def test_a_grid_in_which_one_is_open_is_pointed_to_the_wall_keyword(source, wall, ends):
    with pytest.raises(MazeError, match=f'give wall="?{wall}') as refusal:
        parse(source, **ends)
    assert "mark S and E" not in str(refusal.value)  # these sources have no letters
    assert parse(source, wall=wall, **ends) == LOOPS


@pytest.mark.parametrize("text", ["1011\n1111\n1101", "S101\n0111\n101E"])
def test_a_grid_with_no_path_but_the_other_way_round_gets_a_note(text):
    maze = parse(text)
    assert bfs(maze) is None and "wall=0" in maze.notes[-1]
    assert bfs(parse(text, wall=0))


@pytest.mark.parametrize("text", ["101\n101\n101", "S01\n010\n10E"])
def test_there_is_no_such_note_if_there_is_a_path_or_none_either_way(text):
    assert "wall=0" not in " ".join(parse(text).notes)


@pytest.mark.parametrize("text", ["S.#\n.?.\n..E", "0,1,4\n0,5,0", "S?!\n..E"])
def test_a_symbol_that_could_not_be_the_wall_is_not_offered_as_one(text):
    with pytest.raises(MazeError, match="Unknown symbol") as refusal:
        parse(text)
    assert "wall=" not in str(refusal.value)


def test_a_pacman_layout_is_as_wide_as_its_first_row():
    maze = parse("%%%%%\n%P .%  %\n%%%%%%")
    assert maze == Maze(parse("#####\n#S.E#\n#####").walls, (1, 1), (1, 3)) and "Long rows" in maze.notes[0]


def test_large_blocks_in_an_exact_picture_are_not_taken_for_large_cells():
    walls = np.zeros((21, 30), dtype=bool)
    walls[3:9, 3:9] = walls[12:18, 14:27] = True
    imsave(file := io.BytesIO(), walls, cmap="binary")
    assert np.array_equal(parse(file.getvalue()).walls, walls)
    walls[:3, 3:9] = True
    Image.fromarray(~walls.repeat(8, axis=0).repeat(8, axis=1)).save(file := io.BytesIO(), "PNG")
    assert np.array_equal(parse(file.getvalue()).walls, walls)
