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

from naval.board import Cell, Shooter, Shots
from naval.edge.arena.rounds import Score, forfeit, play_round
from naval.edge.plugins import as_cell, summary
from naval.layout import Layout
from naval.players.shooters import master

IDLE_SECONDS = 30


class _NotACell(Exception):
    pass


def _play(bot: Shooter, layout: Layout, seed: int) -> Score:
    def checked(shots: Shots, rng: random.Random) -> Cell:
        if (cell := as_cell(reply := bot(shots, rng))) is None:
            raise _NotACell(f"returned {repr(reply)[:40]}, not a cell, on shot {len(shots) + 1}")
        return cell

    # A bot that uses the global generators repeats as well.
    random.seed(f"global {seed}")
    np.random.seed(random.getrandbits(32))
    try:
        return play_round(checked, layout, seed)
    except _NotACell as foul:
        return forfeit(str(foul))
    except BaseException as error:
        return forfeit(f"raised {summary(error)}")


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
    master((), random.Random(0))  # a bot may use the solver; loading it is not on its clock
    reply(None)
    while True:
        die_in(IDLE_SECONDS)  # nobody tells a worker of a cluster that the run is over
        games = pickle.load(requests)
        for layout, seed in games:
            die_in(limit)
            reply(_play(bot, layout, seed))


def main() -> None:
    with os.fdopen(os.dup(0), "rb") as requests, os.fdopen(os.dup(1), "wb", 0) as replies:
        null = os.open(os.devnull, os.O_RDWR)
        os.dup2(null, 0)
        os.dup2(2, 1)  # what the bot prints must not fall among the replies
        with suppress(EOFError, BrokenPipeError):
            _serve(requests, replies, null)
