import errno
import os

import pytest

from escuadra_io.edge.writing import check_output, csv_bytes, write_file
from escuadra_io.pure import fields
from escuadra_io.reading.lines import split


def test_a_file_is_replaced_through_its_link_and_keeps_its_mode(tmp_path):
    real = tmp_path / "real"
    link = tmp_path / "link"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_file(link, b"new").unwrap()
    assert (real.read_text(), real.stat().st_mode & 0o777, link.is_symlink()) == (
        "new",
        0o600,
        True,
    )


def test_a_full_disk_leaves_the_old_file_whole_and_no_draft(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    path = tmp_path / "report"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space" in write_file(path, b"new").failure().details["reason"]
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def test_checking_an_output_creates_nothing(tmp_path):
    check_output(tmp_path / "new").unwrap()
    assert list(tmp_path.iterdir()) == []


def test_an_output_may_not_be_an_input_under_another_name(tmp_path):
    source = tmp_path / "source"
    source.write_text("data")
    (tmp_path / "alias").hardlink_to(source)
    assert check_output(tmp_path / "alias", source).failure().kind == "same_file"
    assert check_output(tmp_path / "new", tmp_path / "." / "new").failure().kind == "same_file"


@pytest.mark.parametrize("name", ["", "no/folder", "new/"])
def test_a_path_that_cannot_be_a_file_is_refused(tmp_path, name):
    assert check_output(f"{tmp_path}/{name}").failure().kind == "unwritable"


@pytest.mark.parametrize("text", ["=1+1", "+a", "-b", "@c", "'d'", "'=e", 'say "f", g'])
def test_text_is_never_written_as_a_formula_and_reads_back_the_same(text):
    (field,) = split(csv_bytes([[text]]).decode().rstrip("\n"), ",")
    assert field[0] not in "=+-@"
    assert fields.text(field).unwrap() == text
