"""A tournament: every shooter plays the same layouts, in batches handed to the workers."""

from collections.abc import Generator
from contextlib import closing
from functools import partial

from escuadra_io.edge.progress import progress_bar
from naval.edge.arena.batches import Batch, play_batch
from naval.edge.arena.bots import ArenaError, stop_keepers
from naval.edge.arena.entrants import Shooters, by_name, entrant
from naval.edge.arena.ledger import Ledger
from naval.edge.arena.workers import locally, on_cluster
from naval.players.hiders import HIDERS
from naval.views.standings import Standings

THE_SIX = ("random", "hunt", "parity", "density", "greedy", "master")
BY_CTRL_C = "interrupted"
MOST_GAMES = 100_000_000
MOST_SECONDS = 86_400


def tournament(
    shooters: Shooters = THE_SIX,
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
    named = by_name(shooters)
    if not named:
        raise ArenaError("a tournament needs at least one shooter")
    if layouts not in HIDERS:
        raise ArenaError(f"layouts must be one of {', '.join(HIDERS)}, not {layouts!r}")
    _check_range("games", games, MOST_GAMES)
    _check_range("limit", limit, MOST_SECONDS)
    processes = _processes(jobs)

    remote = bool(scheduler)
    entrants = [entrant(name, shooter, limit, remote) for name, shooter in named.items()]
    work = partial(play_batch, entrants, layouts, seed)
    ledger = Ledger(named, games, seed)
    if scheduler:
        results = on_cluster(work, ledger.batches(), scheduler)
    else:
        results = locally(work, ledger.batches(), min(processes, games))
    stopped = _collect(results, ledger, games)
    return ledger.standings(layouts, stopped)


def _check_range(name: str, value: float, most: int) -> None:
    if not 0 < value <= most:
        raise ArenaError(f"{name} must be above 0 and at most {most:,}, not {value}")


def _processes(jobs: int | None) -> int:
    if jobs is None or jobs == -1:
        from joblib import cpu_count

        return int(cpu_count())
    if jobs < 1:
        raise ArenaError(f"jobs must be at least 1, not {jobs}")
    return jobs


def _collect(results: Generator[Batch], ledger: Ledger, games: int) -> str:
    """Enters each batch in the ledger. Returns why the run stopped early, if it did."""
    try:
        with closing(results), progress_bar("Games") as report:
            for batch in results:
                ledger.enter(batch)
                report(ledger.done, games)
    except KeyboardInterrupt:
        return BY_CTRL_C
    except ArenaError as error:
        if not ledger.done:
            raise
        return str(error)
    finally:
        stop_keepers()
    return ""
