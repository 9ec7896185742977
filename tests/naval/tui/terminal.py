"""A full-screen program on a pseudo-terminal of 80x24, with a home folder of its own."""

import os
import select
import subprocess
from contextlib import contextmanager


@contextmanager
def on_terminal(command, home):
    """The process, a function that types keys and reads until some text comes, and the terminal."""
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    env = {"TERM": "xterm-256color", "HOME": str(home), "XDG_DATA_HOME": str(home)}
    env |= {"COLUMNS": "80", "LINES": "24"}
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    process = subprocess.Popen(command, env=os.environ | env, **streams)
    os.close(theirs)

    with os.fdopen(ours, "r+b", buffering=0) as terminal:

        def exchange(keys, until):
            terminal.write(keys.encode(errors="surrogateescape"))
            seen = b""
            while until.encode() not in seen:
                assert select.select([terminal], [], [], 90)[0], seen
                more = terminal.read(65536)
                assert more, seen
                seen += more
            return seen.decode(errors="replace")

        try:
            yield process, exchange, terminal
        finally:
            process.kill()
            process.wait()
