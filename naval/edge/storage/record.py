"""The record of games played, and whether `expert` may remember the player's fleets."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from returns.result import Result

from escuadra_io.problems import Problem, collect
from escuadra_io.words import N_
from naval.edge.storage.files import Contents, Done, Format, store, under_lock
from naval.sitting.progress import Played, Score, counted_days, scored
from naval.sitting.rules import in_order

_RECORD = Format(
    "record",
    newest=3,
    if_foreign=N_("is not a record and was left as it is; move it away to start one"),
    if_damaged=N_(
        "the record is damaged ({part}) and was left as it is; move it away to start anew"
    ),
    megabytes=20,  # some 70,000 games
)


class Record(NamedTuple):
    games: tuple[Played, ...] = ()
    closing: tuple[str, ...] = ()  # games that are counted, but whose saves may not say so yet
    remembers: bool = True


def read_record(path: Path) -> Result[Record, Problem]:
    """The record, which is empty if there is no file."""
    return _RECORD.load(path, _record, Record())


def change_record(path: Path, change: Callable[[Record], Record]) -> Done:
    """Read, change and write under one lock, so that two games at once lose nothing."""

    def rewrite() -> Done:
        return read_record(path).map(change).bind(lambda new: store(path, _bytes(new)))

    return under_lock(path, rewrite)


def counted(name: str, game: Played, record: Record) -> Record:
    """The record with this game. If a crash has the game end twice, the first end stands.

    >>> game = Played("easy", won=True, shots=40, hinted=False)
    >>> len(counted("a", game, counted("a", game, Record())).games)
    1
    """
    if name in record.closing:
        return record
    if game.day in counted_days(record.games):  # it was played from a copy of the day's save
        game = game._replace(practice=True)
    return record._replace(games=(*record.games, game), closing=(*record.closing, name))


def closed(name: str, record: Record) -> Record:
    """The record once this game can no longer be resumed, so that its name is free."""
    return record._replace(closing=tuple(other for other in record.closing if other != name))


def with_score(score: Score, record: Record) -> Record:
    return record._replace(games=tuple(scored(game, score) for game in record.games))


def stored_game(game: Played) -> dict[str, object]:
    """The game as JSON's values, wherever it is stored. What it lacks is left out."""
    fields = game._asdict() | {"rules": in_order(game.rules), "day": game.day and str(game.day)}
    return {name: value for name, value in fields.items() if value is not None}


def game_from(entry: Contents) -> Result[Played, Problem]:
    """The game that `stored_game` gave. Each version has only added fields."""

    def figure(name: str) -> int | None:
        found = entry.get(name)
        return found if isinstance(found, int) else None

    match entry:
        case {"level": str(level), "won": bool(won), "shots": int(shots), "hinted": bool(hinted)}:
            game = Played(level, won, shots, hinted)._replace(
                resigned=entry.get("resigned") is True,
                accuracy=figure("accuracy"),
                practice=entry.get("practice") is True,
                par=figure("par"),
                game=str(entry.get("game", "")),
            )
            return Result.do(
                game._replace(rules=rules, day=day)
                for rules in _RECORD.rules(entry)
                for day in _RECORD.day(entry)
            )
    return _RECORD.damaged("games")


def _bytes(record: Record) -> bytes:
    return _RECORD.sealed(record._asdict() | {"games": list(map(stored_game, record.games))})


def _record(contents: Contents) -> Result[Record, Problem]:
    match contents:
        case {"games": list(entries), "remembers": bool(remembers)}:
            return Result.do(
                Record(tuple(games), tuple(closing), remembers)
                for games in collect(map(game_from, entries))
                for closing in _RECORD.texts(contents, "closing")
            )
    return _RECORD.damaged("games")
