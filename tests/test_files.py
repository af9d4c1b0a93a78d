"""A staged file arrives whole or not at all, with the permissions of any other file in its folder."""

import pytest

from mazelib.files import staged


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
