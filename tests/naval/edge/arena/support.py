import csv
import time
from pathlib import Path

BOTS = """
import os, pathlib, random, time
from naval.board import unfired

def chatty(shots, rng):
    print("thinking")
    return tuple(random.choice(unfired(shots)))

def telltale(shots, rng):
    if not shots:
        time.sleep(0.02)
        with open(HERE / "started", "a") as log:
            print(os.getppid(), file=log)
    return rng.choice(unfired(shots))

HERE = pathlib.Path.cwd()
"""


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
