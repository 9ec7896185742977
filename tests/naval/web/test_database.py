"""serve.sqlite3, as the command opens it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import run

FILE = "serve.sqlite3"
FORMAT_1 = Path(__file__).with_name("games_format_1.sqlite3")  # never to be changed


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def running(statement):
    def change(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute(statement)

    return change


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda path: path.write_text("notes"), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"Ana", b"Ann")), "is damaged"),
        (running("PRAGMA application_id = 7"), "is damaged"),
        (running("PRAGMA user_version = 99"), "newer format 99"),
    ],
)
def test_a_database_that_cannot_be_trusted_is_refused_and_left_as_it_is(tmp_path, harm, words):
    shutil.copy(FORMAT_1, tmp_path / FILE)
    harm(tmp_path / FILE)
    before = contents(tmp_path)
    assert words in run("naval", "serve", "--port", 0, "--data", tmp_path).stderr
    assert contents(tmp_path) == before


def test_a_folder_that_cannot_be_written_is_refused(tmp_path):
    (tmp_path / "file").touch()
    done = run("naval", "serve", "--port", 0, "--data", tmp_path / "file")
    assert (done.returncode, "cannot be written" in done.stderr) == (1, True)
