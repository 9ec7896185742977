"""Batches of games on a Dask cluster."""

import logging
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any

from naval.arena.children import shelf
from naval.arena.faults import ArenaError
from naval.arena.notices import notice
from naval.arena.workers.batches import Batch, Job, play_batch
from naval.edge.plugins import summary

if TYPE_CHECKING:
    from distributed import Client

_CONNECT_SECONDS = 5
_WORKER_SECONDS = 10  # how long a cluster may have no workers
_POLL_SECONDS = 1


def on_cluster(jobs: Iterator[Job], address: str, tokens: Sequence[str]) -> Generator[Batch]:
    """The batches in the order they finish. The scheduler gives a lost worker's to the others.

    At the end, the workers stop the bots that have these tokens.
    """
    with _connected(address) as client:
        try:
            yield from _batches(client, jobs, address)
        except ArenaError:
            raise
        except Exception as error:
            raise ArenaError(
                f"the cluster at {address} failed ({summary(error)}); "
                "it needs running workers, each with this version of Escuadra"
            ) from error
        finally:
            if tokens:
                with suppress(Exception):  # failing that, they leave when they have been idle
                    client.run(shelf.retire, *tokens, callback_timeout=_CONNECT_SECONDS)


def _connected(address: str) -> "Client":
    try:
        from distributed import Client
    except ImportError:
        raise ArenaError(
            "a cluster needs the extra 'cluster': "
            'in the folder of Escuadra, run uv tool install ".[cluster]"'
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it logs whole tracebacks
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise ArenaError(
            f"no Dask scheduler answers at {address} ({error}); check the address and that it runs"
        ) from error


def _batches(client: "Client", jobs: Iterator[Job], address: str) -> Iterator[Batch]:
    finished: SimpleQueue[Any] = SimpleQueue()
    pending: set[Any] = set()
    threads = _threads(client, address)
    while True:
        for job in islice(jobs, max(0, 2 * threads - len(pending))):
            future = client.submit(play_batch, job, pure=False)
            future.add_done_callback(finished.put)
            pending.add(future)
        if not pending:
            return
        try:
            future = finished.get(timeout=_POLL_SECONDS)
            batch = future.result(timeout=_POLL_SECONDS)
        except Empty:
            threads = _threads(client, address)
        except TimeoutError:  # its worker was lost before the result was fetched
            threads = _threads(client, address)
            finished.put(future)
        else:
            pending.remove(future)
            yield batch


def _threads(client: "Client", address: str) -> int:
    """How many the workers have. If there is no worker, says so and waits a while for one."""
    if not client.nthreads():
        notice(f"The scheduler at {address} has no workers; waiting {_WORKER_SECONDS} s for one.")
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise ArenaError(
                f"the scheduler at {address} has no workers; start one with: dask worker {address}"
            ) from None
    return max(1, sum(client.nthreads().values()))
