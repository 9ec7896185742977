"""A tournament, in which every shooter plays the same layouts."""

import signal
from array import array
from bisect import bisect_right, insort
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from itertools import islice

from escuadra_io.edge.child import cores
from escuadra_io.edge.files import reason
from escuadra_io.edge.progress import progress_bar
from escuadra_io.edge.signals import Interruptions, interruptions
from escuadra_io.words import N_, _, language
from naval.arena import repeats
from naval.arena.setups import (
    MOST_GAMES,
    ArenaError,
    Layouts,
    RuleNames,
    Setup,
    Shooters,
    check_range,
    game_seed,
    prepared,
)
from naval.arena.workers import STOPPED, STRIKES, Batch, Tally, tallies
from naval.edge.bots.kinds import LIMIT
from naval.players.scores import FORFEIT, Forfeit, Scorecard
from naval.views.standings import Repeat, Standings

THE_SIX = ("random", "hunt", "parity", "density", "greedy", "master")
_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 200


def tournament(
    shooters: Shooters = THE_SIX,
    games: int = 1000,
    seed: int = 0,
    layouts: Layouts = "uniform",
    jobs: int | None = None,
    *,
    scheduler: str | None = None,
    limit: float = LIMIT,
    series: int | None = None,
    rules: RuleNames = (),
) -> Standings:
    """Play every shooter on the same layouts. One seed gives the same games wherever they run.

    A shooter is a name in `SHOOTERS`, `"module:function"`, `"exec:COMMAND"`, a function or a class;
    a dict names them. One that learns, as `admiral_after` does, is given the earlier layouts of
    each `series` of games (20 by default). `layouts` is a name, a ships file, a `Layout`, a list of
    them, or a function from a `Random` to one. `rules` names house rules: named or apart.

    `jobs` is the number of local processes (None or -1: one for each core), and `scheduler` the
    address of a Dask cluster to use instead. A bot that takes over `limit` seconds for a game
    forfeits it. After Ctrl-C, or if the workers fail, the games finished so far are returned.
    Arguments that cannot work, and a hider that fails, raise ValueError.

    >>> [row.shooter for row in tournament(["random", "hunt"], games=20, jobs=1)]
    ['hunt', 'random']
    """
    with interruptions("SIGINT") as signals, ExitStack() as cleanup:
        with signals.allowed():
            preparing = prepared(shooters, seed, layouts, limit, series, rules, bool(scheduler))
            setup = cleanup.enter_context(preparing)
        table, error = run(setup, games, jobs, scheduler, signals, partial(repeats.call, setup))
    if error and error.kind == "hider":
        raise error
    return table


def run(
    setup: Setup,
    games: int,
    jobs: int | None,
    scheduler: str | None,
    signals: Interruptions,
    repeat: Repeat,
) -> tuple[Standings, ArenaError | None]:
    """The games that were finished, and the error that cut them short, if one did."""
    check_range("games", games, MOST_GAMES)
    if jobs is None or jobs == -1:
        jobs = cores()
    if jobs < 1:
        raise ArenaError.of("range", N_("jobs must be at least 1, not {jobs}"), jobs=jobs)
    ledger = _Ledger(setup, games, repeat)
    played = tallies(setup, ledger.batches(), min(jobs, games), scheduler)
    try:
        with closing(played), progress_bar(_("Games")) as report, signals.allowed():
            for tally in played:
                ledger.enter(tally)
                report(ledger.done, games)
                signals.check()
    except KeyboardInterrupt:
        why = _("interrupted")
        if signals.first and signals.first != signal.SIGINT:
            why = _("interrupted by {signal}").format(signal=signals.first.name)
        return ledger.standings(why), None
    except ArenaError as failure:
        error = failure
    except OSError as refusal:  # of one more process, for instance
        error = ArenaError.of("system", "{reason}", reason=reason(refusal))
    else:
        return ledger.standings(""), None
    if not ledger.done:
        raise error
    return ledger.standings(str(error)), error


class _Ledger:
    """The batches that have been played. It also makes the next ones, and drops a stuck bot."""

    def __init__(self, setup: Setup, games: int, repeat: Repeat) -> None:
        self.done = 0
        self._setup = setup
        self._games = games
        self._repeat = repeat
        self._batch_size = 1
        self._tallies: list[Tally] = []
        self._strikes: dict[str, set[int]] = {name: set() for name in setup.shooters}

    def batches(self) -> Iterator[Batch]:
        """Short enough that Ctrl-C loses little, long enough that sending them costs little."""
        deals = self._setup.deals()
        left = range(1, self._games + 1)
        while left:
            games = left[: self._batch_size]
            left = left[len(games) :]
            bots = self._setup.shooters.items()
            playing = {name: bot for name, bot in bots if self._last_game(name) >= games.start}
            yield Batch(playing, games, list(islice(deals, len(games))), language())

    def enter(self, tally: Tally) -> None:
        for name, card in tally.cards.items():
            self._strikes[name] |= {lost.game for lost in card.forfeits if lost.kind in STOPPED}
        insort(self._tallies, tally, key=lambda each: each.games.start)
        self.done += len(tally.games)
        fitting = int(len(tally.games) * _BATCH_SECONDS / max(tally.seconds, 1e-6))
        self._batch_size = max(1, min(fitting, 2 * self._batch_size, _LARGEST_BATCH))

    def standings(self, stopped: str) -> Standings:
        games = array("I", (game for tally in self._tallies for game in tally.games))
        records = {name: self._record(name, games) for name in self._setup.shooters}
        seed, series, hiding = self._setup.seed, self._setup.series, self._setup.hiding
        return Standings(
            records, games, seed, hiding.name, stopped, series, hiding.rules, self._repeat
        )

    def _last_game(self, name: str) -> int:
        """The one after which it is dropped. That goes by their numbers, whichever ended first."""
        strikes = self._strikes[name]
        ends = (game for game in strikes if strikes.issuperset(range(game - STRIKES + 1, game)))
        return min(ends, default=self._games)

    def _record(self, name: str, games: Sequence[int]) -> Scorecard:
        """Games that another worker had played by the time it was dropped do not count."""
        last = self._last_game(name)
        cards = [tally.cards[name] for tally in self._tallies if tally.games.start <= last]
        shots = b"".join(card.shots for card in cards)[: bisect_right(games, last)]
        forfeits = [lost for card in cards for lost in card.forfeits if lost.game <= last]
        why = _("was dropped after game {game}, as it had to be stopped in {count} games running")
        why = why.format(game=last, count=STRIKES)
        for game in games[len(shots) :]:
            forfeits.append(Forfeit(game, game_seed(self._setup.seed, game), why, "dropped"))
        shots = shots.ljust(len(games), bytes([FORFEIT]))
        return Scorecard(shots, sum(card.seconds for card in cards), tuple(forfeits))
