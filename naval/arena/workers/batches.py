"""A worker's job: every entrant plays a run of games, on the same layouts."""

from collections.abc import Iterator, Mapping
from time import perf_counter
from typing import NamedTuple

from naval.arena.children import shelf
from naval.arena.children.serving import serve
from naval.arena.entrants import Entrant
from naval.arena.hiding import Hiding
from naval.arena.rounds import Score, deal, games_before
from naval.arena.setups import Setup, blaming
from naval.layout import Layout


class Job(NamedTuple):
    """It holds all that it needs, so that it may be played anywhere, or again."""

    entrants: Mapping[str, Entrant]
    seed: int
    series: int
    games: range
    layouts: Hiding | Mapping[int, Layout]  # by game, with the earlier ones of their series


class Batch(NamedTuple):
    games: range
    scores: list[list[Score]]  # by shooter, then by game
    seconds: float


def jobs_for(setup: Setup, batches: Iterator[range]) -> Iterator[Job]:
    """A built-in hider draws in the workers. Any other draws here, each game once and in order."""
    drawn: dict[int, Layout] = {}
    for games in batches:
        job = Job(setup.entrants, setup.seed, setup.series, games, setup.hiding)
        if isinstance(setup.hiding.source, str):
            yield job
            continue
        earlier = {game: drawn[game] for game in games_before(games.start, setup.series)}
        drawn = earlier | setup.hiding.draw(setup.seed, games)
        yield job._replace(layouts=drawn)


def play_batch(job: Job) -> Batch:
    """The scores of the job's games."""
    start = perf_counter()
    layouts = job.layouts
    if isinstance(layouts, Hiding):
        first = games_before(job.games.start, job.series).start
        layouts = layouts.draw(job.seed, range(first, job.games.stop))
    deals = [deal(layouts, job.seed, job.series, game) for game in job.games]
    scores = []
    for name, entrant in job.entrants.items():
        with blaming(name):
            scores.append(entrant.scores(deals))
    return Batch(job.games, scores, perf_counter() - start)


class _Worker:
    def play(self, job: Job) -> Iterator[Batch]:
        yield play_batch(job)


def main() -> None:
    """A local worker's process."""
    serve(_Worker())
    shelf.clear()
