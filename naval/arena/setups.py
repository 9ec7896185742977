"""What fixes every game of a tournament: who plays, on which layouts, and from which seed."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import count, repeat
from random import Random
from typing import NamedTuple

from returns.result import Failure, Success

from escuadra_io.edge.files import AnyPath
from escuadra_io.problems import Notify, Problem
from escuadra_io.words import N_
from naval.edge.bots.calls import as_layout, shown
from naval.edge.bots.kinds import Bot, PythonBot, forms, kind_of
from naval.edge.bots.link import Foul, dismiss
from naval.edge.bots.rounds import Deal
from naval.edge.bots.sources import spec_of
from naval.edge.reading import read_ships
from naval.layout import Layout
from naval.players.hiders import HIDERS, hiding_rng
from naval.sitting.rules import (
    NO_RULES,
    Rule,
    Rules,
    allowed,
    in_order,
    prior_under,
    rules_named,
    too_close,
)

Given = str | Callable[..., object]  # a spec, a shooter, a class or a learner
Shooters = Iterable[Given] | Mapping[str, Given]
Layouts = AnyPath | Layout | Iterable[Layout] | Callable[[Random], Layout]
RuleNames = str | Iterable[str]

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
    spec: str  # what names it in a command or a call; a list has nothing
    source: str | tuple[Layout, ...] | PythonBot
    files: tuple[str, ...] = ()
    rules: Rules = NO_RULES

    def layout(self, seed: int, game: int) -> Layout:
        """That game's, in the tournament with this seed."""
        if isinstance(self.source, tuple):
            return self.source[(game - 1) % len(self.source)]
        if isinstance(self.source, str):
            rng = hiding_rng(game_seed(seed, game))
            drawn = map(HIDERS[self.source], repeat(rng))
            return next(each for each in drawn if not too_close(self.rules, each.ships))
        try:
            return _legal(self.source.layout(game_seed(seed, game)), self.rules)
        except Foul as foul:
            message = N_("the layouts {name}, game {game}: {foul}")
            raise ArenaError.of("hider", message, name=self.name, game=game, foul=foul) from None


class Setup(NamedTuple):
    shooters: dict[str, Bot]
    hiding: Hiding
    seed: int
    series: int  # 1 where nobody learns
    specs: dict[str, str]  # what names each shooter in a command or a call

    def deals(self, first: int = 1) -> Iterator[Deal]:
        """The games from that one on. Each layout is drawn here, once and in order."""
        earlier: tuple[Layout, ...] = ()
        for game in count(first_of_series(first, self.series)):
            if game == first_of_series(game, self.series):
                earlier = ()
            layout = self.hiding.layout(self.seed, game)
            if game >= first:
                yield Deal(layout, game_seed(self.seed, game), earlier, self.hiding.rules)
            earlier += (layout,)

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
    rules: RuleNames,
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
        hiding = cleanup.enter_context(hiding_of(layouts, lone_rules(rules), limit, notify))
        bots = {}
        for name, shooter in named.items():
            with blaming(name):
                kind = kind_of(shooter)
                if kind is None or not kind.shoots:
                    message = N_("is not a shooter; use one of these: {forms}")
                    raise Foul.of("unknown", message, forms=forms(shooters_only=True))
                bots[name] = kind.load(shooter, limit, remote)
            cleanup.callback(dismiss, bots[name].token)
        length = series or (_SERIES if any(bot.learns for bot in bots.values()) else 1)
        specs = {name: spec_of(shooter) for name, shooter in named.items()}
        yield Setup(bots, hiding, seed, length, specs)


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


def lone_rules(names: RuleNames) -> Rules:
    """The house rules with these names, if a shooter can play them alone."""
    rules = rules_named(names or ())
    if isinstance(rules, Failure):
        raise ArenaError.like(rules.failure())
    for rule in in_order(rules.unwrap() - {Rule.NAMED, Rule.APART}):
        message = N_(
            "the rule {rule} is about taking turns, and here nobody fires back; "
            "the rules for a lone shooter are named and apart"
        )
        raise ArenaError.of("rules", message, rule=rule.label)
    return rules.unwrap()


# The games.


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


def name_of(shooter: Given) -> str:
    return shooter if isinstance(shooter, str) else getattr(shooter, "__name__", "bot")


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
        name = name_of(shooter)
        options = (name if copy == 1 else f"{name} #{copy}" for copy in count(1))
        free = next(option for option in options if option not in named)
        named[free] = shooter
    return named


# The layouts.


@contextmanager
def hiding_of(
    layouts: Layouts, rules: Rules, limit: float, notify: Notify = lambda notes: None
) -> Iterator[Hiding]:
    """Checks the layouts, or raises ArenaError. On the way out, the user's hider is stopped."""
    hiding = _hiding(layouts, rules, limit, notify)._replace(rules=rules)
    try:
        yield hiding
    finally:
        if isinstance(hiding.source, Bot):
            dismiss(hiding.source.token)


def _hiding(layouts: Layouts, rules: Rules, limit: float, notify: Notify) -> Hiding:
    for name, hider in HIDERS.items():
        if layouts is hider or (isinstance(layouts, str) and layouts == name):
            source = prior_under(rules) if name == "uniform" else name
            return Hiding(source, name, source)
    if kind_of(layouts) is PythonBot:
        return _from_hider(layouts, limit)
    if isinstance(layouts, str | os.PathLike):
        return _from_file(os.fspath(layouts), rules, notify)
    if isinstance(layouts, Layout | Success | Failure):
        return _from_list([layouts], rules)
    if isinstance(layouts, Iterable):
        return _from_list(list(layouts), rules)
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
    return Hiding(name, spec_of(code), bot, bot.files)


def _from_file(path: str, rules: Rules, notify: Notify) -> Hiding:
    read = read_ships(path, notify).bind(partial(allowed, rules))
    if not isinstance(read, Failure):
        return Hiding(path, path, (read.unwrap(),), (path,))
    if read.failure().kind != "missing":
        raise ArenaError.of("layouts", "{cause}", cause=read.failure().describe(path))
    message = N_(
        "layouts must be {names}, a ships file or module:function; there is no file '{path}'"
    )
    raise ArenaError.of("layouts", message, names=", ".join(HIDERS), path=path)


def _from_list(layouts: Sequence[object], rules: Rules) -> Hiding:
    if not layouts:
        raise ArenaError.of("layouts", N_("the list of layouts is empty"))
    checked = []
    for number, layout in enumerate(layouts, 1):
        try:
            checked.append(_legal(layout, rules))
        except Foul as foul:
            message = N_("layout {number} of those given: {foul}")
            raise ArenaError.of("layouts", message, number=number, foul=foul) from None
    return Hiding("given", "", tuple(checked))


def _legal(layout: object, rules: Rules) -> Layout:
    """Raises Foul."""
    return as_layout(allowed(rules, as_layout(layout)))
