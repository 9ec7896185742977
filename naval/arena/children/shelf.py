"""Processes that wait for more work, as starting one costs more than a batch of games."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock, Timer

from naval.arena.children.links import GRACE_SECONDS, Link
from naval.arena.faults import ArenaError

_IDLE_SECONDS = 30  # nobody tells a worker of a cluster that the arena was killed

_lock = Lock()
_idle: dict[Link, tuple[str, Timer]] = {}  # each with the token of what it runs
_lent: dict[Link, str] = {}
_retired: set[str] = set()


@contextmanager
def borrowed(token: str, start: Callable[[], Link]) -> Iterator[Link]:
    """A waiting process or a new one. It goes back to wait, unless an exception stops it."""
    link = take(token) or start()
    _lent[link] = token
    try:
        if token in _retired:
            raise ArenaError("the tournament is over")
        yield link
    except BaseException:
        link.close()
        raise
    else:
        if not link.stopped:
            put(token, link)
    finally:
        del _lent[link]


def take(token: str) -> Link | None:
    """A process that waits under this token, if there is one."""
    with _lock:
        for link, (its_token, timer) in _idle.items():
            if its_token == token:
                timer.cancel()
                del _idle[link]
                return link
    return None


def put(token: str, link: Link) -> None:
    """Leaves the process to wait, for a while."""
    timer = Timer(_IDLE_SECONDS, _expire, [link])
    timer.daemon = True
    with _lock:
        _idle[link] = token, timer
        timer.start()


def clear(*tokens: str) -> None:
    """Ends the processes that wait under these tokens, or all if none is given."""
    with _lock:
        links = [link for link, (token, _) in _idle.items() if token in tokens or not tokens]
        for link in links:
            _, timer = _idle.pop(link)
            timer.cancel()
    dismiss(links, GRACE_SECONDS)


def retire(*tokens: str) -> None:
    """As `clear`, and for good, with those at work too: a cluster cannot interrupt its tasks."""
    _retired.update(tokens)
    dismiss([link for link, token in _lent.copy().items() if token in tokens], grace=0)
    clear(*tokens)


def dismiss(links: list[Link], grace: float) -> None:
    """All are told before any is waited for."""
    for link in links:
        link.hang_up()
    for link in links:
        link.close(grace)


def _expire(link: Link) -> None:
    with _lock:
        waiting = _idle.pop(link, None)
    if waiting:
        link.close(GRACE_SECONDS)
