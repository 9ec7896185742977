"""The maps that one side may see. Before the end, they hold nothing of the other layout.

>>> from naval.players.levels import hide
>>> from naval.sitting.match import new_match
>>> match = new_match(hide("easy", 0), "easy", seed=1)
>>> [len(waters_of(match, "player", shooter).chart.ships) for shooter in ("player", "enemy")]
[0, 5]
"""

from collections.abc import Sequence
from typing import NamedTuple

from naval.board import Ship, Shots, unfired
from naval.game import Side
from naval.sitting.chart import Chart, hidden_chart, open_chart, with_latest, with_odds, with_water
from naval.sitting.flow import Sitting, can_go_on
from naval.sitting.match import OTHER, Match, position
from naval.sitting.news import ship_name
from naval.sitting.placing import Placing, clashing
from naval.sitting.review import Review, in_context, on_one_scale
from naval.sitting.rules import NO_RULES, Rules, marked_water
from naval.solver.advice import Move


class Waters(NamedTuple):
    """One map, and the shots that have fallen on it."""

    chart: Chart
    shots: Shots
    turns: tuple[Shots, ...] = ()


class Vessel(NamedTuple):
    """One of the ships being placed."""

    name: str
    cells: Ship
    chosen: bool
    clashing: bool
    layer: int  # where ships overlap, the highest is on top


class Reviewed(NamedTuple):
    """One side's shots, up to the step on show."""

    side: Side
    waters: Waters
    review: Review | None  # of the whole match, once the solver has it
    moves: Sequence[Move]  # those of the step on show


def waters_of(match: Match, viewer: Side, shooter: Side) -> Waters:
    """What the viewer sees of the map that the shooter fires at."""
    return _waters(match, shooter, in_view=viewer != shooter or bool(match.winner))


def vessels_of(placing: Placing, rules: Rules = NO_RULES) -> list[Vessel]:
    """The ships being placed, each with its name."""
    refused = clashing(placing, rules)
    lengths = [entry.length for entry in placing.ships]
    return [
        Vessel(
            name=ship_name(lengths, number),
            cells=entry.ship,
            chosen=number == placing.chosen,
            clashing=entry in refused,
            layer=placing.bottom_up.index(number),
        )
        for number, entry in enumerate(placing.ships)
    ]


def reviewed(sitting: Sitting, viewer: Side) -> list[Reviewed]:
    """The viewer's shots and then the other's, at the step of the review that the viewer is on."""
    step = sitting.seats[viewer].step
    sides = [viewer] if sitting.match and sitting.match.alone else [viewer, OTHER[viewer]]
    both = [_reviewed(sitting, side, step) for side in sides]
    if sitting.match and fleet_withheld(sitting, viewer):
        both[0] = both[0]._replace(waters=_waters(sitting.match, viewer, in_view=False))
    charts = on_one_scale(*(each.waters.chart for each in both))
    return [
        each._replace(waters=each.waters._replace(chart=chart))
        for each, chart in zip(both, charts, strict=True)
    ]


def fleet_withheld(sitting: Sitting, viewer: Side) -> bool:
    """A loser may want to go on, so the ships afloat stay hidden until they open the review."""
    match = sitting.match
    return bool(match and can_go_on(match, viewer) and not sitting.seats[viewer].looked)


def _waters(match: Match, shooter: Side, in_view: bool) -> Waters:
    shots = match.shots_by(shooter)
    turns = tuple(turn.shots for turn in match.turns if turn.side == shooter)
    if in_view:
        chart = open_chart(match.layout_of(OTHER[shooter]), shots)
    else:
        chart = hidden_chart(shots, match.wrecks(shooter))
    chart = with_water(chart, match.water(shooter))
    return Waters(with_latest(chart, turns[-1] if turns else ()), shots, turns)


def _reviewed(sitting: Sitting, side: Side, step: int | None) -> Reviewed:
    """The map that a side fired at in one step, with the odds before it."""
    match = sitting.match
    assert match
    whole = position(match, side)
    counted = sitting.reviews.get(whole)
    review = in_context(counted, match, side) if counted else None
    if not step or step > whole.steps:
        return Reviewed(side, waters_of(match, side, side), review, ())
    before = whole.after(step - 1)
    shots = whole.after(step).shots
    fired = shots[len(before.shots) :]
    chart = open_chart(match.layout_of(OTHER[side]), shots)
    chart = with_water(chart, marked_water(match.rules, before.wrecks))
    if advice := sitting.odds.get(before):
        chart = with_odds(chart, {cell: advice.odds[cell] for cell in unfired(shots)})
    moves = review.moves[len(before.shots) : len(shots)] if review else ()
    return Reviewed(side, Waters(with_latest(chart, fired), shots, (fired,)), review, moves)
