"""A staged file arrives whole or not at all, with the permissions of any other file in its folder."""

import os
from pathlib import Path

import pytest

from mazelib import MazeError, parse, save
from mazelib.safe_writing import staged


def test_a_staged_file_is_no_more_private_than_its_neighbors(tmp_path):
    (tmp_path / "folder").mkdir()
    (tmp_path / "plain").write_text("")
    with staged(tmp_path / "new") as file:
        file.write_text("")
        # On Windows a file takes its access list from the folder that it was made in.
        assert file.parent.stat().st_mode == (tmp_path / "folder").stat().st_mode
    assert (tmp_path / "new").stat().st_mode == (tmp_path / "plain").stat().st_mode


def test_a_replaced_file_keeps_its_permissions(tmp_path):
    (old := tmp_path / "old").write_text("old")
    old.chmod(0o640)
    mode = old.stat().st_mode
    with staged(old) as file:
        file.write_text("new")
    assert (old.read_text(), old.stat().st_mode) == ("new", mode)


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (old := tmp_path / "old").write_text("old")
    with pytest.raises(KeyboardInterrupt), staged(old) as file:
        file.write_text("half")
        raise KeyboardInterrupt
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "old")


@pytest.mark.parametrize("first", [["a"], []])
def test_if_one_file_is_open_in_another_program_none_is_changed(tmp_path, monkeypatch, first):
    def replace(file, final):
        if final.name == "b":
            raise PermissionError(13, "In use")  # as on Windows
        os.replace(file, final)

    for name in *first, "b":
        (tmp_path / name).write_text("old")
    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(MazeError, match=r"b: In use.*close the file"), staged(tmp_path / "a") as file:
        file.write_text("new")
        file.with_name("b").write_text("new")
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == dict.fromkeys([*first, "b"], "old")


def test_a_write_protected_maze_is_not_replaced(tmp_path):
    save(parse("SE"), file := tmp_path / "maze.txt")
    file.chmod(0o444)
    with pytest.raises(MazeError, match="write-protected"):
        save(parse("S.E"), file)
    assert file.read_text() == "SE\n"


def test_a_saved_maze_is_still_one_with_windows_line_ends(tmp_path):
    (file := tmp_path / "maze.txt").write_bytes(b"S.\r\n#E\r\n")
    save(parse("SE"), file)
    assert file.read_text() == "SE\n"
