"""A Python child that serves one object: requests for its methods, and replies, are pickles."""

import os
import pickle
import sys
from contextlib import suppress
from pathlib import Path

from naval.arena.children.links import Link
from naval.arena.faults import ArenaError, Foul

# The folder is passed along for a checkout that is used without being installed.
_START = "import sys; sys.path += sys.argv[1:]; from {} import main; main()"
_DEFAULTS = {
    "OPENBLAS_NUM_THREADS": "1",  # the cores are for the workers
    "OMP_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",  # a bot that goes through a set of shots repeats as well
}


def start_server(module: str) -> Link:
    """A process that runs the `main` of that module."""
    root = Path(__file__).parents[3]
    command = [sys.executable, "-P", "-u", "-c", _START.format(module), str(root)]
    return Link(command, pickle.load, env=_DEFAULTS | os.environ)


def request(server: Link, method: str, *arguments: object, replies: int = 1) -> None:
    """Asks for a method of the served object, which will yield so many replies."""
    server.send(pickle.dumps((method, arguments)), replies)


def serve(served: object) -> None:
    """The child's side, until its input ends. An expected error is sent as a reply."""
    requests = os.fdopen(os.dup(0), "rb")
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # what a bot prints must not fall among the replies

    def reply(message: object) -> None:
        replies.write(pickle.dumps(message))
        replies.flush()

    with suppress(EOFError, BrokenPipeError), requests, replies:
        while True:
            method, arguments = pickle.load(requests)
            try:
                for message in getattr(served, method)(*arguments):
                    reply(message)
            except (ArenaError, Foul) as error:
                reply(error)
