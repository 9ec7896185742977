"""Where a tournament's layouts come from: a name, a ships file, a list or the user's hider."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from returns.result import Failure, Success

from escuadra_io.edge.files import AnyPath
from escuadra_io.legacy import describe
from escuadra_io.problems import printable
from naval.arena.bots.fleets import as_layout
from naval.arena.bots.functions import Bot, load_bot
from naval.arena.entrants import spec_of
from naval.arena.faults import ArenaError, Foul
from naval.arena.rounds import game_seed, hiding_rng
from naval.edge.plugins import shown
from naval.edge.reading import Notify, read_ships
from naval.layout import Layout
from naval.players.hiders import HIDERS
from naval.views.words import WORDS

Layouts = AnyPath | Layout | Iterable[Layout] | Callable[[Random], Layout]
_SPEC = re.compile(r".+:[^\W\d][\w.]*")


class HiderError(ArenaError):
    """The user's hider failed, so there is no game to play."""


class Hiding(NamedTuple):
    name: str  # for the table
    spec: str  # for --layouts
    source: str | tuple[Layout, ...] | Bot
    files: tuple[str, ...] = ()

    def draw(self, seed: int, games: range) -> dict[int, Layout]:
        """The layout of each of those games of the tournament. A list is gone through in turn."""
        source = self.source
        if isinstance(source, str):
            return {game: HIDERS[source](hiding_rng(game_seed(seed, game))) for game in games}
        if isinstance(source, tuple):
            return {game: source[(game - 1) % len(source)] for game in games}
        drawn: list[Layout] = []
        try:
            for layout in source.layouts([game_seed(seed, game) for game in games]):
                drawn.append(layout)
        except Foul as fault:
            place = f"the layouts {self.name}, game {games[len(drawn)]}"
            raise HiderError(f"{place}: {fault}") from None
        return dict(zip(games, drawn, strict=True))


def hiding(layouts: Layouts, limit: float, notify: Notify = lambda notes: None) -> Hiding:
    """What `layouts=` or `--layouts` means. `notify` hears of what a ships file's reader skips.

    >>> hiding(HIDERS["edges"], limit=10)
    Hiding(name='edges', spec='edges', source='edges', files=())
    """
    for name, hider in HIDERS.items():
        if layouts is hider or (isinstance(layouts, str) and layouts == name):
            return Hiding(name, name, name)
    if isinstance(layouts, str) and _SPEC.fullmatch(layouts) and not os.path.lexists(layouts):
        return _from_hider(layouts, layouts, limit)
    if isinstance(layouts, str | os.PathLike):
        return _from_file(os.fspath(layouts), notify)
    if callable(layouts):
        return _from_hider(layouts, getattr(layouts, "__name__", "custom"), limit)
    if isinstance(layouts, Layout | Success | Failure):
        return _from_list([layouts])
    if isinstance(layouts, Iterable):
        return _from_list(list(layouts))
    raise _unknown(layouts)


def _from_hider(code: str | Callable[..., Any], name: str, limit: float) -> Hiding:
    try:
        bot = load_bot(code, limit, remote=False)
    except Foul as fault:
        raise HiderError(f"the layouts {name}: {fault}") from None
    return Hiding(name, spec_of(code), bot, bot.files)


def _from_file(path: str, notify: Notify) -> Hiding:
    read = read_ships(path, notify)
    if not isinstance(read, Failure):
        return Hiding(path, path, (read.unwrap(),), (path,))
    if read.failure().kind == "missing":
        raise _unknown(path)
    raise ArenaError(describe(read.failure(), WORDS, source=path))


def _from_list(layouts: Sequence[object]) -> Hiding:
    if not layouts:
        raise ArenaError("the list of layouts is empty")
    spec = "SHIPS_FILE" if len(layouts) == 1 else "MODULE:FUNCTION"
    return Hiding("given", spec, tuple(_checked(layouts)))


def _checked(layouts: Sequence[object]) -> Iterator[Layout]:
    for number, layout in enumerate(layouts, 1):
        try:
            yield as_layout(layout)
        except Foul as fault:
            raise ArenaError(f"layout {number} of those given: {fault}") from None


def _unknown(layouts: object) -> ArenaError:
    choices = f"{', '.join(HIDERS)}, a ships file or module:function"
    if isinstance(layouts, str):
        return ArenaError(f"layouts must be {choices}; there is no file '{printable(layouts)}'")
    return ArenaError(f"layouts must be {choices}, or a Layout or a list, not {shown(layouts)}")
