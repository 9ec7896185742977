"""The process in which a user's bot plays, so that a hang or a crash costs it one game alone.

It reads pickles on stdin and answers on stdout. This is for accidents; it is no security boundary.
"""

import faulthandler
import os
import pickle
import random
import sys
from contextlib import suppress
from typing import BinaryIO

import numpy as np

from naval.board import Cell, Shots
from naval.edge.arena.rounds import Deal, Score, forfeit, play_round
from naval.edge.plugins import as_cell, summary
from naval.players.shooters import SHOOTERS, Shooter

IDLE_SECONDS = 30


def main() -> None:
    """Takes a bot, then plays each list of deals that arrives, replying with a score for each."""
    with os.fdopen(os.dup(0), "rb") as requests, os.fdopen(os.dup(1), "wb", 0) as replies:
        null = os.open(os.devnull, os.O_RDWR)
        os.dup2(null, 0)
        os.dup2(2, 1)  # what the bot prints must not fall among the replies
        with suppress(EOFError, BrokenPipeError):
            _serve(requests, replies, null)


def _serve(requests: BinaryIO, replies: BinaryIO, null: int) -> None:
    def reply(message: object) -> None:
        pickle.dump(message, replies)
        replies.flush()

    def die_in(seconds: float) -> None:
        # This watchdog is a thread in C: it needs no GIL, and the bot cannot catch it.
        faulthandler.dump_traceback_later(seconds, exit=True, file=null)

    path, pickled, limit = pickle.load(requests)
    sys.path[:0] = path
    try:
        bot = pickle.loads(pickled)
    except Exception as error:
        return reply(summary(error))
    _load_solver()
    reply(None)
    while True:
        die_in(IDLE_SECONDS)  # nobody tells a worker of a cluster that the run is over
        deals = pickle.load(requests)
        for deal in deals:
            die_in(limit)
            reply(_play(bot, deal))


def _load_solver() -> None:
    """A bot may use the solver, and loading it must not be on the bot's clock."""
    SHOOTERS["master"]((), random.Random(0))


class _NotACell(Exception):
    pass


def _play(bot: Shooter, deal: Deal) -> Score:
    def checked(shots: Shots, rng: random.Random) -> Cell:
        reply = bot(shots, rng)
        cell = as_cell(reply)
        if cell is None:
            raise _NotACell(f"returned {repr(reply)[:40]}, not a cell, on shot {len(shots) + 1}")
        return cell

    # A bot that uses the global generators repeats as well.
    random.seed(f"global {deal.seed}")
    np.random.seed(random.getrandbits(32))
    try:
        return play_round(checked, deal)
    except _NotACell as foul:
        return forfeit(str(foul))
    except BaseException as error:
        return forfeit(f"raised {summary(error)}")
