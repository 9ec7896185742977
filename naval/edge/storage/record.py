"""The record of games played, and whether `expert` may remember the player's fleets."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from returns.result import Result

from escuadra_io.problems import Problem, collect
from escuadra_io.words import N_
from naval.edge.storage.files import Contents, Done, Format, store, under_lock
from naval.sitting.rules import NO_RULES, Rules, in_order

_RECORD = Format(
    "record",
    newest=2,
    if_foreign=N_("is not a record and was left as it is; move it away to start one"),
    if_damaged=N_(
        "the record is damaged ({part}) and was left as it is; move it away to start anew"
    ),
    megabytes=20,  # some 200,000 games
)


class Played(NamedTuple):
    """One game of the record."""

    level: str
    won: bool
    shots: int
    hinted: bool
    rules: Rules = NO_RULES
    resigned: bool = False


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
    return record._replace(games=(*record.games, game), closing=(*record.closing, name))


def closed(name: str, record: Record) -> Record:
    """The record once this game can no longer be resumed, so that its name is free."""
    return record._replace(closing=tuple(other for other in record.closing if other != name))


def _bytes(record: Record) -> bytes:
    games = [game._asdict() | {"rules": in_order(game.rules)} for game in record.games]
    return _RECORD.sealed(record._asdict() | {"games": games})


def _record(contents: Contents) -> Result[Record, Problem]:
    match contents:
        case {"games": list(entries), "remembers": bool(remembers)}:
            return Result.do(
                Record(tuple(games), tuple(closing), remembers)
                for games in collect(map(_played, entries))
                for closing in _RECORD.texts(contents, "closing")
            )
    return _RECORD.damaged("games")


def _played(entry: Contents) -> Result[Played, Problem]:
    match entry:
        case {"level": str(level), "won": bool(won), "shots": int(shots), "hinted": bool(hinted)}:
            resigned = entry.get("resigned") is True
            rules = _RECORD.rules(entry)
            return rules.map(lambda house: Played(level, won, shots, hinted, house, resigned))
    return _RECORD.damaged("games")
