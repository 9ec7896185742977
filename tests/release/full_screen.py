"""`naval play` on a pseudo-terminal, followed through the files that it keeps."""

import json
import os
import select
import subprocess
import time
from contextlib import contextmanager

from tests.support import script

PATIENCE = 120  # seconds; a first run compiles the solver
KEYS = [f"{row}{column}\r" for row in "abcdefghij" for column in range(1, 11)]


def finish_the_game_left_in(home):
    """Take up the game that is offered, and fire at the cells in order until it ends."""
    folder = home / "escuadra"
    finished = games_finished(folder)

    def over():
        return games_finished(folder) > finished and not saves(folder)

    with terminal(home) as press:
        press("\r", until=lambda: True)
        for turn in range(turns_saved(folder), len(KEYS)):
            press(KEYS[turn], until=lambda turn=turn: turns_saved(folder) > turn or over())
            if over():
                break


def saves(folder):
    return list(folder.glob("games/*.json"))


def turns_saved(folder):
    return sum(len(stored(save).get("shots", ())) // 2 for save in saves(folder))


def games_finished(folder):
    return len(stored(folder / "record.json").get("games", ()))


def stored(path):
    try:
        return json.loads(path.read_bytes())
    except FileNotFoundError:
        return {}


@contextmanager
def terminal(home):
    """A function that types keys and waits until something is so."""
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    env = os.environ | {"TERM": "xterm-256color", "XDG_DATA_HOME": str(home)}
    command = [script("naval"), "play"]
    process = subprocess.Popen(command, env=env, stdin=theirs, stdout=theirs, stderr=theirs)
    os.close(theirs)
    screen = bytearray()

    def press(keys, until):
        os.write(ours, keys.encode())
        deadline = time.monotonic() + PATIENCE
        while not until():
            assert time.monotonic() < deadline, screen[-2000:]
            if select.select([ours], [], [], 0.005)[0]:
                screen.extend(os.read(ours, 65536))

    try:
        press("", until=lambda: b"\x1b[24;1H" in screen or screen.count(b"\n") >= 23)
        yield press
        press("q", until=lambda: b"\x1b[?1049l" in screen)  # it leaves the full screen
    finally:
        process.kill()
        process.wait()
        os.close(ours)
