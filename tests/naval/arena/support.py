import csv
import os
import shlex
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

from tests.support import interruptible

BOTS = """
import functools, os, pathlib, random, subprocess, sys, time
from naval import unfired
from naval.players.hiders import edges

HERE = pathlib.Path.cwd()

def chatty(shots, rng):
    print("thinking")
    return tuple(random.choice(unfired(shots)))

def dawdler(seconds, shots, rng):
    if not shots:
        time.sleep(seconds)
        with open(HERE / "started", "a") as log:
            print(os.getppid(), file=log)
    return rng.choice(unfired(shots))

telltale = functools.partial(dawdler, 0.02)

@functools.cache
def helper():
    sleeper = [sys.executable, "-S", "-c", "import time; time.sleep(120)"]
    return subprocess.Popen(sleeper, start_new_session=True)

def parent(shots, rng):
    helper()
    print("thinking")
    return telltale(shots, rng)

def regicide(shots, rng):
    import psutil
    worker = psutil.Process().parent()
    # Once its worker is dead, its parent is some process of the system's.
    if (HERE / "kill").exists() and "edge.pool" in " ".join(worker.cmdline()):
        worker.kill()
    return telltale(shots, rng)

def fragile(shots, rng):
    if len(shots) == 20:
        os._exit(1)
    return rng.choice(unfired(shots))

def recall(earlier):
    known = list(dict.fromkeys(cell for each in earlier for ship in each.ships for cell in ship))
    def shooter(shots, rng):
        return known[len(shots)] if len(shots) < len(known) else rng.choice(unfired(shots))
    return shooter

def shy(rng):
    print("hiding")
    return edges(rng)

def tiring(rng):
    if rng.random() < 0.1:
        raise LookupError("no room")
    return edges(rng)
"""

TYPEWRITER = r"""
import os, sys, time
log = open("heard", "a", buffering=1)
for line in sys.stdin:
    log.write(line)
    if line.startswith("new"):
        shot = sunk = 0
        unlucky = int(line.split()[1]) % 2
    sunk += line == "H\n"
    if shot == 1 and unlucky:
        exec(sys.argv[1])
    if sunk < 5:
        print(f"{shot // 10 + 1};{shot % 10 + 1}", end="\r\n", flush=True)
    shot += 1
log.write("end\n")
"""


def typewriter(when_unlucky="pass"):
    """A program that fires in reading order. With seed 2, its unlucky game is the second."""
    if not Path("my bot.py").exists():
        Path("my bot.py").write_text(TYPEWRITER)
    return "exec:" + shlex.join([sys.executable, "-S", "my bot.py", when_unlucky])


def wait_for(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def started():
    return Path("started").read_text().split() if Path("started").exists() else []


def rows_of(path):
    with Path(path).open() as file:
        return list(csv.reader(file))


def alive(processes):
    found = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                found.append(process)
    return found


@contextmanager
def running_arena(*args, **streams):
    """A long run into kept.csv, as the leader of a group. Its output must be read."""
    command = [sys.executable, "-m", "naval", "arena", "--games", "100000", "--csv", "kept.csv"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True} | streams
    with interruptible([*command, *args], start_new_session=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def broken_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    try:
        yield writing
    finally:
        os.close(writing)


def library(*defines, name="lib.so"):
    """oponente.c, built with these macros."""
    if os.name != "posix" or not shutil.which("cc"):
        pytest.skip("there is no C compiler that makes a .so")
    source = Path(__file__).with_name("oponente.c")
    flags = [f"-D{define}" for define in defines]
    subprocess.run(["cc", "-shared", "-fPIC", *flags, source, "-o", name], check=True)
    return name
