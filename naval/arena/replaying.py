"""One game of a tournament, played again and kept shot by shot."""

from random import Random

from returns.result import Success

from naval.arena.entrants import Given
from naval.arena.hiding import Layouts
from naval.arena.rounds import deal, games_before, play_round
from naval.arena.setups import LIMIT, MOST_GAMES, Setup, blaming, check_range, prepared
from naval.board import Cell, Shots
from naval.referee import aim, answer
from naval.views.replays import Replayed


def replay(
    shooter: Given,
    game: int = 1,
    seed: int = 0,
    layouts: Layouts = "uniform",
    *,
    limit: float = LIMIT,
    series: int | None = None,
) -> Replayed:
    """That very game of `tournament` with the same arguments, to print or to `.plot()`.

    >>> from naval import tournament
    >>> table = tournament(["hunt"], games=20, seed=1, jobs=1)
    >>> len(replay("hunt", table.worst_game("hunt"), seed=1).shots) == table["hunt"].worst
    True
    """
    with prepared([shooter], seed, layouts, limit, series) as setup:
        return played_again(setup, game)


def played_again(setup: Setup, game: int) -> Replayed:
    """The game of the setup's one entrant."""
    check_range("game", game, MOST_GAMES)
    ((name, entrant),) = setup.entrants.items()
    first = games_before(game, setup.series).start
    layouts = setup.hiding.draw(setup.seed, range(first, game + 1))
    dealt = deal(layouts, setup.seed, setup.series, game)
    with blaming(name):
        guest = entrant.guest(dealt.seed, dealt.earlier)
    fired: Shots = ()

    def watched(shots: Shots, rng: Random) -> Cell:
        nonlocal fired
        cell = guest(shots, rng)
        if isinstance(aim(shots, cell), Success):
            fired += (answer(dealt.layout, shots, cell),)
        return cell

    try:
        score = play_round(watched, dealt)
    finally:
        guest.close(fired)
    return Replayed(name, setup.seed, game, setup.hiding.name, dealt.layout, fired, score.foul)
