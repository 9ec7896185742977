"""Who plays in a tournament, and under which name."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from random import Random
from typing import Any

from naval.arena.bots.functions import Bot, load_bot
from naval.arena.bots.programs import PREFIX, Program, find_program
from naval.arena.faults import Foul, foul
from naval.arena.rounds import Deal, Score, play_round
from naval.board import Cell, Shots
from naval.layout import Layout
from naval.players.shooters import NEED_NUMBA, SHOOTERS, Shooter, admiral_after
from naval.solver.machine_code import NumbaMissing, has_numba

Learner = Callable[[Sequence[Layout]], Shooter]
"""From the layouts of earlier games, the oldest first, the shooter for the next one."""

Given = str | Shooter | Learner
Shooters = Iterable[Given] | Mapping[str, Given]

_LEARNERS: Mapping[str, Learner] = {"admiral_after": admiral_after}
_BUILT_IN: Mapping[str, Callable[..., Any]] = {**SHOOTERS, **_LEARNERS}


@dataclass(frozen=True)
class BuiltIn:
    """One of ours, which needs no process of its own."""

    name: str
    files = ()

    @property
    def learns(self) -> bool:
        return self.name in _LEARNERS

    def scores(self, deals: Sequence[Deal]) -> list[Score]:
        return [play_round(self._shooter(deal.earlier), deal) for deal in deals]

    def guest(self, seed: int, earlier: tuple[Layout, ...]) -> "BuiltInGuest":
        return BuiltInGuest(self._shooter(earlier))

    def _shooter(self, earlier: tuple[Layout, ...]) -> Shooter:
        _warm_up(self.name)
        return _LEARNERS[self.name](earlier) if self.learns else SHOOTERS[self.name]


@dataclass(frozen=True)
class BuiltInGuest:
    shooter: Shooter
    files = ()

    def __call__(self, shots: Shots, rng: Random) -> Cell:
        return self.shooter(shots, rng)

    def close(self, shots: Shots = ()) -> None:
        """It has no process to end."""


Entrant = BuiltIn | Bot | Program
"""Each gives the `scores` of some games, or a `guest` for one that is played a shot at a time."""


def by_name(shooters: Shooters) -> dict[str, Given]:
    """Each shooter under a name of its own.

    >>> by_name(["hunt", "parity", "hunt"])
    {'hunt': 'hunt', 'parity': 'parity', 'hunt #2': 'hunt'}
    """
    if isinstance(shooters, Mapping):
        return {str(name): shooter for name, shooter in shooters.items()}
    if isinstance(shooters, str) or callable(shooters):
        return by_name([shooters])
    named: dict[str, Given] = {}
    for shooter in shooters:
        name = shooter if isinstance(shooter, str) else getattr(shooter, "__name__", "bot")
        options = (name if copy == 1 else f"{name} #{copy}" for copy in count(1))
        free = next(option for option in options if option not in named)
        named[free] = shooter
    return named


def entrant(shooter: Given, limit: float, remote: bool = False) -> Entrant:
    """A name, `module:function`, `exec:COMMAND` or a function, ready to play. Raises Foul.

    >>> entrant(SHOOTERS["hunt"], limit=10)
    BuiltIn(name='hunt')
    """
    name = _built_in_name(shooter)
    if name:
        if name in {*NEED_NUMBA, *_LEARNERS} and not (remote or has_numba()):
            raise Foul(NumbaMissing().problem)
        return BuiltIn(name)
    if isinstance(shooter, str) and shooter.startswith(PREFIX):
        return find_program(shooter, limit)
    if callable(shooter) or (isinstance(shooter, str) and ":" in shooter):
        return load_bot(shooter, limit, remote)
    raise foul("bot_unknown", names=", ".join(_BUILT_IN))


def spec_of(code: object) -> str:
    """How a command names a shooter or a hider; MODULE is for the user to fill in.

    >>> spec_of(SHOOTERS["hunt"]), spec_of(by_name), spec_of(lambda shots, rng: None)
    ('hunt', 'naval.arena.entrants:by_name', 'MODULE:FUNCTION')
    """
    if isinstance(code, str):
        return code
    module = getattr(code, "__module__", "")
    name = getattr(code, "__name__", "")
    if module != "__main__" and getattr(sys.modules.get(module), name, None) is code:
        return _built_in_name(code) or f"{module}:{name}"
    return f"MODULE:{name if name.isidentifier() else 'FUNCTION'}"


def _built_in_name(shooter: object) -> str:
    return next((name for name, ours in _BUILT_IN.items() if shooter in (name, ours)), "")


@cache
def _warm_up(name: str) -> None:
    """Loading the solver is no part of a move's time."""
    shooter = _LEARNERS[name](()) if name in _LEARNERS else SHOOTERS[name]
    try:
        shooter((), Random(0))
    except NumbaMissing as missing:
        raise Foul(missing.problem) from missing
