"""One game at a time: a tournament's game again, or a game in this very process."""

import random
from collections.abc import Iterable

import numpy as np

from naval.arena.setups import (
    MOST_GAMES,
    Given,
    Layouts,
    RuleNames,
    Setup,
    blaming,
    check_range,
    hiding_of,
    lone_rules,
    name_of,
    prepared,
)
from naval.edge.bots.calls import chooser, seed_globals
from naval.edge.bots.kinds import LIMIT, PythonBot, kind_of
from naval.edge.bots.rounds import Deal, Round, play_round
from naval.edge.bots.sources import imported
from naval.layout import Layout
from naval.views.replays import Replayed


def replay(
    shooter: Given,
    game: int = 1,
    seed: int = 0,
    layouts: Layouts = "uniform",
    *,
    limit: float = LIMIT,
    series: int | None = None,
    rules: RuleNames = (),
) -> Replayed:
    """That very game of `tournament` with the same arguments, to print or to `.plot()`.

    >>> from naval import tournament
    >>> table = tournament(["hunt"], games=20, seed=1, jobs=1)
    >>> len(replay("hunt", table.worst_game("hunt"), seed=1).shots) == table["hunt"].worst
    True
    """
    with prepared([shooter], seed, layouts, limit, series, rules) as setup:
        return run_again(setup, game)


def solo(
    shooter: Given,
    layout: Layout,
    seed: int = 0,
    *,
    rules: RuleNames = (),
    earlier: Iterable[Layout] = (),
) -> Replayed:
    """One game in this process, with no limits: a bot's exceptions pass, and its breakpoints stop.

    It is the game that the arena plays with this layout and seed. `earlier` are the layouts that
    a bot that learns has seen.

    >>> solo("hunt", random_layout(7), seed=7).shots == replay("hunt", seed=7).shots
    True
    """
    house = lone_rules(rules)
    given = [layout, *earlier]
    with hiding_of(given, house, LIMIT) as hiding:
        layout, *seen = (hiding.layout(seed, number) for number in range(1, len(given) + 1))
    deal = Deal(layout, seed, tuple(seen), house)
    name = name_of(shooter)
    with blaming(name):
        if kind_of(shooter) is PythonBot:
            played = _in_this_process(shooter, deal)
        else:
            with prepared([shooter], seed, layout, LIMIT, None, house) as setup:
                played = setup.shooters[name].play(deal)
    return Replayed(name, seed, 1, hiding.name, house, layout, played.shots, played.foul)


def random_layout(seed: int, layouts: Layouts = "uniform", *, rules: RuleNames = ()) -> Layout:
    """The layout of the first game of a tournament with these arguments.

    >>> random_layout(7, "edges") == replay("hunt", seed=7, layouts="edges").layout
    True
    """
    with hiding_of(layouts, lone_rules(rules), LIMIT) as hiding:
        return hiding.layout(seed, game=1)


def run_again(setup: Setup, game: int) -> Replayed:
    """That game of the setup's one shooter."""
    check_range("game", game, MOST_GAMES)
    ((name, bot),) = setup.shooters.items()
    deal = next(setup.deals(game))
    with blaming(name):
        shots, _seconds, foul = bot.play(deal)
    return Replayed(name, setup.seed, game, setup.hiding.name, deal.rules, deal.layout, shots, foul)


def _in_this_process(shooter: Given, deal: Deal) -> Round:
    """The global generators are seeded as in the arena, and then given back as they were."""
    pythons, numpys = random.getstate(), np.random.get_state()
    try:
        seed_globals("global")
        function = imported(shooter) if isinstance(shooter, str) else shooter
        return play_round(chooser(function, deal.seed, deal.earlier), deal)
    finally:
        random.setstate(pythons)
        np.random.set_state(numpys)
