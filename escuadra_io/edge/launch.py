"""The installed commands. Each imports its package from here, where Ctrl-C is already provided for.

Nothing but the standard library is imported above, so that this holds from the first moment.
"""

import os
import sys
from functools import partial
from importlib import import_module

from escuadra_io.edge.signals import INTERRUPTED, leave_on_ctrl_c, unwind_on_ctrl_c


def launch(module: str, name: str) -> None:
    """Run the command of this name. Ctrl-C ends it with no traceback, however early or late."""
    leave_on_ctrl_c()  # before the command starts and after it ends, there is nothing to save
    _fill_closed_streams()
    command = getattr(import_module(module), name)
    try:
        unwind_on_ctrl_c()
        command(prog_name=name)
    except (Exception, KeyboardInterrupt) as error:
        if _comes_from_ctrl_c(error):
            sys.exit(INTERRUPTED)
        raise
    finally:
        leave_on_ctrl_c()


batalla_naval = partial(launch, "naval.commands.batalla_naval", "batalla_naval")
naval = partial(launch, "naval.commands.cli", "naval")
doble_nada = partial(launch, "magnet.edge.cli", "doble_nada")
magnet = partial(launch, "magnet.edge.cli", "magnet")
fleet = partial(launch, "fleet.edge.cli", "fleet")


def _comes_from_ctrl_c(error: BaseException | None) -> bool:
    """A library that is interrupted while it loads raises an error of its own."""
    if error is None:
        return False
    return isinstance(error, KeyboardInterrupt) or _comes_from_ctrl_c(error.__context__)


def _fill_closed_streams() -> None:
    """A closed stream becomes the null device. Left closed, a file would be opened in its place."""
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            null = os.open(os.devnull, os.O_RDWR)  # takes the lowest free number: the stream's
            os.set_inheritable(null, True)
            setattr(sys, name, os.fdopen(null, mode))
