"""What a seat may see, as HTML. A template is given a `SeatScene` and a part of it, never a room.

Until a match ends, all that they hold of the other layout comes through `waters_of`.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from escuadra_io.words import _, language
from naval.board import AXIS, Cell, Outcome
from naval.game import Side
from naval.layout import Layout
from naval.players.levels import LEVELS
from naval.sitting.chart import (
    ROW_LETTERS,
    Chart,
    Mark,
    Square,
    name_of,
    open_chart,
    outcome_word,
    with_odds,
    wreck_in_doubt,
)
from naval.sitting.flow import Sitting, advice_for
from naval.sitting.match import OTHER, SIDES, Match, steps_of
from naval.sitting.news import News, ending, latest_news, news, placing_fault, step_caption
from naval.sitting.review import comparison
from naval.sitting.rules import Rule, in_order
from naval.sitting.waters import Reviewed, Vessel, reviewed, vessels_of, waters_of
from naval.web.rooms import LONGEST_NAME, Room


class Who(NamedTuple):
    name: str  # none while the seat is free
    wins: int
    connected: bool
    ready: bool
    again: bool


class SeatScene(NamedTuple):
    """How a room stands, from one seat."""

    link: str
    moment: str
    rules: tuple[Rule, ...]
    level: str
    me: Who
    them: Who
    phase: str  # placing, battle or review
    tone: str  # acting, waiting, won or lost
    status: str

    @property
    def template(self) -> str:
        return f"{self.phase}.html"

    @property
    def title(self) -> str:
        return f"{'● ' if self.tone == 'acting' else ''}{self.status} · Batalla naval"


class PlacingPart(NamedTuple):
    chart: Chart
    vessels: list[Vessel]
    ready: bool
    fault: str
    opening: bool


class BattlePart(NamedTuple):
    theirs: Chart
    ours: Chart
    due: int  # the cells to choose now; none in the other's turn
    hint: list[Cell]
    news: list[News]
    sank: str  # what this side's latest shot or salvo sank
    lost: str  # and the other's latest turn
    in_doubt: bool  # whether a hit beside the latest sinking may be another ship's


class ReviewPart(NamedTuple):
    ending: str
    verdict: list[str]
    sides: list[Reviewed]
    names: dict[Side, str]
    hinted: Side | None  # who was shown the odds
    step: int
    end: int  # the step after the last, which shows the whole match
    caption: str
    longest: int  # the most shots that a side fired


def page(template: str, **shown: object) -> str:
    return _TEMPLATES.get_template(template).render(shown)


def scene_of(room: Room, side: Side, connected: Collection[Side] = ()) -> SeatScene:
    def who(side: Side) -> Who:
        seat = sitting.seats.get(side)
        ready, again = (seat.ready, seat.again) if seat else (False, False)
        return Who(names[side], sitting.wins(side), side in connected, ready, again)

    sitting = room.sitting
    names = _names(room)
    tone, status = _standing(sitting, side, names[OTHER[side]])
    return SeatScene(
        link=room.link,
        moment=room.moment(side),
        rules=tuple(in_order(sitting.rules)),
        level=LEVELS[sitting.level].title if sitting.level else "",
        me=who(side),
        them=who(OTHER[side]),
        phase=sitting.phase,
        tone=tone,
        status=status,
    )


def part_of(room: Room, side: Side) -> PlacingPart | BattlePart | ReviewPart:
    """The maps, and what goes with them."""
    match = room.sitting.match
    if not match:
        return _placing(room.sitting, side)
    if not match.winner:
        return _battle(room.sitting, match, side, _names(room)[OTHER[side]])
    return _review(room.sitting, match, side, _names(room))


def _names(room: Room) -> dict[Side, str]:
    """Someone who gave no name is called by their seat, and so are two who gave the same."""
    names: dict[Side, str] = {"enemy": _("Computer") if room.sitting.level else ""}
    for number, (side, player) in enumerate(room.players.items(), 1):
        names[side] = player.name or _("Player {number}").format(number=number)
    if names["player"] == names["enemy"]:
        return {side: f"{names[side]} ({number})" for number, side in enumerate(SIDES, 1)}
    return names


def _standing(sitting: Sitting, side: Side, them: str) -> tuple[str, str]:
    match = sitting.match
    if not match and not sitting.seats[side].ready:
        return "acting", _("Place your fleet")
    if not match:
        return "waiting", _("Waiting for {name}").format(name=them or _("a friend"))
    if match.winner == side:
        return "won", _("You win!")
    if match.winner:
        return "lost", _("{name} wins").format(name=them)
    if match.turn == side:
        return "acting", _("Your turn")
    return "waiting", _("{name}'s turn").format(name=them)


def _placing(sitting: Sitting, side: Side) -> PlacingPart:
    seat = sitting.seats[side]
    vessels = vessels_of(seat.placing, sitting.rules)
    return PlacingPart(
        chart=open_chart(Layout(tuple(vessel.cells for vessel in vessels))),
        vessels=vessels,
        ready=seat.ready,
        fault=placing_fault(seat.placing, sitting.rules),
        opening=sitting.first == side,
    )


def _battle(sitting: Sitting, match: Match, side: Side, them: str) -> BattlePart:
    def sinking(shooter: Side) -> str:
        sinkings = [each.sinking for each in news(match, side, shooter) if each.sinking]
        return sinkings[-1] if sinkings else ""

    theirs = waters_of(match, side, side).chart
    advice = advice_for(sitting, side)
    due = match.due(side) if match.turn == side else 0
    return BattlePart(
        theirs=with_odds(theirs, advice.odds) if advice else theirs,
        ours=waters_of(match, side, OTHER[side]).chart,
        due=due,
        hint=advice.likeliest(match.due(side)) if advice else [],
        news=latest_news(match, side, them),
        sank=sinking(side),
        lost=sinking(OTHER[side]),
        in_doubt=not match.wrecks(side) and wreck_in_doubt(match.shots_by(side)),
    )


def _review(sitting: Sitting, match: Match, side: Side, names: dict[Side, str]) -> ReviewPart:
    step = sitting.seats[side].step
    end = steps_of(match) + 1
    sides = reviewed(sitting, side)
    reviews = {names[each.side]: each.review for each in sides if each.review}
    return ReviewPart(
        ending=ending(match, side, names[OTHER[side]]),
        verdict=comparison(reviews) if len(reviews) == 2 else [_("Going through the game...")],
        sides=sides,
        names=names,
        hinted="player" if match.hinted else None,
        step=step or end,
        end=end,
        caption=step_caption(match, step) if step else _("The end"),
        longest=max(len(match.shots_by(each)) for each in SIDES),
    )


def _on_top(vessels: Sequence[Vessel], cell: Cell) -> Vessel | None:
    """The ship that is seen at a cell, and that a finger there takes hold of."""
    there = (vessel for vessel in vessels if cell in vessel.cells)
    return max(there, key=lambda vessel: vessel.layer, default=None)


def _spoken(square: Square, vessel: Vessel | None) -> str:
    """All that a screen reader says of a cell."""
    words = [name_of(square.cell)]
    if vessel:
        words.append(vessel.name)
        if vessel.chosen:
            words.append(_("chosen"))
        if vessel.clashing:
            words.append(_("badly placed"))
    elif square.mark is Mark.SHIP:
        words.append(_("ship"))
    elif square.mark is Mark.CLEAR:
        words.append(_("no ship can be here"))
    elif square.mark is not Mark.SEA:
        words.append(outcome_word(Outcome[square.mark.name]))
    if square.chance is not None:
        words.append(f"{square.chance:.0%}")
    return ", ".join(words)


_TEMPLATES = Environment(
    loader=PackageLoader("naval.web"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=StrictUndefined,
)
_TEMPLATES.filters.update(name_of=name_of, outcome_word=outcome_word, spoken=_spoken)
_TEMPLATES.globals.update(
    _=_,
    language=language,
    on_top=_on_top,
    AXIS=AXIS,
    ROW_LETTERS=ROW_LETTERS,
    LONGEST_NAME=LONGEST_NAME,
)
_TEMPLATES.globals["parts"] = _TEMPLATES.get_template("parts.html").module
