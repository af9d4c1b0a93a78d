"""What can't be read for certain is refused, with the cause, the place and the remedy."""

import struct
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from test_reading import MAZE, WALLS, png

from mazelib import MazeError, load, parse, save
from mazelib.reading.ends import EndsError

PICTURE = png(Image.fromarray(~WALLS))


@pytest.mark.parametrize(
    "source", ["", " \n\n", ",,\n,,", b"", [], [[]], [""], "[]", "[[]]", np.zeros((0, 3))]
)
def test_an_empty_source_is_refused(source):
    with pytest.raises(MazeError, match="empty"):
        parse(source)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("S..\n.?.\n..E", r"'\?' at row 1, column 1.*wall='\?'"),
        ("S 0 0\n0 01 0\n0 0 E", "'01' at row 1, column 1"),
        ("S.#\n.,.\n..E", "',' at row 1, column 1"),
        ("height 1\nwidth 2\nmap\n..\n..\n..", "promises 1 rows"),
        ("S.2\n..E", "'2' at row 0, column 2"),
        ([[0, 0], [0, None]], "None at row 1, column 1"),
        ([[0, 10**5000]], "row 0, column 1"),
        (np.array([[0, 0.5], [np.nan, 0]]), "0.5 at row 0, column 1"),
        (np.array([[0, 256]]), "256 at row 0, column 1"),
        ("[[0, exit()], [0, 0]]", "Row 0"),
        ("S@-\n-@-\n-#E", "'#' at row 2, column 1.*wall='@'"),
        ("S..\n..\n..E", "Row 1 has 2 cells, but other rows have 3"),
        ("S..\n\n..E", "Row 1 has 0 cells"),
        ("S,0,1\n0,0\n1,0,E", "Row 1 has 2 cells"),
        ("S11\n1\n11E", "Row 1 has 1 cell,"),
        ([[0, 0], [0]], "Row 1 has 1 cell,"),
        ([0, 1, 0], "Row 0 is a single int"),
        (np.zeros(3), "2D array"),
        (None, "NoneType"),
        ("S.S\n..E", r"Several starts.*\(0, 0\), \(0, 2\).*start="),
        ("%%%%%\n%.P.%\n%%%%%", r"Several ends.*\(1, 1\), \(1, 3\).*end="),
        ("S..\n...", "no end is marked.*end="),
        ("S.B", "not a pair"),
        ("###\n#.#\n###", "start=.* and end="),
        ("S.E\ndirections: RR", "direction order"),
        ("S.E\nend: here", "end: 2,3"),
        ("[[0,1],[0,", "cut off.*row 1"),
        ("[[0,1],[0,0]", "cut off"),
        ("[0,1],[0,0]]", "cut off or damaged"),
        ('{"exit": [0, 1], "maze": [[0,0],[0,0]]}', "more than a grid"),
        ('{"maze": [[0,0],[0,0]], "start": [0, 1], "name": "A"}', "more than a grid"),
        ("A  \n### \nB  \n", "Column 3 is blank in every row.*spaces at the end of a line"),
        ("A   \n### \nB   \n", r"Column 3 is blank in every row.*shape=\(3, 4\)"),
        (",,,\n,S,,\n,1,1,1\n,E,,", "Column 0 is blank in every row"),
        ("953\nA92\nEEE", "'9' at row 0, column 0.*four walls"),
        ("93\nAA\nEE", "'9' at row 0, column 0"),
        ("9 3\nC 6", "'9' at row 0, column 0"),
        ("```\nS.E", "cut off"),
        ("3 3\nS..\n..E", "size as 3 by 3.*2 rows"),
        ("9000 9000\nS.E", "size as 9000 by 9000"),
        ("type octile\nheight 100000\nwidth 100000\nmap\n..", "promises 100000 rows"),
        ("height 3\nwidth 2\nmap\n..\n..", "promises 3 rows"),
        ("height 1\nwidth 2\nmap\n.#", "'#' at row 0, column 1"),
        ("+--+--+\n|S   E|\n+--+", "row 2, column 4"),
        ("+--+--+\n|S   E|", "cut off after row 1"),
        ("+--+--+\n|S  |E|\n+--+--+", "row 1, column 4"),
        ("#####\n#S E#\n###", "Row 2 is cut off after 3 of 5 cells"),
        ("###\n#S E#\n#####", "Row 0 is cut off after 3 of 5 cells"),
        ("# #######\n#       #\n# # # # #\n# # #", "Row 3 is cut off"),
        ("%%%%%\n%P .%\n%%", "Row 2 is cut off"),
        ("#####\n#S  #\n# #\n#  E#\n#####", "Row 2 is cut off after 3 of 5 cells"),
        ("#####\n#S\n# #\n#  E#\n# ###", "Row 1 is cut off"),
        ("#####\nS   #\n# #\n#   E\n#####", "Row 2 is cut off"),
        ("# ###\n#   #\n# #\n#   #\n### #", "Row 2 is cut off"),  # a third opening
        ("# ###\n#   #\n#  #\n#   #\n#####", "Row 2 is cut off"),  # an opening that leads nowhere
        ("# ###\n#   #\n#  \n#   #\n#####", "Row 2 is cut off"),  # no editor took its spaces
        ("#####\n#S  #\n\n#  E#\n#####", "Row 2 is cut off after 0 of 5 cells"),
        ("%%%%%\n%P .%\n% %\n%%%%%", "Row 2 is cut off"),
        ("S.E".encode("utf-16")[:-1], "cut off"),
        ("S.#\n..E".encode("utf-16-le"), "UTF-16 with no BOM.*as UTF-8"),
        ("S█\n.E".encode("utf-16-be"), "UTF-16 with no BOM.*as UTF-8"),
        (bytes(range(256)), "binary"),
        (b"PK\x03\x04\x14\0", "CSV"),
        (b"\xff\xd8\xff\xe0", "Save it as a PNG"),
        (PICTURE[:-20], "cut off"),
        (png(Image.new("RGB", (2, 2), "red")), "row 0, column 0 is neither black nor white"),
        ("maze.txt", r"load\('maze.txt'\)"),
        (Path("mazes"), r"load\('mazes'\)"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else type(value).__name__,
)
def test_a_refusal_names_its_cause(source, message):
    with pytest.raises(MazeError, match=message):
        parse(source)


@pytest.mark.parametrize(
    "text",
    [
        *(f"{row}\nS....#\n#....E" for row in ["##?###", "##ZQ##", "..hmm.", "###", "??????", "#Z#", "Z"]),
        *(f"{row}\nS 0 0\n0 0 E" for row in ["1 1", "1 wall 1", "101", "1 7 1"]),
        *(f"{row}\nS00\n00E" for row in ["11", "1", "1011", "171"]),
        "XXZQXX\nXAOOBX\nXXXXXX",
        "wall,0,1\nS,0,1\n1,0,E",
    ],
)
def test_a_damaged_first_row_is_not_dropped_as_a_title(text):
    with pytest.raises(MazeError, match=r"[Rr]ow 0"):
        parse(text)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"start": (0, 2)}, "in a wall"),
        ({"end": (3, 2)}, r"off the grid.*end=\(2, 3\)"),
        ({"start": "top"}, "two whole numbers"),
        ({"wall": "0"}, "No cell is '0'"),
        ({"shape": (4, 3)}, r"are \(3, 4\), not shape=\(4, 3\)"),
        ({"shape": 3}, "two whole numbers"),
        ({"shape": (0, 4)}, "from 1 up"),
        ({"wall": ""}, "no symbol"),
        ({"wall": ["#"]}, "no symbol"),
    ],
)
def test_a_keyword_that_does_not_fit_is_refused(keywords, message):
    with pytest.raises(MazeError, match=message):
        parse(str(MAZE), **keywords)


@pytest.mark.parametrize(
    "make",
    [
        lambda: "#" * 6000 + "\n" * 6000 + "S E",
        lambda: "+-" * 3000 + "+" + "\n|" * 6000,
        lambda: PICTURE[:16] + struct.pack(">II", 60_000, 60_000) + PICTURE[24:],
        lambda: [[0] * 6000] * 6000,
        lambda: np.broadcast_to(False, (10**6, 10**6)),
    ],
)
def test_more_than_25_million_cells_are_refused(make):
    with pytest.raises(MazeError, match="25 million cells"):
        parse(make())


@pytest.mark.parametrize("source", ["[[[0]]]", "[" * 100_000, [[[0]]], np.zeros((2, 2, 3))], ids=range(4))
def test_nesting_past_two_is_refused(source):
    with pytest.raises(MazeError, match="limit of two"):
        parse(source)


def test_a_file_past_100_mb_is_refused(tmp_path):
    with open(tmp_path / "big", "wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(MazeError, match="100 MB"):
        load(tmp_path / "big")


@pytest.mark.parametrize(
    "source", [["." * 10**6] * 101, np.full(101, "." * 10**6, dtype=object)], ids=range(2)
)
def test_rows_past_100_mb_are_refused(source):
    with pytest.raises(MazeError, match="100 MB"):
        parse(source)


def test_load_names_the_file_at_fault(tmp_path):
    (tmp_path / "bad.txt").write_text("S?E")
    for name, message in [
        ("bad.txt", r"bad\.txt: Unknown"),
        ("gone.txt", r"read .*gone\.txt"),
        ("", "folder"),
    ]:
        with pytest.raises(MazeError, match=message):
            load(tmp_path / name)


def test_load_given_a_maze_points_to_parse():
    with pytest.raises(MazeError, match="use parse"):
        load("S.\n.E")


def test_a_refused_save_writes_nothing(tmp_path):
    for maze, path in [(MAZE, tmp_path / "gone" / "maze.txt"), ("S.E", tmp_path / "maze.txt")]:
        with pytest.raises(MazeError):
            save(maze, path)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "content",
    [PICTURE, b"S,0\n0,E\n", b"%%%%\n%P.%\n", b"Level 1\nS.E\n", b"A #\n  B\n", b"my notes"],
    ids=range(6),
)
def test_save_replaces_a_saved_maze_and_nothing_else(content, tmp_path):
    (file := tmp_path / "maze.txt").write_bytes(content)
    with pytest.raises(MazeError, match="left as it is"):
        save(MAZE, file)
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], content)
    file.write_bytes(b"S.E\ndirections: UR\n")
    save(MAZE, file)
    assert load(file) == MAZE


@pytest.mark.parametrize("text", ["#.\n.#", "#S\n.#", "#S\nS#", "#S\nB#"])
def test_a_refusal_for_want_of_ends_still_has_the_walls(text, tmp_path):
    (tmp_path / "maze").write_text(text + "\n..")
    with pytest.raises(EndsError) as refusal:
        load(tmp_path / "maze")
    assert refusal.value.walls.tolist() == [[True, False], [False, True], [False, False]]


def test_a_wrong_size_line_is_refused_above_a_format_with_a_header_of_its_own():
    with pytest.raises(MazeError, match="gives the size as 9 by 9"):
        parse("9 9\nheight 1\nwidth 2\nmap\n..")
