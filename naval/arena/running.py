"""A tournament: every shooter plays the same layouts, in batches handed to the workers."""

import signal
from collections.abc import Generator, Iterator
from contextlib import ExitStack, closing

from escuadra_io.edge.progress import progress_bar
from escuadra_io.edge.signals import Interruptions, interruptions
from naval.arena.children import shelf
from naval.arena.entrants import BuiltIn, Shooters
from naval.arena.faults import ArenaError
from naval.arena.hiding import HiderError, Layouts
from naval.arena.notices import slow_start
from naval.arena.setups import LIMIT, MOST_GAMES, Setup, check_range, prepared
from naval.arena.workers.batches import Batch, Job, jobs_for
from naval.arena.workers.cluster import on_cluster
from naval.arena.workers.ledger import Ledger
from naval.arena.workers.local import locally
from naval.views.standings import Standings

THE_SIX = ("random", "hunt", "parity", "density", "greedy", "master")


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
    if isinstance(error, HiderError):
        raise error
    return table


def run(
    setup: Setup, games: int, jobs: int | None, scheduler: str | None, signals: Interruptions
) -> tuple[Standings, ArenaError | None]:
    """The games that were finished, and the error that cut them short, if one did."""
    check_range("games", games, MOST_GAMES)
    processes = min(_processes(jobs), games)
    ledger = Ledger(setup, games)
    batches = _batches(setup, jobs_for(setup, ledger.batches()), processes, scheduler)
    try:
        with (
            closing(batches),
            progress_bar("Games") as report,
            slow_start() as waiting,
            signals.allowed(),
        ):
            for batch in batches:
                waiting.cancel()
                ledger.enter(batch)
                report(ledger.done, games)
                signals.check()
    except KeyboardInterrupt:
        return ledger.standings(_stopped_by(signals.first or signal.SIGINT)), None
    except (ArenaError, OSError) as cause:  # the system may refuse one more process
        error = cause if isinstance(cause, ArenaError) else ArenaError(str(cause))
        if not ledger.done:
            raise error from None
        return ledger.standings(str(error)), error
    return ledger.standings(""), None


def _batches(
    setup: Setup, jobs: Iterator[Job], processes: int, scheduler: str | None
) -> Generator[Batch]:
    tokens = [each.token for each in setup.entrants.values() if not isinstance(each, BuiltIn)]
    if tokens and (scheduler or processes > 1):
        shelf.clear(*tokens)  # the keepers that tried the bots here; workers start their own
    if scheduler:
        return on_cluster(jobs, scheduler, tokens)
    return locally(jobs, processes, reusable=not tokens)


def _processes(jobs: int | None) -> int:
    if jobs is None or jobs == -1:
        from joblib import cpu_count  # it knows a container's share of the cores

        return int(cpu_count())
    if jobs < 1:
        raise ArenaError(f"jobs must be at least 1, not {jobs}")
    return jobs


def _stopped_by(ending: signal.Signals) -> str:
    return "interrupted" if ending == signal.SIGINT else f"interrupted by {ending.name}"
