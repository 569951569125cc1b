"""The user's folder, and writes that lose nothing."""

import os

import pytest

from game.storage.atomic import SaveError, check_writable, replacing
from game.storage.folders import log_folder, user_folder

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links and permission bits")


def test_the_users_folder_can_be_chosen(folder):
    assert user_folder() == folder
    assert log_folder().is_relative_to(folder)


def test_a_write_that_fails_leaves_the_old_file_and_no_litter(tmp_path):
    path = tmp_path / "file"
    path.write_text("old")
    with pytest.raises(SaveError, match="Disk full"), replacing(path) as stream:
        stream.write(b"new")
        stream.flush()
        raise OSError(28, "Disk full")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@posix_only
def test_a_write_goes_through_a_link_and_keeps_the_files_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    with replacing(link) as stream:
        stream.write(b"new")
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


@posix_only
@pytest.mark.parametrize(
    ("name", "why"),
    [(".", "is a folder"), ("file/agent", "not a folder"), ("new/" + "n" * 300, "too long")],
    ids=["folder", "in a file", "long"],
)
def test_a_place_that_cannot_be_written_is_found_out_beforehand(tmp_path, name, why):
    (tmp_path / "file").touch()
    with pytest.raises(SaveError, match=why):
        check_writable(tmp_path / name)
