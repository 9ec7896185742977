"""A sitting: placing, the battle, its review and a rematch, as one record and one update.

Every screen turns its keys or taps into these actions. Against the computer there is one seat,
"player"; a friend takes the second, "enemy".

>>> sitting = seated(Sitting(level="easy"), seed=1)
>>> sitting = update(sitting, "player", Ready(), seed=2).unwrap()
>>> sitting = update(sitting, "player", Fire((Cell(2, 5),)), seed=3).unwrap()
>>> print(sitting.phase, sitting.match.turn)
battle enemy
>>> update(sitting, "player", Shuffle(), seed=4).failure().kind
'not_now'
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from more_itertools import unique_everseen
from returns.result import Failure, Result, Success

from escuadra_io.problems import Problem
from escuadra_io.words import N_
from naval.board import BOARD, Cell
from naval.game import Side
from naval.layout import Layout
from naval.referee import shot_fault
from naval.sitting.chart import name_of
from naval.sitting.match import (
    OTHER,
    SIDES,
    Match,
    Position,
    alone_after,
    fire,
    new_match,
    position,
    resign,
    steps_of,
)
from naval.sitting.placing import Placing, clashing, placed, placing_of, shuffled
from naval.sitting.review import Review
from naval.sitting.rules import NO_RULES, Rules
from naval.solver.advice import Advice, Move, worst

_RETRIES = 3


@dataclass(frozen=True)
class Seat:
    """One person's part."""

    placing: Placing
    ready: bool = False
    again: bool = False  # whether they want a rematch
    hint: bool = False  # whether they want the odds for this shot or salvo
    heat: bool = False  # or for every one
    step: int | None = None  # of the review, from 1; None is the end
    looked: bool = False  # whether they have opened the review, which shows a loser the fleet
    retrying: int = 0  # which of their costliest shots they are back at, from 1
    choice: Cell | None = None  # what they have chosen there
    going_on: bool = False  # whether they are firing on after a loss


@dataclass(frozen=True)
class Sitting:
    seats: Mapping[Side, Seat] = field(default_factory=dict)
    rules: Rules = NO_RULES
    level: str = ""  # the computer's; none against a friend
    match: Match | None = None  # None while the ships are placed
    winners: tuple[Side, ...] = ()  # of the earlier matches
    seen: tuple[Layout, ...] = ()  # the player's earlier layouts, for a level that learns
    swaps: bool = False  # whether a rematch swaps who opens

    # What the solver has answered about this match; see jobs.py
    odds: Mapping[Position, Advice] = field(default_factory=dict)
    reviews: Mapping[Position, Review] = field(default_factory=dict)
    par: int | None = None

    @property
    def phase(self) -> Literal["placing", "battle", "review"]:
        if not self.match:
            return "placing"
        return "review" if self.match.winner else "battle"

    @property
    def full(self) -> bool:
        return len(self.seats) == (1 if self.level or (self.match and self.match.alone) else 2)

    @property
    def first(self) -> Side:
        """Who opens this match."""
        return SIDES[len(self.winners) % 2] if self.swaps else "player"

    def wins(self, side: Side) -> int:
        return [*self.winners, self.match and self.match.winner].count(side)


@dataclass(frozen=True)
class Arrange:
    """Put the ships as the functions of placing.py have left them."""

    placing: Placing


@dataclass(frozen=True)
class Shuffle:
    """Draw the ships again."""


@dataclass(frozen=True)
class Choose:
    """The computer's level and the house rules, for the match to come."""

    level: str
    rules: Rules


@dataclass(frozen=True)
class Ready:
    """The match starts once everyone is."""


@dataclass(frozen=True)
class Rearrange:
    """Take back a Ready."""


@dataclass(frozen=True)
class Fire:
    """At one cell, or at all those of a salvo."""

    cells: tuple[Cell, ...]


@dataclass(frozen=True)
class Hint:
    """Ask for the odds of the next shot."""


@dataclass(frozen=True)
class Heat:
    """Switch the odds of every shot on or off."""


@dataclass(frozen=True)
class Resign:
    """It counts as a loss."""


@dataclass(frozen=True)
class Step:
    """Go to a step of the review. None, or a number that it does not have, is the end."""

    number: int | None


@dataclass(frozen=True)
class Retry:
    """Go back to the next of one's costliest shots, to Fire it again."""


@dataclass(frozen=True)
class GoOn:
    """After a loss, Fire on until the fleet is sunk."""


@dataclass(frozen=True)
class Back:
    """From a Retry or a GoOn to the end of the match."""


@dataclass(frozen=True)
class Rematch:
    """It starts once everyone wants it. Against the computer, one may keep the same ships."""

    same_ships: bool = False


_Placing = Arrange | Shuffle | Choose | Ready | Rearrange
_Fighting = Fire | Hint | Heat | Resign
_Afterwards = Step | Retry | GoOn | Back | Rematch
Action = _Placing | _Fighting | _Afterwards
Updated = Result[Sitting, Problem]

_NOT_NOW = Failure(Problem.of("not_now", N_("the game has moved on, so this was not done")))


def update(sitting: Sitting, side: Side, action: Action, seed: int) -> Updated:
    """The sitting after a side's action. The seed is for whatever the action has to draw."""
    if not sitting.match:
        return _while_placing(sitting, side, action, seed)
    if not sitting.match.winner:
        return _in_battle(sitting, sitting.match, side, action).map(marked)
    return _afterwards(sitting, sitting.match, side, action, seed)


def seated(sitting: Sitting, seed: int) -> Sitting:
    """The sitting with someone in its free seat, if it has one."""
    if sitting.full:
        return sitting
    seat = Seat(shuffled(seed, rules=sitting.rules))
    return replace(sitting, seats={**sitting.seats, SIDES[len(sitting.seats)]: seat})


def sitting_of(match: Match) -> Sitting:
    """A sitting that goes on with a stored match, or reviews it if it is over."""
    people = SIDES[:1] if match.level or match.alone else SIDES
    seats = {side: Seat(placing_of(match.layout_of(side)), ready=True) for side in people}
    return Sitting(seats, match.rules, match.level, match, seen=match.seen)


def refusal(match: Match, side: Side, cell: Cell) -> Problem | None:
    """Why a person may not choose this cell, if it is not one of the open ones."""
    fault = shot_fault([shot.cell for shot in match.shots_by(side)], cell)
    if fault:
        return replace(fault, details={"cell": name_of(cell) if cell in BOARD else cell})
    if cell in match.water(side):
        why = N_("{cell} is beside a sunk ship, so it is water")
        return Problem.of("marked_water", why, cell=name_of(cell))
    return None


def advice_for(sitting: Sitting, side: Side) -> Advice | None:
    """The odds that this side is shown in the battle: those asked for, once they are known."""
    seat = sitting.seats[side]
    if not sitting.match or sitting.match.winner or not (seat.hint or seat.heat):
        return None
    return sitting.odds.get(position(sitting.match, side))


def retries(sitting: Sitting, side: Side) -> list[Move]:
    """This side's costliest shots, once the review is known; of a salvo, only one."""
    known = position(sitting.match, side) if sitting.match else None
    if not known or known not in sitting.reviews:
        return []
    moves = sitting.reviews[known].moves
    poor = unique_everseen(worst(moves, len(moves)), key=lambda move: known.step_of(move.number))
    return list(poor)[:_RETRIES]


def can_go_on(match: Match, side: Side) -> bool:
    """Whether this side has lost, and has yet to sink the other's fleet."""
    return match.winner == OTHER[side] and not _with_overtime(match, side).winner


def aimed_at(sitting: Sitting, side: Side) -> Match | None:
    """After the end, the match that this side has in front of it in a Retry or a GoOn."""
    match = sitting.match
    seat = sitting.seats[side]
    if match and seat.retrying:
        move = retries(sitting, side)[seat.retrying - 1]
        return alone_after(match, side, position(match, side).before(move.number).shots)
    return _with_overtime(match, side) if match and seat.going_on else None


def marked(sitting: Sitting) -> Sitting:
    """A match is "with hints" from the moment that the odds are shown, and not before."""
    if sitting.match and advice_for(sitting, "player"):
        return replace(sitting, match=replace(sitting.match, hinted=True))
    return sitting


def _while_placing(sitting: Sitting, side: Side, action: Action, seed: int) -> Updated:
    seat = sitting.seats[side]
    next_draw = seat.placing.shuffles + 1
    match action, seat.ready:
        case Arrange(placing), False:
            return Success(_with(sitting, side, placing=placing))
        case Shuffle(), False:
            return Success(_with(sitting, side, placing=shuffled(seed, next_draw, sitting.rules)))
        case Choose(level, rules), False if sitting.level:
            # Drawn ships that the rules forbid are drawn again. Those placed by hand stay.
            placing = seat.placing
            if placing.drawn and clashing(placing, rules):
                placing = shuffled(seed, placing.shuffles, rules)
            return Success(_with(replace(sitting, level=level, rules=rules), side, placing=placing))
        case Ready(), False:
            ready = _with(sitting, side, ready=True)
            return placed(seat.placing, sitting.rules).map(lambda layout: _begun(ready, seed))
        case Rearrange(), True:
            return Success(_with(sitting, side, ready=False))
    return _NOT_NOW


def _begun(sitting: Sitting, seed: int) -> Sitting:
    if not sitting.full or not all(seat.ready for seat in sitting.seats.values()):
        return sitting
    layouts = {side: placed(seat.placing).unwrap() for side, seat in sitting.seats.items()}
    if sitting.level:
        match = new_match(layouts["player"], sitting.level, seed, sitting.seen, sitting.rules)
    else:
        match = Match(layouts["player"], enemy=layouts["enemy"], rules=sitting.rules)
    return replace(sitting, match=replace(match, first=sitting.first))


def _in_battle(sitting: Sitting, match: Match, side: Side, action: Action) -> Updated:
    def now(match: Match) -> Sitting:
        return _with(replace(sitting, match=match), side, hint=False)

    match action:
        case Fire(cells):
            for cell in cells:
                if problem := refusal(match, side, cell):
                    return Failure(problem)
            return fire(match, side, cells).map(now)
        case Hint() | Heat() | Resign() if match.day:
            why = N_("the day's board is played to the end, with no hints")
            return Failure(Problem.of("no_hints", why))
        case Resign():
            return Success(now(resign(match, side)))
        case Hint() | Heat() if not sitting.level:
            return Failure(Problem.of("no_hints", N_("hints are only for playing the computer")))
        case Hint():
            return Success(_with(sitting, side, hint=True))
        case Heat():
            return Success(_with(sitting, side, heat=not sitting.seats[side].heat))
    return _NOT_NOW


def _afterwards(sitting: Sitting, match: Match, side: Side, action: Action, seed: int) -> Updated:
    seat = sitting.seats[side]
    alone = aimed_at(sitting, side)
    at_the_end = _with(sitting, side, step=None, retrying=0, choice=None, going_on=False)
    match action:
        case Step(number):
            step = number if number in range(1, steps_of(match) + 1) else None
            return Success(_with(at_the_end, side, step=step, looked=True))
        case Retry() if seat.retrying < len(retries(sitting, side)):
            return Success(_with(at_the_end, side, retrying=seat.retrying + 1))
        case GoOn() if can_go_on(match, side):
            return Success(_with(at_the_end, side, going_on=True))
        case Back():
            return Success(at_the_end)
        case Fire([cell]) if alone and (problem := refusal(alone, "player", cell)):
            return Failure(problem)
        case Fire([cell]) if seat.retrying and not seat.choice:
            return Success(_with(sitting, side, choice=cell))
        case Fire([cell]) if alone and seat.going_on:
            fired = fire(alone, "player", [cell]).map(lambda now: (*match.overtime, now.shots[-1]))
            return fired.map(lambda shots: replace(sitting, match=replace(match, overtime=shots)))
        case Rematch(same_ships) if not match.day:
            return Success(_renewed(_with(sitting, side, again=True), match, same_ships, seed))
    return _NOT_NOW


def _with_overtime(match: Match, loser: Side) -> Match:
    return alone_after(match, loser, match.shots_by(loser) + match.overtime)


def _renewed(sitting: Sitting, match: Match, same_ships: bool, seed: int) -> Sitting:
    if not match.winner or not all(seat.again for seat in sitting.seats.values()):
        return sitting
    seats = {
        side: Seat(shuffled(seed, number, sitting.rules))
        for number, side in enumerate(sitting.seats)
    }
    if same_ships and sitting.level:  # a friend has seen them
        seats["player"] = Seat(placing_of(match.layout))
    return replace(
        sitting,
        seats=seats,
        match=None,
        winners=(*sitting.winners, match.winner),
        seen=(*match.seen, match.layout) if sitting.level else (),
        odds={},
        reviews={},
    )


def _with(sitting: Sitting, side: Side, **changes: Any) -> Sitting:
    """The sitting with these fields of one seat changed."""
    seat = replace(sitting.seats[side], **changes)
    return replace(sitting, seats={**sitting.seats, side: seat})
