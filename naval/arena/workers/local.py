"""Batches of games on this machine: in this process, or in several."""

from collections import Counter
from collections.abc import Generator, Iterator
from queue import Empty, SimpleQueue

from naval.arena.children import shelf
from naval.arena.children.links import POLL_SECONDS, Inbox, Link
from naval.arena.children.serving import request, start_server
from naval.arena.faults import ArenaError
from naval.arena.notices import notice
from naval.arena.workers.batches import Batch, Job, play_batch

_SPARE = "spare worker"  # the token of those that wait for the next tournament
_TRIES = 3
_GRACE_SECONDS = 3  # a worker gives each of its bots a moment to leave


def locally(jobs: Iterator[Job], processes: int, reusable: bool) -> Generator[Batch]:
    """The batches in the order they finish. A new worker plays the job of one that dies.

    Workers that run no user's code are `reusable`: the next tournament finds the solver loaded.
    """
    if processes == 1:
        yield from map(play_batch, jobs)
        return
    pool = _Pool(reusable)
    try:
        for job in jobs:
            pool.submit(job)
            if len(pool.busy) == processes:
                yield pool.next_batch()
        while pool.busy:
            yield pool.next_batch()
    finally:
        pool.close()


class _Pool:
    def __init__(self, reusable: bool) -> None:
        self.busy: dict[Link, Job] = {}
        self._free: list[Link] = []
        self._reusable = reusable
        self._inbox: Inbox = SimpleQueue()
        self._deaths: Counter[range] = Counter()

    def submit(self, job: Job) -> None:
        worker = self._free.pop() if self._free else self._hire()
        self.busy[worker] = job
        request(worker, "play", job)

    def next_batch(self) -> Batch:
        while True:
            try:
                worker, reply = self._inbox.get(timeout=POLL_SECONDS)
            except Empty:
                continue
            if isinstance(reply, ArenaError):
                raise reply
            job = self.busy.pop(worker)
            if isinstance(reply, Batch):
                self._free.append(worker)
                return reply
            self._again(job, code=worker.close(_GRACE_SECONDS))

    def close(self) -> None:
        shelf.dismiss(list(self.busy), grace=0)
        if self._reusable:
            for worker in self._free:
                shelf.put(_SPARE, worker)
        else:
            shelf.dismiss(self._free, _GRACE_SECONDS)

    def _hire(self) -> Link:
        spare = shelf.take(_SPARE) if self._reusable else None
        worker = spare or start_server("naval.arena.workers.batches")
        worker.inbox = self._inbox
        return worker

    def _again(self, job: Job, code: int) -> None:
        self._deaths[job.games] += 1
        if self._deaths[job.games] == _TRIES:
            raise ArenaError(
                f"{_TRIES} workers died on the same games, the last with code {code}; "
                "if memory is short, try fewer --jobs"
            )
        notice(f"A worker died with code {code}; another plays its games.")
        self.submit(job)
