"""The line game's turns against a level, as actions on the sitting that every screen shares."""

from collections.abc import Iterator

from escuadra_io.edge.commands import require
from naval.board import Cell
from naval.players.levels import LEVELS
from naval.sitting.flow import Fire, Heat, Sitting, advice_for, sitting_of, update
from naval.sitting.jobs import odds_wanted, reply_wanted, with_answer
from naval.sitting.match import Match
from naval.terminal.session import Session


def changes(
    match: Match, session: Session, hints: bool, first_shot: Cell | None
) -> Iterator[Match]:
    """The match after each change, until it ends. The `first_shot` has been asked for already."""
    sitting = sitting_of(match)
    if hints:
        sitting = require(update(sitting, "player", Heat(), match.seed))
    if first_shot:
        sitting = require(update(sitting, "player", Fire((first_shot,)), match.seed))
    while True:
        assert sitting.match
        yield sitting.match
        if sitting.match.winner:
            return
        sitting = _next(sitting, sitting.match, session)


def _next(sitting: Sitting, match: Match, session: Session) -> Sitting:
    """The computer's shot if it is due, or else the odds if they are wanted, or the player's."""
    if job := reply_wanted(sitting):
        return with_answer(sitting, job, session.reply(job))
    if jobs := odds_wanted(sitting):
        return with_answer(sitting, jobs[0], session.odds(match, jobs[0]))
    session.background.prepare(LEVELS[match.level].shooter)  # it loads while the player thinks
    cell = session.ask(match, advice_for(sitting, "player"))
    return require(update(sitting, "player", Fire((cell,)), match.seed))
