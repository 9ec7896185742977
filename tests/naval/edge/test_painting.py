import ctypes
import sys
from unittest.mock import Mock

import pytest

from naval.edge import painting
from naval.edge.painting import _console_takes_escapes, painted
from naval.views.maps import Span, Style

LINE = [Span("a"), Span("b", Style("red", bold=True)), Span("c", Style(heat=1))]
RED_BOLD = "\x1b[31m\x1b[1mb\x1b[0m"
ON_256_COLOURS = f"a{RED_BOLD}\x1b[48;5;163mc\x1b[0m"


@pytest.mark.skipif(sys.platform == "win32", reason="TERM says nothing on Windows")
@pytest.mark.parametrize(
    ("terminal", "env", "expected"),
    [
        (True, {}, ON_256_COLOURS),
        (True, {"TERM": "linux"}, f"a{RED_BOLD}\x1b[45mc\x1b[0m"),
        (True, {"NO_COLOR": "1"}, "a\x1b[1mb\x1b[0mc"),
        (True, {"TERM": "dumb"}, "abc"),
        (False, {}, "abc"),
        (False, {"FORCE_COLOR": "1"}, ON_256_COLOURS),
    ],
)
def test_text_gets_the_styles_that_its_reader_can_show(monkeypatch, terminal, env, expected):
    for name in "NO_COLOR", "FORCE_COLOR", "COLORTERM":
        monkeypatch.delenv(name, raising=False)
    for name, value in ({"TERM": "xterm-256color"} | env).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    assert painted([LINE]) == expected


@pytest.mark.parametrize(("accepts", "expected"), [(1, True), (0, False)])
def test_a_windows_console_gets_escapes_only_if_it_agrees_to(monkeypatch, accepts, expected):
    kernel = Mock(**{"GetStdHandle.return_value": 7, "SetConsoleMode.return_value": accepts})
    for name in "TERM", "FORCE_COLOR":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(ctypes, "windll", Mock(kernel32=kernel), raising=False)
    monkeypatch.setattr(painting, "sys", Mock(platform="win32"))
    monkeypatch.setattr(painting, "_console_takes_escapes", _console_takes_escapes.__wrapped__)
    assert ("\x1b" in painted([LINE])) == expected
    assert kernel.SetConsoleMode.call_args.args[1] == 4
