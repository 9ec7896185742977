import os
import shutil
from threading import Event

import pytest

from naval.grader.checks import compiles
from naval.grader.toolchain import prepare
from naval.grader.trial import Trial
from tests.naval.grader.support import NO_SANITIZER, machine


@pytest.fixture(scope="session", autouse=True)
def gcc():
    if os.name != "posix" or not shutil.which("gcc"):
        pytest.skip("needs gcc on Linux or macOS")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def tools(tmp_path_factory):
    return prepare(tmp_path_factory.mktemp("tools")).unwrap()


@pytest.fixture
def checker(tools):
    if not tools.checker:
        pytest.skip("needs AddressSanitizer or valgrind")


@pytest.fixture
def no_checker(tmp_path_factory, monkeypatch):
    """A machine with no memory checker, on which a grade costs a third as much."""
    monkeypatch.setenv("PATH", machine(tmp_path_factory.mktemp("bin"), NO_SANITIZER))


@pytest.fixture
def trial_of(tools, tmp_path):
    """A program that has been compiled, and on which single checks can be tried."""

    def compiled(source, toolchain=tools):
        trial = Trial({"batalla_naval.c": source.encode()}, toolchain, tmp_path, Event())
        built = compiles(trial)
        assert built.status == "passed", built.evidence
        return trial

    return compiled
