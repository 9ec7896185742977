import os
import select
from contextlib import contextmanager

import pytest
from toolz import dissoc

from tests.support import interruptible, script

PROMPT = "(FILA;COLUMNA): "


@contextmanager
def terminal(*args, columns=80, **env):
    """The game on a pseudo-terminal, and a function that types a line and reads up to a prompt."""
    if os.name != "posix":
        pytest.skip("there are no pseudo-terminals")
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, columns))
    inherited = dissoc(dict(os.environ), "NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES")
    env = inherited | {"TERM": "xterm-256color", "INPUTRC": os.devnull} | env
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    process = interruptible([script("batalla_naval"), *args], env=env, **streams)
    os.close(theirs)

    def type_in(line="", until=PROMPT):
        os.write(ours, line.encode())
        seen = b""
        while until.encode() not in seen:
            assert select.select([ours], [], [], 90)[0], seen
            try:
                seen += os.read(ours, 65536) or until.encode()
            except OSError:  # the game has ended
                break
        return seen.decode()

    try:
        yield process, type_in
    finally:
        process.kill()
        process.wait()
        os.close(ours)
