import sys

import pytest

from naval.edge.painting import painted
from naval.views.styled import Span, Style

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
