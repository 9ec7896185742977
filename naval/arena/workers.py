"""Batches of games: in this process, in several on this machine, or on a Dask cluster."""

import logging
from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, suppress
from itertools import islice
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import TYPE_CHECKING, Any, NamedTuple

from escuadra_io.edge.child import POLL_SECONDS
from escuadra_io.edge.streams import notice
from escuadra_io.words import N_, _, speaking
from naval.arena.setups import ArenaError, Setup, blaming
from naval.edge.bots.kinds import Bot, BuiltIn
from naval.edge.bots.link import dismiss
from naval.edge.bots.rounds import Deal
from naval.edge.bots.sources import summary
from naval.edge.pool import Pool, WorkerDied
from naval.players.scores import FORFEIT, Forfeit, Scorecard

if TYPE_CHECKING:
    from distributed import Client

STRIKES = 3  # a bot that has to be stopped in so many games running is dropped
STOPPED = ("hung", "memory", "closed")  # the kinds of foul that are waited for
_TRIES = 3
_LEAVING_SECONDS = 3  # a worker gives each of its bots a moment to leave
_CONNECT_SECONDS = 5
_NO_WORKERS_SECONDS = 10
_CLUSTER_POLL_SECONDS = 1


class Batch(NamedTuple):
    """A run of games for some shooters. It holds all it needs to be played anywhere, or again."""

    shooters: Mapping[str, Bot]
    games: range
    deals: Sequence[Deal]
    lang: str


class Tally(NamedTuple):
    """A batch that has been played."""

    games: range
    cards: dict[str, Scorecard]
    seconds: float


def tallies(
    setup: Setup, batches: Iterator[Batch], processes: int, scheduler: str | None
) -> Generator[Tally]:
    """Plays each batch, and gives them in the order in which they finish."""
    if processes == 1 and not scheduler:
        return (_play(batch) for batch in batches)
    tokens = [bot.token for bot in setup.shooters.values() if not isinstance(bot, BuiltIn)]
    if scheduler:
        return _on_cluster(batches, scheduler, tokens)
    return _locally(batches, processes, grace=_LEAVING_SECONDS if tokens else 0)


def _play(batch: Batch) -> Tally:
    start = perf_counter()
    cards = {}
    for name, bot in batch.shooters.items():
        with speaking(batch.lang), blaming(name):
            cards[name] = _scorecard(bot, batch)
    return Tally(batch.games, cards, perf_counter() - start)


def _scorecard(bot: Bot, batch: Batch) -> Scorecard:
    """A bot that will be dropped leaves the rest of the batch unplayed."""
    shots = bytearray([FORFEIT] * len(batch.games))
    seconds = 0.0
    forfeits = []
    strikes = 0
    for place, played in enumerate(bot.rounds(batch.deals)):
        if foul := played.foul:
            game, seed = batch.games[place], batch.deals[place].seed
            traceback = str(foul.details.get("traceback", ""))
            forfeits.append(Forfeit(game, seed, str(foul), foul.kind, traceback))
        else:
            shots[place] = len(played.shots)
            seconds += played.seconds
        strikes = strikes + 1 if foul and foul.kind in STOPPED else 0
        if strikes == STRIKES:
            break
    return Scorecard(bytes(shots), seconds, tuple(forfeits))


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
    for logger in "distributed", "distributed.client":  # they log whole tracebacks
        logging.getLogger(logger).setLevel(logging.CRITICAL)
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
