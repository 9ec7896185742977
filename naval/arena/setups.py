"""What fixes every game of a tournament: who plays, on which layouts, and from which seed."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from itertools import count
from random import Random
from typing import NamedTuple

from returns.result import Failure, Success

from escuadra_io.edge.files import AnyPath
from escuadra_io.problems import Problem
from escuadra_io.words import N_
from naval.edge.bots.host import as_layout, shown
from naval.edge.bots.kinds import (
    LIMIT,
    Bot,
    BuiltIn,
    PythonBot,
    built_in_name,
    forms,
    kind_of,
)
from naval.edge.bots.link import Foul, dismiss
from naval.edge.bots.rounds import Deal
from naval.edge.reading import Notify, read_ships
from naval.layout import Layout
from naval.players.hiders import HIDERS, hiding_rng
from naval.players.shooters import Shooter
from naval.views.standings import ReplayCommand

Learner = Callable[[Sequence[Layout]], Shooter]
"""From the layouts of earlier games, the oldest first, the shooter for the next one."""

Given = str | Shooter | Learner
Shooters = Iterable[Given] | Mapping[str, Given]
Layouts = AnyPath | Layout | Iterable[Layout] | Callable[[Random], Layout]

MOST_GAMES = 100_000_000
_SERIES = 20
_LONGEST_SERIES = 1000
_MOST_SECONDS = 86_400
_STRIDE = 1_000_000_007  # keeps the games of nearby seeds apart


class ArenaError(Problem, ValueError):
    """A tournament cannot start or go on."""


class Hiding(NamedTuple):
    """Where the layouts come from: one of our hiders, a list to go through, or the user's hider."""

    name: str  # for the table
    spec: str  # for --layouts
    source: str | tuple[Layout, ...] | PythonBot
    files: tuple[str, ...] = ()

    def draw(self, seed: int, games: range) -> dict[int, Layout]:
        """The layout of each of those games of the tournament."""
        return {game: self._layout(seed, game) for game in games}

    def _layout(self, seed: int, game: int) -> Layout:
        if isinstance(self.source, str):
            return HIDERS[self.source](hiding_rng(game_seed(seed, game)))
        if isinstance(self.source, tuple):
            return self.source[(game - 1) % len(self.source)]
        try:
            return self.source.layout(game_seed(seed, game))
        except Foul as foul:
            message = N_("the layouts {name}, game {game}: {foul}")
            raise ArenaError.of("hider", message, name=self.name, game=game, foul=foul) from None


class Setup(NamedTuple):
    shooters: dict[str, Bot]
    hiding: Hiding
    seed: int
    series: int  # 1 where nobody learns
    replays: dict[str, ReplayCommand]

    @property
    def files(self) -> list[str]:
        """The user's files that the games need, which no output may overwrite."""
        of_bots = [file for bot in self.shooters.values() for file in bot.files]
        return [*self.hiding.files, *of_bots]


@contextmanager
def prepared(
    shooters: Shooters,
    seed: int,
    layouts: Layouts,
    limit: float,
    series: int | None,
    remote: bool = False,
    notify: Notify = lambda notes: None,
) -> Iterator[Setup]:
    """Checks and loads it all, or raises ArenaError. On the way out, the user's code is stopped.

    `notify` hears of what a ships file's reader skips.
    """
    named = _by_name(shooters)
    if not named:
        raise ArenaError.of("no_shooters", N_("a tournament needs at least one shooter"))
    check_range("limit", limit, _MOST_SECONDS)
    if series is not None:
        check_range("series", series, _LONGEST_SERIES)
    with ExitStack() as cleanup:
        hiding = _hiding(layouts, limit, notify)
        if isinstance(hiding.source, Bot):
            cleanup.callback(dismiss, hiding.source.token)
        bots = {}
        for name, shooter in named.items():
            with blaming(name):
                bots[name] = _loaded(shooter, limit, remote)
            cleanup.callback(dismiss, bots[name].token)
        length = series or (_SERIES if any(bot.learns for bot in bots.values()) else 1)
        replays = {
            name: _replay_command(_spec_of(named[name]), bot, seed, hiding.spec, length)
            for name, bot in bots.items()
        }
        yield Setup(bots, hiding, seed, length, replays)


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """A foul outside a game, such as failing to load, ends the run."""
    try:
        yield
    except Foul as foul:
        message = "{name}: {foul}"
        if foul.kind == "slow_to_load":
            message = N_("{name}: {foul}; if it is that slow, raise --limit")
        raise ArenaError.of(foul.kind, message, name=name, foul=foul) from None


def check_range(name: str, value: float, most: int) -> None:
    if not 0 < value <= most:
        message = N_("{name} must be above 0 and at most {most:,}, not {value}")
        raise ArenaError.of("range", message, name=name, most=most, value=value)


# The games.


def deal(layouts: Mapping[int, Layout], seed: int, series: int, game: int) -> Deal:
    """That game of a tournament, from its layouts by the number of the game."""
    earlier = tuple(layouts[before] for before in range(first_of_series(game, series), game))
    return Deal(layouts[game], game_seed(seed, game), earlier)


def first_of_series(game: int, series: int) -> int:
    """The game with which this one's series began, when each series has so many.

    >>> first_of_series(23, series=20), first_of_series(20, series=20)
    (21, 1)
    """
    return game - (game - 1) % series


def game_seed(seed: int, game: int) -> int:
    """Game 1 has the tournament's own seed, so a game repeats as a tournament of one.

    >>> game_seed(7, game=1), game_seed(7, game=2)
    (7, 1000000014)
    """
    return seed + (game - 1) * _STRIDE


# The shooters.


def _by_name(shooters: Shooters) -> dict[str, Given]:
    """Each shooter under a name of its own.

    >>> _by_name(["hunt", "parity", "hunt"])
    {'hunt': 'hunt', 'parity': 'parity', 'hunt #2': 'hunt'}
    """
    if isinstance(shooters, Mapping):
        return {str(name): shooter for name, shooter in shooters.items()}
    if isinstance(shooters, str) or callable(shooters):
        return _by_name([shooters])
    named: dict[str, Given] = {}
    for shooter in shooters:
        name = shooter if isinstance(shooter, str) else getattr(shooter, "__name__", "bot")
        options = (name if copy == 1 else f"{name} #{copy}" for copy in count(1))
        free = next(option for option in options if option not in named)
        named[free] = shooter
    return named


def _loaded(shooter: Given, limit: float, remote: bool) -> Bot:
    kind = kind_of(shooter)
    if kind is None or not kind.shoots:
        message = N_("is not a shooter; use one of these: {forms}")
        raise Foul.of("unknown", message, forms=forms(shooters_only=True))
    return kind.load(shooter, limit, remote)


def _replay_command(spec: str, bot: Bot, seed: int, layouts: str, series: int) -> ReplayCommand:
    flags: list[object] = []
    if layouts != "uniform":
        flags += ["--layouts", layouts]
    if bot.learns:
        flags += ["--series", series]
    if bot.limit != LIMIT:
        flags += ["--limit", f"{bot.limit:g}"]
    return ReplayCommand(spec, seed, flags, users_own=not isinstance(bot, BuiltIn))


def _spec_of(code: object) -> str:
    """How a command names a shooter or a hider; MODULE is for the user to fill in.

    >>> _spec_of(deal), _spec_of(lambda shots, rng: None)
    ('naval.arena.setups:deal', 'MODULE:FUNCTION')
    """
    if isinstance(code, str):
        return code
    module = getattr(code, "__module__", "")
    name = getattr(code, "__name__", "")
    if module != "__main__" and getattr(sys.modules.get(module), name, None) is code:
        return built_in_name(code) or f"{module}:{name}"
    return f"MODULE:{name if name.isidentifier() else 'FUNCTION'}"


# The layouts.


def _hiding(layouts: Layouts, limit: float, notify: Notify) -> Hiding:
    for name, hider in HIDERS.items():
        if layouts is hider or (isinstance(layouts, str) and layouts == name):
            return Hiding(name, name, name)
    if kind_of(layouts) is PythonBot:
        return _from_hider(layouts, limit)
    if isinstance(layouts, str | os.PathLike):
        return _from_file(os.fspath(layouts), notify)
    if isinstance(layouts, Layout | Success | Failure):
        return _from_list([layouts])
    if isinstance(layouts, Iterable):
        return _from_list(list(layouts))
    message = N_(
        "layouts must be {names}, a ships file or module:function, "
        "or a Layout or a list, not {text}"
    )
    raise ArenaError.of("layouts", message, names=", ".join(HIDERS), text=shown(layouts))


def _from_hider(code: object, limit: float) -> Hiding:
    name = code if isinstance(code, str) else getattr(code, "__name__", "custom")
    try:
        bot = PythonBot.load(code, limit)
    except Foul as foul:
        raise ArenaError.of(
            "hider", N_("the layouts {name}: {foul}"), name=name, foul=foul
        ) from None
    return Hiding(name, _spec_of(code), bot, bot.files)


def _from_file(path: str, notify: Notify) -> Hiding:
    read = read_ships(path, notify)
    if not isinstance(read, Failure):
        return Hiding(path, path, (read.unwrap(),), (path,))
    if read.failure().kind != "missing":
        raise ArenaError.of("layouts", "{cause}", cause=read.failure().describe(path))
    message = N_(
        "layouts must be {names}, a ships file or module:function; there is no file '{path}'"
    )
    raise ArenaError.of("layouts", message, names=", ".join(HIDERS), path=path)


def _from_list(layouts: Sequence[object]) -> Hiding:
    if not layouts:
        raise ArenaError.of("layouts", N_("the list of layouts is empty"))
    checked = []
    for number, layout in enumerate(layouts, 1):
        try:
            checked.append(as_layout(layout))
        except Foul as foul:
            message = N_("layout {number} of those given: {foul}")
            raise ArenaError.of("layouts", message, number=number, foul=foul) from None
    return Hiding("given", "SHIPS_FILE" if len(checked) == 1 else "MODULE:FUNCTION", tuple(checked))
