import errno
import os
import stat

import pytest

from withme_tui.core.errors import WithmeError
from withme_tui.core.files.saving import write_atomically


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_private_file_and_its_new_folder_are_for_the_owner_only(tmp_path):
    path = tmp_path / "new" / "a.json"
    write_atomically(path, "予約\n", private=True)
    assert (path.read_bytes(), mode(path), mode(path.parent)) == ("予約\n".encode(), 0o600, 0o700)


def test_rewriting_keeps_links_and_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    write_atomically(link, "new")
    assert (link.is_symlink(), real.read_text(), mode(real)) == (True, "new", 0o640)


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "spec.md"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(WithmeError, match=r"spec\.md cannot be written: No space left"):
        write_atomically(path, "new")
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, "spec")
        assert (reader.read(), pipe.is_fifo()) == (b"spec", True)


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(WithmeError, match="is a folder"):
        write_atomically(tmp_path, "x")
