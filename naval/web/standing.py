"""How a browser's player stands over all their games, and among others on the day's board."""

from collections.abc import Collection, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from naval.sitting.progress import (
    Played,
    counted_days,
    next_level,
    streak_sentence,
    suggestion,
    trend,
)

_WEEK = 7  # days
_CHARTED = 16  # games


class Overview(NamedTuple):
    today: date
    week: dict[date, Played | None]  # the try that counted on each day, today first
    streak: str
    games: Sequence[Played]  # the latest, the oldest first
    trend: str
    next_level: str
    suggestion: str


class Placed(NamedTuple):
    """One row of the day's table."""

    place: int
    name: str
    game: Played
    ours: bool


def standing_of(games: Sequence[Played], today: date, levels: Collection[str]) -> Overview:
    """`levels` are those that this server can play."""
    counted = counted_days(games)
    week = (today - timedelta(ago) for ago in range(_WEEK))
    level = next_level(games) or ""
    return Overview(
        today=today,
        week={day: counted.get(day) for day in week},
        streak=streak_sentence(games, today),
        games=games[-_CHARTED:],
        trend=trend(games),
        next_level=level,
        suggestion=suggestion(level) if level in levels else "",
    )


def days_table(results: Sequence[tuple[str, str, Played]], our_link: str) -> list[Placed]:
    """By shots. Those who took as many share a place, the more accurate first."""
    shots = sorted(game.shots for _link, _name, game in results)
    rows = (
        Placed(shots.index(game.shots) + 1, name, game, link == our_link)
        for link, name, game in results
    )
    return sorted(rows, key=lambda row: (row.place, -(row.game.accuracy or 0)))
