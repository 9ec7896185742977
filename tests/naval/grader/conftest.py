import os
import shutil
from threading import Event

import pytest
from returns.result import Success

from naval.grader.checks import COMPILES
from naval.grader.toolchain import prepare
from naval.grader.trial import Trial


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


@pytest.fixture(autouse=True)
def short_time_limit(monkeypatch):
    """A program that hangs is waited for 0.3 s, and not 3. A busy machine does not use it up."""
    monkeypatch.setattr("naval.grader.trial._TIME_LIMIT", 0.3)


@pytest.fixture
def checker(tools, monkeypatch):
    """The command takes this machine's tools as the session found them."""
    if not tools.checker:
        pytest.skip("needs AddressSanitizer or valgrind")
    monkeypatch.setattr("naval.grader.toolchain.prepare", lambda folder: Success(tools))


@pytest.fixture
def no_checker(tools, monkeypatch):
    """The same with no memory checker, so that a grade costs a third as much."""
    without = tools._replace(checker=None)
    monkeypatch.setattr("naval.grader.toolchain.prepare", lambda folder: Success(without))


@pytest.fixture
def trial_of(tools, tmp_path):
    """A program that has been compiled, and on which single checks can be tried."""

    def compiled(source, toolchain=tools):
        trial = Trial({"batalla_naval.c": source.encode()}, toolchain, tmp_path, Event())
        built = COMPILES.verdict(trial)
        assert built.status == "passed", built.evidence
        return trial

    return compiled
