"""Where the frames of the line game go."""

import sys
from collections.abc import Sequence

import click

from naval.edge.painting import painted, takes_escapes
from naval.views.styled import Line

_CLEAR_SCREEN = "\033[H\033[J"
_CLEAR_REST_OF_LINE = "\033[K"
_SAVE_CURSOR = "\0337"
_RESTORE_CURSOR = "\0338"
_LINES_UP = "\033[{}F"


class Display:
    """At a terminal (`live`) each frame replaces the last one; elsewhere it follows it."""

    def __init__(self) -> None:
        self.live = takes_escapes() and bool(sys.stdin) and sys.stdin.isatty()
        self.blank = True

    def show(self, lines: Sequence[Line]) -> None:
        # The first frame clears nothing, so that notes about the files stay in view.
        if self.blank:
            self._write(lines)
        else:
            self._write(lines, before=_CLEAR_SCREEN if self.live else "\n")
        self.blank = False

    def redraw(self, lines: Sequence[Line]) -> None:
        """Over the frame above the cursor, so as not to disturb what is being typed."""
        to_the_top = _SAVE_CURSOR + _LINES_UP.format(len(lines))
        self._write(lines, before=to_the_top, after=_RESTORE_CURSOR)

    def _write(self, lines: Sequence[Line], before: str = "", after: str = "") -> None:
        text = painted(lines) + "\n"
        if self.live:
            text = text.replace("\n", _CLEAR_REST_OF_LINE + "\n")
        click.echo(before + text + after, nl=False, color=True)
