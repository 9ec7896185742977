import os
import shutil
import sys
from pathlib import Path

import pytest
from returns.result import Success

from naval.grader import grading, toolchain
from naval.grader.advice import ADVICE
from naval.grader.causes import InputStyle
from naval.grader.checks import CHECKS
from naval.grader.confinement import has_landlock
from tests.naval.grader.support import graded, handed_in


@pytest.fixture(scope="session", autouse=True)
def gcc():
    if os.name != "posix" or not shutil.which("gcc"):
        pytest.skip("needs gcc on Linux or macOS")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    """The grader's scratch folders go there too, so `running(tmp_path)` finds what it left."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))


@pytest.fixture(scope="session")
def tools(tmp_path_factory):
    """Confined, wherever that can be."""
    confined = sys.platform == "darwin" or has_landlock()
    return toolchain.prepare(tmp_path_factory.mktemp("tools"), confined=confined).unwrap()


@pytest.fixture
def confining(tools):
    if not tools.confinement.launcher:
        pytest.skip("needs Landlock")


@pytest.fixture(autouse=True)
def short_time_limit(monkeypatch):
    """A program that hangs is waited for 0.3 s, and not 3. A busy machine does not use it up."""
    monkeypatch.setattr("naval.grader.trial._TIME_LIMIT", 0.3)


@pytest.fixture
def short_floods(monkeypatch):
    """A program that prints for ever is stopped at 1 MB, and not 16."""
    monkeypatch.setattr("naval.grader.limits._MOST_BYTES", 2**20)


@pytest.fixture
def no_causes(monkeypatch):
    """For a program that plays no game, which would be tried with every kind of menu."""
    monkeypatch.setattr(grading, "input_style_of", lambda trial: InputStyle())
    monkeypatch.setattr(grading, "causes_of", lambda trial, style: [])


@pytest.fixture
def machine_with(monkeypatch):
    """Gives the command these tools, so that it need not look for them in every test."""
    return lambda tools: monkeypatch.setattr(toolchain, "prepare", lambda *_, **__: Success(tools))


@pytest.fixture
def checker(tools, machine_with):
    if not tools.checker:
        pytest.skip("needs AddressSanitizer or valgrind")
    machine_with(tools._replace(has_valgrind=False))


@pytest.fixture
def no_checker(tools, machine_with):
    """A machine with no memory checker, on which a grade costs a third as much."""
    machine_with(tools._replace(checker=None, has_valgrind=False))


@pytest.fixture
def graded_on(request, monkeypatch):
    """The command's grade for a source, on the named checks and advice alone, to spare runs.

    There is no memory checker, unless the test asks for `checker`.
    """
    if "checker" not in request.fixturenames:
        request.getfixturevalue("no_checker")

    def grade_of(source, *names):
        monkeypatch.setattr(grading, "CHECKS", [each for each in CHECKS if each.name in names])
        monkeypatch.setattr(grading, "ADVICE", [each for each in ADVICE if each.name in names])
        (grade,) = graded(handed_in(Path("tp"), source))
        assert "compiles" in grade.passed, grade.said["compiles"]
        return grade

    return grade_of
