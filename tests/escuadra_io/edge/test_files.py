import errno
import os
import signal
import subprocess
import sys

import pytest

from escuadra_io import fields
from escuadra_io.edge.files import check_output, csv_bytes, read_text, write_file
from escuadra_io.edge.streams import typed_lines
from escuadra_io.tables.rows import split
from tests.support import posix_only

MARKED = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


@pytest.fixture
def pipe(monkeypatch):
    """The writing end of a pipe that stands for stdin."""
    reading, writing = os.pipe()
    with os.fdopen(reading) as stdin, os.fdopen(writing, "wb", buffering=0) as writer:
        monkeypatch.setattr(sys, "stdin", stdin)
        yield writer


def piped(pipe, data):
    pipe.write(data)
    pipe.close()
    return [line.unwrap() for line in typed_lines()]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", [*MARKED, "utf-16-le", "utf-16-be"])
def test_piped_lines_read_the_same_in_every_encoding(pipe, encoding, end):
    assert piped(pipe, f"?{end} 3;2 {end}0.5{end}".encode(encoding)) == ["?", "3;2", "0.5"]


@pytest.mark.parametrize("encoding", MARKED)
def test_piped_lines_keep_accents_and_blank_lines(pipe, encoding):
    assert piped(pipe, "ñ\n\n\u22121,2".encode(encoding)) == ["ñ", "", "\u22121,2"]


def test_a_line_that_is_not_text_does_not_spoil_the_next(pipe):
    assert piped(pipe, b"\x1b[A\x01\xf1\n3;2\n")[1:] == ["3;2"]


@pytest.mark.parametrize(
    ("first", "second"),
    [(b"?\n", b"3;2\n"), ("?\n".encode("utf-16"), "3;2\n".encode("utf-16")[2:])],
)
def test_a_line_is_given_before_the_next_is_written(pipe, first, second):
    lines = typed_lines()
    pipe.write(first)
    assert next(lines).unwrap() == "?"
    pipe.write(second)
    assert next(lines).unwrap() == "3;2"
    lines.close()


def test_a_file_is_read_up_to_its_limit_and_no_further(tmp_path):
    (tmp_path / "file").write_bytes(b"1" * 1_000_000)
    assert len(read_text(tmp_path / "file", 1).unwrap()) == 1_000_000
    (tmp_path / "file").write_bytes(b"1" * 1_000_001)
    assert read_text(tmp_path / "file", 1).failure().kind == "too_big"


def test_a_missing_file_and_a_folder_are_failures(tmp_path):
    assert read_text(tmp_path / "none", 1).failure().kind == "missing"
    assert read_text(tmp_path, 1).failure().kind == "unreadable"


@posix_only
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


def test_an_output_that_is_held_open_is_found_before_the_work(tmp_path, monkeypatch):
    def as_on_windows(source, target):
        error = PermissionError(errno.EACCES, "being used by another process")
        error.winerror = 32
        raise error

    if sys.platform != "win32":
        monkeypatch.setattr(type(tmp_path), "rename", as_on_windows)
    path = tmp_path / "marks.csv"
    path.write_text("old")
    with path.open():
        refusals = check_output(path), write_file(path, b"new")
    assert all(str(each.failure()).endswith("spreadsheet; close it there") for each in refusals)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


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


def killed_while_writing(path, name):
    code = (
        "import os, signal, sys; from escuadra_io.edge.files import write_file;"
        f"signal.signal(signal.SIGHUP, signal.SIG_DFL);"
        f"os.fsync = lambda _: os.kill(os.getpid(), signal.{name}); write_file(sys.argv[1], b'new')"
    )
    assert subprocess.run([sys.executable, "-c", code, path]).returncode == -getattr(signal, name)


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_waits_for_the_write_and_leaves_no_draft(tmp_path, name):
    killed_while_writing(tmp_path / "out", name)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out", "new")]


@posix_only
def test_the_draft_of_a_killed_writer_goes_at_the_next_start_and_a_live_ones_stays(tmp_path):
    killed_while_writing(tmp_path / "out[1].csv", "SIGKILL")
    live = tmp_path / f".out[1].csv.{os.getpid()}-0123abcd.tmp"
    live.touch()
    assert len(list(tmp_path.iterdir())) == 2
    check_output(tmp_path / "out[1].csv").unwrap()
    assert list(tmp_path.iterdir()) == [live]
