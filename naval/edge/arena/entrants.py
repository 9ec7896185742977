"""Who plays in a tournament, and under which name."""

from collections.abc import Iterable, Mapping
from itertools import count

from returns.result import Failure

from escuadra_io.pure.problems import describe, quoted
from naval.edge.arena.bots import ArenaError, Bot, pack
from naval.edge.plugins import load_callable
from naval.players.shooters import SHOOTERS, Shooter
from naval.views.words import WORDS

Shooters = Iterable[str | Shooter] | Mapping[str, str | Shooter]
Entrant = str | Bot


def by_name(shooters: Shooters) -> dict[str, str | Shooter]:
    """Each shooter under a name of its own.

    >>> by_name(["hunt", "parity", "hunt"])
    {'hunt': 'hunt', 'parity': 'parity', 'hunt #2': 'hunt'}
    """
    if isinstance(shooters, Mapping):
        return {str(name): shooter for name, shooter in shooters.items()}
    if isinstance(shooters, str) or callable(shooters):
        return by_name([shooters])
    named: dict[str, str | Shooter] = {}
    for shooter in shooters:
        name = shooter if isinstance(shooter, str) else getattr(shooter, "__name__", "bot")
        options = (name if copy == 1 else f"{name} #{copy}" for copy in count(1))
        free = next(option for option in options if option not in named)
        named[free] = shooter
    return named


def entrant(name: str, shooter: str | Shooter, limit: float, remote: bool) -> Entrant:
    """A built-in shooter goes by its own name; any other is packed as a bot.

    >>> entrant("mine", SHOOTERS["hunt"], limit=10, remote=False)
    'hunt'
    """
    for known, built_in in SHOOTERS.items():
        if shooter in (known, built_in):
            return known
    if isinstance(shooter, str) and ":" in shooter:
        shooter = _loaded(shooter)
    if not callable(shooter):
        choices = f"use {', '.join(SHOOTERS)} or module:function"
        raise ArenaError(f"{quoted(str(shooter))} is not a shooter; {choices}")
    return pack(name, shooter, limit, remote)


def _loaded(spec: str) -> Shooter:
    loaded = load_callable(spec)
    if isinstance(loaded, Failure):
        raise ArenaError(describe(loaded.failure(), WORDS, source=spec))
    return loaded.unwrap()
