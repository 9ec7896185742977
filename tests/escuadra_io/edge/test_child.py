import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from escuadra_io.edge.child import Child
from tests.support import posix_only

SLEEPER = "[sys.executable, '-S', '-c', 'import time; time.sleep(120)']"


def parent_of_a_sleeper(options, then):
    start = f"print(subprocess.Popen({SLEEPER}, {options}).pid, flush=True)"
    return [sys.executable, "-S", "-c", f"import subprocess, sys, time; {start}; {then}"]


def ends(pid):
    deadline = time.monotonic() + 30
    with suppress(psutil.NoSuchProcess):
        while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
            if time.monotonic() > deadline:
                return False
            time.sleep(0.02)
    return True


@pytest.mark.parametrize(
    ("options", "orphaned"),
    [
        ("", False),
        ("start_new_session=True", True),
        pytest.param("env={}", True, marks=posix_only),
        pytest.param("env={}, start_new_session=True", False, marks=posix_only),
    ],
)
def test_a_descendant_is_stopped_though_it_left_the_group_or_lost_its_parent(options, orphaned):
    command = parent_of_a_sleeper(options, then="pass" if orphaned else "time.sleep(120)")
    with Child(command, stdout=subprocess.PIPE) as child:
        sleeper = int(child.stdout.readline())
        if orphaned:
            child.wait()
        assert psutil.pid_exists(sleeper)
    assert ends(sleeper)


def test_a_child_is_stopped_though_the_system_will_not_tell_environments(monkeypatch):
    def as_on_macos(process):
        raise SystemError("<built-in function proc_environ> returned a result with an exception")

    monkeypatch.setattr(psutil.Process, "environ", as_on_macos)
    with Child([sys.executable, "-S", "-c", "input()"], stdin=subprocess.PIPE) as child:
        assert child.poll() is None
    assert child.poll() is not None


def test_stopping_one_child_spares_another():
    waiting = [sys.executable, "-S", "-c", "print(input())"]
    with Child(waiting, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as spared:
        Child(waiting, stdin=subprocess.PIPE).stop()
        assert spared.communicate(b"here\n")[0].strip() == b"here"


def test_the_tree_ends_when_its_owner_is_killed():
    command = parent_of_a_sleeper("start_new_session=True", then="time.sleep(120)")
    code = f"from escuadra_io.edge.child import Child; child = Child({command}); child.wait()"
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) as owner:
        sleeper = int(owner.stdout.readline())
        owner.kill()
    assert ends(sleeper)
