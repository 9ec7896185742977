"""The process in which a user's function runs, so that a hang or a crash costs one game alone.

This is for accidents; it is no security boundary. functions.py is the other end.

Loading the solver takes seconds, and compiling it a minute. That must not be on a bot's clock, nor
delay the bots that never use it. So a keeper starts without it, and leaves with WANTS_SOLVER when
its function first asks; the next keeper loads the solver first, and plays that game from the start.
"""

import os
import pickle
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
from returns.result import Failure

from naval.arena.bots.fleets import as_layout
from naval.arena.bots.packing import pack, users_files
from naval.arena.children.serving import serve
from naval.arena.faults import Foul, foul
from naval.arena.rounds import Deal, Score, forfeit, hiding_rng, play_round
from naval.board import Cell, Shots
from naval.edge.plugins import as_cell, load_callable, module_name, shown, summary, takes
from naval.layout import Layout
from naval.players.shooters import SHOOTERS, Shooter
from naval.solver.machine_code import NumbaMissing

WANTS_SOLVER = 75  # an exit code


class Loaded(NamedTuple):
    learns: bool
    files: tuple[str, ...]


class Keeper:
    """Holds one function. Each public method is a request, and yields its replies."""

    _function: Callable[..., Any]
    _learns: bool
    _shooter: Shooter

    def __init__(self) -> None:
        self._rng = random.Random()
        self._trap = _SolverTrap()
        sys.meta_path.insert(0, self._trap)

    def greet(self) -> Iterator[None]:
        """Python has started, which is on nobody's clock."""
        yield None

    def load_solver(self) -> Iterator[None]:
        self._trap.armed_in = None
        with suppress(NumbaMissing):
            for name in "master", "admiral":
                SHOOTERS[name]((), random.Random(0))
        yield None

    def load(self, source: str | bytes, path: Sequence[str]) -> Iterator[Loaded]:
        """From `module:function`, or from a pickle."""
        sys.path[:0] = path
        _seed_globals("global")
        self._function = _imported(source) if isinstance(source, str) else _unpickled(source)
        self._learns = takes(self._function, 1) and not takes(self._function, 2)
        module = module_name(source) if isinstance(source, str) else ""
        yield Loaded(self._learns, users_files(also=module))

    def pack(self) -> Iterator[bytes]:
        """The function, for a cluster."""
        yield pack(self._function, remote=True)

    def play(self, deals: Sequence[Deal]) -> Iterator[Score]:
        for deal in deals:
            try:
                yield play_round(self._new_game(deal.seed, deal.earlier), deal)
            except Foul as fault:
                yield forfeit(str(fault))

    def begin(self, seed: int, earlier: tuple[Layout, ...]) -> Iterator[None]:
        """A game that is played with `shoot`, a shot at a time."""
        self._shooter = self._new_game(seed, earlier)
        yield None

    def shoot(self, shots: Shots, state: Any) -> Iterator[tuple[Cell, Any]]:
        """The state of the caller's generator comes with the request, and goes back."""
        self._rng.setstate(state)
        cell = self._shooter(shots, self._rng)
        yield cell, self._rng.getstate()

    def hide(self, seeds: Sequence[int]) -> Iterator[Layout]:
        for seed in seeds:
            _seed_globals(f"global layout {seed}")
            yield as_layout(_call(self._function, hiding_rng(seed)))

    def _new_game(self, seed: int, earlier: tuple[Layout, ...]) -> Shooter:
        _seed_globals(f"global {seed}")
        shooter = _call(self._function, earlier) if self._learns else self._function
        if not callable(shooter):
            raise foul("bot_no_shooter", text=shown(shooter))

        def checked(shots: Shots, rng: random.Random) -> Cell:
            reply = _call(shooter, shots, rng)
            cell = as_cell(reply)
            if cell is None:
                raise foul("bot_no_cell", text=shown(reply), shot=len(shots) + 1)
            return cell

        return checked


class _SolverTrap:
    """Python asks it about every import."""

    def __init__(self) -> None:
        self.armed_in: int | None = os.getpid()  # so not in a process that the bot forks

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name == "numba" and self.armed_in == os.getpid():
            os._exit(WANTS_SOLVER)


def main() -> None:
    serve(Keeper())


def _imported(spec: str) -> Callable[..., Any]:
    found = load_callable(spec)
    if isinstance(found, Failure):
        raise Foul(found.failure())
    return found.unwrap()


def _unpickled(source: bytes) -> Any:
    try:
        return pickle.loads(source)
    except BaseException as error:
        raise foul("not_loaded", reason=summary(error)) from error


def _seed_globals(seed: str) -> None:
    """Code that uses the global generators repeats as well."""
    random.seed(seed)
    np.random.seed(random.getrandbits(32))


def _call(function: Callable[..., Any], *arguments: object) -> Any:
    try:
        return function(*arguments)
    except BaseException as error:
        raise foul("bot_raised", reason=summary(error)) from error
