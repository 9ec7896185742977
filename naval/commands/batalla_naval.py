"""The line game as a tool of `naval`, so that `python -m naval batalla_naval` starts it."""

from naval.terminal.command import batalla_naval

__all__ = ["batalla_naval"]
