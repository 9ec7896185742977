"""The day's board: one fleet for everyone on a date, sunk alone, and the result to tell.

>>> match = daily_match(date(2027, 1, 1))
>>> for ship in match.enemy.ships:
...     for cell in ship:
...         match = fire(match, "player", [cell]).unwrap()
>>> print(shared(match, par=45, accuracy=61))
Escuadra 2027-01-01
17 shots, par 45, accuracy 61
🟨🟨🟨🟨🟥🟨🟨🟨🟥🟨🟨🟥🟨🟨🟥
🟨🟥
"""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import cache
from hashlib import sha256
from itertools import chain, count
from random import Random
from statistics import mean

from more_itertools import all_unique, chunked
from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem, quoted
from escuadra_io.words import N_, _
from naval.board import LENGTHS, SIZE, Cell, Ship, ship_from
from naval.layout import Layout
from naval.players.salvos import next_shots
from naval.players.shooters import master
from naval.sitting.chart import MARKS, Mark
from naval.sitting.match import NO_SHIPS, Match, fire
from naval.sitting.rules import Rule

SQUARES: Mapping[str, str] = {Mark.MISS: "🟦", Mark.HIT: "🟨", Mark.SUNK: "🟥"}
_SQUARES_TO_A_LINE = 15  # not ten, which would look like the map
_PAR_GAMES = 100  # their mean is seldom more than a shot from the true one
_GRACE = timedelta(hours=1)  # for a try that runs past midnight


def daily(day: date | str) -> Layout:
    """The fleet that everyone plays against on a date, which may be written YYYY-MM-DD.

    It is the same on every machine and in every release, and every legal layout is as likely.

    >>> print(daily("2027-01-01"))
    2;4;E;5
    10;4;E;4
    3;4;S;3
    3;1;E;3
    6;6;E;2
    """
    if isinstance(day, str):
        day = date.fromisoformat(day)
    if not isinstance(day, date):
        raise TypeError(f"a date is due, such as '2027-01-01', not {day!r}")
    # Players compare results across releases, so nothing that is drawn here may ever change.
    texts = (f"escuadra {day.year}-{day.month}-{day.day} {attempt}" for attempt in count())
    numbers = (int(sha256(text.encode()).hexdigest(), 16) for text in texts)
    # A clash rejects all five ships: to redraw one would favour some layouts over others.
    return Layout(next(ships for ships in map(_ships, numbers) if all_unique(chain(*ships))))


def day_named(text: str, today: date) -> Result[date, Problem]:
    """The date that someone typed, if its board is out.

    >>> day_named("2027-01-02", today=date(2027, 1, 1)).failure().kind
    'future'
    """
    try:
        day = datetime.strptime(text.strip(), "%Y-%m-%d").date()
    except ValueError:
        why = N_("{text} is not a date; write the year, month and day, such as {today}")
        return Failure(Problem.of("not_date", why, text=quoted(text), today=today))
    if day > today:
        why = N_("the board of {day} is not out yet; today is {today}")
        return Failure(Problem.of("future", why, day=day, today=today))
    return Success(day)


def daily_match(day: date, practice: bool = False) -> Match:
    """A try at that day's board, about to start."""
    rules = frozenset({Rule.NAMED})
    return Match(NO_SHIPS, enemy=daily(day), rules=rules, day=day, practice=practice)


def as_of(match: Match, now: datetime) -> Match:
    """A try that is still unfinished when its day is over goes on as practice."""
    if match.day and not match.winner and (now - _GRACE).date() > match.day:
        return replace(match, practice=True)
    return match


@cache
def par(day: date) -> int:
    """The shots that `master` needs on that day's board, on average. It takes a second or two."""

    def shots_needed(rng: Random) -> int:
        match = start
        while not match.winner:
            cells = next_shots(master, match.shots, rng, wrecks=match.wrecks("player"))
            match = fire(match, "player", cells).unwrap()
        return len(match.shots)

    start = daily_match(day)
    return round(mean(shots_needed(Random(game)) for game in range(_PAR_GAMES)))


def day_title(match: Match) -> str:
    """What a screen calls a try."""
    told = _("Board of {day} (practice)") if match.practice else _("Board of {day}")
    return told.format(day=match.day)


def against_par(shots: int, par: int) -> str:
    """
    >>> against_par(42, 45)
    'Par is 45: you are 3 under.'
    """
    if shots == par:
        return _("Par is {par}: you made it exactly.").format(par=par)
    under = _("Par is {par}: you are {gap} under.")
    over = _("Par is {par}: you are {gap} over.")
    return (under if shots < par else over).format(par=par, gap=abs(shots - par))


def shared(
    match: Match, par: int | None, accuracy: int | None, signs: Mapping[str, str] = SQUARES
) -> str:
    """Lines to paste in a chat. The squares are in the order fired, so they give away no cell."""
    heading = f"Escuadra {match.day}"
    if match.practice:
        heading += " " + _("(practice)")
    figures = [_("{count} shots").format(count=len(match.shots))]
    if par is not None:
        figures.append(_("par {par}").format(par=par))
    if accuracy is not None:
        figures.append(_("accuracy {accuracy}").format(accuracy=accuracy))
    squares = (signs[MARKS[shot.outcome]] for shot in match.shots)
    rows = map("".join, chunked(squares, _SQUARES_TO_A_LINE))
    return "\n".join([heading, ", ".join(figures), *rows])


def _ships(number: int) -> tuple[Ship, ...]:
    """Reads a huge number as digits, three for each ship. They may overlap."""
    ships = []
    for length in LENGTHS:
        number, down = divmod(number, 2)
        number, line = divmod(number, SIZE)
        number, start = divmod(number, SIZE - length + 1)
        bow = Cell(start + 1, line + 1) if down else Cell(line + 1, start + 1)
        ships.append(ship_from(bow, "S" if down else "E", length))
    return tuple(ships)
