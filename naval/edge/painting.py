"""Styled text as this terminal can show it."""

import os
import sys
from collections.abc import Iterable

import click

from naval.views.maps import PLAIN, Line, Span, plain

# Backgrounds from cold to hot, for terminals with 256 colours and for those with 16.
_SHADES = (17, 18, 19, 55, 91, 127, 163)
_BASIC_SHADES = ("blue", "magenta")
_STD_OUTPUT_HANDLE = -11
_VIRTUAL_TERMINAL_PROCESSING = 4


def painted(lines: Iterable[Line]) -> str:
    """The lines with their styles. A pipe or a dumb terminal gets none; NO_COLOR, no colours."""
    paint = _painted_line if takes_escapes() else plain
    return "\n".join(map(paint, lines))


def takes_escapes() -> bool:
    """Whether stdout understands styles and moves of the cursor."""
    if is_dumb():
        return False
    if "FORCE_COLOR" in os.environ:
        return bool(os.environ["FORCE_COLOR"])
    if not sys.stdout or not sys.stdout.isatty():
        return False
    return sys.platform != "win32" or _console_takes_escapes()


def is_dumb() -> bool:
    """Whether the terminal says that it can only print lines."""
    return os.environ.get("TERM", "").lower() in ("dumb", "unknown")


def _console_takes_escapes() -> bool:
    """A Windows console does only once it is asked to, and one before Windows 10 refuses."""
    import ctypes

    kernel = getattr(ctypes, "windll").kernel32  # noqa: B009  (only Windows has the name)
    kernel.GetStdHandle.restype = ctypes.c_void_p
    console = ctypes.c_void_p(kernel.GetStdHandle(_STD_OUTPUT_HANDLE))
    mode = ctypes.c_ulong()
    if not kernel.GetConsoleMode(console, ctypes.pointer(mode)):
        return False
    return bool(kernel.SetConsoleMode(console, mode.value | _VIRTUAL_TERMINAL_PROCESSING))


def _painted_line(line: Line) -> str:
    return "".join(map(_painted_span, line))


def _painted_span(span: Span) -> str:
    style = span.style
    if os.environ.get("NO_COLOR"):
        style = style._replace(colour=None, heat=None)
    if style == PLAIN:
        return span.text
    # For False, click would write a code that turns the attribute off.
    return click.style(
        span.text,
        fg=style.colour,
        bg=None if style.heat is None else _shade(style.heat),
        bold=style.bold or None,
        dim=style.dim or None,
        reverse=style.reverse or None,
    )


def _shade(heat: float) -> int | str:
    shades = _SHADES if _has_256_colours() else _BASIC_SHADES
    return shades[round(heat * (len(shades) - 1))]


def _has_256_colours() -> bool:
    return (
        os.name == "nt"
        or os.environ.get("COLORTERM", "").lower() in ("truecolor", "24bit")
        or os.environ.get("TERM", "").endswith(("256color", "kitty"))
    )
