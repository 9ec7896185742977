"""Where the frames of the line game go, and where its lines come from."""

import io
import sys
from collections.abc import Sequence
from contextlib import suppress

import click
from returns.result import Result, Success

from escuadra_io.edge.signals import waking
from escuadra_io.edge.streams import typed_lines
from escuadra_io.problems import Problem
from naval.edge.painting import painted, takes_escapes
from naval.terminal.frames import WIDE
from naval.views.maps import Line

_CLEAR_SCREEN = "\033[H\033[J"
_CLEAR_REST_OF_LINE = "\033[K"
_LINES_UP = "\033[{}F"


class Screen:
    """At a terminal (`live`) each frame replaces the last one; elsewhere it follows it."""

    def __init__(self) -> None:
        self.live = takes_escapes() and bool(sys.stdin) and sys.stdin.isatty()
        self._height = 0  # of the latest frame
        self._piped = typed_lines()
        if self.live:
            _allow_editing()

    @property
    def blank(self) -> bool:
        return not self._height

    @property
    def width(self) -> int:
        """Asked again for each frame, as the window may have been resized."""
        return _window()[0]

    def show(self, lines: Sequence[Line]) -> None:
        """The first frame clears nothing, so that notes about the files stay in view."""
        if self.blank:
            self._write(lines)
        else:
            self._write(lines, before=_CLEAR_SCREEN if self.live else "\n")

    def replace(self, lines: Sequence[Line]) -> None:
        """Over the latest frame, whose prompt the cursor is on. What stands above it stays."""
        if self.live and 0 < self._height < _window()[1]:
            self._write(lines, before=_LINES_UP.format(self._height), after=_CLEAR_REST_OF_LINE)
        else:
            self.show(lines)

    def read(self, prompt: str) -> Result[str, Problem] | None:
        """The line typed after the prompt; None at the end of the input."""
        if self.live:
            with suppress(EOFError), waking():
                return Success(input(prompt).strip())
            return None
        click.echo(prompt, nl=False)
        piped = next(self._piped, None)
        if piped is not None:
            click.echo()  # nothing echoed the line, or its end
        return piped

    def _write(self, lines: Sequence[Line], before: str = "", after: str = "") -> None:
        text = painted(lines) + "\n"
        if self.live:
            text = text.replace("\n", _CLEAR_REST_OF_LINE + "\n")
        click.echo(before + text + after, nl=False, color=True)
        self._height = len(lines)


def _allow_editing() -> None:
    """The arrow keys edit a line, and a key in another encoding is a typo like any other."""
    with suppress(ImportError):  # Windows has none, and its console edits lines by itself
        import readline  # noqa: F401  (importing it is what changes `input`)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


def _window() -> tuple[int, int]:
    """Its columns and rows. A pipe has the usual ones, whatever terminal lies behind it."""
    usual = (WIDE, 24)
    if not sys.stdout or not sys.stdout.isatty():
        return usual
    import shutil  # slow to load, and of no use to a pipe

    columns, rows = shutil.get_terminal_size(usual)
    return columns, rows
