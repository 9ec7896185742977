"""What the tests and benchmarks of every package share."""

import locale
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGES = ("escuadra_io", "fleet", "magnet", "naval")
EXAMPLES = ROOT / "docs" / "examples"

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or terminals")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def shared(name):
    """A reference file from the folder beside the checkout; skips where that is absent."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"the reference file ../shared/{name} is absent")
    return path


def script(name):
    """One of the installed commands."""
    return str(Path(sys.executable).with_name(name))


def run(name, *args, stdin="", env=None, **options):
    """Run an installed command to its end, as a user would. No run may end in a traceback."""
    done = subprocess.run(
        [script(name), *map(str, args)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        env=os.environ | (env or {}),
        timeout=120,
        **options,
    )
    done.stdout, done.stderr = printed(done.stdout), printed(done.stderr)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def printed(output):
    """On Windows a pipe has the system's code page, and its line ends."""
    if sys.platform == "win32":
        return output.decode(locale.getencoding(), "replace").replace("\r\n", "\n")
    return output.decode()


def interruptible(command, **options):
    """A process that Ctrl-C reaches, even if this run ignores it, as a background job does."""
    return subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **options
    )


def is_png(path):
    return Path(path).read_bytes().startswith(b"\x89PNG")
