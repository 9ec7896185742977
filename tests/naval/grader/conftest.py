import os
import shutil
from threading import Event

import pytest

from naval.grader.builds import OFFICIAL
from naval.grader.toolchain import prepare
from naval.grader.trial import Trial


@pytest.fixture(scope="session")
def tools(tmp_path_factory):
    if os.name != "posix" or not shutil.which("gcc"):
        pytest.skip("needs gcc on Linux or macOS")
    return prepare(tmp_path_factory.mktemp("tools")).unwrap()


@pytest.fixture
def checker(tools):
    if not tools.checker:
        pytest.skip("needs AddressSanitizer or valgrind")


@pytest.fixture
def trial_of(tools, tmp_path):
    """A program that has been compiled, and on which single checks can be tried."""

    def compiled(source, toolchain=tools):
        trial = Trial({"batalla_naval.c": source.encode()}, toolchain, tmp_path, Event())
        gcc = trial.compiled(OFFICIAL)
        assert gcc.code == 0, gcc.output.decode()
        return trial

    return compiled
