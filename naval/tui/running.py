"""A run of `naval play`, from the first state to the last words."""

import os
import signal
from contextlib import closing
from typing import NoReturn

import click

from escuadra_io.display import command_line
from escuadra_io.edge.signals import INTERRUPTED
from escuadra_io.legacy import Voice
from naval.edge.storage.folder import data_folder
from naval.edge.storage.keeper import Keeper
from naval.play.state import Battle
from naval.tui.drawing.phrases import phrases
from naval.tui.opening import Options, first_state
from naval.tui.window import Window


def run(options: Options, voice: Voice) -> NoReturn:
    """Play until the player leaves. It ends the process."""
    with closing(Keeper(data_folder(), options.ships, options.save)) as keeper:
        window = Window(first_state(keeper, options, voice), keeper, voice.lang)
        code = _shown(window)
        if isinstance(window.state.phase, Battle) and (keeper.path or not keeper.safe):
            click.echo(_farewell(keeper, voice.lang))
    # All is stored. Tearing the compiler down is slow, and can crash while a thread is using it.
    os._exit(code)


def _farewell(keeper: Keeper, lang: str) -> str:
    """How to go on with the unfinished game, or that it is lost."""
    say = phrases(lang)
    if not keeper.safe:
        return say["left_unsaved"]
    words = ["naval", "play"]
    if keeper.save and keeper.path == keeper.save:
        words += ["--save", keeper.save]
    if lang != "es":
        words += ["--lang", lang]
    return say["left_saved"].format(command=command_line(words))


def _shown(window: Window) -> int:
    """The exit code. A polite kill gives the terminal back as it was, as Ctrl-C does."""
    before = signal.signal(signal.SIGTERM, lambda number, _: window.stop(128 + number))
    try:
        window.run()
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        signal.signal(signal.SIGTERM, before)
    return window.return_code or 0
