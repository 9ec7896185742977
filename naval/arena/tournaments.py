"""A tournament, in which every shooter plays the same layouts, and any game of it again."""

import signal
from array import array
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import compress, count
from random import Random
from threading import Timer

from returns.result import Success

from escuadra_io.edge.child import cores
from escuadra_io.edge.files import reason
from escuadra_io.edge.progress import progress_bar
from escuadra_io.edge.signals import Interruptions, interruptions
from escuadra_io.words import N_, _
from naval.arena.setups import (
    MOST_GAMES,
    ArenaError,
    Given,
    Layouts,
    Setup,
    Shooters,
    blaming,
    check_range,
    deal,
    first_of_series,
    game_seed,
    prepared,
)
from naval.arena.workers import Tally, notice, tallies
from naval.board import Cell, Shots
from naval.edge.bots.kinds import LIMIT
from naval.players.scores import FORFEIT, Forfeit, Scorecard
from naval.players.shooters import Shooter
from naval.referee import aim, answer
from naval.views.replays import Replayed
from naval.views.standings import Standings

THE_SIX = ("random", "hunt", "parity", "density", "greedy", "master")
_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 200
_PATIENCE_SECONDS = 12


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
) -> Standings:
    """Play every shooter on the same layouts. One seed gives the same games wherever they run.

    A shooter is a name in `SHOOTERS`, `"module:function"`, `"exec:COMMAND"` or a function; a dict
    names them. One that learns, as `admiral_after` does, is given the earlier layouts of each
    `series` of games (20 by default). `layouts` is a name, a ships file, a `Layout`, a list of
    them, or a function from a `Random` to one.

    `jobs` is the number of local processes (None or -1: one for each core), and `scheduler` the
    address of a Dask cluster to use instead. A bot that takes over `limit` seconds for a game
    forfeits it. After Ctrl-C, or if the workers fail, the games finished so far are returned.
    Arguments that cannot work, and a hider that fails, raise ValueError.

    >>> [row.shooter for row in tournament(["random", "hunt"], games=20, jobs=1)]
    ['hunt', 'random']
    """
    with interruptions("SIGINT") as signals, ExitStack() as cleanup:
        with signals.allowed():
            preparing = prepared(shooters, seed, layouts, limit, series, remote=bool(scheduler))
            setup = cleanup.enter_context(preparing)
        table, error = run(setup, games, jobs, scheduler, signals)
    if error and error.kind == "hider":
        raise error
    return table


def replay(
    shooter: Given,
    game: int = 1,
    seed: int = 0,
    layouts: Layouts = "uniform",
    *,
    limit: float = LIMIT,
    series: int | None = None,
) -> Replayed:
    """That very game of `tournament` with the same arguments, to print or to `.plot()`.

    >>> table = tournament(["hunt"], games=20, seed=1, jobs=1)
    >>> len(replay("hunt", table.worst_game("hunt"), seed=1).shots) == table["hunt"].worst
    True
    """
    with prepared([shooter], seed, layouts, limit, series) as setup:
        return run_again(setup, game)


def run(
    setup: Setup, games: int, jobs: int | None, scheduler: str | None, signals: Interruptions
) -> tuple[Standings, ArenaError | None]:
    """The games that were finished, and the error that cut them short, if one did."""
    check_range("games", games, MOST_GAMES)
    ledger = _Ledger(setup, games)
    played = tallies(setup, ledger.runs(), min(_processes(jobs), games), scheduler)
    try:
        with (
            closing(played),
            progress_bar(_("Games")) as report,
            _slow_start() as waiting,
            signals.allowed(),
        ):
            for tally in played:
                waiting.cancel()
                ledger.enter(tally)
                report(ledger.done, games)
                signals.check()
    except KeyboardInterrupt:
        return ledger.standings(_stopped_by(signals.first or signal.SIGINT)), None
    except ArenaError as failure:
        error = failure
    except OSError as refusal:  # of one more process, for instance
        error = ArenaError.of("system", "{reason}", reason=reason(refusal))
    else:
        return ledger.standings(""), None
    if not ledger.done:
        raise error
    return ledger.standings(str(error)), error


def run_again(setup: Setup, game: int) -> Replayed:
    """That game of the setup's one shooter, kept shot by shot."""
    check_range("game", game, MOST_GAMES)
    ((name, bot),) = setup.shooters.items()
    layouts = setup.hiding.draw(setup.seed, range(first_of_series(game, setup.series), game + 1))
    dealt = deal(layouts, setup.seed, setup.series, game)
    fired: Shots = ()

    def watched(shooter: Shooter, shots: Shots, rng: Random) -> Cell:
        nonlocal fired
        cell = shooter(shots, rng)
        if isinstance(aim(shots, cell), Success):
            fired += (answer(dealt.layout, shots, cell),)
        return cell

    with _slow_start(), blaming(name):
        score = bot.score(dealt, watch=lambda shooter: partial(watched, shooter))
    return Replayed(name, setup.seed, game, setup.hiding.name, dealt.layout, fired, score.foul)


class _Ledger:
    """The results so far, at a byte for each game and shooter. It also sizes the next batch."""

    def __init__(self, setup: Setup, games: int) -> None:
        self.done = 0
        self._setup = setup
        self._batch_size = 1
        self._played = bytearray(games)
        self._shots = {name: bytearray(games) for name in setup.shooters}
        self._seconds = dict.fromkeys(self._shots, 0.0)
        self._forfeits: dict[str, list[Forfeit]] = {name: [] for name in self._shots}

    def runs(self) -> Iterator[range]:
        """Short enough that Ctrl-C loses little, long enough that sending them costs little."""
        left = range(1, len(self._played) + 1)
        while left:
            games = left[: self._batch_size]
            left = left[len(games) :]
            yield games

    def enter(self, tally: Tally) -> None:
        place = slice(tally.games.start - 1, tally.games.stop - 1)
        for name, scores in zip(self._shots, tally.scores, strict=True):
            self._shots[name][place] = (FORFEIT if score.foul else score.shots for score in scores)
            self._seconds[name] += sum(score.seconds for score in scores)
            self._forfeits[name] += (
                Forfeit(game, game_seed(self._setup.seed, game), str(score.foul))
                for game, score in zip(tally.games, scores, strict=True)
                if score.foul
            )
        # Marked last, so that a batch cut short by Ctrl-C counts for nobody.
        self._played[place] = [True] * len(tally.games)
        self.done += len(tally.games)
        fitting = int(len(tally.games) * _BATCH_SECONDS / max(tally.seconds, 1e-6))
        self._batch_size = max(1, min(fitting, 2 * self._batch_size, _LARGEST_BATCH))

    def standings(self, stopped: str) -> Standings:
        records = {name: self._record(name) for name in self._shots}
        games = array("I", compress(count(1), self._played))
        setup = self._setup
        return Standings(
            records, games, setup.seed, setup.hiding.name, stopped, setup.series, setup.replays
        )

    def _record(self, name: str) -> Scorecard:
        shots = bytes(compress(self._shots[name], self._played))
        forfeits = (lost for lost in self._forfeits[name] if self._played[lost.game - 1])
        return Scorecard(shots, self._seconds[name], tuple(sorted(forfeits)))


@contextmanager
def _slow_start() -> Iterator[Timer]:
    """Says why nothing happens, unless the block ends or the timer is cancelled in time."""
    why = _("Still at the first game. If the solver must be compiled, that takes a minute.")
    timer = Timer(_PATIENCE_SECONDS, notice, [why])
    timer.daemon = True
    timer.start()
    try:
        yield timer
    finally:
        timer.cancel()


def _processes(jobs: int | None) -> int:
    if jobs is None or jobs == -1:
        return cores()
    if jobs < 1:
        raise ArenaError.of("range", N_("jobs must be at least 1, not {jobs}"), jobs=jobs)
    return jobs


def _stopped_by(ending: signal.Signals) -> str:
    if ending == signal.SIGINT:
        return _("interrupted")
    return _("interrupted by {signal}").format(signal=ending.name)
