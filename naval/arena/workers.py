"""Batches of games: in this process, in several on this machine, or on a Dask cluster."""

import logging
import sys
from collections import Counter
from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, suppress
from itertools import islice
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple

from escuadra_io.edge.child import POLL_SECONDS
from escuadra_io.words import N_, _
from naval.arena.setups import ArenaError, Setup, blaming, deal, first_of_series
from naval.edge.bots.host import summary
from naval.edge.bots.kinds import Bot, BuiltIn
from naval.edge.bots.link import dismiss
from naval.edge.bots.rounds import Score
from naval.edge.pool import Pool, WorkerDied
from naval.layout import Layout

if TYPE_CHECKING:
    from distributed import Client

_TRIES = 3
_LEAVING_SECONDS = 3  # a worker gives each of its bots a moment to leave
_CONNECT_SECONDS = 5
_NO_WORKERS_SECONDS = 10
_CLUSTER_POLL_SECONDS = 1


class Batch(NamedTuple):
    """A run of games for every shooter. It holds all it needs to be played anywhere, or again."""

    shooters: Mapping[str, Bot]
    seed: int
    series: int
    games: range
    layouts: Mapping[int, Layout]  # by game, with the earlier ones of their series


class Tally(NamedTuple):
    """A batch that has been played."""

    games: range
    scores: list[list[Score]]  # by shooter, then by game
    seconds: float


def tallies(
    setup: Setup, runs: Iterator[range], processes: int, scheduler: str | None
) -> Generator[Tally]:
    """Plays each run of games, and gives them in the order in which they finish."""
    batches = _batches(setup, runs)
    if processes == 1 and not scheduler:
        return (_play(batch) for batch in batches)
    tokens = [bot.token for bot in setup.shooters.values() if not isinstance(bot, BuiltIn)]
    if scheduler:
        return _on_cluster(batches, scheduler, tokens)
    return _locally(batches, processes, grace=_LEAVING_SECONDS if tokens else 0)


def notice(text: str) -> None:
    """Words on stderr in the middle of a run. One that is broken must not cost the games."""
    with suppress(OSError, ValueError):
        if sys.stderr:
            print(text, file=sys.stderr, flush=True)


def _batches(setup: Setup, runs: Iterator[range]) -> Iterator[Batch]:
    """Each game's layout is drawn here, once and in order."""
    drawn: dict[int, Layout] = {}
    for games in runs:
        earlier = range(first_of_series(games.start, setup.series), games.start)
        drawn = {game: drawn[game] for game in earlier} | setup.hiding.draw(setup.seed, games)
        yield Batch(setup.shooters, setup.seed, setup.series, games, drawn)


def _play(batch: Batch) -> Tally:
    start = perf_counter()
    deals = [deal(batch.layouts, batch.seed, batch.series, game) for game in batch.games]
    scores = []
    for name, bot in batch.shooters.items():
        with blaming(name):
            scores.append(list(bot.scores(deals)))
    return Tally(batch.games, scores, perf_counter() - start)


# On this machine.


def _locally(batches: Iterator[Batch], processes: int, grace: float) -> Generator[Tally]:
    """A new worker plays the batch of one that dies."""
    playing: dict[Future[Tally], Batch] = {}
    deaths: Counter[range] = Counter()
    with closing(Pool(processes)) as pool:
        while True:
            for batch in islice(batches, processes - len(playing)):
                playing[pool.submit(_play, batch)] = batch
            if not playing:
                pool.dismiss_idle(grace)
                return
            for future in wait(playing, POLL_SECONDS, FIRST_COMPLETED).done:
                batch = playing.pop(future)
                try:
                    yield future.result()
                except WorkerDied as death:
                    deaths[batch.games] += 1
                    _report_death(death.details["code"], deaths[batch.games])
                    playing[pool.submit(_play, batch)] = batch


def _report_death(code: object, deaths: int) -> None:
    if deaths == _TRIES:
        message = N_(
            "{deaths} workers died on the same games, the last with code {code}; "
            "if memory is short, try fewer --jobs"
        )
        raise ArenaError.of("workers", message, deaths=deaths, code=code)
    notice(_("A worker died with code {code}; another plays its games.").format(code=code))


# On a cluster.


def _on_cluster(batches: Iterator[Batch], address: str, tokens: list[str]) -> Generator[Tally]:
    """The scheduler gives a lost worker's batches to the others."""
    with _connected(address) as client:
        try:
            yield from _submitted(client, batches, address)
        except ArenaError:
            raise
        except Exception as error:
            message = N_(
                "the cluster at {address} failed ({reason}); "
                "it needs running workers, each with this version of Escuadra"
            )
            raise ArenaError.of(
                "cluster", message, address=address, reason=summary(error)
            ) from error
        finally:
            if tokens:
                with suppress(Exception):  # failing that, the bots leave when they have been idle
                    client.run(dismiss, *tokens, callback_timeout=_CONNECT_SECONDS)


def _connected(address: str) -> "Client":
    try:
        from distributed import Client
    except ImportError:
        message = N_(
            "a cluster needs the extra 'cluster': "
            'in the folder of Escuadra, run uv tool install ".[cluster]"'
        )
        raise ArenaError.of("cluster", message) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it logs whole tracebacks
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        message = N_(
            "no Dask scheduler answers at {address} ({reason}); check the address and that it runs"
        )
        raise ArenaError.of("cluster", message, address=address, reason=str(error)) from error


def _submitted(client: "Client", batches: Iterator[Batch], address: str) -> Iterator[Tally]:
    finished: SimpleQueue[Any] = SimpleQueue()
    pending: set[Any] = set()
    threads = _threads(client, address)
    while True:
        for batch in islice(batches, max(0, 2 * threads - len(pending))):
            future = client.submit(_play, batch, pure=False)
            future.add_done_callback(finished.put)
            pending.add(future)
        if not pending:
            return
        try:
            future = finished.get(timeout=_CLUSTER_POLL_SECONDS)
            tally = future.result(timeout=_CLUSTER_POLL_SECONDS)
        except Empty:
            threads = _threads(client, address)
        except TimeoutError:  # its worker was lost before the result was fetched
            threads = _threads(client, address)
            finished.put(future)
        else:
            pending.remove(future)
            yield tally


def _threads(client: "Client", address: str) -> int:
    """How many the workers have. If there is no worker, says so and waits a while for one."""
    if not client.nthreads():
        waiting = _("The scheduler at {address} has no workers; waiting {seconds} s for one.")
        notice(waiting.format(address=address, seconds=_NO_WORKERS_SECONDS))
        try:
            client.wait_for_workers(1, timeout=_NO_WORKERS_SECONDS)
        except TimeoutError:
            message = N_(
                "the scheduler at {address} has no workers; start one with: dask worker {address}"
            )
            raise ArenaError.of("cluster", message, address=address) from None
    return max(1, sum(client.nthreads().values()))
