import os
import sys

import pytest

from escuadra_io.edge.sources import read_text, typed_lines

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
    assert piped(pipe, b"\xf1\n3;2\n") == ["\ufffd", "3;2"]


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


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"PK\x03\x04...", "workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not_text"),
        (b"1" * 1_000_001, "too_big"),
    ],
    ids=["xlsx", "png", "big"],
)
def test_files_that_are_not_tables_are_named_for_what_they_are(tmp_path, data, kind):
    (tmp_path / "file").write_bytes(data)
    assert read_text(tmp_path / "file", 1).failure().kind == kind


def test_a_missing_file_and_a_folder_are_failures(tmp_path):
    assert read_text(tmp_path / "none", 1).failure().kind == "missing"
    assert read_text(tmp_path, 1).failure().kind == "unreadable"
