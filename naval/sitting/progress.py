"""What one person's finished games add up to: a streak, a trend, and when to try the next level.

Games are listed the oldest first.

>>> print(next_level([Played("medium", won=True, shots=44, hinted=False)] * 2))
hard
"""

from collections.abc import Sequence
from datetime import date, timedelta
from hashlib import sha256
from itertools import count, pairwise, takewhile
from statistics import mean
from typing import NamedTuple

from more_itertools import ilen, unique_everseen

from escuadra_io.words import _, ngettext
from naval.game import Side
from naval.players.levels import LEVELS
from naval.sitting.daily import par
from naval.sitting.flow import Sitting
from naval.sitting.match import OTHER, Match, position
from naval.sitting.review import FEWEST_COMPARED, review_of
from naval.sitting.rules import NO_RULES, Rules

_LATELY = 5  # games


class Played(NamedTuple):
    """One finished game. A figure is None until the solver has it, and in an older record."""

    level: str  # none against a friend, or on the day's board
    won: bool
    shots: int
    hinted: bool
    rules: Rules = NO_RULES
    resigned: bool = False
    accuracy: int | None = None
    day: date | None = None
    practice: bool = False
    par: int | None = None
    game: str = ""  # its fingerprint, by which the figures find it later

    @property
    def awaits_score(self) -> bool:
        return bool(self.game and self.shots) and self.accuracy is None


class Score(NamedTuple):
    """The figures of a game that take the solver."""

    game: str
    accuracy: int | None
    par: int | None


def played(match: Match, side: Side = "player") -> Played:
    """A match that is over, as one side's record has it."""
    return Played(
        level=match.level,
        won=match.winner == side,
        shots=len(match.shots_by(side)),
        hinted=match.hinted,
        rules=match.rules,
        resigned=match.resigned == side,
        day=match.day,
        practice=match.practice,
        game=fingerprint(match, side),
    )


def fingerprint(match: Match, side: Side = "player") -> str:
    """Games that share it have the same score."""
    facts = match.seed, match.day, match.layout_of(OTHER[side]), position(match, side)
    return sha256(repr(facts).encode()).hexdigest()[:16]


def score_of(match: Match, side: Side = "player") -> Score:
    """This is the slow part."""
    accuracy = review_of(position(match, side)).accuracy
    return Score(fingerprint(match, side), accuracy, par(match.day) if match.day else None)


def score_in(sitting: Sitting) -> Score | None:
    """The player's, if the review on show already has its figures."""
    match = sitting.match
    review = sitting.reviews.get(position(match)) if match else None
    if not match or not review or (match.day and not sitting.par):
        return None
    return Score(fingerprint(match), review.accuracy, sitting.par)


def scored(game: Played, score: Score) -> Played:
    """The game with this score, if it is its own."""
    if game.game != score.game:
        return game
    return game._replace(accuracy=score.accuracy, par=score.par)


def counted_days(games: Sequence[Played]) -> dict[date, Played]:
    """The tries at the day's board that count."""
    return {game.day: game for game in games if game.day and not game.practice}


def streak(games: Sequence[Played], today: date) -> int:
    """The days running whose board was sunk. It is not broken while today's is still to play."""
    days = counted_days(games)
    latest = today if today in days else today - timedelta(1)
    backwards = (latest - timedelta(ago) for ago in count())
    return ilen(takewhile(days.__contains__, backwards))


def streak_sentence(games: Sequence[Played], today: date) -> str:
    days = streak(games, today)
    return ngettext("Streak: {count} day.", "Streak: {count} days.", days).format(count=days)


def next_level(games: Sequence[Played]) -> str | None:
    """The level above, if the last two games against the computer were wins at one, unhelped."""
    match [game for game in games if game.level][-2:]:
        case [one, other] if one.level == other.level:
            if all(game.won and not game.hinted for game in (one, other)):
                return dict(pairwise(LEVELS)).get(one.level)
    return None


def suggestion(level: str) -> str:
    return _("Two wins running! Try the level {level}.").format(level=LEVELS[level].title)


def trend(games: Sequence[Played]) -> str:
    """The accuracy of the latest games, beside that of as many before them.

    >>> trend([Played("easy", False, 50, False, accuracy=each) for each in (60, 70, 80, 90)])
    'Your accuracy is 85 in the last 2 games, and was 65 in the 2 before.'
    """
    # Whoever plays a day's board again knows the fleet.
    fresh = unique_everseen(games, key=lambda game: game.day or object())
    fair = [game for game in fresh if not game.hinted and game.shots >= FEWEST_COMPARED]
    figures = [game.accuracy for game in fair if game.accuracy is not None]
    size = min(len(figures) // 2, _LATELY)
    if size < 2:
        return _("After four games without hints, you will see here whether you are improving.")
    told = _(
        "Your accuracy is {now} in the last {count} games, and was {then} in the {count} before."
    )
    now = mean(figures[-size:])
    then = mean(figures[-2 * size : -size])
    return told.format(now=round(now), then=round(then), count=size)
