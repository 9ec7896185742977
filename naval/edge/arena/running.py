"""A tournament: every shooter plays the same layouts, in batches handed to the workers."""

from array import array
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from functools import cache, partial
from itertools import compress, count
from random import Random
from time import perf_counter
from typing import NamedTuple

from returns.result import Failure

from escuadra_io.edge.progress import progress_bar
from escuadra_io.pure.problems import describe, quoted
from naval.board import Shooter
from naval.edge.arena.bots import ArenaError, Bot, pack, play_bot, stop_keepers
from naval.edge.arena.rounds import Score, game_seed, play_round
from naval.edge.arena.workers import locally, on_cluster
from naval.edge.plugins import load_callable
from naval.players.hiders import HIDERS
from naval.players.scores import Forfeit, Record
from naval.players.shooters import SHOOTERS
from naval.views.standings import Standings
from naval.views.words import WORDS

Entrants = Iterable[str | Shooter] | Mapping[str, str | Shooter]
INTERRUPTED = "interrupted"
MOST_GAMES, MOST_SECONDS = 100_000_000, 86_400
_BATCH_SECONDS, _LARGEST_BATCH = 0.25, 200


class _Batch(NamedTuple):
    games: range
    scores: list[list[Score]]  # by shooter, then by game
    seconds: float


@cache
def _warmed(name: str) -> Shooter:
    SHOOTERS[name]((), Random(0))  # loading the solver is no part of a move's time
    return SHOOTERS[name]


def _play_batch(entrants: list[str | Bot], layouts: str, seed: int, games: range) -> _Batch:
    start = perf_counter()
    seeds = [game_seed(seed, game) for game in games]
    deals = [(HIDERS[layouts](Random(f"layout {each}")), each) for each in seeds]
    scores = [
        list(play_bot(entrant, deals))
        if isinstance(entrant, Bot)
        else [play_round(_warmed(entrant), *deal) for deal in deals]
        for entrant in entrants
    ]
    return _Batch(games, scores, perf_counter() - start)


class _Ledger:
    """The results so far, at a byte for each game and shooter. It also sizes the next batch."""

    def __init__(self, names: Iterable[str], games: int, seed: int) -> None:
        self.done, self._seed, self._size = 0, seed, 1
        self._played = bytearray(games)
        self._shots = {name: bytearray(games) for name in names}
        self._seconds = dict.fromkeys(self._shots, 0.0)
        self._forfeits: dict[str, list[Forfeit]] = {name: [] for name in self._shots}

    def batches(self) -> Iterator[range]:
        """Short enough that Ctrl-C loses little, long enough that sending them costs little."""
        start, end = 1, len(self._played) + 1
        while start < end:
            yield (batch := range(start, min(start + self._size, end)))
            start = batch.stop

    def enter(self, batch: _Batch) -> None:
        place = slice(batch.games.start - 1, batch.games.stop - 1)
        for name, scores in zip(self._shots, batch.scores, strict=True):
            self._shots[name][place] = (score.shots for score in scores)
            self._seconds[name] += sum(score.seconds for score in scores)
            self._forfeits[name] += (
                Forfeit(game, game_seed(self._seed, game), score.foul)
                for game, score in zip(batch.games, scores, strict=True)
                if score.foul
            )
        self._played[place] = [True] * len(batch.games)
        self.done += len(batch.games)
        fitting = int(len(batch.games) * _BATCH_SECONDS / max(batch.seconds, 1e-6))
        self._size = max(1, min(fitting, 2 * self._size, _LARGEST_BATCH))

    def standings(self, layouts: str, stopped: str) -> Standings:
        records = {
            name: Record(
                bytes(compress(shots, self._played)),
                self._seconds[name],
                tuple(sorted(lost for lost in self._forfeits[name] if self._played[lost.game - 1])),
            )
            for name, shots in self._shots.items()
        }
        games = array("I", compress(count(1), self._played))
        return Standings(records, games, self._seed, layouts, stopped)


def _named(shooters: Entrants) -> dict[str, str | Shooter]:
    if isinstance(shooters, Mapping):
        return {str(name): shooter for name, shooter in shooters.items()}
    named: dict[str, str | Shooter] = {}
    for shooter in [shooters] if isinstance(shooters, str) or callable(shooters) else shooters:
        name = shooter if isinstance(shooter, str) else getattr(shooter, "__name__", "bot")
        options = (name if n == 1 else f"{name} #{n}" for n in count(1))
        named[next(option for option in options if option not in named)] = shooter
    return named


def _entrant(name: str, shooter: str | Shooter, limit: float, remote: bool) -> str | Bot:
    """A built-in shooter goes by its name; any other is packed as a bot."""
    if known := next((key for key, own in SHOOTERS.items() if shooter in (key, own)), None):
        return known
    if isinstance(shooter, str) and ":" in shooter:
        if isinstance(loaded := load_callable(shooter), Failure):
            raise ArenaError(describe(loaded.failure(), WORDS, source=shooter))
        shooter = loaded.unwrap()
    if not callable(shooter):
        choices = f"use {', '.join(SHOOTERS)} or module:function"
        raise ArenaError(f"{quoted(str(shooter))} is not a shooter; {choices}")
    return pack(name, shooter, limit, remote)


def tournament(
    shooters: Entrants = tuple(SHOOTERS),
    games: int = 1000,
    seed: int = 0,
    layouts: str = "uniform",
    jobs: int | None = None,
    *,
    scheduler: str | None = None,
    limit: float = 10.0,
) -> Standings:
    """Play every shooter on the same layouts. One seed gives the same games wherever they run.

    A shooter is a name in `SHOOTERS`, `"module:function"` or a function; a dict names them.
    `jobs` is the number of local processes (None or -1: one for each core), and `scheduler` the
    address of a Dask cluster to use instead. A bot that takes over `limit` seconds for a game
    forfeits it. After Ctrl-C, or if the cluster fails, the games finished so far are returned.
    Arguments that cannot work raise ValueError.

    >>> [row.shooter for row in tournament(["random", "hunt"], games=20, jobs=1)]
    ['hunt', 'random']
    """
    from joblib import cpu_count

    jobs = cpu_count() if jobs in (None, -1) else jobs
    if not (named := _named(shooters)):
        raise ArenaError("a tournament needs at least one shooter")
    if layouts not in HIDERS:
        raise ArenaError(f"layouts must be one of {', '.join(HIDERS)}, not {layouts!r}")
    for name, value, most in ("games", games, MOST_GAMES), ("limit", limit, MOST_SECONDS):
        if not 0 < value <= most:
            raise ArenaError(f"{name} must be above 0 and at most {most:,}, not {value}")
    if not jobs or jobs < 1:
        raise ArenaError(f"jobs must be at least 1, not {jobs}")
    entrants = [_entrant(name, shooter, limit, bool(scheduler)) for name, shooter in named.items()]
    work, ledger = partial(_play_batch, entrants, layouts, seed), _Ledger(named, games, seed)
    if scheduler:
        results = on_cluster(work, ledger.batches(), scheduler)
    else:
        results = locally(work, ledger.batches(), min(jobs, games))
    stopped = ""
    try:
        with closing(results), progress_bar("Games") as report:
            for batch in results:
                ledger.enter(batch)
                report(ledger.done, games)
    except KeyboardInterrupt:
        stopped = INTERRUPTED
    except ArenaError as error:
        if not ledger.done:
            raise
        stopped = str(error)
    finally:
        stop_keepers()
    return ledger.standings(layouts, stopped)
