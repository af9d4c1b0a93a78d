"""Each format and each way of saving it gives the right maze."""

import io
import json
import subprocess
import sys
from functools import partial
from itertools import permutations

import numpy as np
import pytest
from PIL import Image

from mazelib import Maze, load, parse, save

PLAIN = "S.#.\n..#.\n#..E"
WALLS = np.array([[0, 0, 1, 0], [0, 0, 1, 0], [1, 0, 0, 0]], dtype=bool)
MAZE = Maze(WALLS, (0, 0), (2, 3))
CSV = "S,0,1,0\n0,0,1,0\n1,0,0,E"
STYLES = [PLAIN, "S # \n  # \n#  E", "S010\n0010\n100E", CSV.replace(",", " "), CSV]


def png(image, **options):
    stream = io.BytesIO()
    image.save(stream, "PNG", **options)
    return stream.getvalue()


@pytest.mark.parametrize("wall", "#@%*Xx+█1")
@pytest.mark.parametrize("space", ".-Oo0 ")
def test_every_wall_symbol_goes_with_every_open_symbol(wall, space):
    for marks in ["SE", "SG", "SF", "AB", "se", "ab", "pg"]:
        assert parse(PLAIN.translate(str.maketrans("#.SE", wall + space + marks))) == MAZE


@pytest.mark.parametrize(
    "source",
    [
        *STYLES,
        "P.#.\n..#.\n#..G",
        "2010\n0010\n1003",
        "--@-\n--@-\n@---",
        "S  0  1  0\n0  0  1  0\n1  0  0  E",
        " S . # .\n . . # .\n # . . E",
        CSV.replace(",", ", "),
        CSV.replace(",", ";"),
        "sep=;\n" + CSV.replace(",", ";").replace("0", "0E+00"),
        CSV.replace(",", "\t"),
        CSV.replace("\n", ",\n"),
        CSV.replace("\n", ",,,\n") + ",,,",
        CSV.replace("\n", ";\n"),
        CSV.replace("0", ""),
        CSV.replace("0", "").replace(",", "\t"),
        '"S","0","1","0"\n"0","0","1","0"\n"1","0","0","E"',
        '"S" " " "#" " "\n" " " " "#" " "\n"#" " " " " "E"',
        '"S # "\n"  # "\n"#  E"',
        '"S.#.",\n"..#.",\n"#..E"',
        "FALSE,FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE,FALSE\nTRUE,FALSE,FALSE,FALSE",
        "0.0 0.0 1.0 0.0\n0.0 0.0 1.0 0.0\n1.0 0.0 0.0 0.0",
        "[[0,0,1,0],[0,0,1,0],[1,0,0,0]]",
        "[0, 0, 1, 0]\n[0, 0, 1, 0]\n[1, 0, 0, 0]",
        '{"maze": [["S",0,1,0],[0,0,1,0],[1,0,0,"E"]]}',
        "maze = [ # a\n  ['S', ' ', '#', ' '], # [0]\n  (' ', ' ', '#', ' '),\n  ['#', ' ', ' ', 'E',],\n]",
        'const maze: string[] = [\n  "S.#.", // top\n  "..#.",\n  "#..E",\n];',
        "const maze: number[][] = [[2,0,1,0], /* mid */ [0,0,1,0], [1,0,0,3]];",
        "int[][] maze = new int[][] {\n{0,0,1,0},\nnew int[] {0,0,1,0},\n{1,0,0,0}\n};",
        '["S.\\u2588.", "..\\u2588.", "\\u2588..E"]',
        str(WALLS),
        repr(WALLS),
        repr(WALLS.astype(np.float32)),
        ["S # ", "  # ", "#  E"],
        ["A maze\n", "S.#.\n", "..#.\n", "#..E\n"],
        [["S", 0, True, "0"], (0, False, "#", 0.0), [1, 0, np.int8(0), "E"]],
        [["S.#."], ["..#."], ["#..E"]],
        list(WALLS),
        WALLS,
        WALLS.astype(int),
        WALLS.astype(float),
        np.array(PLAIN.split()),
        np.array([list(row) for row in PLAIN.split()]),
        np.array([list(row) for row in PLAIN.split()], dtype="S1"),
    ],
)
def test_one_maze_has_many_spellings(source):
    assert parse(source) == MAZE


@pytest.mark.parametrize("text", STYLES)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.encode("utf-32"),
        lambda text: f"Caf\xe9 maze\n{text}".encode("cp1252"),
        lambda text: text.replace("\n", "\r\n") + "\r\n",
        lambda text: text.replace("\n", "\r"),
        lambda text: f"\n  \n,,,\n{text}\n;;\n\n",
        lambda text: f"Maze 1\n\n{text}",
        lambda text: f"# MAZE 10\n{text}",
        lambda text: f"Maze [easy]\n=====\n3 4\n{text}",
        lambda text: f"Level one,,,\n,,,\n{text}",
        lambda text: f"4x3\n{text}",
        lambda text: f"3\n4\n{text}",
        lambda text: "\n    " + text.replace("\n", "\n    ") + "\n    ",
        lambda text: "\t" + text.replace("\n", "\n\t"),
        lambda text: f'maze = """\n{text}\n"""\n',
        lambda text: f"Try this:\n\n```text\n{text}\n```\nGood luck!",
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.translate({32: 0x3000} | {code: code + 0xFEE0 for code in range(33, 127)}),
        lambda text: text.translate({48: 0x660, 49: 0x661}),
    ],
)
def test_the_way_a_file_is_saved_makes_no_difference(text, saved):
    assert parse(saved(text)) == MAZE


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("S E", "S.E"),
        ("S#E", "S#E"),
        ("ES......", "ES......"),
        ("S 1 E", "S#E"),
        ("S#\n#E", "S#\n#E"),
        ("-@\n--", "S#\n.E"),
        ("10\n00\nSE", "#.\n..\nSE"),
        ("3 2\n0 0\n1 0\n1 0", "S.\n#.\n#E"),
        ("2 3\n0 0\n0 0\n0 0", "S.\n..\n.E"),
        ("2,2\n0,0\n1,0", "S.\n#E"),
        ("3 2\n2 0\n1 0\n1 3", "S.\n#.\n#E"),
        ("2 3\n0 0", "SE\n.."),
        ("2 1\n0 3", "S#\n.E"),
        ("1 1  \nS   E\n 1 11", "#.#..\nS...E\n.#.##"),
        ("#####  \n#S E# \n#####   ", "#####\n#S.E#\n#####"),
        ("# ### \n#     \n##### ", "#S###\n#...E\n#####"),
        ("# ###\n#\n#####", "#S###\n#...E\n#####"),
        ("#####\n#S E#\n###  ", "#####\n#S.E#\n###.."),
        ("S,0,1\n\n0,0,1\n1,0,E", "S.#\n..#\n#.E"),
        ("S,0\r\n\r\n1,E\r\n\r\n", "S.\n#E"),
        ("S 0 1\n  \n1 0 E", "S.#\n#.E"),
        ("  #E\n#\nS", "..#E\n#...\nS..."),
        ("S##\n   \n##E", "S##\n...\n##E"),
        ("###\n\n###", "###\nS.E\n###"),
        ("S,1\n,\n1,E", "S#\n..\n#E"),
        ("S,,\n1,E,", "S..\n#E."),
        (",,,\n,S,0,0\n,1,1,1\n,E,0,0", "S..\n###\nE.."),
        (";;S;0;;\n;;1;1;;\n;;E;0;;", "S.\n##\nE."),
        (["S ", "# ", "E "], "S.\n#.\nE."),
        ("S.#  \n..E", "S.#\n..E"),
        ("# # # #\nS     E\n# # # #", "####\nS..E\n####"),
        ("#.#\n#..\n###", "#S#\n#.E\n###"),
        ("###\n#..\n..#\n###", "###\n#.E\nS.#\n###"),
        (["   ", " S#", " #E"], "...\n.S#\n.#E"),
        ("%%%%%%  \n%P Go% \n%.%%%%", "######\n#S...#\n#E####"),
        ("%%%%%\n%P.G%\n%%%%%", "#####\n#SE.#\n#####"),
        ("type octile\nheight 2\nwidth 4\nmap\nG@OS\nSTW.\n", "S##.\n.##E"),
        ("+--+--+\n      |  \n+--+  +\n|\n+--+--+", "#####\nS...#\n###.#\n#...E\n#####"),
        ("+-+-+\n|S|E|\n+ + +\n|   |\n+-+-+", "#####\n#S#E#\n#.#.#\n#...#\n#####"),
        ("o---o---o\n| S   G |\no---o---o", "#####\n#S.E#\n#####"),
        ("+ S +---+\n|       |\n+---+ E +", "#S###\n#...#\n###E#"),
        ("+--+\n\n+--+", "###\nS.E\n###"),
    ],
)
def test_a_source_reads_by_the_rules_of_its_format(text, expected):
    assert str(parse(text)) == expected


@pytest.mark.parametrize(
    ("source", "wall"),
    [
        ("1101\n1101\n0111", "0"),
        ("2 1 0 1\n1 1 0 1\n0 1 1 3", 0),
        (~WALLS, False),
        ("SCWC\nCCWC\nWCCE", "w"),
        ("S*#.\n.*#.\n#**E", "#"),
        ("S.#.\n..X.\n#..E", "#X"),
        ("S# #\n## #\n ##E", " "),
    ],
)
def test_wall_names_the_symbol_that_blocks(source, wall):
    assert parse(source, wall=wall) == MAZE


@pytest.mark.parametrize("written", [json.dumps, partial(json.dumps, indent=1), str])
def test_an_object_gives_its_ends_in_any_order_of_its_keys(written):
    for items in permutations(
        {"maze": WALLS.astype(int).tolist(), "start": (1, 0), "end": [0.0, "3"]}.items()
    ):
        assert parse(written(dict(items))) == MAZE.replace(start=(1, 0), end=(0, 3))


def test_a_shape_says_that_a_blank_last_column_is_cells():
    assert str(parse("S \n# \nE ", shape=(3, 2))) == "S.\n#.\nE."


def test_keywords_override_marks():
    assert parse(PLAIN, start=(0, 3), end=(0, 0)) == MAZE.replace(start=(0, 3), end=(0, 0))
    assert parse("S.E.E", end=(0, 4)).end == (0, 4)


def test_a_start_at_one_opening_leaves_the_other_for_the_end():
    assert parse("#.#\n#.#\n#.#", start=(2, 1)).end == (0, 1)


@pytest.mark.parametrize("text", [*STYLES, "S E", "\n    S.#\n    ..E\n    ", "\nS##\n  E\n", "S\nend: 0,0"])
def test_there_is_no_note_when_nothing_was_assumed(text):
    assert parse(text).notes == ()


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("-@\n--", "top-left corner"),
        ("#.#\n#.#", "opening in the border"),
        (" S#\n  E", "indent"),
        ("   \nS #\n  E", "Blank lines"),
        (",,\nS,,1\n,,E", "Blank lines"),
        ("S,1,\n1,E,", "Trailing separators"),
        ("S #\nE", "Short rows"),
        ("S## \n  E ", "ends of the rows"),
        ("My maze\nS.E", "'My maze'"),
        ("1 3\nS.E", "size line"),
        ("S,0\n\n1,E", "Empty lines"),
        ("S,,0\n1,0,E", "blank and '0'"),
        ("P.%\n..G", "not as a Pacman ghost"),
        ("%%%%%\n%P .%\n%%%%%", "Read as a Pacman layout"),
        ("Here it is:\n```\nS.E\n```", "The text outside the ``` was dropped"),
        ("Two lines\nof text\n[[0, 1], [0, 0]]", "The text above the list was dropped"),
        ("# # # # #\n# S   E #\n# # # # #", "blank, and was read as a separator"),
        ("S #  \n    E", "blank, and was read as open cells"),
        ("S#1\n..E", "Every '#' and '1' was read as a wall"),
        ("+--+--+\n|S  E |\n+--+--+", "from room to room counts as two"),
        ("0,1\nFalse,True\nFalse,False", "dropped as column numbers"),
    ],
)
def test_a_note_says_what_was_assumed_or_dropped(text, note):
    assert note in " ".join(parse(text).notes)


@pytest.mark.parametrize(
    ("text", "maze"),
    [
        ("S.#.\n..#.\n#..E\n", MAZE),
        ("E.#.\n..#.\n#..S\ndirections: LDRU\n", Maze(WALLS, (2, 3), (0, 0), "LDRU")),
        ("..#.\n.S#.\n#...\ndirections: UR\nend: 1,1\n", Maze(WALLS, (1, 1), (1, 1), "UR")),
        ("S\nend: 0,0\n", Maze(np.array([[False]]), (0, 0), (0, 0))),
    ],
)
def test_the_saved_format_never_changes(text, maze, tmp_path):
    save(maze, tmp_path / "maze.txt")
    assert (tmp_path / "maze.txt").read_bytes() == text.encode()
    assert parse(text) == maze


def test_a_file_is_told_by_its_content_and_not_by_its_name(tmp_path):
    (tmp_path / "迷路 1.png").write_text(CSV)
    (tmp_path / "maze.csv").write_bytes(png(Image.fromarray(~WALLS)))
    assert load(tmp_path / "迷路 1.png") == load(str(tmp_path / "maze.csv")) == MAZE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("text", ["S█O\nO█O\nOOO\nO██\nO█E", "█S█\n█E█", "Лабиринт\nS..\n@@E", "S\xa0\xa0E"])
def test_a_maze_too_small_to_look_like_prose_is_decoded(text, encoding):
    assert parse(text.encode(encoding)) == parse(text)


@pytest.mark.parametrize("text", ["S\xa0\xa0E", "A;\xa0;B\n", "S\xa0#\r\n\xa0\xa0E", "[“S.#”,\n“..E”]"])
def test_a_tiny_maze_from_windows_is_not_taken_for_utf16(text):
    assert parse(text.encode("cp1252")) == parse(text)


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("迷宫地图", "gbk"),
        ("Лабиринт", "cp1251"),
        ("ニューゲーム", "shift_jis"),
        ("coding: latin-1", "utf-8"),
    ],
)
def test_a_title_in_any_code_page_is_dropped_and_changes_no_cell(title, encoding):
    grid = PLAIN.replace("#", "█") if encoding == "utf-8" else PLAIN
    assert parse(f"{title}\n{grid}".encode(encoding)) == MAZE


def test_parsing_and_solving_load_a_small_package():
    script = """
import ast, inspect, sys
from mazelib import bfs, parse
assert bfs(parse("S.#\\n..E"))
loaded = [module for name, module in list(sys.modules.items()) if name.split(".")[0] == "mazelib"]
trees = [ast.parse(inspect.getsource(module)) for module in loaded]
print(sum(isinstance(node, ast.stmt) for tree in trees for node in ast.walk(tree)))
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert 500 < int(result.stdout) <= 1400


@pytest.mark.parametrize("top", ["# ###\n#   #", "#####\n    #"])
def test_an_exit_whose_spaces_an_editor_took_is_still_the_end(top):
    maze = parse(f"{top}\n# #\n#####")
    assert maze == parse(f"{top}\n# #  \n#####") and maze.end == (2, 4)


@pytest.mark.parametrize("text", ["#####\n#S E#\n#    \n#####", "%%%%%\n%P .%\n%    \n%%%%%"])
def test_a_row_that_is_completed_with_spaces_is_open_to_its_end(text):
    assert parse(text).walls[2].tolist() == [True, False, False, False, False]
