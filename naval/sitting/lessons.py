"""What a player can do alone after a match: choose a costly shot again, or go on after a loss.

Either is one map to aim at and a few sentences, so a screen paints both alike.
"""

from typing import NamedTuple

from escuadra_io.words import _, ngettext
from naval.board import Cell
from naval.game import Side
from naval.sitting.chart import Chart, name_of, with_odds
from naval.sitting.flow import Sitting, aimed_at, retries
from naval.sitting.match import Match, position
from naval.sitting.news import news
from naval.sitting.waters import waters_of
from naval.solver.advice import Advice, Move


class Lesson(NamedTuple):
    title: str
    chart: Chart
    sentences: list[str]  # none while the solver is awaited
    choosing: bool  # whether a cell is due
    more: bool = False  # whether there is another shot to retry
    choice: Cell | None = None
    best: Cell | None = None


def lesson_of(sitting: Sitting, side: Side) -> Lesson | None:
    """The one that this side is in, if any."""
    match = sitting.match
    alone = aimed_at(sitting, side)
    if not match or not alone:
        return None
    chart = waters_of(alone, "player", "player").chart
    seat = sitting.seats[side]
    if not seat.retrying:
        return _overtime(match, alone, chart)
    moves = retries(sitting, side)
    move = moves[seat.retrying - 1]
    title = _("Costly shot {rank} of {count}").format(rank=seat.retrying, count=len(moves))
    lesson = Lesson(title, chart, [], not seat.choice, seat.retrying < len(moves), seat.choice)
    if not seat.choice:
        asking = _("You are back at your shot {number}. Where is a ship likeliest?")
        return lesson._replace(sentences=[asking.format(number=move.number)])
    known = position(match, side).before(move.number)
    advice = sitting.odds.get(known)
    if not advice or not advice.best:
        return lesson
    best = max(seat.choice, advice.best, key=advice.odds.__getitem__)  # the choice, in a tie
    sentences = [_standing(advice, seat.choice, move), _why(advice, seat.choice, best, known.prior)]
    return lesson._replace(chart=with_odds(chart, advice.odds), sentences=sentences, best=best)


def _overtime(match: Match, alone: Match, chart: Chart) -> Lesson:
    told = [str(each) for each in news(alone, "player", "player") if match.overtime]
    if alone.winner:
        done = _("You sank the fleet in {shots} shots in all. The loss stands.")
        told.append(done.format(shots=len(alone.shots)))
    else:
        told.append(_("Fire until the fleet is sunk. The loss stands."))
    return Lesson(_("Sink the rest"), chart, told, choosing=not alone.winner)


def _standing(advice: Advice, choice: Cell, move: Move) -> str:
    """Against the best shot, and against the one that was fired in the game."""
    chance = advice.odds[choice]
    likelier = sum(other > chance for other in advice.odds.values())
    if likelier:
        standing = ngettext(
            "{cell} had {chance:.1%}, and {count} cell was likelier.",
            "{cell} had {chance:.1%}, and {count} cells were likelier.",
            likelier,
        )
    else:
        standing = _("Well chosen! {cell} is a best shot, with {chance:.1%}.")
    standing = standing.format(cell=name_of(choice), chance=chance, count=likelier)
    then = _("In the game you chose {cell}, with {chance:.1%}.")
    return f"{standing} {then.format(cell=name_of(move.shot.cell), chance=move.chance)}"


def _why(advice: Advice, choice: Cell, best: Cell, prior: str) -> str:
    """Where some layouts are likelier than others the counts are weights, so shares are told."""
    exact = prior in ("uniform", "apart")
    layouts = advice.known.layouts if exact else 1000
    if exact:
        among = _("Of the {count:,} layouts that fitted your shots").format(count=layouts)
    else:
        among = _("Of every 1,000 layouts that this level could have hidden")
    if choice == best:
        why = _("{among}, {on_best:,} had a ship on {best}, and no cell had more.")
    else:
        why = _("{among}, {on_best:,} had a ship on {best}, and {on_choice:,} on {choice}.")
    return why.format(
        among=among,
        best=name_of(best),
        on_best=round(layouts * advice.odds[best]),
        choice=name_of(choice),
        on_choice=round(layouts * advice.odds[choice]),
    )
