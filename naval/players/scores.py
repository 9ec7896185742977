"""What the games of a tournament say about each shooter, with honest error bars."""

from collections.abc import Mapping, Sequence
from math import nan, sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from naval.board import CELLS

FORFEIT = len(CELLS)  # no finished game takes more shots, so a forfeit cannot flatter a mean


class Forfeit(NamedTuple):
    """A game lost by breaking a rule. `seed` repeats it as a tournament of one game."""

    game: int
    seed: int
    reason: str
    kind: str = ""  # the foul's
    traceback: str = ""


class Scorecard(NamedTuple):
    """One shooter's games: a byte of shots for each, and the time of those it finished."""

    shots: bytes
    seconds: float
    forfeits: tuple[Forfeit, ...]


class Estimate(NamedTuple):
    """A mean, its standard error, and half the width of its 95% interval (NaN for one game)."""

    mean: float
    error: float
    margin: float

    def __str__(self) -> str:
        return f"{self.mean:.2f}" + ("" if np.isnan(self.margin) else f" ± {self.margin:.2f}")


class Standing(NamedTuple):
    shooter: str
    shots: Estimate
    median: float
    worst: int
    seconds_per_move: float
    behind: Estimate  # shots more than the leader, paired game by game
    duel: float  # the chance of beating the leader, with a coin for the first shot
    forfeits: tuple[Forfeit, ...]


def standings(cards: Mapping[str, Scorecard]) -> tuple[Standing, ...]:
    """The shooters in order of their mean, the leader first; none if no game was played."""
    played = [name for name, card in cards.items() if card.shots]
    names = sorted(played, key=lambda name: (sum(cards[name].shots), len(cards[name].forfeits)))

    def standing(name: str) -> Standing:
        card = cards[name]
        leader = cards[names[0]]
        shots = _shots(card)
        moves = int(shots.sum()) - FORFEIT * len(card.forfeits)
        return Standing(
            shooter=name,
            shots=estimate(shots),
            median=float(np.median(shots)),
            worst=int(shots.max()),
            seconds_per_move=card.seconds / moves if moves else nan,
            behind=estimate(shots - _shots(leader)),
            duel=_duel(card, leader),
            forfeits=card.forfeits,
        )

    return tuple(map(standing, names))


def estimate(sample: Sequence[float] | NDArray[np.int64]) -> Estimate:
    """By Student's t, so that a short run gets the wide interval it deserves.

    >>> print(estimate([40, 44, 48]))
    44.00 ± 9.94
    """
    from scipy.special import stdtrit

    if len(sample) == 1:
        return Estimate(float(sample[0]), nan, nan)
    error = float(np.std(sample, ddof=1)) / sqrt(len(sample))
    return Estimate(float(np.mean(sample)), error, error * float(stdtrit(len(sample) - 1, 0.975)))


def learning_curve(card: Scorecard, games: Sequence[int], series: int) -> dict[int, Estimate]:
    """The shots in the first game of every series, in the second, and so on.

    >>> curve = learning_curve(Scorecard(bytes([50, 20, 40, 18]), 1, ()), [1, 2, 3, 4], series=2)
    >>> {place: shots.mean for place, shots in curve.items()}
    {1: 45.0, 2: 19.0}
    """
    shots = _shots(card)
    places = (np.asarray(games) - 1) % series + 1
    return {place: estimate(shots[places == place]) for place in np.unique(places).tolist()}


def _shots(card: Scorecard) -> NDArray[np.int64]:
    return np.frombuffer(card.shots, np.uint8).astype(np.int64)


def endings(card: Scorecard) -> NDArray[np.float64]:
    """The share of games that ended on each shot from 0 to 100, then the share forfeited."""
    games = np.bincount(_shots(card), minlength=FORFEIT + 2)
    games[FORFEIT] -= len(card.forfeits)
    games[FORFEIT + 1] = len(card.forfeits)
    return games / len(card.shots)


def _duel(one: Scorecard, other: Scorecard) -> float:
    """The sides of a duel face different layouts, so every game is set against every other."""
    ours = endings(one)
    theirs = endings(other)
    no_sooner = theirs[::-1].cumsum()[::-1]  # 1 less the earlier ones could round to below 0
    return float(ours @ (no_sooner - theirs / 2))
