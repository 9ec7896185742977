"""Where batches of games run: here, in local processes, or on a Dask cluster."""

import logging
import signal
import warnings
from collections.abc import Callable, Generator, Iterator
from itertools import islice
from typing import TypeVar

from naval.edge.arena.bots import ArenaError
from naval.edge.plugins import summary

T = TypeVar("T")
_CONNECT_SECONDS = 5


def locally(work: Callable[[range], T], batches: Iterator[range], jobs: int) -> Generator[T]:
    """The results in the order they finish.

    >>> list(locally(sum, iter([range(1, 3), range(3, 6)]), jobs=1))
    [3, 12]
    """
    if jobs == 1:
        yield from map(work, batches)
        return
    from joblib import Parallel, delayed, parallel_config

    with parallel_config("loky", initializer=_ignore_ctrl_c), warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*tasks which were still being processed")
        pool = Parallel(jobs, batch_size=1, return_as="generator_unordered")
        yield from pool(map(delayed(work), batches))


def on_cluster(work: Callable[[range], T], batches: Iterator[range], address: str) -> Generator[T]:
    """As `locally`. The scheduler gives the batches of a lost worker to the others."""
    try:
        from distributed import Client, as_completed
    except ImportError:
        raise ArenaError(
            "a cluster needs the extra 'cluster': run pip install '.[cluster]' in Escuadra's folder"
        ) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # it logs whole tracebacks
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except Exception as error:
        raise ArenaError(
            f"no Dask scheduler answers at {address} ({error}); check the address and that it runs"
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=2 * _CONNECT_SECONDS)
            pending = as_completed(loop=client.loop)

            def submit(how_many: int) -> None:
                for batch in islice(batches, how_many):
                    pending.add(client.submit(work, batch, pure=False))

            submit(2 * sum(client.nthreads().values()))
            for future in pending:
                yield future.result()
                submit(1)
        except ArenaError:
            raise
        except Exception as error:
            raise ArenaError(
                f"the cluster at {address} failed ({summary(error)}); "
                "it needs running workers, each with this version of Escuadra"
            ) from error


def _ignore_ctrl_c() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
